"""The OpenID Connect provider: the code flow, with PKCE."""

import logging
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from typing import Any

from ecluse.errors import Unavailable
from ecluse.language.texts import _
from ecluse.settings import Settings

log = logging.getLogger("ecluse")

_ANSWER_SECONDS = 10


class Provider:
    """Authlib finds its endpoints and keys, and checks its tokens."""

    def __init__(self, settings: Settings) -> None:
        from authlib.integrations.starlette_client import OAuth  # Slow to import.

        issuer = str(settings.oidc_issuer).rstrip("/")
        self._claim = settings.oidc_claim
        self._client = OAuth().register(
            "provider",
            client_id=settings.oidc_client_id,
            client_secret=settings.oidc_client_secret,
            server_metadata_url=f"{issuer}/.well-known/openid-configuration",
            client_kwargs={
                "scope": "openid email profile",
                "code_challenge_method": "S256",
                "timeout": _ANSWER_SECONDS,
            },
        )

    async def begin(self, callback: str) -> dict[str, str]:
        """The `url` to send a browser to, and the `state`, `nonce` and `code_verifier` to keep."""
        with _asking():
            return await self._client.create_authorization_url(callback)

    async def claims(self, callback: str, code: str, kept: Mapping[str, str]) -> dict[str, Any]:
        """What it vouches for, about the person who came back with this code."""
        with _asking():
            token = await self._client.fetch_access_token(
                callback, code=code, code_verifier=kept["code_verifier"]
            )
            claims = token["userinfo"] = await self._client.parse_id_token(token, kept["nonce"])
            if claims is None:
                raise ValueError("it sent no ID token")
            # Some providers keep the ID token short.
            wanted = {self._claim, "email_verified"} if self._claim == "email" else {self._claim}
            if wanted - claims.keys():
                claims = await self._client.userinfo(token=token)
            return dict(claims)


@contextmanager
def _asking() -> Iterator[None]:
    try:
        yield
    except Exception as error:
        log.warning("single sign-on failed: %s: %s", type(error).__name__, error)
        raise Unavailable(
            _("single sign-on failed; try again, or ask an administrator to read the server's log"),
            code="provider_failed",
        ) from None
