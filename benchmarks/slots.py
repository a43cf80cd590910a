"""How busy slow stages keep their slots, and what many open claims cost an ack."""

import asyncio
import random
import statistics
import time

from ecluse import App, Pipeline
from tests.servers import eventually

APP = "benchmarks.slots:app"
MANY, FEW = 2000, 100
_DEEP = {"queue_size": 10**6, "timeout": 3600}


def sleep(seconds):
    began = time.time()
    time.sleep(seconds)
    return began, time.time()


async def async_sleep(seconds):
    began = time.time()
    await asyncio.sleep(seconds)
    return began, time.time()


app = App(
    [
        Pipeline("many").stage("sleep", async_sleep, concurrency=MANY, **_DEEP),
        Pipeline("few").stage("sleep", sleep, concurrency=FEW, **_DEEP),
        Pipeline("held").stage("sleep", async_sleep, concurrency=MANY + 10, **_DEEP),
    ]
)


def percent_busy(handle, slots, durations):
    """From the first call's end, when all slots should be full, to the last call's start."""
    for batch in (durations[:slots], durations):  # The first is a warm-up.
        calls = [message.result(600).output for message in handle.submit_many(batch)]
    since, until = min(end for _, end in calls), max(start for start, _ in calls)
    busy = sum(max(0, min(end, until) - max(start, since)) for start, end in calls)
    return 100 * busy / (slots * (until - since))


def many_slots(client):
    pick = random.Random(1)
    durations = [pick.uniform(2, 4) for _ in range(8 * MANY)]
    busy = percent_busy(client.pipeline("many"), MANY, durations)
    yield f"{MANY:,} slots, calls of 2 to 4 s, % busy", busy


def stragglers(client):
    durations = [4 if number % 50 == 49 else 0.05 for number in range(15_000)]
    busy = percent_busy(client.pipeline("few"), FEW, durations)
    yield f"{FEW} slots, calls of 50 ms and one in fifty of 4 s, % busy", busy


def acks(client):
    """From a handler's return to its caller's result, while other calls of the stage go on.

    Those are named executions, which share no workflow and so no claim.
    """
    handle, held, medians = client.pipeline("held"), 0, []
    for claims in (10, MANY):
        while held < claims:  # In steps, so that no backlog of tasks is left to be measured.
            more = range(held, held := min(held + 200, claims))
            for number in more:
                handle.submit(3000, f"held-{number}")
            eventually(lambda held=held: handle.stages()[0].processing == held, 120)
            print(f"{held:,} claims are open", flush=True)
        delays = []
        for number in range(61):
            _, returned = handle.submit(0.05, f"probe-{claims}-{number}").result(600).output
            delays.append(1000 * (time.time() - returned))
        medians.append(statistics.median(delays))
        yield f"an ack among {claims:,} claims, p50 ms", medians[-1]
    yield "the ratio of those two", medians[1] / medians[0]


def measure(servers, wanted):
    figures = {}
    for case in (many_slots, stragglers, acks):
        if wanted(case.__name__):
            with servers.site() as site:
                site.worker(APP)
                for title, value in case(site.client(app)):
                    figures[title] = {"postgresql": value}
                    print(f"{title}: {value:,.1f}", flush=True)
    return [("Work", figures)]
