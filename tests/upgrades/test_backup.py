"""The commands of docs/upgrades.md, run as they are written."""

import os
import re
import subprocess
import sys
from pathlib import Path

from tests.approvals.company import PEOPLE, manager
from tests.servers import ROOT, eventually, postgres_programs
from tests.site import Site
from tests.upgrades.app import TENANT
from tests.upgrades.waits import APP


def run_documented(comment, url, folder):
    [command] = re.findall(rf"# {comment}\n(.+)", (ROOT / "docs/upgrades.md").read_text())
    programs = [postgres_programs(), Path(sys.executable).parent, os.environ["PATH"]]
    env = {"PATH": ":".join(map(str, filter(None, programs)))}
    env |= {"ECLUSE_DATABASE_URL": url, "FILE": url.removeprefix("sqlite:///")}
    subprocess.run(command, shell=True, check=True, cwd=folder, env=env)


def test_a_backup_taken_at_work_is_enough_to_finish_that_work(site, database, new_url, tmp_path):
    kind = {"sqlite": "SQLite", "postgresql": "PostgreSQL"}[database]
    worker, client = site.worker(APP, HOLD="1"), site.client()
    client.directory(TENANT).load(PEOPLE, [])
    client.circuits(TENANT).publish("manager", {"entity_type": "E", "steps": [manager()]})
    jobs = client.pipeline("jobs")
    gated = jobs.submit({"wait": "approval", "ran": []})
    approval_id = eventually(lambda: gated.state().approval_id)
    running = jobs.submit({"wait": "dead worker", "ran": []}, dedupe_key="once")
    eventually(lambda: (now := running.state()).stage == "work" and now.status == "RUNNING")

    run_documented(f"Back up {kind}", site.database_url, tmp_path)
    worker.kill()
    run_documented(f"Restore {kind}", url := new_url(), tmp_path)

    with Site(url, site.temporal_address, tmp_path) as restored:
        restored.worker(APP)
        client = restored.client()
        jobs = client.pipeline("jobs")
        client.approvals(TENANT).approve(approval_id, 1, actor="bob")
        assert jobs.submit({"wait": "dead worker", "ran": []}, dedupe_key="once").id == running.id
        newer = jobs.submit({"wait": "nothing", "ran": []})
        for message, done in ((gated, 3), (running, 3), (newer, 0)):
            ran = jobs.message(message.id).result(60).output["ran"]
            assert ran == ["before"] * done + ["after"] * (5 - done)
        assert jobs.stats().total_completed == 3
