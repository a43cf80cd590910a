"""Writing many rows of plain values at once."""

from collections.abc import Callable
from functools import cache

from pydantic_core import to_json
from sqlalchemy import Connection, Table, text
from sqlalchemy.dialects import sqlite

from ecluse.db.dialect import PSYCOPG, Epoch, is_sqlite
from ecluse.db.prepared import Prepared, Rows

_SQLITE_NOW = str(Epoch().compile(dialect=sqlite.dialect()))
_POSTGRESQL_NOW = str(Epoch().compile(dialect=PSYCOPG))
# From this many characters a row, escaping and parsing JSON costs more than a statement for each.
_LARGE = 4000


def insert_new(conn: Connection, table: Table, rows: Rows, *stamped: str) -> Callable[[], int]:
    """Insert in order, but for what a unique index refuses. `stamped` columns get the time.

    Gives a function that waits for the number inserted.
    """
    columns = tuple(rows[0])
    if is_sqlite(conn):
        sql = _insert_one(table.name, columns, stamped, _SQLITE_NOW).statement.text
        count = conn.exec_driver_sql(sql, list(rows)).rowcount
        return lambda: count
    if _one_by_one(rows):
        insert = _insert_one(table.fullname, columns, stamped, _POSTGRESQL_NOW)
        results = [insert.send(conn, **row) for row in rows]
    else:
        results = [_insert_all(table, columns, stamped).send(conn, **_as_json(rows))]
    return lambda: sum(result().count for result in results)


def update_each(conn: Connection, table: Table, rows: Rows) -> None:
    """Each row is found by its first key."""
    columns = tuple(rows[0])
    if is_sqlite(conn):
        conn.exec_driver_sql(_update_one(table.name, columns).statement.text, list(rows))
    elif _one_by_one(rows):
        _update_one(table.fullname, columns).defer(conn, rows)
    else:
        _update_all(table, columns).defer(conn, [_as_json(rows)])


def _one_by_one(rows: Rows) -> bool:
    """Judged by one row, since either way is right for any."""
    sample = rows[len(rows) // 2].values()
    return len(rows) == 1 or sum(len(value) for value in sample if isinstance(value, str)) > _LARGE


def _as_json(rows: Rows) -> dict[str, str]:
    """One JSON parameter costs far less than a parameter for each value."""
    return {"rows": to_json(rows).decode()}


@cache
def _insert_one(
    table: str, columns: tuple[str, ...], stamped: tuple[str, ...], now: str
) -> Prepared:
    values = ", ".join([f":{column}" for column in columns] + [now] * len(stamped))
    return _insert(table, columns + stamped, f"VALUES ({values})")


@cache
def _insert_all(table: Table, columns: tuple[str, ...], stamped: tuple[str, ...]) -> Prepared:
    values = ", ".join(["given.*"] + [_POSTGRESQL_NOW] * len(stamped))
    source = f"SELECT {values} FROM {_records(table, columns)}"
    return _insert(table.fullname, columns + stamped, source)


def _insert(table: str, columns: tuple[str, ...], source: str) -> Prepared:
    names = ", ".join(columns)
    return Prepared(text(f"INSERT INTO {table} ({names}) {source} ON CONFLICT DO NOTHING"))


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
