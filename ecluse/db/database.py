"""Runs store functions, `function(conn, …)`, in transactions."""

import asyncio
import math
import threading
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from contextvars import ContextVar
from functools import cached_property, partial
from typing import Concatenate, ParamSpec, TypeVar

from sqlalchemy import Connection, inspect, text
from sqlalchemy.exc import DBAPIError, OperationalError
from sqlalchemy.exc import TimeoutError as PoolTimeout

from ecluse.db.contention import PAUSES, Held
from ecluse.db.engines import POOL_SIZE, open_engine
from ecluse.db.hints import Hints, send_hints, take_hints
from ecluse.db.prepared import Prepared
from ecluse.db.schema import REVISION, VERSION_TABLE
from ecluse.errors import Conflict, Unavailable

P = ParamSpec("P")
T = TypeVar("T")
Store = Callable[Concatenate[Connection, P], T]


def _statements(*texts: str) -> list[Prepared]:
    return [Prepared(text(one)) for one in texts]


_TRIES = 3
_DEADLOCK, _LOCK_TIMEOUT, _NOT_ALLOWED = "40P01", "55P03", "42501"
_BEGIN = {
    "sqlite": _statements("BEGIN IMMEDIATE"),
    # A frozen process must not keep its locks.
    "postgresql": _statements(
        "BEGIN ISOLATION LEVEL READ COMMITTED",
        "SET LOCAL idle_in_transaction_session_timeout = '10s'",
    ),
}
_COMMIT = Prepared(text("COMMIT"))
_BEGIN_SNAPSHOT = {
    "sqlite": _statements("BEGIN"),
    "postgresql": _statements("BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY"),
}
# A transactional handler that wrote through a client would wait for itself.
_writing_to: ContextVar[object] = ContextVar("writing_to", default=None)


class Database:
    """A function may be run again after a conflict or a lost connection, if nothing committed."""

    def __init__(self, url: str | None, *, bounded: bool = True) -> None:
        self.engine = open_engine(url, bounded=bounded)
        self.hints = Hints(self.engine)
        self.threads = ThreadPoolExecutor(POOL_SIZE, thread_name_prefix="ecluse-db")
        self._dialect = self.engine.dialect.name
        sqlite = self._dialect == "sqlite"
        # SQLite's own lock is polled with growing sleeps; within a process, queue instead.
        self._writer = threading.Lock()
        # That queue must not take the readers' threads.
        self._writing = ThreadPoolExecutor(1, "ecluse-db-writer") if sqlite else self.threads
        self._schema_checked = False
        self.last_outage = -math.inf  # By `time.monotonic`.

    def read(self, function: Store[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
        """Each statement sees what is committed when it starts."""
        return self._run(None, lambda conn: function(conn, *args, **kwargs))

    def snapshot(self, function: Store[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
        """All statements read one state."""
        begin = _BEGIN_SNAPSHOT[self._dialect]
        return self._run(begin, lambda conn: function(conn, *args, **kwargs))

    def write(self, function: Store[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
        """All statements commit together, or none does."""
        attempt = partial(self._write, lambda conn: function(conn, *args, **kwargs))
        for pause in PAUSES:
            with suppress(Held):
                return attempt()
            time.sleep(pause)
        return attempt()

    async def aread(self, function: Store[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
        """`read`, from an event loop."""
        return await self.in_thread(partial(self.read, function, *args, **kwargs))

    async def awrite(self, function: Store[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
        """`write`, from an event loop. Its pauses hold no thread."""
        in_thread = partial(asyncio.get_running_loop().run_in_executor, self._writing)
        attempt = partial(self._write, lambda conn: function(conn, *args, **kwargs))
        for pause in PAUSES:
            with suppress(Held):
                return await in_thread(attempt)
            await asyncio.sleep(pause)
        return await in_thread(attempt)

    async def in_thread(self, work: Callable[[], T]) -> T:
        """Run on one of the threads that are kept for the database."""
        return await asyncio.get_running_loop().run_in_executor(self.threads, work)

    @cached_property
    def search_path(self) -> str:
        """The schemas in which our connections to PostgreSQL find tables."""
        names = (
            "SELECT string_agg(quote_ident(name), ', ') FROM unnest(current_schemas(false)) name"
        )
        return str(self.read(lambda conn: conn.scalar(text(names))))

    def check_schema(self, conn: Connection) -> None:
        """Refuse a database that this version did not migrate."""
        if self._schema_checked:
            return
        found = None
        if inspect(conn).has_table(VERSION_TABLE):
            found = conn.scalar(text(f"SELECT version_num FROM {VERSION_TABLE}"))
        if found != REVISION:
            problem = "has no Écluse tables" if found is None else f"has schema {found}"
            fix = "upgrade Écluse" if found and found > REVISION else "run `ecluse migrate`"
            raise Unavailable(
                f"the database {problem}, and this version needs schema {REVISION}; {fix}",
                code="unknown_schema",
            )
        self._schema_checked = True

    def close(self) -> None:
        """Wait for the work under way, and close every connection."""
        self.hints.close()
        self.threads.shutdown()
        self._writing.shutdown()
        self.engine.dispose()

    def _write(self, work: Callable[[Connection], T]) -> T:
        if self._dialect != "sqlite":
            return self._run(_BEGIN[self._dialect], work)
        if (url := self.engine.url) == _writing_to.get():
            raise Conflict(
                "SQLite has one writer, and this call is it; write through its connection"
            )
        token = _writing_to.set(url)
        try:
            with self._writer:
                return self._run(_BEGIN[self._dialect], work)
        finally:
            _writing_to.reset(token)

    def _run(self, begin: list[Prepared] | None, work: Callable[[Connection], T]) -> T:
        tries = 0
        while True:
            tries += 1
            committing = False
            try:
                with self.engine.connect() as conn:
                    take_hints(conn)  # A transaction that rolled back may have left some.
                    self.check_schema(conn)
                    if begin is None:
                        return work(conn)
                    for statement in begin:
                        statement.defer(conn)
                    result = work(conn)
                    topics = take_hints(conn)
                    send_hints(conn, topics, self.hints.origin)
                    committing = True
                    _COMMIT.fetch(conn)
                self.hints.publish(topics)
                return result
            except PoolTimeout as error:
                raise Unavailable("the database is too busy; try again") from error
            except DBAPIError as error:
                lost, state = error.connection_invalidated, getattr(error.orig, "sqlstate", None)
                if state == _LOCK_TIMEOUT:
                    raise Held from error
                if lost or isinstance(error, OperationalError):
                    self.last_outage = time.monotonic()
                if (state == _DEADLOCK or (lost and not committing)) and tries < _TRIES:
                    continue
                if lost or isinstance(error, OperationalError) or state == _NOT_ALLOWED:
                    raise unavailable(error) from error
                raise


def unavailable(error: DBAPIError) -> Unavailable:
    """Only the first line of the cause, since the others may quote values."""
    cause = str(error.orig).strip().partition("\n")[0]
    return Unavailable(f"the database cannot be used: {cause}")
