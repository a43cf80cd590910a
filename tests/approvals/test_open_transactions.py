"""A caller's transaction that stays open after a start holds up nobody else."""

from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import closing

import pytest
from sqlalchemy import create_engine

from ecluse import Unavailable
from ecluse.db.engines import POOL_SIZE
from tests.approvals.company import manager, refused

REPEATS = 3 * POOL_SIZE


@pytest.fixture
def theirs(company):
    company.publish(manager())
    engine = create_engine(company.site.database_url.replace("postgresql:", "postgresql+psycopg:"))
    with closing(engine.connect()) as conn:
        yield conn
    engine.dispose()


def start(company, entity_id, key=None):
    request = {"entity_type": "E", "entity_id": entity_id, "circuit": "c"}
    headers = {"Idempotency-Key": key} if key else {}
    return company.call("POST", "/approvals", "ana", headers, json=request)


@pytest.mark.parametrize("key", [None, "k"], ids=["entity", "idempotency key"])
def test_repeats_are_refused_and_nothing_else_waits(company, theirs, database, key):
    with ThreadPoolExecutor(REPEATS) as callers, theirs.begin():
        id = company.submit("held", connection=theirs, idempotency_key=key)
        repeats = [callers.submit(start, company, "held", key) for _ in range(REPEATS)]
        while wait(repeats, timeout=0.05).not_done and database != "sqlite":
            assert company.call("GET", "/readyz").is_success
        for _ in range(REPEATS):
            assert company.call("GET", "/readyz").is_success
            assert company.call("GET", "/approvals", "ana").is_success
        if database != "sqlite":  # Which has one writer at a time.
            assert {repeat.result().status_code for repeat in repeats} == {503}
            assert start(company, "other").is_success
            with refused(Unavailable, saying="still open"):
                company.submit("held", idempotency_key=key)
    answer = start(company, "held", key).json()
    assert answer["id" if key else "approval_id"] == id


def test_twins_with_one_idempotency_key_get_one_approval(company, theirs):
    with ThreadPoolExecutor(REPEATS) as callers:
        answers = list(callers.map(lambda _: start(company, "twin", "k"), range(REPEATS)))
    assert len({answer.json()["id"] for answer in answers}) == 1
