"""Arguments and options that several commands take."""

from typing import TYPE_CHECKING, Annotated

import typer

if TYPE_CHECKING:
    from ecluse.cli.remote import Remote


def api(tenant: str | None = None, actor: str | None = None) -> "Remote":
    from ecluse.cli.remote import Remote

    return Remote(tenant, actor)


def _pipeline_names(incomplete: str) -> list[str]:
    from ecluse.errors import EcluseError

    try:
        found = api().items("/admin/pipelines/v2", limit=10_000)
    except EcluseError:
        return []
    return [one["name"] for one in found if one["name"].startswith(incomplete)]


PipelineName = Annotated[str, typer.Argument(metavar="PIPELINE", autocompletion=_pipeline_names)]
Tenant = Annotated[
    str | None, typer.Option(envvar="ECLUSE_TENANT", help="Needed unless the key is bound to one.")
]
Author = Annotated[
    str | None,
    typer.Option("--actor", envvar="ECLUSE_ACTOR", help="Whom the audit trail will name."),
]
Limit = Annotated[int, typer.Option(min=1, help="The most rows to show.")]
Yes = Annotated[bool, typer.Option("--yes", "-y", help="Do not ask first.")]
DryRun = Annotated[bool, typer.Option("--dry-run", help="Only say what would change.")]
Encoding = Annotated[str, typer.Option(help="The file's, such as cp1252 or utf-16.")]
