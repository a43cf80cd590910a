"""Requests that nobody can decide, and handing one person's steps to another."""

from fastapi import APIRouter, Response

from ecluse.api.console.access import Overseer, Reassigner
from ecluse.api.console.visit import PAGE_SIZE, Visit
from ecluse.approvals.store import browsing
from ecluse.db.idempotency import digest
from ecluse.errors import Invalid
from ecluse.language.formats import ngettext
from ecluse.operations.approvals.tenant import based_on

router = APIRouter()


@router.get("/stuck")
async def stuck(visit: Overseer, after: str = "") -> Response:
    approvals, actor = visit.approvals, visit.actor
    page = await approvals.list(actor=actor, stuck=True, limit=PAGE_SIZE, after=after or None)
    total = await approvals.count(actor=actor, stuck=True)
    return await visit.render("approvals/stuck.html", page=page, total=total)


@router.get("/reassign")
async def preview(visit: Reassigner, person: str) -> Response:
    """Show the steps of a person that would move, and the stuck ones that have left them."""
    with visit.keeping_form():
        return await _steps_of(visit, await _giver(visit, person))
    return await stuck(visit)


async def _steps_of(visit: Visit, id: str) -> Response:
    waiting = await visit.read(browsing.titles_waiting_on, id, visit.me)
    lost = await visit.approvals.list(actor=visit.me, participant=id, stuck=True, limit=PAGE_SIZE)
    return await visit.render(
        "approvals/reassign.html",
        person=id,
        waiting=waiting,
        shown=digest(waiting),
        lost=[one for one in lost if one.id not in waiting],
    )


@router.post("/reassign")
async def reassign(visit: Overseer, person: str) -> Response:
    with visit.keeping_form():
        titles = await visit.read(browsing.titles_waiting_on, person, visit.me)
        outcome = await based_on(visit.approvals, visit.form.get("shown", "")).reassign(
            person,
            to=await visit.picked("to") or "",
            actor=visit.me,
            comment=visit.typed("comment"),
            idempotency_key=visit.typed("once"),
        )
        if ids := [*outcome.refused, *outcome.pending, *outcome.reassigned]:
            moved = len(outcome.reassigned)
            return await visit.render(
                "approvals/outcome.html",
                section="stuck",
                headline=ngettext("{count} step reassigned", "{count} steps reassigned", moved),
                titles={id: titles.get(id, id) for id in ids},
                refused={id: reason.as_error(Invalid) for id, reason in outcome.reasons.items()},
                pending=outcome.pending,
            )
    return await _steps_of(visit, person)


async def _giver(visit: Visit, person: str) -> str:
    """Return the id of whoever gives their steps up, even if the directory has forgotten them."""
    waiting = await visit.read(browsing.titles_waiting_on, person, visit.me)
    if waiting and not await visit.names.person(person):
        return person
    return await visit.names.pick(person, leavers=True) or ""
