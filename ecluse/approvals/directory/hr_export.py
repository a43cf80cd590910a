"""People and departments, from a file as HR systems and spreadsheets export it."""

import re
import unicodedata
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from ecluse.approvals.directory.org import Department, Person
from ecluse.approvals.directory.sheets import TOTAL, Sheet, read_sheets
from ecluse.errors import Invalid, checked, suggest

# Each field's headings. Where a file has several, the earliest here is used.
HEADINGS = {
    "id": "id employeeid userid personid workerid staffid employeenumber employeeno matricule",
    "name": "name fullname displayname employeename",
    "first_name": "firstname givenname",
    "last_name": "lastname surname familyname",
    "email": "email workemail emailaddress mail",
    "manager": "managerid supervisorid manageremployeeid manager reportsto supervisor",
    "department": "departmentid departmentcode department dept",
    "department_name": "departmentname",
    "head": "headid departmentheadid head departmenthead",
    "roles": "roles role",
    "active": "active isactive status employmentstatus",
}
_ACTIVE = {
    **dict.fromkeys(("true", "yes", "y", "1", "active", "oui", "vrai"), True),
    **dict.fromkeys(("false", "no", "n", "0", "inactive", "terminated", "non", "faux"), False),
}
_IDS = ("id", "manager", "department", "head")
_REFERS_TO = {"manager": "person", "head": "person", "department": "department", "roles": "role"}
_DAMAGED = re.compile(r"#(N/A|[A-Z/0]+[!?])")
_SCIENTIFIC = re.compile(r"\d[.,]\d+E\+\d+")
_FAULTS_SHOWN = 20


class _Fault(Exception):
    def __init__(self, field: str, problem: str) -> None:
        self.field, self.problem = field, problem


class HrExport:
    """`columns` gives the field of headings that are not recognised. Raises `Invalid`."""

    def __init__(self, path: Path, encoding: str, columns: Mapping[str, str]) -> None:
        self.users: dict[str, dict[str, Any]] = {}
        self.departments: dict[str, dict[str, Any]] = {}
        self.ignored: list[str] = []
        self._faults: list[str] = []
        self._places: dict[tuple[str, str], str] = {}
        self._references: list[tuple[str, str, str]] = []
        self._known = {
            heading: (field, rank)
            for field, headings in HEADINGS.items()
            for rank, heading in enumerate(headings.split())
        }
        for heading, field in columns.items():
            if field not in HEADINGS:
                raise Invalid(f"--column: {field!r} is no field; {suggest(field, HEADINGS)}")
            self._known[_plain(heading)] = (field, -1)
        for sheet in read_sheets(path, encoding, self._is_header):
            self._read(sheet)
        self._check_spellings()
        if self._faults:
            more = len(self._faults) - _FAULTS_SHOWN
            lines = self._faults[:_FAULTS_SHOWN] + [f"and {more} more"] * (more > 0)
            raise Invalid("\n  ".join(["nothing was imported:", *lines]))
        if not (self.users or self.departments):
            raise Invalid(
                "found no rows under a header such as id,name,email,manager,department,roles; "
                "name other headings with --column 'Staff no=id'"
            )

    def _is_header(self, row: list[str]) -> bool:
        fields = {self._known[name][0] for name in map(_plain, row) if name in self._known}
        return {"department", "head"} <= fields or ("id" in fields and len(fields) > 1)

    def _columns(self, header: list[str]) -> dict[str, int]:
        names, columns = list(map(_plain, header)), dict[str, int]()
        known = [(self._known[name], n) for n, name in enumerate(names) if name in self._known]
        for (field, _), index in sorted(known):
            if columns.setdefault(field, index) == index and names.count(names[index]) > 1:
                raise Invalid(f"two columns are headed {header[index]!r}; rename or remove one")
        self.ignored += [h for n, h in enumerate(header) if h and n not in columns.values()]
        return columns

    def _read(self, sheet: Sheet) -> None:
        header = sheet.rows[sheet.header]
        columns = self._columns(header)
        lists_departments = "head" in columns and not {"id", "department"} <= columns.keys()
        for number, row in enumerate(sheet.rows[sheet.header + 1 :], sheet.header + 2):
            if not any(row) or row == header:
                continue
            place = f"sheet {sheet.name!r}, row {number}" if sheet.name else f"row {number}"
            cells = {field: row[n] if n < len(row) else "" for field, n in columns.items()}
            try:
                _check_shape(row, header, cells)
                (self._add_department if lists_departments else self._add_person)(cells, place)
            except _Fault as fault:
                column = (
                    f", column {header[columns[fault.field]]!r}" if fault.field in columns else ""
                )
                self._faults.append(f"{place}{column}: {fault.problem}")
            else:
                self._references += [
                    (kind, id, f"{place}, column {header[columns[field]]!r}")
                    for field, kind in _REFERS_TO.items()
                    if (text := cells.get(field))
                    for id in (_split(text) if field == "roles" else [text])
                ]

    def _add_person(self, cells: dict[str, str], place: str) -> None:
        person: dict[str, Any] = {
            field: cells[field] or None
            for field in ("id", "name", "email", "manager", "department")
            if field in cells
        }
        if "name" not in cells and (parts := cells.keys() & {"first_name", "last_name"}):
            person["name"] = " ".join(cells[part] for part in sorted(parts)).strip() or None
        if "roles" in cells:
            person["roles"] = _split(cells["roles"])
        if word := cells.get("active"):
            if word.casefold() not in _ACTIVE:
                raise _Fault("active", f"{word!r} is unclear; write active or inactive, yes or no")
            person["active"] = _ACTIVE[word.casefold()]
        self.users[self._claim(Person, person, place)] = person
        for column, field in (("head", "head"), ("department_name", "name")):
            if (id := cells.get("department")) and (value := cells.get(column)):
                earlier = self.departments.setdefault(id, {"id": id}).setdefault(field, value)
                if earlier != value:
                    raise _Fault(
                        column, f"{value!r}, but an earlier row has {earlier!r} for {id!r}"
                    )

    def _add_department(self, cells: dict[str, str], place: str) -> None:
        department = {
            "id": cells.get("id") or cells.get("department"),
            "head": cells["head"] or None,
        }
        for column in cells.keys() & {"name", "department_name"}:
            department["name"] = cells[column] or None
        self.departments[self._claim(Department, department, place)] = department

    def _claim(self, kind: type[Person | Department], entry: dict[str, Any], place: str) -> str:
        if not entry["id"]:
            raise _Fault("id", "the id is empty; fill it in, or remove the row")
        try:
            id = checked(kind, entry).id
        except Invalid as error:
            field, problem = error.details["errors"][0].values()
            raise _Fault(field.partition("[")[0], problem) from None
        if (first := self._places.setdefault((kind.__name__, id), place)) != place:
            raise _Fault("id", f"{id!r} is also on {first}; keep one of them")
        return id

    def _check_spellings(self) -> None:
        """Ids are compared exactly, so two that differ only as slips do would part silently."""
        spellings = {("person", _blurred(id)): id for id in self.users}
        for kind, id, place in self._references:
            first = spellings.setdefault((kind, _blurred(id)), id)
            if first != id and not (kind == "person" and id in self.users):
                self._faults.append(
                    f"{place}: {id!r} is also written {first!r}; write them alike, "
                    "and format ids as text so that they keep their zeros"
                )


def _check_shape(row: list[str], header: list[str], cells: dict[str, str]) -> None:
    if any(row[len(header) :]):
        raise _Fault("", "it has more cells than the header; quote any value with a separator")
    first = next(filter(None, row))
    is_note = sum(map(bool, row)) == 1 and (" " in first or not _plain(first))
    # Total Rewards may be a department's name, but it is nobody's id.
    if is_note or TOTAL.fullmatch(first) or TOTAL.match(cells.get("id", "")):
        raise _Fault("", f"{first!r} looks like a note or a total; remove the row")
    for field, text in cells.items():
        if _DAMAGED.fullmatch(text) or (field in _IDS and _SCIENTIFIC.fullmatch(text)):
            raise _Fault(field, f"the spreadsheet lost this value ({text}); enter it as text")


def _plain(heading: str) -> str:
    return "".join(c for c in unicodedata.normalize("NFKD", heading).casefold() if c.isalnum())


def _blurred(id: str) -> str:
    return unicodedata.normalize("NFKC", id).casefold().lstrip("0").rstrip(".")


def _split(roles: str) -> list[str]:
    return [role.strip() for role in re.split(r"[,;|\n]", roles) if role.strip()]
