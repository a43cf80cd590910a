"""Events: an approval's history, and what subscribers receive."""

from dataclasses import dataclass
from datetime import datetime
from enum import StrEnum

from ecluse.approvals.model.state import WorkflowStatus


class EventType(StrEnum):
    STARTED = "approval.started"
    CLOSED = "approval.closed"
    ASSIGNED = "step.assigned"
    UNASSIGNED = "step.unassigned"
    VOTED = "step.voted"
    APPROVED = "step.approved"
    REJECTED = "step.rejected"
    DELEGATED = "step.delegated"
    ESCALATED = "step.escalated"
    REMINDER = "step.reminder"
    NOTIFIED = "step.notified"
    SKIPPED = "step.skipped"
    TIMED_OUT = "step.timed_out"
    REFUSED = "action.refused"


@dataclass(frozen=True, slots=True)
class Refusal:
    """The name of the error's class, and its code."""

    error: str
    code: str


@dataclass(frozen=True, slots=True, kw_only=True)
class Event:
    """`id` counts a tenant's events from 1; `status` is the approval's, once this happened."""

    id: int
    type: EventType
    at: datetime
    tenant: str
    approval_id: str
    entity_type: str
    entity_id: str
    status: WorkflowStatus
    step: int | None
    actor: str | None
    on_behalf_of: str | None
    to: str | None
    assignees: list[str]
    approved_by: list[str]
    comment: str | None
    reason: str | None
    action_id: str | None  # set on the one event that is an action's verdict
    refusal: Refusal | None
