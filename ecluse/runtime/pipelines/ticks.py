"""Serves the task queues of schedules' ticks, a few at a time.

Each pipeline has its own, so that its ticks wait in Temporal for a worker that has its code.
Serving one costs threads, files and long polls, so an app with many has them take turns.
"""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from functools import partial

from temporalio.worker import PollerBehaviorSimpleMaximum, Worker

from ecluse.activities.ticks import TickActivities
from ecluse.runtime.pipelines.schedules import tick_queue
from ecluse.runtime.services import Engine, Services
from ecluse.workflows.tick import TickWorkflow

_QUEUES_AT_ONCE = 8
_POLLERS = PollerBehaviorSimpleMaximum(2)
_SHORTEST_TURN_SECONDS = 1
_SEARCH_SECONDS = 2
_TICKS_A_SEARCH = 1000


@asynccontextmanager
async def tick_engine(services: Services) -> AsyncIterator[Engine]:
    """Turns the ticks of the app's schedules into messages."""
    yield _TickQueues(services).engine()


class _TickQueues:
    def __init__(self, services: Services) -> None:
        self._services = services
        self._activities = {
            tick_queue(name): TickActivities(pipeline, services.db)
            for name, pipeline in services.app.pipelines.items()
            if pipeline.schedules
        }
        # A queue is being served, or wants its turn, or is resting.
        self._wanted = asyncio.Queue[str]()
        self._resting = list(self._activities)[_QUEUES_AT_ONCE:]

    def engine(self) -> Engine:
        first = list(self._activities)[:_QUEUES_AT_ONCE]
        search = self._services.repeat(self._find_waiting_ticks, every=_SEARCH_SECONDS)
        return Engine(loops=[search, *(partial(self._serve_in_turn, queue) for queue in first)])

    async def _serve_in_turn(self, queue: str) -> None:
        """Keep to a queue until another wants its turn."""
        while True:
            async with self._worker(queue):
                await asyncio.sleep(_SHORTEST_TURN_SECONDS)
                following = await self._wanted.get()
            self._resting.append(queue)
            queue = following

    async def _find_waiting_ticks(self) -> None:
        if not self._resting:
            return
        names = ", ".join(f"'{queue}'" for queue in self._resting)
        query = f"ExecutionStatus = 'Running' AND TaskQueue IN ({names})"
        ticks = self._services.temporal.list_workflows(query, limit=_TICKS_A_SEARCH)
        waiting = {tick.task_queue async for tick in ticks}
        for queue in [queue for queue in self._resting if queue in waiting]:
            self._resting.remove(queue)
            self._wanted.put_nowait(queue)

    def _worker(self, queue: str) -> Worker:
        return self._services.worker(
            queue,
            workflows=[TickWorkflow],
            activities=[self._activities[queue].submit_tick],
            max_cached_workflows=0,  # So that no tick is tied to a worker whose turn has ended.
            workflow_task_poller_behavior=_POLLERS,
            activity_task_poller_behavior=_POLLERS,
        )
