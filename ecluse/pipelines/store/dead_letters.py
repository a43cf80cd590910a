"""The dead letter queue."""

from collections.abc import Callable
from datetime import UTC, datetime
from itertools import accumulate
from typing import Any

from pydantic import AwareDatetime, BaseModel
from pydantic_core import from_json
from sqlalchemy import Connection, func, select

from ecluse.db.dialect import Bytes, moment
from ecluse.db.idempotency import digest
from ecluse.errors import Conflict, NotFound
from ecluse.pipelines.definition.results import Status
from ecluse.pipelines.store.ledger import Place
from ecluse.pipelines.store.message import WHOLE, WITHOUT_PAYLOAD, Row
from ecluse.pipelines.store.moves import start_afresh
from ecluse.pipelines.store.tables import NOT_DONE, messages
from ecluse.pipelines.store.transaction import OURS, Transaction
from ecluse.pipelines.store.views import read_row
from ecluse.values import Key, Page, Paging, Strict

_CHUNK = 1000
_PAGE_BYTES = 32 * 2**20

_m = messages.c


class DeadLetter(BaseModel):
    message_id: str
    execution_id: str | None
    stage: str
    payload: Any
    error: str
    error_type: str
    traceback: str | None
    attempts: int
    failed_at: datetime
    ordering_key: str | None
    metadata: dict[str, Any]


class Cause(BaseModel):
    stage: str
    error_type: str
    count: int


class DeadLetterFilter(Strict):
    stage: Key | None = None
    execution_id: Key | None = None
    error_type: Key | None = None
    failed_after: AwareDatetime | None = None
    failed_before: AwareDatetime | None = None


def _matching(tx: Transaction, wanted: DeadLetterFilter) -> list[Any]:
    """Written so that each filter starts from the index that suits it."""
    conditions: list[Any] = [OURS]
    if wanted.execution_id or wanted.stage or wanted.error_type:
        causes = [cause for cause in _causes(tx) if _is_wanted(tx, cause, wanted)]
        conditions += [
            _m.failed_stage.in_({cause.stage for cause in causes}),
            _m.error_type.in_({cause.error_type for cause in causes}),
        ]
    else:
        conditions += [_m.place == Place.DEAD, NOT_DONE]
    if wanted.execution_id:
        conditions.append(_m.execution_id == wanted.execution_id)
    if wanted.failed_after:
        conditions.append(_m.finished_at > wanted.failed_after.timestamp())
    if wanted.failed_before:
        conditions.append(_m.finished_at < wanted.failed_before.timestamp())
    return conditions


def _is_wanted(tx: Transaction, cause: Cause, wanted: DeadLetterFilter) -> bool:
    renamed = (s.names for s in tx.definition.stages if cause.stage in s.names)
    stages = next(renamed, (cause.stage,))
    return wanted.stage in (None, *stages) and wanted.error_type in (None, cause.error_type)


def _causes(tx: Transaction) -> list[Cause]:
    return [
        Cause(stage=stage, error_type=error_type, count=count)
        for stage, tally in tx.ledger.stages.items()
        for error_type, count in tally.causes.items()
    ]


def causes(conn: Connection, pipeline: str) -> list[Cause]:
    return sorted(_causes(Transaction(conn, pipeline)), key=lambda cause: -cause.count)


def count(conn: Connection, pipeline: str, wanted: DeadLetterFilter) -> int:
    tx = Transaction(conn, pipeline)
    if not (wanted.execution_id or wanted.failed_after or wanted.failed_before):
        return sum(cause.count for cause in _causes(tx) if _is_wanted(tx, cause, wanted))
    query = select(func.count()).select_from(messages).where(*_matching(tx, wanted))
    return conn.execute(query, {"this": pipeline}).scalar_one()


def page(
    conn: Connection, pipeline: str, wanted: DeadLetterFilter, paging: Paging
) -> Page[DeadLetter]:
    """Oldest first. Large payloads make the page shorter."""
    tx = Transaction(conn, pipeline)
    query = select(_m.seq, Bytes(_m.payload)).where(
        *_matching(tx, wanted), _m.seq > paging.position
    )
    found = conn.execute(query.order_by(_m.seq).limit(paging.limit + 1), {"this": pipeline}).all()
    totals = accumulate(size for _, size in found[: paging.limit])
    seqs = [seq for (seq, _), total in zip(found, totals, strict=False) if total <= _PAGE_BYTES]
    rows = tx.load(WHOLE.where(_m.seq.in_(seqs)).order_by(_m.seq))
    after = str(seqs[-1]) if len(seqs) < len(found) else None
    return Page(items=[_dead_letter(row) for row in rows], next=after)


def get(conn: Connection, pipeline: str, message_id: str) -> DeadLetter:
    return _dead_letter(_find(Transaction(conn, pipeline), message_id))


def stage_of(conn: Connection, pipeline: str, message_id: str) -> str:
    return read_row(conn, pipeline, message_id).stage or ""


def replay(
    tx: Transaction, message_id: str, payload: str | None, failed_at: datetime | None = None
) -> None:
    """Resume at the failed stage, with fresh attempts and maybe another input."""
    row = _find(tx, message_id, failed_at)
    # By digest, since Python holds 1, 1.0 and True to be equal.
    if payload and digest(from_json(payload)) != digest(from_json(row.payload or "null")):
        plan = tx.ledger.plans[row.plan or ""]
        for gate in set(plan.approvals) & set(plan.stages[: plan.stages.index(row.stage or "")]):
            raise Conflict(
                f"message {message_id} has passed the approval stage {gate!r}, so its payload "
                "cannot be edited; replay it as it is, or submit a new message",
                code="payload_approved",
            )
        row.payload, row.branches, row.revision = payload, None, row.revision + 1
    revive(row)
    tx.save([row])


def delete(tx: Transaction, message_id: str, failed_at: datetime | None = None) -> None:
    row = _find(tx, message_id, failed_at)
    discard(row)
    tx.save([row])


def change_some(
    tx: Transaction,
    change: Callable[[Row], None],
    wanted: DeadLetterFilter,
    after: int,
    until: float,
) -> list[int]:
    """One short transaction of a bulk replay or purge, of what had failed by `until`."""
    query = WITHOUT_PAYLOAD.where(*_matching(tx, wanted), _m.seq > after, _m.finished_at <= until)
    rows = tx.load(query.order_by(_m.seq).limit(_CHUNK))
    for row in rows:
        change(row)
    tx.save(rows)
    return [row.seq for row in rows]


def revive(row: Row) -> None:
    start_afresh(row)
    row.place, row.status, row.finished_at = Place.READY, Status.PENDING, None


def discard(row: Row) -> None:
    """The message stays a FAILURE, without its payload, so that repeats are still recognised."""
    row.place, row.failed_stage, row.payload, row.branches = Place.DONE, None, "null", None


def _find(tx: Transaction, message_id: str, failed_at: datetime | None = None) -> Row:
    rows = tx.load(WHOLE.where(OURS, _m.id == message_id))
    if not rows or rows[0].place != Place.DEAD:
        raise NotFound(
            f"no dead letter of {tx.name!r} has the id {message_id!r}; "
            "it may have been replayed or deleted",
            code="unknown_dead_letter",
        )
    if failed_at and failed_at.astimezone(UTC) != moment(rows[0].finished_at or 0):
        raise Conflict(
            f"message {message_id} was replayed and has failed again; read it as it is now",
            code="failed_again",
        )
    return rows[0]


def _dead_letter(row: Row) -> DeadLetter:
    cause = row.read_failure()
    assert cause and row.stage and row.payload and row.finished_at
    return DeadLetter(
        message_id=row.id,
        execution_id=row.execution_id,
        stage=row.stage,
        payload=from_json(row.payload),
        error=cause.message,
        error_type=cause.type,
        traceback=cause.traceback,
        attempts=row.attempts,
        failed_at=moment(row.finished_at),
        ordering_key=row.ordering_key,
        metadata=from_json(row.metadata or "{}"),
    )
