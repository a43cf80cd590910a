"""Carrying a change of a request's data over to the input of the message that waits for it.

An approval stage's data is always `request(input)`, for the input that will go on. So a change is
made to the input, and `request` is called again. Workers and `ecluse.testing` both ask here.
"""

from collections.abc import Awaitable, Callable, Iterator
from dataclasses import dataclass, replace
from functools import partial
from itertools import dropwhile
from typing import Any

from ecluse.approval_stage import data_changes
from ecluse.approval_stage.refusals import Refused, refusing
from ecluse.approval_stage.requests import checked_request
from ecluse.approvals.model.data import Data
from ecluse.approvals.model.fields import Path, differences
from ecluse.approvals.model.origin import Restatement
from ecluse.errors import Invalid
from ecluse.pipelines.definition.context import ApprovalRequest
from ecluse.pipelines.definition.plan import Plan, shown_name
from ecluse.pipelines.definition.stage import Stage
from ecluse.pipelines.running import choices
from ecluse.pipelines.running.idempotency import renew_keys, standing_from
from ecluse.pipelines.running.message import Message
from ecluse.pipelines.running.outcomes import NeedsApproval, Outcome, Raised, Routed, Skipped
from ecluse.pipelines.values.codec import ANY, Codec
from ecluse.pipelines.values.updating import as_json, is_mapping, updated


@dataclass(frozen=True)
class StageCode:
    """The means to find a stage by name, to make an attempt at one, and to call a function."""

    find: Callable[[str], Stage | None]
    call: Callable[[Stage, Message], Awaitable[Outcome]]
    invoke: Callable[[Callable[[], Any]], Awaitable[Any]]


@dataclass(frozen=True)
class Carried:
    """A change that was carried: the message's new values, and what its stage now asks for."""

    values: dict[str, str]
    request: ApprovalRequest
    restatement: Restatement


def fixed_by(plan: Plan, message: Message) -> str | None:
    """Return a stage that has acted on the data of a message at an approval stage, if one has.

    That is an earlier approval or route, a map whose merge may pass on the old data, or on a replay
    a later stage whose effect stands. In a loop, what earlier rounds chose does not count.
    Where that stage has bound the approval, `carry` allows one change: back to what it acted on.
    """
    opened = plan.routes_opened_by(message.stage)
    for stage in plan.leading_to(message.stage):
        if stage.kind in ("approval", "route") and stage.name not in opened:
            return stage.name
    if choices.is_bound(message):
        return plan.map_fixing(message.stage)
    standing = standing_from(plan, message, message.stage) if message.restarted_at else []
    if message.map and message.restarted_at:  # An item cannot renew its parents' keys.
        later = dropwhile(lambda stage: stage.kind != "join", plan.onwards(message.stage))
        again = (stage for stage in plan.onwards(message.stage, again=True) if stage.loops)
        standing += [stage.name for stage in (*later, *again) if stage.kind == "stage"]
    return plan.map_fixing(message.stage) or next(iter(standing), None)


async def carry(
    code: StageCode,
    plan: Plan,
    message: Message,
    before: Data | None,
    sent: Data,
    *,
    hides_fields: bool = False,
) -> Carried:
    """Change the input of a message at an approval stage, whose data goes from `before` to `sent`.

    With no `before`, the change is from what `request` gives for the input as it is.
    Raises `Invalid` or `Conflict`, naming the field, if the change cannot be carried.
    """
    stage = code.find(message.stage)
    assert stage
    with refusing(message, before or {}, sent, hides_fields):
        asked = await _ask(code, stage, message)
        shown = checked_request(asked.request).data
    before = shown if before is None else before
    changed = [path for path, _, _ in differences(before, sent)]
    with refusing(message, before, sent, hides_fields):
        if changed and (earlier := fixed_by(plan, message)):
            raise Refused("data_fixed", stage=earlier)
        message = _with_input(message, asked.input)
        revised = _with_input(
            message, await _changed_input(code, stage, message, shown, sent, changed)
        )
        await _check_routes(code, plan, revised)
        again = await _ask(code, stage, revised)
        _check_same_request(asked.request, again.request)
        request = checked_request(again.request)
        for old, new in _as_each_reads(code, plan, stage, message, again.input):
            data_changes.check_in_step(old, shown, new, request.data)
            data = data_changes.with_new_fields(request.data, shown, sent, new)
        data_changes.check_kept(data, sent, changed)
        is_bound = choices.is_bound(message)
        if changed and is_bound and not choices.was_approved(message, again.request):
            raise Refused("data_fixed", stage=_acted_after(plan, message))
    values = {"payload": again.input, "state": again.state or message.value("state")}
    values |= choices.asking(again.request)
    values |= renew_keys(plan, message) if changed and not is_bound else {}
    input = ANY.load(again.input, "input")
    restatement = Restatement(data, request.title, tuple(request.links), input)
    return Carried(values, again.request, restatement)


def _acted_after(plan: Plan, message: Message) -> str:
    """Name a stage that has bound a message's approval. One whose call failed is not `standing`."""
    lasting = (one.name for one in plan.onwards(message.stage, again=True) if one.is_lasting)
    return shown_name([*standing_from(plan, message, message.stage), *lasting, message.stage][0])


def _with_input(message: Message, payload: str) -> Message:
    return replace(message, values={**(message.values or {}), "payload": payload})


async def _ask(code: StageCode, stage: Stage, message: Message) -> NeedsApproval:
    outcome = await code.call(stage, message)
    if isinstance(outcome, NeedsApproval):
        return outcome
    if isinstance(outcome, Skipped):
        raise Refused("change_skips")
    assert isinstance(outcome, Raised)
    if isinstance(outcome.error, Invalid):
        raise outcome.error
    raise Refused("change_fails", error=outcome.failure.type)


async def _changed_input(
    code: StageCode, stage: Stage, message: Message, shown: Data, sent: Data, changed: list[Path]
) -> str:
    """Apply the change to the validated input, and check the result against its type."""
    codec, text = stage.input, message.value("payload")
    old = codec.load(text, "input")
    if apply := stage.apply:
        data = apply.second.check(data_changes.spelled_like(shown, sent), "data")
        inputs = (codec.load(text, "input"), data)  # A copy, which `apply` may change in place.
        returned = await code.invoke(partial(apply.call, inputs, message.context()))
        if returned is None:
            raise Invalid("`apply` must return the changed input")
        new = codec.dump(codec.check(returned, "input"), "input")
    else:
        for whole in (input := as_json(codec, old), ANY.load(text, "input")):
            data_changes.check_lists(whole, shown, sent)
        data_changes.set_on_input(input, shown, sent, changed, partial(_is_mapping, codec, old))
        new = ANY.dump(input, "input")
    # Reading its JSON runs the validators, which the copy of a model has not been through.
    return updated(codec, text, old, codec.load(new, "input"))


def _is_mapping(codec: Codec, input: Any, path: Path) -> bool:
    """Whether the input has a dictionary there. An input of no particular type is a record."""
    if not path and codec.annotation in (Any, dict, dict[str, Any]):
        return False
    return is_mapping(codec, input, path)


def _as_each_reads(
    code: StageCode, plan: Plan, stage: Stage, message: Message, new: str
) -> Iterator[tuple[Any, Any]]:
    """The old and the new input as JSON, and as each type that is declared for it reads them.

    The stages on either side may know more fields than `request` does, or be stricter.
    """
    codecs = [ANY, stage.input, stage.arriving]
    following = next(iter(plan.at[message.stage].next_names), None)
    while (reader := code.find(following or "")) and reader.kind != "join":
        codecs += [handler.input for handler in reader.handlers]
        passes_on = reader.kind in ("approval", "delay", "wait", "loop")
        following = next(iter(plan.at[following or ""].next_names), None) if passes_on else None
    for codec in dict.fromkeys(codecs):
        try:
            was = codec.load(message.value("payload"), "input")
        except Invalid:
            continue  # The change is not to blame.
        yield as_json(codec, was), as_json(codec, codec.load(new, "input"))


async def _check_routes(code: StageCode, plan: Plan, revised: Message) -> None:
    """Each route that the approval opens must be the one that the new input would take."""
    for name, first in plan.routes_opened_by(revised.stage).items():
        stage = code.find(name)
        if not (stage and _has_same_approvals(plan, name, stage)):
            raise Refused("data_fixed", stage=name)
        choice = await code.call(stage, replace(revised, stage=name))
        label = plan.at[name].label_for(choice.key) if isinstance(choice, Routed) else None
        if not label or plan.at[name].routes[label] != first:
            raise Refused("data_fixed", stage=name)


def _has_same_approvals(plan: Plan, route: str, stage: Stage) -> bool:
    """Say whether a route's code can judge for a plan: a deploy may add or remove an approval."""
    planned = {one.name for one in plan.stages if one.kind == "approval"}
    in_code = {name for names in stage.approvals for name in names}
    knows_all = all(one.name in in_code for one in plan.approvals_in(plan.at[route]))
    return knows_all and not any(map(planned.isdisjoint, stage.approvals))


def _check_same_request(old: ApprovalRequest, new: ApprovalRequest) -> None:
    for name in ("tenant", "initiator", "subject", "entity_id"):
        if getattr(old, name) != getattr(new, name):
            raise Refused("change_moves", what=name)
