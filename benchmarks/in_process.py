"""`Pipeline.run` beside a plain loop."""

import timeit
from functools import partial

from pydantic import BaseModel

from benchmarks import work
from ecluse import Pipeline


class Job(BaseModel):
    number: int
    stages: int
    filler: str


def typed_step(job: Job) -> Job:
    return Job(number=job.number, stages=job.stages + 1, filler=job.filler)


def measure():
    """Microseconds for `Pipeline.run`, and for a loop that validates and calls."""
    pipeline = Pipeline("run").stage("a", typed_step).stage("b", typed_step).stage("c", typed_step)

    def plain(value):
        for handler in [typed_step] * 3:
            value = handler(Job.model_validate(value))
        return value

    payload = work.payload(1)
    assert pipeline.run(payload).output == plain(payload)
    timings = (timeit.repeat(partial(run, payload), number=5000) for run in (pipeline.run, plain))
    return [min(seconds) / 5000 * 1e6 for seconds in timings]
