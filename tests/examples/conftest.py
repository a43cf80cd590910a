import pytest

from tests.examples.app import app

APP = "tests.examples.app:app"


@pytest.fixture(scope="package")
def example_sites(lasting_sites):
    def set_up(site):
        site.main_worker, site.main_client = site.worker(APP), site.client(app)

    with lasting_sites(set_up) as site_for:
        yield site_for


@pytest.fixture
def shared(example_sites, database):
    return example_sites(database)


@pytest.fixture
def client(shared):
    return shared.main_client
