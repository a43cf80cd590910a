"""What an outcome does to a message."""

from dataclasses import asdict

from pydantic_core import from_json, to_json

from ecluse.pipelines.definition.context import ApprovalOutcome
from ecluse.pipelines.definition.results import Failure, Status, StepStatus
from ecluse.pipelines.definition.stage import Stage
from ecluse.pipelines.running.attempt import Outcome, Verdict
from ecluse.pipelines.running.run_metrics import Timing
from ecluse.pipelines.store.ledger import Place, Tally
from ecluse.pipelines.store.message import Row
from ecluse.pipelines.store.transaction import Transaction


def settle(tx: Transaction, row: Row, stage: Stage, outcome: Outcome) -> None:
    """For an approval, the outcome's value is the id of the approval that was opened."""
    verdict = outcome.verdict
    row.seconds += outcome.seconds
    row.deaths = 0
    if verdict is Verdict.POSTPONED:
        row.not_before = tx.now + outcome.value
        return
    if verdict is Verdict.SPLIT:
        row.batch_limit = outcome.value
        return
    row.attempts += 1
    if outcome.state is not None:
        row.state = None if outcome.state == "{}" else outcome.state
    if verdict is Verdict.PASSED:
        row.payload = outcome.value
        _pass(tx, row, StepStatus.SUCCESS)
    elif verdict is Verdict.NEEDS_APPROVAL:
        row.approval_id, row.not_before = outcome.value, None
        row.place, row.status = Place.AWAITING, Status.AWAITING_APPROVAL
    elif verdict is Verdict.SKIPPED:
        _pass(tx, row, StepStatus.SKIPPED, _reason(outcome))
    elif verdict is Verdict.DROPPED:
        _close_step(tx, row, StepStatus.SKIPPED, _reason(outcome))
        tx.end(row, Status.FILTERED)
    else:
        assert outcome.error is not None
        retry = stage.options.retry_delay(row.attempts) if verdict is Verdict.FAILED else None
        _fail(tx, row, Failure.of(outcome.error), retry, stage.options.optional)


def settle_approval(tx: Transaction, row: Row, approval: ApprovalOutcome) -> None:
    """Only APPROVED passes."""
    if approval.status != "APPROVED":
        cause = Failure("NotApproved", f"the approval ended {approval.status}")
        _close_step(tx, row, StepStatus.FAILURE, cause)
        tx.end(row, Status.REJECTED)
        return
    row.approvals = to_json(from_json(row.approvals or "{}") | {row.stage: approval}).decode()
    row.place, row.status = Place.DRIVEN if row.workflow_id else Place.READY, Status.PENDING
    _pass(tx, row, StepStatus.SUCCESS)


def dead_letter(tx: Transaction, row: Row, cause: Failure) -> None:
    _note(row, cause)
    row.failed_stage = row.stage
    tally = _tally(tx, row)
    tally.dead_letters += 1
    _time_step(tally, row, StepStatus.FAILURE)
    if row.ordering_key is not None:
        tx.block_followers(row)
    tx.end(row, Status.FAILURE)


def start_afresh(row: Row) -> None:
    """Forget the attempts at the current stage."""
    row.attempts = row.deaths = row.seconds = 0
    row.not_before = row.batch_limit = row.failure = row.error_type = row.failed_stage = None


def _fail(tx: Transaction, row: Row, cause: Failure, retry: float | None, optional: bool) -> None:
    if retry is not None:
        _note(row, cause)
        row.not_before = tx.now + retry
        _tally(tx, row).retries += 1
    elif optional:
        row.failed_steps += 1
        _pass(tx, row, StepStatus.FAILURE, cause)
    else:
        dead_letter(tx, row, cause)


def _pass(tx: Transaction, row: Row, status: StepStatus, cause: Failure | None = None) -> None:
    _close_step(tx, row, status, cause)
    assert row.plan and row.stage
    if following := tx.ledger.plans[row.plan].after(row.stage):
        row.stage = following
    else:
        tx.end(row, Status.PARTIAL_SUCCESS if row.failed_steps else Status.SUCCESS)


def _close_step(tx: Transaction, row: Row, status: StepStatus, cause: Failure | None) -> None:
    row.add_step(status, tx.now, cause)
    _time_step(_tally(tx, row), row, status)
    start_afresh(row)
    row.branches = None


def _time_step(tally: Tally, row: Row, status: StepStatus) -> None:
    (tally.steps.get(status) or tally.steps.setdefault(status, Timing())).add(row.seconds)


def _tally(tx: Transaction, row: Row) -> Tally:
    assert row.stage
    return tx.ledger.tally(row.stage)


def _note(row: Row, cause: Failure) -> None:
    row.failure, row.error_type = to_json(asdict(cause)).decode(), cause.type


def _reason(outcome: Outcome) -> Failure | None:
    if outcome.error is None or not str(outcome.error):
        return None
    return Failure("", Failure.of(outcome.error).message)
