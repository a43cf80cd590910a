"""The API and the console within a team's own ASGI application."""

import asyncio
from contextlib import suppress
from contextvars import Context

from starlette.types import ASGIApp, Receive, Scope, Send

from ecluse.api.problems import problem
from ecluse.app import App
from ecluse.errors import EcluseError
from ecluse.runtime.api import open_api


def asgi(app: App | None = None) -> ASGIApp:
    """Make the API and the console into an ASGI application, to mount under any prefix.

    `app` is what `ecluse api APP` takes, and the settings are that command's too. It connects at
    its first request, and answers 503 while it cannot. It closes when its event loop does.
    """
    return _Embedded(app or App())


class _Embedded:
    """A mounted application gets no lifespan events, so a task of its own keeps it open."""

    def __init__(self, app: App) -> None:
        self._app = app
        self._keeper: asyncio.Task[None] | None = None
        self._api: asyncio.Future[ASGIApp]

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            return
        if self._keeper is None or self._keeper.done():
            self._api = asyncio.Future()
            self._keeper = asyncio.create_task(self._keep_open(), context=Context())
        try:
            api = await asyncio.shield(self._api)
        except EcluseError as error:
            api = problem(error)
        await api(scope, receive, send)

    async def _keep_open(self) -> None:
        try:
            async with open_api(self._app) as api:
                self._api.set_result(api)
                with suppress(asyncio.CancelledError):  # The loop is closing: leave in order.
                    await asyncio.Future()
        except Exception as error:
            if self._api.done():
                raise
            self._api.set_exception(error)
