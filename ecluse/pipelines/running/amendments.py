"""Carrying what people changed in an approval's data over to the message that waited for it."""

from collections.abc import Iterable
from contextlib import suppress
from decimal import Decimal, InvalidOperation
from typing import Any

from ecluse.pipelines.values.codec import ANY

# A dotted field of the data, with its value before and after one amendment or edit.
Change = tuple[str, Any, Any]
_NOWHERE = object()


def amended(payload: str, changes: Iterable[Change]) -> tuple[str, list[str]]:
    """The payload with the approved values, and the changed fields that it has no place for.

    A field has a place if the payload holds the value that was asked for, under the same name.
    """
    value, unplaced, added = ANY.load(payload, "payload"), list[str](), list[str]()
    for field, before, after in changes:
        holder, key = _place(value, field)
        if isinstance(holder, dict) and key not in holder and before is None:
            added.append(f"{field}.")  # It contradicts nothing in the payload, now or later.
        if f"{field}.".startswith(tuple(added)):
            continue
        if _comparable(held := _at(holder, key)) != _comparable(before):
            unplaced.append(field)
        else:
            is_decimal = isinstance(held, str) and not isinstance(before, str) and after is not None
            holder[key] = str(after) if is_decimal else after
    return ANY.dump(value, "payload"), unplaced


def _place(value: Any, field: str) -> tuple[Any, str | int]:
    """What would hold this field, and its key there."""
    name, _, rest = field.partition(".")
    key = int(name) if isinstance(value, list) and name.isdecimal() else name
    return _place(_at(value, key), rest) if rest else (value, key)


def _at(holder: Any, key: str | int) -> Any:
    try:
        return holder[key]
    except (LookupError, TypeError):
        return _NOWHERE


def _comparable(value: Any) -> Any:
    """A `Decimal` is text in a payload, and a number in an approval's data."""
    if isinstance(value, dict):
        return {key: _comparable(item) for key, item in value.items()}
    if isinstance(value, list):
        return [*map(_comparable, value)]
    with suppress(InvalidOperation):
        if (number := Decimal(str(value))).is_finite():
            return number
    return str(value) if isinstance(value, bool) else value
