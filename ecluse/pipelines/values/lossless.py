"""Pydantic's defaults drop or mask some of what a value holds. These schemas keep it."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import suppress
from functools import cache
from typing import Any

from pydantic import EncodedBytes, Secret, SecretBytes, SecretStr, TypeAdapter
from pydantic_core import CoreConfig, ValidationError, core_schema, from_json

CONFIG = CoreConfig(ser_json_inf_nan="constants", ser_json_bytes="base64", val_json_bytes="base64")
SECRETS = (Secret, SecretStr, SecretBytes)
# The nodes of a core schema that have fields.
OBJECTS = ("model-fields", "dataclass-args", "typed-dict")
_USERS_VALUES = ("default", "expected")
_CHOICES = ("enum", "literal", "definition-ref")


def reveal(value: Any) -> Any:
    """Return a secret's own value, for JSON. Raises `ValueError` for anything else."""
    if isinstance(value, SECRETS):
        return value.get_secret_value()
    raise ValueError(f"a {type(value).__name__} has no JSON form")


def nodes(schema: Any) -> Iterator[dict[Any, Any]]:
    """Every mapping within a core schema."""
    if isinstance(schema, dict):
        yield schema
    if isinstance(schema, dict | list | tuple):
        for item in schema.values() if isinstance(schema, dict) else schema:
            yield from nodes(item)


def named_fields(node: Mapping[str, Any]) -> Iterable[tuple[str, Any]]:
    """Return each field of one of the `OBJECTS`, after its name."""
    fields = node["fields"]
    return fields.items() if isinstance(fields, Mapping) else ((f["name"], f) for f in fields)


def alias_paths(field: Mapping[str, Any]) -> list[list[Any]]:
    """Return the paths under which a field is read besides its name, in order.

    A core schema holds one key, one path or a list of paths.
    """
    if not (alias := field.get("validation_alias")):
        return []
    if isinstance(alias, str):
        return [[alias]]
    return list(alias) if isinstance(alias[0], list) else [alias]


def aliases_in(schema: Any) -> Iterator[tuple[list[Any], str]]:
    """Yield each path under which a core schema reads a field, with that field's name."""
    for node in nodes(schema):
        for name, field in named_fields(node) if node.get("type") in OBJECTS else ():
            yield from ((path, name) for path in alias_paths(field))


def rewritten(node: Any, rewrite: Callable[[dict[str, Any]], Any]) -> Any:
    """A copy of a core schema, in which `rewrite` has replaced each node, the inner ones first."""
    if isinstance(node, list) or type(node) is tuple:
        return type(node)(rewritten(item, rewrite) for item in node)
    if not isinstance(node, dict):
        return node
    if not isinstance(node.get("type"), str):  # A mapping of fields or choices, not a schema.
        return {key: rewritten(value, rewrite) for key, value in node.items()}
    return rewrite({k: v if k in _USERS_VALUES else rewritten(v, rewrite) for k, v in node.items()})


def lossless(node: dict[str, Any]) -> Any:
    """Makes a schema keep bytes, NaN, secrets, excluded fields, iterables and enums as keys."""
    if node.get("function") in _masking():
        return core_schema.plain_serializer_function_ser_schema(
            reveal, when_used="json-unless-none"
        )
    node.pop("serialization_exclude", None)
    node.pop("serialization_exclude_if", None)
    if node["type"] in ("model", "dataclass", "typed-dict"):
        node["config"] = {**node.get("config", {}), **CONFIG}
    elif node["type"] in ("set", "frozenset"):
        in_order = core_schema.wrap_serializer_function_ser_schema(_sorted, when_used="json")
        node.setdefault("serialization", in_order)
    elif node["type"] == "generator":  # It could be read only once.
        node["type"] = "list"
    elif node["type"] == "dict" and node.get("keys_schema", {}).get("type") in _CHOICES:
        node["keys_schema"] = core_schema.no_info_wrap_validator_function(_key, node["keys_schema"])
    elif node["type"] == "function-after":
        encoder = getattr(node["function"]["function"], "__self__", None)
        if isinstance(encoder, EncodedBytes):
            return _encoded_once(encoder)
    return node


@cache
def _masking() -> list[Any]:
    """The functions with which pydantic writes a secret as its mask."""
    schema = TypeAdapter(tuple[Secret[str], SecretStr, SecretBytes]).core_schema
    return [node["serialization"]["function"] for node in nodes(schema) if "serialization" in node]


def _key(key: Any, validate: Callable[[Any], Any]) -> Any:
    """JSON's keys are text, even for a choice among numbers."""
    try:
        return validate(key)
    except ValidationError:
        with suppress(TypeError, ValueError):
            return validate(from_json(key))
        raise


def _sorted(value: Any, write: Callable[[Any], Any]) -> list[Any]:
    """So that equal sets give equal text in every process."""
    return sorted(write(value), key=repr)


def _encoded_once(annotation: EncodedBytes) -> core_schema.CoreSchema:
    """Such as `Base64Bytes`, which needs no second layer of base64."""
    return core_schema.no_info_after_validator_function(
        lambda text: annotation.encoder.decode(text.encode()),
        core_schema.str_schema(),
        serialization=core_schema.plain_serializer_function_ser_schema(
            lambda value: annotation.encoder.encode(value).decode()
        ),
    )
