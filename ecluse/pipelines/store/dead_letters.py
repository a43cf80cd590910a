"""The dead letter queue."""

from collections.abc import Callable, Sequence
from datetime import UTC, datetime
from itertools import accumulate
from typing import Any

from pydantic import AwareDatetime, BaseModel
from sqlalchemy import Connection, Select, func

from ecluse.db.dialect import moment
from ecluse.db.idempotency import digest
from ecluse.errors import Conflict, NotFound
from ecluse.pipelines.definition.results import Status
from ecluse.pipelines.running.message import Message, State
from ecluse.pipelines.running.moves import AttemptStatus
from ecluse.pipelines.store.counters import Kind, read_counters
from ecluse.pipelines.store.history import last_failures
from ecluse.pipelines.store.messages import QUEUED, ask_for_contents, load, read_messages
from ecluse.pipelines.store.snapshot import Snapshot
from ecluse.pipelines.store.tables import in_state, messages, queue
from ecluse.pipelines.store.transaction import Transaction
from ecluse.pipelines.store.views import read_whole
from ecluse.pipelines.values.codec import ANY
from ecluse.values import Key, Page, Paging, Strict

_CHUNK = 1000
_PAGE_CHARACTERS = 32 * 2**20

_m, _q = messages.c, queue.c

Change = Callable[[Transaction, Message], None]


class DeadLetter(BaseModel):
    """A message that ran out of attempts. `payload` is the input of the stage that failed."""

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
    """How many dead letters share a stage and a type of error."""

    stage: str
    error_type: str
    count: int


class DeadLetterFilter(Strict):
    """Selects those that match every field that is given."""

    stage: Key | None = None
    execution_id: Key | None = None
    error_type: Key | None = None
    failed_after: AwareDatetime | None = None
    failed_before: AwareDatetime | None = None


def causes(conn: Connection, pipeline: str) -> list[Cause]:
    """The commonest first."""
    return sorted(_causes(Snapshot(conn, pipeline), DeadLetterFilter()), key=lambda c: -c.count)


def count(tx: Transaction, wanted: DeadLetterFilter) -> int:
    """Under the lock, so that none that has already failed by the clock is still uncommitted."""
    if not (wanted.execution_id or wanted.failed_after or wanted.failed_before):
        return sum(cause.count for cause in _causes(tx, wanted))
    query = _matching(tx, wanted).with_only_columns(func.count())
    return int(tx.conn.execute(query, {"this": tx.name}).scalar_one())


def page(
    conn: Connection, pipeline: str, wanted: DeadLetterFilter, paging: Paging
) -> Page[DeadLetter]:
    """Oldest first. Large payloads make the page shorter."""
    query = _matching(Snapshot(conn, pipeline), wanted).where(_q.seq > paging.position)
    found = load(conn, pipeline, query.order_by(_q.seq).limit(paging.limit + 1))
    totals = accumulate(message.size for message in found[: paging.limit])
    shown = [one for one, total in zip(found, totals, strict=False) if total <= _PAGE_CHARACTERS]
    ask_for_contents(conn, shown)()
    after = str(shown[-1].seq) if len(shown) < len(found) else None
    return Page(items=_dead_letters(conn, shown), next=after)


def get(conn: Connection, pipeline: str, message_id: str) -> DeadLetter:
    """Raises `NotFound` unless the message is a dead letter now."""
    return _dead_letters(conn, [_find(Snapshot(conn, pipeline), message_id)])[0]


def stage_of(conn: Connection, pipeline: str, message_id: str) -> str:
    """Where a message stands."""
    return read_whole(conn, pipeline, [message_id])[0].stage


def replay(
    tx: Transaction, message_id: str, payload: str | None, failed_at: datetime | None = None
) -> None:
    """Resume at the failed stage, with fresh attempts and maybe another input."""
    message = tx.edit(_find(tx, message_id, failed_at))
    # By digest, since Python holds 1, 1.0 and True to be equal.
    if not payload or _digest(payload) == _digest(message.value("payload")):
        revive(tx, message)
        return
    plan = tx.plan(message.plan)
    for passed in plan.stages[: plan.names.index(message.stage)]:
        if passed.approval:
            raise Conflict(
                f"message {message_id} has passed the approval stage {passed.name!r}, so its "
                "payload cannot be edited; replay it as it is, or submit a new message",
                code="payload_approved",
            )
    tx.set_value(message, "payload", payload)
    tx.set_value(message, "branches", "{}")
    message.revision += 1
    revive(tx, message, AttemptStatus.EDITED)


def delete(tx: Transaction, message_id: str, failed_at: datetime | None = None) -> None:
    """Discard one dead letter."""
    discard(tx, tx.edit(_find(tx, message_id, failed_at)))


def change_some(
    tx: Transaction, change: Change, wanted: DeadLetterFilter, after: int, until: float
) -> list[int]:
    """One short transaction of a bulk replay or purge, of what had failed by `until`."""
    query = _matching(tx, wanted).where(_q.seq > after, _m.finished_at <= until)
    found = tx.load(query.order_by(_q.seq).limit(_CHUNK))
    for message in found:
        change(tx, tx.edit(message))
    return [message.seq for message in found]


def revive(tx: Transaction, message: Message, how: AttemptStatus = AttemptStatus.REPLAYED) -> None:
    """Put a dead letter back in line at its stage."""
    _take_out(tx, message, how)
    message.status, message.finished_at = Status.PENDING, None
    message.attempts = message.seconds = 0
    tx.enqueue(message)


def discard(tx: Transaction, message: Message) -> None:
    """The message stays a FAILURE, without its payload, so that repeats are still recognised."""
    _take_out(tx, message, AttemptStatus.DELETED)
    tx.set_value(message, "payload", "null")
    tx.set_value(message, "branches", "{}")
    tx.put(message, None)


def _take_out(tx: Transaction, message: Message, how: AttemptStatus) -> None:
    tx.record_action(message, how)
    tx.counters[message.stage, Kind.CAUSES, message.error_type or ""].count -= 1
    message.error_type = None


def _causes(snapshot: Snapshot, wanted: DeadLetterFilter) -> list[Cause]:
    renamed = (s.names for s in snapshot.definition.stages if wanted.stage in s.names)
    stages = next(renamed, (wanted.stage,))
    return [
        Cause(stage=stage, error_type=label, count=total.count)
        for (stage, kind, label), total in sorted(
            read_counters(snapshot.conn, snapshot.name).items()
        )
        if kind == Kind.CAUSES and total.count
        if (wanted.stage is None or stage in stages) and wanted.error_type in (None, label)
    ]


def _matching(snapshot: Snapshot, wanted: DeadLetterFilter) -> Select[*tuple[Any, ...]]:
    """Written so that each filter starts from the index that suits it."""
    query = QUEUED.where(in_state(State.DEAD))
    if wanted.stage or wanted.error_type:
        found = _causes(snapshot, wanted)
        query = query.where(
            _q.stage.in_({cause.stage for cause in found}),
            _q.error_type.in_({cause.error_type for cause in found}),
        )
    if wanted.execution_id:
        query = query.where(_m.pipeline == snapshot.name, _m.execution_id == wanted.execution_id)
    if wanted.failed_after:
        query = query.where(_m.finished_at > wanted.failed_after.timestamp())
    if wanted.failed_before:
        query = query.where(_m.finished_at < wanted.failed_before.timestamp())
    return query


def _find(snapshot: Snapshot, message_id: str, failed_at: datetime | None = None) -> Message:
    found = read_messages(snapshot.conn, snapshot.name, [message_id])
    if not found or found[0].state != State.DEAD:
        raise NotFound(
            f"no dead letter of {snapshot.name!r} has the id {message_id!r}; "
            "it may have been replayed or deleted",
            code="unknown_dead_letter",
        )
    if failed_at and failed_at.astimezone(UTC) != moment(found[0].finished_at or 0):
        raise Conflict(
            f"message {message_id} was replayed and has failed again; read it as it is now",
            code="failed_again",
        )
    return found[0]


def _dead_letters(conn: Connection, found: Sequence[Message]) -> list[DeadLetter]:
    failures = last_failures(conn, [message.seq for message in found])
    return [
        DeadLetter(
            message_id=message.id,
            execution_id=message.execution_id,
            stage=message.stage,
            payload=ANY.load(message.value("payload"), "payload"),
            error=failures[message.seq].message,
            error_type=failures[message.seq].type,
            traceback=failures[message.seq].traceback,
            attempts=message.attempts,
            failed_at=moment(message.finished_at or 0),
            ordering_key=message.ordering_key,
            metadata=ANY.load(message.value("metadata"), "metadata"),
        )
        for message in found
    ]


def _digest(payload: str) -> str:
    return digest(ANY.load(payload, "payload"))
