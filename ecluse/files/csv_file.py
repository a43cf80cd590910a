"""The rows of a CSV file of any size."""

import csv
import re
from collections import Counter
from collections.abc import Callable, Iterator
from functools import partial
from itertools import islice
from pathlib import Path

from ecluse.errors import Invalid, TooLarge
from ecluse.files.cells import Row
from ecluse.files.text import open_text
from ecluse.language.texts import _

MAX_LINE_CHARS = 8 * 2**20
HEADER_WITHIN = 50
_DELIMITERS = ",;\t|"
_NAMED = re.compile(r'"?sep=([,;\t|])')
_reader = partial(csv.reader, skipinitialspace=True)


def read_rows(path: Path, encoding: str, delimiter: str) -> Iterator[Row]:
    """Every row, with its cells trimmed."""
    reader, line = _reader(_lines(path, encoding), delimiter=delimiter, strict=True), 1
    try:
        for row in reader:
            if not (line == 1 and _NAMED.match(delimiter.join(row))):
                yield line, [_text(cell) if "=" in cell else cell.strip() for cell in row]
            line = reader.line_num + 1
    except csv.Error as error:
        problem = _(
            "line {line}: it cannot be cut into cells; check its quotation marks", line=line
        )
        raise Invalid(problem) from error


def find_delimiter(path: Path, encoding: str, known: Callable[[list[str]], int]) -> str:
    """The one that gives a row of the most `known` headings, or else cuts the most lines alike."""
    top = list(islice(_lines(path, encoding), HEADER_WITHIN))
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


def _lines(path: Path, encoding: str) -> Iterator[str]:
    with open_text(path, encoding) as file:
        for number, line in enumerate(iter(lambda: file.readline(MAX_LINE_CHARS), ""), 1):
            if len(line) == MAX_LINE_CHARS:
                raise TooLarge(
                    _(
                        "line {line}: over {most:,} characters; is this CSV?",
                        line=number,
                        most=MAX_LINE_CHARS,
                    )
                )
            yield line
