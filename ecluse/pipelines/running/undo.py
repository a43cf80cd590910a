"""Undoing a message's stages, last first. Pure functions over the values that it carries.

Each stage that has an undo leaves a value when it is called. Undoing takes them away one by one.
Meanwhile `cause` says why the message stopped, and `restart` which stage was undone last.

When a loop goes round, the values of its stages are set aside, and one value of its own names them.
That one is set aside in turn with the next round, so undoing goes back through them all.
"""

from collections.abc import Callable
from typing import NamedTuple

from pydantic_core import from_json, to_json

from ecluse.errors import Invalid
from ecluse.pipelines.definition.plan import Plan, PlannedStage
from ecluse.pipelines.definition.results import Failure, Status
from ecluse.pipelines.running.message import EMPTY, Message, Move, Setback
from ecluse.pipelines.running.outcomes import Outcome, Passed, Raised, Skipped, Split
from ecluse.pipelines.running.states import State
from ecluse.pipelines.running.visits import visit_name

_RESTORED = ("state", "approvals")


class Begun(NamedTuple):
    """Records a stage that was called, and the message as it came to it.

    `state`, `approvals`, `input` and `output` are JSON. The first two are blank where they are
    values of their own, as they are unless empty, so that a map's items can share them.
    """

    stage: str
    failed_steps: int
    state: str
    approvals: str
    input: str
    output: str
    visit: str = ""


def note_call(plan: Plan, message: Message, outcome: Outcome) -> dict[str, str]:
    """Return the values that record a call, if its stage has an undo."""
    here, error = plan.at[message.stage], outcome.error if isinstance(outcome, Raised) else None
    was_not_read = isinstance(error, Invalid) and error.code == "invalid_input"
    is_idle = was_not_read or (isinstance(outcome, Skipped) and not outcome.of_search)
    if not here.undo or (is_idle and not outcome.branches):  # A branch that finished has acted.
        return {}
    if here.kind == "map" and not isinstance(outcome, Split):  # It has no items yet.
        return {}
    output, name = outcome.output if isinstance(outcome, Passed) else None, _name(here.name)
    if output is None and message.value(name) != EMPTY:  # An earlier call may have answered.
        return {}
    kept = {_kept_name(what, here.name): message.value(what) for what in _RESTORED}
    state, approvals = (EMPTY if text == EMPTY else "" for text in kept.values())
    begun = Begun(
        here.name,
        message.failed_steps,
        state,
        approvals,
        message.value("payload"),
        output or "null",
        message.visit,
    )
    return {**kept, name: to_json(begun).decode()}


def forget_calls(plan: Plan) -> dict[str, str]:
    """Return the values that erase those records, once nothing can undo the message."""
    return {name: EMPTY for stage in plan.undo_order for name in _names(stage.name)}


def set_round_aside(plan: Plan, loop: PlannedStage, message: Message, move: Move) -> None:
    """Have a move that ends a round take that round's records off the message, if it has any."""
    values = {**(message.values or {}), **move.values}
    within = (stage.name for stage in plan.undo_order if loop.name in stage.loops)
    names = (name for stage in within for name in _names(stage))
    records = {name: text for name in names if (text := values.get(name, EMPTY)) != EMPTY}
    if records.keys() - {own := _name(loop.name)}:
        round = visit_name(loop.name, message.visit)
        move.set_aside = round, to_json(records).decode()
        move.values |= dict.fromkeys(records, EMPTY) | {own: to_json(round).decode()}


def recall_rounds(plan: Plan, message: Message, move: Move, recall: Callable[[str], str]) -> None:
    """Complete a move that undoes an earlier round. `recall` gives what was set aside for it."""
    while round := move.recalls:
        move.recalls = None
        move.values |= from_json(recall(round))
        undo_first(plan, message, move)


def has_begun(plan: Plan, message: Message) -> bool:
    """Say whether a message has any stage to undo."""
    return any(message.value(_name(stage.name)) != EMPTY for stage in plan.undo_order)


def begun_stages(plan: Plan, message: Message) -> list[Begun]:
    """Return the stages that a message has to undo, in order, but for its earlier rounds'."""
    texts = (message.value(_name(stage.name)) for stage in plan.undoable)
    return [Begun(*from_json(text)) for text in texts if text != EMPTY]


def undo_first(plan: Plan, message: Message, move: Move) -> Move:
    """Have a move that ends a message undo its last stage instead, if any is left.

    If that is in an earlier round, the move says what it `recalls`, and `recall_rounds` goes on.
    """
    values = {**(message.values or {}), **move.values}
    cause = values.get("cause", EMPTY)
    left = (one for one in reversed(plan.undo_order) if values.get(_name(one.name), EMPTY) != EMPTY)
    if (last := next(left, None)) and last.kind == "loop":
        move.recalls, move.values[_name(last.name)] = from_json(values[_name(last.name)]), EMPTY
    elif last:
        if cause == EMPTY:
            _keep_cause(message, move)
        _go_to_undo(plan, Begun(*from_json(values[_name(last.name)])), move)
    elif cause != EMPTY:
        _go_back_to_cause(plan, cause, move)
    return move


def undo_rest(plan: Plan, message: Message, move: Move) -> Move:
    """Have a move take a message that is being undone to its next undo, or to its end."""
    move.ending = Status(message.undoing or "")
    return undo_first(plan, message, move)


def restart_of(message: Message) -> Begun | None:
    """Return the stage at which a replay starts, if this dead letter was undone."""
    text = message.value("restart")
    return None if text == EMPTY or message.undoing else Begun(*from_json(text))


def restored_values(message: Message, restart: Begun) -> dict[str, str]:
    """Return the values that take a message back to how it came to the stage of its restart."""
    return {"restart": EMPTY} | {
        what: getattr(restart, what) or message.value(_kept_name(what, restart.stage))
        for what in _RESTORED
    }


def _keep_cause(message: Message, move: Move) -> None:
    stopped_at = move.to.name if move.to else message.stage
    cause = (stopped_at, move.attempts, move.failure and move.failure.json(), message.visit)
    move.values["cause"] = to_json(cause).decode()


def _go_to_undo(plan: Plan, begun: Begun, move: Move) -> None:
    stage = plan.at[begun.stage]
    move.values |= {"payload": begun.input, "received": begun.output, _name(stage.name): EMPTY}
    move.values["restart"] = to_json(begun._replace(input="", output="")).decode()
    move.to, move.undoing, move.ending = plan.at[stage.undo or ""], move.ending, None
    move.visit = begun.visit
    move.wait = State.SPLITTING if stage.kind == "map" else None


def _go_back_to_cause(plan: Plan, cause: str, move: Move) -> None:
    stopped_at, attempts, failure, *visit = from_json(cause)  # Release 0.2.0 stored no visit.
    move.cause = Setback(stopped_at, attempts, failure and Failure(**from_json(failure)))
    move.to, move.visit = plan.at[stopped_at], "".join(visit)
    move.values |= {"cause": EMPTY, "received": EMPTY, "branches": EMPTY}


def _names(stage: str) -> list[str]:
    return [_name(stage), *(_kept_name(what, stage) for what in _RESTORED)]


def _kept_name(what: str, stage: str) -> str:
    return f"{what} before {stage}"


def _name(stage: str) -> str:
    return f"undo {stage}"
