"""`python -m tests.chaos.proxy PORT TO_PORT`: a loopback relay whose connections can be cut.

After SIGUSR1 it still passes requests on but loses the answers, so nobody knows what committed.
"""

import asyncio
import signal
import sys
from contextlib import closing, suppress

import uvloop


async def relay(port, to_port):
    deaf = asyncio.Event()
    asyncio.get_running_loop().add_signal_handler(signal.SIGUSR1, deaf.set)

    async def copy(reader, writer, lossy):
        with closing(writer):
            while data := await reader.read(2**16):
                if not (lossy and deaf.is_set()):
                    writer.write(data)

    async def connected(requests, client):
        with closing(client), suppress(OSError, RuntimeError):
            answers, server = await asyncio.open_connection("127.0.0.1", to_port)
            await asyncio.gather(copy(requests, server, False), copy(answers, client, True))

    await (await asyncio.start_server(connected, "127.0.0.1", port)).serve_forever()


if __name__ == "__main__":
    uvloop.run(relay(*map(int, sys.argv[1:])))
