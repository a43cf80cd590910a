"""Finding the parts of a value that its type leaves open, or offers a choice for."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

from pydantic_core import core_schema


@dataclass(slots=True)
class Positions:
    """The objects that stand where the type is `Any`, and those where it is a union."""

    untyped: list[Any] = field(default_factory=list)
    in_unions: list[Any] = field(default_factory=list)

    def has_same_choices(self, other: "Positions") -> bool:
        """Whether each union holds the same member in both. An equal value may be of another."""
        return [*map(type, self.in_unions)] == [*map(type, other.in_unions)]


def noting_positions(node: dict[str, Any]) -> Any:
    """Makes a schema's serializer fill in the `Positions` that it gets as its context."""
    node = {key: value for key, value in node.items() if key != "serialization"}
    if node["type"] == "any":
        node["serialization"] = core_schema.plain_serializer_function_ser_schema(
            _note_untyped, info_arg=True
        )
    elif node["type"] == "union":
        node["serialization"] = core_schema.wrap_serializer_function_ser_schema(
            _note_choice, info_arg=True
        )
    return node


def _note_untyped(value: Any, info: Any) -> int:
    info.context.untyped.append(value)
    return len(info.context.untyped)  # It may be a mapping's key.


def _note_choice(value: Any, go_on: Callable[[Any], Any], info: Any) -> Any:
    info.context.in_unions.append(value)
    return go_on(value)
