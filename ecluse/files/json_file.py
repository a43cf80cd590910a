"""JSON values from a file of any size, each with its line. Numbers keep their digits."""

import re
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import Any, TextIO

import ijson  # type: ignore[import-untyped]

from ecluse.errors import Invalid, TooLarge
from ecluse.files.text import open_text

# Above the largest payload, which indentation makes longer.
MAX_VALUE_CHARS = 16 * 2**20
MAX_DEPTH = 200
_READ_CHARS = 2**16
# The C backend turns half a surrogate pair into "?", and says nothing.
_PARSER = ijson.get_backend("python").basic_parse_coro

Event = tuple[str, Any]


def read_values(file: TextIO, *, unwrap: bool) -> Iterator[tuple[int, Any]]:
    """Values that follow one another or, with `unwrap`, the items of the file's one array."""
    reader = _Reader(file)
    for count, first in enumerate(reader.events):
        if not (unwrap and count == 0 and first[0] == "start_array"):
            yield reader.value(first)
            continue
        while (item := next(reader.events))[0] != "end_array":
            yield reader.value(item)
        if next(reader.events, None):
            fix = "if each is a record, say --format jsonl"
            raise Invalid(f"line {reader.line}: text follows the array; {fix}")


def read_document(path: Path) -> Any:
    """The one value that a file holds."""
    with open_text(path, "utf-8", "save it as UTF-8") as file:
        values = read_values(file, unwrap=False)
        if (first := next(values, None)) is None:
            raise Invalid(f"{path.name} is empty; it should hold a JSON value")
        for line, _ in values:
            raise Invalid(f"line {line}: text follows the JSON value; remove it")
    return first[1]


class _Reader:
    """Feeds ijson a line at a time, since it does not count them, and builds values."""

    def __init__(self, file: TextIO) -> None:
        self.line = 1
        self.events = self._parse(file)
        self._began: int | None = None  # The line of the value that is being built.
        self._read = 0  # Characters, since the last value.

    def value(self, first: Event) -> tuple[int, Any]:
        """The value that begins with this event, and its line."""
        self._began = line = self.line
        value = self._build(first, depth=1)
        self._began, self._read = None, 0
        return line, value

    def _build(self, first: Event, depth: int) -> Any:
        name, value = first
        if name not in ("start_array", "start_map"):
            return value
        if depth > MAX_DEPTH:
            raise self._fault(f"nested over {MAX_DEPTH} deep; flatten it")
        if name == "start_array":
            items = []
            while (event := next(self.events))[0] != "end_array":
                items.append(self._build(event, depth + 1))
            return items
        members = {}
        while (event := next(self.events))[0] != "end_map":
            if (key := event[1]) in members:
                raise self._fault(f"the key {key!r} is given twice; keep one")
            members[key] = self._build(next(self.events), depth + 1)
        return members

    def _parse(self, file: TextIO) -> Iterator[Event]:
        found = ijson.sendable_list()
        parser, is_blank, ended_line = _PARSER(found, multiple_values=True), True, False
        try:
            while text := file.readline(_READ_CHARS):
                self.line += ended_line
                self._read += len(text)
                if self._read > MAX_VALUE_CHARS:
                    raise self._fault(f"a value of over {MAX_VALUE_CHARS:,} characters", TooLarge)
                is_blank, ended_line = is_blank and text.isspace(), text.endswith("\n")
                parser.send(text.encode())
                yield from found
                found.clear()
            if not is_blank:
                parser.close()
        except UnicodeError:  # For `open_text` to word.
            raise
        except (ijson.JSONError, ValueError, ArithmeticError) as error:
            cause = re.sub(r"( at |: line )\d.*", "", str(error))  # Its places are not the file's.
            raise self._fault(f"not valid JSON: {cause}") from None
        finally:
            with suppress(ijson.JSONError, ValueError):  # It objects to being left midway.
                parser.close()
        yield from found

    def _fault(self, problem: str, kind: type[Invalid] = Invalid) -> Invalid:
        line = self._began or self.line
        return kind(f"line {line}: {problem}" + f" (seen on line {self.line})" * (line < self.line))
