"""Claiming a stage's next messages within its limits, and binding them to workflows."""

import math
import os
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from enum import Enum, auto
from operator import attrgetter
from typing import Any

from sqlalchemy import Integer, bindparam

from ecluse.db.dialect import Among
from ecluse.db.prepared import Prepared
from ecluse.pipelines.definition.options import MAX_GROUP, StageOptions
from ecluse.pipelines.definition.plan import Plan
from ecluse.pipelines.definition.stage import Stage
from ecluse.pipelines.pipeline import Pipeline
from ecluse.pipelines.running.assignments import workflow_id
from ecluse.pipelines.running.message import ENTRY, Message, State
from ecluse.pipelines.running.slots import AHEAD_SECONDS
from ecluse.pipelines.store.messages import QUEUED
from ecluse.pipelines.store.named import add_workflows, find_workflows
from ecluse.pipelines.store.snapshot import Claim
from ecluse.pipelines.store.tables import in_state, queue
from ecluse.pipelines.store.transaction import Transaction

# Beyond one message a slot, a worker holds no more than this at a stage.
_MOST_AHEAD = 2 * MAX_GROUP
_MOST_CHARACTERS = 16 * 2**20
_GROUP_CHARACTERS = 4 * 2**20
# About what an ack takes. The next message of an ordering key waits for it.
_ACK_SECONDS = 0.002
# Under a rate limit, starts are reserved once the next free one is this near.
_PERMITS_AHEAD_SECONDS = 0.1
_SOON_SECONDS = 0.1

_q, _MOST = queue.c, bindparam("most", type_=Integer)
_READY = Prepared(
    QUEUED.where(
        in_state(State.READY),
        _q.stage == bindparam("stage"),
        _q.seq >= bindparam("since"),
        _q.at_approval == bindparam("at_approval"),
    )
    .order_by(_q.seq)
    .limit(_MOST)
)
_OF_KEYS = Prepared(
    QUEUED.where(_q.ordering_key.is_not(None), Among(_q.ordering_key, bindparam("keys")))
    .order_by(_q.seq + 0)  # Or a planner might walk the whole queue in order.
    .limit(_MOST)
)


@dataclass(slots=True)
class Demand:
    """Where a worker stands at one stage, once this round's acks are stored."""

    stage: Stage
    # Its part of the stage's slots, which live workers share evenly. Zero while it stops.
    share: int
    # How many slots it may have in use until it hears otherwise, and how many it has.
    slots: int = 0
    busy: int = 0
    # Slots whose call has gone on for far longer than usual.
    stuck: int = 0
    # What it holds. `parked` messages cannot run yet, and keep no other out.
    messages: int = 0
    parked: int = 0
    characters: int = 0
    workflows: int = 0
    # Calls that wait for the rate limit.
    unpermitted: int = 0
    # A part-filled workflow that began here a moment ago. Until it ends, messages gather.
    gathering_behind: str | None = None


class Handover(Enum):
    """How a group's workflow is to hear of it."""

    START = auto()
    SIGNAL = auto()
    # In the answer to the activity that has just ended.
    ANSWER = auto()


@dataclass(slots=True)
class Binding:
    """Newly claimed messages, oldest first, and their workflow."""

    messages: list[Message]
    workflow_id: str
    execution_id: str
    plan: Plan
    handover: Handover


@dataclass(slots=True)
class Grant:
    """What a worker may do at one stage."""

    slots: int = 0
    halted: bool = False
    mean_seconds: float | None = None
    bindings: list[Binding] = field(default_factory=list)
    # Under a rate limit: in how many seconds each further call may start.
    permits: list[float] = field(default_factory=list)
    # When to ask again, if time alone will change the answer.
    again_in: float = math.inf


@dataclass
class Claimer:
    """Makes one worker's claims in one round."""

    tx: Transaction
    pipeline: Pipeline[Any, Any]
    worker: str
    lease_seconds: float
    # Workflows whose activity has just ended, and those that are busy with another.
    idle_workflows: set[str]
    busy_workflows: set[str]
    # How many more workflows Temporal may be asked to start or to wake.
    handovers: int

    def hold(self, demand: Demand, *, stale: bool) -> None:
        """Store what the worker still holds at a stage, which renews its lease."""
        tx, stage = self.tx, demand.stage
        tx.claims = [c for c in tx.claims if (c.stage, c.worker) != (stage.name, self.worker)]
        if demand.messages:
            slots = max(demand.slots, demand.busy)
            running = min(demand.messages, slots * (stage.options.batch_size or 1))
            figures = (slots, demand.messages, running, demand.workflows)
            aliases, expires_at = " ".join(stage.options.aliases), tx.now + self.lease_seconds
            tx.claims.append(Claim(stage.name, self.worker, aliases, *figures, expires_at, stale))

    def claim(self, demand: Demand, moved: list[Message], *, stale: bool) -> Grant:
        """Take the oldest messages that can start soon. `moved` became ready in this round."""
        tx, stage = self.tx, demand.stage
        grant = Grant(halted=tx.is_halted(stage.names))
        if grant.halted or not (demand.messages or tx.count(self.names(stage), State.READY)):
            return grant
        grant.mean_seconds = tx.stages[stage.name].mean_seconds
        taken = sum(c.slots for c in tx.claims_at(stage.names) if c.worker != self.worker)
        grant.slots = max(0, min(demand.share, stage.options.concurrency - taken))
        if stage.options.rate_limit:
            self._reserve_starts(demand, grant)
        if chosen := self._choose(demand, grant, moved):
            grant.bindings = self._bind(chosen, grant)
        for binding in grant.bindings:
            demand.messages += len(binding.messages)
            demand.workflows += not binding.messages[0].named
        if not demand.messages:
            grant.slots = 0
        demand.slots = max(demand.slots, grant.slots)
        self.hold(demand, stale=stale)
        return grant

    def names(self, stage: Stage) -> tuple[str, ...]:
        """Those under which messages wait for this stage."""
        return (*stage.names, ENTRY) if stage is self.pipeline.enabled_stages[0] else stage.names

    def _choose(self, demand: Demand, grant: Grant, moved: list[Message]) -> list[Message]:
        tx, stage = self.tx, demand.stage
        most, ready = self._capacity(demand, grant), tx.count(self.names(stage), State.READY)
        if most <= 0 or not ready:
            return []
        carried = any(message.workflow_id in self.idle_workflows for message in moved)
        gathering = demand.gathering_behind in self.busy_workflows and ready < most
        if not carried and (gathering or not self.handovers):
            grant.again_in = min(grant.again_in, _SOON_SECONDS)
            return []
        candidates = {message.seq: message for message in self._ready(stage, moved, most)}
        oldest = sorted(candidates.values(), key=attrgetter("seq"))[:most]
        rooms = _Rooms(tx, self.pipeline, stage)
        chosen, held, to_load = list[Message](), demand.characters, 0
        unfed = grant.slots - demand.messages + demand.parked
        for message in self._with_followers(oldest, most, grant.mean_seconds):
            held += message.size
            to_load += message.size if message.values is None else 0
            heavy = held > _MOST_CHARACTERS or to_load > _GROUP_CHARACTERS
            if heavy and len(chosen) >= unfed:
                break
            if rooms.take(message):  # Under another plan, the next one may go elsewhere.
                chosen.append(message)
        if len(chosen) == MAX_GROUP < unfed:
            grant.again_in = 0
        return chosen

    def _capacity(self, demand: Demand, grant: Grant) -> int:
        """A call for each slot, and what the slots will get through in the next moment."""
        options, mean = demand.stage.options, grant.mean_seconds
        size, moving = options.batch_size or 1, max(0, grant.slots - demand.stuck)
        calls = 0 if mean is None else int(moving * AHEAD_SECONDS / max(mean, 1e-6))
        at_once, ahead = grant.slots * size, min(calls * size, _MOST_AHEAD)
        if options.rate_limit:
            wait = self._next_start(demand.stage) - self.tx.now
            if wait > AHEAD_SECONDS:
                grant.again_in = min(grant.again_in, wait - AHEAD_SECONDS / 2)
                return 0
            allowed = math.ceil(options.rate_limit * 2 * AHEAD_SECONDS) * size
            at_once, ahead = min(at_once, demand.busy * size + allowed), min(ahead, allowed)
        free = at_once + ahead - (demand.messages - demand.parked)
        # Topping up by a few would cost a workflow for each few.
        if not grant.slots or free < ahead / 2 or demand.characters > _MOST_CHARACTERS / 2:
            free = min(free, at_once - (demand.messages - demand.parked))
        return min(free, MAX_GROUP)

    def _ready(self, stage: Stage, moved: list[Message], most: int) -> Iterator[Message]:
        at_approval = bool(stage.circuit)
        yield from (message for message in moved if message.at_approval == at_approval)
        for name in self.names(stage):
            if self.tx.count([name], State.READY) > sum(m.stage == name for m in moved):
                row, kind = self.tx.stages[name], at_approval and name != ENTRY
                where = {"stage": name, "since": row.ready_from, "at_approval": kind}
                found = self.tx.load(_READY, **where, most=most)
                # A worker whose stage is of the other kind may have passed over ours.
                row.ready_from = found[0].seq if found else 0
                yield from (message for message in found if message.state == State.READY)

    def _with_followers(
        self, firsts: list[Message], most: int, mean: float | None
    ) -> list[Message]:
        """Add the next messages of their ordering keys, which can run in turn in the same group."""
        last = {m.ordering_key: m for m in firsts if m.ordering_key is not None}
        blocked = last and self.tx.count({m.stage for m in last.values()}, State.BLOCKED)
        if not blocked or mean is None or len(firsts) == most:
            return firsts
        most = min(most, len(firsts) + len(last) * int(AHEAD_SECONDS / (mean + _ACK_SECONDS)))
        followers = []
        for message in self.tx.load(_OF_KEYS, keys=list(last), most=most):
            key = message.ordering_key or ""
            if (before := last.get(key)) is None or message.seq <= before.seq:
                continue
            if message.state == State.BLOCKED and _place(message) == _place(before):
                followers.append(message)
                last[key] = message
            else:
                del last[key]
        return (firsts + followers)[:most]

    def _bind(self, chosen: list[Message], grant: Grant) -> list[Binding]:
        """Unnamed messages share one workflow. A named execution has its own."""
        by_execution = defaultdict[str | None, list[Message]](list)
        for message in chosen:
            by_execution[message.execution_id if message.named else None].append(message)
        idle = {
            name: next((m.workflow_id for m in group if m.workflow_id in self.idle_workflows), None)
            for name, group in by_execution.items()
        }
        unknown = [name for name in by_execution if name and not idle[name]][: self.handovers]
        known = find_workflows(self.tx.conn, self.tx.name, unknown)
        bindings, started = [], {}
        for name, group in by_execution.items():
            execution_id = name or _new_execution_id(group)
            if id := idle[name]:
                self.idle_workflows.remove(id)
                handover = Handover.ANSWER
            elif not self.handovers:
                grant.again_in = min(grant.again_in, _SOON_SECONDS)
                continue
            elif name and name in known:
                id, handover = known[name], Handover.SIGNAL
            else:
                id, handover = workflow_id(self.tx.name, execution_id), Handover.START
                if all(message.plan for message in group):  # Not the execution's first workflow.
                    id += f"~{os.urandom(4).hex()}"
                if name:
                    started[name] = id
            self.handovers -= handover is not Handover.ANSWER
            self.busy_workflows.add(id)
            group.sort(key=attrgetter("seq"))
            taken = [self._take(message, id, execution_id) for message in group]
            bindings.append(Binding(taken, id, execution_id, self.tx.plan(taken[0].plan), handover))
        add_workflows(self.tx.conn, self.tx.name, started)
        return bindings

    def _take(self, message: Message, workflow_id: str, execution_id: str) -> Message:
        message, stage = self.tx.edit(message), None
        if message.plan is None:
            first = self.pipeline.plan.stages[0]
            message.plan, message.at_approval = self.pipeline.plan.id, first.approval
            stage = first.name
            message.execution_id = execution_id
        self.tx.put(message, State.CLAIMED, stage)
        message.version += 1
        message.worker, message.workflow_id = self.worker, workflow_id
        return message

    def _next_start(self, stage: Stage) -> float:
        return max(self.tx.now, *(self.tx.stages[name].next_call_at for name in stage.names))

    def _reserve_starts(self, demand: Demand, grant: Grant) -> None:
        """Evenly spaced starts for the next moment, and no more than the slots can make."""
        stage, rate = demand.stage, demand.stage.options.rate_limit or math.inf
        if not (demand.unpermitted and grant.slots):
            return
        delay = self._next_start(stage) - self.tx.now
        if delay <= _PERMITS_AHEAD_SECONDS:
            soon = grant.slots * AHEAD_SECONDS / max(grant.mean_seconds or math.inf, 1e-6)
            possible = max(grant.slots - demand.busy, int(soon))
            count = min(demand.unpermitted, possible, math.ceil(rate * AHEAD_SECONDS))
            grant.permits = [delay + index / rate for index in range(count)]
            delay += count / rate
            for name in stage.names:
                self.tx.stages[name].next_call_at = self.tx.now + delay
        if len(grant.permits) < demand.unpermitted:
            grant.again_in = max(delay - _PERMITS_AHEAD_SECONDS / 2, _PERMITS_AHEAD_SECONDS / 2)


class _Rooms:
    """How many more messages fit in the queues after a stage, counting those on their way."""

    def __init__(self, tx: Transaction, pipeline: Pipeline[Any, Any], stage: Stage) -> None:
        self._tx, self._pipeline = tx, pipeline
        self._coming = sum(claim.messages for claim in tx.claims_at(stage.names))
        self._rooms: dict[tuple[str | None, str], float] = {}

    def take(self, message: Message) -> bool:
        """Whether there is room for this one too."""
        if (room := self._rooms.get(key := (message.plan, message.stage))) is None:
            room = self._rooms[key] = self._room_after(message)
        fits = self._coming < room
        self._coming += fits
        return fits

    def _room_after(self, message: Message) -> float:
        plan = self._tx.plan(message.plan) if message.plan else self._pipeline.plan
        if (following := plan.following.get(message.stage or plan.names[0])) is None:
            return math.inf
        if stage := self._pipeline.find(following.name):
            return stage.options.queue_size - self._tx.waiting(stage.names)
        return StageOptions().queue_size - self._tx.waiting([following.name])


def _place(message: Message) -> tuple[object, ...]:
    """Messages that agree on this can be in one group, with the same stages ahead."""
    return message.stage, message.plan, message.named and message.execution_id


def _new_execution_id(group: list[Message]) -> str:
    """For the messages that have none yet. If all have, their workflow is named after the first."""
    known = all(message.execution_id for message in group) and group[0].execution_id
    return known or os.urandom(10).hex()
