"""How long one worker takes to give every open approval a workflow, once Temporal has lost them."""

import time
import uuid

from benchmarks import ours
from benchmarks.copies import copy_approval
from benchmarks.report import print_table
from tests.servers import eventually


def running(site):
    query = "WorkflowType = 'approval' AND ExecutionStatus = 'Running'"
    return int(site.temporal("workflow", "count", "--query", query).split()[-1])


def report(servers, count):
    with servers.site() as site:
        worker = site.worker(ours.APP)
        ours.set_up_circuit(client := site.client(ours.app))
        approvals = client.approvals(ours.TENANT)
        first = approvals.start("LEAVE", "first", circuit="three", initiator="ana")
        eventually(lambda: approvals.inbox("bob"))
        worker.stop()
        site.db.write(copy_approval, first.id, range(1, count))
        site.settings["TEMPORAL_NAMESPACE"] = uuid.uuid4().hex  # As empty as a new store.
        site.create_namespace()
        newcomer, delays = ours.Python(site, site.client(ours.app)), []
        site.worker(ours.APP)
        began = time.monotonic()
        while (back := running(site)) < count:
            time.sleep(min(max(1, (count - back) / 500), 20))  # Counting costs Temporal dearly.
            asked = time.monotonic()
            assert newcomer.approve_all() == "APPROVED"
            delays.append(time.monotonic() - asked)
            print(f"{asked - began:.0f} s: {back:,} workflows", flush=True)
        seconds = time.monotonic() - began
    figures = {"Seconds": seconds, "Workflows/s": count / seconds}
    figures["The slowest new approval meanwhile, s"] = max(delays)
    print_table("Open approvals", {f"{count:,}": figures})
