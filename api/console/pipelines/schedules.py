"""A pipeline's schedules: their ticks, and the forms that make, pause and backfill them."""

from contextlib import suppress
from datetime import datetime
from typing import Any, Literal
from zoneinfo import ZoneInfo

from fastapi import APIRouter, Response
from pydantic import BaseModel, Field, NaiveDatetime

from ecluse.api.console.access import Operator
from ecluse.api.console.pipelines.messages import parse_field
from ecluse.api.console.visit import PAGE_SIZE, Visit
from ecluse.errors import Conflict, NotFound, checked
from ecluse.language.formats import ngettext
from ecluse.language.texts import _

router = APIRouter(prefix="/pipelines/{name}/schedules")


class _Span(BaseModel):
    """Two times, as the clocks of the schedule's time zone show them."""

    from_: NaiveDatetime = Field(alias="from")
    until: NaiveDatetime

    def in_zone(self, name: str) -> tuple[datetime, datetime]:
        zone = ZoneInfo(name)
        return self.from_.replace(tzinfo=zone), self.until.replace(tzinfo=zone)


@router.get("")
async def list_schedules(visit: Operator, name: str, prefix: str = "", after: str = "") -> Response:
    pipeline = visit.pipeline(name)
    page = await pipeline.schedules(PAGE_SIZE, after=after or None, prefix=prefix.strip() or None)
    return await visit.render("pipelines/schedules.html", name=name, page=page)


@router.post("")
async def add_schedule(visit: Operator, name: str) -> Response:
    pipeline, schedule = visit.pipeline(name), visit.typed("schedule") or ""
    with visit.keeping_form():
        with suppress(NotFound):
            await pipeline.schedule(schedule)
            raise Conflict(_("a schedule has this name already; open it to change it"))
        await pipeline.put_schedule(schedule, **_typed_schedule(visit))
        return visit.redirect(
            f"/pipelines/{name}/schedules/{schedule}", _("The schedule is saved.")
        )
    return await list_schedules(visit, name)


@router.get("/{schedule}")
async def schedule_page(visit: Operator, name: str, schedule: str) -> Response:
    return await _show(visit, name, schedule)


@router.post("/{schedule}")
async def change_schedule(
    visit: Operator,
    name: str,
    schedule: str,
    do: Literal["save", "pause", "resume", "remove", "count", "backfill"],
) -> Response:
    pipeline, here = visit.pipeline(name), f"/pipelines/{name}/schedules"
    zone = (await pipeline.schedule(schedule)).time_zone  # A stale page must not bring it back.
    with visit.keeping_form():
        match do:
            case "save":
                await pipeline.put_schedule(schedule, **_typed_schedule(visit))
                done = _("The schedule is saved.")
            case "pause":
                await pipeline.pause_schedule(schedule)
                done = _("Its ticks are left out until you resume it.")
            case "resume":
                await pipeline.resume_schedule(schedule)
                done = _("It ticks again from now on.")
            case "remove":
                await pipeline.remove_schedule(schedule)
                return visit.redirect(here, _("Schedule {name} is removed.", name=schedule))
            case "count" | "backfill":
                span = checked(_Span, visit.form).in_zone(zone)
                force = bool(visit.typed("force"))
                count = await pipeline.backfill(schedule, *span, dry_run=do == "count", force=force)
                if do == "count":
                    return await _show(visit, name, schedule, missing=count)
                done = ngettext("{count} tick submitted.", "{count} ticks submitted.", count)
        return visit.redirect(f"{here}/{schedule}", done)
    return await _show(visit, name, schedule)


async def _show(visit: Visit, name: str, schedule: str, missing: int | None = None) -> Response:
    """`missing` is how many ticks the backfill that was typed would submit."""
    found = await visit.pipeline(name).schedule(schedule)
    return await visit.render("pipelines/schedule.html", name=name, schedule=found, missing=missing)


def _typed_schedule(visit: Visit) -> dict[str, Any]:
    return {
        "cron": visit.typed("cron") or "",
        "time_zone": visit.typed("time_zone") or "UTC",
        "overlap": visit.typed("overlap") or "allow",
        "payload": parse_field(visit.typed("payload") or "null", _("Payload")),
    }
