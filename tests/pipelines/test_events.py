"""Keys that cancel, deadlines and budgets, on a real worker and over REST."""

from datetime import UTC, datetime, timedelta

from ecluse import Pipeline
from tests.pipelines.test_approval_stage import awaited
from tests.servers import eventually


def test_a_superseded_def_sees_that_it_is_cancelled_and_ends_before_the_next_begins(client, probe):
    toiling = client.pipeline("toiling")
    first = toiling.submit("endless", supersede_key="ana")
    eventually(lambda: probe.read("toil"))
    second = toiling.submit("brief", supersede_key="ana")
    assert [one.result(30).status for one in (second, first)] == ["SUCCESS", "CANCELLED"]
    assert [one["job"] for one in probe.read("toil")] == ["endless", "endless", "brief", "brief"]


def test_a_message_says_whether_it_waits_for_one_that_it_supersedes(rig):
    worker, handle = rig.worker(Pipeline("p").stage("a", str)), rig.handle("p")
    first = handle.submit(1, supersede_key="ana", ordering_key="line")
    for _ in range(2):
        worker.round()
    waiting = [handle.submit(2, ordering_key="line"), handle.submit(3, supersede_key="ana")]
    handle.stop()
    states = [message.state() for message in waiting]
    assert [one.is_superseding for one in states] == [False, True]
    assert states[1].blocked_by == first.id


def test_a_deadline_and_a_successor_cancel_the_approval(client, http, tenant):
    gated, approvals = client.pipeline("gated"), client.approvals(tenant)
    first = awaited(gated.submit({"tenant": tenant}, supersede_key=tenant))
    soon = (datetime.now(UTC) + timedelta(seconds=3)).isoformat()
    body = {"payload": {"tenant": tenant}, "supersede_key": tenant, "deadline": soon}
    message = gated.message(http.post("/pipelines/gated/messages", json=body).json()["message_id"])
    assert message.result(30).failed_steps[0].error_type == "DeadlineExceeded"
    for id in filter(None, (first, message.state().approval_id)):
        eventually(lambda id=id: approvals.get(id).status == "CANCELLED")
    gated.dlq.replay(message.id)
    approvals.approve(awaited(message), step=1, actor="bob")
    assert message.result(30).status == "SUCCESS"


def test_two_pipelines_spend_one_budget_and_a_cost_that_hangs_fails_alone(client, probe):
    first, second = client.pipeline("spending"), client.pipeline("spending-too")
    sent = [*first.submit_many([5, "stuck", 5]), *second.submit_many([5, 5, 5])]
    assert sent.pop(1).result(30).failed_steps[0].error_type == "TimeoutError"
    assert {message.result(30).status for message in sent} == {"SUCCESS"}
    starts = sorted(call["at"] for call in probe.read("spending"))
    assert min(third - one for one, third in zip(starts, starts[2:], strict=False)) > 0.7
