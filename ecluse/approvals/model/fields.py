"""Fields of a request's data: those that a circuit names, hides or lets change.

A name covers all that is below it. In a list it may give an index, or else means every item.
`*` is every item of a list, or every key of an object. A hidden name matches in any case.
"""

from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass
from itertools import islice, product
from typing import Any

from ecluse.approvals.model.data import Data, exact, field_or_none, kind_of
from ecluse.approvals.model.files import is_file

Path = tuple[str | int, ...]

# Stands for a field that is not there, as against one that is null.
ABSENT: Any = object()

_EVERY_ITEM = "*"
_LISTED = 5


@dataclass(frozen=True, slots=True)
class FieldChange:
    """A side is null where the field is absent."""

    field: str
    before: Any
    after: Any


def path_of(name: str) -> Path:
    """`lines.0.sku` is `("lines", 0, "sku")`. Every item is -1, which no index names."""
    keys = name.split(".")
    return tuple(int(key) if _is_index(key) else -1 if key == _EVERY_ITEM else key for key in keys)


def is_for_each_line(name: str) -> bool:
    """Say whether a field's name has a `*`, and so stands for a value in each item of a list."""
    return _EVERY_ITEM in name.split(".")


def places(data: Data, name: str) -> list[str]:
    """Return the places that a name stands for: `lines.0.sku` and so on for `lines.*.sku`.

    Where the data has no list, a `*` stands for none.
    """
    keys = name.split(".")
    if _EVERY_ITEM not in keys:
        return [name]
    star = keys.index(_EVERY_ITEM)
    lines = field_or_none(data, ".".join(keys[:star]))
    indices = range(len(lines) if isinstance(lines, list) else 0)
    named = (".".join([*keys[:star], str(index), *keys[star + 1 :]]) for index in indices)
    return [place for one in named for place in places(data, one)]


def lists_lacking(data: Data, name: str) -> list[str]:
    """Return the places at which a name has a `*`, and the data has no list."""
    keys = name.split(".")
    lists = (".".join(keys[:index]) for index, key in enumerate(keys) if key == _EVERY_ITEM)
    found = (place for one in lists for place in places(data, one))
    return [place for place in found if not isinstance(field_or_none(data, place), list)]


def is_among(path: Path, names: Collection[str]) -> bool:
    """Whether one of these fields is at that place, or above it."""
    return any(_covers(name.split("."), path) for name in names)


def is_hidden(path: Path, hidden: Collection[str]) -> bool:
    """Like `is_among`, in any case, so that a slip in a name gives nothing away."""
    folded = tuple(key.casefold() if isinstance(key, str) else key for key in path)
    return is_among(folded, [name.casefold() for name in hidden])


def overlap(name: str, others: Collection[str]) -> bool:
    """Whether this field and one of the others could hold the same value, in any case."""
    keys = name.casefold().split(".")
    return any(_could_meet(keys, other.casefold().split(".")) for other in others)


def in_common(groups: Collection[Collection[str]]) -> set[str]:
    """Names for all that every group covers, and for more where two names only cross."""

    def is_kept(name: str, group: Collection[str]) -> bool:
        not_below = [other for other in group if not is_hidden(path_of(other), [name])]
        return is_hidden(path_of(name), group) or overlap(name, not_below)

    return {name for name in set[str]().union(*groups) if all(is_kept(name, g) for g in groups)}


def has_field(value: Any, name: str, any_case: bool = False, path: Path = ()) -> bool:
    """Whether the name covers anything in this data."""
    return (is_hidden if any_case else is_among)(path, [name]) or any(
        has_field(item, name, any_case, (*path, key)) for key, item in _items(value).items()
    )


def without(value: Any, hidden: Collection[str], path: Path = ()) -> Any:
    """What is left without these fields. A list's hidden item is null, and keeps its place."""
    if not hidden or not isinstance(value, dict | list):
        return value
    shown = {
        key: without(item, hidden, (*path, key))
        for key, item in _items(value).items()
        if not is_hidden((*path, key), hidden)
    }
    return shown if isinstance(value, dict) else [shown.get(index) for index in range(len(value))]


def changes_between(before: Any, after: Any) -> Iterator[FieldChange]:
    """The innermost fields that differ. A number is the same however it is written."""
    for path, *sides in differences(before, after):
        yield FieldChange(_dotted(path), *(None if side is ABSENT else side for side in sides))


def changed_outside(before: Data, after: Data, names: Collection[str]) -> str | None:
    """Return the first field that differs and that none of these names covers, if there is one."""
    for path, old, _ in differences(before, after):
        # A new key with a dot would pass for the nested field.
        if not is_among(path, names) or (
            old is ABSENT and "." in str(path[-1]) and not is_among(path[:-1], names)
        ):
            return _dotted(path)
    return None


def differences(before: Any, after: Any, path: Path = ()) -> Iterator[tuple[Path, Any, Any]]:
    """Yield the path of each innermost field that differs, with its two values or `ABSENT`."""
    if _line_up(before, after):
        old, new = _items(before), _items(after)
        for key in old | new:
            yield from differences(old.get(key, ABSENT), new.get(key, ABSENT), (*path, key))
    elif kind_of(before) != kind_of(after) or exact(before) != exact(after):
        yield path, before, after


def value_at(value: Any, path: Path) -> Any:
    """Return what is at this path of a JSON value, or `ABSENT`."""
    for key in path:
        is_index = isinstance(value, list) and isinstance(key, int) and key < len(value)
        if not (is_index or (isinstance(value, dict) and key in value)):
            return ABSENT
        value = value[key]
    return value


def listed(paths: Iterable[Path]) -> str:
    """Name the first few of these fields, for a refusal."""
    return ", ".join(_dotted(path)[:200] for path in islice(paths, _LISTED))


def shown_changes(changes: Collection[FieldChange], hidden: Collection[str]) -> list[FieldChange]:
    """Return the changes as a reader sees them from whom these fields are hidden."""
    shown = []
    for change in changes:
        if not is_hidden(path := path_of(change.field), hidden):
            before, after = (without(side, hidden, path) for side in (change.before, change.after))
            shown.append(FieldChange(change.field, before, after))
    return shown


class NotEditable(Exception):
    """Its argument is the field."""


def edited(data: Data, given: Data, editable: Collection[str], hidden: Collection[str]) -> Data:
    """The data with the editable fields that are given. Others may be repeated, or left out."""

    def merge(old: Any, new: Any, path: Path) -> Any:
        if is_among(path, editable):
            return new
        if is_hidden(path, hidden):  # Whatever its value, or a right guess would tell.
            if new is None and isinstance(path[-1], int):
                return old
        elif _line_up(old, new):
            merged = _items(old)
            for key, item in _items(new).items():
                # A dotted key would pass for the nested field, and leave that one as it is.
                if key not in merged and ("." in key or not is_among((*path, key), editable)):
                    raise NotEditable(_dotted((*path, key)))
                merged[key] = merge(merged.get(key), item, (*path, key))
            return merged if isinstance(old, dict) else list(merged.values())
        elif not any(changes_between(old, new)):
            return old
        raise NotEditable(_dotted(path))

    return dict(merge(data, given, ()))


def _covers(name: list[str], path: Path) -> bool:
    for key in (
        part for one in path for part in (one.split(".") if isinstance(one, str) else [one])
    ):
        if not name:
            break
        if name[0] in (str(key), _EVERY_ITEM):
            name = name[1:]
        elif isinstance(key, str) or _is_index(name[0]):
            return False
    return not name


def _could_meet(one: list[str], other: list[str]) -> bool:
    """Either may leave out an index that the other gives, so it tries each way to line them up."""
    reached = {(0, 0)}
    for i, j in product(range(len(one)), range(len(other))):
        if (i, j) in reached:
            a, b = one[i], other[j]
            if a == b or _EVERY_ITEM in (a, b):
                reached.add((i + 1, j + 1))
            if _is_item(a) != _is_item(b):
                reached.add((i + 1, j) if _is_item(a) else (i, j + 1))
    return any(i == len(one) or j == len(other) for i, j in reached)


def _is_item(key: str) -> bool:
    return key == _EVERY_ITEM or _is_index(key)


def _is_index(key: str) -> bool:
    return key.isascii() and key.isdigit() and len(key) < 10 and key == str(int(key))


def _items(value: Any) -> dict[Any, Any]:
    if isinstance(value, list):
        return dict(enumerate(value))
    return dict(value) if isinstance(value, dict) else {}


def _line_up(one: Any, other: Any) -> bool:
    """Whether they can be compared item by item. A file is one value."""
    if isinstance(one, list) and isinstance(other, list):
        return len(one) == len(other)
    are_files = is_file(one) and is_file(other)
    return isinstance(one, dict) and isinstance(other, dict) and not are_files


def _dotted(path: Path) -> str:
    return ".".join(map(str, path))
