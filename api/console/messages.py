"""Finding a message, and its timeline."""

from fastapi import APIRouter, Response

from ecluse.api.console.access import Operator
from ecluse.pipelines.definition.results import FINAL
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


@router.get("/pipelines/{name}/messages/{id}")
async def message_page(visit: Operator, name: str, id: str) -> Response:
    message = await visit.client.pipeline(name).message(id).state()
    workflow = message.last_workflow_id
    return await visit.render(
        "pipelines/message.html",
        name=name,
        message=message,
        is_open=message.status not in FINAL,
        temporal_url=workflow and ui_link(visit.client.backend.settings, workflow),
    )


@router.post("/pipelines/{name}/messages/{id}")
async def cancel(visit: Operator, name: str, id: str) -> Response:
    with visit.keeping_form():
        await visit.client.pipeline(name).message(id).cancel()
        return visit.redirect(f"/pipelines/{name}/messages/{id}", "The message is cancelled.")
    return await message_page(visit, name, id)
