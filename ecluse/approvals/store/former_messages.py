"""The messages that retention has removed, and whose approvals an erasure must still find.

A term is the digest of one field of a message's metadata, and of its pipeline's name.
"""

from collections.abc import Collection, Mapping

from sqlalchemy import Connection, Select, distinct, func, select

from ecluse.approvals.store.tables import former_messages, instances
from ecluse.db.rows import BulkInsert

_f, _i = former_messages.c, instances.c
_ADD = BulkInsert(former_messages, skip=True)


def add(conn: Connection, terms: Mapping[str, Collection[int]]) -> None:
    """Keep messages' terms, given by their ids, for each tenant in which they have an approval."""
    if terms:
        asked = select(_i.tenant_id, _i.message_id).where(_i.message_id.in_(terms)).distinct()
        found = conn.execute(asked).all()
        _ADD.defer(conn, [(tenant, id, term) for tenant, id in found for term in terms[id]])


def count(conn: Connection, terms: Collection[int]) -> int:
    """Count the messages that have all these terms."""
    return conn.execute(select(func.count()).select_from(_having(terms).subquery())).scalar_one()


def first(conn: Connection, terms: Collection[int], after: str) -> str | None:
    """Return the lowest id `after` this one of a message that has all these terms."""
    return conn.scalar(_having(terms).where(_f.message_id > after).order_by(_f.message_id).limit(1))


def remove(conn: Connection, message_id: str) -> None:
    """Forget a message's terms."""
    tenants = select(_i.tenant_id).where(_i.message_id == message_id)
    its = (_f.tenant_id.in_(tenants), _f.message_id == message_id)
    conn.execute(former_messages.delete().where(*its))


def _having(terms: Collection[int]) -> Select[str]:
    found = select(_f.message_id).where(_f.term.in_(terms)).group_by(_f.message_id)
    return found.having(func.count(distinct(_f.term)) == len(terms))
