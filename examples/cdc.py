"""Change data capture from YAML. Each row's changes are applied in order, whatever fails.

Run it with `ecluse dev examples.cdc:app`. CDC_FAILURE_RATE makes stages fail at random.
"""

import json
import logging
import os
import random
import sqlite3
from collections.abc import Iterator
from contextlib import closing
from pathlib import Path
from typing import Any

from pydantic import BaseModel

from ecluse import App, Drop, Pipeline, StageHandler, Submission


class Change(BaseModel):
    table: str
    row: int
    version: int
    values: dict[str, Any]


def flaky() -> Exception | None:
    if random.random() < float(os.environ.get("CDC_FAILURE_RATE", 0)):
        return ConnectionError("the network dropped")
    return None


class TableFilter(StageHandler):
    description = "Keeps the tables that are replicated"
    order = 10

    def process(self, change: Change) -> Change:
        if change.table != "customers":
            raise Drop(f"{change.table} is not replicated")
        return change


def mask(change: Change) -> Change:
    if error := flaky():
        raise error
    return change.model_copy(update={"values": change.values | {"card": "****"}})


def trace(change: Change) -> Change:
    logging.getLogger(__name__).info("%s %d is at %d", change.table, change.row, change.version)
    return change


def replica_path() -> Path:
    return Path(os.environ.get("CDC_REPLICA", "replica.db"))


class Replica(StageHandler):
    description = "Writes changes to the replica"

    def initialize(self) -> None:
        self.db = sqlite3.connect(replica_path(), check_same_thread=False)
        self.db.execute("CREATE TABLE IF NOT EXISTS applied (row, version, content)")

    def process(self, changes: list[Change]) -> list[Change | Exception]:
        """One commit a batch. An exception in an item's place fails that item alone."""
        results: list[Change | Exception] = []
        failed: dict[int, Exception | None] = {}
        with self.db:
            for change in changes:  # A row's later versions must not overtake one that failed.
                failed[change.row] = error = failed.get(change.row) or flaky()
                results.append(error or self._apply(change))
        return results

    def shutdown(self) -> None:
        self.db.close()

    def _apply(self, change: Change) -> Change:
        # After a crash a batch comes again, with versions that the replica already has.
        is_new = "NOT EXISTS (SELECT 1 FROM applied WHERE row = :row AND version >= :version)"
        values = dict(change) | {"values": json.dumps(change.values)}
        self.db.execute(
            f"INSERT INTO applied SELECT :row, :version, :values WHERE {is_new}", values
        )
        return change


def changes(rows: int, versions: int) -> Iterator[Submission[Change]]:
    for version in range(1, versions + 1):
        for row in range(rows):
            values = {"visits": version, "card": "4242"}
            change = Change(table="customers", row=row, version=version, values=values)
            yield Submission(change, ordering_key=f"customers/{row}")


def applied_versions() -> dict[int, list[int]]:
    """By row, in the order of arrival. One that was overtaken would be missing."""
    versions: dict[int, list[int]] = {}
    with closing(sqlite3.connect(replica_path())) as db:
        for row, version in db.execute("SELECT row, version FROM applied ORDER BY rowid"):
            versions.setdefault(row, []).append(version)
    return versions


capture = Pipeline.from_yaml(
    Path(__file__).with_suffix(".yml"),
    handlers={"tableFilter": TableFilter(), "masker": mask, "tracer": trace, "replica": Replica()},
    root="replication.pipeline",
)
app = App(pipelines=[capture])
