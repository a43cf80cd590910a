"""A message's row, and the JSON that it holds."""

from collections.abc import Sequence
from dataclasses import dataclass, fields
from operator import attrgetter
from typing import Any, Self

from pydantic_core import from_json, to_json
from sqlalchemy import Select, null, select

from ecluse.pipelines.definition.context import ApprovalOutcome, Context
from ecluse.pipelines.definition.results import Failure, Step, StepStatus
from ecluse.pipelines.running.runner import correlation_id
from ecluse.pipelines.store.tables import messages


@dataclass(slots=True)
class Row:
    seq: int
    stage: str | None
    place: str
    error_type: str | None
    id: str
    execution_id: str | None
    # Its place in the call that named its execution. Unnamed messages have none.
    position: int | None
    ordering_key: str | None
    status: str
    workflow_id: str | None
    plan: str | None
    # These describe the current stage.
    attempts: int
    seconds: float
    deaths: int
    batch_limit: int | None
    not_before: float | None
    failed_stage: str | None
    failure: str | None
    branches: str | None
    # These last through the pipeline.
    revision: int
    failed_steps: int
    submitted_at: float
    finished_at: float | None
    approval_id: str | None
    approvals: str | None
    metadata: str | None
    state: str | None
    steps: str  # One JSON array a line.
    payload: str | None
    # The values that the database holds, so that only changes are written.
    stored: Sequence[Any] = ()

    @classmethod
    def of(cls, stored: Sequence[Any]) -> Self:
        row = cls(*stored)
        row.stored = stored
        return row

    def fresh(self) -> Self:
        """A copy to change in a transaction, which may be rolled back and run again."""
        return self.of(self.stored)

    def add_step(self, status: StepStatus, now: float, cause: Failure | None = None) -> None:
        why = (cause.message, cause.type or None) if cause else (None, None)
        step = (self.stage, status, self.attempts, round(self.seconds, 6), *why, now)
        self.steps += to_json(step).decode() + "\n"

    def read_steps(self) -> list[Step]:
        """With the failure that ended it, which is not among the steps that a replay keeps."""
        lines = map(from_json, self.steps.split("\n")[:-1])
        steps = [Step(name, StepStatus(status), *rest) for name, status, *rest in lines]
        if self.status == "FAILURE" and self.stage and (cause := self.read_failure()):
            failed = (self.stage, StepStatus.FAILURE, self.attempts, self.seconds)
            steps.append(Step(*failed, cause.message, cause.type, self.finished_at))
        return steps

    def read_failure(self) -> Failure | None:
        return Failure(**from_json(self.failure)) if self.failure else None

    def context(self) -> Context:
        metadata = from_json(self.metadata or "{}")
        approvals = {
            stage: ApprovalOutcome(one["approval_id"], one["status"], tuple(one["approved_by"]))
            for stage, one in from_json(self.approvals or "{}").items()
        }
        return Context(
            message_id=self.id,
            execution_id=self.execution_id or "",
            correlation_id=correlation_id(metadata, self.id),
            metadata=metadata,
            state=from_json(self.state or "{}"),
            steps=self.read_steps(),
            approvals=approvals,
            started_at=self.submitted_at,
            stage=self.stage or "",
            attempt=self.attempts + 1,
            revision=self.revision,
        )


COLUMNS = tuple(field.name for field in fields(Row))[:-1]
values_of = attrgetter(*COLUMNS)

WHOLE: Select[*tuple[Any, ...]] = select(*(messages.c[name] for name in COLUMNS))
# For those who move messages without calling a handler.
WITHOUT_PAYLOAD: Select[*tuple[Any, ...]] = select(
    *(messages.c[name] for name in COLUMNS[:-1]), null()
)
