"""Each tenant's running counts, which keep numbering and metrics cheap however much is stored."""

from sqlalchemy import Connection, bindparam, select

from ecluse.approvals.model.state import Instance, WorkflowStatus
from ecluse.approvals.store.tables import DECISION_BUCKETS, totals
from ecluse.db.dialect import prepared_upsert

_ADD = prepared_upsert(
    totals, lambda new: {c.name: c + new[c.name] for c in totals.c if not c.primary_key}
)
# After `count`, the id of the change's last event.
LAST_EVENT = (
    select(totals.c.events).where(totals.c.tenant_id == bindparam("tenant")).scalar_subquery()
)


def count(conn: Connection, before: Instance, after: Instance, events: int) -> None:
    """Add a change of an approval to its tenant's totals.

    This locks the tenant's row, so the commit should follow with no round trip between.
    """
    waits = [
        max(0.0, (new.acted_at - new.opened_at).total_seconds())
        for old, new in zip(before.steps, after.steps, strict=True)
        if new.acted_at and new.opened_at and not old.acted_at
    ]
    running = WorkflowStatus.IN_PROGRESS
    more = {
        "tenant_id": after.tenant,
        "events": events,
        "in_progress": (after.status is running) - (before.status is running),
        "decisions": len(waits),
        "decision_ms": round(sum(waits) * 1000),
        **{f"within_{b}": sum(wait <= b for wait in waits) for b in DECISION_BUCKETS},
    }
    _ADD[conn.dialect.name].defer(conn, [more])


def count_dropped_email(conn: Connection, tenant: str) -> None:
    """Note that an e-mail to one of the tenant's people was given up."""
    theirs = totals.update().where(totals.c.tenant_id == tenant)
    conn.execute(theirs.values(dropped_emails=totals.c.dropped_emails + 1))
