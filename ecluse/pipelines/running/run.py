"""One message's way through a pipeline in this process, by the same moves as on a worker."""

import math
import os
import time
from collections import Counter, defaultdict
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from functools import partial
from operator import attrgetter
from typing import Any, ClassVar

from ecluse.errors import Invalid
from ecluse.host import is_async
from ecluse.pipelines.definition.budget import Budget, to_parts
from ecluse.pipelines.definition.context import ApprovalOutcome, ApprovalRequest
from ecluse.pipelines.definition.endings import Result
from ecluse.pipelines.definition.exceptions import DeadlineExceeded
from ecluse.pipelines.definition.plan import Plan
from ecluse.pipelines.definition.results import FINAL, PASSED, DeadLetter, Failure, Status
from ecluse.pipelines.definition.stage import Stage
from ecluse.pipelines.running.attempt import Attempt, Call
from ecluse.pipelines.running.batches import Batch, make_batches, sort_out
from ecluse.pipelines.running.dead_letters import dead_letter_of, masked_letter
from ecluse.pipelines.running.logs import log, log_failure
from ecluse.pipelines.running.message import PLAIN, AttemptStatus, Lane, Message, Move
from ecluse.pipelines.running.metering import Price, price_of
from ecluse.pipelines.running.middleware import Surroundings
from ecluse.pipelines.running.moves import REVOKED, next_move
from ecluse.pipelines.running.outcomes import (
    FAILED,
    MAX_ITEM_BYTES,
    Called,
    Decided,
    Elapsed,
    Expired,
    Interrupted,
    ItemsUndone,
    Joined,
    NeedsApproval,
    NotStarted,
    Outcome,
    Passed,
    Signalled,
    WaitEnd,
)
from ecluse.pipelines.running.reports import Finished
from ecluse.pipelines.running.run_metrics import record_run
from ecluse.pipelines.running.runner import Runner
from ecluse.pipelines.running.spending import LocalBudget
from ecluse.pipelines.running.states import WAITS, State, WhenDue
from ecluse.pipelines.running.undo import note_call, recall_rounds, undo_first
from ecluse.pipelines.running.visits import fitted
from ecluse.pipelines.values.codec import ANY, Codec

# A sleep until the deadline may end this much early.
_CLOCK_SLACK = 0.001
# All runs in this process share these.
_BUDGETS: dict[Budget, LocalBudget] = {}


class Unanswered(Exception):
    """A message waits for what will not come. The run ends with this status."""

    def __init__(self, status: Status) -> None:
        self.status = status


def progress_listener(on_progress: Callable[[Any], object] | None) -> Callable[[str], None] | None:
    """Make a function that gives each report to `on_progress`, as a watcher would get it.

    It logs what that raises, since no watcher can fail a stage.
    """
    if on_progress is None:
        return None
    if not callable(on_progress) or is_async(on_progress):
        raise Invalid(f"on_progress is a function that is not async, not {on_progress!r}")

    def listen(text: str) -> None:
        try:
            on_progress(ANY.load(text, "progress"))
        except Exception:
            log.exception("on_progress failed")

    return listen


@dataclass
class Run:
    """Takes one message through a plan. `ecluse.testing` overrides the public methods.

    `signals` gives the data for each wait stage, or a function of the key that does.
    """

    # A call that waits for a budget asks again this often, since others may give some back.
    longest_nap: ClassVar[float] = 0.02

    name: str
    plan: Plan
    stages: Mapping[str, Stage]
    runner: Runner
    on_failure: Callable[[DeadLetter], object] | None
    signals: Mapping[str, Any]
    # For transactional stages.
    connection: Any
    on_end: Callable[[Result[Any]], object] | None = field(default=None, kw_only=True)
    # It hears the JSON of each report, of the message and of its items.
    on_progress: Callable[[str], object] | None = field(default=None, init=False)
    surroundings: Surroundings | None = field(default=None, init=False)
    budgets: dict[Budget, LocalBudget] = field(default_factory=lambda: _BUDGETS, init=False)
    # In millionths: what calls have spent, by budget, and the next call's cost, by message's id.
    spent: dict[str, int] = field(default_factory=dict, init=False)
    _costs: dict[str, int] = field(default_factory=dict, init=False)
    # How many seconds the message may take.
    deadline: float = field(default=math.inf, init=False)
    # Each map's items, by their parent's id, the map's stage and the visit to it.
    _items: dict[tuple[str, str, str], list[Message]] = field(default_factory=dict, init=False)
    # What loops have set aside to undo their earlier rounds, by message's id and round.
    _rounds: dict[tuple[str, str], str] = field(default_factory=dict, init=False)
    # By message's id, the output that it carries, with its type.
    _last_output: dict[str, tuple[Any, Codec]] = field(default_factory=dict, init=False)

    async def result(
        self,
        value: Any,
        metadata: Mapping[str, Any] | None,
        state: Mapping[str, Any] | None,
        lane: Lane = PLAIN,
    ) -> Result[Any]:
        """Take a value through the plan. Raises `Invalid` if its first stage would not take it."""
        began, first, id = time.perf_counter(), self.plan.stages[0], os.urandom(16).hex()
        values = {"payload": self.stages[first.name].accept(value, "payload")}
        for name, given in (("metadata", metadata), ("state", state)):
            if given:
                values[name] = ANY.dump(dict(given), name)
        message = Message(first.name, id=id, pipeline=self.name, execution_id=id, values=values)
        message.priority, message.fairness_key = lane
        message.go_to(first)
        message.submitted_at = self._submitted_at = time.time()
        try:
            await self._finish(message)
        except Unanswered as unanswered:
            message.status = unanswered.status
        status, output = Status(message.status), None
        if status in PASSED:
            output = self._output(message)
        result = Result(self.name, status, output, message.context(), time.perf_counter() - began)
        record_run(result)
        if self.on_end and status in FINAL:
            await self._notify("on_end", partial(self.on_end, result))
        return result

    async def decide(
        self, stage: Stage, message: Message, request: ApprovalRequest
    ) -> ApprovalOutcome:
        """Return how a message's approval ends."""
        raise Invalid(
            f"stage {stage.name!r} needs an approval, which a run in process cannot wait for; "
            "submit the message, or in a test use ecluse.testing"
        )

    def revise(self, message: Message, values: dict[str, str]) -> None:
        """Give a message the values that a change of its approval's data has led to."""
        message.values = {**(message.values or {}), **values}
        if message.id in self._last_output:
            codec = self._last_output[message.id][1]
            self._last_output[message.id] = codec.load(message.value("payload"), "output"), codec

    def is_revoked(self, message: Message) -> bool:
        """Say whether an approval that a message relies on is revoked before its next call."""
        return False

    async def miss_signal(self, stage: Stage, message: Message) -> WaitEnd:
        """Return what ends a wait that was given no signal."""
        raise Invalid(
            f"stage {stage.name!r} waits for a signal, which cannot reach a run in process; "
            f"submit the message, or pass signals={{{stage.name!r}: data}}"
        )

    async def sleep(self, seconds: float, message: Message) -> None:
        """Let time pass for a message."""
        await self.runner.sleep(seconds)

    def time_left(self, message: Message) -> float:
        """Return the seconds until a message's deadline, which does not hold up an undo."""
        if message.undoing or self.deadline == math.inf:
            return math.inf
        return max(0, message.submitted_at + self.deadline - time.time())

    async def call(self, stage: Stage, message: Message) -> Outcome:
        """Make one attempt for one message."""
        return (await self._attempt(stage, [message]))[0]

    def await_operator(self, item: Message) -> None:
        """Raise `Unanswered` if an item that has become a dead letter holds its parent up.

        No operator can come to a run in process, so its parent fails and is undone, if it can be.
        """
        if item.undoing:
            raise Unanswered(Status.FAILURE)

    async def tell(self, message: Message, failure: Failure) -> None:
        """Have `on_failure` hear of a message that has become a dead letter."""
        if self.on_failure:
            await self._notify(
                "on_failure", partial(self.on_failure, self.letter(message, failure))
            )

    def letter(self, message: Message, failure: Failure) -> DeadLetter:
        """Describe a failed message, with its secrets masked."""
        message.finished_at = time.time()
        codecs = (handler.input for stage in self.stages.values() for handler in stage.handlers)
        secrets = {name for codec in codecs for name in codec.secret_fields}
        return masked_letter(dead_letter_of(self.plan, message, failure), secrets)

    async def _notify(self, option: str, call: Callable[[], object]) -> None:
        try:
            await self.runner.invoke(call)
        except Exception:
            log.exception("%s of pipeline %s failed", option, self.name)

    async def _attempt(self, stage: Stage, messages: list[Message]) -> list[Outcome]:
        if stage.owners:
            await self.runner.resources.open(stage, self.runner.invoke, self.runner.wait)
        budget = stage.options.budget
        if (tick := await self._pay(budget, messages) if budget else 0) is None:
            return [NotStarted(DeadlineExceeded())] * len(messages)
        left = min(map(self.time_left, messages))
        if left < stage.options.timeout and not stage.blocking:  # A worker would cancel the call.
            stage = replace(stage, options=stage.options.model_copy(update={"timeout": left}))
        attempt = Attempt(stage, ahead=self._ahead(messages[0]), surroundings=self.surroundings)
        calls = list(map(attempt.call_of, messages))
        for context in (call.context for call in calls if call.context):
            context.notes.cancelled_at = time.time() + left
            context.notes.on_progress = self.on_progress
        outcomes: list[Outcome]
        if stage.options.transactional:
            from ecluse.pipelines.running.transactions import call_within  # Slow to import.

            outcomes = await self.runner.invoke(
                partial(call_within, self.connection, attempt, calls)
            )
        else:
            outcomes = await self.runner.call(attempt, calls)
        if budget:
            self._correct(budget, tick, calls)
        return outcomes

    async def _finish(
        self, message: Message, move: Move | None = None, outcome: Outcome | WaitEnd | None = None
    ) -> bool:
        """Take a message on from its next call, from a `move` it has made, or from an `outcome`.

        An item stops before each call of a batch stage, to be called with others. Returns whether
        the message has ended.
        """
        while not (move and move.ending):
            stage = self.stages[message.stage]
            if move:
                outcome = await self._in_time(stage, message, move, outcome) if move.wait else None
            if outcome is None and not self._is_overdue(message):
                if not message.undoing and self.is_revoked(message):
                    stop = Move(AttemptStatus.REJECTED, 0, 0, REVOKED, ending=Status.REJECTED)
                    self._follow(message, move := undo_first(self.plan, message, stop))
                    continue
                if not (outcome := await self._price(stage, message)):
                    if message.map and stage.options.batch_size:
                        return False
                    outcome = await self.call(stage, message)
            if outcome is None or self._is_overdue(message):
                move = self._expire(message, outcome)
                continue
            if isinstance(outcome, FAILED):
                log_failure(message, outcome)
            self._follow(message, move := next_move(self.plan, message, outcome, stage.options))
            if isinstance(outcome, Decided) and not (move.ending or message.undoing):
                self.revise(message, {})  # A refusal takes people's changes back.
            if move.step and isinstance(outcome, Passed):
                move.step.output = stage.handler.output.load(outcome.output, "output")
                self._last_output[message.id] = move.step.output, stage.handler.output
            elif move.step and move.failure and isinstance(outcome, (*FAILED, Joined)):
                move.step.exception = outcome.error
                if isinstance(outcome, Joined) and outcome.error:  # No dead letter shows it.
                    move.step.error = f"{move.step.error}; the first with {outcome.error!r}"
        message.status = move.ending
        failure = move.why_ended
        if move.ending is Status.FAILURE and failure and failure.type != "ItemsMissing":
            await self.tell(message, failure)
        return True

    async def _price(self, stage: Stage, message: Message) -> NotStarted | None:
        """Work out a call's cost, and return its refusal if there is one."""
        if stage.options.budget:
            price: Price = await self.runner.invoke(partial(price_of, stage, message))
            if isinstance(price, NotStarted):
                return price
            self._costs[message.id] = price
        return None

    async def _pay(self, budget: Budget, messages: list[Message]) -> float | None:
        """Wait until a call's cost is spent, and return its tick, or None at the deadline."""
        account = self.budgets.setdefault(budget, LocalBudget(budget))
        cost, latest = self._cost(messages), max(messages, key=self._ahead)
        with account.place_in_line() as place:
            while not self._is_overdue(latest):
                tick, wait = account.pay(place, cost, time.monotonic() + self._ahead(latest))
                if tick is not None:
                    return tick
                await self.sleep(min(wait, self.longest_nap, self.time_left(latest)), latest)
                for message in messages:
                    message.submitted_at = latest.submitted_at
        return None

    def _correct(self, budget: Budget, tick: float, calls: list[Call]) -> None:
        now = time.monotonic() + self._ahead(calls[0].message)
        for call in calls:
            cost = self._costs[call.message.id]
            said = call.context.notes.spent if call.context else None
            self.budgets[budget].correct(cost, tick, spent := cost if said is None else said, now)
            self.spent[budget.name] = self.spent.get(budget.name, 0) + spent

    def _cost(self, messages: list[Message]) -> int:
        return sum(self._costs[message.id] for message in messages)

    def _ahead(self, message: Message) -> float:
        """Return by how many seconds a test's clock has jumped for this message."""
        return self._submitted_at - message.submitted_at

    def _is_overdue(self, message: Message) -> bool:
        return self.time_left(message) < _CLOCK_SLACK

    def _expire(self, message: Message, outcome: Outcome | WaitEnd | None) -> Move:
        """Fail a message that is past its deadline, or cancel an item. A late call is undone."""
        has_effect = self.plan.at[message.stage].kind != "map"
        if isinstance(outcome, Called) and has_effect and not isinstance(outcome, NotStarted):
            message.values = (message.values or {}) | note_call(self.plan, message, outcome)
        if message.map:
            cancel = Move(AttemptStatus.CANCELLED, 0, 0, ending=Status.CANCELLED)
            move = undo_first(self.plan, message, cancel)
        elif (move := next_move(self.plan, message, Expired())).step and move.failure:
            move.step.exception = move.failure.error
        self._follow(message, move)
        return move

    async def _in_time(
        self, stage: Stage, message: Message, move: Move, outcome: Outcome | WaitEnd | None
    ) -> WaitEnd | None:
        """Wait as `_wait` does. What will not come is waited for until the deadline, if any."""
        try:
            return await self._wait(stage, message, move, outcome)
        except Unanswered as unanswered:
            if (left := self.time_left(message)) == math.inf or unanswered.status is Status.FAILURE:
                raise
        await self.sleep(left, message)
        return None

    async def _wait(
        self, stage: Stage, message: Message, move: Move, outcome: Outcome | WaitEnd | None
    ) -> WaitEnd | None:
        """Return what ends the wait, or None if the stage is to be called again."""
        match move.wait:
            case State.AWAITING if isinstance(outcome, NeedsApproval):
                return Decided(await self.decide(stage, message, outcome.request))
            case State.LISTENING if stage.name in self.signals:
                data = self.signals[stage.name]
                data = data(move.signal_key) if callable(data) else data
                return Signalled(ANY.write(data, f"signals[{stage.name!r}]"))
            case State.LISTENING:
                return await self.miss_signal(stage, message)
            case State.SPLITTING if move.items is None:
                return await self._undo_items(message)
            case State.SPLITTING:
                return await self._map(stage, message, move.items or [])
        await self.sleep(min(move.delay or 0, self.time_left(message)), message)
        return Elapsed() if move.wait and WAITS[move.wait].when_due is WhenDue.ELAPSE else None

    async def _map(self, stage: Stage, parent: Message, payloads: list[str]) -> Joined:
        assert stage.each
        inherited = parent.inheritance()
        items = self._items[parent.id, stage.name, parent.visit] = [
            Message(
                stage.each.name,
                seq=position,
                id=os.urandom(16).hex(),
                pipeline=self.name,
                priority=parent.priority,
                fairness_key=parent.fairness_key,
                map=parent.id,
                visit=fitted(parent.visit, len(self.plan.at[stage.each.name].loops)),
                submitted_at=parent.submitted_at,
                execution_id=parent.execution_id,
                values={**inherited, "payload": payload},
            )
            for position, payload in enumerate(payloads)
        ]
        await self._finish_all(parent, [(item, None) for item in items])
        outputs = [item.value("payload") for item in items if item.status in PASSED]
        text = f"[{','.join(outputs)}]" if sum(map(len, outputs)) <= MAX_ITEM_BYTES else None
        failed = (item.steps[-1].exception for item in items if item.status == Status.FAILURE)
        return Joined(Counter(item.status for item in items), text, next(failed, None))

    async def _undo_items(self, parent: Message) -> ItemsUndone:
        undoing = []
        for item in reversed(self._items[parent.id, parent.stage, parent.visit]):
            cancel = Move(AttemptStatus.CANCELLED, 0, 0, ending=Status.CANCELLED)
            if (move := undo_first(self.plan, item, cancel)).undoing or move.recalls:
                self._follow(item, move)
                undoing.append((item, move))
        await self._finish_all(parent, list(undoing))
        return ItemsUndone()

    async def _finish_all(self, parent: Message, items: list[tuple[Message, Move | None]]) -> None:
        """Take a map's items to their ends, with batches as full as they can be."""
        unanswered, stopped = list[Unanswered](), defaultdict[str, list[Message]](list)

        async def finish(item: Message, move: Move | None, outcome: Outcome | None = None) -> None:
            try:
                if not await self._finish(item, move, outcome):
                    stopped[item.stage].append(item)
                elif item.status == Status.FAILURE:
                    self.await_operator(item)
            except Unanswered as error:
                unanswered.append(error)
            # Items wait side by side, so a test's clock moves on by the longest of their waits.
            parent.submitted_at = min(parent.submitted_at, item.submitted_at)

        most = max((self.stages[item.stage].options.concurrency for item, _ in items), default=1)
        await self.runner.together([partial(finish, *item) for item in items], most)
        while name := next((name for name in self.plan.at if name in stopped), None):
            called = await self._call_in_batches(self.stages[name], stopped.pop(name))
            going_on = [partial(finish, item, None, outcome) for item, outcome in called]
            await self.runner.together(going_on, most)
        for error in unanswered:
            raise error

    async def _call_in_batches(self, stage: Stage, items: list[Message]) -> list[Finished]:
        """Call a batch stage as a worker does. An item that must be called again has no outcome."""
        called: list[Finished] = []

        async def call(batch: Batch) -> None:
            budget, messages = stage.options.budget, batch.messages
            if budget and self._cost(messages) > to_parts(budget.amount):
                for half in (messages[: len(messages) // 2], messages[len(messages) // 2 :]):
                    await call(Batch("", half))
                return
            finished, searches = sort_out(batch, await self._attempt(stage, batch.messages))
            called.extend((m, None if isinstance(o, Interrupted) else o) for m, o in finished)
            for search in searches:
                await call(search)

        batches = make_batches("", stage.options, sorted(items, key=attrgetter("seq")))
        await self.runner.together(
            [partial(call, one) for one in batches], stage.options.concurrency
        )
        return called

    def _output(self, message: Message) -> Any:
        if message.id in self._last_output:
            return self._last_output[message.id][0]
        return self.stages[self.plan.stages[0].name].input.load(message.value("payload"), "output")

    def _follow(self, message: Message, move: Move) -> None:
        assert message.values is not None
        if move.set_aside:
            self._rounds[message.id, move.set_aside[0]] = move.set_aside[1]
        elif move.recalls:
            recall_rounds(self.plan, message, move, lambda name: self._rounds[message.id, name])
        message.values.update(move.values)
        message.follow(move)
