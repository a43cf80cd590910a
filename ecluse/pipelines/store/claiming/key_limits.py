"""`concurrency_per_key` and `rate_limit_per_key`, across workers.

Under a rate limit one worker at a time has a key's messages, and spaces their calls itself.
"""

import math
from collections import Counter
from collections.abc import Collection, Iterable, Mapping

from sqlalchemy import bindparam, func, select

from ecluse.db.dialect import Among
from ecluse.db.prepared import Prepared
from ecluse.db.rows import BulkInsert
from ecluse.pipelines.definition.stage import Stage
from ecluse.pipelines.running.message import Lane, Message
from ecluse.pipelines.running.states import State
from ecluse.pipelines.store.changes.transaction import Transaction
from ecluse.pipelines.store.claiming.limits import Allow, Limit, allowed
from ecluse.pipelines.store.rows.tables import THIS, in_state, key_starts, queue

# A claim reserves a key's starts for this long, and its worker asks again halfway.
_WINDOW_SECONDS = 0.5

_q, _k = queue.c, key_starts.c
_HELD = Prepared(
    select(_q.fairness_key, _q.worker, func.count())
    .where(_q.pipeline == THIS, in_state(State.CLAIMED), Among(_q.stage, bindparam("stages")))
    .group_by(_q.fairness_key, _q.worker)
)
_STARTS = Prepared(
    select(_k.fairness_key, _k.next_call_at, _k.spacing).where(
        _k.pipeline == THIS,
        Among(_k.stage, bindparam("stages")),
        Among(_k.fairness_key, bindparam("keys")),
    )
)
_SET_STARTS = BulkInsert(key_starts, replace=True)


class KeyLimits(Limit):
    """Lets a worker claim only as many messages of each fairness key as that key's limits allow."""

    @staticmethod
    def applies(tx: Transaction, stage: Stage) -> bool:
        return stage.limits_keys

    def for_lanes(self, lanes: Collection[Lane]) -> Allow:
        self._read({key for _, key in lanes})
        taken = Counter[str]()
        return lambda lane: self._take(lane[1], taken)

    def narrow(self, chosen: list[Message]) -> list[Message]:
        taken = Counter[str]()
        return allowed(chosen, lambda message: self._take(message.fairness_key, taken))

    def claimed(self, chosen: list[Message]) -> None:
        stage = self.demand.stage
        if rate := stage.options.rate_limit_per_key:
            size = stage.options.batch_size or 1
            starts = {
                key: self.tx.now + self._wait(key) + math.ceil(count / size) / rate
                for key, count in Counter(message.fairness_key for message in chosen).items()
            }
            _store(self.tx, stage, starts)

    def _read(self, keys: Iterable[str]) -> None:
        """Read how many messages of each key are claimed, and when these keys may next start."""
        tx, stage = self.tx, self.demand.stage
        held = _HELD.send(tx.saved(), this=tx.name, stages=list(stage.names))
        self._starts = _next_starts(tx, stage, keys) if stage.options.rate_limit_per_key else {}
        self._held, self._elsewhere = Counter[str](), set[str]()
        for key, holder, count in held().rows:
            self._held[key] += count
            if holder != self.worker:
                self._elsewhere.add(key)

    def _take(self, key: str, taken: Counter[str]) -> bool:
        """Count a message of this key into `taken`, if it is within the limits."""
        options, grant = self.demand.stage.options, self.grant
        if self._held[key] + taken[key] >= (options.concurrency_per_key or math.inf):
            return False
        if rate := options.rate_limit_per_key:
            if key in self._elsewhere:
                return False
            wait, calls = self._wait(key), taken[key] // (options.batch_size or 1)
            # A worker that has none of the key's messages does not know of its last call.
            early = wait - _WINDOW_SECONDS / 2 * (key in self._held)
            if early > 0 or wait + calls / rate > _WINDOW_SECONDS:
                grant.again_in = min(grant.again_in, early if early > 0 else _WINDOW_SECONDS / 2)
                return False
        taken[key] += 1
        return True

    def _wait(self, key: str) -> float:
        return max(0, self._starts.get(key, 0) - self.tx.now)


def note_starts(tx: Transaction, stage: Stage, began: Mapping[str, float]) -> None:
    """Store when each key's last call really began, which may be later than was reserved."""
    reserved = _next_starts(tx, stage, began)
    starts = {key: at + _spacing(stage) for key, at in began.items()}
    _store(tx, stage, {key: at for key, at in starts.items() if at > reserved.get(key, 0)})


def _next_starts(tx: Transaction, stage: Stage, keys: Iterable[str]) -> dict[str, float]:
    """Return when these keys may next start. One that was stored at another rate follows this."""
    found = _STARTS.fetch(tx.conn, this=tx.name, stages=list(stage.names), keys=list(keys))
    new = _spacing(stage)
    return dict(sorted((key, at + (new - (old or new))) for key, at, old in found))


def _store(tx: Transaction, stage: Stage, starts: Mapping[str, float]) -> None:
    rows = [(tx.name, stage.name, key, at, _spacing(stage)) for key, at in starts.items()]
    _SET_STARTS.defer(tx.conn, rows)


def _spacing(stage: Stage) -> float:
    return 1 / (stage.options.rate_limit_per_key or 1)
