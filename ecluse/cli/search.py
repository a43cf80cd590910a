"""The commands of `ecluse pipelines` that search messages, and cancel, rerun or erase them."""

from typing import Annotated

import typer

from ecluse.cli.bulk import Action, follow
from ecluse.cli.filters import Filters, with_filters
from ecluse.cli.options import PIPELINE, Author, DryRun, Limit, PipelineName, Yes, api
from ecluse.cli.output import AsJson, confirm, report, show

commands = typer.Typer()

FromStage = Annotated[str | None, typer.Option(help="By default, the first.")]

_CANCEL = Action("POST", "/messages/cancel-all", "cancel", "Cancelled")
_RERUN = Action("POST", "/messages/rerun-all", "rerun", "Reran")
_ERASE = Action("POST", "/messages/erase-all", "erase", "Erased")


@commands.command()
@with_filters
def search(
    pipeline: PipelineName, filters: Filters, limit: Limit = 100, as_json: AsJson = False
) -> None:
    """List the messages that match, newest first."""
    found = api().items(PIPELINE + "/messages/search", pipeline, limit=limit, body=filters)
    show(found, ["message_id", "status", "stage", "submitted_at", "metadata"], as_json)


@commands.command()
@with_filters
def count(pipeline: PipelineName, filters: Filters, as_json: AsJson = False) -> None:
    """Count the messages that match."""
    answer = api().call("POST", PIPELINE + "/messages/count", pipeline, json=filters)
    report(answer, str(answer["count"]), as_json)


@commands.command("cancel-all", help="Cancel the open messages that match, after their count.")
@commands.command("erase-all", help="Erase the messages that match for good, after their count.")
@with_filters
def change_all(
    context: typer.Context,
    pipeline: PipelineName,
    filters: Filters,
    dry_run: DryRun = False,
    yes: Yes = False,
    actor: Author = None,
    as_json: AsJson = False,
) -> None:
    action = _CANCEL if context.command.name == "cancel-all" else _ERASE
    action.run(api(actor=actor), pipeline, filters, dry_run, yes, as_json)


@commands.command()
@with_filters
def rerun_all(
    pipeline: PipelineName,
    filters: Filters,
    from_stage: FromStage = None,
    dry_run: DryRun = False,
    yes: Yes = False,
    actor: Author = None,
    as_json: AsJson = False,
) -> None:
    """Rerun the finished messages that match and have no rerun, after their count."""
    body = filters | {"from_stage": from_stage}
    _RERUN.run(api(actor=actor), pipeline, body, dry_run, yes, as_json)


@commands.command()
def rerun(
    pipeline: PipelineName,
    message_id: str,
    from_stage: FromStage = None,
    actor: Author = None,
    as_json: AsJson = False,
) -> None:
    """Make a new message from a finished one's input."""
    path, body = PIPELINE + "/messages/{}/rerun", {"from_stage": from_stage}
    state = api(actor=actor).call("POST", path, pipeline, message_id, json=body)
    report(state, f"Message {state['message_id']} reruns {message_id}.", as_json)


@commands.command()
def erase(
    pipeline: PipelineName,
    message_id: str,
    yes: Yes = False,
    actor: Author = None,
    as_json: AsJson = False,
) -> None:
    """Remove a message's data and keys for good. If it is open, it is cancelled first."""
    confirm(f"Erase message {message_id}?", yes)
    answer = (remote := api(actor=actor)).call(
        "DELETE", PIPELINE + "/messages/{}", pipeline, message_id
    )
    report(follow(remote, pipeline, answer), f"Erased {message_id}.", as_json)


@commands.command()
def bulk_actions(pipeline: PipelineName, limit: Limit = 100, as_json: AsJson = False) -> None:
    """List the bulk actions, newest first, with how far each has come."""
    found = api().items(PIPELINE + "/bulk-actions", pipeline, limit=limit)
    progress = ["done", "total", "skipped", "waiting_for"]
    show(found, ["id", "verb", *progress, "actor", "started_at", "finished_at"], as_json)
