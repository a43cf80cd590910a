"""Pipelines drawn as their stages, and their switches."""

from contextlib import suppress
from typing import Literal

from fastapi import APIRouter, Response
from pydantic import HttpUrl

from ecluse.api.console.access import Operator, OperatorOfAny
from ecluse.api.console.visit import PAGE_SIZE, Visit
from ecluse.errors import NotFound
from ecluse.language.texts import _
from ecluse.pipelines.running.states import State
from ecluse.pipelines.store.reading import browsing
from ecluse.pipelines.store.rows import bulk, notices
from ecluse.pipelines.store.rows.history import HistoryEntry
from ecluse.webhooks import WEBHOOK

router = APIRouter()

_KEYS_SHOWN = 5


@router.get("/pipelines")
async def list_pipelines(visit: OperatorOfAny, after: str = "") -> Response:
    page = await visit.pipelines(PAGE_SIZE, after or None)
    handles = [visit.pipeline(state.name) for state in page]
    details = {one.name: (await one.stages(), await one.flow()) for one in handles}
    return await visit.render("pipelines/list.html", page=page, details=details)


@router.get("/pipelines/{name}")
async def pipeline_page(visit: Operator, name: str) -> Response:
    pipeline = visit.pipeline(name)
    counts = await visit.client.backend.snapshot(browsing.counts, name)
    blocked = await visit.client.backend.read(browsing.blocked_keys, name)
    retrying = [stage for stage, states in counts.items() if states[State.RETRYING]]
    return await visit.render(
        "pipelines/pipeline.html",
        counts=counts,
        acting=await visit.client.backend.read(bulk.unfinished, name),
        paused=await visit.client.backend.snapshot(browsing.paused_stages, name),
        busiest=await pipeline.busiest_keys(_KEYS_SHOWN),
        blocked=list(blocked.items())[:_KEYS_SHOWN],
        more_blocked=sum(blocked.values()) >= browsing.BLOCKED_AT_ONCE,
        failures={stage: await _a_failure(visit, name, stage) for stage in retrying},
        pipeline=await pipeline.state(),
        stages=await pipeline.stages(),
        flow=await pipeline.flow(),
        causes=await pipeline.dlq.causes(),
        subscribers=await visit.client.backend.snapshot(notices.backlogs, name),
        # The rest of a URL often holds a token.
        hosts={WEBHOOK + one.id: HttpUrl(one.url).host for one in await pipeline.webhooks.list()},
    )


@router.get("/pipelines/{name}/changes")
async def list_changes(visit: Operator, name: str, after: str = "") -> Response:
    page = await visit.pipeline(name).changes(PAGE_SIZE, after=after or None)
    return await visit.render("pipelines/changes.html", name=name, page=page)


@router.get("/pipelines/{name}/stop-now")
async def ask_to_stop_now(visit: Operator, name: str) -> Response:
    running = sum(stage.processing for stage in await visit.pipeline(name).stages())
    return await visit.render("pipelines/stop_now.html", name=name, running=running)


@router.post("/pipelines/{name}/stop-now")
async def stop_now(visit: Operator, name: str) -> Response:
    await visit.pipeline(name).stop_now()
    return visit.redirect(
        f"/pipelines/{name}",
        _("You stopped the pipeline. Interrupted calls run again when it starts."),
    )


@router.post("/pipelines/{name}")
async def switch(visit: Operator, name: str, do: Literal["start", "stop"]) -> Response:
    """Start or stop a pipeline or a stage.

    The notice tells what was done and not the state, since it stays on a page that updates itself.
    """
    pipeline, stage = visit.pipeline(name), visit.typed("stage")
    if do == "start":
        await pipeline.start(stage)
        done = _("You resumed {name}.", name=stage) if stage else _("You started the pipeline.")
    else:
        await pipeline.stop(stage, wait=0)
        done = _("You paused {name}.", name=stage) if stage else _("You stopped the pipeline.")
        done += " " + _("Running calls were left to finish.")
    return visit.redirect(f"/pipelines/{name}", done)


async def _a_failure(visit: Visit, name: str, stage: str) -> HistoryEntry | None:
    """The last error of a message that waits for a retry there, with its secrets masked."""
    if id := await visit.client.backend.read(browsing.a_retry, name, stage):
        with suppress(NotFound):
            history = (await visit.pipeline(name).message(id).state()).history
            return next((entry for entry in reversed(history) if entry.error), None)
    return None
