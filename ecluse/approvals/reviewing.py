"""After a change in the directory, finds the open approvals that it concerns."""

from collections.abc import Sequence

from sqlalchemy import Connection, select

from ecluse.approvals.model.state import OPEN_STATUSES, Instance, WorkflowStatus
from ecluse.approvals.rules import judging
from ecluse.approvals.store import directory, instances, wakeups
from ecluse.approvals.store.orgs import Lookups
from ecluse.approvals.store.tables import directories, totals
from ecluse.approvals.store.tables import instances as instance_rows
from ecluse.db.database import Database
from ecluse.db.dialect import Epoch

_PAGE = 100
_CLAIM_SECONDS = 15
_DUE = (
    select(directories.c.tenant_id)
    .where(directories.c.review_at <= select(Epoch()).scalar_subquery())
    .order_by(directories.c.review_at)
    .limit(1)
)


async def review_next(db: Database, lookups: Lookups) -> bool:
    """Review one tenant whose directory changed, if there is one."""
    if await db.aread(lambda conn: conn.scalar(_DUE)) is None:
        return False
    if claimed := await db.awrite(_claim):
        tenant, revision = claimed
        for status in OPEN_STATUSES:
            after = ""
            while ids := await db.awrite(_settled_page, tenant, status, after):
                await _review(db, lookups, tenant, ids)
                after = ids[-1]
        await db.awrite(_finish, tenant, revision)
    return claimed is not None


def request_reviews(conn: Connection) -> None:
    """A team's own directory may change without a word, so every tenant is reviewed in turn."""
    tenants = select(totals.c.tenant_id).order_by(totals.c.tenant_id)
    for tenant in conn.scalars(tenants).all():
        directory.touch(conn, tenant)


def _claim(conn: Connection) -> tuple[str, str] | None:
    due = directories.c.tenant_id.in_(_DUE.with_for_update(skip_locked=True))
    claim = directories.update().where(due).values(review_at=Epoch() + _CLAIM_SECONDS)
    row = conn.execute(claim.returning(directories.c.tenant_id, directories.c.revision)).first()
    return (row.tenant_id, row.revision) if row else None


def _finish(conn: Connection, tenant: str, revision: str) -> None:
    unchanged = (directories.c.tenant_id == tenant) & (directories.c.revision == revision)
    conn.execute(directories.update().where(unchanged).values(review_at=None))


def _settled_page(
    conn: Connection, tenant: str, status: WorkflowStatus, after: str
) -> Sequence[str]:
    # The lock waits out any transaction that is still assigning from the old directory.
    rows = instance_rows.c
    query = select(rows.id).where(rows.tenant_id == tenant, rows.status == status, rows.id > after)
    return conn.scalars(query.order_by(rows.id).limit(_PAGE).with_for_update(read=True)).all()


async def _review(db: Database, lookups: Lookups, tenant: str, ids: Sequence[str]) -> None:
    stored = await db.aread(instances.load_many, ids, with_data=True)
    left = [one.approval for one in stored if one.approval.has_begun]
    outdated: list[str] = []
    await lookups.run(lambda: db.aread(_sort_out, lookups, tenant, left, outdated))
    if outdated:
        await db.awrite(wakeups.request, outdated)


def _sort_out(
    conn: Connection, lookups: Lookups, tenant: str, left: list[Instance], outdated: list[str]
) -> None:
    """Empties `left` as it goes, so that it resumes after each question to a team's directory."""
    org, now = lookups.org(conn, tenant)
    while left:
        if judging.advance(left[-1], (), org, now)[0] != left[-1]:
            outdated.append(left[-1].id)
        left.pop()
