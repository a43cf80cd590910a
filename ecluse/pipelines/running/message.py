"""A stored message, as a worker or a reader holds it."""

from dataclasses import dataclass
from enum import StrEnum

from pydantic_core import from_json

from ecluse.pipelines.definition.context import ApprovalOutcome, Context, correlation_id
from ecluse.pipelines.definition.results import Step
from ecluse.pipelines.running.moves import Progress
from ecluse.pipelines.values.codec import ANY

# The stage at which a message waits until its first claim gives it a plan.
ENTRY = ""


class State(StrEnum):
    """What a message in the queue waits for."""

    READY = "ready"  # A slot.
    CLAIMED = "claimed"  # The ack of the worker that has it.
    RETRYING = "retrying"  # A time, after a failed attempt.
    DELAYED = "delayed"  # A time that its handler asked for.
    BLOCKED = "blocked"  # An earlier message of its ordering key.
    AWAITING = "awaiting"  # An approval.
    DEAD = "dead"  # An operator.


@dataclass(slots=True)
class Message(Progress):
    """Its row in the queue, then its row in `messages`, and then what it carries."""

    # None once it has left the queue.
    state: str | None
    plan: str | None
    # Whether its plan has an approval at this stage.
    at_approval: bool
    # Each claim raises it, as does whatever takes a claim away. An ack must show the same.
    version: int
    worker: str | None
    workflow_id: str | None
    due_at: float | None
    # Of its payload, in bytes or about.
    size: int
    # How many workers died with it at this stage. After one, its calls are noted as they begin.
    deaths: int
    began: bool
    # A dead letter's cause.
    error_type: str | None

    seq: int
    id: str
    pipeline: str
    ordering_key: str | None
    # Its place in the call that named its execution. Unnamed messages have none.
    position: int | None
    submitted_at: float
    status: str
    execution_id: str | None
    approval_id: str | None
    # How many times its payload was edited.
    revision: int
    finished_at: float | None

    # JSON texts by name: payload, metadata, state, approvals and branches. None until loaded.
    values: dict[str, str] | None = None
    steps: tuple[Step, ...] = ()

    @property
    def named(self) -> bool:
        """Whether its caller named its execution."""
        return self.position is not None

    def value(self, name: str, default: str = "{}") -> str:
        """One of its values, as JSON text."""
        assert self.values is not None, "its values were not loaded"
        return self.values.get(name, default)

    def context(self) -> Context:
        """What its next call may know."""
        metadata = ANY.load(self.value("metadata"), "metadata")
        approvals = {
            stage: ApprovalOutcome(one["approval_id"], one["status"], tuple(one["approved_by"]))
            for stage, one in from_json(self.value("approvals")).items()
        }
        return Context(
            message_id=self.id,
            execution_id=self.execution_id or "",
            correlation_id=correlation_id(metadata, self.id),
            metadata=metadata,
            state=ANY.load(self.value("state"), "state"),
            steps=list(self.steps),
            approvals=approvals,
            started_at=self.submitted_at,
            stage=self.stage,
            attempt=self.attempts + 1,
            revision=self.revision,
        )
