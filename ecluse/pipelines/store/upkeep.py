"""What workers do now and then: say that they live, look for work, and remove what is old."""

from collections import Counter
from collections.abc import Collection, Mapping, Sequence

from pydantic_core import from_json, to_json
from sqlalchemy import Connection, bindparam, func, select, text, union

from ecluse.db.dialect import Among, Epoch, epoch, upsert
from ecluse.db.hints import hint
from ecluse.db.prepared import Prepared
from ecluse.pipelines.store import tables, topics
from ecluse.pipelines.store.counters import forget_old_periods
from ecluse.pipelines.store.tables import arrivals, claims, pipelines, queue, stages, workers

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


def announce(
    conn: Connection, worker: str, serves: Mapping[str, list[str]], seconds: float
) -> Counter[tuple[str, str]]:
    """Say which stages this worker serves for the next `seconds`. Gives `live_workers`."""
    row = {"serves": to_json(serves).decode(), "expires_at": Epoch() + seconds}
    if not conn.execute(workers.update().where(workers.c.id == worker).values(row)).rowcount:
        conn.execute(upsert(conn, workers).values(id=worker, **row).on_conflict_do_nothing())
        hint(conn, topics.WORKERS)
    if conn.execute(workers.delete().where(workers.c.expires_at <= Epoch())).rowcount:
        hint(conn, topics.WORKERS)
    return live_workers(conn)


def withdraw(conn: Connection, worker: str) -> None:
    """Leave this worker's share of the slots to the others."""
    conn.execute(workers.delete().where(workers.c.id == worker))
    hint(conn, topics.WORKERS)


def live_workers(conn: Connection) -> Counter[tuple[str, str]]:
    """How many serve each pipeline's stage, under each of its names."""
    live = conn.scalars(select(workers.c.serves).where(workers.c.expires_at > Epoch()))
    return Counter(
        (pipeline, stage)
        for serves in live
        for pipeline, names in from_json(serves).items()
        for stage in names
    )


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
