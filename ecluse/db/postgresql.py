"""Setting up PostgreSQL's connections. Only this side imports psycopg, which is slow to load."""

import select
from typing import Any

import psycopg
from sqlalchemy import URL, Connection, Engine, create_engine, event
from sqlalchemy.exc import DisconnectionError
from sqlalchemy.pool import ConnectionPoolEntry

from ecluse.db.buffer import StatementBuffer
from ecluse.db.prepared import BUFFER, buffer_of

_DEFAULTS = {"connect_timeout": 5, "tcp_user_timeout": 15_000, "client_encoding": "utf8"}


def open_postgresql(url: URL, **options: Any) -> Engine:
    """An engine whose connections each have a `StatementBuffer`."""
    arguments = {name: value for name, value in _DEFAULTS.items() if name not in url.query}
    url = url.set(drivername="postgresql+psycopg")
    engine = create_engine(url, connect_args=arguments, **options)
    event.listen(engine, "connect", _set_up, insert=True)
    event.listen(engine, "checkout", _refuse_if_closed)
    event.listen(engine, "before_cursor_execute", _flush)
    event.listen(engine, "rollback", _clear_before_rollback)
    event.listen(engine, "reset", _clear)
    return engine


def _set_up(connection: psycopg.Connection[Any], entry: ConnectionPoolEntry) -> None:
    # SQLAlchemy binds constants too, so only a plan made for its values matches a partial index.
    connection.prepare_threshold = None
    # A pooler such as PgBouncer makes up a process id, and moves us between sessions.
    [(process,)] = connection.execute("SELECT pg_backend_pid()")
    has_session = process == connection.info.backend_pid
    if has_session:  # Compiling a query takes longer than any of ours takes to run.
        connection.execute("SET jit = off")
    connection.execute("SET DateStyle = ISO")  # The only one in which psycopg reads instants.
    connection.commit()
    entry.info[BUFFER] = StatementBuffer(connection, prepare=has_session)


def _refuse_if_closed(connection: psycopg.Connection[Any], *_: object) -> None:
    """A transaction of one round trip cannot be repeated, so it must not meet a dead connection."""
    socket = select.poll()
    socket.register(connection, select.POLLIN)
    if socket.poll(0):  # All that a server says unasked is goodbye.
        raise DisconnectionError


def _flush(conn: Connection, *_: object) -> None:
    if buffer := buffer_of(conn):
        buffer.flush(conn)


def _clear_before_rollback(conn: Connection) -> None:
    if not conn.invalidated and (buffer := buffer_of(conn)):
        buffer.clear()


def _clear(_: object, entry: ConnectionPoolEntry, __: object) -> None:
    entry.info[BUFFER].clear()
