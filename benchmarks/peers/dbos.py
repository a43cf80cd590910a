"""DBOS on PostgreSQL, in the callers' own process, with its polling turned up."""

import uuid
from contextlib import contextmanager

from dbos import DBOS, SetWorkflowID

from benchmarks import work

POLL_SECONDS = 0.01

step = DBOS.step(name="step")(work.step)
slow_step = DBOS.step(name="slow_step")(work.slow_step)


@DBOS.workflow()
def run_flow(job, flow):
    return step(step(step(job))) if flow == "trivial" else slow_step(job)


class Direct:
    def submit(self, payload, flow, name=None):
        with SetWorkflowID(name or uuid.uuid4().hex):
            output = run_flow(payload, flow)
        return lambda: output


class Queued:
    def __init__(self):
        options = {"polling_interval_sec": POLL_SECONDS, "worker_concurrency": work.SLOW_SLOTS}
        self.queue = DBOS.register_queue("work", **options)

    def submit(self, payload, flow, name=None):
        with SetWorkflowID(name or uuid.uuid4().hex):
            handle = self.queue.enqueue(run_flow, payload, flow)
        return lambda: handle.get_result(polling_interval_sec=POLL_SECONDS)


@contextmanager
def contender(servers, kind):
    url = servers.postgres.new_database()
    DBOS(config={"name": "bench", "system_database_url": url, "log_level": "ERROR"})
    DBOS.launch()
    try:
        yield kind()
    finally:
        DBOS.destroy()
