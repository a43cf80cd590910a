"""Making moves in a transaction. Each is made here, and so is counted and recorded."""

from collections.abc import Sequence
from dataclasses import replace

from sqlalchemy import bindparam, func, select

from ecluse.db.dialect import Among
from ecluse.db.prepared import Prepared
from ecluse.pipelines.definition.results import Failure, Status
from ecluse.pipelines.running.message import AttemptStatus, Message, Move, State
from ecluse.pipelines.running.moves import next_move
from ecluse.pipelines.running.outcomes import Outcome
from ecluse.pipelines.running.tracing import is_tracing, wait_span
from ecluse.pipelines.running.undo import has_begun, undo_rest
from ecluse.pipelines.store.counters import Kind
from ecluse.pipelines.store.tables import attempts
from ecluse.pipelines.store.transaction import Transaction

_LAST_RECORDED = Prepared(
    select(attempts.c.seq, func.max(attempts.c.recorded_at))
    .where(Among(attempts.c.seq, bindparam("seqs")))
    .group_by(attempts.c.seq)
)


def follow(
    tx: Transaction, message: Message, move: Move, started_at: float, seconds: float = 0
) -> None:
    """Make an edited message's move, and add it to its history."""
    stage = message.stage
    if move.status:
        number = move.attempts + (move.status is AttemptStatus.POSTPONED)
        tx.record(message, move.status, number, started_at, seconds, move.failure, move.step)
    if step := move.step:
        step.ended_at = tx.now
        tx.counters[stage, Kind.STEPS, step.status].add(step.seconds)
    elif message.kind == "undo" and move.status is AttemptStatus.SUCCESS:
        tx.counters[stage, Kind.UNDONE, ""].count += 1
    if move.values:
        tx.set_values(message, move.values)
    tx.put(message, None)
    message.follow(move)
    message.deaths, message.status = 0, Status.PENDING
    if move.cause:
        message.version += 1
        tx.record(message, AttemptStatus.UNDONE, 0, tx.now, failure=move.cause.failure)
    if move.ending:
        end(tx, message, move.ending, move.cause.failure if move.cause else move.failure)
    elif move.wait:
        _wait(tx, message, move)
    else:
        enqueue(tx, message)


def resume(tx: Transaction, waiting: Sequence[tuple[Message, Outcome]]) -> None:
    """End the waits of messages that no worker has."""
    trace_waits(tx, [message for message, _ in waiting])
    edited = [(tx.edit(message), outcome) for message, outcome in waiting]
    tx.fill(m for m, _ in edited if m.kind == "approval" or tx.plan(m.plan).undoable)
    for message, outcome in edited:
        stage = tx.definition.by_name.get(message.stage)
        options = [stage.options] if stage else []
        message.version += 1
        follow(tx, message, next_move(tx.plan(message.plan), message, outcome, *options), tx.now)


def trace_waits(tx: Transaction, messages: Sequence[Message]) -> None:
    """Each of these waits began with the last entry of a message's history."""
    if is_tracing() and (traced := [message for message in messages if message.trace]):
        tx.save_contents()
        began = dict(_LAST_RECORDED.fetch(tx.conn, seqs=[message.seq for message in traced]))
        for message in traced:
            wait_span(message, began.get(message.seq, message.submitted_at), tx.now)


def enqueue(tx: Transaction, message: Message) -> None:
    """Let it wait for a slot, or until it is found to be the first of its ordering key.

    One that was cancelled while a worker had it ends now instead, or begins to be undone.
    """
    if message.finished_at:
        leave(tx, message)
    elif message.undoing and message.kind != "undo":
        tx.fill([message])
        move = undo_rest(tx.plan(message.plan), message, Move(None, message.attempts, 0))
        message.undoing = None
        follow(tx, message, move, tx.now)
    elif message.ordering_key is None or message.undoing:  # No other message holds an undo up.
        tx.put(message, State.READY)
    else:
        tx.put(message, State.BLOCKED)
        tx.moved_keys.add(message.ordering_key)


def cancel(tx: Transaction, message: Message) -> None:
    """End an edited, open message, once it is undone. If its plan has an undo, fill it first."""
    if message.state != State.DEAD:
        record_action(tx, message, AttemptStatus.CANCELLED)
    plan = tx.plan(message.plan) if message.plan else None
    is_claimed = message.state == State.CLAIMED
    if message.undoing:
        message.undoing = Status.CANCELLED
    elif plan and (has_begun(plan, message) or (is_claimed and plan.at[message.stage].undo)):
        message.undoing = Status.CANCELLED
        # An undo must not come before the end of a call, its own or an item's.
        if message.state in (State.SPLITTING, State.JOINING) and not plan.at[message.stage].undo:
            tx.put(message, State.SPLITTING)
            tx.splitting.append((message, None))
        elif not is_claimed:
            enqueue(tx, message)
    else:
        stage = tx.definition.by_name.get(message.stage)
        holds_key = message.ordering_key is not None or (
            stage and stage.options.concurrency_per_key
        )
        is_awaited = holds_key or (message.map and plan and plan.undoable)
        alive = {claim.worker for claim in tx.claims if claim.expires_at > tx.now}
        end(tx, message, Status.CANCELLED, stays=bool(is_awaited) and message.worker in alive)


def end(
    tx: Transaction,
    message: Message,
    status: Status,
    cause: Failure | None = None,
    *,
    stays: bool = False,
) -> None:
    """Give it a final status. A failure stays in the queue, as does one that `stays` claimed."""
    message.status, message.finished_at = status, tx.now
    if message.map is None:
        tx.counters["", Kind.ENDED, status].add(max(0, tx.now - message.submitted_at))
        tx.ended.append(message.id)
    if message.position is not None and message.execution_id:
        tx.ending_executions.add(message.execution_id)
    if status is Status.FAILURE:
        assert cause
        tx.put(message, State.DEAD)
        message.error_type = cause.type
        tx.counters[message.stage, Kind.DEAD_LETTERS, ""].count += 1
        tx.counters[message.stage, Kind.CAUSES, cause.type].count += 1
        tx.dead_letters.append((message, cause))
    elif not stays:
        leave(tx, message)


def leave(tx: Transaction, message: Message) -> None:
    """Take an edited message out of the queue for good."""
    if message.state is not None:
        tx.put(message, None)
    if message.ordering_key is not None:
        tx.moved_keys.add(message.ordering_key)
    if message.map:
        tx.open_items[message.map] -= 1


def record_action(tx: Transaction, message: Message, status: AttemptStatus) -> None:
    """Add what an operator did. From now on, an ack of the edited message is refused."""
    take_from_worker(tx, message)
    tx.record(replace(message, worker=None), status, 0, tx.now)


def take_from_worker(tx: Transaction, message: Message) -> None:
    """Refuse any ack of an edited message, and have its worker find that out."""
    message.version += 1
    for claim in tx.claims:
        claim.stale |= claim.worker == message.worker


def _wait(tx: Transaction, message: Message, move: Move) -> None:
    tx.put(message, move.wait)
    if move.delay is not None:
        message.due_at = tx.now + move.delay
    match move.wait:
        case State.RETRYING:
            tx.counters[message.stage, Kind.RETRIES, ""].count += 1
        case State.AWAITING:
            message.status = Status.AWAITING_APPROVAL
        case State.LISTENING:
            tx.listening.append(message)
        case State.SPLITTING:
            tx.splitting.append((message, move.items))
