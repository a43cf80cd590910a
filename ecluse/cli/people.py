"""The `ecluse directory` commands that read the directory, or change one entry."""

import re
from decimal import Decimal
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from ecluse.cli.options import Author, Limit, Tenant, Yes, api, pairs, read_data
from ecluse.cli.output import AsJson, confirm, describe, report, show, warn

if TYPE_CHECKING:
    from ecluse.cli.remote import Remote

commands = typer.Typer()

_USER = "/directory/users/{}"
_DEPARTMENT = "/directory/departments/{}"
_PROFILE = ["id", "name", "email", "manager", "department", "roles", "active"]
_WHOLE_PROFILE = [*_PROFILE, "attributes", "language", "calendar"]
_CALENDAR = ["time_zone", "working_days", "holidays", "country"]

Clearable = Annotated[str | None, typer.Option(help="An empty value clears it.")]
_DAY = "A day, such as 2030-01-31, or a time with its offset."


@commands.command()
def users(
    q: Annotated[
        str | None, typer.Option("--search", "-q", help="A name, an e-mail or an id.")
    ] = None,
    role: Annotated[str | None, typer.Option(help="Only those who hold it.")] = None,
    tenant: Tenant = None,
    limit: Limit = 100,
    as_json: AsJson = False,
) -> None:
    """List the people."""
    show(api(tenant).items("/directory/users", limit=limit, q=q, role=role), _PROFILE, as_json)


@commands.command()
def departments(tenant: Tenant = None, limit: Limit = 100, as_json: AsJson = False) -> None:
    """List the departments."""
    show(api(tenant).items("/directory/departments", limit=limit), ["id", "name", "head"], as_json)


@commands.command("show")
def show_(id: str, tenant: Tenant = None, as_json: AsJson = False) -> None:
    """Show a person, and their absences."""
    remote = api(tenant)
    person = remote.call("GET", _USER, id) | {"absence": remote.call("GET", _USER + "/absence", id)}
    person["absences"] = remote.call("GET", _USER + "/absences", id)["items"]
    describe(person, _WHOLE_PROFILE, as_json, absences=["id", "from", "until", "stand_in"])


@commands.command()
def set_user(
    id: str,
    name: Clearable = None,
    email: Clearable = None,
    manager: Clearable = None,
    department: Clearable = None,
    role: Annotated[
        list[str] | None, typer.Option(help="Repeatable. These replace the person's roles.")
    ] = None,
    attribute: Annotated[
        list[str] | None,
        typer.Option(metavar="NAME=VALUE", help="Repeatable. An empty value removes that one."),
    ] = None,
    language: Annotated[str | None, typer.Option(help="en or fr.")] = None,
    calendar: Clearable = None,
    active: Annotated[bool | None, typer.Option("--active/--inactive")] = None,
    actor: Author = None,
    tenant: Tenant = None,
    as_json: AsJson = False,
) -> None:
    """Add a person, or change the fields that are given."""
    from ecluse.approvals.model.text import NewAddress
    from ecluse.errors import checked

    if email:  # It is sent as an import, which would only warn.
        checked(NewAddress, {"email": email})
    person = _given(name=name, email=email, manager=manager, department=department)
    person |= _given(language=language, calendar=calendar)
    if attribute:
        person["attributes"] = _attributes(attribute)
    if role is not None:
        person["roles"] = list(filter(None, role))
    if active is not None:
        person["active"] = active
    describe(_merge(api(tenant, actor), "users", _USER, id, person), _WHOLE_PROFILE, as_json)


@commands.command()
def set_department(
    id: str,
    name: Clearable = None,
    head: Clearable = None,
    actor: Author = None,
    tenant: Tenant = None,
    as_json: AsJson = False,
) -> None:
    """Add a department, or change the fields that are given."""
    department = _merge(
        api(tenant, actor), "departments", _DEPARTMENT, id, _given(name=name, head=head)
    )
    describe(department, ["id", "name", "head"], as_json)


def _attributes(given: list[str]) -> dict[str, Any]:
    """What is written as a plain number is one, and an empty value removes the attribute."""
    return {
        name: Decimal(text) if re.fullmatch(r"-?(0|[1-9]\d*)(\.\d+)?", text) else text or None
        for name, text in pairs(given, "--attribute", "NAME=VALUE")
    }


def _given(**fields: str | None) -> dict[str, Any]:
    return {name: value or None for name, value in fields.items() if value is not None}


def _merge(remote: "Remote", kind: str, path: str, id: str, fields: dict[str, Any]) -> Any:
    warn(remote.call("POST", "/directory/import", json={kind: [{"id": id, **fields}]})["warnings"])
    return remote.call("GET", path, id)


@commands.command()
def away(
    id: str,
    from_: Annotated[str, typer.Option("--from", help=_DAY)],
    until: Annotated[str, typer.Option(help="The same. A day is included.")],
    stand_in: Annotated[str | None, typer.Option(help="Who decides meanwhile.")] = None,
    actor: Author = None,
    tenant: Tenant = None,
    as_json: AsJson = False,
) -> None:
    """Record an absence, in place of those that it overlaps."""
    period = {"from": from_, "until": until, "stand_in": stand_in}
    absence = api(tenant, actor).call("PUT", _USER + "/absence", id, json=period)
    describe(absence, ["id", *period], as_json)


@commands.command()
def back(
    id: str,
    absence: Annotated[str | None, typer.Option(help="Its id, as `show` gives it.")] = None,
    actor: Author = None,
    tenant: Tenant = None,
) -> None:
    """Remove one of a person's absences: by default the current one, or else the next."""
    path = _USER + ("/absence" if absence is None else "/absences/{}")
    api(tenant, actor).call("DELETE", path, id, absence)
    report(None, f"{id} is back.", as_json=False)


@commands.command()
def digest(
    id: str,
    on: Annotated[bool, typer.Option("--on/--off")] = True,
    tenant: Tenant = None,
) -> None:
    """Mail a person one daily digest, in place of a mail for each request to decide."""
    api(tenant, id).call("PUT", _USER + "/preferences", id, json={"daily_digest": on})
    report(None, f"{id} gets {'a daily digest' if on else 'a mail for each request'}.", False)


@commands.command()
def sign_in_link(id: str, tenant: Tenant = None) -> None:
    """Print a link that signs a person in to the console. It works once, within 15 minutes."""
    typer.echo(api(tenant, id).call("POST", "/sign-in-links")["url"])


@commands.command()
def calendars(tenant: Tenant = None, as_json: AsJson = False) -> None:
    """List the tenant's own calendar, which has no name, and the named ones."""
    remote = api(tenant)
    found = {None: remote.call("GET", "/directory/calendar")} | remote.call(
        "GET", "/directory/calendars"
    )
    show([{"name": name, **one} for name, one in found.items()], ["name", *_CALENDAR], as_json)


@commands.command()
def set_calendar(
    file: Annotated[Path, typer.Argument(exists=True, dir_okay=False, help="The calendar's JSON.")],
    name: Annotated[str | None, typer.Option(help="Left out for the tenant's own.")] = None,
    actor: Author = None,
    tenant: Tenant = None,
    as_json: AsJson = False,
) -> None:
    """Add or replace a calendar."""
    path = "/directory/calendar" if name is None else "/directory/calendars/{}"
    describe(api(tenant, actor).call("PUT", path, name, json=read_data(file)), _CALENDAR, as_json)


@commands.command()
def remove_calendar(name: str, actor: Author = None, tenant: Tenant = None) -> None:
    """Remove a named calendar that no active person works by."""
    api(tenant, actor).call("DELETE", "/directory/calendars/{}", name)
    report(None, f"Removed {name}.", as_json=False)


@commands.command()
def rates(tenant: Tenant = None, as_json: AsJson = False) -> None:
    """Show the tenant's currency and exchange rates."""
    describe(api(tenant).call("GET", "/directory/rates"), ["base", "rates"], as_json)


@commands.command()
def set_rates(
    base: Annotated[str, typer.Argument(help="The tenant's currency, such as EUR.")],
    rate: Annotated[
        list[str] | None, typer.Argument(metavar="[CODE=RATE]...", help="Such as USD=0.92.")
    ] = None,
    actor: Author = None,
    tenant: Tenant = None,
    as_json: AsJson = False,
) -> None:
    """Replace the tenant's currency and all of its exchange rates."""
    body = {"base": base, "rates": dict(pairs(rate, "a rate", "CODE=RATE"))}
    saved = api(tenant, actor).call("PUT", "/directory/rates", json=body)
    describe(saved, ["base", "rates"], as_json)


@commands.command()
def erase(id: str, actor: Author = None, tenant: Tenant = None, yes: Yes = False) -> None:
    """Remove a person's name, e-mail and comments for good. Their decisions stay."""
    confirm(f"Erase {id}?", yes)
    api(tenant, actor).call("POST", _USER + "/erase", id)
    report(None, f"Erased {id}.", as_json=False)
