"""Each day's sums, which keep the report quick however many approvals a period has."""

from collections.abc import Iterator, Sequence
from datetime import date

from sqlalchemy import Connection, func, select

from ecluse.approvals.directory.calendar import Calendar
from ecluse.approvals.model.events import Event
from ecluse.approvals.model.filters import Period
from ecluse.approvals.model.reports import Report, Tally, report_of, tallies_of
from ecluse.approvals.model.state import Instance
from ecluse.approvals.store import events, instances, tables
from ecluse.db.dialect import prepared_upsert

_days = tables.tallies.c
_ADD = prepared_upsert(
    tables.tallies, lambda new: {name: _days[name] + new[name] for name in ("count", "seconds")}
)


def add(conn: Connection, approval: Instance, new: Sequence[Event], calendar: Calendar) -> None:
    """Count new events. Call it after `totals.count`, whose lock gives writers their turns."""
    rows = [
        dict(zip(_days.keys(), (approval.tenant, str(calendar.day_of(e.at)), *tally), strict=True))
        for e in new
        for tally in tallies_of(approval, e)
    ]
    _ADD[conn.dialect.name].defer(conn, rows)


def report(
    conn: Connection, tenant: str, period: Period, calendar: Calendar, reader: str | None
) -> Report:
    """For the days that the period touches, without the requests that are hidden from `reader`."""
    first, last = period.days(calendar)
    days = (first or date.min, last or date.max)
    key = _days["circuit", "step", "approver", "outcome"]
    sums = select(*key, func.sum(_days["count"]), func.sum(_days.seconds)).group_by(*key)
    query = sums.where(_days.tenant_id == tenant, _days.day.between(str(days[0]), str(days[1])))
    found = [Tally(*row[:4], int(row[4]), row[5]) for row in conn.execute(query)]
    for approval in _hidden(conn, tenant, reader) if reader else ():
        for event in events.ask_history(conn, approval.id)():
            if days[0] <= calendar.day_of(event.at) <= days[1]:
                hidden = tallies_of(approval, event)
                found += [one._replace(times=-1, seconds=-one.seconds) for one in hidden]
    return report_of(first, last, found)


def _hidden(conn: Connection, tenant: str, reader: str) -> Iterator[Instance]:
    theirs, id = tables.participants.c, tables.instances.c.id
    query = select(id).where(
        theirs.tenant_id == tenant, theirs.person == reader, theirs.instance_id == id
    )
    for found in conn.scalars(query.where(instances.hidden_from(reader))).all():
        yield instances.load(conn, found).approval
