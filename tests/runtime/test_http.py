"""The HTTP server, as a load balancer sees it."""

import asyncio
from contextlib import closing

from fastapi import FastAPI

from ecluse.runtime.http import bind, serving


def test_an_idle_connection_outlasts_a_load_balancer_s_ten_minutes():
    async def ask_twice():
        loop, listener, answers = asyncio.get_running_loop(), bind("127.0.0.1", 0), []
        async with serving(FastAPI(), listener):
            reader, writer = await asyncio.open_connection(*listener.getsockname())
            with closing(writer):
                for _ in range(2):
                    writer.write(b"GET / HTTP/1.1\r\nHost: ecluse\r\n\r\n")
                    answers.append(await reader.readuntil(b"}"))
                    loop.time = lambda clock=loop.time: clock() + 600
                    await asyncio.sleep(0.01)  # The timers that are now due go first.
        return answers

    assert [answer[:12] for answer in asyncio.run(ask_twice())] == [b"HTTP/1.1 404"] * 2
