"""`ecluse directory`: a tenant's people and departments."""

from collections.abc import Iterator
from pathlib import Path
from typing import Annotated, Any

import typer

from ecluse.cli.options import (
    Author,
    Columns,
    Dates,
    Delimiter,
    DryRun,
    Encoding,
    Range,
    Tenant,
    api,
    delimiter_of,
    named_columns,
)
from ecluse.cli.output import AsJson, cell, print_json, show, warn
from ecluse.wording import counted

_IDS_SHOWN = 20

commands = typer.Typer(help="Manage a tenant's people and departments.", no_args_is_help=True)


@commands.command("import")
def import_(
    file: Annotated[Path, typer.Argument(exists=True, dir_okay=False, help="CSV or xlsx.")],
    actor: Author = None,
    tenant: Tenant = None,
    dry_run: DryRun = False,
    deactivate_missing: Annotated[
        bool, typer.Option("--deactivate-missing", help="Everyone who is not listed has left.")
    ] = False,
    column: Columns = None,
    cell_range: Range = None,
    delimiter: Delimiter = None,
    dates: Dates = None,
    encoding: Encoding = "utf-8",
    as_json: AsJson = False,
) -> None:
    """Add or update people and departments, all or none. What the file leaves out stays."""
    from ecluse.files.hr_export import HrExport

    columns, mark = named_columns(column), delimiter_of(delimiter)
    export = HrExport(file, encoding, columns, mark, dates, cell_range)
    body = {"users": [*export.users.values()], "departments": [*export.departments.values()]}
    report = api(tenant, actor).call(
        "POST",
        "/directory/import",
        params={"dry_run": dry_run},
        json=body | {"deactivate_missing": deactivate_missing},
    )
    report["warnings"][:0] = export.warnings
    if as_json:
        print_json(report)
        return
    rows = [{"kind": kind, **report[kind]} for kind in body]
    show(rows, ["kind", "created", "updated", "unchanged"], as_json=False)
    if changes := list(_changed_fields(report["changes"])):
        typer.echo()
        show(changes, ["id", "field", "before", "after"], as_json=False)
    if more := report["more_changes"]:
        typer.echo(f"And {counted(more, 'more change')}.")
    warn(report["warnings"])
    if missing := report["missing"]:
        ids = cell(missing[:_IDS_SHOWN]) + ", …" * (len(missing) > _IDS_SHOWN)
        whom = f"{counted(len(missing), 'active user')} whom the file does not list: {ids}"
        fix = "If it lists everyone, add --deactivate-missing."
        typer.echo(f"Deactivated {whom}." if deactivate_missing else f"Kept {whom}. {fix}")
    if dry_run:
        typer.echo("This was a dry run: nothing was changed.")


def _changed_fields(changes: list[dict[str, Any]]) -> Iterator[dict[str, Any]]:
    for one in changes:
        for name, after in one["after"].items():
            yield {"id": one["id"], "field": name, "before": one["before"][name], "after": after}
