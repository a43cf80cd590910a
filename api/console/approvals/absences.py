"""A person's own absences, and how they hear of requests."""

from datetime import UTC, datetime
from typing import Any

from fastapi import APIRouter, Response

from ecluse.api.console.access import Approver
from ecluse.api.console.visit import Visit
from ecluse.approvals.directory.absences import Absence
from ecluse.approvals.store.directory import version_of
from ecluse.errors import Conflict, NotFound
from ecluse.language.texts import _
from ecluse.operations.approvals.tenant import based_on

router = APIRouter()


@router.get("/away")
async def away(visit: Approver) -> Response:
    absences = await absences_of(visit, visit.me)
    preferences = await visit.directory.preferences(visit.me)
    return await visit.render("approvals/away.html", absences=absences, preferences=preferences)


@router.post("/preferences")
async def set_preferences(visit: Approver) -> Response:
    await visit.directory.set_preferences(visit.me, daily_digest="daily_digest" in visit.form)
    return visit.redirect("/away", _("Saved."))


@router.post("/away")
async def set_own_absence(visit: Approver) -> Response:
    with visit.keeping_form():
        return visit.redirect("/away", await change_absence(visit, visit.me))
    return await away(visit)


async def absences_of(visit: Visit, id: str) -> list[tuple[Absence, bool, str]]:
    """Return a person's absences, each with whether its stand-in is missing, and its version.

    A stand-in is missing if they are inactive, or away for some of that time.
    """

    async def has_gap(absence: Absence) -> bool:
        if not absence.stand_in:
            return False
        stand_in = await visit.names.person(absence.stand_in)
        theirs = await visit.directory.absences_of(absence.stand_in)
        return bool(stand_in and not stand_in.active) or any(map(absence.overlaps, theirs))

    return [
        (one, await has_gap(one), version_of(one)) for one in await visit.directory.absences_of(id)
    ]


async def change_absence(visit: Visit, id: str) -> str:
    """Add, change or remove the absence that the form gives, and return the notice."""
    if absence := visit.typed("remove") or visit.typed("change"):
        try:
            return await _alter(visit, id, absence)
        except (Conflict, NotFound) as error:
            if error.code not in ("stale_entry", "unknown_absence"):
                raise
            raise Conflict(
                _("this absence was changed or removed while this page was open")
            ) from None
    days: dict[str, Any] = {"from_": visit.typed("from"), "until": visit.typed("until")}
    stand_in, once = await visit.picked("stand_in"), visit.typed("once")
    await visit.directory.add_absence(id, **days, stand_in=stand_in, idempotency_key=once)
    return _("The absence is saved.")


async def _alter(visit: Visit, id: str, absence: str) -> str:
    """Remove an absence or move its end, if it still is as the page showed it."""
    directory = based_on(visit.directory, visit.form.get("shown", ""))
    if "remove" in visit.form:
        await directory.remove_absence(id, absence)
        return _("The absence is removed.")
    end: dict[str, Any] = {"until": visit.typed("last_day")}
    changed = await directory.change_absence(id, absence, **end)
    is_over = changed.until <= datetime.now(UTC)
    return _("The absence is over.") if is_over else _("The absence is saved.")
