"""The rules of an approval, as pure functions of its state, the actions, the org and the time."""

from collections.abc import Iterable
from datetime import datetime

from ecluse.approvals.directory.org import Org, Person
from ecluse.approvals.model.actions import Action, Malformed, Verb
from ecluse.approvals.model.circuits import OnRejection
from ecluse.approvals.model.events import Event, EventType, Refusal
from ecluse.approvals.model.state import Instance, StepState, StepStatus, Vote, WorkflowStatus
from ecluse.approvals.rules import permissions
from ecluse.approvals.rules.staffing import Staffing, staff
from ecluse.approvals.rules.transition import Transition
from ecluse.errors import Conflict, EcluseError, Forbidden, Invalid

REFUSALS = (Conflict, Forbidden, Invalid)


def advance(
    approval: Instance, actions: Iterable[Action | Malformed], org: Org, now: datetime
) -> tuple[Instance, list[Event]]:
    """Judge each action as of when it was received, then bring the approval up to `now`."""
    change = Transition(approval, org, now)
    change.begin()
    for action in actions:
        if isinstance(action, Malformed):
            _refuse(change, action, Invalid(action.reason, code="malformed_signal"))
            continue
        change.catch_up(action.at)
        try:
            _apply(change, action)
        except REFUSALS as error:
            _refuse(change, action, error)
    change.catch_up(now)
    change.restaff()
    change.remind()
    return change.approval, change.events


def check(
    approval: Instance, earlier: Iterable[Action | Malformed], action: Action, org: Org
) -> None:
    """Raise the refusal that `action` will meet once the earlier ones are judged."""
    current, _ = advance(approval, earlier, org, action.at)
    _apply(Transition(current, org, action.at), action)


def _refuse(change: Transition, action: Action | Malformed, error: EcluseError) -> None:
    refusal = Refusal(type(error).__name__, error.code)
    change.emit(EventType.REFUSED, action=action, reason=str(error), refusal=refusal)


def _apply(change: Transition, action: Action) -> None:
    """Every refusal comes before the first change."""
    if action.verb is Verb.CANCEL:
        _cancel(change, action)
        return
    actor = permissions.active_person(action.actor, change.org)
    step = permissions.open_step(change.approval, action.step)
    staffing = staff(change.approval, step, change.org, action.at)
    by_verb = {Verb.APPROVE: _approve, Verb.REJECT: _reject, Verb.DELEGATE: _delegate}
    by_verb[action.verb](change, action, actor, step, staffing)


def _approve(
    change: Transition, action: Action, actor: Person, step: StepState, staffing: Staffing
) -> None:
    seat = permissions.seat_to_vote(change.approval, step, staffing, actor)
    step.votes += (Vote(actor.id, seat.owner, action.at, seat.on_behalf_of, seat.escalated),)
    step.keeps_fallback |= staffing.from_fallback
    if staffing.votes_missing > 1:
        change.emit(EventType.VOTED, step, action=action, on_behalf_of=seat.on_behalf_of)
        return
    _sign(change, step, action, StepStatus.APPROVED)
    change.emit(EventType.APPROVED, step, action=action, on_behalf_of=seat.on_behalf_of)
    change.move_on(step, StepStatus.APPROVED)


def _reject(
    change: Transition, action: Action, actor: Person, step: StepState, staffing: Staffing
) -> None:
    seat = permissions.seat_to_vote(change.approval, step, staffing, actor)
    _sign(change, step, action, StepStatus.REJECTED)
    change.emit(EventType.REJECTED, step, action=action, on_behalf_of=seat.on_behalf_of)
    if step.rule.on_rejection is OnRejection.SKIP:
        change.move_on(step, StepStatus.SKIPPED, f"rejected by {actor.id}")
        return
    change.end(step, StepStatus.REJECTED)
    stops = step.rule.on_rejection is OnRejection.STOP
    status = WorkflowStatus.REJECTED if stops else WorkflowStatus.RETURNED
    change.close(status, step, actor=actor.id, reason=f"{actor.id} rejected {step.label}")


def _sign(change: Transition, step: StepState, action: Action, status: StepStatus) -> None:
    step.acted_by, step.acted_at, step.comment = action.actor, action.at, action.comment
    step.status, change.approval.status = status, WorkflowStatus.IN_PROGRESS


def _delegate(
    change: Transition, action: Action, actor: Person, step: StepState, staffing: Staffing
) -> None:
    permissions.check_delegator(change.approval, staffing, actor)
    to = permissions.check_delegate(change.approval, step, action.to, change.org)
    if to == (action.from_ or actor.id) and staffing.held_by(to):
        raise Invalid(f"{to} already has {step.label}: name someone else", code="same_person")
    seats = _seats_to_hand_over(action, actor, step, staffing) or [to]
    if step.rule.takes_one_vote and action.from_ is None:
        step.delegations, step.delegated_whole, step.escalated = {seats[0]: to}, True, False
    else:
        step.delegations = step.delegations | dict.fromkeys(seats, to)
        step.keeps_fallback |= staffing.from_fallback
    on_behalf_of = action.from_ if action.from_ != actor.id else None
    change.emit(EventType.DELEGATED, step, action=action, on_behalf_of=on_behalf_of)


def _seats_to_hand_over(
    action: Action, actor: Person, step: StepState, staffing: Staffing
) -> list[str]:
    """The owners of the seats that change hands. With none, the delegate gets a new seat."""
    permissions.check_giver(actor, action.from_)
    giver = action.from_ or actor.id
    if held := [s.owner for s in staffing.seats if giver in (s.holder, s.stands_in_for)]:
        return held
    if action.from_ in staffing.awaited:
        return [seat for seat, holder in step.delegations.items() if holder == giver] or [giver]
    if action.from_:
        raise Conflict(f"{step.label} does not wait on {giver}", code="not_waiting_on")
    if len(staffing.seats) > 1 and not step.rule.takes_one_vote:
        raise Invalid(
            f"{step.label} has several seats: say with 'from' whose is handed over",
            code="from_missing",
        )
    return [seat.owner for seat in staffing.seats] if len(staffing.seats) == 1 else []


def _cancel(change: Transition, action: Action) -> None:
    actor = permissions.active_person(action.actor, change.org) if action.actor else None
    step = permissions.step_to_cancel(change.approval, actor)
    change.close(WorkflowStatus.CANCELLED, step, action=action)
