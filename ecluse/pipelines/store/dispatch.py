"""Giving waiting messages their workflows."""

import os
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

from sqlalchemy import Integer, bindparam, case, func, select, text

from ecluse.db.dialect import Among, Bytes, array
from ecluse.db.prepared import Prepared
from ecluse.pipelines import route
from ecluse.pipelines.definition.options import MAX_GROUP
from ecluse.pipelines.pipeline import Pipeline
from ecluse.pipelines.route import Route
from ecluse.pipelines.store.ledger import Ledger, Place, Plan
from ecluse.pipelines.store.message import COLUMNS, WITHOUT_PAYLOAD, Row
from ecluse.pipelines.store.routing import steer
from ecluse.pipelines.store.tables import NOT_DONE, messages, workflows
from ecluse.pipelines.store.transaction import OURS, Transaction

# A group is sized so that its slowest stage takes about this long.
_SHARE_SECONDS = 1
_GROUP_BYTES = 8 * 2**20
_WORKFLOWS_AT_ONCE = 20
# Behind this many workflows, messages gather for up to this long rather than add small ones.
_CROWD = 10
_GATHER_SECONDS = 1

_m, _earlier = messages.c, messages.alias("earlier")
_PREVIOUS = select(func.max(_earlier.c.seq)).where(
    _earlier.c.pipeline == _m.pipeline,
    _earlier.c.ordering_key == _m.ordering_key,
    _earlier.c.seq < _m.seq,
    text("earlier.place <> 'done'"),
)
_CANDIDATES = (
    WITHOUT_PAYLOAD.add_columns(
        Bytes(_m.payload), case((_m.ordering_key.is_not(None), _PREVIOUS.scalar_subquery()))
    )
    .where(OURS, NOT_DONE)
    .order_by(_m.seq)
    .limit(bindparam("most", type_=Integer))
)
_RECORD = Prepared(workflows.insert())
_READY = Prepared(_CANDIDATES.where(_m.place == Place.READY))
_BLOCKED = Prepared(
    _CANDIDATES.where(
        _m.place.concat("") == Place.BLOCKED, Among(_m.ordering_key, bindparam("keys"))
    )
)


@dataclass(frozen=True, slots=True)
class Start:
    workflow_id: str
    pipeline: str
    execution_id: str
    plan: Plan
    route: Route | None
    # Had it waited, more messages might have shared it.
    could_grow: bool = False


@dataclass(slots=True)
class _Candidate:
    row: Row
    size: int
    # The open message before it that has the same ordering key.
    previous: int | None


@dataclass(slots=True)
class _Group:
    most: int
    rows: dict[int, Row] = field(default_factory=dict)
    size: int = 0

    @property
    def full(self) -> bool:
        return len(self.rows) >= self.most or self.size >= _GROUP_BYTES


def dispatch(tx: Transaction, pipeline: Pipeline[Any, Any]) -> tuple[list[Start], bool]:
    """Commit workflow ids into the oldest waiting messages, and say whether more wait."""
    tx.admit_new()
    if not (tx.running and tx.ledger.held(tx.ledger.stages, Place.READY)):
        return [], False
    size, measured = group_size(tx.ledger, pipeline)
    could_grow = not measured or tx.ledger.held(tx.ledger.stages, Place.READY) < size
    crowded = _is_crowded(tx)
    if crowded and could_grow and tx.now - tx.ledger.part_filled_at < _GATHER_SECONDS:
        return [], False
    candidates = _load(tx, _READY, most=MAX_GROUP)
    if len(candidates) == MAX_GROUP:
        candidates = _without_cut_execution(candidates)
    if keys := [c.row.ordering_key for c in candidates if c.row.ordering_key and not c.previous]:
        candidates += _load(tx, _BLOCKED, keys=array(keys), most=size)
        candidates.sort(key=lambda candidate: candidate.row.seq)
    plan = tx.ledger.plan_id(plan_of(pipeline))
    groups, blocked = _group(tx, candidates, plan, size, _WORKFLOWS_AT_ONCE if measured else 1)
    for row in blocked:
        row.place = Place.BLOCKED
    tx.save(blocked)
    starts = [
        _assign(tx, pipeline, list(g.rows.values()), plan, g.full and measured) for g in groups
    ]
    if crowded and any(start.could_grow for start in starts):
        tx.ledger.part_filled_at = tx.now
    return starts, bool(candidates and tx.ledger.held(tx.ledger.stages, Place.READY))


def plan_of(pipeline: Pipeline[Any, Any]) -> Plan:
    return Plan([s.name for s in pipeline.plan], [s.name for s in pipeline.plan if s.circuit])


def group_size(ledger: Ledger, pipeline: Pipeline[Any, Any]) -> tuple[int, bool]:
    """How many messages may share a workflow, and whether every stage's time is known."""
    sizes, measured = [MAX_GROUP], True
    seen = ledger.tally(pipeline.plan[0].name).calls.count
    for stage in pipeline.plan:
        options, mean = stage.options, ledger.tally(stage.name).mean_seconds
        if mean is None:
            # No message may ever get this far, so trust grows with the traffic.
            calls, measured = float(max(options.concurrency, seen // 2)), False
        else:
            calls = options.concurrency * _SHARE_SECONDS / max(mean, 1e-6)
        calls = min(calls, (options.rate_limit or calls) * _SHARE_SECONDS)
        sizes += [max(1, int(calls)) * (options.batch_size or 1), options.queue_size]
    return min(sizes), measured


def _is_crowded(tx: Transaction) -> bool:
    """Small workflows would only lengthen the line, and each costs as much as a full one."""
    ledger = tx.ledger
    in_line = ledger.workflows - ledger.held(ledger.stages, Place.AWAITING)
    return in_line > _CROWD and any(waiter.until > tx.now for waiter in ledger.waiters)


def _load(tx: Transaction, query: Prepared, **parameters: Any) -> list[_Candidate]:
    found = query.fetch(tx.conn, this=tx.name, **parameters)
    return [_Candidate(Row.of(one[: len(COLUMNS)]), one[-2] or 0, one[-1]) for one in found]


def _without_cut_execution(candidates: list[_Candidate]) -> list[_Candidate]:
    """A named execution at the end of a full page may go on beyond it: it can wait one round."""
    last = candidates[-1].row
    if last.position is None or last.execution_id == candidates[0].row.execution_id:
        return candidates
    return [c for c in candidates if c.row.execution_id != last.execution_id]


def _group(
    tx: Transaction, candidates: Sequence[_Candidate], current: str, size: int, most_shared: int
) -> tuple[list[_Group], list[Row]]:
    """Sort messages into workflows. A key's messages share one, or the later ones are blocked."""
    groups: list[_Group] = []
    filling: dict[tuple[object, ...], _Group] = {}
    blocked, shared = [], 0
    for candidate in candidates:
        row, named = candidate.row, candidate.row.position is not None
        kind = (row.plan, row.execution_id if named else None)
        group = filling.get(kind)
        if candidate.previous is not None:
            # An approval could let a later message of the key overtake an earlier one.
            overtakes = tx.ledger.plans[row.plan or current].approvals
            if overtakes or not group or group.full or candidate.previous not in group.rows:
                blocked.append(row)
                continue
        elif not group or group.full:
            if len(groups) == _WORKFLOWS_AT_ONCE or (not named and shared == most_shared):
                break
            shared += not named
            groups.append(group := _Group(MAX_GROUP if named else size))
            filling[kind] = group
        group.rows[row.seq] = row
        group.size += candidate.size
    return groups, blocked


def _assign(
    tx: Transaction, pipeline: Pipeline[Any, Any], rows: list[Row], plan: str, full: bool
) -> Start:
    first = rows[0]
    execution_id = first.execution_id or os.urandom(10).hex()
    workflow_id = route.workflow_id(tx.name, execution_id)
    if first.plan or first.position:
        workflow_id += f"~{os.urandom(4).hex()}"  # Not the execution's first workflow.
    entry = tx.ledger.plans[plan].stages[0]
    for row in rows:
        row.place, row.workflow_id = Place.DRIVEN, workflow_id
        row.execution_id = row.execution_id or execution_id
        row.plan, row.stage = row.plan or plan, row.stage or entry
    tx.save(rows)
    record = {"id": workflow_id, "pipeline": tx.name, "execution_id": execution_id}
    _RECORD.defer(tx.conn, [record | {"plan": first.plan, "created_at": tx.now}])
    tx.ledger.workflows += 1
    return Start(
        workflow_id=workflow_id,
        pipeline=tx.name,
        execution_id=execution_id,
        plan=tx.ledger.plans[first.plan or plan],
        route=steer(tx, pipeline, workflow_id, rows),
        could_grow=first.position is None and not full,
    )
