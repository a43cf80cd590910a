"""The rows of a CSV file of any size."""

import csv
import re
from collections import Counter
from collections.abc import Callable, Iterator
from functools import partial
from io import StringIO
from itertools import islice
from pathlib import Path
from typing import TextIO

from ecluse.errors import Invalid, TooLarge
from ecluse.files.cells import Row
from ecluse.files.ranges import CellRange
from ecluse.files.text import open_text
from ecluse.language.texts import N_, _

MAX_ROW_CHARS = 8 * 2**20
HEADER_WITHIN = 50
_MAX_COLUMNS = 65_536
_SAMPLE_CHARS = 2**17
_DELIMITERS = ",;\t|"
_NAMED = re.compile(r'"?sep=([,;\t|])')
_reader = partial(csv.reader, skipinitialspace=True)


def read_rows(path: Path, encoding: str, delimiter: str, within: CellRange) -> Iterator[Row]:
    """The rows within a range, with their cells trimmed."""
    rows = _all_rows(path, encoding, delimiter)
    return rows if within == CellRange() else _cropped(rows, within)


def _cropped(rows: Iterator[Row], within: CellRange) -> Iterator[Row]:
    """Rows count as in a spreadsheet, where a cell of several lines is in one row."""
    left, right, width = within.columns.start, within.columns.stop, 0
    for line, row in islice(rows, within.rows.start - 1, within.rows.stop - 1):
        width = width or len(row)
        # An unquoted separator pushes a value out of the range. It is kept, to be refused.
        overflows = len(row) > max(width, right) and bool(row[right])
        yield line, row[left : right + overflows]


def _all_rows(path: Path, encoding: str, delimiter: str) -> Iterator[Row]:
    with open_text(path, encoding) as file:
        lines = _Lines(file)
        try:
            for row in _reader(lines, delimiter=delimiter, strict=True):
                if not (lines.row_line == 1 and _NAMED.match(delimiter.join(row))):
                    cells = [_text(cell) if "=" in cell else cell.strip() for cell in row]
                    yield lines.row_line, cells
                lines.begin_row()
        except csv.Error as error:
            problem = N_("line {line}: it cannot be cut into cells; check its quotation marks")
            raise Invalid(_(problem, line=lines.row_line)) from error


def find_delimiter(path: Path, encoding: str, known: Callable[[list[str]], int]) -> str:
    """Return the delimiter that gives the most `known` headings, or else cuts most lines alike."""
    with open_text(path, encoding) as file:
        top = list(islice(StringIO(file.read(_SAMPLE_CHARS), newline=""), HEADER_WITHIN))
    if top and (named := _NAMED.match(top[0])):
        return named[1]

    def merit(delimiter: str) -> tuple[int, int]:
        try:
            rows = [row for row in _reader(top, delimiter=delimiter) if any(row)]
        except csv.Error:
            return 0, 0
        widths = Counter(len(row) for row in rows if len(row) > 1)
        return max(map(known, rows), default=0), max(widths.values(), default=0)

    merits = {delimiter: merit(delimiter) for delimiter in _DELIMITERS}
    best = max(merits.values())
    first, *others = (delimiter for delimiter in _DELIMITERS if merits[delimiter] == best)
    if others and best[1]:
        raise Invalid(
            _(
                "cells may end at {one!r} or {other!r}; say which with --delimiter",
                one=first,
                other=others[0],
            )
        )
    return first


def _text(cell: str) -> str:
    """`="007"` is how exports keep a spreadsheet from dropping zeros."""
    return re.sub(r'^="(.*)"$', r"\1", cell.strip())


class _Lines:
    """A file's lines, within the limits of a row. `begin_row` says that the next begins one."""

    def __init__(self, file: TextIO) -> None:
        self.row_line, self._count, self._room = 1, 0, MAX_ROW_CHARS
        self._file = file

    def __iter__(self) -> Iterator[str]:
        while line := self._file.readline(self._room):
            self._count, self._room = self._count + 1, self._room - len(line)
            if not self._room:
                problem = N_("line {line}: over {most:,} characters; is this CSV?")
                raise TooLarge(_(problem, line=self.row_line, most=MAX_ROW_CHARS))
            if len(line) > _MAX_COLUMNS and max(map(line.count, _DELIMITERS)) > _MAX_COLUMNS:
                problem = N_("line {line}: over {most:,} cells; is this CSV?")
                raise TooLarge(_(problem, line=self.row_line, most=_MAX_COLUMNS))
            yield line

    def begin_row(self) -> None:
        self.row_line, self._room = self._count + 1, MAX_ROW_CHARS
