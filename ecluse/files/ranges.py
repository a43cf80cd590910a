"""The part of a sheet or a CSV file that `--range` names."""

import re
import sys
from dataclasses import dataclass
from functools import lru_cache
from typing import Self

from ecluse.errors import Invalid
from ecluse.language.texts import _

_CORNER = r"\$?([A-Za-z]{1,3})?\$?([1-9][0-9]{0,8})?"
_RANGE = re.compile(rf"(?:'(.+)'!|(.+)!)?{_CORNER}:{_CORNER}")


@dataclass(frozen=True)
class CellRange:
    """Some cells, by default all of every sheet. Rows count from 1, and columns from 0."""

    sheet: str | None = None
    rows: range = range(1, sys.maxsize)
    columns: range = range(sys.maxsize)

    @classmethod
    def parse(cls, text: str | None) -> Self:
        """Read a range as spreadsheets write it: `B3:F200`, `B3:F`, `B:F` or `'Q1 sales'!3:200`."""
        if not text:
            return cls()
        if found := _RANGE.fullmatch(text.strip()):
            quoted, sheet, left, top, right, bottom = found.groups()
            rows = range(int(top or 1), int(bottom) + 1 if bottom else sys.maxsize)
            columns = range(column_at(left or "A"), column_at(right) + 1 if right else sys.maxsize)
            if rows and columns and (left or top) and (right or bottom):
                return cls(quoted.replace("''", "'") if quoted else sheet, rows, columns)
        raise Invalid(
            _("--range: {text!r} is no range; write B3:F200, or B3:F for all rows", text=text)
        )


@lru_cache(maxsize=1024)
def column_at(letters: str) -> int:
    """The index of the column with these letters: A is 0, and AA is 26."""
    if not re.fullmatch("[A-Za-z]{1,3}", letters):
        raise ValueError(f"{letters!r} names no column")
    digits = (ord(letter) - ord("A") + 1 for letter in reversed(letters.upper()))
    return int(sum(digit * 26**place for place, digit in enumerate(digits))) - 1
