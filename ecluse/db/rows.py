"""Many rows as one value: given to a statement as a parameter, or returned as a column.

They travel as a JSON list of lists, which both databases read and which costs Python next to
nothing to write.
"""

from collections.abc import Iterable, Iterator, Sequence
from typing import Any, TypeVar

from pydantic_core import to_json
from sqlalchemy import (
    ColumnElement,
    Connection,
    Table,
    Text,
    bindparam,
    cast,
    literal_column,
    select,
    true,
)
from sqlalchemy.dialects import postgresql, sqlite
from sqlalchemy.ext.compiler import compiles
from sqlalchemy.sql import Subquery
from sqlalchemy.sql.functions import FunctionElement

from ecluse.db.prepared import Prepared

T = TypeVar("T")

# PostgreSQL refuses a JSON value of over 256 MiB.
_CHUNK_CHARACTERS = 8 * 2**20


def _spelled(name: str, on_postgresql: str, on_sqlite: str) -> type[FunctionElement[Any]]:
    """A function whose text differs by database. `{all}` stands for its arguments."""
    function = type(name, (FunctionElement,), {"inherit_cache": True, "name": name})

    @compiles(function)
    def _(element: Any, compiler: Any, **options: Any) -> str:
        arguments = [compiler.process(one, **options) for one in element.clauses]
        template = on_sqlite if compiler.dialect.name == "sqlite" else on_postgresql
        return template.format(*arguments, all=", ".join(arguments))

    return function


_Elements = _spelled("elements", "jsonb_array_elements(CAST({0} AS jsonb))", "json_each({0})")
_Item = _spelled("item", "{0} ->> {1}", "json_extract({0}, '$[{1}]')")
# The rows of a subquery as JSON text. With no row, it is NULL or an empty list.
Gathered = _spelled(
    "gathered",
    "CAST(json_agg(json_build_array({all})) AS text)",
    "json_group_array(json_array({all}))",
)
# Selected once in a transaction. A queue's size changes faster than its statistics, so PostgreSQL
# would scan all of a table that was empty a moment ago.
UseIndexes = _spelled(
    "use_indexes",
    " || ".join(
        f"set_config('{setting}', 'off', true)"
        for setting in [
            "enable_seqscan",
            "enable_bitmapscan",
            "enable_hashjoin",
            "enable_mergejoin",
            "jit",
        ]
    ),
    "NULL",
)


def given(*columns: ColumnElement[Any]) -> Subquery:
    """The parameter `rows` as a table, whose columns have the names and types of these."""
    row = _Elements(bindparam("rows", type_=Text)).table_valued("value").c.value
    items = (
        cast(_Item(row, literal_column(str(index))), column.type).label(column.key)
        for index, column in enumerate(columns)
    )
    return select(*items).subquery("given")


def encode(rows: Sequence[Sequence[Any]]) -> str:
    """The value of the parameter `rows`."""
    return to_json(rows).decode()


def in_chunks(items: Iterable[T], sizes: Iterable[int]) -> Iterator[list[T]]:
    """Split what could be too large for one statement."""
    chunk, total = list[T](), 0
    for item, size in zip(items, sizes, strict=True):
        chunk.append(item)
        if (total := total + size) > _CHUNK_CHARACTERS:
            yield chunk
            chunk, total = [], 0
    if chunk:
        yield chunk


class Upsert:
    """Inserts whole rows. One whose key exists replaces it, is added to it, or is left out."""

    def __init__(self, table: Table, *, replace: bool = False, add: bool = False) -> None:
        # SQLite needs a WHERE to tell ON CONFLICT from the ON of a join.
        source = select(given(*table.c)).where(true())
        self._by_dialect = {}
        for name, dialect in {"postgresql": postgresql, "sqlite": sqlite}.items():
            insert = dialect.insert(table).from_select(table.c.keys(), source)
            changes = {
                column.key: column + new if add else new
                for column, new in zip(table.c, insert.excluded, strict=True)
                if not column.primary_key
            }
            self._by_dialect[name] = Prepared(
                insert.on_conflict_do_update(index_elements=table.primary_key, set_=changes)
                if replace or add
                else insert.on_conflict_do_nothing()
            )

    def defer(self, conn: Connection, rows: Sequence[Sequence[Any]]) -> None:
        """Each row has the table's columns, in order."""
        if rows:
            self._by_dialect[conn.dialect.name].defer(conn, [{"rows": encode(rows)}])


class Update:
    """Sets some columns of many rows, each found by the first."""

    def __init__(self, table: Table, columns: Sequence[str]) -> None:
        key, *others = given(*(table.c[name] for name in columns)).c
        changes = {column.key: column for column in others}
        self._statement = Prepared(table.update().where(table.c[columns[0]] == key).values(changes))

    def defer(self, conn: Connection, rows: Sequence[Sequence[Any]]) -> None:
        """Each row has the columns that were named, in order."""
        if rows:
            self._statement.defer(conn, [{"rows": encode(rows)}])
