"""Beginning a bulk action and seeing it through. If its caller dies meanwhile, a worker does."""

import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from datetime import datetime
from functools import partial
from typing import Any

from pydantic import AwareDatetime
from sqlalchemy import Connection, Select

from ecluse.approval_stage.redacting import redact_approvals
from ecluse.approvals.recording import store_cancellation
from ecluse.approvals.store import former_messages
from ecluse.db.idempotency import recall
from ecluse.errors import Invalid, checked
from ecluse.operations.pipelines.former_messages import erase_former
from ecluse.operations.pipelines.link import Link
from ecluse.pipelines.running.message import Message
from ecluse.pipelines.store.changes.snapshot import Snapshot
from ecluse.pipelines.store.changes.transaction import Transaction
from ecluse.pipelines.store.operating import bulk as store
from ecluse.pipelines.store.operating import dead_letters
from ecluse.pipelines.store.operating.dead_letters import DeadLetterFilter
from ecluse.pipelines.store.rows import bulk as stored
from ecluse.pipelines.store.rows.bulk import BulkAction, Verb
from ecluse.pipelines.store.rows.terms import term
from ecluse.pipelines.store.searching.filters import MessageFilter
from ecluse.values import Key, Strict

# For how long a caller waits, by default, for an action that cannot go on.
PATIENCE_SECONDS = 60

Progress = Callable[[BulkAction], object]

_WAITS = {
    "undos": "its messages' calls and undos",
    "approvals": "a worker to close its messages' approvals",
    "room": "room in the queue",
}


class _Approvals:
    def cancel(self, tx: Transaction, approval_ids: Sequence[str]) -> None:
        for approval_id in approval_ids:
            store_cancellation(tx.conn, approval_id)

    def redact(self, tx: Transaction, message: Message) -> bool:
        return redact_approvals(tx.conn, message.id, tx.author.api_key if tx.author else None)


class BulkRequest(Strict):
    """Says what to do, and to which messages. With `as_of`, to those that matched by then."""

    verb: Verb
    wanted: MessageFilter
    as_of: AwareDatetime | None = None
    from_stage: Key | None = None

    @classmethod
    def of(cls, verb: Verb, filters: Any, **options: Any) -> "BulkRequest":
        """Check a request. Only the dead letter queue's may have no filter."""
        is_of_dlq = verb in (Verb.REPLAY, Verb.DELETE)
        wanted = checked(DeadLetterFilter if is_of_dlq else MessageFilter, filters)
        if not (is_of_dlq or wanted.given):
            raise Invalid(
                f"give at least one filter, so that no slip can {verb} every message",
                code="no_filter",
            )
        return checked(cls, {"verb": verb, "wanted": wanted, **options})

    def query(self, snapshot: Snapshot) -> Select[Any]:
        """Select its messages."""
        if isinstance(self.wanted, DeadLetterFilter):
            return dead_letters.matching(snapshot, self.wanted, self.as_of)
        return store.matching(snapshot, self.verb, self.wanted, self.as_of, self.from_stage)

    def former_terms(self, pipeline: str) -> list[int]:
        """Return the terms by which it finds messages that retention has removed, if it does.

        Only an erasure does, and only by metadata alone, since nothing else is known of them.
        """
        if self.verb is not Verb.ERASE or self.wanted.given != ["metadata"]:
            return []
        return [term(pipeline, *field) for field in (self.wanted.metadata or {}).items()]


@dataclass
class Bulk:
    """Takes one pipeline's bulk actions through their steps."""

    link: Link

    async def count(self, request: BulkRequest) -> int:
        """Count the messages that an action would be for."""

        def read(conn: Connection, name: str) -> int:
            snapshot = Snapshot(conn, name)
            if isinstance(request.wanted, DeadLetterFilter) and not request.as_of:
                return dead_letters.count(snapshot, request.wanted)
            terms = request.former_terms(name)
            former = former_messages.count(conn, terms) if terms else 0
            return former + store.count(conn, request.query(snapshot))

        return await self.link.read(read)

    async def begin(self, request: BulkRequest, idempotency_key: str | None = None) -> int:
        """Select an action's messages and record it. Returns its id, or a repeated one's."""
        same = ["bulk", request.model_dump(serialize_as_any=True)]
        if first := await self.link.backend.read(
            recall, self.link.admin_scope, idempotency_key, same
        ):
            return int(first)

        def select(conn: Connection, name: str) -> store.Selection:
            selection = store.select(
                snapshot := Snapshot(conn, name), request.verb, request.query(snapshot)
            )
            selection.wanted, selection.from_stage = request.wanted, request.from_stage
            return selection

        selection = await self.link.read(select)
        if terms := request.former_terms(self.link.name):
            selection.former = await erase_former(self.link, terms)
        work = partial(store.begin, selection=selection)
        return await self.link.change(work, same, idempotency_key)

    async def begin_erasing(self, message_id: str) -> int:
        """Record an action that erases one message, and return its id."""
        return await self.link.change(partial(store.begin_erasing, message_id=message_id))

    async def read(self, id: int) -> BulkAction:
        """Return an action. Raises `NotFound` for an unknown id."""
        return await self.link.read(stored.read, id)

    async def carry_on(
        self, id: int, patience: float | None = 0, progress: Progress | None = None
    ) -> BulkAction:
        """Carry an action on until it ends, or has been unable to go on for `patience` seconds."""
        moved_at, done = time.monotonic(), 0
        while True:
            action, pause = await self.link.change_slice(
                partial(store.carry_on, id=id, approvals=_Approvals())
            )
            if progress:
                progress(action)
            if action.done > done:
                moved_at, done = time.monotonic(), action.done
            left = pause if patience is None else moved_at + patience - time.monotonic()
            if action.finished_at or (pause and left <= 0):
                return action
            if pause:
                await self.link.backend.pause(min(pause, left))

    async def finish(self, id: int, timeout: float | None, progress: Progress | None = None) -> int:
        """Carry an action on to its end, and return how many messages it changed.

        Raises `TimeoutError` if it cannot go on for `timeout` seconds.
        """
        if (action := await self.carry_on(id, timeout, progress)).finished_at is None:
            reason = _WAITS.get(action.waiting_for or "", "its turn")
            raise TimeoutError(
                f"bulk action {id} has been through {action.done:,} of {action.total:,} messages, "
                f"and waits for {reason}; workers will finish it"
            )
        return action.count

    async def run(
        self,
        verb: Verb,
        *,
        dry_run: bool = False,
        as_of: datetime | None = None,
        from_stage: str | None = None,
        idempotency_key: str | None = None,
        timeout: float | None = PATIENCE_SECONDS,
        progress: Progress | None = None,
        **filters: Any,
    ) -> int:
        """Do an action to the messages that match, or in a `dry_run` only count them."""
        request = BulkRequest.of(verb, filters, as_of=as_of, from_stage=from_stage)
        if dry_run:
            return await self.count(request)
        return await self.finish(await self.begin(request, idempotency_key), timeout, progress)
