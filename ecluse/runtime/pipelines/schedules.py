"""Keeps Temporal's schedules the same as a pipeline's code."""

from collections.abc import Iterable
from contextlib import suppress
from dataclasses import replace
from datetime import UTC, datetime, timedelta
from typing import Any

from temporalio import client as temporal
from temporalio.service import RPCError, RPCStatusCode

from ecluse.errors import Invalid
from ecluse.operations.pipelines.schedules import delete_schedule, schedule_id
from ecluse.pipelines.definition.schedule import Schedule
from ecluse.pipelines.pipeline import Pipeline
from ecluse.runtime.pipelines.schedule_spec import runs_out, schedule_spec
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
        await delete_schedule(client, pipeline.name, name)
    for schedule in wanted.values():
        if not await _create(client, pipeline.name, schedule):
            await _update(client, pipeline.name, schedule)


async def restore_schedules(
    client: temporal.Client, pipeline: Pipeline[Any, Any], deployed: Iterable[str]
) -> None:
    """Create those that Temporal has lost, and renew those whose list of ticks runs out."""
    for name in pipeline.schedules.keys() & deployed if pipeline.enabled else ():
        handle = client.get_schedule_handle(schedule_id(pipeline.name, name))
        if not (found := await if_found(handle.describe())):
            await _create(client, pipeline.name, pipeline.schedules[name])
        elif runs_out(found.schedule.spec, datetime.now(UTC).year):
            await _update(client, pipeline.name, pipeline.schedules[name])


async def _create(client: temporal.Client, pipeline: str, ours: Schedule) -> bool:
    with suppress(temporal.ScheduleAlreadyRunningError):
        try:
            await client.create_schedule(
                schedule_id(pipeline, ours.name), _schedule(pipeline, ours)
            )
        except RPCError as error:
            if error.status != RPCStatusCode.INVALID_ARGUMENT:
                raise
            where = f"schedule {ours.name!r} of {pipeline!r}"
            raise Invalid(f"Temporal refused {where}: {error.message}") from None
        return True
    return False


async def _update(client: temporal.Client, pipeline: str, ours: Schedule) -> None:
    """In place and under the same id, so that no tick falls between two schedules."""

    def change(current: temporal.ScheduleUpdateInput) -> temporal.ScheduleUpdate | None:
        theirs, wanted = current.description.schedule, _schedule(pipeline, ours)
        if _times(theirs.spec) == _times(wanted.spec):
            return None
        return temporal.ScheduleUpdate(
            replace(wanted, state=theirs.state) if theirs.state.paused else wanted
        )

    await client.get_schedule_handle(schedule_id(pipeline, ours.name)).update(change)


def _times(spec: temporal.ScheduleSpec) -> tuple[object, ...]:
    return list(spec.calendars), list(spec.intervals), spec.time_zone_name or "UTC"


def _schedule(pipeline: str, ours: Schedule) -> temporal.Schedule:
    return temporal.Schedule(
        action=temporal.ScheduleActionStartWorkflow(
            TickWorkflow.run,
            ours.name,
            id=schedule_id(pipeline, ours.name),
            task_queue=tick_queue(pipeline),
        ),
        spec=schedule_spec(ours, datetime.now(UTC).year),
        policy=temporal.SchedulePolicy(
            overlap=temporal.ScheduleOverlapPolicy.ALLOW_ALL, catchup_window=_CATCH_UP
        ),
        state=temporal.ScheduleState(note=f"{ours.cron} in {ours.time_zone.key}"),
    )
