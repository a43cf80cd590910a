"""`ecluse webhooks`: the URLs that hear of a pipeline's ends."""

import typer

from ecluse.cli.options import PIPELINE, Author, PipelineName, Yes, api
from ecluse.cli.output import AsJson, confirm, describe, report, show

commands = typer.Typer(help="Post a pipeline's ends to other services.", no_args_is_help=True)

_ALL = PIPELINE + "/webhooks"


@commands.command()
def create(pipeline: PipelineName, url: str, actor: Author = None, as_json: AsJson = False) -> None:
    """Post each message's end to a URL. Keep the secret, which is not shown again."""
    created = api(actor=actor).call("POST", _ALL, pipeline, json={"url": url})
    describe(created, ["id", "url", "secret"], as_json)


@commands.command("list")
def list_(pipeline: PipelineName, as_json: AsJson = False) -> None:
    """List the webhooks, with how many ends each has yet to get."""
    found = api().call("GET", _ALL, pipeline)["items"]
    show(found, ["id", "url", "lag", "oldest_waiting_at", "last_error"], as_json)


@commands.command()
def delete(
    pipeline: PipelineName, id: str, yes: Yes = False, actor: Author = None, as_json: AsJson = False
) -> None:
    """Delete a webhook, with what it had yet to get."""
    confirm(f"Delete webhook {id}, with what it had yet to get?", yes)
    api(actor=actor).call("DELETE", _ALL + "/{}", pipeline, id)
    report({"deleted": id}, f"Deleted {id}.", as_json)
