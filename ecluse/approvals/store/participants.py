"""Who takes part in each approval, which is also everyone's inbox."""

from collections.abc import Collection, Iterable, Sequence
from datetime import datetime
from typing import Any

from sqlalchemy import BigInteger, Connection, Row, bindparam, cast, exists, func, select, tuple_

from ecluse.approvals.model import data
from ecluse.approvals.model.events import Event
from ecluse.approvals.model.fields import without
from ecluse.approvals.model.state import MAIN, Instance, added_key, review_of, seat_id
from ecluse.approvals.model.views import InboxItem
from ecluse.approvals.store import circuits
from ecluse.approvals.store.instances import hidden_from
from ecluse.approvals.store.tables import instances, participants, step_instances
from ecluse.db.dialect import Among, Epoch, prepared_upsert
from ecluse.db.prepared import Prepared
from ecluse.values import Page, Paging

Place = tuple[int | None, int | None]  # step and urgency

# Added to its opening time, it puts a step with no deadline after all those that have one.
_NO_DEADLINE = 10**17
_WAITS = participants.c.step.is_not(None)
_THEIRS = (participants.c.tenant_id == bindparam("tenant")) & (
    participants.c.person == bindparam("person")
)
_ORDER = (participants.c.urgency, participants.c.instance_id)
_INBOX = (
    select(
        participants.c.instance_id.label("approval_id"),
        participants.c.step,
        participants.c.urgency,
        step_instances.c.name.label("step_name"),
        *step_instances.c["opened_at", "due_at", "progress"],
        *instances.c["title", "entity_type", "entity_id", "initiator", "subject"],
        *instances.c["data", "conversions", "revision", "definition_id"],
    )
    .join_from(participants, instances, instances.c.id == participants.c.instance_id)
    .join(
        step_instances,
        (step_instances.c.instance_id == participants.c.instance_id)
        & (step_instances.c.number == participants.c.step),
    )
    .where(
        _THEIRS,
        _WAITS,
        participants.c.urgency > select(cast(Epoch() * 1e6, BigInteger)).scalar_subquery(),
    )
    .order_by(*_ORDER)
)
_ADD = Prepared(participants.insert())
_PLACE = prepared_upsert(participants, lambda new: {"step": new.step, "urgency": new.urgency})


def add_requesters(conn: Connection, approval: Instance) -> None:
    """Make an approval's initiator and subject its first participants."""
    row = {"tenant_id": approval.tenant, "instance_id": approval.id}
    _ADD.defer(conn, [row | {"person": person} for person in approval.requesters])


def update(conn: Connection, before: Instance, after: Instance, events: Iterable[Event]) -> None:
    """Record who has had a part in an approval, and in whose inbox it now is."""
    old, new = _places(before), _places(after)
    dismissed = after.dismissed
    involved = {person for event in events for person in event.people}
    rows = [
        {"tenant_id": after.tenant, "person": person, "instance_id": after.id}
        | dict(zip(("step", "urgency"), new.get(person, (None, None)), strict=True))
        for person in sorted({*old, *new, *involved} - after.requesters - dismissed)
        if person not in old or old[person] != new.get(person)
    ]
    if rows:
        _PLACE[conn.dialect.name].defer(conn, rows)
    if gone := dismissed - before.dismissed:
        its = participants.delete().filter_by(tenant_id=after.tenant, instance_id=after.id)
        conn.execute(its.where(participants.c.person.in_(gone)))


def includes(conn: Connection, approval: Instance, person: str) -> bool:
    """Say whether a person is a participant of an approval."""
    if person in approval.requesters or any(person in step.assignees for step in approval.steps):
        return True
    query = select(participants.c.person).where(_THEIRS, participants.c.instance_id == approval.id)
    return conn.scalar(query, {"tenant": approval.tenant, "person": person}) is not None


def waiting_on(conn: Connection, tenant: str, person: str, reader: str) -> list[tuple[str, int]]:
    """Return the approval and number of each open step of a person's, as `reader` sees them.

    Steps that they cannot decide now are included.
    """
    query = (
        select(participants.c.instance_id, participants.c.step)
        .join_from(participants, instances, instances.c.id == participants.c.instance_id)
        .where(_THEIRS, _WAITS, ~hidden_from(reader))
    )
    return [(id, step) for id, step in conn.execute(query, {"tenant": tenant, "person": person})]


def awaiting(conn: Connection, tenant: str, person: str, ids: Sequence[str]) -> set[str]:
    """Return those of these approvals whose open step is a person's who cannot decide it now."""
    query = select(participants.c.instance_id).where(
        _THEIRS, _WAITS, participants.c.urgency.is_(None), participants.c.instance_id.in_(ids)
    )
    return set(conn.scalars(query, {"tenant": tenant, "person": person}))


def count_waiting(
    conn: Connection, tenant: str, reader: str | None, people: Collection[str]
) -> dict[str, int]:
    """How many requests each of these people can decide now, of those that `reader` may know of."""
    if not people:
        return {}
    query = select(participants.c.person, func.count()).where(
        participants.c.tenant_id == tenant,
        Among(participants.c.person, bindparam("people")),
        _WAITS,
        participants.c.urgency.is_not(None),
    )
    if reader:
        hidden = exists().where(instances.c.id == participants.c.instance_id, hidden_from(reader))
        query = query.where(~hidden)
    by_person = query.group_by(participants.c.person).order_by(participants.c.person)
    return dict(conn.execute(by_person, {"people": list(people)}).all())


def inbox(conn: Connection, tenant: str, person: str, paging: Paging) -> Page[InboxItem]:
    """Return a page of what a person can decide now, the most urgent first."""
    query = _INBOX.limit(paging.limit + 1)
    if paging.after:
        urgency, _, id = paging.after.partition("_")
        position = Paging(after=urgency or "none").position
        query = query.where(tuple_(*_ORDER) > (position, id))
    rows = conn.execute(query, {"tenant": tenant, "person": person}).all()
    items = [_item(conn, row, person) for row in rows[: paging.limit]]
    last = rows[paging.limit - 1] if len(rows) > paging.limit else None
    return Page(items=items, next=f"{last.urgency}_{last.approval_id}" if last else None)


def _item(conn: Connection, row: Row[Any], person: str) -> InboxItem:
    rule = circuits.by_id(conn, row.definition_id).steps_in_effect()[row.step - 1]
    progress = data.load(row.progress)
    part, owner = progress.get("seats", {}).get(person, (MAIN, person))
    # A step that has not been judged since 0.2.0 does not say which seat each person holds.
    is_known = progress.keys() & {"seats", "first_asked"} or not progress.keys() & {
        "parts",
        "acting_for",
    }
    shown, conversions = without(data.load(row.data), rule.hide), data.load(row.conversions or "{}")
    read = {
        "seat": seat_id(part, owner) if is_known else None,
        "review": review_of(part),
        "initiator": row.initiator or None,
        "subject": row.subject or None,
        "data": shown,
        "conversions": {name: one for name, one in conversions.items() if name in shown},
        "editable": [] if part == added_key(owner) else rule.editable,
        "on_behalf_of": progress.get("acting_for", {}).get(person),
    }
    return InboxItem.model_validate(row._asdict() | read)


def _places(approval: Instance) -> dict[str, Place]:
    step = approval.open_step
    if not step or not step.opened_at:
        return {}
    urgency = _micros(step.due_at) if step.due_at else _NO_DEADLINE + _micros(step.opened_at)
    awaited: dict[str, Place] = dict.fromkeys(step.awaited, (step.number, None))
    return awaited | dict.fromkeys(step.assignees, (step.number, urgency))


def _micros(moment: datetime) -> int:
    return round(moment.timestamp() * 1e6)
