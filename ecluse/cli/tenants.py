"""`ecluse tenants`: a tenant as a whole."""

from typing import Annotated

import typer

from ecluse.cli.options import Limit, Tenant, Yes, api
from ecluse.cli.output import AsJson, confirm, report, show

commands = typer.Typer(help="Audit and erase tenants.", no_args_is_help=True)


@commands.command()
def changes(
    type: Annotated[str | None, typer.Option(help="Such as person.changed.")] = None,
    target: Annotated[str | None, typer.Option(help="A person, department or circuit.")] = None,
    tenant: Tenant = None,
    limit: Limit = 100,
    as_json: AsJson = False,
) -> None:
    """List who changed people, departments, absences and circuits, oldest first."""
    found = api(tenant).items("/audit/changes", limit=limit, type=type, target=target)
    show(found, ["at", "type", "target", "actor", "api_key", "before", "after"], as_json)


@commands.command()
def erase(tenant: str, yes: Yes = False) -> None:
    """Delete a tenant's approvals, directory, circuits, trails, keys and sessions for good."""
    confirm(f"Erase all of tenant {tenant}?", yes)
    api().call("DELETE", "/tenants/{}", tenant)
    report(None, f"Erased tenant {tenant}.", as_json=False)
