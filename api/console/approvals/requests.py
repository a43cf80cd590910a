"""A request's page, the form that amends it, and its receipt."""

from contextlib import suppress
from copy import copy
from dataclasses import replace

from fastapi import APIRouter, Response

from ecluse.api.console.access import Approver, Reader
from ecluse.api.console.approvals import data_form
from ecluse.api.console.approvals.new_request import mending_address
from ecluse.api.console.approvals.request_form import RequestForm
from ecluse.api.console.visit import Area, Visit, areas_of
from ecluse.approvals.model.actions import Verb
from ecluse.approvals.model.events import Event, EventType
from ecluse.approvals.model.reasons import because
from ecluse.approvals.model.state import WorkflowStatus
from ecluse.approvals.model.views import Approval, ApprovalSummary
from ecluse.approvals.rules.permissions import already_closed
from ecluse.approvals.store import browsing, reads
from ecluse.errors import EcluseError, Forbidden, NotFound, Unavailable
from ecluse.language.texts import _

router, linked = APIRouter(), APIRouter()

_EARLIER_SHOWN = 5


@linked.get("/requests/{id}")
async def request_page(visit: Reader, id: str) -> Response:
    approval = await read_request(visit, id)
    outlook, earlier, correction = {}, [], None
    with suppress(Unavailable):  # An operator can still read it while the directory is down.
        outlook = await visit.approvals.outlook(id)
        earlier, correction = await _earlier(visit, approval), await _correction(visit, approval)
    before, after = await _mark_read(visit, approval)
    return await visit.render(
        "approvals/request.html",
        approval=approval,
        changed_since=after.earlier_revision,
        comments=_comments_to_lead_with(approval, visit.actor, before),
        outlook=outlook,
        underway=await visit.read(browsing.underway, id),
        earlier=earlier,
        editable=data_form.inputs(approval.data, approval.editable),
        request_form=await _form_for(visit, approval, approval.editable),
        mending_address=await mending_address(visit, approval),
        correction=correction,
    )


@router.get("/requests/{id}/amend")
async def amend_page(visit: Approver, id: str) -> Response:
    approval = await read_request(visit, id)
    if refusal := _why_no_amendment(approval, visit.me):
        visit.refusal = refusal
        return await request_page(visit, id)
    underway = await visit.read(browsing.underway, id)
    return await visit.render(
        "approvals/amend.html",
        approval=approval,
        offers_title=bool(approval.title) and not underway.makes_title,
        inputs=data_form.inputs(approval.data, approval.amendable),
        request_form=await _form_for(visit, approval, approval.amendable),
    )


@router.get("/requests/{id}/receipt")
async def receipt_page(visit: Reader, id: str) -> Response:
    approval = await read_request(visit, id)
    receipt = await visit.approvals.receipt(id, actor=visit.actor)
    return await visit.render("approvals/receipt.html", approval=approval, receipt=receipt)


async def _form_for(visit: Visit, approval: Approval, offered: list[str]) -> RequestForm | None:
    """Return the circuit's form with these fields on offer, if it has one and they are any."""
    if not (approval.form and offered):
        return None
    form = await RequestForm.of(visit, approval, approval.data, offered)
    form.show_refusal()
    return form


async def _correction(visit: Visit, approval: Approval) -> ApprovalSummary | None:
    """Return the request that replaces a returned one, if it is for the same entity."""
    if approval.status is not WorkflowStatus.RETURNED:
        return None
    later = await visit.approvals.list(
        actor=visit.actor,
        entity_type=approval.entity_type,
        entity_id=approval.entity_id,
        from_=approval.created_at,
    )
    standing = (one for one in later if one.status is not WorkflowStatus.CANCELLED)
    return next((one for one in standing if one.replaces == approval.id), None)


def _why_no_amendment(approval: Approval, reader: str) -> EcluseError | None:
    """Return the refusal for someone who has nothing to amend here."""
    if approval.closed_at:
        return already_closed(approval.status.value, is_revoked=bool(approval.revoked_at))
    if reader != approval.initiator:
        return because("cannot_amend").as_error(Forbidden)
    if Verb.AMEND not in approval.allowed_actions or not approval.amendable:
        return Forbidden(_("nothing in this request can be amended; cancel it, and make a new one"))
    return None


async def _earlier(visit: Visit, approval: Approval) -> list[ApprovalSummary]:
    """Return the latest requests for the same entity before this one, if the visitor sees them."""
    page = await visit.approvals.list(
        actor=visit.actor,
        entity_type=approval.entity_type,
        entity_id=approval.entity_id,
        until=approval.created_at,
        limit=_EARLIER_SHOWN,
    )
    return page.items


async def _mark_read(visit: Visit, approval: Approval) -> tuple[reads.Bookmark, reads.Bookmark]:
    """Note that the visitor has opened a request. Returns their bookmark before and after."""
    if not visit.actor:
        return reads.Bookmark(), reads.Bookmark()
    before = await visit.read(reads.bookmark, approval.id, visit.actor)
    after = before.after_reading(approval, visit.actor)
    # Nobody may be looking at a page that updates itself.
    if after != before and not visit.is_refresh:
        await visit.client.backend.write(reads.save, visit.tenant, approval.id, visit.actor, after)
    return before, after


def _comments_to_lead_with(
    approval: Approval, reader: str | None, bookmark: reads.Bookmark
) -> list[Event]:
    """Return what the reader has not read, or else the last comment if they have yet to answer."""
    unread = bookmark.unread(approval, reader) if reader else []
    if approval.closed_at:  # The page leads with the note of whoever ended it.
        return [event for event in unread if event.type is EventType.COMMENTED]
    if unread:
        return unread
    for event in reversed(approval.history):
        if event.actor == reader and not event.refusal:
            break
        if event.type is EventType.COMMENTED and event.comment:
            return [event]
    return []


async def may_read(visit: Visit, id: str) -> bool:
    """Whether this browser would be shown a request's page."""
    if Area.REQUEST in visit.areas:
        with suppress(Forbidden, NotFound, Unavailable):
            return bool(await read_request(copy(visit), id))
    return False


async def read_request(visit: Visit, id: str) -> Approval:
    """Read a request as the person if they may, or else as the key that is signed in too.

    Whichever reads it becomes the visit's `identity`.
    """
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
