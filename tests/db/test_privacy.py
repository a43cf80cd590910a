"""Users' values stay out of what a PostgreSQL with default settings shows its administrators."""

from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

import psycopg
import pytest
from sqlalchemy.exc import DBAPIError

from ecluse import App, EcluseError, Pipeline, Submission
from tests.servers import eventually

SECRET = "hunter2"
app = App([Pipeline("private").stage("keep", lambda order: order)])

_WAITING = "FROM pg_stat_activity WHERE datname = current_database() AND wait_event_type = 'Lock'"


@pytest.fixture(scope="module")
def site(new_site):
    with new_site("postgresql") as site:
        yield site


@pytest.fixture(scope="module")
def writes(site):
    """Each way in which a user's values reach the database, as a function."""
    client = site.client(app)
    pipeline, approvals = client.pipeline("private"), client.approvals("acme")
    people = [{"id": "ana", "name": SECRET}, {"id": "bob", "name": SECRET}]
    step = {"name": SECRET, "approver_type": "SPECIFIC_USER", "user": "bob"}
    circuit = {"entity_type": "LEAVE", "steps": [step]}

    def start(entity, **options):
        return approvals.start(
            "LEAVE", entity, circuit="leave", initiator="ana", data={"why": SECRET}, **options
        )

    def keyed(key):
        return Submission({"card": SECRET}, dedupe_key=key, ordering_key=SECRET)

    client.directory("acme").load(people)
    client.circuits("acme").publish("leave", circuit)
    pipeline.submit({})
    approval = start("first")
    return {
        "submit": lambda: pipeline.submit({"card": SECRET}, SECRET, dedupe_key=SECRET),
        "submit many": lambda: pipeline.submit_many([keyed(f"{SECRET}-{n}") for n in range(3)]),
        "load people": lambda: client.directory("acme").load([*people, {"id": SECRET}]),
        "publish": lambda: client.circuits("acme").publish(SECRET, circuit),
        "start": lambda: start(SECRET, idempotency_key=SECRET),
        "decide": lambda: approvals.approve(approval.id, step=1, actor="bob", comment=SECRET),
    }


def server_log(postgres):
    return (postgres.folder / "log").read_text()


def test_a_statement_that_waits_and_then_fails_shows_no_value(site, postgres, writes):
    with (
        ThreadPoolExecutor(1) as caller,
        psycopg.connect(site.database_url) as blocker,
        psycopg.connect(site.database_url, autocommit=True) as admin,
    ):
        names = "SELECT relid::regclass::text FROM pg_stat_user_tables"
        tables = ", ".join(name for (name,) in admin.execute(names))
        for way, write in writes.items():
            logged = server_log(postgres).count("STATEMENT:")
            blocker.execute(f"LOCK {tables} IN SHARE MODE")
            writing = caller.submit(write)
            eventually(lambda w=writing: w.done() or admin.execute(f"SELECT {_WAITING}").rowcount)
            assert SECRET not in str(admin.execute("TABLE pg_stat_activity").fetchall()), way
            admin.execute(f"SELECT pg_cancel_backend(pid) {_WAITING}")
            assert isinstance(writing.exception(), EcluseError), way
            blocker.rollback()
            assert server_log(postgres).count("STATEMENT:") > logged, way
    assert SECRET not in server_log(postgres)


def test_a_repeat_violates_no_constraint_whose_error_would_quote_it(postgres, writes):
    for way in writes.keys() - {"decide"}:  # A decision would wait for a worker.
        writes[way]()
        with suppress(EcluseError):
            writes[way]()
    assert SECRET not in server_log(postgres)


@pytest.mark.parametrize("odd", ["\0", "\ud800", "x" * 10_000], ids=["nul", "surrogate", "long"])
def test_text_that_the_server_could_refuse_is_not_quoted_by_it(site, postgres, odd):
    client, value = site.client(app), SECRET + odd
    many = [Submission({"card": value}, dedupe_key=value + end) for end in "ab"]
    for write in (
        lambda: client.pipeline("private").submit_many([{"card": value}] * 2),
        lambda: client.pipeline("private").submit_many(many),
        lambda: client.directory("acme").load([{"id": id, "name": value} for id in "xy"]),
    ):
        with suppress(EcluseError, DBAPIError):
            write()
    assert SECRET not in server_log(postgres)
