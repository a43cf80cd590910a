"""What follows an outcome. Workers, `Pipeline.run` and `ecluse.testing` all ask here."""

from dataclasses import asdict
from typing import assert_never

from pydantic_core import to_json

from ecluse.pipelines.definition.context import ApprovalOutcome
from ecluse.pipelines.definition.exceptions import (
    DeadlineExceeded,
    ItemsMissing,
    NoRoute,
    OutputsTooLarge,
    TooManyRounds,
    WaitTimedOut,
)
from ecluse.pipelines.definition.options import StageOptions
from ecluse.pipelines.definition.plan import (
    APPROVED,
    OTHERWISE,
    Plan,
    PlannedStage,
    shown_name,
    whole_name,
)
from ecluse.pipelines.definition.results import Failure, Status, Step, StepStatus
from ecluse.pipelines.running import choices
from ecluse.pipelines.running.idempotency import left_standing, undone
from ecluse.pipelines.running.loops import go_round
from ecluse.pipelines.running.message import EMPTY, AttemptStatus, Message, Move
from ecluse.pipelines.running.outcomes import (
    MAX_ITEM_BYTES,
    THROUGH,
    Called,
    Decided,
    Dropped,
    Elapsed,
    Expired,
    Failed,
    FailedForGood,
    Interrupted,
    ItemsUndone,
    Joined,
    NeedsApproval,
    NeedsSignal,
    NeedsTime,
    NotStarted,
    Outcome,
    Passed,
    Postponed,
    Raised,
    Routed,
    Signalled,
    Skipped,
    Split,
    Tested,
    WaitEnd,
)
from ecluse.pipelines.running.states import State
from ecluse.pipelines.running.undo import forget_calls, note_call, undo_first, undo_rest
from ecluse.pipelines.running.visits import fitted, rounds_of, visit_name
from ecluse.pipelines.values.codec import ANY

# Why a message ended REJECTED after it had been approved.
REVOKED = Failure("NotApproved", "an approval that it relied on was revoked")

_NO_OPTIONS = StageOptions()
# The endings of an approval that lead to its `otherwise`. A revocation stops the message instead.
_REFUSALS = ("REJECTED", "RETURNED", "CANCELLED")


def next_move(
    plan: Plan, message: Message, outcome: Outcome | WaitEnd, options: StageOptions = _NO_OPTIONS
) -> Move:
    """Return the move that follows a call or a wait. This is a pure function.

    `options` are the stage's, and matter only for a failure. The message's values must be loaded
    if its plan has an undo, or it is at an approval.
    """
    was_started = not isinstance(outcome, NotStarted)
    mover = _Mover(plan, plan.at[message.stage], message, options if was_started else _NO_OPTIONS)
    move = mover.after_call(outcome) if isinstance(outcome, Called) else mover.after_wait(outcome)
    if choices.may_be_repeated(plan, message):
        choice = choices.choice_in(plan, message, outcome, move, mover.repeated)
        if choice and choices.departs(message, choice):
            return next_move(plan, message, choices.refused(outcome, choice), options)
        move.values |= choices.noted(plan, message, outcome, choice)
    if isinstance(outcome, Called):
        if plan.undoable and was_started:
            move.values |= note_call(plan, message, outcome)
        if mover.repeated:
            go_round(plan, mover.repeated, message, move)
    if not (move.ending and plan.undoable) or message.undoing:
        return move
    if move.ending in (Status.FAILURE, Status.REJECTED):
        return undo_first(plan, message, move)
    if message.map is None:  # An item can still be undone with its parent.
        move.values |= forget_calls(plan)
    return move


class _Mover:
    __slots__ = ("here", "message", "options", "plan", "repeated")

    def __init__(
        self, plan: Plan, here: PlannedStage, message: Message, options: StageOptions
    ) -> None:
        self.plan, self.here, self.message, self.options = plan, here, message, options
        # The loop whose next round this move begins.
        self.repeated: PlannedStage | None = None

    def after_call(self, outcome: Outcome) -> Move:
        message = self.message
        move = Move(AttemptStatus.SUCCESS, message.attempts + 1, message.seconds + outcome.seconds)
        if self.here.kind == "undo" and isinstance(outcome, THROUGH):
            move.values |= undone(message, visit_name(whole_name(message.stage), message.visit))
            return undo_rest(self.plan, message, move)
        if outcome.state is not None:
            move.values["state"] = outcome.state
        match outcome:
            case Passed():
                move.values["payload"] = outcome.output
                self._leave(move)
                if outcome.tested:
                    self._repeat(self.here.following, outcome.tested)
            case Tested():
                self._test(move, outcome)
            case Skipped():
                move.status, move.failure = AttemptStatus.SKIPPED, _reason(outcome)
                self._leave(move, StepStatus.SKIPPED)
            case Dropped():
                move.status, move.failure = AttemptStatus.FILTERED, _reason(outcome)
                self._end(move, StepStatus.SKIPPED, Status.FILTERED)
            case Postponed():
                move.status, move.attempts = AttemptStatus.POSTPONED, message.attempts
                move.wait, move.delay = State.DELAYED, outcome.delay
            case Routed():
                self._route(move, outcome.key)
            case NeedsApproval():
                move.status, move.wait = AttemptStatus.AWAITING_APPROVAL, State.AWAITING
                move.values["payload"] = outcome.input
                if OTHERWISE in self.here.routes:  # People's changes are made to the payload.
                    move.values["asked"] = outcome.input
            case NeedsSignal():
                move.status, move.wait = AttemptStatus.WAITING, State.LISTENING
                move.signal_key, move.delay = outcome.key, outcome.timeout
            case NeedsTime():
                move.status, move.wait = AttemptStatus.WAITING, State.SLEEPING
                move.delay = outcome.delay
            case Split():
                move.status, move.wait = AttemptStatus.WAITING, State.SPLITTING
                move.items = outcome.items
            case Failed() | FailedForGood():
                move.status, move.failure = AttemptStatus.FAILURE, outcome.failure
                if isinstance(outcome, Failed):
                    move.delay = self.options.retry_delay(move.attempts)
                self._fail(move)
            case Interrupted():
                raise AssertionError("an interrupted call makes no move")
            case _:
                assert_never(outcome)
        has_failed = move.step and move.status is AttemptStatus.FAILURE and not self.here.undo
        if has_failed and (outcome.branches or message.value("branches") != EMPTY):
            # The branches that finished have had their effects.
            move.values |= left_standing(message, message.stage)
        if move.step and move.ending is not Status.FAILURE:
            if "branches" in (message.values or ()):
                move.values["branches"] = EMPTY
        elif outcome.branches is not None:  # A retry or a replay calls only those that are left.
            move.values["branches"] = to_json(outcome.branches).decode()
        return move

    def after_wait(self, end: WaitEnd) -> Move:
        message, here = self.message, self.here
        move = Move(AttemptStatus.RESUMED, message.attempts, message.seconds)
        match end:
            case Decided():
                self._decide(move, end)
            case Elapsed() if here.kind == "wait":
                key = message.signal_key
                self._give_up(move, WaitTimedOut(f"no signal came in time for the key {key!r}"))
            case Signalled() if here.merge:
                move.to, move.values["received"] = self.plan.at[here.merge], end.data
            case Elapsed() | Signalled():
                self._leave(move)
            case Expired():  # Not even an optional stage lets it go on.
                error = DeadlineExceeded("it was still open at its deadline")
                move.status, move.failure = AttemptStatus.GAVE_UP, Failure.of(error)
                self._end(move, StepStatus.FAILURE, Status.FAILURE)
            case Joined():
                self._join(move, end)
            case ItemsUndone():
                return undo_rest(self.plan, message, move)
            case _:
                assert_never(end)
        return move

    def _decide(self, move: Move, decided: Decided) -> None:
        status, otherwise = decided.approval.status, self.here.routes.get(OTHERWISE)
        if otherwise:
            move.values["asked"] = EMPTY
        if decided.error:
            self._give_up(move, decided.error)
        elif status == "APPROVED":
            move.status = AttemptStatus.APPROVED
            self._note(move, decided.approval)
            self._leave(move)
        elif otherwise and status in _REFUSALS:
            move.status = AttemptStatus.REJECTED
            move.failure = Failure("", f"the approval ended {status}")
            move.values["payload"] = self.message.value("asked")
            self._note(move, decided.approval)
            self._close(move, StepStatus.SUCCESS)
            self._go(move, otherwise)
        else:
            self._reject(move, f"the approval ended {status}")

    def _note(self, move: Move, approval: ApprovalOutcome) -> None:
        approvals = ANY.load(self.message.value("approvals"), "approvals")
        approvals[self.here.name] = asdict(approval)
        move.values["approvals"] = ANY.dump(approvals, "approvals")

    def _test(self, move: Move, tested: Tested) -> None:
        if tested.is_done:
            self._leave(move)
        elif not self._repeat(self.here.name, tested):
            rounds = rounds_of(self.message.visit)[-1]
            error = TooManyRounds(f"`until` is still false after round {rounds:,}")
            move.status, move.failure = AttemptStatus.FAILURE, Failure.of(error)
            self._fail(move)

    def _repeat(self, loop: str | None, tested: Tested) -> bool:
        """Choose another round if the limit and the plan allow one, and say whether they do."""
        if loop in tested.names and rounds_of(self.message.visit)[-1] < tested.max_rounds:
            self.repeated = self.plan.at[loop]
        return self.repeated is not None

    def _route(self, move: Move, chosen: str) -> None:
        if label := self.here.label_for(chosen):
            self._close(move, StepStatus.SUCCESS)
            self._go(move, self.here.routes[label])
            return
        error = NoRoute(f"no route is for {chosen[:200]!r}; add one, or a default")
        move.status, move.failure = AttemptStatus.FAILURE, Failure.of(error)
        self._fail(move)

    def _join(self, move: Move, items: Joined) -> None:
        statuses, total = items.statuses, items.statuses.total()
        missing = statuses[Status.FAILURE] + statuses[Status.CANCELLED]
        left_out = missing + statuses[Status.FILTERED]
        if rejected := statuses[Status.REJECTED]:
            self._reject(move, f"{rejected:,} of its {total:,} items were not approved")
        elif items.outputs is None:
            limit = f"its items' outputs take over {MAX_ITEM_BYTES:,} bytes; pass references"
            self._give_up(move, OutputsTooLarge(limit))
        elif left_out and (fixing := self.plan.map_fixing(self.here.each or "")):
            why = f"{fixing!r} needs them all approved, as it has no `items_may_change`"
            self._reject(move, f"{left_out:,} of its {total:,} items were left out, and {why}")
        elif missing and (approval := self.plan.approval_of_whole(self.here)):
            why = f"they passed {approval.name!r} as a whole, and the map has no `items_may_change`"
            self._reject(move, f"{missing:,} of its {total:,} items are missing, but {why}")
        else:
            move.to, move.values["received"] = self.plan.at[self.here.merge or ""], items.outputs
            move.is_flawed = bool(missing or statuses[Status.PARTIAL_SUCCESS])
            if missing:  # Only an operator may decide to go on without them.
                error = ItemsMissing(f"{missing:,} of its {total:,} items failed or were cancelled")
                move.status, move.failure = AttemptStatus.GAVE_UP, Failure.of(error)
                self._end(move, StepStatus.FAILURE, Status.FAILURE)

    def _reject(self, move: Move, reason: str) -> None:
        move.status, move.failure = AttemptStatus.REJECTED, Failure("NotApproved", reason)
        self._end(move, StepStatus.FAILURE, Status.REJECTED)

    def _give_up(self, move: Move, error: Exception) -> None:
        move.status, move.failure = AttemptStatus.GAVE_UP, Failure.of(error)
        self._fail(move)

    def _fail(self, move: Move) -> None:
        if move.delay is not None:
            move.wait = State.RETRYING
        elif self.here.kind == "undo":  # Undos are in the history, and are no steps.
            move.ending = Status.FAILURE
        elif self.options.optional:
            move.is_flawed = True
            self._leave(move, StepStatus.FAILURE)
        else:
            self._end(move, StepStatus.FAILURE, Status.FAILURE)

    def _leave(self, move: Move, status: StepStatus = StepStatus.SUCCESS) -> None:
        here = self.here
        if here.kind == "loop" and (refused := self._refusal_reaching_work()):
            self._reject(move, f"the loop ended after {refused!r} was refused")
            return
        self._close(move, status)
        if here.kind in ("join", "merge"):
            move.values["received"] = EMPTY
        if here.kind == "loop":
            move.visit = fitted(self.message.visit, len(here.loops) - 1)
            if whole_name(here.name) in self.plan.at:  # Its one handler has the step of that name.
                move.step = None
        guarded = here.routes.get(APPROVED) if here.kind == "approval" else None
        self._go(move, guarded or here.following)

    def _refusal_reaching_work(self) -> str | None:
        """Return an approval that a loop's last round was refused, if any work follows the loop."""
        if self.here.following in (None, *self.here.loops):
            return None
        approvals = ANY.load(self.message.value("approvals"), "approvals")
        asked = (one.name for one in self.plan.bodies[self.here.name] if one.name in approvals)
        return next((name for name in asked if approvals[name]["status"] in _REFUSALS), None)

    def _go(self, move: Move, name: str | None) -> None:
        """Go to this stage, or end. An item ends at the merge, where its parent will go on."""
        if name and (stage := self.plan.at[name]).kind != "join":
            move.to = stage
        elif self.message.failed_steps or move.is_flawed:
            move.ending = Status.PARTIAL_SUCCESS
        else:
            move.ending = Status.SUCCESS

    def _end(self, move: Move, status: StepStatus, ending: Status) -> None:
        self._close(move, status)
        move.ending = ending

    def _close(self, move: Move, status: StepStatus) -> None:
        move.step = step = Step(shown_name(self.here.name), status, move.attempts, move.seconds)
        if move.failure:
            step.error, step.error_type = move.failure.message, move.failure.type or None


def _reason(outcome: Raised) -> Failure | None:
    """Return why a handler skipped or dropped, if it said."""
    said = outcome.failure
    return Failure("", said.message) if said.message != said.type else None
