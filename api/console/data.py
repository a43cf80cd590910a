"""A request's data, for people who do not read JSON: as it is shown, and as it is typed."""

import re
from collections.abc import Iterator, Mapping
from contextlib import suppress
from datetime import date, datetime, tzinfo
from decimal import Decimal
from typing import Any

from ecluse.approvals.model.files import File, is_file
from ecluse.approvals.model.money import Conversion
from ecluse.errors import Invalid
from ecluse.language import formats
from ecluse.language.texts import _

# It leaves room in a request's body for the rest of its form.
LARGEST_FILE = 16_000_000

_AMOUNT = re.compile("amount|total|price|cost|salary|budget|limit|montant|prix|salaire", re.I)
_DATE = re.compile(r"\d{4}-\d\d-\d\d")
_TIME = re.compile(r"\d{4}-\d\d-\d\dT[\d:.]+(Z|[+-]\d\d:\d\d)")
_NUMBER = re.compile(r"-?[0-9]{1,100}([.,][0-9]{1,100})?")
# Such as 2,880.00, 2.880,00 or 1,000,000: one sign parts the thousands, and the other the decimals.
_GROUPED = re.compile(
    r"-?[1-9][0-9]{0,2}(?P<sign>[.,])[0-9]{3}((?P=sign)[0-9]{3}){0,30}"
    r"(?P<decimals>(?!(?P=sign))[.,][0-9]{1,100})?"
)
# A thousand in one country, and one in the next.
_AMBIGUOUS = re.compile(r"-?[1-9][0-9]{0,2}[.,][0-9]{3}")


def is_number(value: Any) -> bool:
    """Whether a value is a number. A boolean is not one."""
    return type(value) in (int, float, Decimal)


def is_table(value: Any) -> bool:
    """Whether it is a list of objects with the same keys."""
    if not (isinstance(value, list) and value and isinstance(value[0], dict) and value[0]):
        return False
    keys = value[0].keys()
    return all(isinstance(row, dict) and row.keys() == keys and not is_file(row) for row in value)


def is_image(file: File) -> bool:
    """Whether its name says that it is an image that a page can show."""
    return file["name"].lower().endswith((".png", ".jpg", ".jpeg", ".gif", ".webp"))


def file_size(size: int) -> str:
    """Return a size in bytes as people read it, such as 48 kB or 2.5 MB."""
    if size < 999_500:
        return _("{size} kB", size=max(1, round(size / 1000)))
    return _("{size} MB", size=formats.number(Decimal(round(size / 10**5)) / 10))


def shown(value: Any, field: str, zone: tzinfo) -> str:
    """Return a number or a text as a page shows it.

    A whole number is only grouped if `field` names an amount, since it may be a year or a serial.
    """
    if is_number(value):
        is_plain = isinstance(value, int) and not _AMOUNT.search(field)
        return str(value) if is_plain else formats.number(value)
    with suppress(ValueError, OverflowError):
        if _DATE.fullmatch(value):
            return formats.day(date.fromisoformat(value))
        if _TIME.fullmatch(value):
            return formats.moment(datetime.fromisoformat(value), zone)
    return str(value)


def label(field: str) -> str:
    """`lines.0.unit_price` reads "Lines · 1 · unit price"."""
    keys = (
        str(int(key) + 1) if re.fullmatch("[0-9]{1,6}", key) and index else key
        for index, key in enumerate(field.split("."))
    )
    text = " · ".join(keys).replace("_", " ")
    return text[:1].upper() + text[1:]


def amount(data: Mapping[str, Any], conversions: Mapping[str, Conversion]) -> str:
    """Return the sum that a list shows: a converted one, or `amount` or `total`, or nothing."""
    for name, conversion in conversions.items():
        return f"{formats.number(data[name])} {conversion.currency}"
    found = next((data[name] for name in ("amount", "total") if is_number(data.get(name))), None)
    currency = data["currency"] if isinstance(data.get("currency"), str) else ""
    return "" if found is None else f"{formats.number(found)} {currency[:10]}".strip()


def as_typed(value: Any) -> str:
    """Return a value as the text of a form's field, which `retyped` reads back."""
    if is_number(value):
        exact = Decimal(str(value))
        text = f"{exact:f}" if abs(exact.adjusted()) < 100 else str(exact)
        return f"{text}0" if _AMBIGUOUS.fullmatch(text) else text
    return str(value).lower() if isinstance(value, bool) else value or ""


def typed_number(text: str) -> int | Decimal:
    """Read a number as any language writes it. Raises `Invalid` rather than guess."""
    digits = "".join(text.split())
    if _AMBIGUOUS.fullmatch(digits):
        raise Invalid(
            _(
                "“{text}” can be read in two ways: write {whole}, or {text}0 if these are decimals",
                text=digits,
                whole=re.sub("[.,]", "", digits),
            )
        )
    if grouped := _GROUPED.fullmatch(digits):
        digits = digits.replace(grouped["sign"], "")
    elif _AMBIGUOUS.fullmatch(digits.removesuffix("0")):  # That zero only settles the doubt.
        digits = digits.removesuffix("0")
    if not (found := _NUMBER.fullmatch(digits)):
        raise Invalid(_("“{text}” is not a number; write it like 1500 or 1500.50", text=text[:40]))
    return Decimal(digits.replace(",", ".")) if found[1] else int(digits)


def fields(value: Any, path: tuple[str | int, ...] = ()) -> Iterator[tuple[tuple[Any, ...], Any]]:
    """Yield each single value within some data, after the keys and positions that lead there."""
    if is_file(value):  # Nobody can type one.
        return
    if isinstance(value, dict | list):
        for key, item in value.items() if isinstance(value, dict) else enumerate(value):
            yield from fields(item, (*path, key))
    else:
        yield path, value


def retyped(old: Any, text: str) -> Any:
    """What a field that held `old` holds once `text` is typed. It keeps its kind."""
    if _lines(text) == _lines(as_typed(old)):
        return old
    if is_number(old):
        return old if text.split() == formats.number(old).split() else typed_number(text)
    return text == "true" if isinstance(old, bool) else text


def guessed(text: str) -> Any:
    """What a new field holds: a number if it reads as one, unless a zero leads, as in a code."""
    digits = "".join(text.split())
    grouped = _GROUPED.fullmatch(digits)
    # With points alone, it may be a reference or an address, such as 192.168.100.200.
    is_grouped = grouped and (grouped["sign"] == "," or grouped["decimals"])
    is_text = not (is_grouped or _NUMBER.fullmatch(digits)) or re.match(r"0\d", digits)
    return text if is_text else typed_number(text)


def _lines(text: str) -> list[str]:
    """A browser sends line ends of its own."""
    return re.split(r"\r\n?|\n", text)
