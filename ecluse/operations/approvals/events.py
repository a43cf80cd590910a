"""One tenant's events, which are also its audit trail."""

from collections.abc import AsyncIterator
from typing import TextIO

from ecluse.approvals.model import audit
from ecluse.approvals.model.changes import Change, ChangeFilters
from ecluse.approvals.model.events import Event
from ecluse.approvals.model.text import optional_id
from ecluse.approvals.store import changes, events, subscriptions
from ecluse.errors import checked
from ecluse.operations.approvals.tenant import TenantOperations
from ecluse.operations.backend import Backend
from ecluse.operations.blocking import Blocking, blocking
from ecluse.values import MAX_PAGE, Page, Paging


class AsyncEvents(TenantOperations):
    """With `actor`, the events of requests that are hidden from that person are left out."""

    async def list(
        self, *, limit: int = 100, after: str | None = None, actor: str | None = None
    ) -> Page[Event]:
        """The oldest first. `next` is never None: keep it, and pass it as `after` to follow on."""
        paging, reader = checked(Paging, {"limit": limit, "after": after}), optional_id(actor)
        position = paging.position
        items = await self._backend.read(events.feed, self.tenant, position, paging.limit, reader)
        return Page(items=items, next=str(items[-1].id if items else position))

    async def csv(self, *, actor: str | None = None) -> AsyncIterator[str]:
        """The whole trail as CSV, a piece at a time."""
        yield audit.HEADER
        after = None
        while (page := await self.list(limit=MAX_PAGE, after=after, actor=actor)).items:
            yield audit.as_csv(page.items)
            after = page.next

    async def write_csv(self, file: TextIO, *, actor: str | None = None) -> None:
        """Open `file` with `newline=""` and UTF-8."""
        async for piece in self.csv(actor=actor):
            file.write(piece)

    async def changes(
        self,
        *,
        type: str | None = None,
        target: str | None = None,
        limit: int = 100,
        after: str | None = None,
    ) -> Page[Change]:
        """Who changed people, departments, absences, the calendar and circuits, oldest first.

        `target` is the id of a person or a department, or the key of a circuit.
        """
        given = {"type": type, "target": target, "limit": limit, "after": after}
        return await self._backend.read(changes.page, self.tenant, checked(ChangeFilters, given))


class AsyncSubscribers:
    """Those of `App(on_event=…)`, which follow every tenant."""

    def __init__(self, backend: Backend) -> None:
        self._backend = backend

    async def forget(self, name: str) -> None:
        """Drop the position and the lag of one that no worker serves any more."""
        await self._backend.write(subscriptions.forget, name)


class Subscribers(Blocking[AsyncSubscribers]):
    forget = blocking(AsyncSubscribers.forget)


class Events(Blocking[AsyncEvents]):
    list = blocking(AsyncEvents.list)
    changes = blocking(AsyncEvents.changes)
    write_csv = blocking(AsyncEvents.write_csv)
