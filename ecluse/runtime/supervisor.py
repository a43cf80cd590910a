"""`--processes N`: several workers, or several APIs, that start, stop and report as one."""

import asyncio
import logging
import os
import time
from collections.abc import Sequence
from functools import partial

from ecluse.errors import Unavailable
from ecluse.runtime.children import Child
from ecluse.runtime.http import bind
from ecluse.runtime.processes import serving_health, wait_for_event
from ecluse.settings import load_settings

log = logging.getLogger("ecluse.supervisor")

_FIRST_PAUSE = 0.25
_LONGEST_PAUSE = 30


class Supervisor:
    """Keeps `count` runs of `ecluse ARGS…` going. It runs none of the app's code itself."""

    def __init__(
        self, args: Sequence[str], count: int, stopping: asyncio.Event, shared: Sequence[int] = ()
    ) -> None:
        self._stopping = stopping
        self._new_child = partial(Child, args, load_settings().grace_seconds, shared)
        self._children = [self._new_child() for _ in range(count)]
        self._faults: list[str] = []

    async def run(self) -> None:
        """Run until `stopping`. Raises `Unavailable` if a process cannot start, or stops badly."""
        async with asyncio.TaskGroup() as tasks:
            greeting = tasks.create_task(self._greet())
            for index in range(len(self._children)):
                tasks.create_task(self._keep_running(index))
            await self._stopping.wait()
            greeting.cancel()
        if self._faults:
            raise Unavailable(self._faults[0])
        log.info("all processes have stopped")

    async def check_alive(self) -> None:
        """Raise `Unavailable` if a process is stuck. One that has ended is soon replaced."""
        await asyncio.gather(*(child.check("alive") for child in self._children))

    async def check_ready(self) -> None:
        """Raise `Unavailable` unless every process is running and ready."""
        await asyncio.gather(*(child.check("ready") for child in self._children))
        if (running := sum(child.running for child in self._children)) < len(self._children):
            raise Unavailable(f"{running} of {len(self._children)} processes are running")

    async def _greet(self) -> None:
        await asyncio.gather(*(child.started.wait() for child in self._children))
        log.info("all processes are ready")

    async def _keep_running(self, index: int) -> None:
        first, pause = self._children[index], _FIRST_PAUSE
        while not self._stopping.is_set():
            child, began = self._children[index], time.monotonic()
            status = await child.run(self._stopping)
            if self._stopping.is_set():
                if status and child.started.is_set():
                    self._faults.append(f"{child.ending} while it stopped")
            elif not first.started.is_set():  # A fault of the code or the settings will not pass.
                self._faults.append(f"{child.ending} before it was ready")
                self._stopping.set()
            else:
                if time.monotonic() - began > _LONGEST_PAUSE:
                    pause = _FIRST_PAUSE
                log.error("%s; another starts in %g s", child.ending, pause)
                self._children[index] = self._new_child()
                await wait_for_event(self._stopping, pause)
                pause = min(2 * pause, _LONGEST_PAUSE)


async def supervise(
    args: Sequence[str], count: int, host: str, port: int | None, stopping: asyncio.Event
) -> None:
    """Run a supervisor, which alone has the health port."""
    supervisor = Supervisor(args, count, stopping)
    async with serving_health(host, port, supervisor.check_alive, supervisor.check_ready):
        await supervisor.run()


async def supervise_apis(
    args: Sequence[str], count: int, host: str, port: int, stopping: asyncio.Event
) -> None:
    """Run APIs that all accept from one socket, so a connection waits while one is replaced."""
    with bind(host, port) as listener:
        shared = os.dup(listener.fileno())  # `bind` has every child close the original.
    try:
        await Supervisor([*args, f"--listener={shared}"], count, stopping, [shared]).run()
    finally:
        os.close(shared)
