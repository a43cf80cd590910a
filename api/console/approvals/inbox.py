"""The inbox, and approving many of its requests at once."""

import asyncio

from fastapi import APIRouter, Response

from ecluse.api.console.access import Approver
from ecluse.api.console.visit import PAGE_SIZE, Visit
from ecluse.approvals.model.state import WorkflowStatus
from ecluse.approvals.store import browsing, conversations
from ecluse.errors import DecisionPending, EcluseError, Invalid, checked
from ecluse.language.formats import ngettext
from ecluse.language.texts import _
from ecluse.values import Strict

router = APIRouter()

# How many of their own open requests are searched for comments, at each refresh.
_OWN_REQUESTS = 100


class _Shown(Strict):
    """A request as the inbox showed it."""

    id: str
    step: int
    revision: int


@router.get("/inbox")
async def inbox(visit: Approver, after: str = "") -> Response:
    page = await visit.approvals.inbox(visit.me, limit=PAGE_SIZE, after=after or None)
    if after and not page.items:
        return visit.redirect("/inbox")
    ids = [one.approval_id for one in page]
    own = await visit.approvals.list(
        actor=visit.me, initiator=visit.me, status=WorkflowStatus.IN_PROGRESS, limit=_OWN_REQUESTS
    )
    writers = await visit.read(conversations.unanswered, ids + [one.id for one in own], visit.me)
    return await visit.render(
        "approvals/inbox.html",
        page=page,
        writers=writers,
        questioned=[one for one in own if one.id in writers],
        total=await visit.approvals.count(actor=visit.me, assignee=visit.me),
        decided=await visit.read(browsing.decided, ids, visit.me),
        absences=await visit.directory.absences_of(visit.me),
    )


@router.post("/inbox")
async def approve_many(visit: Approver) -> Response:
    """Each is judged alone, on the step and the data that the inbox showed."""
    with visit.keeping_form():
        ticked = [name.split("/")[1:] for name in visit.form if name.startswith("approve/")]
        shown = [checked(_Shown, dict(zip(_Shown.model_fields, t, strict=False))) for t in ticked]
        if not 0 < len(shown) <= PAGE_SIZE:
            raise Invalid(_("tick the requests to approve"))
        verdicts = await asyncio.gather(*(_approve(visit, one) for one in shown))
        refused = {one.id: error for one, error in zip(shown, verdicts, strict=True) if error}
        done = ngettext(
            "{count} request approved", "{count} requests approved", verdicts.count(None)
        )
        if not refused:
            return visit.redirect("/inbox", f"{done}.")
        titles = {id: visit.form.get(f"title/{id}", id) for id in refused}
        return await visit.render(
            "approvals/outcome.html",
            section="inbox",
            headline=done,
            titles=titles,
            refused=refused,
            pending=(),
        )
    return await inbox(visit)


async def _approve(visit: Visit, shown: _Shown) -> EcluseError | None:
    once = visit.typed("once")
    try:
        await visit.approvals.approve(
            shown.id,
            shown.step,
            actor=visit.me,
            revision=shown.revision,
            idempotency_key=once and f"{once}/{shown.id}",
        )
    except DecisionPending:  # It counts already.
        return None
    except EcluseError as refusal:
        return refusal
    return None
