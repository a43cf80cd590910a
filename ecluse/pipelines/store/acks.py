"""Acking a claim's outcomes, renewing its lease, and releasing it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

from ecluse.errors import EcluseError, Unavailable
from ecluse.pipelines.attempt import Outcome, Verdict, judge
from ecluse.pipelines.route import Route
from ecluse.pipelines.store import secret_fields
from ecluse.pipelines.store.claims import ClaimRequest, give_back, is_halted, useful_slots
from ecluse.pipelines.store.ledger import Claim, Place
from ecluse.pipelines.store.message import Row
from ecluse.pipelines.store.moves import settle
from ecluse.pipelines.store.routing import (
    WORKFLOW_PLACES,
    WORKFLOW_ROWS,
    finish,
    hand_back,
    locate,
    summary,
    toward,
)
from ecluse.pipelines.store.transaction import Transaction


@dataclass(frozen=True, slots=True)
class Report:
    """What a worker has to say of its claim. Sending it twice changes nothing."""

    # For an approval, the outcome's value is a function that opens it in this transaction.
    outcomes: Sequence[tuple[Row, Outcome]]
    call_seconds: Sequence[float]
    # Finished branches of a parallel stage, as JSON, by message.
    branches: Mapping[int, str]
    busy_slots: int
    calls_left: int
    # Its calls are slower than measured, so each could use a slot.
    slow: bool
    abandoned: int
    # The claim has gone on for long: let the workflow's other messages go on without it.
    lingering: bool


@dataclass(frozen=True, slots=True)
class Standing:
    """What is left of a claim after an ack."""

    seqs: frozenset[int]
    slots: int
    halted: bool
    # Those that are through with the stage, and how many of them go on to the next.
    passed: frozenset[int] = frozenset()
    advanced: int = 0
    dead_letters: int = 0
    failure: str = ""


def ack(tx: Transaction, ask: ClaimRequest, report: Report) -> Standing:
    claim = tx.ledger.claims.get(ask.token)
    if claim is None:
        return Standing(frozenset(), 0, halted=True)
    claim.expires_at = tx.now + ask.lease_seconds
    held = set() if claim.revoked else set(claim.seqs)
    rows = _settle_all(tx, ask, report, held)
    if rows:
        done = {row.seq for row in rows}
        claim.seqs = [seq for seq in claim.seqs if seq not in done]
        claim.in_workflow -= sum(row.workflow_id is None for row in rows)
    tally = tx.ledger.tally(ask.stage.name)
    tally.abandoned += report.abandoned
    if rows and report.call_seconds:
        tally.measure(report.call_seconds)
    if report.lingering and not claim.revoked:
        _release_neighbours(tx, claim)
    halted = claim.revoked or is_halted(tx, ask)
    if _resize(tx, ask, claim, report, halted) or rows:
        tx.wake_waiters()
    dead = [row for row in rows if row.place == Place.DEAD]
    return Standing(
        seqs=frozenset(() if claim.revoked else claim.seqs),
        slots=claim.slots,
        halted=halted,
        passed=frozenset(r.seq for r in rows if r.stage != ask.name or r.place == Place.DONE),
        advanced=sum(row.place == Place.DRIVEN and row.stage != ask.name for row in rows),
        dead_letters=len(dead),
        failure=summary(dead[0]) if dead else "",
    )


def release(tx: Transaction, ask: ClaimRequest, advanced: int) -> Route:
    """Messages that were not called stay at the stage, with no attempt used."""
    if (claim := give_back(tx, ask)) and not claim.in_workflow:
        return finish(tx, ask.workflow_id)
    if advanced and ask.following:
        return toward(tx, ask.pipeline, ask.following, advanced)  # The next claim will check.
    return locate(tx, ask.pipeline, ask.workflow_id)


def _settle_all(tx: Transaction, ask: ClaimRequest, report: Report, held: set[int]) -> list[Row]:
    outcomes = [(row.fresh(), outcome) for row, outcome in report.outcomes if row.seq in held]
    secret_fields.learn_from(tx.conn, tx.name, (outcome.value for _, outcome in outcomes))
    changed = {row.seq: row for row, _ in outcomes}
    if ask.stage.branches and (outcomes or report.branches):
        # Earlier acks may have saved branches, which the worker's copies do not show.
        rows = {row.seq: row for row in tx.load(WORKFLOW_ROWS, workflow=ask.workflow_id)}
        outcomes = [(rows[row.seq], outcome) for row, outcome in outcomes]
        changed = {seq: rows[seq] for seq in (changed.keys() | report.branches.keys()) & held}
        for seq in report.branches.keys() & held:
            rows[seq].branches = report.branches[seq]
    for row, outcome in outcomes:
        if outcome.verdict is Verdict.NEEDS_APPROVAL:
            outcome = _open_approval(tx, outcome)
        settle(tx, row, ask.stage, outcome)
    tx.save(changed.values())
    return [row for row, _ in outcomes]


def _open_approval(tx: Transaction, outcome: Outcome) -> Outcome:
    """In the ack's own transaction, so that no crash or retry can open a second one."""
    try:
        with tx.conn.begin_nested():
            return replace(outcome, value=outcome.value(tx.conn))
    except Unavailable:
        raise
    except EcluseError as error:
        return judge(error)


def _release_neighbours(tx: Transaction, claim: Claim) -> None:
    rows, claimed = tx.load(WORKFLOW_PLACES, workflow=claim.workflow_id), set(claim.seqs)
    keys = {row.ordering_key for row in rows if row.seq in claimed} - {None}
    if claimed:
        hand_back(tx, [r for r in rows if r.seq not in claimed and r.ordering_key not in keys])


def _resize(tx: Transaction, ask: ClaimRequest, claim: Claim, report: Report, halted: bool) -> bool:
    """Give back the slots that the claim cannot use, or take more. Says if any was given back."""
    limit, before = 1 if claim.alone else ask.stage.options.concurrency, (claim.slots, claim.wanted)
    useful = limit if report.slow else useful_slots(tx, ask.stage, report.calls_left)
    others = sum(c.slots for c in tx.ledger.claims_at(ask.stage.names) if c is not claim)
    claim.wanted = 0 if halted else min(limit, useful, report.calls_left)
    free = ask.stage.options.concurrency - others
    claim.slots = max(report.busy_slots, min(claim.wanted, max(claim.slots, free)))
    return claim.slots < before[0] or claim.wanted < before[1]
