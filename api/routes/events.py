"""A tenant's events: as a feed, as an audit trail and through webhooks."""

from typing import Annotated

from fastapi import Query
from fastapi.responses import StreamingResponse

from ecluse.api.auth import Ecluse, IdempotencyKey, OptionalActor, Tenant, Unbound, guarded_router
from ecluse.approvals.model.changes import Change, ChangeFilters
from ecluse.approvals.model.events import Event
from ecluse.approvals.model.filters import Filters
from ecluse.approvals.model.webhooks import Endpoint, SecretWebhook, Webhook
from ecluse.auth.keys import Scope
from ecluse.errors import Forbidden
from ecluse.values import Page, Paging
from ecluse.webhooks import with_urls_masked

router = guarded_router(Scope.APPROVALS_ADMIN, tags=["events"])


class _Csv(StreamingResponse):
    media_type = "text/csv"


@router.get("/events")
async def list_events(
    client: Ecluse, tenant: Tenant, actor: OptionalActor, paging: Annotated[Paging, Query()]
) -> Page[Event]:
    """The oldest first. `next` is never null: pass it as `after` to follow on."""
    return await client.events(tenant).list(**dict(paging), actor=actor)


@router.get("/audit.csv", response_class=_Csv, status_code=200)
async def audit_trail(
    client: Ecluse, tenant: Tenant, actor: OptionalActor, filters: Annotated[Filters, Query()]
) -> StreamingResponse:
    """All events or, with the list's filters, those of the requests that they find."""
    headers = {"Content-Disposition": 'attachment; filename="audit.csv"'}
    return _Csv(client.events(tenant).csv(actor=actor, **dict(filters)), headers=headers)


@router.get("/audit/changes")
async def list_changes(
    client: Ecluse, tenant: Tenant, filters: Annotated[ChangeFilters, Query()]
) -> Page[Change]:
    """Who changed people, departments, absences, the calendar and circuits, the oldest first."""
    return await client.events(tenant).changes(**dict(filters))


@router.post("/webhooks", status_code=201)
async def create_webhook(
    client: Ecluse, tenant: Tenant, endpoint: Endpoint, key: IdempotencyKey = None
) -> SecretWebhook:
    """It gets the events from now on. Keep its `secret`, which is not shown again."""
    webhooks = client.webhooks(tenant)
    return await webhooks.create(str(endpoint.url), types=endpoint.types, idempotency_key=key)


@router.get("/webhooks")
async def list_webhooks(
    client: Ecluse, tenant: Tenant, actor: OptionalActor, paging: Annotated[Paging, Query()]
) -> Page[Webhook]:
    """With each one's lag and last error. An auditor sees only the server of each URL."""
    page = await client.webhooks(tenant).list(**dict(paging))
    try:
        await client.directory(tenant, actor=actor).check_may_change()
    except Forbidden:
        return with_urls_masked(page)
    return page


@router.delete("/webhooks/{id}", status_code=204)
async def delete_webhook(client: Ecluse, tenant: Tenant, id: str) -> None:
    await client.webhooks(tenant).delete(id)


@router.delete("/subscribers/{name}", status_code=204)
async def forget_subscriber(client: Ecluse, name: str, _: Unbound) -> None:
    """Drop the position and the lag of a subscriber that no worker serves any more."""
    await client.subscribers().forget(name)
