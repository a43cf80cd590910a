"""Assembles the web console, an application of its own whose errors are pages."""

from http import HTTPStatus

from fastapi import FastAPI, Request, Response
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
)
from ecluse.api.console.visit import Visit
from ecluse.api.problems import status_of
from ecluse.client.clients import AsyncClient
from ecluse.errors import EcluseError, Unauthorized, invalid
from ecluse.operations.sign_in import CONSOLE


def add_console(api: FastAPI, client: AsyncClient) -> None:
    console = FastAPI(openapi_url=None)
    console.state.client = client
    console.mount("/static", StaticFiles(packages=[(__package__, "static")]))
    for pages in (sign_in, requests, people, circuits, pipelines, dead_letters, messages):
        console.include_router(pages.router)
    for kind in (EcluseError, RequestValidationError, HTTPException, Exception):
        console.add_exception_handler(kind, _error_page)

    @api.get("/", include_in_schema=False)
    @api.get(CONSOLE, include_in_schema=False)
    async def enter() -> Response:
        return RedirectResponse(f"{CONSOLE}/")

    api.mount(CONSOLE, console)


async def _error_page(request: Request, error: Exception) -> Response:
    visit: Visit = getattr(request.state, "visit", None) or Visit(request)
    if isinstance(error, RequestValidationError):
        error = invalid([fault | {"loc": fault["loc"][1:]} for fault in error.errors()])
    if isinstance(error, Unauthorized):
        return await visit.render("sign_in.html", status=401, onward=visit.path_to_resume)
    if isinstance(error, EcluseError):
        status, detail = status_of(error), str(error)
    elif isinstance(error, HTTPException):
        status, detail = error.status_code, "no page has this address"
    else:
        status, detail = 500, "the API's log has the cause"
    phrase = HTTPStatus(status).phrase
    return await visit.render("error.html", status=status, phrase=phrase, detail=detail)
