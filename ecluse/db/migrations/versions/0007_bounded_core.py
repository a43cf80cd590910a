"""Bounded transactions: jobs, shared values, late signals, folded history and standing effects."""

import json
from collections import defaultdict
from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "0007"
down_revision = "0006"

_STATES = (
    *("ready", "claimed", "retrying", "delayed", "blocked", "awaiting"),
    *("sleeping", "listening", "splitting", "joining", "dead"),
)
_HAS_LZ4 = "SELECT 'lz4' = ANY(enumvals) FROM pg_settings WHERE name = 'default_toast_compression'"


def upgrade() -> None:
    is_sqlite = op.get_bind().dialect.name == "sqlite"
    size = "length(CAST(v.json AS BLOB))" if is_sqlite else "octet_length(v.json)"
    op.add_column("ecluse_pipelines", _required("jobs", sa.Text, "[]"))
    op.execute(
        "ALTER TABLE ecluse_pipelines ADD COLUMN revision BIGINT NOT NULL DEFAULT '0' "
        "CONSTRAINT ecluse_up_to_date CHECK (revision >= 0)"
    )
    op.add_column("ecluse_attempts", _required("repeats", sa.Integer, "0"))
    _note_abandoned_undos()
    _share_values(is_sqlite)
    _keep_counts_together()
    _track_maps(size)
    _track_late_signals()
    # A message's size was that of its input, and is now that of all its values.
    total = f"(SELECT sum({size}) FROM ecluse_values v WHERE v.seq = ecluse_queue.seq)"
    op.execute(f"UPDATE ecluse_queue SET size = {total} WHERE size < {total}")


def _share_values(is_sqlite: bool) -> None:
    op.add_column("ecluse_values", sa.Column("shared", sa.Text))
    _index("values", "by_shared", "shared", where="shared IS NOT NULL")
    _create("shared_values", ["id"], _required("stored_at", sa.Double), _required("json"))
    if not is_sqlite and op.get_bind().scalar(sa.text(_HAS_LZ4)):
        for table in ("ecluse_shared_values", "ecluse_items"):
            op.execute(f"ALTER TABLE {table} ALTER COLUMN json SET COMPRESSION lz4")


def _keep_counts_together() -> None:
    """A stage had a column for each state."""
    conn = op.get_bind()
    op.add_column("ecluse_stages", _required("counts", sa.Text, "{}"))
    store = "UPDATE ecluse_stages SET counts = :counts WHERE pipeline = :pipeline AND name = :name"
    for row in conn.execute(sa.text("SELECT * FROM ecluse_stages")).mappings().all():
        counts = json.dumps({state: row[state] for state in _STATES if row[state]})
        conn.execute(sa.text(store), {**row, "counts": counts})
    for state in _STATES:
        op.execute(f"ALTER TABLE ecluse_stages DROP COLUMN {state}")


def _track_maps(size: str) -> None:
    op.add_column("ecluse_maps", _required("pipeline", sa.Text, ""))
    op.add_column("ecluse_maps", _required("rank", sa.Integer, "0"))
    op.add_column("ecluse_maps", _required("output_bytes", sa.BigInteger, "0"))
    op.add_column("ecluse_maps", _required("refused_at", sa.Double, "0"))
    op.execute("""
        UPDATE ecluse_maps
        SET (pipeline, rank) = (SELECT pipeline, -priority FROM ecluse_messages WHERE seq = parent)
        WHERE EXISTS (SELECT 1 FROM ecluse_messages WHERE seq = parent)""")
    op.execute(f"""
        UPDATE ecluse_maps SET output_bytes = (
            SELECT coalesce(sum({size}), 0) FROM ecluse_messages m, ecluse_values v
            WHERE m.map = ecluse_maps.id AND m.status IN ('SUCCESS', 'PARTIAL_SUCCESS')
            AND v.seq = m.seq AND v.name = 'payload'
        )
        WHERE parent IN (SELECT seq FROM ecluse_queue)""")
    _index("maps", "by_rank", "pipeline", "rank", "parent", where="released < size")
    _index("maps", "in_turn", "pipeline", "refused_at", "parent", where="released < size")
    # Chunks were numbered, and each had a thousand items.
    op.alter_column("ecluse_items", "chunk", new_column_name="first")
    op.execute('UPDATE ecluse_items SET "first" = "first" * 1000')


def _track_late_signals() -> None:
    op.add_column("ecluse_signals", _required("is_late", sa.Boolean, sa.false()))
    _create("missed_signals", ["pipeline", "key", "stage"], _required("missed_at", sa.Double))
    op.create_index("ecluse_missed_signals_by_time", "ecluse_missed_signals", ["missed_at"])
    op.drop_index("ecluse_queue_by_signal", "ecluse_queue")
    _index("queue", "by_signal", "pipeline", "signal_key", "seq", where="state = 'listening'")


def _note_abandoned_undos() -> None:
    """Only the history said that an undo was deleted, and so that its stage's effect stands."""
    conn, standing = op.get_bind(), defaultdict[int, set[str]](set)
    deleted = """
        SELECT seq, stage FROM ecluse_attempts deleted
        WHERE status = 'DELETED' AND substr(stage, length(stage) - 4) = :undo AND NOT EXISTS (
            SELECT 1 FROM ecluse_attempts later
            WHERE later.seq = deleted.seq AND later.version > deleted.version
            AND later.stage = deleted.stage AND later.status IN ('SUCCESS', 'SKIPPED', 'FILTERED')
        )"""
    for seq, stage in conn.execute(sa.text(deleted), {"undo": ":undo"}):
        standing[seq].add(stage.removesuffix(":undo"))
    add = sa.text("INSERT INTO ecluse_values (seq, name, json) VALUES (:seq, 'standing', :json)")
    for seq, stages in standing.items():
        conn.execute(add, {"seq": seq, "json": json.dumps(sorted(stages))})


def _required(name: str, kind: Any = sa.Text, default: Any = None) -> sa.Column[Any]:
    return sa.Column(name, kind, nullable=False, server_default=default)


def _create(name: str, key: list[str], *others: sa.Column[Any]) -> None:
    primary = sa.PrimaryKeyConstraint(*key, name=f"ecluse_{name}_pkey")
    op.create_table(f"ecluse_{name}", *map(_required, key), *others, primary)


def _index(table: str, name: str, *columns: str, where: str) -> None:
    partial: dict[str, Any] = {"postgresql_where": sa.text(where), "sqlite_where": sa.text(where)}
    op.create_index(f"ecluse_{table}_{name}", f"ecluse_{table}", list(columns), **partial)
