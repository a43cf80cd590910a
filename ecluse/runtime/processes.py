"""What every long-running process needs: logging, signals and exit."""

import asyncio
import gc
import logging
import os
import signal
import threading
from collections.abc import Awaitable, Callable
from functools import partial

import uvloop

log = logging.getLogger("ecluse")

_STOPS = (signal.SIGTERM, signal.SIGINT)


def run_process(main: Callable[[asyncio.Event], Awaitable[None]], *, quiet: bool = False) -> None:
    """Run `main(stopping)`. SIGTERM or Ctrl-C sets the event; a second one ends the process."""
    logging.basicConfig(level=logging.INFO, format="%(asctime)s %(levelname)s %(name)s %(message)s")
    for chatty in ("alembic", "httpx", "temporalio", "uvicorn"):
        logging.getLogger(chatty).setLevel(logging.WARNING)
    if quiet:
        log.setLevel(logging.ERROR)
    gc.freeze()  # The collector need not walk the imported modules again and again.

    _keep_signals_from_children()

    async def until_signalled() -> None:
        stopping = asyncio.Event()

        def stop(number: int) -> None:
            stopping.set()
            asyncio.get_running_loop().remove_signal_handler(number)
            signal.signal(number, signal.SIG_DFL)

        for number in _STOPS:
            asyncio.get_running_loop().add_signal_handler(number, stop, number)
        await main(stopping)

    uvloop.run(until_signalled())
    # A handler's thread that never ends would keep the interpreter from exiting.
    last_resort = threading.Timer(2, os._exit, [0])
    last_resort.daemon = True
    last_resort.start()


def _keep_signals_from_children() -> None:
    """A forked child would ignore its own SIGTERM, and pass it on to this process's event loop."""
    unblock = partial(signal.pthread_sigmask, signal.SIG_UNBLOCK, _STOPS)

    def reset() -> None:
        signal.set_wakeup_fd(-1)
        signal.signal(signal.SIGTERM, signal.SIG_DFL)
        signal.signal(signal.SIGINT, signal.default_int_handler)
        unblock()

    # Blocked meanwhile, since a child may be terminated before it has run at all.
    block = partial(signal.pthread_sigmask, signal.SIG_BLOCK, _STOPS)
    os.register_at_fork(before=block, after_in_parent=unblock, after_in_child=reset)
