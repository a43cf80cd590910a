"""Sums by day and by month, which keep the report quick however many approvals a period has."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from datetime import date, timedelta

from sqlalchemy import BigInteger, Connection, cast, func, select, union_all

from ecluse.approvals.directory.calendar import Calendar
from ecluse.approvals.model.events import Event
from ecluse.approvals.model.filters import Period
from ecluse.approvals.model.reports import Report, Tally, report_of, tallies_of
from ecluse.approvals.model.state import Instance
from ecluse.approvals.store import events, instances, tables
from ecluse.db.rows import BulkInsert

_DAY = timedelta(days=1)
_sums = tables.tallies.c
_ADD = BulkInsert(tables.tallies, add=True)


def add(conn: Connection, approval: Instance, new: Sequence[Event], calendar: Calendar) -> None:
    """Count new events. Call it after `totals.count`, whose lock gives writers their turns."""
    found = ((calendar.day_of(e.at), tally) for e in new for tally in tallies_of(approval, e))
    add_up(conn, approval.tenant, found)


def add_up(conn: Connection, tenant: str, found: Iterable[tuple[date, Tally]]) -> None:
    """Add each to its day and to its month."""
    sums = defaultdict[tuple[str, ...], tuple[int, float]](lambda: (0, 0.0))
    for day, tally in found:
        for key in ((span, *tally[:4]) for span in (str(day), _month(day))):
            sums[key] = (sums[key][0] + tally.times, sums[key][1] + tally.seconds)
    _ADD.defer(conn, [(tenant, *key, *total) for key, total in sums.items()])


def report(
    conn: Connection, tenant: str, period: Period, calendar: Calendar, reader: str | None
) -> Report:
    """For the days that the period touches, without the requests that are hidden from `reader`."""
    first, last = period.days(calendar)
    days = (first or date(1970, 1, 1), last or date(3000, 12, 31))
    key = _sums["circuit", "step", "approver", "outcome"]
    sums = select(
        *key, cast(func.sum(_sums["count"]), BigInteger), func.sum(_sums.seconds)
    ).group_by(*key)
    queries = (
        sums.where(_sums.tenant_id == tenant, _sums.span.between(a, b)) for a, b in _spans(*days)
    )
    found = [Tally._make(row) for row in conn.execute(union_all(*queries))]
    for approval in _hidden(conn, tenant, reader) if reader else ():
        for event in events.ask_history(conn, approval.id)():
            if days[0] <= calendar.day_of(event.at) <= days[1]:
                hidden = tallies_of(approval, event)
                found += [one._replace(times=-1, seconds=-one.seconds) for one in hidden]
    return report_of(first, last, found)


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
