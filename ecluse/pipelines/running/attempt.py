"""One attempt at a stage. In-process runs and workers both call handlers through here."""

import asyncio
import copy
import time
from collections.abc import Callable, Collection, Sequence
from contextvars import copy_context
from dataclasses import dataclass, field, replace
from enum import Enum, auto
from functools import partial
from types import CoroutineType
from typing import Any

from ecluse.errors import Invalid
from ecluse.host import awaited
from ecluse.inline import run_inline
from ecluse.pipelines.definition.context import ApprovalRequest, Context
from ecluse.pipelines.definition.exceptions import Drop, PermanentError, RetryLater, Skip
from ecluse.pipelines.definition.handler import Handler
from ecluse.pipelines.definition.results import Failure
from ecluse.pipelines.definition.stage import Stage
from ecluse.pipelines.running.isolation import (
    caught,
    finish_in_thread,
    in_own_task,
    is_ctrl_c,
    timed_out,
)
from ecluse.pipelines.values.codec import ANY, Codec
from ecluse.pipelines.values.secrets import scrubbed


class Verdict(Enum):
    """How an attempt ended."""

    PASSED = auto()
    SKIPPED = auto()
    DROPPED = auto()
    FAILED = auto()
    FAILED_FOR_GOOD = auto()
    POSTPONED = auto()
    NEEDS_APPROVAL = auto()
    # Its approval has closed.
    DECIDED = auto()
    # The call was cut short from outside, which uses no attempt.
    INTERRUPTED = auto()


FAILED = (Verdict.FAILED, Verdict.FAILED_FOR_GOOD)

# By name, a finished branch's output, and what it set in the state and removed from it.
Branches = dict[str, tuple[Any, dict[str, Any], list[str]]]


@dataclass(slots=True)
class Outcome:
    """What an attempt gave for one message."""

    verdict: Verdict
    # The output, an ApprovalRequest, a postponement in seconds, or an ApprovalOutcome.
    value: Any = None
    error: BaseException | None = None
    # The context's state as JSON, if the stage passed and could have changed it.
    state: str | None = None
    # By `time.monotonic`.
    began: float = 0
    seconds: float = 0
    branches: Branches | None = None
    # A whole batch raised, and nobody knows yet which item is to blame.
    of_batch: bool = False
    _failure: Failure | None = None

    @property
    def failure(self) -> Failure:
        """Its error as it is stored. A batch's messages share one."""
        assert self.error is not None
        self._failure = self._failure or Failure.of(self.error)
        return self._failure

    def hide_secrets(self, value: Any, fields: Collection[str]) -> None:
        """Keep the secrets of an input out of the stored error, which may quote them."""
        texts = (self.failure.message, self.failure.traceback or "")
        self._failure = Failure(self.failure.type, *(scrubbed(t, value, fields) for t in texts))


@dataclass(slots=True)
class Call:
    """One message's part in an attempt. `branches` keeps finished branches between attempts."""

    value: str
    context: Context | None = None
    branches: Branches = field(default_factory=dict)


class InvalidValue(Invalid):
    """A value does not fit its stage. Another attempt would change nothing."""


@dataclass(slots=True)
class Attempt:
    """Values come and go as JSON text, so no call sees what another did to its input."""

    stage: Stage
    clock: Callable[[], float] = time.monotonic

    def run(self, calls: Sequence[Call]) -> list[Outcome]:
        """Call a `blocking` stage in this thread. Only batches have more than one call."""
        began = time.monotonic()
        ending: list[Outcome] | BaseException
        try:
            ending = copy_context().run(run_inline, self._work(calls))
            if time.monotonic() - began > self.stage.options.timeout:
                ending = timed_out(self.stage)
        except BaseException as error:
            if is_ctrl_c(error):
                raise
            ending = error
        return self._outcomes(ending, calls, began)

    async def arun(self, calls: Sequence[Call]) -> list[Outcome]:
        """The same for any other stage, in a task of its own."""
        began = time.monotonic()
        ending = await in_own_task(partial(self._work, calls), self.stage, self.clock)
        return self._outcomes(ending, calls, began)

    def _outcomes(
        self, ending: list[Outcome] | BaseException, calls: Sequence[Call], began: float
    ) -> list[Outcome]:
        outcomes = ending if isinstance(ending, list) else outcomes_of(ending, len(calls))
        seconds = time.monotonic() - began
        for outcome, call in zip(outcomes, calls, strict=True):
            outcome.began, outcome.seconds = began, seconds
            if outcome.error and (fields := self.stage.input.secret_fields):
                outcome.hide_secrets(ANY.load(call.value, "input"), fields)
        return outcomes

    async def _work(self, calls: Sequence[Call]) -> list[Outcome]:
        handler = self.stage.handler
        if self.stage.options.batch_size:
            values = [self._read(handler.input, call.value) for call in calls]
            items = await _call(handler, (values,), [call.context for call in calls])
            if not isinstance(items, list | tuple) or len(items) != len(calls):
                raise InvalidValue(
                    f"stage {self.stage.name!r} must return a list with one item per input"
                )
            return list(map(self._item, items, calls))
        call = calls[0]
        inputs: tuple[Any, ...] = (self._read(handler.input, call.value),)
        if self.stage.branches:
            inputs += (await self._branches(call),)
        return [self._passed(await _call(handler, inputs, call.context), call)]

    def _item(self, item: Any, call: Call) -> Outcome:
        try:
            return outcome_of(item) if isinstance(item, Exception) else self._passed(item, call)
        except InvalidValue as error:
            return outcome_of(error)

    async def _branches(self, call: Call) -> dict[str, Any]:
        """Every branch runs to its end, so that a retry repeats only those that failed."""
        branches = self.stage.branches
        runs = [
            caught(partial(self._branch, name, branches[name], call))
            for name in branches.keys() - call.branches
        ]
        errors = filter(None, await asyncio.gather(*runs, return_exceptions=True))
        # A failure outweighs another branch's wish to skip or wait.
        if error := min(errors, key=lambda e: _GRAVITY.index(outcome_of(e).verdict), default=None):
            raise error
        outputs = {}
        for name, handler in branches.items():
            output, changes, removed = call.branches[name]
            outputs[name] = self._read(handler.output, output)
            if call.context:
                kept = {key: v for key, v in call.context.state.items() if key not in removed}
                call.context.state = kept | changes
        return outputs

    async def _branch(self, name: str, handler: Handler, call: Call) -> None:
        before = call.context.state if call.context else {}
        context = call.context and replace(call.context, branch=name, state=copy.deepcopy(before))
        inputs = (self._read(handler.input, call.value),)
        if handler.is_async:
            output = await _call(handler, inputs, context)
        else:
            output = await finish_in_thread(lambda: run_inline(_call(handler, inputs, context)))
        after = ANY.load(self._state(context) or "{}", "state")
        changes = {key: v for key, v in after.items() if key not in before or before[key] != v}
        removed = [key for key in before if key not in after]
        call.branches[name] = (self._write(handler.output, output, name), changes, removed)

    def _passed(self, output: Any, call: Call) -> Outcome:
        state = self._state(call.context) if call.context else None
        if not self.stage.circuit:
            if isinstance(output, ApprovalRequest):
                raise InvalidValue(
                    f"stage {self.stage.name!r} asks for an approval, but has no circuit"
                )
            value = self._write(self.stage.handler.output, output, "output")
            return Outcome(Verdict.PASSED, value, None, state)
        if not isinstance(output, ApprovalRequest):
            raise InvalidValue(
                f"stage {self.stage.name!r} returned {type(output).__name__}; return an "
                "ApprovalRequest, or raise Skip when no approval is needed"
            )
        return Outcome(Verdict.NEEDS_APPROVAL, output, None, state)

    def _read(self, codec: Codec, value: Any) -> Any:
        try:
            return codec.load(value, "input")
        except Invalid as error:
            raise self._invalid(error, "invalid_input") from None

    def _write(self, codec: Codec, value: Any, at: str) -> Any:
        try:
            if type(value) is CoroutineType:
                value.close()
                raise Invalid("a `def` returned a coroutine; make the handler an `async def`")
            return codec.write(value, at)
        except Invalid as error:
            raise self._invalid(error, "invalid_output") from None

    def _state(self, context: Context | None) -> str | None:
        try:
            return ANY.dump(context.state, "state") if context else None
        except Invalid as error:
            raise self._invalid(error, "invalid_output") from None

    def _invalid(self, error: Invalid, code: str) -> InvalidValue:
        return InvalidValue(f"stage {self.stage.name!r}: {error}", code=code, **error.details)


_GRAVITY = [
    Verdict.FAILED_FOR_GOOD,
    Verdict.FAILED,
    Verdict.POSTPONED,
    Verdict.DROPPED,
    Verdict.SKIPPED,
]


def outcome_of(error: BaseException) -> Outcome:
    """What a handler means by raising this."""
    match error:
        case Skip():
            return Outcome(Verdict.SKIPPED, error=error)
        case Drop():
            return Outcome(Verdict.DROPPED, error=error)
        case RetryLater():
            return Outcome(Verdict.POSTPONED, max(0, error.after))
        case PermanentError() | InvalidValue():
            return Outcome(Verdict.FAILED_FOR_GOOD, error=error)
    return Outcome(Verdict.FAILED, error=error)


def outcomes_of(error: BaseException, count: int) -> list[Outcome]:
    """For the messages of one call."""
    outcome = outcome_of(error)
    outcome.of_batch = count > 1 and outcome.verdict is not Verdict.POSTPONED
    return [outcome] * count


async def _call(handler: Handler, inputs: tuple[Any, ...], context: object) -> Any:
    """Suspends only for an async handler. What a generator raises is the handler's own error."""
    if handler.wraps_async:  # The decorator may block, as `asyncio.run` does.
        within = copy_context()
        returned = await finish_in_thread(partial(handler.call, inputs, context), within)
        for variable, value in within.items():
            variable.set(value)
    else:
        returned = handler.call(inputs, context)
    if handler.is_async:
        returned = await awaited(returned)
    return list(returned) if hasattr(returned, "__next__") else returned
