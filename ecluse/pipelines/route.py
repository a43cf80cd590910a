"""What workflows and activities tell each other. Histories keep it: add only defaulted fields."""

from dataclasses import dataclass


@dataclass(frozen=True)
class StageTask:
    stage: str
    following: str | None
    approval: bool


@dataclass(frozen=True)
class Route:
    """What a workflow is to do next."""

    # None once the workflow has no message left.
    stage: str | None
    # Whether the stage is quick enough to try as a local activity.
    local: bool = False
    # Seconds before asking again. None means until a signal comes.
    wait: float | None = 0
    reason: str = ""
    # What the stage that just ran sent to the dead letter queue.
    dead_letters: int = 0
    failure: str = ""


def workflow_id(pipeline: str, execution_id: str) -> str:
    return f"pipeline/{pipeline}/{execution_id}"


def workflow_queue(pipeline: str) -> str:
    return f"ecluse/pipeline/{pipeline}"


def stage_queue(pipeline: str, stage: str, approval: bool) -> str:
    """The kind is in the name, so that a plain stage can never take an approval's place."""
    return f"{workflow_queue(pipeline)}/{stage}" + ("/approval" if approval else "")


def stage_activity(stage: str) -> str:
    return f"stage {stage}"
