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
    "Écluse": (ours.through_python, [20_000, 4000, 6000, 6000, 480, 50, 192]),
    "Écluse, REST": (ours.through_rest, [20_000, 2000, 0, 0, 320, 50, 128]),
    "Temporal": (temporal_peer.contender, [192, 192, 0, 300, 256, 50, 160]),
    "Temporal, with verdicts": (
        partial(temporal_peer.contender, kind=temporal_peer.WaitingCaller),
        [0, 0, 0, 0, 0, 0, 160],
    ),
    "DBOS, queued": (
        partial(dbos_peer.contender, kind=dbos_peer.Queued),
        [640, 640, 800, 0, 400, 50, 0],
    ),
    "DBOS, direct": (
        partial(dbos_peer.contender, kind=dbos_peer.Direct),
        [800, 800, 0, 0, 800, 50, 0],
    ),
    "Celery": (celery_peer.contender, [640, 640, 1000, 0, 480, 50, 0]),
}


def measure(servers, wanted):
    """Medians by case and contender. Contenders take turns, so that drift hits them alike."""
    rounds = {title: {} for title in TITLES.values()}
    for _ in range(ROUNDS):
        for name in CONTENDERS:
            for title, figure in one_round(servers, name, wanted):
                rounds[title].setdefault(name, []).append(figure)
                print(f"{name}: {title}: {figure:,.1f}", flush=True)
    return {
        title: {name: statistics.median(figures) for name, figures in row.items()}
        for title, row in rounds.items()
    }


def one_round(servers, name, wanted):
    start, counts = CONTENDERS[name]
    chosen = [(c, n) for c, n in zip(TITLES, counts, strict=True) if n and wanted(name, c.__name__)]
    if chosen:
        with start(servers) as contender:
            for case, count in chosen:
                case(contender, max(count // 8, 16))  # A warm-up.
                yield TITLES[case], case(contender, count)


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
