"""A psycopg cursor that sends deferred statements along with the next one."""

from typing import Any, Self

import psycopg


class CarryingCursor(psycopg.ClientCursor[Any]):
    """Binds on the client, since only such a query may hold several statements."""

    def execute(self, query: Any, params: Any = None, **options: Any) -> Self:
        deferred = deferred_of(self.connection)
        if not deferred:
            return super().execute(query, params, **options)
        statements = [self.mogrify(*statement) for statement in (*deferred, (query, params))]
        deferred.clear()
        return super().execute(";".join(statements), **options).set_result(-1)

    def executemany(self, query: Any, params_seq: Any, **options: Any) -> None:
        if deferred := deferred_of(self.connection):
            self.execute(*deferred.pop())
        super().executemany(query, params_seq, **options)


def deferred_of(connection: psycopg.Connection[Any]) -> list[tuple[str, Any]]:
    deferred: list[tuple[str, Any]] = vars(connection).setdefault("ecluse_deferred", [])
    return deferred


def configure(connection: psycopg.Connection[Any], record: Any) -> None:
    connection.cursor_factory = CarryingCursor
    connection.prepare_threshold = None  # Prepared statements break behind PgBouncer.
    record.info["ecluse_deferred"] = deferred_of(connection)
