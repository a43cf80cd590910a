"""A round: the one transaction in which a worker acks, renews its lease, and claims."""

import math
import time
from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass, replace

from sqlalchemy import Connection, bindparam, func, select

from ecluse.db.hints import hint
from ecluse.db.prepared import Prepared
from ecluse.pipelines.definition.options import MAX_GROUP
from ecluse.pipelines.running.groups import Group
from ecluse.pipelines.running.logs import log_dead_letters
from ecluse.pipelines.running.message import Message, State
from ecluse.pipelines.running.outcomes import Outcome, Verdict
from ecluse.pipelines.store import topics
from ecluse.pipelines.store.acks import Acked, ack, reap, recheck
from ecluse.pipelines.store.bindings import Binder
from ecluse.pipelines.store.claims import Claimer
from ecluse.pipelines.store.counters import Kind
from ecluse.pipelines.store.demands import Demand, Grant
from ecluse.pipelines.store.key_limits import note_starts
from ecluse.pipelines.store.maps import release_items
from ecluse.pipelines.store.messages import QUEUED, ask_for_contents
from ecluse.pipelines.store.moving import enqueue, resume, trace_waits
from ecluse.pipelines.store.named import remove_executions
from ecluse.pipelines.store.settling import settle
from ecluse.pipelines.store.snapshot import THIS
from ecluse.pipelines.store.tables import queue
from ecluse.pipelines.store.transaction import Transaction

# The states in which a message may have a `due_at`.
_TIMED = (State.RETRYING, State.DELAYED, State.SLEEPING, State.LISTENING)

_q = queue.c
_DUE = Prepared(QUEUED.where(_q.due_at <= bindparam("now")).order_by(_q.due_at).limit(MAX_GROUP))
_NEXT_DUE = Prepared(select(func.min(_q.due_at)).where(_q.pipeline == THIS, _q.due_at.is_not(None)))


@dataclass(slots=True)
class Request:
    """What a worker brings to a round. Sending it again changes nothing more."""

    pipeline: str
    worker: str
    lease_seconds: float
    # All that it holds, and those of them that have something to store.
    groups: list[Group]
    reported: list[Group]
    demands: list[Demand]
    # Of the workflows behind which messages gather, those that are still at work.
    busy_workflows: set[str]
    # How many more workflows it may start or wake.
    handovers: int
    # Its last round failed, and may have committed all the same.
    unsure: bool
    # Other workers serve this pipeline too, or other pools.
    has_peers: bool
    # By `time.monotonic`: when it asked, and when the database last kept it waiting.
    asked_at: float
    disturbed_at: float


@dataclass(slots=True)
class Response:
    """What a worker takes from a round. The grants are in the order of its demands."""

    acked: list[tuple[Group, Acked]]
    grants: list[Grant]
    # The workflows of named executions that have no open message left.
    finished: set[str]
    # Some messages are ready, and were left.
    backlog: bool
    # Seconds until a waiting message is due, or more items are.
    due_in: float


def run_round(conn: Connection, request: Request) -> Callable[[], Response]:
    """Gives a function to call after the commit, so that the last reads share its round trip."""
    tx = Transaction(conn, request.pipeline)
    locked_at, patience = time.monotonic(), request.lease_seconds / 2
    # After an outage every lease has run out: give live workers the time to renew theirs.
    if locked_at - request.asked_at < patience < locked_at - request.disturbed_at:
        reap(tx, but=request.worker)
    held, stale = None, False
    if _must_recheck(tx, request):
        held, stale = recheck(tx, request.worker, request.groups)
    groups = request.reported if held is None else request.groups
    acked = [(group, ack(tx, group, held, tx.now - locked_at)) for group in groups]
    _measure(tx, request.reported, tx.now - locked_at)
    if tx.count(tx.stages, *_TIMED):
        _wake_due(tx)
    settle(tx)
    more_items = tx.count(tx.stages, State.SPLITTING) > 0 and release_items(tx)
    settle(tx)
    return _finish(tx, request, acked, _claim(tx, request, stale), more_items)


def _wake_due(tx: Transaction) -> None:
    found = tx.load(_DUE, now=tx.now)
    due = [message for message in found if message.due_at is not None and message.due_at <= tx.now]
    over = [message for message in due if message.state in (State.SLEEPING, State.LISTENING)]
    again = [message for message in due if message.state in (State.RETRYING, State.DELAYED)]
    trace_waits(tx, again)
    for message in again:
        enqueue(tx, tx.edit(message))
    resume(tx, [(message, Outcome(Verdict.ELAPSED)) for message in over])


def _must_recheck(tx: Transaction, request: Request) -> bool:
    mine = {claim.stage: claim for claim in tx.claims if claim.worker == request.worker}
    reaped = bool(request.groups) and not mine
    return request.unsure or reaped or any(claim.stale for claim in mine.values())


def _measure(tx: Transaction, groups: list[Group], clock_offset: float) -> None:
    durations = defaultdict[str, list[float]](list)
    for group in groups:
        durations[group.stage.name] += group.measured
        if group.stage.options.rate_limit_per_key:
            began = {m.fairness_key: o.began + clock_offset for m, o in group.leaving.values() if o}
            note_starts(tx, group.stage, began)
        if group.abandoned:
            tx.counters[group.stage.name, Kind.ABANDONED, ""].count += group.abandoned
    for name, seconds in durations.items():
        if seconds:
            tx.stages[name].measure(seconds)
            tx.counters[name, Kind.CALLS, ""].add(sum(seconds), len(seconds))


def _claim(tx: Transaction, request: Request, stale: bool) -> list[Grant]:
    """From the last stage to the first, since a claim makes room for the stage before."""
    idle = {group.workflow_id for group in request.reported if group.awaited}
    binder = Binder(tx, request.worker, idle, set(request.busy_workflows), request.handovers)
    claimer = Claimer(tx, binder, request.worker, request.lease_seconds)
    demands = [replace(demand) for demand in request.demands]
    for demand in demands:
        claimer.hold(demand, stale=stale)
    ready = defaultdict[str, list[Message]](list)
    for message in tx.edited.values():
        if message.state == State.READY:
            ready[message.stage].append(message)
    grants = []
    for demand in reversed(demands):
        moved = [message for name in claimer.names(demand.stage) for message in ready[name]]
        grants.append(claimer.claim(demand, moved, stale=stale))
    return grants[::-1]


def _finish(
    tx: Transaction,
    request: Request,
    acked: list[tuple[Group, Acked]],
    grants: list[Grant],
    more_items: bool,
) -> Callable[[], Response]:
    conn, name = tx.conn, tx.name
    # These workflows will hear in their activity's answer, and need no signal.
    attended = {group.named_execution for group in request.reported if group.awaited}
    awaiting = tx.ending_executions & attended
    tx.ending_executions -= awaiting
    tx.close()
    finished = remove_executions(conn, name, awaiting)
    claimed = [m for grant in grants for binding in grant.bindings for m in binding.messages]
    fill = ask_for_contents(conn, claimed)
    waiting = tx.count(tx.stages, *_TIMED)
    next_due = _NEXT_DUE.send(conn, this=name) if waiting else None
    backlog = tx.running and tx.count(tx.stages, State.READY) > 0
    if request.has_peers and backlog and tx.edited:
        hint(conn, topics.work(name))
    if request.reported and any(grant.halted for grant in grants):
        hint(conn, topics.drained(name))

    def response() -> Response:
        fill()
        log_dead_letters(tx.to_log, tx.definition.batched)
        due_at = (next_due and next_due().rows[0][0]) or math.inf
        return Response(acked, grants, finished(), backlog, 0 if more_items else due_at - tx.now)

    return response
