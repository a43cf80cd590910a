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

from ecluse.activities.bookkeeper import Bookkeeper
from ecluse.activities.shift import PrepareApproval, Shift
from ecluse.db.database import Database
from ecluse.host import Host
from ecluse.pipelines.pipeline import Pipeline
from ecluse.pipelines.resources import Resources
from ecluse.pipelines.route import Route, StageTask, stage_activity
from ecluse.pipelines.store import topics
from ecluse.pipelines.store.claims import Ask, Grant, Refusal, claim, withdraw
from ecluse.pipelines.store.routing import locate

# A local activity waits this long for a slot, then leaves the wait to the stage's task queue.
_LOCAL_PATIENCE = 0.5


@dataclass
class Crew:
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
    shifts: int = 0
    # Held while suspects run, or wait for the other shifts to end.
    solitude: asyncio.Lock = field(default_factory=asyncio.Lock)


@dataclass
class _Line:
    """This process's activities at one stage. Only the first asks the database."""

    turn: asyncio.Lock = field(default_factory=asyncio.Lock)
    queued: int = 0


@dataclass
class _Visit:
    ask: Ask
    local: bool
    # When to stop waiting for a claim, by `time.monotonic`.
    deadline: float


class StageActivities:
    def __init__(self, pipeline: Pipeline[Any, Any], crew: Crew) -> None:
        self.pipeline = pipeline
        self.keeper = Bookkeeper(crew.db, pipeline.name, crew.lease_seconds)
        self._crew = crew
        self._lines = defaultdict[str, _Line](_Line)

    @activity.defn(name="locate_messages")
    async def locate_messages(self) -> Route:
        workflow_id = activity.info().workflow_id or ""
        route = await self.keeper.write(lambda book: locate(book, self.pipeline, workflow_id))
        return self._answer(workflow_id, route)

    def runner(self, name: str) -> Callable[[StageTask], Awaitable[Route]]:
        """Each stage is an activity of its own name, which is what the Temporal UI shows."""

        @activity.defn(name=stage_activity(name))
        async def run(task: StageTask) -> Route:
            return await self._run_stage(task)

        return run

    async def _run_stage(self, task: StageTask) -> Route:
        """Claim the workflow's messages that stand at the stage, call the handler, and ack."""
        crew, info, stage = self._crew, activity.info(), self.pipeline.find(task.stage)
        if stage is None or bool(stage.circuit) != task.approval:
            return Route(task.stage)  # To its queue, for a worker that has it.
        ask = Ask(
            token=os.urandom(8).hex(),
            worker=crew.id,
            workflow_id=info.workflow_id or "",
            pipeline=self.pipeline,
            name=task.stage,
            following=task.following,
            stage=stage,
            lease_seconds=crew.lease_seconds,
        )
        patience = _LOCAL_PATIENCE if info.is_local else math.inf
        visit = _Visit(ask, info.is_local, time.monotonic() + patience)
        crew.tasks.add(work := asyncio.create_task(self._serve(visit)))
        work.add_done_callback(crew.tasks.discard)
        try:
            while not (await asyncio.wait([work], timeout=crew.lease_seconds / 4))[0]:
                if not info.is_local:
                    activity.heartbeat()
        finally:
            visit.deadline = 0
        return Route(ask.name) if work.cancelled() else self._answer(ask.workflow_id, work.result())

    async def _serve(self, visit: _Visit) -> Route:
        crew, ask = self._crew, visit.ask
        if ask.stage.owners:
            await crew.resources.open(ask.stage, partial(crew.host.call, f"stage {ask.name!r}"))
        async with AsyncExitStack() as stack:
            self.keeper.tokens.add(ask.token)
            stack.callback(self.keeper.tokens.discard, ask.token)
            answer, asked_at = await self._wait_for_claim(visit)
            if isinstance(answer, Refusal) and answer.needs_solitude:
                await stack.enter_async_context(crew.solitude)
                while crew.shifts:
                    await asyncio.sleep(0.01)
                ask, asked_at = replace(ask, alone=True), time.monotonic()
                answer = await self.keeper.write(lambda book: claim(book, ask))
            if isinstance(answer, Grant):
                return await self._work(ask, answer, asked_at)
            return answer if isinstance(answer, Route) else Route(ask.name)

    async def _wait_for_claim(self, visit: _Visit) -> tuple[Grant | Refusal | Route, float]:
        """Waiting holds no slot and no thread."""
        crew, ask, line = self._crew, visit.ask, self._lines[visit.ask.stage.name]
        if visit.local and line.queued:
            return Refusal(), 0  # Older work waits on the stage's queue.
        line.queued += not visit.local
        try:
            async with line.turn:
                with crew.db.hints.listen(topics.freed(self.pipeline.name)) as freed:
                    while not crew.stopping.is_set():
                        async with crew.solitude:
                            asked_at = time.monotonic()
                        answer = await self.keeper.write(lambda book: claim(book, ask))
                        if not isinstance(answer, Refusal) or answer.needs_solitude:
                            return answer, asked_at
                        if (left := visit.deadline - time.monotonic()) <= 0:
                            break
                        await freed.wait(min(answer.seconds, left))
                await self.keeper.write(lambda book: withdraw(book, ask))
                return Refusal(), 0
        finally:
            line.queued -= not visit.local

    async def _work(self, ask: Ask, grant: Grant, asked_at: float) -> Route:
        crew, name = self._crew, self.pipeline.name
        could_widen = grant.slots < min(len(grant.rows), ask.stage.options.concurrency)
        heard = [topics.control(name), *[topics.freed(name)] * could_widen]

        def must_yield() -> bool:
            return crew.stopping.is_set() or (crew.solitude.locked() and not ask.alone)

        crew.shifts += 1
        try:
            with crew.db.hints.listen(*heard) as listener:
                parts = (crew.host, self.keeper, listener, crew.prepare_approval, must_yield)
                return await Shift(ask, grant, asked_at, *parts).run()
        finally:
            crew.shifts -= 1

    def _answer(self, workflow_id: str, route: Route) -> Route:
        if route.stage is None:
            self._crew.db.hints.publish([topics.workflow_ended(workflow_id)])
        return route
