"""Updating stored JSON from a typed value, without losing the fields that the type does not know.

A stage that passes its input on may read only part of it, and later stages need the rest.
"""

import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from datetime import datetime
from decimal import Decimal, InvalidOperation
from functools import partial
from typing import Any

from pydantic import RootModel
from pydantic_core import to_json

from ecluse.errors import Invalid, path
from ecluse.pipelines.values.codec import ANY, Codec
from ecluse.values import LongNumber, is_equal, parse_json

Place = tuple[str | int, ...]

_NUMBER = re.compile(r"-?[0-9]+(\.[0-9]+)?(E[+-][0-9]+)?\Z")


def as_validated(codec: Codec, text: str, onward: Codec) -> str:
    """Write into the JSON what the type's defaults and validators make of it.

    Every later reader then gets the same values, whatever its own type. If they cannot be written,
    this raises `Invalid`, unless the JSON goes `onward` to a reader of the same type.
    """
    if not codec.typed:
        return text
    value = codec.load(text, "input")
    try:
        return updated(codec, text, value, value)
    except Exception as error:  # A validator may raise anything on its own result.
        if onward.annotation == codec.annotation:
            return text
        problem = str(error) if isinstance(error, Invalid) else type(error).__name__
        raise Invalid(
            f"the input cannot go on as it is approved: {problem}; have `request` and the next "
            "stage take the same type"
        ) from None


def updated(codec: Codec, text: str, before: Any, after: Any) -> str:
    """Return `text`, which reads as `before`, changed so that it says what `after` holds.

    Raises `Invalid` if no such change keeps the fields that the type does not know.
    """
    given, known = ANY.load(text, "input"), as_json(codec, after)
    if codec.computed_fields:
        known = _with_computed(known, ANY.load(codec.dump_computed(after), "input"))
    merged = _merged(codec, before, given, as_json(codec, before), known, ())
    if before is after and is_equal(merged, given):
        return text
    text = ANY.dump(merged, "input")
    if not is_equal(codec.load(text, "input"), after):
        raise Invalid("the input's type does not read back what it writes")
    return text


def is_same(one: Any, other: Any) -> bool:
    """Say whether two JSON values are one, even if a number or a time is written otherwise."""
    if isinstance(one, bool) or isinstance(other, bool):
        return one is other
    if isinstance(one, str) and isinstance(other, str):
        with suppress(ValueError):
            if "T" in one and "T" in other:
                return datetime.fromisoformat(one) == datetime.fromisoformat(other)
        return one == other
    with suppress(InvalidOperation):
        return Decimal(str(one)) == Decimal(str(other))
    return bool(one == other)


def as_json(codec: Codec, value: Any) -> Any:
    """Return a checked value as dictionaries and lists, with each field under its own name."""
    return ANY.load(codec.dump(value, "input"), "input")


def left_out(whole: Any, part: Any, at: Place = ()) -> Iterator[str]:
    """Yield the path of each field or item that `whole` has and `part` lacks."""
    if isinstance(whole, dict) and isinstance(part, dict):
        for key, item in whole.items():
            yield from left_out(item, part[key], (*at, key)) if key in part else [path((*at, key))]
    elif isinstance(whole, list) and isinstance(part, list):
        for index, (item, other) in enumerate(zip(whole, part, strict=False)):
            yield from left_out(item, other, (*at, index))
        yield from (path((*at, index)) for index in range(len(part), len(whole)))


def is_mapping(codec: Codec, value: Any, at: Place) -> bool:
    """Say whether a checked value has there a dictionary that takes any key, unlike a record."""
    for key in at:
        value = value.root if isinstance(value, RootModel) else value
        is_item = isinstance(value, list | tuple) and isinstance(key, int) and key < len(value)
        fields = value if isinstance(value, dict) else getattr(value, "__dict__", {})
        value = value[key] if is_item else fields.get(key)
    value = value.root if isinstance(value, RootModel) else value
    return isinstance(value, dict) and not any(value.keys() <= keys for keys in codec.typed_dicts)


def _with_computed(known: Any, whole: Any) -> Any:
    """`known`, with the computed fields that only `whole` has."""
    if isinstance(known, dict) and isinstance(whole, dict):
        return whole | {key: _with_computed(item, whole.get(key)) for key, item in known.items()}
    if isinstance(known, list) and isinstance(whole, list) and len(known) == len(whole):
        return list(map(_with_computed, known, whole))
    return known


def _merged(codec: Codec, whole: Any, given: Any, before: Any, after: Any, at: Place) -> Any:
    """`before` is `given` as the type reads it, and `after` is what it must now say.

    They are at that place in the checked value `whole`.
    """
    below = partial(_merged, codec, whole)
    sides = (given, before, after)
    if all(isinstance(side, dict) for side in sides):
        names = {key: key if key in before else codec.aliases.get(key, key) for key in given}
        merged = {}
        for key, name in names.items():
            if name in after:
                merged[key] = below(given[key], before.get(name), after[name], (*at, name))
            elif name not in before and not is_mapping(codec, whole, at):
                merged[key] = given[key]  # The type does not know it.
        for keys, name in codec.nested_aliases:
            if name in after and keys[0] not in after:
                update = partial(below, before=before.get(name), after=after[name], at=(*at, name))
                merged = _updated_at(merged, keys, update)
        is_computed = codec.computed_fields - before.keys()
        missing = after.keys() - {*names.values(), *is_computed}
        return merged | {name: value for name, value in after.items() if name in missing}
    is_list = all(isinstance(side, list) and len(side) == len(given) for side in sides)
    keeps_order = is_list and _in_order_read(codec, before, after) is before
    if keeps_order and (paired := _in_order_read(codec, given, before)) is not None:
        items = enumerate(zip(paired, before, after, strict=True))
        return [below(one, was, now, (*at, index)) for index, (one, was, now) in items]
    for unknown in left_out(given, before, at):
        # A validator may drop an item, and an alias is known under its field's name.
        if not (unknown.endswith("]") or unknown.rpartition(".")[2] in codec.aliases):
            raise Invalid(f"{unknown} would be lost, since the input's type does not know it")
    if type(given) in (int, float, LongNumber) and isinstance(after, str) and _NUMBER.match(after):
        # A decimal that came as a number stays one, for a reader with no type.
        return given if is_same(given, after) else _number(after)
    return after


def _updated_at(node: Any, keys: list[Any], update: Callable[[Any], Any]) -> Any:
    """Return a copy of `node` with the value at the end of these keys updated, if it has one."""
    if not keys:
        return update(node)
    key, *rest = keys
    is_item = isinstance(node, list) and isinstance(key, int) and -len(node) <= key < len(node)
    if is_item or (isinstance(node, dict) and key in node):
        node = node.copy()
        node[key] = _updated_at(node[key], rest, update)
    return node


def _in_order_read(codec: Codec, given: list[Any], read: list[Any]) -> list[Any] | None:
    """Return the objects of `given` in the order of `read`, since a validator may sort them.

    With None, they have moved, and nothing says for sure which is which.
    """
    if not (given and all(isinstance(item, dict) for item in (*given, *read))):
        return given
    named = [{codec.aliases.get(key, key): one[key] for key in one} | one for one in given]
    keys = {key for one in named for key in one} & {key for one in read for key in one}
    columns = [
        [[_plain(one.get(key)) for one in side] for side in (named, read)] for key in sorted(keys)
    ]
    # A field that has the same values, in whatever order, tells where its object went.
    telling = [(old, new) for old, new in columns if sorted(old) == sorted(new)]
    if all(old == new for old, new in telling):
        return given
    old, new = (list(zip(*side, strict=True)) for side in zip(*telling, strict=True))
    by_mark = dict(zip(old, given, strict=True))
    is_clear = all(by_mark[mark] == one for mark, one in zip(old, given, strict=True))
    return [by_mark[mark] for mark in new] if is_clear and sorted(old) == sorted(new) else None


def _plain(value: Any) -> str:
    """A value's text, but for what validators commonly tidy: case, spaces and trailing zeros."""
    text = "".join(str(value).casefold().split())
    with suppress(ArithmeticError):
        return str(Decimal(text).normalize())
    return text


def _number(digits: str) -> Any:
    number = parse_json(digits)
    return number if to_json(number).decode() == digits else LongNumber(digits)
