"""Taking messages back from a worker that has died, or that no longer holds what it believes."""

from collections.abc import Sequence

from sqlalchemy import bindparam

from ecluse.db.prepared import Prepared
from ecluse.pipelines.running.message import AttemptStatus, Message
from ecluse.pipelines.running.outcomes import FailedForGood, Interrupted
from ecluse.pipelines.running.reports import SUSPECT, GroupReport
from ecluse.pipelines.store.changes.transaction import Transaction
from ecluse.pipelines.store.changes.transitions import complete, give_back
from ecluse.pipelines.store.rows.messages import CLAIMED
from ecluse.pipelines.store.rows.tables import queue

_CLAIMED_BY = Prepared(CLAIMED.statement.where(queue.c.worker == bindparam("worker")))


class WorkerDied(Exception):
    """The cause of a dead letter that seems to kill whoever calls it."""


def recheck(
    tx: Transaction, worker: str, groups: Sequence[GroupReport]
) -> tuple[set[tuple[int, int]], bool]:
    """Find what a worker really holds, after someone interfered or a commit went unanswered.

    Returns each such message's `seq` and version, and whether to check again in the next round.
    """
    believed = {(m.seq, m.version) for group in groups for m in group.messages.values()}
    staying = {seq for group in groups for seq in group.messages.keys() - group.leaving.keys()}
    called = {seq: o for group in groups for seq, (_, o) in group.leaving.items() if o}
    held, unsettled = set(), False
    for message in tx.load(_CLAIMED_BY, worker=worker):
        if (message.seq, message.version) in believed:
            held.add((message.seq, message.version))
        elif message.seq in staying:  # It must not run again beside the call that it is in.
            unsettled = True
        else:
            give_back(tx, message, called.get(message.seq))
    return held, unsettled


def reap(tx: Transaction, but: str) -> None:
    """Free what another worker held when its lease ran out. A round takes one such worker."""
    if worker := min({c.worker for c in tx.claims if c.expires_at <= tx.now} - {but}, default=None):
        tx.claims = [claim for claim in tx.claims if claim.worker != worker]
        left = tx.load(_CLAIMED_BY, worker=worker)
        tx.with_values(message for message in left if message.map or tx.needs_values(message))
        for message in left:
            _survive_death(tx, message)


def _survive_death(tx: Transaction, message: Message) -> None:
    """Put a dead worker's message back, or dead-letter it if it seems to kill its workers.

    Only a call that is known to have begun is blamed, and at the first death none is known to.
    """
    is_cancelled = message.finished_at or (message.undoing and message.kind != "undo")
    if message.began and message.deaths >= SUSPECT and not is_cancelled:
        error = WorkerDied(
            "its worker died three times while it ran, the last time with no other suspect "
            "running; the handler may exit, crash or use up the memory"
        )
        complete(tx, message, FailedForGood(error), tx.now)
        return
    if message.began:
        tx.record(message, AttemptStatus.LOST, message.attempts + 1, tx.now)
    may_have_begun = message.began or not message.deaths
    tx.edit(message).deaths = max(1, message.deaths + message.began)
    give_back(tx, message, Interrupted() if may_have_begun else None)
