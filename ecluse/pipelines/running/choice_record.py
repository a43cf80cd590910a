"""The choices that a message has made, and those of them that a replay must make again.

| The message's value | Has |
|---|---|
| `choices` | each choice's answer, by stage and visit |
| `digests` | the answers that are made from data, apart, so that they are erased with it |
| `bound` | the names of the choices that an effect which stands has relied on |
"""

from functools import cache, partial
from itertools import takewhile
from typing import Any, NamedTuple

from pydantic_core import from_json, to_json

from ecluse.pipelines.definition.plan import Plan, PlannedStage
from ecluse.pipelines.running.message import EMPTY, Message
from ecluse.pipelines.running.visits import fitted, stage_of, visit_name

VALUES = ("choices", "digests", "bound")
MOST_CHOICES = 100

# Past that many choices, a stage's further rounds share the first answer here. If it is bound, a
# replay turns it into the second, which no choice can equal.
_UNRECORDED, _UNKNOWN = "(unrecorded)", "(unknown)"


class Choice(NamedTuple):
    """Holds what a stage chose at one visit. A loop has one choice for all its rounds.

    | At | The `answer` is | The `digest` is of |
    |---|---|---|
    | a route | the stage that it led to | |
    | a loop | its latest round, and whether that was its last | |
    | a map's split | how the split ended | its items, in order |
    | a map's merge | how many items passed | |
    | an approval | how it ended | the request, if it was approved |
    """

    stage: PlannedStage
    visit: str
    answer: Any
    digest: str | None = None

    @property
    def name(self) -> str:
        """The name under which it is recorded."""
        return visit_name(self.stage.name, self.visit)


class ChoiceRecord:
    """Reads a message's choices from its values, and changes a copy of them."""

    def __init__(self, message: Message) -> None:
        self.answers: dict[str, Any] = from_json(message.value("choices"))
        self.digests: dict[str, str] = from_json(message.value("digests"))
        self.bound = set[str](from_json(message.value("bound")))

    def forbids(self, choice: Choice) -> bool:
        """Say whether this choice is bound, and has come out otherwise than before."""
        if choice.name not in self.answers:
            return self.answers.get(choice.stage.name) == _UNKNOWN
        if choice.name not in self.bound:
            return False
        before = self.answers[choice.name]
        if choice.stage.kind == "loop" and before != _UNKNOWN:
            return _ends_elsewhere(*choice.answer, *before)
        return bool((before, self.digests.get(choice.name)) != (choice.answer, choice.digest))

    def add(self, choice: Choice) -> None:
        """Record a choice in place of the last one of its name."""
        name, answer = choice.name, choice.answer
        if choice.visit and not self._has_room_for(name):
            self.answers[choice.stage.name] = _UNRECORDED
            return
        if choice.stage.kind == "loop" and name in self.bound:  # A replay has yet to catch up.
            answer = max(answer, self.answers.get(name, answer))
        self.answers[name] = answer
        self.digests.pop(name, None)
        if choice.digest:
            self.digests[name] = choice.digest

    def add_unrecorded(self, stage: PlannedStage) -> None:
        """Stand in for the choices that a stage has not made, so that `bind` can forbid them."""
        self.answers.setdefault(stage.name, _UNRECORDED)

    def bind(self, plan: Plan, acting: PlannedStage, visit: str = "") -> None:
        """Bind the choices that a stage relies on, and those that its loops have yet to make."""
        for depth, loop in enumerate(acting.loops if visit else ()):
            name = visit_name(loop, fitted(visit, depth))
            self.bound.add(name if self._has_room_for(name) else loop)
        relies_on = cache(partial(_relies_on, plan, acting))
        for name, answer in self.answers.items():
            stage = plan.at[stage_of(name)]
            if relies_on(stage.name, answer if stage.kind == "route" else ""):
                self.bound.add(name)
            # A bound merge tells a replay's items that their parent has acted on their approvals.
            if stage.kind == "map" and stage.merge and relies_on(stage.merge, ""):
                self.bound.add(stage.merge + name.removeprefix(stage.name))

    def restart(self, *, keeps_unbound: bool) -> None:
        """Prepare for a replay, which is free to make anew the choices that are not bound."""
        for name, answer in list(self.answers.items()):
            if name in self.bound and answer == _UNRECORDED:
                self.answers[name] = _UNKNOWN
            elif name not in self.bound and not keeps_unbound:
                del self.answers[name]
                self.digests.pop(name, None)

    def values(self) -> dict[str, str]:
        """Return the values that store this record."""
        parts = zip(VALUES, (self.answers, self.digests, sorted(self.bound)), strict=True)
        return {name: to_json(part).decode() if part else EMPTY for name, part in parts}

    def _has_room_for(self, name: str) -> bool:
        return name in self.answers or len(self.answers) < MOST_CHOICES


def _ends_elsewhere(round: int, is_last: bool, earlier_rounds: int, had_ended: bool) -> bool:
    """Say whether a loop ends in a round that it once went on from, or goes on past its end."""
    if round < earlier_rounds:
        return is_last
    return had_ended if round > earlier_rounds else is_last != had_ended


def _relies_on(plan: Plan, acting: PlannedStage, choosing: str, route: str) -> bool:
    """A stage relies on the routes, loops and maps that it is in, and on all earlier approvals.

    If the stage `choosing` is a route, `route` is its answer.
    """
    chooser = plan.at[choosing]
    if choosing in acting.loops or (chooser is acting and acting.kind == "map"):
        return True
    if plan.involves_approval(chooser):
        return any(stage is acting for stage in plan.onwards(choosing, again=True))
    taken = plan.onwards(route if route in plan.at else choosing) if route else ()
    return any(one is acting for one in takewhile(lambda s: s.name != chooser.following, taken))
