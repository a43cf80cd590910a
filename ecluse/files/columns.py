"""Reading a table's cells as the types of their fields."""

import re
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from decimal import Decimal
from functools import lru_cache, partial
from io import StringIO
from typing import Any, Self

from ecluse.errors import Invalid
from ecluse.files.cells import Lost, Number
from ecluse.files.json_file import read_values
from ecluse.files.notations import (
    CURRENCY,
    Readings,
    date_orders,
    date_readings,
    decimal_marks,
    number_readings,
)
from ecluse.files.tables import Table
from ecluse.language.texts import _, either
from ecluse.pipelines.values.input_schema import FieldType

NUMBERS = ("int", "float", "decimal")
BOOLEANS = {
    **dict.fromkeys(("true", "yes", "y", "1", "oui", "vrai"), True),
    **dict.fromkeys(("false", "no", "n", "0", "non", "faux"), False),
}
_REMEMBERED, _SHORT_CHARS = 512, 32
_PLAIN_NUMBER = re.compile(r"-?\d+\.\d+")
_FRACTION = re.compile(r"-?0+(\.\d+)?")
_ADDRESS = re.compile(r"\d+(\.\d+){3}")


class Unreadable(Exception):
    """What is wrong with a cell, and the fix."""


@dataclass
class Notation:
    """How some columns write numbers or dates: as the user said, or else as their cells prove."""

    read: Callable[[str], Readings]
    prove: Callable[[Iterator[str]], set[str]]
    option: str
    stated: str | None
    table: Table
    columns: Sequence[int]
    _proved: set[str] | None = None

    @classmethod
    def of_numbers(cls, stated: str | None, table: Table, columns: Sequence[int]) -> Self:
        """The decimal mark of these columns, which `--decimal` may have `stated`."""
        prove = partial(decimal_marks, delimiter=table.delimiter)
        return cls(number_readings, prove, "--decimal", stated, table, columns)

    @classmethod
    def of_dates(cls, stated: str | None, table: Table, columns: Sequence[int]) -> Self:
        """The order of day and month in these columns, which `--dates` may have `stated`."""
        return cls(date_readings, date_orders, "--dates", stated, table, columns)

    def value(self, text: str, usual: str | None = None) -> str | None:
        """The text in its standard form, if it has one. `usual` holds where nothing is proved."""
        readings = self.read(text)
        if self.stated and readings:
            if self.stated not in readings:
                option = f"{self.option} {self.stated}"
                raise Unreadable(_("{text} does not fit {option}", text=text, option=option))
            return readings[self.stated]
        if len(values := set(readings.values())) < 2:
            return next(iter(values), None)
        if self._proved is None:
            self._proved = self.prove(self._cells())
        if len(self._proved) == 1:
            return readings[next(iter(self._proved))]
        if usual and not self._proved:
            return readings[usual]
        options = either(f"{self.option} {notation}" for notation in readings)
        raise Unreadable(
            _(
                "{text} may be {values}; say {options}",
                text=text,
                values=either(readings.values()),
                options=options,
            )
        )

    def _cells(self) -> Iterator[str]:
        return (row[n] for _, row in self.table.rows() for n in self.columns if n < len(row))


class Column:
    """Reads one column's cells as a type. Other text is left as it is, for the schema to refuse."""

    def __init__(self, type: FieldType | None, numbers: Notation, dates: Notation) -> None:
        self._numbers, self._dates = numbers, dates
        self._currency: str | None = None
        self._percentage: str | None = None
        self._over_one: str | None = None
        readers: dict[FieldType | None, Callable[[str], Any]] = {
            None: self._untyped,
            "text": str,
            "int": self._int,
            "float": self._float,
            "decimal": self._decimal,
            "bool": lambda text: BOOLEANS.get(text.casefold(), text),
            "date": self._date,
            "datetime": self._date,
            "json": _json,
        }
        self._read = readers[type]
        # Dates, quantities and prices repeat, and reading them takes a third of a file's time.
        self._read_short = lru_cache(_REMEMBERED, typed=True)(self._read)

    def read(self, text: str) -> Any:
        """The JSON value of a cell that is not empty. Raises `Unreadable`."""
        if type(text) is Lost:
            raise Unreadable(f"the spreadsheet lost this value ({text}); enter it again")
        return self._read_short(text) if len(text) <= _SHORT_CHARS else self._read(text)

    def _decimal(self, text: str) -> str:
        """Read a number as text, in which no digit can be lost."""
        # Semicolons part the cells where a comma is the decimal mark.
        is_plain = self._numbers.table.delimiter != ";" and _PLAIN_NUMBER.fullmatch(text)
        if (digits := self._numbers.value(text, "point" if is_plain else None)) is None:
            return text
        if sign := CURRENCY.search(text):
            self._currency = self._currency or sign[0]
            if sign[0] != self._currency:
                mixed = f"the column mixes {self._currency} and {sign[0]}"
                raise Unreadable(f"{mixed}; give the currency a column of its own")
        if "%" in text:
            self._percentage = text
        elif not _FRACTION.fullmatch(digits):
            self._over_one = text
        if self._percentage and self._over_one:  # Beside 12%, 15 is more likely 15% than 1500%.
            mixed = f"the column mixes {self._percentage} and {self._over_one}"
            raise Unreadable(f"{mixed}; write each percentage with its %")
        return Number(digits)

    def _float(self, text: str) -> Decimal | str:
        return Decimal(digits) if type(digits := self._decimal(text)) is Number else text

    def _int(self, text: str) -> int | str:
        whole, _, decimals = (digits := self._decimal(text)).partition(".")
        with suppress(ValueError):  # Python sets a limit to the digits.
            if type(digits) is Number and not decimals.strip("0"):
                return int(whole)
        return str(digits)

    def _date(self, text: str) -> str:
        date = self._dates.value(text)
        if not date and re.fullmatch(r"\d{1,8}(\.\d+)?", text):  # It would be seconds in 1970.
            raise Unreadable(f"{text} is a number; format the column as dates")
        return date or text

    def _untyped(self, text: str) -> str:
        """With no type to say what is a number, only --decimal comma changes a cell."""
        stated, delimiter = self._numbers.stated, self._numbers.table.delimiter
        if type(text) is Number or not re.fullmatch(r"-?\d[\d.,\s]*", text):
            return str(text)
        if stated == "comma" and not _ADDRESS.fullmatch(text):
            return number_readings(text).get("comma", text)
        if not stated and delimiter == ";" and re.fullmatch(r"-?[1-9]\d{0,2}\.\d{3}", text):
            fix = "say --decimal point or --decimal comma"
            raise Unreadable(f"the point in {text} may mark decimals or thousands; {fix}")
        return text


def columns_of(
    table: Table, types: Sequence[FieldType | None], decimal: str | None, dates: str | None
) -> list[Column]:
    """Return each column's reader. All share a decimal mark, but each has its order of dates."""
    numeric = [index for index, type in enumerate(types) if type in NUMBERS]
    numbers = Notation.of_numbers(decimal, table, numeric)
    return [
        Column(type, numbers, Notation.of_dates(dates, table, [index]))
        for index, type in enumerate(types)
    ]


def _json(text: str) -> Any:
    with suppress(Invalid, ValueError):
        [(_, value)] = read_values(StringIO(text), unwrap=False)
        return value
    return text
