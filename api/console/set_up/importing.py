"""Importing an HR export, with a preview first."""

import binascii
import re
from base64 import urlsafe_b64decode
from contextlib import suppress
from contextvars import copy_context
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import TYPE_CHECKING, Any

from fastapi import APIRouter, Response

from ecluse.api.console.access import Administrator, Editor
from ecluse.api.console.set_up.consequences import worded
from ecluse.api.console.visit import Visit
from ecluse.approvals.store.directory import version_of
from ecluse.approvals.store.importing import ImportReport
from ecluse.db.idempotency import digest
from ecluse.errors import Conflict, Invalid, TooLarge
from ecluse.language.formats import number
from ecluse.language.texts import N_, _
from ecluse.operations.approvals.tenant import based_on

if TYPE_CHECKING:
    from ecluse.files.hr_export import HrExport

router = APIRouter()

# The preview's form carries the file on in base64, within the limit of a request's body.
MAX_MEGABYTES = 10
# The form's lists, each named as the command's option is: its label, and its choices.
_LISTS = {
    "encoding": (N_("Encoding"), {"utf-8": "UTF-8", "cp1252": "Windows-1252", "utf-16": "UTF-16"}),
    "dates": (
        N_("Dates"),
        {"": N_("From the file"), "dmy": N_("Day first"), "mdy": N_("Month first")},
    ),
    "delimiter": (
        N_("Separator"),
        {
            "": N_("From the file"),
            ",": N_("Comma"),
            ";": N_("Semicolon"),
            "\t": N_("Tab"),
            "|": "|",
        },
    ),
}
_TEXTS = {"column": N_("Columns"), "range": N_("Range")}
_OPTIONS = ("columns", "range", *_LISTS, "deactivate_missing")
_COMMANDS_OPTION = re.compile(
    r"--(column|range|encoding|dates|delimiter)( '.*?'| utf-16| cp1252| dmy| mdy)?"
)


@router.get("/import")
async def import_page(visit: Editor) -> Response:
    return await _page(visit, None)


@router.post("/import")
async def import_file(visit: Administrator) -> Response:
    """Preview a file, or import it if that preview is what the form has accepted."""
    preview = None
    with visit.keeping_form():
        export = await visit.client.backend.blocking(partial(copy_context().run, _read, visit.form))
        entries = export.users.values(), export.departments.values()
        lists_everyone = "deactivate_missing" in visit.form
        options = digest([*map(visit.form.get, _OPTIONS)])
        shown_options, _slash, shown = visit.form.get("import", "").partition("/")
        if shown_options == options:
            with suppress(Conflict):  # The new preview is shown instead.
                directory = based_on(visit.directory, shown)
                done = await directory.load(*entries, deactivate_missing=lists_everyone)
                return visit.redirect("/people", _outcome(done))
        report = await visit.directory.load(
            *entries, deactivate_missing=lists_everyone, dry_run=True
        )
        preview = {
            "report": report,
            "warnings": [*export.warnings, *await worded(visit, report.faults)],
            "people": list(export.users.values())[:5],
            "new_names": {id: one.get("name") for id, one in export.users.items()},
            "seal": f"{options}/{version_of(report)}",
        }
        if "import" in visit.form:
            raise Conflict(
                _("the result has changed since the preview; read this one, then import")
            )
    return await _page(visit, preview)


async def _page(visit: Visit, preview: dict[str, Any] | None) -> Response:
    return await visit.render(
        "set_up/import.html", preview=preview, most=MAX_MEGABYTES, lists=_LISTS
    )


def _read(form: dict[str, str]) -> "HrExport":
    from ecluse.files.hr_export import HrExport  # Slow to import.

    try:
        content = urlsafe_b64decode(form.get("file", "").encode())
    except binascii.Error:
        raise Invalid(_("the file did not arrive whole; send it again")) from None
    if len(content) > MAX_MEGABYTES * 10**6:
        form.pop("file")
        raise TooLarge(_("the file is too large for this page; use “ecluse directory import”"))
    lines = (line.partition("=") for line in form.get("columns", "").split("\n") if line.strip())
    columns = {heading.strip(): field.strip() for heading, equals, field in lines}
    suffix = "".join(filter(str.isalnum, Path(form.get("file_name", "")).suffix))[:10]
    with TemporaryDirectory() as folder:
        (path := Path(folder, f"export.{suffix}")).write_bytes(content)
        chosen = {name: form[name] for name in _LISTS if form.get(name) in _LISTS[name][1]}
        try:
            encoding, cells = chosen.pop("encoding", "utf-8"), form.get("range", "").strip()
            return HrExport(path, encoding, columns, cell_range=cells, **chosen)
        except Invalid as error:
            advice = _COMMANDS_OPTION.sub(_as_field, str(error))
            raise type(error)(advice.replace("\n  ", "\n• ")) from None


def _as_field(option: re.Match[str]) -> str:
    """The reader's advice names the command's options, which are this form's fields."""
    label, choices = _LISTS.get(option[1]) or (_TEXTS[option[1]], {})
    if not (value := (option[2] or "").strip()):
        return _("“{text}”", text=_(label))
    value = _(choices[value]) if value in choices else value
    return _("{value} under “{field}”", value=value, field=_(label))


def _outcome(report: ImportReport) -> str:
    return _(
        "Imported. People added: {created}. People changed: {updated}.",
        created=number(report.users.created),
        updated=number(report.users.updated),
    )
