"""Doing what a page of the manual says."""

import re
import subprocess
import sys
from contextlib import contextmanager

import httpx

from tests.readme import code_blocks
from tests.servers import eventually, free_port


def save(block, folder):
    """A block's first line names its file, which it replaces unless it is "continued"."""
    name, continued = re.match(r"# (\S+\.py)(, continued)?\n", block).groups()
    with (folder / name).open("a" if continued else "w") as file:
        file.write(block)


def save_all(page, folder):
    for block in code_blocks(page, "python"):
        save(block, folder)


@contextmanager
def web_server(application, folder, env):
    """Runs uvicorn, with Écluse under `/ecluse`, and gives a client for it."""
    url = f"http://127.0.0.1:{(port := free_port())}"
    command = [sys.executable, "-m", "uvicorn", application, "--port", str(port)]
    log, env = folder / "web.log", env | {"ECLUSE_URL": f"{url}/ecluse"}
    with (
        log.open("w") as output,
        subprocess.Popen(command, cwd=folder, env=env, stdout=output, stderr=output) as server,
        httpx.Client(base_url=url, follow_redirects=True, timeout=60) as http,
    ):
        try:
            eventually(lambda: "running on" in log.read_text() or server.poll() is not None, 60)
            yield http
        finally:
            server.kill()
            print(log.read_text())
