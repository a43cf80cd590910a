"""Count the e-mails that are given up."""

import sqlalchemy as sa
from alembic import op

revision = "0004"
down_revision = "0003"


def upgrade() -> None:
    schema = "workflow" if op.get_bind().dialect.name == "postgresql" else None
    count = sa.Column("dropped_emails", sa.BigInteger, nullable=False, server_default="0")
    op.add_column("workflow_totals", count, schema=schema)
