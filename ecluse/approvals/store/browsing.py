"""Reads what the console's pages show of requests and circuits, and no rule needs."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from sqlalchemy import Connection, bindparam, exists, func, select

from ecluse.approvals.model.actions import Action
from ecluse.approvals.model.steps import OnRejection
from ecluse.approvals.store import instances, participants, tables
from ecluse.approvals.store.tables import definitions
from ecluse.db.dialect import Among

_requests = tables.instances.c


@dataclass(frozen=True, slots=True)
class Underway:
    """The actions that await a worker, and what a rejection or a revocation would do now."""

    actions: list[Action]
    on_rejection: OnRejection
    pipeline: str | None  # whose message asked for the approval, and stops if it is revoked
    makes_title: bool  # a pipeline or the circuit does, from the data


def underway(conn: Connection, tenant: str, id: str) -> Underway:
    """Return what is underway on an approval. The caller checks who may read it."""
    stored = instances.load(conn, id, tenant)
    step = stored.approval.open_step
    actions = [action for action in stored.actions if isinstance(action, Action)]
    on_rejection = step.rule.on_rejection if step else OnRejection.STOP
    origin = stored.approval.origin
    makes_title = bool(origin or stored.approval.data_rules.title)
    return Underway(actions, on_rejection, origin.pipeline if origin else None, makes_title)


def waiting_actions(conn: Connection, tenant: str, ids: Sequence[str]) -> list[tuple[str, Action]]:
    """Return the actions on these approvals that await a worker, each after its approval's id."""
    waiting = select(_requests.id).where(_requests.id.in_(ids), _requests.actions.is_not(None))
    return [
        (id, action)
        for id in conn.scalars(waiting).all()
        for action in underway(conn, tenant, id).actions
    ]


def rejected_before(conn: Connection, tenant: str, ids: Sequence[str]) -> Sequence[str]:
    """Return those of these approvals whose entity has had a request rejected, by anyone."""
    other = tables.instances.alias().c
    same = (other.entity_id == _requests.entity_id, other.entity_type + "" == _requests.entity_type)
    # As expressions, the type and the status cannot draw a planner away from the entity's index.
    was_rejected = exists().where(other.tenant_id == tenant, *same, other.status + "" == "REJECTED")
    return conn.scalars(select(_requests.id).where(_requests.id.in_(ids), was_rejected)).all()


def titles_waiting_on(conn: Connection, tenant: str, person: str, reader: str) -> dict[str, str]:
    """Return, by id, the titles of the requests whose open step is this person's."""
    return titles(conn, dict(participants.waiting_on(conn, tenant, person, reader)))


def titles(conn: Connection, ids: Iterable[str]) -> dict[str, str]:
    """Return what each of these requests is called, in the order of their ids."""
    title = func.coalesce(_requests.title, _requests.entity_type + " " + _requests.entity_id)
    query = select(_requests.id, title).where(Among(_requests.id, bindparam("ids")))
    return dict(conn.execute(query.order_by(_requests.id), {"ids": list(ids)}).all())


def retired_circuits(conn: Connection, tenant: str) -> dict[str, int]:
    """The last version of each of the tenant's circuits that has no live one."""
    query = select(*definitions.c["key", "version", "is_active"]).filter_by(tenant_id=tenant)
    last = {row.key: row for row in conn.execute(query.order_by("key", "version"))}
    return {key: row.version for key, row in last.items() if not row.is_active}


def circuit_names(conn: Connection, tenant: str) -> dict[str, str]:
    """Return the name of each circuit that the tenant's requests can have, retired ones included.

    It is that of the version in force, or else of the last one, and the key if that has none.
    """
    columns = definitions.c
    is_theirs = (columns.tenant_id == tenant) | columns.tenant_id.is_(None)
    query = select(columns.key, columns.name).where(is_theirs)
    by_weight = query.order_by("key", "is_active", columns.tenant_id.is_not(None), "version")
    return {key: name or key for key, name in conn.execute(by_weight)}
