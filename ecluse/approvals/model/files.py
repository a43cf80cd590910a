"""Uploaded files, as a request's data refers to them."""

import hashlib
import re
from collections.abc import Callable, Iterator, Sequence
from typing import Any

from typing_extensions import TypedDict

from ecluse.errors import Fault, Invalid, TooLarge, refusal

MAX_FILE_BYTES = 16 * 2**20
LONGEST_NAME = 255
# The prefix keeps an application's own `file_id` from passing for one of these.
ID_PREFIX = "ecluse_"
_ID = re.compile(ID_PREFIX + "[0-9a-f]{32}")
_KEYS = {"file_id": str, "name": str, "size": int, "sha256": str}


class File(TypedDict):
    """What an upload returns. Anywhere in a request's data, it attaches that file."""

    file_id: str
    name: str
    size: int
    sha256: str


def new_file(tenant: str, uploader: str | None, name: str, content: bytes) -> File:
    """Describe an upload, or raise `Invalid` or `TooLarge`. The same upload gets the same id."""
    name = _plain_name(name)
    if not 0 < len(name) <= LONGEST_NAME:
        problem = f"name: give the file a name of 1 to {LONGEST_NAME} characters"
        raise refusal(Invalid, Fault("file_name", problem, {"most": LONGEST_NAME}), "file_name")
    if not content:
        raise refusal(Invalid, Fault("empty_file", "the file is empty"), "empty_file")
    if len(content) > MAX_FILE_BYTES:
        raise TooLarge(f"the file is over {MAX_FILE_BYTES:,} bytes; link to it instead")
    sha256 = hashlib.sha256(content).hexdigest()
    id = hashlib.sha256(ascii([tenant, uploader, name, sha256]).encode()).hexdigest()[:32]
    return File(file_id=ID_PREFIX + id, name=name, size=len(content), sha256=sha256)


def is_file(value: Any) -> bool:
    """Say whether a value has the shape of what an upload returns."""
    return _names_a_file(value) and {key: type(item) for key, item in value.items()} == _KEYS


def find_files(value: Any, at: tuple[str | int, ...] = ()) -> Iterator[tuple[Any, File]]:
    """Yield the path and the value of each object that has a file's id, even if it was altered."""
    if _names_a_file(value):
        yield at, value
    if isinstance(value, dict | list):
        for key, item in value.items() if isinstance(value, dict) else enumerate(value):
            if isinstance(item, dict | list):
                yield from find_files(item, (*at, key))


def ids_in(text: str) -> set[str]:
    """Return the ids of the files that a JSON text names."""
    return set(_ID.findall(text))


def file_faults(
    data: Any, kept: Any, may_attach: Callable[[Sequence[File]], Sequence[File]]
) -> list[Fault]:
    """Return a fault for each file of the data that is not in `kept`, and may not be added.

    Given some files, `may_attach` returns those that may.
    """
    held = [file for _, file in find_files(kept)]
    added = [(at, file) for at, file in find_files(data) if file not in held]
    whole = [file for _, file in added if is_file(file)]
    allowed = may_attach(whole) if whole else ()
    problem = "is not a file as its sender uploaded it, or has expired; upload it as that actor"
    return [
        Fault("unknown_file", problem, loc=("data", *at))
        for at, file in added
        if not (is_file(file) and file in allowed)
    ]


def _names_a_file(value: Any) -> bool:
    id = value.get("file_id") if isinstance(value, dict) else None
    return isinstance(id, str) and bool(_ID.fullmatch(id))


def _plain_name(name: str) -> str:
    """Drop its folders, and any character that could hide how it ends, as a change of direction."""
    last = re.split(r"[/\\]", name)[-1]
    return "".join(one if one.isprintable() else " " for one in last).strip()
