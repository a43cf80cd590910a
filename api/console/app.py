"""Assembles the web console, an application of its own whose errors are pages."""

import re

from fastapi import Depends, FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from fastapi.responses import RedirectResponse
from fastapi.staticfiles import StaticFiles
from starlette.datastructures import Headers
from starlette.exceptions import HTTPException
from starlette.types import Receive, Scope, Send

from ecluse.api.auth import without_other_pipelines
from ecluse.api.console import sign_in, single_sign_on
from ecluse.api.console.access import OtherSession
from ecluse.api.console.approvals import (
    absences,
    actions,
    files,
    inbox,
    lists,
    new_request,
    report,
    requests,
    stuck,
)
from ecluse.api.console.pipelines import (
    bulk,
    dead_letters,
    limits,
    messages,
    pipelines,
    schedules,
    search,
)
from ecluse.api.console.provider import Provider
from ecluse.api.console.set_up import (
    calendars,
    changes,
    circuits,
    departments,
    importing,
    people,
    rates,
)
from ecluse.api.console.visit import Visit
from ecluse.api.prefix import prefix_of
from ecluse.api.problems import status_of
from ecluse.api.queries import refuse_unknown_parameters
from ecluse.client.clients import AsyncClient
from ecluse.errors import EcluseError, Forbidden, NotFound, Unauthorized, invalid
from ecluse.language.texts import LANGUAGES, _, speaking
from ecluse.operations.sign_in import CONSOLE

APPROVAL_ROUTERS = [
    pages.router
    for pages in (
        *(inbox, lists, new_request, requests, files, actions, absences, stuck, report),
        *(people, departments, calendars, rates, importing, changes, circuits),
    )
]
_PIPELINE_ROUTERS = [
    pipelines.router,
    limits.router,
    schedules.router,
    dead_letters.router,
    search.router,
    bulk.router,
    messages.router,
]


def create_console(client: AsyncClient) -> FastAPI:
    """Make the application that has the console's pages."""
    console = FastAPI(openapi_url=None)
    console.state.client = client
    console.mount("/static", StaticFiles(packages=[(__package__, "static")]))
    for router in (*APPROVAL_ROUTERS, *_PIPELINE_ROUTERS):
        console.include_router(router, dependencies=[Depends(refuse_unknown_parameters)])
    for linked in (sign_in.router, requests.linked):  # Mail services add parameters to links.
        console.include_router(linked)
    if client.backend.settings.oidc_issuer:
        client.sign_in.check_claim()
        console.state.provider = Provider(client.backend.settings)
        console.include_router(single_sign_on.router)
    for kind in (EcluseError, RequestValidationError, HTTPException, Exception):
        console.add_exception_handler(kind, _error_page)
    return console


def add_console(api: FastAPI, client: AsyncClient) -> None:
    """Serve the console's pages beside the API's routes."""
    console = create_console(client)

    @api.get("/", include_in_schema=False)
    @api.get(CONSOLE, include_in_schema=False)
    async def enter(request: Request) -> Response:
        return RedirectResponse(f"{prefix_of(request)}{CONSOLE}/")

    async def in_the_browsers_language(scope: Scope, receive: Receive, send: Send) -> None:
        asked = re.findall(r"(?:^|,)\s*(\w+)", Headers(scope=scope).get("accept-language", ""))
        with speaking(next((code for code in map(str.lower, asked) if code in LANGUAGES), None)):
            await console(scope, receive, send)

    api.mount(CONSOLE, in_the_browsers_language)


async def _error_page(request: Request, error: Exception) -> Response:
    visit: Visit = getattr(request.state, "visit", None) or Visit(request)
    if isinstance(error, Unauthorized | OtherSession) and "once" in visit.form:
        return await visit.render("held.html", status=status_of(error))
    is_kept_out = isinstance(error, Unauthorized | Forbidden) and not visit.identity
    if is_kept_out and (way := single_sign_on.renewal(visit)):
        return way
    if isinstance(error, Unauthorized):
        return await sign_in.invite(visit, visit.path_to_resume, 401)
    if isinstance(error, RequestValidationError):
        error = invalid([fault | {"loc": fault["loc"][1:2]} for fault in error.errors()])
    elif isinstance(error, HTTPException):
        refusal = NotFound(_("no page has this address"))
        return await visit.render("error.html", status=error.status_code, error=refusal)
    elif isinstance(error, NotFound):
        error = without_other_pipelines(error, visit.key)
    if not isinstance(error, EcluseError):
        error = EcluseError(
            _("this is not your doing, and an administrator can find the cause in the server's log")
        )
    return await visit.render("error.html", status=status_of(error), error=error)
