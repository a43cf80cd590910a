"""The rows of an xlsx workbook."""

import re
import zipfile
from collections.abc import Iterator
from datetime import date, datetime, time, timedelta
from decimal import Decimal
from io import BytesIO
from pathlib import Path
from typing import Any

from pydantic_core import to_jsonable_python

from ecluse.errors import Invalid, TooLarge
from ecluse.files.cells import Lost, Moment, Number, Row
from ecluse.language.texts import _

MAX_FILE_BYTES = 100 * 2**20
_MAX_CELLS = 10_000_000


def check_size(size: int) -> None:
    """For a file that is held in memory."""
    if size > MAX_FILE_BYTES:
        raise TooLarge(_("the file holds over {most:,} bytes; split it", most=MAX_FILE_BYTES))


def read_sheets(path: Path) -> Iterator[tuple[str, list[Row]]]:
    """The name and the rows of each visible sheet."""
    from openpyxl import load_workbook  # type: ignore[import-untyped]

    try:
        with zipfile.ZipFile(path) as archive:
            check_size(sum(entry.file_size for entry in archive.infolist()))
        book = load_workbook(BytesIO(path.read_bytes()))  # Given a name, it minds the extension.
    except (zipfile.BadZipFile, KeyError, ValueError, SyntaxError, OSError) as error:
        raise Invalid(_("this is not an xlsx workbook; save it again as xlsx")) from error
    values = None
    for sheet in book.worksheets:
        if sheet.sheet_state != "visible":
            continue
        if sheet.max_row * sheet.max_column > _MAX_CELLS:
            raise TooLarge(
                _(
                    "sheet {sheet!r} spans over {most:,} cells; trim it",
                    sheet=sheet.title,
                    most=_MAX_CELLS,
                )
            )
        rows = []
        for cells in sheet.iter_rows():
            if any(cell.data_type == "f" for cell in cells):
                values = values or load_workbook(BytesIO(path.read_bytes()), data_only=True)
            computed = values[sheet.title] if values else None
            rows.append([_text(cell, computed) for cell in cells])
        for merged in sheet.merged_cells.ranges:  # A cell that spans rows speaks for each.
            for row in rows[merged.min_row : merged.max_row]:
                row[merged.min_col - 1] = rows[merged.min_row - 1][merged.min_col - 1]
        yield sheet.title, list(enumerate(rows, 1))


def _text(cell: Any, computed: Any) -> str:
    if cell.data_type == "f":
        cell = computed[cell.coordinate]
        if cell.value is None and cell.data_type == "n":
            return Lost("#UNCALCULATED!")
    match value := cell.value:
        case None:
            return ""
        case bool():
            return str(value).upper()
        case int() | float():
            return _number(value, cell.number_format)
        case datetime() if value.time() == time():
            return Moment(value.date().isoformat())
        case date() | time():
            return Moment(value.isoformat())
        case timedelta():
            return Moment(to_jsonable_python(value))
    return Lost(value) if cell.data_type == "e" else str(value).strip()


def _number(value: float, number_format: str) -> str:
    """A spreadsheet keeps 15 digits: more are noise, or it has already rounded them."""
    if abs(value) >= 1e15:
        return Lost("#ROUNDED!")
    zeros = number_format if re.fullmatch("0+", number_format) else ""
    return Number(f"{Decimal(f'{value:.15g}'):f}".zfill(len(zeros)))
