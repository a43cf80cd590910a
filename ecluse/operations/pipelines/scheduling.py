"""Making and pausing schedules at run time, and backfilling their ticks."""

from functools import partial
from typing import Any

from ecluse.errors import checked
from ecluse.operations.pipelines.link import Link
from ecluse.pipelines.definition.schedule import Schedule, Timetable
from ecluse.pipelines.store.changes.transaction import Transaction
from ecluse.pipelines.store.operating import scheduling
from ecluse.pipelines.store.rows.audit import ChangeType, update_details
from ecluse.pipelines.store.submitting.schedules import payload_json, set_paused
from ecluse.pipelines.values.codec import ANY
from ecluse.pipelines.values.secrets import MASK, unmasked
from ecluse.values import Key, Strict


class _Named(Strict):
    name: Key


def checked_name(name: str) -> str:
    """Return a schedule's name, or raise `Invalid` for one that no database could look up."""
    return checked(_Named, {"name": name}).name


async def put_schedule(link: Link, schedule: Schedule) -> None:
    """Check a schedule's payload as a submit does, and store the schedule."""
    payload = await _with_secrets(link, schedule.name, schedule.payload)
    text = payload_json(link.first, payload)
    if link.schemas:
        await link.schemas.check(link.name, text, "payload")
    timetable = Timetable(**schedule.model_dump(exclude={"name", "payload"}))
    await link.change(
        partial(scheduling.put, name=schedule.name, timetable=timetable, payload=text)
    )


async def pause(link: Link, name: str, *, is_paused: bool) -> None:
    """Pause a schedule, or resume it."""
    await link.backend.write(set_paused, link.name, checked_name(name), is_paused, link.author)


async def backfill(link: Link, name: str, asked: scheduling.Backfill) -> int:
    """Submit the ticks of a span of time that have no message, and return how many."""
    retention_days = link.backend.settings.retention_days
    missing = await link.read(scheduling.missing_ticks, name, asked, retention_days)
    if asked.dry_run:
        return len(missing)
    count = entry = 0

    def next_slice(tx: Transaction) -> tuple[int, int, int]:
        taken, new = scheduling.backfill_some(tx, missing)
        span = {"from": asked.from_, "until": asked.until}
        id = entry or tx.record_change(ChangeType.SCHEDULE_BACKFILLED, name, **span)
        update_details(tx.conn, id, count=count + new)
        return taken, new, id

    while missing:
        taken, new, entry = await link.change_slice(next_slice)
        missing, count = missing[taken:], count + new
    return count


async def _with_secrets(link: Link, name: str, payload: Any) -> Any:
    """Put back the secrets of a payload that was read with masks, and is now sent again."""
    if not isinstance(payload, dict | list) or MASK not in repr(payload):
        return payload
    if not (fields := await link.secret_fields()):
        return payload
    stored = await link.read(scheduling.stored_payload, name)
    return unmasked(payload, ANY.load(stored, "payload"), fields)
