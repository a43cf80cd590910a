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
from inspect import isawaitable
from typing import Any

from ecluse.errors import Invalid
from ecluse.host import Host, awaited, is_async
from ecluse.inline import run_inline
from ecluse.pipelines.definition.context import (
    ApprovalOutcome,
    ApprovalRequest,
    Context,
    correlation_id,
)
from ecluse.pipelines.definition.plan import Plan
from ecluse.pipelines.definition.results import PASSED, Result, Step
from ecluse.pipelines.definition.stage import Stage
from ecluse.pipelines.running.attempt import (
    FAILED,
    Attempt,
    Call,
    Outcome,
    Verdict,
)
from ecluse.pipelines.running.isolation import finish_in_thread
from ecluse.pipelines.running.moves import AttemptStatus, Move, Progress, next_move
from ecluse.pipelines.running.resources import Resources
from ecluse.pipelines.running.run_metrics import record_run
from ecluse.pipelines.values.codec import ANY

log = logging.getLogger("ecluse.pipelines")


class Runner:
    """For a caller on an event loop."""

    resources = Resources()

    async def run(
        self, name: str, plan: Plan, stages: Sequence[Stage], value: Any, context: Context
    ) -> Result[Any]:
        """Take a value through `stages`, which are those of the plan."""
        began, at = time.perf_counter(), Progress(stages[0].name, 0, 0, 0)
        context.steps = steps = list[Step]()
        value, passed = stages[0].accept(value, "payload"), None
        for stage in stages:
            if stage.owners:
                await self.resources.open(stage, self.invoke, self.wait)
            outcome, move = await self._run_stage(name, plan, stage, at, value, context)
            assert move.step
            steps.append(move.step)
            if outcome.verdict is Verdict.PASSED:
                value, passed = outcome.value, move.step
                passed.output = stage.handler.output.load(value, "output")
            elif outcome.verdict in FAILED:
                move.step.exception = outcome.error
            if move.ending:
                break
        assert move.ending
        output = None
        if move.ending in PASSED:
            output = passed.output if passed else stages[0].input.load(value, "output")
        result = Result(name, move.ending, output, context, time.perf_counter() - began)
        record_run(result)
        return result

    async def _run_stage(
        self, name: str, plan: Plan, stage: Stage, at: Progress, value: Any, context: Context
    ) -> tuple[Outcome, Move]:
        """Gives the stage's last outcome, and the move that leaves it."""
        attempt, call = Attempt(stage), Call(value)
        while True:
            if stage.takes_context:
                (state, metadata), steps = (
                    copy.deepcopy((context.state, context.metadata)),
                    context.steps,
                )
                call.context = replace(
                    context,
                    stage=stage.name,
                    attempt=at.attempts + 1,
                    metadata=metadata,
                    state=state,
                    steps=tuple(steps),
                )
            [outcome] = await self.call(attempt, call)
            if outcome.state is not None:
                context.state = ANY.load(outcome.state, "state")
            if outcome.verdict in FAILED:
                log_failure(name, stage.name, context.message_id, at.attempts + 1, outcome)
            at.follow(move := next_move(plan, at, outcome, stage.options))
            if outcome.verdict is Verdict.NEEDS_APPROVAL:
                approval = self.decide(stage, outcome.value)
                at.follow(move := next_move(plan, at, Outcome(Verdict.DECIDED, approval)))
                if move.status is AttemptStatus.APPROVED:
                    context.approvals = {**context.approvals, stage.name: approval}
            if move.delay is None:
                return outcome, move
            await self.sleep(move.delay, context)

    def decide(self, stage: Stage, request: ApprovalRequest) -> ApprovalOutcome:
        raise Invalid(
            f"stage {stage.name!r} needs an approval, which a run in process cannot wait for; "
            "submit the message, or in a test use ecluse.testing"
        )

    async def call(self, attempt: Attempt, call: Call) -> list[Outcome]:
        if attempt.stage.blocking:
            return await finish_in_thread(lambda: attempt.run([call]))
        return await attempt.arun([call])

    async def invoke(self, function: Callable[[], Any]) -> Any:
        return await awaited(function() if is_async(function) else await finish_in_thread(function))

    async def wait(self, future: Future[None]) -> None:
        await asyncio.wrap_future(future)

    async def sleep(self, seconds: float, context: Context) -> None:
        await asyncio.sleep(seconds)


class BlockingRunner(Runner):
    """Never suspends. `def` handlers run in the caller's thread, the rest on a shared loop."""

    async def call(self, attempt: Attempt, call: Call) -> list[Outcome]:
        if attempt.stage.blocking:
            return attempt.run([call])
        return _host(os.getpid()).block_on(attempt.arun([call]))

    async def invoke(self, function: Callable[[], Any]) -> Any:
        returned = function()
        return _host(os.getpid()).block_on(awaited(returned)) if isawaitable(returned) else returned

    async def wait(self, future: Future[None]) -> None:
        future.result()

    async def sleep(self, seconds: float, context: Context) -> None:
        time.sleep(seconds)


@cache
def _host(_pid: int) -> Host:
    """One loop for all runs, so that handlers can keep async connections between them."""
    return Host()


@atexit.register
def _close_resources() -> None:
    run_inline(Runner.resources.close(BlockingRunner().invoke))


def new_context(metadata: Mapping[str, Any] | None, state: Mapping[str, Any] | None) -> Context:
    """For a run in process. Its values are what JSON makes of them, as on a worker."""
    name, metadata = os.urandom(16).hex(), _through_json(metadata, "metadata")
    state = _through_json(state, "state")
    return Context(name, name, correlation_id(metadata, name), metadata, state)


def _through_json(given: Mapping[str, Any] | None, at: str) -> dict[str, Any]:
    return ANY.load(ANY.dump(dict(given), at), at) if given else {}


def log_failure(
    pipeline: str, stage: str, message_id: str, attempt: int, outcome: Outcome, others: int = 0
) -> None:
    """Only the error's type: its text may quote the payload. `others` failed in the same way."""
    fields = {"pipeline": pipeline, "stage": stage, "message_id": message_id}
    log.warning(
        "pipeline=%s stage=%s message_id=%s attempt %d failed with %s%s",
        *fields.values(),
        attempt,
        type(outcome.error).__name__,
        f", and so did {others:,} more of its batch" if others else "",
        extra=fields,
    )
