import pytest

from ecluse import NotFound
from tests.pipelines import fleet
from tests.servers import eventually

APP = "tests.pipelines.fleet:app"


def test_only_finished_messages_are_removed_and_totals_stay(site):
    worker, work = site.worker(APP), site.client(fleet.app).pipeline("work")
    done = work.submit({}, dedupe_key="done", idempotency_key="once")
    dead = work.submit({"a": {"permanent": "no"}})
    assert [message.result(30).status for message in (done, dead)] == ["SUCCESS", "FAILURE"]
    work.stop()
    waiting, before = work.submit({}), work.state().ended
    worker.stop()

    site.worker(APP, ECLUSE_RETENTION_DAYS="0.000000001")
    eventually(lambda: not work.find("done"))
    with pytest.raises(NotFound):
        done.state()
    assert [message.state().status for message in (dead, waiting)] == ["FAILURE", "PENDING"]
    assert (work.state().ended, work.stats().total_submitted) == (before, 3)
    eventually(lambda: work.submit({}, dedupe_key="done", idempotency_key="once").id != done.id)
