"""What every long-running process needs: logging, signals and exit."""

import asyncio
import gc
import logging
import os
import signal
import threading
from collections.abc import Awaitable, Callable

import uvloop

log = logging.getLogger("ecluse")


def run_process(main: Callable[[asyncio.Event], Awaitable[None]], *, quiet: bool = False) -> None:
    """Run `main(stopping)`. SIGTERM or Ctrl-C sets the event; a second one ends the process."""
    logging.basicConfig(level=logging.INFO, format="%(asctime)s %(levelname)s %(name)s %(message)s")
    for chatty in ("alembic", "httpx", "temporalio", "uvicorn"):
        logging.getLogger(chatty).setLevel(logging.WARNING)
    if quiet:
        log.setLevel(logging.ERROR)
    gc.freeze()  # The collector need not walk the imported modules again and again.
    gc.set_threshold(20_000)  # Nor, every 700 objects, a batch of messages that is still in use.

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
