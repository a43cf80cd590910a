"""What a worker gives each engine, and what it gets back."""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Coroutine, Sequence
from dataclasses import dataclass, field
from datetime import timedelta
from typing import Any

from temporalio.client import Client as Temporal
from temporalio.service import RPCError
from temporalio.worker import UnsandboxedWorkflowRunner, Worker

from ecluse.app import App
from ecluse.db.database import Database
from ecluse.db.hints import POLL_SECONDS
from ecluse.errors import Unavailable
from ecluse.host import Host
from ecluse.settings import Settings
from ecluse.temporal import STICKY_TIMEOUT

log = logging.getLogger("ecluse.worker")

_FIRST_PAUSE = 0.025
_LONGEST_PAUSE = 0.2

Loop = Callable[[], Coroutine[Any, Any, None]]


@dataclass
class Engine:
    """Temporal workers, and loops that are cancelled when the process begins to stop."""

    workers: Sequence[Worker] = ()
    loops: Sequence[Loop] = ()


@dataclass
class Services:
    """What a worker's engines share: the app, its servers, and the host of its code."""

    app: App
    settings: Settings
    db: Database
    temporal: Temporal
    host: Host
    stopping: asyncio.Event = field(default_factory=asyncio.Event)
    # For each pipeline whose dispatcher is in a round, when that began, by `time.monotonic`.
    rounds_under_way: dict[str, float] = field(default_factory=dict)

    def worker(self, task_queue: str, **options: Any) -> Worker:
        """Return a Temporal worker for a task queue. The `options` replace Écluse's defaults."""
        defaults: dict[str, Any] = {
            # The workflows are ours alone, and replay tests hold them deterministic.
            "workflow_runner": UnsandboxedWorkflowRunner(),
            # All that this does here is to run them on the worker's loop, which saves two
            # thread switches a step and cannot mistake a busy process for a deadlock.
            "debug_mode": True,
            "sticky_queue_schedule_to_start_timeout": STICKY_TIMEOUT,
            "graceful_shutdown_timeout": timedelta(seconds=self.settings.grace_seconds),
            "disable_eager_activity_execution": True,
        }
        return Worker(self.temporal, task_queue=task_queue, **defaults | options)

    def repeat(
        self,
        step: Callable[[], Awaitable[object]],
        *topics: str,
        every: float = POLL_SECONDS,
        gather: bool = False,
    ) -> Loop:
        """Run `step` at each hint, and again at once if it returns True. Outlives outages.

        With `gather`, hints that keep coming share a step, after a pause that grows with them.
        """

        async def loop() -> None:
            name = getattr(step, "__qualname__", "a background task")
            pause = _FIRST_PAUSE
            with self.db.hints.listen(*topics) as listener:
                while True:
                    try:
                        if await step() is not True:
                            if gather:
                                await asyncio.sleep(pause)
                                longer = min(2 * pause, _LONGEST_PAUSE)
                                pause = longer if listener.woken else _FIRST_PAUSE
                            await listener.wait(every)
                        continue
                    except (Unavailable, RPCError) as error:
                        log.warning("%s will try again: %s", name, error)
                    except Exception:
                        log.exception("%s failed, and will try again", name)
                    await asyncio.sleep(POLL_SECONDS)

        return loop
