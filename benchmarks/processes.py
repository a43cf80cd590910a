"""What more processes give a stage that keeps Python busy."""

import statistics
import time
from concurrent.futures import ProcessPoolExecutor

from ecluse import App, Pipeline

APP = "benchmarks.processes:app"
MESSAGES, ROUNDS, TURNS = 120, 3, 1_000_000


def crunch(turns):
    return sum(number * number for number in range(turns))


app = App([Pipeline("crunch").stage("crunch", crunch, concurrency=2)])


def rate(run):
    """Calls a second, after a warm-up."""
    run([TURNS] * 8)
    began = time.perf_counter()
    run([TURNS] * MESSAGES)
    return MESSAGES / (time.perf_counter() - began)


def through_workers(servers, processes):
    with servers.site() as site:
        parent = site.worker(APP, "--processes", processes).wait_for("all processes are ready")
        site.callback(parent.stop)
        handle = site.client(app).pipeline("crunch")
        return rate(lambda work: [one.result(600).output for one in handle.submit_many(work)])


def through_a_pool(_, processes):
    """What the machine itself allows."""
    with ProcessPoolExecutor(processes) as pool:
        return rate(lambda work: list(pool.map(crunch, work)))


def measure(servers, wanted):
    """The median of rounds that take turns."""
    cases = {"`ecluse worker`": through_workers, "`ProcessPoolExecutor`": through_a_pool}
    figures = {}
    for title, case in cases.items():
        if wanted(title):
            rounds = [(case(servers, 1), case(servers, 2)) for _ in range(ROUNDS)]
            one, two = map(statistics.median, zip(*rounds, strict=True))
            figures[title] = {"1 process": one, "2 processes": two, "Ratio": f"{two / one:.2f}"}
    return [("CPU-bound calls a second", figures)]
