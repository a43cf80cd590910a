import asyncio
import threading
import time
from decimal import Decimal
from functools import partial, wraps
from unittest.mock import Mock

import pytest
from prometheus_client import REGISTRY
from pydantic import BaseModel

from ecluse import (
    ApprovalRequest,
    Backoff,
    Context,
    Drop,
    Invalid,
    PermanentError,
    Pipeline,
    RetryLater,
    Skip,
    StageHandler,
    testing,
)

NOW = Backoff(initial=0)


class Order(BaseModel):
    id: int
    price: Decimal = Decimal("0.10")


class Priced(BaseModel):
    id: int
    price: Decimal


def validate(order: Order) -> Order:
    return order


async def enrich(order: Priced, ctx: Context) -> Priced:
    ctx.state["source"] = ctx.metadata.get("source")
    return order


def raising(*errors):
    left = list(errors)

    def handler(value, ctx):
        ctx.state[f"attempt {ctx.attempt}"] = True
        if left:
            raise left.pop(0)
        return value + 1

    return handler


@pytest.fixture(params=["run", "arun", "testing"])
def run(request):
    return {
        "run": lambda pipeline, value, **kw: pipeline.run(value, **kw),
        "arun": lambda pipeline, value, **kw: asyncio.run(pipeline.arun(value, **kw)),
        "testing": testing.run,
    }[request.param]


def test_values_are_typed_for_each_stage(run):
    pipeline = Pipeline("p").stage("validate", validate).stage("enrich", enrich)
    result = run(pipeline, {"id": "7"}, metadata={"source": "api"})
    assert (result.status, result.output) == ("SUCCESS", Priced(id=7, price=Decimal("0.10")))
    assert [(s.name, s.attempts) for s in result.steps] == [("validate", 1), ("enrich", 1)]
    assert result.steps[0].output == Order(id=7)
    assert result.context.state == {"source": "api"}
    assert result.duration >= result.steps[0].duration


def test_an_unannotated_handler_gets_plain_json(run):
    pipeline = Pipeline("p").stage("validate", validate).stage("plain", lambda order: [order])
    assert run(pipeline, Order(id=1)).output == [{"id": 1, "price": "0.10"}]


def test_a_wrong_input_names_its_field(run):
    with pytest.raises(Invalid, match=r"\.id: Input should be a valid integer"):
        run(Pipeline("p").stage("validate", validate), {"id": "seven"})


def test_a_wrong_output_fails_at_once(run):
    def lies(value) -> Order:
        return {"name": "no id"}

    [step] = run(Pipeline("p").stage("lies", lies), 1).failed_steps
    assert (step.attempts, step.error) == (1, "stage 'lies': output.id: Field required")


def test_only_the_successful_attempt_saves_its_state(run):
    result = run(Pipeline("p").stage("a", raising(OSError(), OSError()), backoff=NOW), 1)
    assert (result.output, result.steps[0].attempts) == (2, 3)
    assert result.context.state == {"attempt 3": True}


@pytest.mark.parametrize(
    ("errors", "options", "status", "output", "step", "attempts"),
    [
        ([OSError("x")] * 3, {}, "FAILURE", None, "FAILURE", 3),
        ([OSError("x")], {"retryable": False}, "FAILURE", None, "FAILURE", 1),
        ([PermanentError("x")], {}, "FAILURE", None, "FAILURE", 1),
        ([SystemExit("x")], {"max_attempts": 1}, "FAILURE", None, "FAILURE", 1),
        ([asyncio.CancelledError()], {}, "SUCCESS", -2, "SUCCESS", 2),
        ([OSError("x")] * 3, {"optional": True}, "PARTIAL_SUCCESS", -1, "FAILURE", 3),
        ([Skip()], {}, "SUCCESS", -1, "SKIPPED", 1),
        ([Drop("spam")], {}, "FILTERED", None, "SKIPPED", 1),
        ([RetryLater(0)] * 5, {"max_attempts": 1}, "SUCCESS", -2, "SUCCESS", 1),
    ],
)
def test_what_a_handler_raises_decides(run, errors, options, status, output, step, attempts):
    pipeline = Pipeline("p").stage("a", raising(*errors), backoff=NOW, **options)
    result = run(pipeline.stage("b", lambda n: -n), 1)
    assert (result.status, result.output) == (status, output)
    assert (result.steps[0].status, result.steps[0].attempts) == (step, attempts)


def test_branches_run_together_and_only_a_failed_one_runs_again(run):
    together, calls = threading.Barrier(2, timeout=10), []

    def branch(value, ctx):
        calls.append((ctx.branch, ctx.idempotency_key))
        ctx.state[ctx.branch] = ctx.attempt
        if ctx.attempt == 1:
            together.wait()
            if ctx.branch == "right":
                raise OSError
        return ctx.branch

    branches = {"left": branch, "right": branch}
    result = run(Pipeline("p").parallel("a", branches, lambda v, o: [v, o], backoff=NOW), 1)
    assert result.output == [1, {"left": "left", "right": "right"}]
    assert result.context.state == {"left": 1, "right": 2}
    assert (len(calls), len(set(calls))) == (3, 2)


def test_a_call_past_its_timeout_fails(run):
    async def hangs(value):
        await asyncio.Event().wait()

    for handler in (hangs, lambda value: time.sleep(0.02)):
        result = run(Pipeline("p").stage("a", handler, timeout=0.01, max_attempts=1), 1)
        assert result.failed_steps[0].error == "stage 'a' passed its timeout of 0.01 s"


def test_a_handler_is_initialized_once_before_its_first_call():
    class Counter(StageHandler):
        opened = 0

        async def initialize(self):
            self.opened += 1

        def process(self, value):
            return self.opened

    counter = Counter()
    pipeline = Pipeline("p").stage("a", counter).stage("b", counter)
    assert [pipeline.run(0).output, pipeline.run(0).output] == [1, 1]


def test_runs_are_counted_under_the_specified_names():
    Pipeline("measured").stage("measured-step", abs).run(1)
    labels = {"pipeline": "measured", "status": "SUCCESS"}
    assert REGISTRY.get_sample_value("socle_pipeline_executions_total", labels) == 1
    assert REGISTRY.get_sample_value("socle_pipeline_duration_seconds_sum", labels) > 0
    step = {"step": "measured-step", "status": "SUCCESS"}
    assert REGISTRY.get_sample_value("socle_pipeline_step_duration_seconds_count", step) == 1


def needs_approval():
    def ask(order: Order):
        return ApprovalRequest(tenant="acme", initiator="ana", data=order)

    pipeline = Pipeline("p").stage("validate", validate, backoff=Backoff(initial=60, maximum=600))
    return pipeline.approval("sign-off", "buy", ask).stage("pay", lambda o, ctx: [*ctx.approvals])


def test_a_run_in_process_never_passes_an_approval():
    with pytest.raises(Invalid, match="needs an approval"):
        needs_approval().run(Order(id=1))


@pytest.mark.parametrize(
    ("approvals", "status", "output"),
    [
        ({"sign-off": "APPROVED"}, "SUCCESS", ["sign-off"]),
        ({"sign-off": lambda request: "RETURNED"}, "REJECTED", None),
        ({}, "AWAITING_APPROVAL", None),
    ],
)
def test_a_rehearsal_replaces_handlers_approvals_and_sleep(approvals, status, output):
    def flaky(order, ctx):
        if ctx.attempt < 3:
            raise OSError
        return order

    handlers = {"validate": flaky}
    result = testing.run(needs_approval(), Order(id=1), handlers=handlers, approvals=approvals)
    assert (result.status, result.output, result.waits) == (status, output, [60, 120])
    assert result.requests["sign-off"].data == Order(id=1)


def test_a_rehearsal_finds_what_json_cannot_carry():
    result = testing.run(Pipeline("p").stage("a", lambda _: {"ratio": float("nan")}), 1)
    assert "output.ratio: NaN" in result.failed_steps[0].error


def test_a_rehearsal_refuses_unknown_names():
    with pytest.raises(Invalid, match="did you mean 'validate'"):
        testing.run(needs_approval(), Order(id=1), handlers={"validat": abs})


def test_a_context_can_be_built_for_one_handler():
    ctx = testing.context(attempt=2, metadata={"source": "test"})
    asyncio.run(enrich(Priced(id=1, price=1), ctx))
    assert (ctx.attempt, ctx.state) == (2, {"source": "test"})


def test_handlers_may_be_partials_decorated_or_mocks(run):
    def fetch(value, context):
        return [*value, context]

    async def asynchronous(value: list["str"], session):
        return [*value, session]

    @wraps(asynchronous)
    def injecting(value):
        return asynchronous(value, "session")

    pipeline = Pipeline("p").stage("a", partial(fetch, context="tls")).stage("b", injecting)
    assert run(pipeline.stage("mock", Mock(side_effect=list)), []).output == ["tls", "session"]


def test_an_optional_stage_that_forgets_to_return_passes_its_input_on(run):
    def notify(order: Order): ...

    result = run(Pipeline("p").stage("notify", notify, optional=True), Order(id=1))
    assert (result.status, result.output) == ("PARTIAL_SUCCESS", Order(id=1))


def test_a_request_with_no_circuit_fails(run):
    request = ApprovalRequest(tenant="acme", initiator="ana")
    [step] = run(Pipeline("p").stage("a", lambda _: request), 1).failed_steps
    assert "has no circuit" in step.error
