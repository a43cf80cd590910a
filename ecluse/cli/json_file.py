"""JSON values from a file of any size, each with its line. Numbers keep their digits."""

import json
import re
from collections import Counter
from collections.abc import Iterator
from decimal import Decimal
from pathlib import Path
from typing import Any, TextIO

from ecluse.approvals.directory.sheets import open_text
from ecluse.errors import Invalid, TooLarge
from ecluse.values import refuse_constant

# Above the largest payload, which indentation makes longer.
MAX_VALUE_CHARS = 16 * 2**20
_READ_CHARS = 2**16
_LONGEST_TOKEN = len(r"\ud83d\ude00")
_SPACE = re.compile(r"\s*")


def _without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    if len(members := dict(pairs)) < len(pairs):
        key, _ = Counter(key for key, _ in pairs).most_common(1)[0]
        raise ValueError(f"the key {key!r} is given twice; keep one")
    return members


_DECODER = json.JSONDecoder(
    parse_float=Decimal, parse_constant=refuse_constant, object_pairs_hook=_without_repeats
)


def read_values(file: TextIO, *, unwrap: bool) -> Iterator[tuple[int, Any]]:
    """Values that follow one another or, with `unwrap`, the items of the file's one array."""
    reader = _Reader(file)
    if not (unwrap and reader.take("[")):
        while reader.peek():
            yield reader.line, reader.value()
        return
    while not reader.take("]"):
        yield reader.line, reader.value()
        if not reader.take(",") and reader.peek() != "]":
            raise Invalid(f"line {reader.line}: not valid JSON: expected ',' or ']'")
        reader.peek()
    if reader.peek():
        raise Invalid(
            f"line {reader.line}: text follows the array; if each is a record, say --format jsonl"
        )


def read_document(path: Path) -> Any:
    """The one value that a file holds."""
    with open_text(path, "utf-8", "save it as UTF-8") as file:
        reader = _Reader(file)
        reader.peek()
        value = reader.value()
        if reader.peek():
            raise Invalid(f"line {reader.line}: text follows the JSON value; remove it")
    return value


class _Reader:
    def __init__(self, file: TextIO) -> None:
        self.line = 1
        self._file, self._text, self._at = file, "", 0

    def peek(self) -> str:
        """Move to the next character that is not a space. There is none at the end."""
        while True:
            self._move_to(_SPACE.match(self._text, self._at).end())  # type: ignore[union-attr]
            if self._at < len(self._text) or not self._read_more():
                return self._text[self._at : self._at + 1]

    def take(self, mark: str) -> bool:
        found = self.peek() == mark
        self._at += found
        return found

    def value(self) -> Any:
        while True:
            try:
                value, end = _DECODER.raw_decode(self._text, self._at)
            except json.JSONDecodeError as error:
                near_the_end = len(self._text) - error.pos <= _LONGEST_TOKEN
                may_be_cut = near_the_end or error.msg.startswith("Unterminated string")
                if not (may_be_cut and self._read_more()):
                    raise self._fault(error) from None
            except RecursionError:
                raise Invalid(f"line {self.line}: nested too deeply; flatten it") from None
            except (ValueError, ArithmeticError) as error:
                raise Invalid(f"line {self.line}: {error}") from None
            else:
                # A number may go on in the text that is not read yet, as in `1e+` and `5`.
                if len(self._text) - end > _LONGEST_TOKEN or not self._read_more():
                    self._move_to(end)
                    return value

    def _fault(self, error: json.JSONDecodeError) -> Invalid:
        found = self.line + self._text.count("\n", self._at, error.pos)
        where = f" (seen on line {found})" * (found != self.line)
        return Invalid(f"line {self.line}: not valid JSON: {error.msg.removesuffix(' at')}{where}")

    def _move_to(self, position: int) -> None:
        self.line += self._text.count("\n", self._at, position)
        self._at = position

    def _read_more(self) -> bool:
        held = len(self._text) - self._at
        if held > MAX_VALUE_CHARS:
            raise TooLarge(f"line {self.line}: a value of over {MAX_VALUE_CHARS:,} characters")
        if more := self._file.read(max(_READ_CHARS, held)):
            self._text, self._at = self._text[self._at :] + more, 0
        return bool(more)
