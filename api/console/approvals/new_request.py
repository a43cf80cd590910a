"""Raising a request on a circuit's form, and mending one that was returned."""

import hashlib
import secrets
from contextlib import suppress
from urllib.parse import urlencode

from fastapi import APIRouter, Response

from ecluse.api.console.access import Approver
from ecluse.api.console.approvals.request_form import LINE_COMMAND, RequestForm
from ecluse.api.console.visit import Visit
from ecluse.approvals.model.circuits import Circuit, PublishedCircuit
from ecluse.approvals.model.data import Data, digest
from ecluse.approvals.model.forms import RoleHolders
from ecluse.approvals.model.state import WorkflowStatus
from ecluse.approvals.model.views import Approval
from ecluse.approvals.rules.preview import Preview
from ecluse.approvals.store import circuits, origins
from ecluse.errors import Conflict, Forbidden, NotFound
from ecluse.language.texts import _

router = APIRouter()


@router.get("/new-request")
async def new_request(visit: Approver, circuit: str = "", mends: str = "") -> Response:
    """List what the visitor may ask for, or show the form of `circuit`."""
    if not circuit:
        in_force = await visit.read(circuits.in_force)
        offered = [one for one in in_force if _may_start(visit, one)]
        return await visit.render("approvals/new_requests.html", circuits=offered)
    return await _form_page(visit, *await _opened(visit, circuit, mends))


@router.post("/new-request")
async def send(visit: Approver, circuit: str, mends: str = "") -> Response:
    """Show who would decide, and start the request once that is what its sender has seen."""
    chosen, returned, form = await _opened(visit, circuit, mends)
    if LINE_COMMAND in visit.form:
        return await _form_page(visit, chosen, returned, form)
    with visit.keeping_form():
        data, subject = await form.read(), returned.subject if returned else None
        preview = await visit.circuits.preview(
            circuit, initiator=visit.me, subject=subject, data=data
        )
        seal = digest([data, preview.model_dump(exclude={"steps": {"__all__": {"due_at"}}})])
        if visit.typed("send") == seal:
            if started := await _start(visit, chosen, returned, data):
                return visit.redirect(f"/requests/{started.id}", _("Your request is sent."))
            visit.form.pop("ticket", None)
            visit.refusal = Conflict(
                _("this form has already made a request; send it again only if you want another")
            )
        elif "send" in visit.form:
            visit.refusal = Conflict(_("something has changed; read it again, then send"))
        return await _form_page(visit, chosen, returned, form, preview, seal)
    return await _form_page(visit, chosen, returned, form)


async def mending_address(visit: Visit, approval: Approval) -> str | None:
    """Return where the visitor can mend this request, if it was returned to them and has a form."""
    if not (approval.form and await _is_theirs_to_mend(visit, approval)):
        return None
    with suppress(NotFound):  # Its circuit was retired.
        if _may_start(visit, await visit.circuits.get(approval.circuit)):
            return f"new-request?{urlencode({'circuit': approval.circuit, 'mends': approval.id})}"
    return None


def _may_start(visit: Visit, circuit: Circuit) -> bool:
    assert visit.identity and visit.identity.person
    starters, roles = circuit.started_by, visit.identity.person.roles
    return starters.role in roles if isinstance(starters, RoleHolders) else starters == "anyone"


async def _is_theirs_to_mend(visit: Visit, approval: Approval) -> bool:
    """Only its pipeline can make a stage's request again: no message would wait for another."""
    is_theirs = visit.actor is not None and visit.actor == approval.initiator
    is_returned = is_theirs and approval.status is WorkflowStatus.RETURNED
    return is_returned and not await visit.read(origins.is_of_stage, approval.id)


async def _opened(
    visit: Visit, key: str, mends: str
) -> tuple[PublishedCircuit, Approval | None, RequestForm]:
    circuit = await visit.circuits.get(key)
    if not _may_start(visit, circuit):
        raise Forbidden(_("you cannot raise this kind of request here"))
    returned = await visit.approvals.get(mends, actor=visit.me) if mends else None
    if returned and not (returned.circuit == key and await _is_theirs_to_mend(visit, returned)):
        raise Forbidden(_("only a request that was returned to you can be corrected"))
    return (
        circuit,
        returned,
        await RequestForm.of(visit, circuit, returned.data if returned else {}),
    )


async def _start(
    visit: Visit, circuit: PublishedCircuit, returned: Approval | None, data: Data
) -> Approval | None:
    """Start the one request that a form makes. Return None if it has made one with other data."""
    # As a digest, the reference cannot be chosen so as to block an application's own entity.
    ticket = hashlib.sha256(ascii([visit.me, visit.typed("ticket")]).encode()).hexdigest()
    try:
        return await visit.approvals.start(
            circuit.entity_type,
            returned.entity_id if returned else ticket[:10].upper(),
            circuit=circuit.key,
            initiator=visit.me,
            subject=returned.subject if returned else None,
            title=circuit.name,
            data=data,
            links=returned.links if returned else (),
            replaces=returned.id if returned else None,
            idempotency_key=f"console/{ticket}",
        )
    except Conflict as conflict:
        if conflict.code != "idempotency_key_reused":
            raise
        return None


async def _form_page(
    visit: Visit,
    circuit: PublishedCircuit,
    returned: Approval | None,
    form: RequestForm,
    preview: Preview | None = None,
    seal: str = "",
) -> Response:
    form.show_refusal()
    response = await visit.render(
        "approvals/new_request.html",
        circuit=circuit,
        returned=returned,
        request_form=form,
        preview=preview,
        seal=seal,
        ticket=visit.typed("ticket") or secrets.token_urlsafe(16),
    )
    # The browser may keep it, so that Back shows what was typed and sends no form again.
    response.headers["Cache-Control"] = "private, no-cache"
    return response
