"""`ecluse directory`: a tenant's people and departments."""

import json
from pathlib import Path
from typing import Annotated

import typer

from ecluse.cli.output import AsJson, cell, show

commands = typer.Typer(help="Manage a tenant's people and departments.", no_args_is_help=True)

Tenant = Annotated[
    str | None, typer.Option(envvar="ECLUSE_TENANT", help="Needed unless the key is bound to one.")
]


@commands.command("import")
def import_(
    file: Annotated[Path, typer.Argument(exists=True, dir_okay=False, help="CSV or xlsx.")],
    tenant: Tenant = None,
    dry_run: Annotated[bool, typer.Option("--dry-run", help="Only say what would change.")] = False,
    column: Annotated[
        list[str] | None, typer.Option(help="HEADING=FIELD, for a heading that is not recognised.")
    ] = None,
    encoding: Annotated[str, typer.Option(help="That of a CSV file.")] = "utf-8",
    as_json: AsJson = False,
) -> None:
    """Add or update people and departments, all or none. What the file leaves out stays."""
    from ecluse.approvals.hr_export import HrExport
    from ecluse.cli.remote import Remote

    export = HrExport(file, encoding, dict(pair.rpartition("=")[::2] for pair in column or ()))
    body = {"users": [*export.users.values()], "departments": [*export.departments.values()]}
    report = Remote(tenant).call(
        "POST", "/directory/import", params={"dry_run": dry_run}, json=body
    )
    if export.ignored:
        report["warnings"].insert(0, f"these columns were not read: {', '.join(export.ignored)}")
    if as_json:
        typer.echo(json.dumps(report, indent=2))
        return
    rows = [{"kind": kind, **report[kind]} for kind in body]
    show(rows, ["kind", "created", "updated", "unchanged"], as_json=False)
    for warning in report["warnings"]:
        typer.echo(f"warning: {cell(warning)}", err=True)
    if dry_run:
        typer.echo("This was a dry run: nothing was changed.")
