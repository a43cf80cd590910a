"""The index of messages' metadata: a number for each top-level field that is a text or an integer.

A search finds items through the message that they came from. An item has rows of its own only if it
has asked for an approval and its metadata has gone, so that an erasure can find that approval.
"""

import hashlib
from collections import defaultdict
from collections.abc import Iterable, Sequence

from pydantic_core import from_json
from sqlalchemy import Connection, bindparam, func, select

from ecluse.db.dialect import Among
from ecluse.db.prepared import Prepared
from ecluse.db.rows import Given
from ecluse.pipelines.store.rows import values
from ecluse.pipelines.store.rows.tables import messages, terms

_m = messages.c
# Unlike a bare column, this leads no planner to the index of all messages that have an approval.
_HAS_ASKED = func.coalesce(_m.approval_id, "") != ""
_NEW = Given(_m.id, terms.c.term)
# An outer join, with a condition that does not make it an inner one, fixes the planner's order.
_ADD = Prepared(
    terms.insert().from_select(
        ["seq", "term", "submitted_at"],
        select(_m.seq, _NEW.c.term, _m.submitted_at)
        .outerjoin_from(_NEW.c.id.table, messages, _m.id == _NEW.c.id)
        .where(func.coalesce(_m.seq, 0) > 0),
    )
)
_ASKING = (Among(_m.seq, bindparam("seqs")), _HAS_ASKED)
_ASKING_ITEMS = Prepared(select(_m.seq, _m.id, _m.pipeline).where(*_ASKING, _m.item.is_not(None)))
_OF_ASKING = Prepared(select(_m.id, terms.c.term).where(*_ASKING, terms.c.seq == _m.seq))
_REMOVE = Prepared(terms.delete().where(Among(terms.c.seq, bindparam("seqs"))))


def term(pipeline: str, name: str, value: str | int) -> int:
    """Return the number that stands for a field and its value. 42 and "42" have the same."""
    text = f"{pipeline} {len(name)} {name} {value}".encode(errors="surrogatepass")
    return int.from_bytes(hashlib.blake2b(text, digest_size=8).digest(), signed=True)


def add(conn: Connection, pipeline: str, metadata: Iterable[tuple[str, str]]) -> None:
    """Index new messages, each given as its id and its metadata's JSON. Unknown ids are skipped."""
    rows = [
        (id, term(pipeline, name, value))
        for id, text in metadata
        for name, value in from_json(text).items()
        if type(value) in (str, int)
    ]
    if rows:
        _ADD.defer(conn, [_NEW.bind(conn, rows)])


def add_asking_items(conn: Connection, seqs: Sequence[int]) -> None:
    """Index those of these messages that are items with an approval, before their metadata goes."""
    if items := _ASKING_ITEMS.fetch(conn, seqs=list(seqs)):
        found = values.read_named(conn, [seq for seq, *_ in items], ["metadata"])
        for seq, id, pipeline in items:
            add(conn, pipeline, [(id, text) for text in found[seq].values()])


def of_asking(conn: Connection, seqs: Sequence[int]) -> dict[str, list[int]]:
    """Return, by id, the terms of those of these messages that have asked for an approval."""
    add_asking_items(conn, seqs)
    found = defaultdict[str, list[int]](list)
    for id, one in _OF_ASKING.fetch(conn, seqs=list(seqs)):
        found[id].append(one)
    return found


def remove(conn: Connection, seqs: Sequence[int]) -> None:
    """Take these messages out of the index."""
    _REMOVE.defer(conn, [{"seqs": list(seqs)}])
