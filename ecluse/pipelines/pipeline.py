"""Defining a pipeline."""

from collections.abc import Awaitable, Callable, Iterable, Mapping, Sequence
from datetime import datetime, timedelta
from os import PathLike
from typing import TYPE_CHECKING, Any, Generic, Self, Unpack, overload

from typing_extensions import TypeVar

from ecluse.errors import Invalid, checked
from ecluse.inline import run_inline
from ecluse.pipelines.definition import shapes
from ecluse.pipelines.definition.context import ApprovalRequest, Context
from ecluse.pipelines.definition.handler import StageHandler
from ecluse.pipelines.definition.layout import Layout
from ecluse.pipelines.definition.options import CallOptions, GivenOptions
from ecluse.pipelines.definition.plan import part_name
from ecluse.pipelines.definition.results import DeadLetter, Result, Step
from ecluse.pipelines.definition.schedule import Schedule
from ecluse.pipelines.definition.shapes import Naming, Shape
from ecluse.pipelines.definition.stage import GIVING, Stage
from ecluse.pipelines.definition.waits import find_wait
from ecluse.pipelines.running.run import Run
from ecluse.pipelines.running.runner import BlockingRunner, Runner
from ecluse.pipelines.values.codec import ANY

if TYPE_CHECKING:
    from sqlalchemy import Connection


class Empty:
    """The input and output type of a pipeline that has no stage yet."""


In = TypeVar("In", default=Empty)
Out = TypeVar("Out", default=Empty)
A = TypeVar("A")
B = TypeVar("B")

Function = Callable[[A], B] | Callable[[A, Context], B]
Merge = Callable[[Any, dict[str, Any]], B] | Callable[[Any, dict[str, Any], Context], B]

_ASYNC, _BLOCKING = Runner(), BlockingRunner()


class Pipeline(Generic[In, Out]):
    """Stages in order. Each method that adds one returns the pipeline, or raises `Invalid`.

    `on_failure(dead_letter)` hears of each dead letter, at least once.
    """

    def __init__(
        self,
        name: str,
        description: str = "",
        *,
        enabled: bool = True,
        on_failure: Callable[[DeadLetter], object] | None = None,
    ) -> None:
        checked(Naming, {"name": name, "description": description}, at="pipeline")
        if not (on_failure is None or callable(on_failure)):
            raise Invalid(f"pipeline {name!r}: on_failure is a function, not {on_failure!r}")
        self.name = name
        self.description = description
        self.enabled = enabled
        self.on_failure = on_failure
        self.schedules: dict[str, Schedule] = {}
        self._lay_out(())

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
        return self._add(shapes.plain(name, handler, options))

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
        return self._add(shapes.parallel(name, branches, merge, options))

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
        return self._add(shapes.approval(name, circuit, request, options))

    def map(
        self,
        name: str,
        each: Any,
        *,
        over: Callable[..., Iterable[Any]] | None = None,
        merge: Any = None,
        **options: Any,
    ) -> "Pipeline[Any, Any]":
        """Add a stage that runs `each`, a handler or a pipeline, on every item of `over(input)`.

        Its output is `merge(input, outputs)`. By default the input is the list of items, and the
        output is the list of their outputs. `options` hold for `each`.
        """
        return self._add(shapes.map_(name, _inner(name, each), over, merge, options))

    def route(
        self,
        name: str,
        *,
        by: Any,
        routes: Mapping[Any, Any],
        default: Any = None,
        **options: Any,
    ) -> "Pipeline[Any, Any]":
        """Add a stage that sends a message through `routes[by(input)]`, a handler or a pipeline.

        With no match and no `default`, it fails with `NoRoute`. `options` hold for each route.
        """
        inner = {key: _inner(name, route) for key, route in routes.items()}
        return self._add(shapes.route(name, by, inner, _inner(name, default), options))

    def wait(
        self,
        name: str,
        *,
        key: Any,
        timeout: float | timedelta | None = None,
        merge: Any = None,
        **options: Unpack[CallOptions],
    ) -> "Pipeline[Any, Any]":
        """Add a stage that waits for `signal(name, key(input), data)`.

        Its output is `merge(input, data)`, by default the input. After `timeout` it fails with
        `WaitTimedOut`.
        """
        return self._add(shapes.wait(name, key, timeout, merge, options))

    def delay(
        self,
        name: str,
        duration: float | timedelta | Callable[..., float | timedelta | datetime],
        **options: Unpack[CallOptions],
    ) -> "Pipeline[Any, Any]":
        """Add a stage that passes its input on after `duration`.

        That is seconds, a `timedelta`, or a function of the input that gives either or a time.
        """
        return self._add(shapes.delay(name, duration, options))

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
        return self._by_name.get(name)

    def by_wait(self, signals: Mapping[str, Any] | None) -> dict[str, Any]:
        """The same signals, by the full names of their wait stages. Raises `Invalid`."""
        waits = [stage.names for stage in self.stages if stage.kind == "wait"] if signals else []
        return {find_wait(waits, name, Invalid)[0]: data for name, data in (signals or {}).items()}

    def read_output(self, text: str, steps: Sequence[Step]) -> Any:
        """A stored output, as the type of the stage that gave it if it still fits that."""
        passed = (step.name for step in reversed(steps) if step.status == "SUCCESS")
        stages = (self.find(part_name(name, "merge")) or self.find(name) for name in passed)
        last = next((stage for stage in stages if not stage or stage.kind in GIVING), None)
        codec = last.handler.output if last else self.enabled_stages[0].input
        try:
            return codec.load(text, "output")
        except Invalid:
            return ANY.load(text, "output")

    def run(
        self,
        value: In,
        *,
        metadata: Mapping[str, Any] | None = None,
        state: Mapping[str, Any] | None = None,
        signals: Mapping[str, Any] | None = None,
        connection: "Connection | None" = None,
    ) -> Result[Out]:
        """Take one value through the stages in this process, and give the result.

        Nothing is stored. `signals` gives each wait stage its data, or a function of the key that
        does. Transactional stages write through `connection`, by default to Écluse's database.
        Raises `Invalid` for a wrong value, an approval, or a wait with no signal.
        """
        return run_inline(self._run(_BLOCKING, signals, connection).result(value, metadata, state))

    async def arun(
        self,
        value: In,
        *,
        metadata: Mapping[str, Any] | None = None,
        state: Mapping[str, Any] | None = None,
        signals: Mapping[str, Any] | None = None,
        connection: "Connection | None" = None,
    ) -> Result[Out]:
        """`run` on the caller's event loop, with `def` handlers in threads."""
        return await self._run(_ASYNC, signals, connection).result(value, metadata, state)

    def _run(self, runner: Runner, signals: Mapping[str, Any] | None, connection: Any) -> Run:
        if not (self.enabled and self.enabled_stages):
            raise Invalid(f"pipeline {self.name!r} is disabled; enable it to run it")
        given = (self.on_failure, self.by_wait(signals), connection)
        return Run(self.name, self.plan, self._by_name, runner, *given)

    def _add(self, shape: Shape) -> Self:
        checked(Naming, {"name": shape.stage.name}, at="stage")
        self._lay_out((*self._shapes, shape))
        return self

    def _lay_out(self, declared: tuple[Shape, ...]) -> None:
        layout = Layout(self.name, declared)
        self._shapes: tuple[Shape, ...] = declared
        self.stages, self.plan, self._by_name = layout.stages, layout.plan, layout.by_name
        self._enabled_stages = [self._by_name[stage.name] for stage in self.plan.stages]


def _inner(stage: str, given: Any) -> Any:
    """A pipeline's stages as they are now, so that none can come to hold itself."""
    if not isinstance(given, Pipeline):
        return given
    if given.schedules or given.on_failure or not given.enabled:
        raise Invalid(
            f"stage {stage!r}: pipeline {given.name!r} runs as a part of this one, so it cannot "
            "be disabled, or have schedules or an on_failure of its own"
        )
    return given._shapes
