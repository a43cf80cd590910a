"""Writing many rows of plain values at once. PostgreSQL gets one array for each column."""

from collections.abc import Callable
from functools import cache
from typing import Any

from sqlalchemy import Connection, Table, text
from sqlalchemy.dialects import sqlite

from ecluse.db.dialect import PSYCOPG, Epoch, is_sqlite
from ecluse.db.prepared import Prepared, Rows

_SQLITE_NOW = str(Epoch().compile(dialect=sqlite.dialect()))
_POSTGRESQL_NOW = str(Epoch().compile(dialect=PSYCOPG))


def insert_new(conn: Connection, table: Table, rows: Rows, *stamped: str) -> Callable[[], int]:
    """Insert in order, but for what a unique index refuses. `stamped` columns get the time.

    Gives a function that waits for the number inserted.
    """
    columns = tuple(rows[0])
    if is_sqlite(conn):
        values = ", ".join([f":{column}" for column in columns] + [_SQLITE_NOW] * len(stamped))
        sql = _insert(table.name, columns + stamped, f"VALUES ({values})")
        count = conn.exec_driver_sql(sql, list(rows)).rowcount
        return lambda: count
    result = _insert_arrays(table, columns, stamped).send(conn, **_by_column(rows))
    return lambda: result().count


def update_each(conn: Connection, table: Table, rows: Rows) -> None:
    """Each row is found by its first key."""
    key, *others = rows[0]
    if is_sqlite(conn):
        changes = ", ".join(f"{column} = :{column}" for column in others)
        conn.exec_driver_sql(f"UPDATE {table.name} SET {changes} WHERE {key} = :{key}", list(rows))
    else:
        _update_arrays(table, key, *others).defer(conn, [_by_column(rows)])


def _by_column(rows: Rows) -> dict[str, list[Any]]:
    return {column: [row[column] for row in rows] for column in rows[0]}


def _insert(table: str, columns: tuple[str, ...], source: str) -> str:
    return f"INSERT INTO {table} ({', '.join(columns)}) {source} ON CONFLICT DO NOTHING"


@cache
def _insert_arrays(table: Table, columns: tuple[str, ...], stamped: tuple[str, ...]) -> Prepared:
    values = ", ".join(["given.*"] + [_POSTGRESQL_NOW] * len(stamped))
    source = f"SELECT {values} FROM {_unnest(table, columns)}"
    return Prepared(text(_insert(table.fullname, columns + stamped, source)))


@cache
def _update_arrays(table: Table, key: str, *others: str) -> Prepared:
    changes = ", ".join(f"{column} = given.{column}" for column in others)
    source = _unnest(table, (key, *others))
    return Prepared(
        text(
            f"UPDATE {table.fullname} AS t SET {changes} FROM {source} WHERE t.{key} = given.{key}"
        )
    )


def _unnest(table: Table, columns: tuple[str, ...]) -> str:
    """The subqueries hide the arrays' length from the planner, so that one plan serves them all."""
    arrays = (f"(SELECT CAST(:{c} AS {table.c[c].type.compile(PSYCOPG)}[]))" for c in columns)
    return f"unnest({', '.join(arrays)}) AS given({', '.join(columns)})"
