"""`ecluse circuits`: who approves what."""

from pathlib import Path
from typing import Annotated

import typer

from ecluse.cli.options import Author, DataFile, Limit, Subject, Tenant, Yes, api, read_data
from ecluse.cli.output import AsJson, confirm, describe, report, show, warn

commands = typer.Typer(help="Publish, preview and retire circuits.", no_args_is_help=True)

Global = Annotated[bool, typer.Option("--global", help="Those that every tenant has.")]


def _all(is_global: bool) -> str:
    return "/global/circuits" if is_global else "/circuits"


@commands.command("list")
def list_(
    is_global: Global = False, tenant: Tenant = None, limit: Limit = 100, as_json: AsJson = False
) -> None:
    """List the circuits."""
    found = api(tenant).items(_all(is_global), limit=limit)
    show(found, ["key", "version", "entity_type", "name", "is_global", "published_at"], as_json)


@commands.command("show")
def show_(
    key: str,
    version: int | None = None,
    is_global: Global = False,
    tenant: Tenant = None,
    as_json: AsJson = False,
) -> None:
    """Show a circuit. What --json prints can be edited and published."""
    describe(
        api(tenant).call("GET", _all(is_global) + "/{}", key, params={"version": version}),
        ["key", "version", "name", "entity_type", "is_global", "retired_at", "warnings"],
        as_json,
        steps=["name", "approver_type", "role", "user", "quorum", "due_in", "when"],
    )


@commands.command()
def publish(
    key: str,
    file: Annotated[Path, typer.Argument(exists=True, dir_okay=False, help="The circuit's JSON.")],
    dry_run: Annotated[
        bool, typer.Option("--dry-run", help="Only try it, on everyone and on real requests.")
    ] = False,
    is_global: Global = False,
    actor: Author = None,
    tenant: Tenant = None,
    as_json: AsJson = False,
) -> None:
    """Publish a new version. Open approvals keep theirs."""
    from ecluse.approvals.model.circuits import Circuit, PublishedCircuit

    circuit = read_data(file)
    if isinstance(circuit, dict):
        added = PublishedCircuit.model_fields.keys() - Circuit.model_fields.keys()
        circuit = {name: value for name, value in circuit.items() if name not in added}
    path = _all(is_global) + "/{}"
    answer = api(tenant, actor).call("PUT", path, key, params={"dry_run": dry_run}, json=circuit)
    warn(answer["warnings"])
    if not dry_run:
        report(answer, f"Published version {answer['version']} of {key}.", as_json)
        return
    describe(
        answer,
        [
            "people",
            "decided_by_none",
            "unchecked_steps",
            "entity_type_was",
            "replayed",
            "unseen_fields",
        ],
        as_json,
        finds_nobody=["person", "step", "reason"],
        decided_by_one=["person", "approver"],
        fields=["field", "kind", "steps"],
        names_nobody=["step", "option", "kind", "name"],
        would_be_refused=["approval_id", "title", "reason"],
        would_go_elsewhere=["approval_id", "title", "before", "after"],
    )
    if answer["finds_nobody"] or answer["would_be_refused"]:
        raise typer.Exit(1)


@commands.command()
def preview(
    key: str,
    initiator: Annotated[str | None, typer.Option(help="Left out for a machine.")] = None,
    subject: Subject = None,
    data: DataFile = None,
    tenant: Tenant = None,
    as_json: AsJson = False,
) -> None:
    """Show who would decide each step of a request, and by when."""
    request = {"initiator": initiator, "subject": subject, "data": read_data(data)}
    describe(
        api(tenant).call("POST", "/circuits/{}/preview", key, json=request),
        ["circuit", "circuit_version", "title", "computed"],
        as_json,
        steps=["number", "name", "applies", "assignees", "due_at", "reason"],
    )


@commands.command()
def retire(
    key: str,
    is_global: Global = False,
    actor: Author = None,
    tenant: Tenant = None,
    yes: Yes = False,
) -> None:
    """Start no more approvals on a circuit. Open ones finish."""
    confirm(f"Retire circuit {key}?", yes)
    api(tenant, actor).call("DELETE", _all(is_global) + "/{}", key)
    report(None, f"Retired {key}.", as_json=False)
