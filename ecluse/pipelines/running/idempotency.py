"""Which stages keep their idempotency keys when a message is replayed.

A replay raises the message's `revision`, which is part of every key. A stage whose earlier call
may still have an effect must be called with its old key instead, or that effect would happen twice.
Two of the message's values record this: `kept_keys` has the old keys, and `standing` names the
stages whose effects were left in place. `choices.py` sees to it that the replay comes to those
stages as the message did.

In a loop, a stage that has an undo is named there with its visit, since its other rounds were
undone. One that has none keeps its keys in all rounds, so it cannot renew them once the replay has
`gone_round`.
"""

from collections.abc import Container, Iterable
from itertools import dropwhile, takewhile
from operator import eq

from pydantic_core import from_json, to_json

from ecluse.pipelines.definition.exceptions import OutputsTooLarge
from ecluse.pipelines.definition.plan import Plan, PlannedStage, part_name, shown_name
from ecluse.pipelines.definition.results import StepStatus
from ecluse.pipelines.running.message import EMPTY, Message
from ecluse.pipelines.running.undo import Begun, restart_of
from ecluse.pipelines.running.visits import rounds_of, stage_of

_TOO_LARGE = OutputsTooLarge.__name__


def standing_from(plan: Plan, message: Message, stage: str) -> list[str]:
    """Return the stages, from this one on, that already had an effect which was not undone."""
    standing = set(map(stage_of, _standing(plan, message)))
    return [shown_name(one.name) for one in plan.onwards(stage, again=True) if one.name in standing]


def standing_write(plan: Plan, message: Message, transactional: Container[str]) -> str | None:
    """Return one of the `transactional` stages whose write stands, and which a replay would repeat.

    Such a stage is promised to write once, so it has no reason to look at its key.
    """
    standing = set(map(stage_of, _standing(plan, message)))
    for stage in (one for one in _called_again(plan, message) if one.name in standing):
        for one in _lasting_in(plan, stage) if stage.kind == "map" else [stage]:
            if one.name in transactional:
                return shown_name(one.name)
    return None


def left_standing(message: Message, stage: str) -> dict[str, str]:
    """Return the values which record that this stage has had an effect that will not be undone."""
    return _standing_value({*_recorded(message), stage})


def items_left_standing(plan: Plan, message: Message) -> dict[str, str]:
    """Return the values which record that a map's stopped items may have had lasting effects."""
    is_lasting = _lasting_in(plan, plan.at[message.stage])
    return left_standing(message, message.stage) if is_lasting else {}


def undone(message: Message, stage: str) -> dict[str, str]:
    """Return the values which record that this stage's undo has succeeded."""
    recorded = _recorded(message)
    return _standing_value(recorded - {stage}) if stage in recorded else {}


def keep_keys(plan: Plan, message: Message, edited_at: str | None = None) -> dict[str, str]:
    """Return the values that let a replay call each stage that was not undone with its old key.

    If the input of a stage was edited, that stage and all after it get new keys.
    """
    standing = _standing(plan, message)
    renewed = {stage.name for stage in plan.onwards(edited_at)} if edited_at else set()
    names = standing | {one.name for one in plan.stages if one.kind != "undo" and not one.undo}
    kept = {name: message.key_of(name) for name in sorted(names) if stage_of(name) not in renewed}
    return {"kept_keys": to_json(kept).decode(), "gone_round": EMPTY, **_standing_value(standing)}


def renew_keys(plan: Plan, message: Message) -> dict[str, str]:
    """Return the values that give new keys to the stages from a message's own on."""
    used = set(from_json(message.value("gone_round")))
    renewed = {stage.name for stage in plan.onwards(message.stage) if used.isdisjoint(stage.loops)}
    kept = from_json(message.value("kept_keys"))
    return {"kept_keys": to_json({name: kept[name] for name in kept.keys() - renewed}).decode()}


def gone_round(message: Message, loop: str) -> dict[str, str]:
    """Return the values which record that a round of this loop may have used its kept keys."""
    if message.value("kept_keys") == EMPTY:
        return {}
    return {"gone_round": to_json(sorted({*from_json(message.value("gone_round")), loop})).decode()}


def handed_down(plan: Plan, split: PlannedStage, earlier: Message) -> dict[str, str]:
    """Return the values with which an item takes the place of one from an earlier split.

    Each of its stages that has no undo counts as standing, as the earlier one may have called it.
    """
    irreversible = {stage.name for stage in _lasting_in(plan, split)}
    return keep_keys(plan, earlier) | _standing_value(_recorded(earlier) | irreversible)


def _called_again(plan: Plan, message: Message) -> list[PlannedStage]:
    """Return the stages that a replay may call although the message had passed them."""
    if restart := restart_of(message):
        return list(plan.onwards(restart.stage, again=True))
    return [plan.at[message.stage]] if message.expired_in_map else []


def _standing(plan: Plan, message: Message) -> set[str]:
    """Add to the recorded stages those with no undo that a pending replay would call again."""
    standing = _recorded(message)
    if message.value("branches") != EMPTY:  # Some branches of its parallel stage have finished.
        standing.add(message.stage)
    if restart := restart_of(message):
        later = {shown_name(stage.name) for stage in plan.onwards(restart.stage)}
        standing |= _in_earlier_rounds(plan, message, restart)
        for step in dropwhile(lambda step: step.name not in later, message.steps):
            if split := plan.at.get(part_name(step.name, "split")):
                has_items = message.stage != split.name or step.error_type == _TOO_LARGE
                if has_items and _lasting_in(plan, split):
                    standing.add(split.name)
            if step.status is StepStatus.SUCCESS:
                called = plan.at.get(part_name(step.name, "merge")) or plan.at.get(step.name)
                standing |= {called.name} if called and called.is_lasting else set()
    return standing


def _in_earlier_rounds(plan: Plan, message: Message, restart: Begun) -> set[str]:
    """Return the stages with no undo of each loop in which a replay would repeat an earlier round.

    Those rounds have left no steps, so any of these may have been called.
    """
    if not message.steps_from:  # No loop has gone round.
        return set()
    visits = ((restart.stage, restart.visit), (message.stage, message.visit))
    then, now = (zip(plan.at[name].loops, rounds_of(visit), strict=True) for name, visit in visits)
    same = {one[0] for one, _ in takewhile(lambda two: eq(*two), zip(then, now, strict=False))}
    entered = {*plan.at[message.stage].loops, *(s.name for s in plan.leading_to(message.stage))}
    ahead = {stage.name for stage in plan.onwards(restart.stage)}
    repeated = (plan.bodies.keys() & entered & ahead) - same
    return {one.name for loop in repeated for one in plan.bodies[loop] if one.is_lasting}


def _lasting_in(plan: Plan, split: PlannedStage) -> list[PlannedStage]:
    return [stage for stage in plan.within(split) if stage.is_lasting]


def _recorded(message: Message) -> set[str]:
    return set(from_json(message.value("standing", "[]")))


def _standing_value(stages: Iterable[str]) -> dict[str, str]:
    return {"standing": to_json(sorted(stages)).decode()}
