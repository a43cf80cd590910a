"""One tenant's events, which are also its audit trail."""

from collections.abc import AsyncIterator
from typing import TextIO

from ecluse.approvals.model import audit
from ecluse.approvals.model.events import Event
from ecluse.approvals.store import events, subscriptions
from ecluse.errors import checked
from ecluse.operations.approvals.tenant import TenantOperations
from ecluse.operations.backend import Backend
from ecluse.operations.blocking import Blocking, blocking
from ecluse.values import MAX_PAGE, Page, Paging


class AsyncEvents(TenantOperations):
    async def list(self, *, limit: int = 100, after: str | None = None) -> Page[Event]:
        """The oldest first. `next` is never None: keep it, and pass it as `after` to follow on."""
        paging = checked(Paging, {"limit": limit, "after": after})
        items = await self._backend.read(events.feed, self.tenant, paging.position, paging.limit)
        return Page(items=items, next=str(items[-1].id if items else paging.position))

    async def csv(self) -> AsyncIterator[str]:
        """The whole trail as CSV, a piece at a time."""
        yield audit.HEADER
        after = None
        while (page := await self.list(limit=MAX_PAGE, after=after)).items:
            yield audit.as_csv(page.items)
            after = page.next

    async def write_csv(self, file: TextIO) -> None:
        """Open `file` with `newline=""` and UTF-8."""
        async for piece in self.csv():
            file.write(piece)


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
    write_csv = blocking(AsyncEvents.write_csv)
