"""Authority: traced delegations, several absences, the trail of changes, erasure, sign-in codes."""

import json
import uuid
from collections.abc import Container, Sequence
from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "0002"
down_revision = "0001"

MOMENT = sa.DateTime(timezone=True)


def upgrade() -> None:
    schema = "workflow" if op.get_bind().dialect.name == "postgresql" else None
    prefix = f"{schema}." if schema else ""
    _add_tables(schema)
    _number_absences(schema, prefix)
    _trace_delegations(prefix)
    _fix_unanimous_quorums(prefix)
    # Mails alone made links with this scope and no key. Whoever used one may not be its addressee.
    op.execute("DELETE FROM ecluse_sessions WHERE scopes = 'approvals' AND key_hash IS NULL")
    # Have every open approval looked at under the new rules.
    op.execute(f"UPDATE {prefix}workflow_directories SET review_at = 0")


def _required(name: str, type: Any = sa.Text, **options: Any) -> sa.Column[Any]:
    return sa.Column(name, type, nullable=False, autoincrement=False, **options)


def _create(name: str, key: Sequence[str], *columns: sa.Column[Any], schema: str | None) -> None:
    primary_key = sa.PrimaryKeyConstraint(*key, name=f"{name}_pkey")
    op.create_table(name, *columns, primary_key, schema=schema)


def _add_tables(schema: str | None) -> None:
    for table, flag in (("definitions", "subject_can_read"), ("directories", "erasing")):
        column = _required(flag, sa.Boolean, server_default=sa.false())
        op.add_column(f"workflow_{table}", column, schema=schema)
    op.add_column("workflow_instances", sa.Column("redacted_at", MOMENT), schema=schema)
    op.add_column("workflow_instances", sa.Column("redacted_digest", sa.Text), schema=schema)
    _create("workflow_endings", ["approval_id"], _required("approval_id"), schema=schema)
    _create(
        "workflow_erased_people",
        ["tenant_id", "id"],
        _required("tenant_id"),
        _required("id"),
        schema=schema,
    )
    _create(
        "workflow_changes",
        ["tenant_id", "id"],
        _required("tenant_id"),
        _required("id", sa.BigInteger),
        _required("type"),
        _required("at", sa.Double),
        sa.Column("actor", sa.Text),
        sa.Column("api_key", sa.Text),
        sa.Column("target", sa.Text),
        _required("details"),
        schema=schema,
    )
    op.create_index(
        "workflow_changes_by_target",
        "workflow_changes",
        ["tenant_id", "target", "id"],
        schema=schema,
    )
    secret_field = _required("pipeline"), _required("name")
    _create("ecluse_secret_fields", ["pipeline", "name"], *secret_field, schema=None)
    _create(
        codes := "ecluse_sign_in_codes",
        ["tenant", "person", "slot"],
        _required("tenant"),
        _required("person"),
        _required("slot", sa.Integer),
        _required("browser_hash"),
        sa.Column("code_hash", sa.Text),
        _required("tries", sa.Integer),
        _required("asked_at", sa.Double),
        sa.Column("send_at", sa.Double),
        schema=None,
    )
    op.create_index(f"{codes}_by_browser", codes, ["browser_hash"], unique=True)
    unsent = sa.text("send_at IS NOT NULL")
    op.create_index(
        f"{codes}_to_send", codes, ["send_at"], postgresql_where=unsent, sqlite_where=unsent
    )


def _number_absences(schema: str | None, prefix: str) -> None:
    conn, table = op.get_bind(), f"{prefix}workflow_absences"
    names = "tenant_id, person, starts_at, ends_at, stand_in"
    kept = conn.execute(sa.text(f"SELECT {names} FROM {table}")).mappings().all()
    op.drop_table("workflow_absences", schema=schema)
    _create(
        "workflow_absences",
        ["tenant_id", "person", "id"],
        _required("tenant_id"),
        _required("person"),
        _required("id"),
        _required("starts_at", MOMENT),
        _required("ends_at", MOMENT),
        sa.Column("stand_in", sa.Text),
        schema=schema,
    )
    values = ":id, :tenant_id, :person, :starts_at, :ends_at, :stand_in"
    if rows := [{**row, "id": str(uuid.uuid4())} for row in kept]:
        conn.execute(sa.text(f"INSERT INTO {table} (id, {names}) VALUES ({values})"), rows)


def _trace_delegations(prefix: str) -> None:
    """Only each seat's last holder was stored. The history says who handed it to whom."""
    wanted = """s.progress LIKE '%"delegations"%' OR s.progress LIKE '%"keeps_fallback"%'"""
    for step, progress in _steps(prefix, wanted):
        history = _history(prefix, step)
        handovers = _handovers(history, progress.get("delegations", {}))
        whole = progress.pop("delegated_whole", False)
        delegations = {
            (giver, bool(by)): {"giver": giver, "to": to, "administrator": by, "whole": whole}
            for seat, holder in progress.get("delegations", {}).items()
            for giver, to, by in _chain(seat, holder, handovers)
        }
        progress["delegations"] = list(delegations.values())
        progress["by_fallback"] = progress.pop("keeps_fallback", False)
        progress["escalated"] = any(event["type"] == "step.escalated" for event in history)
        _save(prefix, step, progress)


def _handovers(
    history: list[dict[str, Any]], owners: Container[str]
) -> list[tuple[str, str, bool]]:
    """Each delegation's actor, its delegate, and whether the actor acted as an administrator."""
    holders, found = set[str](), []
    for event in history:
        if event["type"] in ("step.assigned", "step.unassigned", "step.escalated"):
            holders = set(event["assignees"])
        elif event["type"] == "step.delegated":
            # Someone who had just been given a role could hand their seat on while unassigned.
            had_seat = event["actor"] in holders or event["actor"] in owners
            found.append((event["actor"], event["to"], bool(event["on_behalf_of"] or not had_seat)))
            holders.add(event["to"])
    return found


def _chain(
    seat: str, holder: str, handovers: list[tuple[str, str, bool]]
) -> list[tuple[str, str, str | None]]:
    """From a seat's owner to its holder: each giver, delegate and administrator."""
    chain: list[tuple[str, str, str | None]] = []
    for actor, to, as_administrator in reversed(handovers):
        if to == holder and as_administrator:
            return [(seat, to, actor), *chain]
        if to == holder != seat:
            chain, holder = [(actor, to, None), *chain], actor
    return chain


def _fix_unanimous_quorums(prefix: str) -> None:
    """An open step that needs "all" needs as many votes as it has ever had people."""
    wanted = """i.current_step = s.number AND d.options LIKE '%"quorum":"all"%'"""
    for step, progress in _steps(prefix, wanted):
        votes = 0
        for event in _history(prefix, step):
            if event["type"] == "step.escalated":
                break
            votes += event["type"] == "step.voted"
            if event["type"] == "step.assigned":
                people = votes + len(event["assignees"])
                progress["votes_needed"] = max(progress.get("votes_needed", 0), people)
        _save(prefix, step, progress)


def _steps(prefix: str, wanted: str) -> list[tuple[Any, dict[str, Any]]]:
    query = f"""
        SELECT s.instance_id, s.number, s.progress
        FROM {prefix}workflow_step_instances AS s
        JOIN {prefix}workflow_instances AS i ON i.id = s.instance_id
        JOIN {prefix}workflow_step_definitions AS d
            ON d.definition_id = i.definition_id AND d.number = s.number
        WHERE {wanted}"""
    return [(row, json.loads(row.progress)) for row in op.get_bind().execute(sa.text(query))]


def _history(prefix: str, step: Any) -> list[dict[str, Any]]:
    query = f"SELECT type, actor, details FROM {prefix}workflow_events WHERE approval_id = :id"
    rows = op.get_bind().execute(sa.text(f"{query} ORDER BY id"), {"id": step.instance_id})
    events = [json.loads(row.details) | {"type": row.type, "actor": row.actor} for row in rows]
    return [event for event in events if event["step"] == step.number]


def _save(prefix: str, step: Any, progress: dict[str, Any]) -> None:
    update = f"UPDATE {prefix}workflow_step_instances SET progress = :progress"
    op.get_bind().execute(
        sa.text(f"{update} WHERE instance_id = :id AND number = :number"),
        {"progress": json.dumps(progress), "id": step.instance_id, "number": step.number},
    )
