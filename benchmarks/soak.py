"""Bulk for minutes on end, while retention and autovacuum work.

From 30% to 60% of the run, an old transaction keeps vacuum from removing rows.
"""

import time
from concurrent.futures import ThreadPoolExecutor

import psycopg

from benchmarks import ours
from benchmarks.report import print_table
from benchmarks.work import check, payload

PARTS = 20
OLD_TRANSACTION = range(6, 12)
# Two callers, so that one's batch is under way while the other's last messages end.
CALLERS, BATCH = 2, 5000
_TABLES = """
    SELECT pg_database_size(current_database()) / 1e6::float, sum(n_live_tup)::float,
        sum(n_dead_tup)::float, sum(autovacuum_count)::text
    FROM pg_stat_user_tables
"""


def keep_sending(contender, deadline):
    """Gives the time at which each batch began and ended."""
    batches = []
    while (began := time.monotonic()) < deadline:
        check(contender.submit_many(map(payload, range(BATCH)), "trivial"), BATCH)
        batches.append((began, time.monotonic()))
    return batches


def rate_between(since, until, batches):
    """A batch that straddles a bound counts in proportion."""
    inside = (max(0, min(end, until) - max(began, since)) / (end - began) for began, end in batches)
    return BATCH * sum(inside) / (until - since)


def watch(url, bounds):
    """At the end of each part, gives the state of the tables."""
    with psycopg.connect(url, autocommit=True) as watcher, psycopg.connect(url) as old:
        old.isolation_level = psycopg.IsolationLevel.REPEATABLE_READ
        for part, until in enumerate(bounds[1:]):
            if part in OLD_TRANSACTION:
                old.execute("SELECT pg_current_xact_id()")
            else:
                old.rollback()
            time.sleep(max(0, until - time.monotonic()))
            titles = ("Database, MB", "Live rows", "Dead rows", "Autovacuums so far")
            state = dict(zip(titles, watcher.execute(_TABLES).fetchone(), strict=True))
            print(f"part {part + 1} of {PARTS}: {state}", flush=True)
            yield {"Old transaction": "open" if part in OLD_TRANSACTION else ""} | state


def report(servers, minutes):
    seconds = 60 * minutes / PARTS
    with servers.site() as site, ThreadPoolExecutor(CALLERS) as callers:
        # Long enough for a caller to read its results, and short enough to be at work early.
        site.worker(ours.APP, ECLUSE_RETENTION_DAYS=str(max(seconds, 30) / 86_400))
        contender = ours.Python(site, site.client(ours.app))
        began = time.monotonic()
        bounds = [began + part * seconds for part in range(PARTS + 1)]
        sending = [callers.submit(keep_sending, contender, bounds[-1]) for _ in range(CALLERS)]
        states = list(watch(site.database_url, bounds))
        batches = [batch for caller in sending for batch in caller.result()]
    rates = [rate_between(bounds[part], bounds[part + 1], batches) for part in range(PARTS)]
    ends = (f"{(bound - began) / 60:.1f}" for bound in bounds[1:])
    rows = zip(ends, rates, states, strict=True)
    print_table("Up to minute", {end: {"Messages/s": rate} | state for end, rate, state in rows})
    print(f"\nThe slowest part ran at {min(rates) / rates[0]:.0%} of the first one's rate,")
    print(f"and the last at {rates[-1] / rates[0]:.0%}.")
