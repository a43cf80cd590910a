"""Deleting a tenant, in transactions short enough to hold no other tenant up.

Approvals go before people: without its people, an open approval could skip an optional step
and pass.
"""

from collections.abc import Callable, Sequence
from enum import StrEnum
from typing import Any

from sqlalchemy import Column, ColumnElement, Connection, Table, bindparam, exists, select, tuple_

from ecluse.approvals.store import changes, files, tables
from ecluse.auth.codes import codes
from ecluse.auth.keys import api_keys
from ecluse.auth.sessions import sessions
from ecluse.db.hints import hint
from ecluse.db.idempotency import answers
from ecluse.db.prepared import Prepared
from ecluse.db.rows import insert_new
from ecluse.errors import Conflict

# Hinted when some workflows are to be ended.
ENDINGS = "approval-endings"

_APPROVALS_AT_ONCE = 200
_ROWS_AT_ONCE = 2000
_approvals, _circuits = tables.instances.c, tables.definitions.c
_directory = tables.directories.c
_IS_ERASING = Prepared(
    select(_directory.erasing).where(
        _directory.tenant_id == bindparam("tenant"), _directory.erasing
    )
)


class Operation(StrEnum):
    """What a tenant's idempotency keys are kept for."""

    START = "start"
    ACTIONS = "actions"
    REASSIGN = "reassign"
    IMPORT = "import"
    ABSENCES = "absences"
    WEBHOOKS = "webhooks"
    EMAIL = "email"

    def scope(self, tenant: str) -> str:
        """Keys belong to one tenant and one operation."""
        return f"{self}/{tenant}"


def lock_out(conn: Connection, tenant: str) -> bool:
    """End its keys and sessions, and refuse its starts. Says whether anything is stored for it."""
    ended = [
        table.delete().where(table.c.tenant == tenant) for table in (api_keys, sessions, codes)
    ]
    count = sum(conn.execute(statement).rowcount for statement in ended)
    stored = (conn.scalar(select(exists().where(which))) for _, which in _rows_of(tenant))
    if not (count or some_approvals(conn, tenant) or any(stored)):
        return False
    changes.lock(conn, tenant)
    conn.execute(
        tables.directories.update().where(_directory.tenant_id == tenant), {"erasing": True}
    )
    return True


def check_not_erasing(conn: Connection, tenant: str) -> Callable[[], None]:
    """Return a function that raises `Conflict` if its deletion has begun, and not ended."""
    answer = _IS_ERASING.send(conn, tenant=tenant)

    def check() -> None:
        if answer().rows:
            raise Conflict(f"the tenant {tenant!r} is being erased", code="tenant_erased")

    return check


def some_approvals(conn: Connection, tenant: str) -> Sequence[str]:
    """The next to delete: the newest, which are the likeliest to be open."""
    query = select(_approvals.id).where(_approvals.tenant_id == tenant)
    return conn.scalars(query.order_by(_approvals.id.desc()).limit(_APPROVALS_AT_ONCE)).all()


def delete_approvals(conn: Connection, ids: Sequence[str]) -> None:
    """Delete approvals with their steps and events. A worker then ends their open workflows."""
    these = select(_approvals.id, _approvals.closed_at).where(_approvals.id.in_(ids))
    locked = conn.execute(these.order_by(_approvals.id).with_for_update()).all()
    keys: list[Column[Any]] = [tables.events.c.approval_id, tables.step_instances.c.instance_id]
    for key in (*keys, _approvals.id):
        conn.execute(key.table.delete().where(key.in_(ids)))
    if still_open := [{"approval_id": row.id} for row in locked if row.closed_at is None]:
        insert_new(conn, tables.endings, still_open)
        hint(conn, ENDINGS)


def delete_some_more(conn: Connection, tenant: str) -> bool:
    """Delete some of what is left once its approvals are gone. False if nothing was."""
    # The lock waits out a start that is under way on one of its circuits.
    own = select(_circuits.id).where(_circuits.tenant_id == tenant)
    conn.execute(own.with_for_update())
    if some_approvals(conn, tenant) or files.remove_of_tenant(conn, tenant):
        return True
    return any(_delete_some(conn, table, which) for table, which in _rows_of(tenant))


def workflows_to_end(conn: Connection, most: int) -> Sequence[str]:
    """The ids of deleted approvals whose workflows may still run."""
    return conn.scalars(select(tables.endings.c.approval_id).limit(most)).all()


def forget_workflows(conn: Connection, approval_ids: Sequence[str]) -> None:
    """Note that these have been ended."""
    conn.execute(tables.endings.delete().where(tables.endings.c.approval_id.in_(approval_ids)))


def _rows_of(tenant: str) -> list[tuple[Table, ColumnElement[bool]]]:
    """In the order of their deletion."""
    own = select(_circuits.id).where(_circuits.tenant_id == tenant)
    by_tenant = (
        *(tables.webhooks, tables.totals, tables.subscriptions, tables.participants),
        *(tables.attachments, tables.files, tables.slack_messages, tables.deferred_emails),
        *(tables.scim_members, tables.scim_values, tables.scim_resources),
        *(tables.terms, tables.tallies, tables.calendars, tables.digests, tables.reads),
        *(tables.definitions, tables.absences, tables.roles, tables.people, tables.erased_people),
        *(tables.departments, tables.changes, tables.former_messages, tables.directories),
    )
    return [
        (tables.step_definitions, tables.step_definitions.c.definition_id.in_(own)),
        *((table, table.c.tenant_id == tenant) for table in by_tenant),
        (answers, answers.c.scope.in_([operation.scope(tenant) for operation in Operation])),
        *((table, table.c.tenant == tenant) for table in (sessions, codes)),
    ]


def _delete_some(conn: Connection, table: Table, which: ColumnElement[bool]) -> bool:
    some = select(*table.primary_key).where(which).limit(_ROWS_AT_ONCE)
    return bool(conn.execute(table.delete().where(tuple_(*table.primary_key).in_(some))).rowcount)
