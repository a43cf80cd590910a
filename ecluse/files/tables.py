"""A CSV file, or each sheet of a workbook, as a header and the rows under it."""

import re
import unicodedata
from collections import Counter
from collections.abc import Callable, Container, Iterator
from dataclasses import dataclass, field
from functools import cached_property, partial
from itertools import islice
from pathlib import Path

from ecluse.errors import Invalid, TooLarge
from ecluse.files import csv_file
from ecluse.files.cells import Row, Rows
from ecluse.files.ranges import CellRange
from ecluse.language.faults import suggestion
from ecluse.language.texts import N_, _

WORKBOOKS = (".xlsx", ".xlsm")
TOTAL = re.compile(r"(?i)(grand |sub-?|sous-)?tota(ls?|ux)( général)?(?: ?:| |$)")
_UNHEADED = N_("{place}: {text!r} has no heading, so its column was left out")
_QUOTED_CHARS = 60
_MOST_WARNINGS = 100


@dataclass(frozen=True)
class Table:
    """A header and its rows, which can be read many times and are never all in memory."""

    sheet: str | None
    delimiter: str | None
    header_line: int
    header: list[str]
    all_rows: Rows
    # What was left out, which grows as the rows are read.
    warnings: dict[str, None] = field(default_factory=dict)

    def rows(self) -> Iterator[Row]:
        """Yield the rows under the header that hold more than a note beside the table."""
        unwarned = {index for index, heading in enumerate(self.header) if not heading}
        has_unheaded = bool(unwarned)
        for line, row in self.all_rows():
            if not any(row) or line == self.header_line:
                continue
            if line < self.header_line:
                self._warn(line, N_("{place} was left out, as a title above the header"))
            elif row == self.header:
                self._warn(line, N_("{place} was left out, as it repeats the header"))
            elif not has_unheaded:
                yield line, row
            else:
                filled = {index for index, text in enumerate(row) if text}
                for index in sorted(filled & unwarned):
                    self._warn(line, _UNHEADED, text=row[index][:_QUOTED_CHARS])
                unwarned -= filled
                if not filled <= self.margins:
                    yield line, row

    @cached_property
    def margins(self) -> set[int]:
        """The columns where people write notes: an empty heading parts them from the table."""
        padded = ["", *self.header, ""]
        return {index for index in range(len(self.header)) if not any(padded[index : index + 3])}

    def place(self, line: int, column: int | None = None) -> str:
        """Where a row or a cell is, for a message."""
        form = N_("sheet {sheet!r}, row {line}") if self.sheet else N_("line {line}")
        row = _(form, sheet=self.sheet, line=line)
        if column is None:
            return row
        return _("{row}, column {heading!r}", row=row, heading=self.header[column])

    def _warn(self, line: int, warning: str, **values: str) -> None:
        if len(self.warnings) < _MOST_WARNINGS:
            self.warnings[_(warning, place=self.place(line), **values)] = None


def read_tables(
    path: Path,
    encoding: str,
    delimiter: str | None,
    headings: Container[str],
    is_workbook: bool,
    within: CellRange,
    most_rows: int | None = None,
) -> list[Table]:
    """Return a file's tables. The expected `headings`, in `plain` form, help to find a header."""

    def known(row: list[str]) -> int:
        return len({name for name in map(plain, row) if name in headings})

    def check_height(height: int) -> None:
        if most_rows and height > most_rows + csv_file.HEADER_WITHIN:
            raise TooLarge(_("the file has over {most:,} rows; split it", most=most_rows))

    if not path.is_file():
        raise Invalid(f"{path} is read twice, which a pipe cannot be; save it to a file")
    sheets: list[tuple[str | None, Rows]]
    if is_workbook:
        sheets = [*_sheets(path, within, check_height).items()]
    else:
        _refuse_spreadsheet(path)
        delimiter = delimiter or csv_file.find_delimiter(path, encoding, known)
        rows = partial(csv_file.read_rows, path, encoding, delimiter, within)
        if most_rows:
            for height, _row in enumerate((row for _line, row in rows() if any(row)), 1):
                check_height(height)
        sheets = [(None, rows)]
    found = ((name, _header(rows, known), rows) for name, rows in sheets)
    tables = [Table(name, delimiter, *header, rows) for name, header, rows in found if header]
    if not tables and within != CellRange(within.sheet):
        raise Invalid(_("--range: those cells are empty"))
    return tables


def _refuse_spreadsheet(path: Path) -> None:
    """An xls or an ods file would otherwise be blamed on its encoding."""
    with path.open("rb") as file:
        if file.read(4) in (b"PK\x03\x04", b"\xd0\xcf\x11\xe0"):
            raise Invalid(_("this is not a CSV file; open it, and save it as xlsx or CSV"))


def _sheets(path: Path, within: CellRange, check_height: Callable[[int], None]) -> dict[str, Rows]:
    from ecluse.files.workbook import read_sheets  # Slow to import.

    sheets = read_sheets(path, within, check_height)
    if (name := within.sheet) is None:
        return sheets
    if name not in sheets:
        fix = suggestion(name, sheets)
        raise Invalid(_("no sheet is named {sheet!r}; {fix}", sheet=name, fix=fix))
    return {name: sheets[name]}


def plain(heading: str) -> str:
    """A heading without its case, accents and spacing, or a remark such as `[Required]`."""
    bare = re.sub(r"(?<=.)\[[^\]]*\]\s*$", "", heading).replace("#", "no")
    return "".join(c for c in unicodedata.normalize("NFKD", bare).casefold() if c.isalnum())


def _header(rows: Rows, known: Callable[[list[str]], int]) -> Row | None:
    top, room = [], csv_file.MAX_ROW_CHARS
    for line, row in islice(rows(), csv_file.HEADER_WITHIN):
        top += [(line, row)] * any(row)
        if (room := room - len(row) - sum(map(len, row))) < 0:
            break
    if not top:
        return None
    if known((best := max(top, key=lambda numbered: known(numbered[1])))[1]):
        return best
    # A title fills the first cell alone, as the header of a single column does too.
    widths = Counter(len(row) for _, row in top)
    is_wide = max(widths, key=lambda width: (widths[width], width)) > 1
    return next(((line, row) for line, row in top if is_wide and any(row[1:])), top[0])
