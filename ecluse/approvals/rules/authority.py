"""Who can decide a step at a given moment, and why.

Every vote traces to someone who has the authority now. A *seat* is owned by an eligible person, or
granted by an administrator. From there it passes to delegates and stand-ins, and stops short of
anyone who is barred or has left. Whoever it reaches is its *holder*, and may cast its one vote.
"""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass
from datetime import datetime
from functools import cached_property

from ecluse.approvals.directory.absences import Absence
from ecluse.approvals.directory.org import Org, Person
from ecluse.approvals.model.circuits import Approver
from ecluse.approvals.model.reasons import Reason, because
from ecluse.approvals.model.state import Basis, Delegation, Instance, Mandate, StepState
from ecluse.approvals.rules.approvers import named_by


@dataclass(slots=True)
class Seat:
    """`authority` leads from where the seat comes from to its holder."""

    owner: str
    authority: list[Mandate]
    delegations: list[Delegation]  # those that it passed through
    is_away: bool  # its holder is, and nobody stands in
    is_escalated: bool

    @property
    def holder(self) -> str:
        return self.authority[-1].person

    @property
    def people(self) -> list[str]:
        return [mandate.person for mandate in self.authority]

    @property
    def stood_in_for(self) -> list[str]:
        """The absent people whom it passed by."""
        pairs = zip(self.authority, self.authority[1:], strict=False)
        return [away.person for away, taker in pairs if taker.basis is Basis.STAND_IN]

    @property
    def on_behalf_of(self) -> str | None:
        """Whom its holder stands in for, or else its owner, if that is someone else."""
        given_to = next(m for m in reversed(self.authority) if m.basis is not Basis.STAND_IN)
        others = (person for person in (given_to.person, self.owner) if person != self.holder)
        return next(others, None)


def barred_from(approval: Instance, step: StepState) -> dict[str, Reason]:
    """Who may not decide this step by any route, nor pass it on, and why."""
    barred = {}
    if approval.distinct_approvers and not step.rule.notify_only:
        for earlier in approval.steps[: step.number - 1]:
            for vote in earlier.votes:
                barred[vote.actor] = because("has_approved", step=earlier.label)
    for vote in step.votes:
        for mandate in vote.authority:  # Or one person could choose two of the voters.
            through = because("has_approved_through", step=step.label, actor=vote.actor)
            barred[mandate.person] = through
        barred[vote.actor] = because("has_approved", step=step.label)
    return barred | {approval.subject: _IS_SUBJECT, approval.initiator: _IS_INITIATOR}


_IS_SUBJECT, _IS_INITIATOR = because("is_subject"), because("is_initiator")


class Authority:
    """The seats of one step that have yet to vote."""

    def __init__(self, approval: Instance, step: StepState, org: Org, at: datetime) -> None:
        self.barred = barred_from(approval, step)
        self.absence_changes: list[datetime] = []  # of the people whom a seat has reached
        self._approval, self._step, self._org, self._at = approval, step, org, at
        self._voted = {vote.seat for vote in step.votes}
        self._delegated = {d.giver: d for d in step.delegations if not d.administrator}
        self.granted = {d.giver: d for d in step.delegations if d.administrator}

    def named(self, approver: Approver) -> Sequence[Person]:
        """Everyone whom `approver` names in this request, eligible or not."""
        return named_by(approver, self._approval.subject, self._approval.data, self._org)

    def seats(
        self,
        approver: Approver,
        basis: Basis,
        *,
        without: Collection[str] = (),
        granted: Iterable[str] = (),
    ) -> list[Seat]:
        """Those of the people whom `approver` names, and those `granted` to anyone else."""
        named = {person.id: person for person in self.named(approver)}
        seats = []
        for owner in named | dict.fromkeys(granted):
            if owner in self._voted or owner in without:
                continue
            if (grant := self.granted.get(owner)) and self._can_vote(self._org.person(grant.to)):
                first = Mandate(grant.to, Basis.ADMINISTRATOR, granted_by=grant.administrator)
                seats.append(self._pass_on(owner, first, [grant], basis))
            elif self._can_vote(named.get(owner)):
                first = Mandate(owner, basis, approver.approver_type, approver.held_role)
                seats.append(self._pass_on(owner, first, [], basis))
        return seats

    def may_stand_for_others(self, id: str) -> bool:
        """Whether the step's `delegate_to` lets this person be a delegate or a stand-in."""
        return self._step.rule.delegate_to == "anyone" or id in self._listed_delegates

    @cached_property
    def _listed_delegates(self) -> set[str]:
        listed = self._step.rule.delegate_to
        return {p.id for p in self.named(listed)} if isinstance(listed, Approver) else set()

    def _pass_on(
        self, owner: str, first: Mandate, delegations: list[Delegation], basis: Basis
    ) -> Seat:
        """If it reaches nobody who is present, it stays with the last one who was given it."""
        chain, given, is_escalated = [first], 1, basis is Basis.ESCALATION
        while True:
            person = chain[-1].person
            if (delegation := self._delegated.get(person)) and self._takes(delegation.to, chain):
                chain.append(Mandate(delegation.to, Basis.DELEGATE))
                delegations.append(delegation)
                given = len(chain)
            elif not (absence := self._absence_of(person)):
                return Seat(owner, chain, delegations, False, is_escalated)
            elif absence.stand_in and self._takes(absence.stand_in, chain):
                chain.append(Mandate(absence.stand_in, Basis.STAND_IN))
            else:
                return Seat(owner, chain[:given], delegations, True, is_escalated)

    def _takes(self, id: str, chain: list[Mandate]) -> bool:
        return (
            all(mandate.person != id for mandate in chain)
            and self.may_stand_for_others(id)
            and self._can_vote(self._org.person(id))
        )

    def _can_vote(self, person: Person | None) -> bool:
        return person is not None and person.active and person.id not in self.barred

    def _absence_of(self, id: str) -> Absence | None:
        for absence in self._org.absences.get(id, ()):
            self.absence_changes += (absence.from_, absence.until)
            if absence.covers(self._at):
                return absence
        return None
