"""The few things that SQLite and PostgreSQL spell differently."""

from collections.abc import Mapping, Sequence
from datetime import UTC, datetime
from functools import cache
from typing import Any

from pydantic_core import to_json
from sqlalchemy import (
    Connection,
    Double,
    Executable,
    Integer,
    Table,
    TextClause,
    make_url,
    select,
    text,
)
from sqlalchemy.dialects import postgresql, sqlite
from sqlalchemy.ext.compiler import compiles
from sqlalchemy.sql.functions import FunctionElement

from ecluse.db.schema import APPROVALS_SCHEMA

SQLITE_SCHEMAS = {APPROVALS_SCHEMA: None}

_PSYCOPG = make_url("postgresql+psycopg://").get_dialect()(paramstyle="pyformat")  # type: ignore[call-arg]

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


def defer(conn: Connection, statement: Executable, rows: Rows = ({},)) -> None:
    """Run a statement whose answer nobody reads, for each row. Build the statement only once.

    On our own PostgreSQL connections it travels with the next statement, or with the commit,
    since a round trip costs more than a small statement does. Its error is raised there too.
    """
    if (deferred := conn.info.get("ecluse_deferred")) is None:
        conn.execute(statement, list(rows))
    else:
        sql, constants = _compiled(statement, tuple(rows[0]))
        deferred.extend((sql, {**constants, **row}) for row in rows)


@cache
def _compiled(statement: Any, columns: tuple[str, ...]) -> tuple[str, dict[str, Any]]:
    compiled = statement.compile(dialect=_PSYCOPG, column_keys=list(columns))
    return str(compiled), compiled.params


def upsert(conn: Connection, table: Table) -> postgresql.Insert | sqlite.Insert:
    """An INSERT that has `on_conflict_do_nothing` and `on_conflict_do_update`."""
    return sqlite.insert(table) if is_sqlite(conn) else postgresql.insert(table)


def insert_new(conn: Connection, table: Table, rows: Rows) -> int:
    """Insert rows of plain values in order, leaving out those that a unique index refuses."""
    columns = tuple(rows[0])
    if is_sqlite(conn):
        return conn.exec_driver_sql(_insert_one(table.name, columns), list(rows)).rowcount
    return conn.execute(_insert_all(table, columns), _as_json(rows)).rowcount


def update_each(conn: Connection, table: Table, rows: Rows) -> None:
    """Write rows of plain values, each found by its first key."""
    columns = tuple(rows[0])
    if is_sqlite(conn):
        conn.exec_driver_sql(_update_one(table.name, columns).text, list(rows))
    elif len(rows) == 1:
        defer(conn, _update_one(table.fullname, columns), rows)
    else:
        defer(conn, _update_all(table, columns), [_as_json(rows)])


def _as_json(rows: Rows) -> dict[str, str]:
    """One JSON parameter costs far less than a parameter for each value."""
    return {"rows": to_json(rows).decode()}


@cache
def _insert_one(table: str, columns: tuple[str, ...]) -> str:
    values = ", ".join(f":{column}" for column in columns)
    return f"INSERT INTO {table} ({', '.join(columns)}) VALUES ({values}) ON CONFLICT DO NOTHING"


@cache
def _insert_all(table: Table, columns: tuple[str, ...]) -> TextClause:
    names, source = ", ".join(columns), f"SELECT * FROM {_records(table, columns)}"
    return text(f"INSERT INTO {table.fullname} ({names}) {source} ON CONFLICT DO NOTHING")


@cache
def _update_one(table: str, columns: tuple[str, ...]) -> TextClause:
    key, *others = columns
    changes = ", ".join(f"{column} = :{column}" for column in others)
    return text(f"UPDATE {table} SET {changes} WHERE {key} = :{key}")


@cache
def _update_all(table: Table, columns: tuple[str, ...]) -> TextClause:
    key, *others = columns
    changes = ", ".join(f"{column} = given.{column}" for column in others)
    source = _records(table, columns)
    return text(
        f"UPDATE {table.fullname} AS t SET {changes} FROM {source} WHERE t.{key} = given.{key}"
    )


def _records(table: Table, columns: tuple[str, ...]) -> str:
    types = ", ".join(f"{name} {table.c[name].type.compile(_PSYCOPG)}" for name in columns)
    return f"json_to_recordset(CAST(CAST(:rows AS text) AS json)) AS given({types})"
