"""Which of a stage's messages a claim takes, once it is known how many it may."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

from ecluse.pipelines.definition.options import MAX_GROUP
from ecluse.pipelines.definition.stage import Stage
from ecluse.pipelines.running.message import Message, State
from ecluse.pipelines.running.slots import AHEAD_SECONDS
from ecluse.pipelines.store.demands import Demand, Grant
from ecluse.pipelines.store.key_limits import KeyLimits
from ecluse.pipelines.store.room import RoomsAfter
from ecluse.pipelines.store.snapshot import Lane
from ecluse.pipelines.store.transaction import Transaction
from ecluse.pipelines.store.turns import Allow, Turns, interleaved

# Beyond one message a slot, a worker holds no more than this at a stage, or loads for a group.
MOST_CHARACTERS = 16 * 2**20
_GROUP_CHARACTERS = 4 * 2**20
# About what an ack takes. The next message of an ordering key waits for it.
_ACK_SECONDS = 0.002


@dataclass
class Choice:
    """Which messages one claim takes."""

    tx: Transaction
    stage: Stage
    worker: str
    turns: Turns
    _limits: KeyLimits | None = None
    _in_turn: bool = False

    def awaits_batch(self, count: int, grant: Grant) -> bool:
        """Whether so few messages are to wait for more."""
        options, since = self.stage.options, self.tx.stages[self.stage.name].gathering_since
        left = (since or 0) + options.batch_wait - self.tx.now
        if waits := options.batch_wait > 0 and left > 0 and count < (options.batch_size or 1):
            grant.again_in = min(grant.again_in, left)
        return waits

    def firsts(self, moved: list[Message], ready: int, most: int) -> list[Message]:
        """The ready messages whose turn it is."""
        options = self.stage.options
        if not self.stage.limits_keys:
            if not any(self.tx.stages[name].ready_in_lanes for name in self.turns.names):
                return self.turns.oldest(moved, most)
            if len(moved) == ready <= most and RoomsAfter(self.tx, self.stage).take_all(ready):
                return interleaved(moved)
        self._in_turn = True
        at_once = options.batch_size if options.rate_limit_per_key else 1
        return self.turns.in_turn(most, self._allow, at_once or 1)

    def within_limits(
        self, candidates: list[Message], demand: Demand, grant: Grant
    ) -> list[Message]:
        """Those that fit in the worker's memory, in the next queue and in their key's limits."""
        rooms, limits = RoomsAfter(self.tx, self.stage), self._limits
        chosen, held, to_load, refused = list[Message](), demand.characters, 0, set[str | None]()
        unfed = grant.slots * (self.stage.options.batch_size or 1) - demand.messages + demand.parked
        if limits:
            grant.again_in = min(grant.again_in, limits.again_in)
            limits.start_over()
        for message in candidates:
            held += message.size
            to_load += message.size if message.values is None else 0
            heavy = held > MOST_CHARACTERS or to_load > _GROUP_CHARACTERS
            if heavy and len(chosen) >= grant.slots - demand.messages + demand.parked:
                break
            lane = (message.priority, message.fairness_key)
            may_go = message.ordering_key is None or message.ordering_key not in refused
            if may_go and rooms.take(lane, message) and (not limits or limits.take(lane[1])):
                chosen.append(message)
            else:
                refused.add(message.ordering_key)
        if len(chosen) == MAX_GROUP < unfed:
            grant.again_in = 0
        return chosen

    def in_batches(self, chosen: list[Message], ready: int, grant: Grant) -> list[Message]:
        """Under `batch_wait`, leave out those that can still be part of a full batch."""
        if not self.stage.options.batch_wait:
            return chosen
        tx, row = self.tx, self.tx.stages[self.stage.name]
        if tx.count(tx.stages, State.BLOCKED):  # Or a key's messages could each wait in turn.
            submits = (m.submitted_at for m in chosen if m.ordering_key is not None)
            row.gathering_since = min([row.gathering_since or tx.now, *submits])
        rest = len(chosen) % (self.stage.options.batch_size or 1)
        if rest and (self.awaits_batch(rest, grant) or rest < len(chosen) < ready):
            chosen = chosen[:-rest]
        if sum(message.state == State.READY for message in chosen) == ready:
            row.gathering_since = None
        return chosen

    def note(self, chosen: list[Message]) -> None:
        """Store the turns and the starts that these have used."""
        if self._in_turn:
            self.turns.served(chosen)
        if self._limits:
            self._limits.reserve(message.fairness_key for message in chosen)

    def _allow(self, lanes: Sequence[Lane]) -> Allow:
        rooms = RoomsAfter(self.tx, self.stage)
        if not self.stage.limits_keys:
            return rooms.take
        limits = KeyLimits(self.tx, self.stage, self.worker, {key for _, key in lanes})
        self._limits = limits
        return lambda lane: limits.take(lane[1]) and rooms.take(lane)


def most_followers(stage: Stage, firsts: list[Message], grant: Grant, most: int) -> int:
    """As many as their keys will get through in the next moment, one call after another."""
    keys = sum(message.ordering_key is not None for message in firsts)
    mean = math.inf if grant.mean_seconds is None else grant.mean_seconds
    calls = 1 + int(AHEAD_SECONDS / (mean + _ACK_SECONDS))
    return min(most - len(firsts), keys * (calls * (stage.options.batch_size or 1) - 1))
