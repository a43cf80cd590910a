"""Signing in through the company's OpenID Connect provider."""

import logging
from urllib.parse import parse_qsl, urlencode

from fastapi import APIRouter, Response

from ecluse.api.console.access import Anyone
from ecluse.api.console.provider import Account, Provider
from ecluse.api.console.sign_in import Onward, door, enter, give_session, tenant_sought
from ecluse.api.console.visit import KEY_COOKIE, Visit
from ecluse.api.prefix import public_url
from ecluse.auth.keys import hash_secret
from ecluse.auth.sessions import Grant
from ecluse.errors import EcluseError, Forbidden
from ecluse.language.texts import _
from ecluse.operations.sign_in import CONSOLE

log = logging.getLogger("ecluse")

router = APIRouter()

_CALLBACK = "/oidc/callback"
_PATIENCE_SECONDS = 15 * 60


@router.get("/oidc")
async def leave(visit: Anyone, onward: Onward = "", tenant: str = "") -> Response:
    """The browser keeps what its return is checked against, so any API process can take it."""
    with visit.keeping_form():
        flow = await _provider(visit).begin(_callback(visit))
        response = visit.leave_for(flow.pop("url"))
        kept = flow | {"next": onward, "tenant": await tenant_sought(visit, onward) or tenant}
        visit.set_cookie(response, _cookie(flow["state"]), urlencode(kept), _PATIENCE_SECONDS)
        return response
    return await door(visit, onward)


@router.get(_CALLBACK)
async def come_back(
    visit: Anyone, state: str = "", code: str = "", error: str = "", error_description: str = ""
) -> Response:
    kept = dict(parse_qsl(visit.request.cookies.get(_cookie(state), "")))
    onward, response = kept.get("next", ""), None
    with visit.keeping_form():
        if not code:
            answer = error[:100], error_description[:500]
            log.warning("single sign-on failed: the provider answered %r: %r", *answer)
            raise Forbidden(_("your company's sign-in page did not let you through"))
        if not state or kept.get("state") != state:
            log.warning("single sign-on failed: the browser sent no cookie of this attempt")
            raise Forbidden(
                _("this sign-in took too long, or began in another browser; start again")
            )
        account = await _provider(visit).identify(_callback(visit), code, kept)
        sign_in = visit.client.sign_in
        for earlier in visit.identities:  # What groups gave before must not outlast a new answer.
            if earlier.grant.is_from_groups:
                await sign_in.end(earlier.secret)
        grant, *others = await _grants(visit, account, kept.get("tenant"))
        response = await enter(visit, grant, await sign_in.begin(grant), onward)
        for other in others:
            await give_session(visit, response, other, await sign_in.begin(other))
    response = response or await door(visit, onward)
    visit.set_cookie(response, _cookie(state), "", 0)
    return response


def renewal(visit: Visit) -> Response | None:
    """Return the way through the provider, for a browser whose operator's session has lapsed."""
    settings, request = visit.client.backend.settings, visit.request
    secret = request.cookies.get(KEY_COOKIE)
    has_lapsed = secret and all(one.secret != secret for one in visit.identities)
    has_groups = settings.oidc_issuer and (settings.oidc_operators or settings.oidc_viewers)
    # A page that updates itself cannot follow a redirect to another site.
    is_opened = request.headers.get("sec-fetch-mode", "navigate") == "navigate"
    if not (has_lapsed and has_groups and is_opened and request.method == "GET"):
        return None
    response = visit.redirect(f"/oidc?{urlencode({'next': visit.path_to_resume})}")
    visit.set_cookie(response, KEY_COOKIE, "", 0)  # So that a refusal does not lead round again.
    return response


async def _grants(visit: Visit, account: Account, tenant: str | None) -> list[Grant]:
    """Return what an account gets: as a person of a tenant, as an operator, or as both.

    An operator need not be in any directory, and gets in while the directory is down.
    """
    sign_in = visit.client.sign_in
    operator = sign_in.group_grant(*account)
    try:
        person = await sign_in.claimed_grant(account.name, tenant)
    except EcluseError as refusal:
        if operator and refusal.code != "several_tenants":
            return [operator]
        cause = f"{refusal.code}: {refusal}"
        log.warning(
            "single sign-on refused %r: %s (groups: %r)", account.name, cause, account.groups
        )
        raise
    return [person, operator] if operator else [person]


def _provider(visit: Visit) -> Provider:
    provider: Provider = visit.request.app.state.provider
    return provider


def _callback(visit: Visit) -> str:
    return f"{public_url(visit.request)}{CONSOLE}{_CALLBACK}"


def _cookie(state: str) -> str:
    """One for each attempt, so that two tabs can sign in at once."""
    return f"ecluse_oidc_{hash_secret(state)[:12]}"
