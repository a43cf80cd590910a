import pytest

from ecluse import Pipeline
from ecluse.pipelines.store import topics
from ecluse.pipelines.store.changes.snapshot import Snapshot
from ecluse.pipelines.store.working import rounds

PIPELINE = Pipeline("p").stage("a", str).stage("b", len).stage("c", float)


@pytest.fixture
def last(monkeypatch):
    monkeypatch.setattr(rounds, "_KEPT_SECONDS", 600)
    return rounds.LastRound()


def test_rounds_that_follow_one_another_read_nothing_and_lose_no_submission(rig, last, monkeypatch):
    worker, handle = rig.worker(PIPELINE), rig.handle(PIPELINE)
    first = handle.submit(100)
    worker.round(last=last)
    second = handle.submit(1)
    with monkeypatch.context() as patched:
        patched.delattr(Snapshot, "_read")
        while worker.call():
            worker.round(last=last)
    assert first.result(0).output == 3
    rig.run()
    assert second.result(0).output == 1
    assert (handle.state().open_messages, handle.state().ended) == (0, {"SUCCESS": 2})


@pytest.mark.parametrize("change", ["cancel", "stop"])
def test_a_round_does_not_overwrite_what_was_changed_since_the_last(rig, last, change):
    worker, handle = rig.worker(PIPELINE), rig.handle(PIPELINE)
    message = handle.submit(100)
    worker.round(last=last)
    worker.call()
    message.cancel() if change == "cancel" else handle.stop()
    worker.round(last=last)
    assert not worker.call()
    state = message.state()
    expected = {"cancel": ("CANCELLED", []), "stop": ("PENDING", ["a"])}[change]
    assert (state.status, [step.name for step in state.steps]) == expected
    assert handle.state().running == (change == "cancel")


def test_a_round_does_not_take_a_message_on_that_was_superseded_since_the_last(rig, last):
    worker, handle = rig.worker(PIPELINE), rig.handle(PIPELINE)
    message = handle.submit(100, supersede_key="k")
    worker.round(last=last)
    assert worker.call()
    handle.submit(1, supersede_key="k")
    worker.round(last=last)
    assert message.state().status == "CANCELLED"


def test_the_ends_of_an_ordering_key_are_announced_together_and_none_is_left_out(
    rig, last, monkeypatch
):
    monkeypatch.setattr(rounds, "_ANNOUNCE_SECONDS", 600)
    pipeline = Pipeline("p").stage("a", str)
    worker, handle = rig.worker(pipeline), rig.handle(pipeline)
    handle.submit(0)
    rig.run()  # A stage that has been timed takes a key's messages together.
    messages = [handle.submit(number, ordering_key="k") for number in range(4)]
    ends, published = {topics.ended(message.id) for message in messages}, set()
    monkeypatch.setattr(rig.db.hints, "publish", published.update)
    worker.round(last=last)
    heard = []
    while worker.call():
        response = worker.round(last=last)
        heard.append((len(ends & published), response.due_in <= 600))
    assert heard == [(1, False), (1, True), (1, True), (4, False)]
