"""A failed message, as operators and `on_failure` see it."""

from collections.abc import Collection
from datetime import UTC, datetime

from ecluse.errors import Conflict
from ecluse.pipelines.definition.exceptions import ItemsMissing, OutputsTooLarge
from ecluse.pipelines.definition.plan import Plan, PlannedStage, shown_name
from ecluse.pipelines.definition.results import DeadLetter, Failure
from ecluse.pipelines.running.choices import bound_approval
from ecluse.pipelines.running.idempotency import standing_from, standing_write
from ecluse.pipelines.running.message import Message
from ecluse.pipelines.running.undo import restart_of
from ecluse.pipelines.running.visits import rounds_of
from ecluse.pipelines.values.codec import ANY
from ecluse.pipelines.values.secrets import masked

# After these errors a map's items have run, and a replay does not split the payload again.
_AFTER_ITEMS = (ItemsMissing.__name__, OutputsTooLarge.__name__)


def dead_letter_of(plan: Plan, message: Message, failure: Failure) -> DeadLetter:
    """Describe a failed message whose values are loaded. Its payload may have been left out."""
    restart = restart_of(message)
    return DeadLetter(
        message_id=message.id,
        execution_id=message.execution_id,
        stage=shown_name(message.stage),
        payload=ANY.load(message.value("payload", "null"), "payload"),
        payload_omitted="payload" not in (message.values or ()),
        error=failure.message,
        error_type=failure.type,
        traceback=failure.traceback,
        attempts=message.attempts,
        failed_at=datetime.fromtimestamp(message.finished_at or 0, UTC),
        ordering_key=message.ordering_key,
        metadata=ANY.load(message.value("metadata"), "metadata"),
        parent_id=message.parent_id,
        replay_from=shown_name(restart.stage if restart else message.stage),
        editable=edit_refusal(plan, message) is None,
    )


def replay_refusal(plan: Plan, message: Message, transactional: Collection[str]) -> Conflict | None:
    """Return the error that refuses any replay of a dead letter, if one would repeat a write."""
    if transactional and (stage := standing_write(plan, message, transactional)):
        return Conflict(
            f"what stage {stage!r} wrote for message {message.id} was not undone, and a replay "
            "would write it again; finish its work by hand, and delete it",
            code="replay_writes_again",
        )
    return None


def edit_refusal(plan: Plan, message: Message) -> Conflict | None:
    """Return the error that refuses a change to a dead letter's payload, if one is refused."""
    if message.undoing:
        return Conflict(
            f"message {message.id} failed in an undo, which gets what its stage got; replay it as "
            "it is, or delete it to go on without that undo",
            code="payload_undoing",
        )
    restart = restart_of(message)
    start, visit = plan.at[(restart or message).stage], (restart or message).visit
    if passed := plan.approval_before(start.name) or _in_earlier_round(plan, start, visit):
        what = "approval stage" if passed.kind == "approval" else "choice of approval at"
        return Conflict(
            f"message {message.id} has passed the {what} {passed.name!r}, so its "
            "payload cannot be edited; replay it as it is, or submit a new message",
            code="payload_approved",
        )
    if fixing := plan.map_fixing(start.name):
        return Conflict(
            f"message {message.id} is an item to approve, and the merge of {fixing!r} may pass it "
            "on as it was split, so its payload cannot be edited; replay it as it is, or submit a "
            "new message",
            code="payload_approved",
        )
    standing = standing_from(plan, message, start.name)
    if message.error_type in _AFTER_ITEMS and not restart:
        standing.append(shown_name(start.name))
    if standing:
        return Conflict(
            f"what stage {standing[0]!r} did for message {message.id} was not undone, so its "
            "payload cannot be edited; replay it as it is, or submit a new message",
            code="payload_acted_on",
        )
    if approval := bound_approval(plan, message, start.name):
        return Conflict(
            f"a call may have acted on what was approved at {approval!r} for message {message.id}, "
            "so its payload cannot be edited; replay it as it is, or submit a new message",
            code="payload_acted_on",
        )
    return None


def _in_earlier_round(plan: Plan, start: PlannedStage, visit: str) -> PlannedStage | None:
    """Return an approval of a loop that has gone round, since later rounds may rely on it."""
    rounds = zip(start.loops, rounds_of(visit), strict=False)
    repeated = (stage for loop, round in rounds if round > 1 for stage in plan.bodies[loop])
    return next(filter(plan.chooses_approval, repeated), None)


def masked_letter(letter: DeadLetter, secrets: Collection[str]) -> DeadLetter:
    """Return a copy of a dead letter with the fields of these names masked."""
    hidden = {name: masked(getattr(letter, name), secrets) for name in ("payload", "metadata")}
    return letter.model_copy(update=hidden)
