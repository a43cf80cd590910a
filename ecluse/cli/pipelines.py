"""`ecluse pipelines`: watching and steering pipelines, and checking a deploy."""

import json
import os
from typing import Annotated

import typer

from ecluse.cli import schedules as schedule_commands
from ecluse.cli.options import PIPELINE, PIPELINES, Author, Limit, PipelineName, Yes, api
from ecluse.cli.output import AsJson, confirm, describe, print_json, report, show, warn
from ecluse.wording import counted

commands = typer.Typer(help="Watch, start and stop pipelines.", no_args_is_help=True)
commands.add_typer(schedule_commands.commands)

_LIMITS = ("concurrency", "queue_size", "rate_limit", "concurrency_per_key", "rate_limit_per_key")

NewLimit = Annotated[
    str | None, typer.Option(metavar="N|code", help="The word 'code' goes back to the code's.")
]
Stage = Annotated[str | None, typer.Option(help="This stage alone.")]


@commands.command("list")
def list_(limit: Limit = 100, as_json: AsJson = False) -> None:
    """List the pipelines, with their totals."""
    found = api().items(PIPELINES, limit=limit)
    rows = found if as_json else [one | one["stats"] for one in found]
    totals = ["total_submitted", "total_completed"]
    show(rows, ["name", "running", "open_messages", "dlq_size", *totals], as_json)


@commands.command("show")
def show_(pipeline: PipelineName, as_json: AsJson = False) -> None:
    """Show a pipeline, the counts of its stages, and its next ticks."""
    remote = api()
    stages = remote.call("GET", PIPELINE + "/stages", pipeline)["items"]
    schedules = remote.call("GET", PIPELINE + "/schedules", pipeline)["items"]
    awaiting = ["awaiting_approval", "awaiting_signal", "awaiting_items"]
    waits = [*awaiting, "delayed", "stranded", "undoing", "held_by_budget"]
    used = [wait for wait in waits if any(stage[wait] for stage in stages)]
    counts = ["pending", "processing", "blocked", *used, "dlq_size", "succeeded"]
    overrides = [
        {"stage": stage["name"], "limit": limit, **override}
        for stage in stages
        for limit, override in stage["overrides"].items()
    ]
    lists = {"stages": stages, "overrides": overrides, "schedules": schedules}
    describe(
        remote.call("GET", PIPELINE, pipeline) | lists,
        ["name", "description", "running", "open_messages", "dlq_size", "ended", "other_plans"],
        as_json,
        stages=["name", "kind", "pool", "running", "served", *counts],
        overrides=["stage", "limit", "value", "in_code", "actor", "api_key", "set_at"],
        schedules=schedule_commands.COLUMNS,
    )


@commands.command()
def start(
    pipeline: PipelineName, stage: Stage = None, actor: Author = None, as_json: AsJson = False
) -> None:
    """Undo a stop."""
    _switch(pipeline, stage, "start", "Started", actor, as_json)


@commands.command()
def stop(
    pipeline: PipelineName,
    stage: Stage = None,
    now: Annotated[bool, typer.Option("--now", help="Discard what running calls return.")] = False,
    actor: Author = None,
    as_json: AsJson = False,
) -> None:
    """Start no new call, on any worker. Submits still queue."""
    if now and stage is not None:
        raise typer.BadParameter("--now stops the whole pipeline; leave out --stage")
    _switch(pipeline, stage, "stop-now" if now else "stop", "Stopped", actor, as_json)


@commands.command()
def configure(
    context: typer.Context,
    pipeline: PipelineName,
    stage: str,
    concurrency: NewLimit = None,
    queue_size: NewLimit = None,
    rate_limit: NewLimit = None,
    concurrency_per_key: NewLimit = None,
    rate_limit_per_key: NewLimit = None,
    actor: Author = None,
    as_json: AsJson = False,
) -> None:
    """Override a stage's limits, on every worker and through deploys."""
    given = {name: text for name in _LIMITS if (text := context.params[name]) is not None}
    limits = {name: None if text == "code" else text for name, text in given.items()}
    stages = api(actor=actor).call("PATCH", PIPELINE + "/stages/{}", pipeline, stage, json=limits)
    report(stages["items"], f"Configured stage {stage} of {pipeline}.", as_json)


def _switch(
    pipeline: str, stage: str | None, action: str, done: str, actor: str | None, as_json: bool
) -> None:
    remote = api(actor=actor)
    if stage is None:
        report(
            remote.call("POST", PIPELINE + "/{}", pipeline, action), f"{done} {pipeline}.", as_json
        )
    else:
        stages = remote.call("POST", PIPELINE + "/stages/{}/{}", pipeline, stage, action)["items"]
        report(stages, f"{done} stage {stage} of {pipeline}.", as_json)


@commands.command()
def changes(pipeline: PipelineName, limit: Limit = 100, as_json: AsJson = False) -> None:
    """List who stopped, configured, scheduled or acted in bulk, newest first."""
    found = api().items(PIPELINE + "/changes", pipeline, limit=limit)
    show(found, ["at", "type", "target", "actor", "api_key", "details"], as_json)


@commands.command()
def executions(pipeline: PipelineName, limit: Limit = 100, as_json: AsJson = False) -> None:
    """List the open executions, oldest first."""
    found = api().items(PIPELINE + "/executions", pipeline, limit=limit)
    show(found, ["execution_id", "status", "current_stage", "started_at", "waiting_for"], as_json)


@commands.command()
def find(pipeline: PipelineName, key: str, as_json: AsJson = False) -> None:
    """Find messages by their id, their execution's, or a key of any kind."""
    found = api().call("GET", PIPELINE + "/messages", pipeline, params={"key": key})["items"]
    show(found, ["message_id", "status", "stage", "submitted_at", "waiting_for"], as_json)
    if not found:
        raise typer.Exit(1)


@commands.command()
def message(pipeline: PipelineName, message_id: str, as_json: AsJson = False) -> None:
    """Show a message and its history."""
    state = api().call("GET", "/pipelines/{}/messages/{}", pipeline, message_id)
    describe(
        state,
        [
            *("message_id", "execution_id", "status", "stage", "rounds", "waiting_for"),
            *("approval_id", "priority", "fairness_key", "deadline", "parent_id", "children"),
            *("undoing", "rerun_of", "erased_at", "metadata", "progress", "output"),
        ],
        as_json,
        history=["stage", "rounds", "number", "status", "duration_ms", "actor", "error"],
    )
    if state["history_is_cut"]:
        warn([f"these are only the latest {len(state['history'])} entries of its history"])


@commands.command()
def children(
    pipeline: PipelineName, message_id: str, limit: Limit = 100, as_json: AsJson = False
) -> None:
    """List the items of a message's maps."""
    found = api().items("/pipelines/{}/messages/{}/children", pipeline, message_id, limit=limit)
    show(found, ["message_id", "status", "stage", "waiting_for"], as_json)


@commands.command()
def keys(pipeline: PipelineName, as_json: AsJson = False) -> None:
    """List the fairness keys that take most room in the queues."""
    found = api().call("GET", PIPELINE + "/keys", pipeline)["items"]
    show(found, ["stage", "fairness_key", "priority", "waiting"], as_json)


@commands.command()
def signal(
    pipeline: PipelineName,
    stage: str,
    key: str,
    data: Annotated[str, typer.Option(metavar="JSON", help="What its merge receives.")] = "null",
    again: Annotated[bool, typer.Option("--again", help="Even if it was sent before.")] = False,
    actor: Author = None,
    as_json: AsJson = False,
) -> None:
    """Wake the messages that wait for a key, or keep the signal for one that will."""
    from ecluse.values import parse_json

    parse_json(data)
    body = f'{{"key":{json.dumps(key)},"data":{data}}}'
    path, key_of_repeat = "/pipelines/{}/signals/{}", os.urandom(16).hex() if again else None
    sent = api(actor=actor).call(
        "POST", path, pipeline, stage, json=body.encode(), once=key_of_repeat
    )
    done = f"Woke {counted(sent['woken'], 'message')}." if sent["woken"] else "Kept the signal."
    report(
        sent, "This signal was sent before, and has no effect." if sent["repeat"] else done, as_json
    )


@commands.command()
def cancel(
    pipeline: PipelineName, message_id: str, actor: Author = None, as_json: AsJson = False
) -> None:
    """Cancel a message with its approval and its items, and undo its stages."""
    state = api(actor=actor).call("POST", "/pipelines/{}/messages/{}/cancel", pipeline, message_id)
    status = "being undone" if state["undoing"] else state["status"]
    report(state, f"Message {message_id} is {status}.", as_json)


@commands.command()
def check(
    app: Annotated[str, typer.Argument(metavar="APP", help="The new code, as module:attribute.")],
    as_json: AsJson = False,
) -> None:
    """Say what new code would strand, and fail if there is any. Reads the database."""
    from contextlib import closing

    from ecluse.app import load_app
    from ecluse.db.database import Database
    from ecluse.pipelines.store.operating.deploy_check import check_deploy
    from ecluse.settings import load_settings

    code = load_app(app).pipelines
    with closing(Database(load_settings().database_url)) as db:
        stranded = [one.model_dump() for one in db.snapshot(check_deploy, code)]
    if not stranded:
        report([], "Nothing would be stranded.", as_json)
        return
    show(stranded, ["pipeline", "stage", "open_messages", "dead_letters", "reason"], as_json)
    raise typer.Exit(1)


@commands.command()
def remove(
    pipeline: PipelineName, yes: Yes = False, actor: Author = None, as_json: AsJson = False
) -> None:
    """Forget a pipeline that is gone from the code, and delete its schedules."""
    confirm(f"Remove {pipeline}, with its totals and its schedules?", yes)
    api(actor=actor).call("DELETE", PIPELINE, pipeline)
    report({"removed": pipeline}, f"Removed {pipeline}.", as_json)


@commands.command()
def schema() -> None:
    """Print the JSON Schema of a pipeline's YAML."""
    from ecluse.pipelines.definition.yaml_pipeline import json_schema

    print_json(json_schema())
