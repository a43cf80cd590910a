"""People and departments, from a file as HR systems and spreadsheets export it."""

import re
import unicodedata
from collections.abc import Mapping
from decimal import Decimal
from pathlib import Path
from typing import Any

from ecluse.approvals.directory.org import Department
from ecluse.approvals.store.importing import MAX_IMPORT, ImportedPerson
from ecluse.errors import Invalid, checked, path
from ecluse.files.archive import check_size
from ecluse.files.cells import Lost, Moment
from ecluse.files.columns import Notation, Unreadable
from ecluse.files.headings import check_named
from ecluse.files.hr_headings import ATTRIBUTE, STATUS_FIELDS, Headings
from ecluse.files.hr_status import MOST_CODES, has_left, is_active, is_status, names_leavers
from ecluse.files.notations import decimal_marks, number_readings
from ecluse.files.ranges import CellRange
from ecluse.files.tables import TOTAL, WORKBOOKS, Table, plain, read_tables
from ecluse.language.faults import worded
from ecluse.language.texts import N_, _, either, placed

_IDS = ("id", "manager", "department", "head")
_NAMES = ("id", "name", "first_name", "last_name")
_REFERS_TO = {"manager": "person", "head": "person", "department": "department", "roles": "role"}
# How databases and their reports write an empty cell. Null is a surname too.
_NOTHING = {"NULL", "null", "\\N", "N/A", "n/a", "None", "-", "\N{EN DASH}", "\N{EM DASH}"}
_DAMAGED = re.compile(r"#(N/A|[A-Z/0]+[!?])")
_SCIENTIFIC = re.compile(r"\d[.,]\d+E\+\d+")
_LANGUAGES = {
    **dict.fromkeys(("en", "english", "anglais"), "en"),
    **dict.fromkeys(("fr", "french", "français", "francais"), "fr"),
}
_FAULTS_SHOWN = 20


class _Fault(Exception):
    """What is wrong in a row. `column` is a field, an index, or None for the whole row."""

    def __init__(self, column: str | int | None, problem: str) -> None:
        self.column, self.problem = column, problem


class HrExport:
    """Reads a file into `users`, `departments` and `warnings`, or raises `Invalid`.

    `columns` gives the field of some headings, or nothing to leave one out.
    """

    def __init__(
        self,
        path: Path,
        encoding: str,
        columns: Mapping[str, str],
        delimiter: str | None = None,
        dates: str | None = None,
        cell_range: str | None = None,
    ) -> None:
        self.users: dict[str, dict[str, Any]] = {}
        self.departments: dict[str, dict[str, Any]] = {}
        self.warnings: list[str] = []
        self._headings, self._dates = Headings(columns), dates
        self._faults: list[str] = []
        self._fixes: dict[str, None] = {}
        self._places: dict[tuple[str, str], str] = {}
        # By the kind and the id that a cell refers to, the first place where one does.
        self._references: dict[tuple[str, str], str] = {}
        check_size(path.stat().st_size)
        is_workbook = path.suffix.lower() in WORKBOOKS
        within = CellRange.parse(cell_range)
        tables = read_tables(
            path, encoding, delimiter, self._headings.known, is_workbook, within, MAX_IMPORT
        )
        if cell_range and len(tables) > 1:
            problem = N_("--range: several sheets have cells there; name one, as in {example}")
            example = f"{tables[0].sheet}!{cell_range}"
            raise Invalid(_(problem, example=example))
        check_named(columns, [heading for table in tables for heading in table.header])
        for table in tables:
            self._read(table)
        self._check_spellings()
        if self._faults:
            more = len(self._faults) - _FAULTS_SHOWN
            lines = self._faults[:_FAULTS_SHOWN] + [_("and {count} more", count=more)] * (more > 0)
            raise Invalid("\n  ".join([_("nothing was imported:"), *lines, *self._fixes]))
        if not (self.users or self.departments):
            raise Invalid(
                _(
                    "found no rows under a header such as id,name,email,manager,department,roles; "
                    "for other headings, say --column 'Staff no=id'"
                )
            )

    def _read(self, table: Table) -> None:
        columns = self._headings.columns(table)
        if not ({"department", "head"} <= columns.keys() or ("id" in columns and len(columns) > 1)):
            self.warnings.append(
                _("sheet {sheet!r} lists no people, and was left out", sheet=table.sheet)
            )
            return
        lists_departments = "head" in columns and not {"id", "department"} <= columns.keys()
        # By column, the values of those who stay: enough to tell whether they are a few codes.
        unread = {index: set[str]() for index in self._unread(table, columns)}
        single = {field: found[0] for field, found in columns.items() if field not in STATUS_FIELDS}
        dates = Notation.of_dates(self._dates, table, columns.get("left_on", ()))
        marks = {
            field: _decimal_marks(table, n) for field, n in single.items() if ATTRIBUTE in field
        }
        for line, given in table.rows():
            row = given + [""] * (len(table.header) - len(given))
            try:
                cells = {field: _text(field, row[index]) for field, index in single.items()}
                _check_shape(row, table, cells)
                if lists_departments:
                    self._add_department(cells, table.place(line))
                else:
                    active = _status(row, columns, dates)
                    status = {} if active is None else {"active": active}
                    self._add_person(cells, _extras(cells, marks) | status, table.place(line))
                    for index, values in unread.items():
                        if active is not False and row[index] and len(values) <= MOST_CODES:
                            values.add(row[index])
            except _Fault as fault:
                at = single.get(fault.column) if isinstance(fault.column, str) else fault.column
                self._faults.append(placed(table.place(line, at), fault.problem))
                if at is not None and fault.column != "id":
                    fix = _(
                        "to leave a column out, say --column '{heading}='",
                        heading=table.header[at],
                    )
                    self._fixes[fix] = None
            else:
                for field, kind in _REFERS_TO.items():
                    text = cells.get(field, "")
                    for id in _split(text) if field == "roles" else filter(None, [text]):
                        if (kind, id) not in self._references:
                            self._references[kind, id] = table.place(line, single[field])
        self.warnings += table.warnings
        for index, values in unread.items():
            self._check_unread(
                table.header[index], values, bool({"active", "inactive"} & {*columns})
            )

    def _unread(self, table: Table, columns: dict[str, list[int]]) -> list[int]:
        """The columns that neither fill a field nor were left out on purpose."""
        read = {index for indexes in columns.values() for index in indexes}
        unread = [
            index
            for index, heading in enumerate(table.header)
            if index not in read and plain(heading) not in self._headings.named
        ]
        if names := ", ".join(filter(None, (table.header[index] for index in unread))):
            self.warnings.append(_("these columns were not read: {names}", names=names))
        return unread

    def _check_unread(self, heading: str, values: set[str], has_status: bool) -> None:
        """Refuse an unread column that may say who has left. `values` are of those who stay."""
        if names_leavers(heading, values) or (values and not has_status and is_status(heading)):
            self._faults.append(
                _(
                    "column {heading!r} may say who has left; say --column '{heading}=active', "
                    "'{heading}=inactive' or '{heading}=left_on', or '{heading}=' to leave it out",
                    heading=heading,
                )
            )

    def _add_person(self, cells: dict[str, str], more: dict[str, Any], place: str) -> None:
        person: dict[str, Any] = {
            field: cells[field] or None
            for field in ("id", "name", "email", "manager", "department", "calendar")
            if field in cells
        }
        if "name" not in cells and (parts := cells.keys() & {"first_name", "last_name"}):
            person["name"] = " ".join(cells[part] for part in sorted(parts)).strip() or None
        if "roles" in cells:
            person["roles"] = _split(cells["roles"])
        person |= more
        self.users[self._claim(ImportedPerson, person, place)] = person
        for column, field in (("head", "head"), ("department_name", "name")):
            if (id := cells.get("department")) and (value := cells.get(column)):
                earlier = self.departments.setdefault(id, {"id": id}).setdefault(field, value)
                if earlier != value:
                    problem = N_("{value!r}, but an earlier row has {earlier!r} for {id!r}")
                    raise _Fault(column, _(problem, value=value, earlier=earlier, id=id))

    def _add_department(self, cells: dict[str, str], place: str) -> None:
        department = {
            "id": cells.get("id") or cells.get("department"),
            "head": cells["head"] or None,
        }
        for column in filter(cells.__contains__, ("last_name", "name", "department_name")):
            department["name"] = cells[column] or None
        self.departments[self._claim(Department, department, place)] = department

    def _claim(
        self, kind: type[ImportedPerson | Department], entry: dict[str, Any], place: str
    ) -> str:
        if not entry["id"]:
            raise _Fault("id", _("the id is empty; fill it in, or name another with --column"))
        try:
            id = checked(kind, entry).id
        except Invalid as error:
            fault = error.faults[0]
            raise _Fault(path(fault.loc).partition("[")[0], worded(fault)) from None
        if (first := self._places.setdefault((kind.__name__, id), place)) != place:
            raise _Fault("id", _("{id!r} is also on {first}; keep one of them", id=id, first=first))
        return id

    def _check_spellings(self) -> None:
        """Ids are compared exactly, so two that differ only as slips do would part silently."""
        spellings = {("person", _blurred(id)): id for id in self.users}
        for (kind, id), place in self._references.items():
            if kind == "person" and re.search("[@ ]", id) and (kind, _blurred(id)) not in spellings:
                continue  # An address or a name, in which case does not matter.
            first = spellings.setdefault((kind, _blurred(id)), id)
            if first != id and not (kind == "person" and id in self.users):
                problem = N_(
                    "{id!r} is also written {first!r}; write them alike, "
                    "and format ids as text so that they keep their zeros"
                )
                self._faults.append(placed(place, _(problem, id=id, first=first)))


def _check_shape(row: list[str], table: Table, cells: dict[str, str]) -> None:
    if any(row[len(table.header) :]):
        problem = _("it has more cells than the header; quote any value with a separator")
        raise _Fault(None, problem)
    first, *others = (text for index, text in enumerate(row) if text and index not in table.margins)
    is_note = not others and (" " in first or not plain(first))
    # Total Rewards may be a department's name, but it is nobody's id.
    if is_note or TOTAL.fullmatch(first) or TOTAL.match(cells.get("id", "")):
        raise _Fault(None, _("{text!r} looks like a note or a total; remove the row", text=first))


def _text(field: str, cell: str) -> str:
    is_rounded = field in _IDS and _SCIENTIFIC.fullmatch(cell)
    if isinstance(cell, Lost | Moment) or _DAMAGED.fullmatch(cell) or is_rounded:
        raise _Fault(
            field, _("the spreadsheet lost this value ({cell}); enter it as text", cell=cell)
        )
    if cell in _NOTHING and field not in _NAMES:
        return ""
    # macOS writes an accent as a character of its own, which would make another id.
    return unicodedata.normalize("NFC", cell)


def _status(row: list[str], columns: dict[str, list[int]], dates: Notation) -> bool | None:
    """Return whether a row's person is active, or None if it does not say.

    A leaving date counts only where no status does, since a person may have come back.
    """
    said: set[bool | None] = set()
    for field in STATUS_FIELDS:
        for index in columns.get(field, ()):
            try:
                if not (text := row[index]):
                    continue
                if field != "left_on":
                    said.add(is_active(text, is_negated=field == "inactive"))
                elif said <= {None} and text not in _NOTHING and has_left(text, dates):
                    said.add(False)
            except Unreadable as error:
                raise _Fault(index, str(error)) from None
    return False if False in said else True if True in said else None


def _extras(cells: dict[str, str], marks: dict[str, set[str]]) -> dict[str, Any]:
    """A person's language and attributes, as far as the file has columns for them."""
    extras: dict[str, Any] = {}
    if "language" in cells:
        extras["language"] = _LANGUAGES.get(re.split(r"[-_ ]", cells["language"].casefold())[0])
    if marks:
        extras["attributes"] = {
            field.removeprefix(ATTRIBUTE): _attribute(field, cells[field], proved)
            if cells[field]
            else None
            for field, proved in marks.items()
        }
    return extras


def _decimal_marks(table: Table, index: int) -> set[str]:
    cells = (row[index] for _line, row in table.rows() if index < len(row))
    return decimal_marks(cells, table.delimiter)


def _attribute(field: str, text: str, marks: set[str]) -> str | Decimal:
    """A number, unless it begins with a zero as codes do."""
    readings = {} if re.match(r"0\d", text) else number_readings(text)
    if len(values := set(readings.values())) > 1:
        if len(marks) != 1:
            problem = N_("{text} may be {values}; leave out thousands' marks")
            raise _Fault(field, _(problem, text=text, values=either(readings.values())))
        values = {readings[mark] for mark in marks}
    return Decimal(values.pop()) if values else text


def _blurred(id: str) -> str:
    return unicodedata.normalize("NFKC", id).casefold().lstrip("0").rstrip(".")


def _split(roles: str) -> list[str]:
    return [role.strip() for role in re.split(r"[,;|\n]", roles) if role.strip()]
