"""The URLs that hear of a pipeline's ends."""

from ecluse.api.auth import Caller, Ecluse, IdempotencyKey, Operated, guarded_router
from ecluse.api.routes.pipelines import Pages
from ecluse.auth.keys import Scope
from ecluse.pipelines.store.operating.webhooks import (
    PipelineEndpoint,
    PipelineWebhook,
    SecretPipelineWebhook,
)
from ecluse.values import Page
from ecluse.webhooks import with_urls_masked

router = guarded_router(
    Scope.PIPELINES_ADMIN, prefix="/admin/pipelines/v2/{name}/webhooks", tags=["pipelines"]
)


@router.post("", status_code=201)
async def create_pipeline_webhook(
    endpoint: PipelineEndpoint, pipeline: Operated, key: IdempotencyKey = None
) -> SecretPipelineWebhook:
    """It gets a `message.ended` for each end from now on. Its `secret` is not shown again."""
    return await pipeline.webhooks.create(str(endpoint.url), idempotency_key=key)


@router.get("")
async def list_pipeline_webhooks(
    name: str, client: Ecluse, key: Caller, paging: Pages
) -> Page[PipelineWebhook]:
    """With each one's lag and last error. A read-only key sees only the server of each URL."""
    page = await client.pipeline(name).webhooks.list(**dict(paging))
    if Scope.PIPELINES_ADMIN in key.scopes:
        return page
    return with_urls_masked(page)


@router.delete("/{id}", status_code=204)
async def delete_pipeline_webhook(id: str, pipeline: Operated) -> None:
    """With what it had yet to get."""
    await pipeline.webhooks.delete(id)
