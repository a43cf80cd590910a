"""What the first release kept in a pipeline's ledger and in its messages' rows comes across."""

import json
from pathlib import Path

import pytest

from ecluse import Conflict, QueueFull
from tests.servers import eventually
from tests.site import Site
from tests.upgrades.dumps import load
from tests.upgrades.waits import APP

SAVED = Path(__file__).with_name("saved") / "0.1.0"


@pytest.fixture
def upgraded(database, new_url, temporal_address, tmp_path):
    load(url := new_url(), (SAVED / f"{database}.sql").read_text())
    with Site(url, temporal_address, tmp_path) as site:
        site.saved = json.loads((SAVED / f"{database}.json").read_text())["messages"]
        yield site


def test_totals_stops_keys_and_dead_letters_are_kept(upgraded):
    jobs = upgraded.client().pipeline("jobs")
    ids = {wait: message["id"] for wait, message in upgraded.saved.items()}
    state = jobs.state()
    assert (state.stats.total_submitted, state.open_messages, state.dlq_size) == (12, 9, 1)
    assert state.ended == {"SUCCESS": 1, "FAILURE": 1, "CANCELLED": 1}
    assert [stage.name for stage in jobs.stages() if not stage.running] == ["last"]
    assert [stage.succeeded for stage in jobs.stages()] == [9, 8, 0, 3, 1]

    [letter] = jobs.dlq.peek()
    assert (letter.message_id, letter.stage, letter.error) == (
        ids["dead letter"],
        "work",
        "no such article",
    )
    assert [(cause.error_type, cause.count) for cause in jobs.dlq.causes()] == [
        ("PermanentError", 1)
    ]
    assert jobs.message(ids["its key"]).state().blocked_by == letter.message_id
    retried = jobs.message(ids["retry"]).state()
    assert [(entry.stage, entry.status) for entry in retried.history] == [
        ("first", "SUCCESS"),
        ("both", "SUCCESS"),
        ("sign-off", "SKIPPED"),
        ("work", "FAILURE"),
    ]
    assert (retried.attempts, len(retried.steps)) == (1, 3)
    assert jobs.execution("woken").messages == {"PENDING": 1, "CANCELLED": 1}

    assert jobs.submit({"wait": "finished", "ran": []}, "finished").id == ids["finished"]
    with pytest.raises(Conflict):
        jobs.submit({}, "finished")
    with pytest.raises(QueueFull, match="room for 9,998 messages"):
        jobs.submit_many([{}] * 9999, all_or_none=True, timeout=0)


def test_its_workflows_are_terminated_and_their_messages_go_on_in_new_ones(upgraded):
    old = ["--workflow-id", "pipeline/narrow/stopped-stage"]
    queue = ["--task-queue", "ecluse/pipeline/narrow"]
    upgraded.temporal("workflow", "start", "--type", "PipelineExecution", *queue, *old)
    upgraded.worker(APP, ECLUSE_RETENTION_DAYS="100000")
    narrow = upgraded.client().pipeline("narrow")
    narrow.start("last")
    message = narrow.message(upgraded.saved["stopped stage"]["id"])
    assert message.result(60).output["ran"] == ["before", "after"]
    assert message.state().history[-1].workflow_id.startswith(f"{old[1]}~")
    eventually(
        lambda: "TERMINATED" in upgraded.temporal("workflow", "describe", *old, "-o", "json")
    )
