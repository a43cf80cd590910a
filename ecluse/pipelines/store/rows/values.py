"""What messages carry: JSON texts, by name. Only this module knows how they are stored.

A large text that many messages have in common, such as the state that a map's items inherit or the
data of a signal, is stored once in `shared_values`. Their own rows then hold only its id.
"""

import hashlib
from collections import defaultdict
from collections.abc import Callable, Collection, Mapping, Sequence

from pydantic_core import from_json
from sqlalchemy import Connection, bindparam, exists, func, select

from ecluse.db.dialect import Among, Bytes
from ecluse.db.prepared import Prepared
from ecluse.db.rows import BulkInsert, Gathered, InSubquery, in_chunks
from ecluse.pipelines.running.message import EMPTY, INHERITED, Message
from ecluse.pipelines.running.states import State
from ecluse.pipelines.store.rows import keys, secret_fields
from ecluse.pipelines.store.rows.keys import KeyKind
from ecluse.pipelines.store.rows.tables import messages, round_values, shared_values, values

# A shorter text is not worth sharing.
SHARED_FROM = 4096

_m, _v, _s = messages.c, values.c, shared_values.c
_THESE = Among(_v.seq, bindparam("seqs"))
_PAYLOAD = select(_v.json).where(_v.seq == _m.seq, _v.name == "payload")
_OTHERS = select(Gathered(_v.name, _v.json, _v.shared)).where(
    _v.seq == _m.seq, _v.name != "payload"
)

# Columns for a query of `messages`. The payload has its own, in which it needs no escaping.
PAYLOAD = _PAYLOAD.scalar_subquery().label(None)
OTHERS = _OTHERS.scalar_subquery().label(None)
PAYLOAD_BYTES = _PAYLOAD.with_only_columns(Bytes(_v.json)).scalar_subquery()

_SHARED_IDS = select(_v.shared).where(_THESE).scalar_subquery()
_SHARED = Prepared(select(_s.id, _s.json).where(InSubquery(_s.id, _SHARED_IDS)))
_NAMED = Prepared(
    select(_v.seq, _v.name, _v.json, _v.shared).where(
        _THESE, Among(_v.name, bindparam("names")), Bytes(_v.json) <= bindparam("most_bytes")
    )
)
_SHARED_BY_IDS = Prepared(select(_s.id, _s.json).where(Among(_s.id, bindparam("ids"))))
_PAYLOAD_SIZES = Prepared(select(_v.seq, Bytes(_v.json)).where(_THESE, _v.name == "payload"))
_SIZES = Prepared(select(_v.seq, func.sum(Bytes(_v.json))).where(_THESE).group_by(_v.seq))
_SET = BulkInsert(values, ("seq", "name", "json", "shared"), replace=True)
# Setting `stored_at` again locks a value that exists, so that nobody removes it before our commit.
_SHARE = BulkInsert(shared_values, ("id", "stored_at", "json"), replace=True, kept=["json"])
_SET_ASIDE = BulkInsert(round_values, replace=True)
_RECALL = Prepared(
    round_values.delete()
    .where(round_values.c.seq == bindparam("of"), round_values.c.round == bindparam("name"))
    .returning(round_values.c.json)
)
_REMOVE = [
    Prepared(table.delete().where(Among(table.c.seq, bindparam("seqs"))))
    for table in (values, round_values)
]
_IS_UNUSED = ~exists().where(_v.shared == _s.id, _v.shared.is_not(None))


def size_of(carried: Mapping[str, str]) -> int:
    """Return about how much memory these values take once they are loaded."""
    return sum(map(len, carried.values()))


def ask_for_shared(conn: Connection, seqs: Sequence[int]) -> Callable[[], dict[str, str]]:
    """Send for these messages' shared values. The function returned gives them by id."""
    answer = _SHARED.send(conn, seqs=list(seqs)) if seqs else None
    return lambda: dict(answer().rows) if answer else {}


def parse(payload: str, others: str | None, shared: Callable[[str], str]) -> dict[str, str]:
    """Return a message's values, from its `PAYLOAD` and `OTHERS`. `shared` gives a text by id."""
    found = {name: shared(id) if id else text for name, text, id in from_json(others or "[]")}
    found["payload"] = payload
    return found


def read_named(
    conn: Connection, seqs: Sequence[int], names: Collection[str], most_bytes: int = 2**31 - 1
) -> defaultdict[int, dict[str, str]]:
    """Return, by `seq`, only the values of these names, and only those up to this size."""
    rows = _NAMED.fetch(conn, seqs=list(seqs), names=list(names), most_bytes=most_bytes)
    ids = list({id for *_, id in rows if id})
    shared = dict(_SHARED_BY_IDS.fetch(conn, ids=ids)) if ids else {}
    found = defaultdict[int, dict[str, str]](dict)
    for seq, name, text, id in rows:
        found[seq][name] = shared[id] if id else text
    return found


def payload_sizes(conn: Connection, seqs: Sequence[int]) -> dict[int, int]:
    """Return, by `seq`, the size of each message's payload."""
    return dict(_PAYLOAD_SIZES.fetch(conn, seqs=list(seqs))) if seqs else {}


def sizes(conn: Connection, seqs: Sequence[int]) -> dict[int, int]:
    """Return, by `seq`, the size of all that each message carries and does not share."""
    return {seq: int(size) for seq, size in _SIZES.fetch(conn, seqs=list(seqs))} if seqs else {}


class UnsavedValues:
    """Collects the values that one transaction changes, and writes them together."""

    def __init__(self, conn: Connection, pipeline: str, now: float) -> None:
        self._conn, self._pipeline, self._now = conn, pipeline, now
        self._changed: dict[tuple[int, str], tuple[int, str, str, str | None]] = {}
        # The id of each text that this transaction has shared.
        self._ids: dict[str, str] = {}
        self._rounds: dict[tuple[int, str], str] = {}

    def set(self, message: Message, changes: Mapping[str, str]) -> None:
        """Change values of this copy of a message, and keep its `size` true."""
        known = message.values
        for name, text in changes.items():
            absent = None if name == "payload" else EMPTY  # Even an empty payload has a row.
            # An equal text may still name secret fields that the stored one did not.
            if known is None or type(text) is not str or known.get(name, absent) != text:
                if len(text) >= SHARED_FROM and _is_common(message, name):
                    self._changed[message.seq, name] = (message.seq, name, "", self._share(text))
                else:
                    self._changed[message.seq, name] = (message.seq, name, text, None)
        if known is None:
            message.size += size_of(changes)
        else:
            message.values = known = {**known, **changes}
            message.size = sum(map(len, known.values()))

    def set_aside(self, message: Message, round: str, text: str) -> None:
        """Keep a text for a round of a message's loop, apart from what the message carries."""
        self._rounds[message.seq, round] = text

    def recall(self, message: Message, round: str) -> str:
        """Remove and return the text that was set aside for a round."""
        text = self._rounds.pop((message.seq, round), None)
        return text or _RECALL.fetch(self._conn, of=message.seq, name=round)[0][0]

    def save(self) -> None:
        """Write the changes, and have the secret fields in them masked from now on."""
        if self._rounds:
            rounds, self._rounds = [(*key, text) for key, text in self._rounds.items()], {}
            for some in in_chunks(rounds, (len(row[2]) for row in rounds)):
                _SET_ASIDE.defer(self._conn, some)
        if not self._changed:
            return
        rows, self._changed = list(self._changed.values()), {}
        texts = [row[2] for row in rows]
        secret_fields.learn_from(self._conn, self._pipeline, texts)
        for chunk in in_chunks(rows, map(len, texts)):
            _SET.defer(self._conn, chunk)
        if self._ids:  # An erasure must find a shared value even after it has been replaced.
            shared = [(seq, id) for seq, _, _, id in rows if id]
            keys.add(self._conn, self._pipeline, KeyKind.SHARED, shared)

    def _share(self, text: str) -> str:
        secret_fields.learn_from(self._conn, self._pipeline, [text])
        if text not in self._ids:
            id = self._ids[text] = hashlib.sha256(f"{self._pipeline} {text}".encode()).hexdigest()
            _SHARE.defer(self._conn, [(id, self._now, text)])
        return self._ids[text]


def remove(conn: Connection, seqs: Sequence[int]) -> None:
    """Delete all the values of these messages. `remove_unused` deletes the shared ones later."""
    for statement in _REMOVE:
        statement.defer(conn, [{"seqs": list(seqs)}])


def redact(conn: Connection, seqs: Sequence[int], but: Collection[str]) -> None:
    """Delete these messages' values `but` those of some names, with what only they still share."""
    these = (_v.seq.in_(seqs), _v.name.not_in(["payload", *but]))
    ids = {*conn.scalars(values.delete().where(*these).returning(_v.shared))} - {None}
    conn.execute(values.update().where(_v.seq.in_(seqs), _v.name == "payload").values(json="null"))
    conn.execute(round_values.delete().where(round_values.c.seq.in_(seqs)))
    ids |= {id for _, id in keys.take(conn, seqs, KeyKind.SHARED)}
    _remove_unused(conn, ids)


def remove_unused(conn: Connection, most: int, after: str) -> str:
    """Look at some shared values, and delete those that no message has any more.

    Returns the `after` of the next call, which is empty once all have been looked at.
    """
    ids = conn.scalars(select(_s.id).where(_s.id > after).order_by(_s.id).limit(most)).all()
    _remove_unused(conn, ids)
    return ids[-1] if len(ids) == most else ""


def _remove_unused(conn: Connection, ids: Collection[str]) -> None:
    if not ids:
        return
    # The lock comes first, so that the deletion sees the rows of whoever has just shared a value.
    these = select(_s.id).where(_s.id.in_(list(ids)), _IS_UNUSED)
    if locked := conn.scalars(these.with_for_update(skip_locked=True)).all():
        conn.execute(shared_values.delete().where(_s.id.in_(locked), _IS_UNUSED))


def _is_common(message: Message, name: str) -> bool:
    """Say whether other messages are likely to carry the same text under this name."""
    if name == "received":
        return message.state == State.LISTENING
    return message.map is not None and name.partition(" ")[0] in INHERITED
