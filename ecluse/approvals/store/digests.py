"""Who has chosen a daily digest, and when their next one is due."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta

from sqlalchemy import Connection, bindparam, exists, select, tuple_

from ecluse.approvals.store.tables import digests
from ecluse.db.dialect import Among, clock, upsert

# A worker has this long to send what it claims, and a failure is tried again after as long.
_CLAIM = timedelta(minutes=5)
_KEY = digests.c["tenant_id", "person"]


@dataclass(frozen=True, slots=True)
class Digest:
    """One person's next."""

    tenant: str
    person: str
    due_at: datetime


def choose(conn: Connection, tenant: str, person: str, first_at: datetime | None) -> None:
    """Begin their digests, unless they have them. With no time, end them."""
    if first_at is None:
        conn.execute(digests.delete().filter_by(tenant_id=tenant, person=person))
    else:
        row = {"tenant_id": tenant, "person": person, "due_at": first_at, "try_at": first_at}
        conn.execute(upsert(conn, digests).values(row).on_conflict_do_nothing())


def next_of(conn: Connection, tenant: str, people: Sequence[str]) -> dict[str, datetime]:
    """Return when the next digest is due, for each of these people who chose one."""
    query = select(digests.c.person, digests.c.due_at).where(digests.c.tenant_id == tenant)
    theirs = query.where(Among(digests.c.person, bindparam("people")))
    return dict(conn.execute(theirs, {"people": list(people)}).all())


def any_due(conn: Connection) -> bool:
    """Whether `claim` may find one."""
    return bool(conn.scalar(select(exists().where(digests.c.try_at <= clock(conn)))))


def claim(conn: Connection) -> Digest | None:
    """One that is due, which no other worker will take for a while."""
    now = clock(conn)
    due = select(*_KEY).where(digests.c.try_at <= now).order_by(digests.c.try_at).limit(1)
    taken = digests.update().where(tuple_(*_KEY).in_(due.with_for_update(skip_locked=True)))
    row = conn.execute(taken.values(try_at=now + _CLAIM).returning(*_KEY, digests.c.due_at)).first()
    return Digest(*row) if row else None


def postpone(conn: Connection, digest: Digest, due_at: datetime) -> None:
    """This one is settled, and the next is due then."""
    theirs = digests.update().filter_by(tenant_id=digest.tenant, person=digest.person)
    conn.execute(theirs.values(due_at=due_at, try_at=due_at))
