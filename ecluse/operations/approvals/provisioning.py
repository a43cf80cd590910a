"""One tenant's directory, as an identity provider reads and changes it over SCIM."""

import logging
from collections.abc import Callable, Collection

from sqlalchemy import Connection

from ecluse.approvals.directory.org import Directory
from ecluse.approvals.model.changes import Author
from ecluse.approvals.scim import showing
from ecluse.approvals.scim.endpoint import Endpoint
from ecluse.approvals.scim.resources import POLICY
from ecluse.approvals.scim.showing import Json, Query
from ecluse.approvals.scim.users import Users
from ecluse.approvals.store import changes
from ecluse.approvals.store.provisioned import Record
from ecluse.operations.approvals.tenant import TenantOperations
from ecluse.operations.backend import Backend

log = logging.getLogger("ecluse")
_WARNINGS_LOGGED = 20


class Provisioning(TenantOperations):
    """Answers SCIM's requests. `base` is the service's URL, with which each location begins.

    With `may_appoint`, groups can make administrators and auditors.
    """

    def __init__(
        self,
        backend: Backend,
        directory: Directory | None,
        tenant: str,
        author: Author,
        base: str,
        may_appoint: bool,
    ) -> None:
        super().__init__(backend, directory, tenant, author)
        self.base, self._may_appoint = base, may_appoint

    async def search(self, kinds: Collection[str], query: Query) -> Json:
        """Return a page of users, of groups or of both."""
        self._require_built_in()
        return await self._backend.read(showing.search, self.tenant, kinds, query, self.base)

    async def get(self, kind: type[Endpoint], id: str, query: Query) -> Json:
        """Return a user or a group, or raise `NotFound`."""

        def work(conn: Connection) -> Json:
            return self._shown(conn, kind(conn, self.tenant, self._author).find(id), query)

        return await self._backend.read(work)

    async def change(
        self,
        kind: type[Endpoint],
        act: Callable[[Endpoint], Record | None],
        query: Query | None = None,
    ) -> Json | None:
        """Make one change, and return its resource if there is a `query` to show it by.

        SCIM's answers have no place for warnings, so they go to the log.
        """
        self._require_built_in()

        def work(conn: Connection) -> tuple[Json | None, Endpoint]:
            changes.lock(conn, self.tenant)
            with POLICY:
                record = act(endpoint := kind(conn, self.tenant, self._author, self._may_appoint))
            return self._shown(conn, record, query) if record and query else None, endpoint

        def go_on(conn: Connection, earlier: Endpoint) -> Endpoint:
            changes.lock(conn, self.tenant)
            users = Users(conn, self.tenant, self._author, warnings=[*earlier.warnings])
            with POLICY:
                users.find_managers(earlier.unfinished)
            return users

        answer, done = await self._change(work)
        while done.unfinished:
            done = await self._backend.write(go_on, done)
        for warning in done.warnings[:_WARNINGS_LOGGED]:
            log.warning("SCIM has changed the directory of %r: %s", self.tenant, warning.message)
        return answer

    def _shown(self, conn: Connection, record: Record, query: Query) -> Json:
        return next(showing.shown(conn, self.tenant, [record], query, self.base))
