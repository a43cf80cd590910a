"""What people do to running work: stop, start, cancel, and decide its approvals."""

from collections.abc import Sequence

from sqlalchemy import ColumnElement, Connection, bindparam, select

from ecluse.db.prepared import Prepared
from ecluse.errors import NotFound, suggest
from ecluse.pipelines.context import ApprovalOutcome
from ecluse.pipelines.results import Status
from ecluse.pipelines.store import topics
from ecluse.pipelines.store.ledger import OPEN, Place
from ecluse.pipelines.store.message import WITHOUT_PAYLOAD
from ecluse.pipelines.store.moves import settle_approval
from ecluse.pipelines.store.tables import messages
from ecluse.pipelines.store.transaction import OURS, Transaction, locked

_m = messages.c
_AWAITS = (_m.approval_id == bindparam("approval"), _m.place.concat("") == Place.AWAITING)
_AWAITING = Prepared(WITHOUT_PAYLOAD.where(*_AWAITS))
_AWAITING_IN = Prepared(select(_m.pipeline).where(*_AWAITS))


def set_running(tx: Transaction, running: bool, *, revoke: bool = False) -> None:
    """A revoked claim can ack nothing. It keeps its slots until its calls have really ended."""
    tx.running = running
    for claim in tx.ledger.claims.values():
        claim.revoked |= revoke
    _announce(tx)


def set_stage_running(tx: Transaction, name: str, running: bool) -> None:
    known = {alias: stage.names for stage in tx.definition.stages for alias in stage.names}
    known = {other: (other,) for other in tx.ledger.stages if other} | known
    if name not in known:
        raise NotFound(
            f"pipeline {tx.name!r} has no stage {name!r}; {suggest(name, known)}",
            code="unknown_stage",
        )
    paused = set(tx.ledger.paused)
    tx.ledger.paused = sorted(paused - {*known[name]} if running else paused | {*known[name]})
    _announce(tx)


def is_drained(conn: Connection, pipeline: str, stage: str | None) -> bool:
    tx = Transaction(conn, pipeline)
    claims = tx.ledger.claims.values() if stage is None else tx.ledger.claims_at([stage])
    return all(claim.expires_at < tx.now for claim in claims)


def cancel(tx: Transaction, which: ColumnElement[bool]) -> tuple[int, list[str]]:
    """Says how many messages were open, and which approvals they were waiting for."""
    tx.admit_new()
    rows = [row for row in tx.load(WITHOUT_PAYLOAD.where(OURS, which)) if row.place in OPEN]
    rows = [row for row in rows if row.place != Place.NEW]  # Committed a moment ago.
    approvals = [row.approval_id for row in rows if row.approval_id and row.place == Place.AWAITING]
    tx.nudge({row.workflow_id for row in rows})
    for row in rows:
        tx.end(row, Status.CANCELLED)
    tx.unclaim(rows)
    tx.save(rows)
    _announce(tx)
    return len(rows), approvals


def awaited(conn: Connection, approval_ids: Sequence[str]) -> Sequence[str]:
    """Those of these approvals that a message still waits for."""
    waits = (_m.approval_id.in_(approval_ids), _m.place.concat("") == Place.AWAITING)
    return conn.scalars(select(_m.approval_id).where(*waits)).all()


def close_approval(conn: Connection, approval: ApprovalOutcome) -> None:
    """Move on the message that awaits this approval, if one still does."""
    this = {"approval": approval.approval_id}

    def move_on(tx: Transaction) -> None:
        rows = tx.load(_AWAITING, **this)
        tx.nudge([row.workflow_id for row in rows])
        for row in rows:
            settle_approval(tx, row, approval)
        tx.save(rows)

    for (pipeline,) in _AWAITING_IN.fetch(conn, **this):
        locked(conn, pipeline, move_on)


def _announce(tx: Transaction) -> None:
    for topic in (topics.control, topics.ready, topics.freed):
        tx.hint(topic)
