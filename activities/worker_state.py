"""What the pipelines of one worker process share."""

import asyncio
import os
from collections.abc import Coroutine
from dataclasses import dataclass, field
from typing import Any, TypeVar

from ecluse.activities.claim_run import PrepareApproval
from ecluse.db.database import Database
from ecluse.host import Host
from ecluse.pipelines.running.resources import Resources

T = TypeVar("T")


@dataclass
class WorkerState:
    db: Database
    host: Host
    lease_seconds: float
    stopping: asyncio.Event
    prepare_approval: PrepareApproval
    id: str = field(default_factory=lambda: os.urandom(6).hex())
    resources: Resources = field(default_factory=Resources)
    # These outlive their activities: a handler that has started is never run again for nothing.
    tasks: set[asyncio.Task[Any]] = field(default_factory=set)
    claim_runs: int = 0
    # Held while suspects run, or wait for the other claims to end.
    solitude: asyncio.Lock = field(default_factory=asyncio.Lock)

    def spawn(self, work: Coroutine[Any, Any, T]) -> asyncio.Task[T]:
        self.tasks.add(task := asyncio.create_task(work))
        task.add_done_callback(self.tasks.discard)
        return task
