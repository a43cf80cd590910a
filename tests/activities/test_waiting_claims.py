"""The order in which a process's waiting claims are granted."""

import pytest

from ecluse import Pipeline
from ecluse.activities.ledger_writer import LedgerWriter
from ecluse.activities.waiting_claims import WaitingClaim
from ecluse.errors import Conflict
from ecluse.pipelines.store.claims import ClaimRequest, Grant, give_back
from ecluse.pipelines.store.dispatch import dispatch
from ecluse.pipelines.store.transaction import locked

pytestmark = pytest.mark.anyio


@pytest.fixture
def writer(idle, name):
    return LedgerWriter(idle.db, name, 60, "worker")


@pytest.fixture
def claims(idle, name):
    """Three workflows' claims on a stage that has one slot."""
    pipeline = Pipeline(name).stage("only", lambda n: n, concurrency=1)
    handle, claims = idle.client().pipeline(pipeline), []
    for token in "abc":
        handle.submit(1)
        [start], _ = idle.db.write(locked, name, dispatch, pipeline)
        where = (pipeline, "only", None, pipeline.find("only"))
        claims.append(WaitingClaim(ClaimRequest(token, "worker", start.workflow_id, *where, 60)))
    return claims


async def granted_after(writer, claims, work=lambda tx: None):
    await writer.write(work)
    return "".join(one.ask.token for one in claims if isinstance(one.answer, Grant))


def freeing(one):
    return lambda tx: give_back(tx, one.ask)


async def test_a_freed_slot_goes_to_the_longest_wait_in_the_same_transaction(writer, claims):
    a, b, c = claims
    for one in (c, a, b):
        writer.waiting.add(one)
    assert await granted_after(writer, claims) == "c"
    assert await granted_after(writer, claims, freeing(c)) == "ac"
    assert await granted_after(writer, claims, freeing(a)) == "abc"
    assert not writer.waiting.any_at("only")


async def test_a_claim_that_left_the_line_is_passed_over(writer, claims):
    a, b, _ = claims
    for one in claims:
        writer.waiting.add(one)
    assert await granted_after(writer, claims) == "a"
    writer.waiting.discard(b)
    assert await granted_after(writer, claims, freeing(a)) == "ac"


async def test_a_grant_that_is_rolled_back_is_not_announced(writer, claims):
    def refuse():
        raise Conflict("no")

    first, woken = claims[0], []
    first.wake = lambda: woken.append(first)
    writer.waiting.add(first)
    with pytest.raises(Conflict):
        await writer.write(lambda tx: setattr(tx, "close", refuse))
    assert not woken
    assert await granted_after(writer, claims) == "a"
    assert woken == [first]
