"""A pipeline at one moment: its switches, its claims, and how many wait at each stage."""

import math
from collections.abc import Collection, Iterator, Sequence
from functools import cached_property
from operator import itemgetter
from typing import Any, NamedTuple

from pydantic_core import from_json
from sqlalchemy import BigInteger, Connection, bindparam, cast, func, null, select

from ecluse.db.dialect import Epoch
from ecluse.db.prepared import Prepared
from ecluse.pipelines.definition.plan import Plan
from ecluse.pipelines.definition.stage import Stage
from ecluse.pipelines.running.message import ENTRY, Lane, Message
from ecluse.pipelines.running.states import TAKING_ROOM, State
from ecluse.pipelines.store.rows.budgets import place_of, places_held
from ecluse.pipelines.store.rows.definition import (
    Definition,
    StageDefinition,
    parse_definition,
    unknown_pipeline,
)
from ecluse.pipelines.store.rows.messages import StageLane
from ecluse.pipelines.store.rows.overrides import overridden, parse_overrides
from ecluse.pipelines.store.rows.stages import Claim, StageRow, StageRows, ask_for_rows
from ecluse.pipelines.store.rows.tables import THIS, arrivals, pipelines, plans

_a = arrivals.c
_STATES = ("ready", "blocked", "delayed", "contending")
# The columns of `arrivals` that a snapshot counts in.
ARRIVAL = ("first_seq", "priority", "fairness_key", *_STATES, "ordering_keys", "first_deadline")
PIPELINE_COLUMNS = pipelines.c[
    "running", "definition", "room", "jobs", "cancels", "overrides", "webhooks", "revision"
]
_PLAN = Prepared(select(plans.c.stages).where(plans.c.id == bindparam("id")))
_ARRIVED = (cast(func.sum(count), BigInteger) for count in _a[_STATES])

# Plans never change, and their ids are digests.
_plans: dict[str, Plan] = {}


class LaneChanges(dict[StageLane, list[int]]):
    """Holds how many more messages are ready, and waiting, in each lane than its row says."""

    def add(self, stage: StageRow, lane: Lane, ready: int, waiting: int) -> None:
        """Add to the counts of a lane that is not the plain one, and to its stage's."""
        change = self.setdefault((stage.name, *lane), [0, 0])
        change[0], change[1] = change[0] + ready, change[1] + waiting
        stage.ready_in_lanes += ready
        stage.waiting_in_lanes += waiting


class PipelineRows(NamedTuple):
    """What a snapshot is made from."""

    # The pipeline's own row, by column.
    row: dict[str, Any]
    stages: StageRows
    claims: list[Claim]
    # The database's clock.
    now: float
    arrivals: Sequence[tuple[Any, ...]] = ()
    # The tables that PostgreSQL should analyze.
    stale_tables: str | None = None


class Snapshot:
    """Reads a pipeline's state in one round trip, whatever the number of its messages.

    A method that takes `names` is about one stage, under all the names that it has had.
    """

    _pipeline = Prepared(select(*PIPELINE_COLUMNS).where(pipelines.c.name == THIS))
    _clock = Prepared(select(Epoch(), null()))
    _arrivals = Prepared(
        select(func.min(_a.first_seq), _a.priority, _a.fairness_key, *_ARRIVED, null(), null())
        .where(_a.pipeline == THIS)
        .group_by(_a.priority, _a.fairness_key)
    )

    def __init__(self, conn: Connection, name: str, rows: PipelineRows | None = None) -> None:
        rows = rows or self._read(conn, name)
        self.conn, self.name, self.now = conn, name, rows.now
        self.running: bool = rows.row["running"]
        self._defined_by = rows.row["definition"], rows.row["overrides"]
        self.webhook_ids: list[str] = rows.row["webhooks"].split()
        self.define()
        self.stages, self.claims = rows.stages, rows.claims
        self.lane_changes = LaneChanges()
        # How many messages were submitted since the last locked transaction.
        self.arrived = 0
        self._arrived_keys: set[str] = set()
        self._stale_tables, self._stored = rows.stale_tables, rows.row
        for arrival in sorted(map(tuple, rows.arrivals), key=itemgetter(0)):
            self._count_in(*arrival)

    def define(self, definition: str | None = None, overrides: str | None = None) -> None:
        """Take in the JSON of a new definition, or of new overrides of its limits."""
        self._defined_by = (definition or self._defined_by[0], overrides or self._defined_by[1])
        self.definition = overridden(*self._defined_by)
        self.overrides = parse_overrides(self._defined_by[1])
        # Whether a function or a webhook hears of each end.
        self.tells_ends = self.definition.has_on_end or bool(self.webhook_ids)

    @property
    def in_code(self) -> Definition:
        """The definition with the limits of its code. `definition` has those that are in force."""
        return parse_definition(self._defined_by[0])

    def plan(self, id: str | None) -> Plan:
        """Return the plan of a message that has one."""
        return read_plan(self.conn, id)

    def count(self, names: Collection[str], *states: str) -> int:
        """Count the messages in these states, at the stages of these names."""
        rows = (self.stages[name] for name in names if name in self.stages)
        return sum(row.counts[state] for row in rows for state in states)

    def claims_at(self, names: Collection[str]) -> Iterator[Claim]:
        """Yield every worker's claim on a stage, expired or not."""
        return (claim for claim in self.claims if claim.is_at(names))

    @property
    def live_claims(self) -> list[Claim]:
        """The claims whose lease has not run out."""
        return [claim for claim in self.claims if claim.expires_at > self.now]

    def processing(self, names: Collection[str]) -> int:
        """Count the messages in a stage's slots."""
        return sum(c.running for c in self.claims_at(names) if c.expires_at > self.now)

    def waiting(self, names: Collection[str]) -> int:
        """Count what `queue_size` bounds: those `in_line`, and the claimed that have no slot."""
        claimed = self.count(names, State.CLAIMED) - self.processing(names)
        return max(0, self.in_line(names) + claimed)

    def in_line(self, names: Collection[str]) -> int:
        """Count the messages that take room before a stage, and that no worker has."""
        at_entry = self.count([ENTRY], State.BLOCKED) if ENTRY in names else 0
        return at_entry + self.count(names, *TAKING_ROOM)

    def held(self, names: Collection[str]) -> int:
        """Count the messages that workers hold at a stage."""
        return sum(claim.messages for claim in self.claims_at(names))

    def room(self, stage: StageDefinition) -> int:
        """Return how many more messages may wait before a stage."""
        return stage.options.queue_size - self.waiting(self.definition.queue_names[stage.name])

    def has_room_after(self, stage: Stage, messages: Collection[Message]) -> bool:
        """Say whether every queue that these may go to next can take them, and those in calls."""
        coming, places = self.held(stage.names), {(m.plan, m.stage) for m in messages}
        later = (one for place in places for one in self.stages_after(*place))
        return all(self.room(one) - coming >= len(messages) for one in later)

    def stages_after(self, plan_id: str | None, stage: str) -> list[StageDefinition]:
        """Return the stages whose full queue holds back a message with this plan and stage."""
        definition, places = self.definition, self.definition.places
        plan = self.plan(plan_id) if plan_id else definition.plan
        if not (here := plan.at.get(stage or plan.stages[0].name)):
            return []
        # Only the current order holds work back: two orders could wait for each other for ever.
        names = [n for n in here.next_names if places.get(n, -1) > places.get(here.name, math.inf)]
        return [definition.by_name[name] for name in names if plan.at[name].kind != "join"]

    def paused_for(self, names: Collection[str]) -> float:
        """Return for how many more seconds a handler has paused a stage."""
        ends = (self.stages[name].paused_until for name in names if name in self.stages)
        return max(0, max(ends, default=0) - self.now)

    def budget_holding(self, stage: str) -> str | None:
        """Return the name of the budget that a stage's ready messages wait for, if they do."""
        known = self.definition.by_name.get(stage)
        return self._places_held.get(place_of(self.name, known.name)) if known else None

    @cached_property
    def _places_held(self) -> dict[str, str]:
        names = {budget.name for one in self.definition.stages if (budget := one.options.budget)}
        return places_held(self.conn, names, self.now)

    def is_halted(self, names: Collection[str]) -> bool:
        """Say whether the pipeline, or a stage, is stopped."""
        paused = (self.stages[name].paused for name in names if name in self.stages)
        return not self.running or any(paused)

    def _read(self, conn: Connection, name: str) -> PipelineRows:
        pipeline, clock = self._pipeline.send(conn, this=name), self._clock.send(conn)
        # In this order, a round that commits in between cannot hide arrivals from a submit.
        arrived, rows = self._arrivals.send(conn, this=name), ask_for_rows(conn, name)
        if not (found := pipeline().rows):
            raise unknown_pipeline(conn, name)
        [(now, stale_tables, *_)] = clock().rows
        return PipelineRows(found[0]._asdict(), *rows(), now, arrived().rows, stale_tables)

    def _count_in(
        self,
        first_seq: int,
        priority: int,
        key: str,
        ready: int,
        blocked: int,
        delayed: int,
        contending: int,
        ordering_keys: str | None,
        deadline: float | None,
    ) -> None:
        """Add a row of `arrivals` to the counts of the stage `ENTRY`."""
        entry = self.stages[ENTRY]
        entry.ready_from = min(entry.ready_from, first_seq)
        entry.counts[State.READY] += ready
        entry.counts[State.BLOCKED] += blocked
        entry.counts[State.DELAYED] += delayed
        entry.counts[State.CONTENDING] += contending
        self.arrived += ready + blocked + delayed + contending
        if deadline is not None:
            entry.next_deadline = min(deadline, entry.next_deadline or math.inf)
        if ordering_keys:
            self._arrived_keys.update(one for (one,) in from_json(ordering_keys) if one is not None)
        if priority or key:
            self.lane_changes.add(entry, (priority, key), ready, ready + blocked + contending)


def read_plan(conn: Connection, id: str | None) -> Plan:
    """Return the plan of a message that has one."""
    assert id is not None
    if id not in _plans:
        _plans[id] = Plan.model_validate_json(_PLAN.fetch(conn, id=id)[0][0])
    return _plans[id]
