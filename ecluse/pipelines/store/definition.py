"""What the database knows of a pipeline's code: enough for those who do not have it."""

from functools import cached_property, lru_cache
from itertools import dropwhile, islice
from typing import Any, Self

from pydantic import BaseModel
from sqlalchemy import Connection, select

from ecluse.db.dialect import upsert
from ecluse.errors import NotFound, suggest
from ecluse.pipelines.definition.options import StageOptions
from ecluse.pipelines.definition.plan import Plan, PlannedStage
from ecluse.pipelines.definition.schedule import Timetable
from ecluse.pipelines.definition.stage import Kind
from ecluse.pipelines.pipeline import Pipeline
from ecluse.pipelines.running.message import ENTRY
from ecluse.pipelines.store import secret_fields
from ecluse.pipelines.store.tables import pipelines
from ecluse.pipelines.values.input_schema import InputSchema


class StageDefinition(BaseModel):
    name: str
    kind: Kind
    description: str
    enabled: bool
    options: StageOptions

    @property
    def names(self) -> tuple[str, ...]:
        return (self.name, *self.options.aliases)


class Definition(BaseModel):
    description: str
    enabled: bool
    stages: list[StageDefinition]
    schedules: list[str]
    # By schedule. Release 0.1.0 stored none.
    timetables: dict[str, Timetable] = {}
    input: InputSchema = InputSchema()

    @classmethod
    def of(cls, pipeline: Pipeline[Any, Any]) -> Self:
        first = next((stage.handlers for stage in pipeline.stages if stage.enabled), ())
        return cls(
            description=pipeline.description,
            enabled=pipeline.enabled,
            stages=[
                StageDefinition.model_validate(s, from_attributes=True) for s in pipeline.stages
            ],
            schedules=list(pipeline.schedules),
            timetables=dict(pipeline.schedules),
            input=InputSchema.of(h.input.annotation for h in first if h.input.typed),
        )

    @cached_property
    def first(self) -> StageDefinition:
        return next(stage for stage in self.stages if stage.enabled)

    @cached_property
    def plan(self) -> Plan:
        """The one that new messages get, whichever worker takes them."""
        enabled = (stage for stage in self.stages if stage.enabled)
        return Plan(tuple(PlannedStage(stage.name, stage.kind == "approval") for stage in enabled))

    def later_stage(self, than: str, name: str) -> StageDefinition | None:
        """The stage of this name, if it comes after the other."""
        onwards = dropwhile(lambda stage: than not in stage.names, self.stages)
        return next((stage for stage in islice(onwards, 1, None) if name in stage.names), None)

    def queue_names(self, stage: StageDefinition) -> tuple[str, ...]:
        """The names under which messages wait for this stage."""
        return (*stage.names, ENTRY) if stage is self.first else stage.names


@lru_cache(maxsize=256)
def parse_definition(text: str) -> Definition:
    return Definition.model_validate_json(text)


def read_definition(conn: Connection, name: str) -> Definition:
    """As the worker that started last stored it."""
    if text := conn.scalar(select(pipelines.c.definition).where(pipelines.c.name == name)):
        return parse_definition(text)
    raise unknown_pipeline(conn, name)


def introduce(conn: Connection, pipeline: Pipeline[Any, Any]) -> None:
    """Make a pipeline known. If it is already, its definition is kept."""
    handlers = (handler for stage in pipeline.stages for handler in stage.handlers)
    codecs = (codec for handler in handlers for codec in (handler.input, handler.output))
    secret_fields.learn(conn, pipeline.name, (n for codec in codecs for n in codec.secret_fields))
    if conn.scalar(select(pipelines.c.name).where(pipelines.c.name == pipeline.name)):
        return
    definition = Definition.of(pipeline)
    room = definition.first.options.queue_size if definition.enabled else 0
    row = {"name": pipeline.name, "running": True, "definition": definition.model_dump_json()}
    conn.execute(upsert(conn, pipelines).values(**row, room=room).on_conflict_do_nothing())


def pipeline_names(conn: Connection) -> list[str]:
    return sorted(conn.scalars(select(pipelines.c.name)))


def unknown_pipeline(conn: Connection, name: str) -> NotFound:
    known = pipeline_names(conn)
    fix = suggest(name, known) if known else "start a worker whose App has it"
    return NotFound(f"no pipeline is named {name!r}; {fix}", code="unknown_pipeline")
