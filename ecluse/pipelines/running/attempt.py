"""One attempt at a stage. In-process runs and workers both call handlers through here."""

import asyncio
import copy
import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from enum import Enum, auto
from types import CoroutineType
from typing import Any

from pydantic_core import from_json

from ecluse.errors import Invalid
from ecluse.pipelines.definition.context import ApprovalRequest, Context
from ecluse.pipelines.definition.exceptions import Drop, PermanentError, RetryLater, Skip
from ecluse.pipelines.definition.handler import Handler
from ecluse.pipelines.definition.results import Failure
from ecluse.pipelines.definition.stage import Stage
from ecluse.pipelines.running.timeouts import finish_in_thread, time_limit, timed_out
from ecluse.pipelines.values.codec import ANY, Codec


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


@dataclass(slots=True)
class Call:
    """One message's part in an attempt. `branches` keeps finished branches between attempts."""

    value: Any
    context: Context | None = None
    branches: Branches = field(default_factory=dict)


class InvalidValue(Invalid):
    """A value does not fit its stage. Another attempt would change nothing."""


class JsonWire:
    """How values travel between stages in a worker: as JSON text."""

    @staticmethod
    def read(codec: Codec, value: Any, at: str) -> Any:
        return codec.load(value, at)

    @staticmethod
    def write(codec: Codec, value: Any, at: str) -> Any:
        return codec.write(value, at)


class DirectWire(JsonWire):
    """In process, typed stages get each other's objects, checked but not copied."""

    @staticmethod
    def read(codec: Codec, value: Any, at: str) -> Any:
        return codec.check(value, at) if codec.typed else from_json(ANY.dump(value, at))

    @staticmethod
    def write(codec: Codec, value: Any, at: str) -> Any:
        return codec.check(value, at)


@dataclass(slots=True)
class Attempt:
    stage: Stage
    wire: type[JsonWire]
    clock: Callable[[], float] = time.monotonic

    async def run(self, calls: Sequence[Call]) -> list[Outcome]:
        """Suspends only if the stage is not `blocking`. Only batches have more than one call."""
        stage, began = self.stage, time.monotonic()
        work = self._batch if stage.options.batch_size else self._single
        try:
            if stage.blocking:
                outcomes = await work(calls)
                if time.monotonic() - began > stage.options.timeout:
                    raise timed_out(stage)
            else:
                async with time_limit(stage, self.clock):
                    outcomes = await work(calls)
        except BaseException as error:
            if _interrupts(error):
                raise
            outcomes = outcomes_of(error, len(calls))
        seconds = time.monotonic() - began
        for outcome in outcomes:
            outcome.began, outcome.seconds = began, seconds
        return outcomes

    async def _single(self, calls: Sequence[Call]) -> list[Outcome]:
        call, handler = calls[0], self.stage.handler
        inputs: tuple[Any, ...] = (self._read(handler.input, call.value),)
        if self.stage.branches:
            inputs += (await self._branches(call),)
        returned = handler.call(inputs, call.context)
        return [
            self._passed(await handler.finish(returned) if handler.is_async else returned, call)
        ]

    async def _batch(self, calls: Sequence[Call]) -> list[Outcome]:
        handler = self.stage.handler
        values = [self._read(handler.input, call.value) for call in calls]
        returned = handler.call((values,), [call.context for call in calls])
        items = await handler.finish(returned) if handler.is_async else returned
        if not isinstance(items, list | tuple) or len(items) != len(calls):
            raise InvalidValue(
                f"stage {self.stage.name!r} must return a list with one item per input"
            )
        return list(map(self._item, items, calls))

    def _item(self, item: Any, call: Call) -> Outcome:
        try:
            return outcome_of(item) if isinstance(item, Exception) else self._passed(item, call)
        except InvalidValue as error:
            return outcome_of(error)

    async def _branches(self, call: Call) -> dict[str, Any]:
        """Every branch runs to its end, so that a retry repeats only those that failed."""
        branches = self.stage.branches
        runs = [
            self._branch(name, branches[name], call) for name in branches.keys() - call.branches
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
        inputs = (self._read(handler.input, copy.deepcopy(call.value)),)
        try:
            if handler.is_async:
                output = await handler.finish(handler.call(inputs, context))
            else:
                output = await finish_in_thread(lambda: handler.call(inputs, context))
        except SystemExit as error:  # In a task of its own, it would stop the event loop.
            raise RuntimeError(f"branch {name!r} called sys.exit") from error
        after = from_json(self._state(context) or "{}")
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
            return self.wire.read(codec, value, "input")
        except Invalid as error:
            raise self._invalid(error, "invalid_input") from None

    def _write(self, codec: Codec, value: Any, at: str) -> Any:
        try:
            if type(value) is CoroutineType:
                value.close()
                raise Invalid("a `def` returned a coroutine; make the handler an `async def`")
            return self.wire.write(codec, value, at)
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


def _interrupts(error: BaseException) -> bool:
    """Whether it came from outside the handler. A stray CancelledError is an ordinary failure."""
    if isinstance(error, asyncio.CancelledError):
        with suppress(RuntimeError):  # A thread has no event loop.
            return bool((task := asyncio.current_task()) and task.cancelling())
    return isinstance(error, KeyboardInterrupt | GeneratorExit)
