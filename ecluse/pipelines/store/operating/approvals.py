"""What an approval does to its message: it changes its input, lets it go on, or is revoked."""

from collections.abc import Sequence
from dataclasses import dataclass

from sqlalchemy import Connection, Select, bindparam, select

from ecluse.db.prepared import Prepared
from ecluse.pipelines.definition.plan import Plan, shown_name
from ecluse.pipelines.definition.results import Status
from ecluse.pipelines.running.message import AttemptStatus, Message
from ecluse.pipelines.running.outcomes import Decided
from ecluse.pipelines.running.states import State
from ecluse.pipelines.store.changes.doomed import can_be_stopped
from ecluse.pipelines.store.changes.snapshot import read_plan
from ecluse.pipelines.store.changes.transaction import Transaction
from ecluse.pipelines.store.changes.transitions import resume
from ecluse.pipelines.store.flows.carrying_on import stop_with_items
from ecluse.pipelines.store.flows.settling import locked
from ecluse.pipelines.store.rows.family import lineage, sharing_data_with
from ecluse.pipelines.store.rows.messages import ANY_MESSAGE, load, whole
from ecluse.pipelines.store.rows.tables import attempts, in_state, messages, pipelines, queue

# The subscriber that hears of closed approvals.
SUBSCRIBER = "ecluse:pipelines"

_m, _q, _a = messages.c, queue.c, attempts.c
_AWAITS = (_m.approval_id == bindparam("approval"), _m.status == Status.AWAITING_APPROVAL.value)
_AWAITING = Prepared(whole(ANY_MESSAGE).where(*_AWAITS))
_AWAITING_IN = Prepared(select(_m.pipeline).where(*_AWAITS))

# The approvals that messages wait for.
AWAITED_APPROVALS: Select[str | None] = select(_m.approval_id).where(
    _q.pipeline.in_(select(pipelines.c.name)), in_state(State.AWAITING), _m.seq == _q.seq
)


@dataclass(frozen=True)
class Revocation:
    """What a revocation did to its message, and which later stages it came too late for."""

    is_stopped: bool
    done: list[str]
    in_call: list[str]
    # The other approvals that the message or its items were waiting for.
    abandoned: list[str]


def awaited(conn: Connection, approval_ids: Sequence[str]) -> Sequence[str]:
    """Return those of these approvals that a message still waits for."""
    query = select(_m.approval_id).where(_m.approval_id.in_(approval_ids), _AWAITS[1])
    return conn.scalars(query).all()


def pipeline_awaiting(conn: Connection, approval_id: str) -> str | None:
    """Return the pipeline whose message waits for this approval, if one still does."""
    return next((name for (name,) in _AWAITING_IN.fetch(conn, approval=approval_id)), None)


def read_awaiting(conn: Connection, pipeline: str, approval_id: str) -> tuple[Message, Plan] | None:
    """Return the message that waits for this approval, with its values and its plan."""
    for message in load(conn, pipeline, _AWAITING, approval=approval_id):
        return message, read_plan(conn, message.plan)
    return None


def revise(tx: Transaction, approval_id: str, values: dict[str, str]) -> None:
    """Replace values of the message that waits for this approval, if one still does."""
    for message in tx.load(_AWAITING, approval=approval_id):
        tx.set_values(message, values)


def decide(tx: Transaction, decided: Decided) -> None:
    """Move on the message that waits for this approval, if one still does."""
    waiting = tx.load(_AWAITING, approval=decided.approval.approval_id)
    resume(tx, [(message, decided) for message in waiting])


def revoke(conn: Connection, pipeline: str, message_id: str, approved_at: float) -> Revocation:
    """Stop a message whose approval is revoked: it is undone, and ends REJECTED.

    So does a dead letter. If the message is an item that has ended, its parent is stopped.
    """

    def stop(tx: Transaction) -> Revocation:
        family = lineage(conn, pipeline, message_id)
        done, in_call = _later_stages(conn, family, approved_at)
        if (relying := next(filter(can_be_stopped, family), None)) is None:
            return Revocation(any(one.state for one in family), done, in_call, [])
        return Revocation(True, done, in_call, stop_with_items(tx, [relying], Status.REJECTED))

    if conn.scalar(select(pipelines.c.name).where(pipelines.c.name == pipeline)):
        return locked(conn, pipeline, stop)
    # A pipeline is removed only once its messages have ended.
    return Revocation(
        False, *_later_stages(conn, lineage(conn, pipeline, message_id), approved_at), []
    )


def _later_stages(
    conn: Connection, family: list[Message], since: float
) -> tuple[list[str], list[str]]:
    """The stages that have succeeded since that time, and those that a worker has claimed."""
    related = sharing_data_with(family)
    done = select(_a.stage).where(_a.seq.in_(related), _a.recorded_at >= since)
    done = done.where(_a.status == AttemptStatus.SUCCESS.value, _a.step.is_not(None))
    claimed = select(_q.stage).where(_q.seq.in_(related), in_state(State.CLAIMED))

    def names(query: Select[str]) -> list[str]:
        return sorted({shown_name(name) for name in conn.scalars(query.distinct())})

    return names(done), names(claimed.where(_q.undoing.is_(None)))
