"""What a worker holds at one stage, between the round that claims it and the one that acks it."""

import asyncio
import math
import time
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass

from pydantic_core import to_json

from ecluse.pipelines.definition.stage import Stage
from ecluse.pipelines.running.batches import Batch, make_batches, sort_out
from ecluse.pipelines.running.logs import log_failure
from ecluse.pipelines.running.message import Message
from ecluse.pipelines.running.outcomes import FAILED, Interrupted, NotStarted, Postponed, Split
from ecluse.pipelines.running.reports import (
    AHEAD_SECONDS,
    SUSPECT,
    Acked,
    Demand,
    Finished,
    Grant,
    GroupReport,
)
from ecluse.pipelines.running.slots import Slots
from ecluse.pipelines.store.changes.jobs import MOST_BYTES, Slice
from ecluse.runtime.memory import return_freed_memory
from ecluse.runtime.pipelines.groups import Group

# An outcome waits this long after its call began for the rest of its group, to go on with it.
_ACK_SECONDS = 0.2
# A message that has found no slot by then goes back to the queue, where another worker may take it.
_WAIT_SECONDS = 4 * AHEAD_SECONDS
# So does one whose activity has not come: Temporal is down, or has lost its workflow. If Temporal
# is only overloaded, more workflows make that worse, so each that fails doubles the next's time.
_ACTIVITY_SECONDS, _MOST_ACTIVITY_SECONDS = 5, 40
# How often a round looks for stranded messages that this stage could take.
_STRANDED_SECONDS = 0.5
# Calls that take less than this are quick. A slot that makes them alone is checked this often.
_QUICK_SECONDS, _CHECK_SECONDS = 0.0005, 0.005
# Progress waits this long for a round. That bounds its rate, and a quick call's goes with its ack.
_PROGRESS_SECONDS = 0.05
# A split is stored whole, however large. Other work gets this long between two that pass a slice.
_REST_SECONDS = 0.2


@dataclass
class Isolation:
    """The one suspect that a process may be calling. Ordinary messages still run beside it."""

    suspect: Message | None = None


class Holding:
    """A dispatcher's groups and slots at one stage. Only the worker's own event loop uses it.

    `patience` is the least time that a call gets after its timeout, before it is abandoned.
    """

    def __init__(self, stage: Stage, slots: Slots, isolation: Isolation, patience: float) -> None:
        self.stage = stage
        self.slots = slots
        self.groups: dict[str, Group] = {}
        # When a round must store the progress that calls have reported, by `time.monotonic`.
        self.progress_due_at = math.inf
        # The groups that have held-back messages, those that have finished ones, and those that
        # have something for the next round. These spare each round a walk over all groups.
        self._holding_back: set[Group] = set()
        self._finishing: set[Group] = set()
        self._reporting: set[Group] = set()
        self._isolation = isolation
        self._patience = patience
        self._activity_seconds: float = _ACTIVITY_SECONDS
        self._mean_seconds = 0.0
        self._is_quick = self._is_checking = False
        # When the rate limit may allow more calls, and when to look for stranded messages again.
        self._ask_at = self._look_at = 0.0
        self._stuck, self._inspected_at = 0, 0.0
        # Totals over its groups: their messages, the size of these, and their shared workflows.
        self._messages = self._characters = self._shared = 0
        # How much of the slots' output will be stored once the round under way has committed.
        self._reported_characters = 0
        # The `seq` of messages whose calls were recorded as they began.
        self._watched: set[int] = set()
        # The group of a large split that is yet to be stored, and until when the last one's rest
        # lasts. Meanwhile other outcomes stay with the slots.
        self._large_split: Group | None = None
        self._rests_until = 0.0

    @property
    def has_prices(self) -> bool:
        """Whether it has priced messages for its budget, which the next round may claim."""
        return self.slots.meter is not None and self.slots.meter.has_news

    def add(self, group: Group) -> None:
        """Hold a newly claimed group until its activity comes."""
        self.groups[group.id], group.patience = group, self._activity_seconds
        self._holding_back.add(group)
        self._messages += len(group.messages)
        self._characters += sum(message.size for message in group.messages.values())
        self._shared += group.named_execution is None

    def hand_to_slots(self, group: Group) -> None:
        """Give the slots those of a started group's messages that may be called now."""
        self._activity_seconds = _ACTIVITY_SECONDS
        batches = make_batches(group.id, self.stage.options, group.take_callable())
        self.slots.add([batch for batch in batches if not batch.messages[0].began])
        self.slots.add([batch for batch in batches if batch.messages[0].began], first=True)
        if not group.held_back:
            self._holding_back.discard(group)

    def give_back(
        self, group: Group, messages: list[Message], outcome: NotStarted | None = None
    ) -> None:
        """Have the next round return held-back messages to the queue, or ack this `outcome`."""
        if messages:
            group.give_back(messages, outcome)
            self._finishing.add(group)

    def fill(self) -> None:
        """Put slots to work. Quick calls get one slot, since starting one costs more than they do.

        If that one slot then falls behind, all the others start at once.
        """
        slots = self.slots
        if not self._is_quick or slots.limit <= 1:
            slots.fill()
            return
        left_waiting = slots.waiting - (not slots.busy)
        slots.fill(most=1)
        if left_waiting > 0 and not self._is_checking:
            self._is_checking = True
            asyncio.get_running_loop().call_later(
                _CHECK_SECONDS, self._check_pace, slots.calls_begun
            )

    def needs_round(self, now: float) -> bool:
        """Take in what the slots have done, keep them at work, and say whether a round is due."""
        if now - self._inspected_at > _ACK_SECONDS:
            self._inspect_calls(now)
        self._let_go(now)
        self._collect()
        self._choose_watched()
        self.fill()
        if self.slots.progress:
            self.progress_due_at = min(self.progress_due_at, now + _PROGRESS_SECONDS)
        is_full = self.slots.is_full and self._is_collecting
        if self._reporting or is_full or self.has_prices or now >= self.progress_due_at:
            return True
        lacks_permits = self._unpermitted() and not self.slots.pace.permits and now >= self._ask_at
        return lacks_permits or any(_is_due(group, now) for group in self._finishing)

    def report(self, now: float) -> list[GroupReport]:
        """Report on the groups that have something for this round to store."""
        produced, is_full = self.slots.output_characters, self.slots.is_full
        was_collecting = self._is_collecting
        self._collect()
        self._reporting.update(g for g in self._finishing if is_full or _is_due(g, now))
        self._take_progress(now)
        self._finishing -= self._reporting
        if was_collecting and self._is_collecting and not self._finishing:
            self._reported_characters = produced
        for group in self._reporting:
            self._log_failures(group.finished)
        return [group.report() for group in self._reporting]

    def quiet_reports(self) -> list[GroupReport]:
        """Report on the other groups, which a round needs only to check who holds what."""
        return [g.quiet_report for g in self.groups.values() if g not in self._reporting]

    def demand(self, share: int, gathering_behind: str | None) -> Demand:
        """Say what it will hold once its reports are stored. The arguments are as in `Demand`."""
        if looks := time.monotonic() >= self._look_at:
            self._look_at = time.monotonic() + _STRANDED_SECONDS
        if not (self.groups or self.slots.meter):
            return Demand(
                self.stage, share, gathering_behind=gathering_behind, looks_for_stranded=looks
            )
        leaving = [message for group in self._reporting for message, _ in group.leaving.values()]
        held = (message for group in self.groups.values() for message in group.messages.values())
        ending = (g for g in self._reporting if len(g.leaving) == len(g.messages))
        held_back = (m for group in self._with_survivors() for m in group.held_back.values())
        return Demand(
            stage=self.stage,
            share=share,
            slots=self.slots.limit if self.groups else 0,
            busy=(busy := self.slots.busy),
            stuck=min(self._stuck, busy),
            messages=self._messages - len(leaving),
            parked=sum(map(_is_parked, held_back)),
            characters=self._characters - sum(message.size for message in leaving),
            workflows=self._shared - sum(group.named_execution is None for group in ending),
            unpermitted=self._unpermitted(),
            gathering_behind=gathering_behind,
            looks_for_stranded=looks,
            reading=self.slots.meter.read(held, leaving) if self.slots.meter else None,
        )

    def stored(self, group: Group, acked: Acked) -> None:
        """Take in that a round has stored this group's report."""
        self._reporting.discard(group)
        self._messages -= len(group.leaving)
        self._characters -= sum(message.size for message, _ in group.leaving.values())
        self._watched -= group.leaving.keys() & self._watched
        suspect = self._isolation.suspect
        if suspect and suspect.seq in group.leaving and group.messages[suspect.seq] is suspect:
            self._isolation.suspect = None
        group.stored(acked)
        if group is self._large_split and not group.finished:
            self._large_split, self._rests_until = None, time.monotonic() + _REST_SECONDS
            asyncio.get_running_loop().call_later(_REST_SECONDS / 2, return_freed_memory)
        if group.finished:
            self._finishing.add(group)
        if not group.messages:
            del self.groups[group.id]
            self._holding_back.discard(group)
            self._shared -= group.named_execution is None
        elif group.started_at is not None:
            self.hand_to_slots(group)
            if any(seq in group.messages for seq in acked.lost):
                self.slots.cancel(group.id, group.lost)

    def granted(self, grant: Grant) -> None:
        """Take in what a round allows at this stage."""
        now, slots = time.monotonic(), self.slots
        if grant.stage:
            self.stage = grant.stage
            slots.use_limits_of(grant.stage)
        slots.limit, self._mean_seconds = grant.slots, grant.mean_seconds or 0
        options = self.stage.options
        may_share = not (options.rate_limit or options.rate_limit_per_key)
        self._is_quick = may_share and 0 < self._mean_seconds < _QUICK_SECONDS
        slots.stored_characters = self._reported_characters
        if slots.meter and grant.next_in_line is not None:
            slots.meter.prepare(grant.next_in_line)
        if grant.halted:  # From now on the stored pause holds, which an operator can lift.
            slots.pace.pause(0)
        slots.pace.permits.extend(now + delay for delay in grant.permits)
        self._ask_at = now + grant.again_in if grant.again_in < math.inf else now

    def _check_pace(self, begun_before: int) -> None:
        self._is_checking = False
        if self.slots.calls_begun - begun_before < _CHECK_SECONDS / _QUICK_SECONDS:
            self._is_quick = False  # Until a round has timed the calls again.
        self.fill()

    @property
    def _is_collecting(self) -> bool:
        return self._large_split is None and time.monotonic() >= self._rests_until

    def _collect(self) -> None:
        """Give each group what the slots have posted for it, up to the first large split."""
        for batch, outcomes in self.slots.take_posted() if self._is_collecting else ():
            self._finishing.add(group := self.groups[batch.group])
            if outcomes is None:
                group.finished += batch.given_back()
                continue
            finished, searches = sort_out(batch, outcomes)
            group.finished += finished
            if not isinstance(outcomes[0], Interrupted):
                group.call_seconds.append(outcomes[0].seconds)
            for outcome in outcomes:
                group.is_urgent |= isinstance(outcome, Postponed) and outcome.pauses_stage
            if searches:
                self._search(group, searches)
            if isinstance(split := outcomes[0], Split) and sum(map(len, split.items)) > MOST_BYTES:
                self._large_split, group.is_urgent = group, True
                return

    def _search(self, group: Group, searches: list[Batch]) -> None:
        """Have the parts of a batch that raised called next, unless they have a lost message."""
        wanted = []
        for batch in searches:
            if group.lost.isdisjoint(message.seq for message in batch.messages):
                wanted.append(batch)
            else:
                group.finished += batch.given_back()
        self.slots.add(wanted, first=True)

    def _unpermitted(self) -> int:
        """Count the waiting calls that the rate limit has given no start yet."""
        if not self.stage.options.rate_limit:
            return 0
        return max(0, self.slots.waiting - len(self.slots.pace.permits))

    def _inspect_calls(self, now: float) -> None:
        """Look for slow and overdue calls. This walks over them all, so it is done seldom."""
        slow, self._inspected_at = now - max(AHEAD_SECONDS, 2 * self._mean_seconds), now
        self._stuck = sum(running.began < slow for running in self.slots.running())
        for batch in self.slots.abandon_overdue(self._patience):
            self.groups[batch.group].abandoned += 1
        self._note_branches()

    def _let_go(self, now: float) -> None:
        """Give back the messages that cannot start here soon."""
        halted = not self.slots.limit or self.slots.pace.is_paused

        def is_late(batch: Batch) -> bool:
            started_at = self.groups[batch.group].started_at or now
            return halted or (now - started_at > _WAIT_SECONDS and not batch.searching)

        self.slots.withdraw(is_late)
        for group in self._holding_back:
            is_forsaken = group.started_at is None and now - group.claimed_at > group.patience
            if is_forsaken:
                self._activity_seconds = min(2 * group.patience, _MOST_ACTIVITY_SECONDS)
            if halted or is_forsaken:
                self.give_back(group, list(group.held_back.values()))
            elif now - (group.started_at or now) > _WAIT_SECONDS:
                late = (m for m in group.held_back.values() if m.seq not in self._watched)
                self.give_back(group, [message for message in late if not _is_parked(message)])

    def _with_survivors(self) -> Iterator[Group]:
        return (group for group in self._holding_back if group.has_survivors)

    def _choose_watched(self) -> None:
        """Pick messages that have outlived a worker, to record that their calls begin.

        It picks no more than the slots can take, so that a second death blames only those.
        """
        room = self.slots.limit * (self.stage.options.batch_size or 1) - len(self._watched)
        for group in self._with_survivors():
            for message in group.next_in_line() if group.started_at and room > 0 else ():
                if not message.deaths or message.seq in self._watched or room <= 0:
                    continue
                if message.deaths >= SUSPECT:
                    if self._isolation.suspect:
                        continue
                    self._isolation.suspect = message
                self._watched.add(message.seq)
                self._reporting.add(group)
                group.beginning.append(message)
                room -= 1

    def _note_branches(self) -> None:
        """Have a parallel stage's finished branches stored while the others run."""
        for running in self.slots.running() if self.stage.branches else ():
            if running.calls and time.monotonic() - running.began > _ACK_SECONDS:
                [call], group = running.calls, self.groups[running.batch.group]
                text = to_json(dict(call.branches)).decode()
                if text != call.message.value("branches"):
                    group.branches[call.message.seq] = text
                    self._reporting.add(group)

    def _take_progress(self, now: float) -> None:
        """Have this round store a slice of the progress that is due, and that of what it acks."""
        if not (reported := self.slots.progress):
            return
        room = Slice()
        for id, seq in list(reported) if now >= self.progress_due_at else ():
            if not room.take(len(reported[id, seq])):
                break
            text, group = reported.pop((id, seq)), self.groups.get(id)
            if group and seq in group.messages:  # Or its call has been abandoned.
                group.progress[seq] = text
                self._reporting.add(group)
        for group in self._reporting:
            for message, _ in group.finished:
                if last := reported.pop((group.id, message.seq), None):
                    group.progress[message.seq] = last
        if now >= self.progress_due_at or not reported:
            self.progress_due_at = math.inf

    def _log_failures(self, finished: list[Finished]) -> None:
        """Log a line for each failed message, or at a batch stage for each way of failing."""
        failed = [(m, outcome) for m, outcome in finished if isinstance(outcome, FAILED)]
        ways = [
            (m.attempts, type(outcome.error), None if self.stage.options.batch_size else m.seq)
            for m, outcome in failed
        ]
        counts = Counter(ways)
        for (message, outcome), way in zip(failed, ways, strict=True):
            if count := counts.pop(way, 0):
                log_failure(message, outcome, others=count - 1)


def _is_due(group: Group, now: float) -> bool:
    """Whether to ack what a group has finished now, and not wait for the rest of it."""
    if not group.finished:
        return False
    if group.is_over or group.is_urgent or group.held_back:
        return True
    _, outcome = group.finished[0]
    return outcome is None or now - outcome.began > _ACK_SECONDS


def _is_parked(message: Message) -> bool:
    """Whether it is a suspect that waits for its turn to run."""
    return message.deaths >= SUSPECT and not message.began
