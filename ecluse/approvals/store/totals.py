"""Each tenant's running counts, which keep numbering and metrics cheap however much is stored."""

from sqlalchemy import Connection, bindparam

from ecluse.approvals.state import Instance, WorkflowStatus
from ecluse.approvals.tables import DECISION_BUCKETS, totals
from ecluse.db.dialect import insert_new

_ADD = (
    totals.update()
    .where(totals.c.tenant_id == bindparam("tenant"))
    .values({c: c + bindparam(f"more_{c.name}") for c in totals.c if not c.primary_key})
    .returning(totals.c.events)
)


def count(conn: Connection, before: Instance, after: Instance, events: int) -> int:
    """Count a change, and return the id of its last event."""
    waits = [
        max(0.0, (new.acted_at - new.opened_at).total_seconds())
        for old, new in zip(before.steps, after.steps, strict=True)
        if new.acted_at and new.opened_at and not old.acted_at
    ]
    running = WorkflowStatus.IN_PROGRESS
    more = {
        "tenant": after.tenant,
        "more_events": events,
        "more_in_progress": (after.status is running) - (before.status is running),
        "more_decisions": len(waits),
        "more_decision_ms": round(sum(waits) * 1000),
        **{f"more_within_{b}": sum(wait <= b for wait in waits) for b in DECISION_BUCKETS},
    }
    while (last_id := conn.scalar(_ADD, more)) is None:
        insert_new(conn, totals, [{"tenant_id": after.tenant}])
    return int(last_id)
