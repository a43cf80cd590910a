"""Carrying out the jobs that are too large for one transaction, a slice at a time."""

from typing import assert_never

from sqlalchemy import Connection, select

from ecluse.pipelines.definition.results import Status
from ecluse.pipelines.running.message import Message
from ecluse.pipelines.store.changes.doomed import is_stopping
from ecluse.pipelines.store.changes.jobs import (
    NO_JOBS,
    CancelApprovals,
    CancelExecution,
    DeliverSignals,
    JoinItems,
    Slice,
    StopItems,
)
from ecluse.pipelines.store.changes.transaction import Transaction
from ecluse.pipelines.store.flows.cancelling import (
    cancel_some,
    stop_all,
    stop_claimed,
    stop_some_items,
)
from ecluse.pipelines.store.flows.joins import join
from ecluse.pipelines.store.flows.signals import deliver_some
from ecluse.pipelines.store.rows import maps
from ecluse.pipelines.store.rows.tables import pipelines

# A job's queries cost about as much as changing this many messages.
_ROWS_A_JOB = 10


def pipelines_with_jobs(conn: Connection) -> list[str]:
    """List the pipelines that have a job left."""
    return list(conn.scalars(select(pipelines.c.name).where(pipelines.c.jobs != NO_JOBS)))


def carry_on(tx: Transaction) -> list[str]:
    """Carry out one slice of a pipeline's jobs. The newest go first, so few are ever recorded.

    Returns the approvals that stopped messages were waiting for, which the caller must cancel.
    """
    part, approvals, caller = Slice.of_job(), [], tx.author
    while tx.jobs and not part.is_full:
        tx.author = (job := tx.jobs.pop()).author
        match job:
            case StopItems():
                approvals += stop_some_items(tx, job, part)
            case CancelExecution():
                approvals += cancel_some(tx, job, part)
            case CancelApprovals():
                approvals += job.approvals
                part.take(0, rows=len(job.approvals))
            case DeliverSignals():
                deliver_some(tx, job, part)
            case JoinItems():
                join(tx, [one for one in maps.by_ids(tx.conn, [job.map]) if one.is_over], part)
            case _:
                assert_never(job)
        part.take(0, rows=_ROWS_A_JOB)
    tx.author = caller
    if is_stopping(tx):
        stop_claimed(tx)
    return approvals


def stop_with_items(tx: Transaction, found: list[Message], status: Status) -> list[str]:
    """Have a few messages and their items end with this status, once they are undone.

    No further stage starts for any of them, even if it takes more slices to reach all the items.
    Returns what `carry_on` does.
    """
    return stop_all(tx, found, status) + carry_on(tx)
