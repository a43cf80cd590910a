"""The rules of an approval, as pure functions of its state, the actions, the org and the time."""

from collections.abc import Callable, Iterable
from contextlib import suppress
from dataclasses import replace
from datetime import datetime

from ecluse.approvals.directory.facts import RecordedOrg, RecordingOrg
from ecluse.approvals.directory.org import Org, Person
from ecluse.approvals.model.actions import Action, Malformed, Verb
from ecluse.approvals.model.circuits import OnRejection
from ecluse.approvals.model.events import Event, EventType, Refusal
from ecluse.approvals.model.reasons import Reason, because
from ecluse.approvals.model.state import (
    Basis,
    Instance,
    StepState,
    StepStatus,
    Vote,
    WorkflowStatus,
)
from ecluse.approvals.rules import delegating, permissions
from ecluse.approvals.rules.staffing import Staffing, staff
from ecluse.approvals.rules.transition import Transition
from ecluse.errors import Conflict, Forbidden, Invalid

REFUSALS = (Conflict, Forbidden, Invalid)


def advance(
    approval: Instance, actions: Iterable[Action | Malformed], org: Org, now: datetime
) -> tuple[Instance, list[Event]]:
    """Judge each action as of when it was received, then bring the approval up to `now`."""
    change = Transition(approval, org, now)
    for action in actions:
        facts = action.facts if isinstance(action, Action) else None
        change.org = RecordedOrg(facts, org) if facts else org
        change.begin()
        if isinstance(action, Malformed):
            refusal = Refusal(Invalid.__name__, "malformed_signal")
            change.emit(EventType.REFUSED, action=action, reason=action.reason, refusal=refusal)
            continue
        try:
            _apply(change, action)
        except REFUSALS as error:
            reason = Reason(**error.details["reason"])
            refusal = Refusal(type(error).__name__, error.code)
            change.emit(EventType.REFUSED, action=action, reason=reason, refusal=refusal)
    change.org = org
    change.begin()
    change.catch_up(now)
    change.remind()
    return change.approval, change.events


def check(
    approval: Instance, earlier: list[Action | Malformed], action: Action, org: Org
) -> Action:
    """Raise the refusal that `action` will meet, or give it with the facts that let it through."""
    recording = RecordingOrg(org)
    if earlier or not approval.has_begun:
        approval, _ = advance(approval, earlier, recording, action.at)
    _apply(Transition(approval, recording, action.at), action)
    return replace(action, facts=recording.facts)


def allowed_actions(approval: Instance, actor: Person, org: Org, now: datetime) -> list[Verb]:
    """What `actor` may do with an approval that is up to date."""
    if not (step := approval.open_step) or not actor.active:
        return []
    staffing = staff(approval, step, org, now)
    checks: dict[Verb, Callable[[], object]] = {
        Verb.APPROVE: lambda: permissions.seat_to_vote(approval, step, staffing, actor),
        Verb.REJECT: lambda: permissions.seat_to_vote(approval, step, staffing, actor),
        Verb.DELEGATE: lambda: permissions.check_delegator(approval, step, staffing, actor),
        Verb.RECALL: lambda: delegating.recall(approval, step, staffing, actor, None),
        Verb.CANCEL: lambda: permissions.step_to_cancel(approval, actor),
    }
    allowed = []
    for verb, check in checks.items():
        with suppress(Forbidden, Conflict):
            check()
            allowed.append(verb)
    return allowed


def _apply(change: Transition, action: Action) -> None:
    """Every refusal comes before the first change that the action makes."""
    staffing = change.catch_up(action.at)
    approval, org = change.approval, change.org
    if action.verb is Verb.CANCEL:
        _cancel(change, action)
        return
    actor = permissions.active_person(action.actor, org)
    step = permissions.open_step(approval, action.step)
    staffing = staffing or staff(approval, step, org, action.at)
    if action.verb is Verb.DELEGATE:
        step.delegations = delegating.delegate(approval, step, staffing, actor, action, org)
        _report_handover(change, EventType.DELEGATED, step, action)
    elif action.verb is Verb.RECALL:
        step.delegations = delegating.recall(approval, step, staffing, actor, action.from_)
        _report_handover(change, EventType.RECALLED, step, action)
    else:
        decide = _approve if action.verb is Verb.APPROVE else _reject
        decide(change, action, actor, step, staffing)


def _approve(
    change: Transition, action: Action, actor: Person, step: StepState, staffing: Staffing
) -> None:
    seat = permissions.seat_to_vote(change.approval, step, staffing, actor)
    cast_for = staffing.gap_fillers.get(seat.owner, seat.owner)
    escalated = seat.basis is Basis.ESCALATION
    step.votes += (
        Vote(actor.id, cast_for, action.at, seat.on_behalf_of, escalated, seat.authority()),
    )
    if staffing.votes_missing > 1:
        change.report(EventType.VOTED, step, action, seat)
        return
    _sign(change, step, action, StepStatus.APPROVED)
    change.report(EventType.APPROVED, step, action, seat)
    change.move_on(step, StepStatus.APPROVED)


def _reject(
    change: Transition, action: Action, actor: Person, step: StepState, staffing: Staffing
) -> None:
    seat = permissions.seat_to_vote(change.approval, step, staffing, actor)
    _sign(change, step, action, StepStatus.REJECTED)
    change.report(EventType.REJECTED, step, action, seat)
    if step.rule.on_rejection is OnRejection.SKIP:
        change.move_on(step, StepStatus.SKIPPED, because("rejected_by", actor=actor.id))
        return
    change.end(step, StepStatus.REJECTED)
    stops = step.rule.on_rejection is OnRejection.STOP
    status = WorkflowStatus.REJECTED if stops else WorkflowStatus.RETURNED
    reason = because("step_rejected", actor=actor.id, step=step.label)
    change.close(status, step, actor=actor.id, reason=reason)


def _sign(change: Transition, step: StepState, action: Action, status: StepStatus) -> None:
    step.acted_by, step.acted_at, step.comment = action.actor, action.at, action.comment
    step.status, change.approval.status = status, WorkflowStatus.IN_PROGRESS


def _report_handover(change: Transition, type: EventType, step: StepState, action: Action) -> None:
    change.date_back(action.at)
    on_behalf_of = action.from_ if action.from_ != action.actor else None
    change.emit(type, step, action=action, on_behalf_of=on_behalf_of)


def _cancel(change: Transition, action: Action) -> None:
    actor = permissions.active_person(action.actor, change.org) if action.actor else None
    step = permissions.step_to_cancel(change.approval, actor)
    change.date_back(action.at)
    reason = None if actor else because("message_cancelled")
    change.close(WorkflowStatus.CANCELLED, step, action=action, reason=reason)
