"""What the operations on one tenant's approvals share."""

import asyncio
from collections.abc import Callable
from typing import Any

from ecluse.approvals.directory.org import ANSWER_SECONDS, Directory, Person
from ecluse.approvals.model.changes import NOBODY, Author
from ecluse.approvals.model.text import checked_id
from ecluse.approvals.store.orgs import Lookups
from ecluse.errors import NotFound
from ecluse.host import awaited, is_async
from ecluse.operations.backend import Backend


class TenantOperations:
    """`author` is named in the trail of changes."""

    def __init__(
        self, backend: Backend, directory: Directory | None, tenant: str, author: Author = NOBODY
    ) -> None:
        self._backend, self._directory, self._author = backend, directory, author
        self.tenant = checked_id(tenant, "tenant")

    def _lookups(self) -> Lookups:
        return Lookups(self._directory, lambda *call: self._backend.on_loop(_ask(*call)))

    async def _person(self, id: str) -> Person:
        id, lookups = checked_id(id, "id"), self._lookups()
        person = await lookups.run(
            lambda: self._backend.read(lambda conn: lookups.org(conn, self.tenant)[0].person(id))
        )
        if person is None:
            raise NotFound(f"no person has the id {id!r}", code="unknown_person")
        return person


async def _ask(method: Callable[..., Any], *args: str) -> Any:
    async with asyncio.timeout(ANSWER_SECONDS):
        returned = method(*args) if is_async(method) else await asyncio.to_thread(method, *args)
        return await awaited(returned)
