"""Numbers and dates as people write them. Some text has two readings, such as 01/02/2030."""

import re
from collections.abc import Iterable
from contextlib import suppress
from datetime import datetime
from decimal import Decimal
from functools import lru_cache

from ecluse.files.cells import Number

# By notation, the value in its standard form. Notations that cannot read the text are left out.
Readings = dict[str, str]

CURRENCY = re.compile(r"[$€£¥₹]|\b(?:EUR|USD|GBP|CHF|CAD)\b")
_NUMBERS = {
    # Thousands are grouped by the other mark, a space or an apostrophe. India groups by two.
    "point": re.compile(r"([-+]?)(\d*|[1-9]\d{0,2}(?:,\d\d)*(?:[,'\u2019\s]\d{3})+)(?:\.(\d+))?"),
    "comma": re.compile(r"([-+]?)(\d*|[1-9]\d{0,2}(?:[.'\u2019\s]\d{3})+)(?:,(\d+))?"),
}
# Where these signs lead, a comma never marks decimals, unless semicolons part the cells.
_THOUSANDS_OF_DOLLARS = re.compile(r"[-(\s]*[$£¥₹][-(\s]*[1-9]\d{0,2},\d{3}\)?")
_LOSS = re.compile(r"\((.+)\)|(.+)-")  # As accounts write one.
_PERCENT = re.compile(r"([^%]*\d)\s?%(\)?)")
_CLEAR_DATES = ("%Y %m %d", "%d %b %Y", "%d %B %Y", "%b %d %Y", "%B %d %Y")
_DATES = {"dmy": ("%d %m %Y", *_CLEAR_DATES), "mdy": ("%m %d %Y", *_CLEAR_DATES)}
_TIME = re.compile(r"(?i)(.+?),?[ T]+(\d\d?)(:\d\d(?::\d\d(?:\.\d+)?)?) ?([AP]M)? ?(Z|[-+][\d:]+)?")


def number_readings(text: str) -> Readings:
    """Read a number with a `point`, and with a `comma`. `$12` is 12, and `12%` is 0.12."""
    if type(text) is Number:
        return dict.fromkeys(_NUMBERS, text)
    if percent := _PERCENT.fullmatch(text):
        hundredths = number_readings(percent[1] + percent[2])
        return {notation: _from_percent(digits) for notation, digits in hundredths.items()}
    text = CURRENCY.sub("", text).strip().replace("\N{MINUS SIGN}", "-")
    if loss := _LOSS.fullmatch(text):
        text = f"-{(loss[1] or loss[2]).strip()}"
    readings = {}
    for notation, pattern in _NUMBERS.items():
        if (found := pattern.fullmatch(text)) and (found[2] or found[3]):
            sign, whole, decimals = found.groups()
            whole = "".join(filter(str.isdigit, whole)) or "0"
            readings[notation] = sign.strip("+") + whole + (f".{decimals}" if decimals else "")
    return readings


def date_readings(text: str) -> Readings:
    """Read a date with the day first (`dmy`), and with the month (`mdy`). A time may follow."""
    if not (timed := _TIME.fullmatch(text)):
        return _day_readings(text)
    day, hour, rest, half, offset = timed.groups()
    if half:
        hour = int(hour) % 12 + 12 * (half.upper() == "PM")
    time = f"T{int(hour):02}{rest}{offset or ''}"
    return {notation: date + time for notation, date in _day_readings(day).items()}


def date_orders(cells: Iterable[str]) -> set[str]:
    """The notations that some of these dates prove, as no other can read them."""
    return {order for found in map(date_readings, cells) if len(found) == 1 for order in found}


def decimal_marks(cells: Iterable[str], delimiter: str | None) -> set[str]:
    """The notations that these numbers prove. If none does, `$64,500` between commas does."""
    proved, has_dollars = set[str](), False
    for text in cells:
        if len(readings := number_readings(text)) == 1:
            proved.update(readings)
        has_dollars = has_dollars or bool(_THOUSANDS_OF_DOLLARS.fullmatch(text))
    return proved or ({"point"} if has_dollars and delimiter == "," else set())


def _from_percent(digits: str) -> str:
    """Return a percentage as a fraction, with no zeros at its end, as a workbook has it."""
    return f"{Decimal(f'{digits}e-2'):f}".rstrip("0").removesuffix(".")


@lru_cache(maxsize=4096)
def _day_readings(text: str) -> Readings:
    parts = re.sub(r"^(\d{4})(\d\d)(\d\d)$", r"\1 \2 \3", re.sub(r"[-/.,\s]+", " ", text)).strip()
    readings = {}
    for notation, formats in _DATES.items():
        for format in formats:
            with suppress(ValueError):
                readings[notation] = datetime.strptime(parts, format).date().isoformat()
                break
    return readings
