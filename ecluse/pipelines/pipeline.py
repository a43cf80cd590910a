"""Defining a pipeline: the methods that add its stages, and the types that flow through them."""

from collections.abc import Hashable, Iterable, Mapping
from datetime import timedelta
from os import PathLike
from typing import Any, Unpack, overload

from typing_extensions import TypeVar

from ecluse.pipelines.base import PipelineBase
from ecluse.pipelines.definition import shapes
from ecluse.pipelines.definition.context import ApprovalRequest
from ecluse.pipelines.definition.handler import StageHandler
from ecluse.pipelines.definition.hints import A, B, Batch, C, Duration, Function, Merge, Selector
from ecluse.pipelines.definition.options import CallOptions, GivenOptions


class Empty:
    """The input and output type of a pipeline that has no stage yet."""


In = TypeVar("In", default=Empty)
Out = TypeVar("Out", default=Empty)
First = TypeVar("First", default=Any)


class Pipeline(PipelineBase[In, Out]):
    """A named series of stages, each of which takes the output of the one before.

    Each method that adds a stage returns the pipeline, or raises `Invalid`.
    `on_end(result)` hears of each message's end and `on_failure(dead_letter)` of each dead letter,
    at least once. With `enabled=False` it refuses submits and runs.
    With `keep_inputs=True` it keeps each stage's input, for reruns.
    """

    @staticmethod
    def from_yaml(
        path: str | PathLike[str], handlers: Mapping[str, Any], root: str | None = None
    ) -> "Pipeline[Any, Any]":
        """Build a pipeline from a YAML file, whose stages name their functions in `handlers`.

        `root` is the dotted path to the pipeline within a larger file. Raises `Invalid`, naming
        what is wrong in the file.
        """
        from ecluse.pipelines.definition.yaml_pipeline import load_pipeline  # Slow to import.

        return load_pipeline(Pipeline, path, handlers, root)

    @overload
    def stage(
        self: "Pipeline[Empty, Empty]",
        name: str,
        handler: Function[A, B],
        **options: Unpack[GivenOptions[A]],
    ) -> "Pipeline[A, B]": ...
    @overload
    def stage(
        self, name: str, handler: Function[Out, B], **options: Unpack[GivenOptions[Out]]
    ) -> "Pipeline[In, B]": ...
    @overload
    def stage(
        self: "Pipeline[Empty, Empty]",
        name: str,
        handler: Batch[A, B],
        *,
        batch_size: int,
        **options: Unpack[GivenOptions[A]],
    ) -> "Pipeline[A, B]": ...
    @overload
    def stage(
        self,
        name: str,
        handler: Batch[Out, B],
        *,
        batch_size: int,
        **options: Unpack[GivenOptions[Out]],
    ) -> "Pipeline[In, B]": ...
    @overload
    def stage(
        self,
        name: str,
        handler: StageHandler,
        *,
        batch_size: int | None = ...,
        **options: Unpack[GivenOptions],
    ) -> "Pipeline[Any, Any]": ...
    def stage(self, name: str, handler: Any, **options: Any) -> "Pipeline[Any, Any]":
        """Add a stage that calls `handler(input)` or `handler(input, context)`.

        The handler is a `def`, an `async def` or a `StageHandler`, whose annotations check its
        values. `options`, such as `concurrency` and `max_attempts`, are those of `StageOptions`,
        and `undo`. Raises `Invalid` for a wrong name, handler or option.
        """
        return self._add(shapes.plain(name, handler, options))

    @overload
    def parallel(
        self: "Pipeline[Empty, Empty]",
        name: str,
        branches: Mapping[str, Function[A, Any] | StageHandler],
        merge: Merge[A, dict[str, Any], B],
        **options: Unpack[GivenOptions],
    ) -> "Pipeline[A, B]": ...
    @overload
    def parallel(
        self: "Pipeline[Empty, Empty]",
        name: str,
        branches: Mapping[str, Function[A, Any] | StageHandler],
        **options: Unpack[GivenOptions],
    ) -> "Pipeline[A, dict[str, Any]]": ...
    @overload
    def parallel(
        self,
        name: str,
        branches: Mapping[str, Function[Out, Any] | StageHandler],
        merge: Merge[Out, dict[str, Any], B],
        **options: Unpack[GivenOptions],
    ) -> "Pipeline[In, B]": ...
    @overload
    def parallel(
        self,
        name: str,
        branches: Mapping[str, Function[Out, Any] | StageHandler],
        **options: Unpack[GivenOptions],
    ) -> "Pipeline[In, dict[str, Any]]": ...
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
        request: Function[A, ApprovalRequest],
        *,
        apply: Merge[A, Any, A] | None = ...,
        **options: Unpack[GivenOptions],
    ) -> "Pipeline[A, A]": ...
    @overload
    def approval(
        self,
        name: str,
        circuit: str,
        request: Function[Out, ApprovalRequest],
        *,
        apply: Merge[Out, Any, Out] | None = ...,
        **options: Unpack[GivenOptions],
    ) -> "Pipeline[In, Out]": ...
    @overload
    def approval(
        self: "Pipeline[Empty, Empty]",
        name: str,
        circuit: str,
        request: Function[A, ApprovalRequest],
        *,
        apply: Merge[A, Any, A] | None = ...,
        approved: "Each[A, B]",
        otherwise: "Each[A, B] | None" = ...,
        **options: Unpack[GivenOptions],
    ) -> "Pipeline[A, B]": ...
    @overload
    def approval(
        self,
        name: str,
        circuit: str,
        request: Function[Out, ApprovalRequest],
        *,
        apply: Merge[Out, Any, Out] | None = ...,
        approved: "Each[Out, B]",
        otherwise: "Each[Out, B] | None" = ...,
        **options: Unpack[GivenOptions],
    ) -> "Pipeline[In, B]": ...
    def approval(
        self,
        name: str,
        circuit: str,
        request: Any,
        *,
        apply: Any = None,
        approved: Any = None,
        otherwise: Any = None,
        **options: Any,
    ) -> "Pipeline[Any, Any]":
        """Add a stage that passes its input on once people have approved it on `circuit`.

        `request(input)` returns an `ApprovalRequest`, or raises `Skip`. If the approval ends in any
        other way, or is revoked, the message ends REJECTED.

        When people change the data, `apply(input, data)` gives the new input, and `request` is
        called again, so both must be pure. By default each changed field is set on the input's
        field of that name.

        `approved`, a handler or a pipeline, runs after an approval or a `Skip`. With `otherwise`, a
        refusal runs that instead, on the input as it was first asked for, and no stage may follow.
        """
        routes = self._inner(name, approved), self._inner(name, otherwise)
        return self._add(shapes.approval(name, circuit, request, apply, *routes, options))

    @overload
    def loop(
        self: "Pipeline[Empty, Empty]",
        name: str,
        body: "Each[A, A]",
        *,
        until: Selector[A, object],
        max_rounds: int = ...,
        **options: Unpack[GivenOptions],
    ) -> "Pipeline[A, A]": ...
    @overload
    def loop(
        self,
        name: str,
        body: "Each[Out, Out]",
        *,
        until: Selector[Out, object],
        max_rounds: int = ...,
        **options: Unpack[GivenOptions],
    ) -> "Pipeline[In, Out]": ...
    @overload
    def loop(
        self,
        name: str,
        body: Batch[A, A],
        *,
        until: Selector[A, object],
        max_rounds: int = ...,
        batch_size: int,
        **options: Unpack[GivenOptions],
    ) -> "Pipeline[Any, A]": ...
    @overload
    def loop(
        self,
        name: str,
        body: StageHandler,
        *,
        until: Any,
        max_rounds: int = ...,
        batch_size: int | None = ...,
        **options: Unpack[GivenOptions],
    ) -> "Pipeline[Any, Any]": ...
    def loop(
        self,
        name: str,
        body: Any,
        *,
        until: Any,
        max_rounds: int = shapes.DEFAULT_ROUNDS,
        **options: Any,
    ) -> "Pipeline[Any, Any]":
        """Add a stage that runs `body`, a handler or a pipeline, again and again on its own output.

        It gives the first output for which `until(output)`, a pure function, is true. If there is
        none in `max_rounds`, it fails with `TooManyRounds`. `options` hold for `body`.
        """
        return self._add(shapes.loop(name, self._inner(name, body), until, max_rounds, options))

    @overload
    def map(
        self: "Pipeline[Empty, Empty]",
        name: str,
        each: "Each[A, B]",
        *,
        over: Selector[First, Iterable[A]] = ...,
        merge: Merge[First, list[B], C],
        items_may_change: bool = ...,
        **options: Unpack[GivenOptions],
    ) -> "Pipeline[First, C]": ...
    @overload
    def map(
        self: "Pipeline[Empty, Empty]",
        name: str,
        each: "Each[A, B]",
        *,
        over: Selector[First, Iterable[A]],
        **options: Unpack[GivenOptions],
    ) -> "Pipeline[First, list[B]]": ...
    @overload
    def map(
        self: "Pipeline[Empty, Empty]",
        name: str,
        each: "Each[A, B]",
        **options: Unpack[GivenOptions],
    ) -> "Pipeline[list[A], list[B]]": ...
    @overload
    def map(
        self,
        name: str,
        each: "Each[A, B]",
        *,
        over: Selector[Out, Iterable[A]] = ...,
        merge: Merge[Out, list[B], C],
        items_may_change: bool = ...,
        **options: Unpack[GivenOptions],
    ) -> "Pipeline[In, C]": ...
    @overload
    def map(
        self,
        name: str,
        each: "Each[A, B]",
        *,
        over: Selector[Out, Iterable[A]],
        **options: Unpack[GivenOptions],
    ) -> "Pipeline[In, list[B]]": ...
    @overload
    def map(
        self: "Pipeline[In, list[A]]",
        name: str,
        each: "Each[A, B]",
        **options: Unpack[GivenOptions],
    ) -> "Pipeline[In, list[B]]": ...
    @overload
    def map(
        self,
        name: str,
        each: Batch[A, B],
        *,
        over: Selector[Any, Iterable[A]] = ...,
        merge: Merge[Any, list[B], C],
        batch_size: int,
        **options: Unpack[GivenOptions],
    ) -> "Pipeline[Any, C]": ...
    @overload
    def map(
        self,
        name: str,
        each: Batch[A, B],
        *,
        over: Selector[Any, Iterable[A]] = ...,
        batch_size: int,
        **options: Unpack[GivenOptions],
    ) -> "Pipeline[Any, list[B]]": ...
    @overload
    def map(
        self,
        name: str,
        each: StageHandler,
        *,
        over: Any = ...,
        merge: Any = ...,
        batch_size: int | None = ...,
        **options: Unpack[GivenOptions],
    ) -> "Pipeline[Any, Any]": ...
    def map(
        self,
        name: str,
        each: Any,
        *,
        over: Any = None,
        merge: Any = None,
        items_may_change: bool = False,
        **options: Any,
    ) -> "Pipeline[Any, Any]":
        """Add a stage that runs `each`, a handler or a pipeline, on every item of `over(input)`.

        Its output is `merge(input, outputs)`. By default the input is the list of items, and the
        output is the list of their outputs. `options` hold for `each`. Where items are approved,
        `items_may_change` says that `merge` takes them from the outputs, so people may change them.
        After an approval of the whole, it lets an operator go on without some.
        """
        inner = self._inner(name, each)
        return self._add(shapes.map_(name, inner, over, merge, items_may_change, options))

    @overload
    def route(
        self: "Pipeline[Empty, Empty]",
        name: str,
        *,
        by: Selector[A, Hashable],
        routes: "Mapping[Any, Each[A, B]]",
        default: "Each[A, B] | None" = ...,
        **options: Unpack[GivenOptions],
    ) -> "Pipeline[A, B]": ...
    @overload
    def route(
        self,
        name: str,
        *,
        by: Selector[Out, Hashable],
        routes: "Mapping[Any, Each[Out, B]]",
        default: "Each[Out, B] | None" = ...,
        **options: Unpack[GivenOptions],
    ) -> "Pipeline[In, B]": ...
    @overload
    def route(
        self,
        name: str,
        *,
        by: Selector[Any, Hashable],
        routes: Mapping[Any, Any],
        default: Any = ...,
        batch_size: int,
        **options: Unpack[GivenOptions],
    ) -> "Pipeline[Any, Any]": ...
    def route(
        self, name: str, *, by: Any, routes: Mapping[Any, Any], default: Any = None, **options: Any
    ) -> "Pipeline[Any, Any]":
        """Add a stage that sends a message through `routes[by(input)]`, a handler or a pipeline.

        With no match and no `default`, it fails with `NoRoute`. `options` hold for each route.
        """
        inner = {key: self._inner(name, route) for key, route in routes.items()}
        return self._add(shapes.route(name, by, inner, self._inner(name, default), options))

    @overload
    def wait(
        self: "Pipeline[Empty, Empty]",
        name: str,
        *,
        key: Selector[A, Hashable],
        timeout: float | timedelta | None = ...,
        merge: Merge[A, Any, B],
        **options: Unpack[CallOptions],
    ) -> "Pipeline[A, B]": ...
    @overload
    def wait(
        self: "Pipeline[Empty, Empty]",
        name: str,
        *,
        key: Selector[A, Hashable],
        timeout: float | timedelta | None = ...,
        **options: Unpack[CallOptions],
    ) -> "Pipeline[A, A]": ...
    @overload
    def wait(
        self,
        name: str,
        *,
        key: Selector[Out, Hashable],
        timeout: float | timedelta | None = ...,
        merge: Merge[Out, Any, B],
        **options: Unpack[CallOptions],
    ) -> "Pipeline[In, B]": ...
    @overload
    def wait(
        self,
        name: str,
        *,
        key: Selector[Out, Hashable],
        timeout: float | timedelta | None = ...,
        **options: Unpack[CallOptions],
    ) -> "Pipeline[In, Out]": ...
    def wait(
        self,
        name: str,
        *,
        key: Any,
        timeout: float | timedelta | None = None,
        merge: Any = None,
        **options: Any,
    ) -> "Pipeline[Any, Any]":
        """Add a stage that waits for `signal(name, key(input), data)`.

        Its output is `merge(input, data)`, by default the input. After `timeout` it fails with
        `WaitTimedOut`.
        """
        return self._add(shapes.wait(name, key, timeout, merge, options))

    @overload
    def delay(
        self: "Pipeline[Empty, Empty]",
        name: str,
        duration: Duration,
        **options: Unpack[CallOptions],
    ) -> "Pipeline[Any, Any]": ...
    @overload
    def delay(
        self: "Pipeline[Empty, Empty]",
        name: str,
        duration: Selector[A, Duration],
        **options: Unpack[CallOptions],
    ) -> "Pipeline[A, A]": ...
    @overload
    def delay(
        self,
        name: str,
        duration: Duration | Selector[Out, Duration],
        **options: Unpack[CallOptions],
    ) -> "Pipeline[In, Out]": ...
    def delay(self, name: str, duration: Any, **options: Any) -> "Pipeline[Any, Any]":
        """Add a stage that passes its input on after `duration`.

        That is seconds, a `timedelta`, or a function of the input that gives either or a time.
        """
        return self._add(shapes.delay(name, duration, options))


# What a map's items, a route's messages or a loop's rounds go through.
Each = Function[A, B] | Pipeline[A, B]
