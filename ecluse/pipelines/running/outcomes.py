"""What a call gave, or what ended a wait."""

from collections import Counter
from collections.abc import Collection
from dataclasses import dataclass
from enum import Enum, auto
from typing import Any, NamedTuple

from ecluse.pipelines.definition.exceptions import (
    Drop,
    InvalidValue,
    PermanentError,
    RetryLater,
    Skip,
)
from ecluse.pipelines.definition.results import Failure
from ecluse.pipelines.values.secrets import scrubbed

MAX_ITEMS = 100_000
# For a map's items together, and again for their outputs.
MAX_ITEM_BYTES = 64 * 2**20


class Verdict(Enum):
    """The kinds of outcome, each with what its `value` is."""

    PASSED = auto()  # The output.
    SKIPPED = auto()
    DROPPED = auto()
    FAILED = auto()
    FAILED_FOR_GOOD = auto()
    POSTPONED = auto()  # Seconds.
    # The call was cut short from outside, which uses no attempt.
    INTERRUPTED = auto()
    ROUTED = auto()  # The route's label.
    SPLIT = auto()  # The items.
    NEEDS_APPROVAL = auto()  # An `ApprovalRequest`.
    NEEDS_SIGNAL = auto()  # Its key, and the most seconds to wait.
    NEEDS_TIME = auto()  # Seconds.
    # These end a wait.
    DECIDED = auto()  # An `ApprovalOutcome`.
    SIGNALLED = auto()  # The signal's data.
    ELAPSED = auto()
    JOINED = auto()  # `Items`.


FAILED = (Verdict.FAILED, Verdict.FAILED_FOR_GOOD)
# After these a message is done with its stage, so the next of its ordering key may be called.
THROUGH = (Verdict.PASSED, Verdict.SKIPPED, Verdict.DROPPED, Verdict.ROUTED)

# By name, a finished branch's output, and what it set in the state and removed from it.
Branches = dict[str, tuple[Any, dict[str, Any], list[str]]]


class Items(NamedTuple):
    """How a map's items ended, and the outputs as a JSON list, or None if they are too large."""

    statuses: Counter[str]
    outputs: str | None


@dataclass(slots=True)
class Outcome:
    """For one message. Values are JSON text."""

    verdict: Verdict
    value: Any = None
    error: BaseException | None = None
    # The context's state, if the stage passed and could have changed it.
    state: str | None = None
    # By `time.monotonic`.
    began: float = 0
    seconds: float = 0
    branches: Branches | None = None
    # A whole batch raised, and nobody knows yet which item is to blame.
    of_batch: bool = False
    _failure: Failure | None = None

    @property
    def failure(self) -> Failure:
        """Its error as it is stored. A batch's messages share one."""
        assert self.error is not None
        self._failure = self._failure or Failure.of(self.error)
        return self._failure

    def hide_secrets(self, value: Any, fields: Collection[str]) -> None:
        """Keep the secrets of an input out of the stored error, which may quote them."""
        texts = (self.failure.message, self.failure.traceback or "")
        message, trace = (scrubbed(text, value, fields) for text in texts)
        self._failure = Failure(self.failure.type, message, trace, self.error)

    def discarded(self) -> "Outcome":
        """The same call, of which nothing counts."""
        return Outcome(Verdict.INTERRUPTED, began=self.began, seconds=self.seconds)


def outcome_of(error: BaseException) -> Outcome:
    """What a handler means by raising this."""
    match error:
        case Skip():
            return Outcome(Verdict.SKIPPED, error=error)
        case Drop():
            return Outcome(Verdict.DROPPED, error=error)
        case RetryLater():
            return Outcome(Verdict.POSTPONED, max(0, error.after), error)
        case PermanentError() | InvalidValue():
            return Outcome(Verdict.FAILED_FOR_GOOD, error=error)
    return Outcome(Verdict.FAILED, error=error)


def outcomes_of(error: BaseException, count: int) -> list[Outcome]:
    """For the messages of one call."""
    outcome = outcome_of(error)
    outcome.of_batch = count > 1 and outcome.verdict is not Verdict.POSTPONED
    return [outcome] * count
