"""Removes what is no longer needed, a little at a time."""

import time
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from functools import partial

from sqlalchemy import Connection

from ecluse.approvals.model.files import ID_PREFIX, ids_in
from ecluse.approvals.store import files, former_messages
from ecluse.auth.sessions import remove_expired
from ecluse.db.database import Database
from ecluse.db.dialect import epoch
from ecluse.db.idempotency import forget_answers
from ecluse.pipelines.store.rows import audit, bulk, carried, notices, values
from ecluse.pipelines.store.working import upkeep
from ecluse.runtime.services import Engine, Services

_AT_ONCE = 500
_EVERY = 60
# A minute's worth of a busy pipeline's messages would slow it down while they are removed.
_MESSAGES_EVERY = 5
# Only a message that was locked, or was still a dead letter, can have been passed over.
_LOOK_BACK_EVERY = 600
_HOUR = 3600
_REMOVERS: list[Callable[[Connection, float, int], int]] = [
    partial(upkeep.remove_items, heir=former_messages.add),
    upkeep.remove_signals,
    upkeep.remove_idle,
    forget_answers,
    audit.remove_old_changes,
    bulk.remove_old,
    notices.remove_unwanted,
]


@asynccontextmanager
async def retention(services: Services) -> AsyncIterator[Engine]:
    """Give the worker the loops that remove old and expired rows."""
    seconds = services.settings.retention_days * 86_400

    since, looked_back_at, after = 0.0, time.monotonic(), ""

    async def remove_finished_messages() -> bool:
        nonlocal since, looked_back_at
        if time.monotonic() - looked_back_at > _LOOK_BACK_EVERY:
            since, looked_back_at = 0, time.monotonic()
        reached = await services.db.awrite(
            upkeep.remove_finished, seconds, _AT_ONCE, since, heir=former_messages.add
        )
        since = reached or since
        return bool(reached)

    async def remove_unused_values() -> bool:
        nonlocal after
        after = await services.db.awrite(values.remove_unused, _AT_ONCE, after)
        return bool(after)

    async def remove_old_rows() -> bool:
        return any([await services.db.awrite(remove, seconds, _AT_ONCE) for remove in _REMOVERS])

    async def remove_expired_sessions() -> bool:
        return bool(await services.db.awrite(remove_expired, _AT_ONCE))

    async def remove_released_files() -> bool:
        return await services.db.awrite(files.remove_released)

    steps = (
        remove_released_files,
        remove_unused_values,
        remove_old_rows,
        remove_expired_sessions,
    )
    hourly = services.repeat(partial(remove_unused_files, services.db), every=_HOUR)
    often = services.repeat(remove_finished_messages, every=_MESSAGES_EVERY)
    yield Engine(loops=[hourly, often, *(services.repeat(step, every=_EVERY) for step in steps)])


async def remove_unused_files(db: Database) -> None:
    """Remove the expired files. Those that a pipeline still carries get another day."""
    now = await db.aread(epoch)
    if await db.aread(files.any_expired, now):
        async for text in carried.texts_with(db, ID_PREFIX):
            if ids := ids_in(text):
                await db.awrite(files.renew, ids, now + 24 * _HOUR)
        while await db.awrite(files.remove_expired, now):
            pass
