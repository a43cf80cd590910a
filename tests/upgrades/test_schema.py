"""The migrations, the tables in the code and the check at start-up all mean one schema."""

from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest
from alembic.script import ScriptDirectory
from sqlalchemy import inspect

import ecluse.runtime.processes  # noqa: F401  It brings in every table.
from ecluse import Client, Unavailable
from ecluse.db.database import Database
from ecluse.db.migrate import alembic_config, migrate
from ecluse.db.schema import APPROVALS_SCHEMA, REVISION, VERSION_TABLE, metadata


def describe(db):
    """As the database itself tells it. Alembic's own comparison ignores an index's condition."""
    with db.engine.connect() as conn:
        on_sqlite, found, seen = conn.dialect.name == "sqlite", {}, inspect(conn)
        for schema in [None] if on_sqlite else [None, APPROVALS_SCHEMA]:
            for table in {*seen.get_table_names(schema)} - {VERSION_TABLE}:
                parts = [
                    *seen.get_columns(table, schema),
                    seen.get_pk_constraint(table, schema),
                    *seen.get_foreign_keys(table, schema),
                    *seen.get_unique_constraints(table, schema),
                    *seen.get_check_constraints(table, schema),
                ]
                found[schema, table] = sorted(map(repr, parts))
        indexes = "SELECT indexdef FROM pg_indexes"
        if on_sqlite:
            indexes = """SELECT sql FROM sqlite_master WHERE type = 'index' AND sql NOT NULL
                UNION SELECT name FROM sqlite_master WHERE sql LIKE '%AUTOINCREMENT%'"""
        ours = (one for one in conn.exec_driver_sql(indexes).scalars() if VERSION_TABLE not in one)
        return found, sorted(ours)


def test_migrations_equal_the_schema(new_url, database):
    with closing(Database(new_url())) as migrated, closing(Database(new_url())) as declared:
        migrate(migrated)
        with declared.engine.connect() as conn:
            if database == "postgresql":
                conn.exec_driver_sql(f"CREATE SCHEMA {APPROVALS_SCHEMA}")
            metadata.create_all(conn)
        tables, indexes = describe(migrated)
        assert (tables, indexes) == describe(declared)
    assert len(tables) == len(metadata.tables)
    assert any("UNIQUE" in index and "WHERE" in index for index in indexes)


def test_the_code_expects_the_latest_migration():
    assert ScriptDirectory.from_config(alembic_config()).get_heads() == [REVISION]


def test_a_database_that_was_not_migrated_is_refused(new_url):
    refusal = pytest.raises(Unavailable, match=r"no Écluse tables.*run `ecluse migrate`")
    with Client(database_url=new_url()) as client, refusal:
        client.pipelines()


def test_no_process_starts_on_a_later_versions_schema(site):
    site.db.write(lambda conn: conn.exec_driver_sql(f"UPDATE {VERSION_TABLE} SET version_num='9'"))
    with ThreadPoolExecutor() as threads:
        ends = threads.map(lambda name: site.run(name, timeout=60), ["worker", "api", "migrate"])
    for end in ends:
        said = " ".join(end.stderr.split())
        assert end.returncode == 1
        assert f"has schema 9, and this version needs schema {REVISION}; upgrade Écluse" in said
        assert "Traceback" not in said
