"""Receipts: proof of what was approved, and by whom."""

from datetime import datetime
from typing import Any

from pydantic import Field

from ecluse.approvals.model.data import digest
from ecluse.approvals.model.events import DECISIONS, Event, EventType
from ecluse.approvals.model.state import WorkflowStatus
from ecluse.approvals.model.views import Approval, View


def _when_set() -> Any:
    """A field that is left out while it is null, so that it changes no other receipt's digest."""
    return Field(None, exclude_if=lambda value: value is None)


class Decision(View):
    """One vote or rejection.

    If the data ever changed, it says on which it was made, and whether that made it `void`.
    `granted_by` gave its maker the seat: by handing it over, adding it, or booking an absence.
    """

    step: int | None
    decision: str
    actor: str | None
    on_behalf_of: str | None
    at: datetime
    granted_by: str | None = _when_set()
    data_digest: str | None = _when_set()
    void: bool | None = _when_set()


class Receipt(View):
    """`digest` covers all the other fields. Comments are left out, since they can be erased."""

    approval_id: str
    tenant: str
    entity_type: str
    entity_id: str
    initiator: str | None
    subject: str | None
    status: WorkflowStatus
    closed_at: datetime | None
    revoked_at: datetime | None = _when_set()
    circuit: str
    circuit_version: int
    data_digest: str | None  # None once it is redacted
    decisions: list[Decision]
    digest: str


def receipt_of(approval: Approval) -> Receipt:
    """Return the receipt of an approval, which must have been read with nothing hidden."""
    digests = [*(one.previous_digest for one in approval.revisions), approval.data_digest]
    decisions = [
        Decision(
            step=event.step,
            decision=DECISIONS[event.type],
            actor=event.actor,
            on_behalf_of=event.on_behalf_of,
            at=event.at,
            granted_by=event.granted_by,
            data_digest=digests[event.revision - 1] if approval.revisions else None,
            void=not _stands(event, approval) if approval.revisions else None,
        )
        for event in approval.history
        if event.type in DECISIONS
    ]
    content = approval.model_dump(include=set(Receipt.model_fields))
    content |= {"approval_id": approval.id, "data_digest": digests[-1], "decisions": decisions}
    unsealed = Receipt(**content, digest="")
    return Receipt(**content, digest=digest(unsealed.model_dump(exclude={"digest"})))


def _stands(decision: Event, approval: Approval) -> bool:
    step = approval.steps[(decision.step or 1) - 1]
    if decision.type is EventType.REJECTED:
        return (step.acted_by, step.acted_at) == (decision.actor, decision.at)
    cast = (decision.actor, decision.revision, decision.at)
    return any((vote.actor, vote.revision, vote.at) == cast for vote in step.votes)
