"""`ecluse directory`: a tenant's people and departments."""

from pathlib import Path
from typing import Annotated

import typer

from ecluse.cli.options import Author, DryRun, Encoding, Tenant
from ecluse.cli.output import AsJson, print_json, show, warn

commands = typer.Typer(help="Manage a tenant's people and departments.", no_args_is_help=True)


@commands.command("import")
def import_(
    file: Annotated[Path, typer.Argument(exists=True, dir_okay=False, help="CSV or xlsx.")],
    actor: Author = None,
    tenant: Tenant = None,
    dry_run: DryRun = False,
    column: Annotated[
        list[str] | None, typer.Option(help="HEADING=FIELD, for a heading that is not recognised.")
    ] = None,
    encoding: Encoding = "utf-8",
    as_json: AsJson = False,
) -> None:
    """Add or update people and departments, all or none. What the file leaves out stays."""
    from ecluse.approvals.directory.hr_export import HrExport
    from ecluse.cli.remote import Remote

    export = HrExport(file, encoding, dict(pair.rpartition("=")[::2] for pair in column or ()))
    body = {"users": [*export.users.values()], "departments": [*export.departments.values()]}
    report = Remote(tenant, actor).call(
        "POST", "/directory/import", params={"dry_run": dry_run}, json=body
    )
    if export.ignored:
        report["warnings"].insert(0, f"these columns were not read: {', '.join(export.ignored)}")
    if as_json:
        print_json(report)
        return
    rows = [{"kind": kind, **report[kind]} for kind in body]
    show(rows, ["kind", "created", "updated", "unchanged"], as_json=False)
    warn(report["warnings"])
    if dry_run:
        typer.echo("This was a dry run: nothing was changed.")
