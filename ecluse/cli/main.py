"""The `ecluse` command. Each command imports what it needs itself, so that help is quick."""

import sys

import typer

from ecluse.cli import directory, keys, servers

cli = typer.Typer(
    help="Durable pipelines and human approvals, on Temporal.",
    no_args_is_help=True,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
)
cli.add_typer(servers.commands)
cli.add_typer(keys.commands, name="keys")
cli.add_typer(directory.commands, name="directory")


def main() -> None:
    try:
        cli(prog_name="ecluse")
    except Exception as error:
        from ecluse.errors import EcluseError

        while isinstance(error, ExceptionGroup):
            error = error.exceptions[0]
        if not isinstance(error, EcluseError):
            raise
        sys.exit(f"error: {error}")
