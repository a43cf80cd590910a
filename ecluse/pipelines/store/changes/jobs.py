"""How a transaction stays small: it takes one `Slice` of a large change, and records the rest.

The rest is a `Job`, which is stored in the pipeline's row. `flows/carrying_on.py` carries jobs out.
"""

import math
from collections.abc import Callable, Iterable
from itertools import takewhile
from typing import Annotated, Literal, Self, TypeAlias, TypeVar

from pydantic import BaseModel, Field, TypeAdapter

from ecluse.pipelines.definition.results import Status
from ecluse.pipelines.store.rows.audit import Author

T = TypeVar("T")

# One slice changes at most this many messages, and loads or writes about this much of their values.
MOST_ROWS = 1000
MOST_BYTES = 4 * 2**20

NO_JOBS = "[]"


class Slice:
    """Counts down the rows and bytes of one step. The last thing that it takes may overshoot."""

    def __init__(self) -> None:
        self.rows, self.bytes = MOST_ROWS, MOST_BYTES

    @classmethod
    def of_job(cls) -> Self:
        """Make a slice with a quarter of the rows, since each round waits for one of these."""
        part = cls()
        part.rows = math.ceil(part.rows / 4)
        return part

    @property
    def is_full(self) -> bool:
        """Whether it takes no more."""
        return self.rows <= 0 or self.bytes <= 0

    def take(self, size: int, rows: int = 1) -> bool:
        """Count something of this size in, unless the slice is full."""
        if self.is_full:
            return False
        self.rows, self.bytes = self.rows - rows, self.bytes - size
        return True

    def first_of(self, things: Iterable[T], size: Callable[[T], int]) -> list[T]:
        """Take as many of these as fit, from the first on."""
        return list(takewhile(lambda thing: self.take(size(thing)), things))


class BaseJob(BaseModel):
    """Holds who asked for a job, so that histories name them whoever carries it out."""

    author: Author | None = None


class StopItems(BaseJob):
    """Stops the open items of a map, from the place `first` on, with this status."""

    kind: Literal["stop_items"] = "stop_items"
    map: str
    status: Status
    first: int = 0


class CancelExecution(BaseJob):
    """Cancels the open messages of an execution whose `seq` is greater than `after`."""

    kind: Literal["cancel_execution"] = "cancel_execution"
    execution_id: str
    after: int = 0


class DeliverSignals(BaseJob):
    """Gives the stored signals of a key to its waiting messages with a `seq` over `after`."""

    kind: Literal["deliver_signals"] = "deliver_signals"
    key: str
    after: int = 0


class JoinItems(BaseJob):
    """Moves on the parent of a map whose items have all ended."""

    kind: Literal["join_items"] = "join_items"
    map: str


class CancelSelected(BaseJob):
    """Says that a bulk action has messages left to cancel. The action itself carries that on."""

    action: int


class CancelApprovals(BaseJob):
    """Cancels the approvals of messages that the store stopped by itself, and cannot reach."""

    kind: Literal["cancel_approvals"] = "cancel_approvals"
    approvals: list[str]


Job: TypeAlias = CancelApprovals | StopItems | CancelExecution | DeliverSignals | JoinItems
_JOBS = TypeAdapter(list[Annotated[Job, Field(discriminator="kind")]])
_CANCELS = TypeAdapter(list[CancelSelected])


def parse_jobs(text: str) -> list[Job]:
    """Read the column `jobs`."""
    return [] if text == NO_JOBS else _JOBS.validate_json(text)


def dump_jobs(jobs: list[Job]) -> str:
    """Write the column `jobs`."""
    return _JOBS.dump_json(jobs).decode() if jobs else NO_JOBS


def parse_cancels(text: str) -> list[CancelSelected]:
    """Read the column `cancels`."""
    return [] if text == NO_JOBS else _CANCELS.validate_json(text)


def dump_cancels(cancels: list[CancelSelected]) -> str:
    """Write the column `cancels`."""
    return _CANCELS.dump_json(cancels).decode() if cancels else NO_JOBS
