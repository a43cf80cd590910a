"""The named ways in which a message moves in the queue.

Each takes any copy of the message, loads what it needs, and keeps the counts and the history.
What a move leads to for other messages is queued in `tx.follow_ups`.
"""

import random
from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from ecluse.pipelines.definition.options import StageOptions
from ecluse.pipelines.definition.results import Failure, Status
from ecluse.pipelines.running.choices import bound_by_discarded
from ecluse.pipelines.running.message import AttemptStatus, Message, Move
from ecluse.pipelines.running.moves import next_move
from ecluse.pipelines.running.outcomes import Expired, Outcome, WaitEnd
from ecluse.pipelines.running.states import State
from ecluse.pipelines.running.tracing import wait_span
from ecluse.pipelines.running.undo import note_call, recall_rounds, undo_rest
from ecluse.pipelines.store.changes.doomed import doomed, pending
from ecluse.pipelines.store.changes.follow_ups import (
    DeadLettered,
    Doomed,
    Ended,
    KeyMoved,
    Listening,
    MapChanged,
    RivalEnded,
    Splitting,
    UndoingItems,
)
from ecluse.pipelines.store.changes.transaction import Transaction
from ecluse.pipelines.store.rows.counters import Kind
from ecluse.pipelines.store.rows.history import last_entries
from ecluse.tracing import is_tracing

# A retry waits up to this fraction longer than its backoff, so that failures spread out.
JITTER = 0.25

_NO_OPTIONS = StageOptions()


def claim(
    tx: Transaction, message: Message, worker: str, workflow_id: str, execution_id: str
) -> Message:
    """Give a message to a worker, and return the copy for it. A first claim gives it its plan."""
    if message.plan is None:
        plan = tx.definition.plan
        message = tx.set_state(message, State.CLAIMED, at=plan.stages[0])
        message.plan = plan.id
    else:
        message = tx.set_state(message, State.CLAIMED)
    message.execution_id = message.execution_id or execution_id
    message.version += 1
    message.worker, message.workflow_id = worker, workflow_id
    return message


def give_plan(tx: Transaction, message: Message) -> Message:
    """Put a message that no worker has claimed at its first stage, so that it can fail there."""
    if (message := tx.edit(message)).plan is None:
        message.plan = tx.definition.plan.id
        tx.set_state(message, message.state, at=tx.definition.plan.stages[0])
    return message


def complete(
    tx: Transaction,
    message: Message,
    outcome: Outcome,
    started_at: float,
    options: StageOptions = _NO_OPTIONS,
) -> Move:
    """Store a call's outcome, make the move that it leads to, and return that move."""
    if (message := tx.latest(message)).values is None:
        [message] = tx.with_values([message])
    if tx.definition.keep_inputs and not message.attempts:
        tx.keep_input(message)
    move = next_move(tx.plan(message.plan), message, outcome, options)
    _follow(tx, message, move, started_at, outcome.seconds)
    return move


def give_back(tx: Transaction, message: Message, outcome: Outcome | None) -> None:
    """Take a message back from its worker. Its call, if any, counts only for its effect.

    That is either something to undo, or something that a replay must not have a second time.
    """
    plan = tx.plan(message.plan)
    if outcome and message.kind != "map" and (plan.undoable or message.map):
        [message] = tx.with_values([message])
        tx.set_values(message, note_call(plan, message, outcome))
        tx.set_values(message, bound_by_discarded(plan, message, outcome))
    enqueue(tx, message)


def resume(tx: Transaction, waiting: Sequence[tuple[Message, WaitEnd]]) -> None:
    """End the waits of these messages, and make the moves that follow.

    A recorded cancel wins over the end of a wait, and so does a deadline that a round has yet to
    reach. This takes all that it is given, so give it no more than one `Slice`.
    """
    waiting = [(m, end) for m, end in waiting if not tx.latest(m).is_overdue(tx.now)]
    if cancels := pending(tx):
        stopped = doomed(tx, [message for message, _ in waiting if not message.undoing], cancels)
        for message, _ in waiting:
            if message.seq in stopped:
                tx.follow_ups.add(Doomed(message))
        waiting = [(message, end) for message, end in waiting if message.seq not in stopped]
    messages = [tx.edit(message) for message, _ in waiting]
    _trace_waits(tx, messages)
    tx.with_values(filter(tx.needs_values, messages))
    for message, (_, end) in zip(messages, waiting, strict=True):
        if message.is_expiring:
            message.undoing, message.error_type, end = None, None, Expired()
        stage = tx.definition.by_name.get(message.stage)
        move = next_move(
            tx.plan(message.plan), message, end, stage.options if stage else _NO_OPTIONS
        )
        tx.edit(message).version += 1
        _follow(tx, message, move, tx.now)


def call_again(tx: Transaction, messages: Sequence[Message]) -> None:
    """End the waits of these messages, and put them in line for a call of their stage."""
    _trace_waits(tx, messages)
    for message in messages:
        enqueue(tx, message)


def enqueue(tx: Transaction, message: Message) -> None:
    """Have a message wait for a slot, or first until it is found to lead its ordering key.

    One that was cancelled while a worker had it ends now instead, or begins to be undone.
    """
    message = tx.latest(message)
    if message.finished_at:
        leave(tx, message)
    elif message.is_expiring:
        resume(tx, [(message, Expired())])
    elif message.undoing and message.kind != "undo":
        undo_next(tx, message, message.attempts)
    elif message.ordering_key is None or message.undoing:  # No other message holds an undo up.
        tx.set_state(message, State.READY)
    else:
        tx.set_state(message, State.BLOCKED)
        tx.follow_ups.add(KeyMoved(message.ordering_key))


def undo_next(tx: Transaction, message: Message, attempts: int = 0) -> None:
    """Take a message that is `undoing` to the last stage that it has yet to undo, or end it."""
    [message] = tx.with_values([message])
    move = undo_rest(tx.plan(message.plan), message, Move(None, attempts, 0))
    tx.edit(message).undoing = None
    _follow(tx, message, move, tx.now)


def end(
    tx: Transaction,
    message: Message,
    status: Status,
    cause: Failure | None = None,
    *,
    stays: bool = False,
) -> None:
    """Give a message its final status. A failure stays in the queue, as a dead letter.

    One that `stays` keeps its claim, until its worker gives it back.
    """
    message = tx.edit(message)
    message.status, message.finished_at = status, tx.now
    if message.map is None:
        tx.counts.tally("", Kind.ENDED, status, 1, max(0, tx.now - message.submitted_at))
        tx.ended.append(message.id)
        if tx.tells_ends:
            tx.follow_ups.add(Ended(message, message.version, status, cause))
    if message.position is not None and message.execution_id:
        tx.ending_executions.add(message.execution_id)
    if status is Status.FAILURE:
        assert cause
        tx.set_state(message, State.DEAD).error_type = cause.type
        tx.counts.tally(message.stage, Kind.DEAD_LETTERS)
        tx.counts.tally(message.stage, Kind.CAUSES, cause.type)
        tx.follow_ups.add(DeadLettered(message, cause))
        if message.rival_key:
            tx.follow_ups.add(RivalEnded(message.rival_key))
    elif not stays:
        leave(tx, message)


def leave(tx: Transaction, message: Message) -> None:
    """Take a message that has ended out of the queue."""
    message = tx.set_state(message, None)
    if message.ordering_key is not None:
        tx.follow_ups.add(KeyMoved(message.ordering_key))
    if message.rival_key:
        tx.follow_ups.add(RivalEnded(message.rival_key))
    if message.map:
        tx.follow_ups.add(MapChanged(message.map, message))


def take_from_worker(tx: Transaction, message: Message) -> None:
    """Refuse any ack of a message from now on, and have its worker find that out."""
    (message := tx.edit(message)).version += 1
    for held in tx.claims:
        held.stale |= held.worker == message.worker


def record_action(
    tx: Transaction, message: Message, status: AttemptStatus, reason: Failure | None = None
) -> None:
    """Add what an operator did to a message's history, and take it from its worker."""
    take_from_worker(tx, message)
    tx.record(replace(tx.latest(message), worker=None), status, 0, tx.now, failure=reason)


def _follow(
    tx: Transaction, message: Message, move: Move, started_at: float, seconds: float = 0
) -> None:
    """Record a move where the message stands, and then take the message where the move leads."""
    if move.recalls:
        recall_rounds(tx.plan(message.plan), message, move, partial(tx.recall, message))
    elif move.steps is not None:
        tx.counts.tally(tx.plan(message.plan).at[message.stage].loops[-1], Kind.REPEATS)
        if move.set_aside:
            tx.set_aside(message, *move.set_aside)
    if move.status:
        number = move.attempts + (move.status is AttemptStatus.POSTPONED)
        tx.record(message, move.status, number, started_at, seconds, move.failure, move.step)
    if step := move.step:
        step.ended_at = tx.now
        tx.counts.tally(message.stage, Kind.STEPS, step.status, 1, step.seconds)
    elif message.kind == "undo" and move.status is AttemptStatus.SUCCESS:
        tx.counts.tally(message.stage, Kind.UNDONE)
    if move.values:
        tx.set_values(message, move.values)
    message = tx.set_state(message, None)
    message.follow(move)
    message.deaths, message.status = 0, Status.PENDING
    if move.cause:
        message.version += 1
        tx.record(message, AttemptStatus.UNDONE, 0, tx.now, failure=move.cause.failure)
    if move.ending:
        end(tx, message, move.ending, move.why_ended)
    elif move.wait:
        _begin_wait(tx, message, move, started_at)
    else:
        enqueue(tx, message)


def _begin_wait(tx: Transaction, message: Message, move: Move, started_at: float) -> None:
    message, delay = tx.set_state(message, move.wait), move.delay
    match move.wait:
        case State.RETRYING if delay is not None:
            tx.counts.tally(message.stage, Kind.RETRIES)
            # Seeded by the call, so that the messages of one batch are retried together.
            delay *= 1 + JITTER * random.Random(started_at).random()
        case State.AWAITING:
            message.status = Status.AWAITING_APPROVAL
        case State.LISTENING:
            tx.follow_ups.add(Listening(message))
        case State.SPLITTING if move.items is None:
            tx.follow_ups.add(UndoingItems(message))
        case State.SPLITTING if move.items is not None:
            tx.follow_ups.add(Splitting(message, move.items))
    if delay is not None:
        message.due_at = tx.now + delay


def _trace_waits(tx: Transaction, messages: Sequence[Message]) -> None:
    """Make a span for each of these waits, which began with the last entry of its history."""
    if is_tracing() and (traced := [message for message in messages if message.trace]):
        entries = last_entries(tx.saved(), [message.seq for message in traced])
        began = {entry.seq: entry.recorded_at for entry in entries}
        for message in traced:
            wait_span(message, began.get(message.seq, message.submitted_at), tx.now)
