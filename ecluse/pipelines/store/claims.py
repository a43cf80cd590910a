"""Claiming a stage's work, within its limits."""

import math
from collections.abc import Collection
from dataclasses import dataclass
from itertools import takewhile
from typing import Any

from ecluse.pipelines.options import MAX_GROUP, StageOptions
from ecluse.pipelines.pipeline import Pipeline
from ecluse.pipelines.results import Failure
from ecluse.pipelines.route import Route
from ecluse.pipelines.stage import Stage
from ecluse.pipelines.store.book import Book
from ecluse.pipelines.store.ledger import Claim, Waiter
from ecluse.pipelines.store.message import Row
from ecluse.pipelines.store.moves import dead_letter
from ecluse.pipelines.store.routing import WORKFLOW_PLACES, WORKFLOW_ROWS, due, locate, steer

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
class Ask:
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


def claim(book: Book, ask: Ask) -> Grant | Refusal | Route:
    """A route means that the workflow has nothing to do at this stage now."""
    ledger, options = book.ledger, ask.stage.options
    ledger.claims.pop(ask.token, None)  # Granted before, but the answer was lost.
    if any(other.workflow_id == ask.workflow_id for other in ledger.claims.values()):
        return locate(book, ask.pipeline, ask.workflow_id)
    if is_halted(book, ask):
        return Refusal()
    room, free = _room(book, ask), _free_slots(book, ask)
    if room <= 0 or free <= 0:
        _keep_waiting(book, ask, for_slot=room > 0)
        return Refusal()
    start = max([book.now, *(tally.next_call_at for tally in ledger.tallies(ask.stage.names))])
    if options.rate_limit and start - book.now > _RATE_AHEAD_SECONDS:
        return Refusal(min(1, start - book.now - _RATE_AHEAD_SECONDS / 2))
    withdraw(book, ask)

    everyone = book.load(WORKFLOW_ROWS, workflow=ask.workflow_id)
    rows = [row for row in due(everyone, book.now) if row.stage == ask.name][:room]
    if not rows:
        return steer(book, ask.pipeline, ask.workflow_id, everyone)
    suspects = rows[0].deaths >= _SUSPECT
    if suspects and not ask.alone:
        return Refusal(needs_solitude=True)
    rows = list(takewhile(lambda row: (row.deaths >= _SUSPECT) == suspects, rows))

    size = 1 if ask.alone else options.batch_size or 1
    wanted = 1 if ask.alone else useful_slots(book, ask.stage, math.ceil(len(rows) / size))
    slots, permits = min(wanted, free), None
    if options.rate_limit:
        permits = _reserve_calls(book, ask.stage, start, slots, math.ceil(len(rows) / size))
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
        expires_at=book.now + ask.lease_seconds,
        alone=ask.alone,
    )
    book.wake_waiters()
    return Grant(rows, slots, permits)


def is_halted(book: Book, ask: Ask) -> bool:
    return not book.running or book.ledger.is_paused(ask.stage.names)


def withdraw(book: Book, ask: Ask) -> None:
    """Give up this worker's place in the line for the stage."""
    book.ledger.waiters = [
        waiter
        for waiter in book.ledger.waiters
        if waiter.until > book.now and (waiter.stage, waiter.worker) != (ask.name, ask.worker)
    ]


def reap(book: Book, alive: Collection[str]) -> None:
    """Free the claims whose lease ran out, but for those that this process knows to be `alive`."""
    for token, lost in list(book.ledger.claims.items()):
        if lost.expires_at > book.now or token in alive:
            continue
        del book.ledger.claims[token]
        book.wake_waiters()
        seqs = set() if lost.revoked else set(lost.seqs)
        rows = [r for r in book.load(WORKFLOW_PLACES, workflow=lost.workflow_id) if r.seq in seqs]
        if lost.alone and rows:
            rows = rows[:1]  # They run in order, each after the ack of the one before.
            rows[0].attempts += 1
            dead_letter(book, rows[0], _WORKER_DIED)
        else:
            for row in rows:
                row.deaths += 1
        book.save(rows)


def _room(book: Book, ask: Ask) -> int:
    """How many messages fit in the next queue, counting those on their way to it."""
    if (name := ask.following) is None:
        return MAX_GROUP
    following = ask.pipeline.find(name)
    names, options = (
        (following.names, following.options) if following else ((name,), StageOptions())
    )
    coming = sum(len(other.seqs) for other in book.ledger.claims.values() if other.next in names)
    return options.queue_size - book.ledger.waiting(names, book.now) - coming


def _free_slots(book: Book, ask: Ask) -> int:
    """Older work goes first: claims that want more slots, then workers that waited longer."""
    line = [
        waiter
        for waiter in book.ledger.waiters
        if waiter.for_slot and waiter.stage in ask.stage.names and waiter.until > book.now
    ]
    if line and min(line, key=lambda waiter: waiter.since).worker != ask.worker:
        return 0
    taken = sum(max(c.slots, c.wanted) for c in book.ledger.claims_at(ask.stage.names))
    return ask.stage.options.concurrency - taken


def _keep_waiting(book: Book, ask: Ask, *, for_slot: bool) -> None:
    mine = (w for w in book.ledger.waiters if (w.stage, w.worker) == (ask.name, ask.worker))
    since = next((waiter.since for waiter in mine if waiter.until > book.now), book.now)
    withdraw(book, ask)
    waiter = Waiter(ask.name, ask.worker, since, book.now + _WAITER_SECONDS, for_slot)
    book.ledger.waiters.append(waiter)


def useful_slots(book: Book, stage: Stage, calls: int) -> int:
    mean = book.ledger.tally(stage.name).mean_seconds
    worthwhile = calls if mean is None else math.ceil(calls * mean / _SLOT_SECONDS)
    return max(1, min(stage.options.concurrency, calls, worthwhile))


def _reserve_calls(book: Book, stage: Stage, start: float, slots: int, calls: int) -> list[float]:
    """Evenly spaced starts for the next second, and no more than the slots can make."""
    rate, tally = stage.options.rate_limit or math.inf, book.ledger.tally(stage.name)
    possible = slots / max(tally.mean_seconds or 0, 1e-6)
    count = max(1, int(min(calls, rate, max(slots, possible))))
    for name in stage.names:
        book.ledger.tally(name).next_call_at = start + count / rate
    return [start - book.now + index / rate for index in range(count)]
