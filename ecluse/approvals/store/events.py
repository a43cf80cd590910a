"""The stored events: each approval's history, and each tenant's feed."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Any

from pydantic import TypeAdapter
from sqlalchemy import Connection, Integer, Row, bindparam, exists, insert, select

from ecluse.approvals.model import data
from ecluse.approvals.model.events import DECISIONS, Event
from ecluse.approvals.model.reasons import Reason, because, explained
from ecluse.approvals.store.instances import hidden_from
from ecluse.approvals.store.tables import events, instances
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
# The title stays with its approval, so that a redaction has one place to remove it from.
_TITLE = select(instances.c.title).where(instances.c.id == events.c.approval_id)
_EVENTS = select(events, _TITLE.scalar_subquery().label("title"))
_HISTORY = Prepared(
    _EVENTS.where(events.c.approval_id == bindparam("approval")).order_by(events.c.id)
)
_FEED = (
    _EVENTS.where(events.c.tenant_id == bindparam("tenant"), events.c.id > bindparam("after"))
    .order_by(events.c.id)
    .limit(bindparam("most"))
)
_WHOLE_FEED = Prepared(_FEED)


def append(conn: Connection, new: Sequence[Event]) -> None:
    """Add events to the feed. `totals.count` must come first, since it gives them their ids."""
    rows = [
        {name: getattr(event, name) for name in _COLUMNS}
        | {"later": len(new) - number, "tenant": event.tenant, "type": event.type.value}
        | {"details": _details(event)}
        for number, event in enumerate(new, 1)
    ]
    _INSERT.defer(conn, rows)
    hint(conn, APPENDED)


def ask_history(conn: Connection, approval_id: str) -> Callable[[], list[Event]]:
    """Send the query for an approval's events, and return a function that gives them."""
    answer = _HISTORY.send(conn, approval=approval_id)
    return lambda: [_event(row) for row in answer().rows]


def blank_refusals(conn: Connection, history: Sequence[Event]) -> None:
    """Remove why these events' actions were refused, which may quote data. The codes stay."""
    for event in (one for one in history if one.refusal):
        blank = replace(event, **explained(because("redacted")))
        this = events.update().filter_by(tenant_id=event.tenant, id=event.id)
        conn.execute(this.values(details=_details(replace(blank, title=None))))


def histories(conn: Connection, ids: Sequence[str]) -> list[Event]:
    """Return the events of several approvals, one approval after the other."""
    query = _EVENTS.where(events.c.approval_id.in_(ids)).order_by(*events.c["approval_id", "id"])
    return list(map(_event, conn.execute(query)))


def decisions(conn: Connection, ids: Sequence[str], person: str) -> list[Event]:
    """Return what a person decided on these approvals, or had decided for them, in order."""
    query = _EVENTS.where(events.c.approval_id.in_(ids), events.c.type.in_(DECISIONS))
    found = map(_event, conn.execute(query.order_by(*events.c["approval_id", "id"])))
    return [one for one in found if person in (one.actor, one.on_behalf_of)]


def feed(
    conn: Connection, tenant: str, after: int, most: int, reader: str | None = None
) -> list[Event]:
    """Return a tenant's events in order, except those of requests hidden from `reader`."""
    page = {"tenant": tenant, "after": after, "most": most}
    if reader is None:
        return list(map(_event, _WHOLE_FEED.fetch(conn, **page)))
    hidden = exists().where(instances.c.id == events.c.approval_id, hidden_from(reader))
    return list(map(_event, conn.execute(_FEED.where(~hidden), page)))


def _details(event: Event) -> str:
    worded = {"reason"} if event.reason_code else set()
    return _EVENT.dump_json(event, exclude=_NOT_DETAILS | worded, exclude_defaults=True).decode()


def _event(row: Row[Any]) -> Event:
    fields = data.load(row.details) | row._asdict() | {"tenant": row.tenant_id}
    if code := fields.get("reason_code"):
        fields["reason"] = str(Reason(code, fields.get("reason_values", {})))
    return _EVENT.validate_python(fields)
