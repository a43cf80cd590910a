"""A pipeline from YAML."""

from collections.abc import Callable, Mapping
from os import PathLike
from pathlib import Path
from typing import Any, Self, TypeVar

from pydantic import ConfigDict, Field, model_validator
from pydantic.alias_generators import to_snake

from ecluse.errors import Invalid, checked, suggest
from ecluse.pipelines.definition.handler import StageHandler
from ecluse.pipelines.definition.options import StageOptions
from ecluse.pipelines.definition.stage import setting_of
from ecluse.pipelines.definition.yaml_file import read_section
from ecluse.values import Key, Name, Strict, Text, parse_json

P = TypeVar("P")

_RENAMED = {"timeout": "timeout-seconds", "max_attempts": "max-retries"}


def _key(field: str) -> str:
    return _RENAMED.get(field, field.replace("_", "-"))


class _Section(Strict):
    model_config = ConfigDict(alias_generator=_key)

    @model_validator(mode="before")
    @classmethod
    def _accept_any_spelling(cls, data: Any) -> Any:
        """`maxRetries`, `max_retries` and `max-attempts` all mean `max-retries`."""
        if not isinstance(data, dict):
            return data
        respelled: dict[str, Any] = {}
        for key, value in data.items():
            if (canonical := _key(to_snake(key))) in respelled:
                raise ValueError(f"{canonical} is given twice, once as {key}; keep one")
            respelled[canonical] = value
        return respelled


class StageSection(_Section, StageOptions):
    name: Name
    worker: str | None = Field(None, description="Its handler; by default, the stage's name.")
    order: int | None = Field(None, description="Lower runs earlier; by default, the handler's.")
    branches: dict[Name, str] = Field({}, description="Handlers to call at once; `worker` merges.")
    circuit: Key | None = Field(None, description="Makes it an approval; `worker` is the request.")

    @model_validator(mode="after")
    def _one_kind(self) -> Self:
        if self.branches and self.circuit:
            raise ValueError("a stage has `branches` or a `circuit`, not both; split it in two")
        return self


class ScheduleSection(_Section):
    name: Name
    cron: str
    time_zone: str = "UTC"
    payload: str = Field("null", description="The message, as JSON text.")


class PipelineSection(_Section):
    """A pipeline of Écluse."""

    name: Name
    description: Text = ""
    enabled: bool = True
    stages: list[StageSection] = Field(min_length=1)
    schedules: tuple[ScheduleSection, ...] = ()


def json_schema() -> dict[str, Any]:
    """For editors. Any number or boolean may also be quoted, or be a `${VARIABLE}`."""

    def or_text(node: Any) -> Any:
        if isinstance(node, list):
            return list(map(or_text, node))
        if not isinstance(node, dict):
            return node
        if node.get("type") in ("integer", "number", "boolean"):
            return node | {"type": [node["type"], "string"]}
        return {key: or_text(value) for key, value in node.items()}

    schema: dict[str, Any] = or_text(PipelineSection.model_json_schema())
    return {"$schema": "https://json-schema.org/draft/2020-12/schema", **schema}


def load_pipeline(
    new: Callable[..., P], file: str | PathLike[str], handlers: Mapping[str, Any], root: str | None
) -> P:
    """Read a file into the pipeline that `new(name, description, enabled=)` makes."""
    try:
        data, at = read_section(Path(file), root)
        section = checked(PipelineSection, data, at=at)
        pipeline = new(section.name, section.description, enabled=section.enabled)
        _fill(pipeline, section, handlers, f"{at}.".lstrip("."))
    except Invalid as error:
        raise type(error)(f"{file}: {error}", code=error.code, **error.details) from None
    return pipeline


def _fill(pipeline: Any, section: PipelineSection, handlers: Mapping[str, Any], at: str) -> None:
    def worker(stage: StageSection) -> str:
        return stage.worker or stage.name

    def order(stage: StageSection) -> Any:
        given = setting_of(handlers.get(worker(stage)), "order", StageHandler.order)
        return given if stage.order is None else stage.order

    for stage in sorted(section.stages, key=order):
        if missing := {worker(stage), *stage.branches.values()} - handlers.keys():
            if not stage.enabled:
                continue
            name, index = min(missing), section.stages.index(stage)
            raise Invalid(
                f"{at}stages[{index}].worker: no handler is named {name!r}; "
                + suggest(name, handlers)
            )
        options = {name: getattr(stage, name) for name in StageOptions.model_fields}
        handler = handlers[worker(stage)]
        if stage.circuit:
            pipeline.approval(stage.name, stage.circuit, handler, **options)
        elif stage.branches:
            branches = {branch: handlers[name] for branch, name in stage.branches.items()}
            pipeline.parallel(stage.name, branches, handler, **options)
        else:
            pipeline.stage(stage.name, handler, **options)
    for tick in section.schedules:
        payload = parse_json(tick.payload)
        pipeline.schedule(tick.name, cron=tick.cron, time_zone=tick.time_zone, payload=payload)
