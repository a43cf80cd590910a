"""Ways to load a contender. Each is timed from the first submit to the last checked result.

A contender whose callers are threads has `submit(payload, flow, name)`, which gives a function
that waits for the output. Any other is a `Tasks`. Either may have `submit_many(payloads, flow)`,
which gives the outputs.
"""

import asyncio
import statistics
import time
import uuid
from concurrent.futures import ThreadPoolExecutor

from benchmarks.tasks import Tasks
from benchmarks.work import CALLERS, check, large_payloads, payload


def shares(count):
    return [range(first, count, CALLERS) for first in range(CALLERS)]


def from_threads(caller, count):
    with ThreadPoolExecutor(CALLERS) as threads:
        return [item for share in threads.map(caller, shares(count)) for item in share]


async def from_tasks(caller, count):
    return [item for share in await asyncio.gather(*map(caller, shares(count))) for item in share]


def rate(count, work):
    began = time.perf_counter()
    work()
    return count / (time.perf_counter() - began)


def checked_rate(count, outputs, flow="trivial"):
    return rate(count, lambda: check(outputs(), count, 3 if flow == "trivial" else 1))


def bulk(contender, count, flow="trivial", make=payload):
    if not hasattr(contender, "submit_many"):
        return singles(contender, count, flow)
    return checked_rate(count, lambda: contender.submit_many(map(make, range(count)), flow), flow)


def large(contender, count):
    return bulk(contender, count, make=large_payloads())


def slow(contender, count):
    return bulk(contender, count, "slow")


def slow_async(contender, count):
    return bulk(contender, count, "slow-async")


def singles(contender, count, flow="trivial"):
    """Each caller submits its share one by one, and then collects the outputs."""
    if not isinstance(contender, Tasks):
        return singles_from_threads(contender, count, flow)

    async def caller(numbers):
        waits = [await contender.asubmit(payload(n), flow) for n in numbers]
        return [await wait() for wait in waits]

    return checked_rate(count, lambda: contender.run(from_tasks(caller, count)), flow)


def singles_from_threads(contender, count, flow="trivial"):
    def caller(numbers):
        return [wait() for wait in [contender.submit(payload(n), flow) for n in numbers]]

    return checked_rate(count, lambda: from_threads(caller, count), flow)


def waiting(contender, count, name=lambda: None):
    """Each caller waits for an output before it submits again."""

    def thread(numbers):
        return [contender.submit(payload(n), "trivial", name())() for n in numbers]

    async def task(numbers):
        return [await contender.acall(payload(n), "trivial", name()) for n in numbers]

    if isinstance(contender, Tasks):
        return checked_rate(count, lambda: contender.run(from_tasks(task, count)))
    return checked_rate(count, lambda: from_threads(thread, count))


def named(contender, count):
    return waiting(contender, count, lambda: uuid.uuid4().hex)


def idle(contender, count, flow="trivial"):
    """The median, in milliseconds."""
    times, outputs = [], []
    for number in range(count):
        time.sleep(0.05)
        began = time.perf_counter()
        if isinstance(contender, Tasks):
            outputs.append(contender.run(contender.acall(payload(number), flow)))
        else:
            outputs.append(contender.submit(payload(number), flow)())
        times.append(1000 * (time.perf_counter() - began))
    check(outputs, count)
    return statistics.median(times)


def approvals(contender, count):
    def work():
        statuses = from_threads(lambda numbers: [contender.approve_all() for _ in numbers], count)
        assert statuses == ["APPROVED"] * count

    return rate(count, work)
