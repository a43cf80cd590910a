"""Value types that both engines accept and return."""

import json
import math
import secrets
from collections.abc import Iterator
from contextlib import suppress
from contextvars import ContextVar
from decimal import Decimal
from itertools import count
from typing import Annotated, Any, Generic, NoReturn, TypeVar

from pydantic import (
    AfterValidator,
    BaseModel,
    ConfigDict,
    Field,
    model_validator,
)
from pydantic_core import PydanticCustomError, SchemaSerializer, core_schema

from ecluse.errors import Fault, Invalid, TooLarge, refusal, suggest

T = TypeVar("T")

MAX_PAGE = 1000
# In one document. Each costs some twenty times its text in memory.
MAX_DECIMALS = 1_000_000
NAME_PATTERN = r"^[A-Za-z0-9][A-Za-z0-9_.-]*$"
FIELD_PATH_PATTERN = r"^[^.\x00]+(\.[^.\x00]+)*$"
UNKNOWN_CURSOR = Fault(
    "unknown_cursor", "after: not a cursor of this list; pass the `next` of the page before"
)


class Strict(BaseModel):
    """Input that cannot change once it is checked, and whose unknown keys are refused."""

    model_config = ConfigDict(frozen=True, extra="forbid", allow_inf_nan=False)

    @model_validator(mode="before")
    @classmethod
    def _refuse_unknown_keys(cls, data: Any) -> Any:
        if isinstance(data, dict) and not data.keys() <= cls.model_fields.keys():
            known = {field.alias or name for name, field in cls.model_fields.items()}
            for key in data:
                if key not in known and key not in cls.model_fields:
                    raise ValueError(f"unknown key {key!a}; {suggest(str(key), known)}")
        return data


def without_nul(text: str) -> str:
    """Return a text, or as a pydantic validator refuse one that holds a NUL character."""
    if "\0" in text:
        raise PydanticCustomError(
            "nul_character", "holds a NUL character, which PostgreSQL cannot store; remove it"
        )
    return text


def storable(text: str) -> str:
    """Escape what a database cannot hold, in text that cannot be refused, such as an error's."""
    return text.replace("\0", "\\x00").encode(errors="backslashreplace").decode()


# With a length to check, pydantic itself refuses lone surrogates.
Text = Annotated[str, Field(max_length=10_000), AfterValidator(without_nul)]
Key = Annotated[str, Field(min_length=1, max_length=200), AfterValidator(without_nul)]
Name = Annotated[str, Field(max_length=64, pattern=NAME_PATTERN)]


class Paging(Strict):
    """Which page of a list to read."""

    limit: int = Field(100, ge=1, le=MAX_PAGE)
    after: Key | None = None

    @property
    def position(self) -> int:
        """The cursor of a list that is ordered by a serial number."""
        if self.after is None:
            return 0
        if not (self.after.isascii() and self.after.isdigit() and len(self.after) < 19):
            raise refusal(Invalid, UNKNOWN_CURSOR)
        return int(self.after)


class Page(BaseModel, Generic[T]):
    """Part of a list: iterate over it, and pass its `next` as `after` to read on.

    `next` is None on the last page.
    """

    items: list[T]
    next: str | None = None

    def __iter__(self) -> Iterator[T]:  # type: ignore[override]
        return iter(self.items)

    def __len__(self) -> int:
        return len(self.items)

    def __getitem__(self, index: int) -> T:
        return self.items[index]


class WrittenFloat(float):
    """A JSON number that remembers its digits, so that a `Decimal` made from it is exact."""

    __slots__ = ("_digits",)

    def __init__(self, digits: str) -> None:
        self._digits = digits

    def __repr__(self) -> str:
        return self._digits


def _long_number_as_json(number: "LongNumber") -> str:
    return f"{number.MARK}{number:E}" if number.STORING.get() else str(number)


class LongNumber(Decimal):
    """A JSON number that no float holds. pydantic writes its digits as a string.

    While `STORING` is set they come after `MARK`, to be made a number again.
    """

    MARK = secrets.token_hex(8)
    STORING = ContextVar("storing", default=False)
    __pydantic_serializer__ = SchemaSerializer(
        core_schema.any_schema(
            serialization=core_schema.plain_serializer_function_ser_schema(
                _long_number_as_json, when_used="json"
            )
        )
    )


def _number(digits: str) -> WrittenFloat | LongNumber:
    number = WrittenFloat(digits)
    if float.__repr__(number) != digits and math.isfinite(number):  # Infinity is refused later.
        with suppress(ArithmeticError):  # Its exponent is beyond even a Decimal's.
            exact = LongNumber(digits)
            # C writes the float 0.1 as 0.10000000000000001.
            places = min(17, len(exact.as_tuple().digits))
            if exact not in (Decimal(float.__repr__(number)), Decimal(f"{number:.{places}g}")):
                return exact
    return number


def parse_json(document: str | bytes) -> Any:
    """Read JSON from outside, keeping each number's digits."""
    seen = count(1)

    def decimal(digits: str) -> WrittenFloat | LongNumber:
        if next(seen) > MAX_DECIMALS:
            raise TooLarge(f"the JSON holds over {MAX_DECIMALS:,} decimals; send less at a time")
        return _number(digits)

    try:
        return json.loads(document, parse_float=decimal, parse_constant=_refuse_constant)
    except RecursionError:
        fault = Fault("json_too_deep", "the JSON is nested too deeply")
    except json.JSONDecodeError as error:
        place = {"line": error.lineno, "column": error.colno}
        fault = Fault("json_syntax", f"not valid JSON: {error}", place)
    except ValueError as error:
        fault = Fault("json_invalid", f"not valid JSON: {error}")
    raise refusal(Invalid, fault, "malformed_json")


def _refuse_constant(name: str) -> NoReturn:
    """Refuse NaN or Infinity, which `json.loads` would otherwise read."""
    raise ValueError(f"{name} is not a JSON number; send null or a string")


def is_equal(one: Any, other: Any) -> bool:
    """False for values that cannot say, as numpy's arrays or a dataclass with an unset field."""
    try:
        return bool(one == other)
    except (ValueError, TypeError, AttributeError):
        return False
