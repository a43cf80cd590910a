"""When people are away, and who stands in for them."""

from collections.abc import Sequence
from datetime import UTC, date, datetime, timedelta
from typing import Annotated

from pydantic import AwareDatetime, ConfigDict, Discriminator, Field, Tag

from ecluse.approvals.directory.calendar import Calendar
from ecluse.approvals.model.ids import new_id
from ecluse.approvals.model.text import Id
from ecluse.errors import Invalid
from ecluse.values import Strict

# Bounded, so that any time zone or deadline added to it still gives a date.
Instant = Annotated[
    AwareDatetime,
    Field(gt=datetime(1970, 1, 1, tzinfo=UTC), lt=datetime(3000, 1, 1, tzinfo=UTC)),
]


class Absence(Strict):
    """A period that includes `from` but not `until`. Those of one person never overlap."""

    model_config = ConfigDict(validate_by_name=True, serialize_by_alias=True)

    id: str = Field(default_factory=new_id)
    from_: Annotated[AwareDatetime, Field(alias="from")]
    until: AwareDatetime
    stand_in: Id | None = None

    def covers(self, moment: datetime) -> bool:
        """Whether the person is away then."""
        return self.from_ <= moment < self.until

    def overlaps(self, other: "Absence") -> bool:
        """Whether some moment is in both."""
        return self.from_ < other.until and other.from_ < self.until


def nearest(absences: Sequence[Absence], now: datetime) -> Absence:
    """Of one person's absences, in order: the current one, or else the next, or else the last."""
    return next((absence for absence in absences if absence.until > now), absences[-1])


def _day_or_instant(value: object) -> str:
    is_day = type(value) is date or (isinstance(value, str) and len(value) == len("2030-01-31"))
    return "date" if is_day else "time"


_Bound = Annotated[
    Annotated[date, Field(gt=date(1970, 1, 1), lt=date(3000, 1, 1)), Tag("date")]
    | Annotated[Instant, Tag("time")],
    Discriminator(_day_or_instant),
]


class AbsenceRequest(Strict):
    """Times have an offset. Dates are whole days of the tenant's calendar, `until` included."""

    from_: Annotated[_Bound, Field(alias="from")]
    until: _Bound
    stand_in: Id | None = None

    def as_absence(self, calendar: Calendar, now: datetime) -> Absence:
        """Raises `Invalid` if it would be empty, or is already over."""
        start, end = self.from_, self.until
        start = start if isinstance(start, datetime) else calendar.start_of(start)
        end = end if isinstance(end, datetime) else calendar.start_of(end + timedelta(days=1))
        if end <= start:
            raise Invalid("'until' must come after 'from'")
        if end <= now:
            raise Invalid("'until' is in the past; check the dates", code="absence_in_the_past")
        return Absence(from_=start, until=end, stand_in=self.stand_in)
