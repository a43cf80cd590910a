"""The ways out of the dead letter queue: a replay, a deletion and a revocation."""

from ecluse.pipelines.definition.exceptions import (
    DeadlineExceeded,
    InvalidValue,
    NoRoute,
    OutputsTooLarge,
)
from ecluse.pipelines.definition.plan import shown_name, whole_name
from ecluse.pipelines.definition.results import Status
from ecluse.pipelines.running import choices
from ecluse.pipelines.running.idempotency import keep_keys, left_standing
from ecluse.pipelines.running.loops import write_steps
from ecluse.pipelines.running.message import EMPTY, AttemptStatus, Message
from ecluse.pipelines.running.moves import REVOKED
from ecluse.pipelines.running.states import State
from ecluse.pipelines.running.undo import restart_of, restored_values
from ecluse.pipelines.running.visits import visit_name
from ecluse.pipelines.store.changes.follow_ups import MapChanged
from ecluse.pipelines.store.changes.transaction import Transaction
from ecluse.pipelines.store.changes.transitions import end, enqueue, leave, record_action, undo_next
from ecluse.pipelines.store.flows.replanning import take_newest_plan
from ecluse.pipelines.store.rows import maps
from ecluse.pipelines.store.rows.counters import Kind
from ecluse.pipelines.store.rows.messages import BY_IDS


def replay(tx: Transaction, message: Message, payload: str | None = None) -> None:
    """Put a dead letter back in line, at its stage or at the first that was undone.

    It has fresh attempts and no deadline, and with a `payload` another input.
    """
    if payload or tx.needs_values(message):
        [message] = tx.with_values([message])
    message, cause = _take_out(tx, message)
    if cause == NoRoute.__name__:  # The newest plan may have the route.
        take_newest_plan(tx, message)
    plan = tx.plan(message.plan)
    restart = restart_of(message) if message.values else None
    start = plan.at[(restart or message).stage]
    if restart or payload:
        tx.set_values(message, keep_keys(plan, message, start.name if payload else None))
        message.revision += 1
    if payload:
        tx.set_values(message, {"payload": payload, "branches": EMPTY})
        tx.set_values(message, choices.released(plan, message, start.name))
    if restart:
        tx.set_values(message, restored_values(message, restart))
        tx.set_values(message, choices.restarted(message))
        message.failed_steps, message.restarted_at = restart.failed_steps, tx.now
        message.visit = restart.visit
    elif start.kind == "merge" and cause == InvalidValue.__name__:
        # Its signal's data may be what does not fit, so it waits for another.
        start = next(stage for stage in plan.stages if stage.merge == start.name)
        message.restarted_at = tx.now
    elif start.kind == "map" and cause == DeadlineExceeded.__name__:
        message.restarted_at = tx.now  # Its new items get the keys of those that were stopped.
    message.expires_at = None
    tx.set_state(message, None, at=start)
    record_action(tx, message, AttemptStatus.EDITED if payload else AttemptStatus.REPLAYED)
    if restart and message.steps_from:  # Its steps may be those of another round.
        earlier = {shown_name(stage.name) for stage in plan.leading_to(start.name)}
        message.steps = tuple(step for step in message.steps if step.name in earlier)
        message.steps_from = message.version + 1
        tx.set_values(message, {"steps": write_steps(message.steps)})
    message.attempts = message.seconds = 0
    message.status, message.finished_at = Status.PENDING, None
    if cause == OutputsTooLarge.__name__ and not restart:  # Its items have run, and must not again.
        [one] = maps.latest(tx.conn, [message])
        tx.set_state(message, State.JOINING)
        tx.follow_ups.add(MapChanged(one.id))
    else:
        enqueue(tx, message)


def discard(tx: Transaction, message: Message) -> None:
    """Delete a dead letter. It stays a FAILURE, without its payload, so repeats are recognised.

    One that failed in an undo goes on with its other undos instead.
    """
    if message.undoing:
        _leave_standing(tx, message, whole_name(message.stage))
    message, _ = _take_out(tx, message)
    record_action(tx, message, AttemptStatus.DELETED)
    if message.undoing:
        message.finished_at = None
        undo_next(tx, message)
    else:
        tx.set_values(message, {"payload": "null", "branches": EMPTY, "received": EMPTY})
        leave(tx, message)


def reject(tx: Transaction, message: Message) -> None:
    """End a dead letter as REJECTED, since an approval that it relies on was revoked."""
    message, _ = _take_out(tx, message)
    record_action(tx, message, AttemptStatus.REJECTED, REVOKED)
    end(tx, message, Status.REJECTED)


def _leave_standing(tx: Transaction, message: Message, stage: str) -> None:
    """Record that a stage stays done. For an item, so do the maps that it is in."""
    [message] = tx.with_values([message])
    tx.set_values(message, left_standing(message, visit_name(stage, message.visit)))
    tx.set_values(message, choices.bound_by(tx.plan(message.plan), message, stage))
    if message.parent_id:
        for parent in tx.load(BY_IDS, ids=[message.parent_id]):
            _leave_standing(tx, parent, parent.stage)


def _take_out(tx: Transaction, message: Message) -> tuple[Message, str]:
    """Count a dead letter out, and return its copy and the type of its error."""
    message = tx.set_state(message, None)
    cause, message.error_type = message.error_type or "", None
    tx.counts.tally(message.stage, Kind.CAUSES, cause, count=-1)
    return message, cause
