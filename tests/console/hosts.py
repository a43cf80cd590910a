"""Teams' own web applications, with Écluse inside."""

import threading
from contextlib import contextmanager

import uvicorn
from django.conf import settings
from django.core.asgi import get_asgi_application
from django.http import HttpResponse
from django.urls import path
from fastapi import FastAPI
from starlette.applications import Starlette
from starlette.responses import PlainTextResponse
from starlette.routing import Mount

from tests.servers import eventually

urlpatterns = [path("hello", lambda request: HttpResponse("Hello"))]


def in_fastapi(prefix, ecluse):
    api = FastAPI()
    api.get("/hello")(lambda: PlainTextResponse("Hello"))
    api.mount(prefix, ecluse)
    return api


def in_django(prefix, ecluse):
    if not settings.configured:
        settings.configure(LOGGING_CONFIG=None)
    settings.ROOT_URLCONF, settings.ALLOWED_HOSTS = __name__, ["127.0.0.1"]
    return Starlette(routes=[Mount(prefix, ecluse), Mount("/", get_asgi_application())])


def behind_proxy(prefix, ecluse):
    """It removes the prefix, and leaves no trace of it."""

    async def proxy(scope, receive, send):
        if not scope["path"].startswith(f"{prefix}/"):
            return await PlainTextResponse("Hello")(scope, receive, send)
        return await ecluse(scope | {"path": scope["path"].removeprefix(prefix)}, receive, send)

    return proxy


@contextmanager
def served(application, port):
    server = uvicorn.Server(uvicorn.Config(application, port=port, log_config=None, lifespan="off"))
    thread = threading.Thread(target=server.run)
    thread.start()
    try:
        eventually(lambda: server.started)
        yield
    finally:
        server.should_exit = True
        thread.join()
