"""The built-in directory."""

from collections.abc import Callable, Collection, Sequence
from typing import Any, TypeVar

from pydantic import BaseModel
from sqlalchemy import Connection, Table, Text, bindparam, select
from sqlalchemy.dialects import postgresql, sqlite

from ecluse.approvals.directory.org import Department, OrgChart, Person
from ecluse.approvals.model.changes import Author, ChangeType, Fields
from ecluse.approvals.model.ids import new_id
from ecluse.approvals.model.reasons import because
from ecluse.approvals.store import changes
from ecluse.approvals.store.tables import departments, directories, erased_people, people, roles
from ecluse.auth.sessions import sessions
from ecluse.db.dialect import Among, Epoch
from ecluse.db.hints import hint
from ecluse.db.idempotency import digest
from ecluse.db.prepared import Prepared
from ecluse.db.rows import BulkInsert, insert_new
from ecluse.errors import Conflict
from ecluse.values import Page, Paging

Entry = TypeVar("Entry", Person, Department)

CHANGED = "directory"
_TABLES: dict[type, Table] = {Person: people, Department: departments}
_CHUNK = 5000
_TENANT = bindparam("tenant", type_=Text)

_ONE = {
    kind: Prepared(select(table.c.profile).filter_by(tenant_id=_TENANT, id=bindparam("id")))
    for kind, table in _TABLES.items()
}
_IS_ERASED = Prepared(select(erased_people.c.id).filter_by(tenant_id=_TENANT, id=bindparam("id")))
_SAVE = {table: BulkInsert(table, replace=True) for table in _TABLES.values()}
_TAKE_ROLE = Prepared(
    roles.delete().filter_by(tenant_id=_TENANT, person=bindparam("id"), role=bindparam("name"))
)
_FRESH = {"revision": bindparam("fresh", type_=Text), "review_at": Epoch()}
_TOUCH = {
    dialect.dialect.name: Prepared(
        dialect.insert(directories)
        .values(tenant_id=_TENANT, **_FRESH)
        .on_conflict_do_update(index_elements=["tenant_id"], set_=_FRESH)
    )
    for dialect in (postgresql, sqlite)
}
_HOLDERS = (
    select(people.c.profile)
    .join(roles, (roles.c.tenant_id == people.c.tenant_id) & (roles.c.person == people.c.id))
    .where(roles.c.tenant_id == _TENANT, roles.c.role == bindparam("role"))
    .order_by(roles.c.person)
)
_SOME_HOLDERS = (
    select(roles.c.person)
    .filter_by(tenant_id=_TENANT, role=bindparam("role"))
    .where(roles.c.person > bindparam("id"))
    .order_by(roles.c.person)
    .limit(20)
)
_AMONG = Prepared(
    select(people.c.profile)
    .where(people.c.tenant_id == _TENANT, Among(people.c.id, bindparam("ids")))
    .order_by(people.c.id)
)
_BY_EMAIL = Prepared(select(*people.c["tenant_id", "profile"]).filter_by(email=bindparam("email")))


def touch(conn: Connection, tenant: str) -> None:
    """Begin a change: other writers wait, caches lapse, and open approvals get reviewed."""
    _TOUCH[conn.dialect.name].fetch(conn, tenant=tenant, fresh=new_id())
    hint(conn, CHANGED)


def version_of(entry: BaseModel | None) -> str:
    """Return what stands for a profile, a department or a calendar as it is, or for its absence."""
    return digest(entry)


def check_version(based_on: str | None, old: BaseModel | None, new: BaseModel | None) -> None:
    """Refuse a change that was based on another version than the stored one, after `touch`.

    One that would leave the entry as it is undoes nothing, and passes.
    """
    if based_on is not None and version_of(old) not in (based_on, version_of(new)):
        raise because("stale_entry").as_error(Conflict)


def find(conn: Connection, kind: type[Entry], tenant: str, id: str) -> Entry | None:
    """Return the person or the department that has this id, if any does."""
    rows = _ONE[kind].fetch(conn, tenant=tenant, id=id)
    return kind.model_validate_json(rows[0].profile) if rows else None


def holders(conn: Connection, tenant: str, role: str) -> list[Person]:
    """Return the people who have a role."""
    profiles = conn.scalars(_HOLDERS, {"tenant": tenant, "role": role})
    return [Person.model_validate_json(profile) for profile in profiles]


def holders_until(
    conn: Connection, tenant: str, role: str, is_last: Callable[[Person], bool]
) -> list[Person]:
    """Return a role's holders, by id, up to the first for whom `is_last` holds."""
    found, after = list[Person](), ""
    while ids := conn.scalars(_SOME_HOLDERS, {"tenant": tenant, "role": role, "id": after}).all():
        for person in people_among(conn, tenant, ids):
            found.append(person)
            if is_last(person):
                return found
        after = ids[-1]
    return found


def people_among(conn: Connection, tenant: str, ids: Collection[str]) -> list[Person]:
    """Return the people who have these ids, in the order of their ids."""
    rows = _AMONG.fetch(conn, tenant=tenant, ids=list(ids)) if ids else ()
    return [Person.model_validate_json(row.profile) for row in rows]


def with_email(conn: Connection, tenant: str | None, email: str) -> list[tuple[str, Person]]:
    """Return whoever has this address, in any case, with their tenant. None is all tenants."""
    return [
        (owner, Person.model_validate_json(profile))
        for owner, profile in _BY_EMAIL.fetch(conn, email=_folded(email))
        if owner == (tenant or owner)
    ]


def everyone(conn: Connection, kind: type[Entry], tenant: str) -> dict[str, Entry]:
    """Return all of a tenant's people, or all its departments, by id."""
    table = _TABLES[kind]
    query = select(table.c.id, table.c.profile).where(table.c.tenant_id == tenant)
    return {id: kind.model_validate_json(text) for id, text in conn.execute(query.order_by("id"))}


def page(conn: Connection, kind: type[Entry], tenant: str, paging: Paging) -> Page[Entry]:
    """Return a page of a tenant's people or departments, by id."""
    table = _TABLES[kind]
    query = select(table.c.profile).where(
        table.c.tenant_id == tenant, table.c.id > (paging.after or "")
    )
    profiles = conn.scalars(query.order_by(table.c.id).limit(paging.limit + 1)).all()
    items = [kind.model_validate_json(profile) for profile in profiles[: paging.limit]]
    return Page(items=items, next=items[-1].id if len(profiles) > paging.limit else None)


def erased(conn: Connection, tenant: str, id: str | None = None) -> set[str]:
    """The ids of those who were erased: all of them, or this one if it is."""
    if id:
        return {row.id for row in _IS_ERASED.fetch(conn, tenant=tenant, id=id)}
    return set(conn.scalars(select(erased_people.c.id).filter_by(tenant_id=tenant)))


def put(
    conn: Connection, tenant: str, author: Author, edits: Sequence[tuple[Entry | None, Entry]]
) -> None:
    """Add or replace entries of one kind, after `touch`. Each comes with what it replaces."""
    for start in range(0, len(edits), _CHUNK):
        chunk = edits[start : start + _CHUNK]
        table = _TABLES[type(chunk[0][1])]
        _SAVE[table].defer(conn, [_row(tenant, new) for _, new in chunk])
        if table is people:
            _sign_out(conn, tenant, chunk)
            _index_roles(conn, tenant, chunk)
        kind = ChangeType.PERSON if table is people else ChangeType.DEPARTMENT
        trail = ((new.id, _fields(old), _fields(new)) for old, new in chunk)
        changes.record(conn, tenant, author, kind, trail)


def _row(tenant: str, entry: Entry) -> tuple[str | None, ...]:
    row: tuple[str, ...] = (tenant, entry.id, entry.model_dump_json())
    return (*row, entry.email and _folded(entry.email)) if isinstance(entry, Person) else row


def _folded(address: str) -> str:
    # Only ASCII's case is ignored: a Kelvin sign must not pass for a K.
    return address.encode().lower().decode()


def _fields(entry: Entry | None) -> Fields | None:
    return entry.model_dump(exclude={"id"}) if entry else None


def _sign_out(conn: Connection, tenant: str, edits: Sequence[tuple[Any, Any]]) -> None:
    """End the sessions and links of who leaves, or loses the address that links were sent to."""
    if ended := [
        new.id
        for old, new in edits
        if not new.active or (old and old.email not in (None, new.email))
    ]:
        conn.execute(
            sessions.delete().where(sessions.c.tenant == tenant, sessions.c.actor.in_(ended))
        )


def _index_roles(conn: Connection, tenant: str, edits: Sequence[tuple[Any, Any]]) -> None:
    had, have = (
        {(one.id, r) for one in side if one for r in one.roles} for side in zip(*edits, strict=True)
    )
    _TAKE_ROLE.defer(conn, [{"tenant": tenant, "id": id, "name": role} for id, role in had - have])
    if rows := [{"tenant_id": tenant, "person": id, "role": role} for id, role in have - had]:
        insert_new(conn, roles, rows)


def org_chart(conn: Connection, tenant: str) -> OrgChart:
    """Return all of a tenant's people and departments."""
    return OrgChart(everyone(conn, Person, tenant), everyone(conn, Department, tenant))
