"""Comments that may still want an answer."""

from collections.abc import Sequence

from sqlalchemy import Connection, exists, or_, select

from ecluse.approvals.model.events import EventType
from ecluse.approvals.store.tables import events


def unanswered(conn: Connection, tenant: str, ids: Sequence[str], reader: str) -> dict[str, str]:
    """By approval, who last wrote a comment since which neither they nor the reader have acted."""
    said, later = events.c, events.alias().c
    has_acted = exists().where(
        later.approval_id == said.approval_id,
        later.id > said.id,
        later.type != EventType.REFUSED,
        or_(later.actor == reader, later.actor == said.actor),
    )
    query = select(said.approval_id, said.actor).where(
        said.tenant_id == tenant,
        said.approval_id.in_(ids),
        said.type == EventType.COMMENTED,
        said.actor != reader,
        ~has_acted,
    )
    return dict(conn.execute(query.order_by(said.id)).all())
