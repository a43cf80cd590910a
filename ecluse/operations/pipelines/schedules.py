"""Naming and deleting a pipeline's schedules in Temporal."""

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from temporalio.client import Client as Temporal


def schedule_id(pipeline: str, name: str) -> str:
    """A schedule's id in Temporal."""
    return f"schedule/{pipeline}/{name}"


async def delete_schedule(temporal: "Temporal", pipeline: str, name: str) -> None:
    """Delete it, with its ticks that still wait: no code has their payload any more."""
    from ecluse.temporal import if_found  # Slow to import, and most clients never need it.

    id = schedule_id(pipeline, name)
    await if_found(temporal.get_schedule_handle(id).delete())
    waiting = f"TemporalScheduledById = '{id}' AND ExecutionStatus = 'Running'"
    for tick in [tick async for tick in temporal.list_workflows(waiting)]:
        handle = temporal.get_workflow_handle(tick.id)
        await if_found(handle.terminate(reason="its schedule was removed"))
