"""A Celery chain on Redis that syncs every write, with late acks. Only the last result is kept."""

import os
from contextlib import contextmanager

from celery import Celery, chain

from benchmarks import work
from tests.servers import free_port


def make_app(url):
    app = Celery(broker=url, backend=url, set_as_current=False)
    app.conf.update(task_acks_late=True, task_reject_on_worker_lost=True)
    app.conf.update(worker_prefetch_multiplier=64)
    app.task(name="inner", ignore_result=True)(work.step)
    app.task(name="last")(work.step)
    app.task(name="slow")(work.slow_step)
    return app


app = make_app(os.environ.get("REDIS"))  # The workers'.


class Caller:
    def __init__(self, app):
        self.tasks = [app.tasks[name] for name in ("inner", "last", "slow")]

    def submit(self, payload, flow, name=None):
        inner, last, slow = self.tasks
        if flow == "trivial":
            result = chain(inner.s(payload), inner.s(), last.s()).apply_async(task_id=name)
        else:
            result = slow.apply_async([payload], queue="slow")
        result.parent = None  # The earlier tasks keep no result to look at.
        return lambda: result.get(timeout=300)


@contextmanager
def contender(servers):
    url = f"redis://127.0.0.1:{(port := free_port())}"
    redis = ["redis-server", "--bind", "127.0.0.1", "--port", port, "--dir", servers.folder()]
    redis += ["--save", "", "--appendonly", "yes", "--appendfsync", "always"]
    worker = ["-m", "celery", "--app", __name__, "worker", "--loglevel", "WARNING"]
    worker += ["--without-gossip", "--without-mingle", "--without-heartbeat"]
    threads = ["--queues", "slow", "--pool", "threads", "--concurrency", work.SLOW_SLOTS]
    with (
        servers.process(redis, "Ready to accept"),
        servers.process(
            [*worker, "--hostname", "quick"], "[queues]", REDIS=url, PYTHONUNBUFFERED="1"
        ),
        servers.process([*worker, *threads], "[queues]", REDIS=url, PYTHONUNBUFFERED="1"),
        make_app(url) as callers_app,
    ):
        yield Caller(callers_app)
