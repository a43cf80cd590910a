"""`ecluse keys`, which talks to the database: the first key cannot come from the API."""

from contextlib import closing
from typing import TYPE_CHECKING, Annotated

import typer

from ecluse.cli.options import Author
from ecluse.cli.output import AsJson, show

if TYPE_CHECKING:
    from ecluse.db.database import Database

commands = typer.Typer(help="Create, list and revoke API keys.", no_args_is_help=True)

_SCOPES = (
    "pipelines:submit, pipelines:read, pipelines:admin, "
    "metrics, approvals, approvals:admin or scim; repeatable."
)


def _database() -> "closing[Database]":
    from ecluse.db.database import Database
    from ecluse.settings import load_settings

    return closing(Database(load_settings().database_url))


@commands.command()
def create(
    name: str,
    scope: Annotated[list[str], typer.Option(help=_SCOPES)],
    more: Annotated[list[str] | None, typer.Argument(hidden=True)] = None,
    tenant: Annotated[str | None, typer.Option(help="Bind the key to one tenant.")] = None,
    pipeline: Annotated[
        list[str] | None, typer.Option(help="Bind the key to this pipeline; repeatable.")
    ] = None,
    actor: Author = None,
) -> None:
    """Print a new key. It cannot be shown again."""
    from ecluse.auth.keys import NewKey, Scope, create_key
    from ecluse.errors import checked

    # `--scope` and `--pipeline` take several words, of which all but the first arrive in `more`.
    # A scope has a colon or is a known word, unlike a pipeline's name.
    more = more or []
    names = [word for word in more if pipeline and ":" not in word and word not in set(Scope)]
    scopes, pipelines = scope + [w for w in more if w not in names], (pipeline or []) + names
    access = {"scopes": scopes, "tenant": tenant, "pipelines": pipelines}
    key = checked(NewKey, {"name": name, "actor": actor, **access})
    with _database() as db:
        typer.echo(db.write(create_key, key))


@commands.command("list")
def list_(as_json: AsJson = False) -> None:
    """List the keys, without their secrets."""
    from ecluse.auth.keys import list_keys

    with _database() as db:
        keys = [key.model_dump(mode="json") for key in db.read(list_keys)]
    history = ["created_at", "created_by", "revoked_at", "revoked_by"]
    show(keys, ["name", "scopes", "tenant", "pipelines", *history], as_json)


@commands.command()
def revoke(name: str, actor: Author = None) -> None:
    """Refuse a key from now on."""
    from ecluse.approvals.model.text import optional_id
    from ecluse.auth.keys import revoke_everywhere

    with _database() as db:
        revoke_everywhere(db, name, optional_id(actor))
    typer.echo(f"Revoked {name}.")
