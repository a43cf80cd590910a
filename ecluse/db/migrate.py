"""Bringing a database to this version's schema."""

from pathlib import Path

from alembic import command
from alembic.config import Config
from alembic.util import CommandError
from sqlalchemy import Connection
from sqlalchemy.exc import OperationalError

from ecluse.db.database import Database, unavailable
from ecluse.db.dialect import is_sqlite

_LOCK = int.from_bytes(b"ecluse")


def alembic_config(conn: Connection | None = None) -> Config:
    config = Config(attributes={"connection": conn})
    folder = str(Path(__file__).with_name("migrations"))
    config.set_main_option("script_location", folder.replace("%", "%%"))
    return config


def migrate(db: Database) -> None:
    """All or nothing, and safe to run from several processes at once."""
    try:
        with db.engine.connect() as conn:
            lock = f"BEGIN; SELECT pg_advisory_xact_lock({_LOCK})"
            conn.exec_driver_sql("BEGIN IMMEDIATE" if is_sqlite(conn) else lock)
            try:
                command.upgrade(alembic_config(conn), "head")
            except CommandError:
                db.check_schema(conn)  # Says why, if a later version wrote the schema.
                raise
            conn.commit()
    except OperationalError as error:
        raise unavailable(error) from error
