"""The stored events: each approval's history, and each tenant's feed."""

from collections.abc import Sequence
from typing import Any

from pydantic import TypeAdapter
from sqlalchemy import Connection, Row, bindparam, insert, select

from ecluse.approvals import data
from ecluse.approvals.events import Event
from ecluse.approvals.tables import events
from ecluse.db.dialect import defer
from ecluse.db.hints import hint

APPENDED = "approval-events"

_EVENT = TypeAdapter(Event)
_COLUMNS = ("approval_id", "at", "actor", "comment")
_NOT_DETAILS = {"id", "tenant", "type", *_COLUMNS}
_INSERT = insert(events)
_HISTORY = (
    select(events)
    .where(events.c.approval_id == bindparam("approval"), events.c.id <= bindparam("last"))
    .order_by(events.c.id)
)
_FEED = (
    select(events)
    .where(events.c.tenant_id == bindparam("tenant"), events.c.id > bindparam("after"))
    .order_by(events.c.id)
    .limit(bindparam("most"))
)


def append(conn: Connection, new: Sequence[Event], last_id: int) -> None:
    rows = [
        {name: getattr(event, name) for name in _COLUMNS}
        | {"id": id, "tenant_id": event.tenant, "type": event.type.value}
        | {"details": _EVENT.dump_json(event, exclude=_NOT_DETAILS).decode()}
        for id, event in enumerate(new, last_id - len(new) + 1)
    ]
    defer(conn, _INSERT, rows)
    hint(conn, APPENDED)


def history(conn: Connection, approval_id: str, last_id: int = 2**62) -> list[Event]:
    if not last_id:
        return []
    rows = conn.execute(_HISTORY, {"approval": approval_id, "last": last_id})
    return [_event(row) for row in rows]


def feed(conn: Connection, tenant: str, after: int, most: int) -> list[Event]:
    rows = conn.execute(_FEED, {"tenant": tenant, "after": after, "most": most})
    return [_event(row) for row in rows]


def _event(row: Row[Any]) -> Event:
    return _EVENT.validate_python(
        data.load(row.details) | row._asdict() | {"tenant": row.tenant_id}
    )
