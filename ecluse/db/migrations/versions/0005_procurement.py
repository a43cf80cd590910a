"""Revisions of data, links, revocation, named calendars, digests, search and the report."""

import json
from collections import defaultdict
from collections.abc import Iterator, Sequence
from datetime import UTC, datetime
from typing import Any
from zoneinfo import ZoneInfo

import sqlalchemy as sa
from alembic import op

from ecluse.db.rows import insert_new
from ecluse.db.words import indexed_words

revision = "0005"
down_revision = "0004"

MOMENT = sa.DateTime(timezone=True)
_AT_ONCE = 1000
_DECISIONS = {"step.voted": "approved", "step.approved": "approved", "step.rejected": "rejected"}


def upgrade() -> None:
    schema = "workflow" if op.get_bind().dialect.name == "postgresql" else None
    instances = "workflow_instances"
    columns: list[sa.Column[Any]] = [
        sa.Column("revision", sa.Integer, nullable=False, server_default="1"),
        *(sa.Column(name, sa.Text) for name in ("revisions", "links", "replaces")),
        sa.Column("revoked_at", MOMENT),
    ]
    for column in columns:
        op.add_column(instances, column, schema=schema)
    waking, due = f"{instances}_to_wake", sa.text("wake_at IS NOT NULL")
    op.drop_index(waking, instances, schema=schema)
    where: dict[str, Any] = {"postgresql_where": due, "sqlite_where": due}
    op.create_index(waking, instances, ["tenant_id", "wake_at"], schema=schema, **where)
    stands = sa.text("replaces IS NOT NULL AND status <> 'CANCELLED'")
    where = {"postgresql_where": stands, "sqlite_where": stands}
    once = f"{instances}_one_replacement"
    op.create_index(once, instances, ["replaces"], unique=True, schema=schema, **where)
    _create("calendars", ["name"], {"calendar": sa.Text}, schema=schema)
    _create("digests", ["person"], {"due_at": MOMENT, "try_at": MOMENT}, schema=schema)
    op.create_index("workflow_digests_to_send", "workflow_digests", ["try_at"], schema=schema)
    narrow = {"schema": schema, "sqlite_with_rowid": False}
    terms = _create("terms", ["term", "instance_id"], {}, **narrow)
    key = ["span", "circuit", "step", "approver", "outcome"]
    tallies = _create("tallies", key, {"count": sa.BigInteger, "seconds": sa.Double}, **narrow)
    _fill(f"{schema}." if schema else "", terms, tallies)


def _create(name: str, key: Sequence[str], others: dict[str, Any], **options: Any) -> sa.Table:
    name, key = f"workflow_{name}", ["tenant_id", *key]
    kinds = dict.fromkeys(key, sa.Text) | others
    columns = [sa.Column(column, kind, nullable=False) for column, kind in kinds.items()]
    return op.create_table(
        name, *columns, sa.PrimaryKeyConstraint(*key, name=f"{name}_pkey"), **options
    )


def _fill(prefix: str, terms: sa.Table, tallies: sa.Table) -> None:
    """Make what is already stored searchable, and count it in the report."""
    conn, sums = op.get_bind(), defaultdict[tuple[str, ...], list[float]](lambda: [0, 0.0])
    calendars = conn.execute(
        sa.text(f"SELECT tenant_id, calendar FROM {prefix}workflow_directories")
    )
    zones = {tenant: ZoneInfo(json.loads(text)["time_zone"]) for tenant, text in calendars if text}
    for approvals in _pages(prefix):
        found = set[tuple[str, str, str]]()
        for one in approvals:
            theirs = {
                f"word:{word}" for word in indexed_words(f"{one.entity_id} {one.title or ''}")
            }
            found |= {(one.tenant_id, term, one.id) for term in (*theirs, f"circuit:{one.key}")}
        by_id = {one.id: one for one in approvals}
        steps = {(step.instance_id, step.number): step for step in _steps(prefix, by_id)}
        for event in _events(prefix, by_id):
            one, details = by_id[event.approval_id], json.loads(event.details)
            if event.type in _DECISIONS:
                people = {event.actor, details.get("on_behalf_of")} - {None}
                found |= {(one.tenant_id, f"decided:{person}", one.id) for person in people}
            at, step = _aware(event.at), steps.get((one.id, details.get("step")))
            day = at.astimezone(zones.get(one.tenant_id, UTC)).date().isoformat()
            for *key, since in _outcomes(one, step, event, details):
                for span in (day, f"month {day[:7]}"):
                    total = sums[one.tenant_id, span, *key]
                    total[0] += 1
                    total[1] += max(0.0, (at - _aware(since or at)).total_seconds())
        insert_new(conn, terms, [dict(zip(terms.c.keys(), row, strict=True)) for row in found])
    rows = [dict(zip(tallies.c.keys(), (*key, *total), strict=True)) for key, total in sums.items()]
    if rows:
        insert_new(conn, tallies, rows)


def _outcomes(approval: Any, step: Any, event: Any, details: Any) -> Iterator[tuple[Any, ...]]:
    """Each is a circuit, a step, an approver, an outcome, and when the wait for it began."""
    if event.type == "approval.started":
        yield approval.key, "", "", "started", None
    if event.type == "approval.closed":
        yield approval.key, "", "", details["status"].lower(), approval.created_at
    if event.type in ("step.approved", "step.rejected", "step.timed_out"):
        yield approval.key, step.name[:200], "", event.type.removeprefix("step."), step.opened_at
    if event.type in _DECISIONS:
        yield "", "", event.actor, _DECISIONS[event.type], step.opened_at


def _pages(prefix: str) -> Iterator[Sequence[Any]]:
    query = sa.text(f"""
        SELECT i.id, i.tenant_id, i.entity_id, i.title, i.created_at, d.key
        FROM {prefix}workflow_instances AS i
        JOIN {prefix}workflow_definitions AS d ON d.id = i.definition_id
        WHERE i.id > :after ORDER BY i.id LIMIT {_AT_ONCE}""").columns(created_at=MOMENT)
    after = ""
    while rows := op.get_bind().execute(query, {"after": after}).all():
        yield rows
        after = rows[-1].id


def _steps(prefix: str, ids: dict[str, Any]) -> Sequence[Any]:
    query = f"SELECT instance_id, number, name, opened_at FROM {prefix}workflow_step_instances"
    return _between(f"{query} WHERE instance_id", ids, opened_at=MOMENT)


def _events(prefix: str, ids: dict[str, Any]) -> Sequence[Any]:
    query = f"SELECT approval_id, type, at, actor, details FROM {prefix}workflow_events"
    return _between(f"{query} WHERE approval_id", ids, at=MOMENT)


def _between(query: str, ids: dict[str, Any], **kinds: Any) -> Sequence[Any]:
    statement = sa.text(f"{query} BETWEEN :first AND :last").columns(**kinds)
    bounds = {"first": next(iter(ids)), "last": next(reversed(ids))}
    return op.get_bind().execute(statement, bounds).all()


def _aware(moment: datetime) -> datetime:
    return moment if moment.tzinfo else moment.replace(tzinfo=UTC)
