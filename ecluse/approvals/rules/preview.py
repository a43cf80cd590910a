"""The path that a request would take, worked out by the rules that will apply to it."""

from collections.abc import Iterator
from datetime import datetime
from typing import Annotated, Any

from pydantic import Field

from ecluse.approvals.directory.calendar import Instant
from ecluse.approvals.directory.org import Org
from ecluse.approvals.model.circuits import PublishedCircuit
from ecluse.approvals.model.conditions import unmet
from ecluse.approvals.model.data import Data, GivenData
from ecluse.approvals.model.ids import new_id
from ecluse.approvals.model.money import Conversion
from ecluse.approvals.model.reasons import Reason, because, explained
from ecluse.approvals.model.state import Instance, StepState, StepStatus, Vote
from ecluse.approvals.model.steps import Step
from ecluse.approvals.model.text import Id, Label, Link
from ecluse.approvals.model.views import Explained, View
from ecluse.approvals.rules.approvers import read_amount, read_ids, unknown_id
from ecluse.approvals.rules.filling import fill_in
from ecluse.approvals.rules.permissions import active_person
from ecluse.approvals.rules.staffing import Outlook, look_ahead
from ecluse.approvals.rules.transition import deadline
from ecluse.errors import EcluseError, Invalid
from ecluse.values import Name, Strict

MAX_LINKS = 20


class Request(Strict):
    """What a module asks approval for."""

    entity_type: Id
    entity_id: Id
    circuit: Name
    subject: Id | None = None
    title: Label | None = None
    data: GivenData = Field({})
    links: Annotated[list[Link], Field(max_length=MAX_LINKS)] = Field([])
    replaces: Id | None = Field(None, description="The returned approval that this corrects.")

    def fingerprint(self) -> dict[str, Any]:
        """What an idempotency key stands for. Those that 0.1.0 stored knew fewer fields."""
        return self.model_dump(exclude={n for n in ("links", "replaces") if not getattr(self, n)})


class Claim(Strict):
    """What a module is about to act on."""

    data: GivenData


class PreviewRequest(Strict):
    initiator: Id | None = None
    subject: Id | None = None
    data: GivenData = Field({})
    at: Instant | None = None


class PreviewStep(Explained):
    """Whether a step would apply, who would get it, and when it would be due."""

    number: int
    name: str
    applies: bool
    assignees: list[str]
    due_at: datetime | None = None
    refuses_start: bool = False  # it is required, and nobody could pass it


class Preview(View):
    """How a request would go through a circuit, step by step.

    `title` is the circuit's, and `computed` has the value of each computed field.
    """

    circuit: str
    circuit_version: int
    steps: list[PreviewStep]
    title: str | None = None
    computed: Data = Field({})
    conversions: dict[str, Conversion] = Field({})


def draft(
    tenant: str,
    circuit: PublishedCircuit,
    request: Request,
    initiator: str | None,
    org: Org,
    now: datetime,
) -> Instance:
    """A new approval. Every field that its circuit reads is checked here, once and for all."""
    if request.entity_type != circuit.entity_type:
        raise Invalid(
            f"circuit {circuit.key!r} is for entity_type {circuit.entity_type!r}, "
            f"not {request.entity_type!r}",
            code="wrong_entity_type",
        )
    subject, rules = request.subject or initiator, circuit.data_rules()
    filled, steps = fill_in(rules, request.data, subject, org), circuit.steps_in_effect()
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
        subject=subject,
        title=filled.title if rules.title else request.title,
        data=filled.data,
        created_at=now,
        steps=[judged_step(n, rule, filled.data) for n, rule in enumerate(steps, 1)],
        links=tuple(request.links),
        replaces=request.replaces,
        amendable=circuit.amendable_in_effect(),
        data_rules=rules,
        conversions=filled.conversions,
    )


def judged_step(number: int, rule: Step, data: Data) -> StepState:
    """A step that has yet to open, with its conditions judged and its fields checked."""
    if reason := unmet(rule.when, data):
        return StepState(number, rule, applies=False, reason=reason)
    waived = tuple(one.name for one in rule.all_of or () if unmet(one.when, data))
    if rule.all_of and len(waived) == len(rule.all_of):
        return StepState(number, rule, False, reason=because("no_review_applies"), waived=waived)
    for approver in rule.named_in_data(waived):
        read_ids(data, approver.data_field or "")
    if rule.until:
        read_amount(data, rule.until.covers)
    return StepState(number, rule, waived=waived)


def preview(approval: Instance, org: Org) -> Preview:
    """Return who would decide each step, if it opened when the approval is created."""
    _check_requesters(approval, org)
    check_ids(approval, org)
    ahead = dict(outlooks(approval, org, approval.created_at))
    steps = [_preview_step(approval, one, ahead.get(one.number), org) for one in approval.steps]
    return Preview(
        circuit=approval.circuit,
        circuit_version=approval.circuit_version,
        steps=steps,
        title=approval.title,
        computed={name: approval.data[name] for name in approval.computed},
        conversions=dict(approval.conversions),
    )


def trial(
    tenant: str, circuit: PublishedCircuit, asked: PreviewRequest, org: Org, now: datetime
) -> Instance:
    """A request that is never stored."""
    entity = {"entity_type": circuit.entity_type, "entity_id": "preview", "circuit": circuit.key}
    request = Request(**entity, subject=asked.subject, data=asked.data)
    return draft(tenant, circuit, request, asked.initiator, org, asked.at or now)


def check_start(approval: Instance, org: Org) -> None:
    """Raise `Invalid` if the request names someone unknown, or a required step has nobody."""
    _check_requesters(approval, org)
    check_ids(approval, org)
    for refusal in unstaffed(approval, org, approval.created_at).values():
        raise refusal


def check_ids(approval: Instance, org: Org) -> None:
    """Raise `Invalid` if its data names a person or a department that the directory lacks."""
    if unknown := unknown_id(approval, org):
        field, kind = unknown.values["field"], unknown.values["kind"]
        raise unknown.as_error(Invalid, f"unknown_{kind}", field=field)


def unstaffed(approval: Instance, org: Org, at: datetime) -> dict[int, EcluseError]:
    """Return, by number, the refusal for each required step left that would have no approver."""
    return {
        number: reason.as_error(Invalid, step=number)
        for number, outlook in outlooks(approval, org, at)
        if (reason := no_approver(approval.steps[number - 1], outlook))
    }


def no_approver(step: StepState, outlook: Outlook) -> Reason | None:
    """The refusal, if this step is required, and nobody could pass it."""
    if step.rule.is_required and outlook.staffing.panels and not outlook.people:
        return because("no_approver", step=step.label, problem=outlook.problem)
    return None


def outlooks(approval: Instance, org: Org, at: datetime) -> Iterator[tuple[int, Outlook]]:
    """Yield the number of each step that is left and applies, with who would decide it."""
    approval = approval.copy()
    for step in approval.steps:
        if step.applies and step.status is StepStatus.PENDING:
            yield step.number, (outlook := look_ahead(approval, step, org, at))
            if step.rule.is_required and len(outlook.people) <= outlook.staffing.votes_missing:
                # It cannot pass without these people, so `distinct_approvers` bars them elsewhere.
                step.votes += tuple(Vote(person, person, at) for person in outlook.people)


def _check_requesters(approval: Instance, org: Org) -> None:
    if approval.initiator:
        active_person(approval.initiator, org, "initiator", Invalid)
    # The subject may have left: a request can be about that.
    if approval.subject and not org.person(approval.subject):
        raise because("unknown_person", role="subject", person=approval.subject).as_error(Invalid)


def _preview_step(
    approval: Instance, step: StepState, outlook: Outlook | None, org: Org
) -> PreviewStep:
    known = {"number": step.number, "name": step.rule.name, "applies": step.applies}
    if outlook is None:
        return PreviewStep(**known, assignees=[], **explained(step.reason))
    is_timed = outlook.people and not (outlook.problem and step.rule.is_required)
    first = outlook.staffing.panels[0].assignees if step.rule.until else outlook.people
    return PreviewStep(
        **known,
        assignees=list(outlook.people),
        due_at=deadline(step.rule, first, org, approval.created_at) if is_timed else None,
        refuses_start=no_approver(step, outlook) is not None,
        **explained(outlook.problem or _notes(outlook)),
    )


def _notes(outlook: Outlook) -> Reason | None:
    seats = (seat for seat in outlook.staffing.seats if seat.stood_in_for)
    notes = [because("stands_in", holder=seat.holder, person=seat.on_behalf_of) for seat in seats]
    notes += [because("uses_fallback")] * outlook.staffing.uses_fallback
    return because("notes", notes=notes) if notes else None
