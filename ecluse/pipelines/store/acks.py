"""Taking messages back from workers: with their outcomes, uncalled, or because a worker died."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, field, replace

from pydantic_core import to_json
from sqlalchemy import bindparam
from sqlalchemy.exc import DBAPIError

from ecluse.db.prepared import Prepared
from ecluse.errors import Unavailable
from ecluse.pipelines.definition.results import Status
from ecluse.pipelines.definition.stage import Stage
from ecluse.pipelines.running.attempt import Outcome, Verdict, outcome_of
from ecluse.pipelines.running.groups import SUSPECT, Group
from ecluse.pipelines.running.message import Message, State
from ecluse.pipelines.running.moves import AttemptStatus, next_move
from ecluse.pipelines.store.messages import QUEUED
from ecluse.pipelines.store.tables import in_state, queue
from ecluse.pipelines.store.transaction import Transaction

_SHOWN_CHARACTERS = 200

CLAIMED = QUEUED.where(in_state(State.CLAIMED))
_CLAIMED_BY = Prepared(CLAIMED.where(queue.c.worker == bindparam("worker")))


class WorkerDied(Exception):
    """The cause of a dead letter that seems to kill whoever calls it."""


@dataclass(slots=True)
class Acked:
    """What an ack found out about a group."""

    # The `seq` of its remaining messages that are no longer this worker's.
    lost: set[int] = field(default_factory=set)
    dead_letters: int = 0
    # The first of them in a line, for Temporal.
    failure: str = ""


def recheck(
    tx: Transaction, worker: str, groups: Sequence[Group]
) -> tuple[set[tuple[int, int]], bool]:
    """Find what a worker really holds, after someone interfered or a commit went unanswered.

    Gives each such message's `seq` and version, and whether to check again in the next round.
    """
    believed = {(m.seq, m.version) for group in groups for m in group.messages.values()}
    staying = {seq for group in groups for seq in group.messages.keys() - group.leaving.keys()}
    held, unsettled = set(), False
    for message in tx.load(_CLAIMED_BY, worker=worker):
        if (message.seq, message.version) in believed:
            held.add((message.seq, message.version))
        elif message.seq in staying:  # It must not run again beside the call that it is in.
            unsettled = True
        else:
            tx.enqueue(tx.edit(message))
    return held, unsettled


def ack(
    tx: Transaction, group: Group, held: Collection[tuple[int, int]] | None, clock_offset: float
) -> Acked:
    """Store a group's outcomes. `held` is from `recheck`, if there was reason to ask.

    `clock_offset` turns this process's `time.monotonic` into the database's time.
    """
    acked, lost = Acked(), group.lost
    if held is not None:
        acked.lost = {seq for seq, m in group.messages.items() if (seq, m.version) not in held}
        lost = acked.lost
    for message in group.beginning:
        if message.seq not in lost:
            tx.edit(message).began = True
    for seq in group.branches.keys() - lost:
        tx.set_value(tx.edit(group.messages[seq]), "branches", group.branches[seq])
    for message, outcome in group.leaving.values():
        refused = message.seq in lost
        if outcome and (refused or outcome.verdict is Verdict.INTERRUPTED):
            times = (outcome.began + clock_offset, outcome.seconds)
            tx.record(message, AttemptStatus.DISCARDED, message.attempts + 1, *times)
            outcome = None
        if refused:
            continue
        message = tx.edit(message)
        if outcome is None:
            tx.enqueue(message)
            continue
        _settle(tx, group.stage, message, outcome, outcome.began + clock_offset)
        if message.status is Status.FAILURE:
            step = message.steps[-1]
            summary = f"stage {step.name}: {step.error_type}: {step.error!s:.{_SHOWN_CHARACTERS}}"
            acked.dead_letters, acked.failure = acked.dead_letters + 1, acked.failure or summary
    if group.unreleased:  # A key's messages go on together, once the last of them is through.
        staying = group.messages.keys() - group.leaving.keys() - lost
        tx.keep_blocked(group.messages[seq].ordering_key for seq in staying)
    return acked


def reap(tx: Transaction, but: str) -> None:
    """Free what other workers held when their leases ran out."""
    for worker in {c.worker for c in tx.claims if c.expires_at <= tx.now} - {but}:
        tx.claims = [claim for claim in tx.claims if claim.worker != worker]
        for message in tx.load(_CLAIMED_BY, worker=worker):
            _survive_death(tx, tx.edit(message))


def _survive_death(tx: Transaction, message: Message) -> None:
    """Only a call that is known to have begun is blamed, which none is at the first death."""
    if message.began and message.deaths >= SUSPECT:
        error = WorkerDied(
            "its worker died three times while it ran, the last time with no other suspect "
            "running; the handler may exit, crash or use up the memory"
        )
        outcome = Outcome(Verdict.FAILED_FOR_GOOD, error=error)
        tx.follow(message, next_move(tx.plan(message.plan), message, outcome), tx.now, 0)
        return
    if message.began:
        tx.record(message, AttemptStatus.LOST, message.attempts + 1, tx.now)
    message.deaths = max(1, message.deaths + message.began)
    tx.enqueue(message)


def _settle(
    tx: Transaction, stage: Stage, message: Message, outcome: Outcome, started_at: float
) -> None:
    if outcome.verdict is Verdict.NEEDS_APPROVAL:
        outcome = _open_approval(tx, message, outcome)
    move = next_move(tx.plan(message.plan), message, outcome, stage.options)
    if outcome.verdict is Verdict.PASSED:
        tx.set_value(message, "payload", outcome.value)
    if outcome.state is not None:
        tx.set_value(message, "state", outcome.state)
    if stage.branches:
        resumes = move.step is None or move.ending is Status.FAILURE
        if not resumes or outcome.branches is not None:
            tx.set_value(message, "branches", to_json(outcome.branches if resumes else {}).decode())
    tx.follow(message, move, started_at, outcome.seconds)


def _open_approval(tx: Transaction, message: Message, outcome: Outcome) -> Outcome:
    """In the ack's own transaction, so that no crash or retry can open a second one."""
    try:
        with tx.conn.begin_nested():
            message.approval_id = outcome.value(tx.conn)
    except (Unavailable, DBAPIError):
        raise
    except Exception as error:
        return replace(outcome_of(error), began=outcome.began, seconds=outcome.seconds)
    return outcome
