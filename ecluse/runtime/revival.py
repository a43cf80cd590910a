"""Gives a new workflow to open work whose workflow never started, or is gone."""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Sequence

from sqlalchemy import Connection

from ecluse.runtime.services import Loop, Services
from ecluse.temporal import is_running

log = logging.getLogger("ecluse.worker")

_AT_ONCE = 20
_EVERY = 2.0


def revival(
    services: Services,
    take: Callable[[Connection, int], Sequence[str]],
    restart: Callable[[str], Awaitable[object]],
) -> Loop:
    """Check a few workflows at a time, and more at once while some turn out to be gone.

    `take(conn, most)` gives the ids of those checked longest ago, and notes the time.
    `restart(workflow_id)` starts one again if its work is still open.
    """

    async def revive(workflow_id: str) -> bool:
        if await is_running(services.temporal, workflow_id):
            return False
        log.info("workflow %s is not running; starting it if it has open work", workflow_id)
        await restart(workflow_id)
        return True

    async def check_workflows() -> bool:
        workflow_ids = await services.db.awrite(take, _AT_ONCE)
        return any(await asyncio.gather(*map(revive, workflow_ids)))

    return services.repeat(check_workflows, every=_EVERY)
