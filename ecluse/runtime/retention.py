"""Removes what is no longer needed, a little at a time."""

from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager

from sqlalchemy import Connection

from ecluse.approvals.store import files
from ecluse.auth.sessions import remove_expired
from ecluse.db.idempotency import forget_answers
from ecluse.pipelines.store.rows import audit, bulk, notices, values
from ecluse.pipelines.store.working import upkeep
from ecluse.runtime.services import Engine, Services

_AT_ONCE = 500
_EVERY = 60
_REMOVERS: list[Callable[[Connection, float, int], int]] = [
    upkeep.remove_items,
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

    since, after = 0.0, ""

    async def remove_finished_messages() -> bool:
        nonlocal since
        since = await services.db.awrite(upkeep.remove_finished, seconds, _AT_ONCE, since)
        return bool(since)

    async def remove_unused_values() -> bool:
        nonlocal after
        after = await services.db.awrite(values.remove_unused, _AT_ONCE, after)
        return bool(after)

    async def remove_old_rows() -> bool:
        return any([await services.db.awrite(remove, seconds, _AT_ONCE) for remove in _REMOVERS])

    async def remove_expired_sessions() -> bool:
        return bool(await services.db.awrite(remove_expired, _AT_ONCE))

    async def remove_expired_files() -> bool:
        return await services.db.awrite(files.remove_expired)

    steps = (
        remove_expired_files,
        remove_finished_messages,
        remove_unused_values,
        remove_old_rows,
        remove_expired_sessions,
    )
    yield Engine(loops=[services.repeat(step, every=_EVERY) for step in steps])
