"""Writing many rows of plain values at once."""

from collections.abc import Callable
from functools import cache

from pydantic_core import to_json
from sqlalchemy import Connection, Table, text
from sqlalchemy.dialects import sqlite

from ecluse.db.dialect import PSYCOPG, Epoch, is_sqlite
from ecluse.db.prepared import Prepared, Result, Rows


def insert_new(
    conn: Connection, table: Table, rows: Rows, stamped: str | None = None
) -> Callable[[], Result]:
    """Insert in order, but for what a unique index refuses. `stamped` is a column for the time."""
    columns = tuple(rows[0])
    if is_sqlite(conn):
        sql = _insert(table, columns, stamped, "sqlite").statement.text
        result = Result((), conn.exec_driver_sql(sql, list(rows)).rowcount)
        return lambda: result
    if len(rows) == 1:
        return _insert(table, columns, stamped, "one").send(conn, **rows[0])
    return _insert(table, columns, stamped, "all").send(conn, **_as_json(rows))


def update_each(conn: Connection, table: Table, rows: Rows) -> None:
    """Each row is found by its first key."""
    columns = tuple(rows[0])
    if is_sqlite(conn):
        conn.exec_driver_sql(_update_one(table.name, columns).statement.text, list(rows))
    elif len(rows) == 1:
        _update_one(table.fullname, columns).defer(conn, rows)
    else:
        _update_all(table, columns).defer(conn, [_as_json(rows)])


def _as_json(rows: Rows) -> dict[str, str]:
    """One JSON parameter costs far less than a parameter for each value."""
    return {"rows": to_json(rows).decode()}


@cache
def _insert(table: Table, columns: tuple[str, ...], stamped: str | None, form: str) -> Prepared:
    name, dialect = (
        (table.name, sqlite.dialect()) if form == "sqlite" else (table.fullname, PSYCOPG)
    )
    values = {column: column if form == "all" else f":{column}" for column in columns}
    if stamped:
        values[stamped] = str(Epoch().compile(dialect=dialect))
    row = ", ".join(values.values())
    source = f"SELECT {row} FROM {_records(table, columns)}" if form == "all" else f"VALUES ({row})"
    return Prepared(
        text(f"INSERT INTO {name} ({', '.join(values)}) {source} ON CONFLICT DO NOTHING")
    )


@cache
def _update_one(table: str, columns: tuple[str, ...]) -> Prepared:
    key, *others = columns
    changes = ", ".join(f"{column} = :{column}" for column in others)
    return Prepared(text(f"UPDATE {table} SET {changes} WHERE {key} = :{key}"))


@cache
def _update_all(table: Table, columns: tuple[str, ...]) -> Prepared:
    key, *others = columns
    changes = ", ".join(f"{column} = given.{column}" for column in others)
    source = _records(table, columns)
    return Prepared(
        text(
            f"UPDATE {table.fullname} AS t SET {changes} FROM {source} WHERE t.{key} = given.{key}"
        )
    )


def _records(table: Table, columns: tuple[str, ...]) -> str:
    types = ", ".join(f"{name} {table.c[name].type.compile(PSYCOPG)}" for name in columns)
    return f"json_to_recordset(CAST(CAST(:rows AS text) AS json)) AS given({types})"
