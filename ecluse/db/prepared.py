"""Statements that run for each message or decision, where a round trip costs more than they do."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from sqlalchemy import Connection

if TYPE_CHECKING:
    from ecluse.db.buffer import StatementBuffer

Rows = Sequence[Mapping[str, Any]]

BUFFER = "ecluse_buffer"


@dataclass(slots=True)
class Result:
    """The rows that a statement returned, and how many it changed."""

    rows: Sequence[Any]
    count: int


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
        """Run it now, with all that waits, and give its rows."""
        return self.send(conn, **parameters)().rows

    def send(self, conn: Connection, /, **parameters: Any) -> Callable[[], Result]:
        """Gives a function that waits for the result. Statements sent before then share a trip."""
        if buffer := buffer_of(conn):
            return buffer.add(conn, self.statement, parameters)
        # Without the option, SQLAlchemy may give -1 as the count of an INSERT.
        found = conn.execute(
            self.statement, parameters, execution_options={"preserve_rowcount": True}
        )
        result = Result(found.all() if found.returns_rows else (), found.rowcount)
        return lambda: result

    def defer(self, conn: Connection, rows: Rows = ({},)) -> None:
        """Run it for each row, when nobody needs the result."""
        if buffer := buffer_of(conn):
            for row in rows:
                buffer.add(conn, self.statement, row)
        elif rows:
            conn.execute(self.statement, list(rows))


def buffer_of(conn: Connection) -> "StatementBuffer | None":
    """None on SQLite, and on a caller's own connection."""
    return conn.info.get(BUFFER)
