"""The rows of an xlsx workbook of any shape, never all in memory.

Only what decides a cell's value is read. The libraries that load a whole workbook fail on an
unknown style or a pivot table, or allocate every cell between two that lie far apart.
"""

import posixpath
import sys
from collections.abc import Callable, Container, Iterator
from dataclasses import dataclass, field
from functools import cache, partial
from pathlib import Path
from string import digits
from zipfile import ZipFile

from openpyxl.styles.numbers import BUILTIN_FORMATS

from ecluse.errors import TooLarge
from ecluse.files.archive import Element, check_parts, check_size, open_archive, read_elements
from ecluse.files.cells import Row, Rows
from ecluse.files.ranges import CellRange, column_at
from ecluse.files.workbook_cells import CellReader, StoredCell, number_reader, plain_text
from ecluse.language.texts import _

_MAX_CELLS = 10_000_000
# Of styles, of a row's cells, and of a sheet's merged cells.
_MAX_ENTRIES = 500_000
_MAX_FORMAT_CHARS = 255
_MAX_TEXT_CHARS = 32_767
_MAX_TEXT_MEMORY = 150 * 2**20
_BOOK_ELEMENTS = frozenset({"sheet", "workbookPr", "calcPr"})
_SHEET_ELEMENTS = frozenset({"row", "c", "v", "t", "f", "mergeCell"})
_TRUE = ("1", "true")


def read_sheets(
    path: Path, within: CellRange, check_height: Callable[[int], None]
) -> dict[str, Rows]:
    """By name, the rows of each visible sheet. A sheet is not read until its rows are.

    `check_height` is told how many rows a sheet has so far, so that it can refuse one early.
    """
    with open_archive(path) as archive:
        [book] = _targets(archive, "", "officeDocument").values()
        worksheets = _targets(archive, book, "worksheet")
        styles, texts = (_targets(archive, book, kind) for kind in ("styles", "sharedStrings"))
        check_parts(archive, [book, *worksheets.values(), *styles.values(), *texts.values()])
        parts, options = {}, dict[str, str]()
        for name, _parent, attributes, _text in _entries(archive, book, _BOOK_ELEMENTS):
            id = next((id for key, id in attributes.items() if key.endswith(":id")), None)
            if name != "sheet":
                options |= attributes
            elif id in worksheets and attributes.get("state", "visible") == "visible":
                parts[attributes["name"]] = worksheets.pop(id)
        reader_of = cache(partial(number_reader, counts_from_1904=options.get("date1904") in _TRUE))
        cells = CellReader(
            [text for part in texts.values() for text in _shared_texts(archive, part)],
            [reader_of(one) for part in styles.values() for one in _number_formats(archive, part)],
            options.get("fullCalcOnLoad") in _TRUE,
        )
    return {
        name: _Sheet(path, name, part, cells, within, check_height).rows
        for name, part in parts.items()
    }


@dataclass
class _Sheet:
    path: Path
    name: str
    part: str
    cells: CellReader
    within: CellRange
    check_height: Callable[[int], None]
    # A first reading finds these, since a sheet lists its merged cells last.
    _width: int | None = None
    # By the row and column at which a merged cell begins, the row at which it ends.
    _merged: dict[tuple[int, int], int] = field(default_factory=dict)

    def rows(self) -> Iterator[Row]:
        """Yield the range's rows, all of one width. One empty row stands for any run of them."""
        columns, previous, size = self.within.columns, 0, 0
        # A cell that spans rows speaks for each. By column: its last row, and its text.
        spanning: dict[int, tuple[int, str]] = {}
        with open_archive(self.path) as archive:
            if self._width is None:
                self._width = self._survey(archive)
            for line, stored in self._stored_rows(archive):
                row = [""] * self._width
                for column, cell in stored.items():
                    row[column - columns.start] = self.cells.text(cell)
                for column, (last, text) in spanning.items():
                    if line <= last:
                        row[column - columns.start] = text
                for column in stored if self._merged else ():
                    if last := self._merged.get((line, column), 0):
                        spanning[column] = last, row[column - columns.start]
                check_size(size := size + sum(map(len, row)))  # A text may fill many cells.
                if line > previous + 1:
                    yield line - 1, [""] * self._width
                yield (previous := line), row

    def _survey(self, archive: ZipFile) -> int:
        """Return the width of the rows, or refuse a sheet that is too large."""
        width = 0
        for height, (_line, stored) in enumerate(self._stored_rows(archive), 1):
            width = max(width, max(stored) - self.within.columns.start + 1)
            self.check_height(height)
            if width * height > _MAX_CELLS:
                problem = _(
                    "sheet {sheet!r} spans over {most:,} cells; trim it, or say --range",
                    sheet=self.name,
                    most=_MAX_CELLS,
                )
                raise TooLarge(problem)
        return width

    def _stored_rows(self, archive: ZipFile) -> Iterator[tuple[int, dict[int, StoredCell]]]:
        """Each row's number and its cells by column, for the cells in range that hold something."""
        row: dict[int, StoredCell] = {}
        value: str | None = None
        line, column, has_formula = 0, -1, False
        for name, parent, attributes, text in read_elements(archive, self.part, _SHEET_ELEMENTS):
            if name == "c":
                place = attributes.get("r")
                column = column_at(place.rstrip(digits)) if place else column + 1
                if (value or has_formula) and column in self.within.columns:
                    kind, style = attributes.get("t", "n"), attributes.get("s", "0")
                    row[column] = kind, style, value, has_formula
                    _check_count(len(row))
                value, has_formula = None, False
            elif name == "v" or (name == "t" and parent != "rPh"):  # That is a guide to its sound.
                value = _joined(value, text) if value else text
            elif name == "f":
                has_formula = parent == "c"
            elif name == "row" and parent == "sheetData":
                line, previous = int(attributes.get("r", line + 1)), line
                if line <= previous:
                    raise ValueError("its rows are out of order")
                if row and line in self.within.rows:
                    yield line, row
                row, column = {}, -1
            elif name == "mergeCell":
                self._note_merged(attributes["ref"])

    def _note_merged(self, reference: str) -> None:
        merged = CellRange.parse(reference) if ":" in reference else None
        if merged and len(merged.rows) > 1:
            self._merged[merged.rows.start, merged.columns.start] = merged.rows[-1]
            _check_count(len(self._merged))


def _targets(archive: ZipFile, source: str, kind: str) -> dict[str, str]:
    """By id, the parts of this kind that the `source` part refers to."""
    folder, name = posixpath.split(source)
    links = posixpath.join(folder, "_rels", f"{name}.rels")
    check_parts(archive, [links])
    # Names of parts are compared in any case. Some programs refer to a part that they left out.
    stored = {part.lower(): part for part in archive.namelist()}
    found = {
        link["Id"]: posixpath.normpath(posixpath.join(folder, link["Target"])).lstrip("/").lower()
        for _name, _parent, link, _text in _entries(archive, links, ["Relationship"])
        if link["Type"].endswith(f"/{kind}")
    }
    is_needed = kind == "worksheet"
    return {id: stored[part] for id, part in found.items() if is_needed or part in stored}


def _shared_texts(archive: ZipFile, part: str) -> Iterator[str]:
    """The texts that cells refer to by index. They are all that stays in memory."""
    text, size = "", 0
    for name, parent, _attributes, run in read_elements(archive, part, ("si", "t")):
        if name == "si":
            if (size := size + sys.getsizeof(text)) > _MAX_TEXT_MEMORY:
                raise TooLarge(_("the workbook holds too much text; split it"))
            yield plain_text(text)
            text = ""
        elif parent != "rPh":
            text = _joined(text, run)


def _number_formats(archive: ZipFile, part: str) -> Iterator[str]:
    """The number format of each style, in order."""
    formats: dict[int, str] = dict(BUILTIN_FORMATS)
    for name, parent, attributes, _text in _entries(archive, part, ("numFmt", "xf")):
        id = int(attributes.get("numFmtId", 0))
        if (name, parent) == ("numFmt", "numFmts"):
            formats[id] = attributes.get("formatCode", "")[:_MAX_FORMAT_CHARS]
        elif parent == "cellXfs":
            yield formats.get(id, "General")


def _entries(archive: ZipFile, part: str, names: Container[str]) -> Iterator[Element]:
    """The elements of a list that is kept in memory."""
    for count, element in enumerate(read_elements(archive, part, names), 1):
        _check_count(count)
        yield element


def _joined(text: str, run: str) -> str:
    """A text comes in several runs where its font changes."""
    if len(text) > _MAX_TEXT_CHARS:
        raise ValueError("no cell holds so long a text")
    return text + run


def _check_count(count: int) -> None:
    if count > _MAX_ENTRIES:
        problem = _(
            "the workbook has over {most:,} columns, styles or merged cells; "
            "copy its values to a new one",
            most=_MAX_ENTRIES,
        )
        raise TooLarge(problem)
