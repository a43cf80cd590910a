"""Alembic's entry point. `ecluse.db.migrate` gives it the connection."""

from alembic import context

from ecluse.db.schema import VERSION_TABLE

context.configure(connection=context.config.attributes["connection"], version_table=VERSION_TABLE)
context.run_migrations()
