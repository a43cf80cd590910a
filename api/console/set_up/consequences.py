"""The warnings about a change of the directory, with names and in the reader's language."""

from collections.abc import Callable, Iterable, Mapping
from typing import Any

from sqlalchemy import Connection

from ecluse.api.console.visit import Visit
from ecluse.approvals.model.changes import Author
from ecluse.approvals.model.circuits import PublishedCircuit
from ecluse.approvals.model.reasons import because
from ecluse.approvals.store.importing import Import
from ecluse.approvals.store.surroundings import warnings_about_import
from ecluse.db.idempotency import digest
from ecluse.errors import Conflict, Fault, checked
from ecluse.language.formats import ngettext
from ecluse.language.texts import N_, _
from ecluse.values import MAX_PAGE

Entries = Iterable[Mapping[str, Any]]

_SENTENCES = {
    "no_administrator": N_(
        "Nobody would be an administrator any more. Only an API key could name one."
    ),
    "own_profile": N_(
        "You cannot change your own roles, attributes, manager or department, so those stay as "
        "they are."
    ),
    "role_unheld": N_("Nobody would hold the role {role}, which the circuit “{circuit}” needs."),
    "named_leaver": N_("{person} would be inactive, and the circuit “{circuit}” names them."),
    "no_head": N_("The department {department} would have no active head."),
    "manager_cycle": N_("{people} would be each other's managers, in a circle."),
    "no_manager": N_("{person} would have no manager who can approve their requests."),
    "unreadable_limit": N_(
        "The circuit “{circuit}” cannot read “{value}” as the {attribute} of {person}. "
        "Write a number alone."
    ),
    "stays_erased": N_("{person} was erased, so stays inactive with no name or e-mail."),
    "unknown_manager": N_("{id}, the manager of {person}, is not in the directory."),
    "unknown_head": N_("{id}, the head of {department}, is not in the directory."),
    "unknown_department": N_("There is no department {id} yet, so it has no head."),
    "bad_address": N_("{address} is not an e-mail address, so it is not saved for {person}."),
    "same_email": N_("{people} would have the same e-mail address."),
    "same_name": N_("{people} would have the same name."),
    "mistyped_role": N_("No circuit and no person has the role {role} yet. Did you mean {near}?"),
    "new_role": N_("No circuit and no person has the role {role} yet."),
}


async def worded(visit: Visit, warnings: Iterable[Fault]) -> list[str]:
    """Return a sentence for each warning."""
    return [await _sentence(visit, one.type, dict(one.values)) for one in warnings]


async def to_confirm(
    visit: Visit, users: Entries = (), departments: Entries = ()
) -> tuple[list[str], Callable[[Connection], None]]:
    """Return the warnings about saving these entries, unless the form has accepted them.

    With them comes a check for the save's transaction, which raises `Conflict` at a new one.
    """
    given = checked(Import, {"users": list(users), "departments": list(departments)})
    tenant, author = visit.directory.tenant, Author(visit.actor)
    warnings = await visit.read(warnings_about_import, author, given)

    def check(conn: Connection) -> None:
        found = warnings_about_import(conn, tenant, author, given)
        if any(one not in warnings for one in found):
            raise because("stale_entry").as_error(Conflict)

    sentences = await worded(visit, warnings)
    return [] if visit.typed("accepted") == digest(sentences) else sentences, check


async def circuits_in_force(visit: Visit) -> list[PublishedCircuit]:
    """Return the circuits that the tenant's requests start on."""
    return (await visit.circuits.list(limit=MAX_PAGE)).items


async def _sentence(visit: Visit, type: str, values: dict[str, Any]) -> str:
    if "person" in values:
        values["person"] = await visit.names.of(values["person"])
    if "people" in values:
        values["people"] = ", ".join([await visit.names.as_typed(id) for id in values["people"]])
    if type == "requests_waiting":
        return ngettext(
            "{count} request waits on {person} now, and may become stuck.",
            "{count} requests wait on {person} now, and may become stuck.",
            values["count"],
            person=values["person"],
        )
    if type == "team_unmanaged":
        return ngettext(
            "{count} person reports to {person}, and would have no active manager.",
            "{count} people report to {person}, and would have no active manager.",
            values["count"],
            person=values["person"],
        )
    return _(_SENTENCES[type], **values)
