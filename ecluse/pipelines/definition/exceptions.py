"""What a handler raises to say more than "try again", and why else a stage fails."""

from datetime import timedelta

from ecluse.errors import Invalid

_LONGEST_DELAY = timedelta(days=365)


class PermanentError(Exception):
    """Raise it in a handler to fail the stage with no more attempts."""


class RetryLater(Exception):
    """Raise it in a handler to be called again `after` some seconds, or a `timedelta`.

    No attempt is used. Over 365 days is `Invalid`.
    """

    def __init__(self, after: float | timedelta) -> None:
        self.after = after.total_seconds() if isinstance(after, timedelta) else float(after)
        if not self.after <= _LONGEST_DELAY.total_seconds():
            name = type(self).__name__
            raise Invalid(f"{name} takes at most {_LONGEST_DELAY.days} days, not {after}")
        super().__init__(self.after)


class PauseStage(RetryLater):
    """Like `RetryLater`, and no worker starts a call of the stage meanwhile."""


class Skip(Exception):
    """Raise it in a handler to pass its input on unchanged. The step is SKIPPED."""


class Drop(Exception):
    """Raise it in a handler to end the message as FILTERED, with no failure and no undo."""

    def __init__(self, reason: str = "") -> None:
        super().__init__(reason)


class WaitTimedOut(PermanentError):
    """The error of a `wait` stage whose signal did not come in time."""


class DeadlineExceeded(PermanentError):
    """The error of a message that was still open at its `deadline`."""


class OverBudget(PermanentError):
    """The error of a stage whose `cost` for a message is more than its whole `budget`."""


class ApprovalMissing(PermanentError):
    """The error of a message that a deploy would have led round an approval."""


class NoRoute(PermanentError):
    """The error of a `route` stage that has no route for a message, and no default."""


class TooManyRounds(PermanentError):
    """The error of a `loop` whose `until` was still false after `max_rounds`."""


class ItemsMissing(PermanentError):
    """The error of a `map` stage of which some items were cancelled, or failed for good."""


class DataChanged(PermanentError):
    """The error of a message that cannot follow a change which 0.2.0 or earlier code allowed."""


class ReplayDiverged(PermanentError):
    """The error of a replay that chose otherwise than before, on the way to work that stands."""


class InvalidValue(Invalid):
    """A value does not fit its stage. Another attempt would change nothing."""


class OutputsTooLarge(InvalidValue):
    """The error of a `map` stage whose items' outputs passed the limit on their size."""
