"""The first schema."""

import sqlalchemy as sa
from alembic import op

revision = "0001"
down_revision = None

SERIAL = sa.BigInteger().with_variant(sa.Integer(), "sqlite")


def upgrade() -> None:
    postgresql = op.get_bind().dialect.name == "postgresql"
    schema = "workflow" if postgresql else None
    prefix = "workflow." if postgresql else ""
    if postgresql:
        op.execute("CREATE SCHEMA IF NOT EXISTS workflow")
    op.create_table(
        "ecluse_api_keys",
        sa.Column("hash", sa.Text(), nullable=False),
        sa.Column("name", sa.Text(), nullable=False),
        sa.Column("scopes", sa.Text(), nullable=False),
        sa.Column("tenant", sa.Text(), nullable=True),
        sa.Column("created_at", sa.DateTime(timezone=True), nullable=False),
        sa.Column("revoked_at", sa.DateTime(timezone=True), nullable=True),
        sa.PrimaryKeyConstraint("hash", name="ecluse_api_keys_pkey"),
    )
    op.create_index(
        "ecluse_api_keys_live",
        "ecluse_api_keys",
        ["name"],
        unique=True,
        postgresql_where=sa.text("revoked_at IS NULL"),
        sqlite_where=sa.text("revoked_at IS NULL"),
    )
    op.create_table(
        "ecluse_hints",
        sa.Column("id", SERIAL, nullable=False),
        sa.Column("topics", sa.Text(), nullable=False),
        sa.PrimaryKeyConstraint("id", name="ecluse_hints_pkey"),
    )
    op.create_table(
        "ecluse_idempotency_keys",
        sa.Column("scope", sa.Text(), nullable=False),
        sa.Column("key", sa.Text(), nullable=False),
        sa.Column("digest", sa.Text(), nullable=False),
        sa.Column("answer", sa.Text(), nullable=True),
        sa.Column("created_at", sa.Double(), nullable=False),
        sa.PrimaryKeyConstraint("scope", "key", name="ecluse_idempotency_keys_pkey"),
    )
    op.create_index(
        "ecluse_idempotency_keys_by_age", "ecluse_idempotency_keys", ["created_at"], unique=False
    )
    op.create_table(
        "ecluse_messages",
        sa.Column("seq", SERIAL, nullable=False),
        sa.Column("id", sa.Text(), nullable=False),
        sa.Column("pipeline", sa.Text(), nullable=False),
        sa.Column("execution_id", sa.Text(), nullable=True),
        sa.Column("position", sa.Integer(), nullable=True),
        sa.Column("dedupe_key", sa.Text(), nullable=True),
        sa.Column("digests", sa.Text(), nullable=True),
        sa.Column("ordering_key", sa.Text(), nullable=True),
        sa.Column("place", sa.Text(), nullable=False),
        sa.Column("status", sa.Text(), server_default="PENDING", nullable=False),
        sa.Column("workflow_id", sa.Text(), nullable=True),
        sa.Column("plan", sa.Text(), nullable=True),
        sa.Column("stage", sa.Text(), nullable=True),
        sa.Column("attempts", sa.Integer(), server_default="0", nullable=False),
        sa.Column("seconds", sa.Double(), server_default="0", nullable=False),
        sa.Column("deaths", sa.Integer(), server_default="0", nullable=False),
        sa.Column("revision", sa.Integer(), server_default="0", nullable=False),
        sa.Column("failed_steps", sa.Integer(), server_default="0", nullable=False),
        sa.Column("batch_limit", sa.Integer(), nullable=True),
        sa.Column("not_before", sa.Double(), nullable=True),
        sa.Column("submitted_at", sa.Double(), nullable=False),
        sa.Column("finished_at", sa.Double(), nullable=True),
        sa.Column("approval_id", sa.Text(), nullable=True),
        sa.Column("failed_stage", sa.Text(), nullable=True),
        sa.Column("error_type", sa.Text(), nullable=True),
        sa.Column("failure", sa.Text(), nullable=True),
        sa.Column("metadata", sa.Text(), nullable=True),
        sa.Column("state", sa.Text(), nullable=True),
        sa.Column("approvals", sa.Text(), nullable=True),
        sa.Column("branches", sa.Text(), nullable=True),
        sa.Column("steps", sa.Text(), server_default="", nullable=False),
        sa.Column("payload", sa.Text(), nullable=True),
        sa.PrimaryKeyConstraint("seq", name="ecluse_messages_pkey"),
        sa.UniqueConstraint("id", name="ecluse_messages_id_key"),
        sqlite_autoincrement=True,
    )
    op.create_index(
        "ecluse_messages_by_approval",
        "ecluse_messages",
        ["approval_id"],
        unique=False,
        postgresql_where=sa.text("approval_id IS NOT NULL"),
        sqlite_where=sa.text("approval_id IS NOT NULL"),
    )
    op.create_index(
        "ecluse_messages_by_cause",
        "ecluse_messages",
        ["pipeline", "failed_stage", "error_type", "seq"],
        unique=False,
        postgresql_where=sa.text("failed_stage IS NOT NULL"),
        sqlite_where=sa.text("failed_stage IS NOT NULL"),
    )
    op.create_index(
        "ecluse_messages_by_dedupe_key",
        "ecluse_messages",
        ["pipeline", "dedupe_key"],
        unique=True,
        postgresql_where=sa.text("dedupe_key IS NOT NULL"),
        sqlite_where=sa.text("dedupe_key IS NOT NULL"),
    )
    op.create_index(
        "ecluse_messages_by_end",
        "ecluse_messages",
        ["finished_at"],
        unique=False,
        postgresql_where=sa.text("place = 'done'"),
        sqlite_where=sa.text("place = 'done'"),
    )
    op.create_index(
        "ecluse_messages_by_execution",
        "ecluse_messages",
        ["pipeline", "execution_id", "position"],
        unique=True,
        postgresql_where=sa.text("execution_id IS NOT NULL"),
        sqlite_where=sa.text("execution_id IS NOT NULL"),
    )
    op.create_index(
        "ecluse_messages_by_ordering_key",
        "ecluse_messages",
        ["pipeline", "ordering_key", "seq"],
        unique=False,
        postgresql_where=sa.text("ordering_key IS NOT NULL AND place <> 'done'"),
        sqlite_where=sa.text("ordering_key IS NOT NULL AND place <> 'done'"),
    )
    op.create_index(
        "ecluse_messages_by_place",
        "ecluse_messages",
        ["pipeline", "place", "seq"],
        unique=False,
        postgresql_where=sa.text("place <> 'done'"),
        sqlite_where=sa.text("place <> 'done'"),
    )
    op.create_index(
        "ecluse_messages_by_workflow",
        "ecluse_messages",
        ["workflow_id"],
        unique=False,
        postgresql_where=sa.text("workflow_id IS NOT NULL"),
        sqlite_where=sa.text("workflow_id IS NOT NULL"),
    )
    op.create_table(
        "ecluse_pipelines",
        sa.Column("name", sa.Text(), nullable=False),
        sa.Column("running", sa.Boolean(), nullable=False),
        sa.Column("definition", sa.Text(), nullable=False),
        sa.Column("ledger", sa.Text(), nullable=False),
        sa.PrimaryKeyConstraint("name", name="ecluse_pipelines_pkey"),
    )
    if postgresql:
        # The ledger is rewritten all the time: keep it in the row, with room for its next version.
        op.execute("ALTER TABLE ecluse_pipelines SET (fillfactor = 10, toast_tuple_target = 8160)")
        # Each stage rewrites the payload, and the default method takes five times as long.
        op.execute(
            "DO $$ BEGIN ALTER TABLE ecluse_messages ALTER payload SET COMPRESSION lz4; "
            "EXCEPTION WHEN feature_not_supported THEN NULL; END $$"
        )
    op.create_table(
        "ecluse_sessions",
        sa.Column("hash", sa.Text(), nullable=False),
        sa.Column("kind", sa.Text(), nullable=False),
        sa.Column("scopes", sa.Text(), nullable=False),
        sa.Column("key_hash", sa.Text(), nullable=True),
        sa.Column("tenant", sa.Text(), nullable=True),
        sa.Column("actor", sa.Text(), nullable=True),
        sa.Column("expires_at", sa.Double(), nullable=False),
        sa.PrimaryKeyConstraint("hash", name="ecluse_sessions_pkey"),
    )
    op.create_index("ecluse_sessions_by_expiry", "ecluse_sessions", ["expires_at"], unique=False)
    op.create_table(
        "ecluse_workers",
        sa.Column("id", sa.Text(), nullable=False),
        sa.Column("serves", sa.Text(), nullable=False),
        sa.Column("expires_at", sa.Double(), nullable=False),
        sa.PrimaryKeyConstraint("id", name="ecluse_workers_pkey"),
    )
    op.create_table(
        "ecluse_workflows",
        sa.Column("id", sa.Text(), nullable=False),
        sa.Column("pipeline", sa.Text(), nullable=False),
        sa.Column("execution_id", sa.Text(), nullable=False),
        sa.Column("plan", sa.Text(), nullable=False),
        sa.Column("created_at", sa.Double(), nullable=False),
        sa.Column("checked_at", sa.Double(), server_default="0", nullable=False),
        sa.Column("nudges", sa.Integer(), server_default="0", nullable=False),
        sa.PrimaryKeyConstraint("id", name="ecluse_workflows_pkey"),
    )
    op.create_index("ecluse_workflows_by_check", "ecluse_workflows", ["checked_at"], unique=False)
    op.create_index(
        "ecluse_workflows_nudged",
        "ecluse_workflows",
        ["pipeline"],
        unique=False,
        postgresql_where=sa.text("nudges > 0"),
        sqlite_where=sa.text("nudges > 0"),
    )
    op.create_table(
        "workflow_absences",
        sa.Column("tenant_id", sa.Text(), autoincrement=False, nullable=False),
        sa.Column("person", sa.Text(), autoincrement=False, nullable=False),
        sa.Column("starts_at", sa.DateTime(timezone=True), nullable=False),
        sa.Column("ends_at", sa.DateTime(timezone=True), nullable=False),
        sa.Column("stand_in", sa.Text(), nullable=True),
        sa.PrimaryKeyConstraint("tenant_id", "person", name="workflow_absences_pkey"),
        schema=schema,
    )
    op.create_table(
        "workflow_definitions",
        sa.Column("id", sa.Text(), autoincrement=False, nullable=False),
        sa.Column("tenant_id", sa.Text(), nullable=True),
        sa.Column("key", sa.Text(), nullable=False),
        sa.Column("version", sa.Integer(), nullable=False),
        sa.Column("entity_type", sa.Text(), nullable=False),
        sa.Column("name", sa.Text(), nullable=True),
        sa.Column("distinct_approvers", sa.Boolean(), nullable=False),
        sa.Column("is_active", sa.Boolean(), nullable=False),
        sa.Column("published_at", sa.DateTime(timezone=True), nullable=False),
        sa.Column("retired_at", sa.DateTime(timezone=True), nullable=True),
        sa.PrimaryKeyConstraint("id", name="workflow_definitions_pkey"),
        schema=schema,
    )
    op.create_index(
        "workflow_definitions_global",
        "workflow_definitions",
        ["key", "version"],
        unique=True,
        schema=schema,
        postgresql_where=sa.text("tenant_id IS NULL"),
        sqlite_where=sa.text("tenant_id IS NULL"),
    )
    op.create_index(
        "workflow_definitions_versions",
        "workflow_definitions",
        ["tenant_id", "key", "version"],
        unique=True,
        schema=schema,
    )
    op.create_table(
        "workflow_departments",
        sa.Column("tenant_id", sa.Text(), autoincrement=False, nullable=False),
        sa.Column("id", sa.Text(), autoincrement=False, nullable=False),
        sa.Column("profile", sa.Text(), nullable=False),
        sa.PrimaryKeyConstraint("tenant_id", "id", name="workflow_departments_pkey"),
        schema=schema,
    )
    op.create_table(
        "workflow_directories",
        sa.Column("tenant_id", sa.Text(), autoincrement=False, nullable=False),
        sa.Column("revision", sa.Text(), nullable=False),
        sa.Column("calendar", sa.Text(), nullable=True),
        sa.Column("review_at", sa.Double(), nullable=True),
        sa.PrimaryKeyConstraint("tenant_id", name="workflow_directories_pkey"),
        schema=schema,
    )
    op.create_index(
        "workflow_directories_to_review",
        "workflow_directories",
        ["review_at"],
        unique=False,
        schema=schema,
        postgresql_where=sa.text("review_at IS NOT NULL"),
        sqlite_where=sa.text("review_at IS NOT NULL"),
    )
    op.create_table(
        "workflow_events",
        sa.Column("tenant_id", sa.Text(), autoincrement=False, nullable=False),
        sa.Column("id", sa.BigInteger(), autoincrement=False, nullable=False),
        sa.Column("approval_id", sa.Text(), nullable=False),
        sa.Column("type", sa.Text(), nullable=False),
        sa.Column("at", sa.DateTime(timezone=True), nullable=False),
        sa.Column("actor", sa.Text(), nullable=True),
        sa.Column("comment", sa.Text(), nullable=True),
        sa.Column("details", sa.Text(), nullable=False),
        sa.PrimaryKeyConstraint("tenant_id", "id", name="workflow_events_pkey"),
        schema=schema,
    )
    op.create_index(
        "workflow_events_by_approval",
        "workflow_events",
        ["approval_id", "id"],
        unique=False,
        schema=schema,
    )
    op.create_table(
        "workflow_instances",
        sa.Column("id", sa.Text(), autoincrement=False, nullable=False),
        sa.Column("tenant_id", sa.Text(), nullable=False),
        sa.Column("definition_id", sa.Text(), nullable=False),
        sa.Column("entity_type", sa.Text(), nullable=False),
        sa.Column("entity_id", sa.Text(), nullable=False),
        sa.Column("initiator", sa.Text(), nullable=False),
        sa.Column("subject", sa.Text(), nullable=False),
        sa.Column("title", sa.Text(), nullable=True),
        sa.Column("data", sa.Text(), nullable=False),
        sa.Column("status", sa.Text(), nullable=False),
        sa.Column("current_step", sa.Integer(), nullable=True),
        sa.Column("due_at", sa.DateTime(timezone=True), nullable=True),
        sa.Column("stuck", sa.Boolean(), nullable=False),
        sa.Column("unassigned", sa.Boolean(), nullable=False),
        sa.Column("created_at", sa.DateTime(timezone=True), nullable=False),
        sa.Column("closed_at", sa.DateTime(timezone=True), nullable=True),
        sa.Column("event_count", sa.BigInteger(), nullable=False),
        sa.Column("actions", sa.Text(), nullable=True),
        sa.Column("wake_at", sa.Double(), nullable=True),
        sa.Column("checked_at", sa.Double(), nullable=False),
        sa.PrimaryKeyConstraint("id", name="workflow_instances_pkey"),
        schema=schema,
    )
    op.create_index(
        "workflow_instances_by_entity",
        "workflow_instances",
        ["tenant_id", "entity_id", "id"],
        unique=False,
        schema=schema,
    )
    op.create_index(
        "workflow_instances_by_initiator",
        "workflow_instances",
        ["tenant_id", "initiator", "id"],
        unique=False,
        schema=schema,
    )
    op.create_index(
        "workflow_instances_by_status",
        "workflow_instances",
        ["tenant_id", "status", "id"],
        unique=False,
        schema=schema,
    )
    op.create_index(
        "workflow_instances_by_tenant",
        "workflow_instances",
        ["tenant_id", "id"],
        unique=False,
        schema=schema,
    )
    op.create_index(
        "workflow_instances_by_type",
        "workflow_instances",
        ["tenant_id", "entity_type", "id"],
        unique=False,
        schema=schema,
    )
    op.create_index(
        "workflow_instances_due",
        "workflow_instances",
        ["due_at"],
        unique=False,
        schema=schema,
        postgresql_where=sa.text("due_at IS NOT NULL"),
        sqlite_where=sa.text("due_at IS NOT NULL"),
    )
    op.create_index(
        "workflow_instances_one_open",
        "workflow_instances",
        ["tenant_id", "entity_type", "entity_id"],
        unique=True,
        schema=schema,
        postgresql_where=sa.text("status IN ('PENDING', 'IN_PROGRESS')"),
        sqlite_where=sa.text("status IN ('PENDING', 'IN_PROGRESS')"),
    )
    op.create_index(
        "workflow_instances_pending",
        "workflow_instances",
        ["status"],
        unique=False,
        schema=schema,
        postgresql_where=sa.text("status = 'PENDING'"),
        sqlite_where=sa.text("status = 'PENDING'"),
    )
    op.create_index(
        "workflow_instances_stuck",
        "workflow_instances",
        ["tenant_id", "id"],
        unique=False,
        schema=schema,
        postgresql_where=sa.text("stuck"),
        sqlite_where=sa.text("stuck"),
    )
    op.create_index(
        "workflow_instances_to_check",
        "workflow_instances",
        ["checked_at"],
        unique=False,
        schema=schema,
        postgresql_where=sa.text("closed_at IS NULL"),
        sqlite_where=sa.text("closed_at IS NULL"),
    )
    op.create_index(
        "workflow_instances_to_wake",
        "workflow_instances",
        ["wake_at"],
        unique=False,
        schema=schema,
        postgresql_where=sa.text("wake_at IS NOT NULL"),
        sqlite_where=sa.text("wake_at IS NOT NULL"),
    )
    op.create_table(
        "workflow_participants",
        sa.Column("tenant_id", sa.Text(), autoincrement=False, nullable=False),
        sa.Column("person", sa.Text(), autoincrement=False, nullable=False),
        sa.Column("instance_id", sa.Text(), autoincrement=False, nullable=False),
        sa.Column("step", sa.Integer(), nullable=True),
        sa.Column("urgency", sa.BigInteger(), nullable=True),
        sa.PrimaryKeyConstraint(
            "tenant_id", "person", "instance_id", name="workflow_participants_pkey"
        ),
        schema=schema,
    )
    op.create_index(
        "workflow_participants_inbox",
        "workflow_participants",
        ["tenant_id", "person", "urgency", "instance_id"],
        unique=False,
        schema=schema,
        postgresql_where=sa.text("step IS NOT NULL"),
        sqlite_where=sa.text("step IS NOT NULL"),
    )
    op.create_table(
        "workflow_people",
        sa.Column("tenant_id", sa.Text(), autoincrement=False, nullable=False),
        sa.Column("id", sa.Text(), autoincrement=False, nullable=False),
        sa.Column("profile", sa.Text(), nullable=False),
        sa.PrimaryKeyConstraint("tenant_id", "id", name="workflow_people_pkey"),
        schema=schema,
    )
    op.create_table(
        "workflow_roles",
        sa.Column("tenant_id", sa.Text(), autoincrement=False, nullable=False),
        sa.Column("person", sa.Text(), autoincrement=False, nullable=False),
        sa.Column("role", sa.Text(), autoincrement=False, nullable=False),
        sa.PrimaryKeyConstraint("tenant_id", "person", "role", name="workflow_roles_pkey"),
        schema=schema,
    )
    op.create_index(
        "workflow_roles_holders",
        "workflow_roles",
        ["tenant_id", "role", "person"],
        unique=False,
        schema=schema,
    )
    op.create_table(
        "workflow_subscriptions",
        sa.Column("name", sa.Text(), autoincrement=False, nullable=False),
        sa.Column("tenant_id", sa.Text(), autoincrement=False, nullable=False),
        sa.Column("position", sa.BigInteger(), nullable=False),
        sa.Column("failures", sa.Integer(), server_default="0", nullable=False),
        sa.Column("last_error", sa.Text(), nullable=True),
        sa.Column("free_at", sa.Double(), server_default="0", nullable=False),
        sa.Column("lease", sa.Text(), nullable=True),
        sa.PrimaryKeyConstraint("name", "tenant_id", name="workflow_subscriptions_pkey"),
        schema=schema,
    )
    op.create_table(
        "workflow_totals",
        sa.Column("tenant_id", sa.Text(), autoincrement=False, nullable=False),
        sa.Column("events", sa.BigInteger(), server_default="0", nullable=False),
        sa.Column("in_progress", sa.BigInteger(), server_default="0", nullable=False),
        sa.Column("decisions", sa.BigInteger(), server_default="0", nullable=False),
        sa.Column("decision_ms", sa.BigInteger(), server_default="0", nullable=False),
        sa.Column("within_60", sa.BigInteger(), server_default="0", nullable=False),
        sa.Column("within_600", sa.BigInteger(), server_default="0", nullable=False),
        sa.Column("within_3600", sa.BigInteger(), server_default="0", nullable=False),
        sa.Column("within_14400", sa.BigInteger(), server_default="0", nullable=False),
        sa.Column("within_86400", sa.BigInteger(), server_default="0", nullable=False),
        sa.Column("within_259200", sa.BigInteger(), server_default="0", nullable=False),
        sa.Column("within_604800", sa.BigInteger(), server_default="0", nullable=False),
        sa.Column("within_2592000", sa.BigInteger(), server_default="0", nullable=False),
        sa.PrimaryKeyConstraint("tenant_id", name="workflow_totals_pkey"),
        schema=schema,
    )
    op.create_table(
        "workflow_webhooks",
        sa.Column("tenant_id", sa.Text(), autoincrement=False, nullable=False),
        sa.Column("id", sa.Text(), autoincrement=False, nullable=False),
        sa.Column("url", sa.Text(), nullable=False),
        sa.Column("secret", sa.Text(), nullable=False),
        sa.Column("types", sa.Text(), nullable=False),
        sa.Column("created_at", sa.DateTime(timezone=True), nullable=False),
        sa.PrimaryKeyConstraint("tenant_id", "id", name="workflow_webhooks_pkey"),
        schema=schema,
    )
    op.create_table(
        "workflow_step_definitions",
        sa.Column("definition_id", sa.Text(), autoincrement=False, nullable=False),
        sa.Column("number", sa.Integer(), autoincrement=False, nullable=False),
        sa.Column("name", sa.Text(), nullable=False),
        sa.Column("approver_type", sa.Text(), nullable=False),
        sa.Column("is_optional", sa.Boolean(), nullable=False),
        sa.Column("on_rejection", sa.Text(), nullable=False),
        sa.Column("options", sa.Text(), nullable=False),
        sa.ForeignKeyConstraint(
            ["definition_id"],
            [f"{prefix}workflow_definitions.id"],
            name="workflow_step_definitions_fkey",
        ),
        sa.PrimaryKeyConstraint("definition_id", "number", name="workflow_step_definitions_pkey"),
        schema=schema,
    )
    op.create_table(
        "workflow_step_instances",
        sa.Column("instance_id", sa.Text(), autoincrement=False, nullable=False),
        sa.Column("number", sa.Integer(), autoincrement=False, nullable=False),
        sa.Column("name", sa.Text(), nullable=False),
        sa.Column("status", sa.Text(), nullable=False),
        sa.Column("opened_at", sa.DateTime(timezone=True), nullable=True),
        sa.Column("due_at", sa.DateTime(timezone=True), nullable=True),
        sa.Column("acted_by", sa.Text(), nullable=True),
        sa.Column("acted_at", sa.DateTime(timezone=True), nullable=True),
        sa.Column("comment", sa.Text(), nullable=True),
        sa.Column("progress", sa.Text(), nullable=False),
        sa.ForeignKeyConstraint(
            ["instance_id"], [f"{prefix}workflow_instances.id"], name="workflow_step_instances_fkey"
        ),
        sa.PrimaryKeyConstraint("instance_id", "number", name="workflow_step_instances_pkey"),
        schema=schema,
    )
