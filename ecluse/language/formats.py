"""Numbers, times and lists, as the reader's language writes them."""

from collections.abc import Iterable
from datetime import UTC, date, datetime, timedelta, tzinfo
from decimal import Decimal

from babel import dates, lists, numbers, units

from ecluse.language.texts import _, language, translations

UNITS = {"day": 86_400, "hour": 3600, "minute": 60, "second": 1}

_LOCALES = {"en": "en_GB", "fr": "fr"}
_LONGEST_EXPONENT = 40


def locale() -> str:
    """Babel's name for the conventions of the current language."""
    return _LOCALES[language.get()]


def number(value: int | float | Decimal) -> str:
    """With every digit that it has: an amount is never rounded."""
    exact = Decimal(str(value))
    text = f"{exact:,f}" if abs(exact.adjusted()) < _LONGEST_EXPONENT else str(exact)
    signs = numbers.get_group_symbol(locale()) + numbers.get_decimal_symbol(locale())
    return text.translate(str.maketrans(",.", signs))


def ngettext(one: str, many: str, count: int, /, **values: object) -> str:
    """Whichever text goes with `count`, which takes the place of `{count}`."""
    return translations().ngettext(one, many, count).format(count=number(count), **values)


def day(value: date) -> str:
    """Such as 4 Jan 2027."""
    return dates.format_date(value, locale=locale())


def moment(value: datetime, zone: tzinfo, seconds: bool = False) -> str:
    """Such as 4 Jan 2027, 09:30 CET."""
    local = value.astimezone(zone)
    return f"{day(local.date())}, {local:%H:%M{':%S' * seconds} %Z}"


def relative(value: datetime) -> str:
    """Such as 3 hours ago."""
    delta = value - datetime.now(UTC)
    if abs(delta) < timedelta(minutes=1):
        return _("within a minute") if delta > timedelta(seconds=1) else _("just now")
    return dates.format_timedelta(delta, threshold=1, add_direction=True, locale=locale())


def in_units(delay: timedelta) -> tuple[int | float, str]:
    """Exact, in the largest unit that divides it."""
    seconds = delay.total_seconds()
    whole = ((int(seconds // size), unit) for unit, size in UNITS.items() if seconds % size == 0)
    return next(whole, (seconds, "second"))


def span(delay: timedelta) -> str:
    """Exact, such as 36 hours."""
    count, unit = in_units(delay)
    return units.format_unit(count, f"duration-{unit}", locale=locale())


def elapsed(seconds: float) -> str:
    """Rounded, such as 12 ms or 3.5 hours."""
    if seconds < 1:
        return f"{seconds * 1000:.0f} ms" if seconds >= 0.001 else "< 1 ms"
    unit = next(unit for unit, size in UNITS.items() if seconds >= size)
    return units.format_unit(round(seconds / UNITS[unit], 1), f"duration-{unit}", locale=locale())


def listed(items: Iterable[str]) -> str:
    """Such as Ana, Bob and Carl."""
    return lists.format_list(list(items), locale=locale())
