"""Runs a pipeline in this process, with no server."""

import asyncio
import atexit
import copy
import logging
import os
import time
from collections.abc import Callable, Mapping, Sequence
from concurrent.futures import Future
from dataclasses import replace
from functools import cache
from typing import Any

from pydantic_core import from_json

from ecluse.errors import Invalid
from ecluse.host import Host, is_async
from ecluse.inline import run_inline
from ecluse.pipelines.definition.context import ApprovalOutcome, ApprovalRequest, Context
from ecluse.pipelines.definition.results import PASSED, Failure, Result, Status, Step, StepStatus
from ecluse.pipelines.definition.stage import Stage
from ecluse.pipelines.running.attempt import (
    FAILED,
    Attempt,
    Call,
    DirectWire,
    JsonWire,
    Outcome,
    Verdict,
)
from ecluse.pipelines.running.resources import Resources
from ecluse.pipelines.running.run_metrics import record_run
from ecluse.pipelines.running.timeouts import finish_in_thread

log = logging.getLogger("ecluse.pipelines")


class Runner:
    """For a caller on an event loop."""

    wire: type[JsonWire] = DirectWire
    resources = Resources()

    async def run(
        self, name: str, stages: Sequence[Stage], value: Any, context: Context
    ) -> Result[Any]:
        began, status = time.perf_counter(), Status.SUCCESS
        context.steps = steps = list[Step]()
        for stage in stages:
            if stage.owners:
                await self.resources.open(stage, self.invoke, self.wait)
            outcome, step = await self._run_stage(name, stage, value, context)
            steps.append(step)
            if outcome.state is not None:
                context.state = from_json(outcome.state)
            if outcome.verdict is Verdict.PASSED:
                step.output = value = outcome.value
            elif ending := self._settle(stage, outcome, step, context):
                status = ending
                if status not in PASSED:
                    value = None
                    break
        result = Result(name, status, value, context, time.perf_counter() - began)
        record_run(result)
        return result

    async def _run_stage(
        self, name: str, stage: Stage, value: Any, context: Context
    ) -> tuple[Outcome, Step]:
        attempt, call = Attempt(stage, self.wire), Call(value)
        step = Step(stage.name, StepStatus.SUCCESS, 1, 0)
        while True:
            if stage.takes_context:
                state, steps = copy.deepcopy(context.state), tuple(context.steps)
                call.context = replace(
                    context, stage=stage.name, attempt=step.attempts, state=state, steps=steps
                )
            [outcome] = await self.call(attempt, call)
            step.seconds += outcome.seconds
            if outcome.verdict is Verdict.POSTPONED:
                await self.sleep(outcome.value)
                continue
            if outcome.verdict not in FAILED:
                return outcome, step
            if not context.steps and getattr(outcome.error, "code", None) == "invalid_input":
                raise Invalid(str(outcome.error))  # The caller's fault, as it is at submit.
            log_failure(name, stage.name, context.message_id, step.attempts, outcome)
            delay = stage.options.retry_delay(step.attempts)
            if delay is None or outcome.verdict is Verdict.FAILED_FOR_GOOD:
                return outcome, step
            await self.sleep(delay)
            step.attempts += 1

    def _settle(self, stage: Stage, outcome: Outcome, step: Step, ctx: Context) -> Status | None:
        """Complete a step that gave no output, and say how that changes the run's status."""
        if outcome.verdict is Verdict.NEEDS_APPROVAL:
            approval = self.decide(stage, outcome.value)
            if approval.status == "APPROVED":
                ctx.approvals = {**ctx.approvals, stage.name: approval}
                return None
            step.status, step.error = StepStatus.FAILURE, f"the approval is {approval.status}"
            return Status.REJECTED
        assert outcome.error is not None
        if outcome.verdict not in FAILED:
            step.status, step.error = StepStatus.SKIPPED, str(outcome.error) or None
            return Status.FILTERED if outcome.verdict is Verdict.DROPPED else None
        failure = Failure.of(outcome.error)
        step.status, step.exception = StepStatus.FAILURE, outcome.error
        step.error, step.error_type = failure.message, failure.type
        return Status.PARTIAL_SUCCESS if stage.options.optional else Status.FAILURE

    def decide(self, stage: Stage, request: ApprovalRequest) -> ApprovalOutcome:
        raise Invalid(
            f"stage {stage.name!r} needs an approval, which a run in process cannot wait for; "
            "submit the message, or in a test use ecluse.testing"
        )

    async def call(self, attempt: Attempt, call: Call) -> list[Outcome]:
        if attempt.stage.blocking:
            return await finish_in_thread(lambda: run_inline(attempt.run([call])))
        return await attempt.run([call])

    async def invoke(self, function: Callable[[], Any]) -> Any:
        return await (function() if is_async(function) else finish_in_thread(function))

    async def wait(self, future: Future[None]) -> None:
        await asyncio.wrap_future(future)

    async def sleep(self, seconds: float) -> None:
        await asyncio.sleep(seconds)


class BlockingRunner(Runner):
    """Never suspends. `def` handlers run in the caller's thread, the rest on a shared loop."""

    async def call(self, attempt: Attempt, call: Call) -> list[Outcome]:
        if attempt.stage.blocking:
            return await attempt.run([call])
        return _host(os.getpid()).block_on(attempt.run([call]))

    async def invoke(self, function: Callable[[], Any]) -> Any:
        return _host(os.getpid()).block_on(function()) if is_async(function) else function()

    async def wait(self, future: Future[None]) -> None:
        future.result()

    async def sleep(self, seconds: float) -> None:
        time.sleep(seconds)


@cache
def _host(_pid: int) -> Host:
    """One loop for all runs, so that handlers can keep async connections between them."""
    return Host()


@atexit.register
def _close_resources() -> None:
    run_inline(Runner.resources.close(BlockingRunner().invoke))


def new_context(metadata: Mapping[str, Any] | None, state: Mapping[str, Any] | None) -> Context:
    name, metadata = os.urandom(16).hex(), metadata or {}
    return Context(name, name, correlation_id(metadata, name), metadata, dict(state or ()))


def correlation_id(metadata: Mapping[str, Any], message_id: str) -> str:
    return str(metadata.get("correlation_id", message_id))


def log_failure(pipeline: str, stage: str, message_id: str, attempt: int, outcome: Outcome) -> None:
    """Only the error's type: its text may quote the payload."""
    fields = {"pipeline": pipeline, "stage": stage, "message_id": message_id}
    log.warning(
        "pipeline=%s stage=%s message_id=%s attempt %d failed with %s",
        *fields.values(),
        attempt,
        type(outcome.error).__name__,
        extra=fields,
    )
