"""Handing a step over, and taking it back. Each function gives the step's next delegations."""

from dataclasses import replace
from datetime import datetime

from ecluse.approvals.directory.org import Org, Person
from ecluse.approvals.model.actions import Action
from ecluse.approvals.model.reasons import Reason, because
from ecluse.approvals.model.state import Basis, Delegation, Instance, StepState, Vote
from ecluse.approvals.rules import permissions
from ecluse.approvals.rules.authority import Authority, Seat
from ecluse.approvals.rules.staffing import Staffing, staff
from ecluse.errors import Conflict, EcluseError, Forbidden, Invalid

Delegations = tuple[Delegation, ...]


def delegate(
    approval: Instance, step: StepState, staffing: Staffing, actor: Person, action: Action, org: Org
) -> Delegations:
    """A holder passes their own seats on. An administrator grants someone else's, or a new one."""
    permissions.check_delegator(approval, step, staffing, actor)
    permissions.check_giver(actor, action.from_)
    if (to := action.to) is None:
        raise because("to_missing").as_error(Invalid)
    authority = Authority(approval, step, org, action.at)
    if fact := authority.barred.get(to):
        raise _cannot_take(step, to, fact)
    permissions.active_person(to, org, "delegate", Invalid)
    giver = action.from_ or actor.id
    if to == giver and staffing.held_by(to):
        raise because("same_person", to=to, step=step.label).as_error(Invalid)

    was_whole = any(d.whole for seat in staffing.seats for d in seat.delegations)
    whole = step.rule.takes_one_vote and (action.from_ is None or was_whole)
    moved = staffing.held_by(giver) if giver == actor.id else []
    may_take = authority.may_stand_for_others(to) or any(to in seat.people for seat in moved)
    if moved and may_take:
        new = [Delegation(giver, to, whole=whole)]
    elif actor.is_admin:
        moved = moved or _seats_to_grant(step, staffing, action.from_)
        panel = Basis.FALLBACK if staffing.by_fallback else Basis.APPROVER
        new = [Delegation(seat.owner, to, actor.id, whole, seat.basis is panel) for seat in moved]
        new = new or [Delegation(action.from_ or to, to, actor.id, whole)]
    else:
        raise _cannot_take(step, to, because("is_not_listed"))

    # Whoever is given a step has it, even if they had passed it on before.
    replaced = {(d.giver, bool(d.administrator)) for d in new} | {(to, False)}
    kept = (d for d in staffing.delegations if (d.giver, bool(d.administrator)) not in replaced)
    after = replace(step, delegations=(*kept, *new))
    if fact := _hindrance(approval, after, staffing, moved, org, action.at):
        raise _cannot_take(step, to, fact)
    return after.delegations


def recall(
    approval: Instance, step: StepState, staffing: Staffing, actor: Person, giver: str | None
) -> Delegations:
    """Undo what a person delegated, and all that followed. An administrator may undo any."""
    permissions.check_not_requester(approval, actor)
    permissions.check_giver(actor, giver)
    person = giver or actor.id
    recalled = {
        delegation
        for seat in staffing.seats
        if person in seat.people
        for delegation in seat.delegations
        if not delegation.administrator
        and delegation.giver in seat.people[seat.people.index(person) :]
    }
    if actor.is_admin and (giver or not recalled):
        recalled |= {d for d in staffing.delegations if giver in (None, d.giver)}
    if recalled:
        return tuple(d for d in staffing.delegations if d not in recalled)
    if staffing.delegations and not actor.is_admin:
        raise because("cannot_recall", step=step.label).as_error(Forbidden, "not_eligible")
    raise because("not_delegated", step=step.label).as_error(Conflict)


def _seats_to_grant(step: StepState, staffing: Staffing, giver: str | None) -> list[Seat]:
    """The seats that an administrator moves. With none, the delegate gets a new one."""
    seats = staffing.seats
    if giver:
        theirs = [seat for seat in seats if giver in (seat.holder, *seat.stood_in_for)]
        if not (theirs or giver in staffing.awaited):
            raise because("not_waiting_on", step=step.label, person=giver).as_error(Conflict)
        return theirs
    if len(seats) < staffing.votes_missing:
        return []
    if len(seats) > 1 and not step.rule.takes_one_vote:
        raise because("from_missing", step=step.label).as_error(Invalid)
    return seats if len(seats) == 1 else []


def _hindrance(
    approval: Instance, step: StepState, before: Staffing, moved: list[Seat], org: Org, at: datetime
) -> Reason | None:
    """Why the step's last delegation would not help it along."""
    last, after = step.delegations[-1], staff(approval, step, org, at)
    reached = [seat for seat in after.seats if last.to in seat.people]
    if not reached:
        return because("has_seat")
    holder = reached[0].holder
    if reached[0].is_away:
        return because("is_away")
    if holder != last.to and any(seat.holder == holder for seat in moved):
        return because("hands_back", holder=holder)
    owners = {seat.owner for seat in moved} or {last.giver} - {s.owner for s in before.seats}
    others = [seat for seat in after.seats if seat.holder == holder and seat.owner not in owners]
    if others and not step.rule.takes_one_vote:
        is_theirs = holder == last.to
        return because("has_seat") if is_theirs else because("stand_in_has_seat", holder=holder)
    return _needed_later(approval, step, holder, org, at)


def _needed_later(
    approval: Instance, step: StepState, holder: str, org: Org, at: datetime
) -> Reason | None:
    if not approval.distinct_approvers:
        return None
    voted = approval.copy()
    voted.steps[step.number - 1].votes += (Vote(holder, holder, at),)
    for later in approval.steps[step.number :]:
        if (
            later.applies
            and not staff(voted, later, org, at).assignees
            and staff(approval, later, org, at).assignees
        ):
            return because("is_needed_later", step=later.label)
    return None


def _cannot_take(step: StepState, to: str, fact: Reason) -> EcluseError:
    reason = because("cannot_take", step=step.label, to=to, fact=fact)
    return reason.as_error(Forbidden, "ineligible_delegate")
