"""Looks through all the JSON that pipelines hold for their messages, a little at a time."""

from collections.abc import AsyncIterator, Sequence
from typing import Any

from sqlalchemy import Column, Connection, select, tuple_

from ecluse.db.database import Database
from ecluse.pipelines.store.rows import tables

_AT_ONCE = 500
_COLUMNS = (
    # Each comes before the places to which its texts move, so that none slips past a search.
    tables.schedules.c.payload,
    tables.signals.c.json,
    tables.items.c.json,
    tables.values.c.json,
    tables.shared_values.c.json,
    tables.round_values.c.json,
    tables.inputs.c.payload,
)


async def texts_with(db: Database, part: str) -> AsyncIterator[str]:
    """Yield each stored text that contains `part`. Only one is in memory at a time."""
    for column in _COLUMNS:
        last: Sequence[Any] = ()
        while rows := await db.aread(_look, column, part, last):
            for *last, has_it in rows:
                if has_it and (text := await db.aread(_read, column, last)):
                    yield text


def _look(
    conn: Connection, column: Column[str], part: str, after: Sequence[Any]
) -> Sequence[Sequence[Any]]:
    """Return the keys of the next rows, each followed by whether its text contains `part`."""
    key = column.table.primary_key.columns
    query = select(*key, column.contains(part, autoescape=True)).order_by(*key).limit(_AT_ONCE)
    return conn.execute(query.where(tuple_(*key) > tuple(after)) if after else query).all()


def _read(conn: Connection, column: Column[str], key: Sequence[Any]) -> str | None:
    return conn.scalar(select(column).where(tuple_(*column.table.primary_key) == tuple(key)))
