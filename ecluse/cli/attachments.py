"""The `ecluse approvals` commands that upload and download files."""

import json
import sys
from pathlib import Path
from typing import Annotated

import typer

from ecluse.cli.options import Reader, Tenant, api

commands = typer.Typer()


@commands.command()
def upload(
    file: Annotated[Path, typer.Argument(exists=True, dir_okay=False)],
    name: Annotated[str | None, typer.Option(help="By default, the file's own.")] = None,
    actor: Annotated[
        str | None,
        typer.Option(envvar="ECLUSE_ACTOR", help="Who will attach it. Left out for a machine."),
    ] = None,
    tenant: Tenant = None,
) -> None:
    """Upload a file, and print the JSON that attaches it to a request's data."""
    from ecluse.approvals.model.files import MAX_FILE_BYTES, new_file

    with file.open("rb") as opened:
        content = opened.read(MAX_FILE_BYTES + 1)
    checked = new_file("", None, name or file.name, content)  # Refuse it before it is sent.
    answer = api(tenant, actor).call(
        "POST", "/files", params={"name": checked["name"]}, json=content
    )
    typer.echo(json.dumps(answer, ensure_ascii=False))


@commands.command()
def download(id: str, file_id: str, actor: Reader = None, tenant: Tenant = None) -> None:
    """Write a request's file to the standard output."""
    api(tenant, actor).download(
        "/approvals/{}/files/{}", id, file_id, params={}, file=sys.stdout.buffer
    )
