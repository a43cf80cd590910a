"""The circuit editor's draft: a tree of the text in its fields.

The field `steps.2.name` is `draft["steps"][1]["name"]`.
"""

import csv
from collections.abc import Mapping
from io import StringIO
from typing import Any

from ecluse.errors import TooLarge
from ecluse.language.texts import _

_LISTS = ("steps", "when", "all_of", "form", "fields", "computed")
_PARTS = ("fallback", "escalate", "to", "after", "delegate_to", "due", "remind", "until")
_DEEPEST, _MOST_ROWS = 7, 200
_ROWS = {str(number) for number in range(1, _MOST_ROWS + 1)}


class Node(dict[str, Any]):
    """A draft, or a part of one. A field that was never filled in is blank."""

    def __missing__(self, name: str) -> Any:
        return self.setdefault(name, [] if name in _LISTS else Node() if name in _PARTS else "")


def typed(form: Mapping[str, str]) -> Node:
    """The draft that a form holds."""
    draft = Node()
    for name, text in form.items():
        *way, last = name.split(".", _DEEPEST)
        key, is_box, _number = last.partition("~")
        if isinstance(node := _reach(draft, way), Node) and key not in (*_LISTS, *_PARTS):
            # The boxes `hide~1`, `hide~2` and so on each add a name to `hide`.
            node[key] = joined([*split(node[key]), text]) if is_box else text.strip()
    return draft


def rearrange(draft: Node, command: str) -> None:
    """Apply a button's command, such as `add steps`, `remove steps.2.when.1` or `raise steps.2`."""
    verb, way = command.partition(" ")[0], command.partition(" ")[2].split(".")
    rows = _reach(draft, way if verb == "add" else way[:-1])
    if not isinstance(rows, list):
        return
    if verb == "add":
        rows.append(Node())
    for index in (index for index in range(len(rows)) if way[-1] == str(index + 1)):
        if verb == "remove":
            del rows[index]
        elif verb == "raise" and index:
            rows.insert(index - 1, rows.pop(index))


def _reach(node: Any, way: list[str]) -> Any:
    """Return the part of a draft that these keys lead to, or None.

    A list grows by one row at a time, as a form's fields come in order.
    """
    for key in way:
        if isinstance(node, Node):
            node = node[key]
        elif isinstance(node, list) and key in _ROWS and int(key) <= len(node) + 1:
            node.extend([Node()] * (int(key) - len(node)))
            node = node[int(key) - 1]
        elif isinstance(node, list) and key == str(_MOST_ROWS + 1):
            raise TooLarge(_("the form has too many fields; send fewer"))
        else:
            return None
    return node


def joined(texts: list[str]) -> str:
    """Return texts separated by semicolons, and quoted where `split` would alter them."""
    has_edges = any(text != text.strip() for text in texts)
    options: dict[str, Any] = {"quoting": csv.QUOTE_ALL} if has_edges else {}
    csv.writer(line := StringIO(), delimiter=";", lineterminator="", **options).writerow(texts)
    return line.getvalue()


def split(text: str) -> list[str]:
    """Return the texts that semicolons separate."""
    line = " ".join(text[: csv.field_size_limit()].splitlines())
    return next(csv.reader([line], delimiter=";", skipinitialspace=True), [])
