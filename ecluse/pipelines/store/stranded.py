"""Freeing a full queue that nobody comes to.

When a stage's answer is lost in a crash, its workflow asks for that stage again, and may then wait
for room that only its own messages at the next stage can free.
"""

from collections.abc import Collection

from sqlalchemy import bindparam, select

from ecluse.pipelines.store.ledger import Place
from ecluse.pipelines.store.routing import WORKFLOW_PLACES, due, hand_back
from ecluse.pipelines.store.tables import NOT_DONE, messages
from ecluse.pipelines.store.transaction import OURS, Transaction
from ecluse.pipelines.store.upkeep import served_stages

_m = messages.c
_AT_STAGE = (OURS, _m.place == Place.DRIVEN, _m.stage.in_(bindparam("names", expanding=True)))
_HOLDERS = select(_m.workflow_id).where(*_AT_STAGE, NOT_DONE).distinct()


def free_stranded(tx: Transaction, names: Collection[str], patience: float) -> None:
    """`names` are those of a stage whose queue is full. Its messages may get new workflows."""
    tally = tx.ledger.tally(min(names))
    if _is_attended(tx, names):
        tally.unattended_since = None
        return
    tally.unattended_since = tally.unattended_since or tx.now
    if tx.now - tally.unattended_since < patience:
        return
    tally.unattended_since = None
    if served_stages(tx.conn, tx.name).isdisjoint(names):
        return
    holders = tx.conn.scalars(_HOLDERS, {"this": tx.name, "names": list(names)})
    for workflow_id in set(holders) - {claim.workflow_id for claim in tx.ledger.claims.values()}:
        rows = tx.load(WORKFLOW_PLACES, workflow=workflow_id)
        if any(row.stage in names for row in due(rows, tx.now)):
            hand_back(tx, rows)


def _is_attended(tx: Transaction, names: Collection[str]) -> bool:
    ledger = tx.ledger
    return (
        ledger.is_paused(names)
        or any(ledger.claims_at(names))
        or any(waiter.stage in names and waiter.until > tx.now for waiter in ledger.waiters)
        or any(tally.next_call_at > tx.now for tally in ledger.tallies(names))
    )
