"""The pipelines of `flows.py`."""

import time

from benchmarks import ours
from benchmarks.wide_app import chain
from benchmarks.work import check, payload, step
from ecluse import App, Pipeline, Skip

APP = "benchmarks.flows_app:app"
SLOT_SECONDS = 0.2


def split(count):
    return map(payload, range(count))


def count_checked(count, outputs):
    check(outputs, count)
    return count


def slow(_):
    began = time.time()
    time.sleep(SLOT_SECONDS)
    return began


def signal_key(job):
    if not job.get("waits"):
        raise Skip
    return job["number"]


def three_steps(job):
    return step(step(step(job))) | {"last_call_at": time.time()}


def step_each(jobs):
    return list(map(step, jobs))


app = App(
    [
        ours.app.pipelines["trivial"],
        Pipeline("split").map(
            "items", chain("item", step, step, step), over=split, merge=count_checked
        ),
        chain("crowded", step).stage("slow", slow, concurrency=4, queue_size=200_000),
        Pipeline("patient").wait("signal", key=signal_key).stage("work", three_steps),
        chain("batched", step_each, step_each, step_each, batch_size=500),
    ]
)
