"""Departments and their heads."""

from fastapi import APIRouter, Response

from ecluse.api.console.access import Administrator
from ecluse.api.console.set_up import entry_form
from ecluse.api.console.set_up.consequences import to_confirm
from ecluse.api.console.visit import PAGE_SIZE, Visit
from ecluse.approvals.directory.org import Department
from ecluse.approvals.store.directory import check_version
from ecluse.db.idempotency import digest
from ecluse.errors import Conflict, NotFound, checked
from ecluse.language.texts import _
from ecluse.operations.approvals.tenant import based_on

router = APIRouter()


@router.get("/departments")
async def departments(visit: Administrator, id: str = "", after: str = "") -> Response:
    return await _page(visit, id, [], after)


@router.post("/departments")
async def save(visit: Administrator, id: str = "") -> Response:
    consequences: list[str] = []
    with visit.keeping_form():
        old, shown = (
            await visit.directory.department(id) if id else None,
            visit.form.get("based_on", ""),
        )
        is_same = old and (visit.typed("head") or "") == await visit.names.as_typed(old.head)
        head = old.head if old and is_same else await visit.picked("head")
        new = checked(
            Department, {"id": id or visit.typed("id"), "name": visit.typed("name"), "head": head}
        )
        if not old:
            await _check_unused(visit, new.id)
        check_version(shown, old, new)
        consequences, check = await to_confirm(visit, departments=[] if is_same else [dict(new)])
        if not consequences:
            await based_on(visit.directory, shown, check).put_department(**dict(new))
            return visit.redirect("/departments", _("Saved. Open steps follow within moments."))
    return await _page(visit, id, consequences)


async def _page(visit: Visit, id: str, consequences: list[str], after: str = "") -> Response:
    chosen = await visit.directory.department(id) if id else None
    name, head = (chosen.name, await visit.names.as_typed(chosen.head)) if chosen else ("", "")
    return await visit.render(
        "set_up/departments.html",
        page=await visit.directory.departments(limit=PAGE_SIZE, after=after or None),
        chosen=chosen,
        entry=entry_form.fill(visit, chosen, {"name": name, "head": head}),
        consequences=consequences,
        accepted=digest(consequences),
    )


async def _check_unused(visit: Visit, id: str) -> None:
    try:
        await visit.directory.department(id)
    except NotFound:
        return
    raise Conflict(_("a department has this id already; choose another, or edit that one"))
