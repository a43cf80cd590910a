"""Who can decide a step: the panels of its open parts, taken together."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from datetime import datetime
from functools import cached_property

from ecluse.approvals.directory.org import Org
from ecluse.approvals.model.reasons import Reason, because
from ecluse.approvals.model.state import Delegation, Instance, StepState, added_key
from ecluse.approvals.rules.authority import Seat
from ecluse.approvals.rules.panels import PEOPLE_EXPLAINED, Panel, panel_of, present
from ecluse.approvals.rules.parts import can_fill, has_joined, open_parts


@dataclass(frozen=True)
class Staffing:
    """A step's people at one moment."""

    panels: list[Panel]

    @cached_property
    def seats(self) -> list[Seat]:
        return [seat for panel in self.panels for seat in panel.seats]

    @cached_property
    def assignees(self) -> tuple[str, ...]:
        """Those who may vote now."""
        return tuple(sorted({person for panel in self.panels for person in panel.assignees}))

    @property
    def awaited(self) -> tuple[str, ...]:
        """Whose step it is, though they cannot decide it now."""
        people = {person for panel in self.panels for person in panel.awaited}
        return tuple(sorted(people.difference(self.assignees)))

    @property
    def votes_missing(self) -> int:
        return sum(panel.votes_missing for panel in self.panels)

    @property
    def takes_one_vote(self) -> bool:
        return len(self.panels) == 1 and self.panels[0].part.rule.takes_one_vote

    @property
    def uses_fallback(self) -> bool:
        return any(panel.uses_fallback for panel in self.panels)

    @property
    def review_at(self) -> datetime | None:
        """When an absence next begins or ends."""
        return min(filter(None, (panel.review_at for panel in self.panels)), default=None)

    @cached_property
    def shortage(self) -> Reason | None:
        """Why those who are present cannot pass it."""
        for panel in self.panels:
            if panel.shortage:
                return _shortage_of(panel)
        return self._too_few() if self.is_crowded() else None

    def is_crowded(self, count_absent: bool = False) -> bool:
        """Whether its parts, each of which has enough people, count on the same ones."""
        needs = [
            (panel.votes_missing, set(panel.assignees) if count_absent else present(panel.seats))
            for panel in (self.panels if len(self.panels) > 1 else ())
        ]
        return not can_fill(need for need in needs if len(need[1]) >= need[0])

    def in_force(self, delegations: Iterable[Delegation]) -> tuple[Delegation, ...]:
        """Those that have not lapsed."""
        return tuple(d for d in delegations if any(d in one.delegations for one in self.panels))

    def panel(self, seat: Seat) -> Panel:
        """The one that this seat is in."""
        return next(panel for panel in self.panels if panel.part is seat.part)

    def held_by(self, person: str) -> list[Seat]:
        """The seats with which they may vote, the nearest to its source first."""
        return sorted(self.by_holder.get(person, ()), key=lambda seat: len(seat.people))

    def choices_of(self, person: str) -> list[Seat]:
        """Like `held_by`, but a seat whose vote would strand another part comes last."""
        seats = self.held_by(person)
        return sorted(seats, key=lambda seat: not self.can_spare(seat)) if seats[1:] else seats

    @cached_property
    def by_holder(self) -> dict[str, list[Seat]]:
        """The seats that can vote now, by who holds them."""
        held: dict[str, list[Seat]] = {}
        for seat in (seat for panel in self.panels if panel.assignees for seat in panel.seats):
            held.setdefault(seat.holder, []).append(seat)
        return held

    def editable_by(self, person: str, step: StepState) -> list[str]:
        """Someone who was only added changes nothing of what the circuit's approvers vote for."""
        is_approver = any(not seat.part.added_by for seat in self.held_by(person))
        return step.rule.editable if is_approver else []

    def can_spare(self, seat: Seat) -> bool:
        """Whether every part could still be filled, after a vote with this seat."""
        return can_fill(
            (panel.votes_missing - (panel.part is seat.part), {*panel.assignees} - {*seat.people})
            for panel in self.panels
            if len(panel.assignees) >= panel.votes_missing
        )

    def _too_few(self) -> Reason:
        people = list(self.assignees[:PEOPLE_EXPLAINED])
        return because("one_vote_each", missing=self.votes_missing, people=people)


@dataclass(frozen=True, slots=True)
class Outlook:
    """Who would decide all that is left of a step. A chain's managers are in their order."""

    people: tuple[str, ...]  # none, if they could not pass it
    problem: Reason | None
    staffing: Staffing


def staff(approval: Instance, step: StepState, org: Org, at: datetime) -> Staffing:
    """Who can decide `step` at that time, whether or not it is open yet."""
    parts = open_parts(approval, step, org)
    staffing = Staffing([panel_of(approval, step, part, org, at) for part in parts])
    if staffing.is_crowded():
        crowded = staffing.panels
        return Staffing([panel_of(approval, step, part, org, at, crowded) for part in parts])
    return staffing


def with_joined_asked_again(
    approval: Instance, step: StepState, org: Org, at: datetime
) -> StepState | None:
    """The step without the votes of added approvers who have joined it since, if that frees it.

    Such a vote was cast with no authority over the step, so it cannot pass it.
    """
    freed = step
    for added in step.added:
        key = added_key(added.person)
        votes = tuple(vote for vote in freed.votes if vote.part != key)
        trial = replace(freed, votes=votes, passed=tuple(k for k in freed.passed if k != key))
        if votes != freed.votes and has_joined(approval, trial, added, org):
            freed = trial
    return None if freed is step or staff(approval, freed, org, at).shortage else freed


def look_ahead(approval: Instance, step: StepState, org: Org, at: datetime) -> Outlook:
    """Return who would decide a step, all the way up a chain; nobody if a part lacks people."""
    if step.rule.until:
        parts = open_parts(approval, step, org, ahead=True)
        staffing = Staffing([panel_of(approval, step, part, org, at) for part in parts])
    else:
        staffing = staff(approval, step, org, at)
    if empty := next((panel for panel in staffing.panels if not panel.assignees), None):
        return Outlook((), _shortage_of(empty), staffing)
    if step.rule.until:  # One who stands in for a manager and is the next then signs for both.
        people = dict.fromkeys(person for one in staffing.panels for person in one.assignees)
        return Outlook(tuple(people), staffing.panels[0].shortage if people else None, staffing)
    is_hopeless = staffing.is_crowded(count_absent=True)
    return Outlook(() if is_hopeless else staffing.assignees, staffing.shortage, staffing)


def _shortage_of(panel: Panel) -> Reason | None:
    if name := panel.part.review:
        return because("in_review", review=because("review", name=name), problem=panel.shortage)
    return panel.shortage
