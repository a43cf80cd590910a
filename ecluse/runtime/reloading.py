"""`ecluse dev --reload`: the app runs in a child, which is replaced when its code changes."""

import asyncio
import logging
from collections.abc import Sequence
from pathlib import Path

from watchfiles import PythonFilter, awatch

from ecluse.runtime.children import Child, reporting_to_parent
from ecluse.runtime.dev import AppRunner
from ecluse.settings import load_settings

log = logging.getLogger("ecluse.reload")


async def run_reloading(
    args: Sequence[str], started: asyncio.Event, stopping: asyncio.Event
) -> None:
    """Run `ecluse ARGS…` until `stopping`, and afresh when Python or YAML in this folder changes.

    Sets `started` when a run first has. One that fails leaves its error on the screen.
    """
    outdated, grace_seconds = asyncio.Event(), load_settings().grace_seconds
    async with asyncio.TaskGroup() as tasks:
        tasks.create_task(_watch(outdated, stopping))
        while not stopping.is_set():
            outdated.clear()
            child = Child(args, grace_seconds)
            relay = tasks.create_task(_relay(child.started, started))
            await child.run(outdated)
            relay.cancel()
            if not outdated.is_set() and not stopping.is_set():
                log.error("%s; it starts again when a file changes", child.ending)
            await outdated.wait()


async def run_as_child(run: AppRunner, supervisor: int, stopping: asyncio.Event) -> None:
    """Run the app as the child of `run_reloading`, until that parent closes their socket."""
    started = asyncio.Event()
    async with reporting_to_parent(supervisor, started, stopping, checks={}):
        await run(started, stopping)


async def _watch(outdated: asyncio.Event, stopping: asyncio.Event) -> None:
    folder, code = Path.cwd(), PythonFilter(extra_extensions=(".yml", ".yaml"))
    async for changes in awatch(
        folder, watch_filter=code, stop_event=stopping, ignore_permission_denied=True
    ):
        names = sorted({str(Path(path).relative_to(folder)) for _, path in changes})
        log.info("reloading for %s%s", names[0], " and more" if names[1:] else "")
        outdated.set()
    outdated.set()


async def _relay(source: asyncio.Event, target: asyncio.Event) -> None:
    await source.wait()
    target.set()
