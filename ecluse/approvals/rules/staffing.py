"""Who can decide a step at a given moment.

Each eligible approver owns a seat. Its holder is the owner, their delegate, or the stand-in of
either. A seat votes once, and so does a person: a seat whose holder cannot vote goes back to
the one before.
"""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass
from datetime import datetime

from ecluse.approvals.directory.org import Org, Person
from ecluse.approvals.model.circuits import Approver
from ecluse.approvals.model.state import Instance, StepState
from ecluse.approvals.rules.approvers import describe, named_by


@dataclass(frozen=True, slots=True)
class Seat:
    owner: str
    holder: str
    stands_in_for: str | None
    escalated: bool

    @property
    def on_behalf_of(self) -> str | None:
        return self.stands_in_for or (self.owner if self.owner != self.holder else None)


@dataclass(frozen=True, slots=True)
class Staffing:
    seats: list[Seat]  # none if they are too few
    votes_missing: int
    from_fallback: bool
    awaited: tuple[str, ...]
    shortage: str | None  # why there are no seats
    review_at: datetime | None

    @property
    def assignees(self) -> tuple[str, ...]:
        return tuple(sorted({seat.holder for seat in self.seats}))

    def held_by(self, person: str) -> list[Seat]:
        """Their own seat comes first."""
        held = [seat for seat in self.seats if seat.holder == person]
        return sorted(held, key=lambda seat: seat.owner != person)


def barred_from(approval: Instance, step: StepState) -> dict[str, str]:
    """Who may not decide this step by any route, and why."""
    earlier = approval.steps[: step.number - 1]
    distinct = approval.distinct_approvers and not step.rule.notify_only
    return {
        **{
            vote.actor: f"already approved {other.label}"
            for other in [*(earlier if distinct else ()), step]
            for vote in other.votes
        },
        approval.subject: "is the subject of this request",
        approval.initiator: "is the initiator of this request",
    }


def staff(approval: Instance, step: StepState, org: Org, at: datetime) -> Staffing:
    return _Seating(approval, step, org, at).staffing()


class _Seating:
    def __init__(self, approval: Instance, step: StepState, org: Org, at: datetime) -> None:
        self.approval, self.step, self.org, self.at = approval, step, org, at
        self.barred = barred_from(approval, step)
        self.voted = {vote.seat for vote in step.votes}
        self.absence_changes: list[datetime] = []

    def staffing(self) -> Staffing:
        rule = self.step.rule
        approver, seats = self._first_with_enough()
        missing = self._votes_missing(seats)
        if self.step.escalated and rule.escalate:
            seated = {seat.owner for seat in seats}
            added = (person for person in self._named(rule.escalate.to) if person.id not in seated)
            seats += self._seats(added, {}, escalated=True)
        enough = len(seats) >= missing
        away = {seat.stands_in_for for seat in seats if seat.stands_in_for}
        return Staffing(
            seats=seats if enough else [],
            votes_missing=missing,
            from_fallback=approver is not rule,
            awaited=tuple(sorted(away)) if enough else self._awaited(seats),
            shortage=None if enough else self._shortage(missing),
            review_at=min((t for t in self.absence_changes if t > self.at), default=None),
        )

    def _first_with_enough(self) -> tuple[Approver, list[Seat]]:
        step = self.step
        if step.delegated_whole and (seats := self._seats([], step.delegations)):
            return step.rule, seats
        for approver in step.rule.choices[:: -1 if step.keeps_fallback else 1]:
            seats = self._seats(self._named(approver), step.delegations)
            if len(seats) >= self._votes_missing(seats):
                return approver, seats
        return step.rule, self._seats(self._named(step.rule), step.delegations)

    def _votes_missing(self, seats: list[Seat]) -> int:
        votes = self.step.votes
        if self.step.rule.quorum == "all":
            # Never 0: only a vote passes a step, not the departure of whoever had yet to vote.
            return max(1, len(seats) - sum(vote.escalated for vote in votes))
        return self.step.rule.fewest_votes - len(votes)

    def _named(self, approver: Approver) -> Sequence[Person]:
        return named_by(approver, self.approval.subject, self.approval.data, self.org)

    def _seats(
        self, owners: Iterable[Person], delegations: dict[str, str], escalated: bool = False
    ) -> list[Seat]:
        holders = {person.id: person.id for person in owners if self._can_vote(person)}
        holders |= {
            owner: delegate
            for owner, delegate in delegations.items()
            if self._can_vote(self.org.person(delegate))
        }
        return [
            Seat(owner, stand_in or holder, holder if stand_in else None, escalated)
            for owner, holder in holders.items()
            if owner not in self.voted
            for stand_in in [self._stand_in(holder)]
        ]

    def _can_vote(self, person: Person | None) -> bool:
        return person is not None and person.active and person.id not in self.barred

    def _stand_in(self, holder: str) -> str | None:
        """Whoever is present at the end of the holder's chain of stand-ins, if they can vote."""
        chain = [holder]
        while absence := self.org.absences.get(chain[-1]):
            self.absence_changes += (absence.from_, absence.until)
            if not absence.covers(self.at):
                break
            if not absence.stand_in or absence.stand_in in chain:
                return None
            chain.append(absence.stand_in)
        return chain[-1] if chain[1:] and self._can_vote(self.org.person(chain[-1])) else None

    def _awaited(self, seats: list[Seat]) -> tuple[str, ...]:
        owners = {person.id for person in self._named(self.step.rule)}
        delegations = self.step.delegations
        people = {delegations.get(owner, owner) for owner in {*owners, *delegations} - self.voted}
        return tuple(sorted((people | {seat.holder for seat in seats}) - set(self.barred)))

    def _shortage(self, missing: int) -> str:
        causes = "; ".join(
            explain(approver, self._named(approver), self.barred, self.approval)
            for approver in self.step.rule.choices
        )
        lack = "nobody is eligible" if missing == 1 else f"fewer than {missing} people are eligible"
        return f"{lack}: {causes}"


def explain(
    approver: Approver, named: Collection[Person], barred: dict[str, str], approval: Instance
) -> str:
    """What became of the first few people whom `approver` names."""
    fates = [
        f"{person.id} {barred.get(person.id, 'is eligible' if person.active else 'is inactive')}"
        for person in list(named)[:5]
    ]
    outcome = ", ".join(fates) or "nobody in the directory"
    return f"{describe(approver, approval.subject, approval.data)} ({outcome})"
