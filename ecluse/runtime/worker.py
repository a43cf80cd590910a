"""A worker process: both engines, from start-up to a graceful stop."""

import asyncio
import logging
import time
from collections.abc import Callable
from contextlib import AbstractAsyncContextManager, AsyncExitStack
from functools import partial

from temporalio.client import Client as Temporal

from ecluse.app import App
from ecluse.db.database import Database
from ecluse.db.dialect import clock
from ecluse.db.health import WriteCheck
from ecluse.errors import Invalid, Unavailable, suggest
from ecluse.host import Host
from ecluse.pipelines.definition.options import DEFAULT_POOL
from ecluse.pipelines.running.logs import label_records
from ecluse.runtime.approvals import approval_engine
from ecluse.runtime.children import reporting_to_parent
from ecluse.runtime.delivery.mail import mail
from ecluse.runtime.delivery.slack import slack
from ecluse.runtime.delivery.subscribers import subscribers
from ecluse.runtime.frozen import frozen_sessions
from ecluse.runtime.lifespan import lifespan
from ecluse.runtime.pipelines.engine import pipeline_engine
from ecluse.runtime.processes import serving_health, wait_for_event
from ecluse.runtime.retention import retention
from ecluse.runtime.services import Engine, Services
from ecluse.settings import Settings, load_settings
from ecluse.temporal import check_namespace, connect

log = logging.getLogger("ecluse.worker")

# A dispatcher whose round has lasted this many leases is stuck.
_STUCK_LEASES = 6


def _engines(
    pools: frozenset[str],
) -> list[Callable[[Services], AbstractAsyncContextManager[Engine]]]:
    """List what opens each engine. An engine is closed after its workers and loops have ended."""
    pipelines = partial(pipeline_engine, pools=pools)
    return [subscribers, mail, slack, approval_engine, pipelines, retention, frozen_sessions]


class WorkerProcess:
    """Runs the engines for an app's `pools`. It sets `started`, and ends after `stopping`."""

    def __init__(
        self,
        app: App,
        settings: Settings,
        pools: frozenset[str],
        started: asyncio.Event,
        stopping: asyncio.Event,
    ) -> None:
        self._started = started
        self._app = app
        self._settings = settings
        self._pools = pools
        self._stopping = stopping
        self._services: Services | None = None
        self._write_check = WriteCheck()

    async def run(self) -> None:
        """Wait for the servers, and then work until it is told to stop."""
        async with AsyncExitStack() as stack:
            db = Database(self._settings.database_url, lease_seconds=self._settings.lease_seconds)
            host = Host()
            stack.callback(db.close)
            stack.callback(host.close)
            if (temporal := await self._reach_servers(db)) is None:
                return
            stack.callback(asyncio.create_task(host.watch()).cancel)
            services = Services(self._app, self._settings, db, temporal, host, self._stopping)
            await stack.enter_async_context(lifespan(self._app, host))
            label_records()
            engines = [
                await stack.enter_async_context(build(services)) for build in _engines(self._pools)
            ]
            self._services = services
            await self._serve(engines)
        log.info("worker stopped")

    async def check_alive(self) -> None:
        """Raise `Unavailable` if only a restart would get this worker going again."""
        if (services := self._services) is None:
            return
        if fault := services.host.fault:
            raise Unavailable(fault)
        for pipeline, began in services.rounds_under_way.items():
            # No restart mends an outage, so its time does not count.
            seconds = time.monotonic() - max(began, services.db.last_outage)
            if seconds > _STUCK_LEASES * self._settings.lease_seconds:
                raise Unavailable(f"pipeline {pipeline} has been in one round for {seconds:.0f} s")

    async def check_ready(self) -> None:
        """Raise `Unavailable` unless it is working, can write and reaches Temporal."""
        if self._services is None or self._stopping.is_set():
            raise Unavailable("the worker is starting or stopping")
        await self._write_check.run(self._services.db)
        await check_namespace(self._services.temporal)

    async def _reach_servers(self, db: Database) -> Temporal | None:
        while not self._stopping.is_set():
            try:
                await db.aread(clock)
                return await connect(self._settings)
            except Unavailable as error:
                if error.code == "unknown_schema":
                    raise
                log.warning("waiting to start: %s", error)
            await wait_for_event(self._stopping, 1)
        return None

    async def _serve(self, engines: list[Engine]) -> None:
        workers = [worker for engine in engines for worker in engine.workers]
        async with asyncio.TaskGroup() as tasks:
            for worker in workers:
                tasks.create_task(worker.run())
            loops = [tasks.create_task(loop()) for engine in engines for loop in engine.loops]
            log.info("worker ready; pipelines: %s", ", ".join(self._app.pipelines) or "none")
            self._started.set()
            await self._stopping.wait()
            log.info("stopping; running calls have %g s to finish", self._settings.grace_seconds)
            for loop in loops:
                loop.cancel()
            await asyncio.gather(*(worker.shutdown() for worker in workers))


def pools_of(app: App) -> frozenset[str]:
    """The default pool, and each that a stage of the app names."""
    stages = (stage for pipeline in app.pipelines.values() for stage in pipeline.stages)
    return frozenset({DEFAULT_POOL, *(stage.options.pool for stage in stages)})


async def serve_worker(
    app: App,
    pools: frozenset[str],
    host: str,
    port: int | None,
    supervisor: int | None,
    stopping: asyncio.Event,
) -> None:
    """Run a worker. It tells its health on a port, or on its supervisor's socket, or not at all."""
    for unknown in sorted(pools - pools_of(app)):
        raise Invalid(f"no stage is in the pool {unknown!r}; {suggest(unknown, pools_of(app))}")
    started = asyncio.Event()
    worker = WorkerProcess(app, load_settings(), pools, started, stopping)
    checks = {"alive": worker.check_alive, "ready": worker.check_ready}
    async with (
        serving_health(host, port, **checks),
        reporting_to_parent(supervisor, started, stopping, checks),
    ):
        await worker.run()
