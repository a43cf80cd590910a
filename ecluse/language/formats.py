"""Numbers, times and lists, as the reader's language writes them."""

from collections.abc import Iterable
from datetime import UTC, date, datetime, timedelta, tzinfo
from decimal import Decimal
from typing import Any

from babel import dates, lists, numbers, units

from ecluse.language.texts import _, either, language, translations

Comparison = tuple[str, str, Any]  # a field, an operator and a value

UNITS = {"day": 86_400, "hour": 3600, "minute": 60, "second": 1}

_LOCALES = {"en": "en_GB", "fr": "fr"}
_LONGEST_EXPONENT = 40


def locale() -> str:
    """Babel's name for the conventions of the current language."""
    return _LOCALES[language.get()]


def number(value: int | float | Decimal) -> str:
    """Write a number with every digit that it has: an amount is never rounded."""
    exact = Decimal(str(value))
    text = f"{exact:,f}" if abs(exact.adjusted()) < _LONGEST_EXPONENT else str(exact)
    signs = numbers.get_group_symbol(locale()) + numbers.get_decimal_symbol(locale())
    return text.translate(str.maketrans(",.", signs))


def ngettext(one: str, many: str, count: int, /, **values: object) -> str:
    """Whichever text goes with `count`, which takes the place of `{count}`."""
    return translations().ngettext(one, many, count).format(count=number(count), **values)


def day(value: date) -> str:
    """Write a day, such as 4 Jan 2027."""
    return dates.format_date(value, locale=locale())


def moment(value: datetime, zone: tzinfo, seconds: bool = False) -> str:
    """Write a time in a time zone, such as 4 Jan 2027, 09:30 CET."""
    local = value.astimezone(zone)
    return f"{day(local.date())}, {local:%H:%M{':%S' * seconds} %Z}"


def relative(value: datetime) -> str:
    """Write a time relative to now, such as 3 hours ago."""
    delta = value - datetime.now(UTC)
    if abs(delta) < timedelta(minutes=1):
        return _("within a minute") if delta > timedelta(seconds=1) else _("just now")
    return dates.format_timedelta(delta, threshold=1, add_direction=True, locale=locale())


def in_units(delay: timedelta) -> tuple[int | float, str]:
    """Return a duration as a count of the largest unit that divides it, and that unit."""
    seconds = delay.total_seconds()
    whole = ((int(seconds // size), unit) for unit, size in UNITS.items() if seconds % size == 0)
    return next(whole, (seconds, "second"))


def span(delay: timedelta) -> str:
    """Write a duration exactly, such as 36 hours."""
    count, unit = in_units(delay)
    return units.format_unit(count, f"duration-{unit}", locale=locale())


def elapsed(seconds: float) -> str:
    """Write a duration rounded, such as 12 ms or 3.5 hours."""
    if seconds < 1:
        return f"{seconds * 1000:.0f} ms" if seconds >= 0.001 else "< 1 ms"
    unit = next(unit for unit, size in UNITS.items() if seconds >= size)
    return units.format_unit(round(seconds / UNITS[unit], 1), f"duration-{unit}", locale=locale())


def condition(all_of: list[list[Comparison]]) -> str:
    """Write a condition, such as amount ≥ 1,000 and (urgent = Yes or site ≠ “Lyon”).

    One comparison of each inner list must hold.
    """
    parts = []
    for choices in all_of:
        text = either(_comparison(*one) for one in choices)
        parts.append(f"({text})" if choices[1:] and all_of[1:] else text)
    return f" {_('and')} ".join(parts)


def _comparison(field: str, op: str, value: Any) -> str:
    def shown(one: Any) -> str:
        if isinstance(one, bool):
            return _("Yes") if one else _("No")
        return _("“{text}”", text=one) if isinstance(one, str) else number(one)

    signs = {"!=": "≠", "<=": "≤", ">=": "≥", "in": _("is one of")}
    values = value if isinstance(value, list) else [value]
    return f"{field} {signs.get(op, op)} {'; '.join(map(shown, values))}"


def weekdays() -> dict[str, str]:
    """Return the names of the days of the week, by the codes that calendars use."""
    names, codes = (
        dates.get_day_names(locale=locale()),
        ["MON", "TUE", "WED", "THU", "FRI", "SAT", "SUN"],
    )
    return {code: names[index].capitalize() for index, code in enumerate(codes)}


def listed(items: Iterable[str]) -> str:
    """Write a list, such as Ana, Bob and Carl."""
    return lists.format_list(list(items), locale=locale())
