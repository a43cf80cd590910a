"""Operating pipelines: an audit trail, bound keys, and limits and schedules at run time."""

import sqlalchemy as sa
from alembic import op

revision = "0012"
down_revision = "0011"


def upgrade() -> None:
    for table in ("ecluse_attempts", "ecluse_signals"):
        op.add_column(table, sa.Column("author", sa.Text))
    op.add_column("ecluse_api_keys", sa.Column("pipelines", sa.Text))
    overrides = sa.Column("overrides", sa.Text, nullable=False, server_default="{}")
    op.add_column("ecluse_pipelines", overrides)
    op.add_column("ecluse_key_starts", sa.Column("spacing", sa.Double))
    for column in (
        sa.Column("overlap", sa.Text, nullable=False, server_default="allow"),
        sa.Column("in_code", sa.Boolean, nullable=False, server_default=sa.true()),
        sa.Column("payload", sa.Text),
        sa.Column("last_tick", sa.Double),
        sa.Column("last_message", sa.Text),
        sa.Column("last_skipped", sa.Double),
    ):
        op.add_column("ecluse_schedules", column)
    op.create_index("ecluse_schedules_by_time", "ecluse_schedules", ["pipeline", "next_tick"])
    op.create_table(
        "ecluse_pipeline_changes",
        sa.Column("id", sa.BigInteger().with_variant(sa.Integer(), "sqlite"), nullable=False),
        *(sa.Column(name, sa.Text, nullable=False) for name in ("pipeline", "type")),
        sa.Column("at", sa.Double, nullable=False),
        *(sa.Column(name, sa.Text) for name in ("author", "target")),
        sa.Column("details", sa.Text, nullable=False),
        sa.PrimaryKeyConstraint("id", name="ecluse_pipeline_changes_pkey"),
        sqlite_autoincrement=True,
    )
    op.create_index(
        "ecluse_pipeline_changes_by_pipeline", "ecluse_pipeline_changes", ["pipeline", "id"]
    )
