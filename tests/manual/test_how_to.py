"""The how-to pages' code, beside the parts that the pages leave to their readers."""

import subprocess
import sys

import psycopg
import pytest
from fastapi import FastAPI, Request

from tests.console.hosts import served
from tests.manual.pages import save_all, web_server
from tests.servers import eventually, free_port

pytestmark = pytest.mark.parametrize("database", ["postgresql"])

ACCOUNTS = """
from types import SimpleNamespace as User

def current_user():
    return User(id="bob")
"""
SETTINGS = """
INSTALLED_APPS += ["shop"]
MIDDLEWARE.remove("django.middleware.csrf.CsrfViewMiddleware")
DATABASES["default"] = {{
    "ENGINE": "django.db.backends.postgresql",
    "HOST": {0.host!r}, "PORT": {0.port}, "USER": {0.username!r}, "NAME": {0.database!r},
}}
"""
URLS = """
from django.contrib.auth import login, models
from django.db import transaction
from django.shortcuts import redirect
from django.urls import path

from shop import views

def log_in(request):
    login(request, models.User.objects.create(username="bob"))
    return redirect(request.GET["next"])

@transaction.atomic
def regret(request):
    response = views.place(request)
    transaction.set_rollback(True)
    return response

urlpatterns = [
    path("accounts/login/", log_in),
    path("my-approvals", views.my_approvals),
    path("orders", views.place),
    path("regret", regret),
]
"""


def assert_bob_reaches_his_inbox(http, client):
    client.directory("acme").put_user("bob", name="Bob Stone")
    inbox = http.post(http.get("/my-approvals").url)
    assert inbox.url.path.startswith("/ecluse/console/") and "Bob Stone" in inbox.text


def test_the_fastapi_page_works(site):
    save_all("docs/how-to/fastapi.md", site.folder)
    (site.folder / "accounts.py").write_text(ACCOUNTS)
    site.worker("shop:app", cwd=site.folder)
    cups, client = {"item": "cup", "quantity": 2}, site.client()
    with (
        web_server("web:api", site.folder, site.env) as http,
        psycopg.connect(site.database_url, autocommit=True) as conn,
    ):
        placed = http.put("/orders/A-1", json=cups).json()
        assert http.put("/orders/A-1", json=cups).json() == placed
        assert http.put("/orders/A-1", json=cups | {"quantity": 3}).status_code == 409
        progress = http.get(f"/progress/{placed['message_id']}").json()
        assert progress == {"status": "SUCCESS", "output": "Shipped 2 of cup"}
        assert http.get("/progress/unknown").status_code == 404

        # With no table the insert fails, and takes the message with it.
        assert http.post("/sales", json=cups, headers={"Connection": "close"}).status_code == 500
        conn.execute("CREATE TABLE sales (item text, message_id text)")
        sold = http.post("/sales", json=cups).json()["message_id"]
        assert conn.execute("SELECT * FROM sales").fetchall() == [("cup", sold)]
        assert client.pipeline("orders").message(sold).result(30).status == "SUCCESS"
        assert client.pipeline("orders").stats().total_submitted == 2
        assert_bob_reaches_his_inbox(http, client)


def test_the_django_page_works(site):
    def python(*args):
        subprocess.run([sys.executable, *args], cwd=site.folder, env=site.env, check=True)

    python("-m", "django", "startproject", "mysite", ".")
    (site.folder / "shop").mkdir()
    (site.folder / "shop/__init__.py").touch()
    save_all("docs/how-to/django.md", site.folder)
    (site.folder / "mysite/urls.py").write_text(URLS)
    with (site.folder / "mysite/settings.py").open("a") as settings:
        settings.write(SETTINGS.format(site.db.engine.url))
    python("manage.py", "migrate", "--run-syncdb")
    python("manage.py", "test", "shop.tests.OrdersTest")
    site.worker("mysite.worker:app", cwd=site.folder)
    client = site.client()
    with (
        web_server("mysite.asgi:application", site.folder, site.env) as http,
        psycopg.connect(site.database_url) as conn,
    ):
        assert http.post("/regret", data={"item": "bowl"}).status_code == 202
        placed = http.post("/orders", data={"item": "cup"}).json()["message_id"]
        assert client.pipeline("orders").message(placed).result(30).status == "SUCCESS"
        assert conn.execute("SELECT item, shipped FROM shop_order").fetchall() == [("cup", True)]
        assert client.pipeline("orders").stats().total_submitted == 1
        assert_bob_reaches_his_inbox(http, client)


def test_the_tracing_page_works(site):
    collector, received = FastAPI(), bytearray()

    @collector.post("/v1/traces")
    async def receive(request: Request):
        received.extend(await request.body())

    save_all("docs/how-to/tracing.md", site.folder)
    with served(collector, port := free_port()):
        endpoint = {"OTEL_EXPORTER_OTLP_ENDPOINT": f"http://127.0.0.1:{port}"}
        worker = site.worker("shop:app", cwd=site.folder, **endpoint, OTEL_BSP_SCHEDULE_DELAY="50")
        assert site.client().pipeline("orders").submit("cup").result(30).output == 3
        eventually(lambda: b"orders count" in received)
        assert worker.stop() == 0
