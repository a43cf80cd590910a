"""SCIM's routes for users and groups."""

from dataclasses import dataclass
from typing import Annotated, Any

from fastapi import Depends, Request, Response
from fastapi.responses import JSONResponse
from scim2_models import InvalidFilterException, InvalidSyntaxException, SearchRequest

from ecluse.api.auth import Caller, Ecluse, OptionalActor, Tenant, guarded_router
from ecluse.api.bodies import MAX_BODY_BYTES, read_body
from ecluse.api.prefix import public_url
from ecluse.approvals.model.changes import Author
from ecluse.approvals.scim.endpoint import Endpoint
from ecluse.approvals.scim.groups import Groups
from ecluse.approvals.scim.resources import POLICY
from ecluse.approvals.scim.showing import Query, location
from ecluse.approvals.scim.users import Users
from ecluse.auth.keys import Scope
from ecluse.operations.approvals.provisioning import Provisioning
from ecluse.values import parse_json

LONGEST_FILTER, MOST_PARENTHESES = 2000, 10
# Only a group needs more, for its members.
SMALL_BODY_BYTES = 32 * 2**10

router = guarded_router(Scope.SCIM, takes_json=False)


class ScimResponse(JSONResponse):
    media_type = "application/scim+json"


def base_of(request: Request) -> str:
    """Return the service's public URL."""
    return f"{public_url(request)}/scim/v2"


@dataclass
class _Call:
    request: Request
    provisioning: Provisioning

    @property
    def query(self) -> Query:
        return _query(dict(self.request.query_params))

    async def body(self, most: int = SMALL_BODY_BYTES) -> Any:
        return parse_json(await read_body(self.request, most))

    async def search(self, query: Query, *kinds: type[Endpoint]) -> Response:
        names = [one.kind for one in kinds]
        return ScimResponse(await self.provisioning.search(names, query))


async def _call(
    request: Request, client: Ecluse, key: Caller, tenant: Tenant, actor: OptionalActor
) -> _Call:
    author, base = Author(actor, key.name), base_of(request)
    directory, may_appoint = client.app.directory, Scope.APPROVALS_ADMIN in key.scopes
    provisioning = Provisioning(client.backend, directory, tenant, author, base, may_appoint)
    return _Call(request, provisioning)


Call = Annotated[_Call, Depends(_call)]


def _query(sent: Any) -> Query:
    """Read a search. Unknown parameters pass, since Entra ID's flags arrive as some."""
    if not isinstance(sent, dict):
        raise InvalidSyntaxException(detail="a search is a JSON object")
    text = "".join(str(value) for name, value in sent.items() if name.lower() == "filter")
    if len(text) > LONGEST_FILTER or text.count("(") > MOST_PARENTHESES:
        raise InvalidFilterException(
            detail=f"a filter has at most {LONGEST_FILTER:,} characters, "
            f"and {MOST_PARENTHESES} pairs of parentheses"
        )
    return SearchRequest.model_validate(sent, scim_policy=POLICY)


@router.post("/.search")
async def search_everything(call: Call) -> Response:
    return await call.search(_query(await call.body()), Users, Groups)


def _add_routes(kind: type[Endpoint], most_bytes: int) -> None:
    path = f"/{kind.kind}s"

    @router.get(path)
    async def list_(call: Call) -> Response:
        return await call.search(call.query, kind)

    @router.post(path + "/.search")
    async def search(call: Call) -> Response:
        return await call.search(_query(await call.body()), kind)

    @router.post(path)
    async def create(call: Call) -> Response:
        body = await call.body(most_bytes)
        new = await call.provisioning.change(kind, lambda at: at.create(body), call.query)
        assert new
        url = location(call.provisioning.base, kind.kind, new["id"])
        return ScimResponse(new, 201, {"Location": url})

    @router.get(path + "/{id:path}")
    async def get(call: Call, id: str) -> Response:
        return ScimResponse(await call.provisioning.get(kind, id, call.query))

    @router.put(path + "/{id:path}")
    async def replace(call: Call, id: str) -> Response:
        body, change = await call.body(most_bytes), call.provisioning.change
        return ScimResponse(await change(kind, lambda at: at.replace(id, body), call.query))

    @router.patch(path + "/{id:path}")
    async def patch(call: Call, id: str) -> Response:
        body, query = await call.body(most_bytes), call.query
        # Providers add members one by one, and do not want them all back each time.
        shown_by = query if kind is Users or query.attributes or query.excluded_attributes else None
        new = await call.provisioning.change(kind, lambda at: at.patch(id, body), shown_by)
        return ScimResponse(new) if new else Response(status_code=204)

    @router.delete(path + "/{id:path}")
    async def delete(call: Call, id: str) -> Response:
        await call.provisioning.change(kind, lambda at: at.delete(id))
        return Response(status_code=204)


_add_routes(Users, SMALL_BODY_BYTES)
_add_routes(Groups, MAX_BODY_BYTES)
