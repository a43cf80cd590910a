"""The work that every contender does."""

import asyncio
import time

CALLERS = 16
SLOW_SECONDS = 0.05
SLOW_SLOTS = 100
APPROVERS = ["bob", "hana", "fiona"]


def payload(number):
    """About 200 bytes of JSON."""
    return {"number": number, "stages": 0, "filler": "x" * 158}


def step(job):
    return job | {"stages": job["stages"] + 1}


def slow_step(job):
    time.sleep(SLOW_SECONDS)
    return step(job)


async def slow_async_step(job):
    await asyncio.sleep(SLOW_SECONDS)
    return step(job)


def check(outputs, count, stages=3):
    found = sorted((output["number"], output["stages"]) for output in outputs)
    assert found == [(number, stages) for number in range(count)], "a wrong or missing output"
