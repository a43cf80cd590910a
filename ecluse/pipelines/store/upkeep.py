"""What workers do now and then: look for work, and remove what is old."""

from collections.abc import Collection, Sequence

from sqlalchemy import Connection, bindparam, func, select, text, union

from ecluse.db.dialect import Among, Epoch, epoch
from ecluse.db.prepared import Prepared
from ecluse.pipelines.store import tables
from ecluse.pipelines.store.counters import forget_old_periods
from ecluse.pipelines.store.tables import arrivals, claims, pipelines, queue, stages

_m, _name = tables.messages.c, pipelines.c.name
_NOW = select(Epoch()).scalar_subquery()
# Unlike EXISTS, a minimum is planned as one look into the index whatever the statistics say.
_FIRST_ARRIVAL = select(func.min(arrivals.c.first_seq)).where(arrivals.c.pipeline == _name)
_FIRST_DUE = select(func.min(queue.c.due_at)).where(
    queue.c.pipeline == _name, queue.c.due_at.is_not(None)
)
_WITH_WORK = Prepared(
    union(
        select(_name).where(
            Among(_name, bindparam("names")),
            _FIRST_ARRIVAL.scalar_subquery().is_not(None) | (_FIRST_DUE.scalar_subquery() <= _NOW),
        ),
        select(_name).where(
            pipelines.c.running, stages.c.pipeline == _name, ~stages.c.paused, stages.c.ready > 0
        ),
        select(claims.c.pipeline).where(claims.c.expires_at <= _NOW),
    )
)


def pipelines_with_work(conn: Connection, names: Collection[str]) -> Sequence[str]:
    """Those that have new, ready or due messages, or a lease that has run out."""
    return [name for (name,) in _WITH_WORK.fetch(conn, names=list(names)) if name in names]


def remove_finished(conn: Connection, seconds: float, most: int) -> int:
    """Dead letters and open work stay. So do the totals."""
    old = select(_m.seq).where(text("closed"), _m.finished_at < epoch(conn) - seconds)
    oldest = old.order_by(_m.finished_at).limit(most)
    if seqs := conn.scalars(oldest.with_for_update(skip_locked=True)).all():
        for table in (tables.attempts, tables.values, tables.messages):
            conn.execute(table.delete().where(table.c.seq.in_(seqs)))
    else:
        forget_old_periods(conn)
    return len(seqs)
