"""The servers of a run, each syncing every write."""

import os
import subprocess
import sys
import tempfile
from contextlib import ExitStack, contextmanager
from pathlib import Path

from ecluse.runtime.temporal_server import temporal_server
from tests.servers import ROOT, eventually, free_port, postgres_server
from tests.site import Site


class Servers(ExitStack):
    def __init__(self):
        super().__init__()
        self.root = Path(self.enter_context(tempfile.TemporaryDirectory(prefix="ecluse-bench-")))
        self.postgres = self.enter_context(postgres_server())

    def folder(self):
        return Path(tempfile.mkdtemp(dir=self.root))

    @contextmanager
    def temporal(self):
        """A new server for each contender, so that none pays for another's history."""
        port = free_port()
        with temporal_server(self.folder(), port, None):
            yield f"127.0.0.1:{port}"

    @contextmanager
    def site(self, database="postgresql"):
        folder = self.folder()
        url = f"sqlite:///{folder}/db" if database == "sqlite" else self.postgres.new_database()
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
