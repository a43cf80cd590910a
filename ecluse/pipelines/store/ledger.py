"""A pipeline's counters, claims and plans. They live in one row, and change under its lock."""

import math
from collections.abc import Collection, Iterator
from dataclasses import dataclass, field
from enum import StrEnum

from pydantic import TypeAdapter

from ecluse.pipelines.running.run_metrics import Timing

# Where a message counts until the dispatcher gives it a plan.
ENTRY = ""

# Throughput is counted in periods, of which the last quarter of an hour is kept.
PERIOD_SECONDS = 15
PERIODS_KEPT = 60

_BUCKETS_PER_DOUBLING = 4
_RECENT_CALLS = 10_000


class Place(StrEnum):
    # Submitted in the caller's own transaction, which must not hold the ledger: not counted yet.
    NEW = "new"
    READY = "ready"  # For the dispatcher.
    DRIVEN = "driven"  # By a workflow.
    BLOCKED = "blocked"  # By an earlier message of its ordering key.
    AWAITING = "awaiting"  # An approval.
    DEAD = "dead"
    DONE = "done"


OPEN = (Place.NEW, Place.READY, Place.DRIVEN, Place.BLOCKED, Place.AWAITING)


@dataclass(slots=True)
class Plan:
    """The stages that a message goes through, whatever is deployed meanwhile."""

    stages: list[str]
    approvals: list[str]

    def after(self, stage: str) -> str | None:
        following = self.stages.index(stage) + 1
        return self.stages[following] if following < len(self.stages) else None


@dataclass(slots=True)
class Claim:
    """A lease on messages and on some of a stage's slots. Its token fences the acks."""

    workflow_id: str
    worker: str
    stage: str
    # Every name of the stage, so that limits hold across a rename.
    names: list[str]
    next: str | None
    seqs: list[int]
    slots: int
    wanted: int
    batch_size: int
    expires_at: float
    # The workflow has at most this many messages left.
    in_workflow: int
    # Its messages are suspects, run one by one with nothing else in the process.
    alone: bool = False
    revoked: bool = False

    @property
    def running(self) -> int:
        return min(len(self.seqs), self.slots * self.batch_size)


@dataclass(slots=True)
class Waiter:
    """A worker that was refused a claim. Slots go to the one that has waited longest."""

    stage: str
    worker: str
    since: float
    until: float
    for_slot: bool


@dataclass(slots=True)
class Tally:
    """One stage's figures."""

    held: dict[str, int] = field(default_factory=dict)  # By place.
    causes: dict[str, int] = field(default_factory=dict)  # Dead letters, by error type.
    steps: dict[str, Timing] = field(default_factory=dict)  # By status.
    retries: int = 0
    dead_letters: int = 0
    abandoned: int = 0
    calls: Timing = field(default_factory=Timing)
    # These two lean to the latest calls.
    mean_seconds: float | None = None
    buckets: dict[int, int] = field(default_factory=dict)
    next_call_at: float = 0
    # Since when its queue has been full with nobody at it.
    unattended_since: float | None = None

    def measure(self, durations: Collection[float]) -> None:
        count, total = len(durations), sum(durations)
        self.calls.add(total, count)
        weight = count / min(self.calls.count, count + 8)
        self.mean_seconds = total / count * weight + (self.mean_seconds or 0) * (1 - weight)
        for seconds in durations:
            bucket = round(math.log2(max(seconds, 1e-6)) * _BUCKETS_PER_DOUBLING)
            self.buckets[bucket] = self.buckets.get(bucket, 0) + 1
        if sum(self.buckets.values()) > _RECENT_CALLS:
            self.buckets = {bucket: n // 2 for bucket, n in self.buckets.items() if n > 1}

    def quantile(self, fraction: float) -> float:
        """Within a tenth of the true value, or NaN before the first call."""
        left = fraction * sum(self.buckets.values())
        for bucket in sorted(self.buckets):
            left -= self.buckets[bucket]
            if left <= 0:
                return float(2 ** (bucket / _BUCKETS_PER_DOUBLING))
        return math.nan


@dataclass(slots=True)
class Ledger:
    submitted: int = 0
    ended: dict[str, Timing] = field(default_factory=dict)  # By status.
    ended_by_period: dict[int, int] = field(default_factory=dict)
    workflows: int = 0
    # When a workflow last left with room to spare, into a crowd.
    part_filled_at: float = 0
    # The worker that dispatches.
    lead: str = ""
    lead_until: float = 0
    paused: list[str] = field(default_factory=list)
    plans: dict[str, Plan] = field(default_factory=dict)
    stages: dict[str, Tally] = field(default_factory=dict)
    claims: dict[str, Claim] = field(default_factory=dict)  # By token.
    waiters: list[Waiter] = field(default_factory=list)

    def count_end(self, now: float) -> None:
        period, counts = int(now // PERIOD_SECONDS), self.ended_by_period
        if period not in counts:
            self.ended_by_period = {p: n for p, n in counts.items() if p > period - PERIODS_KEPT}
        self.ended_by_period[period] = counts.get(period, 0) + 1

    def tally(self, stage: str) -> Tally:
        return self.stages.get(stage) or self.stages.setdefault(stage, Tally())

    def tallies(self, names: Collection[str]) -> list[Tally]:
        return [self.stages[name] for name in names if name in self.stages]

    def held(self, names: Collection[str], *places: Place) -> int:
        return sum(tally.held.get(place, 0) for tally in self.tallies(names) for place in places)

    def claims_at(self, names: Collection[str]) -> Iterator[Claim]:
        return (c for c in self.claims.values() if any(name in names for name in c.names))

    def running(self, names: Collection[str], now: float) -> int:
        return sum(
            c.running for c in self.claims.values() if c.stage in names and c.expires_at > now
        )

    def waiting(self, names: Collection[str], now: float) -> int:
        """What `queue_size` bounds. A key that is blocked midway holds no other key up."""
        at_entry = self.held([ENTRY], Place.BLOCKED) if ENTRY in names else 0
        return at_entry + self.held(names, Place.READY, Place.DRIVEN) - self.running(names, now)

    def is_paused(self, names: Collection[str]) -> bool:
        return any(name in self.paused for name in names)

    def plan_id(self, plan: Plan) -> str:
        known = next((key for key, other in self.plans.items() if other == plan), None)
        self.plans[key := known or str(len(self.plans) + 1)] = plan
        return key


_JSON = TypeAdapter(Ledger)


def parse_ledger(text: str) -> Ledger:
    return _JSON.validate_json(text)


def dump_ledger(ledger: Ledger) -> str:
    return _JSON.dump_json(ledger).decode()


def adjust(counts: dict[str, int], key: str, change: int) -> None:
    if total := counts.pop(key, 0) + change:
        counts[key] = total
