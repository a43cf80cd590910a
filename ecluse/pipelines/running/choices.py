"""Holding a replay to the choices that led to an effect which stands.

A replay after an undo repeats a message's way. A stage that was not undone keeps its key, which is
safe only if the replay comes to it as the message did: by the same route, in the same round, as the
same item, and with the same data approved. So each such choice is recorded. A call that cannot be
undone *binds* those that it relied on, and a bound choice that comes out otherwise is a failure.

`choice_record.py` stores them. One more value, `asking`, is the digest of an open request.
"""

import hashlib
import json
from collections.abc import Iterable
from dataclasses import replace

from pydantic_core import from_json, to_json, to_jsonable_python

from ecluse.pipelines.definition.context import ApprovalRequest
from ecluse.pipelines.definition.exceptions import PermanentError, ReplayDiverged
from ecluse.pipelines.definition.plan import Plan, PlannedStage, shown_name
from ecluse.pipelines.definition.results import PASSED, Status
from ecluse.pipelines.running.choice_record import Choice, ChoiceRecord
from ecluse.pipelines.running.message import EMPTY, AttemptStatus, Message, Move
from ecluse.pipelines.running.outcomes import (
    Called,
    Decided,
    Expired,
    FailedForGood,
    Joined,
    NeedsApproval,
    NotStarted,
    Outcome,
    Passed,
    Skipped,
    Split,
    WaitEnd,
)
from ecluse.pipelines.running.visits import fitted, rounds_of, stage_of, visit_name

_DEPARTURES = {
    "route": "take another route",
    "loop": "make another number of rounds",
    "map": "have other items, or have them in another order",
    "join": "leave out other items",
    "approval": "go on with other data approved, or with another answer",
}


def may_be_repeated(plan: Plan, message: Message) -> bool:
    """Say whether a replay could take a message, or an item in its place, over its way again."""
    is_split_again = message.kind == "map" and (message.expires_at or message.restarted_at)
    is_exposed = plan.undoable or message.map or is_split_again
    return bool(is_exposed) and message.values is not None and not message.undoing


def choice_in(
    plan: Plan, message: Message, outcome: Outcome | WaitEnd, move: Move, loop: PlannedStage | None
) -> Choice | None:
    """Return the choice that a move makes, if any. `loop` is the one whose next round it begins."""
    here, visit = plan.at[message.stage], message.visit
    is_over = move.status in (AttemptStatus.SUCCESS, AttemptStatus.SKIPPED)
    if loop or (here.kind == "loop" and is_over):
        outer = fitted(visit, len(here.loops) - 1)
        return Choice(loop or here, outer, [rounds_of(visit)[-1], not loop])
    if here.kind == "route" and is_over:
        return Choice(here, visit, move.to.name if move.to else "")
    if isinstance(outcome, Split):
        return Choice(here, visit, "split", _digest(outcome.items))
    if isinstance(outcome, Joined) and move.to:
        return Choice(move.to, visit, sum(outcome.statuses[status] for status in PASSED))
    if move.status is AttemptStatus.APPROVED:  # An approval that 0.2.0 opened has no digest.
        asking = from_json(message.value("asking"))
        return Choice(here, visit, move.status, asking) if asking else None
    takes_otherwise = move.status is AttemptStatus.REJECTED and move.to
    is_dropped = move.status is AttemptStatus.FILTERED
    if here.kind in ("approval", "map") and (is_over or is_dropped or takes_otherwise):
        return Choice(here, visit, move.status)
    return None


def departs(message: Message, choice: Choice) -> bool:
    """Say whether a choice differs from one that an effect which stands has relied on."""
    return ChoiceRecord(message).forbids(choice)


def refused(outcome: Outcome | WaitEnd, choice: Choice) -> Outcome | WaitEnd:
    """Return the outcome that takes the place of one whose choice `departs`."""
    if isinstance(outcome, Passed):  # Its `until` is asked again, and fails in its own name.
        return replace(outcome, tested=None)
    error = ReplayDiverged(
        f"at stage {shown_name(choice.stage.name)!r} this replay would "
        f"{_DEPARTURES[choice.stage.kind]}, but work that relied on the first choice was not "
        "undone; replay it so that it chooses as before, or finish its work by hand"
    )
    if isinstance(outcome, Decided):
        return replace(outcome, error=error)
    return outcome.instead(NotStarted(error)) if isinstance(outcome, Called) else NotStarted(error)


def noted(
    plan: Plan, message: Message, outcome: Outcome | WaitEnd, choice: Choice | None
) -> dict[str, str]:
    """Return the values that record a move's choice, and bind those that its call relied on."""
    if isinstance(outcome, NeedsApproval):
        return asking(outcome.request)
    here = plan.at[message.stage]
    if not (choice or here.loops or message.value("choices") != EMPTY):
        return {}
    record = ChoiceRecord(message)
    if choice:
        record.add(choice)
    if _may_have_acted(plan, message, outcome):
        record.bind(plan, here, message.visit)
    return record.values()


def bound_by_discarded(plan: Plan, message: Message, outcome: Outcome) -> dict[str, str]:
    """Return the values that bind what a call relied on, although its outcome does not count."""
    is_lasting = plan.at[message.stage].is_lasting
    return noted(plan, message, outcome, None) if is_lasting and not message.undoing else {}


def asking(request: ApprovalRequest) -> dict[str, str]:
    """Return the values which record what a message's approval now asks for."""
    return {"asking": to_json(_request_digest(request)).decode()}


def is_bound(message: Message) -> bool:
    """Say whether work that stands has relied on an earlier answer of a message's approval."""
    return visit_name(message.stage, message.visit) in ChoiceRecord(message).bound


def was_approved(message: Message, request: ApprovalRequest) -> bool:
    """Say whether this request is what was approved when the message was last at its stage."""
    digests = ChoiceRecord(message).digests
    return digests.get(visit_name(message.stage, message.visit)) == _request_digest(request)


def bound_by(plan: Plan, message: Message, stage: str) -> dict[str, str]:
    """Return the values that bind what this stage relied on, since its undo was given up."""
    record = ChoiceRecord(message)
    record.bind(plan, plan.at[stage], message.visit)
    return record.values()


def bound_approval(plan: Plan, message: Message, start: str) -> str | None:
    """Return a stage, from this one on, whose approval some work that may stand has relied on."""
    bound = set(map(stage_of, ChoiceRecord(message).bound))
    later = (stage for stage in plan.onwards(start) if stage.name in bound)
    return next((shown_name(stage.name) for stage in later if plan.involves_approval(stage)), None)


def released(plan: Plan, message: Message, start: str) -> dict[str, str]:
    """Return the values that free the choices from this stage on, whose input was edited."""
    record, later = ChoiceRecord(message), {stage.name for stage in plan.onwards(start)}
    record.bound = {name for name in record.bound if stage_of(name) not in later}
    return record.values()


def restarted(message: Message) -> dict[str, str]:
    """Return the values with which a replay goes back. An item's parent may yet bind the rest."""
    record = ChoiceRecord(message)
    record.restart(keeps_unbound=bool(message.map))
    return record.values()


def inherited(plan: Plan, parent: Message, earlier: Message) -> dict[str, str]:
    """Return the values that hold an item to the choices of the `earlier` one in its place."""
    record, split = ChoiceRecord(earlier), plan.at[parent.stage]
    if record.answers and earlier.status == Status.CANCELLED:  # It may have been in any call.
        for stage in (one for one in plan.within(split) if one.is_lasting):
            record.bind(plan, stage)
    if visit_name(split.merge or "", parent.visit) in ChoiceRecord(parent).bound:
        # The parent has acted on what its items' approvals gave, so there can be no new one.
        for stage in (one for one in plan.within(split) if plan.may_avoid_approval(one)):
            record.add_unrecorded(stage)
        record.bind(plan, plan.at[split.merge or ""])
    record.restart(keeps_unbound=False)
    return record.values()


def _may_have_acted(plan: Plan, message: Message, outcome: Outcome | WaitEnd) -> bool:
    """Say whether a call, or the items of a split, may have had an effect that has no undo.

    A call that failed may have, unless its handler said at once that it never would.
    """
    here = plan.at[message.stage]
    if isinstance(outcome, Split):
        return bool(outcome.items) and any(stage.is_lasting for stage in plan.within(here))
    if not here.is_lasting or not isinstance(outcome, Called | Expired):
        return False
    if message.deaths or (isinstance(outcome, Called) and (outcome.branches or outcome.of_search)):
        return True
    if isinstance(outcome, FailedForGood) and isinstance(outcome.error, PermanentError):
        return outcome.branches is not None  # One branch's error says nothing of the others.
    return not isinstance(outcome, Skipped | NotStarted)


def _request_digest(request: ApprovalRequest) -> str:
    shown = (request.tenant, request.subject, request.title, request.data)
    plain = to_jsonable_python(shown, bytes_mode="base64", serialize_unknown=True)
    return _digest([json.dumps(plain, sort_keys=True)])


def _digest(texts: Iterable[str]) -> str:
    digest = hashlib.sha256()
    for text in texts:
        digest.update(f"{text}\0".encode())
    return digest.hexdigest()[:32]
