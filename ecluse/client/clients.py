"""The two clients. They talk straight to the database and Temporal: for trusted code only."""

import asyncio
from collections.abc import Collection
from datetime import timedelta
from typing import Any, Self, TypeVar, overload

from ecluse.app import App
from ecluse.approvals.model.changes import Author
from ecluse.approvals.store.instances import tenant_of
from ecluse.errors import checked
from ecluse.inline import run_inline
from ecluse.operations.approvals.approvals import Approvals, AsyncApprovals
from ecluse.operations.approvals.circuits import (
    AsyncCircuits,
    AsyncGlobalCircuits,
    Circuits,
    GlobalCircuits,
)
from ecluse.operations.approvals.directory import AsyncTenantDirectory, TenantDirectory
from ecluse.operations.approvals.erasure import erase_tenant
from ecluse.operations.approvals.events import AsyncEvents, AsyncSubscribers, Events, Subscribers
from ecluse.operations.approvals.webhooks import AsyncWebhooks, Webhooks
from ecluse.operations.backend import Backend, BlockingBackend
from ecluse.operations.pipelines.handle import AsyncPipelineHandle, PipelineHandle
from ecluse.operations.pipelines.link import Link
from ecluse.operations.pipelines.schemas import StoredSchemas
from ecluse.operations.sign_in import LINK_LIFETIME, SignIn
from ecluse.pipelines.pipeline import Pipeline
from ecluse.pipelines.store.reading.overview import PipelineState, pipeline_states
from ecluse.pipelines.store.rows import audit
from ecluse.settings import load_settings
from ecluse.values import Page, Paging

In = TypeVar("In")
Out = TypeVar("Out")


class AsyncClient:
    """Submit to pipelines and act on approvals, from async code that you trust.

    It talks straight to the database and to Temporal, whose addresses default to the `ECLUSE_*`
    settings. Pass `app` when it has its own directory, or to have its own code check payloads. Any
    call raises `Invalid` for a wrong argument, and `Unavailable` if a server that it needs is down.
    """

    _backend_type = Backend

    def __init__(
        self,
        app: App | None = None,
        *,
        database_url: str | None = None,
        temporal_address: str | None = None,
    ) -> None:
        settings = load_settings(database_url=database_url, temporal_address=temporal_address)
        self.app = app or App()
        self.backend = self._backend_type(settings)
        self.sign_in = SignIn(self.backend, self.app.directory)
        self._links: dict[Pipeline[Any, Any], Link] = {}
        self._schemas = StoredSchemas(self.backend)

    @overload
    def pipeline(
        self, pipeline: Pipeline[In, Out], *, actor: str | None = None, key_name: str | None = None
    ) -> AsyncPipelineHandle[In, Out]: ...
    @overload
    def pipeline(
        self, pipeline: str, *, actor: str | None = None, key_name: str | None = None
    ) -> AsyncPipelineHandle[Any, Any]: ...
    def pipeline(
        self,
        pipeline: Pipeline[Any, Any] | str,
        *,
        actor: str | None = None,
        key_name: str | None = None,
    ) -> AsyncPipelineHandle[Any, Any]:
        """Return a handle on a pipeline, given itself or its name.

        Without its code, payloads are checked against the schema that its workers stored. What
        is done through the handle is recorded as done by `actor`, with the API key named.
        """
        code = self.app.pipelines.get(pipeline) if isinstance(pipeline, str) else pipeline
        link = self._link(code) if code else Link(self.backend, str(pipeline), None, self._schemas)
        if actor is not None or key_name is not None:
            link = link.acting_as(checked(audit.Author, {"actor": actor, "api_key": key_name}))
        return AsyncPipelineHandle(link)

    async def pipelines(
        self, limit: int = 100, *, after: str | None = None, names: Collection[str] | None = None
    ) -> Page[PipelineState]:
        """A page of the states of the pipelines that the database or the app knows.

        With `names`, it has only those.
        """
        for code in self.app.pipelines.values():
            await self._link(code).introduce()
        paging = checked(Paging, {"limit": limit, "after": after})
        return await self.backend.snapshot(pipeline_states, paging, names)

    def _link(self, code: Pipeline[Any, Any]) -> Link:
        return self._links.get(code) or self._links.setdefault(
            code, Link(self.backend, code.name, code)
        )

    def approvals(self, tenant: str, *, key_name: str | None = None) -> AsyncApprovals:
        """A tenant's approvals, to start, decide and find.

        A redaction's history names the API key `key_name`.
        """
        return AsyncApprovals(self.backend, self.app.directory, tenant, Author(None, key_name))

    def circuits(
        self, tenant: str, *, actor: str | None = None, key_name: str | None = None
    ) -> AsyncCircuits:
        """A tenant's circuits. Changes are recorded as made by `actor`, with the API key named."""
        return AsyncCircuits(self.backend, self.app.directory, tenant, Author(actor, key_name))

    def directory(
        self, tenant: str, *, actor: str | None = None, key_name: str | None = None
    ) -> AsyncTenantDirectory:
        """A tenant's directory. Changes are recorded as made by `actor`, with the API key named."""
        return AsyncTenantDirectory(
            self.backend, self.app.directory, tenant, Author(actor, key_name)
        )

    def events(self, tenant: str) -> AsyncEvents:
        """A tenant's audit trail: its approvals' events, and the changes to its set-up."""
        return AsyncEvents(self.backend, self.app.directory, tenant)

    def webhooks(self, tenant: str) -> AsyncWebhooks:
        """A tenant's webhooks, to create, list and delete."""
        return AsyncWebhooks(self.backend, self.app.directory, tenant)

    def subscribers(self) -> AsyncSubscribers:
        """The stored positions of the subscribers in `App(on_event=…)`."""
        return AsyncSubscribers(self.backend)

    def global_circuits(
        self, *, actor: str | None = None, key_name: str | None = None
    ) -> AsyncGlobalCircuits:
        """The circuits that every tenant has. Changes are recorded as for `circuits`."""
        return AsyncGlobalCircuits(self.backend, Author(actor, key_name))

    async def erase_tenant(self, tenant: str) -> None:
        """Delete all of a tenant: its approvals, directory, circuits, trails, keys and sessions.

        It returns when no row is left, and a worker then ends the open approvals' workflows.
        Raises `NotFound` if nothing is stored for it.
        """
        await erase_tenant(self.backend, tenant)

    async def tenant_of(self, approval_id: str) -> str:
        """The tenant of an approval, such as a message's. Raises `NotFound` for an unknown id."""
        return await self.backend.read(tenant_of, approval_id)

    async def sign_in_link(
        self,
        tenant: str,
        actor: str,
        *,
        approval_id: str | None = None,
        api_key: str | None = None,
        lifetime: timedelta = LINK_LIFETIME,
    ) -> str:
        """Return a URL that signs `actor` in to the console, once, within `lifetime`.

        It leads to the request `approval_id`, if one is given. Revoking `api_key` signs them out.
        Raises `Forbidden` unless they are an active person of the tenant.
        """
        key = None if api_key is None else await self.sign_in.key(api_key)
        grant = await self.sign_in.person_grant(tenant, actor, key)
        return await self.sign_in.link(grant, lifetime, approval_id)

    async def operator_link(
        self,
        api_key: str | None = None,
        *,
        tenant: str | None = None,
        lifetime: timedelta = LINK_LIFETIME,
    ) -> str:
        """Return a URL that signs in to the console once, as `api_key` or else `ECLUSE_API_KEY`.

        The URL does not show the key. `tenant` is the one to administer. Raises `Forbidden` if the
        key opens no page, and an `EcluseError` with the code `unauthorized` if it is unknown.
        """
        secret = api_key or self.backend.settings.api_key or ""
        return await self.sign_in.link(await self.sign_in.operator_grant(secret, tenant), lifetime)

    async def close(self) -> None:
        """Close its connections to the database. Leaving a `with` block does it too."""
        await asyncio.to_thread(self.backend.close)

    async def __aenter__(self) -> Self:
        return self

    async def __aexit__(self, *_: object) -> None:
        await self.close()


class _InlineClient(AsyncClient):
    _backend_type = BlockingBackend


class Client:
    """Submit to pipelines and act on approvals, from blocking code that you trust.

    It takes and raises what `AsyncClient` does. Threads may share it.
    """

    def __init__(
        self,
        app: App | None = None,
        *,
        database_url: str | None = None,
        temporal_address: str | None = None,
    ) -> None:
        self._client = _InlineClient(
            app, database_url=database_url, temporal_address=temporal_address
        )

    @overload
    def pipeline(
        self, pipeline: Pipeline[In, Out], *, actor: str | None = None
    ) -> PipelineHandle[In, Out]: ...
    @overload
    def pipeline(self, pipeline: str, *, actor: str | None = None) -> PipelineHandle[Any, Any]: ...
    def pipeline(
        self, pipeline: Pipeline[Any, Any] | str, *, actor: str | None = None
    ) -> PipelineHandle[Any, Any]:
        """Return a handle on a pipeline, given itself or its name.

        Without its code, payloads are checked against the schema that its workers stored. What
        is done through the handle is recorded as done by `actor`.
        """
        return PipelineHandle(self._client.pipeline(pipeline, actor=actor))

    def pipelines(self, limit: int = 100, *, after: str | None = None) -> Page[PipelineState]:
        """A page of the states of the pipelines that the database or the app knows."""
        return run_inline(self._client.pipelines(limit, after=after))

    def approvals(self, tenant: str) -> Approvals:
        """A tenant's approvals, to start, decide and find."""
        return Approvals(self._client.approvals(tenant))

    def circuits(self, tenant: str, *, actor: str | None = None) -> Circuits:
        """A tenant's circuits. Changes are recorded as made by `actor`."""
        return Circuits(self._client.circuits(tenant, actor=actor))

    def directory(self, tenant: str, *, actor: str | None = None) -> TenantDirectory:
        """A tenant's directory. Changes are recorded as made by `actor`."""
        return TenantDirectory(self._client.directory(tenant, actor=actor))

    def events(self, tenant: str) -> Events:
        """A tenant's audit trail: its approvals' events, and the changes to its set-up."""
        return Events(self._client.events(tenant))

    def webhooks(self, tenant: str) -> Webhooks:
        """A tenant's webhooks, to create, list and delete."""
        return Webhooks(self._client.webhooks(tenant))

    def subscribers(self) -> Subscribers:
        """The stored positions of the subscribers in `App(on_event=…)`."""
        return Subscribers(self._client.subscribers())

    def global_circuits(self, *, actor: str | None = None) -> GlobalCircuits:
        """The circuits that every tenant has. Changes are recorded as made by `actor`."""
        return GlobalCircuits(self._client.global_circuits(actor=actor))

    def erase_tenant(self, tenant: str) -> None:
        """Delete all of a tenant, as `AsyncClient.erase_tenant` does."""
        run_inline(self._client.erase_tenant(tenant))

    def sign_in_link(
        self,
        tenant: str,
        actor: str,
        *,
        approval_id: str | None = None,
        api_key: str | None = None,
        lifetime: timedelta = LINK_LIFETIME,
    ) -> str:
        """Return a URL that signs `actor` in to the console, once, within `lifetime`.

        It leads to the request `approval_id`, if one is given. Revoking `api_key` signs them out.
        Raises `Forbidden` unless they are an active person of the tenant.
        """
        link = self._client.sign_in_link(
            tenant, actor, approval_id=approval_id, api_key=api_key, lifetime=lifetime
        )
        return run_inline(link)

    def operator_link(
        self,
        api_key: str | None = None,
        *,
        tenant: str | None = None,
        lifetime: timedelta = LINK_LIFETIME,
    ) -> str:
        """Return a URL that signs in to the console once, as `api_key` or else `ECLUSE_API_KEY`.

        The URL does not show the key. `tenant` is the one to administer. Raises `Forbidden` if the
        key opens no page, and an `EcluseError` with the code `unauthorized` if it is unknown.
        """
        return run_inline(self._client.operator_link(api_key, tenant=tenant, lifetime=lifetime))

    def close(self) -> None:
        """Close its connections to the database. Leaving a `with` block does it too."""
        self._client.backend.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()
