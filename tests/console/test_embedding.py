"""The API and the console under a prefix of another application, or of a proxy."""

import re
from contextlib import contextmanager

import httpx
import pytest
from opentelemetry.sdk.trace import TracerProvider
from opentelemetry.sdk.trace.export import SimpleSpanProcessor
from opentelemetry.sdk.trace.export.in_memory_span_exporter import InMemorySpanExporter

from ecluse import App, asgi
from ecluse.api.telemetry import TELEMETRY
from ecluse.db.database import Database
from ecluse.db.migrate import migrate
from tests.approvals.apps import HrSystem
from tests.console.forms import Browser
from tests.console.hosts import behind_proxy, in_django, in_fastapi, served
from tests.servers import free_port


@pytest.fixture(scope="module")
def site(new_site):
    with new_site("sqlite") as site:
        site.worker()
        yield site


@pytest.fixture
def origin(site, monkeypatch):
    for name, value in site.settings.items():
        monkeypatch.setenv(name, value)
    return httpx.URL(f"http://127.0.0.1:{free_port()}")


@pytest.mark.parametrize(
    ("host", "prefix"),
    [(in_fastapi, "/tools/ecluse"), (in_django, "/console"), (behind_proxy, "/approvals")],
)
def test_a_request_is_approved_under_a_prefix(site, company, origin, monkeypatch, host, prefix):
    if host is behind_proxy:
        monkeypatch.setenv("ECLUSE_URL", f"{origin}{prefix}/")
    id, key = company.ask(), site.key("approvals", tenant=company.tenant)
    headers = {"Authorization": f"Bearer {key}", "Ecluse-Actor": "marc"}
    with (
        served(host(prefix, asgi()), origin.port),
        Browser(base_url=origin.join(prefix), follow_redirects=True) as marc,
    ):
        assert marc.get(origin.join("/hello")).text == "Hello"
        assert marc.get(f"/approvals/{id}", headers=headers).json()["id"] == id
        assert f"'{prefix}/openapi.json'" in marc.get("/docs").text
        assert marc.get("/").url.path == f"{prefix}/console/sign-in"
        link = marc.post("/sign-in-links", headers=headers, json={"approval_id": id}).json()["url"]
        page = marc.post(link)
        assert page.url.path == f"{prefix}/console/requests/{id}"
        assert {cookie.path for cookie in marc.cookies.jar} == {f"{prefix}/console"}
        for address in set(re.findall(r'(?:href|src)="(/[^"#]*)', page.text)):
            assert address.startswith(f"{prefix}/console/")
            marc.get(origin.join(address)).raise_for_status()
        marc.press(page, "Approve").raise_for_status()
    assert company.approvals.get(id).approved_by == ["marc"]


def test_it_opens_once_it_can_and_closes_with_its_host(origin, monkeypatch, tmp_path):
    seen = []

    @contextmanager
    def lifespan(app):
        seen.append("opened")
        yield
        seen.append("closed")

    monkeypatch.setenv("ECLUSE_DATABASE_URL", url := f"sqlite:///{tmp_path}/new.db")
    embedded = asgi(App(directory=HrSystem(tmp_path), lifespan=lifespan))
    with served(in_fastapi("/e", embedded), origin.port):
        early = httpx.get(origin.join("/e/readyz"))
        assert early.status_code == 503 and "ecluse migrate" in early.text
        migrate(db := Database(url))
        db.close()
        assert [httpx.get(origin.join("/e/readyz")).status_code for _ in "12"] == [200, 200]
        assert seen == ["opened"]
    assert seen == ["opened", "closed"]


def test_no_span_holds_a_sign_in_link_or_a_search(site, company, origin, monkeypatch):
    (provider := TracerProvider()).add_span_processor(
        SimpleSpanProcessor(spans := InMemorySpanExporter())
    )
    monkeypatch.setitem(TELEMETRY, "tracer_provider", provider)
    link = httpx.URL(company.link("marc")).path
    with served(asgi(), origin.port):
        for path in (link, "/approvals?q=severance", "/readyz", "/pipelines"):
            httpx.get(origin.join(path))
    assert [span.attributes["url.path"] for span in spans.get_finished_spans()] == ["/pipelines"]
