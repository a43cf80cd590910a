"""Signals: each ends the waits for its key, or is kept for a message that has yet to wait.

Every signal is stored first, and `_serves` alone says which message it is for. So the answer is the
same whether the message or the signal came first, and however many slices a delivery takes.
A wait in a loop remembers what it has `_Heard`, so that no signal ends it in two rounds.
"""

import math
from collections import defaultdict
from collections.abc import Collection, Sequence
from typing import Any, NamedTuple

from pydantic import BaseModel, Field
from pydantic_core import from_json, to_json
from sqlalchemy import (
    Connection,
    Double,
    Integer,
    Text,
    bindparam,
    cast,
    func,
    select,
    tuple_,
    union_all,
)

from ecluse.db.dialect import Among, Bytes, epoch
from ecluse.db.prepared import Prepared
from ecluse.db.rows import BulkInsert, Given
from ecluse.errors import NotFound, QueueFull
from ecluse.pipelines.definition.waits import find_wait
from ecluse.pipelines.running.message import Message
from ecluse.pipelines.running.outcomes import Signalled
from ecluse.pipelines.running.states import State
from ecluse.pipelines.store.changes.follow_ups import Listening, SignalMissed
from ecluse.pipelines.store.changes.jobs import DeliverSignals, Slice
from ecluse.pipelines.store.changes.transaction import Transaction
from ecluse.pipelines.store.changes.transitions import resume
from ecluse.pipelines.store.rows import keys as message_keys
from ecluse.pipelines.store.rows import secret_fields, values
from ecluse.pipelines.store.rows.audit import parse_author
from ecluse.pipelines.store.rows.counters import Kind, read_counters
from ecluse.pipelines.store.rows.messages import QUEUED
from ecluse.pipelines.store.rows.tables import (
    THIS,
    in_state,
    messages,
    missed_signals,
    queue,
    signals,
)

MAX_KEPT = 100_000
MAX_SIGNAL_BYTES = 256 * 2**10

_s, _q, _m, _missed = signals.c, queue.c, messages.c, missed_signals.c
_SINCE, _KEY = bindparam("since", type_=Double), bindparam("key", type_=Text)
_OF_KEYS = (_s.pipeline == THIS, Among(_s.key, bindparam("keys")))
_OF_STAGES = Among(_s.stage, bindparam("stages"))
_SAME = Prepared(select(_s.stage).where(*_OF_KEYS, _OF_STAGES, _s.digest == bindparam("digest")))
_LAST_USED = Prepared(select(func.max(_s.used_at)).where(*_OF_KEYS, _OF_STAGES))
# The signals that may serve a message which was submitted at `since`, without their data. The
# concatenation keeps planners from the primary key, which leads to all that a key has ever had.
_SIGNALS = select(
    *_s["key", "stage", "digest", "sent_at", "used_at", "is_late", "author"],
    Bytes(_s.json).label("size"),
).where(_s.pipeline.concat("") == THIS, _OF_KEYS[1])
_STORED = Prepared(
    union_all(_SIGNALS.where(_s.used_at.is_(None)), _SIGNALS.where(_s.used_at >= _SINCE))
)
_THESE = Given(_s.key, _s.stage, _s.digest)
_IS_THESE = tuple_(*signals.primary_key).in_(select(cast(THIS, Text), *_THESE.c))
_DATA = Prepared(select(_s.key, _s.stage, _s.digest, _s.json).where(_IS_THESE))
_USE = Prepared(signals.update().where(_IS_THESE).values(used_at=bindparam("now")))
_ADD = BulkInsert(
    signals,
    ("pipeline", "key", "stage", "digest", "json", "sent_at", "used_at", "is_late", "author"),
)

_WAITS_FOR_KEY = (in_state(State.LISTENING), _q.signal_key == _KEY)
_LISTENING = Prepared(
    QUEUED.where(*_WAITS_FOR_KEY, _q.seq > bindparam("after"))
    .order_by(_q.seq)
    .limit(bindparam("most", type_=Integer))
)
_STARTED_AT = select(func.coalesce(_m.restarted_at, _m.submitted_at)).where(_m.seq == _q.seq)
_COUNT = Prepared(
    select(func.count(), func.count().filter(_q.due_at < bindparam("now")))
    .where(_q.pipeline == THIS, *_WAITS_FOR_KEY, Among(_q.stage.concat(""), bindparam("stages")))
    .where((cast(_SINCE, Double) == 0) | (_STARTED_AT.scalar_subquery() > cast(_SINCE, Double)))
)
_NOTE_MISSED = BulkInsert(missed_signals, ("pipeline", "key", "stage", "missed_at"), replace=True)
_TAKE_MISSED = Prepared(
    missed_signals.delete()
    .where(_missed.pipeline == THIS, _missed.key == _KEY, Among(_missed.stage, bindparam("stages")))
    .returning(_missed.stage)
)


class SignalReceipt(BaseModel):
    """What became of a signal."""

    woken: int = Field(description="How many messages it woke. If none, it is kept.")
    repeat: bool = Field(description="It had been sent before, and had no effect.")


class _Heard(NamedTuple):
    """When the last signal that ended a wait was first used, and the digests of those used then."""

    at: float = 0
    digests: Sequence[str] = ()

    def includes(self, signal: Any) -> bool:
        is_earlier = (used_at := signal.used_at or math.inf) < self.at
        return is_earlier or (used_at == self.at and signal.digest in self.digests)

    def after(self, signal: Any, now: float) -> "_Heard":
        at = signal.used_at or now
        return _Heard(at, [*self.digests, signal.digest] if at == self.at else [signal.digest])


def send(tx: Transaction, stage: str, key: str, data: str, digest: str) -> SignalReceipt:
    """Store a signal, and wake the first slice of its messages. A repeat has the same `digest`."""
    waits = [one.names for one in tx.definition.stages if one.kind == "wait"]
    names = find_wait(waits, stage, NotFound)
    these: dict[str, Any] = {"this": tx.name, "stages": list(names)}
    same = _SAME.send(tx.conn, keys=[key], digest=digest, **these)
    served_until = 0  # An earlier signal that is still being delivered serves those before this.
    if any(isinstance(job, DeliverSignals) and job.key == key for job in tx.jobs):
        served_until = _LAST_USED.fetch(tx.conn, keys=[key], **these)[0][0] or 0
    [(waiting, overdue)] = _COUNT.fetch(
        tx.saved(), key=key, now=tx.now, since=served_until, **these
    )
    if same().rows:
        return SignalReceipt(woken=0, repeat=True)
    missed, woken = _TAKE_MISSED.send(tx.conn, key=key, **these), waiting - overdue
    if not woken:
        _count_as_kept(tx)
    secret_fields.learn_from(tx.conn, tx.name, [data])
    used_at, is_late = tx.now if woken else None, not woken and bool(overdue or missed().rows)
    author = tx.author and tx.author.stored
    _ADD.defer(tx.conn, [(tx.name, key, names[0], digest, data, tx.now, used_at, is_late, author)])
    if woken:
        deliver_some(tx, DeliverSignals(key=key), Slice.of_job())
    return SignalReceipt(woken=woken, repeat=False)


def deliver_some(tx: Transaction, job: DeliverSignals, part: Slice) -> None:
    """Carry out as much of a delivery as the slice takes, and record the rest."""
    found = tx.load(_LISTENING, key=job.key, after=job.after, most=part.rows)
    if len(found) == part.rows:
        _deliver_later(tx, {job.key: found[-1].seq})
    part.take(0, rows=len(deliver(tx, found, part)))


def deliver_kept(tx: Transaction, begun: Sequence[Listening]) -> None:
    """Note the keys of messages that have just begun to wait. Wake those whose signal has come."""
    listening = [one.message for one in begun if one.message.state == State.LISTENING]
    awaited = [(message.seq, message.signal_key or "") for message in listening]
    message_keys.add(tx.conn, tx.name, message_keys.KeyKind.SIGNAL, awaited)
    deliver(tx, listening, Slice())


def deliver(tx: Transaction, listening: Sequence[Message], part: Slice) -> list[Message]:
    """Give each message the first stored signal that serves it, and return those that have none.

    A job wakes those that do not fit in the slice.
    """
    heard = _read_heard(tx, listening)
    stored, served, unserved = _stored(tx, listening, heard), [], []
    for message in listening:
        new = (one for one in stored[message.signal_key] if not heard[message.seq].includes(one))
        signals = (one for one in new if _serves(tx, one, message))
        if signal := next(signals, None):
            served.append((message, signal))
        else:
            unserved.append(message)
    if first_used := {_id(signal) for _, signal in served if signal.used_at is None}:
        _USE.defer(
            tx.conn, [{"this": tx.name, "now": tx.now, **_THESE.bind(tx.conn, [*first_used])}]
        )
        tx.counts.tally("", Kind.KEPT_SIGNALS, count=-len(first_used))
    unread = {_id(signal): signal.size for _, signal in served}  # Each one's data counts once.
    now = part.first_of(served, lambda pair: tx.load_size(pair[0]) + unread.pop(_id(pair[1]), 0))
    later = sorted(served[len(now) :], key=lambda pair: -pair[0].seq)
    _deliver_later(tx, {signal.key: message.seq - 1 for message, signal in later})
    if now:
        wanted = _THESE.bind(tx.conn, list({_id(signal) for _, signal in now}))
        data = {_id(row): row.json for row in _DATA.fetch(tx.conn, this=tx.name, **wanted)}
        for message, signal in (pair for pair in now if pair[0].visit):
            text = to_json(heard[message.seq].after(signal, tx.now)).decode()
            tx.set_values(message, {_heard_name(message): text})
        for author in dict.fromkeys(signal.author for _, signal in now):
            with tx.acting_as(parse_author(author) if author else None):
                resume(
                    tx, [(m, Signalled(data[_id(one)])) for m, one in now if one.author == author]
                )
    return unserved


def note_missed(tx: Transaction, missed: Sequence[SignalMissed]) -> None:
    """Record that the next signal of each of these keys is late, unless it has come already."""
    since, came_at = min(one.at for one in missed), defaultdict[tuple[str, str], float](float)
    for signal in _STORED.fetch(
        tx.conn, this=tx.name, keys=[*{m.key for m in missed}], since=since
    ):
        for name in _names(tx, signal.stage):
            came_at[signal.key, name] = max(came_at[signal.key, name], signal.sent_at)
    unanswered = {(m.key, m.stage) for m in missed if came_at[m.key, m.stage] <= m.at}
    _NOTE_MISSED.defer(tx.conn, [(tx.name, *wait, tx.now) for wait in unanswered])


def pipelines_with_old(conn: Connection, seconds: float) -> list[str]:
    """Return one pipeline that has a signal older than this, if any has."""
    old = select(_s.pipeline).where(_s.sent_at < epoch(conn) - seconds)
    return list(conn.scalars(old.limit(1)))


def remove_old(tx: Transaction, seconds: float, most: int) -> None:
    """Forget some of the signals that are older than this."""
    key = signals.primary_key.columns
    old = select(*key).where(_s.sent_at < tx.now - seconds, _s.pipeline.concat("") == tx.name)
    removal = signals.delete().where(tuple_(*key).in_(old.limit(most))).returning(_s.used_at)
    tx.counts.tally("", Kind.KEPT_SIGNALS, count=-list(tx.conn.scalars(removal)).count(None))


def _serves(tx: Transaction, signal: Any, message: Message) -> bool:
    """Say whether a signal of a message's key is for that message.

    Once used, a signal serves only those that had started by then, so a key that is used again, or
    a replay after an undo, needs a new one. A late one serves none that was submitted after it.
    """
    return (
        message.stage in _names(tx, signal.stage)
        and signal.sent_at <= (message.due_at or math.inf)
        and (message.restarted_at or message.submitted_at) <= (signal.used_at or math.inf)
        and not (signal.is_late and message.submitted_at > signal.sent_at)
    )


def _read_heard(tx: Transaction, listening: Collection[Message]) -> dict[int, _Heard]:
    """Return, by `seq`, what the wait of each message has heard in earlier rounds."""
    heard = defaultdict[int, _Heard](_Heard)
    if names := {message.seq: _heard_name(message) for message in listening if message.visit}:
        found = values.read_named(tx.saved(), list(names), {*names.values(), "split_at"})
        for seq, its in found.items():  # An item has heard all that came before it was split off.
            heard[seq] = _Heard(*from_json(its.get(names[seq]) or f"[{its.get('split_at', 0)}]"))
    return heard


def _heard_name(message: Message) -> str:
    return f"heard at {message.stage}"


def _stored(
    tx: Transaction, listening: Collection[Message], heard: dict[int, _Heard]
) -> dict[str | None, list[Any]]:
    """Return the signals that may serve these messages, by key and oldest first."""
    by_key = defaultdict[str | None, list[Any]](list)
    if listening:
        keys = {message.signal_key for message in listening}
        since = min(max(m.restarted_at or m.submitted_at, heard[m.seq].at) for m in listening)
        found = _STORED.fetch(tx.conn, this=tx.name, keys=list(keys), since=since)
        for signal in sorted(found, key=lambda signal: (signal.sent_at, signal.used_at is None)):
            by_key[signal.key].append(signal)
    return by_key


def _deliver_later(tx: Transaction, after: dict[str, int]) -> None:
    """Have a job go on with each of these keys after this `seq`. A key has at most one job."""
    for job in tx.jobs if after else ():
        if isinstance(job, DeliverSignals) and job.key in after:
            job.after = min(job.after, after.pop(job.key))
    tx.jobs += [DeliverSignals(key=key, after=seq) for key, seq in after.items()]


def _count_as_kept(tx: Transaction) -> None:
    if read_counters(tx.conn, tx.name).total([""], Kind.KEPT_SIGNALS) >= MAX_KEPT:
        raise QueueFull(
            f"pipeline {tx.name!r} keeps {MAX_KEPT:,} signals that no message has waited for, "
            "and no more; check that their keys are right",
            code="too_many_signals",
        )
    tx.counts.tally("", Kind.KEPT_SIGNALS)


def _names(tx: Transaction, stage: str) -> tuple[str, ...]:
    known = tx.definition.by_name.get(stage)
    return known.names if known else (stage,)


def _id(signal: Any) -> tuple[str, str, str]:
    return signal.key, signal.stage, signal.digest
