"""The pipeline engine's tables. Times are seconds since the epoch, by the database's clock."""

from sqlalchemy import Boolean, Column, Double, Index, Integer, Table, Text, text

from ecluse.db.schema import Serial, metadata, partial_index

pipelines = Table(
    "ecluse_pipelines",
    metadata,
    Column("name", Text, primary_key=True),
    Column("running", Boolean, nullable=False),
    Column("definition", Text, nullable=False),
    Column("ledger", Text, nullable=False),
)

messages = Table(
    "ecluse_messages",
    metadata,
    Column("seq", Serial, primary_key=True),
    Column("id", Text, nullable=False, unique=True),
    Column("pipeline", Text, nullable=False),
    Column("execution_id", Text),
    Column("position", Integer),
    Column("dedupe_key", Text),
    Column("digests", Text),
    Column("ordering_key", Text),
    Column("place", Text, nullable=False),
    Column("status", Text, nullable=False, server_default="PENDING"),
    Column("workflow_id", Text),
    Column("plan", Text),
    Column("stage", Text),
    Column("attempts", Integer, nullable=False, server_default="0"),
    Column("seconds", Double, nullable=False, server_default="0"),
    Column("deaths", Integer, nullable=False, server_default="0"),
    Column("revision", Integer, nullable=False, server_default="0"),
    Column("failed_steps", Integer, nullable=False, server_default="0"),
    Column("batch_limit", Integer),
    Column("not_before", Double),
    Column("submitted_at", Double, nullable=False),
    Column("finished_at", Double),
    Column("approval_id", Text),
    # A copy of `stage` for dead letters: an index on `stage` itself would slow every move.
    Column("failed_stage", Text),
    Column("error_type", Text),
    # JSON as text, which keeps every digit and NUL on both databases.
    Column("failure", Text),
    Column("metadata", Text),
    Column("state", Text),
    Column("approvals", Text),
    Column("branches", Text),
    Column("steps", Text, nullable=False, server_default=""),
    Column("payload", Text),
    partial_index("ecluse_messages_by_place", "pipeline", "place", "seq", where="place <> 'done'"),
    partial_index("ecluse_messages_by_workflow", "workflow_id", where="workflow_id IS NOT NULL"),
    partial_index(
        "ecluse_messages_by_execution",
        *("pipeline", "execution_id", "position"),
        where="execution_id IS NOT NULL",
        unique=True,
    ),
    partial_index(
        "ecluse_messages_by_dedupe_key",
        *("pipeline", "dedupe_key"),
        where="dedupe_key IS NOT NULL",
        unique=True,
    ),
    partial_index(
        "ecluse_messages_by_ordering_key",
        *("pipeline", "ordering_key", "seq"),
        where="ordering_key IS NOT NULL AND place <> 'done'",
    ),
    partial_index(
        "ecluse_messages_by_cause",
        *("pipeline", "failed_stage", "error_type", "seq"),
        where="failed_stage IS NOT NULL",
    ),
    partial_index("ecluse_messages_by_approval", "approval_id", where="approval_id IS NOT NULL"),
    partial_index("ecluse_messages_by_end", "finished_at", where="place = 'done'"),
    sqlite_autoincrement=True,
)
# SQLite uses a partial index only when the query spells out its condition.
NOT_DONE = text("ecluse_messages.place <> 'done'")
DONE = text("ecluse_messages.place = 'done'")

# One row for each workflow that should be running.
workflows = Table(
    "ecluse_workflows",
    metadata,
    Column("id", Text, primary_key=True),
    Column("pipeline", Text, nullable=False),
    Column("execution_id", Text, nullable=False),
    Column("plan", Text, nullable=False),
    Column("created_at", Double, nullable=False),
    Column("checked_at", Double, nullable=False, server_default="0"),
    # Changes to its messages that the workflow has not been told of.
    Column("nudges", Integer, nullable=False, server_default="0"),
    Index("ecluse_workflows_by_check", "checked_at"),
    partial_index("ecluse_workflows_nudged", "pipeline", where="nudges > 0"),
)
NUDGED = text("ecluse_workflows.nudges > 0")

workers = Table(
    "ecluse_workers",
    metadata,
    Column("id", Text, primary_key=True),
    # JSON: the stage names that it serves, by pipeline.
    Column("serves", Text, nullable=False),
    Column("expires_at", Double, nullable=False),
)
