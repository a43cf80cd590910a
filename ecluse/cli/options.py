"""What several commands share: arguments, options, and the way to the API."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, Literal

import typer

if TYPE_CHECKING:
    from ecluse.cli.remote import Remote


# The API's paths for operators: of all pipelines, and of one.
PIPELINES = "/admin/pipelines/v2"
PIPELINE = PIPELINES + "/{}"


def api(tenant: str | None = None, actor: str | None = None) -> "Remote":
    """Return a connection to the API, whose libraries are only imported now."""
    from ecluse.cli.remote import Remote

    return Remote(tenant, actor)


def _pipeline_names(incomplete: str) -> list[str]:
    from ecluse.errors import EcluseError

    try:
        found = api().items(PIPELINES, limit=10_000)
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
Reader = Annotated[
    str | None, typer.Option(envvar="ECLUSE_ACTOR", help="Only what this person may see.")
]
Subject = Annotated[str | None, typer.Option(help="Whom it is about, if not the initiator.")]
DataFile = Annotated[
    Path | None, typer.Option(exists=True, dir_okay=False, help="A file with a JSON object.")
]
Limit = Annotated[int, typer.Option(min=1, help="The most rows to show.")]
Yes = Annotated[bool, typer.Option("--yes", "-y", help="Do not ask first.")]
DryRun = Annotated[bool, typer.Option("--dry-run", help="Only say what would change.")]
Encoding = Annotated[str, typer.Option(help="The file's, such as cp1252 or utf-16.")]
Delimiter = Annotated[
    Literal[",", ";", "|", "tab"] | None, typer.Option(help="Where a CSV file is unclear.")
]
Dates = Annotated[
    Literal["dmy", "mdy"] | None, typer.Option(help="The order in dates such as 01/02/2030.")
]
Range = Annotated[
    str | None,
    typer.Option("--range", help="Where the table is, header included: B3:F200, B3:F or Q1!B3:F."),
]
Columns = Annotated[
    list[str] | None,
    typer.Option(
        metavar="HEADING=FIELD", help="A column's field. With no field, the column is left out."
    ),
]


def pairs(given: list[str] | None, option: str, form: str) -> list[list[str]]:
    """Return a repeatable option's values, each cut at its first `=`."""
    if any("=" not in one for one in given or ()):
        raise typer.BadParameter(f"write {form}", param_hint=option)
    return [one.split("=", 1) for one in given or ()]


def read_data(file: Path | None) -> Any:
    """Return the JSON value that a file holds, or an empty object if no file is given."""
    from ecluse.files.json_file import read_document

    return read_document(file) if file else {}


def named_columns(given: list[str] | None) -> dict[str, str]:
    """Return the fields that `--column` gives, by heading. A heading may itself hold a `=`."""
    if any("=" not in pair for pair in given or ()):
        raise typer.BadParameter("write HEADING=FIELD, or HEADING= alone", param_hint="--column")
    return {heading: field.strip() for heading, field in (p.rsplit("=", 1) for p in given or ())}


def delimiter_of(option: str | None) -> str | None:
    """The character that `--delimiter` names."""
    return "\t" if option == "tab" else option
