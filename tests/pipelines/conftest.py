from contextlib import ExitStack
from functools import cache

import pytest

from tests.pipelines.app import app
from tests.pipelines.probe import Probe

APP = "tests.pipelines.app:app"


@pytest.fixture(scope="session")
def shared_sites(new_site):
    with ExitStack() as stack:

        @cache
        def shared_site(database):
            site = stack.enter_context(new_site(database))
            site.main_worker = site.start("worker", APP)
            site.http = site.api(APP)
            site.main_worker.wait_for("worker ready")
            site.main_client = site.client(app)
            return site

        yield shared_site


@pytest.fixture
def shared(shared_sites, database):
    """A site with a worker and an API that serve `tests/pipelines/app.py`."""
    site = shared_sites(database)
    before = len(site.main_worker.log)
    yield site
    print(site.main_worker.log[before:][-5000:])


@pytest.fixture
def client(shared):
    return shared.main_client


@pytest.fixture
def http(shared):
    return shared.http


@pytest.fixture
def probe(shared):
    """Sees the calls made since the test began."""
    for stream in [*shared.folder.glob("*.jsonl"), *shared.folder.glob("*.gate")]:
        stream.unlink()
    return Probe(shared)
