"""What every long-running process needs: logging, signals, health and exit."""

import asyncio
import gc
import logging
import os
import signal
import threading
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager, suppress
from functools import partial

import uvloop

from ecluse.pipelines.running.logs import Formatter
from ecluse.runtime.memory import limit_arenas

log = logging.getLogger("ecluse")

_STOPS = (signal.SIGTERM, signal.SIGINT)

# Raises `Unavailable` with its reason.
Check = Callable[[], Awaitable[object]]
# A round makes thousands of short-lived objects. At Python's 700, each would be walked many times.
_GC_THRESHOLD = 50_000


def run_process(
    main: Callable[[asyncio.Event], Awaitable[None]], *, quiet: bool = False, log_pid: bool = False
) -> None:
    """Run `main(stopping)`. SIGTERM or Ctrl-C sets the event; a second one ends the process."""
    source = "%(name)s[%(process)d]" if log_pid else "%(name)s"
    handler = logging.StreamHandler()
    handler.setFormatter(Formatter(f"%(asctime)s %(levelname)s {source} %(message)s"))
    logging.basicConfig(level=logging.INFO, handlers=[handler])
    for chatty in ("alembic", "httpx", "httpx2", "temporalio", "uvicorn", "watchfiles"):
        logging.getLogger(chatty).setLevel(logging.WARNING)
    if quiet:
        log.setLevel(logging.ERROR)
    gc.freeze()  # The collector need not walk the imported modules again and again.
    gc.set_threshold(_GC_THRESHOLD)
    limit_arenas()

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


async def wait_for_event(event: asyncio.Event, seconds: float) -> None:
    """Sleep, but no longer than until `event` is set."""
    with suppress(TimeoutError):
        await asyncio.wait_for(event.wait(), seconds)


@asynccontextmanager
async def serving_health(
    host: str, port: int | None, alive: Check, ready: Check
) -> AsyncIterator[None]:
    """Answer `/healthz` and `/readyz` meanwhile, if there is a port."""
    if port is None:
        yield
        return
    from ecluse.runtime.http import bind, health_api, serving  # Slow to import.

    async with serving(health_api(alive, ready), bind(host, port, "--health-port")):
        yield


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
