"""What a circuit would do for everyone in the directory, before it is published.

It works on sets of people, which keeps a role of thousands cheap for every initiator.
"""

from collections.abc import Iterator
from functools import cache

from ecluse.approvals.directory.org import OrgChart
from ecluse.approvals.model.circuits import Approver, Circuit, Step
from ecluse.approvals.model.reasons import because, explained
from ecluse.approvals.model.views import Explained, View
from ecluse.approvals.rules.approvers import describe, named_by
from ecluse.approvals.rules.findings import NamesNobody, NeededField, names_nobody, needed_fields

Pool = frozenset[str]


class NoApprover(Explained):
    person: str
    step: int


class SoleApprover(View):
    person: str
    approver: str


class DryRun(View):
    """Each active person's own request, with every condition taken as true and nobody away."""

    people: int
    finds_nobody: list[NoApprover]
    decided_by_one: list[SoleApprover]
    decided_by_none: list[str]
    unchecked_steps: list[int]  # their approver comes from a request's data
    warnings: list[str]
    fields: list[NeededField]
    names_nobody: list[NamesNobody]
    is_new: bool | None = None  # whether its key is, if one was given
    entity_type_was: str | None = None  # if it changes: starts that send this will be refused


def dry_run(circuit: Circuit, org: OrgChart) -> DryRun:
    survey = _Survey(circuit, org)
    people = [person.id for person in org.people.values() if person.active]
    findings = [finding for person in people for finding in survey.request_of(person)]
    return DryRun(
        people=len(people),
        finds_nobody=[found for found in findings if isinstance(found, NoApprover)],
        decided_by_one=[found for found in findings if isinstance(found, SoleApprover)],
        decided_by_none=[found for found in findings if isinstance(found, str)],
        unchecked_steps=survey.unchecked,
        warnings=circuit.find_warnings(),
        fields=needed_fields(circuit),
        names_nobody=names_nobody(circuit, org),
    )


class _Survey:
    def __init__(self, circuit: Circuit, org: OrgChart) -> None:
        self.org, self.distinct = org, circuit.distinct_approvers
        deciding = {n: step for n, step in enumerate(circuit.steps, 1) if not step.notify_only}
        self.unchecked = [n for n, s in deciding.items() if any(a.data_field for a in s.choices)]
        self.steps = {n: step for n, step in deciding.items() if n not in self.unchecked}
        self._roles: dict[str, Pool] = {}
        self._common = cache(_first_two_in_common)

    def request_of(self, person: str) -> Iterator[NoApprover | SoleApprover | str]:
        barred, alone = {person}, not self.unchecked
        pools: list[Pool] = []
        for number, step in self.steps.items():
            if not (pool := self._staff(step, person, barred)):
                if step.is_required:
                    tried = [describe(one, person, {}) for one in step.choices]
                    reason = because("too_few_named", approvers=tried)
                    yield NoApprover(person=person, step=number, **explained(reason))
                    return
                continue
            eligible = len(pool) - len(barred & pool)
            votes = eligible if step.quorum == "all" else step.fewest_votes
            alone = alone and votes == 1 and not (self.distinct and pools)
            if self.distinct and step.is_required and votes == eligible:
                barred |= pool
            pools.append(pool)
        if not pools and not self.unchecked:
            yield person
        elif alone and (common := [p for p in self._common(*pools) if p != person]):
            yield SoleApprover(person=person, approver=common[0])

    def _staff(self, step: Step, person: str, barred: set[str]) -> Pool | None:
        pools = (self._pool(choice, person) for choice in step.choices)
        return next((p for p in pools if len(p) - len(barred & p) >= step.fewest_votes), None)

    def _pool(self, approver: Approver, person: str) -> Pool:
        if (role := approver.held_role) in self._roles:
            return self._roles[role]
        pool = frozenset(p.id for p in named_by(approver, person, {}, self.org) if p.active)
        return self._roles.setdefault(role, pool) if role else pool


def _first_two_in_common(*pools: Pool) -> list[str]:
    """Two, since one of them may be the initiator."""
    return sorted(frozenset.intersection(*sorted(pools, key=len)))[:2]
