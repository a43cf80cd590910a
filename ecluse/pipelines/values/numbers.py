"""JSON numbers that no float holds. In stored text they stay numbers, told apart by a capital E."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from typing import Any

from pydantic_core import core_schema

from ecluse.values import LongNumber

MARK = LongNumber.MARK.encode()
_MARKED = re.compile(rb'"%b([^"]+)"' % MARK)
_STRING_OR_LONG = re.compile(r'"(?:[^"\\]++|\\.)*+"|(-?\d[\d.]*+E[+-]\d++)')
# Not pydantic's own context, which users' validators would see.
_quoted: ContextVar[set[str]] = ContextVar("quoted")


def unmarked(document: bytes) -> bytes:
    """Turn the marked strings, which is how pydantic writes long numbers, into numbers."""
    return _MARKED.sub(rb"\1", document)


@contextmanager
def quoting(text: str) -> Iterator[str]:
    """Give the JSON with each long number as a string, which a `Decimal` reads exactly."""
    numbers = set()

    def quote(match: re.Match[str]) -> str:
        if not match[1]:
            return match[0]
        numbers.add(match[1])
        return f'"{match[1]}"'

    token = _quoted.set(numbers)
    try:
        yield _STRING_OR_LONG.sub(quote, text)
    finally:
        _quoted.reset(token)


def restoring(node: dict[str, Any]) -> Any:
    """Where a schema takes anything, make the strings of `quoting` numbers again."""
    if node["type"] != "any":
        return node
    return core_schema.no_info_plain_validator_function(
        lambda value: _restored(value, _quoted.get()), ref=node.get("ref")
    )


def _restored(value: Any, numbers: set[str]) -> Any:
    if isinstance(value, dict):
        return {key: _restored(item, numbers) for key, item in value.items()}
    if isinstance(value, list):
        return [_restored(item, numbers) for item in value]
    return LongNumber(value) if isinstance(value, str) and value in numbers else value
