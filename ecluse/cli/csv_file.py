"""The rows of a CSV file of any size, as objects keyed by its header. Every value is text."""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import chain, islice, zip_longest
from math import isclose
from typing import TextIO

from ecluse.approvals.directory.sheets import DELIMITERS, HEADER_WITHIN, TOTAL, csv_rows
from ecluse.errors import Invalid, TooLarge

MAX_LINE_CHARS = 8 * 2**20
# Semicolons part the cells where a comma is the decimal mark, and there 1.234 is over a thousand.
_UNCLEAR = re.compile(r"-?[1-9]\d{0,2}\.\d{3}")
_COMMA_NUMBER = re.compile(r"-?([1-9]\d{0,2}([.\s]\d{3})+|\d+)(,\d+)?")
_AMOUNT = re.compile(r"[$€£]?(-?\d(?:[\d.,\s]{0,30}\d)?)\s?[$€£]?")
_UNIT = re.compile(r"[$€£¥%]|[(\[]\D{1,8}[)\]]")
_SEPARATOR = re.compile(r"sep=([,;\t|])")


def read_rows(
    file: TextIO, delimiter: str | None, decimal: str | None, warnings: set[str]
) -> Iterator[tuple[int, dict[str, str]]]:
    """Each row with its line. An empty cell is left out, so that the field's default applies."""
    lines = _lines(file)
    top = list(islice(lines, HEADER_WITHIN))
    if top and (named := _SEPARATOR.match(top[0])):
        delimiter, top[0] = delimiter or named[1], ""
    delimiter = delimiter or _delimiter(top)
    rows = _numbered(chain(top, lines), delimiter)
    header_line, header, _ = next(rows, (0, [], False))
    # A title fills the first cell alone, as the header of a single column does too.
    while header and not any(header[1:]) and _usual_width(top, delimiter) > 1:
        warnings.add(f"line {header_line} was left out, as a title above the header")
        header_line, header, _ = next(rows, (0, [], False))
    if repeated := [name for name, count in Counter(header).items() if name and count > 1]:
        raise Invalid(f"line {header_line}: two columns are headed {repeated[0]!r}; rename one")
    sums, doubt = [0.0] * len(header), None
    for line, row, is_apart in rows:
        if row != header:
            if fault := _fault(row, header, header_line):
                raise Invalid(f"line {line}: {fault}")
            if line == header_line + 1 and _is_units(row):
                raise Invalid(f"line {line}: it holds only units; remove the row")
            amounts = [_amount(text, decimal, delimiter) for text in row]
            # Words alone prove nothing: Total is a company, and a name may fill a row.
            adds_up = (a and isclose(a, b) for a, b in zip(amounts, sums, strict=False))
            if (doubt := _doubt(line, row, header)) and (is_apart or any(adds_up)):
                raise Invalid(f"{doubt}; remove the row, or move it up if it is a record")
            sums = [a + b for a, b in zip_longest(amounts, sums, fillvalue=0.0)]
            if decimal == "comma":
                row = [_with_point(text) for text in row]
            elif (
                not decimal and delimiter == ";" and (unclear := [*filter(_UNCLEAR.fullmatch, row)])
            ):
                raise Invalid(
                    f"line {line}: the point in {unclear[0]} may mark decimals or thousands; "
                    "say --decimal point or --decimal comma"
                )
            yield line, {name: text for name, text in zip(header, row, strict=False) if text}
    if doubt:
        warnings.add(f"{doubt}, but was read as a record")


def _is_units(row: list[str]) -> bool:
    """In a single column, `$` may well be a value."""
    return len(row) > 1 and all(map(_UNIT.fullmatch, filter(None, row)))


def _doubt(line: int, row: list[str], header: list[str]) -> str | None:
    first = next(filter(None, row))
    if TOTAL.fullmatch(first) or (_filled(row) == 1 < _filled(header) and " " in first):
        return f"line {line}: {first!r} looks like a note or a total"
    return None


def _amount(text: str, decimal: str | None, delimiter: str) -> float:
    """Only to recognise a column's total."""
    if not (found := _AMOUNT.fullmatch(text)):
        return 0.0
    has_comma = decimal == "comma" or (not decimal and delimiter == ";")
    digits = _with_point(found[1]) if has_comma else found[1]
    try:
        return float(re.sub(r"[,\s]", "", digits))
    except ValueError:
        return 0.0


def _fault(row: list[str], header: list[str], header_line: int) -> str | None:
    if any(row[len(header) :]) or any(t and not h for h, t in zip(header, row, strict=False)):
        return (
            f"a value has no heading on line {header_line}; name its column, "
            "quote any value with a separator, and remove what stands above the header"
        )
    if any(header[len(row) :]):
        return f"it ends after cell {len(row)} of {len(header)}; add the others, or remove the row"
    return None


def _with_point(text: str) -> str:
    return re.sub(r"[.\s]", "", text).replace(",", ".") if _COMMA_NUMBER.fullmatch(text) else text


def _filled(row: list[str]) -> int:
    return sum(map(bool, row))


def _widths(top: list[str], delimiter: str) -> Counter[int]:
    return Counter(len(row) for row in csv_rows(top, delimiter, strict=False) if any(row))


def _usual_width(top: list[str], delimiter: str) -> int:
    widths = _widths(top, delimiter)
    return max(widths, key=lambda width: (widths[width], width), default=1)


def _delimiter(top: list[str]) -> str:
    """The one that cuts the most lines alike."""

    def evenness(delimiter: str) -> int:
        widths = _widths(top, delimiter)
        return max((count for width, count in widths.items() if width > 1), default=0)

    best = max(map(evenness, DELIMITERS))
    found = [delimiter for delimiter in DELIMITERS if evenness(delimiter) == best]
    if best and len(found) > 1:
        raise Invalid(f"cells may end at {found[0]!r} or {found[1]!r}; say which with --delimiter")
    return found[0]


def _lines(file: TextIO) -> Iterator[str]:
    for number, line in enumerate(iter(lambda: file.readline(MAX_LINE_CHARS), ""), 1):
        if len(line) == MAX_LINE_CHARS:
            raise TooLarge(f"line {number}: over {MAX_LINE_CHARS:,} characters; is this CSV?")
        yield line


def _numbered(lines: Iterator[str], delimiter: str) -> Iterator[tuple[int, list[str], bool]]:
    """Each filled row, after the first of its lines, and whether an empty row is above it."""
    read = 0

    def counting() -> Iterator[str]:
        nonlocal read
        for line in lines:
            read += 1
            yield line

    start, is_apart = 1, False
    for row in csv_rows(counting(), delimiter, strict=True):
        if any(row):
            yield start, row, is_apart
        start, is_apart = read + 1, not any(row)
