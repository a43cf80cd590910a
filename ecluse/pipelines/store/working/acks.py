"""Storing what a worker's calls gave."""

from collections import defaultdict
from collections.abc import Collection, Sequence

from sqlalchemy.exc import DBAPIError

from ecluse.db.hints import hint
from ecluse.errors import Unavailable
from ecluse.pipelines.definition.plan import shown_name
from ecluse.pipelines.definition.results import Failure, Status
from ecluse.pipelines.definition.stage import Stage
from ecluse.pipelines.running.message import AttemptStatus, Message
from ecluse.pipelines.running.outcomes import (
    Interrupted,
    NeedsApproval,
    NeedsTime,
    Outcome,
    Postponed,
    outcome_of,
)
from ecluse.pipelines.running.reports import Acked, GroupReport
from ecluse.pipelines.store import topics
from ecluse.pipelines.store.changes.follow_ups import KeyMoved
from ecluse.pipelines.store.changes.transaction import Transaction
from ecluse.pipelines.store.changes.transitions import complete, give_back
from ecluse.pipelines.store.claiming.key_limits import note_starts
from ecluse.pipelines.store.flows.replanning import checked_choice, checked_map
from ecluse.pipelines.store.rows import progress
from ecluse.pipelines.store.rows.counters import Kind


def ack(
    tx: Transaction,
    group: GroupReport,
    held: Collection[tuple[int, int]] | None,
    clock_offset: float,
) -> Acked:
    """Store a group's outcomes. `held` is from `recheck`, if there was reason to ask.

    `clock_offset` turns this process's `time.monotonic` into the database's time.
    """
    acked, lost = Acked(), group.lost
    if held is not None:
        acked.lost = {seq for seq, m in group.messages.items() if (seq, m.version) not in held}
        lost = frozenset(acked.lost)
    for message in group.beginning:
        if message.seq not in lost:
            tx.edit(message).began = True
    for seq in group.branches.keys() - lost:
        tx.set_values(group.messages[seq], {"branches": group.branches[seq]})
    for seq in group.progress.keys() - lost:
        store_progress(tx, group.messages[seq], group.progress[seq])
    for message, outcome in group.leaving.values():
        is_refused = message.seq in lost
        is_late = message.expires_at and message.is_overdue(tx.now)
        if outcome and not (is_refused or is_late or isinstance(outcome, Interrupted)):
            if cause := apply_outcome(tx, group.stage, message, outcome, clock_offset):
                # This goes to Temporal, where nothing could erase an error's text.
                stage = shown_name(tx.latest(message).stage)
                acked.failure = acked.failure or f"stage {stage}: {cause.type}"
                acked.dead_letters += 1
            continue
        if outcome:
            times = (outcome.began + clock_offset, outcome.seconds)
            tx.record(message, AttemptStatus.DISCARDED, message.attempts + 1, *times)
        if not is_refused:
            give_back(tx, message, outcome)
    if group.holds_back:  # A key's messages go on together, once the last of them is through.
        _forget_moves(tx, group, lost)
    return acked


def _forget_moves(tx: Transaction, group: GroupReport, lost: Collection[int]) -> None:
    """Drop the `KeyMoved` of each ordering key that still has a message in this group."""
    moves = {moved.key: moved for moved in tx.follow_ups.take(KeyMoved)}
    for seq, message in group.messages.items():
        if not moves:
            break
        if message.ordering_key and seq not in group.leaving and seq not in lost:
            moves.pop(message.ordering_key, None)
    for moved in moves.values():
        tx.follow_ups.add(moved)


def store_progress(tx: Transaction, message: Message, text: str) -> None:
    """Store the JSON that a message's call has last reported, and wake those who watch."""
    tx.set_values(message, progress.as_values(text, tx.now))
    hint(tx.conn, topics.progress(tx.name))


def apply_outcome(
    tx: Transaction, stage: Stage, message: Message, outcome: Outcome, clock_offset: float
) -> Failure | None:
    """Make the move that a message's outcome leads to. If it is a dead letter then, return why."""
    if stage.approvals:
        outcome = checked_choice(tx, stage, message, outcome)
    if stage.fixes_items:
        outcome = checked_map(tx, message, outcome)
    if isinstance(outcome, NeedsApproval):
        outcome = _open_approval(tx, message, outcome)
    elif isinstance(outcome, Postponed) and outcome.pauses_stage:
        row = tx.stages[stage.name]
        row.paused_until = max(row.paused_until, tx.now + outcome.delay)
        hint(tx.conn, topics.work(tx.name))
    elif isinstance(outcome, NeedsTime) and outcome.until is not None:
        outcome = outcome.instead(NeedsTime(max(0, outcome.until - tx.now)))
    move = complete(tx, message, outcome, outcome.began + clock_offset, stage.options)
    return move.why_ended if move.ending is Status.FAILURE else None


def _open_approval(tx: Transaction, message: Message, outcome: NeedsApproval) -> Outcome:
    """Open it in the ack's own transaction, so that no crash or retry can open a second one."""
    assert outcome.open
    try:
        with tx.conn.begin_nested():
            tx.edit(message).approval_id = outcome.open(tx.conn)
    except (Unavailable, DBAPIError):
        raise
    except Exception as error:
        return outcome.instead(outcome_of(error))
    return outcome


def measure(tx: Transaction, groups: Sequence[GroupReport], clock_offset: float) -> None:
    """Store how long these groups' calls took, and when each fairness key's last began."""
    durations = defaultdict[str, list[float]](list)
    for group in groups:
        durations[group.stage.name] += group.call_seconds
        if group.stage.options.rate_limit_per_key:
            began = {m.fairness_key: o.began + clock_offset for m, o in group.leaving.values() if o}
            note_starts(tx, group.stage, began)
        if group.abandoned:
            tx.counts.tally(group.stage.name, Kind.ABANDONED, count=group.abandoned)
    for name, seconds in durations.items():
        if seconds:
            tx.stages[name].measure(seconds)
            tx.counts.tally(name, Kind.CALLS, count=len(seconds), seconds=sum(seconds))
