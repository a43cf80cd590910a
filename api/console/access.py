"""Who may open which pages. A browser holds up to two sessions: a person's and a key's."""

from collections.abc import Awaitable, Callable
from secrets import compare_digest
from typing import Annotated
from urllib.parse import parse_qsl, urlsplit

from fastapi import Depends, Request

from ecluse.api.bodies import MAX_BODY_BYTES, read_body
from ecluse.api.console.visit import COOKIES, Area, Visit, areas_of, csrf_token
from ecluse.approvals.store.orgs import DirectoryDown
from ecluse.errors import Forbidden, Invalid, TooLarge, Unauthorized

_SIGN_IN_BYTES = 4096
_MOST_FIELDS = 1000
_NEEDS = {
    Area.OVERSIGHT: "a person with the role WORKFLOW_ADMIN, or a key with approvals:admin",
    Area.SET_UP: "a key with approvals:admin and a tenant, or an administrator's link made by one",
    Area.PIPELINES: "an API key with the scope pipelines:admin",
    Area.INBOX: "a person's sign-in link, since an API key acts for nobody",
    Area.REQUEST: "a person's sign-in link, or a key with approvals:admin",
}


async def _arrive(request: Request) -> Visit:
    visit = request.state.visit = Visit(request)
    if "\0" in "".join([request.scope["path"], *request.query_params.values()]):
        raise Invalid("the address holds a NUL character; remove it")
    if request.method == "POST" and _is_from_elsewhere(request):
        raise Forbidden("this form came from another site; open the console and try again")
    for secret in filter(None, map(request.cookies.get, COOKIES)):
        try:
            if identity := await visit.client.sign_in.identify("session", secret):
                visit.identities.append(identity)
        except DirectoryDown as outage:
            visit.outage = outage
    return visit


def _is_from_elsewhere(request: Request) -> bool:
    if site := request.headers.get("sec-fetch-site"):
        return site not in ("same-origin", "none")
    origin = request.headers.get("origin")  # All that a browser says over plain HTTP.
    return origin is not None and urlsplit(origin).netloc != request.headers.get("host")


async def _read_form(request: Request, most: int) -> dict[str, str]:
    body = await read_body(request, most)
    if body.count(b"&") >= _MOST_FIELDS:
        raise TooLarge(f"the form has over {_MOST_FIELDS:,} fields; send fewer")
    fields = parse_qsl(body.decode(errors="replace"), keep_blank_values=True)
    return {name: value.replace("\r\n", "\n") for name, value in fields}


async def _anyone(request: Request) -> Visit:
    visit = await _arrive(request)
    visit.form = await _read_form(request, _SIGN_IN_BYTES)
    return visit


async def _leaving(request: Request) -> Visit:
    """Nobody need be identified, so that a person can sign out while the directory is down."""
    visit = await _anyone(request)
    if not (visit.identities or visit.outage):
        raise Unauthorized("sign in")
    _check_token(visit, *filter(None, map(request.cookies.get, COOKIES)))
    return visit


def _check_token(visit: Visit, *secrets: str) -> None:
    sent = visit.form.get("csrf", "").encode()
    if not any(compare_digest(sent, csrf_token(secret).encode()) for secret in secrets):
        raise Forbidden("this form is from another session; reload its page and try again")


def _signed_in(area: Area) -> Callable[[Request], Awaitable[Visit]]:
    async def admit(request: Request) -> Visit:
        visit = await _arrive(request)
        allowed = [one for one in visit.identities if area in areas_of(one)]
        if visit.outage and not allowed and area is not Area.PIPELINES:
            raise visit.outage
        if not visit.identities:
            raise Unauthorized("sign in")
        if not allowed:
            raise Forbidden(f"this page needs {_NEEDS[area]}")
        visit.identity = allowed[0]
        if request.method == "POST":
            visit.form = await _read_form(request, MAX_BODY_BYTES)
            _check_token(visit, visit.identity.secret)
        return visit

    return admit


Anyone = Annotated[Visit, Depends(_anyone)]
Leaving = Annotated[Visit, Depends(_leaving)]
Approver = Annotated[Visit, Depends(_signed_in(Area.INBOX))]
Reader = Annotated[Visit, Depends(_signed_in(Area.REQUEST))]
Overseer = Annotated[Visit, Depends(_signed_in(Area.OVERSIGHT))]
Administrator = Annotated[Visit, Depends(_signed_in(Area.SET_UP))]
Operator = Annotated[Visit, Depends(_signed_in(Area.PIPELINES))]
