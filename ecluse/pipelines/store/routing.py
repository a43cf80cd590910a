"""Which stage a workflow runs next."""

import math
from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from sqlalchemy import bindparam

from ecluse.db.prepared import Prepared
from ecluse.pipelines.pipeline import Pipeline
from ecluse.pipelines.route import Route
from ecluse.pipelines.store.ledger import Place
from ecluse.pipelines.store.message import WHOLE, WITHOUT_PAYLOAD, Row
from ecluse.pipelines.store.tables import messages, workflows
from ecluse.pipelines.store.transaction import Transaction

_QUICK_SECONDS = 0.25
_SHOWN_CHARACTERS = 200

_IN_WORKFLOW = messages.c.workflow_id == bindparam("workflow")
WORKFLOW_ROWS = Prepared(WHOLE.where(_IN_WORKFLOW).order_by(messages.c.seq))
WORKFLOW_PLACES = Prepared(WITHOUT_PAYLOAD.where(_IN_WORKFLOW).order_by(messages.c.seq))
_FORGET = Prepared(workflows.delete().where(workflows.c.id == bindparam("workflow")))


def due(rows: Iterable[Row], now: float) -> Iterator[Row]:
    """Those that wait for nothing, nor follow a message of their key that does."""
    held_keys = set()
    for row in rows:
        if row.place != Place.DRIVEN or (row.not_before or 0) > now:
            held_keys.add(row.ordering_key)
        elif row.ordering_key is None or row.ordering_key not in held_keys:
            yield row


def locate(tx: Transaction, pipeline: Pipeline[Any, Any], workflow_id: str) -> Route:
    for claim in tx.ledger.claims.values():
        if claim.workflow_id == workflow_id:
            return Route(claim.stage, wait=1, reason="a worker that still holds its messages")
    return steer(tx, pipeline, workflow_id, tx.load(WORKFLOW_PLACES, workflow=workflow_id))


def steer(
    tx: Transaction, pipeline: Pipeline[Any, Any], workflow_id: str, rows: Sequence[Row]
) -> Route:
    """Go to the furthest stage that has work, so that what is ahead always makes room."""
    if not rows:
        tx.ledger.workflows -= _FORGET.send(tx.conn, workflow=workflow_id)().count
        return Route(None)
    if not (ready := list(due(rows, tx.now))):
        return _wait(rows, tx.now)
    rank = {name: index for index, name in enumerate(tx.ledger.plans[rows[0].plan or ""].stages)}
    stage = max({row.stage or "" for row in ready}, key=rank.__getitem__)
    # This workflow may now wait for room that only its messages further on can free.
    ahead = [row for row in rows if rank[row.stage or ""] > rank[stage]]
    keys = {row.ordering_key for row in ahead} - {None}
    hand_back(tx, [r for r in rows if rank[r.stage or ""] > rank[stage] or r.ordering_key in keys])
    return toward(tx, pipeline, stage, sum(row.stage == stage for row in ready))


def finish(tx: Transaction, workflow_id: str) -> Route:
    """For a workflow whose last message has left in this very transaction."""
    _FORGET.defer(tx.conn, [{"workflow": workflow_id}])
    tx.ledger.workflows -= 1
    return Route(None)


def toward(tx: Transaction, pipeline: Pipeline[Any, Any], name: str, count: int) -> Route:
    stage = pipeline.find(name)
    mean = tx.ledger.tally(stage.name).mean_seconds if stage else None
    if stage is None or mean is None or stage.options.rate_limit:
        return Route(name)
    rounds = math.ceil(count / stage.options.concurrency / (stage.options.batch_size or 1))
    return Route(name, local=rounds * mean <= _QUICK_SECONDS)


def hand_back(tx: Transaction, rows: Sequence[Row]) -> None:
    """Let the dispatcher give these messages another workflow."""
    for row in rows:
        row.workflow_id = None
        if row.place == Place.DRIVEN:
            row.place = Place.READY
    tx.save(rows)


def summary(row: Row) -> str:
    """A failure in a line, for Temporal."""
    cause = row.read_failure()
    return f"{cause.type}: {cause.message[:_SHOWN_CHARACTERS]}" if cause else ""


def _wait(rows: Sequence[Row], now: float) -> Route:
    retries = [row for row in rows if (row.not_before or 0) > now]
    if not retries:
        return Route(rows[0].stage, wait=None, reason="an approval")
    first = min(retries, key=lambda row: row.not_before or 0)
    reason = f"a retry after {summary(first)}" if first.failure else "the delay that it asked for"
    return Route(first.stage, wait=(first.not_before or 0) - now, reason=reason)
