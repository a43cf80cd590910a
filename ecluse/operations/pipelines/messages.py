"""Handles on submitted messages."""

from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass, field
from typing import Any, Generic, TypeVar, overload

from ecluse.errors import Conflict, checked
from ecluse.inline import run_inline
from ecluse.operations.blocking import Blocking, blocking
from ecluse.operations.pipelines.cancelling import cancel_messages
from ecluse.operations.pipelines.link import Link
from ecluse.operations.pipelines.submitting import Receipts
from ecluse.pipelines.definition.results import FINAL, PASSED, Result, Status
from ecluse.pipelines.running import message as stored
from ecluse.pipelines.store import topics, views
from ecluse.pipelines.store.messages import read_finished
from ecluse.pipelines.store.tables import messages
from ecluse.pipelines.values.codec import ANY
from ecluse.values import Page, Paging

Out = TypeVar("Out")
M = TypeVar("M")
Other = TypeVar("Other")

_READ_AHEAD = 200


@dataclass(eq=False)
class AsyncMessage(Generic[Out]):
    """A handle on a submitted message. Its calls raise `NotFound` once retention has removed it.

    `execution_id` is the one known at the submit: an unnamed message gets its own later.
    """

    _link: Link = field(repr=False)
    id: str
    execution_id: str | None = None
    _read_ahead: Callable[[], Awaitable[stored.Message | None]] | None = field(
        default=None, repr=False
    )

    async def result(self, timeout: float | None = None) -> Result[Out]:
        """Wait for the message to end, and return its result, even if that is a failure.

        After `timeout` seconds it raises `TimeoutError`, and the message goes on.
        """
        row = self._read_ahead and await self._read_ahead()
        if (row := row or await self._finished(timeout)) is None:
            state = await self.state()
            waiting = f", waiting for {state.waiting_for}" if state.waiting_for else ""
            raise TimeoutError(f"message {self.id} is {state.status} after {timeout} s{waiting}")
        context, code, output = row.context(), self._link.code, None
        if row.status in PASSED:
            text = row.value("payload")
            output = code.read_output(text, context.steps) if code else ANY.load(text, "output")
        seconds = (row.finished_at or 0) - row.submitted_at
        return Result(self._link.name, Status(row.status), output, context, seconds)

    async def state(self, wait: float = 0, *, reveal: bool = False) -> views.MessageState:
        """Where it stands, after up to `wait` seconds for a final status.

        Secret fields are masked, unless `reveal` is true.
        """
        if wait:
            await self._finished(wait)
        state = await self._link.read(views.message_state, self.id)
        if state.output is None and not state.metadata:
            return state
        return (await self._link.masked([state], reveal))[0]

    async def cancel(self, *, idempotency_key: str | None = None) -> None:
        """No further stage starts. Its approval and its items are cancelled, and its stages undone.

        Raises `Conflict` if it has ended otherwise, or is being undone for another reason.
        """
        this = messages.c.id == self.id
        await self._link.change(
            lambda tx: cancel_messages(tx, this), ["cancel", self.id], idempotency_key
        )
        state = await self.state()
        if (status := state.undoing or state.status) is not Status.CANCELLED:
            raise Conflict(f"message {self.id} has already ended {status}", code="message_ended")

    async def contents(self, *, reveal: bool = False) -> views.MessageContents:
        """Its payload as it is now, and its dedupe key. Secret fields are masked as in `state`."""
        found = await self._link.read(views.message_contents, self.id)
        return (await self._link.masked([found], reveal))[0]

    async def children(
        self,
        limit: int = 100,
        *,
        after: str | None = None,
        status: Status | None = None,
        reveal: bool = False,
    ) -> Page[views.MessageState]:
        """The items of its maps, oldest first, a page at a time. Each is a message of its own."""
        paging = checked(Paging, {"limit": limit, "after": after})
        page = await self._link.read(views.child_states, self.id, status, paging)
        return Page(items=await self._link.masked(page.items, reveal), next=page.next)

    async def _finished(self, timeout: float | None) -> stored.Message | None:
        async def check() -> stored.Message | None:
            row = await self._link.read_message(self.id)
            return row if row.status in FINAL else None

        heard = [topics.ended(self.id), topics.ended(self._link.name)]
        return await self._link.backend.until(check, heard, timeout)


class Message(Blocking[AsyncMessage[Out]]):
    """A handle on a submitted message, for blocking code: see `AsyncMessage`."""

    @property
    def id(self) -> str:
        """The id by which `handle.message` finds it again."""
        return self._operations.id

    @property
    def execution_id(self) -> str | None:
        """The execution id known at the submit. An unnamed message has its own in `state()`."""
        return self._operations.execution_id

    def result(self, timeout: float | None = None) -> Result[Out]:
        """Wait for the message to end, and return its result, even if that is a failure.

        After `timeout` seconds it raises `TimeoutError`, and the message goes on.
        """
        return run_inline(self._operations.result(timeout))

    state = blocking(AsyncMessage.state)
    cancel = blocking(AsyncMessage.cancel)
    contents = blocking(AsyncMessage.contents)
    children = blocking(AsyncMessage.children)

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
        self._ahead: dict[str, stored.Message | None] = {}

    @property
    def ids(self) -> list[str]:
        """The messages' ids, in order."""
        return [self._receipts[index].message_id for index in range(len(self))]

    @property
    def repeats(self) -> int:
        """How many had been stored before, under the same key."""
        return len(self._receipts.repeats)

    def seen_as(self, face: Callable[[Any], Other]) -> "Messages[Other]":
        """The same messages, each wrapped by `face`, as the blocking client gives them."""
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

    async def _read(self, index: int) -> stored.Message | None:
        wanted = self._receipts[index].message_id
        if wanted not in self._ahead:
            ids = [self._receipts[n].message_id for n in range(len(self))[index:][:_READ_AHEAD]]
            rows = await self._link.read(read_finished, ids)
            # A dead letter may be replayed before its result is asked for.
            self._ahead = {row.id: None if row.status == Status.FAILURE else row for row in rows}
        return self._ahead.get(wanted)
