"""What a handler raises to say more than "try again"."""

from datetime import timedelta

from ecluse.errors import Invalid

_LONGEST_DELAY = timedelta(days=365)


class PermanentError(Exception):
    """The stage fails with no more attempts."""


class RetryLater(Exception):
    """Call again after this long. No attempt is used."""

    def __init__(self, after: float | timedelta) -> None:
        self.after = after.total_seconds() if isinstance(after, timedelta) else float(after)
        if not self.after <= _LONGEST_DELAY.total_seconds():
            raise Invalid(f"RetryLater takes at most {_LONGEST_DELAY.days} days, not {after}")
        super().__init__(self.after)


class Skip(Exception):
    """The step is SKIPPED, and its input passes on."""


class Drop(Exception):
    """The message ends FILTERED."""

    def __init__(self, reason: str = "") -> None:
        super().__init__(reason)
