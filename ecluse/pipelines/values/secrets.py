"""Keeping secret fields from operators: finding their names, masking them, and putting them back.

Stored JSON has no types, so a field is known by its name, at any depth of a pipeline's values.
"""

from collections import Counter
from collections.abc import Callable, Collection, Iterator, Mapping
from typing import Any

from ecluse.errors import Invalid
from ecluse.pipelines.values.lossless import OBJECTS, SECRETS, named_fields, nodes, reveal

MASK = "**********"
# In place of a name: a value that is itself a secret, and each entry of a mapping of secrets.
WHOLE, EVERY = "", "*"


class JsonWithSecrets(str):
    """JSON text that knows the names of its secret `fields`."""

    fields: frozenset[str]


def noting_secrets(text: str, fields: frozenset[str]) -> str:
    """`text`, which carries `fields` along."""
    noted = JsonWithSecrets(text)
    noted.fields = fields
    return noted


def fields_in_schema(schema: Any) -> frozenset[str]:
    """The names and aliases under which a lossless core schema holds secrets."""
    shared = {one["ref"]: one for one in nodes(schema) if isinstance(one.get("ref"), str)}
    followed: set[tuple[str, tuple[str, ...]]] = set()

    def find(node: Any, names: tuple[str, ...]) -> Iterator[str]:
        if isinstance(node, list | tuple):
            for item in node:
                yield from find(item, names)
        elif not isinstance(node, dict):
            return
        elif node.get("function") is reveal:
            yield from names
        elif node.get("type") == "definition-ref":
            if (node["schema_ref"], names) not in followed:
                followed.add((node["schema_ref"], names))
                yield from find(shared[node["schema_ref"]], names)
        elif node.get("type") in OBJECTS:
            for name, field in named_fields(node):
                yield from find(field["schema"], (name, *_texts(field.get("validation_alias"))))
        else:
            inner = (EVERY,) if node.get("type") == "dict" and names == (WHOLE,) else names
            yield from find([v for key, v in node.items() if key != "definitions"], inner)

    return frozenset(find(schema, (WHOLE,)))


def revealing(value: Any, fields: set[str], name: str = WHOLE) -> Any:
    """Plain Python values with their secrets in clear. Adds the names of those to `fields`."""
    if isinstance(value, SECRETS):
        fields.add(name)
        return reveal(value)
    if isinstance(value, Mapping):
        return {key: revealing(item, fields, str(key)) for key, item in value.items()}
    if isinstance(value, list | tuple | set | frozenset):
        return [revealing(item, fields, name) for item in value]
    return value


def masked(value: Any, fields: Collection[str]) -> Any:
    """A JSON value as operators see it."""
    return _masking(value, fields)[0] if fields else value


def unmasked(edited: Any, original: Any, fields: Collection[str]) -> Any:
    """An edit of `masked(original)`, with each secret that it left masked put back."""
    secrets = _masking(original, fields)[1]

    def restore(name: str, value: Any) -> Any:
        return secrets.get((name, value), value) if isinstance(value, str) else value

    restored = _replacing(edited, fields, restore)
    if any(text.startswith(MASK) for text in {*_texts(restored)} - {*_texts(original)}):
        raise Invalid(
            "payload: a mask stands where the stored payload has no such secret; "
            "leave each mask as it was shown, under its own name, or type the value",
            code="unknown_mask",
        )
    return restored


def _masking(value: Any, fields: Collection[str]) -> tuple[Any, dict[tuple[str, str], Any]]:
    """Masks of one name are numbered, so that each keeps its secret when a list is edited."""
    seen, secrets = Counter[str](), {}

    def hide(name: str, secret: Any) -> str:
        seen[name] += 1
        mask = MASK if seen[name] == 1 else f"{MASK} ({seen[name]})"
        secrets[name, mask] = secret
        return mask

    return _replacing(value, fields, hide), secrets


def _replacing(
    value: Any, fields: Collection[str], replace: Callable[[str, Any], Any], name: str = WHOLE
) -> Any:
    is_whole = name == WHOLE
    if isinstance(value, list):
        return [_replacing(item, fields, replace, name) for item in value]
    if isinstance(value, dict) and (is_whole or not {name, EVERY} & {*fields}):
        return {key: _replacing(item, fields, replace, key) for key, item in value.items()}
    is_secret = name in fields or (EVERY in fields and not is_whole)
    return replace(name, value) if is_secret and value is not None else value


def scrubbed(text: str, value: Any, fields: Collection[str]) -> str:
    """An error's text, without the secrets of the JSON value that it is about."""
    for secret in sorted(_texts([*_masking(value, fields)[1].values()]), key=len, reverse=True):
        text = text.replace(secret, MASK) if secret else text
    return text


def _texts(value: Any) -> Iterator[str]:
    if isinstance(value, str):
        yield value
    elif isinstance(value, dict | list):
        for item in value.values() if isinstance(value, dict) else value:
            yield from _texts(item)
