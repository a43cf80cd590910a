"""What new code would strand, among the open work and the dead letters."""

from collections import Counter
from collections.abc import Iterator, Mapping
from itertools import pairwise
from typing import Any

from pydantic import BaseModel
from sqlalchemy import Connection, select

from ecluse.errors import Invalid
from ecluse.pipelines.definition.stage import Stage
from ecluse.pipelines.pipeline import Pipeline
from ecluse.pipelines.store.definition import pipeline_names
from ecluse.pipelines.store.dispatch import plan_of
from ecluse.pipelines.store.ledger import OPEN, Place, Plan
from ecluse.pipelines.store.tables import NOT_DONE, messages
from ecluse.pipelines.store.transaction import Transaction

_CHUNK = 200

_m = messages.c


class Stranded(BaseModel):
    pipeline: str
    stage: str
    reason: str
    open_messages: int
    dead_letters: int


def check_deploy(conn: Connection, code: Mapping[str, Pipeline[Any, Any]]) -> list[Stranded]:
    found = []
    for name in pipeline_names(conn):
        tx, counts = Transaction(conn, name), Counter[tuple[str, str, bool]]()
        for row in _unfinished(conn, name):
            if problem := _problem(tx, code.get(name), row):
                counts[*problem, row.place == Place.DEAD] += 1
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
    return found


def _unfinished(conn: Connection, pipeline: str) -> Iterator[Any]:
    query = select(_m.seq, _m.place, _m.plan, _m.stage, _m.payload, _m.error_type)
    for place in (*OPEN, Place.DEAD):
        some = query.where(_m.pipeline == pipeline, _m.place == place, NOT_DONE)
        after = 0
        while rows := conn.execute(some.where(_m.seq > after).order_by(_m.seq).limit(_CHUNK)).all():
            yield from rows
            after = rows[-1].seq


def _problem(
    tx: Transaction, pipeline: Pipeline[Any, Any] | None, row: Any
) -> tuple[str, str] | None:
    """The first stage at which this message would stop, and why."""
    if pipeline is None:
        return row.stage or tx.definition.first.name, "the app has no such pipeline"
    plan = tx.ledger.plans[row.plan] if row.plan else plan_of(pipeline)
    ahead = plan.stages[plan.stages.index(row.stage) if row.stage else 0 :]
    if row.place == Place.AWAITING:
        ahead = ahead[1:]  # The approval alone moves it on.
    stages = []
    for name in ahead:
        if (stage := pipeline.find(name)) is None:
            return name, "no stage has this name; keep it with enabled=False, or list it in aliases"
        if bool(stage.circuit) != (name in plan.approvals):
            return name, "it changed between an approval and a plain stage; use a new name"
        stages.append(stage)
    try:
        # One that is dead because it did not fit was not stranded by this deploy.
        if stages and row.error_type != "InvalidValue":
            stages[0].input.load(row.payload, "payload")
    except Invalid as error:
        return ahead[0], f"the stored payload does not fit its input: {error}"
    return _gap(plan, stages, plan_of(pipeline))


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
