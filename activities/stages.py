"""The pipeline activities: run a stage, and find where a workflow's messages stand."""

import asyncio
import math
import os
import time
from collections import defaultdict
from collections.abc import Awaitable, Callable
from contextlib import AsyncExitStack
from dataclasses import dataclass, field, replace
from functools import partial
from typing import Any

from temporalio import activity

from ecluse.activities.claim_run import ClaimRun, PrepareApproval
from ecluse.activities.ledger_writer import LedgerWriter, WaitingClaim
from ecluse.db.database import Database
from ecluse.db.hints import Listener
from ecluse.host import Host
from ecluse.pipelines.pipeline import Pipeline
from ecluse.pipelines.resources import Resources
from ecluse.pipelines.route import Route, StageTask, stage_activity
from ecluse.pipelines.store import topics
from ecluse.pipelines.store.claims import ClaimRequest, Grant, Refusal, claim, withdraw
from ecluse.pipelines.store.routing import locate
from ecluse.pipelines.store.transaction import Transaction

# A local activity waits this long for a slot, then leaves the wait to the stage's task queue.
_LOCAL_PATIENCE = 0.5


@dataclass
class WorkerState:
    """What the pipelines of one worker process share."""

    db: Database
    host: Host
    lease_seconds: float
    stopping: asyncio.Event
    prepare_approval: PrepareApproval
    id: str = field(default_factory=lambda: os.urandom(6).hex())
    resources: Resources = field(default_factory=Resources)
    # These outlive their activities: a handler that has started is never run again for nothing.
    tasks: set[asyncio.Task[Route]] = field(default_factory=set)
    claim_runs: int = 0
    # Held while suspects run, or wait for the other claims to end.
    solitude: asyncio.Lock = field(default_factory=asyncio.Lock)


@dataclass
class _Line:
    """This process's activities at one stage. Only the first asks the database."""

    turn: asyncio.Lock = field(default_factory=asyncio.Lock)
    queued: int = 0


@dataclass
class _Visit:
    ask: ClaimRequest
    local: bool
    # When to stop waiting for a claim, by `time.monotonic`.
    deadline: float


class StageActivities:
    def __init__(self, pipeline: Pipeline[Any, Any], state: WorkerState) -> None:
        self.pipeline = pipeline
        self.writer = LedgerWriter(state.db, pipeline.name, state.lease_seconds, state.id)
        self._state = state
        self._lines = defaultdict[str, _Line](_Line)

    @activity.defn(name="locate_messages")
    async def locate_messages(self) -> Route:
        workflow_id = activity.info().workflow_id or ""
        route = await self.writer.write(lambda tx: locate(tx, self.pipeline, workflow_id))
        return self._answer(workflow_id, route)

    def runner(self, name: str) -> Callable[[StageTask], Awaitable[Route]]:
        """Each stage is an activity of its own name, which is what the Temporal UI shows."""

        @activity.defn(name=stage_activity(name))
        async def run(task: StageTask) -> Route:
            return await self._run_stage(task)

        return run

    async def _run_stage(self, task: StageTask) -> Route:
        """Claim the workflow's messages that stand at the stage, call the handler, and ack."""
        state, info, stage = self._state, activity.info(), self.pipeline.find(task.stage)
        if stage is None or bool(stage.circuit) != task.approval:
            return Route(task.stage)  # To its queue, for a worker that has it.
        ask = ClaimRequest(
            token=os.urandom(8).hex(),
            worker=state.id,
            workflow_id=info.workflow_id or "",
            pipeline=self.pipeline,
            name=task.stage,
            following=task.following,
            stage=stage,
            lease_seconds=state.lease_seconds,
        )
        patience = _LOCAL_PATIENCE if info.is_local else math.inf
        visit = _Visit(ask, info.is_local, time.monotonic() + patience)
        state.tasks.add(work := asyncio.create_task(self._serve(visit)))
        work.add_done_callback(state.tasks.discard)
        try:
            while not (await asyncio.wait([work], timeout=state.lease_seconds / 4))[0]:
                if not info.is_local:
                    activity.heartbeat()
        finally:
            visit.deadline = 0
        return Route(ask.name) if work.cancelled() else self._answer(ask.workflow_id, work.result())

    async def _serve(self, visit: _Visit) -> Route:
        state, ask = self._state, visit.ask
        if ask.stage.owners:
            await state.resources.open(ask.stage, partial(state.host.call, f"stage {ask.name!r}"))
        async with AsyncExitStack() as stack:
            self.writer.tokens.add(ask.token)
            stack.callback(self.writer.tokens.discard, ask.token)
            answer, asked_at = await self._wait_for_claim(visit)
            if isinstance(answer, Refusal) and answer.needs_solitude:
                await stack.enter_async_context(state.solitude)
                while state.claim_runs:
                    await asyncio.sleep(0.01)
                ask, asked_at = replace(ask, alone=True), time.monotonic()
                answer = await self.writer.write(lambda tx: claim(tx, ask))
            if isinstance(answer, Grant):
                return await self._work(ask, answer, asked_at)
            return answer if isinstance(answer, Route) else Route(ask.name)

    async def _wait_for_claim(self, visit: _Visit) -> tuple[Grant | Refusal | Route, float]:
        """Waiting holds no slot and no thread."""
        state, ask, line = self._state, visit.ask, self._lines[visit.ask.stage.name]
        if visit.local and line.queued:
            return Refusal(), 0  # Older work waits on the stage's queue.
        line.queued += not visit.local
        try:
            async with line.turn:
                with state.db.hints.listen(topics.freed(self.pipeline.name)) as freed:
                    waiting = WaitingClaim(ask, freed.wake)
                    await self._ask_until_answered(visit, waiting, freed)
                    return waiting.answer, waiting.asked_at
        finally:
            line.queued -= not visit.local

    async def _ask_until_answered(
        self, visit: _Visit, waiting: WaitingClaim, freed: Listener
    ) -> None:
        state, writer = self._state, self.writer

        def leave(tx: Transaction) -> None:
            writer.waiting.discard(waiting)  # Between transactions' tries, so no grant is lost.
            withdraw(tx, waiting.ask)

        async with state.solitude:
            if state.stopping.is_set():
                return
            writer.waiting.add(waiting)
        try:
            while not waiting.answered:
                if state.stopping.is_set() or (
                    waiting.asked_at and time.monotonic() > visit.deadline
                ):
                    await writer.write(leave)
                    return
                await writer.write(lambda _: None)
                if isinstance(refusal := waiting.answer, Refusal) and not waiting.answered:
                    await freed.wait(
                        min(refusal.seconds, max(0, visit.deadline - time.monotonic()))
                    )
        finally:
            writer.waiting.discard(waiting)

    async def _work(self, ask: ClaimRequest, grant: Grant, asked_at: float) -> Route:
        state, name = self._state, self.pipeline.name
        could_widen = grant.slots < min(len(grant.rows), ask.stage.options.concurrency)
        heard = [topics.control(name), *[topics.freed(name)] * could_widen]

        def must_yield() -> bool:
            return state.stopping.is_set() or (state.solitude.locked() and not ask.alone)

        state.claim_runs += 1
        try:
            with state.db.hints.listen(*heard) as listener:
                parts = (state.host, self.writer, listener, state.prepare_approval, must_yield)
                return await ClaimRun(ask, grant, asked_at, *parts).run()
        finally:
            state.claim_runs -= 1

    def _answer(self, workflow_id: str, route: Route) -> Route:
        if route.stage is None:
            self._state.db.hints.publish([topics.workflow_ended(workflow_id)])
        return route
