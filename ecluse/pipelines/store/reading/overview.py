"""A pipeline and its stages as operators see them. Reading them costs the same at any size."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterator, Sequence
from datetime import datetime
from functools import cached_property
from typing import Any

from pydantic import BaseModel, Field
from sqlalchemy import Connection, select

from ecluse.db.dialect import moment
from ecluse.pipelines.definition.options import DEFAULT_POOL, StageOptions
from ecluse.pipelines.definition.plan import shown_name, whole_name
from ecluse.pipelines.definition.results import PASSED, Status, StepStatus
from ecluse.pipelines.definition.stage import Kind
from ecluse.pipelines.running.message import ENTRY
from ecluse.pipelines.running.states import WAITS, State
from ecluse.pipelines.store.changes.snapshot import Snapshot
from ecluse.pipelines.store.rows import counters
from ecluse.pipelines.store.rows.definition import StageDefinition, pipeline_names
from ecluse.pipelines.store.rows.named import count_workflows
from ecluse.pipelines.store.rows.overrides import Override, overrides_of
from ecluse.pipelines.store.rows.tables import lanes
from ecluse.pipelines.store.rows.workers import live_workers, other_plans
from ecluse.values import Page, Paging


class Stats(BaseModel):
    """A pipeline's totals. A replay counts each time it ends, and FILTERED counts as completed."""

    stage_count: int
    active_executions: int
    total_submitted: int
    total_completed: int
    total_failed: int


class PipelineState(BaseModel):
    """A pipeline as a whole, at a `timestamp` in milliseconds by the database's clock."""

    timestamp: int
    name: str
    description: str
    running: bool
    stats: Stats
    open_messages: int
    dlq_size: int
    ended: dict[Status, int]
    plan: list[str] = Field(description="The stages that new messages go through.")
    other_plans: list[list[str]] = Field(description="Those of live workers that disagree.")


class LimitState(Override):
    """A limit that was set at run time, beside the one that the stage has in its code."""

    in_code: int | float | None


class StageState(BaseModel):
    """A stage, with its split, merge and undo. One that the latest code lacks has no options."""

    name: str
    kind: Kind
    within: str | None = Field(description="The map, route, loop or approval that holds it.")
    pool: str
    description: str
    enabled: bool
    running: bool
    served: bool
    paused_until: datetime | None = Field(description="Set by `PauseStage`.")
    held_by_budget: str | None = Field(description="The budget that its messages wait for now.")
    pending: int
    processing: int
    blocked: int
    awaiting_approval: int
    awaiting_signal: int
    awaiting_items: int
    delayed: int = Field(description="In a delay stage, or held by their sender or handler.")
    stranded: int = Field(description="Their plans need what this stage was before a deploy.")
    undoing: int
    dlq_size: int
    succeeded: int
    failed: int
    skipped: int
    undone: int
    repeats: int = Field(0, description="Of a loop: how many times it has begun another round.")
    mean_seconds: float | None
    options: StageOptions | None = Field(description="Those in force, with the `overrides`.")
    overrides: dict[str, LimitState] = Field(description="The limits that `configure` has set.")


class Overview(Snapshot):
    """A snapshot with the pipeline's totals."""

    @cached_property
    def totals(self) -> counters.Counters:
        """The pipeline's counters."""
        return counters.read_counters(self.conn, self.name)

    def state(self) -> PipelineState:
        """Describe the pipeline as a whole."""
        ended = {status: self.totals.total([""], counters.Kind.ENDED, status) for status in Status}
        shared = sum(claim.workflows for claim in self.live_claims)
        dead = self.count(self.stages, State.DEAD)
        return PipelineState(
            timestamp=int(self.now * 1000),
            name=self.name,
            description=self.definition.description,
            running=self.running and self.definition.enabled,
            stats=Stats(
                stage_count=len(self._enabled_names()),
                active_executions=shared + count_workflows(self.conn, self.name),
                total_submitted=self.totals.total([""], counters.Kind.SUBMITTED) + self.arrived,
                total_completed=sum(ended[status] for status in (*PASSED, Status.FILTERED)),
                total_failed=ended[Status.FAILURE],
            ),
            open_messages=self.count(self.stages, *State) - dead,
            dlq_size=dead,
            ended={status: count for status, count in ended.items() if count},
            plan=self._enabled_names(),
            other_plans=other_plans(self.conn, self.name, self.definition.plan),
        )

    def stage_states(self) -> Iterator[StageState]:
        """Describe the enabled stages, and any other where messages still stand."""
        served = {stage for pipeline, stage in live_workers(self.conn) if pipeline == self.name}
        definition, enabled = self.definition, self._enabled_names()
        for name in dict.fromkeys(whole_name(stage.name) for stage in definition.stages):
            parts = definition.parts[name]
            if name in enabled or self.count([n for part in parts for n in part.names], *State):
                yield self._describe(name, parts, served)
        for name in sorted(self.stages.keys() - {ENTRY, *definition.by_name}):
            if self.count([name], *State):
                yield self._describe(name, [], served)

    def main_part(self, name: str) -> str:
        """Return the name under which a stage's calls count: its own, its merge's or until's."""
        known = self.definition.by_name
        return next((one for one in (name, f"{name}:merge", f"{name}:until") if one in known), name)

    def _enabled_names(self) -> list[str]:
        return [name for name in self.definition.plan.names if ":" not in name]

    def _describe(
        self, name: str, parts: Sequence[StageDefinition], served: Collection[str]
    ) -> StageState:
        main, first = self.definition.by_name.get(self.main_part(name)), next(iter(parts), None)
        by_part = [self.definition.queue_names[part.name] for part in parts] or [(name,)]
        names = [name for part in by_part for name in part]
        undos = [name for name in names if name.endswith(":undo")]
        loops = [name for name in names if name.endswith(":until")]
        # A map of one handler counts its items, and not their parents too.
        counted = main.names if main and first and first.kind == "map" else names
        steps = {one: self.totals.total(counted, counters.Kind.STEPS, one) for one in StepStatus}
        pause, waits = self.paused_for(names), defaultdict[str, Any](int)
        for state, wait in WAITS.items():
            if wait.counted_as:
                waits[wait.counted_as] += self.count(names, state)
        return StageState(
            name=name,
            kind="loop" if loops else first.kind if first else "stage",
            within=first and first.within,
            pool=main.options.pool if main else DEFAULT_POOL,
            description=main.description if main else "",
            enabled=bool(first and first.enabled),
            running=not self.is_halted(names),
            served=all(part[0] in served for part in by_part),
            paused_until=moment(self.now + pause) if pause else None,
            held_by_budget=self.budget_holding(self.main_part(name)),
            pending=self.waiting(names) + self.count(names, State.DELAYED),
            processing=self.processing(names),
            undoing=self.count(undos, *State) - self.count(undos, State.DEAD),
            **waits,
            succeeded=steps[StepStatus.SUCCESS],
            failed=steps[StepStatus.FAILURE],
            skipped=steps[StepStatus.SKIPPED],
            undone=self.totals.total(undos, counters.Kind.UNDONE),
            repeats=self.totals.total(loops, counters.Kind.REPEATS),
            mean_seconds=self.stages[self.main_part(name)].mean_seconds,
            options=main and main.options,
            overrides=self._overrides(main) if main else {},
        )

    def _overrides(self, stage: StageDefinition) -> dict[str, LimitState]:
        options = self.in_code.by_name[stage.name].options
        return {
            limit: LimitState(**dict(one), in_code=getattr(options, limit))
            for limit, one in overrides_of(self.overrides, stage.names, options).items()
        }


def pipeline_state(conn: Connection, name: str) -> PipelineState:
    """Describe one pipeline as a whole."""
    return Overview(conn, name).state()


def pipeline_states(
    conn: Connection, paging: Paging, among: Collection[str] | None = None
) -> Page[PipelineState]:
    """Describe a page of all the pipelines, or of those `among` some, in the order of names."""
    later = (name for name in pipeline_names(conn) if name > (paging.after or ""))
    names = [name for name in later if among is None or name in among]
    shown = names[: paging.limit]
    items = [pipeline_state(conn, name) for name in shown]
    return Page(items=items, next=shown[-1] if len(names) > len(shown) else None)


def stage_states(conn: Connection, name: str) -> list[StageState]:
    """Describe one pipeline's stages, in order."""
    return list(Overview(conn, name).stage_states())


class KeyBacklog(BaseModel):
    """How many messages of one fairness key and priority take room before a stage."""

    stage: str
    fairness_key: str | None
    priority: int
    waiting: int


def busiest_keys(conn: Connection, name: str, limit: int) -> list[KeyBacklog]:
    """Return the largest backlogs first, or none if no waiting message has a key or a priority."""
    snapshot = Snapshot(conn, name)
    has_keys = any(row.waiting_in_lanes for row in snapshot.stages.values())
    return backlogs(snapshot, limit) if has_keys else []


def backlogs(snapshot: Snapshot, limit: int) -> list[KeyBacklog]:
    """Return the largest backlogs first. Messages with no key count as one key."""
    name, conn = snapshot.name, snapshot.conn
    largest = select(lanes).where(lanes.c.pipeline == name).order_by(lanes.c.waiting.desc())
    rows = conn.execute(largest.limit(limit + len(snapshot.lane_changes)))
    found = [((row.stage, -row.rank, row.fairness_key), row.waiting) for row in rows]
    found += [(lane, waiting) for lane, (_, waiting) in snapshot.lane_changes.items()]
    found += [
        ((stage, 0, ""), snapshot.in_line([stage]) - row.waiting_in_lanes)
        for stage, row in snapshot.stages.items()
    ]
    counts = Counter[tuple[str, int, str]]()
    for (stage, priority, key), waiting in found:
        counts[shown_name(stage or snapshot.definition.first.name), priority, key] += waiting
    return [
        KeyBacklog(stage=stage, fairness_key=key or None, priority=priority, waiting=waiting)
        for (stage, priority, key), waiting in (+counts).most_common(limit)
    ]
