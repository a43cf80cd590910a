"""People, departments and absences, and the two ways in which they are looked up."""

from collections.abc import Awaitable, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import UTC, date, datetime, timedelta
from functools import cached_property
from typing import Annotated, Protocol

from pydantic import AwareDatetime, ConfigDict, Discriminator, Field, Tag

from ecluse.approvals.directory.calendar import Calendar
from ecluse.approvals.model.text import Email, Id, Label
from ecluse.errors import Invalid
from ecluse.values import Strict

ADMIN_ROLE = "WORKFLOW_ADMIN"
# How long a team's directory has to answer one question.
ANSWER_SECONDS = 5

# Bounded, so that any time zone or deadline added to it still gives a date.
Instant = Annotated[
    AwareDatetime,
    Field(gt=datetime(1970, 1, 1, tzinfo=UTC), lt=datetime(3000, 1, 1, tzinfo=UTC)),
]


class Profile(Strict):
    name: Label | None = None
    email: Email | None = None
    manager: Id | None = None
    department: Id | None = None
    roles: Annotated[list[Id], Field(max_length=500)] = Field([])
    active: bool = True


class Person(Profile):
    id: Id

    @property
    def is_admin(self) -> bool:
        return self.active and ADMIN_ROLE in self.roles


class DepartmentProfile(Strict):
    name: Label | None = None
    head: Id | None = None


class Department(DepartmentProfile):
    id: Id


class Absence(Strict):
    model_config = ConfigDict(validate_by_name=True, serialize_by_alias=True)

    from_: Annotated[AwareDatetime, Field(alias="from")]
    until: AwareDatetime
    stand_in: Id | None = None

    def covers(self, moment: datetime) -> bool:
        return self.from_ <= moment < self.until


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

    def within(self, calendar: Calendar) -> Absence:
        start, end = self.from_, self.until
        start = start if isinstance(start, datetime) else calendar.start_of(start)
        end = end if isinstance(end, datetime) else calendar.start_of(end + timedelta(days=1))
        if end <= start:
            raise Invalid("'until' must come after 'from'")
        return Absence(from_=start, until=end, stand_in=self.stand_in)


class Directory(Protocol):
    """An org chart that lives elsewhere. Each method may be `def` or `async def`.

    Ids are compared exactly. Return None for someone who does not exist, and
    raise when you cannot tell: approvals then wait and ask again.
    """

    def person(self, tenant: str, id: str, /) -> Person | Awaitable[Person | None] | None: ...

    def department(
        self, tenant: str, id: str, /
    ) -> Department | Awaitable[Department | None] | None: ...

    def holders(
        self, tenant: str, role: str, /
    ) -> Sequence[Person] | Awaitable[Sequence[Person]]: ...


class Org(Protocol):
    """The facts about one tenant that the rules read."""

    def person(self, id: str, /) -> Person | None: ...

    def department(self, id: str, /) -> Department | None: ...

    def holders(self, role: str, /) -> Sequence[Person]: ...

    @property
    def absences(self) -> Mapping[str, Absence]: ...

    @property
    def calendar(self) -> Calendar: ...


@dataclass(frozen=True)
class OrgChart:
    """A whole tenant in memory."""

    people: Mapping[str, Person]
    departments: Mapping[str, Department] = field(default_factory=dict)
    absences: Mapping[str, Absence] = field(default_factory=dict)
    calendar: Calendar = field(default_factory=Calendar)

    def person(self, id: str) -> Person | None:
        return self.people.get(id)

    def department(self, id: str) -> Department | None:
        return self.departments.get(id)

    def holders(self, role: str) -> Sequence[Person]:
        return self._by_role.get(role, ())

    @cached_property
    def _by_role(self) -> dict[str, list[Person]]:
        holders: dict[str, list[Person]] = {}
        for person in self.people.values():
            for role in person.roles:
                holders.setdefault(role, []).append(person)
        return holders
