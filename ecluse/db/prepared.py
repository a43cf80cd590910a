"""Statements that run for each message or decision, where a round trip costs more than they do."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from sqlalchemy import Connection

if TYPE_CHECKING:
    from ecluse.db.outbox import Outbox

Rows = Sequence[Mapping[str, Any]]


@dataclass(slots=True)
class Result:
    rows: Sequence[Any]
    count: int


class Prepared:
    """Make each one once. Its parameters are plain values: for a list, see `Among`.

    On our own PostgreSQL connections it waits in the `Outbox`, so its error may be raised by
    whichever statement takes it along, or by the commit. Elsewhere it runs at once.
    """

    def __init__(self, statement: Any) -> None:
        self.statement = statement

    def fetch(self, conn: Connection, /, **parameters: Any) -> Sequence[Any]:
        return self.send(conn, **parameters)().rows

    def send(self, conn: Connection, /, **parameters: Any) -> Callable[[], Result]:
        """Gives a function that waits for the result. Statements sent before then share a trip."""
        if outbox := outbox_of(conn):
            return outbox.ask(conn, self.statement, parameters)
        found = conn.execute(self.statement, parameters)
        result = Result(found.all() if found.returns_rows else (), found.rowcount)
        return lambda: result

    def defer(self, conn: Connection, rows: Rows = ({},)) -> None:
        """Run it for each row, when nobody needs the result."""
        if outbox := outbox_of(conn):
            outbox.add(conn, self.statement, rows)
        else:
            conn.execute(self.statement, list(rows))


def outbox_of(conn: Connection) -> "Outbox | None":
    return conn.info.get("ecluse_outbox")
