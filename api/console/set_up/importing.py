"""Importing an HR export, with a preview first."""

import binascii
from base64 import urlsafe_b64decode
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import TYPE_CHECKING, Any

from fastapi import APIRouter, Response

from ecluse.api.console.access import Administrator
from ecluse.api.console.visit import Visit
from ecluse.approvals.directory.org import ADMIN_ROLE
from ecluse.approvals.store import directory
from ecluse.approvals.store.importing import ImportReport
from ecluse.db.idempotency import digest
from ecluse.errors import Conflict, Invalid, TooLarge
from ecluse.language.formats import number
from ecluse.language.texts import _

if TYPE_CHECKING:
    from ecluse.files.hr_export import HrExport

router = APIRouter()

# The preview's form carries the file on in base64, within the limit of a request's body.
MAX_MEGABYTES = 10
_OPTIONS = ("columns", "encoding", "dates", "deactivate_missing")


@router.get("/import")
async def import_page(visit: Administrator) -> Response:
    return await visit.render("set_up/import.html", preview=None, most=MAX_MEGABYTES)


@router.post("/import")
async def import_file(visit: Administrator) -> Response:
    """Only what was previewed is imported."""
    preview = None
    with visit.keeping_form():
        export = await visit.client.backend.blocking(partial(_read, visit.form))
        load = partial(
            visit.directory.load,
            export.users.values(),
            export.departments.values(),
            deactivate_missing="deactivate_missing" in visit.form,
        )
        report = await load(dry_run=True)
        seal = digest([report, *map(visit.typed, _OPTIONS)])
        if visit.typed("import") == seal:
            return visit.redirect("/people", _outcome(await load()))
        preview = {
            "report": report,
            "warnings": [*export.warnings, *report.warnings],
            "people": list(export.users.values())[:5],
            "locks_out": await _locks_out(visit, export, report),
            "seal": seal,
        }
        if "import" in visit.form:
            raise Conflict(
                _("the result has changed since the preview; read this one, then import")
            )
    return await visit.render("set_up/import.html", preview=preview, most=MAX_MEGABYTES)


def _read(form: dict[str, str]) -> "HrExport":
    from ecluse.files.hr_export import HrExport  # Slow to import.

    try:
        content = urlsafe_b64decode(form.get("file", "").encode())
    except binascii.Error:
        raise Invalid(_("the file did not arrive whole; send it again")) from None
    if len(content) > MAX_MEGABYTES * 10**6:
        form.pop("file")
        raise TooLarge(_("the file is too large for this page; use `ecluse directory import`"))
    lines = (line.partition("=") for line in form.get("columns", "").split("\n") if line.strip())
    columns = {heading.strip(): field.strip() for heading, equals, field in lines}
    suffix = "".join(filter(str.isalnum, Path(form.get("file_name", "")).suffix))[:10]
    with TemporaryDirectory() as folder:
        (path := Path(folder, f"export.{suffix}")).write_bytes(content)
        encoding = "cp1252" if form.get("encoding") == "cp1252" else "utf-8"
        dates = form.get("dates") if form.get("dates") in ("dmy", "mdy") else None
        return HrExport(path, encoding, columns, dates=dates)


async def _locks_out(visit: Visit, export: "HrExport", report: ImportReport) -> bool:
    """Whether it takes the last administrator away."""
    now = {
        one.id: dict(one) for one in await visit.read(directory.holders, ADMIN_ROLE) if one.active
    }
    leaving = set(report.missing) if "deactivate_missing" in visit.form else set()
    then: list[dict[str, Any]] = [
        now.get(id, {}) | export.users.get(id, {}) for id in {*now, *export.users} - leaving
    ]
    stays = (ADMIN_ROLE in one.get("roles", ()) and one.get("active", True) for one in then)
    return bool(now) and not any(stays)


def _outcome(report: ImportReport) -> str:
    return _(
        "Imported. People added: {created}. People changed: {updated}.",
        created=number(report.users.created),
        updated=number(report.users.updated),
    )
