"""Schedules that are made at run time, and ticks that are made up afterwards."""

from collections.abc import Collection, Sequence
from datetime import UTC, datetime, timedelta
from itertools import islice, takewhile
from typing import Annotated, Any, Self

from pydantic import AwareDatetime, ConfigDict, Field, model_validator
from pydantic_core import PydanticCustomError
from sqlalchemy import Connection, Row, select

from ecluse.db.dialect import epoch, upsert
from ecluse.errors import Conflict, TooLarge
from ecluse.language.texts import _
from ecluse.pipelines.definition.schedule import Timetable
from ecluse.pipelines.store.changes.jobs import Slice
from ecluse.pipelines.store.changes.transaction import Transaction
from ecluse.pipelines.store.rows import secret_fields
from ecluse.pipelines.store.rows.audit import ChangeType
from ecluse.pipelines.store.rows.counters import Kind, read_counters
from ecluse.pipelines.store.rows.definition import read_definition
from ecluse.pipelines.store.rows.tables import schedules
from ecluse.pipelines.store.submitting import ticks
from ecluse.pipelines.store.submitting.dedupe_keys import message_ids
from ecluse.pipelines.store.submitting.schedules import (
    columns_of,
    find_timetable,
    locked_row,
    timetable_of,
    unknown_schedule,
)
from ecluse.values import Strict

MOST_SCHEDULES = 100_000
MAX_PAYLOAD_BYTES = 64 * 2**10
MOST_BACKFILLED = 10_000

_s = schedules.c
_Instant = Annotated[AwareDatetime, Field(ge=datetime.fromtimestamp(0, UTC))]


class Backfill(Strict):
    """The time whose ticks are to be submitted, both ends included."""

    model_config = ConfigDict(validate_by_name=True)

    from_: _Instant = Field(alias="from")
    until: _Instant
    dry_run: bool = False
    force: bool = Field(False, description="Submit ticks that are older than retention too.")

    @model_validator(mode="after")
    def _is_in_order(self) -> Self:
        if self.until < self.from_:
            raise PydanticCustomError("period_order", "until is before from; swap them")
        return self


def put(tx: Transaction, name: str, timetable: Timetable, payload: str) -> None:
    """Make a schedule, or replace one that was made so. A paused one stays paused."""
    _refuse_if_in_code(tx, name)
    if len(payload.encode()) > MAX_PAYLOAD_BYTES:
        raise TooLarge(
            f"payload: over {MAX_PAYLOAD_BYTES:,} bytes; pass a reference instead",
            code="schedule_too_large",
        )
    row, is_paused = _made_at_run_time(tx, name), False
    if row is None:
        _count_in(tx)
    elif (timetable_of(row), row.payload) == (timetable, payload):
        return
    else:
        is_paused = row.paused
        if due := tx.conn.execute(ticks.due_rows(tx.name, tx.now).where(_s.name == name)).all():
            ticks.submit_due(tx.conn, due, tx.now)  # They are owed as the schedule was.
    secret_fields.learn_from(tx.conn, tx.name, [payload])
    next_tick = None if is_paused else timetable.first_after(tx.now)
    columns = {"in_code": False, "paused": is_paused, "next_tick": next_tick, "payload": payload}
    insert = upsert(tx.conn, schedules).values(
        pipeline=tx.name, name=name, **columns, **columns_of(timetable)
    )
    replaced = columns | columns_of(timetable)
    tx.conn.execute(
        insert.on_conflict_do_update(index_elements=["pipeline", "name"], set_=replaced)
    )
    tx.record_change(ChangeType.SCHEDULE_PUT, name, **columns_of(timetable))


def remove(tx: Transaction, name: str) -> None:
    """Delete a schedule that was made at run time. Its messages go on."""
    _refuse_if_in_code(tx, name)
    if _made_at_run_time(tx, name) is None:
        raise unknown_schedule(tx.name, name, tx.definition)
    tx.conn.execute(schedules.delete().where(_s.pipeline == tx.name, _s.name == name))
    tx.counts.tally("", Kind.SCHEDULES, count=-1)
    tx.record_change(ChangeType.SCHEDULE_REMOVED, name)


def hand_to_code(tx: Transaction, names: Collection[str]) -> Sequence[str]:
    """Have new code own the schedules of these names that were made at run time, and list them."""
    these = schedules.update().where(_s.pipeline == tx.name, _s.name.in_(names), ~_s.in_code)
    handed = tx.conn.scalars(these.values(in_code=True).returning(_s.name)).all()
    for name in handed:
        tx.counts.tally("", Kind.SCHEDULES, count=-1)
        tx.record_change(ChangeType.SCHEDULE_MOVED_TO_CODE, name)
    return handed


def missing_ticks(
    conn: Connection, pipeline: str, name: str, asked: Backfill, retention_days: float
) -> list[ticks.Tick]:
    """List a schedule's past ticks in a span of time that have no message, oldest first.

    Unless it is forced, it raises `Conflict` for a tick whose message retention may have removed.
    """
    timetable = find_timetable(conn, pipeline, name, read_definition(conn, pipeline))
    until = min(asked.until.timestamp(), now := epoch(conn))
    start = datetime.fromtimestamp(min(asked.from_.timestamp(), now + 1), UTC)
    times = (one.timestamp() for one in timetable.ticks(start - timedelta(microseconds=1)))
    within = islice(takewhile(lambda at: at <= until, times), MOST_BACKFILLED + 1)
    found = {(one := ticks.Tick(name, at)).dedupe_key(pipeline): one for at in within}
    if len(found) > MOST_BACKFILLED:
        raise TooLarge(
            f"that time has over {MOST_BACKFILLED:,} ticks; backfill a part at a time",
            code="too_many_ticks",
        )
    stored = message_ids(conn, pipeline, list(found))
    missing = [one for key, one in found.items() if key not in stored]
    kept_since = now - timedelta(days=retention_days).total_seconds()
    if not asked.force and (doubtful := [one for one in missing if one.at < kept_since]):
        raise Conflict(
            _(
                "the ticks up to {time} are older than retention, and may have run already; "
                "begin later, or force them",
                time=doubtful[-1].scheduled_at,
            ),
            code="ticks_past_retention",
        )
    return missing


def backfill_some(tx: Transaction, wanted: Sequence[ticks.Tick]) -> tuple[int, int]:
    """Submit a slice of a schedule's ticks. Returns how many it took, and how many were new."""
    name = wanted[0].schedule
    row = locked_row(tx.conn, tx.name, name)
    if name not in tx.definition.timetables and (row is None or row.in_code):
        raise unknown_schedule(tx.name, name, tx.definition)
    if row is None or row.payload is None:
        raise Conflict(
            f"no worker has stored the payload of schedule {name!r} yet; start one first",
            code="schedule_not_deployed",
        )
    some = Slice().first_of(wanted, lambda tick: len(row.payload))
    return len(some), ticks.submit_ticks(tx.conn, tx.name, some)[1]


def count(conn: Connection, pipeline: str) -> int:
    """Count a pipeline's schedules that were made at run time."""
    return read_counters(conn, pipeline).total([""], Kind.SCHEDULES)


def stored_payload(conn: Connection, pipeline: str, name: str) -> str:
    """Return the JSON that a schedule submits, which is null if there is no such schedule."""
    this = select(_s.payload).where(_s.pipeline == pipeline, _s.name == name)
    return conn.scalar(this) or "null"


def _made_at_run_time(tx: Transaction, name: str) -> Row[Any] | None:
    row = locked_row(tx.conn, tx.name, name)
    return None if row is None or row.in_code else row


def _refuse_if_in_code(tx: Transaction, name: str) -> None:
    if name in tx.definition.timetables:
        raise Conflict(
            f"schedule {name!r} is in the pipeline's code; change it there, or pause it",
            code="schedule_in_code",
        )


def _count_in(tx: Transaction) -> None:
    if count(tx.conn, tx.name) >= MOST_SCHEDULES:
        raise TooLarge(
            f"pipeline {tx.name!r} has {MOST_SCHEDULES:,} schedules, the most; remove some",
            code="too_many_schedules",
        )
    tx.counts.tally("", Kind.SCHEDULES)
