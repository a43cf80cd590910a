"""Pipelines on rows: the ledger and the wide row of a message become tables of one job each."""

import hashlib
import json
from collections.abc import Iterator
from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "0003"
down_revision = "0002"

SERIAL = sa.BigInteger().with_variant(sa.Integer(), "sqlite")
STATES = (
    *("ready", "claimed", "retrying", "delayed", "blocked", "awaiting"),
    *("sleeping", "listening", "splitting", "joining", "dead"),
)
IN_LANES = ("ready_in_lanes", "waiting_in_lanes")
CARRIED = ("payload", "metadata", "state", "approvals", "branches")
# The largest first, since SQLite copies the table for each.
MOVED = (
    *("payload", "steps", "failure", "metadata", "state", "approvals", "branches", "place", "plan"),
    *("workflow_id", "stage", "attempts", "seconds", "deaths", "failed_steps", "batch_limit"),
    *("not_before", "failed_stage", "error_type"),
)
CHUNK = 2000
# The default method of compression takes longer than all the rest of a large payload's write.
HAS_LZ4 = "SELECT 'lz4' = ANY(enumvals) FROM pg_settings WHERE name = 'default_toast_compression'"


def upgrade() -> None:
    tables = create_tables()
    create_tables_of_flows()
    op.add_column("ecluse_pipelines", required("room", sa.BigInteger, "0"))
    op.add_column("ecluse_messages", required("closed", sa.Boolean, sa.false()))
    op.add_column("ecluse_messages", required("priority", sa.Integer, "0"))
    op.add_column("ecluse_messages", required("fairness_key", sa.Text, ""))
    optional = {"delay": sa.Double, "trace": sa.Text, "map": sa.Text, "item": sa.Integer}
    for added, kind in (optional | {"restarted_at": sa.Double}).items():
        op.add_column("ecluse_messages", sa.Column(added, kind))
    conn = op.get_bind()
    pipelines = conn.execute(sa.text("SELECT name, definition, ledger FROM ecluse_pipelines")).all()
    ledgers = {name: json.loads(ledger) for name, _, ledger in pipelines}
    plans = carry_plans(tables, ledgers)
    carry_messages(tables, plans)
    for name, definition, _ in pipelines:
        carry_totals(tables, name, json.loads(definition), ledgers[name])
        carry_definition(name, json.loads(definition))
    # Their code is gone. Workers terminate them, and open messages get new ones.
    op.execute("INSERT INTO ecluse_retired_workflows (id) SELECT id FROM ecluse_workflows")
    op.drop_table("ecluse_workflows")
    op.execute("DELETE FROM ecluse_workers")
    for name in ("place", "workflow", "ordering_key", "cause", "end"):
        op.drop_index(f"ecluse_messages_by_{name}", "ecluse_messages")
    op.execute("UPDATE ecluse_messages SET closed = (place = 'done'), payload = NULL")
    for column in MOVED:
        op.execute(f"ALTER TABLE ecluse_messages DROP COLUMN {column}")
    op.execute("ALTER TABLE ecluse_pipelines DROP COLUMN ledger")
    index("messages", "by_end", "finished_at", where="closed AND map IS NULL")
    index("messages", "by_map", "map", "item", where="map IS NOT NULL")


def required(name: str, kind: Any = sa.Text, default: Any = None) -> sa.Column[Any]:
    return sa.Column(name, kind, nullable=False, server_default=default, autoincrement=False)


def index(table: str, name: str, *columns: str, where: str | None = None) -> None:
    condition = None if where is None else sa.text(where)
    op.create_index(
        f"ecluse_{table}_{name}",
        f"ecluse_{table}",
        list(columns),
        postgresql_where=condition,
        sqlite_where=condition,
    )


def create(name: str, keys: int, *columns: sa.Column[Any]) -> sa.Table:
    key = sa.PrimaryKeyConstraint(*(c.name for c in columns[:keys]), name=f"ecluse_{name}_pkey")
    return op.create_table(f"ecluse_{name}", *columns, key)


def create_tables() -> dict[str, sa.Table]:
    tables = {}

    def table(name: str, keys: int, *columns: sa.Column[Any]) -> None:
        tables[name] = create(name, keys, *columns)

    table("plans", 1, required("id"), required("stages"))
    table(
        "queue",
        1,
        required("seq", SERIAL),
        required("pipeline"),
        sa.Column("ordering_key", sa.Text),
        required("priority", sa.Integer, "0"),
        required("fairness_key", sa.Text, ""),
        required("stage", sa.Text, ""),
        required("attempts", sa.Integer, "0"),
        required("seconds", sa.Double, "0"),
        required("failed_steps", sa.Integer, "0"),
        required("state"),
        sa.Column("plan", sa.Text),
        required("kind", sa.Text, ""),
        required("version", sa.Integer, "0"),
        sa.Column("worker", sa.Text),
        sa.Column("workflow_id", sa.Text),
        sa.Column("due_at", sa.Double),
        required("size", sa.Integer),
        required("deaths", sa.Integer, "0"),
        required("began", sa.Boolean, sa.false()),
        *(sa.Column(name, sa.Text) for name in ("error_type", "signal_key", "undoing")),
    )
    keyed, dead = "ordering_key IS NOT NULL", "state = 'dead'"
    index("queue", "in_turn", "pipeline", "state", "stage", "priority", "fairness_key", "seq")
    index("queue", "by_signal", "pipeline", "signal_key", where="state = 'listening'")
    index("queue", "by_time", "pipeline", "due_at", where="due_at IS NOT NULL")
    index("queue", "by_ordering_key", "pipeline", "ordering_key", "seq", where=keyed)
    index("queue", "dead", "pipeline", "seq", where=dead)
    index("queue", "by_cause", "pipeline", "stage", "error_type", "seq", where=dead)
    table("values", 2, required("seq", sa.BigInteger), required("name"), required("json"))
    if op.get_bind().dialect.name == "postgresql" and op.get_bind().scalar(sa.text(HAS_LZ4)):
        op.execute("ALTER TABLE ecluse_values ALTER json SET COMPRESSION lz4")
    table(
        "attempts",
        2,
        required("seq", sa.BigInteger),
        required("version", sa.Integer),
        required("stage"),
        required("number", sa.Integer),
        required("status"),
        *(required(name, sa.Double) for name in ("started_at", "seconds", "recorded_at")),
        *(sa.Column(name, sa.Text) for name in ("failure", "worker", "workflow_id", "step")),
        sa.Column("step_seconds", sa.Double),
    )
    table(
        "claims",
        3,
        *map(required, ("pipeline", "stage", "worker", "aliases")),
        *(required(name, sa.Integer) for name in ("slots", "messages", "running", "workflows")),
        required("expires_at", sa.Double),
        required("stale", sa.Boolean),
    )
    table(
        "stages",
        2,
        required("pipeline"),
        required("name"),
        required("paused", sa.Boolean),
        required("next_call_at", sa.Double),
        sa.Column("mean_seconds", sa.Double),
        required("recent_calls"),
        required("ready_from", sa.BigInteger),
        required("paused_until", sa.Double),
        sa.Column("gathering_since", sa.Double),
        required("turn", sa.Double),
        *(required(name, sa.BigInteger) for name in (*IN_LANES, *STATES)),
    )
    table(
        "counters",
        4,
        *map(required, ("pipeline", "stage", "kind", "label")),
        required("count", sa.BigInteger),
        required("seconds", sa.Double),
    )
    table(
        "arrivals",
        2,
        required("pipeline"),
        required("first_seq", sa.BigInteger),
        required("priority", sa.Integer),
        required("fairness_key"),
        *(required(name, sa.Integer) for name in ("ready", "blocked", "delayed")),
        sa.Column("ordering_keys", sa.Text),
    )
    ended = required("ended", sa.Boolean)
    table("named_workflows", 1, *map(required, ("id", "pipeline", "execution_id")), ended)
    index("named_workflows", "by_execution", "pipeline", "execution_id")
    index("named_workflows", "ended", "id", where="ended")
    table("retired_workflows", 1, required("id"))
    return tables


def create_tables_of_flows() -> None:
    create(
        "lanes",
        4,
        *map(required, ("pipeline", "stage")),
        required("rank", sa.Integer),
        required("fairness_key"),
        *(required(name, sa.BigInteger) for name in ("ready", "waiting")),
        required("turn", sa.Double),
    )
    index("lanes", "in_turn", "pipeline", "stage", "rank", "turn", where="ready > 0")
    keys = map(required, ("pipeline", "stage", "fairness_key"))
    create("key_starts", 3, *keys, required("next_call_at", sa.Double))
    create(
        "maps",
        1,
        required("id"),
        required("parent", sa.BigInteger),
        required("stage"),
        *(required(name, sa.Integer) for name in ("size", "released", "open")),
        required("undoing", sa.Boolean),
        required("expired", sa.Boolean, sa.false()),
    )
    index("maps", "by_parent", "parent")
    index("maps", "expired", "id", where="expired")
    create("items", 2, required("map"), required("chunk", sa.Integer), required("json"))
    create(
        "signals",
        4,
        *map(required, ("pipeline", "key", "stage", "digest", "json")),
        required("sent_at", sa.Double),
        sa.Column("used_at", sa.Double),
    )
    index("signals", "by_time", "sent_at")
    create(
        "failure_notices",
        2,
        required("seq", sa.BigInteger),
        required("version", sa.Integer),
        *map(required, ("pipeline", "letter", "payload", "metadata")),
        required("attempts", sa.Integer),
        required("due_at", sa.Double),
    )
    index("failure_notices", "by_time", "pipeline", "due_at")


def insert(table: sa.Table, rows: list[dict[str, Any]]) -> None:
    if rows:
        op.get_bind().execute(table.insert(), rows)


def plan_of(names: list[str], approvals: list[str]) -> dict[str, Any]:
    stages: list[dict[str, str]] = [{"name": name} for name in names]
    for stage, following in zip(stages, [*names[1:], None], strict=True):
        stage |= {"kind": "approval"} if stage["name"] in approvals else {}
        stage |= {"following": following} if following else {}
    return {"stages": stages}


def carry_definition(name: str, definition: Any) -> None:
    """It now holds its plan, and each stage's aliases."""
    stages = definition["stages"]
    for stage in stages:
        stage["aliases"] = stage["options"]["aliases"]
    approvals = [stage["name"] for stage in stages if stage["kind"] == "approval"]
    definition["plan"] = plan_of([stage["name"] for stage in stages if stage["enabled"]], approvals)
    change = sa.text("UPDATE ecluse_pipelines SET definition = :text WHERE name = :name")
    op.get_bind().execute(change, {"name": name, "text": json.dumps(definition)})


def carry_plans(tables: dict[str, sa.Table], ledgers: dict[str, Any]) -> dict[Any, Any]:
    """By pipeline and former id, each plan's new id and its approval stages."""
    plans, texts = {}, {}
    for pipeline, ledger in ledgers.items():
        for former, plan in ledger.get("plans", {}).items():
            text = json.dumps(plan_of(plan["stages"], plan["approvals"]), separators=(",", ":"))
            texts[id := hashlib.sha256(text.encode()).hexdigest()[:12]] = text
            plans[pipeline, former] = id, plan["approvals"]
    insert(tables["plans"], [{"id": id, "stages": text} for id, text in texts.items()])
    return plans


def carry_messages(tables: dict[str, sa.Table], plans: dict[Any, Any]) -> None:
    for name in CARRIED:
        op.execute(
            f"INSERT INTO ecluse_values (seq, name, json) SELECT seq, '{name}', {name} "
            f"FROM ecluse_messages WHERE {name} IS NOT NULL"
        )
    some = sa.text(
        "SELECT seq, pipeline, ordering_key, place, status, plan, stage, attempts, seconds, "
        "deaths, failed_steps, not_before, submitted_at, finished_at, error_type, failure, steps, "
        "CASE WHEN place = 'done' THEN 0 ELSE length(payload) END AS size "
        f"FROM ecluse_messages WHERE seq > :after ORDER BY seq LIMIT {CHUNK}"
    )
    after, keys = 0, set[tuple[str, str]]()
    while rows := op.get_bind().execute(some, {"after": after}).all():
        attempts, queued = [], []
        for row in rows:
            history = list(history_of(row))
            attempts += [entry | {"version": n} for n, entry in enumerate(history, 1)]
            if row.place != "done":
                follows = (row.pipeline, row.ordering_key) in keys
                queued.append(queue_row(row, plans, follows) | {"version": len(history)})
                if row.ordering_key is not None:
                    keys.add((row.pipeline, row.ordering_key))
        insert(tables["attempts"], attempts)
        insert(tables["queue"], queued)
        after = rows[-1].seq


def history_of(row: Any) -> Iterator[dict[str, Any]]:
    """Only the last attempt at each stage was kept, with the time of them all."""
    at = row.submitted_at

    def entry(stage: str, status: str, number: int, seconds: float, **rest: Any) -> dict[str, Any]:
        times = {"started_at": at - seconds, "seconds": seconds, "recorded_at": at}
        closing = {"step": None, "step_seconds": seconds if "step" in rest else None}
        basics = {"seq": row.seq, "stage": stage, "number": number, "status": status}
        return basics | times | closing | {"failure": None} | rest

    for line in row.steps.split("\n")[:-1]:
        stage, status, number, seconds, error, error_type, at = json.loads(line)
        cause = {"type": error_type or "", "message": error, "traceback": None}
        failure = None if error is None else json.dumps(cause)
        yield entry(stage, status, number, seconds, step=status, failure=failure)
    at, current = row.finished_at or at, (row.attempts, row.seconds)
    if row.failure:
        step: dict[str, Any] = {"step": "FAILURE"} if row.status == "FAILURE" else {}
        yield entry(row.stage, "FAILURE", *current, failure=row.failure, **step)
    if row.status == "AWAITING_APPROVAL":
        yield entry(row.stage, row.status, *current)
    if row.status == "CANCELLED":
        yield entry(row.stage or "", row.status, 0, 0)


def queue_row(row: Any, plans: dict[Any, Any], follows: bool) -> dict[str, Any]:
    """What a worker had claimed is ready again. Its acked stages are behind it."""
    plan, approvals = plans.get((row.pipeline, row.plan), (None, ()))
    state, due_at = "blocked" if follows else "ready", None
    if row.place in ("awaiting", "dead"):
        state = row.place
    elif row.not_before:
        state, due_at = "retrying" if row.failure else "delayed", row.not_before
    same = ("seq", "pipeline", "ordering_key", "attempts", "seconds", "failed_steps", "size")
    return {name: getattr(row, name) for name in same} | {
        "stage": row.stage or "",
        "state": state,
        "plan": plan,
        "kind": "approval" if row.stage in approvals else "stage" if row.stage else "",
        "due_at": due_at,
        "deaths": min(row.deaths, 1),
        "error_type": row.error_type if state == "dead" else None,
    }


def carry_totals(tables: dict[str, sa.Table], name: str, definition: Any, ledger: Any) -> None:
    conn, this = op.get_bind(), {"name": name}
    by_state = (
        "SELECT stage, state, count(*) FROM ecluse_queue WHERE pipeline = :name GROUP BY 1, 2"
    )
    counts = {(stage, state): n for stage, state, n in conn.execute(sa.text(by_state), this)}
    tallies, paused = ledger.get("stages", {}), ledger.get("paused", [])
    stages = [
        {
            "pipeline": name,
            "name": stage,
            "paused": stage in paused,
            "next_call_at": tally.get("next_call_at", 0),
            "mean_seconds": tally.get("mean_seconds"),
            "recent_calls": json.dumps(tally.get("buckets", {})),
            **dict.fromkeys(("ready_from", "paused_until", "turn", *IN_LANES), 0),
            **{state: counts.get((stage, state), 0) for state in STATES},
        }
        for stage in {*tallies, *paused, *(stage for stage, _ in counts)}
        for tally in [tallies.get(stage, {})]
    ]
    insert(tables["stages"], stages)

    # Those submitted in a caller's own transaction were not counted yet.
    new = "SELECT count(*) FROM ecluse_messages WHERE pipeline = :name AND place = 'new'"
    totals = {("", "submitted", ""): ledger.get("submitted", 0) + conn.scalar(sa.text(new), this)}
    totals |= {("", "ended", status): one for status, one in ledger.get("ended", {}).items()}
    totals |= {("", "period", label): n for label, n in ledger.get("ended_by_period", {}).items()}
    for stage, tally in tallies.items():
        for kind in ("steps", "causes"):
            totals |= {(stage, kind, label): one for label, one in tally[kind].items()}
        for kind in ("calls", "retries", "dead_letters", "abandoned"):
            totals[stage, kind, ""] = tally[kind]
    counters = [
        {"pipeline": name, "stage": stage, "kind": kind, "label": label}
        | (total if isinstance(total, dict) else {"count": total, "seconds": 0})
        for (stage, kind, label), total in totals.items()
    ]
    insert(tables["counters"], counters)

    first = next(stage for stage in definition["stages"] if stage["enabled"])
    names = ("", first["name"], *first["options"]["aliases"])
    waiting = sum(
        counts.get((stage, state), 0) for stage in names for state in ("ready", "retrying")
    )
    room = first["options"]["queue_size"] - waiting - counts.get(("", "blocked"), 0)
    set_room = sa.text("UPDATE ecluse_pipelines SET room = :room WHERE name = :name")
    conn.execute(set_room, this | {"room": room if definition["enabled"] else 0})
