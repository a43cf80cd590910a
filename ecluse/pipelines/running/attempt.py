"""One attempt at a stage. In-process runs and workers both call handlers through here."""

import asyncio
import copy
import time
from collections.abc import Callable, Coroutine, Sequence
from contextvars import copy_context
from dataclasses import dataclass, field, replace
from functools import partial
from itertools import islice
from typing import Any

from pydantic_core import from_json

from ecluse.errors import Invalid
from ecluse.host import awaited
from ecluse.inline import run_inline
from ecluse.pipelines.definition.context import Context
from ecluse.pipelines.definition.exceptions import InvalidValue
from ecluse.pipelines.definition.handler import Handler
from ecluse.pipelines.definition.stage import Stage
from ecluse.pipelines.running.isolation import (
    caught,
    finish_in_thread,
    in_own_task,
    is_ctrl_c,
    timed_out,
)
from ecluse.pipelines.running.logs import calling
from ecluse.pipelines.running.message import Message
from ecluse.pipelines.running.middleware import Surroundings
from ecluse.pipelines.running.outcomes import (
    MAX_ITEMS,
    Branches,
    Dropped,
    Failed,
    FailedForGood,
    Outcome,
    Passed,
    Postponed,
    Raised,
    Skipped,
    outcome_of,
    outcomes_of,
)
from ecluse.pipelines.running.return_values import ask_until_early, read_returned, refuse_coroutine
from ecluse.pipelines.running.tracing import call_spans
from ecluse.pipelines.values.codec import ANY, Codec
from ecluse.pipelines.values.updating import as_validated
from ecluse.tracing import is_tracing


@dataclass(slots=True)
class Call:
    """One message's input to an attempt. `branches` keeps finished branches between attempts."""

    message: Message
    value: str
    context: Context | None = None
    branches: Branches = field(default_factory=dict)
    # The second argument of a merge or an undo, as JSON.
    received: str | None = None


@dataclass(slots=True)
class Attempt:
    """Calls a stage's handler. Values pass as JSON, so no call can change another's input."""

    stage: Stage
    clock: Callable[[], float] = time.monotonic
    # By how many seconds a test's clock is ahead of the real one.
    ahead: float = 0
    surroundings: Surroundings | None = None

    def call_of(self, message: Message) -> Call:
        """Take from a message what this stage's handler needs, and no more."""
        stage, call = self.stage, Call(message, message.value("payload"))
        if stage.takes_context or self.surroundings:
            call.context = message.context()
        if stage.branches:
            call.branches = from_json(message.value("branches"))
        elif stage.kind in ("join", "merge", "undo"):
            call.received = message.value("received")
        return call

    def run(self, calls: Sequence[Call]) -> list[Outcome]:
        """Call a `blocking` stage in this thread. Only batches have more than one call."""
        if not (is_tracing() or calls[0].message.trace):
            return self._run(calls)
        with call_spans([call.message for call in calls], outcomes := list[Outcome]()):
            outcomes += self._run(calls)
        return outcomes

    async def arun(self, calls: Sequence[Call]) -> list[Outcome]:
        """Call a stage that is not `blocking`, in a task of its own."""
        if not (is_tracing() or calls[0].message.trace):
            return await self._arun(calls)
        with call_spans([call.message for call in calls], outcomes := list[Outcome]()):
            outcomes += await self._arun(calls)
        return outcomes

    def _run(self, calls: Sequence[Call]) -> list[Outcome]:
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

    async def _arun(self, calls: Sequence[Call]) -> list[Outcome]:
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
            outcome.branches = call.branches if self.stage.branches else None
            if isinstance(outcome, Raised) and (fields := self.stage.secret_fields):
                texts = filter(None, (call.value, call.received))
                outcome.hide_secrets([ANY.load(text, "input") for text in texts], fields)
        return outcomes

    async def _work(self, calls: Sequence[Call]) -> list[Outcome]:
        handler = self.stage.handler
        calling.set([call.message for call in calls])
        if self.stage.options.batch_size:
            values = [self._read(handler.input, call.value) for call in calls]
            items = await self._call(handler, (values,), [call.context for call in calls])
            if not isinstance(items, list | tuple) or len(items) != len(calls):
                raise InvalidValue(
                    f"stage {self.stage.name!r} must return a list with one item per input"
                )
            return list(map(self._item, items, calls))
        call = calls[0]
        if self.stage.circuit:  # What goes on must be the input that `request` saw.
            try:
                call.value = as_validated(handler.input, call.value, self.stage.onward)
            except Invalid as error:
                raise self._invalid(error, "invalid_input") from None
        inputs: tuple[Any, ...] = (self._read(handler.input, call.value),)
        if self.stage.branches:
            inputs += (await self._branches(call),)
        elif call.received == "null" and self.stage.kind == "undo":
            inputs += (None,)
        elif call.received is not None:
            inputs += (self._read(handler.second, call.received, "received"),)
        most = MAX_ITEMS + 1 if self.stage.kind == "map" else None
        returned = await self._call(handler, inputs, call.context, most)
        if most and isinstance(returned, list):  # So that each item is freed once it is written.
            returned = iter(returned)
        return [self._passed(returned, call)]

    def _call(
        self,
        handler: Handler,
        inputs: tuple[Any, ...],
        context: Any,
        most: int | None = None,
        *,
        in_thread: bool = False,
    ) -> Coroutine[Any, Any, Any]:
        if self.surroundings is None:
            return _call(handler, inputs, context, most)
        seen = _of_batch(context) if isinstance(context, list) else context
        work = partial(_call, handler, inputs, context, most)
        return self.surroundings.call(work, seen, blocking=in_thread or self.stage.blocking)

    def _item(self, item: Any, call: Call) -> Outcome:
        try:
            return outcome_of(item) if isinstance(item, Exception) else self._passed(item, call)
        except InvalidValue as error:
            return outcome_of(error)

    async def _branches(self, call: Call) -> dict[str, Any]:
        """Run each unfinished branch to its end, so that a retry repeats only the failed ones."""
        branches = self.stage.branches
        # All are read first, so that an input which does not fit has had no effect.
        left = branches.keys() - call.branches
        inputs = {name: self._read(branches[name].input, call.value) for name in left}
        runs = [caught(partial(self._branch, name, inputs[name], call)) for name in left]
        errors = filter(None, await asyncio.gather(*runs, return_exceptions=True))
        # A failure outweighs another branch's wish to skip or wait.
        if error := min(errors, key=lambda e: _GRAVITY.index(type(outcome_of(e))), default=None):
            raise error
        outputs = {}
        for name, handler in branches.items():
            output, changes, removed = call.branches[name]
            outputs[name] = self._read(handler.output, output)
            if call.context:
                kept = {key: v for key, v in call.context.state.items() if key not in removed}
                call.context.state = kept | changes
        return outputs

    async def _branch(self, name: str, input: Any, call: Call) -> None:
        handler, inputs = self.stage.branches[name], (input,)
        before = call.context.state if call.context else {}
        context = call.context and replace(call.context, branch=name, state=copy.deepcopy(before))
        if handler.is_async:
            output = await self._call(handler, inputs, context)
        else:
            work = partial(self._call, handler, inputs, context, in_thread=True)
            output = await finish_in_thread(lambda: run_inline(work()))
        after = ANY.load(self._state(context) or "{}", "state")
        changes = {key: v for key, v in after.items() if key not in before or before[key] != v}
        removed = [key for key in before if key not in after]
        call.branches[name] = (self._write(handler.output, output, name), changes, removed)

    def _passed(self, returned: Any, call: Call) -> Outcome:
        try:
            outcome = read_returned(self.stage, call.value, returned, self.ahead)
        except Invalid as error:
            raise self._invalid(error, "invalid_output") from None
        except ValueError as error:
            raise self._invalid(Invalid(str(error)), "invalid_output") from None
        if call.context:
            outcome.state = self._state(call.context)
        if self.stage.loop and isinstance(outcome, Passed):
            outcome.tested = ask_until_early(self.stage.loop, outcome.output)
        return outcome

    def _read(self, codec: Codec, value: Any, at: str = "input") -> Any:
        try:
            return codec.load(value, at)
        except Invalid as error:
            raise self._invalid(error, "invalid_input") from None

    def _write(self, codec: Codec, value: Any, at: str) -> Any:
        try:
            refuse_coroutine(value)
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


_GRAVITY: list[type[Outcome]] = [FailedForGood, Failed, Postponed, Dropped, Skipped]


def _of_batch(contexts: list[Context]) -> Context:
    """Make a context for a whole batch, or a middleware would take one message's tenant for all."""
    first = contexts[0]
    whole = Context("", "", "", stage=first.stage, pipeline=first.pipeline, batch=contexts)
    return whole if len(contexts) > 1 else first


async def _call(
    handler: Handler, inputs: tuple[Any, ...], context: object, most: int | None = None
) -> Any:
    """Call a handler, and read `most` items if it is a generator. Only an async one suspends."""
    if handler.wraps_async:  # The decorator may block, as `asyncio.run` does.
        within = copy_context()
        returned = await finish_in_thread(partial(handler.call, inputs, context), within)
        for variable, value in within.items():
            variable.set(value)
    else:
        returned = handler.call(inputs, context)
    if handler.is_async:
        returned = await awaited(returned)
    return list(islice(returned, most)) if hasattr(returned, "__next__") else returned
