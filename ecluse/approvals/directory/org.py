"""People and departments, and the two ways in which they are looked up."""

from collections.abc import Awaitable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Annotated, Protocol

from pydantic import Field

from ecluse.approvals.directory.absences import Absence
from ecluse.approvals.directory.calendar import Calendar
from ecluse.approvals.model.text import Email, Id, Label
from ecluse.values import Strict

ADMIN_ROLE = "WORKFLOW_ADMIN"
# How long a team's directory has to answer one question.
ANSWER_SECONDS = 5
# What erasing a person removes from their profile.
PERSONAL_FIELDS = ("name", "email")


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

    def as_erased(self) -> "Person":
        """What is kept of them once they are erased."""
        return self.model_copy(update={**dict.fromkeys(PERSONAL_FIELDS), "active": False})


class DepartmentProfile(Strict):
    name: Label | None = None
    head: Id | None = None


class Department(DepartmentProfile):
    id: Id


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
    def absences(self) -> Mapping[str, Sequence[Absence]]: ...

    @property
    def calendar(self) -> Calendar: ...


@dataclass(frozen=True)
class OrgChart:
    """A whole tenant in memory."""

    people: Mapping[str, Person]
    departments: Mapping[str, Department] = field(default_factory=dict)
    absences: Mapping[str, Sequence[Absence]] = field(default_factory=dict)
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
