"""Limits that are set at run time hold on every worker, and through deploys."""

import pytest

from ecluse import Invalid, NotFound, Pipeline, QueueFull, Submission
from ecluse.pipelines.store.rows.tables import key_starts


def one_stage(name="a", **options):
    return Pipeline("p").stage(name, str, **options)


def held(*workers):
    """How many messages they hold after two rounds each, with no call made."""
    for worker in workers * 2:
        worker.round()
    return sum(len(worker.held(worker.stages[0])) for worker in workers)


def test_concurrency_rises_above_the_codes_for_all_workers_together_and_comes_back(rig):
    workers = [rig.worker(one_stage(concurrency=2)) for _ in range(2)]
    handle = rig.client.pipeline("p", actor="ana")
    handle.submit_many(range(50))
    assert held(*workers) == 2
    handle.configure("a", concurrency=7)
    assert held(*workers) == 7
    [stage] = handle.stages()
    override = stage.overrides["concurrency"]
    assert (stage.options.concurrency, override.in_code, override.actor) == (7, 2, "ana")
    handle.configure("a", concurrency=None)
    handle.configure("a", concurrency=None)
    assert sum(worker.round().grants[0].slots for worker in workers) <= 2
    rig.run()
    assert handle.stats().total_completed == 50
    assert handle.stages()[0].overrides == {}
    assert [change.details for change in handle.changes()] == [
        {"before": {"concurrency": 7}, "after": {"concurrency": None}},
        {"before": {"concurrency": None}, "after": {"concurrency": 7}},
    ]


@pytest.mark.parametrize("limit", ["concurrency", "concurrency_per_key"])
def test_a_lower_limit_holds_in_the_very_next_round(rig, limit):
    worker, handle = rig.worker(one_stage(concurrency=10)), rig.handle("p")
    handle.submit_many(range(20), fairness_key="acme")
    handle.configure("a", **{limit: 3})
    worker.round()
    assert len(worker.held(worker.stages[0])) == 3


def test_an_override_outlives_a_deploy_and_follows_a_rename(rig):
    old, handle = rig.worker(one_stage()), rig.handle("p")
    handle.configure("a", concurrency=4, queue_size=50)
    rig.worker(one_stage("b", aliases=["a"], concurrency=9))
    handle.configure("b", concurrency=3)
    handle.submit_many(range(20))
    [stage] = handle.stages()
    shown = {limit: (one.value, one.in_code) for limit, one in stage.overrides.items()}
    assert shown == {"concurrency": (3, 9), "queue_size": (50, 10_000)}
    old.round()
    assert old.stages[0].options.concurrency == 3
    assert held(rig.workers[1]) == 3


@pytest.mark.parametrize("pipeline", [one_stage(), Pipeline("p").map("a", one_stage(), over=list)])
def test_the_first_queues_size_decides_what_submits_get_in(rig, pipeline):
    handle = rig.handle(pipeline)
    handle.configure("a", queue_size=2)
    rig.worker(pipeline)
    handle.submit_many([[1], [2]])
    with pytest.raises(QueueFull):
        handle.submit([3], timeout=0)
    handle.configure("a", queue_size=3)
    handle.submit([3], timeout=0)


@pytest.mark.parametrize(
    "pipeline",
    [
        Pipeline("p").loop("a", list, until=bool),
        Pipeline("p").map("a", str, over=list),
    ],
)
def test_a_loop_or_a_map_of_one_handler_has_that_handler_limited(rig, pipeline):
    worker, handle = rig.worker(pipeline), rig.handle("p")
    handle.configure("a", concurrency=4, concurrency_per_key=2)
    worker.round()
    assert {stage.options.concurrency for stage in worker.stages} == {4}
    assert [stage.name for stage in worker.stages if stage.limits_keys] == ["a"]
    assert handle.stages()[0].overrides.keys() == {"concurrency", "concurrency_per_key"}


def test_a_faster_rate_does_not_wait_out_the_slow_one(rig):
    rig.worker(one_stage(rate_limit_per_key=0.001))
    handle = rig.handle("p")
    handle.submit_many(range(3))
    rig.run()
    handle.configure("a", rate_limit_per_key=0.1)
    for seconds, completed in ((9, 1), (2, 2)):
        rig.run(seconds)
        assert handle.stats().total_completed == completed


@pytest.mark.parametrize("before", [0.001, 0.5])
def test_keys_follow_a_new_rate_although_none_of_their_rows_is_rewritten(rig, before):
    def rows():
        return rig.db.read(lambda conn: set(conn.execute(key_starts.select())))

    rig.worker(one_stage(rate_limit_per_key=before))
    handle = rig.handle("p")
    handle.submit_many(Submission(1, fairness_key=key) for key in "aabbcc")
    rig.run()
    stored = rows()
    handle.configure("a", rate_limit_per_key=0.1)
    assert (len(stored), rows()) == (3, stored)
    for seconds, completed in ((9, 3), (2, 6)):
        rig.run(seconds)
        assert handle.stats().total_completed == completed


def test_a_limit_that_cannot_hold_is_refused_and_changes_nothing(rig):
    batches = Pipeline("inner").stage("each", lambda items: items, batch_size=2)
    handle = rig.handle(Pipeline("p").map("all", batches, over=list))
    for stage, limits, error, words in [
        ("all.eachh", {"concurrency": 2}, NotFound, "did you mean 'all.each'"),
        ("all.each", {}, Invalid, "give a limit"),
        ("all.each", {"timeout": 2}, Invalid, "unknown key 'timeout'"),
        ("all.each", {"concurrency": 0, "queue_size": 5}, Invalid, "concurrency"),
        ("all.each", {"rate_limit": 1e-320}, Invalid, "rate_limit"),
        ("all.each", {"concurrency_per_key": 1}, Invalid, "has a batch_size"),
        ("all", {"concurrency": 5}, Invalid, "configure all.each"),
    ]:
        with pytest.raises(error, match=words):
            handle.configure(stage, **limits)
    assert not handle.changes()
