"""Requests that wait."""

import asyncio
from collections.abc import Coroutine
from typing import Any, TypeVar

from fastapi import Request

from ecluse.errors import Unavailable

T = TypeVar("T")


async def while_connected(request: Request, waiting: Coroutine[Any, Any, T]) -> T:
    """Await an answer, unless the client hangs up first. The request's body must not be needed."""

    async def hang_up() -> None:
        while (await request.receive())["type"] != "http.disconnect":
            pass

    answer, gone = asyncio.create_task(waiting), asyncio.create_task(hang_up())
    try:
        await asyncio.wait([answer, gone], return_when=asyncio.FIRST_COMPLETED)
        if not answer.done():
            raise Unavailable("the client has hung up")
        return answer.result()
    finally:
        answer.cancel()
        gone.cancel()
