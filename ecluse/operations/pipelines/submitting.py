"""Submitting messages, and waiting for room to."""

from collections.abc import AsyncIterable, AsyncIterator, Awaitable, Callable, Iterable, Sequence
from contextlib import nullcontext
from dataclasses import dataclass, replace
from functools import partial
from itertools import starmap
from typing import Any, TypeVar

from pydantic import BaseModel
from sqlalchemy import Connection

from ecluse.db.idempotency import once
from ecluse.errors import EcluseError, Invalid, QueueFull
from ecluse.operations.pipelines.chunk import Chunk
from ecluse.operations.pipelines.link import Link
from ecluse.pipelines.definition.submission import (
    Draft,
    Submission,
    check_batch_size,
    draft,
    first_id,
    message_id,
)
from ecluse.pipelines.running.tracing import current_trace
from ecluse.pipelines.store import topics
from ecluse.pipelines.store.submit import Receipt, fitting, submit, submit_if_room

T = TypeVar("T")


@dataclass
class Receipts:
    """One call's receipts in constant memory: its ids count up, but for the repeats."""

    first: int
    execution_id: str | None
    count: int
    repeats: dict[int, Receipt]

    def __getitem__(self, index: int) -> Receipt:
        return self.repeats.get(index) or Receipt(message_id(self.first + index), self.execution_id)

    def next_ids(self, count: int) -> list[str]:
        return [message_id(self.first + self.count + offset) for offset in range(count)]

    def extend(self, ids: Sequence[str], receipts: Sequence[Receipt]) -> None:
        for offset, (ours, receipt) in enumerate(zip(ids, receipts, strict=True)):
            if receipt.message_id != ours:
                self.repeats[self.count + offset] = receipt
        self.count += len(ids)


@dataclass
class Intake:
    link: Link
    execution_id: str | None
    connection: Any
    idempotency_key: str | None
    timeout: float | None

    def __post_init__(self) -> None:
        self.receipts = Receipts(first_id(), self.execution_id, 0, {})
        self._trace = current_trace()
        self._was_full = False
        self._shared: dict[str, Any] = {}
        self._repeatable = self.execution_id is not None or self.idempotency_key is not None

    def share(self, **options: Any) -> None:
        """Give these options to each item that has none of its own."""
        self._shared = {name: value for name, value in options.items() if value is not None}

    async def one(self, item: Any) -> Receipt:
        made = await self._checked(draft(self.link.first, item, "", repeatable=self._repeatable))
        await self.link.introduce(self.connection)
        if made.digests or self.connection is not None:
            await self._all_or_none([made])
            return self.receipts[0]
        # Nothing can make this one wait or fail alone, so it may share its commit.
        key, run = ("submit", self.link.name), partial(_submit_together, self.link)
        receipt: Receipt = await self._with_room(
            [made], lambda *_: self.link.backend.batched(key, run, made)
        )
        return receipt

    async def many(self, items: Iterable[Any] | AsyncIterable[Any], all_or_none: bool) -> None:
        if isinstance(items, str | bytes | dict | BaseModel):
            raise Invalid(
                f"submit_many takes many payloads, not a {type(items).__name__}; use submit"
            )
        await self.link.introduce(self.connection)
        if all_or_none or self._repeatable:
            drafts = []
            async for made in self._drafts(items):
                drafts.append(made)
                check_batch_size(len(drafts))
            await self._all_or_none(drafts)
            return
        try:
            await self._stream_all(items)
        except Exception as error:
            if stored := self.receipts.count:
                error.add_note(f"The first {stored:,} messages are stored.")
                if isinstance(error, EcluseError):
                    error.details["stored"] = stored
            raise

    async def _drafts(self, items: Iterable[Any] | AsyncIterable[Any]) -> AsyncIterator[Draft]:
        def make(index: int, item: Any) -> Draft:
            if self._shared:
                own = item if isinstance(item, Submission) else Submission(item)
                item = replace(
                    own, **{n: v for n, v in self._shared.items() if getattr(own, n) is None}
                )
            return draft(self.link.first, item, f"messages[{index}]", repeatable=self._repeatable)

        if isinstance(items, AsyncIterable):
            index = 0
            async for item in items:
                yield await self._checked(make(index, item), index)
                index += 1
        elif isinstance(items, list | tuple):  # All at hand, so a bad one can refuse them all.
            drafts = await self.link.backend.blocking(lambda: [*starmap(make, enumerate(items))])
            for made in [await self._checked(made, index) for index, made in enumerate(drafts)]:
                yield made
        else:
            for index, item in enumerate(items):
                yield await self._checked(make(index, item), index)

    async def _checked(self, made: Draft, index: int | None = None) -> Draft:
        made.trace = self._trace
        if schemas := self.link.schemas:
            at = "payload" if index is None else f"messages[{index}].payload"
            await schemas.check(self.link.name, made.payload, at)
        return made

    async def _stream_all(self, items: Iterable[Any] | AsyncIterable[Any]) -> None:
        chunk, blocking = Chunk(), self.link.backend.blocking
        # In the caller's transaction, nothing shows before the feed has ended anyway.
        may_idle = self.connection is None and not isinstance(items, list | tuple)
        with chunk.stored_when_idle(self._store_what_fits) if may_idle else nullcontext():
            try:
                async for made in self._drafts(items):
                    if chunk.add(made):
                        await self._stream(await blocking(chunk.take))
            except Exception:  # What a failing source has given is not lost.
                await self._stream(await blocking(chunk.take))
                raise
            await self._stream(await blocking(chunk.take))

    def _store_what_fits(self, drafts: list[Draft]) -> int:
        """Blocks its thread, but never waits for room."""
        db, name = self.link.backend.db, self.link.name
        if not (some := drafts[: db.read(fitting, name, drafts)]):
            return 0
        ids = self.receipts.next_ids(len(some))
        try:
            self.receipts.extend(ids, db.write(submit, name, some, ids))
        except QueueFull:
            return 0
        return len(some)

    async def _stream(self, chunk: list[Draft]) -> None:
        """Store as many as fit, again and again."""

        async def store_some(free: int | None = None) -> int:
            if free is None and self._was_full:  # A look costs less than a write that is undone.
                free = await self.link.backend.read(fitting, self.link.name, chunk)
            some = chunk[: len(chunk) if free is None else max(free, 1)]
            self._was_full = True
            await self._store(some)
            self._was_full = free is not None
            return len(some)

        while chunk:
            chunk = chunk[await self._with_room(chunk, store_some, least=1) :]

    async def _all_or_none(self, drafts: list[Draft]) -> None:
        if drafts:
            await self._with_room(drafts, lambda *_: self._store(drafts))

    async def _store(self, drafts: list[Draft]) -> bool:
        name, ids = self.link.name, self.receipts.next_ids(len(drafts))
        request = self.idempotency_key and [
            self.execution_id,
            [(made.digests[0], made.dedupe_key) for made in drafts],
        ]

        def write(conn: Connection) -> list[Receipt]:
            db = None if self.connection is None else self.link.backend.db
            work = partial(submit, conn, name, drafts, ids, self.execution_id, borrowed_by=db)
            receipts = once(conn, f"submit/{name}", self.idempotency_key, request, work)
            return [Receipt(*receipt) for receipt in receipts]

        self.receipts.extend(ids, await self.link.backend.write_in(self.connection, write))
        return True

    async def _with_room(
        self, drafts: list[Draft], store: Callable[..., Awaitable[T]], least: int = 0
    ) -> T:
        """Try `store()`. Wait until all or at `least` some fit, and then try `store(how many)`."""
        backend, name, least = self.link.backend, self.link.name, least or len(drafts)
        try:
            return await store()
        except QueueFull as full:
            # The caller's transaction must not stay open on our account.
            if self.connection is not None or _is_hopeless(full, least):
                raise
            refusal = full

        async def try_again() -> T | None:
            if (free := await backend.read(fitting, name, drafts)) < least:
                return None
            try:
                return await store(free)
            except QueueFull as full:
                if _is_hopeless(full, least):
                    raise
                return None

        if (stored := await backend.until(try_again, [topics.room(name)], self.timeout)) is None:
            raise refusal
        return stored


def _is_hopeless(full: QueueFull, least: int) -> bool:
    """Whether no wait for room would help."""
    return full.code == "key_blocked" or bool(least > full.details["queue_size"])


def _submit_together(link: Link, drafts: Sequence[Draft]) -> list[Receipt]:
    ids = Receipts(first_id(), None, 0, {}).next_ids(len(drafts))
    if link.backend.db.write(submit_if_room, link.name, drafts, ids)():
        return [Receipt(id, None) for id in ids]
    return link.backend.db.write(submit, link.name, drafts, ids)
