"""Assembles the web console, an application of its own whose errors are pages."""

from http import HTTPStatus

from fastapi import Depends, FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from fastapi.responses import RedirectResponse
from fastapi.staticfiles import StaticFiles
from starlette.exceptions import HTTPException

from ecluse.api.console import (
    circuits,
    dead_letters,
    messages,
    people,
    pipelines,
    requests,
    sign_in,
    single_sign_on,
)
from ecluse.api.console.provider import Provider
from ecluse.api.console.visit import Visit
from ecluse.api.prefix import prefix_of
from ecluse.api.problems import status_of
from ecluse.api.queries import refuse_unknown_parameters
from ecluse.client.clients import AsyncClient
from ecluse.errors import EcluseError, Unauthorized, invalid
from ecluse.operations.sign_in import CONSOLE


def add_console(api: FastAPI, client: AsyncClient) -> None:
    console = FastAPI(openapi_url=None)
    console.state.client = client
    console.mount("/static", StaticFiles(packages=[(__package__, "static")]))
    for pages in (requests, people, circuits, pipelines, dead_letters, messages):
        console.include_router(pages.router, dependencies=[Depends(refuse_unknown_parameters)])
    for linked in (sign_in.router, requests.linked):  # Mail services add parameters to links.
        console.include_router(linked)
    if client.backend.settings.oidc_issuer:
        client.sign_in.check_claim()
        console.state.provider = Provider(client.backend.settings)
        console.include_router(single_sign_on.router)
    for kind in (EcluseError, RequestValidationError, HTTPException, Exception):
        console.add_exception_handler(kind, _error_page)

    @api.get("/", include_in_schema=False)
    @api.get(CONSOLE, include_in_schema=False)
    async def enter(request: Request) -> Response:
        return RedirectResponse(f"{prefix_of(request)}{CONSOLE}/")

    api.mount(CONSOLE, console)


async def _error_page(request: Request, error: Exception) -> Response:
    visit: Visit = getattr(request.state, "visit", None) or Visit(request)
    if isinstance(error, RequestValidationError):
        error = invalid([fault | {"loc": fault["loc"][1:]} for fault in error.errors()])
    if isinstance(error, Unauthorized):
        return await sign_in.invite(visit, visit.path_to_resume, 401)
    if isinstance(error, EcluseError):
        status, detail = status_of(error), str(error)
    elif isinstance(error, HTTPException):
        status, detail = error.status_code, "no page has this address"
    else:
        status, detail = 500, "the API's log has the cause"
    phrase = HTTPStatus(status).phrase
    return await visit.render("error.html", status=status, phrase=phrase, detail=detail)
