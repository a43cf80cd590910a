"""The app of the saved installations. Add to it freely, but keep what they use.

With `HOLD` set, handlers bring about the wait that a payload names. Each says on its output
whether it ran before or after the upgrade.
"""

import asyncio
import os

from ecluse import App, ApprovalRequest, Backoff, PermanentError, Pipeline, RetryLater, Skip

TENANT = "acme"
# Long enough to save a timer that is still open, and soon over for the tests.
TIMER_SECONDS = 12

_HOLD = bool(os.getenv("HOLD"))
_ERA = "before" if _HOLD else "after"


async def passing(job):
    return job | {"ran": [*job["ran"], _ERA]}


async def quick(job):
    return _ERA


async def slow(job):
    if _HOLD and job["wait"] == "branch":
        raise RetryLater(TIMER_SECONDS)
    return _ERA


def merge(job, branches):
    return job | {"ran": [*job["ran"], branches["quick"], branches["slow"]]}


def ask(job):
    if job["wait"] != "approval":
        raise Skip
    return ApprovalRequest(tenant=TENANT, initiator="ana")


async def work(job):
    match _HOLD and job["wait"]:
        case "retry":
            raise ConnectionError("the warehouse is down")
        case "dead letter":
            raise PermanentError("no such article")
        case "dead worker":
            await asyncio.Future()
    return await passing(job)


jobs = (
    Pipeline("jobs")
    .stage("first", passing)
    .parallel("both", {"quick": quick, "slow": slow}, merge=merge)
    .approval("sign-off", circuit="manager", request=ask)
    .stage("work", work, backoff=Backoff(initial=TIMER_SECONDS))
    .stage("last", passing)
)
narrow = Pipeline("narrow").stage("first", passing).stage("last", passing, queue_size=1)
ticks = (
    Pipeline("ticks")
    .stage("first", passing)
    .schedule("yearly", cron="@yearly", payload={"wait": "tick", "ran": []})
)


async def refund(job, output):
    assert output["ran"] == ["before"]
    if _HOLD:
        raise RetryLater(TIMER_SECONDS)


item = Pipeline("item").wait("paid", key=lambda job: job["wait"]).stage("pack", passing)
flows = (
    Pipeline("flows")
    .stage("charge", passing, undo=refund)
    .map("items", item, over=lambda job: [job], merge=lambda _, items: items[0])
)

app = App([jobs, narrow, ticks, flows])
