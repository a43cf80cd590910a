"""What workers check now and then, so that no work is left unattended."""

from collections.abc import Collection, Mapping, Sequence

from pydantic_core import from_json, to_json
from sqlalchemy import ColumnElement, Connection, bindparam, func, select

from ecluse.db.dialect import Epoch, epoch, upsert
from ecluse.pipelines.store.dispatch import Start
from ecluse.pipelines.store.ledger import Place
from ecluse.pipelines.store.tables import (
    DONE,
    NOT_DONE,
    NUDGED,
    messages,
    pipelines,
    workers,
    workflows,
)
from ecluse.pipelines.store.transaction import Transaction

# A workflow is first checked on at this age, and then no more often than this.
_CHECK_SECONDS = 5
_NUDGES_AT_ONCE = 100

_m, _w = messages.c, workflows.c


def _has_any(place: Place) -> ColumnElement[bool]:
    """Unlike EXISTS, this is planned as one look into the index whatever the statistics say."""
    there = (_m.pipeline == pipelines.c.name, _m.place == place, NOT_DONE)
    return select(func.min(_m.seq)).where(*there).scalar_subquery().is_not(None)


_WITH_WORK = select(pipelines.c.name).where(
    pipelines.c.name.in_(bindparam("names", expanding=True)),
    _has_any(Place.NEW) | (pipelines.c.running & _has_any(Place.READY)),
)
_NUDGES = (
    select(_w.id, _w.nudges)
    .where(NUDGED, _w.pipeline.in_(bindparam("names", expanding=True)))
    .limit(_NUDGES_AT_ONCE)
)


def pipelines_with_work(conn: Connection, names: Collection[str]) -> Sequence[str]:
    return conn.scalars(_WITH_WORK, {"names": list(names)}).all()


def read_nudges(conn: Connection, names: Collection[str]) -> dict[str, int]:
    return {row.id: row.nudges for row in conn.execute(_NUDGES, {"names": list(names)})}


def clear_nudges(conn: Connection, told: Mapping[str, int]) -> None:
    """A nudge that came since these were read stays."""
    for workflow_id, count in sorted(told.items()):
        unchanged = workflows.update().where(_w.id == workflow_id, _w.nudges == count)
        conn.execute(unchanged.values(nudges=0))


def take_unchecked(conn: Connection, most: int, *, names: Collection[str]) -> Sequence[str]:
    """The workflows that were checked longest ago. One never checked may never have started."""
    now = epoch(conn)
    old = (_w.checked_at < now - _CHECK_SECONDS, _w.created_at < now - _CHECK_SECONDS)
    query = select(_w.id).where(*old, _w.pipeline.in_(names)).order_by(_w.checked_at).limit(most)
    if ids := conn.scalars(query.with_for_update(skip_locked=True)).all():
        conn.execute(workflows.update().where(_w.id.in_(ids)).values(checked_at=now))
    return ids


def start_again(conn: Connection, workflow_id: str) -> Start | None:
    row = conn.execute(select(workflows).where(_w.id == workflow_id)).first()
    if row is None:
        return None
    plan = Transaction(conn, row.pipeline).ledger.plans[row.plan]
    return Start(workflow_id, row.pipeline, row.execution_id, plan, None)


def announce(
    conn: Connection, worker: str, serves: Mapping[str, list[str]], seconds: float
) -> None:
    """Say which stages this worker serves, for the next `seconds`."""
    row = {"serves": to_json(serves).decode(), "expires_at": Epoch() + seconds}
    insert = upsert(conn, workers).values(id=worker, **row)
    conn.execute(insert.on_conflict_do_update(index_elements=["id"], set_=row))
    conn.execute(workers.delete().where(workers.c.expires_at <= Epoch()))


def served_stages(conn: Connection, pipeline: str) -> set[str]:
    live = conn.scalars(select(workers.c.serves).where(workers.c.expires_at > Epoch()))
    return {stage for serves in live for stage in from_json(serves).get(pipeline, ())}


def remove_finished(conn: Connection, seconds: float, most: int) -> int:
    """Dead letters and open work stay. Totals are in the ledger, so they stay right."""
    before = epoch(conn) - seconds
    oldest = (
        select(_m.seq).where(DONE, _m.finished_at < before).order_by(_m.finished_at).limit(most)
    )
    seqs = conn.scalars(oldest.with_for_update(skip_locked=True)).all()
    return conn.execute(messages.delete().where(_m.seq.in_(seqs))).rowcount if seqs else 0
