import uuid

import pytest

from tests.servers import eventually


@pytest.fixture(scope="session")
def idle_sites(lasting_sites):
    def set_up(site):
        with site.db.hints.listen("any") as listener:  # Connecting wakes every listener, once.
            eventually(lambda: listener.woken)

    with lasting_sites(set_up) as site_for:
        yield site_for


@pytest.fixture
def idle(idle_sites, database):
    """A site with no worker, which tests share: each gives its pipeline its own `name`."""
    return idle_sites(database)


@pytest.fixture
def name():
    return f"p{uuid.uuid4().hex}"


@pytest.fixture
def anyio_backend():
    return "asyncio"
