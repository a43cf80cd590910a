"""`python -m tests.upgrades` saves this version's open work, for later versions to finish."""

import asyncio
import json
import shutil
import socket
import sys
import tempfile
from importlib.metadata import version
from pathlib import Path

from temporalio.client import Client

from ecluse.runtime.temporal_server import temporal_server
from tests.servers import ROOT, free_port, postgres_server
from tests.site import Site
from tests.upgrades.dumps import dump
from tests.upgrades.waits import Waits

FOLDER = Path(__file__).with_name("saved") / version("ecluse")


async def read_histories(site):
    namespace = site.settings["TEMPORAL_NAMESPACE"]
    client = await Client.connect(site.temporal_address, namespace=namespace)
    histories = client.list_workflows().map_histories()
    return [{"id": one.workflow_id, "history": one.to_json_dict()} async for one in histories]


def anonymous(text):
    """Tracebacks hold paths, and workers are named after their host."""
    for path in (sys.prefix, sys.base_prefix, ROOT):
        text = text.replace(f"{path}/", "")
    return text.replace(f"@{socket.gethostname()}", "@host")


def save(database, url, address, folder):
    """Gives the files for this database, and its workflows' histories."""
    folder.mkdir()
    with Site(url, address, folder) as site:
        waits = Waits(site)
        waits.bring_about()
        expected = json.dumps({"messages": waits.messages, "approvals": waits.approvals}, indent=1)
        files = {f"{database}.json": expected + "\n", f"{database}.sql": dump(url)}
        return files, asyncio.run(read_histories(site))


def main():
    port, files = free_port(), {}
    with (
        tempfile.TemporaryDirectory() as scratch,
        temporal_server(Path(scratch), port, None),
        postgres_server() as postgres,
    ):
        urls = {"sqlite": f"sqlite:///{scratch}/ecluse.db", "postgresql": postgres.new_database()}
        for database, url in urls.items():  # One set of histories stands for both.
            saved, histories = save(database, url, f"127.0.0.1:{port}", Path(scratch, database))
            files |= saved
    histories.sort(key=lambda one: one["id"])
    files["histories.jsonl"] = "".join(json.dumps(one) + "\n" for one in histories)
    shutil.rmtree(FOLDER, ignore_errors=True)
    FOLDER.mkdir(parents=True)
    for name, text in files.items():
        (FOLDER / name).write_text(anonymous(text))
    print(f"Saved two databases and {len(histories)} histories in {FOLDER.relative_to(ROOT)}")


main()
