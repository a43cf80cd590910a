"""Taking messages back from workers: with their outcomes, uncalled, or because a worker died."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, field, replace

from sqlalchemy import bindparam
from sqlalchemy.exc import DBAPIError

from ecluse.db.hints import hint
from ecluse.db.prepared import Prepared
from ecluse.errors import Unavailable
from ecluse.pipelines.definition.exceptions import PauseStage
from ecluse.pipelines.definition.plan import shown_name
from ecluse.pipelines.definition.stage import Stage
from ecluse.pipelines.running.groups import SUSPECT, Group
from ecluse.pipelines.running.message import AttemptStatus, Message, State
from ecluse.pipelines.running.moves import next_move
from ecluse.pipelines.running.outcomes import Outcome, Verdict, outcome_of
from ecluse.pipelines.running.undo import note_call
from ecluse.pipelines.store import topics
from ecluse.pipelines.store.messages import QUEUED
from ecluse.pipelines.store.moving import enqueue, follow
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
    called = {seq: o for group in groups for seq, (_, o) in group.leaving.items() if o}
    held, unsettled = set(), False
    for message in tx.load(_CLAIMED_BY, worker=worker):
        if (message.seq, message.version) in believed:
            held.add((message.seq, message.version))
        elif message.seq in staying:  # It must not run again beside the call that it is in.
            unsettled = True
        else:
            _take_back(tx, tx.edit(message), called.get(message.seq))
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
        tx.set_values(tx.edit(group.messages[seq]), {"branches": group.branches[seq]})
    dead_before = len(tx.dead_letters)
    for message, outcome in group.leaving.values():
        refused = message.seq in lost
        counts = outcome and not refused and outcome.verdict is not Verdict.INTERRUPTED
        if outcome and counts:
            settle_call(tx, group.stage, tx.edit(message), outcome, clock_offset)
            continue
        if outcome:
            times = (outcome.began + clock_offset, outcome.seconds)
            tx.record(message, AttemptStatus.DISCARDED, message.attempts + 1, *times)
        if not refused:
            _take_back(tx, tx.edit(message), outcome)
    if dead := tx.dead_letters[dead_before:]:
        (message, cause), acked.dead_letters = dead[0], len(dead)
        text = cause.message[:_SHOWN_CHARACTERS]
        acked.failure = f"stage {shown_name(message.stage)}: {cause.type}: {text}"
    if group.unreleased:  # A key's messages go on together, once the last of them is through.
        staying = group.messages.keys() - group.leaving.keys() - lost
        tx.moved_keys -= {group.messages[seq].ordering_key for seq in staying}
    return acked


def settle_call(
    tx: Transaction, stage: Stage, message: Message, outcome: Outcome, clock_offset: float
) -> None:
    """Make the move that an edited message's outcome leads to."""
    if outcome.verdict is Verdict.NEEDS_APPROVAL:
        outcome = _open_approval(tx, message, outcome)
    elif isinstance(outcome.error, PauseStage):
        row = tx.stages[stage.name]
        row.paused_until = max(row.paused_until, tx.now + outcome.value)
        hint(tx.conn, topics.work(tx.name))
    move = next_move(tx.plan(message.plan), message, outcome, stage.options)
    follow(tx, message, move, outcome.began + clock_offset, outcome.seconds)


def reap(tx: Transaction, but: str) -> None:
    """Free what other workers held when their leases ran out."""
    for worker in {c.worker for c in tx.claims if c.expires_at <= tx.now} - {but}:
        tx.claims = [claim for claim in tx.claims if claim.worker != worker]
        left = [tx.edit(message) for message in tx.load(_CLAIMED_BY, worker=worker)]
        tx.fill(message for message in left if tx.plan(message.plan).undoable)
        for message in left:
            _survive_death(tx, message)


def _survive_death(tx: Transaction, message: Message) -> None:
    """Only a call that is known to have begun is blamed, which none is at the first death."""
    is_cancelled = message.finished_at or (message.undoing and message.kind != "undo")
    if message.began and message.deaths >= SUSPECT and not is_cancelled:
        error = WorkerDied(
            "its worker died three times while it ran, the last time with no other suspect "
            "running; the handler may exit, crash or use up the memory"
        )
        outcome = Outcome(Verdict.FAILED_FOR_GOOD, error=error)
        tx.fill([message])
        follow(tx, message, next_move(tx.plan(message.plan), message, outcome), tx.now)
        return
    if message.began:
        tx.record(message, AttemptStatus.LOST, message.attempts + 1, tx.now)
    may_have_begun = message.began or not message.deaths
    message.deaths = max(1, message.deaths + message.began)
    _take_back(tx, message, Outcome(Verdict.INTERRUPTED) if may_have_begun else None)


def _take_back(tx: Transaction, message: Message, outcome: Outcome | None) -> None:
    """Its call, if it made one, counts only as something to undo."""
    plan = tx.plan(message.plan)
    if outcome and plan.at[message.stage].undo and message.kind != "map":
        tx.fill([message])
        tx.set_values(message, note_call(plan, message, outcome))
    enqueue(tx, message)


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
