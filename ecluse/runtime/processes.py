"""The worker and the API as whole processes: logging, signals and exit."""

import asyncio
import gc
import logging
import os
import signal
import threading
from collections.abc import Awaitable, Callable
from contextlib import AsyncExitStack

import uvloop
from fastapi import FastAPI

from ecluse.api.app import create_api
from ecluse.api.health import health_routes
from ecluse.api.problems import answer_with_problems
from ecluse.app import App
from ecluse.client.clients import AsyncClient
from ecluse.runtime.http import bind, serving
from ecluse.runtime.lifespan import open_lifespan
from ecluse.runtime.worker import WorkerProcess
from ecluse.settings import load_settings

log = logging.getLogger("ecluse")


def run_process(main: Callable[[asyncio.Event], Awaitable[None]], *, quiet: bool = False) -> None:
    """Run `main(stopping)`. SIGTERM or Ctrl-C sets the event; a second one ends the process."""
    logging.basicConfig(level=logging.INFO, format="%(asctime)s %(levelname)s %(name)s %(message)s")
    for chatty in ("alembic", "httpx", "temporalio", "uvicorn"):
        logging.getLogger(chatty).setLevel(logging.WARNING)
    if quiet:
        log.setLevel(logging.ERROR)
    gc.freeze()  # The collector need not walk the imported modules again and again.

    async def until_signalled() -> None:
        stopping = asyncio.Event()

        def stop(number: int) -> None:
            stopping.set()
            asyncio.get_running_loop().remove_signal_handler(number)
            signal.signal(number, signal.SIG_DFL)

        for number in (signal.SIGTERM, signal.SIGINT):
            asyncio.get_running_loop().add_signal_handler(number, stop, number)
        await main(stopping)

    uvloop.run(until_signalled())
    # A handler's thread that never ends would keep the interpreter from exiting.
    last_resort = threading.Timer(2, os._exit, [0])
    last_resort.daemon = True
    last_resort.start()


async def serve_worker(app: App, host: str, port: int | None, stopping: asyncio.Event) -> None:
    worker = WorkerProcess(app, load_settings(), stopping)
    async with AsyncExitStack() as stack:
        if port is not None:
            health = FastAPI(openapi_url=None)
            answer_with_problems(health)
            health.include_router(health_routes(worker.check_alive, worker.check_ready))
            await stack.enter_async_context(serving(health, bind(host, port, "--health-port")))
        await worker.run()


async def serve_api(app: App, host: str, port: int, stopping: asyncio.Event) -> None:
    async with AsyncExitStack() as stack:
        client = await stack.enter_async_context(AsyncClient(app))
        await client.pipelines()  # Checks the schema, and makes the app's pipelines known.
        if app.directory is not None:  # The only code of the app's that the API calls.
            await stack.enter_async_context(open_lifespan(app))
        await stack.enter_async_context(serving(create_api(client), bind(host, port)))
        log.info("API ready on http://%s:%d", host, port)
        await stopping.wait()
