"""A JSON Schema that allows all that a type takes from JSON.

Pydantic's own schema describes the ideal input, so it refuses `"6"` for an `int`. This one
follows what pydantic accepts, and says nothing wherever the user's code has the first word.
"""

from collections.abc import Iterator, Mapping
from enum import Enum
from typing import Any

from ecluse.pipelines.values.lossless import OBJECTS, alias_paths, named_fields

Node = Mapping[str, Any]  # of a pydantic core schema
Schema = dict[str, Any]

# Text for these types is left to pydantic to judge, through a format such as `pydantic-date`.
SCALARS = {
    "int": "a whole number",
    "float": "a number",
    "decimal": "a number",
    "bool": "true or false",
    "date": "a date, such as 2030-01-31",
    "datetime": "a date and time, such as 2030-01-31T09:30",
    "time": "a time, such as 09:30",
    "timedelta": "a duration, such as PT90M",
    "uuid": "a UUID",
}
_ANY = {"type": "any"}
_BOUNDS = {
    "ge": ("minimum", "at least"),
    "gt": ("exclusiveMinimum", "above"),
    "le": ("maximum", "at most"),
    "lt": ("exclusiveMaximum", "below"),
}


class Translator:
    """From core schemas to JSON Schema. A `description` says what a value should be."""

    def __init__(self) -> None:
        self.definitions: dict[str, Schema] = {}
        self._nodes: dict[str, Node] = {}
        self._names: dict[str, str] = {}

    def unwrap(self, node: Node, config: Node) -> tuple[Node, Node]:
        """The node that first looks at a value, and the settings that it has."""
        config = node.get("config", config)
        match node["type"]:
            case "definitions":
                self._nodes |= {one["ref"]: one for one in node["definitions"]}
            case "definition-ref":
                return self.unwrap(self._nodes[node["schema_ref"]], {})
            case "json-or-python":
                return self.unwrap(node["json_schema"], config)
            case "default" if node.get("on_error", "raise") == "raise":
                pass
            case "model" | "dataclass" | "function-after" if not node.get("custom_init"):
                pass
            case _:
                return node, config
        return self.unwrap(node["schema"], config)

    def translate(self, node: Node, config: Node) -> Schema:
        """The schema of one node. Those that it refers to are added to `definitions`."""
        while node["type"] == "default" and node.get("on_error", "raise") == "raise":
            node = node["schema"]
        if node["type"] == "definition-ref":
            return self._refer(node["schema_ref"])
        node, config = self.unwrap(node, config)
        match node["type"]:
            case kind if kind in SCALARS:
                return _scalar(node)
            case kind if kind in OBJECTS:
                return self._object(node, config)
            case "str":
                return _text(node, config)
            case "none":
                return {"type": "null", "description": "null"}
            case "literal" | "enum" if (allowed := choices(node)) and _all_text(allowed):
                return {"enum": allowed, "description": f"one of {', '.join(map(repr, allowed))}"}
            case "nullable":
                return {"if": {"type": "null"}, "else": self.translate(node["schema"], config)}
            case "union" | "tagged-union":
                return {"anyOf": [self.translate(one, config) for one in members(node)]}
            case "tuple":
                return {"type": "array", "description": "a list"}
            case "list" | "set" | "frozenset":
                each = self.translate(node.get("items_schema", _ANY), config)
                return {"type": "array", "items": each, "description": "a list"}
            case "dict":
                each = self.translate(node.get("values_schema", _ANY), config)
                return {"type": "object", "additionalProperties": each, "description": "an object"}
        return {}

    def _refer(self, ref: str) -> Schema:
        if ref not in self._names:  # A ref holds an address, which differs between processes.
            self._names[ref] = name = f"type{len(self._names) + 1}"
            self.definitions[name] = self.translate(self._nodes[ref], {})
        return {"$ref": f"#/$defs/{self._names[ref]}"}

    def _object(self, node: Node, config: Node) -> Schema:
        schema: Schema = {"type": "object", "description": "an object"}
        rules, known = [], dict[str, Any]()
        is_closed = (node.get("extra_behavior") or config.get("extra_fields_behavior")) == "forbid"
        for name, field in fields_of(node):
            if keys := keys_of(name, field, config):
                value = self.translate(field["schema"], config)
                rules.append(_first_present(keys, value, is_required(field)))
                known |= dict.fromkeys(keys, True)
            else:
                is_closed = False
        if is_closed:
            schema |= {"properties": known, "additionalProperties": False}
        return schema | ({"allOf": rules} if rules else {})


def fields_of(node: Node) -> Iterator[tuple[str, Node]]:
    """Return the fields that a model, a dataclass or a TypedDict reads, each after its name."""
    return ((name, field) for name, field in named_fields(node) if field.get("init", True))


def keys_of(name: str, field: Node, config: Node) -> list[str]:
    """The keys that a field is looked for under, in order. Empty if one is a path."""
    paths = alias_paths(field) if config.get("validate_by_alias", True) else []
    if paths == [[name]]:
        return [name]
    return [] if any(len(path) > 1 for path in paths) else [*(path[0] for path in paths), name]


def is_required(field: Node) -> bool:
    """Whether a value without this field is refused."""
    return bool(field.get("required", True)) and field["schema"]["type"] != "default"


def members(union: Node) -> list[Node]:
    """The types of a union."""
    given = union["choices"]
    listed = given.values() if isinstance(given, Mapping) else given
    return [one[0] if isinstance(one, tuple) else one for one in listed]


def choices(node: Node) -> list[Any]:
    """The values of a literal or an enum. Empty if the enum's own code may take others."""
    if node["type"] == "literal":
        return list(node["expected"])
    is_closed = all(base is Enum or "_missing_" not in vars(base) for base in node["cls"].__mro__)
    return [member.value for member in node["members"]] if is_closed else []


def _all_text(values: list[Any]) -> bool:
    return all(type(value) is str for value in values)


def _first_present(keys: list[str], value: Schema, required: bool) -> Schema:
    """Pydantic reads the first of a field's keys that is there, and ignores the others."""
    first, *others = keys
    rule: Schema = {"properties": {first: value}}
    if others:
        rest = _first_present(others, value, required)
        return {"if": {"required": [first]}, "then": rule, "else": rest}
    return rule | ({"required": [first]} if required else {})


def _scalar(node: Node) -> Schema:
    kind = node["type"]
    types = ["integer" if kind == "int" else "number", "string", "boolean"]
    if kind == "decimal":
        types.append("array")  # Its sign, digits and exponent.
    schema: Schema = {"type": types, "format": f"pydantic-{kind}"}
    words = [SCALARS[kind]]
    for bound, (keyword, wording) in _BOUNDS.items():
        limit: Any = node.get(bound) if kind in ("int", "float") else None
        if type(limit) in (int, float) and abs(limit) < 2**53:  # Larger ones may be rounded.
            schema[keyword] = limit
            words.append(f"{wording} {limit}")
    return schema | {"description": ", ".join(words)}


def _text(node: Node, config: Node) -> Schema:
    takes_numbers = node.get("coerce_numbers_to_str", config.get("coerce_numbers_to_str"))
    schema: Schema = {"type": ["string", "number"] if takes_numbers else "string"}
    words = ["text"]
    if least := node.get("min_length"):
        schema["minLength"] = least
        words.append(f"at least {least} long")
    is_stripped = node.get("strip_whitespace", config.get("str_strip_whitespace"))
    if (most := node.get("max_length")) and not is_stripped:
        schema["maxLength"] = most
        words.append(f"at most {most} long")
    return schema | {"description": ", ".join(words)}
