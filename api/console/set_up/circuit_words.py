"""A circuit in plain words, and what differs between two versions."""

from dataclasses import dataclass
from difflib import SequenceMatcher
from itertools import zip_longest

from ecluse.api.console.data import label
from ecluse.api.console.labels import field_types
from ecluse.api.console.names import Names
from ecluse.approvals.model.circuits import Circuit
from ecluse.approvals.model.conditions import AnyOf, When
from ecluse.approvals.model.forms import (
    Caption,
    Computed,
    FormField,
    RoleHolders,
    Translations,
    fields_by_path,
)
from ecluse.approvals.model.steps import Approver, ApproverType, Review, Step
from ecluse.language.formats import condition, listed, ngettext, number, span
from ecluse.language.texts import _

Facts = dict[str, str]  # by label


@dataclass(frozen=True, slots=True)
class Difference:
    """One fact that differs between two versions. A side is blank where its version lacks it."""

    step: str
    label: str
    before: str
    after: str


def circuit_facts(circuit: Circuit) -> Facts:
    """Return, in words, what holds for all of a circuit's steps."""
    return {
        _("Name"): circuit.name or "",
        _("Entity type"): circuit.entity_type,
        _("One person"): _("approves one step at most")
        if circuit.distinct_approvers
        else _("may approve several steps"),
        _("Its subject"): _("can read the request")
        if circuit.subject_can_read
        else _("sees nothing of a request that someone else makes"),
        _("Amendable fields"): _amendable(circuit),
        _("Raised by"): _starters(circuit),
        _("Title"): circuit.title or "",
    }


def _amendable(circuit: Circuit) -> str:
    if circuit.amendable is not None:
        return listed(circuit.amendable) or _("none")
    return _("the whole form") if circuit.form else _("any, but only by an application")


def _starters(circuit: Circuit) -> str:
    if isinstance(circuit.started_by, RoleHolders):
        return _("everyone with the role {role}", role=circuit.started_by.role)
    return _("anyone") if circuit.started_by else _("only applications")


def form_facts(circuit: Circuit) -> Facts:
    """Return all that its form and its computed fields say, by each field's name."""
    fields = fields_by_path(circuit.form or ()).items()
    computed = circuit.computed.items()
    return {
        **{name: " · ".join(filter(None, _field_words(field))) for name, field in fields},
        **{
            name: f"{_both(rule.label) or label(name)} · {_formula(rule)}"
            for name, rule in computed
        },
    }


def _field_words(field: FormField) -> list[str]:
    choices = (
        value if caption == value else f"{_both(caption)} ({value})"
        for value, caption in field.labels_by_choice.items()
    )
    return [
        _both(field.label) or label(field.name),
        field_types()[field.type],
        "; ".join(choices),
        "" if field.required else _("may be left empty"),
        "" if field.min is None else f"≥ {number(field.min)}",
        "" if field.max is None else f"≤ {number(field.max)}",
        "" if field.decimals is None else _("decimals: {count} at most", count=field.decimals),
        _both(field.hint) and _("“{text}”", text=_both(field.hint)),
    ]


def _both(caption: Caption | None) -> str:
    return f"{caption.en} / {caption.fr}" if isinstance(caption, Translations) else caption or ""


def _formula(rule: Computed) -> str:
    if rule.working_days:
        first, last = rule.working_days
        return _("the working days from {first} to {last}", first=first, last=last)
    if rule.currency_from:
        fields = {"field": rule.sum, "currency": rule.currency_from}
        return _("the sum of {field}, converted from the currency in {currency}", **fields)
    return _("the sum of {field}", field=rule.sum)


async def step_facts(step: Step, names: Names) -> Facts:
    """Return all that a step does, in words, so that no change to it goes unsaid."""
    facts = {
        _("Only informs") if step.notify_only else _("Decided by"): await _who(step, names),
        _("Only if"): _when(step.when),
        _("Fallback"): step.fallback and await _who(step.fallback, names),
        _("Optional"): step.is_optional and _("skipped if it finds nobody"),
        _("Deadline"): _deadline(step),
        _("Reminders"): step.remind_every and _("{time} apart", time=span(step.remind_every)),
        _("Escalation"): step.escalate
        and _(
            "after {time}, to {whom}",
            time=span(step.escalate.after),
            whom=await _who(step.escalate.to, names),
        ),
        _("A rejection"): {
            "SKIP": _("only skips the step"),
            "RETURN_TO_SUBMITTER": _("returns the request"),
        }.get(step.on_rejection),
        _("Delegates and stand-ins"): await _who(step.delegate_to, names)
        if isinstance(step.delegate_to, Approver)
        else step.delegate_to == "nobody" and _("nobody"),
        _("Hidden fields"): listed(step.hide),
        _("Editable fields"): listed(step.editable),
        _("An edit"): step.edit_keeps_votes and _("keeps the votes so far"),
    }
    for review in step.all_of or ():
        words = [await _who(review, names), review.when and _("if {so}", so=_when(review.when))]
        if review.fallback:
            words.append(_("or else {whom}", whom=await _who(review.fallback, names)))
        facts[_("Review “{name}”", name=review.name)] = ", ".join(word for word in words if word)
    return {name: text for name, text in facts.items() if isinstance(text, str) and text}


async def differences(old: Circuit, new: Circuit, names: Names) -> list[Difference]:
    """Return what differs between two versions. Steps are paired by name, or else by place."""
    found = _compare("", circuit_facts(old), circuit_facts(new))
    before, after = form_facts(old), form_facts(new)
    found += _compare(_("Form"), before, after)
    if [name for name in before if name in after] != [name for name in after if name in before]:
        found.append(Difference(_("Form"), _("Order"), ", ".join(before), ", ".join(after)))
    matcher = SequenceMatcher(None, [s.name for s in old.steps], [s.name for s in new.steps])
    for _kind, start, end, new_start, new_end in matcher.get_opcodes():
        for was, now in zip_longest(old.steps[start:end], new.steps[new_start:new_end]):
            before, after = [
                {_("Step"): one.name, **await step_facts(one, names)} if one else {}
                for one in (was, now)
            ]
            found += _compare((now or was).name, before, after)
    return found


def _compare(step: str, before: Facts, after: Facts) -> list[Difference]:
    every = (Difference(step, k, before.get(k, ""), after.get(k, "")) for k in before | after)
    return [one for one in every if one.before != one.after]


async def _who(who: Approver, names: Names) -> str:
    kind, field = who.approver_type, who.data_field
    if who.held_role:
        quorum = who.quorum if isinstance(who, Review) else "any"
        if quorum == "all":
            return _("everyone with the role {role}", role=who.held_role)
        count = 1 if quorum == "any" else int(quorum)
        return ngettext(
            "{count} person with the role {role}",
            "{count} people with the role {role}",
            count,
            role=who.held_role,
        )
    if isinstance(who, Step) and who.until:
        return _("each manager in turn, until one's {attribute} covers {covers}", **dict(who.until))
    if kind is ApproverType.ALL_OF:
        return _("several reviews, side by side")
    if kind is ApproverType.DIRECT_MANAGER:
        level = who.level or 1
        return _("the manager, {level} levels up", level=level) if level > 1 else _("the manager")
    if who.has_owners:
        if who.user_from:
            return _("each person in the field {field}", field=field)
        return _("the head of each department in the field {field}", field=field)
    if kind is ApproverType.DEPARTMENT_HEAD:
        if field:
            return _("the head of the department in the field {field}", field=field)
        return _("the head of department")
    if field:
        return _("the person in the field {field}", field=field)
    return await names.as_typed(who.user)


def _deadline(step: Step) -> str:
    if days := step.due_in_working_days:
        time = ngettext("{count} working day", "{count} working days", days)
    elif step.due_in:
        time = span(step.due_in)
    else:
        return ""
    if step.is_optional:
        return _("{time}; if it is missed, the step is skipped", time=time)
    return _("{time}; if it is missed, the request is rejected", time=time)


def _when(when: When | None) -> str:
    all_of = [when] if isinstance(when, AnyOf) else when or []
    choices = (one.any if isinstance(one, AnyOf) else [one] for one in all_of)
    return condition([[(one.field, one.op, one.value) for one in some] for some in choices])
