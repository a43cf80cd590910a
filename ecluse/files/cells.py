"""A table's cells. Each is text, and those of a workbook may also say what they were."""

from collections.abc import Callable, Iterator

Row = tuple[int, list[str]]  # the line on which it begins, and its cells
Rows = Callable[[], Iterator[Row]]


class Number(str):
    """A number for certain: digits, with a point for its decimals."""


class Moment(str):
    """A date or a time for certain, in ISO 8601."""


class Lost(str):
    """A spreadsheet's error, such as `#N/A`, in place of a value."""
