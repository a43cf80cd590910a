"""`ecluse worker --processes N`, and the same for the API."""

import os
import re
import signal

import httpx
import pytest

from ecluse.auth.keys import Scope, list_keys, revoke_everywhere
from tests.pipelines.probe import Probe
from tests.servers import eventually, free_port

APPS = "tests.runtime.apps"

# What these show is in the processes, and does not depend on the database.
pytestmark = pytest.mark.parametrize("database", ["postgresql"])


@pytest.fixture
def probe(site):
    return Probe(site)


def health(port, route):
    return httpx.get(f"http://127.0.0.1:{port}/{route}", timeout=30)


def pids(probe, event):
    return [record["pid"] for record in probe.read("life", event=event)]


def test_processes_share_the_work_are_replaced_and_stop_gracefully(site, probe):
    parent = site.start(
        "worker", f"{APPS}:app", "--processes", 2, "--health-port", port := free_port()
    )
    eventually(lambda: len(pids(probe, "open")) == 2, 60)
    assert health(port, "healthz").status_code == 200
    assert health(port, "readyz").json()["detail"] == "0 of 2 processes are running"
    probe.open("start")
    parent.wait_for("all processes are ready")
    assert health(port, "readyz").status_code == 200

    # One that cannot start again is tried until it can, while the other goes on.
    crashed, survivor = pids(probe, "open")
    probe.open("broken")
    os.kill(crashed, signal.SIGKILL)
    parent.wait_for(f"process {crashed} was ended by signal 9").wait_for("exited with status 1")
    assert [health(port, route).status_code for route in ("healthz", "readyz")] == [200, 503]
    (site.folder / "broken.gate").unlink()
    eventually(lambda: health(port, "readyz").status_code == 200, 60)

    running = {survivor, pids(probe, "open")[-1]}
    messages = site.client().pipeline("work").submit_many([{"a": {"gate": "go"}}] * 2)
    eventually(lambda: {call["pid"] for call in probe.read("work")} == running)
    for pid in (survivor, parent.popen.pid):  # systemd signals every process, and Docker one.
        os.kill(pid, signal.SIGTERM)
    eventually(lambda: parent.log.count("running calls have") == 2)
    assert [health(port, route).status_code for route in ("healthz", "readyz")] == [200, 503]
    probe.open("go")
    assert parent.popen.wait(60) == 0
    assert set(pids(probe, "close")) == running
    assert [message.state().status for message in messages] == ["SUCCESS"] * 2


def test_a_parent_tells_its_child_s_fault_and_is_not_outlived(site, probe):
    probe.open("start")
    options = ["--processes", 1, "--health-port", port := free_port()]
    parent = site.worker(f"{APPS}:app", *options, ECLUSE_LEASE_SECONDS="1")
    [child], client = pids(probe, "open"), site.client()
    client.pipeline("stuck").submit(None)
    eventually(lambda: health(port, "healthz").status_code == 503)
    assert f"process {child}: 1 handler calls passed" in health(port, "healthz").text

    message = client.pipeline("work").submit({"a": {"gate": "go"}})
    eventually(lambda: probe.read("work"))
    parent.kill()
    with pytest.raises(httpx.ConnectError):  # The port is free for the next parent.
        health(port, "healthz")
    eventually(lambda: "running calls have" in parent.log)
    probe.open("go")
    eventually(lambda: "worker stopped" in parent.log)
    assert message.state().status == "SUCCESS"


def test_a_process_that_cannot_start_stops_the_others(site):
    parent = site.start("worker", f"{APPS}:solitary", "--processes", 2)
    assert parent.popen.wait(60) == 1
    assert "FileExistsError" in parent.log
    assert parent.log.endswith("exited with status 1 before it was ready\n")


def test_processes_serve_the_pools_that_are_named_and_a_misspelt_one_is_refused(site):
    refused = site.start("worker", f"{APPS}:placed", "--pool", "gpus")
    assert refused.popen.wait(60) == 1
    assert refused.log == "error: no stage is in the pool 'gpus'; did you mean 'gpu'?\n"
    parent = site.worker(f"{APPS}:placed", "--processes", 1, "--pool", "gpu")
    assert site.client().pipeline("placed").submit(1).result(30).output == 2
    assert parent.stop() == 0


def test_several_apis_share_a_port_are_replaced_and_all_refuse_a_revoked_key(site):
    def ready():
        return re.findall(r"\[(\d+)\].*API ready", parent.log)

    def statuses():
        return {httpx.get(url, headers=headers, timeout=60).status_code for _ in range(10)}

    port, key = free_port(), site.key(Scope.PIPELINES_ADMIN)
    url, headers = f"http://127.0.0.1:{port}/admin/pipelines/v2", {"Authorization": f"Bearer {key}"}
    parent = site.start("api", "--port", port, "--processes", 2).wait_for("all processes are ready")
    os.kill(int(ready()[0]), signal.SIGKILL)
    eventually(lambda: len(ready()) == 3, 60)
    assert statuses() == {200}
    [name] = [one.name for one in site.db.read(list_keys)]
    revoke_everywhere(site.db, name)
    assert statuses() == {401}
    assert parent.stop() == 0
