"""Turning what a stage's function returns into an outcome, which depends on the stage's kind."""

from collections import deque
from collections.abc import Iterable, Mapping
from contextlib import suppress
from datetime import datetime
from itertools import islice
from types import CoroutineType
from typing import Any

from pydantic import BaseModel

from ecluse.errors import Invalid
from ecluse.pipelines.definition.context import ApprovalRequest
from ecluse.pipelines.definition.stage import Stage
from ecluse.pipelines.definition.waits import as_text, seconds_until, signal_key
from ecluse.pipelines.running.outcomes import (
    MAX_ITEM_BYTES,
    MAX_ITEMS,
    NeedsApproval,
    NeedsSignal,
    NeedsTime,
    Outcome,
    Passed,
    Routed,
    Split,
    Tested,
)


def read_returned(stage: Stage, input: str, returned: Any, ahead: float) -> Outcome:
    """Return the outcome of a call that returned this. Raises `Invalid` or `ValueError`.

    `ahead` is by how many seconds a test's clock is ahead of the real one.
    """
    refuse_coroutine(returned)
    match stage.kind:
        case "approval" if isinstance(returned, ApprovalRequest):
            return NeedsApproval(returned, input)
        case "approval":
            raise Invalid(
                f"returned {type(returned).__name__}; return an ApprovalRequest, or raise Skip "
                "when no approval is needed"
            )
        case "map":
            return Split(_items(stage, returned))
        case "route":
            return Routed(as_text(returned))
        case "loop":
            return Tested(stage.names, stage.max_rounds, bool(returned))
        case "wait":
            return NeedsSignal(signal_key(returned), stage.wait_seconds)
        case "delay":
            delay = seconds_until(returned, ahead)
            return NeedsTime(
                delay, returned.timestamp() if isinstance(returned, datetime) else None
            )
        case "undo":
            return Passed("null")
    if isinstance(returned, ApprovalRequest):
        raise Invalid("asks for an approval, but has no circuit")
    return Passed(stage.handler.output.write(returned, "output"))


def ask_until_early(loop: Stage, output: str) -> Tested | None:
    """Call a loop's `until` straight after its round's last call, which saves a call of its own.

    Returns its answer only if that is for another round. In any other case, an error included, the
    message goes on to that call.
    """
    until = loop.handler
    if not (until.takes_context or until.is_async or until.owner):
        with suppress(Exception):
            refuse_coroutine(is_done := until.function(until.input.load(output, "input")))
            return None if is_done else Tested(loop.names, loop.max_rounds, is_done=False)
    return None


def refuse_coroutine(returned: Any) -> None:
    """Raise `Invalid` if a `def` has returned a coroutine, which nobody would await."""
    if type(returned) is CoroutineType:
        returned.close()
        raise Invalid("a `def` returned a coroutine; make the handler an `async def`")


def _items(stage: Stage, given: Any) -> list[str]:
    assert stage.each
    if not isinstance(given, Iterable) or isinstance(given, str | bytes | Mapping | BaseModel):
        raise Invalid(f"a {type(given).__name__} is no list of items; have `over` give one")
    if len(items := deque(islice(given, MAX_ITEMS + 1))) > MAX_ITEMS:
        raise Invalid(f"over {MAX_ITEMS:,} items; map over groups of them")
    texts, size = [], 0
    for index in range(len(items)):
        texts.append(text := stage.each.accept(items.popleft(), f"items[{index}]"))
        if (size := size + len(text)) > MAX_ITEM_BYTES:
            raise Invalid(f"its items take over {MAX_ITEM_BYTES:,} bytes; pass references instead")
    if isinstance(given, set | frozenset):
        # A replay hands keys down by position, and each process lists a set in its own order.
        texts.sort(key=lambda text: (len(text), text))
    return texts
