"""A pipeline and its stages as operators see them, all read from the ledger."""

from collections.abc import Iterator

from pydantic import BaseModel
from sqlalchemy import Connection

from ecluse.pipelines.definition.options import StageOptions
from ecluse.pipelines.definition.results import PASSED, Status, StepStatus
from ecluse.pipelines.definition.stage import Kind
from ecluse.pipelines.store.definition import StageDefinition, pipeline_names
from ecluse.pipelines.store.ledger import ENTRY, OPEN, Place
from ecluse.pipelines.store.transaction import Transaction
from ecluse.pipelines.store.upkeep import served_stages
from ecluse.values import Page, Paging


class Stats(BaseModel):
    """A replayed message counts each time that it ends. FILTERED counts as completed."""

    stage_count: int
    active_executions: int
    total_submitted: int
    total_completed: int
    total_failed: int


class PipelineState(BaseModel):
    timestamp: int
    name: str
    description: str
    running: bool
    stats: Stats
    open_messages: int
    dlq_size: int
    ended: dict[Status, int]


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


def pipeline_state(conn: Connection, name: str) -> PipelineState:
    tx = Transaction(conn, name)
    ledger, new = tx.ledger, tx.count_new()
    ended = {status: ledger.ended[status].count for status in Status if status in ledger.ended}
    return PipelineState(
        timestamp=int(tx.now * 1000),
        name=name,
        description=tx.definition.description,
        running=tx.running and tx.definition.enabled,
        stats=Stats(
            stage_count=sum(stage.enabled for stage in tx.definition.stages),
            active_executions=ledger.workflows,
            total_submitted=ledger.submitted + new,
            total_completed=sum(ended.get(status, 0) for status in (*PASSED, Status.FILTERED)),
            total_failed=ended.get(Status.FAILURE, 0),
        ),
        open_messages=ledger.held(ledger.stages, *OPEN) + new,
        dlq_size=ledger.held(ledger.stages, Place.DEAD),
        ended=ended,
    )


def pipeline_states(conn: Connection, paging: Paging) -> Page[PipelineState]:
    names = [name for name in pipeline_names(conn) if name > (paging.after or "")]
    shown = names[: paging.limit]
    items = [pipeline_state(conn, name) for name in shown]
    return Page(items=items, next=shown[-1] if len(names) > len(shown) else None)


def stage_states(conn: Connection, name: str) -> list[StageState]:
    return list(describe_stages(Transaction(conn, name)))


def describe_stages(tx: Transaction) -> Iterator[StageState]:
    served, ledger = served_stages(tx.conn, tx.name), tx.ledger
    known = {ENTRY, *(name for stage in tx.definition.stages for name in stage.names)}
    for stage in tx.definition.stages:
        if stage.enabled or any(tally.held for tally in ledger.tallies(stage.names)):
            yield _describe(tx, stage.name, stage, served)
    for name, tally in ledger.stages.items():
        if name not in known and tally.held:
            yield _describe(tx, name, None, served)


def _describe(
    tx: Transaction, name: str, stage: StageDefinition | None, served: set[str]
) -> StageState:
    ledger = tx.ledger
    names = tx.definition.queue_names(stage) if stage else (name,)

    def steps(status: StepStatus) -> int:
        return sum(t.steps[status].count for t in ledger.tallies(names) if status in t.steps)

    return StageState(
        name=name,
        kind=stage.kind if stage else "stage",
        description=stage.description if stage else "",
        enabled=bool(stage and stage.enabled),
        running=tx.running and not ledger.is_paused(names),
        served=name in served,
        pending=ledger.waiting(names, tx.now) + (tx.count_new() if ENTRY in names else 0),
        processing=ledger.running(names, tx.now),
        blocked=ledger.held(names, Place.BLOCKED),
        awaiting_approval=ledger.held(names, Place.AWAITING),
        dlq_size=ledger.held(names, Place.DEAD),
        succeeded=steps(StepStatus.SUCCESS),
        failed=steps(StepStatus.FAILURE),
        skipped=steps(StepStatus.SKIPPED),
        mean_seconds=ledger.tally(name).mean_seconds,
        options=stage.options if stage else None,
    )
