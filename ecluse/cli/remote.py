"""The API, as the daily commands call it."""

from typing import Any

import httpx

from ecluse.errors import EcluseError, Unauthorized, Unavailable
from ecluse.settings import load_settings


class Remote:
    """Raises each problem as an `EcluseError` with the problem's code and members."""

    def __init__(self, tenant: str | None = None, actor: str | None = None) -> None:
        settings = load_settings()
        if not settings.api_key:
            raise Unauthorized("ECLUSE_API_KEY is not set and this folder has no .ecluse/env")
        headers = {
            "Authorization": f"Bearer {settings.api_key.strip()}",
            "Ecluse-Tenant": tenant,
            "Ecluse-Actor": actor,
        }
        self._url = settings.url
        self._http = httpx.Client(
            base_url=settings.url,
            headers={name.encode(): value.encode() for name, value in headers.items() if value},
            timeout=httpx.Timeout(120, connect=5),
        )

    def call(self, method: str, path: str, **options: Any) -> Any:
        """The answer's JSON. `options` are those of `httpx.request`."""
        try:
            response = self._http.request(method, path, **options)
        except httpx.TransportError as error:
            raise Unavailable(
                f"cannot reach the API at {self._url} ({error}); start it or set ECLUSE_URL"
            ) from None
        if response.headers.get("content-type") == "application/problem+json":
            problem = response.json()
            raise EcluseError(problem.pop("detail"), **problem)
        if not response.is_success:
            raise Unavailable(f"{self._url} answered {response.status_code}; is it Écluse's API?")
        return response.json() if response.content else None
