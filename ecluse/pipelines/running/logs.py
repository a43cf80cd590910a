"""What the log says of failed calls."""

import logging

from ecluse.pipelines.running.message import Message
from ecluse.pipelines.running.outcomes import Outcome

log = logging.getLogger("ecluse.pipelines")


def log_failure(message: Message, outcome: Outcome, others: int = 0) -> None:
    """Only the error's type: its text may quote the payload. `others` failed in the same way."""
    fields = {"pipeline": message.pipeline, "stage": message.stage, "message_id": message.id}
    log.warning(
        "pipeline=%s stage=%s message_id=%s attempt %d failed with %s%s",
        *fields.values(),
        message.attempts + 1,
        type(outcome.error).__name__,
        f", and so did {others:,} more of its batch" if others else "",
        extra=fields,
    )
