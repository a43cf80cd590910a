"""What the operations on one tenant's approvals share."""

import asyncio
from collections.abc import Callable
from typing import Any

from ecluse.approvals.directory.org import ANSWER_SECONDS, Directory
from ecluse.approvals.model.text import checked_id
from ecluse.approvals.store.orgs import Lookups
from ecluse.host import is_async
from ecluse.operations.backend import Backend


class TenantOperations:
    def __init__(self, backend: Backend, directory: Directory | None, tenant: str) -> None:
        self._backend, self._directory = backend, directory
        self.tenant = checked_id(tenant, "tenant")

    def _lookups(self) -> Lookups:
        return Lookups(self._directory, lambda *call: self._backend.on_loop(_ask(*call)))

    def _scope(self, operation: str) -> str:
        """Idempotency keys belong to one tenant and one kind of request."""
        return f"{operation}/{self.tenant}"


async def _ask(method: Callable[..., Any], *args: str) -> Any:
    async with asyncio.timeout(ANSWER_SECONDS):
        return await (method(*args) if is_async(method) else asyncio.to_thread(method, *args))
