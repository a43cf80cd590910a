"""`on_end` and webhooks hear of every end."""

from contextlib import ExitStack

import httpx
import pytest
from prometheus_client.parser import text_string_to_metric_families
from pydantic import SecretStr
from standardwebhooks import Webhook

from ecluse import Conflict, Invalid, NotFound, PermanentError, Pipeline, testing
from ecluse.auth.keys import Scope
from ecluse.pipelines.store.operating.redacting import redact_some
from ecluse.pipelines.store.rows import notices
from ecluse.pipelines.store.working import upkeep
from ecluse.pipelines.values.secrets import MASK
from tests.receiver import receiving
from tests.servers import eventually

HOOKS = "/admin/pipelines/v2/billed/webhooks"


def refuse(_):
    raise PermanentError("no")


def lag(http, subscriber):
    families = text_string_to_metric_families(http.get("/metrics").text)
    [samples] = [one.samples for one in families if one.name == "ecluse_subscriber_lag_events"]
    return next(one.value for one in samples if one.labels == {"subscriber": subscriber})


@pytest.fixture
def billed(client, probe):
    yield (handle := client.pipeline("billed"))
    for webhook in handle.webhooks.list():
        handle.webhooks.delete(webhook.id)


@pytest.fixture
def new_receiver():
    with ExitStack() as stack:
        yield lambda: stack.enter_context(receiving())


def test_on_end_hears_of_each_status_with_a_typed_output(billed, probe):
    sent = [billed.submit("ok"), billed.submit("drop"), billed.submit("fail")]
    sent.append(billed.submit("ok", delay=1000))
    sent[-1].cancel()
    heard = [eventually(lambda m=m: probe.read("ends", id=m.id))[0] for m in sent]
    assert [one["status"] for one in heard] == ["SUCCESS", "FILTERED", "FAILURE", "CANCELLED"]
    assert [one["output"] for one in heard] == ["Bill(total=Decimal('1.10'))", *["None"] * 3]


def test_a_messages_ends_are_told_in_order_until_heard_and_hold_up_no_other(billed, probe, http):
    message = billed.submit("fail", metadata={"deaf": "mended"})
    eventually(lambda: probe.read("ends", id=message.id))
    probe.open("priced")
    billed.dlq.replay(message.id)
    assert message.result(30).status == "SUCCESS"
    other = billed.submit("ok")
    eventually(lambda: probe.read("ends", id=other.id))
    assert lag(http, "billed/on_end") >= 2
    assert not probe.read("ends", id=message.id, status="SUCCESS")
    probe.open("mended")
    eventually(lambda: lag(http, "billed/on_end") == 0)
    heard = probe.read("ends", id=message.id, deaf=False)
    assert [one["status"] for one in heard] == ["FAILURE", "SUCCESS"]


def test_a_webhook_is_signed_and_retried_and_holds_up_no_other(billed, http, new_receiver):
    down, up = new_receiver(), new_receiver()
    down.status = 503
    billed.submit("ok").result(30)  # Before the webhooks, so not sent.
    secret = http.post(HOOKS, json={"url": down.url}).json()["secret"]
    billed.webhooks.create(up.url)
    metadata = {"customer": "acme", "token": SecretStr("hush")}
    message = billed.submit("fail", fairness_key="acme", metadata=metadata)

    eventually(lambda: up.calls)
    [shown] = eventually(lambda: [w for w in http.get(HOOKS).json()["items"] if w["failures"]])
    assert (shown["lag"], "503" in shown["last_error"], "secret" in shown) == (1, True, False)
    down.status = 204
    eventually(lambda: not any(webhook.lag for webhook in billed.webhooks.list()))

    _, headers, body = down.calls[-1]
    event, state = (
        Webhook(secret).verify(body, headers),
        http.get(f"/pipelines/billed/messages/{message.id}").json(),
    )
    same = ("message_id", "status", "execution_id", "fairness_key", "ordering_key", "metadata")
    assert event == {
        **{name: state[name] for name in (*same, "submitted_at", "finished_at")},
        "type": "message.ended",
        "pipeline": "billed",
        "dedupe_key": None,
        "error_type": "PermanentError",
        "debounce_key": None,
        "supersede_key": None,
    }
    assert (b"hush" in body, event["metadata"]["customer"]) == (False, "acme")
    assert (len({headers["webhook-id"] for _, headers, _ in down.calls}), len(up.calls)) == (1, 1)


def test_only_an_admin_changes_webhooks_or_sees_their_tokens(billed, shared, http, new_receiver):
    body, once = {"url": new_receiver().url + "?token=hush"}, {"Idempotency-Key": "hook"}
    viewer = {"Authorization": f"Bearer {shared.key(Scope.PIPELINES_READ)}"}
    assert http.post(HOOKS, json=body, headers=viewer).status_code == 403
    first, second = (http.post(HOOKS, json=body, headers=once).json() for _ in range(2))
    assert first == second
    [seen] = http.get(HOOKS, headers=viewer).json()["items"]
    assert (seen["id"], seen["url"]) == (first["id"], str(httpx.URL(body["url"]).join("/" + MASK)))
    assert http.get(HOOKS).json()["items"][0]["url"].endswith("token=hush")
    assert http.delete(f"{HOOKS}/{first['id']}").status_code == 204
    assert http.delete(f"{HOOKS}/{first['id']}").json()["code"] == "unknown_webhook"
    assert [(one.type, one.target, one.details) for one in billed.changes(2)] == [
        (type, first["id"], {"host": "127.0.0.1"})
        for type in ("webhook.deleted", "webhook.created")
    ]


def test_wrong_webhooks_are_refused(rig, monkeypatch, new_receiver):
    url, webhooks = new_receiver().url, rig.handle(Pipeline("p").stage("a", refuse)).webhooks
    with pytest.raises(Invalid, match="ECLUSE_WEBHOOK_NETWORKS"):
        webhooks.create(url)
    with pytest.raises(Invalid, match="url"):
        webhooks.create("orders")
    rig.allow_local_webhooks()
    with pytest.raises(NotFound):
        rig.handle("unknown").webhooks.create(url)
    ids = [webhooks.create(url).id for _ in range(20)]
    with pytest.raises(Conflict, match="20"):
        webhooks.create(url)
    with pytest.raises(NotFound):
        rig.handle(Pipeline("other").stage("a", refuse)).webhooks.delete(ids[0])


def test_a_deleted_webhook_takes_its_notices_with_it(rig, new_receiver):
    rig.allow_local_webhooks()
    rig.worker(pipeline := Pipeline("p").stage("a", refuse))
    handle = rig.handle(pipeline)
    gone, _ = (handle.webhooks.create(new_receiver().url) for _ in range(2))
    handle.submit_many([1, 2])
    rig.run()
    handle.webhooks.delete(gone.id)
    assert rig.db.write(notices.take, "p", f"webhook:{gone.id}", 10, 1) == []
    assert [webhook.lag for webhook in handle.webhooks.list()] == [2]


def test_an_end_is_heard_as_it_was_after_retention_and_without_what_was_redacted(rig):
    def keep(job, ctx):
        ctx.state["seen"] = job
        return job

    heard = []
    rig.worker(pipeline := Pipeline("p", on_end=heard.append).stage("a", keep))
    old, redacted = rig.handle(pipeline).submit_many(["old", "private"])
    rig.run()
    rig.db.write(redact_some, "p", redacted.id, 0)
    expected = old.result(0)
    [step] = expected.context.steps
    step.seconds = pytest.approx(step.seconds)  # SQLite's JSON has 15 digits.
    rig.wait(100)
    rig.db.write(upkeep.remove_finished, 10, 10)
    rig.db.write(notices.remove_unwanted, 10, 10)
    rig.hear(pipeline)
    assert heard[0] == expected
    assert (heard[1].status, heard[1].output, heard[1].context.state) == ("SUCCESS", None, {})


def test_an_erased_end_is_heard_blank_and_alone_is_given_up_on(rig):
    heard = []
    rig.worker(pipeline := Pipeline("p", on_end=heard.append).stage("a", refuse))
    handle = rig.handle(pipeline)
    kept, erased = (handle.submit(1, metadata={"user": "ana"}, delay=9) for _ in range(2))
    kept.cancel()
    erased.erase()
    rig.hear(pipeline, dies=True)
    assert [(one.status, one.context.metadata) for one in heard] == [
        ("CANCELLED", {"user": "ana"}),
        ("CANCELLED", {}),
    ]
    rig.wait(100)
    counts = []
    for _ in range(11):
        counts.append(len(taken := rig.db.write(notices.take, "p", notices.ON_END, 10, 10)))
        for notice in taken:
            rig.db.write(notices.fail, notice, 0, "KeyError")
    assert counts == [2] * 10 + [1]


def test_what_a_removed_on_end_had_to_hear_is_kept_until_retention(rig):
    rig.worker(pipeline := Pipeline("p", on_end=print).stage("a", refuse))
    rig.handle(pipeline).submit(1)
    rig.run()
    rig.worker(Pipeline("p").stage("a", refuse))
    rig.wait(100)
    assert [rig.db.write(notices.remove_unwanted, seconds, 10) for seconds in (200, 50)] == [0, 1]


@pytest.mark.parametrize("run", [Pipeline.run, testing.run])
def test_a_run_calls_on_end_once_and_survives_it(run):
    def hear(result):
        heard.append((result.status, result.output))
        raise ConnectionError

    heard = []
    assert run(Pipeline("p", on_end=hear).map("a", lambda n: n + 1), [1, 2]).output == [2, 3]
    run(Pipeline("p", on_end=hear).stage("a", refuse), 1)
    testing.run(Pipeline("p", on_end=hear).wait("a", key=lambda n: n), 1)
    assert heard == [("SUCCESS", [2, 3]), ("FAILURE", None)]


def test_on_end_is_a_function_of_the_outer_pipeline_in_yaml_too(tmp_path):
    with pytest.raises(Invalid, match="on_end is a function"):
        Pipeline("p", on_end="hear")
    with pytest.raises(Invalid, match="an on_end of its own"):
        Pipeline("p").map("m", Pipeline("inner", on_end=print).stage("a", refuse))
    heard, file = [], tmp_path / "p.yml"
    file.write_text("name: p\non-end: hear\nstages: [{name: a, worker: a}]")
    result = Pipeline.from_yaml(file, {"hear": heard.append, "a": refuse}).run(1)
    assert heard == [result]
