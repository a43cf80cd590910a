"""Stored circuits. A tenant of None means the global ones."""

from collections.abc import Callable
from typing import Any

from pydantic import TypeAdapter
from sqlalchemy import ColumnElement, Connection, Row, bindparam, func, insert, or_, select

from ecluse.approvals.model import data
from ecluse.approvals.model.changes import Author, ChangeType, Fields
from ecluse.approvals.model.circuits import Circuit, PublishedCircuit
from ecluse.approvals.model.ids import new_id
from ecluse.approvals.model.reasons import because
from ecluse.approvals.model.steps import Step
from ecluse.approvals.store import changes
from ecluse.approvals.store.tables import definitions, step_definitions
from ecluse.db.dialect import clock
from ecluse.db.prepared import Prepared
from ecluse.errors import Conflict, NotFound, suggest
from ecluse.values import MAX_PAGE, Page, Paging

_STEP_COLUMNS = {"name", "approver_type", "is_optional", "on_rejection"}
_OPTIONS: dict[str, TypeAdapter[Any]] = {
    name: TypeAdapter(Circuit.model_fields[name].rebuild_annotation())
    for name in ("form", "computed", "title", "started_by")
}
_CACHED = 2000

_ACTIVE = (
    select(definitions)
    .where(
        or_(definitions.c.tenant_id == bindparam("tenant"), definitions.c.tenant_id.is_(None)),
        definitions.c.is_active,
    )
    .order_by(definitions.c.key, definitions.c.tenant_id.is_(None))
)
_CURRENT = Prepared(
    _ACTIVE.with_only_columns(definitions.c.id).where(definitions.c.key == bindparam("key"))
)

_versions: dict[str, PublishedCircuit] = {}


def publish(
    conn: Connection,
    tenant: str | None,
    author: Author,
    key: str,
    circuit: Circuit,
    based_on: str | None,
) -> PublishedCircuit:
    """Add the next version, which replaces the others for new approvals."""
    changes.lock(conn, tenant)
    _check_in_force(conn, tenant, key, based_on)
    id, same = new_id(), _versions_of(tenant, key)
    version = (conn.scalar(select(func.max(definitions.c.version)).where(same)) or 0) + 1
    before = _deactivate(conn, same)
    row = {"id": id, "tenant_id": tenant, "key": key, "version": version, "is_active": True}
    row |= circuit.model_dump(exclude={"steps", *_OPTIONS}, include=set(Circuit.model_fields))
    row["options"] = data.dump(circuit.model_dump(include=set(_OPTIONS), exclude_defaults=True))
    row["amendable"] = None if circuit.amendable is None else data.dump(circuit.amendable)
    conn.execute(insert(definitions).values(**row, published_at=clock(conn)))
    edit = (key, before, {"version": version})
    changes.record(conn, tenant, author, ChangeType.PUBLISHED, [edit])
    steps = [
        {
            "definition_id": id,
            "number": number,
            "options": data.dump(step.model_dump(exclude=_STEP_COLUMNS, exclude_defaults=True)),
            **step.model_dump(mode="json", include=_STEP_COLUMNS),
        }
        for number, step in enumerate(circuit.steps, 1)
    ]
    conn.execute(insert(step_definitions), steps)
    return by_id(conn, id)


def retire(
    conn: Connection, tenant: str | None, author: Author, key: str, based_on: str | None
) -> None:
    """No approval starts on it any more."""
    changes.lock(conn, tenant)
    _check_in_force(conn, tenant, key, based_on)
    if not (before := _deactivate(conn, _versions_of(tenant, key), retired_at=clock(conn))):
        owner = "global circuit" if tenant is None else "circuit of this tenant's own"
        raise NotFound(f"no {owner} is published as {key!r}", code="unknown_circuit")
    changes.record(conn, tenant, author, ChangeType.RETIRED, [(key, before, None)])


def identity(circuit: PublishedCircuit | None) -> str:
    """Return what stands for a version. A global circuit and a tenant's own count theirs apart."""
    if circuit is None:
        return ""
    return f"{'global' if circuit.is_global else 'own'}/{circuit.key}/{circuit.version}"


def _check_in_force(conn: Connection, tenant: str | None, key: str, based_on: str | None) -> None:
    """Refuse a change that was based on another version than the one in force."""
    if based_on is None:
        return
    row = conn.execute(_ACTIVE.where(definitions.c.key == key), {"tenant": tenant}).first()
    if identity(by_id(conn, row.id) if row else None) != based_on:
        raise because("stale_entry").as_error(Conflict)


def _deactivate(conn: Connection, versions: ColumnElement[bool], **values: Any) -> Fields | None:
    """Gives the version that was active, as the trail of changes holds it."""
    active = definitions.update().where(versions, definitions.c.is_active)
    found = conn.scalars(active.values(is_active=False, **values).returning(definitions.c.version))
    return next(({"version": version} for version in found.all()), None)


def ask_current_id(conn: Connection, tenant: str | None, key: str) -> Callable[[], str]:
    """The version that a new approval would use. A tenant's own hides the global one."""
    answer = _CURRENT.send(conn, tenant=tenant, key=key)

    def current_id() -> str:
        if rows := answer().rows:
            return str(rows[0].id)
        keys = {row.key for row in conn.execute(_ACTIVE.limit(50), {"tenant": tenant})}
        raise NotFound(
            f"no circuit is published as {key!r}; {suggest(key, keys)}", code="unknown_circuit"
        )

    return current_id


def read(conn: Connection, tenant: str | None, key: str, version: int | None) -> PublishedCircuit:
    """Return a version of a circuit, or the current one. A tenant's own hides a global one."""
    if version is None:
        return by_id(conn, ask_current_id(conn, tenant, key)())
    for owner in (tenant, None):
        query = select(definitions).where(
            _versions_of(owner, key), definitions.c.version == version
        )
        if row := conn.execute(query).first():
            return by_id(conn, row.id).model_copy(update={"retired_at": row.retired_at})
    raise NotFound(f"circuit {key!r} has no version {version}", code="unknown_circuit")


def page(conn: Connection, tenant: str | None, paging: Paging) -> Page[PublishedCircuit]:
    """Return a page of the circuits in force, by key."""
    # Each key has up to two rows, the tenant's first.
    query = _ACTIVE.where(definitions.c.key > (paging.after or "")).limit(2 * paging.limit + 1)
    ids: dict[str, str] = {}
    for row in conn.execute(query, {"tenant": tenant}).all():
        ids.setdefault(row.key, row.id)
    items = [by_id(conn, id) for id in list(ids.values())[: paging.limit]]
    return Page(items=items, next=items[-1].key if len(ids) > paging.limit else None)


def in_force(conn: Connection, tenant: str) -> list[PublishedCircuit]:
    """The circuits on which the tenant's new approvals start, global ones included."""
    return page(conn, tenant, Paging(limit=MAX_PAGE)).items


def by_id(conn: Connection, id: str) -> PublishedCircuit:
    """A version as it was published. It never changes, so each process reads it once."""
    if (circuit := _versions.get(id)) is None:
        if len(_versions) >= _CACHED:
            _versions.clear()
        circuit = _versions[id] = _load(conn, id)
    return circuit


def _load(conn: Connection, id: str) -> PublishedCircuit:
    row = conn.execute(select(definitions).where(definitions.c.id == id)).one()
    steps = select(step_definitions).where(step_definitions.c.definition_id == id)
    options = data.load(row.options or "{}").items()
    circuit = Circuit.model_construct(
        **{name: _OPTIONS[name].validate_python(value) for name, value in options},
        entity_type=row.entity_type,
        name=row.name,
        distinct_approvers=row.distinct_approvers,
        subject_can_read=row.subject_can_read,
        amendable=row.amendable and data.load(row.amendable),
        steps=[_step(step) for step in conn.execute(steps.order_by(step_definitions.c.number))],
    )
    return circuit.as_version(row.key, row.version, row.tenant_id is None, row.published_at)


def _step(row: Row[Any]) -> Step:
    """Its `hide` is not checked again, as 0.2.0 published names that would now be refused."""
    options = data.load(row.options) | {name: getattr(row, name) for name in _STEP_COLUMNS}
    hide = options.pop("hide", [])
    return Step.model_validate(options).model_copy(update={"hide": hide})


def _versions_of(tenant: str | None, key: str) -> ColumnElement[bool]:
    return (definitions.c.tenant_id == tenant) & (definitions.c.key == key)
