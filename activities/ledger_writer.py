"""A worker's writes to one pipeline. Those that come together share a lock and a commit."""

import asyncio
import math
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Any, TypeVar

from ecluse.db.batcher import Batcher
from ecluse.db.database import Database
from ecluse.pipelines.route import Route
from ecluse.pipelines.store.claims import ClaimRequest, Grant, Refusal, claim, reap
from ecluse.pipelines.store.transaction import Transaction, locked

T = TypeVar("T")


@dataclass(eq=False)
class WaitingClaim:
    """Tried at the end of every transaction, so a freed slot is taken in the one that frees it."""

    ask: ClaimRequest
    wake: Callable[[], None]
    answer: Grant | Refusal | Route = field(default_factory=Refusal)
    # By `time.monotonic`. A granted lease did not begin earlier.
    asked_at: float = 0

    @property
    def answered(self) -> bool:
        return _is_final(self.answer)


def _is_final(answer: Grant | Refusal | Route) -> bool:
    return not isinstance(answer, Refusal) or answer.needs_solitude


class LedgerWriter:
    def __init__(self, db: Database, pipeline: str, lease_seconds: float, worker: str = "") -> None:
        self.waiting: set[WaitingClaim] = set()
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
        asked_at, patience = time.monotonic(), self._lease_seconds / 2

        answers: dict[WaitingClaim, Grant | Refusal | Route] = {}

        def apply(tx: Transaction) -> list[Any]:
            tx.worker = self._worker
            if (now := time.monotonic()) - asked_at > patience:  # A frozen worker had the lock.
                self._last_stall = now
            # After an outage every lease has run out: give live workers the time to renew theirs.
            if now - max(self._db.last_outage, self._last_stall) > patience:
                reap(tx, self.tokens)
            results, left = [work(tx) for work in works], list(self.waiting)
            answers.clear()
            while left:  # One grant may make room for another.
                answers.update({one: claim(tx, one.ask) for one in left})
                refused = [one for one in left if not _is_final(answers[one])]
                left = refused if len(refused) < len(left) else []
            return results

        results = self._db.write(locked, self._pipeline, apply)
        for one, answer in answers.items():
            one.asked_at, one.answer = asked_at, answer
            if one.answered:
                self.waiting.discard(one)
                one.wake()
        return results
