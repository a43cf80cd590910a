"""The workflow that takes one or more messages through a pipeline's stages."""

import asyncio
from contextlib import suppress
from dataclasses import dataclass, replace
from datetime import timedelta
from typing import Any

from temporalio import workflow
from temporalio.common import RetryPolicy
from temporalio.exceptions import ActivityError, ApplicationError

from ecluse.pipelines.route import Route, StageTask, stage_activity, stage_queue

# Attempts are counted in the message's row. These retries are for outages, which use none.
UNTIL_IT_WORKS = RetryPolicy(maximum_attempts=0, maximum_interval=timedelta(seconds=5))
_ONCE = RetryPolicy(maximum_attempts=1)
# A handler's timeout is kept by the activity, which may also wait for a stopped stage.
_UNBOUNDED = timedelta(days=365)


@dataclass(frozen=True)
class Execution:
    pipeline: str
    execution_id: str
    stages: list[str]
    approvals: list[str]
    heartbeat_seconds: float
    # Where to begin. A workflow that replaces a lost one has to find out.
    route: Route | None = None


@workflow.defn(name="PipelineExecution")
class ExecutionWorkflow:
    @workflow.init
    def __init__(self, execution: Execution) -> None:
        self._execution = execution
        self._route = execution.route or Route(None)
        self._dead_letters, self._failure = self._route.dead_letters, self._route.failure
        self._woken = False

    @workflow.run
    async def run(self, execution: Execution) -> None:
        self._route = execution.route or await self._locate()
        while (stage := self._route.stage) is not None:
            if workflow.info().is_continue_as_new_suggested():
                route = replace(self._route, dead_letters=self._dead_letters, failure=self._failure)
                # A signal may have come since the route was found, so look again soon.
                route = replace(route, wait=1) if route.wait != 0 else route
                workflow.continue_as_new(replace(execution, route=route))
            self._route = await (self._run(stage) if self._route.wait == 0 else self._wait(stage))
            self._dead_letters += self._route.dead_letters
            self._failure = self._failure or self._route.failure
        if self._dead_letters:
            raise ApplicationError(
                f"{self._failure} ({self._dead_letters} in the dead letter queue)",
                type="DeadLetter",
                non_retryable=True,
            )

    @workflow.signal
    def wake(self, *_: Any) -> None:
        """A message was approved, rejected or cancelled."""
        self._woken = True

    @workflow.query
    def state(self) -> dict[str, Any]:
        return {
            "pipeline": self._execution.pipeline,
            "execution_id": self._execution.execution_id,
            "plan": self._execution.stages,
            "stage": self._route.stage,
            "waiting_for": self._route.reason or None,
            "dead_letters": self._dead_letters,
            "failure": self._failure or None,
        }

    async def _run(self, stage: str) -> Route:
        execution = self._execution
        following = next(iter(execution.stages[execution.stages.index(stage) + 1 :]), None)
        task = StageTask(stage, following, stage in execution.approvals)
        options: dict[str, Any] = {"result_type": Route, "start_to_close_timeout": _UNBOUNDED}
        if self._route.local:
            try:
                route: Route = await workflow.execute_local_activity(
                    stage_activity(stage), task, retry_policy=_ONCE, **options
                )
            except ActivityError:  # Also on a worker whose code lacks the stage.
                return Route(stage)
            return route
        queued: asyncio.Task[Route] = workflow.start_activity(
            stage_activity(stage),
            task,
            task_queue=stage_queue(execution.pipeline, stage, task.approval),
            heartbeat_timeout=timedelta(seconds=execution.heartbeat_seconds),
            retry_policy=UNTIL_IT_WORKS,
            **options,
        )
        woken = False
        while True:
            await workflow.wait_condition(lambda: queued.done() or self._woken)
            if queued.done():
                self._woken |= woken  # Its answer may be older than the signal.
                return queued.result()
            woken, found = True, await self._locate()
            if found.stage is None and not queued.done():
                queued.cancel()  # Its messages were cancelled while it waited.
                return found

    async def _wait(self, stage: str) -> Route:
        reason = f"{stage} waits for {self._route.reason}"
        workflow.set_current_details(reason)
        with suppress(TimeoutError):
            await workflow.wait_condition(
                lambda: self._woken, timeout=self._route.wait, timeout_summary=reason[:200]
            )
        workflow.set_current_details("")
        return await self._locate()

    async def _locate(self) -> Route:
        self._woken = False
        route: Route = await workflow.execute_local_activity(
            "locate_messages",
            result_type=Route,
            start_to_close_timeout=timedelta(minutes=1),
            retry_policy=UNTIL_IT_WORKS,
        )
        return route
