"""Doing a bulk action from a command: count, ask, and then show its progress."""

import sys
import time
from dataclasses import dataclass
from datetime import UTC, datetime
from typing import TYPE_CHECKING, Any

import typer

from ecluse.cli.filters import Filters
from ecluse.cli.options import PIPELINE
from ecluse.cli.output import PENDING_STATUS, confirm, report
from ecluse.wording import counted

if TYPE_CHECKING:
    from ecluse.cli.remote import Remote


_POLL_SECONDS = 0.1
_PATIENCE_SECONDS = 60


@dataclass(frozen=True)
class Action:
    """Describes a bulk action: its route, and its words."""

    method: str
    path: str
    verb: str
    done: str
    noun: str = "message"

    def run(
        self,
        remote: "Remote",
        pipeline: str,
        body: Filters,
        dry_run: bool,
        yes: bool,
        as_json: bool,
    ) -> None:
        """Do it to the messages that were counted. What comes while it asks is left alone."""
        milliseconds = remote.call("GET", PIPELINE, pipeline)["timestamp"]
        body = body | {"as_of": datetime.fromtimestamp((milliseconds + 1) / 1000, UTC).isoformat()}
        route = (self.method, PIPELINE + self.path, pipeline)
        answer = remote.call(*route, json=body | {"dry_run": True})
        matching = f"{counted(answer['count'], self.noun)} of {pipeline}"
        if dry_run:
            report(answer, f"This would {self.verb} {matching}.", as_json)
            return
        if answer["count"]:
            confirm(f"{self.verb.title()} {matching}?", yes)
            answer = follow(remote, pipeline, remote.call(*route, json=body | {"background": True}))
        report(answer, f"{self.done} {counted(answer['count'], self.noun)}.", as_json)


def follow(remote: "Remote", pipeline: str, answer: dict[str, Any]) -> dict[str, Any]:
    """Show the progress of the action that an answer names, if any, and return its final count."""
    if (id := answer.get("bulk_action")) is None:
        return answer
    moved_at, is_hidden = time.monotonic(), not sys.stderr.isatty()
    with typer.progressbar(length=answer["count"], file=sys.stderr, hidden=is_hidden) as bar:
        while True:
            action = remote.call("GET", PIPELINE + "/bulk-actions/{}", pipeline, id)
            if action["done"] > bar.pos:
                moved_at = time.monotonic()
                bar.update(action["done"] - bar.pos)
            if action["finished_at"]:
                return {"count": action["total"] - action["skipped"]}
            if action["waiting_for"] and time.monotonic() > moved_at + _PATIENCE_SECONDS:
                break
            time.sleep(_POLL_SECONDS)
    waits = f"bulk action {id} waits for {action['waiting_for']}"
    typer.echo(f"pending: {waits}; workers will finish it", err=True)
    raise typer.Exit(PENDING_STATUS)
