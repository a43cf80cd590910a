"""Mail that the server has put off. It waits here, in order for each person."""

from dataclasses import dataclass

from sqlalchemy import ColumnElement, Connection, exists, select, tuple_

from ecluse.approvals.store.tables import deferred_emails
from ecluse.db.dialect import Epoch, epoch, upsert

# A worker has this long to send what it claims.
_CLAIM_SECONDS = 300
_SHORTEST_PAUSE, _LONGEST_PAUSE = 1, 15 * 60

_d, _earlier = deferred_emails.c, deferred_emails.alias("earlier").c
_KEY = _d["tenant_id", "person", "event_id"]
_IS_FIRST = ~exists().where(
    _earlier.tenant_id == _d.tenant_id,
    _earlier.person == _d.person,
    _earlier.event_id < _d.event_id,
)
_DUE = select(*_KEY).where(_d.try_at <= select(Epoch()).scalar_subquery(), _IS_FIRST)


@dataclass(frozen=True, slots=True)
class DeferredEmail:
    """One person's mail about one event, which has `waited` so many seconds."""

    tenant: str
    person: str
    event_id: int
    waited: float


def add(conn: Connection, tenant: str, person: str, event_id: int) -> None:
    """Keep a person's mail about an event, to be tried again."""
    now = epoch(conn)
    row = {"tenant_id": tenant, "person": person, "event_id": event_id}
    row |= {"deferred_at": now, "try_at": now + _SHORTEST_PAUSE}
    conn.execute(upsert(conn, deferred_emails).values(row).on_conflict_do_nothing())


def any_for(conn: Connection, tenant: str, person: str) -> bool:
    """Say whether some of this person's mail waits."""
    return bool(conn.scalar(select(exists().where(_d.tenant_id == tenant, _d.person == person))))


def any_due(conn: Connection) -> bool:
    """Say whether `claim` may find a mail."""
    return conn.execute(_DUE.limit(1)).first() is not None


def claim(conn: Connection) -> DeferredEmail | None:
    """Return a mail that is due, which no other worker will take for a while."""
    now = epoch(conn)
    due = _DUE.order_by(_d.try_at).limit(1).with_for_update(skip_locked=True)
    taken = deferred_emails.update().where(tuple_(*_KEY).in_(due.correlate(None)))
    claimed = taken.values(try_at=now + _CLAIM_SECONDS).returning(*_KEY, _d.deferred_at)
    if not (row := conn.execute(claimed).first()):
        return None
    return DeferredEmail(row.tenant_id, row.person, row.event_id, now - row.deferred_at)


def put_off(conn: Connection, mail: DeferredEmail) -> None:
    """Have a mail tried again, after a pause that grows with its wait."""
    pause = min(max(mail.waited / 2, _SHORTEST_PAUSE), _LONGEST_PAUSE)
    conn.execute(deferred_emails.update().where(_this(mail)).values(try_at=Epoch() + pause))


def remove(conn: Connection, mail: DeferredEmail) -> None:
    """Forget a mail that is sent or given up."""
    conn.execute(deferred_emails.delete().where(_this(mail)))


def _this(mail: DeferredEmail) -> ColumnElement[bool]:
    return tuple_(*_KEY) == (mail.tenant, mail.person, mail.event_id)
