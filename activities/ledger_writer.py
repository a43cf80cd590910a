"""A worker's writes to one pipeline. Those that come together share a lock and a commit."""

import asyncio
import math
import time
from collections.abc import Callable, Sequence
from typing import Any, TypeVar

from ecluse.activities.waiting_claims import Answer, WaitingClaim, WaitingClaims
from ecluse.db.batcher import Batcher
from ecluse.db.database import Database
from ecluse.errors import Unavailable
from ecluse.pipelines.store.claims import ClaimRequest, give_back, reap
from ecluse.pipelines.store.transaction import Transaction, locked

T = TypeVar("T")
Work = Callable[[Transaction], Any]


class LedgerWriter:
    def __init__(self, db: Database, pipeline: str, lease_seconds: float, worker: str = "") -> None:
        self.waiting = WaitingClaims()
        # When the latest transaction began, by `time.monotonic`.
        self.began_at = 0.0
        self._worker = worker
        # The claims that this process is working on, by token.
        self.tokens: set[str] = set()
        # The running transaction's head starts, and who gets each once it has committed.
        self.taken: list[WaitingClaim] = []
        self.on_taken: Callable[[WaitingClaim], object] = lambda _: None
        # Claims that nobody will use. Each transaction first gives them back, until one commits.
        self.unwanted: list[ClaimRequest] = []
        self._db = db
        self._pipeline = pipeline
        self._lease_seconds = lease_seconds
        self._last_stall = -math.inf
        self._batcher = Batcher(db, self._write_all)

    async def write(self, work: Callable[[Transaction], T]) -> T:
        result: T = await asyncio.wrap_future(self._batcher.add(work))
        return result

    def _write_all(self, works: Sequence[Work]) -> list[Any]:
        self.began_at, self.taken, unwanted = time.monotonic(), [], list(self.unwanted)
        try:
            results, answers = self._db.write(locked, self._pipeline, self._apply, works, unwanted)
        except Unavailable:
            # It may have committed all the same.
            self.unwanted.extend(one.ask for one in self.taken)
            raise
        del self.unwanted[: len(unwanted)]
        self.waiting.announce(answers, self.began_at)
        for one in self.taken:
            self.on_taken(one)
        return results

    def _apply(
        self, tx: Transaction, works: Sequence[Work], unwanted: Sequence[ClaimRequest]
    ) -> tuple[list[Any], dict[WaitingClaim, Answer]]:
        tx.worker, patience = self._worker, self._lease_seconds / 2
        self.taken.clear()  # An earlier try was rolled back.
        for ask in unwanted:
            if give_back(tx, ask):
                tx.nudge([ask.workflow_id])  # It may wait for this claim on another worker.
        if (now := time.monotonic()) - self.began_at > patience:  # A frozen worker had the lock.
            self._last_stall = now
        # After an outage every lease has run out: give live workers the time to renew theirs.
        if now - max(self._db.last_outage, self._last_stall) > patience:
            reap(tx, self.tokens)
        return [work(tx) for work in works], self.waiting.serve(tx)
