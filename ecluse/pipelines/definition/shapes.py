"""What each of `Pipeline`'s methods declares, checked as far as it can be on its own."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from datetime import datetime
from typing import Any

from pydantic import Field

from ecluse.errors import Invalid, checked
from ecluse.pipelines.definition.budget import to_parts
from ecluse.pipelines.definition.handler import Handler
from ecluse.pipelines.definition.options import StageOptions
from ecluse.pipelines.definition.plan import APPROVED, DEFAULT_ROUTE, OTHERWISE, route_label
from ecluse.pipelines.definition.stage import Kind, Stage
from ecluse.pipelines.definition.waits import as_text, seconds_until
from ecluse.values import Key, Name, Strict, Text

Options = Mapping[str, Any]

DEFAULT_ROUNDS = 100
MAX_ROUNDS = 100_000
_LONGEST_LABEL = 200
# These say what one handler takes, gives or writes, so a pipeline within a stage cannot share them.
_OF_ONE_HANDLER = (
    "optional",
    "batch_size",
    "batch_wait",
    "transactional",
    "undo",
    "budget",
    "cost",
)
# These are the whole map's or route's, and not those of what it holds.
_OF_THE_WHOLE = ("aliases", "enabled")
# A split, a merge or a choice of route shares these with the work that it serves.
_SHARED = ("concurrency", "queue_size", "timeout", "max_attempts", "backoff", "retryable", "pool")


class Naming(Strict):
    """Checks the names that a pipeline and its stages are given."""

    name: Name
    description: Text = ""
    circuit: Key | None = None


class _Rounds(Strict):
    max_rounds: int = Field(ge=1, le=MAX_ROUNDS, strict=True)


@dataclass(frozen=True)
class Shape:
    """A stage as it was declared: its own function, the others, and the stages that it holds."""

    stage: Stage
    undo: Handler | None = None
    merge: Handler | None = None
    # By route's label. A map's stages for items, and a loop's body, have no label.
    inner: Mapping[str, Sequence["Shape"]] = field(default_factory=dict)
    # The options of a map or a route, for the stages of an inner pipeline that do not set them.
    defaults: Options = field(default_factory=dict)
    # It is the one handler of a map, a loop or a route, and goes by that name.
    is_lone: bool = False
    # Of a map: people may change or remove its items, although they are part of what is approved.
    items_may_change: bool = False


# A handler, or the shapes of a pipeline.
Inner = Any


def plain(name: str, handler: Any, options: Options) -> Shape:
    """One handler."""
    called = Handler(handler, f"stage {name!r}", batch=bool(options.get("batch_size")))
    return _undoable(name, called, options, "stage")


def parallel(name: str, branches: Mapping[str, Any], merge: Any, options: Options) -> Shape:
    """Branches, and their merge."""
    if not branches:
        raise Invalid(f"stage {name!r} has no branches; give at least one")
    for branch in branches:
        checked(Naming, {"name": branch}, at=f"stage {name!r}: branch")
    handlers = {b: Handler(f, f"branch {b!r} of stage {name!r}") for b, f in branches.items()}
    merger = _merge(name, merge, "the branches' outputs")
    return _undoable(name, merger, options, "parallel", branches=handlers)


def approval(
    name: str,
    circuit: str,
    request: Any,
    apply: Any,
    approved: Inner,
    otherwise: Inner,
    options: Options,
) -> Shape:
    """A request for people's approval, maybe with what applies their changes, and with routes."""
    checked(Naming, {"name": name, "circuit": circuit or ""}, at="stage")
    stage = _asking(name, "request", request, options, "approval", circuit=circuit)
    if apply is not None:
        what = f"the `apply` of stage {name!r}"
        stage = replace(stage, apply=Handler(apply, what, second="the data", returns=False))
    if approved is None and otherwise is not None:
        raise Invalid(f"stage {name!r} has `otherwise`; give the work that it guards as `approved`")
    shared = {option: options[option] for option in _SHARED if option in options}
    routes = {APPROVED: approved, OTHERWISE: otherwise}
    inner = {r: _inner(f"{name}.{r}", to, shared) for r, to in routes.items() if to is not None}
    return Shape(stage, inner=inner, defaults=shared)


def loop(name: str, body: Inner, until: Any, max_rounds: Any, options: Options) -> Shape:
    """A body, and what says whether its output needs another round."""
    checked(_Rounds, {"max_rounds": max_rounds}, at=f"stage {name!r}")
    test = _asking(name, "`until`", until, _own(name, options), "loop", max_rounds=max_rounds)
    return Shape(test, inner={"": _inner(name, body, options)}, defaults=_inherited(options))


def map_(
    name: str, each: Inner, over: Any, merge: Any, items_may_change: bool, options: Options
) -> Shape:
    """A split into items, what each goes through, and the merge of their outputs."""
    split = _asking(name, "`over`", over or _unchanged, _own(name, options), "map")
    merger = _merge(name, merge or _outputs, "the items' outputs")
    inner = {"": _inner(name, each, options)}
    shape = Shape(split, merge=merger, inner=inner, defaults=_inherited(options))
    return replace(shape, items_may_change=items_may_change is True)


def route(
    name: str, by: Any, routes: Mapping[Any, Inner], default: Inner, options: Options
) -> Shape:
    """A choice, and the routes to choose from."""
    if not routes:
        raise Invalid(f"stage {name!r} has no routes; give at least one")
    labels = {as_text(key): route_label(as_text(key)) for key in routes}
    for label in (label for label in labels.values() if not 0 < len(label) <= _LONGEST_LABEL):
        raise Invalid(
            f"stage {name!r}: a route's key has 1 to {_LONGEST_LABEL} characters: {label[:80]!r}"
        )
    names = [*labels.values(), *([] if default is None else [DEFAULT_ROUTE])]
    if len(set(names)) < len(routes) + (default is not None):
        raise Invalid(f"stage {name!r}: two of its routes would have one name, among {names}")
    if DEFAULT_ROUTE in labels.values():
        raise Invalid(f"stage {name!r}: the key {DEFAULT_ROUTE!r} is kept for `default=`")
    targets = zip(names, [*routes.values(), default], strict=False)
    inner = {label: _inner(f"{name}.{label}", target, options) for label, target in targets}
    choice = _asking(name, "`by`", by, _own(name, options), "route")
    return Shape(choice, inner=inner, defaults=_inherited(options))


def wait(name: str, key: Any, timeout: Any, merge: Any, options: Options) -> Shape:
    """A wait for a signal, and maybe the merge of its data."""
    if isinstance(timeout, datetime):
        raise Invalid(f"stage {name!r}: timeout: give seconds or a timedelta, not a time")
    seconds = None if timeout is None else _seconds(name, "timeout", timeout)
    stage = _asking(name, "`key`", key, options, "wait", wait_seconds=seconds)
    return Shape(stage, merge=merge and _merge(name, merge, "the signal's data"))


def delay(name: str, duration: Any, options: Options) -> Shape:
    """A wait for a time."""
    if not callable(duration) and not hasattr(duration, "process"):
        _seconds(name, "duration", fixed := duration)
        duration = lambda _: fixed  # noqa: E731
    return Shape(_asking(name, "duration", duration, options, "delay"))


def is_default(handler: Handler) -> bool:
    """Whether a map was given no `over`, or no `merge`."""
    return handler.function in (_unchanged, _outputs)


def _unchanged(value: Any) -> Any:
    return value


def _outputs(_: Any, outputs: Any) -> Any:
    return outputs


def _options(name: str, options: Options) -> StageOptions:
    return checked(StageOptions, options, at=f"stage {name!r}")


def _undoable(name: str, handler: Handler, options: Options, kind: Kind, **rest: Any) -> Shape:
    own = _options(name, _without_functions(options))
    stage = Stage(name, handler, own, kind, cost=_cost(name, own, options.get("cost")), **rest)
    if (undo := options.get("undo")) is None:
        return Shape(stage)
    what = f"the undo of stage {name!r}"
    return Shape(stage, Handler(undo, what, second="the output", returns=False))


def _without_functions(options: Options) -> Options:
    return {option: value for option, value in options.items() if option not in ("undo", "cost")}


def _cost(name: str, options: StageOptions, cost: Any) -> Handler | int:
    what = f"the cost of stage {name!r}"
    if (budget := options.budget) is None:
        if cost is not None:
            raise Invalid(f"stage {name!r} has a cost but no budget; give it one")
        return 0
    if callable(cost):
        if (handler := Handler(cost, what, returns=False)).is_async or handler.takes_context:
            raise Invalid(f"{what}: must be a plain `def` that takes only the input")
        return handler
    try:
        parts = to_parts(1 if cost is None else cost)
    except ValueError as error:
        raise Invalid(f"{what}: {error}") from None
    if parts > to_parts(budget.amount):
        raise Invalid(f"{what} is more than all of budget {budget.name!r}; raise its amount")
    return parts


def _asking(name: str, what: str, given: Any, options: Options, kind: Kind, **rest: Any) -> Stage:
    """A stage whose function says what is to happen, and gives no output."""
    if "undo" in options:
        raise Invalid(f"stage {name!r} changes nothing, so it cannot have an undo; remove it")
    handler = Handler(given, f"the {what} of stage {name!r}", returns=False)
    return Stage(name, handler, _options(name, options), kind, **rest)


def _merge(name: str, merge: Any, second: str) -> Handler:
    return Handler(merge, f"the merge of stage {name!r}", second=second)


def _own(name: str, options: Options) -> Options:
    _options(name, _without_functions(options))
    return {option: options[option] for option in (*_SHARED, *_OF_THE_WHOLE) if option in options}


def _inherited(options: Options) -> Options:
    return {o: value for o, value in options.items() if o not in _OF_ONE_HANDLER + _OF_THE_WHOLE}


def _inner(name: str, inner: Inner, options: Options) -> Sequence[Shape]:
    if not isinstance(inner, tuple):
        own = {option: value for option, value in options.items() if option not in _OF_THE_WHOLE}
        return [replace(plain(name, inner, own), is_lone=True)]
    if not any(shape.stage.enabled for shape in inner):
        raise Invalid(f"stage {name!r}: its pipeline has no enabled stage; add or enable one")
    for option in filter(options.get, _OF_ONE_HANDLER):
        raise Invalid(f"stage {name!r} runs a pipeline; give {option} to that pipeline's stages")
    return inner


def _seconds(name: str, what: str, duration: Any) -> float:
    try:
        return seconds_until(duration)
    except ValueError as error:
        raise Invalid(f"stage {name!r}: {what}: {error}") from None
