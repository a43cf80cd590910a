"""Undoing, and `on_failure`."""

import uuid
from collections import Counter

import pytest

from ecluse import Conflict, Submission
from tests.pipelines.app import app
from tests.pipelines.conftest import APP
from tests.pipelines.probe import Probe
from tests.servers import eventually

ALL = [("charge", True), ("b", True), ("reserve", True)]


@pytest.fixture
def orders(client):
    yield (orders := client.pipeline("orders"))
    assert orders.state().open_messages == 0


def undone(probe):
    return [(call["stage"], call["answered"]) for call in probe.read("orders", event="undo")]


def keys(probe, stage):
    return [call["key"] for call in probe.read("orders", stage=stage, event="start")]


def test_a_failure_undoes_last_first_and_a_replay_starts_again(orders, probe):
    job, declined = {"n": 1, "undo charge": {"fail": 2}}, {"ship": {"permanent": "as scripted"}}
    message = orders.submit(job | declined | {"charge": {"state": {"charged": True}}})
    assert (message.result(30).status, undone(probe)) == ("FAILURE", ALL)
    assert probe.read("orders", event="undo")[0]["key"] == keys(probe, "charge")[0]
    letter = orders.dlq.get(message.id)
    assert (letter.stage, letter.replay_from, letter.error) == ("ship", "reserve", "as scripted")
    assert "seen" not in letter.payload
    assert [(entry.stage, entry.status) for entry in message.state().history[-7:]] == [
        ("ship", "FAILURE"),
        *[("charge:undo", status) for status in ("FAILURE", "FAILURE", "SUCCESS")],
        *[("b:undo", "SUCCESS"), ("reserve:undo", "SUCCESS"), ("ship", "UNDONE")],
    ]
    orders.dlq.replay(message.id, job)
    result = message.result(30)
    assert (result.output["seen"], result.context.state) == (["reserve", "b", "charge", "ship"], {})
    assert [step.name for step in result.steps] == ["reserve", "b", "charge", "sign-off", "ship"]
    assert len(set(keys(probe, "charge"))) == 2


def test_a_replay_gives_new_keys_only_to_the_stages_that_were_undone(client, probe):
    checkout = client.pipeline("checkout")
    message = checkout.submit({"items": [{"n": 0}, {"n": 1}], "ship": {"broken": "mended"}})
    for _ in range(2):
        assert message.result(30).status == "FAILURE"
        assert not checkout.dlq.get(message.id).editable
        with pytest.raises(Conflict, match=r"what stage 'charge' did .* was not undone"):
            checkout.dlq.replay(message.id, {"items": []})
        checkout.dlq.replay(message.id)
    assert message.result(30).status == "FAILURE"
    calls = probe.read("checkout", event="start")
    distinct = Counter(stage for stage, _ in {(call["stage"], call["key"]) for call in calls})
    assert (len(calls), distinct) == (15, {"reserve": 3, "charge": 1, "bill": 2, "ship": 1})
    checkout.dlq.delete(message.id)


def test_a_stage_whose_undo_was_deleted_keeps_its_key_until_it_is_undone(orders, probe):
    message = orders.submit({"ship": {"permanent": "no"}, "undo charge": {"broken": "mended"}})
    message.result(30)
    orders.dlq.delete(message.id)
    message.result(30)
    with pytest.raises(Conflict, match="what stage 'charge' did"):
        orders.dlq.replay(message.id, {})
    probe.open("mended")
    orders.dlq.replay(message.id)
    message.result(30)
    orders.dlq.replay(message.id, {})
    assert message.result(30).status == "SUCCESS"
    first, second, third = keys(probe, "charge")
    assert first == second == probe.read("orders", event="undo", stage="charge")[0]["key"] != third


def test_a_stage_that_never_answered_is_undone_and_one_that_skipped_is_not(orders, probe):
    assert orders.submit({"b": {"gate": "never"}}).result(30).status == "FAILURE"
    assert undone(probe) == [("b", False), ("reserve", True)]
    assert orders.submit({"b": {"skip": ""}, "charge": {"fail": 2}}).result(30).status == "FAILURE"
    assert undone(probe)[2:] == [("charge", False), ("reserve", True)]
    assert orders.submit({"charge": {"drop": ""}}).result(30).status == "FILTERED"
    assert len(undone(probe)) == 4


def test_a_cancel_undoes_a_running_call_only_once_it_has_ended(orders, probe):
    message = orders.submit({"charge": {"gate": "go"}}, uuid.uuid4().hex)
    eventually(lambda: keys(probe, "charge"))
    message.cancel()
    message.cancel()
    assert orders.submit({}).result(30).status == "SUCCESS"
    assert (message.state().undoing, undone(probe)) == ("CANCELLED", [])
    probe.open("go")
    assert (message.result(30).status, undone(probe)) == ("CANCELLED", ALL)
    eventually(lambda: orders.stats().active_executions == 0)


def test_a_cancel_does_not_undo_a_stage_that_never_began(orders, probe):
    orders.stop("charge")
    message = orders.submit({})
    eventually(lambda: message.state().stage == "charge")
    message.cancel()
    assert (message.result(30).status, undone(probe)) == ("CANCELLED", ALL[1:])
    orders.start("charge")


def test_a_rejected_approval_undoes(client, orders, probe, tenant):
    message = orders.submit({"tenant": tenant})
    approval = eventually(lambda: message.state().approval_id)
    client.approvals(tenant).reject(approval, step=1, actor="bob")
    assert (message.result(30).status, undone(probe)) == ("REJECTED", ALL)


@pytest.mark.parametrize("remedy", ["replay", "delete"])
def test_an_undo_that_fails_for_good_is_a_dead_letter(orders, probe, remedy):
    message = orders.submit({"ship": {"permanent": "no"}, "undo b": {"broken": "mended"}})
    assert (message.result(30).status, undone(probe)) == ("FAILURE", ALL[:1])
    letter = orders.dlq.get(message.id)
    assert (letter.stage, letter.attempts, letter.error) == ("b:undo", 3, "the undo failed")
    with pytest.raises(Conflict, match="failed in an undo"):
        orders.dlq.replay(message.id, {})
    probe.open("mended")
    getattr(orders.dlq, remedy)(message.id)
    assert message.result(30).status == "FAILURE"
    assert undone(probe) == (ALL if remedy == "replay" else [ALL[0], ALL[2]])
    assert orders.dlq.get(message.id).stage == "ship"
    told = eventually(lambda: (all := probe.read("told", message_id=message.id))[1:] and all)
    assert [letter["stage"] for letter in told] == ["b:undo", "ship"]


def test_on_failure_is_told_again_until_it_has_heard(orders, probe):
    message = orders.submit({"reserve": {"permanent": "no"}}, metadata={"deaf": "mended"})
    eventually(lambda: probe.read("told", id=message.id))
    probe.open("mended")
    [letter] = eventually(lambda: probe.read("told", message_id=message.id))
    assert (letter["error"], letter["payload"]) == ("no", {"reserve": {"permanent": "no"}})


def test_a_call_that_died_with_its_worker_is_undone(site):
    probe, worker, orders = Probe(site), site.worker(APP), site.client(app).pipeline("orders")
    message = orders.submit({"charge": {"gate": "never"}})
    eventually(lambda: keys(probe, "charge"))
    worker.kill()
    message.cancel()
    site.worker(APP)
    assert message.result(60).status == "CANCELLED"
    assert undone(probe) == [("charge", False), *ALL[1:]]


def test_no_later_message_of_a_key_passes_a_stage_that_may_be_undone(orders, probe):
    jobs = [{"n": 0, "ship": {"broken": "mended"}}, {"n": 1}, {"n": 2}]
    first, *behind = orders.submit_many(Submission(job, ordering_key="one") for job in jobs)
    assert first.result(30).status == "FAILURE"
    probe.open("mended")
    orders.dlq.replay(first.id)
    assert behind[1].result(30).status == "SUCCESS"
    assert [c["n"] for c in probe.read("orders", stage="reserve", event="start")] == [0, 0, 1, 2]


def test_a_replay_forgets_the_approvals_after_its_start(client, orders, probe, tenant):
    message = orders.submit({"tenant": tenant, "ship": {"permanent": "no"}})
    approval = eventually(lambda: message.state().approval_id)
    client.approvals(tenant).approve(approval, step=1, actor="bob")
    assert list(message.result(30).context.approvals) == ["sign-off"]
    orders.dlq.replay(message.id, {})
    assert (message.result(30).status, message.result().context.approvals) == ("SUCCESS", {})
