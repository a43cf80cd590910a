"""Keeps Temporal's schedules the same as a pipeline's code."""

from collections.abc import Iterable
from contextlib import suppress
from datetime import timedelta
from typing import Any

from temporalio import client as temporal
from temporalio.service import RPCError, RPCStatusCode

from ecluse.errors import Invalid
from ecluse.pipelines.definition.schedule import Schedule
from ecluse.pipelines.pipeline import Pipeline
from ecluse.temporal import if_found
from ecluse.workflows.tick import TickWorkflow

# Ticks that Temporal itself was down for are made up if they are no older than this.
_CATCH_UP = timedelta(hours=1)


def tick_queue(pipeline: str) -> str:
    """The task queue of a pipeline's ticks, which need its code."""
    return f"ecluse/pipeline/{pipeline}"


async def deploy_schedules(
    client: temporal.Client, pipeline: Pipeline[Any, Any], before: Iterable[str]
) -> None:
    """Create, update and delete. A schedule that someone paused in Temporal stays paused."""
    wanted = pipeline.schedules if pipeline.enabled else {}
    for name in {*before} - wanted.keys():
        await if_found(client.get_schedule_handle(_id(pipeline, name)).delete())
    for schedule in wanted.values():
        if not await _create(client, pipeline, schedule):
            await _update(client, pipeline, schedule)


async def restore_schedules(
    client: temporal.Client, pipeline: Pipeline[Any, Any], deployed: Iterable[str]
) -> None:
    """Create those that Temporal has lost."""
    for name in pipeline.schedules.keys() & deployed if pipeline.enabled else ():
        if not await if_found(client.get_schedule_handle(_id(pipeline, name)).describe()):
            await _create(client, pipeline, pipeline.schedules[name])


async def _create(client: temporal.Client, pipeline: Pipeline[Any, Any], ours: Schedule) -> bool:
    with suppress(temporal.ScheduleAlreadyRunningError):
        try:
            await client.create_schedule(_id(pipeline, ours.name), _schedule(pipeline, ours))
        except RPCError as error:
            if error.status != RPCStatusCode.INVALID_ARGUMENT:
                raise
            where = f"schedule {ours.name!r} of {pipeline.name!r}"
            raise Invalid(f"{where}: cron {ours.cron!r} was refused: {error.message}") from None
        return True
    return False


async def _update(client: temporal.Client, pipeline: Pipeline[Any, Any], ours: Schedule) -> None:
    def change(current: temporal.ScheduleUpdateInput) -> temporal.ScheduleUpdate | None:
        theirs, wanted = current.description.schedule, _schedule(pipeline, ours)
        if theirs.state.note == wanted.state.note:
            return None
        wanted.state.paused = theirs.state.paused
        return temporal.ScheduleUpdate(wanted)

    await client.get_schedule_handle(_id(pipeline, ours.name)).update(change)


def _schedule(pipeline: Pipeline[Any, Any], ours: Schedule) -> temporal.Schedule:
    return temporal.Schedule(
        action=temporal.ScheduleActionStartWorkflow(
            TickWorkflow.run,
            ours.name,
            id=_id(pipeline, ours.name),
            task_queue=tick_queue(pipeline.name),
        ),
        spec=temporal.ScheduleSpec(cron_expressions=[ours.cron], time_zone_name=ours.time_zone.key),
        policy=temporal.SchedulePolicy(
            overlap=temporal.ScheduleOverlapPolicy.ALLOW_ALL, catchup_window=_CATCH_UP
        ),
        state=temporal.ScheduleState(note=f"{ours.cron} in {ours.time_zone.key}"),
    )


def _id(pipeline: Pipeline[Any, Any], name: str) -> str:
    return f"schedule/{pipeline.name}/{name}"
