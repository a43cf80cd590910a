"""The dry run of a circuit, with what is stored: the directory, and real requests."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from datetime import datetime

from sqlalchemy import Connection

from ecluse.approvals import searching
from ecluse.approvals.directory.org import Org, OrgChart
from ecluse.approvals.model.circuits import Circuit, PublishedCircuit
from ecluse.approvals.model.filters import Filters
from ecluse.approvals.model.state import Instance
from ecluse.approvals.rules.dry_run import DryRun, dry_run
from ecluse.approvals.rules.hiding import hidden_fields
from ecluse.approvals.rules.replay import replay
from ecluse.approvals.store import calendars, circuits, directory, events, instances, rates
from ecluse.db.database import Database
from ecluse.db.dialect import clock
from ecluse.errors import NotFound

REPLAYED = 1000
_AT_ONCE = 50


def rehearse(
    db: Database, tenant: str, draft: Circuit, key: str | None, reader: str | None
) -> DryRun:
    """Return a draft circuit's dry run. This blocks, and holds no connection while it computes.

    The requests that it replays are those of the circuit `key`, or else of the draft's entity type.
    """
    org, now = db.read(_org, tenant), db.read(clock)
    current = db.read(_current, tenant, key) if key else None
    filters = Filters(circuit=key) if current else Filters(entity_type=draft.entity_type)
    ids = db.read(searching.newest, org, tenant, filters, reader, REPLAYED)

    def requests() -> Iterator[tuple[Instance, PublishedCircuit]]:
        for first in range(0, len(ids), _AT_ONCE):
            for request, own in db.read(_readable, ids[first : first + _AT_ONCE], reader, org, now):
                yield request, current or own

    was = current.entity_type if current and current.entity_type != draft.entity_type else None
    compared = {"is_new": current is None if key else None, "entity_type_was": was}
    replayed = replay(draft.as_version(key or "draft", 0, False, now), requests(), org, now)
    return dry_run(draft, org).model_copy(update=compared | dict(replayed))


def _org(conn: Connection, tenant: str) -> OrgChart:
    """Return everyone, with the calendars and the rates that computed fields need."""
    return replace(
        directory.org_chart(conn, tenant),
        calendar=calendars.default(conn, tenant),
        calendars=calendars.named(conn, tenant),
        rates=rates.read(conn, tenant),
    )


def _readable(
    conn: Connection, ids: Sequence[str], reader: str | None, org: Org, now: datetime
) -> list[tuple[Instance, PublishedCircuit]]:
    """The newest first, with their own circuits. A draft's conditions could test a hidden field."""
    found = []
    for stored in reversed(instances.load_many(conn, ids, with_data=True)):
        request, hidden = stored.approval, set[str]()
        if reader and request.confidential_fields:
            hidden = hidden_fields(
                request, events.ask_history(conn, request.id)(), reader, (org, now)
            )
        if not (hidden or request.redacted_at):
            found.append((request, circuits.by_id(conn, stored.definition_id)))
    return found


def _current(conn: Connection, tenant: str, key: str) -> PublishedCircuit | None:
    try:
        return circuits.read(conn, tenant, key, None)
    except NotFound:
        return None
