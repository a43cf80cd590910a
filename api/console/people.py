"""People and their absences."""

from typing import Any
from urllib.parse import urlencode

from fastapi import APIRouter, Response

from ecluse.api.console.access import Administrator, Approver
from ecluse.api.console.visit import PAGE_SIZE, Visit
from ecluse.approvals.directory.org import Person
from ecluse.db.idempotency import digest
from ecluse.errors import Conflict, NotFound, checked

router = APIRouter()


@router.get("/away")
async def away(visit: Approver) -> Response:
    absences = await visit.directory.absences_of(visit.me)
    return await visit.render("approvals/away.html", absences=absences)


@router.post("/away")
async def set_own_absence(visit: Approver) -> Response:
    with visit.keeping_form():
        return visit.redirect("/away", await _change_absence(visit, visit.me))
    return await away(visit)


@router.get("/people")
async def people(visit: Administrator, after: str = "") -> Response:
    page = await visit.directory.users(limit=PAGE_SIZE, after=after or None)
    absences = await visit.directory.absences()
    return await visit.render("approvals/people.html", page=page, absences=absences)


# An id may hold any character, so it goes in the query.
@router.get("/person")
async def person_page(visit: Administrator, id: str = "") -> Response:
    person = await visit.directory.user(id) if id else None
    absences = await visit.directory.absences_of(id) if id else []
    based_on = digest(person)
    if person and visit.typed("based_on") not in (None, based_on):
        visit.form.clear()  # What was typed would undo someone else's change.
    return await visit.render(
        "approvals/person.html", person=person, absences=absences, based_on=based_on
    )


@router.post("/person")
async def save_person(visit: Administrator, id: str = "") -> Response:
    with visit.keeping_form():
        texts = {name: visit.typed(name) for name in ("name", "email", "manager", "department")}
        roles = [role.strip() for role in visit.form.get("roles", "").split("\n") if role.strip()]
        profile = {**texts, "roles": roles, "active": "active" in visit.form}
        new = checked(Person, {**profile, "id": id or await _new_id(visit)})
        if id:
            await _refuse_if_stale(visit, new)
        saved = await visit.directory.put_user(**dict(new))
        return visit.redirect(_path(saved.id), "Saved. Open steps follow within moments.")
    return await person_page(visit, id)


@router.post("/person/absence")
async def set_absence(visit: Administrator, id: str) -> Response:
    with visit.keeping_form():
        return visit.redirect(_path(id), await _change_absence(visit, id))
    return await person_page(visit, id)


async def _refuse_if_stale(visit: Visit, new: Person) -> None:
    stored = digest(await visit.directory.user(new.id))
    if stored not in (visit.typed("based_on"), digest(new)):
        raise Conflict("this profile changed while its page was open; make your change again")


async def _new_id(visit: Visit) -> str:
    id = visit.typed("id") or ""
    try:
        await visit.directory.user(id)
    except NotFound:
        return id
    raise Conflict(f"someone has the id {id!r} already; choose another, or edit that person")


async def _change_absence(visit: Visit, id: str) -> str:
    if absence := visit.typed("remove"):
        await visit.directory.remove_absence(id, absence)
        return "The absence is removed."
    days: dict[str, Any] = {"from_": visit.typed("from"), "until": visit.typed("until")}
    stand_in, once = visit.typed("stand_in"), visit.typed("once")
    await visit.directory.add_absence(id, **days, stand_in=stand_in, idempotency_key=once)
    return "The absence is saved."


def _path(id: str) -> str:
    return f"/person?{urlencode({'id': id})}"
