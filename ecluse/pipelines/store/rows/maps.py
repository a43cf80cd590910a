"""The rows of `maps`, and of the `items` that a map has yet to release as messages."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass, fields
from operator import attrgetter

import orjson
from pydantic_core import from_json
from sqlalchemy import Connection, Integer, bindparam, select

from ecluse.db.dialect import Among
from ecluse.db.prepared import Prepared, send_ahead
from ecluse.db.rows import BulkInsert
from ecluse.pipelines.running.message import Message
from ecluse.pipelines.store.rows import secret_fields
from ecluse.pipelines.store.rows.tables import THIS, items, maps

# Unreleased items are stored in chunks of up to this many, and about this size.
_CHUNK_ITEMS = 1000
_CHUNK_CHARACTERS = 2**20


@dataclass(slots=True)
class Map:
    """Records one split of one message. A replay that splits it again makes another."""

    # The parent's id and its version at the split, with a slash between.
    id: str
    pipeline: str
    parent: int
    stage: str
    # The parent's priority with its sign changed, so that an index has the most urgent first.
    rank: int
    # How many items it has, how many of them were let into the queue, and how many are in it.
    size: int
    released: int = 0
    open: int = 0
    # The size of the outputs of the items that have passed.
    output_bytes: int = 0
    # Its items are being let in again, to be undone.
    undoing: bool = False
    # When a round last found no room for its items, or 0 if it has just been able to release some.
    refused_at: float = 0
    # The parent's visit to that stage, and when it was split.
    visit: str = ""
    split_at: float = 0

    @property
    def is_over(self) -> bool:
        """Whether all its items have been in the queue, and have left it."""
        return self.released == self.size and not self.open


_FIELDS = tuple(field.name for field in fields(Map))
_columns, _i = attrgetter(*_FIELDS), items.c
_MAPS = select(*maps.c[_FIELDS])
_BY_IDS = Prepared(_MAPS.where(Among(maps.c.id, bindparam("ids"))))
_BY_PARENTS = Prepared(
    _MAPS.where(Among(maps.c.parent, bindparam("seqs")), Among(maps.c.visit, bindparam("visits")))
)
_UNRELEASED = _MAPS.where(maps.c.pipeline == THIS, maps.c.released < maps.c.size).limit(
    bindparam("most", type_=Integer)
)
_MOST_URGENT = Prepared(_UNRELEASED.order_by(maps.c.rank, maps.c.parent))
_LONGEST_UNTRIED = Prepared(_UNRELEASED.order_by(maps.c.refused_at, maps.c.parent))
_SET = BulkInsert(maps, _FIELDS, replace=True)
_ADD_CHUNK = Prepared(items.insert())
_CHUNK_WITH = Prepared(
    select(_i.first, _i.json)
    .where(_i.map == bindparam("map"), _i.first <= bindparam("place", type_=Integer))
    .order_by(_i.first.desc())
    .limit(1)
)
_DROP_CHUNKS = Prepared(items.delete().where(Among(_i.map, bindparam("ids"))))


def by_ids(conn: Connection, ids: Collection[str]) -> list[Map]:
    """Return these maps."""
    return [Map(*row) for row in _BY_IDS.fetch(conn, ids=list(ids))] if ids else []


def of_parents(conn: Connection, seqs: Collection[int], visits: Collection[str]) -> list[Map]:
    """Return these messages' maps in these visits, at any stage and of any replay, oldest first."""
    rows = _BY_PARENTS.fetch(conn, seqs=list(seqs), visits=list(visits)) if seqs else []
    return sorted((Map(*row) for row in rows), key=lambda one: int(one.id.rpartition("/")[2]))


def latest(conn: Connection, parents: Iterable[Message]) -> list[Map]:
    """Return the latest map of each of these messages, at the stage and visit where it stands."""
    places = [(parent.seq, parent.stage, parent.visit) for parent in parents]
    theirs = of_parents(conn, {place[0] for place in places}, {place[2] for place in places})
    found = {(one.parent, one.stage, one.visit): one for one in theirs}
    return [found[place] for place in places if place in found]


def unreleased(conn: Connection, pipeline: str, most: int, *, is_all: bool) -> list[Map]:
    """Return some maps that have items to release: the most urgent, and those longest untried.

    The second kind gives every map its turn. It is not needed if the first `is_all` there are.
    """
    queries = [_MOST_URGENT] if is_all else [_MOST_URGENT, _LONGEST_UNTRIED]
    answers = [query.send(conn, this=pipeline, most=most) for query in queries]
    return list({row.id: Map(*row) for answer in answers for row in answer().rows}.values())


def save(conn: Connection, changed: Iterable[Map]) -> None:
    """Store these maps."""
    _SET.defer(conn, list(map(_columns, changed)))


def add_items(conn: Connection, one: Map, payloads: Sequence[str]) -> None:
    """Store the payloads of a new map's items."""
    secret_fields.learn_from(conn, one.pipeline, payloads)
    for first, chunk in _chunks(payloads):
        row = {"map": one.id, "first": first, "json": orjson.dumps(chunk).decode()}
        _ADD_CHUNK.defer(conn, [row])
        if first:  # Or all of a large map would be copied into the buffer.
            send_ahead(conn)


def next_items(conn: Connection, one: Map) -> list[str]:
    """Return the payloads of the items to release next, up to the end of their chunk."""
    [(first, text)] = _CHUNK_WITH.fetch(conn, map=one.id, place=one.released)
    payloads: list[str] = from_json(text)
    return payloads[one.released - first :]


def drop_items(conn: Connection, ids: Collection[str]) -> None:
    """Delete the stored payloads of these maps, which will release no more."""
    _DROP_CHUNKS.defer(conn, [{"ids": list(ids)}] if ids else [])


def _chunks(payloads: Sequence[str]) -> Iterator[tuple[int, Sequence[str]]]:
    first = size = 0
    for end, payload in enumerate(payloads, 1):
        size += len(payload)
        if end - first == _CHUNK_ITEMS or size >= _CHUNK_CHARACTERS or end == len(payloads):
            yield first, payloads[first:end]
            first, size = end, 0
