"""One worker and one API for each database serve these tests; each test has its own tenant."""

import pytest

from tests.approvals.company import Company


@pytest.fixture(scope="package")
def approval_sites(lasting_sites):
    def set_up(site):
        site.settings |= {
            "ECLUSE_WEBHOOK_NETWORKS": "127.0.0.1/32",
            "LEAVE_DATABASE": str(site.folder / "leave.db"),
        }
        site.worker("tests.approvals.apps:subscribed")
        site.http, site.python = site.api(), site.client()

    with lasting_sites(set_up) as site_for:
        yield site_for


@pytest.fixture(scope="package")
def shared_site(approval_sites, database):
    return approval_sites(database)


@pytest.fixture
def new_company(shared_site):
    yield lambda: Company(shared_site, shared_site.python, shared_site.http).hire()
    for process in shared_site.processes:
        print(process.log[-3000:])


@pytest.fixture
def company(new_company):
    return new_company()
