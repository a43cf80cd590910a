"""Index messages for search, and add bulk actions, kept inputs and what erasure must find."""

import hashlib
import json
from collections.abc import Iterator
from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "0017"
down_revision = "0016"

_AT_ONCE = 1000


def upgrade() -> None:
    op.add_column("ecluse_pipelines", _required("cancels", sa.Text, "[]"))
    op.add_column("ecluse_messages", sa.Column("rerun_of", sa.Text))
    op.add_column("ecluse_messages", sa.Column("erased_at", sa.Double))
    _index_messages()
    _index_metadata()
    _index_keys()
    _create(
        "inputs",
        ["seq", "stage"],
        _required("seq", sa.BigInteger),
        *map(_required, ("stage", "payload", "state")),
        _required("failed_steps", sa.Integer),
    )
    _create_bulk_actions()
    schema = "workflow" if op.get_bind().dialect.name == "postgresql" else None
    has_message = sa.text("message_id IS NOT NULL")
    op.create_index(
        "workflow_instances_by_message",
        "workflow_instances",
        ["message_id"],
        schema=schema,
        postgresql_where=has_message,
        sqlite_where=has_message,
    )
    former = "workflow_former_messages"
    op.create_table(
        former,
        *map(_required, ("tenant_id", "message_id")),
        _required("term", sa.BigInteger),
        sa.PrimaryKeyConstraint("tenant_id", "message_id", "term", name=f"{former}_pkey"),
        schema=schema,
    )
    op.create_index(f"{former}_by_term", former, ["term", "message_id"], schema=schema)


def _index_messages() -> None:
    in_order = ("pipeline", "submitted_at", "seq")
    _index("messages", "by_status", "status", *in_order, where="item IS NULL OR NOT closed")
    has_key = "fairness_key <> '' AND item IS NULL"
    _index("messages", "by_fairness_key", "fairness_key", *in_order, where=has_key)
    for key in ("ordering_key", "debounce_key", "supersede_key"):
        _index("messages", f"by_{key}", key, *in_order, where=f"{key} IS NOT NULL")
    duration, has_one = "(finished_at - submitted_at)", "finished_at IS NOT NULL AND item IS NULL"
    _index("messages", "by_duration", "pipeline", sa.text(duration), where=has_one)
    _index("messages", "by_original", "rerun_of", where="rerun_of IS NOT NULL")


def _index_metadata() -> None:
    terms = _create(
        "terms",
        ["seq", "term"],
        *(_required(name, sa.BigInteger) for name in ("seq", "term")),
        _required("submitted_at", sa.Double),
    )
    stored = """
        SELECT m.seq, m.pipeline, m.submitted_at, v.json
        FROM ecluse_values AS v JOIN ecluse_messages AS m ON m.seq = v.seq
        WHERE v.name = 'metadata' AND m.map IS NULL AND v.seq > :after AND m.seq > :after
        ORDER BY v.seq"""
    for rows in _pages(stored, after=0):
        found = [
            {"seq": seq, "term": _term(pipeline, name, value), "submitted_at": at}
            for seq, pipeline, at, text in rows
            for name, value in json.loads(text).items()
            if type(value) in (str, int)
        ]
        _insert(terms, found)
    _index("terms", "in_order", "term", "submitted_at", "seq")


def _term(pipeline: str, name: str, value: str | int) -> int:
    text = f"{pipeline} {len(name)} {name} {value}".encode(errors="surrogatepass")
    return int.from_bytes(hashlib.blake2b(text, digest_size=8).digest(), signed=True)


def _index_keys() -> None:
    """Nothing says which signals a message had before now. Retention removes those."""
    _create(
        "message_keys",
        ["seq", "kind", "key"],
        _required("seq", sa.BigInteger),
        *map(_required, ("kind", "key", "pipeline")),
    )
    op.execute("""
        INSERT INTO ecluse_message_keys SELECT seq, 'signal', signal_key, pipeline
        FROM ecluse_queue WHERE state = 'listening' AND signal_key IS NOT NULL""")
    receipts = "json_each(a.answer) AS receipt", "json_extract(receipt.value, '$[0]')"
    if op.get_bind().dialect.name == "postgresql":
        receipts = "json_array_elements(CAST(a.answer AS json)) AS receipt", "receipt.value ->> 0"
    op.execute(f"""
        WITH submits AS MATERIALIZED (
            SELECT key, answer FROM ecluse_idempotency_keys WHERE substr(scope, 1, 7) = 'submit/')
        INSERT INTO ecluse_message_keys SELECT DISTINCT m.seq, 'idempotency', a.key, m.pipeline
        FROM submits AS a CROSS JOIN {receipts[0]}
        JOIN ecluse_messages AS m ON m.id = {receipts[1]}""")
    _index("message_keys", "by_key", "pipeline", "key")


def _create_bulk_actions() -> None:
    _create(
        "bulk_actions",
        ["id"],
        _required("id", sa.BigInteger().with_variant(sa.Integer(), "sqlite")),
        *map(_required, ("pipeline", "verb")),
        *(_required(name, sa.Integer) for name in ("total", "done", "skipped")),
        *(sa.Column(name, sa.Text) for name in ("from_stage", "waiting_for", "author")),
        sa.Column("change_id", sa.BigInteger),
        *(_required(name, sa.Double) for name in ("started_at", "due_at")),
        sa.Column("finished_at", sa.Double),
        sqlite_autoincrement=True,
    )
    _index("bulk_actions", "by_pipeline", "pipeline", "id")
    _index("bulk_actions", "by_end", "finished_at")
    _create(
        "bulk_slices",
        ["action", "phase", "first"],
        _required("action", sa.BigInteger),
        _required("phase", sa.Integer),
        _required("first", sa.BigInteger),
        _required("seqs"),
        _required("due_at", sa.Double),
    )


def _pages(query: str, after: int) -> Iterator[Any]:
    page = sa.text(f"{query} LIMIT {_AT_ONCE}")
    while rows := op.get_bind().execute(page, {"after": after}).all():
        yield rows
        after = rows[-1][0]


def _insert(table: sa.Table, rows: list[dict[str, Any]]) -> None:
    if rows:
        op.get_bind().execute(table.insert(), rows)


def _required(name: str, kind: Any = sa.Text, default: str | None = None) -> sa.Column[Any]:
    return sa.Column(name, kind, nullable=False, server_default=default)


def _create(name: str, key: list[str], *columns: sa.Column[Any], **options: Any) -> sa.Table:
    primary_key = sa.PrimaryKeyConstraint(*key, name=f"ecluse_{name}_pkey")
    return op.create_table(f"ecluse_{name}", *columns, primary_key, **options)


def _index(table: str, name: str, *columns: Any, where: str | None = None) -> None:
    condition = None if where is None else sa.text(where)
    op.create_index(
        f"ecluse_{table}_{name}",
        f"ecluse_{table}",
        list(columns),
        postgresql_where=condition,
        sqlite_where=condition,
    )
