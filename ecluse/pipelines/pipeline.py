"""Defining a pipeline."""

from collections.abc import Awaitable, Callable, Mapping, Sequence
from os import PathLike
from typing import Any, Generic, Self, Unpack, overload

from typing_extensions import TypeVar

from ecluse.errors import Invalid, checked
from ecluse.inline import run_inline
from ecluse.pipelines.definition.context import ApprovalRequest, Context
from ecluse.pipelines.definition.handler import Handler, StageHandler
from ecluse.pipelines.definition.options import GivenOptions, StageOptions
from ecluse.pipelines.definition.plan import Plan
from ecluse.pipelines.definition.results import Result, Step
from ecluse.pipelines.definition.schedule import Schedule
from ecluse.pipelines.definition.stage import Stage
from ecluse.pipelines.running.runner import BlockingRunner, Runner, new_context
from ecluse.pipelines.values.codec import ANY
from ecluse.values import Key, Name, Strict, Text

MAX_STAGES = 100


class Empty:
    """The input and output type of a pipeline that has no stage yet."""


In = TypeVar("In", default=Empty)
Out = TypeVar("Out", default=Empty)
A = TypeVar("A")
B = TypeVar("B")

Function = Callable[[A], B] | Callable[[A, Context], B]
Merge = Callable[[Any, dict[str, Any]], B] | Callable[[Any, dict[str, Any], Context], B]

_ASYNC, _BLOCKING = Runner(), BlockingRunner()


class _Naming(Strict):
    name: Name
    description: Text = ""
    circuit: Key | None = None


class Pipeline(Generic[In, Out]):
    """Stages in order. Each method that adds one returns the pipeline."""

    def __init__(self, name: str, description: str = "", *, enabled: bool = True) -> None:
        checked(_Naming, {"name": name, "description": description}, at="pipeline")
        self.name = name
        self.description = description
        self.enabled = enabled
        # Disabled stages too: open work may still have them in its plan.
        self.stages: list[Stage] = []
        self.schedules: dict[str, Schedule] = {}
        self._enabled_stages: list[Stage] = []
        self.plan = Plan(())

    @staticmethod
    def from_yaml(
        path: str | PathLike[str], handlers: Mapping[str, Any], root: str | None = None
    ) -> "Pipeline[Any, Any]":
        """`root` is the dotted path to the pipeline within a larger file."""
        from ecluse.pipelines.definition.yaml_pipeline import load_pipeline  # Slow to import.

        return load_pipeline(Pipeline, path, handlers, root)

    @overload
    def stage(
        self: "Pipeline[Empty, Empty]",
        name: str,
        handler: Function[A, Awaitable[B]],
        **options: Unpack[GivenOptions],
    ) -> "Pipeline[A, B]": ...
    @overload
    def stage(
        self: "Pipeline[Empty, Empty]",
        name: str,
        handler: Function[A, B],
        **options: Unpack[GivenOptions],
    ) -> "Pipeline[A, B]": ...
    @overload
    def stage(
        self, name: str, handler: Function[Out, Awaitable[B]], **options: Unpack[GivenOptions]
    ) -> "Pipeline[In, B]": ...
    @overload
    def stage(
        self, name: str, handler: Function[Out, B], **options: Unpack[GivenOptions]
    ) -> "Pipeline[In, B]": ...
    @overload
    def stage(
        self, name: str, handler: StageHandler, **options: Unpack[GivenOptions]
    ) -> "Pipeline[Any, Any]": ...
    @overload
    def stage(
        self,
        name: str,
        handler: Callable[..., Any] | StageHandler,
        *,
        batch_size: int,
        **options: Unpack[GivenOptions],
    ) -> "Pipeline[Any, Any]": ...
    def stage(self, name: str, handler: Any, **options: Any) -> "Pipeline[Any, Any]":
        """Add a stage that calls `handler(input)` or `handler(input, context)`."""
        batch = bool(options.get("batch_size"))
        return self._add(name, Handler(handler, f"stage {name!r}", batch=batch), options)

    @overload
    def parallel(
        self: "Pipeline[Empty, Empty]",
        name: str,
        branches: Mapping[str, Any],
        merge: Callable[..., Any] = ...,
        **options: Unpack[GivenOptions],
    ) -> "Pipeline[Any, Any]": ...
    @overload
    def parallel(
        self,
        name: str,
        branches: Mapping[str, Any],
        merge: Merge[Awaitable[B]],
        **options: Unpack[GivenOptions],
    ) -> "Pipeline[In, B]": ...
    @overload
    def parallel(
        self,
        name: str,
        branches: Mapping[str, Any],
        merge: Merge[B] = ...,
        **options: Unpack[GivenOptions],
    ) -> "Pipeline[In, B]": ...
    def parallel(
        self,
        name: str,
        branches: Mapping[str, Any],
        merge: Any = lambda _, outputs: outputs,
        **options: Any,
    ) -> "Pipeline[Any, Any]":
        """Add a stage that calls every branch at once, then `merge(input, outputs by name)`."""
        if not branches:
            raise Invalid(f"stage {name!r} has no branches; give at least one")
        for branch in branches:
            checked(_Naming, {"name": branch}, at=f"stage {name!r}: branch")
        handlers = {b: Handler(f, f"branch {b!r} of stage {name!r}") for b, f in branches.items()}
        merger = Handler(merge, f"the merge of stage {name!r}", inputs=2)
        return self._add(name, merger, options, branches=handlers)

    @overload
    def approval(
        self: "Pipeline[Empty, Empty]",
        name: str,
        circuit: str,
        request: Function[A, ApprovalRequest | Awaitable[ApprovalRequest]],
        **options: Unpack[GivenOptions],
    ) -> "Pipeline[A, A]": ...
    @overload
    def approval(
        self,
        name: str,
        circuit: str,
        request: Function[Out, ApprovalRequest | Awaitable[ApprovalRequest]],
        **options: Unpack[GivenOptions],
    ) -> "Pipeline[In, Out]": ...
    def approval(
        self, name: str, circuit: str, request: Any, **options: Any
    ) -> "Pipeline[Any, Any]":
        """Add a stage that passes its input on once people have approved `request(input)`."""
        checked(_Naming, {"name": name, "circuit": circuit or ""}, at="stage")
        handler = Handler(request, f"the request of stage {name!r}", returns=False)
        return self._add(name, handler, options, circuit=circuit)

    def schedule(
        self, name: str, *, cron: str, time_zone: str = "UTC", payload: Any = None
    ) -> Self:
        """Submit `payload` at each tick, once however many workers run."""
        given = {"name": name, "cron": cron, "time_zone": time_zone, "payload": payload}
        if name in self.schedules:
            raise Invalid(f"pipeline {self.name!r} has two schedules named {name!r}; rename one")
        self.schedules[name] = checked(Schedule, given, at=f"schedule {name!r}")
        return self

    @property
    def enabled_stages(self) -> list[Stage]:
        """The stages that a new message goes through, which are those of `plan`."""
        if not self._enabled_stages:
            raise Invalid(f"pipeline {self.name!r} has no enabled stage; add or enable one")
        return self._enabled_stages

    def check(self) -> None:
        """Refuse what can be judged only once every stage is there."""
        first = self.enabled_stages[0]
        for handler in (handler for stage in self.stages for handler in stage.handlers):
            handler.input.prepare()
            handler.output.prepare()
        for name, schedule in self.schedules.items():
            first.accept(schedule.payload, f"schedule {name!r}: payload")

    def find(self, name: str) -> Stage | None:
        """The stage that has, or once had, this name."""
        return next((stage for stage in self.stages if name in stage.names), None)

    def read_output(self, text: str, steps: Sequence[Step]) -> Any:
        """A stored output, as the type of the stage that gave it if it still fits that."""
        passed = (self.find(step.name) for step in reversed(steps) if step.status == "SUCCESS")
        last = next((stage for stage in passed if not (stage and stage.circuit)), None)
        try:
            return (last.handler.output if last else self.enabled_stages[0].input).load(
                text, "output"
            )
        except Invalid:
            return ANY.load(text, "output")

    def run(
        self,
        value: In,
        *,
        metadata: Mapping[str, Any] | None = None,
        state: Mapping[str, Any] | None = None,
    ) -> Result[Out]:
        """Take one value through the stages in this process. Nothing is stored."""
        context = new_context(metadata, state)
        return run_inline(_BLOCKING.run(self.name, self.plan, self._runnable(), value, context))

    async def arun(
        self,
        value: In,
        *,
        metadata: Mapping[str, Any] | None = None,
        state: Mapping[str, Any] | None = None,
    ) -> Result[Out]:
        """`run` on the caller's event loop, with `def` handlers in threads."""
        context = new_context(metadata, state)
        return await _ASYNC.run(self.name, self.plan, self._runnable(), value, context)

    def _runnable(self) -> list[Stage]:
        if not self.enabled:
            raise Invalid(f"pipeline {self.name!r} is disabled; enable it to run it")
        return self.enabled_stages

    def _add(self, name: str, handler: Handler, options: object, **kind: Any) -> Self:
        checked(_Naming, {"name": name}, at="stage")
        stage = Stage(name, handler, checked(StageOptions, options, at=f"stage {name!r}"), **kind)
        for taken in filter(self.find, stage.names):
            raise Invalid(f"pipeline {self.name!r} has two stages named {taken!r}; rename one")
        if len(self.stages) == MAX_STAGES:
            raise Invalid(f"pipeline {self.name!r} has over {MAX_STAGES} stages; split it")
        self.stages.append(stage)
        if stage.enabled:
            self._enabled_stages.append(stage)
            self.plan = Plan.of(self._enabled_stages)
        return self
