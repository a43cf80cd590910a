"""The servers of a run, each syncing every write."""

import os
import statistics
import subprocess
import sys
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager
from pathlib import Path

import psycopg

from ecluse.runtime.temporal_server import temporal_server
from tests.servers import ROOT, eventually, free_port, postgres_server
from tests.site import Site


class Servers(ExitStack):
    def __init__(self):
        super().__init__()
        self.root = Path(self.enter_context(tempfile.TemporaryDirectory(prefix="ecluse-bench-")))
        self.postgres = self.enter_context(postgres_server())
        self._far_port = free_port()
        relay = ["-m", "benchmarks.delay", self._far_port, self.postgres.port]
        self.enter_context(self.process(relay, "ready"))

    def database(self, far=False):
        """The URL of a new database. A `far` one is behind a relay that takes 1 ms each way."""
        url = self.postgres.new_database()
        return url.replace(f":{self.postgres.port}/", f":{self._far_port}/") if far else url

    def measure_distance(self):
        """Shows that the relay adds what it should, and carries far more than is asked of it."""
        return {
            title: {
                "One caller, p50 ms": statistics.median(_round_trips(self.database(far), 1)),
                "16 callers, p50 ms": statistics.median(
                    times := _round_trips(self.database(far), 16)
                ),
                "16 callers, a second": len(times),
            }
            for title, far in (("near", False), ("far", True))
        }

    def folder(self):
        return Path(tempfile.mkdtemp(dir=self.root))

    @contextmanager
    def temporal(self):
        """A new server for each contender, so that none pays for another's history."""
        port = free_port()
        with temporal_server(self.folder(), port, None):
            yield f"127.0.0.1:{port}"

    @contextmanager
    def site(self, database="postgresql", far=False):
        folder = self.folder()
        url = f"sqlite:///{folder}/db" if database == "sqlite" else self.database(far)
        with self.temporal() as address, Site(url, address, folder) as site:
            del site.settings["ECLUSE_LEASE_SECONDS"]  # Users' settings, not the tests'.
            yield site

    @contextmanager
    def process(self, command, ready, **env):
        log = self.folder() / "log"
        command = [sys.executable, *command] if command[0] == "-m" else command
        with log.open("w") as output:
            popen = subprocess.Popen(
                list(map(str, command)),
                cwd=ROOT,
                env=os.environ | env,
                stdout=output,
                stderr=output,
            )
        try:
            eventually(lambda: ready in log.read_text() or popen.poll() is not None, 60)
            assert popen.poll() is None, log.read_text()
            yield popen
        finally:
            popen.terminate()
            popen.wait()


def _round_trips(url, callers):
    """The milliseconds that each took, over one second."""

    def ask(_):
        times = []
        with psycopg.connect(url, autocommit=True) as conn:
            deadline = time.perf_counter() + 1
            while (began := time.perf_counter()) < deadline:
                conn.execute("SELECT 1")
                times.append(1000 * (time.perf_counter() - began))
        return times

    with ThreadPoolExecutor(callers) as threads:
        return [one for times in threads.map(ask, range(callers)) for one in times]
