"""Handles on submitted messages."""

from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass, field
from typing import Any, Generic, TypeVar, overload

from pydantic_core import from_json

from ecluse.client.cancelling import cancel_messages
from ecluse.client.intake import Receipts
from ecluse.client.link import Link
from ecluse.errors import Conflict
from ecluse.inline import run_inline
from ecluse.operations.blocking import Blocking, blocking
from ecluse.pipelines.results import FINAL, PASSED, Result, Status
from ecluse.pipelines.store import topics, views
from ecluse.pipelines.store.message import Row
from ecluse.pipelines.store.tables import messages

Out = TypeVar("Out")
M = TypeVar("M")
Other = TypeVar("Other")

_READ_AHEAD = 200


@dataclass(eq=False)
class AsyncMessage(Generic[Out]):
    """`execution_id` is the one known at submit: an unnamed message gets its own later."""

    _link: Link = field(repr=False)
    id: str
    execution_id: str | None = None
    _read_ahead: Callable[[], Awaitable[Row | None]] | None = field(default=None, repr=False)

    async def result(self, timeout: float | None = None) -> Result[Out]:
        """Wait for a final status. A `TimeoutError` leaves the message as it is."""
        row = self._read_ahead and await self._read_ahead()
        if (row := row or await self._finished(timeout)) is None:
            state = await self.state()
            waiting = f", waiting for {state.waiting_for}" if state.waiting_for else ""
            raise TimeoutError(f"message {self.id} is {state.status} after {timeout} s{waiting}")
        context, code, output = row.context(), self._link.code, None
        if row.status in PASSED and row.payload:
            output = (
                code.read_output(row.payload, context.steps) if code else from_json(row.payload)
            )
        seconds = (row.finished_at or 0) - row.submitted_at
        return Result(self._link.name, Status(row.status), output, context, seconds)

    async def state(self, wait: float = 0, *, reveal: bool = False) -> views.MessageState:
        """Where it stands, after up to `wait` seconds for a final status.

        Secret fields are masked, unless `reveal` is true.
        """
        if wait and (row := await self._finished(wait)):
            state = views.stored_state(row)
        else:
            state = await self._link.read(views.message_state, self.id)
        if state.output is None and not state.metadata:
            return state
        return (await self._link.masked([state], reveal))[0]

    async def cancel(self, *, idempotency_key: str | None = None) -> None:
        """No further stage starts, and its approval is cancelled. `Conflict` if it has ended."""
        this = messages.c.id == self.id
        await self._link.change(
            lambda tx: cancel_messages(tx, this), ["cancel", self.id], idempotency_key
        )
        if (status := (await self.state()).status) is not Status.CANCELLED:
            raise Conflict(f"message {self.id} has already ended {status}", code="message_ended")

    async def _finished(self, timeout: float | None) -> Row | None:
        async def check() -> Row | None:
            row = await self._link.read_row(self.id)
            return row if row.status in FINAL else None

        heard = [topics.ended(self.id), topics.ended(self._link.name)]
        return await self._link.backend.until(check, heard, timeout)


class Message(Blocking[AsyncMessage[Out]]):
    @property
    def id(self) -> str:
        return self._operations.id

    @property
    def execution_id(self) -> str | None:
        return self._operations.execution_id

    def result(self, timeout: float | None = None) -> Result[Out]:
        """Wait for a final status. A `TimeoutError` leaves the message as it is."""
        return run_inline(self._operations.result(timeout))

    state = blocking(AsyncMessage.state)
    cancel = blocking(AsyncMessage.cancel)

    def __repr__(self) -> str:
        return f"Message(id={self.id!r})"


class Messages(Sequence[M]):
    """What `submit_many` stored, in order. Reading results in order fetches many at a time."""

    def __init__(
        self, link: Link, receipts: Receipts, face: Callable[[Any], M] = lambda message: message
    ) -> None:
        self._link = link
        self._receipts = receipts
        self._face = face
        self._ahead: dict[str, Row] = {}

    @property
    def ids(self) -> list[str]:
        return [self._receipts[index].message_id for index in range(len(self))]

    @property
    def repeats(self) -> int:
        """How many had been stored before, under the same key."""
        return len(self._receipts.repeats)

    def seen_as(self, face: Callable[[Any], Other]) -> "Messages[Other]":
        return Messages(self._link, self._receipts, face)

    def __len__(self) -> int:
        return self._receipts.count

    @overload
    def __getitem__(self, index: int) -> M: ...
    @overload
    def __getitem__(self, index: slice) -> list[M]: ...
    def __getitem__(self, index: int | slice) -> M | list[M]:
        found = range(len(self))[index]
        if isinstance(found, range):
            return [self[one] for one in found]
        receipt = self._receipts[found]
        return self._face(AsyncMessage(self._link, *receipt, lambda: self._read(found)))

    async def _read(self, index: int) -> Row | None:
        wanted = self._receipts[index].message_id
        if wanted not in self._ahead:
            ids = [self._receipts[n].message_id for n in range(len(self))[index:][:_READ_AHEAD]]
            rows = await self._link.read(views.read_finished, ids)
            self._ahead = {row.id: row for row in rows}
        return self._ahead.get(wanted)
