"""Ways to load a contender. Each is timed from the first submit to the last checked result.

A contender has `submit(payload, flow, name)`, which gives a function that waits for the output,
and maybe its own `submit_many(payloads, flow)`.
"""

import statistics
import time
import uuid
from concurrent.futures import ThreadPoolExecutor

from benchmarks.work import CALLERS, check, payload


def from_callers(function, count):
    with ThreadPoolExecutor(CALLERS) as callers:
        shares = callers.map(lambda first: function(range(first, count, CALLERS)), range(CALLERS))
        return [item for share in shares for item in share]


def rate(count, work):
    began = time.perf_counter()
    work()
    return count / (time.perf_counter() - began)


def bulk(contender, count, flow="trivial"):
    if not hasattr(contender, "submit_many"):
        return singles(contender, count, flow)

    def work():
        waits = contender.submit_many(map(payload, range(count)), flow)
        check((wait() for wait in waits), count, 3 if flow == "trivial" else 1)

    return rate(count, work)


def singles(contender, count, flow="trivial"):
    def caller(numbers):
        return [wait() for wait in [contender.submit(payload(n), flow) for n in numbers]]

    stages = 3 if flow == "trivial" else 1
    return rate(count, lambda: check(from_callers(caller, count), count, stages))


def slow(contender, count):
    return bulk(contender, count, "slow")


def slow_async(contender, count):
    return bulk(contender, count, "slow-async")


def named(contender, count):
    def caller(numbers):
        return [contender.submit(payload(n), "trivial", uuid.uuid4().hex)() for n in numbers]

    return rate(count, lambda: check(from_callers(caller, count), count))


def idle(contender, count):
    """The median, in milliseconds."""
    times, outputs = [], []
    for number in range(count):
        time.sleep(0.05)
        began = time.perf_counter()
        outputs.append(contender.submit(payload(number), "trivial")())
        times.append(1000 * (time.perf_counter() - began))
    check(outputs, count)
    return statistics.median(times)


def approvals(contender, count):
    def work():
        statuses = from_callers(lambda numbers: [contender.approve_all() for _ in numbers], count)
        assert statuses == ["APPROVED"] * count

    return rate(count, work)
