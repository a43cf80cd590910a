"""Pydantic's defaults drop or mask some of what a value holds. These schemas keep it."""

from collections.abc import Callable
from typing import Any

from pydantic import EncodedBytes, Secret, SecretBytes, SecretStr
from pydantic_core import CoreConfig, core_schema

CONFIG = CoreConfig(ser_json_inf_nan="constants", ser_json_bytes="base64", val_json_bytes="base64")
SECRETS = (Secret, SecretStr, SecretBytes)


def reveal(value: Any) -> Any:
    if isinstance(value, SECRETS):
        return value.get_secret_value()
    raise ValueError(f"a {type(value).__name__} has no JSON form")


def lossless(node: Any) -> Any:
    """A copy of a core schema that keeps bytes, NaN, secrets and excluded fields."""
    if isinstance(node, list) or type(node) is tuple:
        return type(node)(map(lossless, node))
    if not isinstance(node, dict):
        return node
    if not isinstance(node.get("type"), str):  # A mapping of fields or choices, not a schema.
        return {key: lossless(value) for key, value in node.items()}
    if getattr(node.get("function"), "__name__", "").startswith("_serialize_secret"):
        return core_schema.plain_serializer_function_ser_schema(
            reveal, when_used="json-unless-none"
        )
    copy = {key: v if key in ("default", "expected") else lossless(v) for key, v in node.items()}
    copy.pop("serialization_exclude", None)
    copy.pop("serialization_exclude_if", None)
    if node["type"] in ("model", "dataclass", "typed-dict"):
        copy["config"] = {**node.get("config", {}), **CONFIG}
    elif node["type"] in ("set", "frozenset"):
        in_order = core_schema.wrap_serializer_function_ser_schema(_sorted, when_used="json")
        copy.setdefault("serialization", in_order)
    elif node["type"] == "function-after":
        encoder = getattr(node["function"]["function"], "__self__", None)
        if isinstance(encoder, EncodedBytes):
            return _encoded_once(encoder)
    return copy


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
