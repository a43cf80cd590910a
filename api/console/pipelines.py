"""Pipelines drawn as their stages, and their switches."""

from typing import Literal

from fastapi import APIRouter, Response

from ecluse.api.console.access import Operator
from ecluse.api.console.visit import PAGE_SIZE

router = APIRouter()


@router.get("/pipelines")
async def list_pipelines(visit: Operator, after: str = "") -> Response:
    page = await visit.client.pipelines(PAGE_SIZE, after=after or None)
    handles = [visit.client.pipeline(state.name) for state in page]
    details = {one.name: (await one.stages(), await one.flow()) for one in handles}
    return await visit.render("pipelines/list.html", page=page, details=details)


@router.get("/pipelines/{name}")
async def pipeline_page(visit: Operator, name: str) -> Response:
    pipeline = visit.client.pipeline(name)
    return await visit.render(
        "pipelines/pipeline.html",
        pipeline=await pipeline.state(),
        stages=await pipeline.stages(),
        flow=await pipeline.flow(),
        causes=await pipeline.dlq.causes(),
    )


@router.get("/pipelines/{name}/stop-now")
async def ask_to_stop_now(visit: Operator, name: str) -> Response:
    running = sum(stage.processing for stage in await visit.client.pipeline(name).stages())
    return await visit.render("pipelines/stop_now.html", name=name, running=running)


@router.post("/pipelines/{name}/stop-now")
async def stop_now(visit: Operator, name: str) -> Response:
    await visit.client.pipeline(name).stop_now()
    return visit.redirect(
        f"/pipelines/{name}", "Stopped. Interrupted calls run again at the start."
    )


@router.post("/pipelines/{name}")
async def switch(visit: Operator, name: str, do: Literal["start", "stop"]) -> Response:
    pipeline, stage = visit.client.pipeline(name), visit.typed("stage")
    what = f"Stage {stage}" if stage else "The pipeline"
    if do == "start":
        await pipeline.start(stage)
        return visit.redirect(f"/pipelines/{name}", f"{what} is started.")
    await pipeline.stop(stage, wait=0)
    return visit.redirect(f"/pipelines/{name}", f"{what} starts no new call. Running ones finish.")
