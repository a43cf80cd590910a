"""What chaos runs meet only by luck, brought about on purpose."""

import asyncio
import threading
import time

import pytest

from ecluse import Pipeline
from ecluse.activities.bookkeeper import Bookkeeper
from ecluse.pipelines.store.book import locked
from ecluse.pipelines.store.claims import Ask, Grant, Refusal, claim
from ecluse.pipelines.store.dispatch import dispatch
from tests.servers import eventually

LEASE = 0.4

single_file = Pipeline("single-file").stage("only", lambda payload: payload)


@pytest.fixture
def send(site):
    """Submit a message, and give the workflows that the dispatcher then starts."""
    handle = site.client().pipeline(single_file)

    def send():
        handle.submit(1)
        return write(site, dispatch, single_file)[0]

    return send


def write(site, work, *args):
    return site.db.write(locked, single_file.name, work, *args)


def claim_for(site, start, worker):
    where = (single_file, "only", None, single_file.find("only"))
    return write(site, claim, Ask(worker, worker, start.workflow_id, *where, LEASE))


def test_a_lease_is_not_lost_to_a_frozen_worker_that_held_the_lock(site, send):
    assert isinstance(claim_for(site, *send(), "alive"), Grant)
    other, holding = Bookkeeper(site.db, single_file.name, LEASE), threading.Event()

    def claims():
        return asyncio.run(other.write(lambda book: list(book.ledger.claims)))

    def freeze(_book):
        holding.set()
        time.sleep(3 * LEASE)

    threading.Thread(target=write, args=(site, freeze)).start()
    holding.wait()
    assert claims() == ["alive"]
    eventually(lambda: not claims())


def test_messages_gather_while_many_workflows_wait_for_a_slot(site, send):
    first, second, *_ = [start for _ in range(12) for start in send()]
    write(site, lambda book: book.ledger.tally("only").measure([0.001]))
    assert isinstance(claim_for(site, first, "one"), Grant)
    assert isinstance(claim_for(site, second, "another"), Refusal)
    assert sum(len(send()) for _ in range(10)) < 5
    eventually(lambda: write(site, dispatch, single_file)[0] or not ready(site))
    assert not ready(site)


def ready(site):
    return write(site, lambda book: book.ledger.held(book.ledger.stages, "ready"))
