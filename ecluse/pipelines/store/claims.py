"""Claiming a stage's work, within its limits."""

import math
from collections.abc import Collection
from dataclasses import dataclass
from itertools import takewhile
from typing import Any

from ecluse.pipelines.definition.options import MAX_GROUP, StageOptions
from ecluse.pipelines.definition.results import Failure
from ecluse.pipelines.definition.stage import Stage
from ecluse.pipelines.pipeline import Pipeline
from ecluse.pipelines.route import Route
from ecluse.pipelines.store.ledger import Claim, Waiter
from ecluse.pipelines.store.message import Row
from ecluse.pipelines.store.moves import dead_letter
from ecluse.pipelines.store.routing import WORKFLOW_PLACES, WORKFLOW_ROWS, due, locate, steer
from ecluse.pipelines.store.stranded import free_stranded
from ecluse.pipelines.store.transaction import Transaction

# After this many deaths of its worker, a message runs alone.
_SUSPECT = 2
_WAITER_SECONDS = 2.5
# Below this much work, another thread costs more than it saves.
_SLOT_SECONDS = 0.005
_RATE_AHEAD_SECONDS = 0.1
_WORKER_DIED = Failure(
    "WorkerDied",
    "its worker died three times while it ran, the last time with nothing else running; "
    "the handler may exit, crash or use up the memory",
)


@dataclass(frozen=True, slots=True)
class ClaimRequest:
    """One activity's request. `name` is the stage's name in the plan, which may be an alias."""

    token: str
    worker: str
    workflow_id: str
    pipeline: Pipeline[Any, Any]
    name: str
    following: str | None
    stage: Stage
    lease_seconds: float
    alone: bool = False


@dataclass(frozen=True, slots=True)
class Grant:
    rows: list[Row]
    slots: int
    # Under a rate limit: in how many seconds each call may start.
    permits: list[float] | None


@dataclass(frozen=True, slots=True)
class Refusal:
    seconds: float = 1
    # The next messages are suspects: ask again with nothing else running in the process.
    needs_solitude: bool = False


def claim(tx: Transaction, ask: ClaimRequest) -> Grant | Refusal | Route:
    """A route means that the workflow has nothing to do at this stage now."""
    ledger, options = tx.ledger, ask.stage.options
    ledger.claims.pop(ask.token, None)  # Granted before, but the answer was lost.
    if any(other.workflow_id == ask.workflow_id for other in ledger.claims.values()):
        return locate(tx, ask.pipeline, ask.workflow_id)
    if is_halted(tx, ask):
        return Refusal()
    room, free = _room(tx, ask), _free_slots(tx, ask)
    ledger.tally(min(ask.stage.names)).unattended_since = None
    if room <= 0 and (name := ask.following):
        following = ask.pipeline.find(name)
        free_stranded(tx, following.names if following else (name,), ask.lease_seconds)
    if room <= 0 or free <= 0:
        _keep_waiting(tx, ask, for_slot=room > 0)
        return Refusal()
    start = max([tx.now, *(tally.next_call_at for tally in ledger.tallies(ask.stage.names))])
    if options.rate_limit and start - tx.now > _RATE_AHEAD_SECONDS:
        return Refusal(min(1, start - tx.now - _RATE_AHEAD_SECONDS / 2))
    withdraw(tx, ask)

    everyone = tx.load(WORKFLOW_ROWS, workflow=ask.workflow_id)
    rows = [row for row in due(everyone, tx.now) if row.stage == ask.name][:room]
    if not rows:
        return steer(tx, ask.pipeline, ask.workflow_id, everyone)
    suspects = rows[0].deaths >= _SUSPECT
    if suspects and not ask.alone:
        return Refusal(needs_solitude=True)
    rows = list(takewhile(lambda row: (row.deaths >= _SUSPECT) == suspects, rows))

    size = 1 if ask.alone else options.batch_size or 1
    wanted = 1 if ask.alone else useful_slots(tx, ask.stage, math.ceil(len(rows) / size))
    slots, permits = min(wanted, free), None
    if options.rate_limit:
        permits = _reserve_calls(tx, ask.stage, start, slots, math.ceil(len(rows) / size))
        rows = rows[: len(permits) * size]
    ledger.claims[ask.token] = Claim(
        workflow_id=ask.workflow_id,
        worker=ask.worker,
        stage=ask.name,
        names=list(ask.stage.names),
        next=ask.following,
        seqs=[row.seq for row in rows],
        slots=slots,
        wanted=wanted,
        batch_size=size,
        expires_at=tx.now + ask.lease_seconds,
        in_workflow=len(everyone),
        alone=ask.alone,
    )
    tx.wake_waiters()
    return Grant(rows, slots, permits)


def claim_if_free(tx: Transaction, ask: ClaimRequest) -> Grant | None:
    """Only if no worker waits at the stage. A refusal takes no place in the line."""
    if any(w.stage in ask.stage.names and w.until > tx.now for w in tx.ledger.waiters):
        return None
    answer = claim(tx, ask)
    withdraw(tx, ask)
    return answer if isinstance(answer, Grant) else None


def give_back(tx: Transaction, ask: ClaimRequest) -> Claim | None:
    if held := tx.ledger.claims.pop(ask.token, None):
        tx.wake_waiters()
    return held


def is_halted(tx: Transaction, ask: ClaimRequest) -> bool:
    return not tx.running or tx.ledger.is_paused(ask.stage.names)


def withdraw(tx: Transaction, ask: ClaimRequest) -> None:
    """Give up this worker's place in the line for the stage."""
    tx.ledger.waiters = [
        waiter
        for waiter in tx.ledger.waiters
        if waiter.until > tx.now and (waiter.stage, waiter.worker) != (ask.name, ask.worker)
    ]


def reap(tx: Transaction, alive: Collection[str]) -> None:
    """Free the claims whose lease ran out, but for those that this process knows to be `alive`."""
    for token, lost in list(tx.ledger.claims.items()):
        if lost.expires_at > tx.now or token in alive:
            continue
        del tx.ledger.claims[token]
        tx.wake_waiters()
        seqs = set() if lost.revoked else set(lost.seqs)
        rows = [r for r in tx.load(WORKFLOW_PLACES, workflow=lost.workflow_id) if r.seq in seqs]
        if lost.alone and rows:
            rows = rows[:1]  # They run in order, each after the ack of the one before.
            rows[0].attempts += 1
            dead_letter(tx, rows[0], _WORKER_DIED)
        else:
            for row in rows:
                row.deaths += 1
        tx.save(rows)


def _room(tx: Transaction, ask: ClaimRequest) -> int:
    """How many messages fit in the next queue, counting those on their way to it."""
    if (name := ask.following) is None:
        return MAX_GROUP
    following = ask.pipeline.find(name)
    names, options = (
        (following.names, following.options) if following else ((name,), StageOptions())
    )
    coming = sum(len(other.seqs) for other in tx.ledger.claims.values() if other.next in names)
    return options.queue_size - tx.ledger.waiting(names, tx.now) - coming


def _free_slots(tx: Transaction, ask: ClaimRequest) -> int:
    """Older work goes first: claims that want more slots, then workers that waited longer."""
    line = [
        waiter
        for waiter in tx.ledger.waiters
        if waiter.for_slot and waiter.stage in ask.stage.names and waiter.until > tx.now
    ]
    if line and min(line, key=lambda waiter: waiter.since).worker != ask.worker:
        return 0
    taken = sum(max(c.slots, c.wanted) for c in tx.ledger.claims_at(ask.stage.names))
    return ask.stage.options.concurrency - taken


def _keep_waiting(tx: Transaction, ask: ClaimRequest, *, for_slot: bool) -> None:
    mine = (w for w in tx.ledger.waiters if (w.stage, w.worker) == (ask.name, ask.worker))
    since = next((waiter.since for waiter in mine if waiter.until > tx.now), tx.now)
    withdraw(tx, ask)
    waiter = Waiter(ask.name, ask.worker, since, tx.now + _WAITER_SECONDS, for_slot)
    tx.ledger.waiters.append(waiter)


def useful_slots(tx: Transaction, stage: Stage, calls: int) -> int:
    mean = tx.ledger.tally(stage.name).mean_seconds
    worthwhile = calls if mean is None else math.ceil(calls * mean / _SLOT_SECONDS)
    return max(1, min(stage.options.concurrency, calls, worthwhile))


def _reserve_calls(
    tx: Transaction, stage: Stage, start: float, slots: int, calls: int
) -> list[float]:
    """Evenly spaced starts for the next second, and no more than the slots can make."""
    rate, tally = stage.options.rate_limit or math.inf, tx.ledger.tally(stage.name)
    possible = slots / max(tally.mean_seconds or 0, 1e-6)
    count = max(1, int(min(calls, rate, max(slots, possible))))
    for name in stage.names:
        tx.ledger.tally(name).next_call_at = start + count / rate
    return [start - tx.now + index / rate for index in range(count)]
