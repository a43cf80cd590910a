"""One claim from start to end: call, ack, renew, release."""

import asyncio
import logging
import time
from collections import deque
from collections.abc import Awaitable, Callable, Hashable
from dataclasses import dataclass, replace
from functools import partial

from pydantic_core import to_json

from ecluse.activities.lanes import Lanes
from ecluse.activities.ledger_writer import LedgerWriter
from ecluse.db.hints import Listener
from ecluse.errors import Unavailable
from ecluse.host import Host
from ecluse.pipelines.route import Route
from ecluse.pipelines.running.attempt import FAILED, Outcome, Verdict
from ecluse.pipelines.running.runner import log_failure
from ecluse.pipelines.store.acks import Report, Standing, ack, release
from ecluse.pipelines.store.claims import ClaimRequest, Grant
from ecluse.pipelines.store.ledger import Plan
from ecluse.pipelines.store.message import Row
from ecluse.pipelines.store.transaction import Transaction

log = logging.getLogger("ecluse.pipelines")

_ACK_SECONDS = 0.25
_LINGER_SECONDS = 2

PrepareApproval = Callable[[ClaimRequest, Row, Outcome], Awaitable[Outcome]]


@dataclass
class ClaimRun:
    ask: ClaimRequest
    grant: Grant
    # When the grant was asked for, by `time.monotonic`: the lease cannot have begun earlier.
    renewed_at: float
    host: Host
    writer: LedgerWriter
    listener: Listener
    prepare_approval: PrepareApproval
    must_yield: Callable[[], bool]
    take_head_start: Callable[[Transaction, str, Plan, Route], None]

    def __post_init__(self) -> None:
        ask = self.ask
        self._began = time.monotonic()
        self._halted = False
        self._advanced = self._dead_letters = self._abandoned = 0
        self._failure = ""
        self._batch_size = 1 if ask.alone else ask.stage.options.batch_size or 1
        # Messages that may start only once the one before them is acked.
        self._chains: dict[Hashable, deque[Row]] = {}
        purpose = f"stage {ask.name!r} of pipeline {ask.pipeline.name!r}"
        self._lanes = Lanes(
            self.host, purpose, ask.stage, self.grant.permits, self._may_call, self.listener.wake
        )
        self._lanes.add(filter(self._is_first, self.grant.rows), self._batch_size)

    async def run(self) -> Route:
        slots = self.grant.slots
        try:
            while True:
                self._lanes.staff(slots)
                await self._await_news()
                idle = not self._lanes.open  # Read first: a lane reports before it closes.
                report = await self._report()
                standing, route = await self._send(report, last=idle and self._is_over(report))
                self._take_in(report, standing)
                if route:
                    return self._with_failures(route)
                slots = standing.slots
        except asyncio.CancelledError:  # The grace period is over. No attempt is used.
            self._halted = True
            await self.writer.write(partial(self._write, await self._report(), True))
            raise
        finally:
            self._halted = True
            self._lanes.keep(())

    def _may_call(self) -> bool:
        leased = time.monotonic() < self.renewed_at + self.ask.lease_seconds
        return leased and not self._halted and not self.must_yield()

    def _chain(self, row: Row) -> Hashable:
        return self.ask.alone or row.ordering_key

    def _is_first(self, row: Row) -> bool:
        if not (chain := self._chain(row)):
            return True
        if first := chain not in self._chains:
            self._chains[chain] = deque()
        else:
            self._chains[chain].append(row)
        return first

    async def _await_news(self) -> None:
        """Until a lane closes, a hint comes, outcomes are due, or the lease needs renewing."""
        lanes = self._lanes
        while lanes.open and not await self.listener.wait(_ACK_SECONDS):
            self._abandoned += lanes.abandon_overdue(3 * self.ask.lease_seconds)
            young = time.monotonic() - self._began < _LINGER_SECONDS + 2 * _ACK_SECONDS
            stale = time.monotonic() - self.renewed_at > self.ask.lease_seconds / 4
            shared = len(self.grant.rows) > 1
            if lanes.finished or stale or (young and shared) or self.ask.stage.branches:
                return

    async def _report(self) -> Report:
        lanes, age = self._lanes, time.monotonic() - self._began
        busy_slots, outcomes, seconds = len(lanes.open), [], []
        branches = {
            b.rows[0].seq: b.calls[0].branches for b in lanes.busy if self.ask.stage.branches
        }
        while lanes.finished:
            rows, results = lanes.finished.popleft()
            seconds.append(results[0].seconds)
            for row, outcome in zip(rows, results, strict=True):
                if outcome.verdict is Verdict.NEEDS_APPROVAL:
                    outcome = await self.prepare_approval(self.ask, row, outcome)
                if outcome.verdict in FAILED:
                    log_failure(
                        self.ask.pipeline.name, self.ask.name, row.id, row.attempts + 1, outcome
                    )
                if outcome.branches:
                    branches[row.seq] = outcome.branches
                outcomes.append((row, outcome))
        chained = self._chains and sum(bool(self._chains.get(self._chain(r))) for r, _ in outcomes)
        abandoned, self._abandoned = self._abandoned, 0
        return Report(
            outcomes=outcomes,
            call_seconds=seconds,
            branches={seq: to_json(dict(done)).decode() for seq, done in branches.items() if done},
            busy_slots=busy_slots,
            calls_left=busy_slots + len(lanes.waiting) + (chained or 0),
            slow=age >= _ACK_SECONDS and bool(busy_slots),
            abandoned=abandoned,
            lingering=age > _LINGER_SECONDS and len(self.grant.rows) > 1,
        )

    def _is_over(self, report: Report) -> bool:
        return not (report.calls_left and self._lanes.can_call)

    async def _send(self, report: Report, *, last: bool) -> tuple[Standing, Route | None]:
        """Outcomes outlast an outage of the database, so that their calls need not be repeated."""
        while True:
            sent_at = time.monotonic()
            try:
                answer = await self.writer.write(partial(self._write, report, last))
            except Unavailable as error:
                log.warning("stage %s cannot ack yet: %s", self.ask.name, error)
                await asyncio.sleep(0.5)
            else:
                self._halted |= answer[0].halted  # First, or a lane could call on a lost claim.
                self.renewed_at = sent_at
                return answer

    def _write(self, report: Report, last: bool, tx: Transaction) -> tuple[Standing, Route | None]:
        standing = ack(tx, self.ask, replace(report, lingering=False) if last else report)
        if not last:
            return standing, None
        advanced = 0 if report.lingering else self._advanced + standing.advanced
        route = release(tx, self.ask, advanced)
        if advanced and not self._halted:
            plan = tx.ledger.plans[self.grant.rows[0].plan or ""]
            self.take_head_start(tx, self.ask.workflow_id, plan, route)
        return standing, route

    def _take_in(self, report: Report, standing: Standing) -> None:
        self._advanced += standing.advanced
        self._dead_letters += standing.dead_letters
        self._failure = self._failure or standing.failure
        self._lanes.keep(standing.seqs)
        if self._chains:
            chains = (
                self._chains.get(self._chain(r))
                for r, _ in report.outcomes
                if r.seq in standing.passed
            )
            following = [chain.popleft() for chain in chains if chain]
            self._lanes.add(following, self._batch_size)

    def _with_failures(self, route: Route) -> Route:
        if not self._dead_letters:
            return route
        failure = f"stage {self.ask.name}: {self._failure}"
        return replace(route, dead_letters=self._dead_letters, failure=failure)
