"""A Temporal server that is not ours: stock settings, TLS, an API key, and no health call."""

import subprocess

import httpx
import pytest

from ecluse.runtime.temporal_program import find_temporal
from tests.approvals.company import Company, manager
from tests.runtime.gateway import gateway
from tests.servers import eventually, free_port
from tests.site import Site

APP = "tests.pipelines.scheduled:before"


@pytest.fixture(scope="module")
def hosted(tmp_path_factory, certificate):
    folder, port = tmp_path_factory.mktemp("hosted"), free_port()
    address, log = f"127.0.0.1:{port}", folder / "temporal.log"
    command = [find_temporal(), "server", "start-dev", "--headless", "--port", str(port)]
    with log.open("w") as output, subprocess.Popen(command, stdout=output, stderr=output) as stock:
        try:
            eventually(lambda: "Server: " in log.read_text(), 60)
            with (
                gateway(address, certificate) as front,
                Site(f"sqlite:///{folder}/ecluse.db", address, folder) as site,
            ):
                site.gateway = front
                site.settings |= front.settings
                yield site
        finally:
            stock.kill()


def test_both_engines_work_and_go_on_after_a_failed_start(hosted):
    hosted.gateway.outages.add("StartWorkflowExecution")
    worker = hosted.worker(APP, "--health-port", port := free_port())
    assert httpx.get(f"http://127.0.0.1:{port}/readyz", timeout=30).status_code == 200
    worker.wait_for("no workflow can be started")
    pipeline = (client := hosted.client()).pipeline("before")
    eventually(lambda: pipeline.stats().total_completed)  # A schedule's tick.
    assert pipeline.submit(None, metadata={"scheduled_at": "now"}).result(60).output == "now"
    company = Company(hosted, client).hire()
    company.approvals.approve(id := company.start(manager()), 1, actor="bob")
    assert company.approvals.get(id).status == "APPROVED"
    assert worker.stop() == 0


@pytest.mark.parametrize(
    "name, value, cause",
    [
        ("TEMPORAL_API_KEY", "old", "Jwt is expired"),
        ("TEMPORAL_TLS_SERVER_NAME", "elsewhere", "InvalidCertificate"),
        ("TEMPORAL_TLS_SERVER_CA_CERT_PATH", "missing.pem", "missing.pem"),
        ("TEMPORAL_NAMESPACE", "typo", "Namespace typo is not found"),
    ],
)
def test_a_worker_that_cannot_connect_says_why(hosted, name, value, cause):
    worker = hosted.start("worker", **{name: value}).wait_for("waiting to start")
    assert cause in worker.log and "worker ready" not in worker.log
    worker.kill()
