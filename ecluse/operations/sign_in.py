"""Signing in to the web console: links, codes and a provider's claims, and their sessions."""

from collections.abc import Collection
from contextlib import suppress
from dataclasses import dataclass
from datetime import timedelta
from secrets import compare_digest, token_urlsafe
from urllib.parse import quote, urlencode

from sqlalchemy import Connection

from ecluse.approvals.directory.org import Directory, Person
from ecluse.approvals.model.text import checked_id
from ecluse.approvals.rules.permissions import active_person
from ecluse.approvals.store import finding_people
from ecluse.auth import codes, sessions
from ecluse.auth.keys import ApiKey, Scope, find_key, hash_secret
from ecluse.auth.sessions import Grant, Kind
from ecluse.errors import Forbidden, Invalid, Unauthorized
from ecluse.language.texts import _
from ecluse.operations.approvals.tenant import TenantOperations
from ecluse.operations.backend import Backend

CONSOLE = "/console"
LINK_LIFETIME = timedelta(minutes=15)
LONGEST_LINK_LIFETIME = timedelta(days=7)
SESSION_LIFETIME = timedelta(hours=12)
# What a provider's groups give lasts only so long, since they are read at sign-in.
GROUP_LIFETIME = timedelta(hours=1)

_PERSONAL = frozenset({Scope.APPROVALS, Scope.APPROVALS_ADMIN})


@dataclass(frozen=True, slots=True)
class Identity:
    """Who holds a link or a session: a person of a tenant, or else an operator or their key."""

    secret: str
    grant: Grant
    person: Person | None


def request_path(approval_id: str, addressee: str | None = None) -> str:
    """A request's page. A mail's link has a token for its `addressee`, who can be sent a code."""
    query = f"?{urlencode({'to': addressee})}" if addressee else ""
    return f"{CONSOLE}/requests/{quote(approval_id, safe='')}{query}"


def link_url(base: str, secret: str, approval_id: str | None = None) -> str:
    onward = f"?{urlencode({'next': request_path(approval_id)}, safe='/')}" if approval_id else ""
    return f"{base.rstrip('/')}{CONSOLE}/sign-in/{secret}{onward}"


class _People(TenantOperations):
    async def active(self, id: str) -> Person:
        lookups = self._lookups()

        def find(conn: Connection) -> Person:
            return active_person(id, lookups.org(conn, self.tenant)[0])

        return await lookups.run(lambda: self._backend.read(find))


class SignIn:
    def __init__(self, backend: Backend, directory: Directory | None) -> None:
        self._backend, self._directory = backend, directory

    async def key(self, secret: str) -> ApiKey:
        if key := await self._backend.read(find_key, hash_secret(secret.strip())):
            return key
        raise Unauthorized(_("this API key is unknown or revoked; “ecluse keys create” makes one"))

    async def person_grant(self, tenant: str, actor: str, key: ApiKey | None) -> Grant:
        """A person never gets more of a key than its approval scopes."""
        scopes = _PERSONAL.intersection(key.scopes) if key else _PERSONAL
        if Scope.APPROVALS not in scopes:
            raise Forbidden(f"this key lacks the scope {Scope.APPROVALS}", code="missing_scope")
        if key:
            _check_tenant(key, tenant)
        person = await self._person(tenant, checked_id(actor, "actor"))
        return Grant(scopes, key, tenant, person.id)

    async def operator_grant(self, api_key: str, tenant: str | None) -> Grant:
        key = await self.key(api_key)
        tenant = key.tenant if tenant is None else _check_tenant(key, tenant)
        if not key.is_operator:
            if Scope.APPROVALS_ADMIN not in key.scopes:
                needed = (
                    f"{Scope.PIPELINES_READ}, {Scope.PIPELINES_ADMIN} or {Scope.APPROVALS_ADMIN}"
                )
                raise Forbidden(
                    _("this key lacks the scope {name}", name=needed), code="missing_scope"
                )
            if tenant is None:
                raise Invalid(_("this key is bound to no tenant; name the one to administer"))
        return Grant(frozenset(key.scopes), key, tenant)

    def check_claim(self) -> None:
        """Refuse OpenID Connect settings with which nobody, or the wrong person, would sign in."""
        settings = self._backend.settings
        if not settings.oidc_client_id:
            raise Invalid("ECLUSE_OIDC_ISSUER needs ECLUSE_OIDC_CLIENT_ID as well")
        if settings.oidc_claim == "email" and self._directory is not None:
            raise Invalid(
                "the app's own directory finds people by id alone; "
                "set ECLUSE_OIDC_CLAIM to the claim that holds it"
            )
        if settings.oidc_claim != "email" and not settings.oidc_tenant:
            raise Invalid("ECLUSE_OIDC_CLAIM needs ECLUSE_OIDC_TENANT: two tenants may share an id")

    async def claimed_grant(self, name: str, tenant: str | None) -> Grant:
        """For the one active person with the address or id that a provider vouches for.

        Raises `Forbidden` if there is none, or several.
        """
        settings = self._backend.settings
        tenant = settings.oidc_tenant or tenant
        if settings.oidc_claim == "email":
            tenant, name = await self._owner_of(name, tenant)
        return await self.person_grant(tenant or "", name, None)

    def group_grant(self, name: str, groups: Collection[str]) -> Grant | None:
        """Return what the provider's groups give on pipelines, if they give anything."""
        settings = self._backend.settings
        for scope, named in (
            (Scope.PIPELINES_ADMIN, settings.oidc_operators),
            (Scope.PIPELINES_READ, settings.oidc_viewers),
        ):
            if not set(named).isdisjoint(groups):
                return Grant(frozenset({scope}), actor=checked_id(name, "actor"))
        return None

    async def _owner_of(self, email: str, tenant: str | None) -> tuple[str, str]:
        found = await self._backend.read(finding_people.with_email, tenant, email)
        if len(tenants := sorted({owner for owner, person in found})) > 1:
            problem = _("you belong to several organisations; choose one")
            raise Forbidden(problem, code="several_tenants", tenants=tenants)
        if len(found) > 1:
            raise Forbidden(
                _("several people have the address {email}; ask an administrator", email=email),
                code="shared_address",
            )
        if not found:
            raise Forbidden(
                _("no active person has the address {email}; ask an administrator", email=email),
                code="unknown_address",
            )
        return found[0][0], found[0][1].id

    async def link(
        self,
        grant: Grant,
        lifetime: timedelta = LINK_LIFETIME,
        approval_id: str | None = None,
        base: str | None = None,
    ) -> str:
        if not timedelta(0) < lifetime <= LONGEST_LINK_LIFETIME:
            raise Invalid(
                f"lifetime: give a positive one of {LONGEST_LINK_LIFETIME.days} days at most"
            )
        secret = await self._backend.write(sessions.issue, "link", grant, lifetime)
        return link_url(base or self._backend.settings.url, secret, approval_id)

    async def identify(self, kind: Kind, secret: str) -> Identity | None:
        """Looking does not use a link up."""
        if (grant := await self._backend.read(sessions.find, kind, secret)) is None:
            return None
        if not (grant.tenant and grant.actor):
            return Identity(secret, grant, None)
        with suppress(Forbidden):
            return Identity(secret, grant, await self._person(grant.tenant, grant.actor))
        await self.end(secret)  # For good, even if the person is made active again.
        return None

    async def begin(self, grant: Grant) -> str:
        """Open a session, and give its secret."""
        lifetime = GROUP_LIFETIME if grant.is_from_groups else SESSION_LIFETIME
        return await self._backend.write(sessions.issue, "session", grant, lifetime)

    async def redeem(self, link: Identity) -> str | None:
        """Trade a link for a session's secret, unless somebody just did."""

        def trade(conn: Connection) -> str | None:
            if not sessions.end(conn, link.secret):
                return None
            return sessions.issue(conn, "session", link.grant, SESSION_LIFETIME)

        return await self._backend.write(trade)

    async def addressee(self, token: str) -> Person | None:
        """Whom the mail with this token was for, if they can be sent a code."""
        settings = self._backend.settings
        if settings.sign_in_url or settings.oidc_issuer:  # Or a code would skip a second factor.
            return None
        found = await self.identify("addressee", token)
        return found.person if found else None

    async def ask_code(self, token: str) -> str:
        """Have a code mailed to a mail's addressee. Gives the secret for the browser that asks."""
        grant = await self._backend.read(sessions.find, "addressee", token)
        if not (grant and grant.tenant and (person := await self.addressee(token))):
            raise Forbidden(_("no code can be sent for this link; use your company's application"))
        await self._backend.write(codes.ask, grant.tenant, person.id, browser := token_urlsafe(32))
        return browser

    async def redeem_code(self, browser: str, typed: str) -> Grant:
        """What a code gives, once, in the browser that asked. Each call uses one of its tries."""
        if request := await self._backend.write(codes.use_a_try, browser):
            with suppress(Forbidden):
                person = await self._person(request.tenant, request.person)
                hashed = request.hash_of("".join(typed.split()), person.email or "")
                is_right = compare_digest(hashed, request.code_hash or "")
                if is_right and await self._backend.write(codes.redeem, request):
                    return Grant(frozenset({Scope.APPROVALS}), None, request.tenant, person.id)
        raise Forbidden(
            _(
                "this code is wrong or no longer works: a code lasts {minutes} minutes and "
                "{tries} tries, in the browser that asked for it",
                minutes=codes.LIFETIME_SECONDS // 60,
                tries=codes.TRIES,
            ),
            code="wrong_code",
        )

    async def end(self, secret: str) -> None:
        await self._backend.write(sessions.end, secret)

    async def _person(self, tenant: str, actor: str) -> Person:
        return await _People(self._backend, self._directory, tenant).active(actor)


def _check_tenant(key: ApiKey, tenant: str) -> str:
    if key.tenant not in (None, checked_id(tenant, "tenant")):
        raise Forbidden(_("this key is bound to another tenant"), code="wrong_tenant")
    return tenant
