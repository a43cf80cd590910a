"""The `ecluse approvals` commands that look over many approvals."""

import sys
from typing import Annotated, Any

import typer

from ecluse.cli.options import Limit, Reader, Tenant, api
from ecluse.cli.output import AsJson, describe, show

commands = typer.Typer()

From = Annotated[
    str | None, typer.Option("--from", help="A day, such as 2030-01-31, or a time with its offset.")
]
Until = Annotated[str | None, typer.Option(help="The same. A day is included.")]

_FIGURES = ["approved", "rejected", "mean_seconds"]


@commands.command("list")
def list_(
    q: Annotated[
        str | None, typer.Option("--search", "-q", help="Words of the title or the entity's id.")
    ] = None,
    status: Annotated[str | None, typer.Option(help="Such as IN_PROGRESS or APPROVED.")] = None,
    entity_type: str | None = None,
    entity_id: str | None = None,
    circuit: str | None = None,
    initiator: str | None = None,
    subject: str | None = None,
    assignee: Annotated[str | None, typer.Option(help="Who can decide it now.")] = None,
    decided_by: Annotated[str | None, typer.Option(help="Who voted, or was voted for.")] = None,
    participant: Annotated[str | None, typer.Option(help="Who has had any part in it.")] = None,
    from_: From = None,
    until: Until = None,
    stuck: Annotated[bool, typer.Option("--stuck", help="Those that nobody can decide.")] = False,
    audit: Annotated[
        bool, typer.Option("--audit", help="Print all their events instead, as CSV.")
    ] = False,
    actor: Reader = None,
    tenant: Tenant = None,
    limit: Limit = 100,
    as_json: AsJson = False,
) -> None:
    """List approvals, newest first."""
    filters: dict[str, Any] = {
        "q": q,
        "status": status and status.upper(),
        "stuck": stuck or None,
        "entity_type": entity_type,
        "entity_id": entity_id,
        "circuit": circuit,
        "initiator": initiator,
        "subject": subject,
        "participant": participant,
        "assignee": assignee,
        "decided_by": decided_by,
        "from": from_,
        "until": until,
    }
    if audit:
        api(tenant, actor).download("/audit.csv", params=filters, file=sys.stdout.buffer)
        return
    found = api(tenant, actor).items("/approvals", limit=limit, **filters)
    show(found, ["id", "status", "current_step", "circuit", "initiator", "title"], as_json)


@commands.command()
def report(
    from_: From = None,
    until: Until = None,
    actor: Reader = None,
    tenant: Tenant = None,
    as_json: AsJson = False,
) -> None:
    """Show counts, and times to decide, by circuit, step and approver."""
    describe(
        api(tenant, actor).call(
            "GET", "/reports/approvals", params={"from": from_, "until": until}
        ),
        ["from", "until"],
        as_json,
        circuits=["circuit", "started", "returned", "cancelled", "revoked", *_FIGURES],
        steps=["circuit", "step", *_FIGURES, "timed_out", "waiting", "mean_seconds_waiting"],
        approvers=["approver", *_FIGURES],
    )
