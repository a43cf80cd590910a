"""What workflows and workers tell each other. Histories keep it: add only defaulted fields."""

from dataclasses import dataclass
from datetime import timedelta

# Any worker can run any execution's workflow, which needs none of the pipeline's code.
WORKFLOW_QUEUE = "ecluse/executions"
# Leases free a dead worker's messages. Heartbeats only let its workflows end, so they can be rare.
HEARTBEAT = timedelta(seconds=20)


@dataclass(frozen=True)
class Assignment:
    """A group of messages that a worker has claimed, and will call when their workflow says so."""

    group: str
    stage: str
    worker: str
    messages: int


@dataclass(frozen=True)
class Answer:
    """What became of a group."""

    # It is still running, or another worker has it.
    pending: bool = False
    # The next stage, if it could be claimed at once.
    following: Assignment | None = None
    # The named execution has no open message left.
    finished: bool = False
    dead_letters: int = 0
    failure: str = ""


@dataclass(frozen=True)
class Wait:
    """Where a named execution's first open message stands, and why."""

    stage: str
    reason: str
