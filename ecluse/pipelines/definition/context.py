"""What a handler may know besides its input."""

import time
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from datetime import timedelta
from typing import Any

from ecluse.pipelines.definition.results import Step


@dataclass(frozen=True, slots=True, kw_only=True)
class ApprovalRequest:
    """What an approval stage asks for. The entity's id defaults to the message's."""

    tenant: str
    initiator: str
    entity_id: str | None = None
    subject: str | None = None
    title: str | None = None
    data: Any = None


@dataclass(frozen=True, slots=True)
class ApprovalOutcome:
    approval_id: str
    status: str
    approved_by: tuple[str, ...]


@dataclass(slots=True)
class Context:
    message_id: str
    execution_id: str
    correlation_id: str
    metadata: Mapping[str, Any] = field(default_factory=dict)
    # JSON values for later stages, saved only when this stage succeeds.
    state: dict[str, Any] = field(default_factory=dict)
    steps: Sequence[Step] = ()
    approvals: Mapping[str, ApprovalOutcome] = field(default_factory=dict)
    started_at: float = field(default_factory=time.time)
    stage: str = ""
    attempt: int = 1
    branch: str = ""
    # How many times the payload was edited in the dead letter queue.
    revision: int = 0

    @property
    def elapsed(self) -> timedelta:
        """Since the message was submitted."""
        return timedelta(seconds=max(0, time.time() - self.started_at))

    @property
    def idempotency_key(self) -> str:
        """The same over retries and replays, and new when the payload is edited."""
        return f"{self.message_id}:{self.stage}:{self.branch}:{self.revision}"


def correlation_id(metadata: Mapping[str, Any], message_id: str) -> str:
    """The caller's, or else the message's own id."""
    return str(metadata.get("correlation_id", message_id))
