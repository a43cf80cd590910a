"""What a pipeline takes, in a form that can be stored for those who do not have its code."""

from collections.abc import Iterable, Iterator
from functools import cached_property, partial, reduce
from operator import getitem
from typing import TYPE_CHECKING, Any, Literal, Self

from pydantic import BaseModel, Field, TypeAdapter
from pydantic_core import SchemaValidator, from_json

from ecluse.errors import invalid
from ecluse.pipelines.values import json_schema
from ecluse.pipelines.values.json_schema import SCALARS, Node, Translator
from ecluse.pipelines.values.lossless import OBJECTS

if TYPE_CHECKING:
    from jsonschema_rs import ValidationError, Validator

FieldType = Literal["text", "int", "float", "decimal", "bool", "date", "datetime", "json"]

_TYPES: dict[str, FieldType] = {
    "int": "int",
    "float": "float",
    "decimal": "decimal",
    "bool": "bool",
    "date": "date",
    "datetime": "datetime",
    **dict.fromkeys(("list", "set", "frozenset", "tuple", "dict", *OBJECTS), "json"),
}


class InputField(BaseModel):
    """A field of the input, as a column of a table would fill it."""

    name: str
    aliases: list[str] = Field(default_factory=list)
    type: FieldType = Field(description="`text` too where the stage's own code reads the value.")
    required: bool
    nullable: bool


class InputSchema(BaseModel):
    """It never refuses what the first stage would accept. The stage may refuse more."""

    json_schema: dict[str, Any] = Field(default_factory=dict)
    fields: list[InputField] = Field(default_factory=list)

    @classmethod
    def of(cls, annotations: Iterable[Any]) -> Self:
        """Return the schema of an input that must suit each of these types."""
        translator, schemas, fields = Translator(), [], dict[str, InputField]()
        for annotation in annotations:
            node = TypeAdapter(annotation).core_schema
            schemas.append(translator.translate(node, {}))
            for field in _fields(translator, node):
                fields.setdefault(field.name, field)
        whole = {"allOf": schemas, "$defs": translator.definitions} if any(schemas) else {}
        return cls(json_schema=whole, fields=list(fields.values()))

    def check(self, payload: str, at: str) -> None:
        """Raise `Invalid`, naming the fields below `at` where this JSON does not fit."""
        if self.json_schema and not self._validator.is_valid(value := from_json(payload)):
            errors = self._validator.iter_errors(value)
            raise invalid([fault for error in errors for fault in self._faults(error)], at=at)

    @cached_property
    def _validator(self) -> "Validator":
        from jsonschema_rs import Draft202012Validator  # Callers with the code never need it.

        formats = {f"pydantic-{kind}": partial(_reads, _reader(kind)) for kind in SCALARS}
        return Draft202012Validator(self.json_schema, formats=dict(formats), validate_formats=True)

    def _faults(self, error: "ValidationError") -> list[dict[str, Any]]:
        """Word an error afresh: the library's messages quote the value, which no log may hold."""
        place, (*rule, keyword) = error.instance_path, error.schema_path
        details: Any = error.kind
        if keyword == "required":
            return [{"loc": [*place, details.property], "msg": "Field required"}]
        if keyword == "additionalProperties":
            return [{"loc": [*place, key], "msg": "no such field"} for key in details.unexpected]
        schema: Any = reduce(getitem, rule, self.json_schema)  # type: ignore[arg-type]
        wanted = schema.get("description", "one of the types of its union")
        return [{"loc": place, "msg": f"should be {wanted}"}]


def _reader(kind: str) -> SchemaValidator:
    schema: Any = {"type": kind} | ({"allow_inf_nan": True} if kind == "decimal" else {})
    return SchemaValidator(schema)


def _reads(reader: SchemaValidator, text: str) -> bool:
    return reader.isinstance_python(text)


def _fields(translator: Translator, whole: Node) -> Iterator[InputField]:
    node, config = translator.unwrap(whole, {})
    for name, field in json_schema.fields_of(node) if node["type"] in OBJECTS else ():
        value, _ = translator.unwrap(field["schema"], config)
        yield InputField(
            name=name,
            aliases=json_schema.keys_of(name, field, config)[:-1],
            type=_type(translator, value),
            required=json_schema.is_required(field),
            nullable=value["type"] == "nullable",
        )


def _type(translator: Translator, given: Node) -> FieldType:
    node, _ = translator.unwrap(given, {})
    match node["type"]:
        case "nullable":
            return _type(translator, node["schema"])
        case "literal" | "enum":
            return "int" if {*map(type, json_schema.choices(node))} == {int} else "text"
        case "union" | "tagged-union":
            types = {_type(translator, member) for member in json_schema.members(node)}
            if types <= {"int", "float", "decimal"}:
                return "decimal" if "decimal" in types else "float"
            return types.pop() if len(types) == 1 else "text"
    return _TYPES.get(node["type"], "text")
