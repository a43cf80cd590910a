"""One request to the console: who makes it, what they typed, and how it is answered."""

import hmac
import secrets
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from datetime import UTC, tzinfo
from enum import StrEnum
from typing import Any
from urllib.parse import quote, unquote, urlencode

from fastapi import Request, Response
from fastapi.responses import HTMLResponse, RedirectResponse

from ecluse.api.console.templating import templates
from ecluse.api.prefix import prefix_of
from ecluse.api.problems import status_of
from ecluse.approvals.directory.org import Person
from ecluse.auth.keys import Scope
from ecluse.client.clients import AsyncClient
from ecluse.errors import EcluseError, Forbidden, NotFound, Unavailable
from ecluse.operations.approvals.approvals import AsyncApprovals
from ecluse.operations.approvals.circuits import AsyncCircuits
from ecluse.operations.approvals.directory import AsyncDirectory
from ecluse.operations.sign_in import CONSOLE, Identity

PAGE_SIZE = 25
COOKIES = PERSON_COOKIE, KEY_COOKIE = "ecluse_person", "ecluse_key"

_NOTICE_COOKIE = "ecluse_notice"
_SUGGESTED = 500
_HEADERS = {
    "Content-Security-Policy": "default-src 'none'; script-src 'self'; style-src 'self'; "
    "img-src 'self'; connect-src 'self'; form-action 'self'; base-uri 'none'; "
    "frame-ancestors 'none'",
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "same-origin",
    "Cache-Control": "no-store",
}


class Area(StrEnum):
    INBOX = "inbox"
    REQUEST = "request"
    OVERSIGHT = "oversight"
    SET_UP = "set-up"
    PIPELINES = "pipelines"


def areas_of(identity: Identity) -> set[Area]:
    """The scopes that the API asks for the same operations; a person needs the role as well."""
    person, grant = identity.person, identity.grant
    has_admin_scope = Scope.APPROVALS_ADMIN in grant.scopes
    administers = person.is_admin if person else has_admin_scope and grant.tenant is not None
    opens = {
        Area.INBOX: person is not None,
        Area.REQUEST: person is not None or has_admin_scope,
        Area.OVERSIGHT: administers,
        Area.SET_UP: administers and has_admin_scope,
        Area.PIPELINES: Scope.PIPELINES_ADMIN in grant.scopes,
    }
    return {area for area, is_open in opens.items() if is_open}


def csrf_token(session_secret: str) -> str:
    return hmac.digest(session_secret.encode(), b"csrf", "sha256").hex()


class Visit:
    """`identity` is the one of the browser's sessions that this page is served to."""

    def __init__(self, request: Request) -> None:
        self.request = request
        self.client: AsyncClient = request.app.state.client
        self.root = prefix_of(request) + CONSOLE  # what its links begin with
        self.identities: list[Identity] = []
        self.identity: Identity | None = None
        self.outage: Unavailable | None = None  # why a person's session could not be checked
        self.form: dict[str, str] = {}
        self.refusal: EcluseError | None = None
        self._names: dict[str, str] = {}

    @property
    def areas(self) -> set[Area]:
        return {area for identity in self.identities for area in areas_of(identity)}

    @property
    def tenant(self) -> str:
        assert self.identity and self.identity.grant.tenant
        return self.identity.grant.tenant

    @property
    def actor(self) -> str | None:
        return self.identity.grant.actor if self.identity else None

    @property
    def me(self) -> str:
        if self.actor is None:
            raise Forbidden("this is recorded in a person's name; sign in with your own link")
        return self.actor

    @property
    def approvals(self) -> AsyncApprovals:
        return self.client.approvals(self.tenant)

    @property
    def directory(self) -> AsyncDirectory:
        return self.client.directory(self.tenant, **self._author)

    @property
    def circuits(self) -> AsyncCircuits:
        return self.client.circuits(self.tenant, **self._author)

    @property
    def _author(self) -> dict[str, str | None]:
        key = self.identity.grant.key if self.identity else None
        return {"actor": self.actor, "key_name": key.name if key else None}

    @property
    def path_to_resume(self) -> str:
        """Where to come back to after signing in. It has no prefix, like a sign-in link's."""
        path = quote(self.request.scope["path"]).removeprefix(prefix_of(self.request))
        query = self.request.url.query
        return f"{path}?{query}".rstrip("?") if self.request.method == "GET" else ""

    def typed(self, name: str) -> str | None:
        return self.form.get(name, "").strip() or None

    def page_after(self, cursor: str | None) -> str:
        return "?" + urlencode({**self.request.query_params, "after": cursor or ""})

    async def name(self, id: str) -> str:
        if id not in self._names:
            self._names[id] = id
            with suppress(NotFound, Unavailable):
                self._names[id] = (await self.directory.user(id)).name or id
        return self._names[id]

    async def colleagues(self) -> list[Person]:
        """People to suggest in a field, if the visitor's key could list them."""
        if not (self.identity and Scope.APPROVALS_ADMIN in self.identity.grant.scopes):
            return []
        return [person for person in await self.directory.users(limit=_SUGGESTED) if person.active]

    @contextmanager
    def keeping_form(self) -> Iterator[None]:
        """After a refusal, the page rendered next shows it, with all that was typed."""
        try:
            yield
        except EcluseError as refusal:
            self.refusal = refusal

    async def render(self, template: str, /, status: int = 200, **values: Any) -> Response:
        """Times are in the tenant's zone, except on pipelines' pages and when all else fails."""
        zone: tzinfo = UTC
        if template.startswith("approvals/"):
            zone = (await self.directory.calendar()).time_zone
        is_refresh = "ecluse-refresh" in self.request.headers
        notice = "" if is_refresh else unquote(self.request.cookies.get(_NOTICE_COOKIE, ""))
        shown_to = self.identity or next(iter(self.identities), None)
        page = await templates.get_template(template).render_async(
            visit=self,
            root=self.root,
            form=self.form,
            status=status,
            zone=zone,
            notice=notice,
            csrf=csrf_token(shown_to.secret) if shown_to else "",
            sign_out_csrf=csrf_token(self.identities[0].secret) if self.identities else "",
            once=secrets.token_urlsafe(16),
            **values,
        )
        response = HTMLResponse(page, status_of(self.refusal) if self.refusal else status, _HEADERS)
        if notice:
            self.set_cookie(response, _NOTICE_COOKIE, "", 0)
        return response

    def redirect(self, path: str, notice: str = "") -> Response:
        response = RedirectResponse(self.root + path, 303, _HEADERS)
        if notice:
            self.set_cookie(response, _NOTICE_COOKIE, quote(notice[:300]), 60)
        return response

    def leave_for(self, url: str) -> Response:
        """Send the browser to another site, which the settings name."""
        return RedirectResponse(url, 303, _HEADERS)

    def set_cookie(self, response: Response, name: str, value: str, seconds: int) -> None:
        # Behind a proxy that ends TLS, only the setting knows.
        urls = (str(self.request.url), self.client.backend.settings.url)
        secure = any(url.startswith("https:") for url in urls)
        response.set_cookie(
            name, value, seconds, path=self.root, secure=secure, httponly=True, samesite="lax"
        )
