"""Slack messages ask people to decide, and mail that the server puts off is kept."""

import sqlalchemy as sa
from alembic import op

revision = "0019"
down_revision = "0018"


def upgrade() -> None:
    required = ("id", "tenant_id", "instance_id", "person")
    op.create_table(
        "workflow_slack_messages",
        *(sa.Column(name, sa.Text, nullable=False) for name in required),
        *(sa.Column(name, sa.Integer, nullable=False) for name in ("step", "revision")),
        *(sa.Column(name, sa.Text) for name in ("address", "slack_user", "channel", "ts")),
        sa.Column("phase", sa.Text, nullable=False),
        sa.PrimaryKeyConstraint("id", name="workflow_slack_messages_pkey"),
        sa.Index("workflow_slack_messages_by_request", "tenant_id", "instance_id"),
        schema="workflow" if op.get_bind().dialect.name == "postgresql" else None,
    )
    op.create_table(
        "workflow_deferred_emails",
        *(sa.Column(name, sa.Text, nullable=False) for name in ("tenant_id", "person")),
        sa.Column("event_id", sa.BigInteger, nullable=False),
        *(sa.Column(name, sa.Double, nullable=False) for name in ("deferred_at", "try_at")),
        sa.PrimaryKeyConstraint(
            "tenant_id", "person", "event_id", name="workflow_deferred_emails_pkey"
        ),
        sa.Index("workflow_deferred_emails_to_send", "try_at"),
        schema="workflow" if op.get_bind().dialect.name == "postgresql" else None,
    )
