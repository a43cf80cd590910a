"""Totals, notes and rows of units that no type gives away, as when every field is text."""

import re
from itertools import zip_longest
from math import isclose

from ecluse.errors import Invalid
from ecluse.files.notations import number_readings
from ecluse.files.tables import TOTAL, Table

_UNIT = re.compile(r"[$€£¥%]|[(\[]\D{1,8}[)\]]")


class Remarks:
    """Finds the rows of a table that are no records. It is shown each row that fits its types."""

    def __init__(self, table: Table) -> None:
        self.doubt: str | None = None  # About the last row.
        self._table = table
        # Most files have no total, so the rows above one are read again only when it comes.
        self._behind = (row for row in table.all_rows() if row[0] > table.header_line)
        self._sums: list[float] = []

    def check(self, line: int, row: list[str]) -> None:
        """Refuse a row that is proved to be no record, or else note any `doubt` about it.

        Words alone prove nothing: Total is a company, and a name may fill a row.
        """
        table = self._table
        filled = [
            text for text, heading in zip(row, table.header, strict=False) if text and heading
        ]
        if line == table.header_line + 1 and len(row) > 1 and all(map(_UNIT.fullmatch, filled)):
            raise Invalid(f"{table.place(line)}: it holds only units; remove the row")
        is_note = len(filled) == 1 and " " in filled[0] and any(table.header[1:])
        self.doubt = None
        if is_note or TOTAL.fullmatch(filled[0]):
            self.doubt = f"{table.place(line)}: {filled[0]!r} looks like a note or a total"
            if self._is_proved(line):
                raise Invalid(f"{self.doubt}; remove the row, or move it up if it is a record")

    def advice(self, line: int, row: list[str]) -> str:
        """What to add to the refusal of a row that does not fit its types, if it is no record."""
        is_units = line == self._table.header_line + 1 and any(map(_UNIT.fullmatch, row))
        if is_units or TOTAL.match(next(filter(None, row))):
            return "; if the row holds totals or units, remove it or leave it out with --range"
        return ""

    def _is_proved(self, line: int) -> bool:
        """Whether the row follows an empty one, or holds the sum of a column."""
        is_apart = False
        for above, row in self._behind:
            pairs = list(zip_longest(map(self._amount, row), self._sums, fillvalue=0.0))
            self._sums = [amount + total for amount, total in pairs]
            if above == line:
                return is_apart or any(amount and isclose(amount, sum) for amount, sum in pairs)
            is_apart = not any(row)
        return False

    def _amount(self, text: str) -> float:
        readings = number_readings(text)
        usual = readings.get("comma" if self._table.delimiter == ";" else "point")
        return float(usual or next(iter(readings.values()), 0))
