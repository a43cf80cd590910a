"""What is erased, or deleted from the dead letter queue, is left in no table."""

import uuid

import pytest

from ecluse import Conflict, PermanentError, Pipeline, Submission
from ecluse.pipelines.store.operating.redacting import redact_some
from ecluse.pipelines.store.rows import notices, values
from tests.pipelines.scanning import places_of
from tests.pipelines.test_approval_stage import awaited
from tests.servers import eventually

MARKER = "zq-marker"


def shop(undone):
    """Each stage leaves the order's `who` somewhere else."""

    def reserve(order, ctx):
        ctx.state["who"] = order["who"]
        ctx.progress(order["who"])
        if ctx.attempt == 1:
            raise ValueError(f"{order['who']} is busy")
        return order

    def release(order, _):
        undone.append(order["who"])

    def ship(order):
        if order["fails"]:
            raise PermanentError(f"{order['who']} has moved")
        return order

    def lines_of(order):
        return [[{"who": order["who"]}] * 2] * 2

    step = Pipeline("step").stage("note", lambda order: order, undo=lambda order, _: None)
    line = Pipeline("line").map("parts", lambda part: part)
    return (
        Pipeline("shop", keep_inputs=True, on_failure=lambda _: None, on_end=lambda _: None)
        .stage("reserve", reserve, undo=release, max_attempts=2, rate_limit_per_key=1000)
        .loop("twice", step, until=lambda _, ctx: ctx.round == 2, max_rounds=2)
        .map("lines", line, over=lines_of, merge=lambda order, _: order)
        .wait("paid", key=lambda order: order["key"], merge=lambda order, data: order | data)
        .stage("ship", ship)
    )


def send(handle, who, name, fails=False, **more):
    order = {"who": who, "key": f"{who}-{name}", "fails": fails}
    keys = {"ordering_key": f"{who}-{name}", "fairness_key": who}
    return handle.submit(order, metadata={"customer": who}, **keys, **more)


def settle(rig):
    for _ in range(6):
        rig.run(seconds=10)


def test_an_erasure_leaves_its_data_in_no_table(rig, monkeypatch):
    monkeypatch.setattr(values, "SHARED_FROM", 3)
    rig.worker(shop(undone := []))
    rig.allow_local_webhooks()
    (handle := rig.handle("shop")).webhooks.create("http://127.0.0.1/never-called")
    done = send(handle, MARKER, "done", dedupe_key=MARKER, idempotency_key=MARKER)
    dead = send(handle, MARKER, "dead", fails=True, supersede_key=MARKER)
    waiting = send(handle, MARKER, "waiting")
    late = send(handle, MARKER, "late", execution_id=MARKER)
    other = send(handle, "other", "done")
    settle(rig)
    handle.cancel_execution(MARKER)
    rig.wait(1)
    for name in ("done", "dead", "late"):
        handle.signal("paid", f"{MARKER}-{name}", {"card": MARKER})
    handle.signal("paid", "other-done", {"card": "other"})
    settle(rig)
    unbegun = send(handle, MARKER, "unbegun", delay=1000, debounce_key=MARKER)
    refused, *under_way = rig.db.write(notices.take, "shop", notices.ON_END, 100, 30)
    rig.db.write(notices.fail, refused, 1000, f"who is {MARKER}?")
    tables = {place.partition(".")[0] for place in places_of(rig.db, MARKER)}
    assert tables >= {
        f"ecluse_{name}"
        for name in [
            "messages",
            "values",
            "shared_values",
            "attempts",
            "inputs",
            "signals",
            "message_keys",
            "notices",
            "queue",
            "lanes",
            "key_starts",
            "idempotency_keys",
            "pipeline_changes",
            "round_values",
        ]
    }
    others, before = places_of(rig.db, "other"), done.state()
    with pytest.raises(Conflict, match="is an item"):
        handle.message(done.children()[0].message_id).erase()

    undone.clear()
    with pytest.raises(TimeoutError, match="4 of 5 messages, and waits for its messages' calls"):
        handle.erase_all(metadata={"customer": MARKER}, timeout=0)
    settle(rig)
    for notice in (one for one in under_way if MARKER in one.metadata):
        rig.db.write(notices.fail, notice, 1000, f"who is {MARKER}?")
    # A worker removes this row once it has told the workflow, which the rig has none of.
    assert {p for p in places_of(rig.db, MARKER) if "named_workflows" not in p} == set()
    assert (undone, places_of(rig.db, "other")) == ([MARKER], others)
    states = [one.state() for one in (done, dead, waiting, late, unbegun)]
    assert [one.status for one in states] == ["SUCCESS", "FAILURE", *["CANCELLED"] * 3]
    assert all(one.erased_at for one in states)
    assert (states[0].finished_at, states[0].output) == (before.finished_at, None)
    assert (states[0].history[0].error_type, states[0].history[0].error) == (
        "ValueError",
        "redacted",
    )
    assert handle.count(metadata={"customer": MARKER}) == handle.state().dlq_size == 0
    assert other.result(0).output["card"] == "other"


@pytest.mark.parametrize("how", ["delete", "purge"])
def test_a_deleted_dead_letter_is_still_heard_of_and_leaves_only_its_key(rig, how, monkeypatch):
    monkeypatch.setattr(values, "SHARED_FROM", 3)
    rig.worker(shop([]))
    handle = rig.handle("shop")
    options = {"fails": True, "dedupe_key": MARKER, "supersede_key": MARKER}
    dead = send(handle, MARKER, "dead", **options)
    handle.signal("paid", f"{MARKER}-dead", {"card": MARKER})
    settle(rig)
    if how == "delete":
        handle.dlq.delete(dead.id)
    else:
        assert handle.dlq.purge(metadata={"customer": MARKER}) == 1
    for subscriber in (notices.ON_FAILURE, notices.ON_END):
        [notice] = rig.db.write(notices.take, "shop", subscriber, 100, 30)
        assert MARKER in notice.metadata
        rig.db.write(notices.remove, [notice])
    assert places_of(rig.db, MARKER) == {"ecluse_messages.dedupe_key"}
    assert send(handle, MARKER, "dead", **options).id == dead.id
    assert handle.erase_all(metadata={"customer": MARKER}) == 1
    assert places_of(rig.db, MARKER) == set()


def test_a_signal_stays_while_it_may_be_another_messages(rig):
    rig.worker(Pipeline("gate").wait("open", key=lambda _: "all", merge=lambda _, data: data))
    handle = rig.handle("gate")
    first, second = handle.submit_many([1, 2])
    rig.run()
    upstream = handle.submit(3, delay=5)
    handle.signal("open", "all", "shared")
    rig.run(seconds=1)
    first.erase()
    rig.run(seconds=5)
    assert upstream.result(0).output == "shared"
    rig.wait(1)
    handle.signal("open", "all", "for the next")
    second.erase()
    upstream.erase()
    assert places_of(rig.db, "shared") == set()
    following = handle.submit(4)
    rig.run()
    assert following.result(0).output == "for the next"


def test_an_erasure_over_rest_cancels_and_redacts_approvals(shared, client, http, tenant):
    marker, gated = uuid.uuid4().hex, client.pipeline("gated")
    jobs = [Submission({"tenant": tenant, "n": marker}, metadata={"of": marker})] * 3
    approved, _, alone = sent = gated.submit_many(jobs)
    approvals = list(map(awaited, sent))
    client.approvals(tenant).approve(approvals[0], step=1, actor="bob", comment=marker)
    approved.result(30)
    path, wanted = "/admin/pipelines/v2/gated/messages", {"metadata": {"of": marker}}
    page = http.post(f"{path}/search", json=wanted | {"limit": 2}).json()
    rest = http.post(f"{path}/search", json=wanted | {"after": page["next"]}).json()
    assert [one["message_id"] for one in page["items"] + rest["items"]] == sent.ids[::-1]

    assert http.delete(f"{path}/{alone.id}").json() == {"count": 1}
    assert http.post(f"{path}/erase-all", json=wanted | {"dry_run": True}).json() == {"count": 2}
    answer = http.post(f"{path}/erase-all", json=wanted | {"background": True})
    assert (answer.status_code, answer.json()["count"]) == (202, 2)
    eventually(lambda: gated.bulk_action(answer.json()["bulk_action"]).finished_at)
    assert places_of(shared.db, marker) == set()
    left = [client.approvals(tenant).get(id) for id in approvals]
    assert [one.status for one in left] == ["APPROVED", "CANCELLED", "CANCELLED"]
    assert all(one.redacted_at for one in left)


def test_a_redaction_removes_the_signals_of_its_message(rig):
    rig.worker(Pipeline("gate").wait("open", key=str, merge=lambda _, data: data))
    message = (handle := rig.handle("gate")).submit(1)
    handle.signal("open", 1, MARKER)
    rig.run()
    rig.db.write(redact_some, "gate", message.id, 0)
    assert places_of(rig.db, MARKER) == set()


def test_a_removed_pipeline_is_erased_through_any_code_of_its_name(rig):
    handle = rig.handle(Pipeline("old").stage("a", str))
    handle.submit(MARKER, metadata={"customer": MARKER}).cancel()
    handle.remove()
    again = rig.handle(Pipeline("old").stage("any", str))
    assert again.erase_all(metadata={"customer": MARKER}) == 1
    again.remove()
    assert places_of(rig.db, MARKER) == set()
