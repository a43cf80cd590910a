"""Gives a new workflow to open work whose workflow never started, or is gone."""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Sequence

from sqlalchemy import Connection

from ecluse.runtime.services import Loop, Services
from ecluse.temporal import is_running, query_state

log = logging.getLogger("ecluse.worker")

_AT_ONCE = 20
_EVERY = 2.0


def revival(
    services: Services,
    take: Callable[[Connection, int], Sequence[str]],
    restart: Callable[[str], Awaitable[object]],
) -> Loop:
    """Check a few workflows now and then, and without a pause while some turn out to be gone.

    `take(conn, most)` gives the ids of those checked longest ago, and notes the time.
    `restart(workflow_id)` starts one again if its work is still open.
    """
    unchecked: list[str] = []  # Kept through an outage, since `take` counts them as checked.

    async def check_workflows() -> bool:
        if not unchecked:
            unchecked.extend(await services.db.awrite(take, _AT_ONCE))
        running = await asyncio.gather(*(is_running(services.temporal, id) for id in unchecked))
        gone = [id for id, runs in zip(unchecked, running, strict=True) if not runs]
        if gone:
            log.info("not running, so started again if their work is open: %s", ", ".join(gone))
            await asyncio.gather(*map(restart, gone))
            # Its answer shows that workers have caught up. Were workflows started faster than
            # they can run, everyone else's tasks would queue behind them.
            await query_state(services.temporal, gone[-1])
        unchecked.clear()
        return bool(gone)

    return services.repeat(check_workflows, every=_EVERY)
