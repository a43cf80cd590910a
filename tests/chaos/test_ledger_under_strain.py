"""What chaos runs meet only by luck, brought about on purpose."""

import asyncio
import threading
import time

import pytest

from ecluse import Pipeline
from ecluse.activities.ledger_writer import LedgerWriter
from ecluse.pipelines.running.attempt import Outcome, Verdict
from ecluse.pipelines.store.claims import ClaimRequest, Grant, Refusal, claim
from ecluse.pipelines.store.dispatch import dispatch
from ecluse.pipelines.store.moves import settle
from ecluse.pipelines.store.routing import WORKFLOW_ROWS
from ecluse.pipelines.store.transaction import locked
from ecluse.pipelines.store.upkeep import announce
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
    return write(site, claim, ClaimRequest(worker, worker, start.workflow_id, *where, LEASE))


def test_a_lease_is_not_lost_to_a_frozen_worker_that_held_the_lock(site, send):
    assert isinstance(claim_for(site, *send(), "alive"), Grant)
    other, holding = LedgerWriter(site.db, single_file.name, LEASE), threading.Event()

    def claims():
        return asyncio.run(other.write(lambda tx: list(tx.ledger.claims)))

    def freeze(_book):
        holding.set()
        time.sleep(3 * LEASE)

    threading.Thread(target=write, args=(site, freeze)).start()
    holding.wait()
    assert claims() == ["alive"]
    eventually(lambda: not claims())


def test_messages_gather_while_many_workflows_wait_for_a_slot(site, send):
    first, second, *_ = [start for _ in range(12) for start in send()]
    write(site, lambda tx: tx.ledger.tally("only").measure([0.001]))
    assert isinstance(claim_for(site, first, "one"), Grant)
    assert isinstance(claim_for(site, second, "another"), Refusal)
    assert sum(len(send()) for _ in range(10)) < 5
    eventually(lambda: write(site, dispatch, single_file)[0] or not ready(site))
    assert not ready(site)


def ready(site):
    return write(site, lambda tx: tx.ledger.held(tx.ledger.stages, "ready"))


def test_a_workflow_that_repeats_a_stage_does_not_wait_for_ever_on_its_own_messages(site):
    narrow = Pipeline(single_file.name).stage("a", lambda n: n)
    narrow = narrow.stage("b", lambda n: n, queue_size=1)
    site.client().pipeline(narrow).submit(1)
    site.db.write(announce, "worker", {narrow.name: ["a", "b"]}, 600)
    [start], _ = write(site, dispatch, narrow)

    def ack_and_lose_the_answer(tx):
        [row] = tx.load(WORKFLOW_ROWS, workflow=start.workflow_id)
        settle(tx, row, narrow.find("a"), Outcome(Verdict.PASSED, "1"))
        tx.save([row])

    write(site, ack_and_lose_the_answer)
    again = ClaimRequest(
        "token", "worker", start.workflow_id, narrow, "a", "b", narrow.find("a"), LEASE
    )
    [successor] = eventually(lambda: write(site, claim, again) and write(site, dispatch, narrow)[0])
    assert successor.route.stage == "b"
