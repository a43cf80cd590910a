"""Which workflows a dispatcher must start, signal or look for."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import timedelta
from itertools import groupby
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
_IS_DUE = instances.c.wake_at <= _NOW
_DUE = (
    select(instances.c.id)
    .where(instances.c.tenant_id == bindparam("tenant"), _IS_DUE)
    .order_by(instances.c.wake_at)
)
_NEXT_TENANT = Prepared(
    select(instances.c.tenant_id)
    .where(instances.c.tenant_id > bindparam("after"), _IS_DUE)
    .order_by(instances.c.tenant_id, instances.c.wake_at)
    .limit(1)
)


def _unlocked(ids: Select[Any]) -> Any:
    """Leaves out the approvals that are being written: nobody waits, so nobody deadlocks."""
    return instances.c.id.in_(ids.with_for_update(skip_locked=True, key_share=True))


_REQUEST = Prepared(
    instances.update().where(instances.c.id == bindparam("this")).values(wake_at=Epoch())
)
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
    tenant: str
    approval_id: str
    claimed_until: float
    is_new: bool


def request(conn: Connection, ids: Sequence[str]) -> None:
    """Ask for a worker to look at these approvals."""
    for id in sorted(ids):
        _REQUEST.defer(conn, [{"this": id}])
        hint(conn, WANTED)


def any_due(conn: Connection) -> bool:
    """Say whether any approval awaits a worker."""
    return bool(_NEXT_TENANT.fetch(conn, after=""))


def claim(conn: Connection, most: int, after: str) -> list[Wakeup]:
    """Tenants take turns: these are of those that come `after` one, or else of the first ones.

    They fall due again shortly, unless they are released or their workflow runs.
    """
    claimed: list[Wakeup] = []
    for tenant in dict.fromkeys([after, ""]):
        while len(claimed) < most and (found := _NEXT_TENANT.fetch(conn, after=tenant)):
            [[tenant]] = found
            rows = _CLAIM.fetch(conn, tenant=tenant, most=most - len(claimed))
            claimed += [Wakeup(tenant, *row) for row in rows]
    return claimed


def release(conn: Connection, sent: Sequence[Wakeup]) -> None:
    """Temporal has these now. One that was asked for again meanwhile stays due."""
    claims = groupby(sent, lambda wakeup: wakeup.claimed_until)
    _RELEASE.defer(conn, [{"ids": [w.approval_id for w in its], "claim": at} for at, its in claims])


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
