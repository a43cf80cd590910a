"""Values to JSON and back, with nothing lost on the way."""

import math
from collections.abc import Iterator, Mapping
from dataclasses import is_dataclass
from functools import lru_cache
from typing import Any

from pydantic import BaseModel, Secret, SecretBytes, SecretStr, TypeAdapter
from pydantic_core import (
    CoreConfig,
    SchemaSerializer,
    SchemaValidator,
    ValidationError,
    core_schema,
    from_json,
    to_json,
)

from ecluse.errors import Invalid, TooLarge, invalid, path

MAX_PAYLOAD_BYTES = 8 * 2**20
# The limits of pydantic's JSON parser.
MAX_DEPTH = 200
_MAX_INTEGER = 10**4000

# By default pydantic writes NaN as null and refuses binary bytes.
_LOSSLESS = CoreConfig(
    ser_json_inf_nan="constants", ser_json_bytes="base64", val_json_bytes="base64"
)
_SECRETS = (Secret, SecretStr, SecretBytes)
_PLAIN = SchemaSerializer(core_schema.any_schema())


class Codec:
    """For one annotation. Its errors name the field below `at`, and never quote a value."""

    def __init__(self, annotation: Any) -> None:
        self.annotation = annotation
        self.typed = annotation is not Any
        schema = _lossless(TypeAdapter(annotation).core_schema)
        self._validator = SchemaValidator(schema, _LOSSLESS, _use_prebuilt=False)
        self._serializer = SchemaSerializer(schema, _LOSSLESS, _use_prebuilt=False)

    def check(self, value: Any, at: str) -> Any:
        """The value as this type. One of another type gets the chance that its JSON would."""
        if not self.typed:
            return value
        try:
            return self._validator.validate_python(value, by_name=True)
        except ValidationError:
            return self.load(ANY.dump(value, at), at)

    def load(self, text: str, at: str) -> Any:
        if not self.typed:
            return from_json(text)
        try:
            return self._validator.validate_json(text, by_name=True)
        except ValidationError as error:
            raise invalid(error.errors(), at=at) from None

    def dump(self, value: Any, at: str) -> str:
        """The JSON of a checked value."""
        try:
            document = self._to_json(value)
            if len(document) > MAX_PAYLOAD_BYTES:
                raise TooLarge(
                    f"{at}: {len(document):,} bytes of JSON, and the limit is "
                    f"{MAX_PAYLOAD_BYTES:,}; store the content elsewhere and pass a reference"
                )
            from_json(document, allow_inf_nan=False, cache_strings=False)  # It must read back.
        except ValueError as error:
            fault = next(_faults(value, [at]), f"{at}: has no JSON form ({error})")
            raise Invalid(fault, code="no_json_form") from None
        return document.decode()

    def _to_json(self, value: Any) -> bytes:
        if self.typed:
            return self._serializer.to_json(value, round_trip=True, by_alias=False, warnings=False)
        if isinstance(value, BaseModel):
            return codec_for(type(value))._to_json(value)
        # Through Python values first, or nested models would apply their own lossy defaults.
        plain = _PLAIN.to_python(value, round_trip=True, by_alias=False, warnings=False)
        return to_json(plain, bytes_mode="base64", fallback=_reveal)


@lru_cache(maxsize=1024)
def _cached(annotation: Any) -> Codec:
    return Codec(annotation)


def codec_for(annotation: Any) -> Codec:
    try:
        hash(annotation)
    except TypeError:
        return Codec(annotation)
    return _cached(annotation)


def _reveal(value: Any) -> Any:
    if isinstance(value, _SECRETS):
        return value.get_secret_value()
    raise ValueError(f"a {type(value).__name__} has no JSON form")


def _lossless(node: Any) -> Any:
    """A copy of a core schema that keeps bytes, NaN, secrets and excluded fields."""
    if isinstance(node, list) or type(node) is tuple:
        return type(node)(map(_lossless, node))
    if not isinstance(node, dict):
        return node
    if not isinstance(node.get("type"), str):  # A mapping of fields or choices, not a schema.
        return {key: _lossless(value) for key, value in node.items()}
    if getattr(node.get("function"), "__name__", "").startswith("_serialize_secret"):
        return core_schema.plain_serializer_function_ser_schema(
            _reveal, when_used="json-unless-none"
        )
    copy = {key: v if key in ("default", "expected") else _lossless(v) for key, v in node.items()}
    copy.pop("serialization_exclude", None)
    if node["type"] in ("model", "dataclass", "typed-dict"):
        copy["config"] = {**node.get("config", {}), **_LOSSLESS}
    return copy


def _faults(value: Any, where: list[object]) -> Iterator[str]:
    """Finds what JSON cannot hold, once writing it has failed."""
    if len(where) > MAX_DEPTH:
        yield f"{path(where[:3])}: nested over {MAX_DEPTH} levels deep, or circular; flatten it"
    elif isinstance(value, BaseModel):
        yield from _faults(dict(value), where)
    elif is_dataclass(value):
        yield from _faults({k: getattr(value, k) for k in value.__dataclass_fields__}, where)
    elif isinstance(value, Mapping):
        for key, item in value.items():
            yield from _faults(key, [*where, str(key)])
            yield from _faults(item, [*where, str(key)])
    elif isinstance(value, list | tuple | set | frozenset):
        for index, item in enumerate(value):
            yield from _faults(item, [*where, index])
    elif isinstance(value, float) and not math.isfinite(value):
        yield f"{path(where)}: NaN and infinity have no JSON form; use None or a string"
    elif isinstance(value, int) and abs(value) > _MAX_INTEGER:
        yield f"{path(where)}: an integer of over 4,000 digits; use a string"
    else:
        try:
            to_json(value, bytes_mode="base64", fallback=_reveal)
        except ValueError:
            what = "a lone surrogate" if isinstance(value, str) else f"a {type(value).__name__}"
            yield f"{path(where)}: {what} has no JSON form; convert or remove it"


ANY = Codec(Any)
