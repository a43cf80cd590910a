"""Sums by day and by month, which keep the report quick however many approvals a period has."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from datetime import date, datetime, timedelta

from sqlalchemy import BigInteger, Connection, cast, func, select, union_all

from ecluse.approvals.directory.calendar import Calendar
from ecluse.approvals.model.events import Event
from ecluse.approvals.model.filters import Period
from ecluse.approvals.model.reports import (
    WAITING,
    Report,
    Tally,
    report_of,
    tallies_of,
    waiting_tally,
)
from ecluse.approvals.model.state import Instance
from ecluse.approvals.store import events, instances, tables
from ecluse.db.rows import BulkInsert

_DAY = timedelta(days=1)
_NOW = "now"  # In place of a day or a month, for the steps that are open.
_sums = tables.tallies.c
_ADD = BulkInsert(tables.tallies, add=True)


def add(
    conn: Connection, before: Instance, after: Instance, new: Sequence[Event], calendar: Calendar
) -> None:
    """Count new events. Call it after `totals.count`, whose lock gives writers their turns."""
    found = ((calendar.day_of(e.at), tally) for e in new for tally in tallies_of(after, e))
    was, now = waiting_tally(before), waiting_tally(after)
    waits = filter(None, (was and was.negated(), now)) if was != now else ()
    add_up(conn, after.tenant, found, waits)


def add_up(
    conn: Connection, tenant: str, found: Iterable[tuple[date, Tally]], waits: Iterable[Tally] = ()
) -> None:
    """Add each tally to its day and to its month, and the `waits` to the steps that are open."""
    dated = [(span, tally) for day, tally in found for span in (str(day), _month(day))]
    sums = defaultdict[tuple[str, ...], tuple[int, float]](lambda: (0, 0.0))
    for span, tally in (*dated, *((_NOW, tally) for tally in waits)):
        key = (span, *tally[:4])
        sums[key] = (sums[key][0] + tally.times, sums[key][1] + tally.seconds)
    _ADD.defer(conn, [(tenant, *key, *total) for key, total in sums.items()])


def report(
    conn: Connection,
    tenant: str,
    period: Period,
    calendar: Calendar,
    reader: str | None,
    now: datetime,
) -> Report:
    """Return the figures for the period's days, without the requests hidden from `reader`."""
    first, last = period.days(calendar)
    days = (first or date(1970, 1, 1), last or date(3000, 12, 31))
    key = _sums["circuit", "step", "approver", "outcome"]
    sums = select(
        *key, cast(func.sum(_sums["count"]), BigInteger), func.sum(_sums.seconds)
    ).group_by(*key)
    has_today = days[0] <= calendar.day_of(now) <= days[1]
    spans = [*_spans(*days), (_NOW, _NOW)] if has_today else _spans(*days)
    queries = (sums.where(_sums.tenant_id == tenant, _sums.span.between(*span)) for span in spans)
    found = [Tally._make(row) for row in conn.execute(union_all(*queries))]
    for approval in _hidden(conn, tenant, reader) if reader else ():
        for event in events.ask_history(conn, approval.id)():
            if days[0] <= calendar.day_of(event.at) <= days[1]:
                found += [one.negated() for one in tallies_of(approval, event)]
        if has_today and (waits := waiting_tally(approval)):
            found.append(waits.negated())
    return report_of(
        first, last, (_waited(one, now) if one.outcome == WAITING else one for one in found)
    )


def _waited(waiting: Tally, now: datetime) -> Tally:
    """From a sum of the times at which steps opened, to how long they have waited in all."""
    return waiting._replace(seconds=waiting.times * int(now.timestamp()) - waiting.seconds)


def _spans(first: date, last: date) -> list[tuple[str, str]]:
    """The ranges that make up these days: whole months, and the days at each end."""
    start = ((first - _DAY).replace(day=1) + 31 * _DAY).replace(day=1)
    end = (last + _DAY).replace(day=1)
    if start >= end:
        return [(str(first), str(last))]
    months = (_month(start), _month(end - _DAY))
    return [(str(first), str(start - _DAY)), months, (str(end), str(last))]


def _month(day: date) -> str:
    return f"month {day:%Y-%m}"


def _hidden(conn: Connection, tenant: str, reader: str) -> Iterator[Instance]:
    theirs, id = tables.participants.c, tables.instances.c.id
    query = select(id).where(
        theirs.tenant_id == tenant, theirs.person == reader, theirs.instance_id == id
    )
    for found in conn.scalars(query.where(instances.hidden_from(reader))).all():
        yield instances.load(conn, found).approval
