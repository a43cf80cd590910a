"""One worker and one API for each database serve these tests; each test has its own tenant."""

import pytest

from tests.approvals.company import Company


@pytest.fixture(scope="session")
def shared_site(new_site, database):
    with new_site(database) as site:
        site.settings |= {
            "ECLUSE_WEBHOOK_NETWORKS": "127.0.0.1/32",
            "LEAVE_DATABASE": str(site.folder / "leave.db"),
        }
        site.worker("tests.approvals.apps:subscribed")
        site.http, site.python = site.api(), site.client()
        yield site


@pytest.fixture
def new_company(shared_site):
    yield lambda: Company(shared_site, shared_site.python, shared_site.http).hire()
    for process in shared_site.processes:
        print(process.log[-3000:])


@pytest.fixture
def company(new_company):
    return new_company()
