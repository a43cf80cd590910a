"""The API, as the daily commands call it."""

import json
import weakref
from collections.abc import Iterator
from contextlib import contextmanager
from decimal import Decimal
from typing import Any, BinaryIO
from urllib.parse import quote

import httpx
import typer

from ecluse.approvals.model.data import write_json
from ecluse.errors import EcluseError, Invalid, Unauthorized, Unavailable
from ecluse.settings import load_settings
from ecluse.values import MAX_PAGE


class Remote:
    """Calls the HTTP API, and raises each refusal as an `EcluseError` with its code and members."""

    def __init__(self, tenant: str | None = None, actor: str | None = None) -> None:
        settings = load_settings()
        if not settings.api_key:
            raise Unauthorized("ECLUSE_API_KEY is not set and this folder has no .ecluse/env")
        headers = {
            "Authorization": f"Bearer {settings.api_key.strip()}",
            "Ecluse-Tenant": tenant,
            "Ecluse-Actor": actor,
        }
        if not all(value.isprintable() for value in headers.values() if value):
            raise Invalid("the key, the tenant or the actor holds a control character; remove it")
        try:
            self._http = httpx.Client(
                base_url=settings.url,
                headers={name.encode(): value.encode() for name, value in headers.items() if value},
                timeout=httpx.Timeout(330, connect=5),
            )
        except httpx.InvalidURL as error:
            raise Invalid(f"ECLUSE_URL is not a URL ({error})") from None
        self._url = settings.url
        weakref.finalize(self, self._http.close)

    def call(
        self,
        method: str,
        path: str,
        *names: object,
        params: Any = None,
        json: Any = None,
        once: str | None = None,
    ) -> Any:
        """The answer's JSON. `names` fill the `{}` of `path`. Parameters of None are left out.

        `once` is an idempotency key.
        """
        with self._reaching():
            response = self._http.request(
                method,
                path.format(*map(_segment, names)),
                params=_given(params or {}),
                headers=_given({"Idempotency-Key": once}),
                content=json if json is None or isinstance(json, bytes) else _encoded(json),
            )
        return self._answer(response)

    def items(
        self, path: str, *names: object, limit: int, body: Any = None, **filters: Any
    ) -> list[Any]:
        """Up to `limit` items of a list, from as many pages as that takes. A `body` is posted."""
        items: list[Any] = []
        after = None
        while len(items) < limit:
            paging = {"limit": min(limit - len(items), MAX_PAGE), "after": after}
            if body is None:
                page = self.call("GET", path, *names, params=filters | paging)
            else:
                page = self.call("POST", path, *names, json=body | paging)
            items += page["items"]
            if (after := page["next"]) is None:
                return items
        typer.echo(f"These are the first {limit:,}; raise --limit to see more.", err=True)
        return items

    def download(self, path: str, *names: object, params: dict[str, Any], file: BinaryIO) -> None:
        """Copy an answer to `file` as it comes."""
        path = path.format(*map(_segment, names))
        with self._reaching(), self._http.stream("GET", path, params=_given(params)) as response:
            if not response.is_success:
                response.read()
                self._answer(response)
            file.writelines(response.iter_bytes())

    @contextmanager
    def _reaching(self) -> Iterator[None]:
        try:
            yield
        except httpx.TransportError as error:
            raise Unavailable(
                f"cannot reach the API at {self._url} ({error}); start it or set ECLUSE_URL"
            ) from None

    def _answer(self, response: httpx.Response) -> Any:
        kind = response.headers.get("content-type")
        if kind == "application/problem+json":
            problem = response.json()
            detail = problem.pop("detail")
            for option in ("tenant", "actor"):
                detail = detail.replace(
                    f"in the Ecluse-{option.title()} header", f"with --{option}"
                )
            raise EcluseError(detail, **problem)
        if response.status_code == 204:
            return None
        if not response.is_success or kind != "application/json":
            raise Unavailable(f"{self._url} answered {response.status_code}; is it Écluse's API?")
        return json.loads(response.content, parse_float=Decimal)


def _encoded(value: Any) -> bytes:
    """A lone surrogate goes as its escape, for the API to refuse by name."""
    return write_json(value).encode(errors="backslashreplace")


def _given(params: dict[str, Any]) -> dict[str, Any]:
    return {name: value for name, value in params.items() if value is not None}


def _segment(name: object) -> str:
    # An id of "." must not turn one dead letter's path into the whole queue's.
    return quote(str(name), safe="", errors="backslashreplace").replace(".", "%2E")
