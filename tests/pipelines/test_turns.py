"""Priorities, fairness keys and their limits, pauses and pools."""

from itertools import pairwise

import pytest

from ecluse import Invalid, QueueFull, Submission
from tests.pipelines.conftest import APP
from tests.servers import eventually


def order(probe, stream, stage="a"):
    return [call["n"] for call in probe.read(stream, stage=stage, event="start")]


def jobs(key, count, script=None, **options):
    made = ({"n": f"{key}{n}", **(script or {})} for n in range(count))
    return [Submission(job, fairness_key=key or None, **options) for job in made]


def finish(messages):
    assert {message.result(60).status for message in messages} == {"SUCCESS"}


def test_priority_goes_first_and_keys_take_turns(client, probe):
    turns = client.pipeline("turns")
    turns.stop()
    messages = [*turns.submit_many(jobs("a", 4) + jobs("low", 1, priority=-1) + jobs("b", 2))]
    messages += turns.submit_many(jobs("", 2))
    messages.append(turns.submit({"n": "urgent"}, priority=10))
    assert [(k.fairness_key, k.waiting) for k in turns.busiest_keys(2)] == [("a", 4), ("b", 2)]
    turns.start()
    finish(messages)
    calls = order(probe, "turns")
    assert (calls[0], sorted(calls[1:4]), sorted(calls[4:7]), calls[7:]) == (
        *("urgent", ["0", "a0", "b0"], ["1", "a1", "b1"]),
        ["a2", "a3", "low0"],
    )


def test_one_key_cannot_fill_the_queue_against_the_others(client, http):
    turns = client.pipeline("turns")
    turns.stop()
    messages = [*turns.submit_many(jobs("a", 40))]
    with pytest.raises(QueueFull):
        turns.submit({}, fairness_key="a", timeout=0)
    with pytest.raises(QueueFull):
        turns.submit({}, fairness_key="b", priority=-1, timeout=0)
    messages += turns.submit_many(jobs("b", 20), timeout=0)
    with pytest.raises(QueueFull):
        turns.submit({}, fairness_key="b", timeout=0)
    body = {"payload": {}, "priority": 1, "fairness_key": "a"}
    urgent = turns.message(http.post("/pipelines/turns/messages", json=body).json()["message_id"])
    assert (urgent.state().priority, urgent.state().fairness_key) == (1, "a")
    turns.start()
    finish([*messages, urgent])
    assert turns.busiest_keys() == []


@pytest.mark.parametrize("options", [{"priority": 1}, {"fairness_key": "new"}])
def test_a_newcomer_passes_a_backlog_at_a_later_stage(client, probe, options):
    later = client.pipeline("later")
    later.stop("b")
    backlog = later.submit_many(jobs("a", 60, {"b": {"sleep": 0.01}}))
    eventually(lambda: later.stages()[1].pending == 20)
    newcomer = later.submit({"n": "new"}, **options)
    eventually(lambda: newcomer.state().stage == "b")
    assert later.stages()[1].pending == 21
    later.start("b")
    finish([*backlog, newcomer])
    assert order(probe, "later", "b").index("new") <= 1


def test_concurrency_per_key_holds_a_key_and_no_other(client, probe):
    per_key = client.pipeline("per-key")
    held = per_key.submit_many(jobs("a", 6, {"a": {"gate": "go"}}))
    eventually(lambda: len(order(probe, "per-key")) == 2)
    finish(per_key.submit_many(jobs("b", 5)))
    assert [n for n in order(probe, "per-key") if n[0] == "a"] in (["a0", "a1"], ["a1", "a0"])
    probe.open("go")
    finish(held)


def test_rate_limit_per_key_spaces_each_key_by_itself(client, probe):
    finish(client.pipeline("paced").submit_many(jobs("a", 16) + jobs("b", 16)))
    calls = probe.read("paced", event="start")
    for key in "ab":
        times = [call["at"] for call in calls if call["n"][0] == key]
        # A call notes its start a moment after it, so neighbours alone would be too strict.
        assert min(late - early for early, late in pairwise(times[::5])) > 4 / 20
    assert {call["n"][0] for call in calls[:6]} == {"a", "b"}


def test_a_handler_pauses_its_whole_stage_and_uses_no_attempt(client, probe):
    pausing = client.pipeline("pausing")
    first = pausing.submit({"n": 0, "until": "over", "after": 1})
    until = eventually(lambda: pausing.stages()[0].paused_until)
    probe.open("over")
    finish([first, pausing.submit({"n": 1})])
    assert min(call["at"] for call in probe.read("pausing")[1:]) >= until.timestamp() - 0.01
    assert first.result().steps[0].attempts == 1


def test_a_start_ends_a_pause(client, probe):
    pausing = client.pipeline("pausing")
    paused = pausing.submit({"n": 0, "until": "never", "after": 86_400})
    eventually(lambda: pausing.stages()[0].paused_until)
    pausing.start("call")
    finish([pausing.submit({"n": 1})])
    paused.cancel()


def test_a_stage_waits_for_a_worker_of_its_pool(shared, client, probe):
    placed = client.pipeline("placed")
    message, reason = placed.submit({}), "a worker of the pool 'gpu' that serves stage 'embed'"
    eventually(lambda: message.state().waiting_for == reason)
    assert [(one.pool, one.served) for one in placed.stages()] == [
        ("default", True),
        ("gpu", False),
    ]
    worker = shared.worker(APP, "--pool", "gpu")
    finish([message, *placed.submit_many([{}] * 5)])
    pids = {(call["stage"], call["pid"]) for call in probe.read("placed")}
    assert pids == {("a", shared.main_worker.popen.pid), ("embed", worker.popen.pid)}
    assert worker.stop() == 0


@pytest.mark.parametrize(
    "options", [{"priority": 101}, {"priority": "1"}, {"fairness_key": ""}, {"delay": -1}]
)
def test_bad_options_are_refused_by_name(client, options):
    with pytest.raises(Invalid, match=next(iter(options))):
        client.pipeline("turns").submit({}, **options)
