"""How a call of a stage ended, and how a wait ended. `moves.py` says what follows each.

Values are JSON text.
"""

from collections import Counter
from collections.abc import Callable, Collection
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, TypeAlias, TypeVar

from ecluse.pipelines.definition.context import ApprovalOutcome, ApprovalRequest
from ecluse.pipelines.definition.exceptions import (
    Drop,
    InvalidValue,
    PauseStage,
    PermanentError,
    RetryLater,
    Skip,
)
from ecluse.pipelines.definition.results import Failure
from ecluse.pipelines.values.secrets import scrubbed

if TYPE_CHECKING:
    from sqlalchemy import Connection

MAX_ITEMS = 100_000
# This limits a map's items together, and again their outputs.
MAX_ITEM_BYTES = 64 * 2**20

# By name, a finished branch's output, and what it set in the state and removed from it.
Branches = dict[str, tuple[Any, dict[str, Any], list[str]]]

Other = TypeVar("Other", bound="Called")


@dataclass(slots=True, kw_only=True)
class Called:
    """Holds what is known of any call for one message, however it ended."""

    # When the call began, by `time.monotonic`, and how long it took.
    began: float = 0
    seconds: float = 0
    # The context's state, if the stage passed and could have changed it.
    state: str | None = None
    branches: Branches | None = None
    # A whole batch raised, and nobody knows yet which of its messages is to blame.
    of_batch: bool = False
    # This call was part of the search for it, so that batch's call has had the message too.
    of_search: bool = False

    def instead(self, other: Other) -> Other:
        """Return another outcome for the same call, with this one's times."""
        other.began, other.seconds = self.began, self.seconds
        return other

    def discarded(self) -> "Interrupted":
        """Return the same call as one of which nothing counts."""
        return self.instead(Interrupted())


@dataclass(slots=True)
class Passed(Called):
    """The handler returned the next stage's input."""

    output: str
    # If the stage ends a round, and its loop's `until` has already said that another must follow.
    tested: "Tested | None" = None


@dataclass(slots=True)
class Raised(Called):
    """The handler raised an exception. The subclass says what that means."""

    error: BaseException
    _failure: Failure | None = field(default=None, init=False)

    @property
    def failure(self) -> Failure:
        """The error as it is stored. A batch's messages share one."""
        self._failure = self._failure or Failure.of(self.error)
        return self._failure

    def hide_secrets(self, value: Any, fields: Collection[str]) -> None:
        """Keep the secrets of an input out of the stored error, which may quote them."""
        texts = (self.failure.message, self.failure.traceback or "")
        message, trace = (scrubbed(text, value, fields) for text in texts)
        self._failure = Failure(self.failure.type, message, trace, self.error)


@dataclass(slots=True)
class Skipped(Raised):
    """The handler raised `Skip`, so its input passes on."""


@dataclass(slots=True)
class Dropped(Raised):
    """The handler raised `Drop`, so the message ends."""


@dataclass(slots=True)
class Failed(Raised):
    """The attempt failed, and another may follow."""


@dataclass(slots=True)
class FailedForGood(Raised):
    """The attempt failed, and another would change nothing."""


@dataclass(slots=True)
class NotStarted(FailedForGood):
    """No call could be made, so there is nothing to undo, and an optional stage is not passed."""


@dataclass(slots=True)
class Postponed(Raised):
    """The handler asked to be called again later, which uses no attempt."""

    error: RetryLater

    @property
    def delay(self) -> float:
        """The seconds until the next call."""
        return max(0, self.error.after)

    @property
    def pauses_stage(self) -> bool:
        """Whether every other call of the stage must wait as long."""
        return isinstance(self.error, PauseStage)


@dataclass(slots=True)
class Interrupted(Called):
    """The call was cut short from outside, which uses no attempt."""


@dataclass(slots=True)
class Routed(Called):
    """A route's `by` gave this key. The message's plan says where it leads."""

    key: str


@dataclass(slots=True)
class Tested(Called):
    """The `until` of the loop with these names, which may make `max_rounds`, gave its answer."""

    names: tuple[str, ...]
    max_rounds: int
    is_done: bool


@dataclass(slots=True)
class Split(Called):
    """A map's `over` gave these items."""

    items: list[str]


@dataclass(slots=True)
class NeedsApproval(Called):
    """An approval stage made this request, for this input, as its type has validated it."""

    request: ApprovalRequest
    input: str
    # A worker sets this function, which the ack calls to open the approval and to get its id.
    open: "Callable[[Connection], str] | None" = None


@dataclass(slots=True)
class NeedsSignal(Called):
    """A wait stage waits for the signal of this key, for at most `timeout` seconds."""

    key: str
    timeout: float | None


@dataclass(slots=True)
class NeedsTime(Called):
    """A delay stage waits for this many seconds."""

    delay: float
    # If it gave an instant, in seconds since the epoch. The ack counts the delay again from that.
    until: float | None = None


@dataclass(slots=True)
class Decided:
    """The approval has closed. With an `error`, what was approved cannot be acted on."""

    approval: ApprovalOutcome
    error: Exception | None = None


@dataclass(slots=True)
class Signalled:
    """The signal has come, with this data."""

    data: str


@dataclass(slots=True)
class Elapsed:
    """The wait's time is up."""


@dataclass(slots=True)
class Expired:
    """The message's deadline has passed, whatever it was waiting for."""


@dataclass(slots=True)
class Joined:
    """A map's items have all ended, so many with each status."""

    statuses: Counter[str]
    # Their outputs as a JSON list, or None if those are too large.
    outputs: str | None
    # In a run in process, the error of the first item that failed.
    error: BaseException | None = None


@dataclass(slots=True)
class ItemsUndone:
    """A map's items have all been undone."""


Outcome: TypeAlias = (
    Passed | Skipped | Dropped | Failed | FailedForGood | Postponed | Interrupted
) | (Routed | Tested | Split | NeedsApproval | NeedsSignal | NeedsTime)
WaitEnd: TypeAlias = Decided | Signalled | Elapsed | Expired | Joined | ItemsUndone

FAILED = (Failed, FailedForGood)
# After these a message is done with its stage, so the next of its ordering key may be called.
THROUGH = (Passed, Skipped, Dropped, Routed, Tested)


def outcome_of(error: BaseException) -> Outcome:
    """Return what a handler means by raising this error."""
    match error:
        case Skip():
            return Skipped(error)
        case Drop():
            return Dropped(error)
        case RetryLater():
            return Postponed(error)
        case PermanentError() | InvalidValue():
            return FailedForGood(error)
    return Failed(error)


def outcomes_of(error: BaseException, count: int) -> list[Outcome]:
    """Return an outcome for each message of a call that raised this error."""
    outcome = outcome_of(error)
    outcome.of_batch = count > 1 and not isinstance(outcome, Postponed)
    return [outcome] * count
