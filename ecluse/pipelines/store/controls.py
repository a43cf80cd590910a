"""What people do to running work: deploy, stop, start, cancel, and decide its approvals."""

from collections.abc import Sequence
from typing import Any

from pydantic_core import from_json, to_json
from sqlalchemy import ColumnElement, Connection, Select, bindparam, select

from ecluse.db.prepared import Prepared
from ecluse.db.rows import BulkInsert
from ecluse.errors import NotFound, suggest
from ecluse.pipelines.definition.context import ApprovalOutcome
from ecluse.pipelines.definition.results import Status
from ecluse.pipelines.pipeline import Pipeline
from ecluse.pipelines.running.attempt import Outcome, Verdict
from ecluse.pipelines.running.message import State
from ecluse.pipelines.running.moves import AttemptStatus, next_move
from ecluse.pipelines.store.acks import CLAIMED
from ecluse.pipelines.store.definition import Definition, introduce
from ecluse.pipelines.store.messages import ANY_MESSAGE, whole
from ecluse.pipelines.store.snapshot import Snapshot
from ecluse.pipelines.store.tables import in_state, messages, pipelines, plans, queue
from ecluse.pipelines.store.transaction import Transaction, locked

# The subscriber that hears of closed approvals.
SUBSCRIBER = "ecluse:pipelines"

_m = messages.c
_AWAITS = (_m.approval_id == bindparam("approval"), _m.status == Status.AWAITING_APPROVAL.value)
_AWAITING = Prepared(whole(ANY_MESSAGE).where(*_AWAITS))
_AWAITING_IN = Prepared(select(_m.pipeline).where(*_AWAITS))
_ADD_PLAN = BulkInsert(plans, skip=True)

# The approvals that messages wait for.
AWAITED_APPROVALS: Select[str | None] = select(_m.approval_id).where(
    queue.c.pipeline.in_(select(pipelines.c.name)), in_state(State.AWAITING), _m.seq == queue.c.seq
)


def deploy(conn: Connection, pipeline: Pipeline[Any, Any]) -> Definition:
    """Store a starting worker's definition and plan, and give the definition before it."""

    def replace(tx: Transaction) -> Definition:
        before, tx.definition = tx.definition, Definition.of(pipeline)
        this = pipelines.update().where(pipelines.c.name == pipeline.name)
        conn.execute(this.values(definition=tx.definition.model_dump_json()))
        _ADD_PLAN.defer(conn, [(pipeline.plan.id, pipeline.plan.text)])
        return before

    introduce(conn, pipeline)
    return locked(conn, pipeline.name, replace)


def set_running(tx: Transaction, running: bool, *, revoke: bool = False) -> None:
    """A revoked message can be acked no more. It keeps its slot until its call has really ended."""
    tx.running = running
    for message in tx.load(CLAIMED) if revoke else ():
        tx.take_from_worker(tx.edit(message))


def set_stage_running(tx: Transaction, name: str, running: bool) -> None:
    """Stop or start one stage, under all its names."""
    known = {alias: stage.names for stage in tx.definition.stages for alias in stage.names}
    known = {other: (other,) for other in tx.stages if other} | known
    if name not in known:
        raise NotFound(
            f"pipeline {tx.name!r} has no stage {name!r}; {suggest(name, known)}",
            code="unknown_stage",
        )
    for alias in known[name]:
        tx.stages[alias].paused = not running


def is_drained(conn: Connection, pipeline: str, stage: str | None) -> bool:
    """Whether no live worker holds a message of the pipeline, or of one stage."""
    snapshot = Snapshot(conn, pipeline)
    claims = snapshot.claims if stage is None else snapshot.claims_at([stage])
    return all(claim.expires_at < snapshot.now for claim in claims)


def cancel(tx: Transaction, which: ColumnElement[bool]) -> tuple[int, list[str]]:
    """Says how many messages were open, and which approvals they were waiting for."""
    query = ANY_MESSAGE.where(_m.pipeline == tx.name, which)
    found = [message for message in tx.load(query) if message.finished_at is None]
    approvals = [m.approval_id for m in found if m.approval_id and m.state == State.AWAITING]
    for message in map(tx.edit, found):
        tx.record_action(message, AttemptStatus.CANCELLED)
        tx.end(message, Status.CANCELLED)
    return len(found), approvals


def awaited(conn: Connection, approval_ids: Sequence[str]) -> Sequence[str]:
    """Those of these approvals that a message still waits for."""
    return conn.scalars(
        select(_m.approval_id).where(_m.approval_id.in_(approval_ids), _AWAITS[1])
    ).all()


def close_approval(conn: Connection, approval: ApprovalOutcome) -> None:
    """Move on the message that awaits this approval, if one still does."""

    def move_on(tx: Transaction) -> None:
        for message in map(tx.edit, tx.load(_AWAITING, approval=approval.approval_id)):
            move = next_move(tx.plan(message.plan), message, Outcome(Verdict.DECIDED, approval))
            if move.status is AttemptStatus.APPROVED:
                approvals = from_json(message.value("approvals")) | {message.stage: approval}
                tx.set_value(message, "approvals", to_json(approvals).decode())
            message.version += 1
            tx.follow(message, move, tx.now, 0)

    for (pipeline,) in _AWAITING_IN.fetch(conn, approval=approval.approval_id):
        locked(conn, pipeline, move_on)
