"""Whoever arranges who decides a request keeps the steps that they had, and gains no other.

To arrange is to delegate, recall or add an approver as an administrator, to book or withdraw an
absence that moves a seat, or to edit a field that names who decides. What follows from that, by way
of a fallback, a chain or tomorrow's absence, cannot be foreseen, so it is ruled out as a whole.
"""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from datetime import datetime

from ecluse.approvals.directory.absences import Absence
from ecluse.approvals.directory.org import Org
from ecluse.approvals.model.data import Data, field_or_none
from ecluse.approvals.model.fields import places
from ecluse.approvals.model.reasons import because
from ecluse.approvals.model.state import Instance, StepState, StepStatus
from ecluse.approvals.model.steps import Approver
from ecluse.approvals.rules.approvers import head_of, named_by
from ecluse.approvals.rules.staffing import look_ahead
from ecluse.errors import Forbidden


def with_arranger(
    approval: Instance, step: StepState, person: str, org: Org, at: datetime
) -> dict[str, tuple[int, ...]]:
    """Return a step's `arrangers` with this person, as things stand before their first act."""
    if person in approval.arrangers:
        return step.arrangers
    before = _BeforeTheirAbsences(org, person)
    had = (one.number for one in approval.steps if _has(approval, one, person, before, at))
    return {**step.arrangers, person: tuple(had)}


def note_editor(
    approval: Instance, old: Data, step: StepState, editor: str, org: Org, at: datetime
) -> None:
    """Record who has just edited whom the data names. Raises `Forbidden` if it now names them.

    To bar them would not be enough: an optional step that had nobody else would be skipped.
    """
    for approver in (one for other in approval.steps for one in other.rule.named_in_data()):
        for place in places(approval.data, approver.data_field or ""):
            before, after = (_named_at(data, place, approver, org) for data in (old, approval.data))
            if before != after == editor:
                raise because("named_self", actor=editor).as_error(Forbidden, "self_approval")
    step.arrangers = with_arranger(replace(approval, data=old), step, editor, org, at)


def _named_at(data: Data, place: str, approver: Approver, org: Org) -> str | None:
    if (id := field_or_none(data, place)) is None:
        return None
    return str(id) if approver.user_from else head_of(str(id), org)


def _has(approval: Instance, step: StepState, person: str, org: Org, at: datetime) -> bool:
    """Whether the circuit names them in this step, or they have, or had, a seat in it."""
    own = [] if step.rule.until else step.rule.all_of or [step.rule]
    named = (named_by(one, approval.subject, {}, org) for one in own if not one.data_field)
    if any(one.id == person for people in named for one in people):
        return True
    if not (step.applies and step.status is StepStatus.PENDING):
        return person in step.people
    seats = look_ahead(approval, step, org, at).staffing.seats
    return any(person in (seat.owner, *seat.people) for seat in seats)


class _BeforeTheirAbsences:
    """An org as it would be had one person booked and withdrawn nobody else's absence."""

    def __init__(self, org: Org, id: str) -> None:
        self.person, self.department, self.holders = org.person, org.department, org.holders
        self.calendar, self.calendars, self.rates = org.calendar, org.calendars, org.rates
        self.may_attach = org.may_attach
        self.absences: Mapping[str, Sequence[Absence]] = {
            absent: [
                one.model_copy(update={"withdrawn_by": None}) if one.withdrawn_by == id else one
                for one in theirs
                if absent == id or one.booked_by != id
            ]
            for absent, theirs in org.absences.items()
        }
