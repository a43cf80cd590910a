"""Loading many people and departments at once."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping
from functools import partial
from typing import Annotated, Self

from pydantic import Field, model_validator
from pydantic_core import PydanticCustomError
from sqlalchemy import Connection

from ecluse.approvals.directory.consequences import by_seriousness, consequences, spelling, warning
from ecluse.approvals.directory.org import (
    MAX_ATTRIBUTES,
    Attribute,
    Department,
    OrgChart,
    Person,
    authority_changes,
)
from ecluse.approvals.model.changes import Author, Fields
from ecluse.approvals.model.text import is_address
from ecluse.approvals.model.views import View
from ecluse.approvals.store import calendars, circuits, directory, participants
from ecluse.approvals.store.directory import Entry
from ecluse.errors import Fault, Invalid, TooLarge, refusal
from ecluse.values import Name, Strict

MAX_IMPORT = 200_000
_WARNINGS_SHOWN = 100
_CANDIDATES_SHOWN = 10
_CHANGES_SHOWN = 1000
# What says who decides. A preview gives the changes of the first fields first.
_AUTHORITY = ("active", "roles", "attributes", "head", "manager", "department")


class ImportedPerson(Person):
    """A person as an import gives them. The attributes that it leaves out stay."""

    attributes: Annotated[dict[Name, Attribute | None], Field(max_length=MAX_ATTRIBUTES)] = Field(  # type: ignore[assignment]
        {}, description="Null removes one."
    )

    @model_validator(mode="before")
    @classmethod
    def _from_person(cls, given: object) -> object:
        return given.model_dump(exclude_unset=True) if isinstance(given, Person) else given

    def applied_to(self, old: Person | None) -> Person:
        """Return their profile once this is imported."""
        given = {name: getattr(self, name) for name in self.model_fields_set}
        merged = (old.attributes if old else {}) | self.attributes
        given["attributes"] = {name: value for name, value in merged.items() if value is not None}
        if len(given["attributes"]) > MAX_ATTRIBUTES:
            raise TooLarge(f"{self.id!r} would have over {MAX_ATTRIBUTES} attributes; remove some")
        return old.model_copy(update=given) if old else Person.model_construct(**given)


class Import(Strict):
    """A field that an entry leaves out keeps its value, and so does anyone who is not listed."""

    users: Annotated[list[ImportedPerson], Field(max_length=MAX_IMPORT)] = Field([])
    departments: Annotated[list[Department], Field(max_length=MAX_IMPORT)] = Field([])
    deactivate_missing: bool = Field(False, description="For an export that lists everyone.")

    @model_validator(mode="after")
    def _lists_each_once(self) -> Self:
        for name, entries in (("users", self.users), ("departments", self.departments)):
            for id, count in Counter(entry.id for entry in entries).most_common(1):
                if count > 1:
                    raise ValueError(f"{name} lists {id!r} {count} times; keep one")
        if self.deactivate_missing and not self.users:
            raise PydanticCustomError(
                "nobody_listed", "no person is listed, so everyone would be deactivated; list them"
            )
        return self


class Counts(View):
    created: int
    updated: int
    unchanged: int


class PlannedChange(View):
    """What an import would change of a person's authority, or of a department's `head`."""

    id: str
    is_new: bool
    before: Fields
    after: Fields


class ImportReport(View):
    """What an import changed or, in a dry run, would change."""

    dry_run: bool
    users: Counts
    departments: Counts
    warnings: list[str]
    faults: list[Fault] = Field([], description="What `warnings` words in English.")
    missing: list[str] = Field([], description="The active people whom `users` does not list.")
    changes: list[PlannedChange] = Field([], description="In a dry run, the first 1,000.")
    more_changes: int = 0


def merge(old: Entry | None, given: Entry) -> Entry:
    """Return the stored entry with the fields that `given` sets, or `given` if it is new."""
    changes = {name: getattr(given, name) for name in given.model_fields_set}
    return old.model_copy(update=changes) if old else given


def import_entries(
    conn: Connection,
    tenant: str,
    author: Author,
    given: Import,
    dry_run: bool,
    based_on: str | None = None,
    within: OrgChart | None = None,
) -> ImportReport:
    """Add or update them all. Those who were erased keep no name or e-mail, and stay inactive.

    With `based_on`, it is refused unless its dry run still has that version. A dry run that is
    only to give the warnings can be made `within` the part of the directory that it affects.
    """
    if not dry_run:
        directory.touch(conn, tenant)
    before = within or directory.org_chart(conn, tenant)
    given = _with_ids(given, before.people)
    users, faults = _profiles(given, before, author, directory.erased(conn, tenant))
    calendars.check_known(conn, tenant, users)
    listed = {person.id for person in users}
    missing = [
        one for one in before.people.values() if listed and one.active and one.id not in listed
    ]
    if given.deactivate_missing:
        users += [person.model_copy(update={"active": False}) for person in missing]
    units = [merge(before.department(unit.id), unit) for unit in given.departments]
    user_edits, unit_edits = _edits(before.people, users), _edits(before.departments, units)
    after = OrgChart(
        {**before.people, **{new.id: new for _, new in user_edits}},
        {**before.departments, **{new.id: new for _, new in unit_edits}},
    )
    waiting = partial(participants.count_waiting, conn, tenant, author.actor)
    faults += consequences(before, after, circuits.in_force(conn, tenant), waiting)
    faults = by_seriousness([*faults, *_dangling(given, after)])[:_WARNINGS_SHOWN]
    planned = []
    if dry_run or based_on is not None:
        planned = sorted([*_planned(user_edits), *_planned(unit_edits)], key=_weight)
    report = ImportReport(
        dry_run=True,
        users=_counts(users, user_edits),
        departments=_counts(units, unit_edits),
        warnings=[fault.message for fault in faults],
        faults=faults,
        missing=[person.id for person in missing],
        changes=planned[:_CHANGES_SHOWN],
        more_changes=len(planned[_CHANGES_SHOWN:]),
    )
    if dry_run:
        return report
    directory.check_version(based_on, report, None)
    directory.put(conn, tenant, author, user_edits)
    directory.put(conn, tenant, author, unit_edits)
    return report.model_copy(update={"dry_run": False, "changes": [], "more_changes": 0})


def _profiles(
    given: Import, before: OrgChart, author: Author, erased: set[str]
) -> tuple[list[Person], list[Fault]]:
    """Each listed person's new profile, and a warning for what the import must pass over."""
    people, faults = [], []
    for entry in given.users:
        new = entry.applied_to(old := before.person(entry.id))
        if entry.email is not None and not is_address(entry.email):  # A slip keeps nobody out.
            new = new.model_copy(update={"email": old and old.email})
            faults.append(warning("bad_address", person=new.id, address=entry.email))
        if new.id in erased and dict(blank := new.as_erased()) != dict(new):
            new = blank
            faults.append(warning("stays_erased", person=new.id))
        elif old and new.id == author.actor and (own := authority_changes(old, new)):
            new = new.model_copy(update={name: getattr(old, name) for name in own})
            faults.append(warning("own_profile", person=new.id))
        people.append(new)
    return people, faults


def _edits(known: Mapping[str, Entry], entries: list[Entry]) -> list[tuple[Entry | None, Entry]]:
    pairs = ((known.get(entry.id), entry) for entry in entries)
    return [(old, new) for old, new in pairs if old is None or dict(old) != dict(new)]


def _counts(entries: list[Entry], edits: list[tuple[Entry | None, Entry]]) -> Counts:
    created = sum(old is None for old, _ in edits)
    return Counts(
        created=created, updated=len(edits) - created, unchanged=len(entries) - len(edits)
    )


def _planned(edits: list[tuple[Entry | None, Entry]]) -> Iterator[PlannedChange]:
    """A newcomer counts only with a role or an attribute, and a new department with a head."""
    for old, new in edits:
        was, now = dict(old or type(new)(id=new.id)), dict(new)
        names = [name for name in _AUTHORITY if was.get(name) != now.get(name)]
        if names and (old or {"roles", "attributes", "head"}.intersection(names)):
            before, after = ({name: side[name] for name in names} for side in (was, now))
            yield PlannedChange(id=new.id, is_new=old is None, before=before, after=after)


def _weight(change: PlannedChange) -> int:
    return min(map(_AUTHORITY.index, change.after))


def _with_ids(given: Import, people: Mapping[str, Person]) -> Import:
    """A manager or a head may be given by e-mail or whole name. Of two, the one who is active."""
    everyone = {**people, **{one.id: one.applied_to(people.get(one.id)) for one in given.users}}
    named = {*(one.manager for one in given.users), *(unit.head for unit in given.departments)}
    if named <= {None, *everyone}:
        return given
    owners = defaultdict[str, list[Person]](list)
    for person in everyone.values():
        for known_as in {spelling(text) for text in (person.email, person.name) if text} - {""}:
            owners[known_as].append(person)

    def resolved(entry: Entry, field: str) -> Entry:
        named = getattr(entry, field) or ""
        if named in everyone or not (found := owners.get(spelling(named))):
            return entry
        first, *others = [person for person in found if person.active] or found
        if others:
            ids = ", ".join(repr(person.id) for person in [first, *others][:_CANDIDATES_SHOWN])
            problem = f"the {field} of {entry.id!r} is {named!r}, who may be any of {ids}"
            values = {"name": repr(named), "of": repr(entry.id), "ids": ids}
            raise refusal(Invalid, Fault("namesakes", f"{problem}; give an id", values))
        return entry.model_copy(update={field: first.id})

    users = [resolved(person, "manager") for person in given.users]
    departments = [resolved(unit, "head") for unit in given.departments]
    return given.model_copy(update={"users": users, "departments": departments})


def _dangling(given: Import, after: OrgChart) -> list[Fault]:
    """Not errors, since entries may be loaded in any order."""
    managers = {p.manager: p.id for p in given.users if p.manager and not after.person(p.manager)}
    heads = {d.head: d.id for d in given.departments if d.head and not after.person(d.head)}
    units = {p.department for p in given.users if p.department} - after.departments.keys()
    return [
        *(warning("unknown_manager", id=id, person=of) for id, of in managers.items()),
        *(warning("unknown_head", id=id, department=of) for id, of in heads.items()),
        *(warning("unknown_department", id=id) for id in sorted(units)),
    ]
