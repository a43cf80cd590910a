"""A circuit as the text of the editor's fields, and back."""

from collections.abc import Iterator
from contextlib import suppress
from datetime import timedelta
from decimal import Decimal
from typing import Any

from ecluse.api.console.data import as_typed, is_number, typed_number
from ecluse.api.console.names import Names
from ecluse.api.console.set_up import form_builder
from ecluse.api.console.set_up.drafts import Node, joined, split
from ecluse.api.console.wording import within
from ecluse.approvals.model.circuits import Circuit, PublishedCircuit
from ecluse.approvals.model.conditions import AnyOf, Comparison, When
from ecluse.approvals.model.steps import Approver, Review, Step
from ecluse.errors import Invalid, checked
from ecluse.language.formats import UNITS, in_units
from ecluse.language.texts import _

_STEP_FLAGS = ("is_optional", "notify_only", "edit_keeps_votes")
# The editor shows only the fields that go with the chosen type.
_OPTIONS = {
    "ROLE": ("role",),
    "SPECIFIC_USER": ("user", "user_from"),
    "DIRECT_MANAGER": ("level",),
    "DEPARTMENT_HEAD": ("department_from",),
}


async def draft_of(circuit: PublishedCircuit, names: Names) -> Node:
    """Return the editor's draft of a published circuit."""
    plain = {*Circuit.model_fields, "key"} - {"steps", "form", "computed", "started_by"}
    draft = Node(circuit.model_dump(include=plain) | form_builder.draft_of(circuit))
    draft.update(amendable=joined(circuit.amendable or []), is_fixed=circuit.amendable == [])
    draft["steps"] = [await _step_fields(step, names) for step in circuit.steps]
    return draft


async def _step_fields(step: Step, names: Names) -> Node:
    node = await _review_fields(step, names)
    node.update(step.model_dump(include={*_STEP_FLAGS, "on_rejection"}))
    node.update(hide=joined(step.hide), editable=joined(step.editable))
    node.update(due=_delay_fields(step.due_in), remind=_delay_fields(step.remind_every))
    node["all_of"] = [await _review_fields(review, names) for review in step.all_of or ()]
    node["until"] = Node(dict(step.until or {}))
    node["delegate_to"] = await _approver_fields(step.delegate_to, names)
    if step.due_in_working_days:
        node["due"] = Node(count=step.due_in_working_days, unit="working day")
    if step.escalate:
        to = await _approver_fields(step.escalate.to, names)
        node["escalate"] = Node(after=_delay_fields(step.escalate.after), to=to)
    return node


async def _review_fields(review: Review, names: Names) -> Node:
    node = await _approver_fields(review, names)
    quorum = "" if review.quorum in ("any", "all") else review.quorum
    node.update(name=review.name, quorum=quorum, unanimous=review.quorum == "all")
    node["fallback"] = await _approver_fields(review.fallback, names)
    node["when"] = list(_condition_fields(review.when))
    return node


async def _approver_fields(who: Approver | str | None, names: Names) -> Node:
    if not isinstance(who, Approver):
        return Node(approver_type=who)
    node = Node(who.model_dump(include=set(Approver.model_fields)))
    node.update(user=await names.as_typed(who.user))
    return node


def _condition_fields(when: When | None) -> Iterator[Node]:
    for condition in [when] if isinstance(when, AnyOf) else when or []:
        for index, one in enumerate(condition.any if isinstance(condition, AnyOf) else [condition]):
            values = one.value if isinstance(one.value, list) else [one.value]
            kind = "number" if is_number(values[0]) else "text"
            yield Node(
                join="or" if index else "and",
                field=one.field,
                op=one.op,
                kind="boolean" if isinstance(values[0], bool) else kind,
                value=joined(list(map(as_typed, values))),
            )


def _delay_fields(delay: timedelta | None) -> Node:
    count, unit = in_units(delay) if delay else ("", "day")
    return Node(count=as_typed(count), unit=unit)


async def circuit_of(draft: Node, names: Names) -> Circuit:
    """Return the circuit that a draft gives, or raise `Invalid` naming the step and the field."""
    data_rules, steps = form_builder.data_rules_of(draft), []
    for number, node in enumerate(draft["steps"], 1):
        with within(_("Step {number}", number=number)):
            steps.append(checked(Step, await _step(node, names)))
    flags = {name: bool(draft[name]) for name in ("distinct_approvers", "subject_can_read")}
    texts = {"name": draft["name"] or None, "entity_type": draft["entity_type"]}
    amendable = split(draft["amendable"]) or ([] if draft["is_fixed"] else None)
    return checked(
        Circuit, {**texts, **flags, **data_rules, "amendable": amendable, "steps": steps}
    )


async def _step(node: Node, names: Names) -> dict[str, Any]:
    step = await _review(node, names)
    step |= {name: bool(node[name]) for name in _STEP_FLAGS}
    step |= {name: split(node[name]) for name in ("hide", "editable")}
    step["on_rejection"] = node["on_rejection"] or "STOP"
    if node["approver_type"] == "ALL_OF":
        step["all_of"] = [await _review(review, names) for review in node["all_of"]]
    with within(_("Deadline")):
        if node["due"]["unit"] != "working day":
            step["due_in"] = _delay(node["due"])
        elif node["due"]["count"]:
            step["due_in_working_days"] = typed_number(node["due"]["count"])
    with within(_("Reminders")):
        step["remind_every"] = _delay(node["remind"])
    with within(_("Escalation")):
        after, to = (
            _delay(node["escalate"]["after"]),
            await _approver(node["escalate"]["to"], names),
        )
        if bool(after) != bool(to):
            raise Invalid(_("say both when, and to whom"))
        step["escalate"] = {"after": after, "to": to} if to else None
    with within(_("Delegates and stand-ins")):
        word = node["delegate_to"]["approver_type"] or "anyone"
        is_word = word in ("anyone", "nobody")
        step["delegate_to"] = word if is_word else await _approver(node["delegate_to"], names)
    return step


async def _review(node: Node, names: Names) -> dict[str, Any]:
    review = await _approver(node, names) | {"name": node["name"]}
    if node["approver_type"] in ("ROLE", "HR_MANAGER") and (node["unanimous"] or node["quorum"]):
        with within(_("Approvals needed")):
            review["quorum"] = "all" if node["unanimous"] else typed_number(node["quorum"])
    with within(_("Fallback")):
        review["fallback"] = await _approver(node["fallback"], names) or None
    groups: list[list[Comparison]] = []
    for number, row in enumerate(node["when"], 1):
        with within(_("Condition {number}", number=number)):
            groups += [[]] if row["join"] != "or" or not groups else []
            groups[-1].append(_comparison(row))
    when = [group[0] if len(group) == 1 else {"any": group} for group in groups]
    return review | {"when": when or None}


async def _approver(node: Node, names: Names) -> dict[str, Any]:
    if not (kind := node["approver_type"]):
        return {}
    who = {name: node[name] for name in _OPTIONS.get(kind, ()) if node[name]}
    if "user" in who:
        who["user"] = await names.pick(who["user"])
    if "level" in who:
        who["level"] = typed_number(who["level"])
    if kind == "MANAGER_CHAIN":
        who["until"] = {name: node["until"][name] for name in ("attribute", "covers")}
    return who | {"approver_type": kind}


def _comparison(row: Node) -> Comparison:
    values: list[Any] = split(row["value"])
    if row["kind"] == "number":
        values = list(map(typed_number, values))
    elif row["kind"] == "boolean":
        values = list(map(_truth, values))
    if not values or (values[1:] and row["op"] != "in"):
        raise Invalid(_("give one value, or several for “is one of”"))
    value = values if row["op"] == "in" else values[0]
    return checked(Comparison, {"field": row["field"], "op": row["op"], "value": value})


def _truth(text: str) -> bool:
    truths = {"true": True, "false": False, _("Yes").lower(): True, _("No").lower(): False}
    if text.lower() not in truths:
        raise Invalid(_("write yes or no"))
    return truths[text.lower()]


def _delay(node: Node) -> timedelta | None:
    if not node["count"]:
        return None
    seconds = Decimal(typed_number(node["count"])) * UNITS.get(node["unit"], UNITS["day"])
    with suppress(OverflowError):
        if seconds > 0:
            return timedelta(seconds=float(seconds))
    raise Invalid(_("give a time of more than nothing, and ten years at most"))
