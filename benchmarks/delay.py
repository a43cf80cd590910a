"""`python -m benchmarks.delay PORT TO_PORT`: a loopback relay that delays each direction by 1 ms.

Like a long wire, it holds no chunk back for the one before it.
"""

import asyncio
import selectors
import sys

DELAY = 0.001
# About what a timer oversleeps, and a chunk takes to be read and written.
_OWN_COST = 0.0001


class End(asyncio.Protocol):
    """Passes what it hears to the `other` end."""

    def __init__(self, other=None):
        self.other = other

    def connection_made(self, transport):
        self.transport = transport

    def data_received(self, data):
        self._later(self.other.transport.write, data)

    def connection_lost(self, _):
        if self.other:
            self._later(self.other.transport.close)

    def _later(self, action, *args):
        asyncio.get_running_loop().call_later(DELAY - _OWN_COST, action, *args)


class ClientEnd(End):
    def __init__(self, to_port):
        super().__init__()
        self._to_port = to_port

    def connection_made(self, transport):
        super().connection_made(transport)
        transport.pause_reading()
        self._connecting = asyncio.create_task(self._connect())

    async def _connect(self):
        connect = asyncio.get_running_loop().create_connection
        _, self.other = await connect(lambda: End(self), "127.0.0.1", self._to_port)
        self.transport.resume_reading()


async def relay(port, to_port):
    loop = asyncio.get_running_loop()
    server = await loop.create_server(lambda: ClientEnd(to_port), "127.0.0.1", port)
    print("ready", flush=True)
    await server.serve_forever()


if __name__ == "__main__":
    # `select` counts its timeout in microseconds; epoll and uvloop round it up to milliseconds.
    loop = asyncio.SelectorEventLoop(selectors.SelectSelector())
    loop.run_until_complete(relay(*map(int, sys.argv[1:])))
