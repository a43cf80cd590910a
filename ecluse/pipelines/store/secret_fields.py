"""The names of each pipeline's secret fields. They outlast the code, as its old values do."""

from collections.abc import Iterable

from sqlalchemy import Column, Connection, Table, Text, bindparam, select

from ecluse.db.bulk import insert_new
from ecluse.db.prepared import Prepared
from ecluse.db.schema import metadata
from ecluse.pipelines.secrets import JsonWithSecrets

secret_fields = Table(
    "ecluse_secret_fields",
    metadata,
    Column("pipeline", Text, primary_key=True),
    Column("name", Text, primary_key=True),
)
_OF_PIPELINE = Prepared(
    select(secret_fields.c.name).where(secret_fields.c.pipeline == bindparam("pipeline"))
)


def known(conn: Connection, pipeline: str) -> frozenset[str]:
    """The names to mask in this pipeline's values."""
    return frozenset(name for (name,) in _OF_PIPELINE.fetch(conn, pipeline=pipeline))


def learn(conn: Connection, pipeline: str, names: Iterable[str]) -> None:
    """Mask these from now on."""
    if (names := set(names)) and (new := names - known(conn, pipeline)):
        insert_new(conn, secret_fields, [{"pipeline": pipeline, "name": n} for n in sorted(new)])


def learn_from(conn: Connection, pipeline: str, values: Iterable[object]) -> None:
    """Call it with the values that are being stored: an untyped stage declares no secret."""
    noted = (value for value in values if isinstance(value, JsonWithSecrets))
    learn(conn, pipeline, (name for value in noted for name in value.fields))
