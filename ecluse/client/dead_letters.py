"""A pipeline's dead letter queue."""

from collections.abc import Callable
from datetime import datetime
from functools import partial
from typing import Any, TypedDict, Unpack

from ecluse.client.link import Link
from ecluse.db.dialect import epoch
from ecluse.db.idempotency import recall
from ecluse.errors import checked
from ecluse.operations.blocking import Blocking, blocking
from ecluse.pipelines.codec import ANY
from ecluse.pipelines.store import dead_letters as store
from ecluse.pipelines.store.dead_letters import Cause, DeadLetter, DeadLetterFilter
from ecluse.pipelines.store.message import Row
from ecluse.values import Page, Paging

# None is a payload like any other.
UNCHANGED: Any = object()


class Filters(TypedDict, total=False):
    stage: str | None
    execution_id: str | None
    error_type: str | None
    failed_after: datetime | None
    failed_before: datetime | None


class AsyncDeadLetters:
    def __init__(self, link: Link) -> None:
        self._link = link

    async def peek(
        self, limit: int = 100, *, after: str | None = None, **filters: Unpack[Filters]
    ) -> Page[DeadLetter]:
        """Oldest first."""
        paging = checked(Paging, {"limit": limit, "after": after})
        return await self._link.read(store.page, checked(DeadLetterFilter, filters), paging)

    async def get(self, message_id: str) -> DeadLetter:
        return await self._link.read(store.get, message_id)

    async def causes(self) -> list[Cause]:
        """Counts by stage and error type, the commonest first."""
        return await self._link.read(store.causes)

    async def replay(
        self,
        message_id: str,
        payload: Any = UNCHANGED,
        *,
        failed_at: datetime | None = None,
        idempotency_key: str | None = None,
    ) -> None:
        """Resume at the failed stage with fresh attempts. A `payload` replaces its input.

        With the `failed_at` that was read, a letter that has failed again since is a `Conflict`.
        """
        text = None
        if payload is not UNCHANGED:
            code, name = self._link.code, await self._link.read(store.stage_of, message_id)
            stage = code.find(name) if code else None
            text = (stage.accept if stage else ANY.write)(payload, "payload")
        work = partial(store.replay, message_id=message_id, payload=text, failed_at=failed_at)
        await self._link.change(work, ["replay", message_id, text], idempotency_key)

    async def delete(self, message_id: str, *, failed_at: datetime | None = None) -> None:
        """Discard its payload, and unblock its ordering key."""
        await self._link.change(partial(store.delete, message_id=message_id, failed_at=failed_at))

    async def replay_all(
        self,
        *,
        dry_run: bool = False,
        idempotency_key: str | None = None,
        **filters: Unpack[Filters],
    ) -> int:
        """Replay those that match now, and say how many."""
        wanted, backend = checked(DeadLetterFilter, filters), self._link.backend
        if dry_run or idempotency_key is None:
            return await self._change_all(store.revive, wanted, dry_run)
        request = ["replay_all", wanted]
        count = await backend.read(recall, self._link.admin_scope, idempotency_key, request)
        if count is None:
            count = await self._change_all(store.revive, wanted, dry_run)
        return await self._link.change(lambda _: int(count), request, idempotency_key)

    async def purge(self, *, dry_run: bool = False, **filters: Unpack[Filters]) -> int:
        """Delete those that match now, and say how many."""
        return await self._change_all(store.discard, checked(DeadLetterFilter, filters), dry_run)

    async def _change_all(
        self, change: Callable[[Row], None], wanted: DeadLetterFilter, dry_run: bool
    ) -> int:
        if dry_run:
            return await self._link.read(store.count, wanted)
        now = await self._link.backend.read(epoch)
        some = partial(store.change_some, change=change, wanted=wanted, until=now)
        count, after = 0, 0
        while seqs := await self._link.change(partial(some, after=after)):
            count, after = count + len(seqs), seqs[-1]
        return count


class DeadLetters(Blocking[AsyncDeadLetters]):
    peek = blocking(AsyncDeadLetters.peek)
    get = blocking(AsyncDeadLetters.get)
    causes = blocking(AsyncDeadLetters.causes)
    replay = blocking(AsyncDeadLetters.replay)
    delete = blocking(AsyncDeadLetters.delete)
    replay_all = blocking(AsyncDeadLetters.replay_all)
    purge = blocking(AsyncDeadLetters.purge)
