"""Removing the data of messages that have left the queue, from every table that holds some.

Each function here removes more than the one before: a redaction their contents, the deletion of a
dead letter all but what recognises a repeat or leads an erasure to it, and an erasure all but ids,
statuses and times. A deletion alone leaves notices whole, so that subscribers miss no failure.
"""

from collections.abc import Sequence

from sqlalchemy import (
    BindParameter,
    Connection,
    Double,
    Text,
    bindparam,
    case,
    exists,
    func,
    select,
)

from ecluse.db.dialect import Among, spelled
from ecluse.db.idempotency import answers
from ecluse.db.prepared import Prepared
from ecluse.db.rows import Given
from ecluse.pipelines.running.message import Message
from ecluse.pipelines.store.changes.transaction import Transaction
from ecluse.pipelines.store.flows.settling import settle
from ecluse.pipelines.store.rows import audit, family, keys, notices, tables, terms, values
from ecluse.pipelines.store.rows.counters import Kind
from ecluse.pipelines.store.rows.keys import KeyKind
from ecluse.pipelines.store.rows.tables import (
    THIS,
    attempts,
    key_starts,
    lanes,
    messages,
    missed_signals,
    signals,
)
from ecluse.pipelines.store.submitting.schedules import schedule_id

# A replay of a deleted item's parent reads these. They hold ids and stages' names, and no data.
_FOR_REPLAYS = ("kept_keys", "standing", "replaces", "choices", "bound")

_m, _a, _l = messages.c, attempts.c, lanes.c
_SEQS: BindParameter[list[int]] = bindparam("seqs")
_KEYS: BindParameter[list[str]] = bindparam("keys")
_THESE = messages.update().where(Among(_m.seq, _SEQS))
_DROP_INPUTS = Prepared(tables.inputs.delete().where(Among(tables.inputs.c.seq, _SEQS)))

# A failure's JSON has its type first. It is cut there, so that no traceback need be read.
_Position = spelled("strpos({all})", "instr({all})")
_TYPE = func.substr(_a.failure, 1, _Position(_a.failure, '"message":') - 1, type_=Text)
_BLANK_ERRORS = Prepared(
    attempts.update()
    .where(Among(_a.seq, _SEQS), _a.failure.is_not(None))
    .values(failure=_TYPE.concat('"message":"redacted","traceback":null}'))
)
# A workflow's id holds its execution's.
_BLANK_WORKFLOWS = Prepared(attempts.update().where(Among(_a.seq, _SEQS)).values(workflow_id=None))

# A short payload could be guessed from its digest.
_BLANK_DIGESTS = Prepared(_THESE.values(digests=None))
_BLANKS = {"digests": None, "trace": None, "fairness_key": ""} | dict.fromkeys(tables.LISTED_KEYS)
_MARK_DELETED = Prepared(_THESE.values(_BLANKS))
_IS_NAMED = _m.position.is_not(None) | _m.map.is_not(None)
# A tick's key has only a schedule's name and a time. Without it, a backfill would run it again.
_TICKS = bindparam("ticks", type_=Text)
_IS_TICK = func.substr(_m.dedupe_key, 1, func.length(_TICKS)) == _TICKS
_MARK_ERASED = Prepared(
    _THESE.values(
        **_BLANKS,
        dedupe_key=case((_IS_TICK, _m.dedupe_key)),
        position=None,
        execution_id=case((_IS_NAMED, None), else_=_m.execution_id),
        erased_at=bindparam("now", type_=Double),
    )
)

# A signal goes with the last of the messages that it may have served. One that is kept for a
# message which has yet to wait is not theirs.
_s, _ENDED = signals.c, Given(signals.c.key, _m.finished_at)
_MAY_HAVE_SERVED = (
    _m.submitted_at <= func.coalesce(_s.used_at, _s.sent_at),
    _s.is_late | (func.coalesce(_m.finished_at, _s.sent_at) >= _s.sent_at),
)
_WAS_THEIRS = exists().where(
    _ENDED.c.key == _s.key, _s.is_late | (_ENDED.c.finished_at >= _s.sent_at)
)
_DROP_SIGNALS = Prepared(
    signals.delete()
    .where(_s.pipeline == THIS, Among(_s.key, _KEYS))
    .where(_WAS_THEIRS, ~keys.is_held(KeyKind.SIGNAL, _s.key, *_MAY_HAVE_SERVED))
    .returning(_s.used_at)
)
_DROP_MISSED = Prepared(
    missed_signals.delete().where(
        missed_signals.c.pipeline == THIS,
        Among(missed_signals.c.key, _KEYS),
        ~keys.is_held(KeyKind.SIGNAL, missed_signals.c.key),
    )
)

_OF_KEYS = (_l.pipeline == THIS, Among(_l.fairness_key.concat(""), _KEYS))
_DROP_LANES = Prepared(lanes.delete().where(*_OF_KEYS, _l.ready == 0, _l.waiting == 0))
_DROP_STARTS = Prepared(
    key_starts.delete().where(
        key_starts.c.pipeline == THIS,
        Among(key_starts.c.fairness_key.concat(""), _KEYS),
        key_starts.c.fairness_key.not_in(select(_l.fairness_key).where(*_OF_KEYS)),
    )
)
_DROP_ANSWERS = Prepared(
    answers.delete().where(
        answers.c.scope == bindparam("of_scope"),
        Among(answers.c.key, _KEYS),
        ~keys.is_held(KeyKind.IDEMPOTENCY, answers.c.key),
    )
)


def remove_contents(conn: Connection, seqs: Sequence[int], *, but: Sequence[str]) -> None:
    """Remove messages' values `but` those of some names, their kept inputs and their errors."""
    values.redact(conn, seqs, but)
    for statement in (_DROP_INPUTS, _BLANK_ERRORS):
        statement.defer(conn, [{"seqs": list(seqs)}])


def remove_signals(tx: Transaction, seqs: Sequence[int]) -> None:
    """Remove the signals that these messages waited for, but those that others have had too."""
    if not (waited := keys.take(tx.conn, seqs, KeyKind.SIGNAL)):
        return
    ends = dict(tx.conn.execute(select(_m.seq, _m.finished_at).where(_m.seq.in_(seqs))).all())
    these = {"this": tx.name, "keys": list({key for _, key in waited})}
    ended = _ENDED.bind(tx.conn, [(key, ends[seq] or tx.now) for seq, key in waited])
    _DROP_MISSED.defer(tx.conn, [these])
    unused = sum(used_at is None for (used_at,) in _DROP_SIGNALS.fetch(tx.conn, **these, **ended))
    tx.counts.tally("", Kind.KEPT_SIGNALS, count=-unused)


def redact(conn: Connection, seqs: Sequence[int]) -> None:
    """Remove the contents of these messages. Their metadata and keys stay."""
    remove_contents(conn, seqs, but=["metadata"])
    notices.redact(conn, seqs)
    _BLANK_DIGESTS.defer(conn, [{"seqs": list(seqs)}])


def delete(tx: Transaction, found: Sequence[Message]) -> None:
    """Remove the data of deleted dead letters, or of their items.

    The index of their metadata stays, so that an erasure still finds their keys and approvals.
    An item keeps the digests of its choices while a replay of a parent could be held to them.
    """
    if asking := [message.seq for message in found if message.map and message.approval_id]:
        terms.add_asking_items(tx.saved(), asking)
    replayable = family.within_unfinished(tx.saved(), found)
    if held := [message for message in found if message.seq in replayable]:
        _remove_data(tx, held, but=(*_FOR_REPLAYS, "digests"))
    if others := [message for message in found if message.seq not in replayable]:
        _remove_data(tx, others, but=_FOR_REPLAYS)
    _MARK_DELETED.defer(tx.conn, [{"seqs": [message.seq for message in found]}])


def erase(tx: Transaction, found: Sequence[Message]) -> None:
    """Remove all the data and keys of these messages. A repeat of one is then a new message."""
    seqs = _remove_data(tx, found, but=())
    notices.erase(tx.conn, seqs)
    terms.remove(tx.conn, seqs)
    _MARK_ERASED.defer(tx.conn, [{"seqs": seqs, "now": tx.now, "ticks": schedule_id(tx.name, "")}])
    if named := [message for message in found if message.named or message.map]:
        _BLANK_WORKFLOWS.defer(tx.conn, [{"seqs": [message.seq for message in named]}])
        audit.forget_executions(tx.conn, tx.name, {m.execution_id or "" for m in named})
    if used := {key for _, key in keys.take(tx.conn, seqs, KeyKind.IDEMPOTENCY)}:
        these = {"this": tx.name, "of_scope": f"submit/{tx.name}", "keys": list(used)}
        _DROP_ANSWERS.defer(tx.conn, [these])


def _remove_data(tx: Transaction, found: Sequence[Message], but: Sequence[str]) -> list[int]:
    settle(tx)  # Whatever follows from a message's end may still read its values, or copy them.
    conn, seqs = tx.saved(), [message.seq for message in found]
    remove_contents(conn, seqs, but=but)
    remove_signals(tx, seqs)
    if fairness_keys := {message.fairness_key for message in found} - {""}:
        for statement in (_DROP_LANES, _DROP_STARTS):
            statement.defer(conn, [{"this": tx.name, "keys": list(fairness_keys)}])
    return seqs
