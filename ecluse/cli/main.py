"""The `ecluse` command. Each command imports what it needs itself, so that help is quick."""

import sys

import typer

from ecluse.cli import (
    approvals,
    circuits,
    dead_letters,
    directory,
    keys,
    people,
    pipelines,
    search,
    servers,
    submit,
    tenants,
    webhooks,
)
from ecluse.cli.output import PENDING_STATUS, lines

cli = typer.Typer(
    help="Durable pipelines and human approvals, on Temporal.",
    no_args_is_help=True,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
)
cli.add_typer(servers.commands)
cli.add_typer(keys.commands, name="keys")
cli.add_typer(submit.commands)
cli.add_typer(pipelines.commands, name="pipelines")
cli.add_typer(dead_letters.commands, name="dlq")
cli.add_typer(webhooks.commands, name="webhooks")
cli.add_typer(approvals.commands, name="approvals")
cli.add_typer(circuits.commands, name="circuits")
cli.add_typer(directory.commands, name="directory")
cli.add_typer(tenants.commands, name="tenants")
directory.commands.add_typer(people.commands)
pipelines.commands.add_typer(search.commands)


def main() -> None:
    """Run the command line. A refusal is printed as a sentence, without a traceback."""
    try:
        cli(prog_name="ecluse")
    except Exception as error:
        from ecluse.errors import DecisionPending, EcluseError

        while isinstance(error, ExceptionGroup):
            error = error.exceptions[0]
        if not isinstance(error, EcluseError):
            raise
        if error.code == DecisionPending.code:
            typer.echo(f"pending: {error}", err=True)
            sys.exit(PENDING_STATUS)
        sys.exit(f"error: {lines(str(error))}")
