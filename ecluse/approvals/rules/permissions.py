"""Who may do what. Each check raises the refusal, or returns what the action needs."""

from datetime import datetime

from ecluse.approvals.directory.absences import Absence, AbsenceRequest
from ecluse.approvals.directory.org import Org, Person, authority_changes, calendar_of
from ecluse.approvals.model.actions import Action
from ecluse.approvals.model.events import Event, EventType
from ecluse.approvals.model.reasons import because
from ecluse.approvals.model.state import Instance, StepState, StepStatus, WorkflowStatus
from ecluse.approvals.rules.authority import Seat
from ecluse.approvals.rules.panels import Panel
from ecluse.approvals.rules.parts import barred_from
from ecluse.approvals.rules.staffing import Staffing
from ecluse.errors import Conflict, EcluseError, Forbidden, Invalid


def active_person(
    id: str | None, org: Org, role: str = "actor", refusal: type[EcluseError] = Forbidden
) -> Person:
    """The person with this id, who must not have left. `role` names them in the refusal."""
    person = org.person(id) if id else None
    if person is None or not person.active:
        code = "inactive_person" if person else "unknown_person"
        raise because(code, role=role, person=id).as_error(refusal)
    return person


def new_absence(
    id: str, request: AbsenceRequest, booked_by: str | None, org: Org, now: datetime
) -> Absence:
    """The absence that is asked for this person. Its stand-in must be another active person."""
    if request.stand_in == id:
        raise because("own_stand_in", person=id).as_error(Invalid, Invalid.code)
    if request.stand_in:
        active_person(request.stand_in, org, "stand_in", Invalid)
    return request.as_absence(calendar_of(id, org), now, booked_by)


def check_own_profile(actor: str | None, old: Person | None, new: Person) -> None:
    """Nobody changes what gives them authority, or what says who decides for them."""
    if old and new.id == actor and authority_changes(old, new):
        raise because("own_profile", actor=actor).as_error(Forbidden, "self_approval")


def check_not_auditor(actor: Person | None) -> None:
    """An auditor changes nothing of a tenant's set-up, even with a key that could."""
    if actor and actor.is_auditor:
        raise because("read_only", actor=actor.id).as_error(Forbidden)


def open_step(approval: Instance, number: int | None) -> StepState:
    """The step that an action names, if it is the open one."""
    if number is None:
        raise because("step_missing").as_error(Invalid)
    current = approval.open_step
    if current and current.number == number:
        return current
    state = because("closed", status=approval.status.value)
    if current:
        state = because("step_open", step=current.label)
    elif approval.revoked_at:
        state = because("already_revoked")
    step = approval.steps[number - 1] if 1 <= number <= len(approval.steps) else None
    if step and step.acted_by:
        reason = because("already_decided", step=step.label, actor=step.acted_by, state=state)
        raise reason.as_error(Conflict, acted_by=step.acted_by)
    if step and step.status is StepStatus.TIMED_OUT:
        reason = because("too_late", step=step.label, due_at=str(step.due_at), state=state)
        raise reason.as_error(Conflict)
    raise because("step_not_open", number=number, state=state).as_error(Conflict)


def seat_to_vote(
    approval: Instance, step: StepState, staffing: Staffing, actor: Person, action: Action
) -> Seat:
    """The seat with which `actor` approves or rejects.

    Of several, it is the one that the action names, or else one that strands no other part.
    """
    check_voter(approval, step, staffing, actor)
    seats = seats_seen(step, staffing, actor, action)
    if action.review is not None:
        part = panel_named(step, staffing, action.review).part
        if not (seats := [seat for seat in seats if seat.part is part]):
            named = because("review", name=action.review)
            reason = because("not_in_review", actor=actor.id, review=named)
            raise reason.as_error(Forbidden, "not_eligible")
    return seats[0]


def seats_seen(step: StepState, staffing: Staffing, actor: Person, action: Action) -> list[Seat]:
    """Those of the actor's seats that an action can be meant for. It is stale if there is none.

    One that names no seat and no review is for what its actor was first asked in this step.
    """
    seats = staffing.choices_of(actor.id)
    if action.seat is not None:
        seats = [seat for seat in seats if seat.id == action.seat]
    elif action.review is None and (first := step.first_asked.get(actor.id)):
        seats = [seat for seat in seats if seat.part.key in first]
    if not seats:
        reason = because("stale_seat", actor=actor.id, step=step.label)
        raise reason.as_error(Conflict, "stale_data")
    return seats


def check_voter(approval: Instance, step: StepState, staffing: Staffing, actor: Person) -> None:
    """Only someone who holds a seat decides. The refusal says why they hold none."""
    if staffing.held_by(actor.id):
        return
    if any(vote.actor == actor.id for vote in step.votes):
        reason = because("already_voted", actor=actor.id, step=step.label)
        raise reason.as_error(Conflict, "already_decided", acted_by=actor.id)
    if actor.id in approval.requesters:
        raise because("own_request", actor=actor.id).as_error(Forbidden, "self_approval")
    fact = barred_from(approval, step).get(actor.id) or because("is_no_assignee")
    reason = because("cannot_decide", actor=actor.id, step=step.label, fact=fact)
    raise reason.as_error(Forbidden, "not_eligible")


def panel_named(step: StepState, staffing: Staffing, review: str) -> Panel:
    """Return the panel of the review that an action names, or raise `Conflict` if it is closed."""
    for panel in staffing.panels:
        if panel.part.review == review:
            return panel
    raise because("no_such_review", step=step.label, name=review).as_error(Conflict)


def check_not_stranding(staffing: Staffing, seat: Seat) -> None:
    """Someone whom one review cannot do without must not spend their vote on another."""
    others = [one for one in staffing.held_by(seat.holder) if one.part is not seat.part]
    needed = next(filter(staffing.can_spare, others), None)
    if needed and not staffing.can_spare(seat):
        review = because("review", name=needed.part.rule.name)
        raise because("needed_elsewhere", actor=seat.holder, review=review).as_error(Conflict)


def check_revision(approval: Instance, seen: int | None) -> None:
    """Nothing is decided on data that has changed since it was read."""
    if seen not in (None, approval.revision):
        raise because("stale_data", revision=approval.revision).as_error(Conflict)


def check_not_requester(approval: Instance, actor: Person) -> None:
    """Not even an administrator chooses who decides their own request."""
    if actor.id in approval.requesters:
        raise because("own_request_moved", actor=actor.id).as_error(Forbidden, "self_approval")


def check_not_self(actor: Person, to: str | None) -> None:
    """An administrator arranges who decides, and does not become the decider by that act."""
    if to == actor.id:
        raise because("own_seat", actor=actor.id).as_error(Forbidden, "self_approval")


def check_delegator(approval: Instance, step: StepState, staffing: Staffing, actor: Person) -> None:
    """An administrator may delegate, and so may an assignee unless the circuit forbids it."""
    check_not_requester(approval, actor)
    if actor.is_admin:
        return
    if not staffing.held_by(actor.id):
        raise because("cannot_delegate").as_error(Forbidden, "not_eligible")
    if step.rule.delegate_to == "nobody":
        reason = because("delegation_forbidden", step=step.label)
        raise reason.as_error(Forbidden, "ineligible_delegate")


def check_adder(approval: Instance, staffing: Staffing, actor: Person) -> None:
    """An assignee or an administrator may add an approver."""
    check_not_requester(approval, actor)
    if not (actor.is_admin or staffing.held_by(actor.id)):
        raise because("cannot_add").as_error(Forbidden, "not_eligible")


def check_giver(actor: Person, giver: str | None) -> None:
    """Only an administrator acts on another's seat."""
    if giver not in (None, actor.id) and not actor.is_admin:
        raise because("cannot_move_others").as_error(Forbidden, "not_eligible")


def step_to_cancel(approval: Instance, actor: Person | None) -> StepState:
    """The open step, if `actor` may cancel. None is the system."""
    if actor and actor.id != approval.initiator:
        if actor.id == approval.subject:
            reason = because("own_request_cancelled", actor=actor.id)
            raise reason.as_error(Forbidden, "not_eligible")
        if not actor.is_admin:
            raise because("cannot_cancel").as_error(Forbidden, "not_eligible")
    return _any_open_step(approval)


def step_to_comment_on(approval: Instance, actor: Person | None) -> StepState:
    """The open step, if `actor` may comment. None is the machine that made the request."""
    is_outsider = actor and not (actor.is_admin or actor.id in approval.people)
    if is_outsider or (actor and actor.id == approval.hidden_from):
        raise because("cannot_comment").as_error(Forbidden, "not_participant")
    return _any_open_step(approval)


def step_to_amend(approval: Instance, actor: Person | None) -> StepState:
    """The open step, if `actor` made the request."""
    if actor and actor.id != approval.initiator:
        raise because("cannot_amend").as_error(Forbidden, "not_eligible")
    if approval.amendable == []:
        raise because("no_amendments").as_error(Forbidden, "not_amendable")
    return _any_open_step(approval)


def check_revoker(approval: Instance, actor: Person | None) -> None:
    """The initiator or an administrator may withdraw what was approved, once."""
    is_another = actor and actor.id != approval.initiator
    if actor and is_another and (actor.id == approval.subject or not actor.is_admin):
        raise because("cannot_revoke").as_error(Forbidden, "not_eligible")
    if approval.status is not WorkflowStatus.APPROVED:
        raise because("not_approved", status=approval.status.value).as_error(Conflict)
    if approval.revoked_at:
        raise because("already_revoked").as_error(Conflict)


def check_redactor(approval: Instance, history: list[Event], actor: Person) -> None:
    """Only an administrator redacts, and none who has had a part in the request."""
    if not actor.is_admin:
        raise because("cannot_redact").as_error(Forbidden, "not_eligible")
    involved = approval.people.union(
        *(event.people for event in history if event.type is not EventType.REDACTED),
        (mandate.granted_by or "" for event in history for mandate in event.authority),
    )
    if actor.id in involved:
        raise because("own_request_redacted", actor=actor.id).as_error(Forbidden, "self_approval")


def already_closed(status: str, *, is_revoked: bool) -> EcluseError:
    """Return the refusal of an action on an approval that has ended."""
    reason = because("already_revoked") if is_revoked else because("approval_closed", status=status)
    return reason.as_error(Conflict, "approval_closed")


def _any_open_step(approval: Instance) -> StepState:
    if not approval.open_step:
        raise already_closed(approval.status.value, is_revoked=bool(approval.revoked_at))
    return approval.open_step
