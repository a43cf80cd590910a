"""Naming the field that JSON cannot hold, or does not give back as it was."""

import copy
import math
from collections.abc import Iterator, Mapping
from dataclasses import is_dataclass
from datetime import datetime
from typing import Any

from pydantic import BaseModel, ValidationError
from pydantic_core import to_json

from ecluse.errors import path
from ecluse.pipelines.values.lossless import SECRETS, reveal

# The limits of pydantic's JSON parser.
MAX_DEPTH = 200
_MAX_INTEGER = 10**4000

Where = list[object]


def unwritable(value: Any, where: Where) -> Iterator[str]:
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


def changed(value: Any, read: Any, where: Where) -> Iterator[str]:
    """Where `read` is not `value`. What has no annotation may come back as plain JSON."""
    before, after = _parts(value), _parts(read)
    if _is_record(value) and _is_record(read) and not isinstance(value, type(read)):
        yield (
            f"{path(where)}: a {type(value).__name__} would be read back as a "
            f"{type(read).__name__}; give each a Literal field that tells them apart"
        )
    elif before is not None and after is not None:
        for key in (key for key in before if key in after and before[key] != after[key]):
            if not _is_normalised(value, key, after[key]):
                yield from changed(before[key], after[key], [*where, key])
    elif _differs(value, read):
        yield (
            f"{path(where)}: would be read back from JSON as another value; validators run at "
            "every stage, so they must leave a valid value alone, and serializers must hide nothing"
        )


def _differs(value: Any, read: Any) -> bool:
    if isinstance(value, datetime) and isinstance(read, datetime):
        return (
            value.isoformat() != read.isoformat()
        )  # In a repeated hour, zones never compare equal.
    # An object that equals only itself cannot be judged.
    comparable = type(value) is type(read) and value == copy.copy(value)
    return (
        comparable or value is None or read is None or isinstance(value, SECRETS)
    ) and value != read


def _is_normalised(model: Any, field: str, read: Any) -> bool:
    """Whether a field was set without validation, and validation settles it on `read`."""
    if not isinstance(model, BaseModel) or _parts(read) is not None:
        return False
    try:
        for _ in range(2):
            model = model.model_copy()
            model.__pydantic_validator__.validate_assignment(model, field, getattr(model, field))
            if getattr(model, field) != read:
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
