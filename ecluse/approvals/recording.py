"""The two writes of an approval's life: storing an action, and judging what is stored.

Both hold the approval's row lock and read the clock under it, so an action and a deadline
always agree on which came first.
"""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import datetime

from sqlalchemy import Connection

from ecluse.approvals import attaching
from ecluse.approvals.directory.org import Org
from ecluse.approvals.model.actions import Action, Arguments, Malformed, Signal, Verb, new_action
from ecluse.approvals.model.events import Event, EventType
from ecluse.approvals.model.ids import new_id
from ecluse.approvals.model.origin import Answer
from ecluse.approvals.model.reasons import Reason, because, explained
from ecluse.approvals.model.state import Instance
from ecluse.approvals.rules import judging
from ecluse.approvals.rules.transition import Transition
from ecluse.approvals.store import (
    events,
    instances,
    origins,
    participants,
    tallies,
    terms,
    totals,
    wakeups,
)
from ecluse.approvals.store.instances import Stored
from ecluse.approvals.store.orgs import Lookups
from ecluse.db.dialect import clock
from ecluse.db.hints import hint
from ecluse.errors import Conflict, QueueFull

MAX_WAITING_ACTIONS = 100
# The caller signals the workflow itself; a dispatcher does so only if that came to nothing.
_SIGNAL_SECONDS = 2


# Stops the message of a pipeline's approval that was revoked, and says what became of it.
StopMessage = Callable[[Connection, Instance], Reason]


@dataclass(frozen=True, slots=True)
class Judged:
    """An approval as it stands `at` a time, and the events that have just led there."""

    approval: Instance
    at: datetime
    events: list[Event]
    # No timer counts while a change waits for its stage, whose worker then wakes the workflow.
    next_timer: datetime | None

    def has_accepted(self, action_id: str) -> bool:
        """Say whether this action has just been judged, and was not refused."""
        return any(event.action_id == action_id and not event.refusal for event in self.events)


def topic(approval_id: str) -> str:
    """Hinted when the approval changes. It is also the id of its workflow."""
    return f"approval/{approval_id}"


def store_action(
    conn: Connection,
    lookups: Lookups | None,
    stop: StopMessage,
    tenant: str,
    id: str,
    verb: Verb,
    given: Arguments,
) -> str:
    """Refuse an action that cannot succeed, or store it. With no `lookups`, store it unchecked."""
    stored, org, now = _lock(conn, lookups or Lookups(), id, tenant, given.actor)
    action = new_action(new_id(), now, verb, given, stored.approval.revision)
    if lookups:
        action = judging.check(stored.approval, stored.actions, action, org)
    if lookups and stored.approval.closed_at:  # It has no workflow, and a revocation cannot wait.
        change = judging.judge(stored.approval, [*stored.actions, action], org, now)
        _save(conn, stored, change, stop)
        return action.id
    if len(stored.actions) >= MAX_WAITING_ACTIONS:
        raise QueueFull(f"{MAX_WAITING_ACTIONS} actions on this approval already await a worker")
    attaching.attach_sent(conn, stored.approval, action)
    instances.save_actions(conn, id, [*stored.actions, action], now.timestamp() + _SIGNAL_SECONDS)
    return action.id


def store_cancellation(conn: Connection, approval_id: str) -> None:
    """Cancel with its pipeline message, in the name of no person, unless it has closed."""
    stored = instances.load(conn, approval_id, lock=True)
    if stored.approval.open_step:
        action = Action(new_id(), clock(conn), Verb.CANCEL)
        instances.save_actions(conn, approval_id, [*stored.actions, action], action.at.timestamp())
        hint(conn, wakeups.WANTED)


def store_signals(conn: Connection, id: str, signals: Sequence[Signal]) -> None:
    """Store the signals that an approval has not seen, as actions that await a verdict."""
    stored = instances.load(conn, id, lock=True)
    if new := _unseen(conn, stored, signals, clock(conn)):
        instances.save_actions(conn, id, [*stored.actions, *new], stored.wake_at)


def judge(
    conn: Connection,
    lookups: Lookups,
    id: str,
    stop: StopMessage,
    signals: Sequence[Signal] = (),
    answers: Mapping[str, Answer] | None = None,
) -> Judged:
    """Apply the stored actions, the signals and the time. Repeating it changes nothing more."""
    stored, org, now = _lock(conn, lookups, id)
    actions = [*stored.actions, *_unseen(conn, stored, signals, now)]
    if any(map(_is_of_the_system, actions)):  # Its stage may have no worker left to answer.
        answers = {one.id: because("message_cancelled").as_error(Conflict) for one in actions}
    return _save(conn, stored, judging.judge(stored.approval, actions, org, now, answers), stop)


def _save(conn: Connection, stored: Stored, change: Transition, stop: StopMessage) -> Judged:
    before, after, new_events, org = stored.approval, change.approval, change.events, change.org
    for index, event in enumerate(new_events):
        if event.type is EventType.REVOKED and after.origin:
            new_events[index] = replace(event, **explained(stop(conn, after)))
    if new_events or after != before or stored.wake_at:
        participants.update(conn, before, after, new_events)
        terms.update(conn, before, after, new_events)
        if after.revision != before.revision:
            attaching.attach_added(conn, before, after)
        instances.save(conn, before, after, stored.event_count + len(new_events))
        if new_events:
            calendar = org.calendar  # It may take a round trip, which the next lock must not see.
            totals.count(conn, before, after, len(new_events))
            tallies.add(conn, before, after, new_events, calendar)
            events.append(conn, new_events)
        hint(conn, topic(after.id))
    if change.waiting:
        instances.save_actions(conn, after.id, list(change.waiting), None)
        origins.ask_stage(conn, after.id)
    return Judged(after, change.now, new_events, None if change.waiting else after.next_timer)


def _lock(
    conn: Connection, lookups: Lookups, id: str, tenant: str | None = None, actor: str | None = None
) -> tuple[Stored, Org, datetime]:
    stored = instances.ask(conn, id, tenant, reader=actor, lock=True)
    org = lookups.ask_org(conn, id)
    return stored(), *org()


def _unseen(
    conn: Connection, stored: Stored, signals: Sequence[Signal], now: datetime
) -> list[Action | Malformed]:
    """A crash can bring the same signals again."""
    if not signals:
        return []
    history = events.ask_history(conn, stored.approval.id)()
    seen = {event.action_id for event in history} | {action.id for action in stored.actions}
    return [one.read(now, stored.approval.revision) for one in signals if one.id not in seen]


def _is_of_the_system(action: Action | Malformed) -> bool:
    """The system's only action is to cancel an approval with its message."""
    return isinstance(action, Action) and not (action.actor or action.by_machine)
