"""One request to the console: who makes it, what they typed, and how it is answered."""

import hmac
import secrets
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from datetime import UTC, tzinfo
from enum import StrEnum
from functools import cached_property
from typing import Any, Concatenate, ParamSpec, TypeVar
from urllib.parse import quote, unquote, urlencode, urlsplit

from fastapi import Request, Response
from fastapi.responses import HTMLResponse, RedirectResponse
from sqlalchemy import Connection

from ecluse.api.console.names import Names
from ecluse.api.console.templating import templates
from ecluse.api.console.wording import Wording
from ecluse.api.prefix import prefix_of
from ecluse.api.problems import status_of
from ecluse.auth.keys import OPERATORS, ApiKey, Scope
from ecluse.client.clients import AsyncClient
from ecluse.errors import EcluseError, Fault, Forbidden, Invalid, Unavailable, refusal
from ecluse.language.texts import _
from ecluse.operations.approvals.approvals import AsyncApprovals
from ecluse.operations.approvals.circuits import AsyncCircuits
from ecluse.operations.approvals.directory import AsyncTenantDirectory
from ecluse.operations.pipelines.handle import AsyncPipelineHandle
from ecluse.operations.sign_in import CONSOLE, Identity
from ecluse.pipelines.store.reading.overview import PipelineState
from ecluse.values import Page

P = ParamSpec("P")
T = TypeVar("T")

PAGE_SIZE = 25
COOKIES = PERSON_COOKIE, KEY_COOKIE = "ecluse_person", "ecluse_key"
# It outlives sessions, so that a form stays good when its person signs in again.
BROWSER_COOKIE = "ecluse_browser"
HEADERS = {
    "Content-Security-Policy": "default-src 'none'; script-src 'self'; style-src 'self'; "
    "img-src 'self'; connect-src 'self'; form-action 'self'; base-uri 'none'; "
    "frame-ancestors 'none'",
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "same-origin",
    "Cache-Control": "no-store",
}

_NOTICE_COOKIE = "ecluse_notice"


class Area(StrEnum):
    """Pages that are open to the same people."""

    INBOX = "inbox"
    REQUEST = "request"
    OVERSIGHT = "oversight"
    SET_UP = "set-up"
    PIPELINES = "pipelines"


def areas_of(identity: Identity) -> set[Area]:
    """Return the areas that a session opens.

    It needs the scopes that the API asks for the same operations, and a person needs the role too.
    """
    person, grant = identity.person, identity.grant
    has_admin_scope = Scope.APPROVALS_ADMIN in grant.scopes
    oversees = person.oversees if person else has_admin_scope and grant.tenant is not None
    opens = {
        Area.INBOX: person is not None,
        Area.REQUEST: person is not None or has_admin_scope,
        Area.OVERSIGHT: oversees,
        Area.SET_UP: oversees and has_admin_scope,
        Area.PIPELINES: bool(OPERATORS & grant.scopes),
    }
    return {area for area, is_open in opens.items() if is_open}


class Visit:
    """One request to the console. Of the browser's sessions, it is served to `identity`."""

    def __init__(self, request: Request) -> None:
        self.request = request
        self.client: AsyncClient = request.app.state.client
        self.root = prefix_of(request) + CONSOLE  # what its links begin with
        self.identities: list[Identity] = []
        self.identity: Identity | None = None
        self.outage: Unavailable | None = None  # why a person's session could not be checked
        self.is_read_only = False  # its page then shows no form that changes anything
        self.form: dict[str, str] = {}
        self.refusal: EcluseError | None = None

    @property
    def areas(self) -> set[Area]:
        """The areas that any of the browser's sessions opens."""
        return {area for identity in self.identities for area in areas_of(identity)}

    @property
    def tenant(self) -> str:
        """The visitor's tenant. Only the pages about approvals are sure to have one."""
        assert self.identity and self.identity.grant.tenant
        return self.identity.grant.tenant

    @property
    def actor(self) -> str | None:
        """The person's id, or None for a key."""
        return self.identity.grant.actor if self.identity else None

    @property
    def me(self) -> str:
        """The person's id. A key is refused."""
        if self.actor is None:
            raise Forbidden(_("this is recorded in a person's name; sign in as yourself"))
        return self.actor

    @property
    def approvals(self) -> AsyncApprovals:
        """The tenant's approvals."""
        return self.client.approvals(self.tenant)

    @property
    def directory(self) -> AsyncTenantDirectory:
        """The tenant's directory. The trail of changes will name the visitor."""
        return self.client.directory(self.tenant, **self._author)

    @property
    def circuits(self) -> AsyncCircuits:
        """The tenant's circuits. The trail of changes will name the visitor."""
        return self.client.circuits(self.tenant, **self._author)

    @property
    def key(self) -> ApiKey | None:
        """The key that its session came from, if any did."""
        return self.identity.grant.key if self.identity else None

    async def pipelines(self, limit: int, after: str | None = None) -> Page[PipelineState]:
        """Return a page of the pipelines that the visitor may see."""
        names = (self.key and self.key.pipelines) or None
        return await self.client.pipelines(limit, after=after, names=names)

    def pipeline(self, name: str) -> AsyncPipelineHandle[Any, Any]:
        """Return a handle on a pipeline. What is done through it will name the visitor."""
        return self.client.pipeline(name, **self._author)

    @cached_property
    def names(self) -> Names:
        """The tenant's people, by name."""
        has_tenant = self.identity and self.identity.grant.tenant
        return Names(self.directory if has_tenant else None)

    @property
    def _author(self) -> dict[str, str | None]:
        return {"actor": self.actor, "key_name": self.key.name if self.key else None}

    async def read(
        self, query: Callable[Concatenate[Connection, str, P], T], *args: P.args, **kwargs: P.kwargs
    ) -> T:
        """Run a query about the tenant."""
        return await self.client.backend.read(query, self.tenant, *args, **kwargs)

    @property
    def is_refresh(self) -> bool:
        """Whether an open page asks for its own update."""
        return "ecluse-refresh" in self.request.headers

    @property
    def path_to_resume(self) -> str:
        """Where to come back to after signing in. It has no prefix, like a sign-in link's."""
        path, query = quote(self.request.scope["path"]), self.request.url.query
        if self.request.method != "GET":
            path, query = urlsplit(self.request.headers.get("referer", ""))[2:4]
        return f"{path.removeprefix(prefix_of(self.request))}?{query}".rstrip("?")

    def token(self, identity: Identity | None) -> str:
        """Return the token that proves a form was served to this browser and this person or key."""
        cookies = map(self.request.cookies.get, (BROWSER_COOKIE, *COOKIES))
        whose = identity.grant.holder if identity else None
        secret = next(filter(None, cookies), "")
        return hmac.digest(secret.encode(), ascii(whose).encode(), "sha256").hex()

    def typed(self, name: str) -> str | None:
        """A form's field, unless it is blank."""
        return self.form.get(name, "").strip() or None

    async def picked(self, name: str) -> str | None:
        """The id of the person whom a form's field names, unless it is blank."""
        try:
            return await self.names.pick(self.typed(name))
        except Invalid as error:
            raise refusal(Invalid, Fault(error.code, str(error), loc=(name,)), error.code) from None

    def here(self, **changes: str | None) -> str:
        """This page's query with some changes. It starts again from the first page."""
        query = {**self.request.query_params, "after": None, **changes}
        return "?" + urlencode({name: value for name, value in query.items() if value})

    @contextmanager
    def keeping_form(self) -> Iterator[None]:
        """After a refusal, the page rendered next shows it, with all that was typed."""
        try:
            yield
        except EcluseError as refusal:
            self.refusal = refusal

    async def zone(self) -> tzinfo:
        """The person's time zone, or for a key the tenant's."""
        directory = self.directory
        calendar = directory.calendar_of(self.actor) if self.actor else directory.calendar()
        return (await calendar).time_zone

    async def render(self, template: str, /, status: int = 200, **values: Any) -> Response:
        """Answer with a page. Times are the visitor's on approvals' pages, and elsewhere UTC."""
        zone = await self.zone() if template.startswith(("approvals/", "set_up/")) else UTC
        notice = "" if self.is_refresh else unquote(self.request.cookies.get(_NOTICE_COOKIE, ""))
        page = await templates.get_template(template).render_async(
            visit=self,
            root=self.root,
            form=self.form,
            query=self.request.query_params,
            status=status,
            zone=zone,
            words=Wording(self.names, zone),
            notice=notice,
            csrf=self.token(self.identity),
            once=secrets.token_urlsafe(16),
            **values,
        )
        response = HTMLResponse(page, status_of(self.refusal) if self.refusal else status, HEADERS)
        if notice:
            self.set_cookie(response, _NOTICE_COOKIE, "", 0)
        return response

    def redirect(self, path: str, notice: str = "") -> Response:
        """Send the browser to another of the console's pages, which will show `notice`."""
        response = RedirectResponse(self.root + path, 303, HEADERS)
        if notice:
            self.set_cookie(response, _NOTICE_COOKIE, quote(notice[:300]), 60)
        return response

    def leave_for(self, url: str) -> Response:
        """Send the browser to another site, which the settings name."""
        return RedirectResponse(url, 303, HEADERS)

    def set_cookie(self, response: Response, name: str, value: str, seconds: int) -> None:
        """Set a cookie that goes to the console's pages alone, and that no script can read."""
        # Behind a proxy that ends TLS, only the setting knows.
        urls = (str(self.request.url), self.client.backend.settings.url)
        secure = any(url.startswith("https:") for url in urls)
        response.set_cookie(
            name, value, seconds, path=self.root, secure=secure, httponly=True, samesite="lax"
        )
