"""What people do to running work: stop, start, cancel, and decide its approvals."""

from sqlalchemy import ColumnElement, Connection, select

from ecluse.errors import NotFound, suggest
from ecluse.pipelines.context import ApprovalOutcome
from ecluse.pipelines.results import Status
from ecluse.pipelines.store import topics
from ecluse.pipelines.store.book import OURS, Book, locked
from ecluse.pipelines.store.ledger import OPEN, Place
from ecluse.pipelines.store.message import WITHOUT_PAYLOAD
from ecluse.pipelines.store.moves import settle_approval
from ecluse.pipelines.store.tables import messages

_m = messages.c


def set_running(book: Book, running: bool, *, revoke: bool = False) -> None:
    """A revoked claim can ack nothing. It keeps its slots until its calls have really ended."""
    book.running = running
    for claim in book.ledger.claims.values():
        claim.revoked |= revoke
    _announce(book)


def set_stage_running(book: Book, name: str, running: bool) -> None:
    known = {alias: stage.names for stage in book.definition.stages for alias in stage.names}
    known = {other: (other,) for other in book.ledger.stages if other} | known
    if name not in known:
        raise NotFound(
            f"pipeline {book.name!r} has no stage {name!r}; {suggest(name, known)}",
            code="unknown_stage",
        )
    paused = set(book.ledger.paused)
    book.ledger.paused = sorted(paused - {*known[name]} if running else paused | {*known[name]})
    _announce(book)


def is_drained(conn: Connection, pipeline: str, stage: str | None) -> bool:
    book = Book(conn, pipeline)
    claims = book.ledger.claims.values() if stage is None else book.ledger.claims_at([stage])
    return all(claim.expires_at < book.now for claim in claims)


def cancel(book: Book, which: ColumnElement[bool]) -> tuple[int, list[str]]:
    """Says how many messages were open, and which approvals they were waiting for."""
    book.admit_new()
    rows = [row for row in book.load(WITHOUT_PAYLOAD.where(OURS, which)) if row.place in OPEN]
    rows = [row for row in rows if row.place != Place.NEW]  # Committed a moment ago.
    approvals = [row.approval_id for row in rows if row.approval_id and row.place == Place.AWAITING]
    book.nudge({row.workflow_id for row in rows})
    for row in rows:
        book.end(row, Status.CANCELLED)
    book.unclaim(rows)
    book.save(rows)
    _announce(book)
    return len(rows), approvals


def close_approval(conn: Connection, approval: ApprovalOutcome) -> None:
    """Move on the message that awaits this approval, if one still does."""
    awaiting = (_m.approval_id == approval.approval_id, _m.place.concat("") == Place.AWAITING)

    def move_on(book: Book) -> None:
        rows = book.load(WITHOUT_PAYLOAD.where(*awaiting))
        book.nudge([row.workflow_id for row in rows])
        for row in rows:
            settle_approval(book, row, approval)
        book.save(rows)

    if pipeline := conn.scalar(select(_m.pipeline).where(*awaiting)):
        locked(conn, pipeline, move_on)


def _announce(book: Book) -> None:
    for topic in (topics.control, topics.ready, topics.freed):
        book.hint(topic)
