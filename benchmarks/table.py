"""Écluse beside its peers."""

import statistics
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from benchmarks import cases, ours
from benchmarks.peers import celery, dbos, pgqueuer, restate, temporal

# By the name that `--peers` takes: a column's title, and how to start the contender.
CONTENDERS = {
    "ecluse": ("Écluse", ours.through_python),
    "rest": ("Écluse, REST", ours.through_rest),
    "pgqueuer": ("PgQueuer", pgqueuer.contender),
    "restate": ("Restate", restate.contender),
    "temporal": ("Temporal", temporal.contender),
    "verdicts": (
        "Temporal, with verdicts",
        partial(temporal.contender, kind=temporal.WaitingCaller),
    ),
    "dbos": ("DBOS, queued", partial(dbos.contender, kind=dbos.Queued)),
    "direct": ("DBOS, direct", partial(dbos.contender, kind=dbos.Direct)),
    "celery": ("Celery", celery.contender),
}


@dataclass(frozen=True)
class Row:
    """`counts` says who takes part, with as much work as takes them a few seconds.

    The row's goal is a ratio to the best of its `rivals`. With `far`, PostgreSQL is 2 ms away.
    """

    title: str
    case: Callable
    counts: dict[str, int]
    rivals: tuple[str, ...] = ()
    goal: str = ""
    far: bool = False


_SLOWER = {"restate": 1600, "temporal": 192, "dbos": 640, "direct": 800, "celery": 640}
_ONE_BY_ONE = {
    "rest": 320,
    "restate": 1600,
    "temporal": 192,
    "dbos": 400,
    "direct": 800,
    "celery": 480,
}
ROWS = {
    "bulk": Row(
        "Bulk, messages/s",
        cases.bulk,
        {"ecluse": 30_000, "rest": 20_000, "pgqueuer": 20_000} | _SLOWER,
        ("pgqueuer",),
        "2",
    ),
    "singles": Row(
        "Single submits/s",
        cases.singles,
        {"ecluse": 8000, "rest": 2000, "pgqueuer": 8000} | _SLOWER,
        ("pgqueuer",),
        "1.2",
    ),
    "singles-far": Row(
        "Single submits/s, far",
        cases.singles,
        {"ecluse": 4000, "pgqueuer": 4000},
        ("pgqueuer",),
        "2",
        far=True,
    ),
    "waiting": Row(
        "Submit and wait, messages/s",
        cases.waiting,
        _ONE_BY_ONE | {"ecluse": 1600, "rest": 800, "pgqueuer": 3200},
        ("restate",),
        "1",
    ),
    "named": Row(
        "Named executions/s", cases.named, {"ecluse": 400} | _ONE_BY_ONE, ("temporal",), "2.5"
    ),
    "idle": Row(
        "Idle latency, p50 ms",
        cases.idle,
        dict.fromkeys(CONTENDERS.keys() - {"verdicts"}, 50),
        ("temporal",),
        "at most 0.55",
    ),
    "idle-far": Row(
        "Idle latency, far, p50 ms",
        cases.idle,
        {"ecluse": 50, "pgqueuer": 50},
        ("pgqueuer",),
        "at most 1",
        far=True,
    ),
    "approvals": Row(
        "Three-step approvals/s",
        cases.approvals,
        {"ecluse": 192, "rest": 128, "temporal": 128, "verdicts": 128},
        ("temporal", "verdicts"),
        "2",
    ),
    "large": Row("100 KB payloads/s", cases.large, {"ecluse": 600}),
    "slow": Row(
        "50 ms `def` stage, messages/s", cases.slow, {"ecluse": 6000, "dbos": 800, "celery": 1000}
    ),
    "slow-async": Row(
        "50 ms `async def` stage, messages/s", cases.slow_async, {"ecluse": 6000, "temporal": 300}
    ),
}
GOAL_ROWS = [name for name in ROWS if not name.startswith("slow")]


def measure(servers, rows, peers, rounds, only_rivals):
    """Medians by row and contender. Contenders take turns, so that drift hits them alike."""
    figures = {row: {} for row in rows}
    for _ in range(rounds):
        for peer in peers:
            entered = [row for row in rows if peer in ROWS[row].counts]
            if only_rivals and peer != "ecluse":
                entered = [row for row in entered if peer in ROWS[row].rivals]
            for row, figure in one_turn(servers, peer, entered):
                figures[row].setdefault(peer, []).append(figure)
                print(f"{peer}: {row}: {figure:,.1f}", flush=True)
    return {
        row: {peer: statistics.median(each) for peer, each in by_peer.items()}
        for row, by_peer in figures.items()
    }


def one_turn(servers, peer, rows):
    _, start = CONTENDERS[peer]
    for far, start_there in ((False, start), (True, partial(start, far=True))):
        if chosen := [row for row in rows if ROWS[row].far == far]:
            with start_there(servers) as contender:
                for row in chosen:
                    case, count = ROWS[row].case, ROWS[row].counts[peer]
                    case(contender, max(count // 8, 16))  # A warm-up.
                    yield row, case(contender, count)


def titled(figures):
    return {
        ROWS[row].title: {CONTENDERS[peer][0]: figure for peer, figure in by_peer.items()}
        for row, by_peer in figures.items()
    }


def verdicts(figures):
    """For each row with a goal, Écluse's figure over that of its best rival."""
    for name, by_peer in figures.items():
        row = ROWS[name]
        rivals = [peer for peer in row.rivals if peer in by_peer]
        if rivals and "ecluse" in by_peer:
            best = (min if row.case is cases.idle else max)(rivals, key=by_peer.get)
            ratio = f"{by_peer['ecluse'] / by_peer[best]:.2f} of {CONTENDERS[best][0]}"
            yield row.title, {"Ratio": ratio, "Goal": row.goal}
