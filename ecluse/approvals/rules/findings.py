"""What a circuit asks of requests and of the directory, where a slip would go unseen."""

from collections import defaultdict
from collections.abc import Iterator

from ecluse.approvals.directory.org import OrgChart
from ecluse.approvals.model.circuits import Circuit
from ecluse.approvals.model.conditions import comparisons
from ecluse.approvals.model.data import kind_of
from ecluse.approvals.model.steps import Approver, Step
from ecluse.approvals.model.views import View
from ecluse.approvals.rules.approvers import named_by


class NeededField(View):
    """A field that a request's data must have, of what `kind`, and for which steps."""

    field: str
    kind: str
    steps: list[int]


class NamesNobody(View):
    """Under a step's key `option`, an approver who is no active person for any request.

    `kind` is `role`, `user`, `attribute` or `relation`, and `name` says which.
    """

    step: int
    option: str
    kind: str
    name: str


def needed_fields(circuit: Circuit) -> list[NeededField]:
    """Return the fields that a circuit needs, in the order in which its steps read them."""
    found = defaultdict[tuple[str, str], list[int]](list)
    for number, step in enumerate(circuit.steps, 1):
        for need in dict.fromkeys(need for one in _needs(step) for need in _sent(circuit, *one)):
            found[need].append(number)
    return [NeededField(field=name, kind=kind, steps=at) for (name, kind), at in found.items()]


def names_nobody(circuit: Circuit, org: OrgChart) -> list[NamesNobody]:
    """Return each approver that names nobody, even in an optional step or a fallback."""
    return [
        NamesNobody(step=number, option=option, kind=unnamed[0], name=unnamed[1])
        for number, step in enumerate(circuit.steps, 1)
        for option, approver in step.approvers()
        if (unnamed := _unnamed(approver, org))
    ]


def _needs(step: Step) -> Iterator[tuple[str, str]]:
    for review in (step, *step.reviews):
        yield from ((one.field, one.kind) for one in comparisons(review.when))
    if step.until:
        yield step.until.covers, "a number"
    for approver in step.named_in_data():
        kind = "a person's id" if approver.user_from else "a department's id"
        yield approver.data_field or "", kind


def _sent(circuit: Circuit, name: str, kind: str) -> Iterator[tuple[str, str]]:
    """Yield the field itself, or those that it is computed from."""
    if not (rule := circuit.computed.get(name)):
        yield name, kind
        return
    for source in rule.sources:
        yield source, "a number" if source == rule.sum else "text"


def _unnamed(approver: Approver, org: OrgChart) -> tuple[str, str] | None:
    if approver.data_field:
        return None
    if isinstance(approver, Step) and approver.until:
        attribute = approver.until.attribute
        limits = (one.attributes.get(attribute) for one in org.people.values() if one.active)
        return None if "a number" in map(kind_of, limits) else ("attribute", attribute)
    name = approver.held_role or approver.user
    subjects = [""] if name else (one.id for one in org.people.values() if one.active)
    if any(one.active for id in subjects for one in named_by(approver, id, {}, org)):
        return None
    if name:
        return "role" if approver.held_role else "user", name
    return "relation", approver.approver_type.value
