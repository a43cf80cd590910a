"""Tables for people, JSON for scripts."""

from collections.abc import Mapping, Sequence
from typing import Annotated, Any

import typer

# The exit status when an action is stored, and awaits a worker.
PENDING_STATUS = 3

AsJson = Annotated[bool, typer.Option("--json", help="Print JSON instead of a table.")]

Row = Mapping[str, Any]


def show(rows: Sequence[Row], columns: Sequence[str], as_json: bool) -> None:
    """Print these columns of the rows as a table, or the whole rows as JSON."""
    if as_json:
        print_json(rows)
        return
    headings = [column.replace("_", " ").upper() for column in columns]
    _print_table(headings, [[row.get(column) for column in columns] for row in rows])


def describe(thing: Row, fields: Sequence[str], as_json: bool, /, **tables: Sequence[str]) -> None:
    """Print one thing's fields, then each of its lists that `tables` gives columns for."""
    if as_json:
        print_json(thing)
        return
    filled = (field for field in fields if thing.get(field) not in (None, [], {}))
    _print_table([], [[field.replace("_", " "), thing[field]] for field in filled])
    for name, columns in tables.items():
        if thing[name]:
            typer.echo()
            show(thing[name], columns, as_json=False)


def report(answer: Any, sentence: str, as_json: bool) -> None:
    """Print what a command did: the sentence, or the API's answer as JSON."""
    if as_json:
        print_json(answer)
    else:
        typer.echo(cell(sentence))


def warn(warnings: Sequence[str]) -> None:
    """Print each warning on the standard error."""
    for warning in warnings:
        typer.echo(f"warning: {cell(warning)}", err=True)


def confirm(question: str, yes: bool) -> None:
    """Ask the question unless `yes` is set, and end the command if the answer is no."""
    if not yes:
        typer.confirm(cell(question), abort=True, err=True)


def print_json(value: Any) -> None:
    """Print indented JSON, in which numbers keep every digit."""
    from ecluse.approvals.model.data import write_json

    typer.echo(write_json(value, indent=2))


def cell(value: object) -> str:
    """Return a value as one line. Control characters are escaped, so none drives a terminal."""
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, list):
        return ", ".join(map(cell, value))
    if isinstance(value, dict):
        from ecluse.approvals.model.data import write_json

        value = write_json(value)
    text = "" if value is None else str(value)
    return "".join(c if c.isprintable() else ascii(c)[1:-1] for c in text)


def lines(text: str) -> str:
    """Escape a text as `cell` does, but keep its line breaks."""
    return "\n".join(map(cell, text.split("\n")))


def _print_table(headings: Sequence[str], rows: Sequence[Sequence[object]]) -> None:
    from rich.console import Console
    from rich.table import Column, Table
    from rich.text import Text

    # An id that is folded cannot be copied.
    columns = [Column(h, overflow="fold", no_wrap=h.endswith("ID")) for h in headings]
    columns = columns or [Column(style="bold"), Column(overflow="fold")]
    table = Table(*columns, box=None, pad_edge=False, show_header=bool(headings))
    for row in rows:
        table.add_row(*(Text(cell(value)) for value in row))
    console = Console()
    console.width = console.width if console.is_terminal else 10_000
    console.print(table)
