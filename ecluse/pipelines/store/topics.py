"""The hints of the pipeline engine."""

# A named execution has no open message left, and its workflow does not know.
EXECUTION_ENDED = "execution-ended"
# `on_failure` has a dead letter to hear of.
NOTICES = "failure-notices"
# A worker has come or gone.
WORKERS = "workers"


def work(pipeline: str) -> str:
    """Something has changed that dispatchers should look at."""
    return f"work/{pipeline}"


def room(pipeline: str) -> str:
    """A submit that found the queue full may fit now."""
    return f"room/{pipeline}"


def drained(pipeline: str) -> str:
    """A worker has ended its calls at a stage that is stopped."""
    return f"drained/{pipeline}"


def ended(pipeline_or_message_id: str) -> str:
    """One message ended, or too many of a pipeline's to name."""
    return f"ended/{pipeline_or_message_id}"
