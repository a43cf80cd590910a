"""Claiming a stage's next messages within its limits."""

import math
from dataclasses import dataclass

from ecluse.pipelines.definition.options import MAX_GROUP
from ecluse.pipelines.definition.stage import Stage
from ecluse.pipelines.running.message import ENTRY, Message, State
from ecluse.pipelines.running.slots import AHEAD_SECONDS
from ecluse.pipelines.store.bindings import Binder
from ecluse.pipelines.store.choice import MOST_CHARACTERS, Choice, most_followers
from ecluse.pipelines.store.demands import Demand, Grant
from ecluse.pipelines.store.ordering import followers
from ecluse.pipelines.store.snapshot import Claim
from ecluse.pipelines.store.transaction import Transaction
from ecluse.pipelines.store.turns import Turns

# Beyond one message a slot, a worker holds no more than this at a stage.
_MOST_AHEAD = 2 * MAX_GROUP
# Under a rate limit, starts are reserved once the next free one is this near.
_PERMITS_AHEAD_SECONDS = 0.1
_SOON_SECONDS = 0.1


@dataclass
class Claimer:
    """Makes one worker's claims in one round."""

    tx: Transaction
    binder: Binder
    worker: str
    lease_seconds: float

    def hold(self, demand: Demand, *, stale: bool) -> None:
        """Store what the worker still holds at a stage, which renews its lease."""
        tx, stage = self.tx, demand.stage
        tx.claims = [c for c in tx.claims if (c.stage, c.worker) != (stage.name, self.worker)]
        if demand.messages:
            slots = max(demand.slots, demand.busy)
            running = min(demand.messages, slots * (stage.options.batch_size or 1))
            figures = (slots, demand.messages, running, demand.workflows)
            aliases, expires_at = " ".join(stage.aliases), tx.now + self.lease_seconds
            tx.claims.append(Claim(stage.name, self.worker, aliases, *figures, expires_at, stale))

    def claim(self, demand: Demand, moved: list[Message], *, stale: bool) -> Grant:
        """Take the next messages that can start soon. `moved` became ready in this round."""
        tx, stage = self.tx, demand.stage
        grant = Grant(halted=tx.is_halted(stage.names))
        if pause := tx.paused_for(stage.names):
            grant.halted, grant.again_in = True, pause
        ready = tx.count(self.names(stage), State.READY)
        if stage.options.batch_wait:
            row = tx.stages[stage.name]
            row.gathering_since = (row.gathering_since or tx.now) if ready else None
        if grant.halted or not (demand.messages or ready):
            return grant
        grant.mean_seconds = tx.stages[stage.name].mean_seconds
        taken = sum(c.slots for c in tx.claims_at(stage.names) if c.worker != self.worker)
        grant.slots = max(0, min(demand.share, stage.options.concurrency - taken))
        if stage.options.rate_limit:
            self._reserve_starts(demand, grant)
        if ready and (most := self._capacity(demand, grant)) > 0:
            self._take(demand, grant, moved, most)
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
        first = self.tx.definition.plan.stages[0]
        is_first = first.name in stage.names and first.kind == stage.planned_kind
        return (*stage.names, ENTRY) if is_first else stage.names

    def _take(self, demand: Demand, grant: Grant, moved: list[Message], most: int) -> None:
        tx, stage, binder = self.tx, demand.stage, self.binder
        names = self.names(stage)
        ready = tx.count(names, State.READY)
        carried = any(message.workflow_id in binder.idle_workflows for message in moved)
        gathering = demand.gathering_behind in binder.busy_workflows and ready < most
        if not carried and (gathering or not binder.handovers):
            grant.again_in = min(grant.again_in, _SOON_SECONDS)
            return
        choice = Choice(tx, stage, self.worker, Turns(tx, stage, names))
        if not tx.count(tx.stages, State.BLOCKED) and choice.awaits_batch(ready, grant):
            return
        firsts = choice.firsts(
            [m for m in moved if m.kind in (stage.planned_kind, ENTRY)], ready, most
        )
        behind = followers(tx, stage, firsts, most_followers(stage, firsts, grant, most))
        chosen = choice.within_limits(firsts + behind, demand, grant)
        if chosen := choice.in_batches(chosen, ready, grant):
            choice.note(chosen)
            grant.bindings = binder.bind(chosen)
            if sum(len(binding.messages) for binding in grant.bindings) < len(chosen):
                grant.again_in = min(grant.again_in, _SOON_SECONDS)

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
        if not grant.slots or free < ahead / 2 or demand.characters > MOST_CHARACTERS / 2:
            free = min(free, at_once - (demand.messages - demand.parked))
        return min(free, MAX_GROUP)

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
