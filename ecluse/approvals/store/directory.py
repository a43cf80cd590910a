"""The built-in directory, and every tenant's absences and calendar."""

from collections.abc import Sequence
from datetime import timedelta
from typing import Any, TypeVar

from sqlalchemy import Connection, Table, bindparam, insert, select

from ecluse.approvals.directory.calendar import Calendar
from ecluse.approvals.directory.org import Absence, Department, OrgChart, Person
from ecluse.approvals.model.ids import new_id
from ecluse.approvals.store.tables import absences, departments, directories, people, roles
from ecluse.auth.sessions import sessions
from ecluse.db.bulk import insert_new
from ecluse.db.dialect import Epoch, clock, upsert
from ecluse.db.hints import hint
from ecluse.values import Page, Paging

Entry = TypeVar("Entry", Person, Department)

CHANGED = "directory"
_TABLES: dict[type, Table] = {Person: people, Department: departments}
_CHUNK = 5000
# Long enough to judge a decision that waited out an outage.
_ABSENCES_KEPT = timedelta(days=30)

_ONE = {
    kind: select(table.c.profile).where(
        table.c.tenant_id == bindparam("tenant"), table.c.id == bindparam("id")
    )
    for kind, table in _TABLES.items()
}
_HOLDERS = (
    select(people.c.profile)
    .join(roles, (roles.c.tenant_id == people.c.tenant_id) & (roles.c.person == people.c.id))
    .where(roles.c.tenant_id == bindparam("tenant"), roles.c.role == bindparam("role"))
    .order_by(roles.c.person)
)


def touch(conn: Connection, tenant: str) -> None:
    """Begin a change: other writers wait, caches lapse, and open approvals get reviewed."""
    fresh = {"revision": new_id(), "review_at": Epoch()}
    statement = upsert(conn, directories).values(tenant_id=tenant, **fresh)
    conn.execute(statement.on_conflict_do_update(index_elements=["tenant_id"], set_=fresh))
    hint(conn, CHANGED)


def find(conn: Connection, kind: type[Entry], tenant: str, id: str) -> Entry | None:
    profile = conn.scalar(_ONE[kind], {"tenant": tenant, "id": id})
    return kind.model_validate_json(profile) if profile else None


def holders(conn: Connection, tenant: str, role: str) -> list[Person]:
    profiles = conn.scalars(_HOLDERS, {"tenant": tenant, "role": role})
    return [Person.model_validate_json(profile) for profile in profiles]


def everyone(conn: Connection, kind: type[Entry], tenant: str) -> dict[str, Entry]:
    table = _TABLES[kind]
    query = select(table.c.id, table.c.profile).where(table.c.tenant_id == tenant)
    return {id: kind.model_validate_json(text) for id, text in conn.execute(query.order_by("id"))}


def page(conn: Connection, kind: type[Entry], tenant: str, paging: Paging) -> Page[Entry]:
    table = _TABLES[kind]
    query = select(table.c.profile).where(
        table.c.tenant_id == tenant, table.c.id > (paging.after or "")
    )
    profiles = conn.scalars(query.order_by(table.c.id).limit(paging.limit + 1)).all()
    items = [kind.model_validate_json(profile) for profile in profiles[: paging.limit]]
    return Page(items=items, next=items[-1].id if len(profiles) > paging.limit else None)


def put(conn: Connection, tenant: str, entries: Sequence[Entry]) -> None:
    """Add or replace entries of one kind, after `touch`."""
    for start in range(0, len(entries), _CHUNK):
        chunk = entries[start : start + _CHUNK]
        table, ids = _TABLES[type(chunk[0])], [entry.id for entry in chunk]
        if table is people:
            _sign_out(conn, tenant, chunk)
        conn.execute(table.delete().where(table.c.tenant_id == tenant, table.c.id.in_(ids)))
        rows = [{"tenant_id": tenant, "id": e.id, "profile": e.model_dump_json()} for e in chunk]
        insert_new(conn, table, rows)
        if table is people:
            _index_roles(conn, tenant, chunk)


def _sign_out(conn: Connection, tenant: str, changed: Sequence[Any]) -> None:
    """End the sessions and links of who leaves, or loses the address that links were sent to."""
    new, ours = {person.id: person for person in changed}, sessions.c.tenant == tenant
    signed_in = select(sessions.c.actor).where(ours, sessions.c.actor.in_(new))
    stored = select(people.c.profile).where(
        people.c.tenant_id == tenant, people.c.id.in_(signed_in)
    )
    if ended := [
        old.id
        for old in map(Person.model_validate_json, conn.scalars(stored))
        if not new[old.id].active or old.email not in (None, new[old.id].email)
    ]:
        conn.execute(sessions.delete().where(ours, sessions.c.actor.in_(ended)))


def _index_roles(conn: Connection, tenant: str, changed: Sequence[Any]) -> None:
    ids = [person.id for person in changed]
    conn.execute(roles.delete().where(roles.c.tenant_id == tenant, roles.c.person.in_(ids)))
    if rows := [{"tenant_id": tenant, "person": p.id, "role": r} for p in changed for r in p.roles]:
        insert_new(conn, roles, rows)


def all_absences(conn: Connection, tenant: str) -> dict[str, Absence]:
    return {
        row.person: Absence(from_=row.starts_at, until=row.ends_at, stand_in=row.stand_in)
        for row in conn.execute(select(absences).where(absences.c.tenant_id == tenant))
    }


def set_absence(conn: Connection, tenant: str, person: str, absence: Absence | None) -> None:
    touch(conn, tenant)
    replaced = (absences.c.person == person) | (absences.c.ends_at < clock(conn) - _ABSENCES_KEPT)
    conn.execute(absences.delete().where(absences.c.tenant_id == tenant, replaced))
    if absence:
        row = {"starts_at": absence.from_, "ends_at": absence.until, "stand_in": absence.stand_in}
        conn.execute(insert(absences).values(tenant_id=tenant, person=person, **row))


def calendar(conn: Connection, tenant: str) -> Calendar:
    stored = conn.scalar(select(directories.c.calendar).where(directories.c.tenant_id == tenant))
    return Calendar.model_validate_json(stored) if stored else Calendar()


def set_calendar(conn: Connection, tenant: str, calendar: Calendar) -> None:
    touch(conn, tenant)
    this = directories.c.tenant_id == tenant
    conn.execute(directories.update().where(this).values(calendar=calendar.model_dump_json()))


def org_chart(conn: Connection, tenant: str) -> OrgChart:
    return OrgChart(everyone(conn, Person, tenant), everyone(conn, Department, tenant))
