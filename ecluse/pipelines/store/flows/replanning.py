"""Moving an open message to the newest plan, where its own cannot take it further safely."""

from collections.abc import Iterator

from pydantic_core import from_json

from ecluse.pipelines.definition.exceptions import ApprovalMissing, DataChanged
from ecluse.pipelines.definition.stage import Stage
from ecluse.pipelines.running.message import Message
from ecluse.pipelines.running.outcomes import THROUGH, NotStarted, Outcome, Routed, Skipped, Split
from ecluse.pipelines.running.states import State
from ecluse.pipelines.store.changes.transaction import Transaction
from ecluse.pipelines.store.rows.messages import BY_IDS


def take_newest_plan(tx: Transaction, message: Message) -> None:
    """Give a message the newest plan, if that only adds stages, and no approval that it is past.

    An item takes it with all its parents or not at all, since it is by their plans that its work
    is undone, and that its keys are handed down. It takes no new approval, which other items may
    be past. Nor does a replay that has gone back, since the work to guard may have been done.
    No stage may gain an undo: its earlier calls would count as undone, and get new keys.
    """
    plan, newest = tx.plan(message.plan), tx.definition.plan
    if plan.id == newest.id or not newest.can_replace(plan):
        return
    takes_none = message.map or message.restarted_at
    missed = newest.stages if takes_none else newest.leading_to(message.stage)
    if any(stage.name not in plan.at for stage in missed if stage.kind == "approval"):
        return
    parents = list(_parents(tx, message))
    if all(_can_follow(tx, parent) for parent in parents):
        for one in (message, *parents):
            tx.edit(one).plan = newest.id


def checked_choice(tx: Transaction, stage: Stage, message: Message, choice: Outcome) -> Outcome:
    """Return a stage's choice, or a failure if it may lead round an approval.

    Code that skips an approval, routes past one or picks the items for one may count on another of
    its approvals. So the message's plan must have them all. In turn, the code that made the plan
    may count on a route's approval, which code that lacks it would lead round.
    """
    plan = tx.plan(message.plan)
    if not isinstance(choice, Routed | Skipped | Split):
        return choice
    if _lacking(tx, stage, message) and plan.may_avoid_approval(plan.at[message.stage]):
        take_newest_plan(tx, message)
        if name := _lacking(tx, stage, message):
            error = ApprovalMissing(
                f"the code that chose its way has the approval {name!r}, which its plan lacks; "
                "replay it on the code that it began with, or submit a new message"
            )
            return choice.instead(NotStarted(error))
    if message.kind == "route" and (name := _overlooked(tx, stage, message, choice)):
        error = ApprovalMissing(
            f"its plan has the approval {name!r}, which the code that chose its route lacks; "
            "replay it on code that has it, or submit a new message"
        )
        return choice.instead(NotStarted(error))
    return choice


def checked_map(tx: Transaction, message: Message, outcome: Outcome) -> Outcome:
    """Return the outcome at a map whose code may ignore changes to items, or else a failure.

    If the message's plan lets people change them, its split takes the newest plan, and its merge
    fails.
    """

    def is_unsafe() -> bool:
        return tx.plan(tx.latest(message).plan).lets_approved_items_change(message.stage)

    if isinstance(outcome, Split) and is_unsafe():
        take_newest_plan(tx, message)
    elif isinstance(outcome, THROUGH) and message.kind == "join" and is_unsafe():
        error = DataChanged(
            "people could change or drop its items, which this code's merge may ignore; replay it "
            "on code whose map has `items_may_change`, or submit a new message"
        )
        return outcome.instead(NotStarted(error))
    return outcome


def _parents(tx: Transaction, message: Message) -> Iterator[Message]:
    """Yield the message that this one is an item of, then that one's parent, and so on."""
    for parent in tx.load(BY_IDS, ids=[message.parent_id]) if message.parent_id else ():
        yield parent
        yield from _parents(tx, parent)


def _can_follow(tx: Transaction, parent: Message) -> bool:
    """Say whether a message that waits for its items can take the newest plan with one of them."""
    if parent.state not in (State.SPLITTING, State.JOINING):
        return False
    plan, newest = tx.plan(parent.plan), tx.definition.plan
    return newest.can_replace(plan) and newest.has_same_map(plan, parent.stage)


def _lacking(tx: Transaction, stage: Stage, message: Message) -> str | None:
    """Return an approval of a stage's code that the message's plan has under none of its names."""
    planned = tx.plan(tx.latest(message).plan).at
    for names in stage.approvals:
        known = _all_names(tx, names)
        if not any(name in planned and planned[name].kind == "approval" for name in known):
            return names[0]
    return None


def _overlooked(tx: Transaction, stage: Stage, message: Message, choice: Outcome) -> str | None:
    """Return an approval of a message's routes that this code lacks, and would lead it round.

    That does no harm to a message that already has every approval which this code could ask for.
    """
    plan = tx.plan(tx.latest(message).plan)
    here, known = plan.at[message.stage], [_all_names(tx, names) for names in stage.approvals]
    unknown = [one for one in plan.approvals_in(here) if all(one.name not in k for k in known)]
    if not unknown:
        return None
    label = here.label_for(choice.key) if isinstance(choice, Routed) else None
    chosen = here.routes[label] if label else None
    if chosen and any(one in unknown for one in plan.onwards(chosen)):
        return None
    given = from_json(tx.with_values([message])[0].value("approvals"))
    granted = {name for name, one in given.items() if one["status"] == "APPROVED"}
    return unknown[0].name if any(map(granted.isdisjoint, known)) else None


def _all_names(tx: Transaction, names: tuple[str, ...]) -> tuple[str, ...]:
    """Add to a stage's names those that it has got since, as its code may be from before."""
    newer = tx.definition.by_name.get(names[0])
    return (*names, *(newer.names if newer else ()))
