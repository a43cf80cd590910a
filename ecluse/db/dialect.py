"""The few things that SQLite and PostgreSQL spell differently."""

from collections.abc import Mapping, Sequence
from datetime import UTC, datetime
from functools import cache
from typing import Any

from pydantic_core import to_json
from sqlalchemy import Connection, Double, Integer, Table, TextClause, select, text
from sqlalchemy.dialects import postgresql, sqlite
from sqlalchemy.ext.compiler import compiles
from sqlalchemy.sql.functions import FunctionElement

from ecluse.db.schema import APPROVALS_SCHEMA

SQLITE_SCHEMAS = {APPROVALS_SCHEMA: None}

Rows = Sequence[Mapping[str, Any]]


class Epoch(FunctionElement[float]):
    """The database's clock, in seconds. It moves within a transaction."""

    type = Double()
    inherit_cache = True


@compiles(Epoch, "postgresql")
def _postgresql_epoch(*_: Any, **__: Any) -> str:
    return "date_part('epoch', clock_timestamp())"


@compiles(Epoch, "sqlite")
def _sqlite_epoch(*_: Any, **__: Any) -> str:
    return "round((julianday('now') - 2440587.5) * 86400.0, 3)"


class Bytes(FunctionElement[int]):
    """The size of a text. PostgreSQL knows it without reading the text."""

    type = Integer()
    inherit_cache = True


@compiles(Bytes, "postgresql")
def _postgresql_bytes(element: Bytes, compiler: Any, **options: Any) -> str:
    return f"octet_length({compiler.process(element.clauses, **options)})"


@compiles(Bytes, "sqlite")
def _sqlite_bytes(element: Bytes, compiler: Any, **options: Any) -> str:
    return f"length(CAST({compiler.process(element.clauses, **options)} AS BLOB))"


_CLOCK = select(Epoch())


def epoch(conn: Connection) -> float:
    return conn.execute(_CLOCK).scalar_one()


def clock(conn: Connection) -> datetime:
    return moment(epoch(conn))


def moment(seconds: float) -> datetime:
    return datetime.fromtimestamp(seconds, UTC)


def is_sqlite(conn: Connection) -> bool:
    return conn.dialect.name == "sqlite"


def upsert(conn: Connection, table: Table) -> postgresql.Insert | sqlite.Insert:
    """An INSERT that has `on_conflict_do_nothing` and `on_conflict_do_update`."""
    return sqlite.insert(table) if is_sqlite(conn) else postgresql.insert(table)


def insert_new(conn: Connection, table: Table, rows: Rows) -> int:
    """Insert rows of plain values in order, leaving out those that a unique index refuses."""
    return _in_bulk(conn, _insert(is_sqlite(conn), table, tuple(rows[0])), rows)


def update_each(conn: Connection, table: Table, rows: Rows) -> None:
    """Write rows of plain values, each found by its first key."""
    _in_bulk(conn, _update(is_sqlite(conn), table, tuple(rows[0])), rows)


def _in_bulk(conn: Connection, statement: TextClause, rows: Rows) -> int:
    # One JSON parameter costs far less than a parameter for each value.
    if is_sqlite(conn):
        return conn.exec_driver_sql(statement.text, list(rows)).rowcount
    return conn.execute(statement, {"rows": to_json(rows).decode()}).rowcount


@cache
def _insert(on_sqlite: bool, table: Table, columns: tuple[str, ...]) -> TextClause:
    names = ", ".join(columns)
    if on_sqlite:
        values = ", ".join(f":{column}" for column in columns)
        return text(f"INSERT INTO {table.name} ({names}) VALUES ({values}) ON CONFLICT DO NOTHING")
    source = f"SELECT * FROM {_records(table, columns)}"
    return text(f"INSERT INTO {table.fullname} ({names}) {source} ON CONFLICT DO NOTHING")


@cache
def _update(on_sqlite: bool, table: Table, columns: tuple[str, ...]) -> TextClause:
    key, *others = columns
    if on_sqlite:
        changes = ", ".join(f"{column} = :{column}" for column in others)
        return text(f"UPDATE {table.name} SET {changes} WHERE {key} = :{key}")
    changes = ", ".join(f"{column} = given.{column}" for column in others)
    source = _records(table, columns)
    return text(
        f"UPDATE {table.fullname} AS t SET {changes} FROM {source} WHERE t.{key} = given.{key}"
    )


def _records(table: Table, columns: tuple[str, ...]) -> str:
    dialect = postgresql.dialect()  # type: ignore[no-untyped-call]
    types = ", ".join(f"{name} {table.c[name].type.compile(dialect)}" for name in columns)
    return f"json_to_recordset(CAST(CAST(:rows AS text) AS json)) AS given({types})"
