"""One message: its timeline, and the forms that signal, cancel, rerun and erase it."""

from functools import partial
from typing import Any

from fastapi import APIRouter, Response

from ecluse.api.console.access import Operator
from ecluse.api.console.approvals.requests import may_read
from ecluse.api.console.pipelines.bulk import see_through
from ecluse.api.console.visit import PAGE_SIZE, Visit
from ecluse.api.console.wording import within
from ecluse.errors import Conflict
from ecluse.language.formats import ngettext
from ecluse.language.texts import _
from ecluse.pipelines.definition.results import FINAL, Status
from ecluse.pipelines.running.message import AttemptStatus
from ecluse.pipelines.store.operating.rerunning import allowed_starts
from ecluse.pipelines.store.reading import browsing, effects
from ecluse.pipelines.store.reading.views import MessageState
from ecluse.temporal import ui_link
from ecluse.values import parse_json

router = APIRouter()


@router.get("/pipelines/{name}/messages/{id}")
async def message_page(
    visit: Operator, name: str, id: str, items: Status | None = None, after: str = ""
) -> Response:
    pipeline = visit.pipeline(name)
    handle = pipeline.message(id)
    message = await handle.state()
    stages, read = await pipeline.stages(), visit.client.backend.read
    children = await handle.children(PAGE_SIZE, after=after or None, status=items)
    return await visit.render(
        "pipelines/message.html",
        name=name,
        message=message,
        contents=await handle.contents(),
        children=children,
        places=await read(browsing.item_places, [id, *(one.message_id for one in children)]),
        effects=await effects_of(visit, name, message),
        stage=next((one for one in stages if one.name == message.stage), None),
        kinds={one.name: one.kind for one in stages},
        reruns=await pipeline.count(rerun_of=id),
        starts=await read(allowed_starts, name),
        is_open=message.status not in FINAL,
        in_temporal=partial(ui_link, visit.client.backend.settings),
        may_open_approval=message.approval_id and await may_read(visit, message.approval_id),
    )


async def effects_of(visit: Visit, name: str, message: MessageState) -> effects.Effects | None:
    """Return what stands of a message that was stopped or undone, and None for any other."""
    was_undone = any(entry.status is AttemptStatus.UNDONE for entry in message.history)
    was_stopped = message.status in (Status.CANCELLED, Status.REJECTED)
    if was_stopped or (message.status is Status.FAILURE and (was_undone or message.undoing)):
        return await visit.client.backend.snapshot(effects.effects, name, message.message_id)
    return None


def parse_field(typed: str, label: str) -> Any:
    """Read the JSON of a form's field. A refusal names the field by its label."""
    with within(label):
        return parse_json(typed)


@router.post("/pipelines/{name}/messages/{id}/signal")
async def signal(visit: Operator, name: str, id: str, stage: str, key: str) -> Response:
    """Send a signal, if the message still waits at the stage and for the key that were shown."""
    pipeline = visit.pipeline(name)
    with visit.keeping_form():
        message = await pipeline.message(id).state()
        if (message.stage, message.signal_key) != (stage, key):  # Or it would be kept for another.
            visit.form["unused_data"] = visit.form.pop("data", "")
            raise Conflict(_("this message no longer waits for that signal, so none was sent"))
        data = parse_field(visit.typed("data") or "null", _("The signal's data"))
        receipt = await pipeline.signal(stage, key, data, idempotency_key=visit.typed("once"))
        done = ngettext(
            "The signal woke {count} message.", "The signal woke {count} messages.", receipt.woken
        )
        return visit.redirect(f"/pipelines/{name}/messages/{id}", done)
    return await message_page(visit, name, id)


@router.post("/pipelines/{name}/messages/{id}")
async def cancel(visit: Operator, name: str, id: str) -> Response:
    with visit.keeping_form():
        await visit.pipeline(name).message(id).cancel()
        return visit.redirect(f"/pipelines/{name}/messages/{id}", _("The message is cancelled."))
    return await message_page(visit, name, id)


@router.post("/pipelines/{name}/messages/{id}/rerun")
async def rerun(visit: Operator, name: str, id: str) -> Response:
    message = visit.pipeline(name).message(id)
    with visit.keeping_form():
        new = await message.rerun(visit.typed("from_stage"), idempotency_key=visit.typed("once"))
        return visit.redirect(f"/pipelines/{name}/messages/{new.id}", _("This is the rerun."))
    return await message_page(visit, name, id)


@router.post("/pipelines/{name}/messages/{id}/erase")
async def erase(visit: Operator, name: str, id: str) -> Response:
    with visit.keeping_form():
        action = await visit.pipeline(name).bulk.begin_erasing(id)
        return await see_through(visit, name, action, f"/pipelines/{name}/messages/{id}")
    return await message_page(visit, name, id)
