"""Which seats one part of a step has, how many votes it needs, and whether it can get them.

A part belongs to its *panel*: its own approvers or, if they are too few from the first, its
fallback. While too few of the panel are there to pass it, the other of the two fills the gap.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime
from itertools import filterfalse

from ecluse.approvals.directory.org import Org
from ecluse.approvals.model.reasons import Reason, because
from ecluse.approvals.model.state import Basis, Delegation, Instance, StepState
from ecluse.approvals.model.steps import Approver
from ecluse.approvals.rules.approvers import describe
from ecluse.approvals.rules.authority import Authority, Seat
from ecluse.approvals.rules.parts import Part

PEOPLE_EXPLAINED = 5


@dataclass(frozen=True, slots=True)
class Panel:
    """One part's panel at one moment, with those who fill its gap or were escalated to."""

    part: Part
    seats: list[Seat]
    assignees: tuple[str, ...]  # none, until there have once been enough
    awaited: tuple[str, ...]  # whose part it is, though they cannot decide it now
    delegations: set[Delegation]  # those that have not lapsed
    votes_needed: int
    votes_missing: int
    by_fallback: bool  # the panel is the fallback
    uses_fallback: bool  # it is, or it fills a gap
    gap_fillers: dict[str, str]  # by their own seat, the idle one whose vote they would cast
    shortage: Reason | None  # why those who are present cannot pass it
    review_at: datetime | None  # when an absence next begins or ends
    bookers: set[str]  # who booked or withdrew another's absence that one of its seats has met


def panel_of(
    approval: Instance,
    step: StepState,
    part: Part,
    org: Org,
    at: datetime,
    crowded: Sequence[Panel] = (),
) -> Panel:
    """`crowded` are the step's panels, if they count on the same people. Each then has a gap."""
    return _Staffer(approval, step, part, org, at).panel(crowded)


def present(seats: list[Seat]) -> set[str]:
    """Return the holders of these seats who are not away."""
    return {seat.holder for seat in seats if not seat.is_away}


class _Staffer:
    def __init__(
        self, approval: Instance, step: StepState, part: Part, org: Org, at: datetime
    ) -> None:
        self._approval, self._step, self._part, self._at = approval, step, part, at
        self._rule, self._state = part.rule, step.part(part.key)
        self._votes = [vote for vote in step.votes if vote.part == part.key]
        self._authority = Authority(approval, step, part, org, at)

    def panel(self, crowded: Sequence[Panel]) -> Panel:
        state, votes = self._state, self._votes
        by_fallback, panel = self._panel()
        needed_before = state.votes_needed if by_fallback == state.by_fallback else 0
        needed = self._votes_needed(panel, needed_before)
        missing = needed - len(votes)
        escalated = self._escalated_seats(besides=panel)
        can_vote = bool(needed_before or votes) or len(panel) + len(escalated) >= missing

        has_gap = can_vote and (bool(crowded) or self._votes_at_hand(panel) < missing)
        fillers = self._seats(not by_fallback, besides=[*panel, *escalated]) if has_gap else []
        fillers = self._without_bookers(fillers, crowded)
        every_seat = [*panel, *fillers, *escalated]
        seats = self._after_whole_delegation(every_seat)
        idle = _idle_seat(panel) if fillers and len(panel) >= missing else None
        in_force = {delegation for seat in every_seat for delegation in seat.delegations}
        changes = (moment for moment in self._authority.absence_changes if moment > self._at)
        is_short = self._votes_at_hand(seats) < missing
        return Panel(
            part=self._part,
            seats=seats,
            assignees=tuple(sorted({seat.holder for seat in seats})) if can_vote else (),
            awaited=self._awaited(seats, len(seats) < missing, can_vote),
            delegations=in_force,
            votes_needed=needed if can_vote else 0,
            votes_missing=missing,
            by_fallback=by_fallback,
            uses_fallback=by_fallback or bool(fillers),
            gap_fillers={seat.owner: idle for seat in fillers if idle},
            shortage=self._shortage(seats, missing) if is_short else None,
            review_at=min(changes, default=None),
            bookers=self._authority.bookers,
        )

    def _panel(self) -> tuple[bool, list[Seat]]:
        """Whether it is the fallback, and its seats. A vote or a delegation settles that."""
        state, key = self._state, self._part.key
        if state.by_fallback and (
            self._votes or any(d.part == key for d in self._step.delegations)
        ):
            return True, self._seats(fallback=True)
        own, fewest = self._seats(fallback=False), self._rule.fewest_votes
        was_theirs = not state.by_fallback and (state.votes_needed or self._votes)
        if was_theirs or len(own) >= fewest:
            return False, own
        fallback = self._seats(fallback=True)
        return (True, fallback) if state.by_fallback or len(fallback) >= fewest else (False, own)

    def _seats(self, fallback: bool, besides: list[Seat] | None = None) -> list[Seat]:
        """Those of the step's own approvers or of its fallback: as the panel, or `besides` it."""
        if approver := self._rule.fallback if fallback else self._rule:
            basis = Basis.FALLBACK if fallback else Basis.APPROVER
            return self._authority.seats(approver, basis, besides)
        return []

    def _without_bookers(self, fillers: list[Seat], others: Sequence[Panel]) -> list[Seat]:
        """Nobody fills a gap that an absence which they booked may have made."""
        links = (mandate for vote in self._step.votes for mandate in vote.authority)
        bookers = {link.granted_by for link in links if link.basis is Basis.STAND_IN}
        bookers = bookers.union(self._authority.bookers, *(panel.bookers for panel in others))
        return [seat for seat in fillers if bookers.isdisjoint(seat.people)]

    def _escalated_seats(self, besides: list[Seat]) -> list[Seat]:
        escalation = self._step.rule.escalate
        if not (self._step.escalated and escalation) or self._part.added_by:
            return []
        return self._authority.seats(escalation.to, Basis.ESCALATION, besides)

    def _votes_needed(self, panel: list[Seat], before: int) -> int:
        """For "all" it never falls, so that nobody's departure counts as their vote."""
        if self._rule.quorum != "all":
            return self._rule.fewest_votes
        votes = self._votes
        return max(before, len(panel) + sum(not vote.escalated for vote in votes), len(votes) + 1)

    def _after_whole_delegation(self, seats: list[Seat]) -> list[Seat]:
        """While a delegate who has the whole step is there, only an escalation adds to them."""
        for whole in (
            d for d in reversed(self._step.delegations) if d.whole and d.part == self._part.key
        ):
            if any(whole in seat.delegations and not seat.is_away for seat in seats):
                return [
                    seat
                    for seat in seats
                    if whole in seat.delegations or seat.basis is Basis.ESCALATION
                ]
        return seats

    def _votes_at_hand(self, seats: list[Seat]) -> int:
        """A notice can wait for its reader."""
        return len(seats if self._step.rule.notify_only else present(seats))

    def _awaited(self, seats: list[Seat], is_short: bool, can_vote: bool) -> tuple[str, ...]:
        passed_on = (seat for seat in seats if len(seat.people) > 1)
        people = {person for seat in passed_on for person in seat.stood_in_for}
        if is_short:
            named = (person.id for person in self._authority.named(self._rule))
            earlier = filterfalse(
                self._authority.is_former_proxy, (*self._state.assignees, *self._step.awaited)
            )
            gone = {*named, *earlier} - {vote.seat for vote in self._votes}
            people |= gone - {person for seat in seats for person in (seat.owner, *seat.people)}
        if not can_vote:
            people |= {seat.holder for seat in seats}
        return tuple(sorted(people - self._authority.barred.keys()))

    def _shortage(self, seats: list[Seat], missing: int) -> Reason:
        if len(seats) < missing:
            tried = [self._explain(approver) for approver in self._rule.choices]
            if missing == 1:
                return because("nobody_eligible", tried=tried)
            return because("too_few_eligible", missing=missing, tried=tried)
        away = {seat.holder for seat in seats if seat.is_away}
        if away := away | {person for seat in seats for person in seat.stood_in_for}:
            return because("only_absent", people=sorted(away)[:PEOPLE_EXPLAINED])
        holders = sorted({seat.holder for seat in seats})[:PEOPLE_EXPLAINED]
        return because("one_vote_each", missing=missing, people=holders)

    def _explain(self, approver: Approver) -> Reason:
        """What became of the first few people whom `approver` names."""
        people = [
            because(
                "person",
                person=person.id,
                fact=self._authority.barred.get(person.id)
                or because("is_eligible" if person.active else "is_inactive"),
            )
            for person in self._authority.named(approver)[:PEOPLE_EXPLAINED]
        ]
        named = describe(approver, self._approval.subject, self._approval.data)
        if not people:
            return because("tried_nobody", approver=named)
        return because("tried", approver=named, people=people)


def _idle_seat(panel: list[Seat]) -> str | None:
    """A seat that cannot vote now: its holder is away, or has a nearer one."""
    holders = set()
    for seat in sorted(panel, key=lambda seat: len(seat.people)):
        if seat.is_away or seat.holder in holders:
            return seat.owner
        holders.add(seat.holder)
    return None
