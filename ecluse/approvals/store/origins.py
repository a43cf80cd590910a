"""Approvals that a stage started, and those of them that wait for a worker with its code."""

from collections.abc import Collection, Sequence

from sqlalchemy import Connection, select

from ecluse.approvals.store.tables import AWAITS_STAGE, instances
from ecluse.db.hints import hint

# Hinted when one begins to wait.
ASKED = "approval-stages"

_i = instances.c


def is_of_stage(conn: Connection, tenant: str, approval_id: str) -> bool:
    """Say whether an approval stage started this approval."""
    query = select(_i.pipeline).where(_i.tenant_id == tenant, _i.id == approval_id)
    return conn.scalar(query) is not None


def ask_stage(conn: Connection, approval_id: str) -> None:
    """Have a worker with its stage's code look at this approval."""
    conn.execute(instances.update().where(_i.id == approval_id).values(awaits_stage=True))
    hint(conn, ASKED)


def mark_answered(conn: Connection, approval_id: str) -> None:
    """Record that such a worker has looked at it."""
    conn.execute(instances.update().where(_i.id == approval_id).values(awaits_stage=False))


def awaiting(conn: Connection, pipelines: Collection[str], after: str, most: int) -> Sequence[str]:
    """Return a page of the approvals of these pipelines that wait, in the order of their ids."""
    query = select(_i.id).where(AWAITS_STAGE, _i.id > after, _i.pipeline.in_(pipelines))
    return conn.scalars(query.order_by(_i.id).limit(most)).all()
