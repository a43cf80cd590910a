"""Keeps the app's own resources open while a process runs."""

import asyncio
from collections.abc import AsyncIterator
from concurrent.futures import Future
from contextlib import AbstractAsyncContextManager, AsyncExitStack, asynccontextmanager

from ecluse.app import App
from ecluse.host import Host


@asynccontextmanager
async def open_lifespan(app: App) -> AsyncIterator[None]:
    """Keep the app's lifespan open meanwhile, on the current event loop."""
    async with AsyncExitStack() as stack:
        if app.lifespan:
            context = app.lifespan(app)
            if isinstance(context, AbstractAsyncContextManager):
                await stack.enter_async_context(context)
            else:
                stack.enter_context(context)
        yield


@asynccontextmanager
async def lifespan(app: App, host: Host) -> AsyncIterator[None]:
    """Keep the app's lifespan open in one task on the handlers' loop, where it will be used."""
    opened: Future[None] = Future()
    closing: Future[None] = Future()

    async def hold() -> None:
        async with open_lifespan(app):
            opened.set_result(None)
            await asyncio.wrap_future(closing)

    held = asyncio.wrap_future(host.spawn("the app's lifespan", hold()))
    await asyncio.wait([held, asyncio.wrap_future(opened)], return_when=asyncio.FIRST_COMPLETED)
    if held.done():
        held.result()
    try:
        yield
    finally:
        closing.set_result(None)
        await held
