"""Receipts: proof of what was approved, and by whom."""

from datetime import datetime

from ecluse.approvals.model.data import digest
from ecluse.approvals.model.events import DECISIONS
from ecluse.approvals.model.state import WorkflowStatus
from ecluse.approvals.model.views import Approval, View


class Decision(View):
    step: int | None
    decision: str
    actor: str | None
    on_behalf_of: str | None
    at: datetime


class Receipt(View):
    """`digest` covers all the other fields. Comments are left out, since they can be erased."""

    approval_id: str
    tenant: str
    entity_type: str
    entity_id: str
    initiator: str
    subject: str
    status: WorkflowStatus
    closed_at: datetime | None
    circuit: str
    circuit_version: int
    data_digest: str
    decisions: list[Decision]
    digest: str


def receipt_of(approval: Approval) -> Receipt:
    decisions = [
        Decision(
            step=event.step,
            decision=DECISIONS[event.type],
            actor=event.actor,
            on_behalf_of=event.on_behalf_of,
            at=event.at,
        )
        for event in approval.history
        if event.type in DECISIONS
    ]
    content = approval.model_dump(include=set(Receipt.model_fields))
    content |= {"approval_id": approval.id, "data_digest": approval.data_digest}
    content |= {"decisions": decisions}
    return Receipt(**content, digest=digest(content))
