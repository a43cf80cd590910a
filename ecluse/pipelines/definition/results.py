"""What became of a message."""

import traceback
from dataclasses import dataclass, field
from datetime import timedelta
from enum import StrEnum
from typing import TYPE_CHECKING, Any, Generic, Self, TypeVar

if TYPE_CHECKING:
    from ecluse.pipelines.definition.context import Context

Out = TypeVar("Out")

_LONGEST_TEXT = 20_000


class Status(StrEnum):
    PENDING = "PENDING"
    RUNNING = "RUNNING"
    AWAITING_APPROVAL = "AWAITING_APPROVAL"
    SUCCESS = "SUCCESS"
    PARTIAL_SUCCESS = "PARTIAL_SUCCESS"
    FILTERED = "FILTERED"
    FAILURE = "FAILURE"
    REJECTED = "REJECTED"
    CANCELLED = "CANCELLED"


FINAL = frozenset(Status) - {Status.PENDING, Status.RUNNING, Status.AWAITING_APPROVAL}
PASSED = frozenset({Status.SUCCESS, Status.PARTIAL_SUCCESS})


class StepStatus(StrEnum):
    SUCCESS = "SUCCESS"
    FAILURE = "FAILURE"
    SKIPPED = "SKIPPED"


@dataclass(frozen=True, slots=True)
class Failure:
    type: str
    message: str
    traceback: str | None = None

    @classmethod
    def of(cls, error: BaseException) -> Self:
        kind = type(error).__name__
        # Unlike `str`, this survives an exception whose own `__str__` fails.
        described = traceback.TracebackException.from_exception(error)
        trace = "".join(described.format())
        message = str(described)[:_LONGEST_TEXT] or kind
        return cls(kind, _encodable(message), _encodable(trace[-_LONGEST_TEXT:]))


def _encodable(text: str) -> str:
    return text.encode(errors="backslashreplace").decode()


@dataclass(slots=True)
class Step:
    """A stage that a message has been through. `error` is also the reason of a skip or a drop."""

    name: str
    status: StepStatus
    attempts: int
    seconds: float
    error: str | None = None
    error_type: str | None = None
    # Seconds since the epoch; known for submitted messages.
    ended_at: float | None = None
    # These two are kept by in-process runs alone.
    output: Any = field(default=None, repr=False)
    exception: BaseException | None = field(default=None, repr=False)

    @property
    def duration(self) -> timedelta:
        """Time in the handler, over all attempts."""
        return timedelta(seconds=self.seconds)


@dataclass(slots=True)
class Result(Generic[Out]):
    """Only SUCCESS and PARTIAL_SUCCESS have an output."""

    pipeline: str
    status: Status
    output: Out | None
    context: "Context" = field(repr=False)
    seconds: float

    @property
    def duration(self) -> timedelta:
        return timedelta(seconds=self.seconds)

    @property
    def is_success(self) -> bool:
        return self.status is Status.SUCCESS

    @property
    def steps(self) -> list[Step]:
        return list(self.context.steps)

    @property
    def failed_steps(self) -> list[Step]:
        return [step for step in self.context.steps if step.status is StepStatus.FAILURE]
