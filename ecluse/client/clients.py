"""The two clients. They talk straight to the database and Temporal: for trusted code only."""

import asyncio
from typing import Self

from ecluse.app import App
from ecluse.client.backend import Backend, BlockingBackend
from ecluse.settings import load_settings


class AsyncClient:
    """Pass `app` when it has its own directory, or to have payloads checked by pipeline name."""

    _backend_type = Backend

    def __init__(
        self,
        app: App | None = None,
        *,
        database_url: str | None = None,
        temporal_address: str | None = None,
    ) -> None:
        settings = load_settings(database_url=database_url, temporal_address=temporal_address)
        self.app = app or App()
        self.backend = self._backend_type(settings)

    async def close(self) -> None:
        await asyncio.to_thread(self.backend.close)

    async def __aenter__(self) -> Self:
        return self

    async def __aexit__(self, *_: object) -> None:
        await self.close()


class _InlineClient(AsyncClient):
    _backend_type = BlockingBackend


class Client:
    """`AsyncClient` for blocking code. Threads may share it."""

    def __init__(
        self,
        app: App | None = None,
        *,
        database_url: str | None = None,
        temporal_address: str | None = None,
    ) -> None:
        self._client = _InlineClient(
            app, database_url=database_url, temporal_address=temporal_address
        )

    def close(self) -> None:
        self._client.backend.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()
