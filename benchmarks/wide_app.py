"""Pipelines unlike the one that the table uses."""

import os
from decimal import Decimal
from pathlib import Path

from pydantic import BaseModel

from benchmarks import ours
from benchmarks.work import step
from ecluse import App, ApprovalRequest, PermanentError, Pipeline, Skip


class Line(BaseModel):
    sku: str
    price: Decimal


class Job(BaseModel):
    number: int
    stages: int
    lines: list[Line] = [Line(sku=f"sku-{n}", price=Decimal("9.90")) for n in range(5)]


def typed(job: Job) -> Job:
    job.stages += 1
    return job


async def async_step(job):
    return step(job)


def flaky(job, ctx):
    if job["number"] % 20 == 0 and ctx.attempt == 1:
        raise ConnectionError
    return step(job)


def broken(job):
    if not Path(os.environ["TEST_FOLDER"], "mended").exists():
        raise PermanentError
    return step(job)


def ask(job):
    if not job.get("large"):
        raise Skip
    return ApprovalRequest(tenant=ours.TENANT, initiator="ana")


def chain(name, *handlers, **options):
    pipeline = Pipeline(name)
    for index, handler in enumerate(handlers):
        pipeline.stage(f"s{index}", handler, **options)
    return pipeline


app = App(
    [
        ours.app.pipelines["trivial"],
        chain("models", typed, typed, typed),
        chain("async", async_step, async_step, async_step),
        chain("ten", *[step] * 10),
        chain("flaky", step, flaky, step),
        chain("batches", *[lambda jobs: list(map(step, jobs))] * 3, batch_size=100),
        chain("broken", broken),
        chain("deep", step, step, step, queue_size=10**6),
        chain("parallel", step, step).parallel(
            "all", {"a": step, "b": step, "c": async_step}, lambda _, found: found["a"]
        ),
        chain("gated", step).approval("sign-off", "three", ask).stage("a", step).stage("b", step),
    ]
)
fifty = App([chain(f"p{number}", step, step, step) for number in range(50)])
