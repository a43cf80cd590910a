"""Gathers a PostgreSQL connection's statements, and sends them in one round trip."""

import time
from collections import namedtuple
from collections.abc import Callable, Mapping, Sequence
from functools import cache
from itertools import count
from typing import Any, Self

import psycopg
from psycopg.adapt import Transformer
from sqlalchemy import Connection
from sqlalchemy.exc import DBAPIError

from ecluse.db.dialect import PSYCOPG
from ecluse.db.prepared import Result, Rows
from ecluse.db.schema import Moment

# A plan that suited a small table must not outlive it.
_PLAN_SECONDS = 5
_numbers = count()


class _Compiled:
    def __init__(self, statement: Any, parameters: tuple[str, ...]) -> None:
        compiled = statement.compile(dialect=PSYCOPG, column_keys=list(parameters))
        self.name = b"ecluse_%d" % next(_numbers)
        values = compiled.construct_params(dict.fromkeys(parameters))  # Raises if one is missing.
        self.parameters = [name for name in values if name in parameters]
        self._text = str(compiled).encode()
        # Written into the text, where the planner can match them with partial indexes.
        self._constants = {name.encode(): _literal(Transformer(), values[name]) for name in values}
        self.preparable = self._text.startswith((b"SELECT", b"INSERT", b"UPDATE", b"DELETE"))
        columns = getattr(statement, "exported_columns", ())
        self._row: Any = namedtuple("Row", [c.key or "" for c in columns], rename=True)  # type: ignore[misc]
        self._moments = [(n, c.type) for n, c in enumerate(columns) if isinstance(c.type, Moment)]

    def text(self, values: Sequence[bytes]) -> bytes:
        names = map(str.encode, self.parameters)
        return self._text % (self._constants | dict(zip(names, values, strict=True)))

    def read(self, row: Sequence[Any]) -> Any:
        if self._moments:
            row = list(row)
            for index, moment in self._moments:
                row[index] = moment.process_result_value(row[index], PSYCOPG)
        return self._row._make(row)


_compiled = cache(_Compiled)


def _literal(quoting: psycopg.abc.Transformer, value: object) -> bytes:
    return b"NULL" if value is None else bytes(quoting.as_literal(value))


class Outbox:
    """Values are bound here, since only a query without parameters may hold several statements."""

    def __init__(self, connection: psycopg.Connection[Any]) -> None:
        self.waiting: list[bytes] = []
        self.encoding = connection.info.encoding
        self._readers: list[tuple[int, _Compiled, list[Result]]] = []
        self._cursor = psycopg.ClientCursor(connection)
        self._quoting = Transformer(connection)
        self._prepared: set[_Compiled] = set()
        self._planned_at = time.monotonic()
        # A pooler such as PgBouncer makes up a process id, and moves us between sessions.
        [(process,)] = self._cursor.execute("SELECT pg_backend_pid()")
        self._has_session = process == connection.info.backend_pid
        if self._has_session:  # Compiling a query takes longer than any of ours takes to run.
            self._cursor.execute("SET jit = off")
        connection.commit()

    def add(self, conn: Connection, statement: Any, rows: Rows) -> _Compiled:
        compiled = _compiled(statement, tuple(rows[0]))
        prepared = self._has_session and compiled.preparable
        try:
            if prepared:
                self._prepare(compiled)
            for row in rows:
                values = [_literal(self._quoting, row[name]) for name in compiled.parameters]
                if prepared:
                    arguments = b"(%b)" % b",".join(values) if values else b""
                    self.waiting.append(b"EXECUTE %b%b" % (compiled.name, arguments))
                else:
                    self.waiting.append(compiled.text(values))
        except psycopg.Error as error:
            raise self._as_sqlalchemy(conn, error) from error
        return compiled

    def ask(self, conn: Connection, statement: Any, row: Mapping[str, Any]) -> Callable[[], Result]:
        compiled, answer = self.add(conn, statement, [row]), list[Result]()
        self._readers.append((len(self.waiting) - 1, compiled, answer))

        def result() -> Result:
            if not answer:
                self.flush(conn)
            return answer[0]

        return result

    def flush(self, conn: Connection) -> None:
        try:
            self.send_on(self._cursor)
        except psycopg.Error as error:
            raise self._as_sqlalchemy(conn, error) from error

    def send_on(self, cursor: psycopg.ClientCursor[Any]) -> None:
        query, readers = b";".join(self.waiting), self._readers
        self.clear()
        psycopg.ClientCursor.execute(cursor, query)
        for position, compiled, answer in readers:
            cursor.set_result(position)
            rows = cursor.fetchall() if cursor.rownumber is not None else ()
            answer.append(Result(list(map(compiled.read, rows)), cursor.rowcount))

    def clear(self) -> None:
        self.waiting, self._readers = [], []

    def _prepare(self, compiled: _Compiled) -> None:
        if compiled not in self._prepared:
            places = [b"$%d" % (index + 1) for index in range(len(compiled.parameters))]
            self._cursor.execute(b"PREPARE %b AS %b" % (compiled.name, compiled.text(places)))
            self._prepared.add(compiled)
        if (now := time.monotonic()) - self._planned_at > _PLAN_SECONDS:
            self._planned_at = now
            self.waiting.append(b"DISCARD PLANS")

    def _as_sqlalchemy(self, conn: Connection, error: psycopg.Error) -> Exception:
        if lost := self._cursor.connection.closed:
            conn.invalidate(error)
            conn.engine.dispose()  # The pool's other connections are likely gone too.
        return DBAPIError.instance(None, None, error, psycopg.Error, connection_invalidated=lost)


class _CarryingCursor(psycopg.ClientCursor[Any]):
    """SQLAlchemy's statements take along whatever waits in the outbox."""

    def execute(self, query: Any, params: Any = None, **options: Any) -> Self:
        outbox: Outbox = vars(self.connection)["outbox"]
        outbox.waiting.append(self.mogrify(query, params).encode(outbox.encoding))
        outbox.send_on(self)
        return self.set_result(-1)

    def executemany(self, query: Any, params_seq: Any, **options: Any) -> None:
        if (outbox := vars(self.connection)["outbox"]).waiting:
            outbox.send_on(self)
        super().executemany(query, params_seq, **options)


def attach(connection: psycopg.Connection[Any], record: Any) -> None:
    connection.prepare_threshold = None  # psycopg's own would break behind a pooler.
    vars(connection)["outbox"] = record.info["ecluse_outbox"] = Outbox(connection)
    connection.cursor_factory = _CarryingCursor


def discard(connection: psycopg.Connection[Any], *_: object) -> None:
    """What a transaction that failed has left unsent."""
    vars(connection)["outbox"].clear()
