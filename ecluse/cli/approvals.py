"""`ecluse approvals`: starting, reading and deciding approvals."""

from pathlib import Path
from typing import Annotated, Any

import typer

from ecluse.cli import attachments, oversight
from ecluse.cli.options import (
    Author,
    DataFile,
    Limit,
    Reader,
    Subject,
    Tenant,
    Yes,
    api,
    pairs,
    read_data,
)
from ecluse.cli.output import PENDING_STATUS, AsJson, confirm, describe, report, show, warn
from ecluse.wording import counted

commands = typer.Typer(help="Start, read and decide approvals.", no_args_is_help=True)
commands.add_typer(oversight.commands)
commands.add_typer(attachments.commands)


Actor = Annotated[str, typer.Option(envvar="ECLUSE_ACTOR", help="The person who acts.")]
Asker = Annotated[
    str | None,
    typer.Option("--actor", envvar="ECLUSE_ACTOR", help="Left out for a machine's request."),
]
# Never guessed: the open step may no longer be the one that was read.
Step = Annotated[int, typer.Option(min=1, help="The number of the open step.")]
Comment = Annotated[str | None, typer.Option("--comment", "-m")]
Statement = Annotated[str, typer.Option("--comment", "-m")]
Revision = Annotated[
    int | None,
    typer.Option(min=1, help="As `show` gave it. A decision needs it once the data has changed."),
]
Review = Annotated[str | None, typer.Option(help="Which of the step's parallel reviews.")]
Seat = Annotated[str | None, typer.Option(help="The id of one of the seats that `show` gave.")]


@commands.command()
def inbox(actor: Actor, tenant: Tenant = None, limit: Limit = 100, as_json: AsJson = False) -> None:
    """List what a person can decide now, the most urgent first."""
    found = api(tenant, actor).items("/inbox", limit=limit)
    show(
        found,
        ["approval_id", "step", "step_name", "revision", "initiator", "title", "due_at"],
        as_json,
    )


@commands.command("show")
def show_(id: str, actor: Reader = None, tenant: Tenant = None, as_json: AsJson = False) -> None:
    """Show an approval, its steps and its history."""
    request = ["title", "entity_type", "entity_id", "circuit", "initiator", "subject", "replaces"]
    content = ["data", "conversions", "revision", "hidden_fields", "links", "revisions"]
    describe(
        api(tenant, actor).call("GET", "/approvals/{}", id),
        ["id", "status", "revoked_at", *request, *content, "allowed_actions", "seats"],
        as_json,
        steps=["number", "name", "status", "assignees", "due_at", "acted_by"],
        history=["at", "type", "step", "actor", "comment", "reason"],
    )


@commands.command()
def start(
    entity_type: str,
    entity_id: str,
    circuit: Annotated[str, typer.Option()],
    actor: Annotated[str | None, typer.Option(envvar="ECLUSE_ACTOR", help="Who asks.")] = None,
    machine: Annotated[bool, typer.Option("--machine", help="No person asks.")] = False,
    title: str | None = None,
    subject: Subject = None,
    data: DataFile = None,
    link: Annotated[
        list[str] | None, typer.Option(metavar="TITLE=URL", help="A document to read. Repeatable.")
    ] = None,
    replaces: Annotated[str | None, typer.Option(help="The returned approval's id.")] = None,
    tenant: Tenant = None,
    as_json: AsJson = False,
) -> None:
    """Ask for an approval, and print its id."""
    if (actor is None) != machine:
        raise typer.BadParameter("give either --actor or --machine")
    request = {"entity_type": entity_type, "entity_id": entity_id, "circuit": circuit}
    links = [{"title": name, "url": url} for name, url in pairs(link, "--link", "TITLE=URL")]
    details = {
        "title": title,
        "subject": subject,
        "data": read_data(data),
        "links": links,
        "replaces": replaces,
    }
    approval = api(tenant, actor).call("POST", "/approvals", json=request | details)
    report(approval, approval["id"], as_json)


@commands.command("approve", help="Approve the open step.")
@commands.command("reject", help="Reject the open step.")
def decide(
    context: typer.Context,
    id: str,
    step: Step,
    actor: Actor,
    comment: Comment = None,
    revision: Revision = None,
    review: Review = None,
    seat: Seat = None,
    data: Annotated[
        Path | None,
        typer.Option(exists=True, dir_okay=False, help="To approve with edits: a JSON object."),
    ] = None,
    tenant: Tenant = None,
    as_json: AsJson = False,
) -> None:
    verb = context.command.name
    body = {"comment": comment, "revision": revision, "review": review, "seat": seat}
    body |= {"data": read_data(data)} if data else {}
    approval = api(tenant, actor).call(
        "POST", "/approvals/{}/steps/{}/{}", id, step, verb, json=body
    )
    _report_state(approval, as_json)


@commands.command()
def delegate(
    id: str,
    step: Step,
    to: Annotated[str, typer.Option()],
    actor: Actor,
    from_: Annotated[str | None, typer.Option("--from", help="Whose seat alone.")] = None,
    review: Review = None,
    seat: Seat = None,
    comment: Comment = None,
    tenant: Tenant = None,
    as_json: AsJson = False,
) -> None:
    """Hand the open step to someone else."""
    path = "/approvals/{}/steps/{}/delegate"
    body = {"to": to, "from": from_, "review": review, "seat": seat, "comment": comment}
    _report_state(api(tenant, actor).call("POST", path, id, step, json=body), as_json)


@commands.command()
def add_approver(
    id: str,
    step: Step,
    to: Annotated[str, typer.Option()],
    actor: Actor,
    comment: Comment = None,
    tenant: Tenant = None,
    as_json: AsJson = False,
) -> None:
    """Have the open step need one more person's vote."""
    path, body = "/approvals/{}/steps/{}/add-approver", {"to": to, "comment": comment}
    _report_state(api(tenant, actor).call("POST", path, id, step, json=body), as_json)


@commands.command("comment", help="Ask or answer a question. It decides nothing.")
@commands.command("revoke", help="Withdraw what was approved.")
def state(
    context: typer.Context,
    id: str,
    comment: Statement,
    actor: Asker = None,
    tenant: Tenant = None,
    as_json: AsJson = False,
) -> None:
    path = "/approvals/{}/" + ("comments" if context.command.name == "comment" else "revoke")
    _report_state(api(tenant, actor).call("POST", path, id, json={"comment": comment}), as_json)


@commands.command()
def amend(
    id: str,
    data: Annotated[
        Path | None, typer.Option(exists=True, dir_okay=False, help="All of it, as JSON.")
    ] = None,
    title: str | None = None,
    actor: Asker = None,
    comment: Comment = None,
    revision: Revision = None,
    tenant: Tenant = None,
    as_json: AsJson = False,
) -> None:
    """Replace a request's data, title or both. Every vote is void."""
    body = {
        "data": data and read_data(data),
        "title": title,
        "comment": comment,
        "revision": revision,
    }
    _report_state(api(tenant, actor).call("POST", "/approvals/{}/amend", id, json=body), as_json)


@commands.command()
def recall(
    id: str,
    step: Step,
    actor: Actor,
    from_: Annotated[
        str | None, typer.Option("--from", help="Whose, for an administrator.")
    ] = None,
    comment: Comment = None,
    tenant: Tenant = None,
    as_json: AsJson = False,
) -> None:
    """Take a delegation back."""
    path, body = "/approvals/{}/steps/{}/recall", {"from": from_, "comment": comment}
    _report_state(api(tenant, actor).call("POST", path, id, step, json=body), as_json)


@commands.command()
def redact(id: str, actor: Author = None, tenant: Tenant = None, yes: Yes = False) -> None:
    """Remove a closed request's title, data and comments for good. Its decisions stay."""
    confirm(f"Redact {id}?", yes)
    api(tenant, actor).call("POST", "/approvals/{}/redact", id)
    report(None, f"Redacted {id}.", as_json=False)


@commands.command()
def cancel(
    id: str,
    actor: Asker = None,
    comment: Comment = None,
    tenant: Tenant = None,
    as_json: AsJson = False,
) -> None:
    """Withdraw a request."""
    body = {"comment": comment}
    _report_state(api(tenant, actor).call("POST", "/approvals/{}/cancel", id, json=body), as_json)


@commands.command()
def reassign(
    from_: Annotated[str, typer.Option("--from")],
    to: Annotated[str, typer.Option()],
    actor: Actor,
    comment: Comment = None,
    tenant: Tenant = None,
    as_json: AsJson = False,
) -> None:
    """Hand all of a person's open steps to someone else."""
    body = {"from": from_, "to": to, "comment": comment}
    done = api(tenant, actor).call("POST", "/approvals/reassign", json=body)
    report(done, f"Reassigned {counted(len(done['reassigned']), 'approval')}.", as_json)
    warn([f"{id} was refused: {reason}" for id, reason in done["refused"].items()])
    warn([f"{id} is stored, and awaits a worker" for id in done["pending"]])
    raise typer.Exit(1 if done["refused"] else PENDING_STATUS if done["pending"] else 0)


def _report_state(approval: dict[str, Any], as_json: bool) -> None:
    sentence = f"The approval is {approval['status']}"
    sentence += ", and revoked" * bool(approval["revoked_at"])
    if not approval["closed_at"] and (number := approval["current_step"]):
        people = ", ".join(approval["steps"][number - 1]["assignees"]) or "nobody"
        sentence += f": step {number} waits for {people}"
    report(approval, f"{sentence}.", as_json)
