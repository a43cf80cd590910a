"""Run a pipeline in a unit test as a worker would, with no server and no sleeping."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from typing import Any, TypeVar

from ecluse.approvals.rules.preview import Request
from ecluse.errors import Invalid, checked, suggest
from ecluse.inline import run_inline
from ecluse.pipelines.definition.context import ApprovalOutcome, ApprovalRequest, Context
from ecluse.pipelines.definition.handler import Handler
from ecluse.pipelines.definition.results import Result, Status
from ecluse.pipelines.definition.stage import Stage
from ecluse.pipelines.pipeline import Pipeline
from ecluse.pipelines.running.resources import Resources
from ecluse.pipelines.running.runner import BlockingRunner, new_context

In = TypeVar("In")
Out = TypeVar("Out")

Decision = str | Callable[[ApprovalRequest], str]

_ENDINGS = ("APPROVED", "REJECTED", "RETURNED", "CANCELLED")
_CHECKED = ("entity_id", "subject", "title", "data")
_MOST_WAITS = 10_000


@dataclass(slots=True)
class Rehearsal(Result[Out]):
    """A result, with each approval that was asked for and each wait that was left out."""

    requests: dict[str, ApprovalRequest] = field(default_factory=dict)
    waits: list[float] = field(default_factory=list)


def run(
    pipeline: Pipeline[In, Out],
    payload: In | Any,
    *,
    handlers: Mapping[str, Any] | None = None,
    approvals: Mapping[str, Decision] | None = None,
    metadata: Mapping[str, Any] | None = None,
) -> Rehearsal[Out]:
    """`handlers` replaces those of stages, or of branches as "stage.branch", keeping their types.

    `approvals` gives each approval stage its ending, such as "APPROVED", or a function of the
    request that does. One that is left out ends the run AWAITING_APPROVAL.
    """
    handlers, approvals = handlers or {}, approvals or {}
    branches = [f"{stage.name}.{branch}" for stage in pipeline.stages for branch in stage.branches]
    _known("handlers", handlers, [stage.name for stage in pipeline.stages] + branches)
    _known("approvals", approvals, [stage.name for stage in pipeline.stages if stage.circuit])
    stages = [_with_handlers(stage, handlers) for stage in pipeline.enabled_stages]
    runner = _Rehearser(approvals)
    try:
        start = new_context(metadata, None)
        result = run_inline(runner.run(pipeline.name, pipeline.plan, stages, payload, start))
    finally:
        run_inline(runner.resources.close(runner.invoke))
    status, steps = result.status, result.steps
    if status is Status.REJECTED and steps[-1].name not in approvals:
        status, result.context.steps = Status.AWAITING_APPROVAL, steps[:-1]
    return Rehearsal(
        pipeline.name,
        status,
        result.output,
        result.context,
        result.seconds,
        runner.requests,
        runner.waits,
    )


def context(**fields: Any) -> Context:
    """A context to call a handler with, such as `context(attempt=2, state={"seen": True})`."""
    return replace(new_context(fields.pop("metadata", None), None), **fields)


class _Rehearser(BlockingRunner):
    def __init__(self, approvals: Mapping[str, Decision]) -> None:
        self.resources = Resources()
        self.requests: dict[str, ApprovalRequest] = {}
        self.waits: list[float] = []
        self._approvals = approvals

    def decide(self, stage: Stage, request: ApprovalRequest) -> ApprovalOutcome:
        given = {name: v for name in _CHECKED if (v := getattr(request, name)) is not None}
        others = {"entity_type": "ANY", "entity_id": stage.name, "circuit": stage.circuit}
        checked(Request, others | given, at="ApprovalRequest")
        self.requests[stage.name] = request
        if (decision := self._approvals.get(stage.name)) is None:
            return ApprovalOutcome(stage.name, "PENDING", ())
        ending = decision(request) if callable(decision) else decision
        _known(f"approvals[{stage.name!r}]", {str(ending): None}, list(_ENDINGS))
        return ApprovalOutcome(stage.name, ending, ())

    async def sleep(self, seconds: float, context: Context) -> None:
        context.started_at -= seconds
        self.waits.append(seconds)
        if len(self.waits) > _MOST_WAITS:
            raise Invalid(f"a stage asked to wait over {_MOST_WAITS:,} times; it would never end")


def _known(what: str, given: Mapping[str, Any], names: list[str]) -> None:
    for name in given.keys() - names:
        raise Invalid(f"{what}: {name!r} is unknown; {suggest(name, names)}")


def _with_handlers(stage: Stage, handlers: Mapping[str, Any]) -> Stage:
    def stand_in(name: str, real: Handler, inputs: int = 1) -> Handler:
        if name not in handlers:
            return real
        fake = Handler(handlers[name], f"handlers[{name!r}]", inputs=inputs, returns=False)
        fake.input, fake.output = real.input, real.output
        return fake

    return replace(
        stage,
        handler=stand_in(stage.name, stage.handler, 2 if stage.branches else 1),
        branches={b: stand_in(f"{stage.name}.{b}", real) for b, real in stage.branches.items()},
    )
