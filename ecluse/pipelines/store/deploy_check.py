"""What new code would strand, among the open work and the dead letters."""

from collections import Counter
from collections.abc import Iterator, Mapping
from itertools import pairwise
from typing import Any

from pydantic import BaseModel
from sqlalchemy import Connection

from ecluse.errors import Invalid
from ecluse.pipelines.definition.plan import Plan
from ecluse.pipelines.definition.stage import Stage
from ecluse.pipelines.pipeline import Pipeline
from ecluse.pipelines.running.message import Message, State
from ecluse.pipelines.store.definition import pipeline_names
from ecluse.pipelines.store.messages import QUEUED, load, whole
from ecluse.pipelines.store.snapshot import Snapshot
from ecluse.pipelines.store.tables import queue

_CHUNK = 200


class Stranded(BaseModel):
    """Messages that would stop at one stage, for one reason."""

    pipeline: str
    stage: str
    reason: str
    open_messages: int
    dead_letters: int


def check_deploy(conn: Connection, code: Mapping[str, Pipeline[Any, Any]]) -> list[Stranded]:
    """Try every unfinished message against `code`, which is by pipeline name."""
    found = []
    for name in pipeline_names(conn):
        snapshot, counts = Snapshot(conn, name), Counter[tuple[str, str, bool]]()
        for message in _unfinished(conn, name):
            if problem := _problem(snapshot, code.get(name), message):
                counts[*problem, message.state == State.DEAD] += 1
        found += [
            Stranded(
                pipeline=name,
                stage=stage,
                reason=reason,
                open_messages=counts[stage, reason, False],
                dead_letters=counts[stage, reason, True],
            )
            for stage, reason in dict.fromkeys(key[:2] for key in counts)
        ]
        if name not in code and snapshot.definition.enabled:
            found += _abandoned_schedules(snapshot)
    return found


def _abandoned_schedules(snapshot: Snapshot) -> Iterator[Stranded]:
    for schedule in snapshot.definition.schedules:
        yield Stranded(
            pipeline=snapshot.name,
            stage=snapshot.definition.first.name,
            reason=f"the app has no such pipeline, so the ticks of schedule {schedule!r} pile up; "
            f"once no worker has it, run `ecluse pipelines remove {snapshot.name}`",
            open_messages=0,
            dead_letters=0,
        )


def _unfinished(conn: Connection, pipeline: str) -> Iterator[Message]:
    query, after = whole(QUEUED).order_by(queue.c.seq).limit(_CHUNK), 0
    while found := load(conn, pipeline, query.where(queue.c.seq > after)):
        yield from found
        after = found[-1].seq


def _problem(
    snapshot: Snapshot, pipeline: Pipeline[Any, Any] | None, message: Message
) -> tuple[str, str] | None:
    """The first stage at which this message would stop, and why."""
    if pipeline is None:
        return message.stage or snapshot.definition.first.name, "the app has no such pipeline"
    plan = snapshot.plan(message.plan) if message.plan else pipeline.plan
    ahead = plan.stages[plan.names.index(message.stage) if message.stage else 0 :]
    if message.state == State.AWAITING:
        ahead = ahead[1:]  # The approval alone moves it on.
    stages = []
    for planned in ahead:
        if (stage := pipeline.find(name := planned.name)) is None:
            return name, "no stage has this name; keep it with enabled=False, or list it in aliases"
        if bool(stage.circuit) != planned.approval:
            return name, "it changed between an approval and a plain stage; use a new name"
        stages.append(stage)
    try:
        # One that is dead because it did not fit was not stranded by this deploy.
        if stages and message.error_type != "InvalidValue":
            stages[0].input.load(message.value("payload"), "payload")
    except Invalid as error:
        return ahead[0].name, f"the stored payload does not fit its input: {error}"
    return _gap(plan, stages, pipeline.plan)


def _gap(plan: Plan, stages: list[Stage], current: Plan) -> tuple[str, str] | None:
    """In an older order of stages, one may no longer give the fields that the next needs."""
    if plan == current:
        return None
    for giver, taker in pairwise(stages):
        gives = (giver.input if giver.circuit else giver.handler.output).annotation
        needs = getattr(taker.input.annotation, "model_fields", {})
        required = {name for name, field in needs.items() if field.is_required()}
        if missing := sorted(required - getattr(gives, "model_fields", needs).keys()):
            return taker.name, f"it needs {', '.join(missing)}, which {giver.name!r} does not give"
    return None
