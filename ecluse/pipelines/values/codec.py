"""Values to JSON and back: each arrives as it was, or is refused by name."""

import copy
import re
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from functools import cached_property, lru_cache, reduce
from typing import Any, TypeVar

import orjson
from pydantic import BaseModel, PydanticUndefinedAnnotation, TypeAdapter
from pydantic_core import (
    SchemaSerializer,
    SchemaValidator,
    ValidationError,
    core_schema,
    from_json,
    to_json,
)

from ecluse.errors import Invalid, TooLarge, invalid
from ecluse.pipelines.values import numbers
from ecluse.pipelines.values.json_faults import (
    changes,
    merged_keys,
    rounded,
    spent_iterators,
    unwritable,
)
from ecluse.pipelines.values.lossless import CONFIG, aliases_in, lossless, nodes, reveal, rewritten
from ecluse.pipelines.values.positions import outlining
from ecluse.pipelines.values.secrets import (
    MASK,
    JsonWithSecrets,
    fields_in_schema,
    noting_secrets,
    revealing,
)
from ecluse.values import LongNumber, is_equal

T = TypeVar("T")

MAX_PAYLOAD_BYTES = 8 * 2**20
_MASK = MASK.encode()
_PLAIN = SchemaSerializer(core_schema.any_schema())
_WHOLE: dict[str, Any] = {"round_trip": True, "by_alias": False, "warnings": False}
_NOTHING_ELSE = (
    orjson.OPT_PASSTHROUGH_DATACLASS
    | orjson.OPT_PASSTHROUGH_DATETIME
    | orjson.OPT_PASSTHROUGH_SUBCLASS
)
_LONG_DOCUMENT = 2048
# By how many levels orjson writes deeper than pydantic reads.
_SPARE_DEPTH = 55
_LONG_NUMBER = re.compile(r"E[+-]")
# A number that was rounded to fit a float has at least this many digits.
_MANY_DIGITS = re.compile(r"\d[\d.]{15}")


class UndefinedType(Invalid):
    """A type names a class that does not exist, or not yet."""


class Codec:
    """Checks, writes and reads the values of one type.

    Its errors name the field below the path `at`, and never quote a value.
    """

    def __init__(self, annotation: Any) -> None:
        self.annotation = annotation
        self.typed = annotation is not Any
        with suppress(UndefinedType):  # The rest of its module may define it.
            self.prepare()

    def prepare(self) -> None:
        """Build its validator and serializer now, so that a wrong type is refused before use."""
        _ = self._validator, self._serializer

    @cached_property
    def secret_fields(self) -> frozenset[str]:
        """The names under which its values hold secrets."""
        return fields_in_schema(self._schema)

    @cached_property
    def aliases(self) -> dict[str, str]:
        """The names of its fields at any depth, by the other keys under which they are read."""
        return {path[0]: name for path, name in aliases_in(self._schema) if len(path) == 1}

    @cached_property
    def nested_aliases(self) -> list[tuple[list[Any], str]]:
        """Each path of several keys under which a field is read, with that field's name."""
        return [(path, name) for path, name in aliases_in(self._schema) if len(path) > 1]

    @cached_property
    def computed_fields(self) -> frozenset[str]:
        """The names of its computed fields at any depth, which are neither written nor read."""
        computed = (node for node in nodes(self._schema) if node.get("type") == "computed-field")
        return frozenset(node["property_name"] for node in computed)

    @cached_property
    def typed_dicts(self) -> list[frozenset[str]]:
        """The keys of each `TypedDict` at any depth."""
        found = (node for node in nodes(self._schema) if node.get("type") == "typed-dict")
        return [frozenset(node["fields"]) for node in found]

    def dump_computed(self, value: Any) -> str:
        """Return the JSON of a checked value, with its computed fields."""
        return self._serializer.to_json(value, by_alias=False, warnings=False).decode()

    def check(self, value: Any, at: str) -> Any:
        """The value as this type. One of another type gets the chance that its JSON would."""
        if not self.typed:
            return value
        try:
            return self._validator.validate_python(value, by_name=True)
        except ValidationError as error:
            if next(spent_iterators(value, [at]), None):  # Its JSON would now be empty.
                raise invalid(error.errors(), at=at) from None
            return self.load(ANY.dump(value, at), at)

    def load(self, text: str, at: str) -> Any:
        """The value that this JSON holds."""
        try:
            if _LONG_NUMBER.search(text):
                with numbers.quoting(text) as quoted:
                    return self._exact_validator.validate_json(quoted, by_name=True)
            if not self.typed:
                return from_json(text, cache_strings="keys")
            return self._validator.validate_json(text, by_name=True)
        except ValidationError as error:
            raise invalid(error.errors(), at=at) from None

    def write(self, value: Any, at: str) -> str:
        """Check a value, and give JSON that is sure to read back as it."""
        if not self.typed:
            is_model = isinstance(value, BaseModel)
            return codec_for(type(value)).write(value, at) if is_model else self.dump(value, at)
        checked = self.check(value, at)
        text = self.dump(checked, at)
        if checked is not value and _MANY_DIGITS.search(text):
            _refuse(rounded(value, checked, [at]))
        self.verify(text, checked, at)
        return text

    def verify(self, text: str, value: Any, at: str) -> None:
        """Raise `Invalid` unless `text` reads back as this checked value."""
        try:
            read = self.load(text, at)
        except Invalid:
            raise
        except Exception as error:  # A validator that cannot take its own result.
            raise Invalid(f"{at}: cannot be read back from JSON: {type(error).__name__}") from error
        equal = is_equal(read, value)
        if equal and not self._has_unions:
            return
        outline, members = self._outline(value)
        if not (equal and members == self._outline(read)[1]):  # Two members' values may be equal.
            _refuse(changes(value, read, outline, [at]))

    def dump(self, value: Any, at: str) -> str:
        """The JSON of a checked value."""
        if not self.typed and (text := _as_it_is(value)):
            return text
        storing = LongNumber.STORING.set(True)
        try:
            document, secret_fields = self._to_json(value)
            if len(document) > MAX_PAYLOAD_BYTES:
                raise TooLarge(
                    f"{at}: {len(document):,} bytes of JSON, and the limit is "
                    f"{MAX_PAYLOAD_BYTES:,}; store the content elsewhere and pass a reference"
                )
            read = from_json(document, allow_inf_nan=False, cache_strings=False)
        except ValueError as error:
            fault = next(unwritable(value, [at]), f"{at}: has no JSON form ({error})")
            raise Invalid(fault, code="no_json_form") from None
        finally:
            LongNumber.STORING.reset(storing)
        if not (self.typed or is_equal(read, value)):
            _refuse(merged_keys(value, read, [at]))
        text = (numbers.unmarked(document) if numbers.MARK in document else document).decode()
        return noting_secrets(text, secret_fields) if secret_fields else text

    def _to_json(self, value: Any) -> tuple[bytes, frozenset[str]]:
        """Return a value's JSON, and the names of its secret fields."""
        if self.typed:
            return self._serializer.to_json(value, **_WHOLE), self.secret_fields
        if isinstance(value, BaseModel):
            return codec_for(type(value))._to_json(value)
        # Through Python values first, or nested models would apply their own lossy defaults.
        plain = _PLAIN.to_python(value, polymorphic_serialization=True, **_WHOLE)
        text, fields = _plain_json(plain), set[str]()
        if _MASK in text:  # What pydantic writes for a secret.
            text = _plain_json(revealing(plain, fields))
        return text, frozenset(fields)

    def _outline(self, value: Any) -> tuple[Any, list[type]]:
        """Return a value's outline (see `positions`), and the class of each union's member."""
        members: list[type] = []
        return self._outliner.to_python(value, context=members, warnings=False), members

    @cached_property
    def _schema(self) -> Any:
        adapter = TypeAdapter(self.annotation)
        try:
            adapter.rebuild()
        except PydanticUndefinedAnnotation as error:
            raise UndefinedType(
                f"{self.annotation!r} names {error.name!r}, which its module does not define"
            ) from None
        return rewritten(adapter.core_schema, lossless)

    @cached_property
    def _has_unions(self) -> bool:
        return any(node.get("type") == "union" for node in nodes(self._schema))

    @cached_property
    def _validator(self) -> SchemaValidator:
        return _own(SchemaValidator, self._schema)

    @cached_property
    def _serializer(self) -> SchemaSerializer:
        return _own(SchemaSerializer, self._schema)

    @cached_property
    def _exact_validator(self) -> SchemaValidator:
        return _own(SchemaValidator, rewritten(self._schema, numbers.restoring))

    @cached_property
    def _outliner(self) -> SchemaSerializer:
        return _own(SchemaSerializer, rewritten(self._schema, outlining))


def secret_names(texts: Iterable[object]) -> set[str]:
    """The names of the secret fields that these JSON texts were written with."""
    return {name for text in texts if isinstance(text, JsonWithSecrets) for name in text.fields}


def _own(kind: Callable[..., T], schema: Any) -> T:
    """Build a validator or a serializer from this schema alone.

    A new one would reuse those that the models already have. A copy of it does not.
    """
    return copy.copy(kind(schema, CONFIG))


def _as_it_is(value: Any) -> str | None:
    """The JSON of a value that holds only what JSON has, which most do. Others need more care."""
    with suppress(TypeError, ValueError):
        document = orjson.dumps(value, option=_NOTHING_ELSE)
        if len(document) <= MAX_PAYLOAD_BYTES and _reads_back(document, value):
            return document.decode()
    return None


def _reads_back(document: bytes, value: Any) -> bool:
    """Say whether what orjson wrote is the value, or raise if it is nested too deeply to read.

    orjson changes only a NaN or an infinity, into null. Without one, a long text need not be
    parsed, which takes eight times as long as writing it again within lists to try its depth.
    """
    if len(document) < _LONG_DOCUMENT or b"null" in document:
        return bool(from_json(document, cache_strings="keys") == value)
    return bool(orjson.dumps(reduce(lambda inner, _: [inner], range(_SPARE_DEPTH), value)))


def _plain_json(value: Any) -> bytes:
    return to_json(value, bytes_mode="base64", fallback=reveal)


def _refuse(faults: Iterator[str]) -> None:
    if fault := next(faults, None):
        raise Invalid(fault, code="changed_by_json")


@lru_cache(maxsize=1024)
def _cached(annotation: Any, _spelling: str) -> Codec:
    return Codec(annotation)


def codec_for(annotation: Any) -> Codec:
    """The one codec of a type."""
    try:
        hash(annotation)
    except TypeError:
        return Codec(annotation)
    # Unions are equal in any order, but the order decides which member reads a value.
    return _cached(annotation, "" if isinstance(annotation, type) else repr(annotation))


ANY = Codec(Any)
