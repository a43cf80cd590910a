"""Making a claim's calls. Each slot is a lane: a thread, or a task on the handlers' loop."""

import asyncio
import time
from collections import deque
from collections.abc import Callable, Collection, Iterable
from concurrent.futures import Future
from dataclasses import dataclass, field

from pydantic_core import from_json

from ecluse.host import Host
from ecluse.inline import run_inline
from ecluse.pipelines.definition.stage import Stage
from ecluse.pipelines.running.attempt import Attempt, Call, JsonWire, Outcome, judge_all
from ecluse.pipelines.running.timeouts import timed_out
from ecluse.pipelines.store.message import Row

# A start that is missed by more than this is given up, or late calls would bunch.
_PERMIT_SLACK = 0.1


@dataclass(slots=True)
class Busy:
    rows: list[Row]
    calls: list[Call]
    since: float


@dataclass(eq=False, slots=True)
class Lane:
    future: Future[None] = field(default_factory=Future)
    busy: Busy | None = None
    abandoned: bool = False


class Lanes:
    """Lanes and their supervisor share only deques and sets, whose single steps are atomic."""

    def __init__(
        self,
        host: Host,
        purpose: str,
        stage: Stage,
        permits: Iterable[float] | None,
        may_call: Callable[[], bool],
        wake: Callable[[], None],
    ) -> None:
        self.waiting: deque[list[Row]] = deque()
        self.finished: deque[tuple[list[Row], list[Outcome]]] = deque()
        self.open: set[Lane] = set()
        self._held: Collection[int] | None = None
        self._host = host
        self._purpose = purpose
        self._stage = stage
        self._attempt = Attempt(stage, JsonWire, host.loop_clock)
        self._permits = None if permits is None else deque(time.monotonic() + p for p in permits)
        self._may_call = may_call
        self._wake = wake

    @property
    def can_call(self) -> bool:
        return self._may_call() and (self._permits is None or bool(self._permits))

    @property
    def busy(self) -> list[Busy]:
        return [busy for lane in list(self.open) if (busy := lane.busy)]

    def add(self, rows: Iterable[Row], batch_size: int) -> None:
        batch: list[Row] = []
        for row in rows:
            if batch and len(batch) >= min(r.batch_limit or batch_size for r in (batch[0], row)):
                self.waiting.append(batch)
                batch = []
            batch.append(row)
        if batch:
            self.waiting.append(batch)

    def staff(self, slots: int) -> None:
        for _ in range(min(slots - len(self.open), len(self.waiting)) if self.can_call else 0):
            self.open.add(lane := Lane())
            if self._stage.blocking:
                lane.future = self._host.threads.submit(run_inline, self._work(lane))
            else:
                lane.future = self._host.spawn(self._purpose, self._work(lane))

    def keep(self, seqs: Collection[int]) -> None:
        """Call nothing else from now on, and cancel the async calls that are no longer wanted."""
        self._held = seqs
        for lane in list(self.open):
            if (busy := lane.busy) and not any(row.seq in seqs for row in busy.rows):
                lane.future.cancel()

    def abandon_overdue(self, patience: float) -> int:
        """Give up on calls that are still running long after their timeout."""
        timeout, count = self._stage.options.timeout, 0
        limit = self._host.loop_clock() - timeout - max(timeout, patience)
        for lane in list(self.open):
            if (busy := lane.busy) and busy.since < limit:
                lane.abandoned, count = True, count + 1
                self._host.abandoned.add(lane)
                self.open.discard(lane)
                self.finished.append((busy.rows, judge_all(timed_out(self._stage), len(busy.rows))))
        return count

    async def _work(self, lane: Lane) -> None:
        try:
            while self.waiting and await self._permitted() and self._may_call():
                try:
                    rows = self.waiting.popleft()
                except IndexError:
                    return
                if self._held is not None and not (
                    rows := [r for r in rows if r.seq in self._held]
                ):
                    continue
                calls = list(map(self._call, rows))
                lane.busy = Busy(rows, calls, self._host.loop_clock())
                outcomes = await self._attempt.run(calls)
                lane.busy = None
                if lane.abandoned:
                    return
                if self._stage.branches:
                    outcomes[0].branches = calls[0].branches
                self.finished.append((rows, outcomes))
        finally:
            self._host.abandoned.discard(lane)
            self.open.discard(lane)
            self._wake()

    def _call(self, row: Row) -> Call:
        call = Call(row.payload, row.context() if self._stage.takes_context else None)
        if row.branches:
            call.branches = from_json(row.branches)
        return call

    async def _permitted(self) -> bool:
        """Wait for the next start that the rate limit allows, if one is left."""
        while self._permits is not None:
            try:
                delay = self._permits.popleft() - time.monotonic()
            except IndexError:
                return False
            if delay > -_PERMIT_SLACK:
                if self._stage.blocking:
                    time.sleep(max(0, delay))
                else:
                    await asyncio.sleep(delay)
                break
        return True
