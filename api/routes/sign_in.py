"""Links that sign a person in to the web console."""

from fastapi import Request, Response
from pydantic import BaseModel, Field

from ecluse.api.auth import Actor, Caller, Ecluse, IdempotencyKey, Tenant, guarded_router
from ecluse.api.prefix import public_url
from ecluse.approvals.model.text import Id
from ecluse.auth.keys import Scope
from ecluse.values import Strict

router = guarded_router(Scope.APPROVALS, tags=["approvals"])


class Destination(Strict):
    approval_id: Id | None = Field(None, description="The request to open; else the inbox.")


class SignInLink(BaseModel):
    url: str


@router.post("/sign-in-links", status_code=201)
async def create_sign_in_link(
    request: Request,
    response: Response,
    client: Ecluse,
    key: Caller,
    tenant: Tenant,
    actor: Actor,
    body: Destination | None = None,
    _: IdempotencyKey = None,
) -> SignInLink:
    """It works once, within 15 minutes. A repeated call makes another: only hashes are kept."""
    response.headers["Cache-Control"] = "no-store"
    base = public_url(request)
    grant = await client.sign_in.person_grant(tenant, actor, key)
    approval_id = body.approval_id if body else None
    return SignInLink(url=await client.sign_in.link(grant, approval_id=approval_id, base=base))
