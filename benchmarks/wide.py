"""Écluse alone, on work that it was not tuned for."""

import json
import time

from benchmarks import cases, ours, wide_app
from benchmarks.cases import rate
from benchmarks.work import check, large_payloads, payload
from ecluse import Submission
from tests.servers import eventually

APP = "benchmarks.wide_app:app"


def through(handle, count, stages=3, make=payload):
    def outputs(count):
        for message in handle.submit_many(map(make, range(count))):
            yield dict(message.result(600).output)

    check(outputs(50), 50, stages)  # So that its stages are measured.
    return rate(count, lambda: check(outputs(count), count, stages))


def keyed(keys):
    return lambda number: Submission(payload(number), ordering_key=str(number % keys))


def replay(site, handle, count):
    handle.submit_many(map(payload, range(count)))
    eventually(lambda: handle.state().dlq_size == count, 600)
    (site.folder / "mended").touch()

    def work():
        assert handle.dlq.replay_all() == count
        eventually(lambda: handle.stats().total_completed == count, 600)

    return rate(count, work)


def from_async_client(python, count):
    async def outputs():
        messages = await python.async_client.pipeline("trivial").submit_many(
            map(payload, range(count))
        )
        return [(await message.result(600)).output for message in messages]

    return cases.checked_rate(count, lambda: python.run(outputs()))


def command(site, handle, count):
    site.api(APP)
    file = site.folder / "jobs.jsonl"
    file.write_text("".join(json.dumps(payload(number)) + "\n" for number in range(count)))
    before = handle.stats().total_completed

    def work():
        site.run("submit", "trivial", file, check=True)
        eventually(lambda: handle.stats().total_completed == before + count, 600)

    return rate(count, work)


def beside_approvals(python, waiting):
    client = python.client
    gated = client.pipeline("gated")
    gated.submit_many({**payload(number), "large": True} for number in range(waiting))
    eventually(lambda: gated.stages()[1].awaiting_approval == waiting, 600)
    eventually(lambda: not client.approvals(ours.TENANT).list(status="PENDING", limit=1), 600)
    return cases.idle(python, 40, "gated")


def fifty_pipelines(site, count):
    began = time.perf_counter()
    site.worker("benchmarks.wide_app:fifty")
    started, client = time.perf_counter() - began, site.client(wide_app.fifty)

    def work(each):
        sent = [
            client.pipeline(p).submit_many(map(payload, range(each)))
            for p in wide_app.fifty.pipelines
        ]
        for messages in sent:
            check((message.result(600).output for message in messages), each)

    work(5)
    return {
        "fifty pipelines, messages/s": rate(count, lambda: work(count // 50)),
        "start a worker with fifty pipelines, s": started,
    }


def on_one_site(site):
    client = site.client(wide_app.app)
    ours.set_up_circuit(client)
    handle, python = client.pipeline, ours.Python(site, client)
    return {
        "three trivial stages, messages/s": lambda: through(handle("trivial"), 10_000),
        "the same from `AsyncClient`": lambda: from_async_client(python, 10_000),
        "the same from `ecluse submit FILE`": lambda: command(site, handle("trivial"), 10_000),
        "single submits from 16 threads": lambda: cases.singles_from_threads(python, 3000),
        "single submits from 16 tasks": lambda: cases.singles(python, 3000),
        "100 KB payloads": lambda: through(handle("trivial"), 1000, make=large_payloads()),
        "pydantic models, five nested": lambda: through(handle("models"), 5000),
        "`async def` stages": lambda: through(handle("async"), 5000),
        "ten stages": lambda: through(handle("ten"), 5000, 10),
        "a parallel stage of three branches": lambda: through(handle("parallel"), 2000),
        "`batch_size=100`": lambda: through(handle("batches"), 10_000),
        "5% fail once, and wait 1 s": lambda: through(handle("flaky"), 10_000),
        "1,000 ordering keys": lambda: through(handle("trivial"), 10_000, make=keyed(1000)),
        "one ordering key": lambda: through(handle("trivial"), 300, make=keyed(1)),
        "replaying 100,000 dead letters": lambda: replay(site, handle("broken"), 100_000),
        "named executions/s": lambda: cases.named(python, 160),
        "three-step approvals/s": lambda: cases.approvals(python, 64),
        "a small order with no approval waiting, p50 ms": lambda: beside_approvals(python, 0),
        "a small order with 1,000 waiting, p50 ms": lambda: beside_approvals(python, 1000),
    }


def measure(servers, wanted):
    figures = {}

    def record(title, database, value):
        figures.setdefault(title, {})[database] = value
        print(f"{database}: {title}: {value:,.1f}", flush=True)

    for database in ("postgresql", "sqlite"):
        with servers.site(database) as site:
            began = time.perf_counter()
            site.worker(APP)
            record("start a worker, s", database, time.perf_counter() - began)
            for title, case in on_one_site(site).items():
                if wanted(database, title):
                    record(title, database, case())
        if not wanted(database, "fifty"):
            continue
        with servers.site(database) as site:
            for title, value in fifty_pipelines(site, 10_000).items():
                record(title, database, value)
    return [("Work", figures)]
