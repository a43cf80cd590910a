"""The commands of `ecluse pipelines` that are about schedules."""

import json
from typing import Annotated, Literal

import typer

from ecluse.cli.options import PIPELINE, Author, DryRun, Limit, PipelineName, Yes, api
from ecluse.cli.output import AsJson, confirm, report, show
from ecluse.wording import counted

commands = typer.Typer()

_ALL = PIPELINE + "/schedules"
_ONE = _ALL + "/{}"
_A_TIME = "A time, such as 2030-01-31T09:00Z."
COLUMNS = ["name", "cron", "time_zone", "paused", "last_tick", "last_status", "next_ticks"]


@commands.command()
def schedules(
    pipeline: PipelineName,
    prefix: Annotated[str | None, typer.Option(help="Only names that begin so.")] = None,
    limit: Limit = 100,
    as_json: AsJson = False,
) -> None:
    """List the schedules, with their last and next ticks."""
    show(api().items(_ALL, pipeline, limit=limit, prefix=prefix), COLUMNS, as_json)


@commands.command()
def put_schedule(
    pipeline: PipelineName,
    schedule: str,
    cron: Annotated[str, typer.Option(help="Such as '0 7 * * 1', '@daily' or '@every 90s'.")],
    time_zone: str = "UTC",
    payload: Annotated[str, typer.Option(metavar="JSON", help="What each tick submits.")] = "null",
    overlap: Annotated[
        Literal["allow", "skip"], typer.Option(help="While the last tick's message is open.")
    ] = "allow",
    actor: Author = None,
    as_json: AsJson = False,
) -> None:
    """Make a schedule, or replace one that is not in the code."""
    from ecluse.values import parse_json

    parse_json(payload)
    timetable = json.dumps({"cron": cron, "time_zone": time_zone, "overlap": overlap})
    body = f'{timetable[:-1]},"payload":{payload}}}'  # As it was typed, which keeps every digit.
    made = api(actor=actor).call("PUT", _ONE, pipeline, schedule, json=body.encode())
    when = f"ticks next at {made['next_ticks'][0]}" if made["next_ticks"] else "does not tick now"
    report(made, f"Schedule {schedule} of {pipeline} {when}.", as_json)


@commands.command()
def remove_schedule(
    pipeline: PipelineName,
    schedule: str,
    yes: Yes = False,
    actor: Author = None,
    as_json: AsJson = False,
) -> None:
    """Delete a schedule that is not in the code."""
    confirm(f"Remove schedule {schedule} of {pipeline}?", yes)
    api(actor=actor).call("DELETE", _ONE, pipeline, schedule)
    report({"removed": schedule}, f"Removed schedule {schedule} of {pipeline}.", as_json)


@commands.command()
def pause_schedule(
    pipeline: PipelineName, schedule: str, actor: Author = None, as_json: AsJson = False
) -> None:
    """Leave out a schedule's ticks until it is resumed."""
    api(actor=actor).call("POST", _ONE + "/pause", pipeline, schedule)
    report({"paused": schedule}, f"Paused schedule {schedule} of {pipeline}.", as_json)


@commands.command()
def resume_schedule(
    pipeline: PipelineName, schedule: str, actor: Author = None, as_json: AsJson = False
) -> None:
    """Have a paused schedule tick again, from now on."""
    api(actor=actor).call("POST", _ONE + "/resume", pipeline, schedule)
    report({"resumed": schedule}, f"Resumed schedule {schedule} of {pipeline}.", as_json)


@commands.command()
def backfill(
    pipeline: PipelineName,
    schedule: str,
    from_: Annotated[str, typer.Option("--from", help=_A_TIME)],
    until: Annotated[str, typer.Option(help=_A_TIME)],
    force: Annotated[
        bool, typer.Option("--force", help="Submit ticks older than retention, which may have run.")
    ] = False,
    dry_run: DryRun = False,
    yes: Yes = False,
    actor: Author = None,
    as_json: AsJson = False,
) -> None:
    """Submit a schedule's past ticks that have no message, after showing their count."""
    remote, path = api(actor=actor), _ONE + "/backfill"
    span = {"from": from_, "until": until, "force": force}
    answer = remote.call("POST", path, pipeline, schedule, json=span | {"dry_run": True})
    missing = f"{counted(answer['count'], 'tick')} of {schedule}"
    if dry_run:
        report(answer, f"This would submit {missing}.", as_json)
        return
    if answer["count"]:
        confirm(f"Submit {missing}?", yes)
        answer = remote.call("POST", path, pipeline, schedule, json=span)
    report(answer, f"Submitted {counted(answer['count'], 'tick')}.", as_json)
