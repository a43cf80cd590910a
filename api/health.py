"""Liveness and readiness, for the API and for workers."""

from collections.abc import Awaitable, Callable

from fastapi import APIRouter

from ecluse.api.problems import documented

Check = Callable[[], Awaitable[object]]


def health_routes(alive: Check | None, ready: Check) -> APIRouter:
    """Each check raises `Unavailable` with its reason."""
    router = APIRouter(tags=["health"], responses=documented(503))

    @router.get("/healthz")
    async def healthz() -> dict[str, str]:
        """Fails when the process should be restarted."""
        if alive:
            await alive()
        return {"status": "ok"}

    @router.get("/readyz")
    async def readyz() -> dict[str, str]:
        """Fails while the process cannot do its work."""
        await ready()
        return {"status": "ok"}

    return router
