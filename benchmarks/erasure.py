"""What the deletion of a large tenant costs another, whose people go on deciding."""

import statistics
import time
import uuid
from concurrent.futures import ThreadPoolExecutor

from benchmarks import ours, work
from benchmarks.copies import copy_approval, copy_rows
from ecluse.approvals.store import tables

APPROVALS = 100_000
OTHER = "other"


def fill(conn, approval):
    """With every event of each approval."""
    numbers = range(APPROVALS - 1)
    others = f"approval_id = '{approval}' AND type != 'approval.closed'"
    changed = {"approval_id": "'00' || (10000000 + n)", "id": "100 * (n + 1) + id"}
    copy_rows(conn, tables.events, others, numbers, **changed)
    copy_approval(conn, approval, numbers)


def decision_ms(approvals):
    id = approvals.start("LEAVE", uuid.uuid4().hex, circuit="three", initiator="ana").id
    for number, actor in enumerate(work.APPROVERS, 1):
        began = time.perf_counter()
        approvals.approve(id, step=number, actor=actor)
        yield 1000 * (time.perf_counter() - began)


def erase(site):
    site.worker()
    http, client = site.api(), site.client()
    for tenant in (ours.TENANT, OTHER):
        ours.set_up_circuit(client, tenant)
    list(decision_ms(client.approvals(ours.TENANT)))
    site.db.write(fill, client.approvals(ours.TENANT).list()[0].id)
    other, during = client.approvals(OTHER), []
    before = [ms for _ in range(100) for ms in decision_ms(other)]
    with ThreadPoolExecutor() as threads:
        erasing = threads.submit(http.delete, f"/tenants/{ours.TENANT}", timeout=None)
        while not erasing.done():
            during += decision_ms(other)
    yield "deleting it, s", erasing.result().raise_for_status().elapsed.total_seconds()
    for when, times in (("before", before), ("meanwhile", during)):
        yield f"another tenant's decision {when}, median ms", statistics.median(times)
        yield f"another tenant's decision {when}, worst ms", max(times)


def measure(servers, wanted):
    figures = {}
    for database in filter(wanted, ("postgresql", "sqlite")):
        with servers.site(database) as site:
            for title, value in erase(site):
                figures.setdefault(title, {})[database] = value
    return [(f"A tenant of {APPROVALS:,} approvals", figures)]
