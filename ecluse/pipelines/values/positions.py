"""Finding the parts of a value that its type leaves open, or offers a choice for."""

from collections.abc import Callable
from typing import Any

from pydantic_core import core_schema


class Untyped:
    """In a value's outline: the type here is `Any`."""


class Choice:
    """In a value's outline: the type here is a union."""

    def __init__(self, outline: Any) -> None:
        self.outline = outline


def outlining(node: dict[str, Any]) -> Any:
    """Makes a schema's serializer give a value's outline: its containers, with the marks above.

    The serializer's context is a list, to which it adds the class of each union's member.
    """
    node = {key: value for key, value in node.items() if key != "serialization"}
    if node["type"] in ("any", "set", "frozenset"):  # A set's items have no position.
        node["serialization"] = core_schema.plain_serializer_function_ser_schema(
            lambda _: Untyped() if node["type"] == "any" else None
        )
    elif node["type"] == "union":
        node["serialization"] = core_schema.wrap_serializer_function_ser_schema(
            _choice, info_arg=True
        )
    return node


def _choice(value: Any, go_on: Callable[[Any], Any], info: Any) -> Choice:
    info.context.append(type(value))
    return Choice(go_on(value))
