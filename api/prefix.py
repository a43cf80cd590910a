"""Serving under a path prefix: a mount's, or a proxy's."""

from urllib.parse import quote, unquote, urlsplit

from starlette.requests import Request
from starlette.types import ASGIApp, Receive, Scope, Send


class Prefix:
    """Makes each request's path the one that its browser sees.

    A proxy removes its prefix without a word, so only the public `url` tells of it.
    """

    def __init__(self, app: ASGIApp, url: str) -> None:
        self._app, self._public = app, unquote(urlsplit(url).path).rstrip("/")

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "http":
            mount = scope.get("root_path", "")
            prefix = self._public or mount
            path = prefix + scope["path"].removeprefix(mount)
            scope.update(path=path, root_path=prefix, app_root_path=prefix)
        await self._app(scope, receive, send)


def prefix_of(request: Request) -> str:
    """What every link's path begins with. Empty at the root of a host."""
    return quote(request.scope.get("app_root_path", ""))


def public_url(request: Request) -> str:
    """`ECLUSE_URL`, or without it the address at which this request found the API."""
    settings = request.app.state.client.backend.settings
    url: str = settings.url if "url" in settings.model_fields_set else str(request.base_url)
    return url.rstrip("/")
