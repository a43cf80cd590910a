"""Reading a YAML file that may also hold an application's other settings."""

import os
import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from ruamel.yaml import YAML
from ruamel.yaml.error import YAMLError
from ruamel.yaml.nodes import MappingNode, Node, ScalarNode, SequenceNode

from ecluse.errors import Invalid, TooLarge, path, suggest

MAX_FILE_BYTES = 2**20
MAX_VALUES = 50_000
MAX_DEPTH = 30

# What opens and closes a variable.
_TOKEN = re.compile(r"(\$\{|\})")


def read_section(file: Path, root: str | None) -> tuple[Any, str]:
    """What stands under `root`, and its path. Every scalar is text, for the model to convert.

    So a stage may be named `no` or `010`, and a variable's value is never parsed as YAML.
    """
    try:
        with file.open("rb") as stream:
            content = stream.read(MAX_FILE_BYTES + 1)
        if len(content) > MAX_FILE_BYTES:
            raise TooLarge(f"is over {MAX_FILE_BYTES:,} bytes; move the pipeline to its own file")
        documents = list(YAML(typ="safe", pure=True).compose_all(content))
    except OSError as error:
        raise Invalid(f"cannot be read: {error.strerror}") from None
    except YAMLError as error:
        raise Invalid(f"is not valid YAML: {' '.join(str(error).split())}") from None
    except RecursionError:
        raise Invalid(f"is nested over {MAX_DEPTH} levels deep; flatten it") from None
    reader = _Reader()
    sections = [found for document in documents for found in reader.sections(document, [])]
    matches = [(at, node) for at, node in sections if root is None or at == root]
    if len(matches) == 1:
        at, node = matches[0]
        return reader.value(node, [at]), at
    if len({at for at, _ in matches}) == 1:
        raise Invalid(f"{matches[0][0] or 'the pipeline'} is in several documents; keep one")
    if not sections:
        raise Invalid("holds no pipeline; one needs the keys `name` and `stages`")
    problem = "holds several pipelines" if root is None else f"has no pipeline at {root!r}"
    raise Invalid(f"{problem}; for `root`, {suggest(root or '', (at for at, _ in sections))}")


class _Reader:
    def __init__(self) -> None:
        self._values = 0

    def sections(self, node: Node, where: list[object]) -> Iterator[tuple[str, Node]]:
        """Each mapping that has stages, by its dotted path."""
        if isinstance(node, MappingNode):
            entries = self._entries(node, where)
            if isinstance(entries.get("stages"), SequenceNode):
                yield path(where), node
            else:
                for key, child in entries.items():
                    yield from self.sections(child, [*where, key])

    def value(self, node: Node, where: list[object]) -> Any:
        self._count(where)
        if isinstance(node, SequenceNode):
            return [self.value(item, [*where, index]) for index, item in enumerate(node.value)]
        if isinstance(node, MappingNode):
            entries = self._entries(node, where).items()
            values = {key: self.value(child, [*where, key]) for key, child in entries}
            return {key: value for key, value in values.items() if value is not None}
        # A key left empty is empty text, so that it cannot pass for one that was left out.
        return (
            None if node.value and str(node.tag).endswith(":null") else _expand(node.value, where)
        )

    def _entries(self, node: Node, where: list[object], merges: int = 0) -> dict[str, Node]:
        merged: dict[str, Node] = {}
        own: dict[str, Node] = {}
        for key, child in node.value:
            self._count([*where, *[""] * merges])
            if not isinstance(key, ScalarNode):
                continue
            if key.value == "<<":
                for source in child.value if isinstance(child, SequenceNode) else [child]:
                    if not isinstance(source, MappingNode):
                        raise Invalid(f"{path(where)}: `<<` merges mappings only")
                    merged = self._entries(source, where, merges + 1) | merged
            elif key.value in own:
                line = key.start_mark.line + 1
                raise Invalid(f"{path([*where, key.value])}: given again on line {line}; keep one")
            else:
                own[key.value] = child
        return merged | own

    def _count(self, where: list[object]) -> None:
        self._values += 1
        if self._values > MAX_VALUES:
            raise TooLarge(f"holds over {MAX_VALUES:,} values once its aliases are expanded")
        if len(where) > MAX_DEPTH:
            raise Invalid(f"{path(where[:3])}: nested over {MAX_DEPTH} levels deep, or circular")


def _expand(text: str, where: list[object]) -> str:
    """Replace `${NAME}` and `${NAME:default}`. A default may hold colons and other variables."""
    done, depth, inner = "", 0, ""
    for token in _TOKEN.split(text):
        if token == "}" and depth == 1:
            done, depth, inner = done + _variable(inner, where), 0, ""
        elif token == "${" and depth == 0:
            depth = 1
        elif depth:
            depth += {"${": 1, "}": -1}.get(token, 0)
            inner += token
        else:
            done += token
        if depth > MAX_DEPTH:
            break
    if depth:
        raise Invalid(f"{path(where)}: a `${{` is never closed; add `}}`")
    return done


def _variable(reference: str, where: list[object]) -> str:
    name, colon, default = reference.partition(":")
    if name in os.environ:
        return os.environ[name]
    if not colon:
        raise Invalid(f"{path(where)}: {name} is not set; set it, or write ${{{name}:default}}")
    return _expand(default, where)
