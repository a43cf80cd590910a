"""Operators' routes: state, stopping, dead letters and metrics."""

import asyncio
from concurrent.futures import ThreadPoolExecutor
from datetime import UTC, datetime

import pytest
from prometheus_client.parser import text_string_to_metric_families

from ecluse import AsyncClient, Invalid
from ecluse.api.app import create_api
from tests.servers import eventually

ADMIN = "/admin/pipelines/v2"


def test_keys_and_scopes_guard_the_routes(shared, http):
    def status(method, path, key):
        headers = {"Authorization": f"Bearer {key}"}
        return http.request(method, path, json={"payload": {}}, headers=headers).status_code

    submitter = shared.key("pipelines:submit")
    assert status("POST", "/pipelines/plain/messages", submitter) == 202
    assert status("POST", "/pipelines/plain/messages", "ecl_wrong") == 401
    assert status("POST", "/pipelines/plain/messages", shared.key("metrics")) == 403
    assert status("POST", f"{ADMIN}/plain/stop", submitter) == 403
    assert status("GET", "/metrics", submitter) == 403
    assert [status("GET", path, "none") for path in ("/healthz", "/readyz")] == [200, 200]


def test_a_stop_lets_running_calls_finish_and_submits_queue(client, http, probe):
    controls = client.pipeline("controls")
    running = controls.submit({"a": {"gate": "go"}}, "stopped")
    eventually(lambda: probe.read("controls"))
    [listed] = eventually(lambda: [e for e in controls.executions() if e.live])
    assert (listed.execution_id, listed.status, listed.current_stage) == ("stopped", "RUNNING", "a")
    assert listed.temporal_url.endswith("/workflows/pipeline%2Fcontrols%2Fstopped")
    assert http.post(f"{ADMIN}/controls/stop").json()["running"] is False
    queued = controls.submit({})
    probe.open("go")
    controls.stop(wait=30)
    assert (running.state().stage, running.state().waiting_for) == (
        "b",
        "the pipeline, which is stopped",
    )
    assert (queued.state().status, queued.state().execution_id) == ("PENDING", None)
    assert len(probe.read("controls", event="start")) == 1
    assert http.post(f"{ADMIN}/controls/start").json()["running"] is True
    assert [message.result(30).status for message in (running, queued)] == ["SUCCESS"] * 2


@pytest.mark.parametrize("stage", ["a", "b"])
def test_stop_now_discards_running_calls_and_uses_no_attempt(client, http, probe, stage):
    controls = client.pipeline("controls")
    message = controls.submit({stage: {"gate": "go"}})
    eventually(lambda: probe.read("controls", stage=stage))
    http.post(f"{ADMIN}/controls/stop-now").raise_for_status()
    if stage == "b":  # An async handler is interrupted.
        eventually(lambda: probe.read("controls", stage=stage, event="end"))
    probe.open("go")
    controls.stop(wait=30)
    assert (message.state().status, message.state().stage) == ("PENDING", stage)
    controls.start()
    assert [step.attempts for step in message.result(30).steps] == [1, 1]
    assert len(probe.read("controls", stage=stage, event="start")) == 2


def test_cancelling_an_execution_at_a_stopped_stage_ends_its_workflow(client, http):
    controls = client.pipeline("controls")
    controls.stop("b")
    messages = controls.submit_many([{}, {}], execution_id="doomed")
    eventually(lambda: all(message.state().stage == "b" for message in messages))
    cancelled = http.post(f"{ADMIN}/controls/executions/doomed/cancel").json()
    assert cancelled["messages"] == {"CANCELLED": 2}
    eventually(lambda: controls.stats().active_executions == 0)
    controls.start("b")
    assert http.post(f"{ADMIN}/controls/executions/unknown/cancel").status_code == 404


def test_dead_letters_are_filtered_paged_replayed_and_deleted(client, http, probe):
    dead, dlq = client.pipeline("dead"), f"{ADMIN}/dead/dlq"
    dead.dlq.purge()
    early = dead.submit_many([{"a": {"permanent": "no"}}] * 2, execution_id="early")
    assert {message.result(30).status for message in early} == {"FAILURE"}
    between = datetime.now(UTC)
    late = dead.submit_many({"n": n, "b": {"broken": "mended"}} for n in range(5))
    assert {message.result(30).status for message in late} == {"FAILURE"}

    def ids(**filters):
        return [item["message_id"] for item in http.get(dlq, params=filters).json()["items"]]

    assert (
        ids(stage="a") == ids(error_type="PermanentError") == ids(execution_id="early") == early.ids
    )
    assert ids(failed_after=between.isoformat()) == late.ids
    assert ids(limit=4) + ids(after=dead.dlq.peek(4).next) == early.ids + late.ids
    assert [(c.stage, c.count) for c in dead.dlq.causes()] == [("b", 5), ("a", 2)]
    letter = dead.dlq.get(late[0].id)
    assert (letter.stage, letter.attempts, letter.payload["seen"]) == ("b", 2, ["a"])
    assert "ValueError: as scripted" in letter.traceback
    assert "scripted.py" in letter.traceback.splitlines()[1]

    assert http.delete(dlq, params={"stag": "a"}).status_code == 422
    assert http.delete(dlq, params={"dry_run": True}).json() == {"count": 7}
    assert http.post(f"{dlq}/replay-all", json={"stage": "b", "dry_run": True}).json() == {
        "count": 5
    }
    probe.open("mended")
    for _ in range(2):
        replayed = http.post(f"{dlq}/replay-all?stage=b", headers={"Idempotency-Key": "all"})
        assert replayed.json() == {"count": 5}
    assert {message.result(30).status for message in late} == {"SUCCESS"}
    assert len(probe.read("dead", n=0, stage="a", event="start")) == 1
    assert [http.delete(f"{dlq}/{early[0].id}").status_code for _ in range(2)] == [200, 404]
    for slip in ("", "?background=true", "?stage=", "?metadata={}"):
        assert http.delete(dlq + slip).status_code == 422, slip
    purged = http.delete(f"{dlq}?all=true").json()
    assert (purged, ids(), dead.state().dlq_size) == ({"count": 1}, [], 0)


def test_two_operators_replay_a_dead_letter_once(client, http, probe):
    message = client.pipeline("dead").submit({"a": {"broken": "mended"}})
    message.result(30)
    probe.open("mended")
    with ThreadPoolExecutor(6) as operators:
        answers = operators.map(http.post, [f"{ADMIN}/dead/dlq/{message.id}/replay"] * 6)
        assert sorted(answer.status_code for answer in answers) == [200] + [404] * 5
    assert message.result(30).status == "SUCCESS"
    assert len(probe.read("dead", stage="a", event="start")) == 2


def test_only_an_edit_changes_the_idempotency_key(client, probe):
    dead = client.pipeline("dead")
    message = dead.submit({"b": {"fail": 9}})
    message.result(30)
    dead.dlq.replay(message.id)
    message.result(30)
    with pytest.raises(Invalid, match="NaN"):
        dead.dlq.replay(message.id, float("nan"))
    dead.dlq.replay(message.id, {"n": "edited"})
    assert message.result(30).output == {"n": "edited", "seen": ["b"]}
    *before, edited = [call["key"] for call in probe.read("dead", stage="b", event="start")]
    assert (len(before), len({*before, edited})) == (4, 2)


def test_changing_one_to_true_is_an_edit(client):
    dead = client.pipeline("dead")
    message = dead.submit({"b": {"fail": 9}, "n": 1})
    message.result(30)
    dead.dlq.replay(message.id, dead.dlq.get(message.id).payload | {"n": True})
    message.result(30)
    assert dead.dlq.get(message.id).payload["n"] is True
    dead.dlq.delete(message.id)


def scrape(http):
    families = text_string_to_metric_families(http.get("/metrics").text)
    return {
        " ".join([s.name.removeprefix("socle_pipeline_"), *map(s.labels.get, rest)]): s.value
        for family in families
        for s in family.samples
        if s.labels.get("pipeline") == "counted"
        for rest in [sorted(s.labels.keys() - {"pipeline"})]
    }


def test_metrics_start_at_zero_and_agree_between_processes(shared, client, http):
    before = scrape(http)
    assert before["v2_dlq_total b"] == before["v2_messages_total b failed"] == 0
    counted = client.pipeline("counted")
    for message in counted.submit_many([{}, {}, {"b": {"fail": 9}}]):
        message.result(30)
    eventually(lambda: counted.stats().active_executions == 0)
    after = scrape(http)
    assert after == scrape(shared.api())
    assert {name: value for name, value in after.items() if name in EXPECTED} == EXPECTED
    assert 0 < after["v2_stage_duration_seconds 0.5 a"] <= after["v2_stage_duration_seconds 0.99 a"]
    assert http.get(f"{ADMIN}/counted").json()["stats"] == {
        "stage_count": 2,
        "active_executions": 0,
        "total_submitted": 3,
        "total_completed": 2,
        "total_failed": 1,
    }


EXPECTED = {
    "v2_messages_total a success": 3,
    "v2_messages_total b success": 2,
    "v2_messages_total b failed": 1,
    "v2_dlq_total b": 1,
    "v2_dlq_size b": 1,
    "v2_queue_pending a": 0,
    "v2_queue_processing b": 0,
    "v2_active_executions": 0,
    "v2_running": 1,
    "executions_total SUCCESS": 2,
    "duration_seconds_count FAILURE": 1,
}


def test_a_purge_deletes_exactly_what_was_counted_while_more_are_failing(shared, client):
    dead = client.pipeline("dead")
    failing = dead.submit_many([{"a": {"permanent": "no", "sleep": 0.002}}] * 1500)
    counts = []
    for _ in range(5):
        eventually(lambda: dead.state().dlq_size or not dead.state().open_messages)
        now = datetime.fromtimestamp(dead.state().timestamp / 1000, UTC)
        counts.append([dead.dlq.purge(failed_before=now, dry_run=dry) for dry in (True, False)])
    assert all(counted == deleted for counted, deleted in counts)
    assert any(counted for counted, _ in counts)
    failing[-1].result(60)
    dead.dlq.purge()


def test_a_long_poll_ends_when_its_client_hangs_up(shared, client):
    message = client.pipeline("patient").submit({"a": {"fail": 1}})
    request = {
        "type": "http",
        "method": "GET",
        "path": f"/pipelines/patient/messages/{message.id}",
        "query_string": b"wait=300",
        "headers": [(b"authorization", f"Bearer {shared.key('pipelines:submit')}".encode())],
    }

    async def hang_up():
        sent = asyncio.Queue()
        sent.put_nowait({"type": "http.request"})
        sent.put_nowait({"type": "http.disconnect"})
        async with shared.client(kind=AsyncClient) as async_client:
            await asyncio.wait_for(create_api(async_client)(request, sent.get, sent.put), 30)
        return sent.get_nowait()["status"]

    assert asyncio.run(hang_up()) == 503
    message.cancel()
