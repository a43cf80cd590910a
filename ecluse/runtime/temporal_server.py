"""Temporal's dev server, as a child that never outlives the process that started it."""

import os
import subprocess
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from ecluse.errors import Unavailable
from ecluse.runtime.http import bind
from ecluse.runtime.temporal_program import find_temporal

HOST = "127.0.0.1"
_START_SECONDS = 60
# Together these double the server's throughput and cut its timers' lag.
_TUNING = (
    "history.transferProcessorMaxPollRPS=1000",
    'history.timerProcessorMaxTimeShift="20ms"',
    "matching.numTaskqueueReadPartitions=1",
    "matching.numTaskqueueWritePartitions=1",
)
# Our end of the shell's standard input closes however we die, and the shell then ends the server.
_TETHER = """
trap '' INT; exec 3<&0
"$@" & server=$!
echo $server > temporal.pid
{ read _ <&3; kill $server; sleep 3; kill -9 $server; } 2>/dev/null & guard=$!
wait $server
kill $guard; rm -f temporal.pid
"""


@contextmanager
def temporal_server(
    folder: Path, port: int, ui_port: int | None, namespace: str = "default", *, synced: bool = True
) -> Iterator[subprocess.Popen[bytes]]:
    """Run a server meanwhile, with its data, log and pid in `folder`.

    With no `ui_port` it has no UI. Unless it is `synced`, a power cut may lose its data.
    """
    pragmas = ("journal_mode=WAL", f"synchronous={'FULL' if synced else 'OFF'}")
    command = [find_temporal(), "server", "start-dev", "--ip", HOST, "--port", str(port)]
    command += ["--db-filename", "temporal.db", "--log-level", "error", "--namespace", namespace]
    command += ["--headless"] if ui_port is None else ["--ui-port", str(ui_port)]
    command += [f"--sqlite-pragma={pragma}" for pragma in pragmas]
    command += [f"--dynamic-config-value={value}" for value in _TUNING]
    _await_predecessor(folder / "temporal.pid")
    # Otherwise we would talk to whichever server holds the port.
    bind(HOST, port, "--temporal-port").close()
    if ui_port is not None:
        bind(HOST, ui_port, "--ui-port").close()
    # These are the user's settings for other servers.
    env = {name: value for name, value in os.environ.items() if not name.startswith("TEMPORAL_")}
    log = folder / "temporal.log"
    with (
        log.open("wb") as output,
        subprocess.Popen(
            ["sh", "-c", _TETHER, "temporal", *command],
            cwd=folder,
            env={"GOGC": "400", **env},
            stdin=subprocess.PIPE,
            stdout=output,
            stderr=subprocess.STDOUT,
            start_new_session=True,  # Ctrl-C must reach us first, so that the worker can stop.
        ) as server,
    ):
        deadline = time.monotonic() + _START_SECONDS
        while b"Server: " not in log.read_bytes():
            if server.poll() is not None or time.monotonic() > deadline:
                raise Unavailable(f"Temporal did not start; {log} says why")
            time.sleep(0.02)
        yield server


def _await_predecessor(pid_file: Path) -> None:
    """The server of a run that was just killed may still be closing its files."""
    deadline = time.monotonic() + 5
    while pid_file.exists() and time.monotonic() < deadline:
        time.sleep(0.05)
