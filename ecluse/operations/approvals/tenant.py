"""What the operations on one tenant's approvals share."""

import asyncio
from collections.abc import Callable
from copy import copy
from datetime import datetime
from typing import Any, ParamSpec, TypeVar

from sqlalchemy import Connection

from ecluse.approvals.directory.org import ANSWER_SECONDS, Directory, Org, Person
from ecluse.approvals.model.changes import NOBODY, Author
from ecluse.approvals.model.text import checked_id
from ecluse.approvals.rules.permissions import check_not_auditor
from ecluse.approvals.store.orgs import Lookups
from ecluse.db.database import Store
from ecluse.errors import Conflict, NotFound
from ecluse.host import awaited, is_async
from ecluse.operations.backend import Backend

P = ParamSpec("P")
T = TypeVar("T")
Operations = TypeVar("Operations", bound="TenantOperations")


class TenantOperations:
    """`author` is named in the trail of changes."""

    _based_on: str | None = None
    _check: Callable[[Connection], None] | None = None

    def __init__(
        self, backend: Backend, directory: Directory | None, tenant: str, author: Author = NOBODY
    ) -> None:
        self._backend, self._directory, self._author = backend, directory, author
        self.tenant = checked_id(tenant, "tenant")

    async def check_may_change(self, person: str | None = None) -> None:
        """Raise `Forbidden` if the actor is an auditor, unless they are the `person` to change.

        A person is given only for what everyone chooses for themselves, such as an absence.
        """
        if (actor := self._author.actor) and actor != person:
            await self._with_org(lambda _, org, now: check_not_auditor(org.person(actor)))

    async def _change(self, store: Store[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
        """Write a change to the tenant's set-up, unless the actor is an auditor."""
        await self.check_may_change()
        return await self._backend.write(store, *args, **kwargs)

    def _require_built_in(self) -> None:
        if self._directory is not None:
            raise Conflict(
                "people come from the app's own directory; change them there",
                code="external_directory",
            )

    def _lookups(self) -> Lookups:
        return Lookups(self._directory, lambda *call: self._backend.on_loop(_ask(*call)))

    async def _with_org(self, read: Callable[[Connection, Org, datetime], T]) -> T:
        """Read with the tenant's org and the database's time."""
        lookups = self._lookups()
        return await lookups.run(
            lambda: self._backend.read(lambda conn: read(conn, *lookups.org(conn, self.tenant)))
        )

    async def _person(self, id: str) -> Person:
        id = checked_id(id, "id")
        person = await self._with_org(lambda _, org, now: org.person(id))
        if person is None:
            raise NotFound(f"no person has the id {id!r}", code="unknown_person")
        return person


def based_on(
    operations: Operations, version: str, check: Callable[[Connection], None] | None = None
) -> Operations:
    """Return the operations for a form that showed this version of what it saves.

    A change then raises `Conflict` if its own transaction finds another version. That is the
    `identity` of a circuit, and the `version_of` an entry, an absence or an import's dry run.
    Saving a person or a department first calls `check` in that transaction, which may raise too.
    """
    guarded = copy(operations)
    guarded._based_on, guarded._check = version, check
    return guarded


async def _ask(method: Callable[..., Any], *args: str) -> Any:
    async with asyncio.timeout(ANSWER_SECONDS):
        returned = method(*args) if is_async(method) else await asyncio.to_thread(method, *args)
        return await awaited(returned)
