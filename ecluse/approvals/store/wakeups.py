"""Which workflows a dispatcher must start, signal or look for."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import timedelta
from typing import Any

from sqlalchemy import Connection, Select, bindparam, select

from ecluse.approvals.store.tables import IS_OPEN, instances
from ecluse.db.dialect import Among, Epoch, clock
from ecluse.db.hints import hint
from ecluse.db.prepared import Prepared

WANTED = "approvals"
_CLAIM_SECONDS = 5
# How late a workflow that is running may be for its deadline.
_GRACE = timedelta(seconds=2)

_NOW = select(Epoch()).scalar_subquery()
_DUE = select(instances.c.id).where(instances.c.wake_at <= _NOW).order_by(instances.c.wake_at)


def _unlocked(ids: Select[Any]) -> Any:
    """Leaves out the approvals that are being written: nobody waits, so nobody deadlocks."""
    return instances.c.id.in_(ids.with_for_update(skip_locked=True, key_share=True))


_REQUEST = Prepared(
    instances.update().where(instances.c.id == bindparam("this"), IS_OPEN).values(wake_at=Epoch())
)
_ANY_DUE = Prepared(_DUE.limit(1))
_CLAIM = Prepared(
    instances.update()
    .where(_unlocked(_DUE.limit(bindparam("most"))))
    .values(wake_at=_NOW + _CLAIM_SECONDS)
    .returning(instances.c.id, instances.c.wake_at, instances.c.event_count == 0)
)
_STILL_CLAIMED = select(instances.c.id).where(
    Among(instances.c.id, bindparam("ids")), instances.c.wake_at == bindparam("claim")
)
_RELEASE = Prepared(instances.update().where(_unlocked(_STILL_CLAIMED)).values(wake_at=None))


@dataclass(frozen=True, slots=True)
class Wakeup:
    approval_id: str
    claimed_until: float
    is_new: bool


def request(conn: Connection, ids: Sequence[str]) -> None:
    for id in sorted(ids):
        _REQUEST.defer(conn, [{"this": id}])
        hint(conn, WANTED)


def any_due(conn: Connection) -> bool:
    return bool(_ANY_DUE.fetch(conn))


def claim(conn: Connection, most: int) -> list[Wakeup]:
    """They fall due again shortly, unless they are released or their workflow runs."""
    return [Wakeup(*row) for row in _CLAIM.fetch(conn, most=most)]


def release(conn: Connection, sent: Sequence[Wakeup]) -> None:
    """Temporal has these now. One that was asked for again meanwhile stays due."""
    ids = [wakeup.approval_id for wakeup in sent]
    _RELEASE.defer(conn, [{"ids": ids, "claim": sent[0].claimed_until}])


def take_unchecked(conn: Connection, most: int) -> Sequence[str]:
    """The open approvals whose workflow was looked for longest ago.

    Before them come as many that have missed their deadline, as those without a workflow do.
    """
    late = instances.c.due_at < clock(conn) - _GRACE
    overdue = _unchecked_for(60).where(late).order_by(instances.c.due_at)
    oldest = _unchecked_for(2).order_by(instances.c.checked_at)
    checking = instances.update().values(checked_at=Epoch()).returning(instances.c.id)
    return [
        id
        for some in (overdue, oldest)
        for id in conn.scalars(checking.where(_unlocked(some.limit(most))))
    ]


def _unchecked_for(seconds: float) -> Select[Any]:
    stale = instances.c.checked_at < _NOW - seconds
    return select(instances.c.id).where(IS_OPEN, instances.c.wake_at.is_(None), stale)
