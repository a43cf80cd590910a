"""The pipeline engine within a worker."""

import asyncio
from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager
from datetime import timedelta
from functools import partial

from temporalio.worker import PollerBehaviorSimpleMaximum, Worker

from ecluse.activities.approval_stage import ApprovalStage
from ecluse.activities.stages import StageActivities
from ecluse.activities.ticks import TickActivities
from ecluse.activities.worker_state import WorkerState
from ecluse.pipelines.route import stage_queue, workflow_queue
from ecluse.pipelines.store import topics, upkeep
from ecluse.pipelines.store.definition import deploy
from ecluse.pipelines.store.transaction import Transaction
from ecluse.runtime.delivery.feeding import subscribe
from ecluse.runtime.dispatcher import Dispatcher, start_workflow
from ecluse.runtime.revival import revival
from ecluse.runtime.schedules import deploy_schedules, restore_schedules
from ecluse.runtime.services import Engine, Loop, Services
from ecluse.temporal import RPC_TIMEOUT, if_found
from ecluse.workflows.execution import ExecutionWorkflow
from ecluse.workflows.tick import TickWorkflow

_POLLERS = PollerBehaviorSimpleMaximum(2)
# Beyond this, a backlog waits in Temporal, where it cannot time out.
_TASKS_AT_ONCE = 32
_RESTORE_SECONDS = 60


@asynccontextmanager
async def pipeline_engine(services: Services) -> AsyncIterator[Engine]:
    if not services.app.pipelines:
        yield Engine()
        return
    engine = _Pipelines(services)
    try:
        await engine.deploy()
        closings = await subscribe(services, "ecluse:pipelines", engine.approvals.on_event)
        yield Engine(list(engine.workers()), [*engine.loops(), closings])
    finally:
        await engine.close()


class _Pipelines:
    def __init__(self, services: Services) -> None:
        self._services = services
        self._db = services.db
        self._pipelines = services.app.pipelines
        self.approvals = ApprovalStage(services.db, services.host, services.app.directory)
        self._state = WorkerState(
            db=services.db,
            host=services.host,
            lease_seconds=services.settings.lease_seconds,
            stopping=services.stopping,
            prepare_approval=self.approvals.prepare,
        )
        self._stages = [StageActivities(one, self._state) for one in self._pipelines.values()]
        self._invoke = partial(services.host.call, "a handler's initialize or shutdown")

    async def deploy(self) -> None:
        """Disabled stages are initialized only if open work comes to them."""
        for pipeline in self._pipelines.values():
            for stage in pipeline.plan if pipeline.enabled else ():
                await self._state.resources.open(stage, self._invoke)
            before = await self._db.awrite(deploy, pipeline)
            await deploy_schedules(
                self._services.temporal, pipeline, before.schedules if before else ()
            )
        await self._announce()

    def workers(self) -> Iterator[Worker]:
        heartbeat = timedelta(seconds=self._state.lease_seconds / 4)
        for stages in self._stages:
            pipeline = stages.pipeline
            runners = {name: stages.runner(name) for s in pipeline.stages for name in s.names}
            ticks = TickActivities(pipeline, self._db)
            yield self._services.worker(
                workflow_queue(pipeline.name),
                workflows=[ExecutionWorkflow, TickWorkflow],
                activities=[*runners.values(), stages.locate_messages, ticks.submit_tick],
                max_concurrent_workflow_tasks=_TASKS_AT_ONCE,
                no_remote_activities=not pipeline.schedules,
                activity_task_poller_behavior=_POLLERS,
            )
            for stage in pipeline.stages:
                for name in stage.names:
                    yield self._services.worker(
                        stage_queue(pipeline.name, name, bool(stage.circuit)),
                        activities=[runners[name]],
                        # A few wait here for a slot. The rest of a backlog waits in Temporal.
                        max_concurrent_activities=stage.options.concurrency + 2,
                        max_heartbeat_throttle_interval=heartbeat,
                        activity_task_poller_behavior=_POLLERS,
                    )

    def loops(self) -> Iterator[Loop]:
        services = self._services
        for stages in self._stages:
            # `_poll` stands in for each dispatcher's own poll.
            dispatcher = Dispatcher(services, stages)
            yield services.repeat(
                dispatcher.dispatch, topics.ready(stages.pipeline.name), every=3600
            )
        yield services.repeat(self._poll)
        yield services.repeat(self._wake_workflows, topics.NUDGED)
        yield services.repeat(self._announce, every=self._state.lease_seconds / 2)
        yield services.repeat(self._restore_schedules, every=_RESTORE_SECONDS)
        yield revival(
            services, partial(upkeep.take_unchecked, names=self._pipelines), self._restart
        )
        yield self._wind_down_on_stop

    async def close(self) -> None:
        for stages in self._stages:
            stages.head_starts.expire_all()
        if self._state.tasks:
            await asyncio.wait(self._state.tasks)
        await self._state.resources.close(self._invoke)

    async def _poll(self) -> None:
        names = await self._db.aread(upkeep.pipelines_with_work, self._pipelines)
        self._db.hints.publish(map(topics.ready, names))

    async def _wake_workflows(self) -> bool:
        nudges = await self._db.aread(upkeep.read_nudges, self._pipelines)
        handles = map(self._services.temporal.get_workflow_handle, nudges)
        await asyncio.gather(
            *(if_found(h.signal("wake", rpc_timeout=RPC_TIMEOUT)) for h in handles)
        )
        if nudges:
            await self._db.awrite(upkeep.clear_nudges, nudges)
        return bool(nudges)

    async def _announce(self) -> None:
        serves = {
            pipeline.name: [name for stage in pipeline.stages for name in stage.names]
            for pipeline in self._pipelines.values()
        }
        await self._db.awrite(upkeep.announce, self._state.id, serves, self._state.lease_seconds)

    async def _restore_schedules(self) -> None:
        for pipeline in self._pipelines.values():
            if pipeline.schedules:
                deployed = (await self._db.aread(Transaction, pipeline.name)).definition.schedules
                await restore_schedules(self._services.temporal, pipeline, deployed)

    async def _restart(self, workflow_id: str) -> None:
        if start := await self._db.aread(upkeep.start_again, workflow_id):
            await start_workflow(self._services, start)

    async def _wind_down_on_stop(self) -> None:
        """Waiters leave at once. Calls get the grace period, and then their claims are released."""

        def interrupt() -> None:
            for task in self._state.tasks:
                task.cancel()

        try:
            await asyncio.Future()
        finally:
            asyncio.get_running_loop().call_later(self._services.settings.grace_seconds, interrupt)
            self._db.hints.publish(map(topics.freed, self._pipelines))
