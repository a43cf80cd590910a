"""The path that a request would take, worked out by the rules that will apply to it."""

from datetime import datetime

from pydantic import Field

from ecluse.approvals.directory.calendar import Instant
from ecluse.approvals.directory.org import Org
from ecluse.approvals.model.circuits import PublishedCircuit, Step
from ecluse.approvals.model.conditions import unmet
from ecluse.approvals.model.data import Data, GivenData
from ecluse.approvals.model.ids import new_id
from ecluse.approvals.model.state import Instance, StepState, Vote
from ecluse.approvals.model.text import Id, Label
from ecluse.approvals.model.views import View
from ecluse.approvals.rules.approvers import read_id, unknown_id
from ecluse.approvals.rules.permissions import active_person
from ecluse.approvals.rules.staffing import staff
from ecluse.approvals.rules.transition import deadline
from ecluse.errors import Invalid
from ecluse.values import Name, Strict


class Request(Strict):
    """What a module asks approval for."""

    entity_type: Id
    entity_id: Id
    circuit: Name
    subject: Id | None = None
    title: Label | None = None
    data: GivenData = Field({})


class Claim(Strict):
    """What a module is about to act on."""

    data: GivenData


class PreviewRequest(Strict):
    initiator: Id
    subject: Id | None = None
    data: GivenData = Field({})
    at: Instant | None = None


class PreviewStep(View):
    number: int
    name: str
    applies: bool
    assignees: list[str]
    due_at: datetime | None = None
    reason: str | None = None


class Preview(View):
    circuit: str
    circuit_version: int
    steps: list[PreviewStep]


def draft(
    tenant: str, circuit: PublishedCircuit, request: Request, initiator: str, now: datetime
) -> Instance:
    """A new approval. Every field that its circuit reads is checked here, once and for all."""
    if request.entity_type != circuit.entity_type:
        raise Invalid(
            f"circuit {circuit.key!r} is for entity_type {circuit.entity_type!r}, "
            f"not {request.entity_type!r}",
            code="wrong_entity_type",
        )
    return Instance(
        id=new_id(),
        tenant=tenant,
        entity_type=request.entity_type,
        entity_id=request.entity_id,
        circuit=circuit.key,
        circuit_version=circuit.version,
        distinct_approvers=circuit.distinct_approvers,
        subject_can_read=circuit.subject_can_read,
        initiator=initiator,
        subject=request.subject or initiator,
        title=request.title,
        data=request.data,
        created_at=now,
        steps=[_step(number, rule, request.data) for number, rule in enumerate(circuit.steps, 1)],
    )


def _step(number: int, rule: Step, data: Data) -> StepState:
    if reason := unmet(rule.when, data):
        return StepState(number, rule, applies=False, reason=reason)
    for approver in rule.named_in_data:
        read_id(data, approver.data_field or "")
    return StepState(number, rule)


def preview(approval: Instance, org: Org) -> Preview:
    """Each step as if it opened when the approval is created."""
    active_person(approval.initiator, org, "initiator", Invalid)
    if not org.person(approval.subject):  # They may have left: a request can be about that.
        raise Invalid(
            f"the subject {approval.subject!r} is not in the directory", code="unknown_person"
        )
    if unknown := unknown_id(approval, org):
        field, kind = unknown.values["field"], unknown.values["kind"]
        raise unknown.as_error(Invalid, f"unknown_{kind}", field=field)
    approval = approval.copy()
    steps = [_preview_step(approval, step, org) for step in approval.steps]
    return Preview(circuit=approval.circuit, circuit_version=approval.circuit_version, steps=steps)


def preview_request(
    tenant: str, circuit: PublishedCircuit, asked: PreviewRequest, org: Org, now: datetime
) -> Preview:
    entity = {"entity_type": circuit.entity_type, "entity_id": "preview", "circuit": circuit.key}
    request = Request(**entity, subject=asked.subject, data=asked.data)
    return preview(draft(tenant, circuit, request, asked.initiator, asked.at or now), org)


def _preview_step(approval: Instance, step: StepState, org: Org) -> PreviewStep:
    number, name, at = step.number, step.rule.name, approval.created_at
    if not step.applies:
        return PreviewStep(
            number=number, name=name, applies=False, assignees=[], reason=str(step.reason)
        )
    staffing = staff(approval, step, org, at)
    if step.rule.is_required and len(staffing.assignees) <= staffing.votes_missing:
        # It cannot pass without these people, so `distinct_approvers` bars them from the rest.
        step.votes = tuple(Vote(person, person, at) for person in staffing.assignees)
    notes = [f"{s.holder} stands in for {s.on_behalf_of}" for s in staffing.seats if s.stood_in_for]
    notes += ["its fallback applies"] * staffing.uses_fallback
    is_timed = staffing.assignees and not (staffing.shortage and step.rule.is_required)
    return PreviewStep(
        number=number,
        name=name,
        applies=True,
        assignees=list(staffing.assignees),
        due_at=deadline(step.rule, staffing.assignees, org, at) if is_timed else None,
        reason=str(staffing.shortage or "; ".join(notes)) or None,
    )


def check_start(approval: Instance, org: Org) -> None:
    for step, outlook in zip(approval.steps, preview(approval, org).steps, strict=True):
        if step.applies and step.rule.is_required and not outlook.assignees:
            raise Invalid(
                f"{step.label} would have no approver, as {outlook.reason}; "
                "correct the directory or give the step a fallback",
                code="no_approver",
                step=step.number,
            )
