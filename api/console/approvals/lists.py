"""Finding requests: one's own, or as an administrator anyone's, and exporting their trail."""

from datetime import date
from typing import Annotated, Any, Literal

from fastapi import APIRouter, Query, Response
from fastapi.responses import JSONResponse, StreamingResponse
from pydantic import BaseModel, Field

from ecluse.api.console.access import Approver, Overseer, Reader
from ecluse.api.console.names import Names
from ecluse.api.console.visit import HEADERS, PAGE_SIZE, Area, Visit, areas_of
from ecluse.approvals.directory.calendar import Calendar
from ecluse.approvals.model.events import Event
from ecluse.approvals.model.filters import Period
from ecluse.approvals.model.reasons import because
from ecluse.approvals.store import browsing, events
from ecluse.errors import Invalid, checked

router = APIRouter()


def check_days(first: date | str, last: date | str) -> None:
    """Refuse a form's days if they are in the wrong order, where a page would find nothing."""
    period = checked(Period, {"from": first or None, "until": last or None})
    # Days are in the same order in any calendar.
    first_day, last_day = period.days(Calendar())
    if first_day and last_day and last_day < first_day:
        raise because("empty_period").as_error(Invalid)


class Search(BaseModel):
    """The fields of a list's form. `part` is the one that `person` had in a request."""

    q: str = ""
    status: str = ""
    circuit: str = ""
    person: str = ""
    part: Literal["participant", "initiator", "subject", "assignee", "decided_by"] = "participant"
    from_: str = Field("", alias="from")
    until: str = ""
    after: str = ""

    async def filters(self, names: Names, person: str | None = None) -> dict[str, Any]:
        """Return the filters for `approvals.list`. `person` is an id, in place of the field."""
        check_days(self.from_, self.until)
        given = self.model_dump(include={"q", "status", "circuit", "from_", "until"})
        given[self.part] = person or await names.pick(self.person, leavers=True)
        return {name: value for name, value in given.items() if value}


Searched = Annotated[Search, Query()]


@router.get("/my-requests")
async def my_requests(visit: Approver, search: Searched) -> Response:
    return await _list(visit, "my-requests", search, visit.me)


@router.get("/all-requests")
async def all_requests(visit: Overseer, search: Searched) -> Response:
    return await _list(visit, "all-requests", search)


@router.get("/audit.csv")
async def export(visit: Overseer, search: Searched) -> Response:
    filters = await search.filters(visit.names)
    await visit.approvals.list(actor=visit.actor, limit=1, **filters)  # Refuses before the file.
    lines = visit.client.events(visit.tenant).csv(actor=visit.actor, **filters)
    download = {"Content-Disposition": 'attachment; filename="audit.csv"'}
    return StreamingResponse(lines, media_type="text/csv", headers=HEADERS | download)


@router.get("/colleagues")
async def colleagues(visit: Reader, q: str = "") -> Response:
    """Suggestions for a field that takes a person."""
    assert visit.identity
    found = await visit.names.suggestions(q, leavers=Area.OVERSIGHT in areas_of(visit.identity))
    return JSONResponse(found, headers=HEADERS)


async def _list(visit: Visit, section: str, search: Search, person: str | None = None) -> Response:
    page = total = None
    decisions: dict[str, list[Event]] = {}
    with visit.keeping_form():
        filters = {"actor": visit.actor, **await search.filters(visit.names, person)}
        page = await visit.approvals.list(limit=PAGE_SIZE, after=search.after or None, **filters)
        total = await visit.approvals.count(**filters)
        if decider := filters.get("decided_by"):
            ids = [one.id for one in page]
            for event in await visit.client.backend.read(events.decisions, ids, decider):
                decisions.setdefault(event.approval_id, []).append(event)
    return await visit.render(
        "approvals/requests.html",
        page=page,
        total=total,
        decisions=decisions,
        section=section,
        circuits=await visit.read(browsing.circuit_names) if section == "all-requests" else {},
    )
