"""Messages and executions as callers see them."""

from collections import Counter
from collections.abc import Sequence
from datetime import datetime
from functools import cached_property
from typing import Any

from pydantic import BaseModel, Field
from pydantic_core import from_json
from sqlalchemy import Connection, bindparam, func, select, union

from ecluse.db.dialect import Among, array, moment
from ecluse.db.prepared import Prepared
from ecluse.errors import NotFound
from ecluse.pipelines.definition.results import FINAL, PASSED, Status, Step, StepStatus
from ecluse.pipelines.route import workflow_id
from ecluse.pipelines.store.ledger import OPEN, Place
from ecluse.pipelines.store.message import WHOLE, WITHOUT_PAYLOAD, Row
from ecluse.pipelines.store.tables import NOT_DONE, messages
from ecluse.pipelines.store.transaction import OURS, Transaction
from ecluse.pipelines.store.upkeep import served_stages
from ecluse.values import Page, Paging

_FOUND_AT_MOST = 100
# The status of an execution is the first of these that one of its messages has.
_PRECEDENCE = [
    *(Status.RUNNING, Status.PENDING, Status.AWAITING_APPROVAL, Status.FAILURE, Status.REJECTED),
    *(Status.CANCELLED, Status.PARTIAL_SUCCESS, Status.SUCCESS, Status.FILTERED),
]

_m = messages.c
# A concatenation keeps planners from choosing that column's index.
_OURS_ANYWAY = _m.pipeline.concat("") == bindparam("this")
_THESE = WHOLE.where(Among(_m.id, bindparam("ids")), _OURS_ANYWAY)
_BY_IDS = Prepared(_THESE)
_FINISHED = Prepared(_THESE.where(_m.place.concat("") == Place.DONE))
_BY_ID = Prepared(WHOLE.where(_m.id == bindparam("id"), _OURS_ANYWAY))


class StepState(BaseModel):
    name: str
    status: StepStatus
    attempts: int
    duration_ms: float
    error: str | None
    error_type: str | None
    ended_at: datetime | None


class MessageState(BaseModel):
    """RUNNING means claimed by a worker. A PENDING message says what it is `waiting_for`."""

    message_id: str
    execution_id: str | None
    status: Status
    stage: str | None
    output: Any
    approval_id: str | None
    steps: list[StepState]
    attempts: int
    waiting_for: str | None
    blocked_by: str | None
    ordering_key: str | None
    metadata: dict[str, Any]
    workflow_id: str | None
    submitted_at: datetime
    finished_at: datetime | None


class ExecutionState(BaseModel):
    """`live` says whether its workflow answered, and `workflow` is that answer."""

    execution_id: str
    status: Status
    current_stage: str | None
    duration_ms: float
    started_at: datetime
    messages: dict[Status, int]
    message_ids: list[str] = Field(description=f"The first {_FOUND_AT_MOST}.")
    waiting_for: str | None
    workflow_id: str
    live: bool = False
    workflow: dict[str, Any] | None = None
    temporal_url: str = ""


def read_row(conn: Connection, pipeline: str, message_id: str) -> Row:
    if found := _BY_ID.fetch(conn, this=pipeline, id=message_id):
        return Row.of(found[0])
    Transaction(conn, pipeline)  # The pipeline itself may be the unknown one.
    raise NotFound(f"pipeline {pipeline!r} has no message {message_id!r}", code="unknown_message")


def read_rows(conn: Connection, pipeline: str, ids: Sequence[str]) -> list[Row]:
    found = _BY_IDS.fetch(conn, this=pipeline, ids=array(ids)) if ids[1:] else ()
    rows = {row.id: row for row in map(Row.of, found)}
    return [rows.get(one) or read_row(conn, pipeline, one) for one in ids]


def read_finished(conn: Connection, pipeline: str, ids: Sequence[str]) -> list[Row]:
    """Those of these messages whose status can no longer change."""
    return list(map(Row.of, _FINISHED.fetch(conn, this=pipeline, ids=array(ids))))


def message_state(conn: Connection, pipeline: str, message_id: str) -> MessageState:
    return Viewer(conn, pipeline).message(read_row(conn, pipeline, message_id))


def find_messages(conn: Connection, pipeline: str, key: str) -> list[MessageState]:
    """By id, dedupe key or execution id, or by ordering key while they are unfinished."""
    matches: list[list[Any]] = [[_m.id == key], [_m.dedupe_key == key], [_m.execution_id == key]]
    matches.append([_m.ordering_key == key, NOT_DONE])
    some = (
        select(_m.seq).where(OURS, *match).limit(_FOUND_AT_MOST).subquery() for match in matches
    )
    query = WHOLE.where(_m.seq.in_(union(*(select(one.c.seq) for one in some))))
    viewer = Viewer(conn, pipeline)
    rows = viewer.tx.load(query.order_by(_m.seq).limit(_FOUND_AT_MOST))
    return [viewer.message(row) for row in rows]


def execution_state(conn: Connection, pipeline: str, execution_id: str) -> ExecutionState:
    if found := Viewer(conn, pipeline).executions([execution_id]):
        return found[0]
    raise NotFound(
        f"pipeline {pipeline!r} has no execution {execution_id!r}", code="unknown_execution"
    )


def open_executions(conn: Connection, pipeline: str, paging: Paging) -> Page[ExecutionState]:
    viewer, first = Viewer(conn, pipeline), func.min(_m.seq)
    query = (
        select(_m.execution_id, first)
        .where(OURS, _m.place.in_(OPEN), NOT_DONE, _m.execution_id.concat("") != "")
        .group_by(_m.execution_id)
        .having(first > paging.position)
    )
    found = conn.execute(query.order_by(first).limit(paging.limit + 1), {"this": pipeline}).all()
    items = viewer.executions([execution_id for execution_id, _ in found[: paging.limit]])
    return Page(items=items, next=str(found[-2][1]) if len(found) > paging.limit else None)


class Viewer:
    """Reads the ledger only if some message is open."""

    def __init__(self, conn: Connection, pipeline: str) -> None:
        self._conn = conn
        self._pipeline = pipeline

    @cached_property
    def tx(self) -> Transaction:
        return Transaction(self._conn, self._pipeline)

    @cached_property
    def _claimed(self) -> set[int]:
        live = (c for c in self.tx.ledger.claims.values() if c.expires_at > self.tx.now)
        return {seq for claim in live if not claim.revoked for seq in claim.seqs}

    @cached_property
    def _served(self) -> set[str]:
        return served_stages(self._conn, self._pipeline)

    def message(self, row: Row) -> MessageState:
        state = stored_state(row)
        if state.status not in FINAL:
            state.status, state.stage = self._status(row), self._stage(row)
        if state.status is Status.PENDING:
            blocker = self._blocker(row)
            state.waiting_for = self._waiting_for(row, blocker)
            state.blocked_by = blocker.id if blocker else None
        return state

    def executions(self, ids: Sequence[str]) -> list[ExecutionState]:
        rows: dict[str | None, list[Row]] = {execution_id: [] for execution_id in ids}
        for row in self.tx.load(WITHOUT_PAYLOAD.where(OURS, _m.execution_id.in_(ids))):
            rows[row.execution_id].append(row)
        return [self._execution(found) for found in rows.values() if found]

    def _execution(self, rows: list[Row]) -> ExecutionState:
        rows.sort(key=lambda row: row.seq)
        statuses = Counter(map(self._status, rows))
        status = min(statuses, key=_PRECEDENCE.index)
        shown = self.message(next(row for row in rows if self._status(row) is status))
        began = min(row.submitted_at for row in rows)
        ended = max(row.finished_at or self.tx.now for row in rows)
        return ExecutionState(
            execution_id=shown.execution_id or "",
            status=status,
            current_stage=shown.stage,
            duration_ms=(ended - began) * 1000,
            started_at=moment(began),
            messages=statuses,
            message_ids=[row.id for row in rows[:_FOUND_AT_MOST]],
            waiting_for=shown.waiting_for,
            workflow_id=shown.workflow_id or workflow_id(self._pipeline, shown.execution_id or ""),
        )

    def _status(self, row: Row) -> Status:
        running = row.place == Place.DRIVEN and row.seq in self._claimed
        return Status.RUNNING if running else Status(row.status)

    def _stage(self, row: Row) -> str:
        return row.stage or self.tx.definition.first.name

    def _blocker(self, row: Row) -> Row | None:
        if row.ordering_key is None:
            return None
        earlier = (OURS, _m.ordering_key == row.ordering_key, _m.seq < row.seq, NOT_DONE)
        head = self.tx.load(WITHOUT_PAYLOAD.where(*earlier).order_by(_m.seq).limit(1))
        return head[0] if head else None

    def _waiting_for(self, row: Row, blocker: Row | None) -> str:
        stage = self._stage(row)
        if blocker:
            what = "dead letter" if blocker.place == Place.DEAD else "message"
            return f"{what} {blocker.id}, which has the same ordering key"
        if not self.tx.running:
            return "the pipeline, which is stopped"
        if self.tx.ledger.is_paused([stage]):
            return f"stage {stage!r}, which is stopped"
        if stage not in self._served:
            return f"a worker that serves stage {stage!r}"
        if row.not_before and row.not_before > self.tx.now:
            cause = row.read_failure()
            after = f", after {cause.type}: {cause.message}" if cause else ""
            return f"a retry at {moment(row.not_before):%Y-%m-%dT%H:%M:%SZ}{after}"
        return f"its turn at stage {stage!r}"


def stored_state(row: Row) -> MessageState:
    """What the row alone says, which for a message that has ended is everything."""
    status = Status(row.status)
    return MessageState(
        message_id=row.id,
        execution_id=row.execution_id,
        status=status,
        stage=None if status in PASSED else row.stage,
        output=from_json(row.payload or "null") if status in PASSED else None,
        approval_id=row.approval_id,
        steps=list(map(_step, row.read_steps())),
        attempts=row.attempts,
        waiting_for=None,
        blocked_by=None,
        ordering_key=row.ordering_key,
        metadata=from_json(row.metadata or "{}"),
        workflow_id=row.workflow_id,
        submitted_at=moment(row.submitted_at),
        finished_at=moment(row.finished_at) if row.finished_at else None,
    )


def _step(step: Step) -> StepState:
    return StepState(
        name=step.name,
        status=step.status,
        attempts=step.attempts,
        duration_ms=round(step.seconds * 1000, 3),
        error=step.error,
        error_type=step.error_type,
        ended_at=moment(step.ended_at) if step.ended_at else None,
    )
