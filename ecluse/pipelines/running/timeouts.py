"""Bounding a handler's call."""

import asyncio
import contextvars
import sys
from collections.abc import AsyncIterator, Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import asynccontextmanager
from functools import cache
from os import getpid
from typing import TypeVar

from ecluse.pipelines.definition.stage import Stage

T = TypeVar("T")


def timed_out(stage: Stage) -> TimeoutError:
    return TimeoutError(f"stage {stage.name!r} passed its timeout of {stage.options.timeout:g} s")


@asynccontextmanager
async def time_limit(stage: Stage, clock: Callable[[], float]) -> AsyncIterator[None]:
    """`asyncio.timeout`, by a clock that may stand still."""
    loop, deadline = asyncio.get_running_loop(), clock() + stage.options.timeout
    timer: asyncio.TimerHandle

    def expire() -> None:
        nonlocal timer
        if (left := deadline - clock()) > 0:
            timer = loop.call_later(left, expire)
        else:
            limit.reschedule(loop.time())

    timer = loop.call_later(stage.options.timeout, expire)
    try:
        async with asyncio.timeout(None) as limit:
            yield
    except TimeoutError as error:
        if limit.expired():
            raise timed_out(stage) from error
        raise
    finally:
        timer.cancel()


async def finish_in_thread(work: Callable[[], T]) -> T:
    """A thread cannot be stopped, so a cancelled caller waits for it: no retry runs beside it."""
    future = asyncio.wrap_future(_threads(getpid()).submit(contextvars.copy_context().run, work))
    try:
        return await asyncio.shield(future)
    except asyncio.CancelledError:
        await asyncio.gather(future, return_exceptions=True)
        raise


@cache
def _threads(_pid: int) -> ThreadPoolExecutor:
    return ThreadPoolExecutor(sys.maxsize, thread_name_prefix="ecluse-handler")
