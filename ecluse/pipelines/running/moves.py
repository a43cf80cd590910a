"""What follows an outcome. Workers, `Pipeline.run` and `ecluse.testing` all ask here."""

from dataclasses import dataclass
from enum import StrEnum

from ecluse.pipelines.definition.options import StageOptions
from ecluse.pipelines.definition.plan import Plan, PlannedStage
from ecluse.pipelines.definition.results import Failure, Status, Step, StepStatus
from ecluse.pipelines.running.attempt import Outcome, Verdict


class AttemptStatus(StrEnum):
    """How an entry of a message's history ended."""

    SUCCESS = "SUCCESS"
    FAILURE = "FAILURE"
    SKIPPED = "SKIPPED"
    FILTERED = "FILTERED"
    POSTPONED = "POSTPONED"
    AWAITING_APPROVAL = "AWAITING_APPROVAL"
    # A call that was cancelled, stopped or overtaken, and one that died with its worker.
    DISCARDED = "DISCARDED"
    LOST = "LOST"
    # These are no calls, but what people did.
    APPROVED = "APPROVED"
    REJECTED = "REJECTED"
    CANCELLED = "CANCELLED"
    REPLAYED = "REPLAYED"
    EDITED = "EDITED"
    DELETED = "DELETED"


@dataclass(slots=True)
class Move:
    """With no `following`, no `ending` and no `delay`, the message waits for its approval."""

    status: AttemptStatus
    # Attempts used at the stage, this one included, and their time.
    attempts: int
    seconds: float
    failure: Failure | None = None
    # Seconds until the stage is called again.
    delay: float | None = None
    # Once the stage is over: how it went, and then either the next one or the message's end.
    step: Step | None = None
    following: PlannedStage | None = None
    ending: Status | None = None


@dataclass(slots=True)
class Progress:
    """How far a message has come."""

    stage: str
    attempts: int
    seconds: float
    # How many optional stages have failed.
    failed_steps: int

    def follow(self, move: Move) -> None:
        """Stand where the move leads."""
        if move.following is None:
            self.attempts, self.seconds = move.attempts, move.seconds
            return
        self.stage, self.attempts, self.seconds = move.following.name, 0, 0
        self.failed_steps += move.status is AttemptStatus.FAILURE


_NO_OPTIONS = StageOptions()


def next_move(
    plan: Plan, at: Progress, outcome: Outcome, options: StageOptions = _NO_OPTIONS
) -> Move:
    """A pure function. `options` are the stage's, and matter only for a failure."""
    attempts, seconds = at.attempts + 1, at.seconds + outcome.seconds
    match outcome.verdict:
        case Verdict.PASSED:
            return _leave(plan, at, Move(AttemptStatus.SUCCESS, attempts, seconds))
        case Verdict.SKIPPED:
            move = Move(AttemptStatus.SKIPPED, attempts, seconds, _reason(outcome))
            return _leave(plan, at, move, StepStatus.SKIPPED)
        case Verdict.DROPPED:
            move = Move(AttemptStatus.FILTERED, attempts, seconds, _reason(outcome))
            return _leave(plan, at, move, StepStatus.SKIPPED, Status.FILTERED)
        case Verdict.POSTPONED:
            return Move(AttemptStatus.POSTPONED, at.attempts, seconds, delay=outcome.value)
        case Verdict.NEEDS_APPROVAL:
            return Move(AttemptStatus.AWAITING_APPROVAL, attempts, seconds)
        case Verdict.DECIDED if outcome.value.status == "APPROVED":
            return _leave(plan, at, Move(AttemptStatus.APPROVED, at.attempts, seconds))
        case Verdict.DECIDED:
            failure = Failure("NotApproved", f"the approval ended {outcome.value.status}")
            move = Move(AttemptStatus.REJECTED, at.attempts, seconds, failure)
            return _leave(plan, at, move, StepStatus.FAILURE, Status.REJECTED)
    move = Move(AttemptStatus.FAILURE, attempts, seconds, outcome.failure)
    if outcome.verdict is Verdict.FAILED:
        move.delay = options.retry_delay(attempts)
    if move.delay is not None:
        return move
    return _leave(plan, at, move, StepStatus.FAILURE, None if options.optional else Status.FAILURE)


def _leave(
    plan: Plan,
    at: Progress,
    move: Move,
    status: StepStatus = StepStatus.SUCCESS,
    ending: Status | None = None,
) -> Move:
    """Close the stage. Unless the message ends here, it goes to the next, if there is one."""
    move.step = step = Step(at.stage, status, move.attempts, move.seconds)
    if move.failure:
        step.error, step.error_type = move.failure.message, move.failure.type or None
    if ending is None:
        move.following = plan.following.get(at.stage)
    if move.following is None:
        flawed = at.failed_steps or status is StepStatus.FAILURE
        move.ending = ending or (Status.PARTIAL_SUCCESS if flawed else Status.SUCCESS)
    return move


def _reason(outcome: Outcome) -> Failure | None:
    """Why a handler skipped or dropped, if it said."""
    said = outcome.failure
    return Failure("", said.message) if said.message != said.type else None
