"""The report, as plots."""

from datetime import date, datetime, timedelta
from typing import Annotated

from fastapi import APIRouter, Query, Response

from ecluse.api.console.access import Overseer

router = APIRouter()

_USUAL_DAYS = 30


@router.get("/report")
async def report(
    visit: Overseer, from_: Annotated[date | None, Query(alias="from")] = None, until: str = ""
) -> Response:
    today = datetime.now(await visit.zone()).date()
    found = await visit.approvals.report(
        from_=from_ or today - timedelta(_USUAL_DAYS - 1), until=until or today, actor=visit.actor
    )
    names = {one.key: one.name for one in await visit.circuits.list() if one.name}
    return await visit.render("approvals/report.html", report=found, circuits=names)
