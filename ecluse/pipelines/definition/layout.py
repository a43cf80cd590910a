"""Laying a tree of shapes out as a list of stages with full names, and a plan that links them."""

from collections.abc import Sequence
from dataclasses import dataclass, field, is_dataclass, replace
from types import GenericAlias
from typing import Any, Union, get_args, get_origin

from ecluse.errors import Invalid, checked
from ecluse.pipelines.definition.handler import Handler
from ecluse.pipelines.definition.options import StageOptions
from ecluse.pipelines.definition.plan import OTHERWISE, Plan, PlannedStage, part_name, whole_name
from ecluse.pipelines.definition.shapes import Options, Shape, is_default
from ecluse.pipelines.definition.stage import GIVING, Kind, Stage
from ecluse.pipelines.values.codec import ANY, Codec, codec_for

MAX_STAGES = 100
MAX_NESTING = 5
_LEAST_UNDO_ATTEMPTS = 3


@dataclass(frozen=True)
class _Scope:
    """Where some shapes stand: under which names, how deep, and what comes after them."""

    names: tuple[str, ...] = ()
    within: str | None = None
    depth: int = 0
    maps: int = 0
    loops: tuple[str, ...] = ()
    # It is within a map or a route, after which other work may come.
    is_branch: bool = False
    following: str | None = None
    enabled: bool = True
    defaults: Options = field(default_factory=dict)

    def names_of(self, shape: Shape) -> tuple[str, ...]:
        if shape.is_lone:
            return self.names
        own = (shape.stage.name, *shape.stage.options.aliases)
        return tuple(f"{outer}.{name}" for outer in self.names for name in own) or own

    def first_of(self, shapes: Sequence[Shape]) -> str | None:
        """The stage at which a message enters these shapes."""
        for shape in filter(_is_enabled, shapes):
            name = self.names_of(shape)[0]
            if shape.stage.kind == "loop":
                return replace(self, names=(name,)).first_of(shape.inner[""])
            return part_name(name, "split") if shape.stage.kind == "map" else name
        return self.following


class Layout:
    """A function with no annotation, such as a lambda, is given the type of what reaches it."""

    def __init__(self, pipeline: str, shapes: Sequence[Shape]) -> None:
        # Disabled stages too: open work may still have them in its plan.
        self.stages: list[Stage] = []
        self._planned: list[PlannedStage] = []
        self._add_all(shapes, _Scope(), ANY)
        self.plan = Plan(stages=tuple(self._planned))
        self._note_approvals()
        self.by_name: dict[str, Stage] = {}
        declared = [name for shape in shapes for name in _Scope().names_of(shape)]
        for stage in self.stages:
            for name in stage.names:
                if name in self.by_name or declared.count(name) > 1:
                    twice = whole_name(name)
                    raise Invalid(
                        f"pipeline {pipeline!r} has two stages named {twice!r}; rename one"
                    )
                self.by_name[name] = stage
        if len({whole_name(stage.name) for stage in self.stages}) > MAX_STAGES:
            raise Invalid(f"pipeline {pipeline!r} has over {MAX_STAGES} stages; split it")

    def _note_approvals(self) -> None:
        """Tell each stage that can lead round an approval of all the approvals in this code."""
        approvals = tuple(s.names for s in self.stages if s.enabled and s.kind == "approval")
        for index, stage in enumerate(self.stages):
            if stage.enabled and stage.kind in ("approval", "route", "map"):
                self.stages[index] = replace(stage, approvals=approvals)

    def _add_all(self, shapes: Sequence[Shape], scope: _Scope, arriving: Codec) -> Codec:
        """Gives the type of what leaves them."""
        for index, shape in enumerate(shapes):
            enabled = scope.enabled and _is_enabled(shape)
            place = replace(scope, following=scope.first_of(shapes[index + 1 :]), enabled=enabled)
            takes = arriving if arriving.typed else _wanted(shapes[index:])
            if shape.stage.kind == "approval":
                readers = {*map(_wanted, shape.inner.values() or [shapes[index + 1 :]])}
                stage = replace(shape.stage, onward=readers.pop() if len(readers) == 1 else ANY)
                shape = replace(shape, stage=stage)
            leaving = self._add(shape, place, takes)
            arriving = leaving if _is_enabled(shape) else arriving
        return arriving

    def _add(self, shape: Shape, scope: _Scope, arriving: Codec) -> Codec:
        names, stage = scope.names_of(shape), shape.stage
        if scope.depth > MAX_NESTING:
            raise Invalid(f"stage {names[0]!r} is within over {MAX_NESTING} maps, routes and loops")
        given = {name: getattr(stage.options, name) for name in stage.options.model_fields_set}
        given = {**scope.defaults, **given, "enabled": scope.enabled}
        options = checked(StageOptions, given, at=f"stage {names[0]!r}")
        handler = stage.handler
        if shape.is_lone or stage.kind not in ("stage", "parallel", "approval"):
            handler = handler.assuming(arriving)
        named: dict[str, Any] = {"name": names[0], "aliases": names[1:], "within": scope.within}
        stage = replace(stage, **named, handler=handler, options=options, maps=scope.maps)
        defaults = {**scope.defaults, **shape.defaults}
        inner = replace(scope, names=names, within=names[0], defaults=defaults)
        inner = replace(inner, depth=scope.depth + 1)
        if stage.kind == "map":
            return self._add_map(shape, stage, inner)
        if stage.kind == "route":
            return self._add_routes(shape, stage, inner, handler.input)
        if stage.kind == "loop":
            return self._add_loop(shape, stage, inner, arriving)
        if stage.kind == "approval":
            apply = stage.apply and stage.apply.assuming(handler.input, ANY)
            stage = replace(stage, apply=apply, arriving=arriving)
            if OTHERWISE in shape.inner:
                _check_nothing_follows(stage, scope)
            if shape.inner:
                return self._add_routes(shape, stage, inner, arriving)
        if shape.merge:
            merge = _part(stage, "merge", "merge", shape.merge.assuming(handler.input, ANY))
            self._put(stage, scope, merge=merge.name)
            self._put(merge, scope)
            return merge.handler.output
        undo = shape.undo and _undo(stage, shape.undo)
        self._put(stage, scope, undo=undo and undo.name)
        if undo:
            self._put(undo, replace(scope, following=None))
        return handler.output if stage.kind in GIVING else arriving

    def _add_map(self, shape: Shape, stage: Stage, scope: _Scope) -> Codec:
        assert shape.merge
        shapes, starts = shape.inner[""], (len(self.stages), len(self._planned))
        items = replace(scope, following=part_name(stage.name, "merge"), maps=scope.maps + 1)
        items = replace(items, is_branch=True)
        if shapes[0].is_lone:
            items = replace(items, within=stage.within)
        outputs = _list_of(self._add_all(shapes, items, _item_of(stage)))
        merger = shape.merge.assuming(stage.handler.input, outputs)
        merger.output = outputs if is_default(merger) else merger.output
        fixes_items = not (shape.items_may_change or is_default(merger))
        merge = replace(_part(stage, "merge", "join", merger), fixes_items=fixes_items)
        self._put(merge, scope, only_collects=is_default(merger))
        # The split comes first, but needs to know of the stages that it leads to.
        first = items.first_of(shapes)
        each = next(one for one in self.stages[starts[0] :] if one.name == first)
        split = _part(stage, "split", "map", stage.handler)
        split = replace(split, each=each, fixes_items=fixes_items)
        undo = split.name if any(one.undo for one in self._planned[starts[1] :]) else None
        links = {"each": first, "merge": merge.name, "undo": undo}
        self._put(split, scope, starts, **links, items_may_change=shape.items_may_change)
        return merger.output

    def _add_loop(self, shape: Shape, stage: Stage, scope: _Scope, arriving: Codec) -> Codec:
        shapes, name, start = shape.inner[""], part_name(stage.name, "until"), len(self.stages)
        scope = replace(scope, loops=(*scope.loops, name))
        body = replace(scope, following=name)
        if shapes[0].is_lone:
            body = replace(body, within=stage.within)
        leaving = self._add_all(shapes, body, arriving)
        leaving = leaving if leaving.typed else arriving
        test = _part(stage, "until", "loop", shape.stage.handler.assuming(leaving))
        test = replace(test, max_rounds=stage.max_rounds)
        last = {one.name for one in self._planned if one.following == name}
        self.stages[start:] = [
            replace(one, loop=test) if one.name in last else one for one in self.stages[start:]
        ]
        self._put(test, scope, again=body.first_of(shapes))
        return leaving

    def _add_routes(self, shape: Shape, stage: Stage, scope: _Scope, arriving: Codec) -> Codec:
        branch = replace(scope, is_branch=True)
        scopes = {
            label: replace(branch, names=tuple(f"{name}.{label}" for name in scope.names))
            for label in shape.inner
        }
        routes = {label: scopes[label].first_of(shapes) for label, shapes in shape.inner.items()}
        self._put(stage, scope, routes=routes)
        leaving = [self._add_all(shape.inner[r], scopes[r], arriving) for r in routes]
        if not all(codec.typed for codec in leaving):
            return ANY
        return codec_for(Union[tuple(codec.annotation for codec in leaving)])  # noqa: UP007

    def _put(
        self, stage: Stage, scope: _Scope, at: tuple[int, int] | None = None, **links: Any
    ) -> None:
        links |= {"following": scope.following, "loops": scope.loops}
        at = at or (len(self.stages), len(self._planned))
        self.stages.insert(at[0], stage)
        if stage.options.enabled:
            self._planned.insert(
                at[1], PlannedStage(name=stage.name, kind=stage.planned_kind, **links)
            )


def _check_nothing_follows(approval: Stage, scope: _Scope) -> None:
    """A refused message goes on after `otherwise`, so no stage may seem to be guarded there."""
    if scope.is_branch:
        raise Invalid(
            f"stage {approval.name!r} has `otherwise`, so it cannot be in a map or a route, after "
            "which a refusal would go on; make it the last stage of its pipeline or of a loop"
        )
    if scope.enabled and scope.following not in (None, *scope.loops):
        raise Invalid(
            f"stage {approval.name!r} has `otherwise`, so a refusal would reach the stage "
            f"{whole_name(scope.following or '')!r} after it; move that into `approved`"
        )


def _is_enabled(shape: Shape) -> bool:
    lone_items = [one for one in shape.inner.get("", ()) if one.is_lone]
    return all(one.stage.enabled for one in (shape, *lone_items))


def _part(stage: Stage, part: str, kind: Kind, handler: Handler, **options: Any) -> Stage:
    name, *aliases = (part_name(name, part) for name in stage.names)
    own = stage.options.model_copy(update=options)
    return Stage(
        name, handler, own, kind, aliases=tuple(aliases), within=stage.within, maps=stage.maps
    )


def _undo(stage: Stage, handler: Handler) -> Stage:
    """It takes one message at a time, has no budget, and is retried even if its stage is not."""
    attempts = max(stage.options.max_attempts, _LEAST_UNDO_ATTEMPTS)
    options = {"batch_size": None, "batch_wait": 0, "optional": False, "retryable": True}
    typed = handler.assuming(stage.input, stage.handler.output)
    return _part(stage, "undo", "undo", typed, **options, budget=None, max_attempts=attempts)


def _wanted(shapes: Sequence[Shape]) -> Codec:
    """Return the input type that these stages declare, looking past those that pass it on."""
    for shape in filter(_is_enabled, shapes):
        stage, inner = shape.stage, [_wanted(shapes) for shapes in shape.inner.values()]
        said = [stage.input, shape.merge.input if shape.merge else ANY]
        if stage.kind != "map" and len({codec for codec in inner if codec.typed}) == 1:
            said = inner + said if stage.kind == "loop" else said + inner
        if stage.kind == "map" and is_default(stage.handler):
            said.append(_list_of(inner[0]))
        wanted = next((codec for codec in said if codec.typed), ANY)
        if wanted.typed or shape.merge or stage.kind not in ("wait", "delay"):
            return wanted
    return ANY


def _item_of(split: Stage) -> Codec:
    """The type of a map's items, if its input is the list of them."""
    if not is_default(split.handler):
        return ANY
    given = split.handler.input.annotation
    if is_dataclass(given) or given in (str, bytes) or hasattr(given, "model_fields"):
        raise Invalid(f"stage {split.name!r} gets a {given.__name__}; have `over` give its items")
    return codec_for(get_args(given)[0]) if get_origin(given) is list else ANY


def _list_of(codec: Codec) -> Codec:
    return codec_for(GenericAlias(list, codec.annotation)) if codec.typed else ANY
