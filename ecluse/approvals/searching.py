"""Finding approvals. Each query walks one index in order, and stops when its page is full."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import timedelta
from typing import Any

from sqlalchemy import ColumnElement, Connection, FromClause, Select, Table, func, select

from ecluse.approvals.directory.org import Org
from ecluse.approvals.model.events import Event
from ecluse.approvals.model.filters import Filters, Listing
from ecluse.approvals.model.ids import first_id
from ecluse.approvals.model.views import ApprovalSummary, Count
from ecluse.approvals.rules import permissions
from ecluse.approvals.store import events, instances, tables, terms
from ecluse.values import Page

MAX_COUNT = 1000
_HISTORIES_AT_ONCE = 100
# An id tells when its caller made it, and `created_at` when the database did.
_CLOCKS_APART = timedelta(minutes=15)
_COLUMNS = {"entity_type", "entity_id", "status", "initiator", "subject"}
_rows = tables.instances.c


@dataclass(frozen=True, slots=True)
class _Source:
    """Some rows of an index, each of which names an approval."""

    id: ColumnElement[str]
    conditions: Sequence[Any]

    def ids(self) -> Select[str]:
        return select(self.id).where(*self.conditions)


def page(
    conn: Connection, org: Org, tenant: str, listing: Listing, actor: str | None
) -> Page[ApprovalSummary]:
    """The newest first. Someone who is no administrator finds only what they take part in."""
    query = _matching(conn, org, tenant, listing, actor, _outsider(actor, org))
    [id] = query.selected_columns
    if listing.after:
        query = query.where(id < listing.after)
    ids = conn.scalars(query.order_by(id.desc()).limit(listing.limit + 1)).all()
    found = instances.load_many(conn, ids[: listing.limit], with_data=False)
    items = [ApprovalSummary.model_validate(stored.approval) for stored in reversed(found)]
    return Page(items=items, next=items[-1].id if len(ids) > listing.limit else None)


def count(conn: Connection, org: Org, tenant: str, filters: Filters, actor: str | None) -> Count:
    """How many `page` would give in all."""
    found = _size(conn, _matching(conn, org, tenant, filters, actor, _outsider(actor, org)))
    return Count(count=min(found, MAX_COUNT), more=found > MAX_COUNT)


def newest(
    conn: Connection, org: Org, tenant: str, filters: Filters, reader: str | None, most: int
) -> Sequence[str]:
    """The ids of the last few approvals that pass the filters."""
    query = _matching(conn, org, tenant, filters, reader)
    return conn.scalars(query.order_by(query.selected_columns[0].desc()).limit(most)).all()


def trail(
    conn: Connection, org: Org, tenant: str, filters: Filters, reader: str | None, after: str
) -> list[Event]:
    """The histories of the next few approvals with an id past `after`, the oldest first."""
    query = _matching(conn, org, tenant, filters, reader).where(_rows.event_count > 0)
    [id] = query.selected_columns
    ids = conn.scalars(query.where(id > after).order_by(id).limit(_HISTORIES_AT_ONCE)).all()
    return events.histories(conn, ids)


def _matching(
    conn: Connection,
    org: Org,
    tenant: str,
    filters: Filters,
    reader: str | None,
    participant: str | None = None,
) -> Select[str]:
    """A query for the ids, but for those that are hidden from `reader`."""
    sources = _sources(tenant, filters, participant)
    if len(sources) > 1:
        sources.sort(key=lambda source: _size(conn, source.ids()))
    first, *others = sources or [_Source(_rows.id, ())]
    query = first.ids().where(_rows.tenant_id == tenant, *[first.id == _rows.id] * bool(sources))
    query = query.where(*(one.ids().where(one.id == first.id).exists() for one in others))
    equal = filters.model_dump(mode="json", include=_COLUMNS, exclude_none=True)
    query = query.where(*(_rows[name] == value for name, value in equal.items()))
    if reader:
        query = query.where(~instances.hidden_from(reader))
    if filters.stuck is not None:
        query = query.where(tables.IS_STUCK if filters.stuck else ~_rows.stuck)
    if filters.from_:
        start = org.calendar.start_of(filters.from_)
        query = query.where(_rows.created_at >= start, first.id >= first_id(start - _CLOCKS_APART))
    if filters.until:
        end = org.calendar.end_of(filters.until)
        query = query.where(_rows.created_at < end, first.id < first_id(end + _CLOCKS_APART))
    return query


def _sources(tenant: str, filters: Filters, participant: str | None) -> list[_Source]:
    def source(table: Table, **equal: str) -> tuple[FromClause, _Source]:
        rows = table.alias()
        conditions = [rows.c[name] == value for name, value in equal.items()]
        return rows, _Source(rows.c.instance_id, [rows.c.tenant_id == tenant, *conditions])

    found = [source(tables.terms, term=term)[1] for term in terms.wanted_by(filters)]
    # A subject is a participant, so their approvals need no index of their own.
    for person in {participant, filters.participant, filters.subject}:
        found += [source(tables.participants, person=person)[1]] if person else []
    if filters.assignee:
        rows, theirs = source(tables.participants, person=filters.assignee)
        waits = (rows.c.step.is_not(None), rows.c.urgency > 0)
        # As an expression, the id cannot tempt a planner to walk all that they ever took part in.
        found.append(_Source(theirs.id + "", [*theirs.conditions, *waits]))
    return found


def _size(conn: Connection, ids: Select[str]) -> int:
    """Up to one more than `MAX_COUNT`."""
    some = ids.order_by(ids.selected_columns[0].desc()).limit(MAX_COUNT + 1).subquery()
    return conn.scalar(select(func.count()).select_from(some)) or 0


def _outsider(actor: str | None, org: Org) -> str | None:
    """The actor, unless they may read what they have no part in."""
    return actor if actor and not permissions.active_person(actor, org).is_admin else None
