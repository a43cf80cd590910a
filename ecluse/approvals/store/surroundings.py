"""The warnings about a small change of the directory, from the part of the org chart around it.

An import reads the whole chart. A form, or a provider that sends thousands of changes, cannot.
"""

from collections.abc import Iterable, Iterator, Sequence
from functools import partial

from sqlalchemy import Connection

from ecluse.approvals.directory.consequences import by_seriousness, consequences
from ecluse.approvals.directory.org import Department, OrgChart, Person
from ecluse.approvals.model.changes import Author
from ecluse.approvals.model.filters import PeopleSearch
from ecluse.approvals.store import circuits, directory, finding_people, participants
from ecluse.approvals.store.directory import Entry
from ecluse.approvals.store.importing import Import, import_entries
from ecluse.errors import Fault
from ecluse.values import MAX_PAGE

Edits = Sequence[tuple[Person | None, Person]]


def warnings_about_edits(
    conn: Connection, tenant: str, reader: str | None, edits: Edits
) -> list[Fault]:
    """Return the warnings about edits that are yet to be saved. Shared names are not sought."""
    people, units = _around(conn, tenant, edits)
    before = OrgChart(_by_id(people), _by_id(units))
    after = OrgChart({**before.people, **{new.id: new for _, new in edits}}, before.departments)
    waiting = partial(participants.count_waiting, conn, tenant, reader)
    # No circuit bears on newcomers who have no role or attribute, and a first sync is made of them.
    is_at_stake = any(old or new.roles or new.attributes for old, new in edits)
    in_force = circuits.in_force(conn, tenant) if is_at_stake else ()
    return by_seriousness(consequences(before, after, in_force, waiting))


def warnings_about_import(
    conn: Connection, tenant: str, author: Author, given: Import
) -> list[Fault]:
    """Return the warnings that a dry run of a few entries gives. They name people by id."""
    olds = (directory.find(conn, Person, tenant, entry.id) for entry in given.users)
    edits = [(old, entry.applied_to(old)) for old, entry in zip(olds, given.users, strict=True)]
    people, units = _around(conn, tenant, edits)
    for old, new in edits:
        people += _lookalikes(conn, tenant, old or Person(id=new.id), new)
    named = {unit.id for unit in given.departments} | {one.department for one in given.users}
    units += filter(None, (directory.find(conn, Department, tenant, id) for id in named if id))
    bosses = {unit.head for unit in (*units, *given.departments)}
    bosses |= {one.manager for one in given.users}
    people += directory.people_among(conn, tenant, set(filter(None, bosses)))
    within = OrgChart(_by_id(people), _by_id(units))
    return import_entries(conn, tenant, author, given, dry_run=True, within=within).faults


def _around(conn: Connection, tenant: str, edits: Edits) -> tuple[list[Person], list[Department]]:
    """Return the edited people as they are stored, and all on whom their edits could bear."""
    people, units, roles = [old for old, _ in edits if old], list[Department](), set[str]()
    for old, new in edits:
        held, holds = ({*one.roles} if one and one.active else set() for one in (old, new))
        roles |= held ^ holds
        if old and old.active and not new.active:
            people += finding_people.team(conn, tenant, new.id)
            units += finding_people.headed_by(conn, tenant, new.id)
        if new.manager != (old and old.manager):
            people += _managers(conn, tenant, new.manager)
        if new.email and new.email != (old and old.email):
            people += [one for _, one in directory.with_email(conn, tenant, new.email)]
    edited = {new.id for _, new in edits}
    for role in roles:
        people += directory.holders_until(
            conn, tenant, role, lambda one: one.active and one.id not in edited
        )
    return people, units


def _managers(conn: Connection, tenant: str, id: str | None) -> Iterable[Person]:
    """Return this person and all those above them, who may form a circle."""
    line: dict[str, Person] = {}
    while id and id not in line and (found := directory.find(conn, Person, tenant, id)):
        line[id], id = found, found.manager
    return line.values()


def _lookalikes(conn: Connection, tenant: str, old: Person, new: Person) -> Iterator[Person]:
    """Yield those who may share a new name and, if a role is gained, a holder of every role."""
    if new.name and new.name != old.name:
        search = PeopleSearch.model_construct(q=new.name, limit=MAX_PAGE)
        yield from finding_people.people_named(conn, tenant, search)
    if set(new.roles) - set(old.roles):
        yield from finding_people.a_holder_of_each_role(conn, tenant)


def _by_id(entries: list[Entry]) -> dict[str, Entry]:
    return {one.id: one for one in sorted(entries, key=lambda one: one.id)}
