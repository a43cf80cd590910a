"""A database with the table of notes, on PostgreSQL itself and behind PgBouncer."""

import os
import shutil
from contextlib import closing

import psycopg
import pytest

from ecluse.db.database import Database
from ecluse.db.migrate import migrate
from tests.chaos.servers import pgbouncer
from tests.conftest import missing
from tests.db.notes import notes


@pytest.fixture(scope="module")
def direct_url(postgres):
    with closing(Database(url := postgres.new_database())) as db:
        migrate(db)
        db.write(notes.create)
    return url


@pytest.fixture(scope="module")
def pooled_url(postgres, direct_url):
    if not shutil.which("pgbouncer", path=f"{os.environ['PATH']}:/usr/sbin"):
        missing("PgBouncer")
    pooler = pgbouncer(postgres)
    yield direct_url.replace(f":{postgres.port}/", f":{pooler.port}/")
    pooler.kill()


@pytest.fixture(params=["direct", "pooled"])
def url(request):
    return request.getfixturevalue(f"{request.param}_url")


@pytest.fixture
def other(direct_url):
    """Another session, which sees only what is committed."""
    with psycopg.connect(direct_url, autocommit=True) as connection:
        connection.execute("DELETE FROM notes")
        yield connection


@pytest.fixture
def db(url, other):
    with closing(Database(url)) as db:
        yield db
