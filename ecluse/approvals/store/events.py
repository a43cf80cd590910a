"""The stored events: each approval's history, and each tenant's feed."""

from collections.abc import Callable, Sequence
from typing import Any

from pydantic import TypeAdapter
from sqlalchemy import Connection, Integer, Row, bindparam, insert, select

from ecluse.approvals.model import data
from ecluse.approvals.model.events import Event
from ecluse.approvals.store.tables import events
from ecluse.approvals.store.totals import LAST_EVENT
from ecluse.db.hints import hint
from ecluse.db.prepared import Prepared

APPENDED = "approval-events"

_EVENT = TypeAdapter(Event)
_COLUMNS = ("approval_id", "at", "actor", "comment")
_NOT_DETAILS = {"id", "tenant", "type", *_COLUMNS}
_INSERT = Prepared(
    insert(events).values(
        tenant_id=bindparam("tenant"), id=LAST_EVENT - bindparam("later", type_=Integer)
    )
)
_HISTORY = Prepared(
    select(events).where(events.c.approval_id == bindparam("approval")).order_by(events.c.id)
)
_FEED = Prepared(
    select(events)
    .where(events.c.tenant_id == bindparam("tenant"), events.c.id > bindparam("after"))
    .order_by(events.c.id)
    .limit(bindparam("most"))
)


def append(conn: Connection, new: Sequence[Event]) -> None:
    """They must have been counted, which gives them their ids."""
    rows = [
        {name: getattr(event, name) for name in _COLUMNS}
        | {"later": len(new) - number, "tenant": event.tenant, "type": event.type.value}
        | {"details": _EVENT.dump_json(event, exclude=_NOT_DETAILS).decode()}
        for number, event in enumerate(new, 1)
    ]
    _INSERT.defer(conn, rows)
    hint(conn, APPENDED)


def ask_history(conn: Connection, approval_id: str) -> Callable[[], list[Event]]:
    answer = _HISTORY.send(conn, approval=approval_id)
    return lambda: [_event(row) for row in answer().rows]


def feed(conn: Connection, tenant: str, after: int, most: int) -> list[Event]:
    rows = _FEED.fetch(conn, tenant=tenant, after=after, most=most)
    return [_event(row) for row in rows]


def _event(row: Row[Any]) -> Event:
    return _EVENT.validate_python(
        data.load(row.details) | row._asdict() | {"tenant": row.tenant_id}
    )
