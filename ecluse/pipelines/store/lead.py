"""Which worker dispatches a pipeline's messages.

A workflow's quick stages run in the worker that started it. One worker does them faster than
two, which share fewer commits and pass slots between processes, until it runs out of CPU.
"""

from ecluse.pipelines.store.transaction import Transaction

_LEAD_SECONDS = 0.5
_SHARED_SECONDS = 5
_EVERYONE = ""


def led_elsewhere(tx: Transaction) -> float:
    """For how many more seconds another worker has the lead."""
    left = tx.ledger.lead_until - tx.now
    ours = tx.ledger.lead in (_EVERYONE, tx.worker)
    return left if not ours and 0 < left <= 2 * _LEAD_SECONDS else 0  # The clock may step back.


def take_lead(tx: Transaction, *, saturated: bool) -> None:
    """A saturated worker shares it with all the others for a while."""
    ledger = tx.ledger
    if saturated:
        ledger.lead, ledger.lead_until = _EVERYONE, tx.now + _SHARED_SECONDS
    elif ledger.lead != _EVERYONE or ledger.lead_until <= tx.now:
        ledger.lead, ledger.lead_until = tx.worker, tx.now + _LEAD_SECONDS
