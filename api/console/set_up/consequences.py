"""What a change of people would do to requests. It is shown first, and forbids nothing."""

from collections.abc import AsyncIterator
from difflib import get_close_matches

from ecluse.api.console.visit import Visit
from ecluse.approvals.directory.org import ADMIN_ROLE, Person
from ecluse.approvals.store import browsing
from ecluse.errors import NotFound
from ecluse.language.formats import ngettext
from ecluse.language.texts import _
from ecluse.values import MAX_PAGE


async def of_saving(visit: Visit, old: Person | None, new: Person) -> list[str]:
    """A sentence for each way in which saving this profile could hold requests up."""
    old = old or Person(id=new.id, active=False)
    parts = (_of_roles, _of_leaving, _of_reporting_line)
    return [sentence for part in parts async for sentence in part(visit, old, new)]


async def _of_roles(visit: Visit, old: Person, new: Person) -> AsyncIterator[str]:
    circuits = await visit.circuits.list(limit=MAX_PAGE)
    needed = {
        role: circuit.name or circuit.key
        for circuit in circuits
        for step in circuit.steps
        for option, approver in step.approvers()
        if (role := approver.held_role)
    }
    kept = new.roles if new.active else []
    for role in (role for role in old.roles if old.active and role not in kept):
        if await visit.read(browsing.has_other_holder, role, old.id):
            continue
        if role == ADMIN_ROLE:
            yield _("Nobody would be an administrator any more. Only an API key could name one.")
        elif role in needed:
            yield _(
                "Nobody would hold the role {role}, which the circuit “{name}” needs.",
                role=role,
                name=needed[role],
            )
    known = {ADMIN_ROLE, *needed, *await visit.read(browsing.roles)}
    for role in (role for role in new.roles if role not in known):
        near = get_close_matches(role.upper(), known, n=1)
        guess = _("Did you mean {name}?", name=near[0]) if near else ""
        unknown = _("No circuit and no person has the role {role} yet.", role=role)
        yield f"{unknown} {guess}".strip()


async def _of_leaving(visit: Visit, old: Person, new: Person) -> AsyncIterator[str]:
    leaves = old.active and not new.active
    if leaves and (size := len(await visit.read(browsing.team, old.id))):
        yield ngettext(
            "{count} person reports to them, and would have no manager to approve their requests.",
            "{count} people report to them, and would have no manager to approve their requests.",
            size,
        )
    for department in await visit.read(browsing.headed_by, old.id) if leaves else ():
        yield _("The department {name} would have no head.", name=department.name or department.id)
    loses_roles = old.active and set(old.roles) - set(new.roles)
    if (leaves or loses_roles) and (
        count := (await visit.approvals.count(actor=visit.actor, assignee=old.id)).count
    ):
        yield ngettext(
            "{count} request waits on them now, and may become stuck.",
            "{count} requests wait on them now, and may become stuck.",
            count,
        )


async def _of_reporting_line(visit: Visit, old: Person, new: Person) -> AsyncIterator[str]:
    if new.manager != old.manager and new.active:
        manager = await visit.names.person(new.manager) if new.manager else None
        if not (manager and manager.active and manager.id != new.id):
            yield _("They would have no manager who can approve their requests.")
    if new.department and new.department != old.department:
        try:
            await visit.directory.department(new.department)
        except NotFound:
            yield _("There is no department {name} yet, so it has no head.", name=new.department)
