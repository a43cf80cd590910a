"""Lists, search and the report as approvals pile up; the replay; one tenant's burst."""

import statistics
import time
import uuid
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from datetime import UTC, datetime, timedelta
from random import Random
from timeit import timeit

from benchmarks import ours, work
from benchmarks.copies import copy_approval, copy_rows
from benchmarks.growth import SIZES
from ecluse.approvals.model.reports import Tally
from ecluse.approvals.store import tables, tallies
from tests.servers import eventually

TITLE = "Laptops"
BURST = 1000
OTHER = "other"


def start(approvals, **options):
    request = {"circuit": "three", "initiator": "ana", **options}
    return approvals.start("LEAVE", uuid.uuid4().hex, **request).id


def pile_up(conn, approval, numbers):
    """Copies whose ids and times are those of the last minutes, so that one period has them all."""
    prefix = f"{approval[:9]}0000-"
    copy_approval(conn, approval, numbers, prefix)
    its = f"tenant_id = '{ours.TENANT}' AND instance_id = '{approval}' AND term = "
    new_id = f"'{prefix}' || (10000000 + n)"
    for term in ("'word:laptops'", "'circuit:three'", "'decided:bob'"):
        copy_rows(conn, tables.terms, its + term, numbers, instance_id=new_id)
    copy_rows(conn, tables.terms, its + term, numbers, instance_id=new_id, term="'word:x' || n")
    # The report reads only sums. These are of three votes each, by 100 people over a year.
    random, today = Random(0), datetime.now(UTC).date()
    votes = Counter(random.randrange(365 * 100) for _ in range(3 * len(numbers)))
    spread = (
        (today - timedelta(days=n // 100), Tally("", "", f"p{n % 100}", "approved", count, count))
        for n, count in votes.items()
    )
    tallies.add_up(conn, ours.TENANT, spread)
    if conn.dialect.name == "postgresql":
        conn.exec_driver_sql("ANALYZE")


def reads(site, size):
    """What is timed, by title, once the site has that many approvals."""
    worker, client = site.worker(), site.client()
    ours.set_up_circuit(client)
    approvals, now = client.approvals(ours.TENANT), datetime.now(UTC)
    closed = start(approvals, title=TITLE)
    for number, actor in enumerate(work.APPROVERS, 1):
        approvals.approve(closed, number, actor=actor)
    for _ in range(21):
        start(approvals, title="Chairs")
    eventually(lambda: len(approvals.inbox("bob")) == 21)
    worker.stop()
    period = {"from_": now - timedelta(days=365), "until": now + timedelta(days=1)}
    filters = {
        "`q`, a common word": {"q": "laptops"},
        "`q`, a rare word": {"q": "x77"},
        "`q`, both": {"q": "laptops x77"},
        "`q`, no match": {"q": "yacht"},
        "`q`, as an approver": {"q": "chair", "actor": "bob"},
        "`decided_by`": {"decided_by": "bob"},
        "`assignee`": {"assignee": "bob"},
        "`participant`": {"participant": "bob"},
        "`circuit`": {"circuit": "three"},
        "`from` and `until`": period,
        "`until`, long ago": {"until": now - timedelta(days=30)},
        "`status`": {"status": "APPROVED"},
        "`stuck`": {"stuck": True},
        "none, as an approver": {"actor": "bob"},
        "`assignee` and `circuit`": {"assignee": "bob", "circuit": "three"},
        "`circuit` and `status`": {"circuit": "three", "status": "IN_PROGRESS"},
    }
    site.db.write(pile_up, closed, range(size))
    client.directory(ours.TENANT).put_user("root", roles=["WORKFLOW_ADMIN"])
    assert approvals.count(q="laptops", **period).more
    return {
        "the inbox": lambda: approvals.inbox("bob"),
        **{title: lambda f=given: approvals.list(**f) for title, given in filters.items()},
        "a count": lambda: approvals.count(q="laptops"),
        "a year's report": lambda: approvals.report(**period),
        "the same, as an administrator": lambda: approvals.report(actor="root", **period),
    }


def queries(servers, database):
    """The two sizes take turns, so that drift hits them alike. Each figure is a median of 21."""
    with servers.site(database) as small, servers.site(database) as large:
        both = list(map(reads, (small, large), SIZES))
        for title in both[0]:
            rounds = [[timeit(one[title], number=1) for one in both] for _ in range(21)]
            medians = [1000 * statistics.median(times) for times in zip(*rounds, strict=True)]
            row = {f"{size:,}": ms for size, ms in zip(SIZES, medians, strict=True)}
            yield title, row | {"Ratio": medians[1] / medians[0]}


def replay(site):
    """A company of 10,000 in six levels, with two roles of 50."""
    client, people = site.client(), 10_000
    client.directory(OTHER).load(
        {
            "id": f"p{n}",
            "manager": f"p{(n - 1) // 6}" if n else None,
            "roles": [["LEGAL"], ["SECURITY"]][n % 2] if 100 <= n < 200 else [],
            "attributes": {"limit": 10**8 // (n + 1)},
        }
        for n in range(people)
    )
    chain = {"approver_type": "MANAGER_CHAIN", "until": {"attribute": "limit", "covers": "amount"}}
    reviews = [
        {"name": role, "approver_type": "ROLE", "role": role} for role in ("LEGAL", "SECURITY")
    ]
    steps = [
        {"name": "Chain", **chain},
        {"name": "Both", "approver_type": "ALL_OF", "all_of": reviews},
    ]
    circuits, draft = client.circuits(OTHER), {"entity_type": "LEAVE", "steps": steps}
    circuits.publish("three", draft)
    for n in range(1, 1001):
        start(client.approvals(OTHER), initiator=f"p{people - n}", data={"amount": n * 10_000})
    began = time.perf_counter()
    found = circuits.dry_run(
        {**draft, "steps": [*steps, steps[0] | {"name": "Again"}]}, key="three"
    )
    yield "a dry run with its replay of 1,000, s", time.perf_counter() - began
    assert (found.replayed, found.would_be_refused) == (1000, [])


def burst(site):
    """From another tenant's start to its assignment, while the burst is sent and worked off."""
    site.worker()
    client = site.client()
    for tenant in (ours.TENANT, OTHER):
        ours.set_up_circuit(client, tenant)
    busy, other = client.approvals(ours.TENANT), client.approvals(OTHER)

    def delay():
        began, id = time.perf_counter(), start(other)
        while other.get(id).status == "PENDING":
            time.sleep(0.01)
        return time.perf_counter() - began

    yield "a start's delay when idle, s", statistics.median(delay() for _ in range(9))
    began, delays = time.perf_counter(), []
    with ThreadPoolExecutor(8) as threads:
        sent = [threads.submit(start, busy) for _ in range(BURST)]
        while not sent[-1].done() or busy.list(status="PENDING", limit=1):
            delays.append(delay())
            time.sleep(0.2)
    yield f"during another tenant's {BURST:,} starts, median s", statistics.median(delays)
    yield "the same, worst s", max(delays)
    yield "assigning all of the burst, s", time.perf_counter() - began


def measure(servers, wanted):
    figures = {}
    for database in ("postgresql", "sqlite"):
        if wanted(database, "queries"):
            yield f"Ms by stored approvals, {database}", dict(queries(servers, database))
        for case in (replay, burst):
            if wanted(database, case.__name__):
                with servers.site(database) as site:
                    for title, value in case(site):
                        figures.setdefault(title, {})[database] = value
    if figures:
        yield "Seconds", figures
