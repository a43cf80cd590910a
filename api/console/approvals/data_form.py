"""The fields of a request that a form offers, and the data and title that the form then gives."""

import re
from collections.abc import Collection, Mapping
from copy import deepcopy
from dataclasses import dataclass
from typing import Any

from ecluse.api.console import data
from ecluse.api.console.wording import within
from ecluse.approvals.model.data import Data
from ecluse.approvals.model.fields import Path, has_field, is_among, path_of
from ecluse.approvals.model.views import Approval
from ecluse.errors import Forbidden, Invalid
from ecluse.language.texts import _

PREFIX = "data/"


@dataclass(frozen=True, slots=True)
class Input:
    """One value that a person may type. It `is_new` if the data does not have that field yet."""

    path: Path
    value: Any = None
    is_new: bool = False


def inputs(given: Data, names: Collection[str]) -> dict[str, Input]:
    """Return the inputs for the fields that `names` cover, by their names in the form."""
    found = [Input(path, value) for path, value in data.fields(given) if is_among(path, names)]
    found += [Input(path_of(name), is_new=True) for name in names if _can_be_added(given, name)]
    return {_name(one.path): one for one in found}


def filled_in(given: Data, names: Collection[str], form: Mapping[str, str]) -> Data:
    """Return the data with what a form changes. Raises `Forbidden` for a field not on offer."""
    offered, changed = inputs(given, names), deepcopy(given)
    for key, text in form.items():
        if not key.startswith(PREFIX):
            continue
        name = key.removeprefix(PREFIX)
        if name not in offered:
            raise Forbidden(_("{field} cannot be changed here", field=data.label(name[:100])))
        one = offered[name]
        with within(data.label(name)):
            if not one.is_new:
                _put(changed, one.path, data.retyped(one.value, text))
            elif text.strip():
                _put(changed, one.path, data.guessed(text.strip()))
    return changed


def new_title(title: str | None, form: Mapping[str, str]) -> str | None:
    """Return the title that a form gives, or None if it leaves the title as it is."""
    if "title" not in form or (typed := data.retyped(title or "", form["title"])) == title:
        return None
    if not typed.strip():
        raise Invalid(_("the title cannot be blank"))
    return str(typed).strip()


def brought_up_to_date(form: Mapping[str, str], approval: Approval, shown: int) -> dict[str, str]:
    """Return what can be kept of a form that was typed over an earlier revision.

    A field that has changed since is left out, so that the page shows its new value.
    """
    since = [revision for revision in approval.revisions if revision.number > shown]
    changed = [change.field for revision in since for change in revision.changes]
    kept = {
        key: text
        for key, text in form.items()
        if key.startswith(PREFIX) and not is_among(_place_in_data(key, form), changed)
    }
    if "title" in form and not any(revision.title for revision in since):
        kept["title"] = form["title"]
    return kept | {"comment": form.get("comment", ""), "form_revision": str(approval.revision)}


def _place_in_data(key: str, form: Mapping[str, str]) -> Path:
    """Return the place of the value that a field showed, before the page's lines were moved."""
    name = re.sub(r"\\(.)", r"\1", key.removeprefix(PREFIX))
    match path := path_of(name):
        case (str(lines), int(index), cell):
            # A list's own field says which of the data's lines each one was.
            if marks := form.get(PREFIX + lines, "").split()[index:]:
                return lines, marks[0], cell
    return path


def _can_be_added(given: Data, name: str) -> bool:
    """Whether the name is that of one field, which an object of the data lacks."""
    *way, last = path_of(name)
    node: Any = given
    for key in way:
        node = node.get(key) if isinstance(node, dict) else None
    return isinstance(node, dict) and isinstance(last, str) and not has_field(given, name)


def _put(given: Data, path: Path, value: Any) -> None:
    node: Any = given
    for key in path[:-1]:
        node = node[key]
    node[path[-1]] = value


def _name(path: Path) -> str:
    """A key that holds a dot must not pass for a path."""
    return ".".join(str(key).replace("\\", "\\\\").replace(".", "\\.") for key in path)
