"""The approval engine's part of a worker."""

import asyncio
import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from sqlalchemy import Connection

from ecluse.activities.approval import ApprovalActivities, worker_lookups
from ecluse.approvals import reviewing
from ecluse.approvals.recording import topic
from ecluse.approvals.store import directory, tenants, wakeups
from ecluse.db.engines import POOL_SIZE
from ecluse.operations.approvals.workflows import end, wake
from ecluse.runtime.revival import revival
from ecluse.runtime.services import Engine, Services
from ecluse.temporal import query_state
from ecluse.workflows.approval import TASK_QUEUE, ApprovalWorkflow

_BATCH = 50
_WAKES_AT_ONCE = 10
# So that a sync of the directory, which changes it hundreds of times a second, shares its reviews.
_BETWEEN_REVIEWS_SECONDS = 0.2
_ENDINGS_SECONDS = 10
# Most open approvals only wait, and are cheap to replay when their turn comes.
_CACHED_WORKFLOWS = 500
# A backlog should wait in Temporal: a task that waits here for a connection can time out.
# But a start is eager, and cheaper, only if a place is free, and a revival makes 20 at once.
_TASKS_AT_ONCE = 4 * POOL_SIZE


@asynccontextmanager
async def approval_engine(services: Services) -> AsyncIterator[Engine]:
    """Give the worker the approvals' workflows, and the loops that wake, review and end them."""
    db, own_directory = services.db, services.app.directory

    last_served = ""

    async def dispatch_approvals() -> bool:
        nonlocal last_served
        if not await db.aread(wakeups.any_due):
            return False
        if due := await db.awrite(wakeups.claim, _WAKES_AT_ONCE, last_served):
            last_served = due[-1].tenant
            await asyncio.gather(
                *(wake(services.temporal, one.approval_id, is_new=one.is_new) for one in due)
            )
            await db.awrite(wakeups.release, due)
        if len(due) < _WAKES_AT_ONCE:
            return False
        # Its answer shows that workers have caught up. A backlog must wait here, where tenants
        # take turns, and not in Temporal, where everyone's tasks would queue behind it.
        await query_state(services.temporal, topic(due[-1].approval_id))
        return True

    async def follow_directory() -> bool:
        began = time.monotonic()
        reviewed = await reviewing.review_next(db, worker_lookups(own_directory, services.host))
        if reviewed:  # A long run of changes then takes half of the worker's time at most.
            await asyncio.sleep(max(time.monotonic() - began, _BETWEEN_REVIEWS_SECONDS))
        return reviewed

    async def end_workflows() -> bool:
        if ids := await db.aread(tenants.workflows_to_end, _BATCH):
            await asyncio.gather(*(end(services.temporal, id) for id in ids))
            await db.awrite(tenants.forget_workflows, ids)
        return bool(ids)

    async def restart(workflow_id: str) -> None:
        # Not through the dispatcher, where new approvals would queue behind a lost store's.
        await wake(services.temporal, workflow_id.removeprefix(topic("")), is_new=True)

    activities = ApprovalActivities(db, own_directory, services.host)
    worker = services.worker(
        TASK_QUEUE,
        workflows=[ApprovalWorkflow],
        activities=[activities.record, activities.resolve_approvers],
        max_cached_workflows=_CACHED_WORKFLOWS,
        max_concurrent_workflow_tasks=_TASKS_AT_ONCE,
    )
    loops = [
        services.repeat(dispatch_approvals, wakeups.WANTED, gather=True),
        services.repeat(follow_directory, directory.CHANGED),
        services.repeat(end_workflows, tenants.ENDINGS, every=_ENDINGS_SECONDS),
        revival(services, _workflows_to_check, restart),
    ]
    if own_directory is not None:
        period = services.settings.directory_poll_seconds
        loops.append(services.repeat(lambda: db.awrite(reviewing.request_reviews), every=period))
    yield Engine([worker], loops)


def _workflows_to_check(conn: Connection, most: int) -> list[str]:
    return [topic(id) for id in wakeups.take_unchecked(conn, most)]
