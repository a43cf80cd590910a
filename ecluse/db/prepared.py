"""Statements that run for each message or decision, where a round trip costs more than they do."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Protocol

from sqlalchemy import Connection

Rows = Sequence[Mapping[str, Any]]

BUFFER = "ecluse_buffer"


@dataclass(slots=True)
class Result:
    """The rows that a statement returned, and how many it changed."""

    rows: Sequence[Any]
    count: int


class Buffer(Protocol):
    """Holds a connection's statements back, so that they share a round trip. See `buffer.py`."""

    def add(self, conn: Connection, statement: Any, row: Mapping[str, Any]) -> Callable[[], Result]:
        """Queue a statement, and return a function that waits for its result."""

    def flush(self, conn: Connection, *, wait: bool = True) -> None:
        """Send the queued statements. Unless it is to `wait`, a later flush reads the answers."""

    def clear(self) -> None:
        """Forget the statements of a transaction that has failed."""


class Prepared:
    """A statement that is made once and run often. Its parameters are plain values, or lists.

    On our own PostgreSQL connections it waits in the `StatementBuffer` until a result is needed,
    so a later statement or the commit may raise its error. Elsewhere it runs at once.

    `db.write(STATEMENT.send, …)()` is a whole transaction in one round trip, and so is any store
    function that reads no result before it returns.
    """

    def __init__(self, statement: Any) -> None:
        self.statement = statement

    def fetch(self, conn: Connection, /, **parameters: Any) -> Sequence[Any]:
        """Run the statement now, after any that are waiting, and return its rows."""
        return self.send(conn, **parameters)().rows

    def send(self, conn: Connection, /, **parameters: Any) -> Callable[[], Result]:
        """Return a function that waits for the result. Statements until then share a trip."""
        if buffer := buffer_of(conn):
            return buffer.add(conn, self.statement, parameters)
        # Without the option, SQLAlchemy may give -1 as the count of an INSERT.
        found = conn.execute(
            self.statement, parameters, execution_options={"preserve_rowcount": True}
        )
        result = Result(found.all() if found.returns_rows else (), found.rowcount)
        return lambda: result

    def defer(self, conn: Connection, rows: Rows = ({},)) -> None:
        """Run the statement once for each row of parameters, by the next round trip at latest."""
        if buffer := buffer_of(conn):
            for row in rows:
                buffer.add(conn, self.statement, row)
        elif rows:
            conn.execute(self.statement, list(rows))


def send_ahead(conn: Connection) -> None:
    """Have the server begin on the statements that are waiting, and do not wait for it."""
    if buffer := buffer_of(conn):
        buffer.flush(conn, wait=False)


def buffer_of(conn: Connection) -> Buffer | None:
    """Return the connection's buffer. SQLite's connections, and a caller's own, have none."""
    return conn.info.get(BUFFER)
