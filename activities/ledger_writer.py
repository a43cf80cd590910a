"""A worker's writes to one pipeline. Those that come together share a lock and a commit."""

import asyncio
import math
import time
from collections.abc import Callable, Sequence
from typing import Any, TypeVar

from ecluse.activities.waiting_claims import Answer, WaitingClaim, WaitingClaims
from ecluse.db.batcher import Batcher
from ecluse.db.database import Database
from ecluse.pipelines.store.claims import reap
from ecluse.pipelines.store.transaction import Transaction, locked

T = TypeVar("T")


class LedgerWriter:
    def __init__(self, db: Database, pipeline: str, lease_seconds: float, worker: str = "") -> None:
        self.waiting = WaitingClaims()
        # When the latest transaction began, by `time.monotonic`.
        self.began_at = 0.0
        self._worker = worker
        # The claims that this process is working on, by token.
        self.tokens: set[str] = set()
        self._db = db
        self._pipeline = pipeline
        self._lease_seconds = lease_seconds
        self._last_stall = -math.inf
        self._batcher = Batcher(db, self._write_all)

    async def write(self, work: Callable[[Transaction], T]) -> T:
        result: T = await asyncio.wrap_future(self._batcher.add(work))
        return result

    def _write_all(self, works: Sequence[Callable[[Transaction], Any]]) -> list[Any]:
        self.began_at = time.monotonic()
        results, answers = self._db.write(locked, self._pipeline, self._apply, works)
        self.waiting.announce(answers, self.began_at)
        return results

    def _apply(
        self, tx: Transaction, works: Sequence[Callable[[Transaction], Any]]
    ) -> tuple[list[Any], dict[WaitingClaim, Answer]]:
        tx.worker, patience = self._worker, self._lease_seconds / 2
        if (now := time.monotonic()) - self.began_at > patience:  # A frozen worker had the lock.
            self._last_stall = now
        # After an outage every lease has run out: give live workers the time to renew theirs.
        if now - max(self._db.last_outage, self._last_stall) > patience:
            reap(tx, self.tokens)
        return [work(tx) for work in works], self.waiting.serve(tx)
