"""`ecluse submit`: a file's records, as messages."""

from pathlib import Path
from typing import Annotated, Literal

import typer

from ecluse.cli.options import Encoding, PipelineName, api
from ecluse.cli.output import AsJson, report, warn
from ecluse.wording import counted

commands = typer.Typer()


@commands.command()
def submit(
    pipeline: PipelineName,
    file: Annotated[Path, typer.Argument(exists=True, dir_okay=False, metavar="FILE")],
    format: Annotated[
        Literal["json", "jsonl", "csv"] | None, typer.Option(help="By default, its extension.")
    ] = None,
    encoding: Encoding = "utf-8",
    delimiter: Annotated[
        Literal[",", ";", "|", "tab"] | None, typer.Option(help="Where a CSV file is unclear.")
    ] = None,
    decimal: Annotated[
        Literal["point", "comma"] | None, typer.Option(help="The mark in a CSV file's numbers.")
    ] = None,
    dedupe_key: Annotated[
        str | None, typer.Option(metavar="FIELD", help="What identifies a record, in any file.")
    ] = None,
    ordering_key: Annotated[
        str | None, typer.Option(metavar="FIELD", help="Records that share it stay in order.")
    ] = None,
    label: Annotated[
        str | None,
        typer.Option(help="By default the file's name. A new one sends the same records again."),
    ] = None,
    dry_run: Annotated[
        bool, typer.Option("--dry-run", help="Print each payload, and send nothing.")
    ] = False,
    as_json: AsJson = False,
) -> None:
    """Send each record of a JSON, JSON Lines or CSV file.

    After an interruption or a refused record, run it again: no record is stored twice.
    """
    from rich.console import Console
    from rich.progress import MofNCompleteColumn, Progress

    from ecluse.cli.records import Records
    from ecluse.cli.remote import encoded
    from ecluse.cli.upload import Upload
    from ecluse.errors import EcluseError, Invalid

    mark = "\t" if delimiter == "tab" else delimiter
    label = label or file.name
    records = Records(file, format, encoding, mark, decimal, label, dedupe_key, ordering_key)
    total = sum(1 for _ in records)  # A malformed file is refused before any of it is sent.
    warn(sorted(records.warnings))
    if not total:
        raise Invalid(f"{file.name} holds no records")
    if dry_run:
        for record in records:
            typer.echo(encoded(record.message["payload"]))
        return
    upload, console = Upload(api(), pipeline), Console(stderr=True)
    columns = (*Progress.get_default_columns(), MofNCompleteColumn())
    try:
        with Progress(*columns, console=console, disable=not console.is_terminal) as progress:
            task = progress.add_task("Submitting", total=total)
            for stored in upload.send(records):
                progress.advance(task, stored)
    except (EcluseError, KeyboardInterrupt):
        if upload.sent:
            done = f"The first {upload.sent:,} of {total:,} records are stored"
            typer.echo(f"{done}; the same command goes on from there.", err=True)
        raise
    new = total - upload.repeats
    sentence = f"Submitted {counted(new, 'message')} to {pipeline}."
    if upload.repeats:
        again = "" if dedupe_key else "; a new --label would send them again"
        sentence += f" Left out {counted(upload.repeats, 'record')} sent before{again}."
    answer = {"submitted": new, "repeats": upload.repeats}
    report(answer | {"last_message_id": upload.last_message_id}, sentence, as_json)
