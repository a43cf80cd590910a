"""Naming the field that JSON cannot hold, or does not give back as it was."""

import copy
import math
from collections.abc import Iterator, Mapping
from dataclasses import fields, is_dataclass
from datetime import datetime
from decimal import Decimal
from enum import Enum
from numbers import Integral
from typing import Any

from pydantic import BaseModel, RootModel, ValidationError
from pydantic_core import to_json

from ecluse.errors import path
from ecluse.pipelines.values.lossless import SECRETS, reveal
from ecluse.pipelines.values.positions import Choice, Untyped
from ecluse.values import is_equal

# The limits of pydantic's JSON parser.
MAX_DEPTH = 200
_MAX_INTEGER = 10**4000

Where = list[object]


def unwritable(value: Any, where: Where) -> Iterator[str]:
    """Yield a sentence for each part of a value that has no JSON form."""
    if len(where) > MAX_DEPTH:
        yield f"{path(where[:3])}: nested over {MAX_DEPTH} levels deep, or circular; flatten it"
    elif (parts := _parts(value)) is not None:
        for key, item in parts.items():
            name = key if isinstance(value, list | tuple) else str(key)
            yield from unwritable(key, [*where, name])
            yield from unwritable(item, [*where, name])
    elif isinstance(value, set | frozenset):
        yield from unwritable(list(value), where)
    elif isinstance(value, float) and not math.isfinite(value):
        yield f"{path(where)}: NaN and infinity have no JSON form; use None or a string"
    elif isinstance(value, int) and abs(value) > _MAX_INTEGER:
        yield f"{path(where)}: an integer of over 4,000 digits; use a string"
    else:
        try:
            to_json(value, bytes_mode="base64", fallback=reveal)
        except ValueError:
            what = "a lone surrogate" if isinstance(value, str) else f"a {type(value).__name__}"
            yield f"{path(where)}: {what} has no JSON form; convert or remove it"


def spent_iterators(value: Any, where: Where) -> Iterator[str]:
    """Where the value has something that can be read only once."""
    if isinstance(value, Iterator):
        yield path(where)
    elif len(where) <= MAX_DEPTH:
        for key, item in (_parts(value) or {}).items():
            yield from spent_iterators(item, [*where, key])


def rounded(given: Any, checked: Any, where: Where) -> Iterator[str]:
    """Where validation took a whole number through a float, which changed it."""
    before, after = _parts(given), _parts(checked)
    if before is not None and after is not None:
        for key in (key for key in before if key in after):
            yield from rounded(before[key], after[key], [*where, key])
    elif isinstance(given, Integral) and isinstance(checked, int | float):
        whole, kind = int(given), type(given).__name__
        if whole != checked and float(Decimal(whole)) == checked:
            yield f"{path(where)}: this {kind} would be rounded; give an int, and declare one"


def merged_keys(value: Any, read: Any, where: Where) -> Iterator[str]:
    """Where two keys of a mapping are one in JSON, as `1` and `"1"` are."""
    before, after = _parts(value), _parts(read)
    if before is not None and after is not None and not _is_record(value):
        if len(before) > len(after):
            yield f"{path(where)}: would lose items in JSON, where all keys are text"
        for (key, item), other in zip(before.items(), after.values(), strict=False):
            yield from merged_keys(item, other, [*where, key])


def changes(
    value: Any, read: Any, outline: Any, where: Where, chosen: bool = False
) -> Iterator[str]:
    """Where `read` is not `value`. Within a union, a member is `chosen` and must stay.

    What has no type may come back as plain JSON.
    """
    while isinstance(outline, Choice):
        outline, chosen = outline.outline, True
    chosen = chosen and not isinstance(outline, Untyped)
    before, after = _parts(value), _parts(read)
    if _is_record(value) and _is_record(read) and _class_of(value) is not _class_of(read):
        yield _as_other_class(value, read, where)
    elif chosen and type(value) is not type(read) and not _is_widened(value, read):
        yield _as_other_member(value, read, where)
    elif before is not None and after is not None:
        if len(before) > len(after):
            yield from merged_keys(value, read, where)
        for name in _not_in_init(value):
            if not is_equal(before[name], after.get(name)):
                yield _as_computed_again([*where, name])
        outlines = _outlines(value, outline)
        for key in (key for key in before if key in after):
            if is_equal(before[key], after[key]) or not _is_normalised(value, key, after[key]):
                inner = outlines.get(key, Untyped())
                yield from changes(before[key], after[key], inner, [*where, key], chosen)
        if all(isinstance(one, Mapping) for one in (value, read, outline)):
            for keys in zip(value, read, outline, strict=False):
                yield from changes(*keys, where, chosen)
    elif _differs(value, read):
        yield (
            f"{path(where)}: would be read back from JSON as another value; validators run at "
            "every stage, so they must leave a valid value alone, and serializers must "
            "hide nothing"
        )


def _outlines(value: Any, outline: Any) -> Mapping[Any, Any]:
    """Return the outlines of a value's parts, by their keys."""
    if isinstance(value, RootModel):
        return {"root": outline}
    parts = _parts(outline) or {}
    if isinstance(value, Mapping) and len(value) == len(parts):
        return dict(zip(value, parts.values(), strict=True))
    return parts


def _class_of(record: Any) -> Any:
    """`Box[int]` and `Box` are one class."""
    return getattr(record, "__pydantic_generic_metadata__", {}).get("origin") or type(record)


def _is_widened(value: Any, read: Any) -> bool:
    """Whether `read` is the value in a wider type, as a float is to an int or to numpy's float."""
    is_number = type(value) is int and type(read) in (float, Decimal)
    if is_number or (isinstance(value, type(read)) and not isinstance(value, Enum)):
        return _parts(value) is not None or is_equal(value, read)
    return _is_record(read) or (isinstance(value, Mapping) and isinstance(read, Mapping))


def _as_other_class(value: Any, read: Any, where: Where) -> str:
    name, other = type(value).__name__, type(read).__name__
    fix = "give each a Literal field that tells them apart"
    if isinstance(value, type(read)):
        lost = [field for field in _parts(value) or () if field not in (_parts(read) or ())]
        other += f", without {', '.join(lost)}" if lost else ""
        fix = f"declare {name} there, in a union if need be"
    name, other = _with_article(name), _with_article(other)
    return f"{path(where)}: {name} would be read back as {other}; {fix}"


def _not_in_init(value: Any) -> list[str]:
    return [field.name for field in fields(value) if not field.init] if is_dataclass(value) else []


def _as_computed_again(where: Where) -> str:
    return (
        f"{path(where)}: a field(init=False) is not read back, so its value would be lost; "
        "remove init=False and give it a default, or set it in __post_init__ alone"
    )


def _as_other_member(value: Any, read: Any, where: Where) -> str:
    name, other = (_with_article(type(one).__name__) for one in (value, read))
    return f"{path(where)}: {name} would be read back as {other}; declare only one of them"


def _with_article(name: str) -> str:
    return f"{'an' if name[0].lower() in 'aeio' else 'a'} {name}"


def _differs(value: Any, read: Any) -> bool:
    if isinstance(value, datetime) and isinstance(read, datetime):
        # In a repeated hour, zones never compare equal.
        return value.isoformat() != read.isoformat()
    # An object that equals only itself cannot be judged.
    comparable = type(value) is type(read) and is_equal(value, copy.copy(value))
    judged = comparable or value is None or read is None or isinstance(value, SECRETS)
    return judged and not is_equal(value, read)


def _is_normalised(model: Any, field: str, read: Any) -> bool:
    """Whether a field was set without validation, and validation settles it on `read`."""
    if not isinstance(model, BaseModel) or _parts(read):
        return False
    try:
        for _ in range(2):
            model = model.model_copy()
            model.__pydantic_validator__.validate_assignment(model, field, getattr(model, field))
            if not is_equal(getattr(model, field), read):
                return False
    except ValidationError:
        return False
    return True


def _is_record(value: Any) -> bool:
    return isinstance(value, BaseModel) or is_dataclass(value)


def _parts(value: Any) -> Mapping[Any, Any] | None:
    if isinstance(value, BaseModel):
        return {name: getattr(value, name, None) for name in type(value).model_fields} | (
            value.model_extra or {}
        )
    if is_dataclass(value):
        return {name: getattr(value, name, None) for name in value.__dataclass_fields__}
    if isinstance(value, list | tuple):
        return dict(enumerate(value))
    return value if isinstance(value, Mapping) else None
