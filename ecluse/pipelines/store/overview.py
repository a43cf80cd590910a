"""A pipeline and its stages as operators see them. Reading them costs the same at any size."""

from collections.abc import Collection, Iterator
from functools import cached_property

from pydantic import BaseModel, Field
from sqlalchemy import Connection

from ecluse.pipelines.definition.options import StageOptions
from ecluse.pipelines.definition.results import PASSED, Status, StepStatus
from ecluse.pipelines.definition.stage import Kind
from ecluse.pipelines.running.message import ENTRY, State
from ecluse.pipelines.store import counters
from ecluse.pipelines.store.definition import StageDefinition, pipeline_names
from ecluse.pipelines.store.named import count_workflows
from ecluse.pipelines.store.snapshot import Snapshot
from ecluse.pipelines.store.workers import live_workers, other_plans
from ecluse.values import Page, Paging


class Stats(BaseModel):
    """A replayed message counts each time that it ends. FILTERED counts as completed."""

    stage_count: int
    active_executions: int
    total_submitted: int
    total_completed: int
    total_failed: int


class PipelineState(BaseModel):
    """`timestamp` is the database's time, in milliseconds."""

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


class StageState(BaseModel):
    """A stage that the latest code lacks, but where messages still stand, has no options."""

    name: str
    kind: Kind
    description: str
    enabled: bool
    running: bool
    served: bool
    pending: int
    processing: int
    blocked: int
    awaiting_approval: int
    dlq_size: int
    succeeded: int
    failed: int
    skipped: int
    mean_seconds: float | None
    options: StageOptions | None


class Overview(Snapshot):
    """A snapshot with the pipeline's totals."""

    @cached_property
    def totals(self) -> counters.Counters:
        """Its counters."""
        return counters.read_counters(self.conn, self.name)

    def state(self) -> PipelineState:
        """The pipeline as a whole."""
        ended = {status: self.totals.total([""], counters.Kind.ENDED, status) for status in Status}
        shared = sum(claim.workflows for claim in self.claims if claim.expires_at > self.now)
        dead = self.count(self.stages, State.DEAD)
        return PipelineState(
            timestamp=int(self.now * 1000),
            name=self.name,
            description=self.definition.description,
            running=self.running and self.definition.enabled,
            stats=Stats(
                stage_count=sum(stage.enabled for stage in self.definition.stages),
                active_executions=shared + count_workflows(self.conn, self.name),
                total_submitted=self.totals.total([""], counters.Kind.SUBMITTED) + self.arrived,
                total_completed=sum(ended[status] for status in (*PASSED, Status.FILTERED)),
                total_failed=ended[Status.FAILURE],
            ),
            open_messages=self.count(self.stages, *State) - dead,
            dlq_size=dead,
            ended={status: count for status, count in ended.items() if count},
            plan=(plan := self.definition.plan.names),
            other_plans=other_plans(self.conn, self.name, plan),
        )

    def stage_states(self) -> Iterator[StageState]:
        """The enabled stages, and any other where messages still stand."""
        served = {stage for pipeline, stage in live_workers(self.conn) if pipeline == self.name}
        known = {ENTRY, *(name for stage in self.definition.stages for name in stage.names)}
        for stage in self.definition.stages:
            if stage.enabled or self.count(stage.names, *State):
                yield self._describe(stage.name, stage, served)
        for name in sorted(self.stages.keys() - known):
            if self.count([name], *State):
                yield self._describe(name, None, served)

    def _describe(
        self, name: str, stage: StageDefinition | None, served: Collection[str]
    ) -> StageState:
        names = self.definition.queue_names(stage) if stage else (name,)
        steps = {one: self.totals.total(names, counters.Kind.STEPS, one) for one in StepStatus}
        return StageState(
            name=name,
            kind=stage.kind if stage else "stage",
            description=stage.description if stage else "",
            enabled=bool(stage and stage.enabled),
            running=not self.is_halted(names),
            served=name in served,
            pending=self.waiting(names) + self.count(names, State.DELAYED),
            processing=self.processing(names),
            blocked=self.count(names, State.BLOCKED),
            awaiting_approval=self.count(names, State.AWAITING),
            dlq_size=self.count(names, State.DEAD),
            succeeded=steps[StepStatus.SUCCESS],
            failed=steps[StepStatus.FAILURE],
            skipped=steps[StepStatus.SKIPPED],
            mean_seconds=self.stages[name].mean_seconds,
            options=stage.options if stage else None,
        )


def pipeline_state(conn: Connection, name: str) -> PipelineState:
    """One pipeline as a whole."""
    return Overview(conn, name).state()


def pipeline_states(conn: Connection, paging: Paging) -> Page[PipelineState]:
    """All pipelines, by name."""
    names = [name for name in pipeline_names(conn) if name > (paging.after or "")]
    shown = names[: paging.limit]
    items = [pipeline_state(conn, name) for name in shown]
    return Page(items=items, next=shown[-1] if len(names) > len(shown) else None)


def stage_states(conn: Connection, name: str) -> list[StageState]:
    """One pipeline's stages, in order."""
    return list(Overview(conn, name).stage_states())
