"""Reading and writing an approval's rows."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import groupby
from typing import Any

from pydantic import TypeAdapter
from sqlalchemy import ColumnElement, Connection, Row, Select, bindparam, case, literal, select

from ecluse.approvals.model import data
from ecluse.approvals.model.actions import Action, Malformed
from ecluse.approvals.model.money import Conversion
from ecluse.approvals.model.origin import Origin
from ecluse.approvals.model.state import Instance, Revision, StepState, WorkflowStatus
from ecluse.approvals.model.steps import Step
from ecluse.approvals.model.text import Link
from ecluse.approvals.store import circuits
from ecluse.approvals.store.tables import definitions, instances, step_instances
from ecluse.db.dialect import prepared_upsert
from ecluse.db.prepared import Prepared
from ecluse.errors import NotFound

_STEP = TypeAdapter(StepState)
_ACTIONS = TypeAdapter(list[Action | Malformed])
_REVISIONS, _LINKS = TypeAdapter(tuple[Revision, ...]), TypeAdapter(tuple[Link, ...])
_CONVERSIONS = TypeAdapter(dict[str, Conversion])
_CONTENT = ("data", "revisions", "links", "conversions")
_OF_ORIGIN = ("pipeline", "message_id", "fixed_by")
_STEP_COLUMNS = ("status", "opened_at", "due_at", "acted_by", "acted_at", "comment")


def _with_steps(with_data: bool) -> Select[Any]:
    # One statement, so that an approval and its steps are of the same moment.
    first_row = (step_instances.c.number == 1) & literal(with_data)
    return (
        select(
            *(column for column in instances.c if column.name not in _CONTENT),
            *(case((first_row, instances.c[name])).label(name) for name in _CONTENT),
            step_instances.c.number,
            step_instances.c.progress,
            *(step_instances.c[name].label(f"step_{name}") for name in _STEP_COLUMNS),
        )
        .join_from(instances, step_instances)
        .order_by(instances.c.id, step_instances.c.number)
    )


_ONE = _with_steps(True).where(instances.c.id == bindparam("id"))
_READ, _LOCK = Prepared(_ONE), Prepared(_ONE.with_for_update(key_share=True))
# The deletion of its tenant then waits for the start, and finds it.
_HOLD_CIRCUIT = Prepared(
    select(definitions.c.id)
    .where(definitions.c.id == bindparam("id"))
    .with_for_update(read=True, key_share=True)
)
_ADD = prepared_upsert(instances, None)
_ADD_STEP = Prepared(step_instances.insert())
_UPDATE = Prepared(instances.update().where(instances.c.id == bindparam("this")))
_UPDATE_STEP = Prepared(
    step_instances.update().where(
        step_instances.c.instance_id == bindparam("this"),
        step_instances.c.number == bindparam("nth"),
    )
)


@dataclass(frozen=True, slots=True)
class Stored:
    approval: Instance
    actions: list[Action | Malformed]  # those that await their verdict
    event_count: int
    wake_at: float | None
    definition_id: str


def load(conn: Connection, id: str, tenant: str | None = None, *, lock: bool = False) -> Stored:
    """Return a stored approval, or raise `NotFound`."""
    return ask(conn, id, tenant, lock=lock)()


def ask(
    conn: Connection,
    id: str,
    tenant: str | None = None,
    *,
    reader: str | None = None,
    lock: bool = False,
) -> Callable[[], Stored]:
    """Send the query for an approval, and return a function that gives it.

    That raises `NotFound` if it is not the `tenant`'s, or is hidden from the `reader`.
    """
    answer = (_LOCK if lock else _READ).send(conn, id=id)

    def stored() -> Stored:
        if (rows := answer().rows) and tenant in (None, rows[0].tenant_id):
            found = _stored(conn, rows)
            if reader is None or reader != found.approval.hidden_from:
                return found
        raise _unknown(id)

    return stored


def hidden_from(person: str) -> ColumnElement[bool]:
    """Whether `Instance.hidden_from` is this person, for a query."""
    readable = select(definitions.c.id).where(
        definitions.c.id == instances.c.definition_id, definitions.c.subject_can_read
    )
    return (instances.c.subject == person) & (instances.c.initiator != person) & ~readable.exists()


def load_many(conn: Connection, ids: Sequence[str], *, with_data: bool) -> list[Stored]:
    """Return those of these approvals that exist."""
    rows = conn.execute(_with_steps(with_data).where(instances.c.id.in_(ids))).all()
    return [_stored(conn, list(group)) for _, group in groupby(rows, lambda row: row.id)]


def add(conn: Connection, approval: Instance, definition_id: str) -> bool:
    """Store a new approval, unless its entity has an open one, or what it replaces is replaced."""
    now = approval.created_at.timestamp()
    fixed = ("id", "entity_type", "entity_id", "created_at", "replaces")
    row = {name: getattr(approval, name) for name in fixed} | _changing(approval)
    row |= {"tenant_id": approval.tenant, "definition_id": definition_id, "event_count": 0}
    row |= {"initiator": approval.initiator or "", "subject": approval.subject or ""}
    row |= content(approval) | {"wake_at": now, "checked_at": now}
    row |= {name: getattr(approval.origin, name, None) for name in _OF_ORIGIN}
    circuit = _HOLD_CIRCUIT.send(conn, id=definition_id)
    if not _ADD[conn.dialect.name].fetch(conn, **row):
        return False
    if not circuit().rows:
        raise NotFound(f"circuit {approval.circuit!r} was just deleted", code="unknown_circuit")
    steps = [
        {"instance_id": approval.id, "number": s.number, "name": s.rule.name} | _step_values(s)
        for s in approval.steps
    ]
    _ADD_STEP.defer(conn, steps)
    return True


def save(conn: Connection, before: Instance, after: Instance, event_count: int) -> None:
    """Write the next state. Every stored action has had its verdict."""
    done = {"this": after.id, "event_count": event_count, "actions": None, "wake_at": None}
    revised = content(after) if after.revision != before.revision else {}
    _UPDATE.defer(conn, [_changing(after) | done | revised])
    changed = [new for old, new in zip(before.steps, after.steps, strict=True) if old != new]
    if changed:
        rows = [{"this": after.id, "nth": step.number} | _step_values(step) for step in changed]
        _UPDATE_STEP.defer(conn, rows)


def save_actions(
    conn: Connection, id: str, actions: list[Action | Malformed], wake_at: float | None
) -> None:
    """Replace the actions that await a verdict, and set when a worker is to look at them."""
    row = {"this": id, "actions": _ACTIONS.dump_json(actions).decode(), "wake_at": wake_at}
    _UPDATE.defer(conn, [row])


def content(approval: Instance) -> dict[str, Any]:
    """The columns that hold its title and data, the history of those, its links and rates."""
    lists = {name: getattr(approval, name) for name in ("revisions", "links", "conversions")}
    texts = {name: data.dump(items) if items else None for name, items in lists.items()}
    current = {"title": approval.title, "data": data.dump(approval.data)}
    input_revision = approval.origin.input_revision if approval.origin else 1
    return current | {"revision": approval.revision, "input_revision": input_revision, **texts}


def _changing(approval: Instance) -> dict[str, Any]:
    step = approval.open_step
    return {
        "status": approval.status.value,
        "current_step": approval.current_step,
        "due_at": step.due_at if step else None,
        "stuck": approval.stuck,
        "unassigned": approval.stuck and not (step and step.assignees),
        "closed_at": approval.closed_at,
        "revoked_at": approval.revoked_at,
    }


def _step_values(step: StepState) -> dict[str, Any]:
    others = {"number", "rule", *_STEP_COLUMNS}
    progress = _STEP.dump_json(step, exclude=others, exclude_defaults=True).decode()
    columns = {name: getattr(step, name) for name in _STEP_COLUMNS}
    return columns | {"status": step.status.value, "progress": progress}


def _stored(conn: Connection, rows: Sequence[Row[Any]]) -> Stored:
    row = rows[0]
    circuit = circuits.by_id(conn, row.definition_id)
    approval = Instance(
        id=row.id,
        tenant=row.tenant_id,
        entity_type=row.entity_type,
        entity_id=row.entity_id,
        circuit=circuit.key,
        circuit_version=circuit.version,
        distinct_approvers=circuit.distinct_approvers,
        subject_can_read=circuit.subject_can_read,
        initiator=row.initiator or None,
        subject=row.subject or None,
        title=row.title,
        data=data.load(row.data or "{}"),
        created_at=row.created_at,
        steps=[
            _step(step, rule) for step, rule in zip(rows, circuit.steps_in_effect(), strict=True)
        ],
        status=WorkflowStatus(row.status),
        current_step=row.current_step,
        stuck=row.stuck,
        closed_at=row.closed_at,
        redacted_at=row.redacted_at,
        revision=row.revision,
        revisions=_REVISIONS.validate_python(data.load(row.revisions)) if row.revisions else (),
        links=_LINKS.validate_json(row.links) if row.links else (),
        replaces=row.replaces,
        revoked_at=row.revoked_at,
        amendable=circuit.amendable_in_effect(),
        data_rules=circuit.data_rules(),
    )
    if row.conversions:
        approval.conversions = _CONVERSIONS.validate_python(data.load(row.conversions))
    if row.pipeline:
        approval.origin = Origin(row.pipeline, row.message_id, row.input_revision, row.fixed_by)
    actions = _ACTIONS.validate_json(row.actions) if row.actions else []
    return Stored(approval, actions, row.event_count, row.wake_at, row.definition_id)


def _step(row: Row[Any], rule: Step) -> StepState:
    columns = {name: getattr(row, f"step_{name}") for name in _STEP_COLUMNS}
    fields = data.load(row.progress) | columns | {"number": row.number, "rule": rule}
    return _STEP.validate_python(fields)


def tenant_of(conn: Connection, id: str) -> str:
    """Return an approval's tenant, or raise `NotFound`."""
    if tenant := conn.scalar(select(instances.c.tenant_id).where(instances.c.id == id)):
        return str(tenant)
    raise _unknown(id)


def _unknown(id: str) -> NotFound:
    return NotFound(f"no approval has the id {id!r}", code="unknown_approval")
