"""Who hears of an event by mail."""

from collections.abc import Mapping
from datetime import datetime, timedelta
from itertools import takewhile

from ecluse.approvals.directory.org import ADMIN_ROLE, Org
from ecluse.approvals.model.events import DECISIONS, Event, EventType
from ecluse.approvals.model.views import Approval

STUCK = (EventType.UNASSIGNED, EventType.STUCK)
_STAFFING = (EventType.ASSIGNED, EventType.UNASSIGNED)
_IN_A_DIGEST = (EventType.ASSIGNED, EventType.REMINDER)
# What is due sooner than this after someone's next digest does not wait for it.
_TIME_TO_DECIDE = timedelta(hours=12)


def recipients(event: Event, approval: Approval, org: Org) -> list[str]:
    """Return whom to tell of an event. Its actor is left out, unless it ends the request."""
    if event.type is EventType.CLOSED:
        people = {approval.initiator, approval.subject}
    elif event.type in STUCK:
        # An optional step's deadline runs on, and will free it.
        is_open = approval.current_step == event.step
        is_stuck = is_open and approval.stuck and not approval.steps[(event.step or 1) - 1].due_at
        people = {person.id for person in org.holders(ADMIN_ROLE) if is_stuck}
    else:
        people = _concerned(event, approval) - {event.actor}
    return sorted(filter(None, people - {approval.hidden_from}))


def waits_for_digest(
    event: Event, approval: Approval, person: str, digests: Mapping[str, datetime]
) -> bool:
    """Whether this person's next digest takes the place of this mail."""
    if event.type not in _IN_A_DIGEST or person not in digests:
        return False
    due_at = approval.steps[(event.step or 1) - 1].due_at
    return due_at is None or due_at > digests[person] + _TIME_TO_DECIDE


def _concerned(event: Event, approval: Approval) -> set[str | None]:
    earlier = [one for one in approval.history if one.id < event.id and not one.refusal]
    match event.type:
        case EventType.ASSIGNED:  # When someone joins a step, the others know already.
            same = [one for one in earlier if one.revision == event.revision]
            return set[str | None](event.assignees) - _still_asked(same, event.step)
        case EventType.REMINDER if approval.current_step != event.step:
            return set()
        case EventType.COMMENTED:
            talkers = {one.actor for one in earlier if one.type is EventType.COMMENTED}
            return {approval.initiator, *talkers, *_last_assigned(earlier, event.step)}
        case EventType.AMENDED:  # Those who have it again are asked again, and need no more.
            voters = {one.actor for one in earlier if one.type in DECISIONS}
            later = (one for one in approval.history if one.id > event.id)
            asked = next((one.assignees for one in later if one.type is EventType.ASSIGNED), [])
            return (voters | _last_assigned(earlier, event.step)) - {*asked}
        case EventType.DELEGATED:
            return {*event.taken_from}
        case EventType.EDITED:
            return {approval.initiator}
        case EventType.REVOKED:
            return {approval.initiator, approval.subject, *event.approved_by}
    return {*event.assignees}


def _last_assigned(events: list[Event], step: int | None) -> set[str | None]:
    staffing = (one for one in reversed(events) if one.type in _STAFFING)
    return set(next((one.assignees for one in staffing if one.step == step), []))


def _still_asked(events: list[Event], step: int | None) -> set[str | None]:
    """Someone who has voted since may be asked again, in another seat."""
    in_step = (one for one in reversed(events) if one.step == step)
    since = takewhile(lambda one: one.type not in _STAFFING, in_step)
    return _last_assigned(events, step) - {one.actor for one in since if one.type in DECISIONS}
