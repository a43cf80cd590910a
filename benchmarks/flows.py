"""Maps, turns, waits and a hot ordering key, beside plain bulk on the same site. Linux only."""

import statistics
import time

from benchmarks import cases, wide
from benchmarks.flows_app import APP, SLOT_SECONDS, app
from benchmarks.growth import megabytes, milliseconds, percent_of_a_core
from benchmarks.work import payload
from ecluse import Submission
from tests.servers import eventually

BULK, BACKLOG, WAITING, KEYS = 20_000, 100_000, 1_000_000, 10_000
ROUNDS, SAMPLES, PATIENCE = 3, 21, 1800


def bulk(client, make=payload):
    return wide.through(client.pipeline("trivial"), BULK, make=make)


def beside(title, figure, plain):
    return title, {"Measured": figure, "Plain": plain, "Ratio": f"{figure / plain:.2f}"}


def alone(title, figure):
    return title, {"Measured": figure}


def spread(title, times):
    yield alone(f"{title}, p50 ms", 1000 * statistics.median(times))
    yield alone(f"{title}, worst ms", 1000 * max(times))


def items(client, worker, messages, each):
    """An item goes through the same three stages as a message of plain bulk."""

    def work(messages, each):
        sent = client.pipeline("split").submit_many([each] * messages)
        assert [message.result(PATIENCE).output for message in sent] == [each] * messages

    work(1, 50)
    before = bulk(client)
    rate = cases.rate(messages * each, lambda: work(messages, each))
    title = f"{messages * each:,} items, {each:,} to a message"
    yield alone(f"{title}: the worker's peak, MB", megabytes(worker.popen.pid, "VmHWM"))
    yield beside(f"{title}, a second", rate, statistics.mean([before, bulk(client)]))


def many_maps(client, worker):
    return items(client, worker, 100, 1000)


def one_map(client, worker):
    return items(client, worker, 1, 100_000)


def turns(client, _worker):
    """From a submit to the start of its slow call, which includes the wait for a free slot."""
    crowded = client.pipeline("crowded")
    crowded.submit_many(map(payload, range(BACKLOG)), fairness_key="crowd")
    eventually(lambda: crowded.stages()[0].succeeded == BACKLOG, PATIENCE)

    def wait(**options):
        sent_at = time.time()
        return crowded.submit(payload(0), **options).result(PATIENCE).output - sent_at

    behind = f"behind {BACKLOG:,} calls of {1000 * SLOT_SECONDS:.0f} ms"
    urgent = [wait(priority=10, fairness_key="crowd") for _ in range(SAMPLES)]
    yield from spread(f"an urgent message {behind}", urgent)
    newcomers = [wait(fairness_key=f"new-{n}") for n in range(SAMPLES)]
    yield from spread(f"a new key's first {behind}", newcomers)


def fairness_keys(client, _worker):
    """The medians of rounds that take turns."""

    def keyed(number):
        return Submission(payload(number), fairness_key=str(number % KEYS))

    rounds = [(bulk(client, keyed), bulk(client)) for _ in range(ROUNDS)]
    medians = map(statistics.median, zip(*rounds, strict=True))
    yield beside(f"bulk over {KEYS:,} fairness keys, a second", *medians)


def waits(client, worker):
    """Half wait for a signal and half for a time, in the pipeline that the other work uses."""
    patient, pid = client.pipeline("patient"), worker.popen.pid

    def others():
        idle = percent_of_a_core(pid)
        single = milliseconds(lambda: patient.submit(payload(0)).result(PATIENCE))
        return idle, wide.through(patient, BULK), single

    def wake(number):
        sent_at = time.time()
        assert patient.signal("signal", number).woken == 1
        return listening[number].result(PATIENCE).output["last_call_at"] - sent_at

    before, half = others(), WAITING // 2
    listening = patient.submit_many({**payload(n), "waits": True} for n in range(half))
    patient.submit_many(map(payload, range(half)), delay=86_400)
    eventually(lambda: patient.stages()[0].awaiting_signal == half, PATIENCE)
    titles = ("an idle worker, % of a core", "bulk, a second", "one message, p50 ms")
    for title, figure, plain in zip(titles, others(), before, strict=True):
        yield beside(f"{WAITING:,} waiting: {title}", figure, plain)
    times = [wake(number) for number in range(0, half, half // SAMPLES)]
    yield from spread(f"{WAITING:,} waiting: from a signal to the next call", times)
    yield alone(f"{WAITING:,} waiting: the worker's peak, MB", megabytes(pid, "VmHWM"))


def hot_key(client, _worker):
    """Beside the same key through stages that take one message at a time."""
    batched, one_key = client.pipeline("batched"), wide.keyed(1)
    rate = statistics.median(wide.through(batched, BULK, make=one_key) for _ in range(ROUNDS))
    plain = wide.through(client.pipeline("trivial"), 1000, make=one_key)
    yield beside("one ordering key with `batch_size=500`, a second", rate, plain)


def measure(servers, wanted):
    """Each case has a site and a worker of its own."""
    figures = {}
    for case in (many_maps, one_map, turns, fairness_keys, waits, hot_key):
        if wanted(case.__name__):
            with servers.site() as site:
                for title, row in case(site.client(app), site.worker(APP)):
                    print(title, row, flush=True)
                    figures[title] = row
    return [("Work", figures)]
