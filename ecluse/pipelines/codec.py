"""Values to JSON and back, with nothing lost on the way."""

from functools import lru_cache
from typing import Any

from pydantic import BaseModel, TypeAdapter
from pydantic_core import (
    SchemaSerializer,
    SchemaValidator,
    ValidationError,
    core_schema,
    from_json,
    to_json,
)

from ecluse.errors import Invalid, TooLarge, invalid
from ecluse.pipelines.json_faults import changed, unwritable
from ecluse.pipelines.lossless import CONFIG, lossless, reveal
from ecluse.pipelines.secrets import MASK, fields_in_schema, noting_secrets, revealing

MAX_PAYLOAD_BYTES = 8 * 2**20
_MASK = MASK.encode()
_PLAIN = SchemaSerializer(core_schema.any_schema())


class Codec:
    """For one annotation. Its errors name the field below `at`, and never quote a value."""

    def __init__(self, annotation: Any) -> None:
        self.annotation = annotation
        self.typed = annotation is not Any
        schema = lossless(TypeAdapter(annotation).core_schema)
        self._validator = SchemaValidator(schema, CONFIG, _use_prebuilt=False)
        self._serializer = SchemaSerializer(schema, CONFIG, _use_prebuilt=False)
        self.secret_fields = fields_in_schema(schema)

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

    def write(self, value: Any, at: str) -> str:
        """Check a value, and give JSON that is sure to read back as it."""
        value = self.check(value, at)
        loose = not self.typed or isinstance(self.annotation, type)
        if loose and isinstance(value, BaseModel) and type(value) is not self.annotation:
            return codec_for(type(value)).write(value, at)  # A subclass keeps its own fields.
        text = self.dump(value, at)
        if self.typed:
            self.verify(text, value, at)
        return text

    def verify(self, text: str, value: Any, at: str) -> None:
        try:
            read = self.load(text, at)
        except Invalid:
            raise
        except Exception as error:  # A validator that cannot take its own result.
            raise Invalid(f"{at}: cannot be read back from JSON: {type(error).__name__}") from error
        if read != value and (fault := next(changed(value, read, [at]), None)):
            raise Invalid(fault, code="changed_by_json")

    def dump(self, value: Any, at: str) -> str:
        """The JSON of a checked value."""
        try:
            document, secret_fields = self._to_json(value)
            if len(document) > MAX_PAYLOAD_BYTES:
                raise TooLarge(
                    f"{at}: {len(document):,} bytes of JSON, and the limit is "
                    f"{MAX_PAYLOAD_BYTES:,}; store the content elsewhere and pass a reference"
                )
            from_json(document, allow_inf_nan=False, cache_strings=False)  # It must read back.
        except ValueError as error:
            fault = next(unwritable(value, [at]), f"{at}: has no JSON form ({error})")
            raise Invalid(fault, code="no_json_form") from None
        return noting_secrets(document.decode(), secret_fields)

    def _to_json(self, value: Any) -> tuple[bytes, frozenset[str]]:
        """With the names of its secret fields."""
        if self.typed:
            text = self._serializer.to_json(value, round_trip=True, by_alias=False, warnings=False)
            return text, self.secret_fields
        if isinstance(value, BaseModel):
            return codec_for(type(value))._to_json(value)
        # Through Python values first, or nested models would apply their own lossy defaults.
        plain = _PLAIN.to_python(value, round_trip=True, by_alias=False, warnings=False)
        text, fields = to_json(plain, bytes_mode="base64", fallback=reveal), set[str]()
        if _MASK in text:  # What pydantic writes for a secret.
            text = to_json(revealing(plain, fields), bytes_mode="base64", fallback=reveal)
        return text, frozenset(fields)


@lru_cache(maxsize=1024)
def _cached(annotation: Any) -> Codec:
    return Codec(annotation)


def codec_for(annotation: Any) -> Codec:
    try:
        hash(annotation)
    except TypeError:
        return Codec(annotation)
    return _cached(annotation)


ANY = Codec(Any)
