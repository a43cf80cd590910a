"""Making a stage's calls in a worker. A slot in use is a thread, or an asyncio task."""

import asyncio
import time
from collections import deque
from collections.abc import Callable, Container, Iterator, Sequence
from concurrent.futures import Future
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from typing import Any, TypeVar

from ecluse.host import Host
from ecluse.inline import run_inline
from ecluse.pipelines.definition.stage import Stage
from ecluse.pipelines.running.attempt import Attempt, Call
from ecluse.pipelines.running.batches import Batch
from ecluse.pipelines.running.isolation import timed_out
from ecluse.pipelines.running.message import Message
from ecluse.pipelines.running.metering import Meter
from ecluse.pipelines.running.middleware import Middleware, Surroundings
from ecluse.pipelines.running.outcomes import (
    FAILED,
    Failed,
    Interrupted,
    NeedsApproval,
    Outcome,
    Passed,
    Postponed,
    Raised,
    Split,
    outcomes_of,
)
from ecluse.pipelines.running.pacing import Pace
from ecluse.pipelines.running.tracebacks import release_locals
from ecluse.threads import close_old_async_connections, close_old_connections, in_thread

T = TypeVar("T")

# A slot that waits for one key's rate limit looks this often for other keys' calls.
_LONGEST_NAP = 0.05
# No call starts while this much of the stage's output is waiting to be stored.
_UNSTORED_CHARACTERS = 16 * 2**20

# Turns a request for an approval into the function that the ack calls to open it.
PrepareApproval = Callable[[Stage, Message, NeedsApproval], Future[Outcome]]
# Makes a transactional stage's call, and acks it in the same transaction.
CommitCall = Callable[[Attempt, list[Call]], list[Outcome]]
# A batch that the slots are done with, and its messages' outcomes. None if it was not called.
Posted = tuple[Batch, list[Outcome] | None]


@dataclass(eq=False, slots=True)
class _Slot:
    # The task of an async stage's slot. A thread has none, and cannot be cancelled.
    task: asyncio.Task[Any] | None = None


@dataclass(eq=False, slots=True)
class Running:
    """A call in progress. It began at `since` by the handlers' clock, `began` by the real one."""

    batch: Batch
    slot: _Slot
    since: float
    began: float
    calls: Sequence[Call] = ()
    cancelled: bool = False


class Slots:
    """Calls the batches that a dispatcher adds, and posts each exactly once to a queue.

    The slots run on other threads than the dispatcher, and know nothing of its groups. They share
    with it only deques, sets and dicts, whose single steps are atomic, so no slot waits for a lock.
    """

    def __init__(
        self,
        host: Host,
        purpose: str,
        stage: Stage,
        middleware: Sequence[Middleware],
        prepare_approval: PrepareApproval,
        commit_call: CommitCall,
        may_call: Callable[[], bool],
        wake: Callable[[], None],
    ) -> None:
        # How many slots may be in use.
        self.limit = 0
        self.pace = Pace(stage.options)
        self.meter = Meter(stage, wake) if stage.options.budget else None
        # The size of all their outputs so far, and of those that the dispatcher has had stored.
        self.output_characters = self.stored_characters = 0
        self.calls_begun = 0
        # By group and `seq`, the JSON that calls have last reported. The dispatcher pops it.
        self.progress: dict[tuple[str, int], str] = {}
        self._waiting: deque[Batch] = deque()
        self._posted: deque[Posted] = deque()
        # For each batch that is not posted yet, those that were added with it and are not either.
        self._added_with: dict[Batch, set[Batch]] = {}
        # The batches that have a lost message, each with the `seq` of its group's lost messages.
        self._cancelled: dict[Batch, frozenset[int]] = {}
        self._in_use: set[_Slot] = set()
        # Whoever pops a call from here posts its outcomes: its slot, or else `_abandon`.
        self._running: dict[Batch, Running] = {}
        self._host = host
        self._purpose = purpose
        self._stage = stage
        self._attempt = Attempt(stage, host.loop_clock)
        self._attempt.surroundings = Surroundings(middleware, host) if middleware else None
        self._prepare_approval = prepare_approval
        self._commit_call = commit_call
        self._is_leased = may_call
        self._wake = wake

    @property
    def busy(self) -> int:
        """How many slots are in use."""
        return len(self._in_use)

    @property
    def waiting(self) -> int:
        """How many batches wait for a slot."""
        return len(self._waiting)

    @property
    def is_full(self) -> bool:
        """Whether their outputs must be stored before they make more."""
        return self.output_characters - self.stored_characters > _UNSTORED_CHARACTERS

    def use_limits_of(self, stage: Stage) -> None:
        """Go on with a copy of the stage that has other limits."""
        self.pace.change_rates(self._stage.options, stage.options)
        self._stage = stage

    def running(self) -> list[Running]:
        """Return the calls in progress."""
        return list(self._running.values())

    def add(self, batches: Sequence[Batch], *, first: bool = False) -> None:
        """Queue these calls, in front of the others if `first`. The last to end calls `wake`."""
        together = set(batches)
        self._added_with.update(dict.fromkeys(batches, together))
        if first:
            self._waiting.extendleft(reversed(batches))
        else:
            self._waiting.extend(batches)

    def take_posted(self) -> Iterator[Posted]:
        """Empty the queue of batches that have been called, or withdrawn."""
        for _ in range(len(self._posted)):
            posted = self._posted.popleft()
            self._cancelled.pop(posted[0], None)
            yield posted

    def fill(self, most: int | None = None) -> None:
        """Put free slots to work on the waiting batches, until all or at `most` so many are."""
        count = min(min(self.limit, most or self.limit) - self.busy, len(self._waiting))
        if self._stage.options.rate_limit:
            count = min(count, len(self.pace.permits))
        for _ in range(count if self._may_call() else 0):
            self._in_use.add(slot := _Slot())
            if self._stage.blocking:
                in_thread(partial(run_inline, self._work(slot)))
            else:
                self._host.spawn(self._purpose, self._work(slot))

    def withdraw(self, is_late: Callable[[Batch], bool]) -> None:
        """Post the late batches uncalled. It looks no further if the next in line is not late."""
        with suppress(IndexError):
            if not is_late(self._waiting[0]):
                return
        kept = []
        while batch := _pop(self._waiting):
            if is_late(batch):
                self._post(batch, None)
            else:
                kept.append(batch)
        self._waiting.extend(kept)

    def cancel(self, group: str, lost: frozenset[int]) -> None:
        """Start no call that has one of a group's `lost` messages, which are given by `seq`.

        A call in progress sees `ctx.cancelled`. An async one is cancelled if all of them are lost.
        """
        for batch in [batch for batch in list(self._added_with) if batch.group == group]:
            are_lost = [message.seq in lost for message in batch.messages]
            if any(are_lost):
                self._cancelled[batch] = lost
            if running := self._running.get(batch):
                _tell_cancelled(running.calls, lost)
            if all(are_lost) and running and running.slot.task:
                running.slot.task.get_loop().call_soon_threadsafe(self._cancel_call, running)

    def abandon_overdue(self, patience: float) -> list[Batch]:
        """Fail and return the calls that are past twice their timeout, and its `patience`."""
        timeout = self._stage.options.timeout
        limit = self._host.loop_clock() - timeout - max(timeout, patience)
        overdue = (running for running in self.running() if running.since < limit)
        return [one.batch for one in overdue if self._abandon(one, timed_out(self._stage))]

    def abandon_all(self) -> None:
        """Give up on every call in progress, with no attempt used."""
        for running in self.running():
            self._abandon(running, None)

    def _abandon(self, running: Running, error: BaseException | None) -> bool:
        """Post outcomes in place of a call's slot. Returns False if the call has just ended."""
        slot = running.slot
        if error:  # First, because the slot removes this as soon as it finds itself abandoned.
            self._host.abandoned.add(slot)
        if not self._running.pop(running.batch, None):
            self._host.abandoned.discard(slot)
            return False
        if slot.task:
            slot.task.get_loop().call_soon_threadsafe(slot.task.cancel)
        _tell_cancelled(running.calls, [message.seq for message in running.batch.messages])
        self._in_use.discard(slot)
        self._post(running.batch, _cut_short(running, error))
        return True

    def _cancel_call(self, running: Running) -> None:
        """Runs on the slot's own event loop, so the slot cannot go on to another call meanwhile."""
        if running.batch in self._running and running.slot.task and not running.cancelled:
            running.cancelled = True
            running.slot.task.cancel()

    async def _work(self, slot: _Slot) -> None:
        """Make one call after another. On a thread, this coroutine never suspends."""
        slot.task = None if self._stage.blocking else asyncio.current_task()
        try:
            while batch := await self._next_permitted():
                running = Running(batch, slot, self._host.loop_clock(), time.monotonic())
                self._running[batch] = running
                self.calls_begun += 1
                try:
                    outcomes = await self._call(running)
                except BaseException as error:  # Or its messages would stay claimed for ever.
                    outcomes = _cut_short(running, None if running.cancelled else error)
                    running.cancelled = True
                    if self._stage.branches and running.calls:
                        outcomes[0].branches = running.calls[0].branches
                if not self._running.pop(batch, None):
                    return
                self._post(batch, outcomes)
                if running.cancelled:
                    return
        finally:
            self._host.abandoned.discard(slot)
            self._in_use.discard(slot)
            self._wake()

    async def _call(self, running: Running) -> list[Outcome]:
        stage = self._stage
        running.calls = calls = [self._attempt.call_of(one) for one in running.batch.messages]
        if lost := self._cancelled.get(running.batch):  # Since this slot took it.
            _tell_cancelled(calls, lost)
        for call in calls if calls[0].context else ():
            assert call.context
            call.context.notes.on_progress = self._reporter(running.batch.group, call.message.seq)
        if self.meter:
            self.meter.note(calls)
        if stage.options.transactional:
            outcomes = self._commit_call(self._attempt, calls)
        elif stage.blocking:
            outcomes = self._attempt.run(calls)
            close_old_connections()
        elif isinstance((outcomes := await self._attempt.arun(calls))[0], Failed):
            await close_old_async_connections()
        if isinstance(outcomes[0], NeedsApproval):
            future = self._prepare_approval(stage, calls[0].message, outcomes[0])
            return [future.result() if stage.blocking else await asyncio.wrap_future(future)]
        return outcomes

    def _reporter(self, group: str, seq: int) -> Callable[[str], None]:
        """Make the function that keeps a call's latest progress for the dispatcher."""

        def report(text: str) -> None:
            is_first = not self.progress
            self.progress[group, seq] = text
            if is_first:
                self._wake()

        return report

    def _post(self, batch: Batch, outcomes: list[Outcome] | None) -> None:
        """Post a batch, and wake the dispatcher if it must act. A wake costs more than a call."""
        is_urgent, last_error = bool(self._stage.options.batch_size), None
        for outcome in outcomes or ():
            if isinstance(outcome, Passed):
                self.output_characters += len(outcome.output)
            elif isinstance(outcome, Split):
                self.output_characters += sum(map(len, outcome.items))
            elif isinstance(outcome, Raised) and outcome.error is not last_error:
                last_error = outcome.error
                _let_go_of(outcome)
                if isinstance(outcome, Postponed) and outcome.pauses_stage:
                    self.pace.pause(outcome.delay)
                    is_urgent = True
        for message in batch.messages if self.progress else ():
            self.output_characters += len(self.progress.get((batch.group, message.seq), ""))
        unposted = self._added_with.pop(batch)
        self._posted.append((batch, outcomes))
        unposted.discard(batch)
        if is_urgent or not unposted:
            self._wake()

    def _may_call(self) -> bool:
        return self._is_leased() and not (self.pace.is_paused or self.is_full)

    def _next(self) -> Batch | None:
        while self.busy <= self.limit and self._may_call() and (batch := _pop(self._waiting)):
            if batch not in self._cancelled:
                return batch
            self._post(batch, None)
        return None

    async def _next_permitted(self) -> Batch | None:
        """Return the next batch once the rate limits let it start, or None to free the slot."""
        options = self._stage.options
        while self._waiting:
            if options.rate_limit:
                if (delay := self.pace.take_permit()) is None:
                    return None
                await self._sleep(delay)
            if not options.rate_limit_per_key:
                return self._next()
            early, soonest = list[Batch](), _LONGEST_NAP
            while (batch := self._next()) and (delay := self.pace.take_start(_key(batch))):
                early.append(batch)
                soonest = min(soonest, delay)
            self._waiting.extendleft(reversed(early))
            if batch or not early:
                return batch
            await self._sleep(soonest)
        return None

    async def _sleep(self, seconds: float) -> None:
        if self._stage.blocking:
            time.sleep(max(0, seconds))
        else:
            await asyncio.sleep(seconds)


def _tell_cancelled(calls: Sequence[Call], lost: Container[int]) -> None:
    for call in calls:
        if call.context and call.message.seq in lost:
            call.context.notes.cancelled_at = 0


def _let_go_of(outcome: Raised) -> None:
    """Free a call's variables now. Its error would keep them until the next full collection."""
    if isinstance(outcome, FAILED):
        _ = outcome.failure  # Its stored text marks columns, which only the real frames know.
    release_locals(outcome.error)


def _cut_short(running: Running, error: BaseException | None) -> list[Outcome]:
    """Make the outcomes of a call that did not end by itself. With no error, it was interrupted."""
    count = len(running.batch.messages)
    outcomes: list[Outcome] = outcomes_of(error, count) if error else [Interrupted()] * count
    outcomes[0].began, outcomes[0].seconds = running.began, time.monotonic() - running.began
    return outcomes


def _key(batch: Batch) -> str:
    return batch.messages[0].fairness_key


def _pop(line: deque[T]) -> T | None:
    try:
        return line.popleft()
    except IndexError:  # Another thread was quicker.
        return None
