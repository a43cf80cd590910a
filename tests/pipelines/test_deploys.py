"""New code, with work open."""

import pytest

from ecluse import App
from ecluse.pipelines.store.deploy_check import check_deploy
from tests.pipelines import fleet
from tests.servers import eventually


def worker(site, name):
    return site.worker(f"tests.pipelines.fleet:{name}")


@pytest.fixture
def midway(site):
    """A message of the old plan that has passed stage a, and whose worker has gone."""
    old, deployed = worker(site, "old"), site.client(fleet.old).pipeline("deployed")
    deployed.stop("b")
    message = deployed.submit({})
    eventually(lambda: message.state().stage == "b")
    assert old.stop() == 0
    deployed.start("b")
    return deployed, message


def stranded(site, app):
    found = site.db.read(check_deploy, app.pipelines)
    return [(one.stage, one.reason, one.open_messages, one.dead_letters) for one in found]


def test_open_work_finishes_on_its_own_plan(site, midway):
    deployed, message = midway
    assert stranded(site, fleet.new) == []
    worker(site, "new")
    assert message.result(60).output["seen"] == ["a", "renamed", "c", "d"]
    assert deployed.submit({}).result(60).output["seen"] == ["added", "a", "renamed", "c"]

    worker(site, "old")
    messages = [deployed.submit({}, f"side-by-side-{n}") for n in range(20)]
    plans = {" ".join(step.name for step in message.result(60).steps) for message in messages}
    assert plans <= {"a b c d", "added a renamed c"}


def test_work_that_no_longer_fits_waits_or_is_dead_lettered_with_the_reason(site, midway):
    deployed, message = midway
    assert stranded(site, App()) == [("b", "the app has no such pipeline", 1, 0)]
    [(stage, reason, *counts)] = stranded(site, fleet.without_c)
    assert (stage, "aliases" in reason, counts) == ("c", True, [1, 0])
    [(stage, reason, *_)] = stranded(site, fleet.remodelled)
    assert (stage, "payload.currency: Field required" in reason) == ("b", True)

    remodelled = worker(site, "remodelled")
    assert message.result(60).failed_steps[0].error == "stage 'b': input.currency: Field required"
    assert stranded(site, fleet.without_c)[0][2:] == (0, 1)
    remodelled.stop()

    worker(site, "without_c")
    deployed.dlq.replay(message.id)
    eventually(lambda: message.state().waiting_for == "a worker that serves stage 'c'")
    assert [(s.name, s.pending) for s in deployed.stages() if not s.served] == [("c", 1)]
    worker(site, "old")
    assert message.result(60).output["seen"] == ["a", "b", "c", "d"]


def test_a_plain_stage_never_takes_the_place_of_an_approval(site):
    gated, deployed = worker(site, "gated"), site.client(fleet.gated).pipeline("deployed")
    deployed.stop("b")
    message = deployed.submit({})
    eventually(lambda: message.state().stage == "b")
    gated.stop()

    worker(site, "old")
    newer = deployed.submit({})
    eventually(lambda: newer.state().stage == "b")
    deployed.start("b")
    assert newer.result(60).output["seen"] == ["a", "b", "c", "d"]
    assert (message.state().status, message.state().stage) == ("PENDING", "b")
    worker(site, "gated")
    assert [step.status for step in message.result(60).steps] == ["SUCCESS", "SKIPPED"]
