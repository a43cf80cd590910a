"""Who may do what. Each check raises the refusal, or returns what the action needs."""

from collections.abc import Callable
from contextlib import suppress
from datetime import datetime

from ecluse.approvals.directory.org import Org, Person
from ecluse.approvals.model.actions import Verb
from ecluse.approvals.model.state import Instance, StepState
from ecluse.approvals.rules.staffing import Seat, Staffing, barred_from, staff
from ecluse.errors import Conflict, EcluseError, Forbidden, Invalid


def active_person(
    id: str | None, org: Org, role: str = "actor", refusal: type[EcluseError] = Forbidden
) -> Person:
    person = org.person(id) if id else None
    if person is None:
        raise refusal(f"the {role} {id!r} is not in the directory", code="unknown_person")
    if not person.active:
        raise refusal(f"the {role} {id!r} is inactive in the directory", code="inactive_person")
    return person


def open_step(approval: Instance, number: int | None) -> StepState:
    """The step that an action names, if it is the open one."""
    if number is None:
        raise Invalid("'step' is missing: give the number of the open step", code="step_missing")
    current = approval.open_step
    if current and current.number == number:
        return current
    now = f"{current.label} is open" if current else f"the approval is {approval.status}"
    step = approval.steps[number - 1] if 1 <= number <= len(approval.steps) else None
    if step and step.acted_by:
        raise Conflict(
            f"{step.label} was already decided by {step.acted_by}; {now}",
            code="already_decided",
            acted_by=step.acted_by,
        )
    if step and step.status == "TIMED_OUT":
        raise Conflict(f"too late: {step.label} timed out at {step.due_at}; {now}", code="too_late")
    raise Conflict(f"step {number} is not open; {now}", code="step_not_open")


def seat_to_vote(approval: Instance, step: StepState, staffing: Staffing, actor: Person) -> Seat:
    if seats := staffing.held_by(actor.id):
        return seats[0]
    if any(vote.actor == actor.id for vote in step.votes):
        raise Conflict(
            f"{actor.id} already approved {step.label}", code="already_decided", acted_by=actor.id
        )
    if actor.id in approval.requesters:
        raise Forbidden(
            f"{actor.id} cannot decide their own request; its initiator can cancel it",
            code="self_approval",
        )
    why = barred_from(approval, step).get(actor.id, "is not an assignee")
    raise Forbidden(f"{actor.id} cannot decide {step.label}: {actor.id} {why}", code="not_eligible")


def check_delegator(approval: Instance, staffing: Staffing, actor: Person) -> None:
    if actor.id in approval.requesters:
        raise Forbidden(f"{actor.id} cannot delegate their own request", code="self_approval")
    if not (actor.is_admin or staffing.held_by(actor.id)):
        raise Forbidden("only an assignee or an administrator can delegate", code="not_eligible")


def check_giver(actor: Person, giver: str | None) -> None:
    if giver not in (None, actor.id) and not actor.is_admin:
        raise Forbidden("only an administrator can hand over another's steps", code="not_eligible")


def check_delegate(approval: Instance, step: StepState, to: str | None, org: Org) -> str:
    if to is None:
        raise Invalid("'to' is missing: name the person who takes the step", code="to_missing")
    if why := barred_from(approval, step).get(to):
        raise Forbidden(f"{step.label} cannot go to {to}, who {why}", code="ineligible_delegate")
    return active_person(to, org, "delegate", Invalid).id


def step_to_cancel(approval: Instance, actor: Person | None) -> StepState:
    if actor and not (actor.id == approval.initiator or actor.is_admin):
        raise Forbidden("only the initiator or an administrator can cancel", code="not_eligible")
    if not approval.open_step:
        raise Conflict(f"the approval is already {approval.status}", code="approval_closed")
    return approval.open_step


def allowed_actions(approval: Instance, actor: Person, org: Org, now: datetime) -> list[Verb]:
    step = approval.open_step
    if not step or not actor.active or (step.due_at and step.due_at <= now):
        return []
    checks: dict[Verb, Callable[[], object]] = {}
    if step.opened_at:
        staffing = staff(approval, step, org, now)
        checks[Verb.APPROVE] = lambda: seat_to_vote(approval, step, staffing, actor)
        checks[Verb.REJECT] = checks[Verb.APPROVE]
        checks[Verb.DELEGATE] = lambda: check_delegator(approval, staffing, actor)
    checks[Verb.CANCEL] = lambda: step_to_cancel(approval, actor)
    allowed = []
    for verb, check in checks.items():
        with suppress(Forbidden, Conflict):
            check()
            allowed.append(verb)
    return allowed
