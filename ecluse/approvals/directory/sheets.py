"""A CSV or xlsx file as rows of text."""

import codecs
import csv
import re
import unicodedata
import zipfile
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import date, time
from itertools import islice
from pathlib import Path
from typing import Any, TextIO

from ecluse.errors import Invalid, TooLarge

MAX_FILE_BYTES = 100 * 2**20
_MAX_CELLS = 10_000_000
HEADER_WITHIN = 50
DELIMITERS = ",;\t|"
TOTAL = re.compile(r"(?i)(grand |sub)?totals?(?: ?:| |$)")
_OTHER_ENCODING = (
    "save it as CSV UTF-8 or xlsx, "
    "or name its encoding, as in --encoding cp1252 or --encoding utf-16"
)

Rows = list[list[str]]


@dataclass(frozen=True, slots=True)
class Sheet:
    name: str  # empty for a CSV file
    rows: Rows
    header: int  # its index in `rows`


def read_sheets(path: Path, encoding: str, is_header: Callable[[list[str]], bool]) -> list[Sheet]:
    """The sheets that have a header, which may come under a title."""

    def header_of(rows: Iterator[list[str]]) -> int | None:
        first = enumerate(islice(rows, HEADER_WITHIN))
        return next((index for index, row in first if is_header(row)), None)

    _check_size(path.stat().st_size)
    if path.suffix.lower() in (".xlsx", ".xlsm"):
        found = ((name, rows, header_of(iter(rows))) for name, rows in _workbook(path))
        return [Sheet(name, rows, header) for name, rows, header in found if header is not None]
    with open_text(path, encoding, _OTHER_ENCODING) as file:
        lines = file.readlines()
    for delimiter in DELIMITERS:
        if (header := header_of(csv_rows(lines, delimiter, strict=False))) is not None:
            return [Sheet("", list(csv_rows(lines, delimiter, strict=True)), header)]
    return []


def _check_size(size: int) -> None:
    if size > MAX_FILE_BYTES:
        raise TooLarge(f"the file holds over {MAX_FILE_BYTES:,} bytes; split it")


@contextmanager
def open_text(path: Path, encoding: str, fix: str) -> Iterator[TextIO]:
    """`fix` is what to do about a file in another encoding."""
    try:
        is_utf8 = codecs.lookup(encoding).name == "utf-8"
        with path.open(encoding="utf-8-sig" if is_utf8 else encoding) as file:
            yield file
    except (UnicodeError, LookupError) as error:
        raise Invalid(f"the file cannot be read as {encoding} ({error}); {fix}") from None


def csv_rows(lines: Iterable[str], delimiter: str, strict: bool) -> Iterator[list[str]]:
    number = 1
    try:
        for row in csv.reader(lines, delimiter=delimiter, skipinitialspace=True, strict=strict):
            # ="007" is how exports keep a spreadsheet from dropping zeros.
            yield [re.sub(r'^="(.*)"$', r"\1", _tidy(cell)) for cell in row]
            number += 1
    except csv.Error as error:
        if strict:
            raise Invalid(f"row {number}: {error}; check its quotation marks") from None


def _workbook(path: Path) -> Iterator[tuple[str, Rows]]:
    from openpyxl import load_workbook  # type: ignore[import-untyped]

    try:
        with zipfile.ZipFile(path) as archive:
            _check_size(sum(entry.file_size for entry in archive.infolist()))
        book = load_workbook(path)
    except (zipfile.BadZipFile, KeyError, ValueError, SyntaxError) as error:
        raise Invalid(f"this is not an xlsx workbook ({error}); save it again as xlsx") from None
    values = None
    for sheet in book.worksheets:
        if sheet.sheet_state != "visible":
            continue
        if sheet.max_row * sheet.max_column > _MAX_CELLS:
            raise TooLarge(f"sheet {sheet.title!r} spans over {_MAX_CELLS:,} cells; trim it")
        rows = []
        for cells in sheet.iter_rows():
            if any(cell.data_type == "f" for cell in cells):
                values = values or load_workbook(path, data_only=True)
            computed = values[sheet.title] if values else None
            rows.append([_cell_text(cell, computed) for cell in cells])
        for merged in sheet.merged_cells.ranges:  # A cell that spans rows speaks for each.
            for row in rows[merged.min_row : merged.max_row]:
                row[merged.min_col - 1] = rows[merged.min_row - 1][merged.min_col - 1]
        yield sheet.title, rows


def _cell_text(cell: Any, computed: Any) -> str:
    """What the cell shows. One that holds no usable value reads as a spreadsheet's error."""
    value = cell.value
    if cell.data_type == "f":
        result = computed[cell.coordinate]
        if (value := result.value) is None and result.data_type == "n":
            return "#UNCALCULATED!"
    if isinstance(value, date | time):
        return "#DATE!"
    if isinstance(value, int | float) and not isinstance(value, bool):
        if abs(value) >= 1e15:  # Excel has already rounded it.
            return "#ROUNDED!"
        if value == int(value):
            zeros = cell.number_format if re.fullmatch("0+", cell.number_format) else ""
            return str(int(value)).zfill(len(zeros))
    return "" if value is None else _tidy(str(value))


def _tidy(text: str) -> str:
    """macOS writes an accent as a character of its own, which would make another id."""
    return unicodedata.normalize("NFC", text).strip()
