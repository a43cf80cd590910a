"""The hints of the pipeline engine."""

NUDGED = "nudged"


def ready(pipeline: str) -> str:
    """Messages need a workflow."""
    return f"ready/{pipeline}"


def freed(pipeline: str) -> str:
    """A stage has a slot or room that it did not have."""
    return f"freed/{pipeline}"


def room(pipeline: str) -> str:
    """A submit that found the queue full may fit now."""
    return f"room/{pipeline}"


def control(pipeline: str) -> str:
    """Someone stopped, started or cancelled something."""
    return f"control/{pipeline}"


def ended(pipeline_or_message_id: str) -> str:
    """One message ended, or too many of a pipeline's to name."""
    return f"ended/{pipeline_or_message_id}"


def workflow_ended(workflow_id: str) -> str:
    """Heard within the workflow's own worker only."""
    return f"workflow-ended/{workflow_id}"
