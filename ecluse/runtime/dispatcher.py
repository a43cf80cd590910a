"""Gives a pipeline's waiting messages their workflows."""

import asyncio
from contextlib import suppress

from temporalio.exceptions import WorkflowAlreadyStartedError

from ecluse.activities.stages import StageActivities
from ecluse.pipelines.route import workflow_queue
from ecluse.pipelines.store import topics
from ecluse.pipelines.store.dispatch import Start, dispatch
from ecluse.pipelines.store.lead import led_elsewhere, take_lead
from ecluse.pipelines.store.transaction import Transaction
from ecluse.runtime.load import Load
from ecluse.runtime.services import Services
from ecluse.temporal import RPC_TIMEOUT, TASK_TIMEOUT
from ecluse.workflows.execution import Execution, ExecutionWorkflow

# While a part-filled workflow is on its way, new messages gather for the next, this long at most.
# An idle pipeline therefore starts at once, and a busy one fills its workflows.
_PART_FILLED_SECONDS = 0.1


class Dispatcher:
    def __init__(self, services: Services, stages: StageActivities) -> None:
        self._services = services
        self._stages = stages
        self._part_filled: set[asyncio.Task[None]] = set()
        self._failed = False
        self._load = Load()

    async def dispatch(self) -> bool:
        """A start that fails or is cut short is made later, by the check for lost workflows."""
        if self._part_filled:
            await asyncio.wait(self._part_filled)
        if self._failed:  # While Temporal is down, messages are better off waiting together.
            await self._services.temporal.service_client.check_health(timeout=RPC_TIMEOUT)
        starts, more, pause = await self._stages.writer.write(self._assign)
        if pause:
            await asyncio.sleep(pause)
        for start in starts:
            if start.could_grow:
                self._part_filled.add(task := asyncio.create_task(self._follow(start)))
                task.add_done_callback(self._part_filled.discard)
        self._failed = True
        await asyncio.gather(*(start_workflow(self._services, start) for start in starts))
        self._failed = False
        return more

    def _assign(self, tx: Transaction) -> tuple[list[Start], bool, float]:
        """The workflows to start, whether to go again, and after how many seconds."""
        if pause := led_elsewhere(tx):
            return [], True, pause
        starts, more = dispatch(tx, self._stages.pipeline)
        if starts:
            take_lead(tx, saturated=self._load.saturated())
        # On a busy pipeline, a slot must not be held for as long as a start takes.
        if len(starts) == 1 and not tx.ledger.claims:
            [one] = starts
            self._stages.head_starts.take(tx, one.workflow_id, one.plan, one.route)
        return starts, more, 0

    async def _follow(self, start: Start) -> None:
        with self._services.db.hints.listen(topics.workflow_ended(start.workflow_id)) as ended:
            await ended.wait(_PART_FILLED_SECONDS)


async def start_workflow(services: Services, start: Start) -> None:
    execution = Execution(
        pipeline=start.pipeline,
        execution_id=start.execution_id,
        stages=start.plan.stages,
        approvals=start.plan.approvals,
        heartbeat_seconds=services.settings.lease_seconds,
        route=start.route,
    )
    with suppress(WorkflowAlreadyStartedError):
        await services.temporal.start_workflow(
            ExecutionWorkflow.run,
            execution,
            id=start.workflow_id,
            task_queue=workflow_queue(start.pipeline),
            task_timeout=TASK_TIMEOUT,
            rpc_timeout=RPC_TIMEOUT,
            request_eager_start=True,
        )
