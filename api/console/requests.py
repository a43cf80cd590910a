"""The inbox, lists of requests, and a request's page with its decisions."""

from contextlib import suppress
from dataclasses import replace
from typing import Any
from urllib.parse import quote

from fastapi import APIRouter, Response

from ecluse.api.console.access import Approver, Overseer, Reader
from ecluse.api.console.visit import PAGE_SIZE, Area, Visit, areas_of
from ecluse.approvals.model.actions import Verb
from ecluse.approvals.model.views import Approval
from ecluse.errors import DecisionPending, Forbidden, Invalid, NotFound, Unavailable
from ecluse.wording import counted

router, linked = APIRouter(), APIRouter()

_DONE = {
    Verb.APPROVE: "Your approval is recorded.",
    Verb.REJECT: "Your rejection is recorded.",
    Verb.DELEGATE: "The step is delegated.",
    Verb.RECALL: "The delegation is recalled.",
    Verb.CANCEL: "The request is cancelled.",
}
_PENDING = "Your action is stored and counts from now. The history will show it once it is judged."


@router.get("/inbox")
async def inbox(visit: Approver, after: str = "") -> Response:
    page = await visit.approvals.inbox(visit.me, limit=PAGE_SIZE, after=after or None)
    absence = (await visit.directory.absences()).get(visit.me)
    return await visit.render("approvals/inbox.html", page=page, absence=absence)


@router.get("/my-requests")
async def my_requests(visit: Approver, status: str = "", after: str = "") -> Response:
    return await _list(visit, "my-requests", after, status=status, initiator=visit.me)


@router.get("/all-requests")
async def all_requests(visit: Overseer, status: str = "", after: str = "") -> Response:
    return await _list(visit, "all-requests", after, status=status)


@router.get("/stuck")
async def stuck(visit: Overseer, after: str = "") -> Response:
    page = await visit.approvals.list(
        actor=visit.actor, stuck=True, limit=PAGE_SIZE, after=after or None
    )
    return await visit.render("approvals/stuck.html", page=page)


@router.post("/stuck")
async def reassign(visit: Overseer) -> Response:
    with visit.keeping_form():
        outcome = await visit.approvals.reassign(
            visit.typed("from") or "",
            to=visit.typed("to") or "",
            actor=visit.me,
            comment=visit.typed("comment"),
            idempotency_key=visit.typed("once"),
        )
        if outcome.refused or outcome.pending:
            return await visit.render("approvals/reassigned.html", outcome=outcome)
        return visit.redirect("/stuck", f"{counted(len(outcome.reassigned), 'step')} reassigned.")
    return await stuck(visit)


@linked.get("/requests/{id}")
async def request_page(visit: Reader, id: str) -> Response:
    approval = await _read(visit, id)
    outlook = {}
    with suppress(Unavailable):  # An operator can still read it while the directory is down.
        outlook = await visit.approvals.outlook(id)
    return await visit.render("approvals/request.html", approval=approval, outlook=outlook)


@router.post("/requests/{id}")
async def act(visit: Approver, id: str, verb: Verb, step: int | None = None) -> Response:
    """The step is the one that the page showed, so a stale page decides nothing."""
    with visit.keeping_form():
        try:
            await _act(visit, id, verb, step)
            notice = _DONE[verb]
        except DecisionPending:
            notice = _PENDING
        return visit.redirect(f"/requests/{quote(id)}", notice)
    return await request_page(visit, id)


async def _act(visit: Visit, id: str, verb: Verb, step: int | None) -> Approval:
    approvals, once = visit.approvals, visit.typed("once")
    given: dict[str, Any] = {
        "actor": visit.me,
        "comment": visit.typed("comment"),
        "idempotency_key": once and f"{once}/{verb}",
    }
    if verb is Verb.CANCEL:
        return await approvals.cancel(id, **given)
    if step is None:
        raise Invalid("the form names no step; reload the page")
    if verb is Verb.DELEGATE:
        to, giver = visit.typed("to") or "", visit.typed("from")
        return await approvals.delegate(id, step, to=to, from_=giver, **given)
    if verb is Verb.RECALL:
        return await approvals.recall(id, step, **given)
    decide = approvals.approve if verb is Verb.APPROVE else approvals.reject
    return await decide(id, step, **given)


async def _list(visit: Visit, section: str, after: str, status: str, **filters: Any) -> Response:
    page = await visit.approvals.list(
        actor=visit.actor, status=status or None, limit=PAGE_SIZE, after=after or None, **filters
    )
    return await visit.render("approvals/requests.html", page=page, section=section, shown=status)


async def _read(visit: Visit, id: str) -> Approval:
    """As the person if they may, else as the key that is signed in beside them."""
    *first, last = (one for one in visit.identities if Area.REQUEST in areas_of(one))
    for visit.identity in first:
        try:
            return await visit.approvals.get(id, actor=visit.actor)
        except (Forbidden, NotFound):
            continue
    if not (last.person or (last.grant.key and last.grant.key.tenant)):
        last = replace(last, grant=replace(last.grant, tenant=await visit.client.tenant_of(id)))
    visit.identity = last
    return await visit.approvals.get(id, actor=visit.actor)
