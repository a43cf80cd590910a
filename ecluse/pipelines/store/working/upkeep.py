"""What workers do now and then: look for work, and remove what is old."""

from collections.abc import Callable, Collection, Mapping, Sequence

from sqlalchemy import Connection, bindparam, exists, func, select, text, true, tuple_, union

from ecluse.db.dialect import Among, Epoch, epoch
from ecluse.db.planner import use_indexes
from ecluse.db.prepared import Prepared
from ecluse.pipelines.running.states import State
from ecluse.pipelines.store.changes.counts import LANE_MEMORY_SECONDS
from ecluse.pipelines.store.flows import signals
from ecluse.pipelines.store.flows.settling import locked
from ecluse.pipelines.store.rows import tables, terms, values
from ecluse.pipelines.store.rows.counters import forget_old_periods
from ecluse.pipelines.store.rows.stages import has_any
from ecluse.pipelines.store.rows.tables import (
    arrivals,
    claims,
    key_starts,
    lanes,
    maps,
    missed_signals,
    pipelines,
    queue,
    stages,
)

# Is given the terms, by id, of the messages that are removed and that approvals outlive.
Heir = Callable[[Connection, Mapping[str, Collection[int]]], None]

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
            pipelines.c.running,
            stages.c.pipeline == _name,
            ~stages.c.paused,
            has_any(State.READY) | has_any(State.STRANDED),
        ),
        select(stages.c.pipeline).where(
            has_any(State.SPLITTING) | has_any(State.CONTENDING) | (stages.c.next_deadline <= _NOW)
        ),
        select(claims.c.pipeline).where(claims.c.expires_at <= _NOW),
    )
)
_DELETE_ROWS = [
    Prepared(table.delete().where(Among(table.c.seq, bindparam("seqs"))))
    for table in (
        tables.attempts,
        tables.terms,
        tables.message_keys,
        tables.inputs,
        tables.messages,
    )
]
_EXPIRE_MAPS = Prepared(
    maps.update().where(Among(maps.c.parent, bindparam("seqs"))).values(expired=true())
)


def pipelines_with_work(conn: Connection, names: Collection[str]) -> Sequence[str]:
    """List the pipelines that have new, ready or due messages, or a lease that has run out."""
    return [name for (name,) in _WITH_WORK.fetch(conn, names=list(names)) if name in names]


def remove_finished(
    conn: Connection, seconds: float, most: int, since: float = 0, heir: Heir | None = None
) -> float:
    """Remove some messages that ended over `seconds` ago. Dead letters and the totals stay.

    Returns the time to go on from, or 0 if none was left. While an old transaction is open,
    PostgreSQL keeps the removed rows, and starting from the oldest would walk over them all.
    """
    is_old = _m.finished_at.between(since, epoch(conn) - seconds)
    old = select(_m.seq, _m.finished_at).where(text("closed AND map IS NULL"), is_old)
    oldest = old.order_by(_m.finished_at).limit(most)
    found = conn.execute(oldest.with_for_update(skip_locked=True)).all()
    _remove(conn, [row.seq for row in found], heir)
    return float(found[-1].finished_at) if found else 0


def remove_items(conn: Connection, _: float, most: int, heir: Heir | None = None) -> int:
    """Remove some items of messages that have been removed, and then their maps."""
    expired = select(maps.c.id).where(text("expired")).limit(most)
    if not (ids := conn.scalars(expired.with_for_update(skip_locked=True)).all()):
        return 0
    its = select(_m.seq).where(_m.map.in_(ids), _m.closed).limit(most)
    if removed := _remove(conn, conn.scalars(its).all(), heir):
        return removed
    is_empty = ~exists().where(_m.map == maps.c.id)
    return conn.execute(maps.delete().where(maps.c.id.in_(ids), is_empty)).rowcount


def remove_signals(conn: Connection, seconds: float, most: int) -> int:
    """Remove some signals that are older than this, whether or not they were used."""
    for pipeline in (names := signals.pipelines_with_old(conn, seconds)):
        locked(conn, pipeline, signals.remove_old, seconds, most)
    return len(names)


def remove_idle(conn: Connection, seconds: float, most: int) -> int:
    """Remove the rows of unused fairness keys and long-missed signals, and old throughput."""
    forget_old_periods(conn)
    now, removed = epoch(conn), 0
    is_empty = (lanes.c.ready == 0) & (lanes.c.waiting == 0)
    for table, is_idle in {
        lanes: is_empty & (lanes.c.turn < now - LANE_MEMORY_SECONDS),
        key_starts: key_starts.c.next_call_at < now,
        missed_signals: missed_signals.c.missed_at < now - seconds,
    }.items():
        key = table.primary_key.columns
        idle = select(*key).where(is_idle).limit(most).with_for_update(skip_locked=True)
        # Not as a subquery, which a planner may run again for each row of the table.
        if keys := [tuple(row) for row in conn.execute(idle)]:
            removed += conn.execute(table.delete().where(tuple_(*key).in_(keys))).rowcount
    return removed


def _remove(conn: Connection, seqs: Sequence[int], heir: Heir | None) -> int:
    if seqs:
        use_indexes(conn)
        if heir:
            heir(conn, terms.of_asking(conn, seqs))
        values.remove(conn, seqs)
        for statement in (*_DELETE_ROWS, _EXPIRE_MAPS):
            statement.defer(conn, [{"seqs": list(seqs)}])
    return len(seqs)
