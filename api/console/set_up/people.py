"""People: finding them, their page, and saving a profile with its consequences shown first."""

import re
from typing import Any
from urllib.parse import urlencode

from fastapi import APIRouter, Response

from ecluse.api.console import data
from ecluse.api.console.access import Administrator
from ecluse.api.console.approvals.absences import absences_of, change_absence
from ecluse.api.console.set_up import entry_form
from ecluse.api.console.set_up.consequences import circuits_in_force, to_confirm, worded
from ecluse.api.console.visit import PAGE_SIZE, Visit
from ecluse.api.console.wording import within
from ecluse.approvals.directory.consequences import limit_attributes, unreadable_limits
from ecluse.approvals.directory.org import Person, Profile
from ecluse.approvals.model.text import NewAddress
from ecluse.approvals.model.views import ApprovalSummary
from ecluse.approvals.rules.permissions import check_own_profile
from ecluse.approvals.store import finding_people, participants
from ecluse.approvals.store.directory import check_version
from ecluse.db.idempotency import digest
from ecluse.errors import Conflict, Invalid, checked
from ecluse.language.texts import _
from ecluse.operations.approvals.tenant import based_on

router = APIRouter()

_REQUESTS_SHOWN = 5
_ATTRIBUTE = "attribute/"  # begins the name of an attribute's field


@router.get("/people")
async def people(visit: Administrator, q: str = "", role: str = "", after: str = "") -> Response:
    page = await visit.directory.users(
        q=q or None, role=role or None, limit=PAGE_SIZE, after=after or None
    )
    # An app's own directory lists nobody, but it answers for an id.
    if q and not (page.items or role) and await visit.names.person(q):
        return visit.redirect(_path(q))
    absences = await visit.directory.absences()
    roles = await visit.read(finding_people.roles)
    return await visit.render("set_up/people.html", page=page, absences=absences, roles=roles)


# An id may hold any character, so it goes in the query.
@router.get("/person")
async def person_page(visit: Administrator, id: str = "") -> Response:
    return await _page(visit, id, [])


@router.post("/person")
async def save_person(visit: Administrator, id: str = "") -> Response:
    consequences: list[str] = []
    with visit.keeping_form():
        old = await visit.directory.user(id) if id else None
        new, shown = await _typed_person(visit, old), visit.form.get("based_on", "")
        if not old and await visit.names.person(new.id):
            raise Conflict(_("someone has this id already; choose another, or edit that person"))
        if new.email not in (None, old and old.email):
            checked(NewAddress, {"email": new.email})
        check_version(shown, old, new)
        check_own_profile(visit.actor, old, new)
        consequences, check = await to_confirm(visit, users=[_changes(old, new)])
        if not consequences:
            await based_on(visit.directory, shown, check).put_user(**dict(new))
            if new.id == visit.actor and not new.active:  # Their own page is closed to them.
                return visit.redirect("/inbox", _("Saved."))
            return visit.redirect(_path(new.id), _("Saved. Open steps follow within moments."))
    return await _page(visit, id, consequences)


@router.post("/person/absence")
async def set_absence(visit: Administrator, id: str) -> Response:
    with visit.keeping_form():
        return visit.redirect(_path(id), await change_absence(visit, id))
    return await _page(visit, id, [])


async def _page(visit: Visit, id: str, consequences: list[str]) -> Response:
    person, about = await visit.directory.user(id) if id else None, {}
    if person:
        some: dict[str, Any] = {"actor": visit.actor, "limit": _REQUESTS_SHOWN}
        about = {
            "absences": await absences_of(visit, id),
            "team": await visit.read(finding_people.team, id),
            "steps": await visit.approvals.list(assignee=id, **some),
            "requests": await visit.approvals.list(initiator=id, **some),
            "stuck": await _stuck_on(visit, id),
            "warnings": await worded(
                visit, unreadable_limits([person], await circuits_in_force(visit))
            ),
        }
    entry = entry_form.fill(visit, person, await _values(visit, person or Profile()))
    return await visit.render(
        "set_up/person.html",
        person=person,
        about=about,
        entry=entry,
        attributes=[name for name in visit.form if name.startswith(_ATTRIBUTE)],
        consequences=consequences,
        accepted=digest(consequences),
        calendars=await visit.directory.calendars(),
        departments=await visit.directory.departments(),
    )


async def _values(visit: Visit, profile: Profile) -> dict[str, entry_form.Value | None]:
    """Return what the fields of a profile's form hold."""
    attributes = {_ATTRIBUTE + name: data.as_typed(one) for name, one in profile.attributes.items()}
    manager = await visit.names.as_typed(profile.manager)
    return profile.model_dump(exclude={"id", "attributes"}) | {"manager": manager} | attributes


async def _stuck_on(visit: Visit, id: str) -> list[ApprovalSummary]:
    """The stuck requests that await this person, who can no longer decide them."""
    stuck = await visit.approvals.list(actor=visit.actor, participant=id, stuck=True)
    awaiting = await visit.read(participants.awaiting, id, [one.id for one in stuck])
    return [one for one in stuck if one.id in awaiting]


def _changes(old: Person | None, new: Person) -> dict[str, Any]:
    """The entry of an import that would make this change, and no other."""
    was = dict(old or Person(id=new.id))
    entry = {name: value for name, value in new if name == "id" or value != was[name]}
    return entry | {"attributes": dict.fromkeys(was["attributes"]) | new.attributes}


async def _typed_person(visit: Visit, old: Person | None) -> Person:
    """Return the person that the form gives. A value left alone stays, even if it is untypable."""
    fields = ("id", "name", "email", "department", "language", "calendar")
    profile: dict[str, Any] = {name: visit.typed(name) for name in fields}
    manager, roles = visit.typed("manager"), list[str]()
    is_same = old and manager == await visit.names.as_typed(old.manager)
    profile["manager"] = old.manager if old and is_same else await visit.picked("manager")
    for line in map(str.strip, visit.form.get("roles", "").split("\n")):
        roles += [line] if old and line in old.roles else map(str.strip, re.split("[,;]", line))
    profile["roles"] = list(dict.fromkeys(filter(None, roles)))
    profile["attributes"] = await _attributes(visit, old.attributes if old else {})
    profile["id"] = old.id if old else profile["id"]
    return checked(Person, profile | {"active": "active" in visit.form})


async def _attributes(visit: Visit, old: dict[str, Any]) -> dict[str, Any]:
    """Return the attributes that the form gives, without those that were emptied.

    A number stays one. Text becomes a number if it can, once it is retyped or is a limit.
    """
    limits = limit_attributes(await circuits_in_force(visit))
    fields = (name for name in visit.form if name.startswith(_ATTRIBUTE))
    texts = {name.removeprefix(_ATTRIBUTE): visit.typed(name) for name in fields}
    if name := visit.typed("new_attribute"):
        texts[name] = visit.typed("new_value")
    if bool(name) != bool(visit.typed("new_value")):
        raise Invalid(_("a new attribute needs both a name and a value"))
    found: dict[str, Any] = {}
    for name, text in texts.items():
        if text:
            with within(data.label(name)):
                is_kept = data.is_number(old.get(name)) or (
                    text == old.get(name) and name not in limits
                )
                found[name] = data.retyped(old[name], text) if is_kept else data.guessed(text)
    return found


def _path(id: str) -> str:
    return f"/person?{urlencode({'id': id})}"
