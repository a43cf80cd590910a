"""A claim on the next stage, taken before its activity comes. The tests play the workflow."""

import asyncio
from contextlib import closing
from dataclasses import replace

import pytest
from temporalio.testing import ActivityEnvironment

from ecluse import Pipeline, StageHandler
from ecluse.activities import head_starts
from ecluse.activities.stages import StageActivities
from ecluse.activities.waiting_claims import WaitingClaim
from ecluse.activities.worker_state import WorkerState
from ecluse.errors import Unavailable
from ecluse.host import Host
from ecluse.pipelines.route import Route, StageTask
from ecluse.pipelines.store.dispatch import dispatch
from ecluse.pipelines.store.ledger import Waiter
from ecluse.pipelines.store.transaction import Transaction, locked
from ecluse.pipelines.store.upkeep import read_nudges
from ecluse.pipelines.store.views import read_row
from tests.servers import eventually

pytestmark = pytest.mark.anyio

A, B = StageTask("a", "b", approval=False), StageTask("b", None, approval=False)


class Second(StageHandler):
    def __init__(self):
        self.calls, self.broken = [], False

    def initialize(self):
        if self.broken:
            raise OSError("not today")

    def process(self, value):
        self.calls.append(value)
        return value


class Scene:
    """One worker's activities, and one message that stands before two quick stages."""

    def __init__(self, site, name, host):
        self.db, self.name, self.second = site.db, name, Second()
        pipeline = Pipeline(name).stage("a", lambda n: n).stage("b", self.second, concurrency=1)
        self.handle = site.client().pipeline(pipeline)
        self.message = self.handle.submit(1)
        self.write(lambda tx: tx.ledger.tally("b").measure([0.001]))
        [self.start], _ = self.write(dispatch, pipeline)
        self.state = WorkerState(self.db, host, 60, asyncio.Event(), prepare_approval=None)
        self.stages = StageActivities(pipeline, self.state)

    def write(self, work, *args):
        return self.db.write(locked, self.name, work, *args)

    async def run(self, task):
        activity = ActivityEnvironment()
        activity.info = replace(activity.info, workflow_id=self.start.workflow_id, is_local=True)
        return await activity.run(self.stages.runner(task.stage), task)

    def claimed(self):
        ledger = self.db.read(Transaction, self.name).ledger
        return [claim.stage for claim in ledger.claims.values()]

    def blame(self):
        row = self.db.read(read_row, self.name, self.message.id)
        return row.attempts + row.deaths

    def hear_of_it(self):
        eventually(lambda: self.stages.head_starts._control.woken)

    async def settle(self):
        while self.state.tasks:
            await asyncio.wait(self.state.tasks)


@pytest.fixture
async def scene(idle, name, monkeypatch):
    monkeypatch.setattr(head_starts, "_HOLD_SECONDS", 60)
    with closing(Host()) as host:
        yield (scene := Scene(idle, name, host))
        scene.stages.head_starts.expire_all()
        await scene.settle()


def after_each_write(scene, monkeypatch, then):
    write = scene.db.write
    monkeypatch.setattr(scene.db, "write", lambda *args: (write(*args), then())[0])


async def test_the_next_stage_needs_no_transaction_but_its_ack(scene, monkeypatch):
    assert await scene.run(A) == Route("b", local=True)
    assert scene.claimed() == ["b"]
    writes = []
    after_each_write(scene, monkeypatch, lambda: writes.append(scene.claimed()))
    assert await scene.run(B) == Route(None)
    assert (scene.second.calls, writes) == ([1], [[]])


async def test_an_activity_that_comes_twice_calls_once(scene):
    await scene.run(A)
    await asyncio.gather(scene.run(B), scene.run(B))
    assert await scene.run(B) == Route(None)
    assert scene.second.calls == [1]


async def test_one_that_is_not_collected_costs_no_slot_and_no_attempt(scene, monkeypatch):
    monkeypatch.setattr(head_starts, "_HOLD_SECONDS", 0)
    await scene.run(A)
    await asyncio.to_thread(eventually, lambda: not scene.claimed(), 5)
    assert (scene.blame(), scene.second.calls) == (0, [])
    assert list(scene.db.read(read_nudges, [scene.name])) == [scene.start.workflow_id]
    assert await scene.run(B) == Route(None)
    assert scene.second.calls == [1]


@pytest.mark.parametrize(
    "halt",
    [
        pytest.param(lambda scene: scene.message.cancel(), id="cancel"),
        pytest.param(lambda scene: scene.handle.stop("b", wait=0), id="stop the stage"),
        pytest.param(lambda scene: scene.handle.stop_now(), id="stop now"),
    ],
)
async def test_no_call_starts_after_a_cancel_or_a_stop(scene, halt):
    await scene.run(A)
    halt(scene)
    scene.hear_of_it()
    await scene.run(B)
    assert (scene.second.calls, scene.claimed()) == ([], [])


async def test_a_stop_of_another_stage_holds_nothing_up(scene):
    await scene.run(A)
    scene.handle.stop("a", wait=0)
    scene.hear_of_it()
    assert await scene.run(B) == Route(None)
    assert scene.second.calls == [1]


async def test_a_worker_that_stops_gives_back_those_that_it_holds(scene):
    await scene.run(A)
    scene.state.stopping.set()
    scene.stages.head_starts.expire_all()
    await scene.settle()
    assert (scene.claimed(), scene.blame()) == ([], 0)


async def test_one_that_is_collected_while_the_worker_stops_calls_nothing(scene):
    await scene.run(A)
    scene.state.stopping.set()
    assert (await scene.run(B)).stage == "b"
    assert (scene.second.calls, scene.claimed(), scene.blame()) == ([], [], 0)


async def test_none_is_taken_where_another_worker_waits(scene):
    scene.write(lambda tx: tx.ledger.waiters.append(Waiter("b", "other", 0, tx.now + 60, False)))
    assert await scene.run(A) == Route("b", local=True)
    assert scene.claimed() == []


async def test_none_is_taken_where_a_claim_of_this_worker_waits(scene):
    def take(tx):
        scene.stages.writer.waiting.add(WaitingClaim(starts.request("older", B)))
        return starts.take(tx, scene.start.workflow_id, scene.start.plan, route)

    starts, route = scene.stages.head_starts, await scene.run(A)
    starts.expire_all()
    await scene.settle()
    assert await scene.stages.writer.write(take) is None


async def test_a_commit_whose_answer_is_lost_leaves_no_slot_taken(scene, monkeypatch):
    def lose_the_answer():
        if scene.claimed() == ["b"] and not lost:
            lost.append(True)
            raise Unavailable("the connection broke")

    lost = []
    after_each_write(scene, monkeypatch, lose_the_answer)
    assert await scene.run(A) == Route("b", local=True)
    assert await scene.run(B) == Route(None)
    assert (lost, scene.second.calls) == ([True], [1])


async def test_one_that_expires_during_an_outage_is_given_back_after_it(scene, monkeypatch):
    def down(*_):
        raise Unavailable("the database is down")

    await scene.run(A)
    with monkeypatch.context() as outage:
        outage.setattr(scene.db, "write", down)
        scene.stages.head_starts.expire_all()
        await scene.settle()
    assert await scene.run(B) == Route(None)


async def test_a_handler_that_cannot_initialize_keeps_no_slot(scene):
    scene.second.broken = True
    await scene.run(A)
    with pytest.raises(OSError, match="not today"):
        await scene.run(B)
    scene.stages.head_starts.expire_all()
    await scene.settle()
    assert scene.claimed() == []
