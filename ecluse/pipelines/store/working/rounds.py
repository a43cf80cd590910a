"""A round: the one transaction in which a worker acks, renews its lease, and claims."""

import math
import time
from collections import defaultdict
from collections.abc import Callable

from sqlalchemy import Connection, func, select

from ecluse.db.hints import hint
from ecluse.db.prepared import Prepared
from ecluse.pipelines.running.message import ENTRY, Message
from ecluse.pipelines.running.reports import Acked, Grant, GroupReport, Report, Response
from ecluse.pipelines.running.states import TIMED, State
from ecluse.pipelines.store import topics
from ecluse.pipelines.store.changes.snapshot import PipelineRows
from ecluse.pipelines.store.changes.transaction import Transaction
from ecluse.pipelines.store.claiming.bindings import Workflows
from ecluse.pipelines.store.claiming.claims import Claimer
from ecluse.pipelines.store.claiming.overriding import with_overrides
from ecluse.pipelines.store.flows.deadlines import expire_due
from ecluse.pipelines.store.flows.maps import release_items
from ecluse.pipelines.store.flows.rivals import cancel_rivals
from ecluse.pipelines.store.flows.settling import log_new_dead_letters, settle
from ecluse.pipelines.store.flows.waits import wake_due
from ecluse.pipelines.store.rows.messages import ask_for_contents
from ecluse.pipelines.store.rows.named import remove_executions
from ecluse.pipelines.store.rows.tables import THIS, queue
from ecluse.pipelines.store.working.acks import ack, measure
from ecluse.pipelines.store.working.paying import close_tabs, open_tabs, refuse_unpayable
from ecluse.pipelines.store.working.recovery import reap, recheck

# A round that comes later than this after the last one reads the pipeline's rows again.
_KEPT_SECONDS = 0.1
# An ordering key ends one message a round, and waking its callers slows the next round by half.
# While more of its messages are in line, they are woken no more often than this.
_ANNOUNCE_SECONDS = 0.02

_q = queue.c
_NEXT_DUE = Prepared(select(func.min(_q.due_at)).where(_q.pipeline == THIS, _q.due_at.is_not(None)))


class LastRound:
    """Keeps what a worker's last round leaves to the next: its rows, and unannounced ends.

    The rows halve a round's trips to the database, and are of use only while nobody else writes.
    """

    def __init__(self) -> None:
        self._rows: PipelineRows | None = None
        # When its `now` was read, by `time.monotonic`.
        self._read_at = 0.0
        # The ids of messages that have ended, whose callers are yet to be woken.
        self.unannounced: list[str] = []
        self._announced_at = -math.inf

    def announce(self, ended: list[str], now: float, *, may_wait: bool) -> list[str]:
        """Add these ends, and return all that this round is to announce."""
        self.unannounced += ended
        if not self.unannounced or (may_wait and now < self._announced_at + _ANNOUNCE_SECONDS):
            return []
        due, self.unannounced, self._announced_at = self.unannounced, [], now
        return due

    def keep(self, rows: PipelineRows, read_at: float) -> None:
        """Keep the rows of a round that has committed."""
        self._rows, self._read_at = rows, read_at

    def forget(self) -> None:
        """Have the next round read its rows."""
        self._rows = None

    def take(self, now: float) -> PipelineRows | None:
        """Give the rows away, with their clock moved on, unless they are old."""
        rows, self._rows, age = self._rows, None, now - self._read_at
        return rows._replace(now=rows.now + age) if rows and age < _KEPT_SECONDS else None


def run_round(
    conn: Connection, report: Report, last: LastRound | None = None
) -> Callable[[], Response]:
    """Make a round, and return a function that gives its response.

    Call that function after the commit, so that the last reads share the commit's round trip.
    """
    began = time.monotonic()
    last = last or LastRound()
    kept = None if report.has_peers else last.take(began)
    tx = Transaction(conn, report.pipeline, kept)  # Waits for the lock, unless it reads nothing.
    locked_at, patience = began if kept else time.monotonic(), report.lease_seconds / 2
    # After an outage every lease has run out: give live workers the time to renew theirs.
    is_calm = locked_at - report.asked_at < patience < locked_at - report.disturbed_at
    cancel_rivals(tx)
    expire_due(tx)
    if tx.count(tx.stages, *TIMED):  # This comes early, while its query has little to save.
        wake_due(tx)
    if is_calm and any(claim.expires_at <= tx.now for claim in tx.claims):
        reap(tx, but=report.worker)
    held, stale = None, False
    if _must_recheck(tx, report):
        held, stale = recheck(tx, report.worker, report.groups)
    groups = report.reported if held is None else report.groups
    acked = []
    for group in reversed(groups):
        tx.save_ahead()
        acked.append((group, ack(tx, group, held, tx.now - locked_at)))
    tx.save_ahead()
    measure(tx, report.reported, tx.now - locked_at)
    refuse_unpayable(tx, report)
    settle(tx)
    more_items = False
    if tx.count(tx.stages, State.SPLITTING):
        more_items = release_items(tx)
        settle(tx)
    open_tabs(tx, report, tx.now - locked_at)
    grants = _claim(tx, report, stale)
    close_tabs(tx, report, grants)
    response = _finish(tx, report, last, acked, grants, more_items)

    def committed() -> Response:
        if locked_at - began < _KEPT_SECONDS:  # Its clock may be behind by that much.
            last.keep(tx.rows_left(), locked_at)
        return response()

    return committed


def _must_recheck(tx: Transaction, report: Report) -> bool:
    mine = {claim.stage: claim for claim in tx.claims if claim.worker == report.worker}
    reaped = bool(report.groups) and not mine
    return report.unsure or reaped or any(claim.stale for claim in mine.values())


def _claim(tx: Transaction, report: Report, stale: bool) -> list[Grant]:
    """Claim from the last stage to the first, since a claim makes room for the stage before."""
    ready = defaultdict[str, list[Message]](list)
    for message in tx.changed:
        if message.state == State.READY:
            ready[message.stage].append(message)
    idle = {*report.spare_workflows, *(one.workflow_id for one in report.reported if one.awaited)}
    carrying = {message.workflow_id for messages in ready.values() for message in messages}
    spare = [id for id in report.spare_workflows if id not in carrying]
    busy = set(report.busy_workflows)
    workflows = Workflows(tx, report.worker, idle, busy, report.handovers, spare)
    claimer = Claimer(tx, report.worker, report.lease_seconds, stale, workflows)
    for demand in report.demands:
        claimer.hold(demand)
    grants = []
    for asked in reversed(report.demands):
        demand = with_overrides(tx, asked)
        moved = [message for name in claimer.names(demand.stage) for message in ready[name]]
        grants.append(grant := claimer.claim(demand, moved))
        if demand is not asked:  # The worker's share of the slots was by the old limits.
            grant.stage, grant.again_in = demand.stage, 0
        if grant.bindings:
            tx.save_ahead()
    return grants[::-1]


def _finish(
    tx: Transaction,
    report: Report,
    last: LastRound,
    acked: list[tuple[GroupReport, Acked]],
    grants: list[Grant],
    more_items: bool,
) -> Callable[[], Response]:
    conn, name = tx.conn, tx.name
    # These workflows will hear in their activity's answer, and need no signal.
    attended = {group.named_execution for group in report.reported if group.awaited}
    awaiting = tx.ending_executions & attended
    tx.ending_executions -= awaiting
    is_in_line = any(group.holds_back for group in report.reported)
    tx.close(last.announce(tx.ended, report.asked_at, may_wait=is_in_line))
    ended = remove_executions(conn, name, awaiting) if awaiting else set[str]
    claimed = [m for grant in grants for binding in grant.bindings for m in binding.messages]
    fill = ask_for_contents(conn, claimed + [m for grant in grants for m in grant.to_price])
    waiting = tx.count(tx.stages, *TIMED)
    next_due = _NEXT_DUE.send(conn, this=name) if waiting else None
    backlog = tx.running and tx.count(tx.stages, State.READY) > 0
    if report.has_peers and backlog and tx.changed:
        hint(conn, topics.work(name))
    if report.reported and any(grant.halted for grant in grants):
        hint(conn, topics.drained(name))

    def response() -> Response:
        fill()
        if tx.to_log:
            log_new_dead_letters(tx)
        due_at = (next_due and next_due().rows[0][0]) or math.inf
        due_at = min(due_at, (entry := tx.stages[ENTRY]).next_deadline or math.inf)
        if last.unannounced:
            due_at = min(due_at, tx.now + _ANNOUNCE_SECONDS)
        has_more = more_items or entry.counts[State.CONTENDING] > 0
        return Response(acked, grants, ended(), backlog, 0 if has_more else due_at - tx.now)

    return response
