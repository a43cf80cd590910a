"""Pipelines whose handlers do what each payload tells them to.

A payload such as {"n": 1, "b": {"fail": 2, "gate": "go"}} has stage `b` wait for the gate "go"
and fail twice. Every call is noted in the stream named after its pipeline.
"""

import os
import time
from contextlib import contextmanager

from ecluse import Backoff, Drop, PermanentError, Pipeline, RetryLater, Skip
from tests.pipelines.probe import apass_gate, is_open, note, pass_gate

QUICK = Backoff(initial=0.01)


@contextmanager
def scene(pipeline, stage, job, ctx):
    facts = {"stage": stage, "n": job.get("n"), "attempt": ctx.attempt, "key": ctx.idempotency_key}
    note(pipeline, event="start", **facts)
    try:
        yield job.get(stage, {})
    finally:
        note(pipeline, event="end", **facts)


def act(stage, job, script, ctx):
    if script.get("exit") and not is_open(script.get("until", "never")):
        os._exit(1)
    if not is_open(script.get("later")):
        raise RetryLater(script.get("after", 0.05))
    if ctx.attempt <= script.get("fail", 0) or not is_open(script.get("broken")):
        ctx.state["tainted"] = True
        raise ValueError(script.get("error", "as scripted"))
    for word, signal in {"permanent": PermanentError, "skip": Skip, "drop": Drop}.items():
        if word in script:
            raise signal(script[word])
    ctx.state |= script.get("state", {})
    return job | {"seen": [*job.get("seen", []), stage]}


def blocking(pipeline, stage):
    def handler(job, ctx):
        with scene(pipeline, stage, job, ctx) as script:
            pass_gate(script.get("gate"))
            time.sleep(script.get("sleep", 0))
            return act(stage, job, script, ctx)

    return handler


def awaiting(pipeline, stage):
    async def handler(job, ctx):
        with scene(pipeline, stage, job, ctx) as script:
            await apass_gate(script.get("gate"))
            time.sleep(script.get("block", 0))
            return act(stage, job, script, ctx)

    return handler


def scripted(name, **stages):
    """`stages` gives each stage's options. One named `b` is async."""
    pipeline = Pipeline(name, description="Does as it is told")
    for stage, options in (stages or {"a": {}, "b": {}, "c": {}}).items():
        handler = (awaiting if stage == "b" else blocking)(name, stage)
        pipeline.stage(stage, handler, **{"backoff": QUICK} | options)
    return pipeline
