"""One transaction on one pipeline. Every move of a message is saved here, and so is counted."""

from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Sequence
from itertools import compress
from operator import ne
from typing import Any, Concatenate, ParamSpec, TypeVar

from sqlalchemy import Connection, Executable, bindparam, func, select

from ecluse.db.bulk import update_each
from ecluse.db.dialect import Among, Epoch, array
from ecluse.db.hints import hint
from ecluse.db.prepared import Prepared
from ecluse.pipelines.definition.results import Status
from ecluse.pipelines.running.run_metrics import Timing
from ecluse.pipelines.store import topics
from ecluse.pipelines.store.definition import parse_definition, unknown_pipeline
from ecluse.pipelines.store.ledger import ENTRY, Place, adjust, dump_ledger, parse_ledger
from ecluse.pipelines.store.message import COLUMNS, WITHOUT_PAYLOAD, Row, values_of
from ecluse.pipelines.store.tables import NOT_DONE, messages, pipelines, workflows

P = ParamSpec("P")
T = TypeVar("T")

_NAMED_IN_HINTS = 50

_m = messages.c
_THIS = pipelines.c.name == bindparam("this")
_ROW = select(pipelines.c.running, pipelines.c.definition, pipelines.c.ledger, Epoch()).where(_THIS)
_READ, _LOCK = Prepared(_ROW), Prepared(_ROW.with_for_update(key_share=True))
OURS = _m.pipeline == bindparam("this")
_NEW = (OURS, _m.place == Place.NEW, NOT_DONE)
COUNT_NEW = Prepared(select(func.count()).where(*_NEW))
_ADMIT_NEW = Prepared(messages.update().where(*_NEW).values(place=Place.READY))
_OF_KEYS = (OURS, Among(_m.ordering_key, bindparam("keys")), NOT_DONE)
_HEADS = select(func.min(_m.seq)).where(*_OF_KEYS).group_by(_m.ordering_key)
# The concatenation keeps planners from starting at every blocked message.
_BLOCKED_HEADS = Prepared(
    WITHOUT_PAYLOAD.where(_m.seq.in_(_HEADS), _m.place.concat("") == Place.BLOCKED)
)
_FOLLOWERS = Prepared(
    WITHOUT_PAYLOAD.where(
        _m.workflow_id == bindparam("workflow"),
        _m.ordering_key == bindparam("key"),
        _m.seq > bindparam("seq"),
    )
)


class Transaction:
    """With `lock`, the pipeline is this transaction's alone, and `close` saves its ledger."""

    def __init__(self, conn: Connection, name: str, *, lock: bool = False) -> None:
        if not (rows := (_LOCK if lock else _READ).fetch(conn, this=name)):
            raise unknown_pipeline(conn, name)
        [found] = rows
        self.conn = conn
        self.name = name
        self.running: bool = found[0]
        self.definition = parse_definition(found[1])
        self.ledger = parse_ledger(found[2])
        self.now: float = found[3]
        # Whose transaction this is, if a worker's. Its own waiting claims need no hint.
        self.worker = ""
        self._stored = (self.running, found[2])
        self._entry_was = self.entry_queue() if lock else 0
        self._ended: list[str] = []

    def close(self) -> None:
        ledger = dump_ledger(self.ledger)
        if (self.running, ledger) != self._stored:
            row = {"name": self.name, "running": self.running, "ledger": ledger}
            update_each(self.conn, pipelines, [row])
        named = len(self._ended) <= _NAMED_IN_HINTS
        hint(self.conn, *map(topics.ended, self._ended if named else [self.name]))
        if self.entry_queue() < self._entry_was > self.definition.first.options.queue_size // 2:
            self.hint(topics.room)

    def hint(self, topic: Callable[[str], str]) -> None:
        hint(self.conn, topic(self.name))

    def wake_waiters(self) -> None:
        short = any(claim.wanted > claim.slots for claim in self.ledger.claims.values())
        stopping = not self.running or self.ledger.paused  # Someone may wait for the calls to end.
        others = (waiter for waiter in self.ledger.waiters if waiter.worker != self.worker)
        if short or stopping or any(waiter.until > self.now for waiter in others):
            self.hint(topics.freed)

    def entry_queue(self) -> int:
        """What waits before the first stage, but for what is NEW."""
        return self.ledger.waiting(self.definition.queue_names(self.definition.first), self.now)

    def count_new(self) -> int:
        return int(COUNT_NEW.fetch(self.conn, this=self.name)[0][0])

    def admit_new(self) -> None:
        self.count_arrivals(_ADMIT_NEW.send(self.conn, this=self.name)().count)

    def count_arrivals(self, count: int) -> None:
        self.ledger.submitted += count
        adjust(self.ledger.tally(ENTRY).held, Place.READY, count)

    def load(self, query: Prepared | Executable, **parameters: Any) -> list[Row]:
        if isinstance(query, Prepared):
            found = query.fetch(self.conn, this=self.name, **parameters)
        else:
            found = self.conn.execute(query, {"this": self.name, **parameters}).all()
        return [Row.of(tuple(stored)) for stored in found]

    def end(self, row: Row, status: Status) -> None:
        row.status, row.finished_at, row.workflow_id = status, self.now, None
        row.place = Place.DEAD if status is Status.FAILURE else Place.DONE
        timing = self.ledger.ended.get(status) or self.ledger.ended.setdefault(status, Timing())
        timing.add(max(0, self.now - row.submitted_at))
        self.ledger.count_end(self.now)
        self._ended.append(row.id)

    def save(self, rows: Collection[Row]) -> None:
        """Write what changed, keep the counts true, and keep each ordering key's head free."""
        by_change = defaultdict[tuple[bool, ...], list[Sequence[Any]]](list)
        before, after = Counter(row.stored[1:4] for row in rows), Counter[Sequence[Any]]()
        for row in rows:
            values = values_of(row)
            by_change[tuple(map(ne, row.stored, values))].append(values)
            after[values[1:4]] += 1
            row.stored = values
        for changed, group in by_change.items():
            if any(changed):
                written = (True, *changed[1:])
                names = tuple(compress(COLUMNS, written))
                records = [dict(zip(names, compress(v, written), strict=True)) for v in group]
                update_each(self.conn, messages, records)
        if any(place == Place.READY for _, place, _ in after):
            self.hint(topics.ready)
        after.subtract(before)
        for (stage, place, error_type), change in after.items():
            self._count(stage or ENTRY, place, error_type, change)
        if keys := {row.ordering_key for row in rows if row.place == Place.DONE} - {None}:
            heads = self.load(_BLOCKED_HEADS, keys=array(keys))
            for head in heads:
                head.place = Place.READY
            self.save(heads)

    def block_followers(self, dead: Row) -> None:
        """Take the later messages of a dead letter's key out of its workflow."""
        rows = self.load(_FOLLOWERS, workflow=dead.workflow_id, key=dead.ordering_key, seq=dead.seq)
        for row in rows:
            row.place, row.workflow_id = Place.BLOCKED, None
        self.unclaim(rows)
        self.save(rows)

    def unclaim(self, rows: Collection[Row]) -> None:
        """From now on, an ack of these messages is refused."""
        seqs = {row.seq for row in rows}
        for claim in self.ledger.claims.values():
            claim.seqs = [seq for seq in claim.seqs if seq not in seqs]

    def nudge(self, workflow_ids: Collection[str | None]) -> None:
        """Have these workflows told that their messages changed."""
        if ids := [one for one in workflow_ids if one]:
            these = workflows.update().where(workflows.c.id.in_(ids))
            self.conn.execute(these.values(nudges=workflows.c.nudges + 1))
            hint(self.conn, topics.NUDGED)

    def _count(self, stage: str, place: str, error_type: str, change: int) -> None:
        if place != Place.DONE:
            adjust(self.ledger.tally(stage).held, place, change)
        if place == Place.DEAD:
            adjust(self.ledger.tally(stage).causes, error_type, change)


def locked(
    conn: Connection,
    name: str,
    work: Callable[Concatenate[Transaction, P], T],
    /,
    *args: P.args,
    **kwargs: P.kwargs,
) -> T:
    tx = Transaction(conn, name, lock=True)
    result = work(tx, *args, **kwargs)
    tx.close()
    return result
