"""What a circuit would do for everyone in the directory, before it is published.

It works on sets of people, which keeps a role of thousands cheap for every initiator.
"""

from collections.abc import Iterator
from functools import cache, reduce
from operator import or_

from ecluse.approvals.directory.org import OrgChart
from ecluse.approvals.model.circuits import Circuit
from ecluse.approvals.model.reasons import Reason, because, explained
from ecluse.approvals.model.steps import Approver, Step
from ecluse.approvals.model.views import Explained, View
from ecluse.approvals.rules.approvers import describe, named_by
from ecluse.approvals.rules.findings import NamesNobody, NeededField, names_nobody, needed_fields
from ecluse.approvals.rules.panels import PEOPLE_EXPLAINED
from ecluse.approvals.rules.parts import can_fill
from ecluse.approvals.rules.replay import Replay

Pool = frozenset[str]


class NoApprover(Explained):
    person: str
    step: int


class SoleApprover(View):
    person: str
    approver: str


class DryRun(Replay):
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
    """Return what a circuit would do with a request from each active person."""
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
        self._reviews = {id(step): step.reviews or [step] for step in deciding.values()}
        self.unchecked = [n for n, step in deciding.items() if _depends_on_data(step)]
        self.steps = {n: step for n, step in deciding.items() if n not in self.unchecked}
        self._roles: dict[str, Pool] = {}
        self._common = cache(_first_two_in_common)

    def request_of(self, person: str) -> Iterator[NoApprover | SoleApprover | str]:
        barred, alone = {person}, not self.unchecked
        pools: list[Pool] = []
        for number, step in self.steps.items():
            needs = self._needs(step, person, barred)
            if isinstance(needs, Reason):
                if step.is_required:
                    yield NoApprover(person=person, step=number, **explained(needs))
                    return
                continue
            pool = reduce(or_, (pool for _, pool in needs))
            eligible, votes = len(pool) - len(barred & pool), sum(votes for votes, _ in needs)
            alone = alone and votes == 1 and not (self.distinct and pools)
            if self.distinct and step.is_required and votes == eligible:
                barred |= pool
            pools.append(pool)
        if not pools and not self.unchecked:
            yield person
        elif alone and (common := [p for p in self._common(*pools) if p != person]):
            yield SoleApprover(person=person, approver=common[0])

    def _needs(self, step: Step, person: str, barred: set[str]) -> list[tuple[int, Pool]] | Reason:
        """The votes that each of the step's reviews needs and from whom, or why it has too few."""
        needs, others, taken = [], [], barred
        # As in a real step, a review that needs all of its people keeps them from the others.
        for review in sorted(self._reviews[id(step)], key=lambda one: one.quorum != "all"):
            pools = [self._pool(choice, person) for choice in review.choices]
            enough = (p for p in pools if len(p) - len(taken & p) >= review.fewest_votes)
            if not (pool := next(enough, None)):
                tried = [describe(one, person, {}) for one in review.choices]
                return because("too_few_named", approvers=tried)
            is_all = review.quorum == "all"
            votes = len(pool) - len(taken & pool) if is_all else review.fewest_votes
            if not step.all_of:
                return [(votes, pool)]
            needs.append((votes, pool - taken))
            others.append((votes, reduce(or_, pools) - taken))
            taken = taken | pools[0] if is_all else taken
        if fitting := next(filter(can_fill, (needs, others)), None):
            return fitting
        people = sorted(reduce(or_, (pool for _, pool in others)))[:PEOPLE_EXPLAINED]
        return because("one_vote_each", missing=sum(votes for votes, _ in needs), people=people)

    def _pool(self, approver: Approver, person: str) -> Pool:
        if (role := approver.held_role) in self._roles:
            return self._roles[role]
        pool = frozenset(p.id for p in named_by(approver, person, {}, self.org) if p.active)
        return self._roles.setdefault(role, pool) if role else pool


def _depends_on_data(step: Step) -> bool:
    choices = (one for review in (step, *step.reviews) for one in review.choices)
    return bool(step.until) or any(one.data_field for one in choices)


def _first_two_in_common(*pools: Pool) -> list[str]:
    """Two, since one of them may be the initiator."""
    return sorted(frozenset.intersection(*sorted(pools, key=len)))[:2]
