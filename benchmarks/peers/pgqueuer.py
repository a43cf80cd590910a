"""PgQueuer on asyncpg and uvloop: three chained jobs, in logged tables.

It keeps no outputs, so the last job announces its own with NOTIFY. That reaches the caller
before the job's end is recorded, and sooner than PgQueuer's own `CompletionWatcher` would.
"""

import asyncio
import os
from contextlib import contextmanager
from functools import partial
from itertools import islice

import asyncpg
import uvloop
from pgqueuer import AsyncpgDriver, AsyncpgPoolDriver, Queries, QueueManager
from pydantic_core import from_json, to_json

from benchmarks import work
from benchmarks.tasks import Tasks

BATCH = 500
STAGES = ["a", "b", "c"]
_OUTPUTS_A_NOTIFICATION = 200
_WRITES_AT_ONCE = 2


class SharedCommits:
    """Each write takes along all that came while it waited for its turn."""

    def __init__(self, write):
        self._write, self._items, self._done = write, [], None
        self._turn = asyncio.Semaphore(_WRITES_AT_ONCE)

    async def add(self, item):
        if not self._items:
            self._done = asyncio.create_task(self._flush())
        self._items.append(item)
        await self._done

    async def _flush(self):
        async with self._turn:
            items, self._items = self._items, []
            await self._write(items)


async def enqueue(queries, jobs):
    stages, payloads = map(list, zip(*jobs, strict=True))
    await queries.enqueue(stages, payloads, [0] * len(jobs))


async def announce(conn, outputs):
    starts = range(0, len(outputs), _OUTPUTS_A_NOTIFICATION)
    texts = [to_json(outputs[n : n + _OUTPUTS_A_NOTIFICATION]).decode() for n in starts]
    await conn.execute("SELECT pg_notify('outputs', unnest($1::text[]))", texts)


def open_pool(url):
    async def keep(_connection):
        """By default, the pool spends a round trip on resetting each connection it gets back."""

    return asyncpg.create_pool(url, min_size=_WRITES_AT_ONCE, max_size=_WRITES_AT_ONCE, reset=keep)


async def serve(url):
    manager = QueueManager(Queries(AsyncpgDriver(await asyncpg.connect(url))))
    await manager.queries.install()
    jobs = SharedCommits(partial(enqueue, Queries(AsyncpgDriver(await asyncpg.connect(url)))))
    outputs = SharedCommits(partial(announce, await open_pool(url)))

    async def run(job):
        output = work.step(from_json(job.payload))
        if output["stages"] < len(STAGES):
            await jobs.add((STAGES[output["stages"]], to_json(output)))
        else:
            await outputs.add([output["number"], output["stages"]])

    for stage in STAGES:
        manager.entrypoint(stage)(run)
    print("ready", flush=True)
    await manager.run(batch_size=BATCH)


class Caller(Tasks):
    def __init__(self, url):
        self._url, self._outputs = url, {}

    async def __aenter__(self):
        self._listener = await asyncpg.connect(self._url)
        await self._listener.add_listener("outputs", self._hear)
        self._pool = await open_pool(self._url)
        self._queries = Queries(AsyncpgPoolDriver(self._pool))
        self._jobs = SharedCommits(partial(enqueue, self._queries))
        return self

    async def __aexit__(self, *_):
        await asyncio.gather(self._pool.close(), self._listener.close())

    def _hear(self, _conn, _pid, _channel, text):
        for number, stages in from_json(text):
            self._outputs.pop(number).set_result({"number": number, "stages": stages})

    def _expect(self, payload):
        output = self._outputs[payload["number"]] = asyncio.get_running_loop().create_future()
        return output

    async def asubmit(self, payload, flow, name=None):
        output = self._expect(payload)
        await self._jobs.add((STAGES[0], to_json(payload)))
        return lambda: output

    def submit_many(self, payloads, flow):
        async def outputs():
            expected = []
            while batch := list(islice(payloads, BATCH)):
                expected += map(self._expect, batch)
                await enqueue(self._queries, [(STAGES[0], to_json(one)) for one in batch])
            return [await output for output in expected]

        return self.run(outputs())


@contextmanager
def contender(servers, far=False):
    caller = Caller(url := servers.database(far))
    with servers.process(["-m", __name__], "ready", DATABASE=url), caller.holding(caller):
        yield caller


if __name__ == "__main__":
    uvloop.run(serve(os.environ["DATABASE"]))
