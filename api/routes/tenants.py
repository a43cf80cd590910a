"""Tenants as a whole."""

from ecluse.api.auth import Ecluse, Unbound, guarded_router
from ecluse.auth.keys import Scope

router = guarded_router(Scope.APPROVALS_ADMIN, tags=["tenants"])


@router.delete("/tenants/{tenant:path}", status_code=204)
async def erase_tenant(client: Ecluse, tenant: str, _: Unbound) -> None:
    """Delete all of a tenant, for good. If the answer is lost, repeat the request."""
    await client.erase_tenant(tenant)
