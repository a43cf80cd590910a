"""An OpenID Connect provider on this machine, which insists on PKCE and the client's secret.

`PUT /users/{sub}` sets a user's claims, and posting `sub` to the sign-in page signs them in.
"""

import secrets
import time
from base64 import b64encode
from contextlib import contextmanager

from authlib.oauth2.rfc7636 import create_s256_code_challenge
from fastapi import FastAPI, Request
from fastapi.responses import HTMLResponse, RedirectResponse
from joserfc import jwt
from joserfc.jwk import KeySet, RSAKey
from starlette.datastructures import URL

from tests.console.hosts import served
from tests.servers import free_port

CLIENT_ID, CLIENT_SECRET = "ecluse", "secret"


@contextmanager
def running_provider():
    """Gives its issuer."""
    port = free_port()
    with served(_provider(issuer := f"http://127.0.0.1:{port}"), port):
        yield issuer


def _provider(issuer):
    api, key, users, grants = FastAPI(), RSAKey.generate_key(auto_kid=True), {}, {}

    @api.get("/.well-known/openid-configuration")
    def configuration():
        endpoints = {f"{name}_endpoint": name for name in ("authorization", "token", "userinfo")}
        urls = {field: f"{issuer}/{name}" for field, name in endpoints.items()}
        return {"issuer": issuer, "jwks_uri": f"{issuer}/keys", **urls}

    @api.get("/keys")
    def keys():
        return KeySet([key]).as_dict(private=False)

    @api.put("/users/{sub}")
    def set_user(sub: str, claims: dict):
        users[sub] = claims

    @api.get("/authorization")
    def ask():
        return HTMLResponse('<form method="post"><input name="sub"><button>Sign in</button></form>')

    @api.post("/authorization")
    async def authorize(request: Request):
        asked, sub = request.query_params, (await request.form()).get("sub")
        grants[code := secrets.token_urlsafe()] = asked, sub
        answer = {"code": code} if sub else {"error": "access_denied"}
        back = URL(asked["redirect_uri"]).include_query_params(state=asked["state"], **answer)
        return RedirectResponse(str(back), 303)

    @api.post("/token")
    async def token(request: Request):
        form, credentials = await request.form(), f"{CLIENT_ID}:{CLIENT_SECRET}".encode()
        asked, sub = grants.pop(form["code"])
        assert request.headers["authorization"] == f"Basic {b64encode(credentials).decode()}"
        assert create_s256_code_challenge(form["code_verifier"]) == asked["code_challenge"]
        assert form["redirect_uri"] == asked["redirect_uri"]
        claims = {"iss": issuer, "aud": CLIENT_ID, "sub": sub, "nonce": asked["nonce"]}
        claims |= {"iat": int(time.time()), "exp": int(time.time()) + 60}
        claims |= users.get(sub, {}).get("id_token", {})
        signed = jwt.encode({"alg": "RS256", "kid": key.kid}, claims, key)
        return {"token_type": "Bearer", "access_token": sub, "id_token": signed}

    @api.get("/userinfo")
    def user_info(request: Request):
        sub = request.headers["authorization"].removeprefix("Bearer ")
        return {"sub": sub} | users.get(sub, {})

    return api
