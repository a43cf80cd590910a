"""The stages that a message goes through, whatever is deployed meanwhile."""

import hashlib
from collections.abc import Iterator
from functools import cached_property, lru_cache
from itertools import takewhile
from urllib.parse import quote

from pydantic import BaseModel

from ecluse.pipelines.definition.stage import GIVING, Kind, Role

# The label of the route for all that matches no other.
DEFAULT_ROUTE = "default"
# The labels of an approval's two routes.
APPROVED, OTHERWISE = "approved", "otherwise"


class PlannedStage(BaseModel, frozen=True):
    """A stage, and the names of those that it leads to. It runs only as this `kind`."""

    name: str
    kind: Kind = "stage"
    # After it, and after all that it holds. An item's last stage leads to its map's merge.
    following: str | None = None
    # A map's first stage for items, and the first stages of a route or an approval, by label.
    each: str | None = None
    routes: dict[str, str | None] = {}
    merge: str | None = None
    # The stage that undoes it. A map whose items can be undone names itself.
    undo: str | None = None
    # Of a map: people may change or remove its items, although they are part of what is approved.
    items_may_change: bool = False
    # Of a map's merge: it runs none of the user's code.
    only_collects: bool = False
    # The loops that it is in, outermost first. A loop is named by its `until`, which is in it.
    loops: tuple[str, ...] = ()
    # Of a loop: the stage at which each round begins. No other link leads back.
    again: str | None = None

    @property
    def is_lasting(self) -> bool:
        """Whether a call may have an effect that nothing undoes. A merge can have no undo."""
        return self.kind in GIVING and not (self.undo or self.only_collects)

    @cached_property
    def next_names(self) -> list[str]:
        """The stages that can come next for a message that passes it, or for its items."""
        names = self.routes.values() or [self.each or self.merge or self.following]
        return [name for name in names if name]

    def label_for(self, key: str) -> str | None:
        """Return the label of its route for this key, or else of its default, if it has one."""
        return next((one for one in (route_label(key), DEFAULT_ROUTE) if one in self.routes), None)


class Plan(BaseModel, frozen=True):
    """It never changes, so its id is a digest of its content. Its stages are in running order."""

    stages: tuple[PlannedStage, ...]

    @cached_property
    def text(self) -> str:
        """As it is stored."""
        return self.model_dump_json(exclude_defaults=True)

    @cached_property
    def id(self) -> str:
        """The same for equal plans."""
        return hashlib.sha256(self.text.encode()).hexdigest()[:12]

    @cached_property
    def at(self) -> dict[str, PlannedStage]:
        """Its stages, by name."""
        return {stage.name: stage for stage in self.stages}

    @cached_property
    def names(self) -> list[str]:
        """Its stages' names in order, as people know them."""
        return list(dict.fromkeys(map(shown_name, self.at)))

    @cached_property
    def roles(self) -> dict[str, Role]:
        """The role of each of its stages, by name."""
        maps: dict[str | None, int] = {}
        for stage in self.stages:  # A map names its merge before any of its items' stages does.
            here = maps.setdefault(stage.name, 0)
            maps.setdefault(stage.each, here + 1)
            for name in (stage.merge, stage.undo, stage.following, *stage.routes.values()):
                maps.setdefault(name, here)
        return {stage.name: Role(stage.kind, maps[stage.name]) for stage in self.stages}

    @cached_property
    def undoable(self) -> list[PlannedStage]:
        """Its stages that have an undo, in order."""
        return [stage for stage in self.stages if stage.undo]

    @cached_property
    def bodies(self) -> dict[str, list[PlannedStage]]:
        """The stages within each of its loops, that loop's own `until` included."""
        loops = (stage.name for stage in self.stages if stage.again)
        return {loop: [stage for stage in self.stages if loop in stage.loops] for loop in loops}

    @cached_property
    def undo_order(self) -> list[PlannedStage]:
        """Its `undoable` stages, with each loop before its own, to stand for its earlier rounds."""
        names = (name for stage in self.undoable for name in (*stage.loops, stage.name))
        return [self.at[name] for name in dict.fromkeys(names)]

    def can_replace(self, older: "Plan") -> bool:
        """Say whether it only adds stages to that plan, and gives none of its handlers an undo.

        That plan's stages must keep their kinds, their loops and their order.
        """
        kept = [(one.name, one.kind, one.loops) for one in self.stages if one.name in older.at]
        is_whole = kept == [(one.name, one.kind, one.loops) for one in older.stages]
        lasting = {one.name for one in older.stages if one.kind == "stage" and not one.undo}
        return is_whole and not any(one.name in lasting for one in self.undoable)

    def has_same_map(self, older: "Plan", split: str) -> bool:
        """Say whether both plans undo this map alike, and let people change its items alike."""
        new, old = (
            (one.undo, one.items_may_change, plan._merges_outputs(one))
            for plan, one in ((self, self.at[split]), (older, older.at[split]))
        )
        return new == old

    def onwards(self, name: str, *, again: bool = False) -> Iterator[PlannedStage]:
        """This stage, and all that a message or its items can reach from it.

        With `again`, that includes the later rounds of the loops that it is in.
        """
        loops = self.at[name].loops
        reached = {self.at[loops[0]].again if again and loops else name}
        for stage in self.stages:
            if stage.name in reached:
                reached.update(stage.next_names, filter(None, [stage.following]))
                yield stage

    def leading_to(self, name: str) -> list[PlannedStage]:
        """Return the stages that a message at this one, its parents or its items may be past.

        In a loop, earlier rounds do not count.
        """
        reaching = {name}
        for stage in reversed(self.stages):
            if reaching & {*stage.next_names, stage.following}:
                reaching.add(stage.name)
        return [stage for stage in self.stages if stage.name in reaching - {name}]

    def approval_before(self, name: str) -> PlannedStage | None:
        """Return an approval stage that comes before this one, or a route that chose on one."""
        return next(filter(self.chooses_approval, self.leading_to(name)), None)

    def chooses_approval(self, stage: PlannedStage) -> bool:
        """Say whether a stage is an approval, or a route that leads to one or round it."""
        is_choosing = stage.kind == "route" and self.approvals_in(stage)
        return stage.kind == "approval" or bool(is_choosing)

    def may_avoid_approval(self, stage: PlannedStage) -> bool:
        """Say whether this stage's function can send work on that no approval has passed.

        A map's `over` can leave out an item.
        """
        if stage.kind == "map":
            return any(one.kind == "approval" for one in self.within(stage))
        return self.chooses_approval(stage)

    def involves_approval(self, stage: PlannedStage) -> bool:
        """Say whether a stage is an approval, or is part of a route, a map or a loop with one."""
        if stage.kind == "loop":
            return any(one.kind == "approval" for one in self.bodies[stage.name])
        if stage.kind == "join":
            stage = self.at[part_name(whole_name(stage.name), "split")]
        return self.may_avoid_approval(stage)

    def lets_approved_items_change(self, name: str) -> bool:
        """Say whether this is the split or the merge of a map whose items people may change."""
        split = self.at[part_name(whole_name(name), "split")]
        return self._merges_outputs(split) and self.may_avoid_approval(split)

    def approvals_in(self, route: PlannedStage) -> list[PlannedStage]:
        """Return the approval stages in all of a route stage's routes."""
        within = takewhile(lambda stage: stage.name != route.following, self.onwards(route.name))
        return [stage for stage in within if stage.kind == "approval"]

    def within(self, split: PlannedStage) -> list[PlannedStage]:
        """Return the stages of a map's items."""
        return [*takewhile(lambda stage: stage.name != split.merge, self.onwards(split.each or ""))]

    def map_fixing(self, name: str) -> str | None:
        """Return a map around this stage whose items must all be approved as they were split.

        Its `merge` may pass on its own input, which shows no change to an item, nor its loss.
        """
        for split in self.stages:
            is_fixing = split.kind == "map" and not self._merges_outputs(split)
            items = self.within(split) if is_fixing else []
            if self.at[name] in items and any(stage.kind == "approval" for stage in items):
                return shown_name(split.name)
        return None

    def approval_of_whole(self, split: PlannedStage) -> PlannedStage | None:
        """Return an approval before a map, if later work relies on it and so needs every item."""
        later = self.onwards(split.merge or "", again=True)
        if split.items_may_change or all(stage.only_collects for stage in later):
            return None
        return self.approval_before(split.name)

    def routes_opened_by(self, name: str) -> dict[str, str]:
        """Return the route stages that lead straight to this one, each with the stage it chose."""
        opened = {}
        for stage in reversed(self.stages):
            if stage.kind == "route" and name in stage.routes.values():
                opened[stage.name], name = name, stage.name
        return opened

    def _merges_outputs(self, split: PlannedStage) -> bool:
        """Whether what leaves a map is made from its items' outputs, and not from its input."""
        return split.items_may_change or self.at[split.merge or ""].only_collects


def route_label(key: str) -> str:
    """Return the label under which a plan has the route for this key."""
    return quote(key, safe="", errors="backslashreplace")


def part_name(stage: str, part: str) -> str:
    """The name of a stage's `split`, `merge`, `until` or `undo`. No other has a colon."""
    return f"{stage}:{part}"


def whole_name(name: str) -> str:
    """The stage that a split, a merge, an until or an undo is a part of. Any other is its own."""
    return name.partition(":")[0]


@lru_cache(maxsize=4096)
def shown_name(name: str) -> str:
    """A split, a merge or an until goes by the name of its stage. An undo has its own."""
    return name.removesuffix(":split").removesuffix(":merge").removesuffix(":until")
