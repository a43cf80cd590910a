"""`ecluse dlq`: a pipeline's dead letters."""

import json
from pathlib import Path
from typing import Annotated

import typer

from ecluse.cli.bulk import Action
from ecluse.cli.filters import Filters, with_dead_letter_filters
from ecluse.cli.options import PIPELINE, Author, DryRun, Limit, PipelineName, Yes, api, read_data
from ecluse.cli.output import AsJson, confirm, describe, lines, report, show

commands = typer.Typer(help="Read, replay and delete dead letters.", no_args_is_help=True)

_QUEUE = PIPELINE + "/dlq"
_ONE = _QUEUE + "/{}"
_REPLAY = Action("POST", "/dlq/replay-all", "replay", "Replayed", "dead letter")
_PURGE = Action("DELETE", "/dlq", "delete", "Deleted", "dead letter")


@commands.command("list")
@with_dead_letter_filters
def list_(
    pipeline: PipelineName, filters: Filters, limit: Limit = 100, as_json: AsJson = False
) -> None:
    """List dead letters, oldest first."""
    if "metadata" in filters:
        filters["metadata"] = json.dumps(filters["metadata"])
    found = api().items(_QUEUE, pipeline, limit=limit, **filters)
    show(found, ["message_id", "stage", "failed_at", "error_type", "error"], as_json)


@commands.command()
def causes(pipeline: PipelineName, as_json: AsJson = False) -> None:
    """Count dead letters by stage and error type."""
    found = api().call("GET", _QUEUE + "/causes", pipeline)["items"]
    show(found, ["stage", "error_type", "count"], as_json)


@commands.command("show")
def show_(pipeline: PipelineName, message_id: str, as_json: AsJson = False) -> None:
    """Show a dead letter's payload and traceback."""
    letter = api().call("GET", _ONE, pipeline, message_id)
    fields = ["message_id", "execution_id", "stage", "attempts", "failed_at", "error_type", "error"]
    describe(letter, [*fields, "ordering_key", "metadata", "payload"], as_json)
    if letter["traceback"] and not as_json:
        typer.echo("\n" + lines(letter["traceback"]))


@commands.command()
def replay(
    pipeline: PipelineName,
    message_id: str,
    payload: Annotated[
        Path | None,
        typer.Option(exists=True, dir_okay=False, help="A JSON file: the stage's new input."),
    ] = None,
    actor: Author = None,
    as_json: AsJson = False,
) -> None:
    """Resume one at its failed stage, with fresh attempts."""
    edit = {"payload": read_data(payload)} if payload else None
    state = api(actor=actor).call("POST", _ONE + "/replay", pipeline, message_id, json=edit)
    report(state, f"Replayed {message_id}.", as_json)


@commands.command()
def delete(
    pipeline: PipelineName,
    message_id: str,
    yes: Yes = False,
    actor: Author = None,
    as_json: AsJson = False,
) -> None:
    """Delete one for good, which unblocks its ordering key."""
    confirm(f"Delete dead letter {message_id}?", yes)
    report(
        api(actor=actor).call("DELETE", _ONE, pipeline, message_id),
        f"Deleted {message_id}.",
        as_json,
    )


@commands.command("replay-all", help="Replay all that match, after showing their count.")
@commands.command("purge", help="Delete all that match for good, after showing their count.")
@with_dead_letter_filters
def change_all(
    context: typer.Context,
    pipeline: PipelineName,
    filters: Filters,
    dry_run: DryRun = False,
    yes: Yes = False,
    actor: Author = None,
    as_json: AsJson = False,
) -> None:
    is_purge = context.command.name == "purge"
    action, body = (_PURGE, filters | {"all": True}) if is_purge else (_REPLAY, filters)
    action.run(api(actor=actor), pipeline, body, dry_run, yes, as_json)
