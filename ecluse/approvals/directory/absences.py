"""When people are away, and who stands in for them."""

from collections.abc import Iterable, Sequence
from datetime import datetime
from typing import Annotated

from pydantic import AwareDatetime, ConfigDict, Field
from pydantic.json_schema import SkipJsonSchema

from ecluse.approvals.directory.calendar import Bound, Calendar
from ecluse.approvals.model.ids import new_id
from ecluse.approvals.model.reasons import because
from ecluse.approvals.model.text import Id
from ecluse.errors import Conflict, Invalid
from ecluse.values import Strict


class Absence(Strict):
    """A period that includes `from` but not `until`. Those of one person never overlap."""

    model_config = ConfigDict(validate_by_name=True, serialize_by_alias=True)

    id: str = Field(default_factory=new_id)
    from_: Annotated[AwareDatetime, Field(alias="from")]
    until: AwareDatetime
    stand_in: Id | None = None
    booked_by: Id | None = Field(None, description="Who recorded it, if a person was named.")
    # Only the rules see an absence that has this: see `left_by_withdrawal`.
    withdrawn_by: Annotated[SkipJsonSchema[Id | None], Field(exclude_if=lambda id: not id)] = None

    def covers(self, moment: datetime) -> bool:
        """Whether the person is away then."""
        return self.from_ <= moment < self.until

    def overlaps(self, other: "Absence") -> bool:
        """Whether some moment is in both."""
        return self.from_ < other.until and other.from_ < self.until


def check_no_overlap(person: str, new: Absence, theirs: Sequence[Absence]) -> None:
    """Raise `Conflict` if a new absence overlaps another of this person's."""
    if other := next(filter(new.overlaps, theirs), None):
        raise because("absence_overlaps", person=person).as_error(Conflict, absence_id=other.id)


def left_by_withdrawal(person: str, cut: Iterable[Absence], actor: str | None) -> list[Absence]:
    """Return what stays of a person's absences when `actor` removes or shortens them.

    They go on holding for that actor's own requests, or the actor could choose who decides those.
    """
    kept = (one for one in cut if actor not in (None, person, one.booked_by))
    return [one.model_copy(update={"id": new_id(), "withdrawn_by": actor}) for one in kept]


def nearest(absences: Sequence[Absence], now: datetime) -> Absence:
    """Return the current one of a person's ordered absences, or else the next, or else the last."""
    return next((absence for absence in absences if absence.until > now), absences[-1])


class AbsenceEnd(Strict):
    """An absence's new end: a time with an offset, or its last day in the person's calendar."""

    until: Bound

    def applied_to(self, old: Absence, calendar: Calendar, actor: str | None) -> Absence:
        """Return the absence with this end. Whoever makes it longer has booked it."""
        if (end := calendar.end_of(self.until)) <= old.from_:
            raise because("empty_period").as_error(Invalid, Invalid.code)
        booked_by = actor if end > old.until else old.booked_by
        return old.model_copy(update={"until": end, "booked_by": booked_by})


class AbsenceRequest(Strict):
    """Times have an offset. Dates are whole days of the person's calendar, `until` included."""

    from_: Annotated[Bound, Field(alias="from")]
    until: Bound
    stand_in: Id | None = None

    def as_absence(self, calendar: Calendar, now: datetime, booked_by: str | None) -> Absence:
        """Raises `Invalid` if it would be empty, or is already over."""
        start, end = calendar.start_of(self.from_), calendar.end_of(self.until)
        if end <= start:
            raise because("empty_period").as_error(Invalid, Invalid.code)
        if end <= now:
            raise because("absence_in_the_past").as_error(Invalid)
        return Absence(from_=start, until=end, stand_in=self.stand_in, booked_by=booked_by)
