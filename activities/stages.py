"""The pipeline activities: run a stage, and find where a workflow's messages stand."""

import asyncio
import math
import time
from collections.abc import Awaitable, Callable
from contextlib import AsyncExitStack
from dataclasses import dataclass, field, replace
from functools import partial
from typing import Any

from temporalio import activity

from ecluse.activities.claim_run import ClaimRun
from ecluse.activities.head_starts import HeadStarts
from ecluse.activities.ledger_writer import LedgerWriter
from ecluse.activities.waiting_claims import WaitingClaim
from ecluse.activities.worker_state import WorkerState
from ecluse.db.hints import Listener
from ecluse.errors import Unavailable
from ecluse.pipelines.pipeline import Pipeline
from ecluse.pipelines.route import Route, StageTask, stage_activity
from ecluse.pipelines.store import topics
from ecluse.pipelines.store.claims import ClaimRequest, Grant, Refusal, claim, give_back, withdraw
from ecluse.pipelines.store.routing import locate
from ecluse.pipelines.store.transaction import Transaction

# A local activity waits this long for a slot, then leaves the wait to the stage's task queue.
_LOCAL_PATIENCE = 0.5


@dataclass
class _Line:
    """This process's activities at one stage. Only the first asks the database."""

    # Hints that come between two activities' turns are kept.
    freed: Listener
    turn: asyncio.Lock = field(default_factory=asyncio.Lock)
    queued: int = 0


@dataclass
class _Visit:
    claim: WaitingClaim
    local: bool
    # When to stop waiting for a claim, by `time.monotonic`.
    deadline: float


class StageActivities:
    def __init__(self, pipeline: Pipeline[Any, Any], state: WorkerState) -> None:
        self.pipeline = pipeline
        self.writer = LedgerWriter(state.db, pipeline.name, state.lease_seconds, state.id)
        self._state = state
        self.head_starts = HeadStarts(pipeline, state, self.writer)
        hints, freed = state.db.hints, topics.freed(pipeline.name)
        self._lines = {stage.name: _Line(hints.subscribe(freed)) for stage in pipeline.stages}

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
        state, info = self._state, activity.info()
        workflow_id = info.workflow_id or ""
        if (request := self.head_starts.request(workflow_id, task)) is None:
            return Route(task.stage)  # To its queue, for a worker that has it.
        patience = _LOCAL_PATIENCE if info.is_local else math.inf
        visit = _Visit(WaitingClaim(request), info.is_local, time.monotonic() + patience)
        work = state.spawn(self._serve(visit))
        try:
            while not (await asyncio.wait([work], timeout=state.lease_seconds / 4))[0]:
                if not info.is_local:
                    activity.heartbeat()
        finally:
            visit.deadline = 0
        return Route(task.stage) if work.cancelled() else self._answer(workflow_id, work.result())

    async def _serve(self, visit: _Visit) -> Route:
        state, ask = self._state, visit.claim.ask
        if ask.stage.owners:
            await state.resources.open(ask.stage, partial(state.host.call, f"stage {ask.name!r}"))
        # Only now: while a handler fails or is slow to initialize, its head start must expire.
        if head_start := self.head_starts.collect(ask):
            visit.claim, ask = head_start, head_start.ask
        async with AsyncExitStack() as stack:
            self.writer.tokens.add(ask.token)
            stack.callback(self.writer.tokens.discard, ask.token)
            if not visit.claim.answered:
                await self._wait_for_claim(visit)
            answer, asked_at = visit.claim.answer, visit.claim.asked_at
            if isinstance(answer, Refusal) and answer.needs_solitude:
                await stack.enter_async_context(state.solitude)
                while state.claim_runs:
                    await asyncio.sleep(0.01)
                ask, asked_at = replace(ask, alone=True), time.monotonic()
                answer = await self.writer.write(lambda tx: claim(tx, ask))
            if isinstance(answer, Grant):
                return await self._work(ask, answer, asked_at)
            return answer if isinstance(answer, Route) else Route(ask.name)

    async def _wait_for_claim(self, visit: _Visit) -> None:
        state, waiting = self._state, visit.claim
        line = self._lines[waiting.ask.stage.name]
        if visit.local and line.queued:
            return  # Older work waits on the stage's queue.
        line.queued += not visit.local
        try:
            async with state.solitude:
                if state.stopping.is_set():
                    return
                self.writer.waiting.add(waiting)
            async with line.turn:
                await self._ask_until_answered(visit, line.freed)
        except Unavailable:
            self.writer.unwanted.append(waiting.ask)  # It may have been granted all the same.
            raise
        finally:
            self.writer.waiting.discard(waiting)
            line.queued -= not visit.local

    async def _ask_until_answered(self, visit: _Visit, freed: Listener) -> None:
        state, writer, waiting = self._state, self.writer, visit.claim

        def leave(tx: Transaction) -> None:
            writer.waiting.discard(waiting)  # Between transactions' tries, so no grant is lost.
            withdraw(tx, waiting.ask)
            if not waiting.answered:
                give_back(tx, waiting.ask)  # A commit whose answer was lost may have granted it.

        waiting.wake = freed.interrupt
        while isinstance(refusal := waiting.answer, Refusal) and not waiting.answered:
            if waiting.asked_at:
                left = 0 if state.stopping.is_set() else visit.deadline - time.monotonic()
                if left <= 0:
                    await writer.write(leave)
                    return
                await freed.wait(min(refusal.seconds, left), unless=lambda: waiting.answered)
            if not waiting.answered:
                await writer.write(lambda _: None)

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
                return await ClaimRun(ask, grant, asked_at, *parts, self.head_starts.take).run()
        finally:
            state.claim_runs -= 1

    def _answer(self, workflow_id: str, route: Route) -> Route:
        if route.stage is None:
            self._state.db.hints.publish([topics.workflow_ended(workflow_id)])
        return route
