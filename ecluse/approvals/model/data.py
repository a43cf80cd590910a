"""A request's data: JSON whose numbers stay exact."""

import hashlib
import json
import re
import secrets
from collections.abc import Callable, Iterator, Mapping
from dataclasses import fields, is_dataclass
from decimal import Context, Decimal, InvalidOperation
from itertools import count
from typing import Annotated, Any

from pydantic import AfterValidator, BaseModel, BeforeValidator, Field
from pydantic_core import PydanticSerializationError, to_jsonable_python

from ecluse.errors import Fault, Invalid, TooLarge, path, refusal
from ecluse.values import FIELD_PATH_PATTERN, storable

MAX_DATA_BYTES = 256 * 2**10
MAX_DEPTH = 32
MAX_DIGITS = 1000

# `json` cannot write a Decimal as a number: it writes a marked string, which is then unquoted.
_MARK = secrets.token_hex(16)
_MARKED = re.compile(f'"{_MARK}([^"]+)"')


def plain(value: Any) -> Any:
    """`value` as JSON values and Decimals, or a ValueError that says where it has none."""
    return _plain(value, (), count())


def _plain(value: Any, at: tuple[str | int, ...], seen: Iterator[int]) -> Any:
    if next(seen) > MAX_DATA_BYTES // len("0,"):  # No need to walk the rest to know.
        raise _too_large()
    if len(at) > MAX_DEPTH:
        raise _fault(at[:1], f"is nested more than {MAX_DEPTH} deep")
    if value is None or isinstance(value, bool):
        return value
    if isinstance(value, str):
        if storable(value) != value:
            raise _fault(at, "holds a NUL character or a lone surrogate; remove it")
        return str.__str__(value)
    if isinstance(value, int | float | Decimal):
        return _number(value, at)
    if isinstance(value, Mapping):
        if not all(isinstance(key, str) for key in value):
            raise _fault(at, "has a key that is not text")
        return {_plain(k, at, seen): _plain(item, (*at, k), seen) for k, item in value.items()}
    if isinstance(value, list | tuple):
        return [_plain(item, (*at, index), seen) for index, item in enumerate(value)]
    try:
        return _plain(_unwrap(value), at, seen)
    except PydanticSerializationError:
        raise _fault(at, f"is a {type(value).__name__}, which has no JSON form") from None


def _number(value: int | float | Decimal, at: tuple[str | int, ...]) -> int | float | Decimal:
    try:
        number = exact(value)
    except InvalidOperation:  # Its exponent is beyond even a Decimal's.
        raise _fault(at, f"has more than {MAX_DIGITS} digits") from None
    if not number.is_finite():
        raise _fault(at, "is not a finite number")
    if max(len(number.as_tuple().digits), abs(number.adjusted())) > MAX_DIGITS:
        raise _fault(at, f"has more than {MAX_DIGITS} digits")
    if isinstance(value, float):
        return float(value) if exact(float(value)) == number else number
    return int(value) if isinstance(value, int) else value


def _fault(at: tuple[str | int, ...], problem: str) -> ValueError:
    return ValueError(f"{path(at)} {problem}".strip())


def _unwrap(value: Any) -> Any:
    if isinstance(value, BaseModel):
        return value.model_dump()
    if is_dataclass(value):
        return {field.name: getattr(value, field.name) for field in fields(value)}
    return to_jsonable_python(value)


def within_limit(data: dict[str, Any]) -> dict[str, Any]:
    """The data, or else `TooLarge`."""
    if len(write_json(data)) > MAX_DATA_BYTES:
        raise _too_large()
    return data


def _too_large() -> TooLarge:
    return TooLarge(f"data is over {MAX_DATA_BYTES:,} bytes; link to documents instead")


Data = dict[str, Any]
GivenData = Annotated[Data, BeforeValidator(lambda v: plain(v)), AfterValidator(within_limit)]
Json = Annotated[Any, AfterValidator(lambda value: plain(value))]
FieldPath = Annotated[str, Field(max_length=200, pattern=FIELD_PATH_PATTERN)]


def exact(value: Any) -> Any:
    """A number as the Decimal that its writer meant: 0.1 is one tenth."""
    if isinstance(value, float):
        return Decimal(repr(value))
    return Decimal(value) if kind_of(value) == "a number" else value


def kind_of(value: object) -> str:
    """Return the words by which an error names a JSON value's type."""
    if isinstance(value, bool):
        return "true or false"
    if isinstance(value, int | float | Decimal):
        return "a number"
    kinds: dict[type, str] = {str: "text", list: "a list", dict: "an object"}
    return kinds.get(type(value), "null")


def read_field(data: Data, dotted: str) -> Any:
    """Return the value at a dotted path, or raise `Invalid` if it is missing."""
    value: Any = data
    for part in dotted.split("."):
        if isinstance(value, list):
            is_index = re.fullmatch("0|[1-9][0-9]{0,8}", part) and int(part) < len(value)
            value = {part: value[int(part)]} if is_index else {}
        if not isinstance(value, dict) or part not in value:
            message = f"data.{dotted} is missing, and the circuit reads it"
            fault = Fault("missing_field", message, {"field": dotted})
            raise refusal(Invalid, fault, "missing_field", field=dotted)
        value = value[part]
    return value


def field_or_none(data: Data, dotted: str) -> Any:
    """Return the value at a dotted path, or None if it is missing."""
    try:
        return read_field(data, dotted)
    except Invalid:
        return None


def write_json(
    value: Any,
    spell: Callable[[Decimal], str] = str,
    sort_keys: bool = False,
    indent: int | None = None,
) -> str:
    """Return a value as JSON, in which each Decimal is a number as `spell` writes it."""

    def default(item: Any) -> Any:
        return _MARK + spell(item) if isinstance(item, Decimal) else _unwrap(item)

    layout: dict[str, Any] = {"indent": indent} if indent else {"separators": (",", ":")}
    text = json.dumps(value, default=default, ensure_ascii=False, sort_keys=sort_keys, **layout)
    return _MARKED.sub(r"\1", text)


def dump(value: Any) -> str:
    """Return JSON to store. A capital E marks a Decimal, so that `load` gives that type back."""
    return write_json(value, "{:E}".format)


load = json.JSONDecoder(parse_float=lambda n: Decimal(n) if "E" in n else float(n)).decode


def digest(value: Any) -> str:
    """The same for equal values, whatever the order of keys or the spelling of numbers."""
    as_decimals = json.loads(write_json(value), parse_float=Decimal, parse_int=Decimal)
    context = Context(prec=MAX_DIGITS)
    text = write_json(as_decimals, lambda n: f"{context.normalize(n) or Decimal(0):f}", True)
    return f"sha256:{hashlib.sha256(text.encode()).hexdigest()}"
