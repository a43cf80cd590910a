"""Finding and listing messages, and one message's timeline."""

from functools import partial

from fastapi import APIRouter, Response

from ecluse.api.console.access import Operator
from ecluse.api.console.approvals.requests import may_read
from ecluse.api.console.visit import PAGE_SIZE
from ecluse.language.texts import _
from ecluse.pipelines.definition.results import FINAL, Status
from ecluse.pipelines.running.message import State
from ecluse.pipelines.store import browsing
from ecluse.temporal import ui_link
from ecluse.values import MAX_PAGE

router = APIRouter()


@router.get("/find")
async def find(visit: Operator, key: str = "") -> Response:
    key = key.strip()
    found = [
        (pipeline.name, message)
        for pipeline in (await visit.client.pipelines(MAX_PAGE) if key else ())
        for message in await visit.client.pipeline(pipeline.name).find(key)
    ]
    if len(found) == 1:
        return visit.redirect(f"/pipelines/{found[0][0]}/messages/{found[0][1].message_id}")
    return await visit.render("pipelines/find.html", key=key, found=found)


@router.get("/pipelines/{name}/messages")
async def list_messages(
    visit: Operator,
    name: str,
    state: State | Status = State.READY,
    stage: str = "",
    after: str = "",
) -> Response:
    read = visit.client.backend.read
    if isinstance(state, State):
        page = await read(browsing.in_state, name, state, stage or None, PAGE_SIZE, after or None)
    else:
        page = await read(browsing.ended, name, state, PAGE_SIZE, after or None)
    return await visit.render(
        "pipelines/messages.html",
        name=name,
        page=page,
        state=state,
        stage=stage,
        pipeline=await visit.client.pipeline(name).state(),
        counts=await visit.client.backend.snapshot(browsing.counts, name),
    )


@router.get("/pipelines/{name}/messages/{id}")
async def message_page(visit: Operator, name: str, id: str) -> Response:
    message = await visit.client.pipeline(name).message(id).state()
    return await visit.render(
        "pipelines/message.html",
        name=name,
        message=message,
        is_open=message.status not in FINAL,
        in_temporal=partial(ui_link, visit.client.backend.settings),
        may_open_approval=message.approval_id and await may_read(visit, message.approval_id),
    )


@router.post("/pipelines/{name}/messages/{id}")
async def cancel(visit: Operator, name: str, id: str) -> Response:
    with visit.keeping_form():
        await visit.client.pipeline(name).message(id).cancel()
        return visit.redirect(f"/pipelines/{name}/messages/{id}", _("The message is cancelled."))
    return await message_page(visit, name, id)
