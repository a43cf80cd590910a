"""Commands that run servers, and the one that prepares their database."""

from contextlib import closing
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

if TYPE_CHECKING:
    from ecluse.settings import Settings

commands = typer.Typer()

AppReference = Annotated[
    str | None, typer.Argument(metavar="APP", help="module:attribute, from the current folder.")
]
DataDir = Annotated[Path, typer.Option(help="Where everything is kept.")]
Address = Annotated[str, typer.Option(help="The address to listen on.")]
Port = Annotated[int, typer.Option(min=1, max=65535)]
NoWorker = Annotated[bool, typer.Option("--no-worker", help="Leave the work to other workers.")]
# The socket through which a parent process keeps this one: see `ecluse.runtime.children`.
Supervisor = Annotated[int | None, typer.Option(hidden=True)]


@commands.command()
def dev(
    app: AppReference = None,
    data_dir: DataDir = Path(".ecluse"),
    port: Port = 8000,
    temporal_port: Port = 7233,
    ui_port: Port = 8233,
    no_worker: NoWorker = False,
    reload: Annotated[
        bool, typer.Option("--reload", help="Restart the app when its Python or YAML changes.")
    ] = False,
    supervisor: Supervisor = None,
) -> None:
    """Run Temporal, a worker and the API on this machine."""
    from ecluse.app import load_app
    from ecluse.runtime.dev import DevStack, run_app
    from ecluse.runtime.processes import run_process
    from ecluse.runtime.reloading import run_as_child, run_reloading

    if reload:
        args = ["dev", app, f"--port={port}", "--no-worker" if no_worker else None]
        run = partial(run_reloading, list(filter(None, args)))
    else:
        run = partial(run_app, load_app(app), port, not no_worker)
    if supervisor is None:
        stack = DevStack(data_dir, port, temporal_port, ui_port)
        run_process(partial(stack.serve, run, partial(_print_links, data_dir)))
    else:
        run_process(partial(run_as_child, run, supervisor))


@commands.command()
def demo(
    data_dir: DataDir = Path(".ecluse"),
    port: Port = 8000,
    temporal_port: Port = 7233,
    ui_port: Port = 8233,
    no_worker: NoWorker = False,
) -> None:
    """Run the local stack with the examples, and put work through them."""
    import asyncio

    from ecluse.examples import demo
    from ecluse.runtime.dev import DevStack, run_app
    from ecluse.runtime.processes import run_process

    async def show_around(settings: "Settings") -> None:
        lines = demo.tour(settings)
        while not no_worker and (line := await asyncio.to_thread(next, lines, "")):
            typer.echo(line)
        links = {} if no_worker else await asyncio.to_thread(demo.sign_in_links, settings)
        await _print_links(data_dir, settings, links)

    demo.keep_files_in(data_dir)
    stack = DevStack(data_dir, port, temporal_port, ui_port)
    run = partial(run_app, demo.app, port, not no_worker)
    run_process(partial(stack.serve, run, show_around), quiet=True)


async def _print_links(
    data_dir: Path, settings: "Settings", first: dict[str, str] | None = None
) -> None:
    links = (first or {"Console": settings.url}) | {
        "API": f"{settings.url}/docs",
        "Temporal UI": settings.temporal_ui_url,
        "Settings": f"{data_dir / 'env'} (holds the API key)",
    }
    lines = "".join(f"  {name:<13}{link}\n" for name, link in links.items())
    typer.echo(f"\nÉcluse is ready. Ctrl-C stops it.\n{lines}")


@commands.command()
def worker(
    app: AppReference = None,
    health_port: Annotated[
        int | None,
        typer.Option(min=1, max=65535, help="For /healthz and /readyz."),
    ] = None,
    host: Address = "127.0.0.1",
    processes: Annotated[
        int | None,
        typer.Option(min=1, max=256, help="Run this many workers, and replace any that ends."),
    ] = None,
    pool: Annotated[
        list[str] | None,
        typer.Option(metavar="NAME", help="Run this pool's stages, not the default's. Repeatable."),
    ] = None,
    supervisor: Supervisor = None,
) -> None:
    """Run stages and approvals."""
    from ecluse.runtime.processes import run_process

    pools = frozenset(pool or ["default"])
    if processes:
        from ecluse.runtime.supervisor import supervise

        args = ["worker", *(f"--pool={name}" for name in sorted(pools)), *filter(None, [app])]
        run_process(partial(supervise, args, processes, host, health_port))
    else:
        from ecluse.app import load_app
        from ecluse.runtime.worker import serve_worker

        serve = partial(serve_worker, load_app(app), pools, host, health_port, supervisor)
        run_process(serve, log_pid=supervisor is not None)


@commands.command()
def api(
    app: AppReference = None,
    port: Port = 8000,
    host: Address = "127.0.0.1",
    processes: Annotated[
        int | None,
        typer.Option(min=1, max=256, help="Run this many on the port, and replace any that ends."),
    ] = None,
    supervisor: Supervisor = None,
    listener: Annotated[int | None, typer.Option(hidden=True)] = None,
) -> None:
    """Serve the HTTP API and the console."""
    from ecluse.runtime.processes import run_process

    if processes:
        from ecluse.runtime.supervisor import supervise_apis

        args = ["api", f"--host={host}", f"--port={port}", *filter(None, [app])]
        run_process(partial(supervise_apis, args, processes, host, port))
    else:
        from ecluse.app import load_app
        from ecluse.runtime.api import serve_api

        serve = partial(
            serve_api, load_app(app), host, port, supervisor=supervisor, listener=listener
        )
        run_process(serve, log_pid=supervisor is not None)


@commands.command()
def migrate() -> None:
    """Create or upgrade the database's tables."""
    from ecluse.db.database import Database
    from ecluse.db.migrate import migrate
    from ecluse.db.schema import REVISION
    from ecluse.settings import load_settings

    with closing(Database(load_settings().database_url)) as db:
        migrate(db)
    typer.echo(f"The database has schema {REVISION}.")
