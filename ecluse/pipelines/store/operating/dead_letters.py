"""The dead letter queue."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import UTC, datetime
from itertools import accumulate
from typing import Any

from pydantic import AwareDatetime, BaseModel, Field
from sqlalchemy import Connection, Select, false, func, select

from ecluse.db.dialect import moment
from ecluse.db.idempotency import digest
from ecluse.errors import Conflict, NotFound
from ecluse.pipelines.definition.exceptions import ItemsMissing
from ecluse.pipelines.definition.plan import shown_name
from ecluse.pipelines.definition.results import DeadLetter
from ecluse.pipelines.running.dead_letters import dead_letter_of, edit_refusal, replay_refusal
from ecluse.pipelines.running.message import Message
from ecluse.pipelines.running.states import State
from ecluse.pipelines.running.undo import restart_of
from ecluse.pipelines.store.changes.snapshot import Snapshot
from ecluse.pipelines.store.changes.transaction import Transaction
from ecluse.pipelines.store.flows import remedies
from ecluse.pipelines.store.operating import erasing
from ecluse.pipelines.store.rows import values
from ecluse.pipelines.store.rows.counters import Kind, read_counters
from ecluse.pipelines.store.rows.family import children_of
from ecluse.pipelines.store.rows.history import last_failures
from ecluse.pipelines.store.rows.messages import (
    PAGE_BYTES,
    QUEUED,
    fill_partly,
    load,
    read_messages,
    read_whole,
)
from ecluse.pipelines.store.rows.tables import in_state, messages, queue
from ecluse.pipelines.store.searching.conditions import Search
from ecluse.pipelines.store.searching.filters import MessageFilter
from ecluse.pipelines.values.codec import ANY
from ecluse.values import Key, Page, Paging

_LISTED_VALUES = ("payload", "metadata", "restart", "standing", "bound", "branches")

_m, _q = messages.c, queue.c

# The other filters mean what they do in a search.
_OWN_FILTERS = {"stage", "error_type", "execution_id", "parent_id", "failed_after", "failed_before"}


class Cause(BaseModel):
    """How many dead letters share a stage and a type of error."""

    stage: str
    error_type: str
    count: int


@dataclass(frozen=True, slots=True)
class Kinds:
    """Counts the dead letters of a group whose replay or deletion needs a warning."""

    undos: int
    # Items of maps, but for their failed undos.
    items: int
    # Messages that failed for their missing items.
    incomplete: int


class DeadLetterFilter(MessageFilter):
    """Selects the dead letters that match every field that is given."""

    stage: Key | None = Field(None, description="Where it failed. An undo is `STAGE:undo`.")
    parent_id: Key | None = None
    failed_after: AwareDatetime | None = None
    failed_before: AwareDatetime | None = None


def causes(conn: Connection, pipeline: str) -> list[Cause]:
    """Count the dead letters by stage and type of error, the commonest first."""
    counts = Counter[tuple[str, str]]()
    for cause in _causes(Snapshot(conn, pipeline), DeadLetterFilter()):
        counts[shown_name(cause.stage), cause.error_type] += cause.count
    return [Cause(stage=s, error_type=kind, count=n) for (s, kind), n in counts.most_common()]


def kinds(conn: Connection, pipeline: str, wanted: DeadLetterFilter) -> Kinds:
    """Add up the totals of a group's causes. One dead letter tells the kind of its whole cause."""
    undos = items = incomplete = 0
    for cause in _counted(Snapshot(conn, pipeline), wanted):
        first = select(_q.seq).where(_q.pipeline == pipeline, in_state(State.DEAD))
        first = first.where(_q.stage == cause.stage, _q.error_type == cause.error_type)
        seq = conn.scalar(first.order_by(_q.seq).limit(1))
        undoing, map = conn.execute(
            select(_q.undoing, _m.map).where(_q.seq == seq, _m.seq == _q.seq)
        ).one()
        undos += cause.count if undoing else 0
        items += cause.count if map and not undoing else 0
        incomplete += cause.count if cause.error_type == ItemsMissing.__name__ else 0
    return Kinds(undos, items, incomplete)


def count(snapshot: Snapshot, wanted: DeadLetterFilter) -> int:
    """Count the matching dead letters."""
    return sum(cause.count for cause in _counted(snapshot, wanted))


def matching(
    snapshot: Snapshot, wanted: DeadLetterFilter, as_of: datetime | None = None
) -> Select[Any]:
    """Select the `seq` of the matching dead letters, or of those that had failed by `as_of`."""
    query = _matching(snapshot, wanted).where(*Search(snapshot, wanted, as_of).finished_by_then())
    return query.with_only_columns(_m.seq).params(this=snapshot.name)


def page(
    conn: Connection, pipeline: str, wanted: DeadLetterFilter, paging: Paging
) -> Page[DeadLetter]:
    """Return a page of dead letters, oldest first. Large payloads make the page shorter.

    A payload that is larger than a page by itself is left out.
    """
    query = _matching(snapshot := Snapshot(conn, pipeline), wanted).where(_q.seq > paging.position)
    found = load(conn, pipeline, query.order_by(_q.seq).limit(paging.limit + 1))
    sizes = values.payload_sizes(conn, [message.seq for message in found])
    totals = accumulate(size if (size := sizes[m.seq]) <= PAGE_BYTES else 0 for m in found)
    shown = found[: sum(total <= PAGE_BYTES for total in totals)][: paging.limit]
    fill_partly(conn, shown, _LISTED_VALUES, PAGE_BYTES)
    after = str(shown[-1].seq) if len(shown) < len(found) else None
    return Page(items=_dead_letters(snapshot, shown), next=after)


def get(conn: Connection, pipeline: str, message_id: str) -> DeadLetter:
    """Return one dead letter. Raises `NotFound` unless the message is a dead letter now."""
    snapshot = Snapshot(conn, pipeline)
    return _dead_letters(snapshot, [_find(snapshot, message_id)])[0]


def replay_stage(conn: Connection, pipeline: str, message_id: str) -> str:
    """Return the stage at which a message's replay would start."""
    [message] = read_whole(conn, pipeline, [message_id])
    return restart.stage if (restart := restart_of(message)) else message.stage


def replay(
    tx: Transaction, message_id: str, payload: str | None, failed_at: datetime | None = None
) -> None:
    """Replay one dead letter, maybe with another input. Raises `Conflict` if that is refused."""
    message = _find(tx, message_id, failed_at)
    # By digest, since Python holds 1, 1.0 and True to be equal.
    if not payload or _digest(payload) == _digest(message.value("payload")):
        payload = None
    plan = tx.plan(message.plan)
    refusal = replay_refusal(plan, message, tx.definition.transactional)
    if refusal := refusal or (edit_refusal(plan, message) if payload else None):
        raise refusal
    remedies.replay(tx, message, payload)


def delete(tx: Transaction, message_id: str, failed_at: datetime | None = None) -> Message | None:
    """Discard one dead letter and remove its data. Returns it, unless it has more to undo."""
    remedies.discard(tx, message := _find(tx, message_id, failed_at))
    if message.undoing:
        return None
    erasing.delete(tx, [message])
    return message


def _counted(snapshot: Snapshot, wanted: DeadLetterFilter) -> list[Cause]:
    """Count the matching dead letters by cause, from the totals if those can tell."""
    if {*wanted.given} <= {"stage", "error_type"}:
        return _causes(snapshot, wanted)
    cause = _q["stage", "error_type"]
    query = matching(snapshot, wanted).with_only_columns(*cause, func.count().label("count"))
    return [Cause(**row) for row in snapshot.conn.execute(query.group_by(*cause)).mappings()]


def _causes(snapshot: Snapshot, wanted: DeadLetterFilter) -> list[Cause]:
    """Return the totals of the wanted stage and error type, with stages as they are stored."""
    renamed = ({*map(shown_name, stage.names)} for stage in snapshot.definition.stages)
    stages = next((names for names in renamed if wanted.stage in names), {wanted.stage})
    return [
        Cause(stage=stage, error_type=label, count=total.count)
        for (stage, kind, label), total in sorted(
            read_counters(snapshot.conn, snapshot.name).items()
        )
        if kind == Kind.CAUSES and total.count
        if (wanted.stage is None or shown_name(stage) in stages)
        and wanted.error_type in (None, label)
    ]


def _matching(snapshot: Snapshot, wanted: DeadLetterFilter) -> Select[*tuple[Any, ...]]:
    """Select the matching dead letters, so that each filter starts from the index that suits it."""
    query = QUEUED.where(in_state(State.DEAD))
    if wanted.stage or wanted.error_type:
        found = _causes(snapshot, wanted)
        query = query.where(
            _q.stage.in_({cause.stage for cause in found}),
            _q.error_type.in_({cause.error_type for cause in found}),
        )
    if wanted.execution_id:
        query = query.where(_m.pipeline == snapshot.name, _m.execution_id == wanted.execution_id)
    if wanted.parent_id:
        parents = read_messages(snapshot.conn, snapshot.name, [wanted.parent_id])
        query = query.where(children_of(snapshot.conn, parents[0]) if parents else false())
    if others := {name: getattr(wanted, name) for name in {*wanted.given} - _OWN_FILTERS}:
        search = Search(snapshot, MessageFilter(**{"state": State.DEAD} | others))
        query = query.where(*search.conditions())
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


def _dead_letters(snapshot: Snapshot, found: Sequence[Message]) -> list[DeadLetter]:
    failures = last_failures(snapshot.conn, [message.seq for message in found])
    return [dead_letter_of(snapshot.plan(m.plan), m, failures[m.seq]) for m in found]


def _digest(payload: str) -> str:
    return digest(ANY.load(payload, "payload"))
