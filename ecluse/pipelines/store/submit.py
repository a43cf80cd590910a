"""Storing submitted messages."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from sqlalchemy import Connection, select

from ecluse.db.bulk import insert_new
from ecluse.errors import Conflict, QueueFull
from ecluse.pipelines.store import secret_fields, topics
from ecluse.pipelines.store.ledger import Place
from ecluse.pipelines.store.tables import messages
from ecluse.pipelines.store.transaction import COUNT_NEW, Transaction
from ecluse.pipelines.submission import Draft

_m = messages.c
_KNOWN = select(_m.id, _m.execution_id, _m.position, _m.dedupe_key, _m.digests)


class Receipt(NamedTuple):
    message_id: str
    execution_id: str | None


def submit(
    conn: Connection,
    pipeline: str,
    drafts: Sequence[Draft],
    ids: Sequence[str],
    execution_id: str | None = None,
    *,
    borrowed: bool = False,
    bounded: bool = True,
) -> list[Receipt]:
    """All or none. A repeat gets the receipt of the first message.

    A `borrowed` transaction may stay open for long, so it takes no lock and counts nothing.
    """
    shared = {"pipeline": pipeline, "place": Place.NEW if borrowed else Place.READY}
    records: list[dict[str, Any]] = [
        {"id": id, "payload": draft.payload, **shared}
        for id, draft in zip(ids, drafts, strict=True)
    ]
    if execution_id or any(d.dedupe_key or d.ordering_key or d.metadata for d in drafts):
        for position, (record, draft) in enumerate(zip(records, drafts, strict=True)):
            record |= _options(draft, execution_id, position)
    secret_fields.learn_from(conn, pipeline, (v for d in drafts for v in (d.payload, d.metadata)))
    # Before the lock: an insert may have to wait for an uncommitted twin.
    inserted = insert_new(conn, messages, records, "submitted_at")
    new = COUNT_NEW.send(conn, this=pipeline)
    tx = Transaction(conn, pipeline, lock=not borrowed)
    receipts = [Receipt(id, execution_id) for id in ids]
    if (stored := inserted()) < len(records):
        receipts = _first_receipts(conn, pipeline, drafts, receipts, execution_id)
    if stored:
        _check_room(tx, stored, new().rows[0][0] - (stored if borrowed else 0), bounded)
        tx.hint(topics.ready)
        if not borrowed:
            tx.count_arrivals(stored)
            tx.close()
    return receipts


def room(conn: Connection, pipeline: str) -> int:
    tx = Transaction(conn, pipeline)
    return _room(tx) - tx.count_new()


def _room(tx: Transaction) -> int:
    return tx.definition.first.options.queue_size - tx.entry_queue()


def _check_room(tx: Transaction, count: int, new: int, bounded: bool) -> None:
    if not tx.definition.enabled:
        raise Conflict(f"pipeline {tx.name!r} is disabled; enable it", code="pipeline_disabled")
    if bounded and count > (free := _room(tx) - new):
        first = tx.definition.first
        fits = count <= first.options.queue_size
        raise QueueFull(
            f"stage {first.name!r} of {tx.name!r} has room for {max(free, 0):,} messages, not "
            f"{count:,}; {'try again later' if fits else 'send fewer'}, or raise its queue_size",
            room=max(free, 0),
            queue_size=first.options.queue_size,
        )


def _options(draft: Draft, execution_id: str | None, position: int) -> dict[str, Any]:
    return {
        "execution_id": execution_id,
        "position": position if execution_id else None,
        "dedupe_key": draft.dedupe_key,
        "digests": " ".join(draft.digests) or None,
        "ordering_key": draft.ordering_key,
        "metadata": draft.metadata,
    }


def _first_receipts(
    conn: Connection,
    pipeline: str,
    drafts: Sequence[Draft],
    receipts: list[Receipt],
    execution_id: str | None,
) -> list[Receipt]:
    """Find the message that each repeat repeats, and make sure that it has the same content."""
    known = _KNOWN.where(_m.pipeline == pipeline)
    keys = [draft.dedupe_key for draft in drafts if draft.dedupe_key]
    by_key = {row.dedupe_key: row for row in conn.execute(known.where(_m.dedupe_key.in_(keys)))}
    by_position = {}
    if execution_id:
        named = known.where(_m.execution_id == execution_id)
        by_position = {row.position: row for row in conn.execute(named)}
        ours = {receipt.message_id for receipt in receipts}
        theirs = {position for position, row in by_position.items() if row.id not in ours}
        if theirs and (theirs != by_position.keys() or not theirs <= set(range(len(drafts)))):
            raise _conflict("execution_id", execution_id)
    found = []
    for position, (draft, receipt) in enumerate(zip(drafts, receipts, strict=True)):
        first = by_position.get(position) or by_key.get(draft.dedupe_key)
        if first and set(draft.digests).isdisjoint((first.digests or "").split()):
            if position in by_position:
                raise _conflict("execution_id", execution_id)
            raise _conflict("dedupe_key", draft.dedupe_key)
        found.append(Receipt(first.id, first.execution_id) if first else receipt)
    return found


def _conflict(option: str, value: str | None) -> Conflict:
    return Conflict(
        f"{option} {value!r} was already used with other content; use a new one",
        code=f"{option}_reused",
    )
