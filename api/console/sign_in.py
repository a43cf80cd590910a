"""Signing in, with a link or an API key, and signing out."""

from typing import Annotated

from fastapi import APIRouter, Query, Response

from ecluse.api.console.access import Anyone, Leaving
from ecluse.api.console.visit import COOKIES, KEY_COOKIE, PERSON_COOKIE, Visit
from ecluse.auth.keys import Scope
from ecluse.auth.sessions import Grant
from ecluse.operations.sign_in import CONSOLE, SESSION_LIFETIME

router = APIRouter()

Onward = Annotated[str, Query(alias="next")]


@router.get("/")
async def home(visit: Anyone) -> Response:
    if not visit.identities:
        return visit.redirect("/sign-in")
    return visit.redirect(_home(visit.identities[0].grant))


@router.get("/sign-in")
async def sign_in_page(visit: Anyone, onward: Onward = "") -> Response:
    return await visit.render("sign_in.html", onward=onward)


@router.post("/sign-in")
async def sign_in_with_key(visit: Anyone, onward: Onward = "") -> Response:
    with visit.keeping_form():
        sign_in = visit.client.sign_in
        grant = await sign_in.operator_grant(visit.form.get("key", ""), visit.typed("tenant"))
        return await _enter(visit, grant, await sign_in.begin(grant), onward)
    return await sign_in_page(visit, onward)


@router.api_route("/sign-in/{secret}", methods=["GET", "HEAD"])
async def link_page(visit: Anyone, secret: str, onward: Onward = "") -> Response:
    """Only asks: mail scanners open links too."""
    link = await visit.client.sign_in.identify("link", secret)
    # Someone who is signed in goes straight from an e-mail, however old, to its request.
    people = [one.grant for one in visit.identities if one.person]
    if (path := _inside(onward)) and people and (link is None or people[0].covers(link.grant)):
        return visit.redirect(path)
    if link:
        return await visit.render("link.html", link=link)
    return await visit.render("sign_in.html", status=410, onward=onward)


@router.post("/sign-in/{secret}")
async def use_link(visit: Anyone, secret: str, onward: Onward = "") -> Response:
    link = await visit.client.sign_in.identify("link", secret)
    if link and (session := await visit.client.sign_in.redeem(link)):
        return await _enter(visit, link.grant, session, onward)
    return await link_page(visit, secret, onward)


@router.post("/sign-out")
async def sign_out(visit: Leaving) -> Response:
    for secret in filter(None, map(visit.request.cookies.get, COOKIES)):
        await visit.client.sign_in.end(secret)
    response = visit.redirect("/sign-in", "You are signed out.")
    for cookie in COOKIES:
        visit.set_cookie(response, cookie, "", 0)
    return response


async def _enter(visit: Visit, grant: Grant, session: str, onward: str) -> Response:
    cookie = PERSON_COOKIE if grant.actor else KEY_COOKIE
    if replaced := visit.request.cookies.get(cookie):
        await visit.client.sign_in.end(replaced)
    response = visit.redirect(_inside(onward) or _home(grant))
    visit.set_cookie(response, cookie, session, int(SESSION_LIFETIME.total_seconds()))
    return response


def _home(grant: Grant) -> str:
    if grant.actor:
        return "/inbox"
    return "/pipelines" if Scope.PIPELINES_ADMIN in grant.scopes else "/all-requests"


def _inside(path: str) -> str | None:
    """Nobody is sent on to another site."""
    return path.removeprefix(CONSOLE) if path.startswith(f"{CONSOLE}/") else None
