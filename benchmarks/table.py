"""Écluse beside its peers."""

import statistics
import timeit
from functools import partial

from pydantic import BaseModel

from benchmarks import cases, celery_peer, dbos_peer, ours, temporal_peer, work
from ecluse import Pipeline

ROUNDS = 3
TITLES = {
    cases.bulk: "Bulk, messages/s",
    cases.singles: "Single submits, messages/s",
    cases.slow: "50 ms stage, `def`, messages/s",
    cases.slow_async: "50 ms stage, `async def`, messages/s",
    cases.named: "Named executions/s",
    cases.idle: "Idle latency, p50 ms",
    cases.approvals: "Three-step approvals/s",
}
# How to start each contender, and how much of each case takes it a few seconds.
CONTENDERS = {
    "Écluse": (ours.through_python, [20_000, 4000, 6000, 6000, 192, 30, 96]),
    "Écluse, REST": (ours.through_rest, [20_000, 1000, 0, 0, 160, 30, 64]),
    "Temporal": (temporal_peer.contender, [160, 160, 0, 300, 128, 30, 64]),
    "DBOS, queued": (
        partial(dbos_peer.contender, kind=dbos_peer.Queued),
        [640, 640, 800, 0, 400, 30, 0],
    ),
    "DBOS, direct": (
        partial(dbos_peer.contender, kind=dbos_peer.Direct),
        [800, 800, 0, 0, 800, 30, 0],
    ),
    "Celery": (celery_peer.contender, [640, 640, 1000, 0, 480, 30, 0]),
}


def measure(servers, wanted):
    """The median of three rounds after a warm-up, by case and contender."""
    figures = {title: {} for title in TITLES.values()}
    for name, (start, counts) in CONTENDERS.items():
        chosen = [
            (c, n) for c, n in zip(TITLES, counts, strict=True) if n and wanted(name, c.__name__)
        ]
        if not chosen:
            continue
        with start(servers) as contender:
            for case, count in chosen:
                case(contender, max(count // 8, 5))
                rounds = [case(contender, count) for _ in range(ROUNDS)]
                figures[TITLES[case]][name] = statistics.median(rounds)
                print(f"{name}: {TITLES[case]}:", *(f"{one:,.1f}" for one in rounds), flush=True)
    return figures


class Job(BaseModel):
    number: int
    stages: int
    filler: str


def typed_step(job: Job) -> Job:
    return Job(number=job.number, stages=job.stages + 1, filler=job.filler)


def in_process():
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
