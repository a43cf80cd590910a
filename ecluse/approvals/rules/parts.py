"""The parts of a step: each needs votes of its own, and the step passes when none is left.

Most steps have one. `ALL_OF` has one for each review, side by side. `MANAGER_CHAIN` has one for
each manager, in turn. A field with `*` gives one for each owner, side by side. An added approver is
one more. A person votes in one part only.
"""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace

from ecluse.approvals.directory.org import Org, Person
from ecluse.approvals.model.reasons import Reason, because
from ecluse.approvals.model.state import (
    MAIN,
    Addition,
    Instance,
    StepState,
    added_key,
    owner_key,
    review_key,
    turn_key,
)
from ecluse.approvals.model.steps import Approver, ApproverType, Limit, Review
from ecluse.approvals.rules.approvers import covering_limit, managers_above, named_by, read_ids

_IS_SUBJECT, _IS_INITIATOR = because("is_subject"), because("is_initiator")
_HAS_SEAT, _HAS_ARRANGED = because("has_seat"), because("has_arranged")


@dataclass(frozen=True, slots=True)
class Part:
    """Who fills one part of a step."""

    key: str
    rule: Review
    review: str | None = None  # its name in `all_of`
    added_by: str | None = None
    reserved: Mapping[str, Reason] = field(default_factory=dict)  # another part needs them
    limit: Limit | None = None  # past a chain's end: a seat needs this, or to be the fallback's
    also: tuple[str, ...] = ()  # the keys of the other owners' lines that pass with it


def barred_from(approval: Instance, step: StepState) -> dict[str, Reason]:
    """Who may not decide this step by any route, nor pass it on, and why."""
    outsiders = (person for person, had in approval.arrangers.items() if step.number not in had)
    return dict.fromkeys(outsiders, _HAS_ARRANGED) | interested_in(approval, step)


def interested_in(approval: Instance, step: StepState) -> dict[str, Reason]:
    """Return who is barred from a step, and why: they asked for it, or have had their vote."""
    barred = {}
    if approval.distinct_approvers and not step.rule.notify_only:
        for other in approval.steps:  # Later ones too, since an edit can reopen a step.
            for vote in other.votes if other.number != step.number else ():
                barred[vote.actor] = because("has_approved", step=other.label)
    for vote in step.votes:
        for mandate in vote.authority:  # Or one person could choose two of the voters.
            through = because("has_approved_through", step=step.label, actor=vote.actor)
            barred[mandate.person] = through
        barred[vote.actor] = because("has_approved", step=step.label)
    requesters = ((approval.subject, _IS_SUBJECT), (approval.initiator, _IS_INITIATOR))
    return barred | {person: reason for person, reason in requesters if person}


def open_parts(approval: Instance, step: StepState, org: Org, ahead: bool = False) -> list[Part]:
    """Return a step's parts that can be decided now or, with `ahead`, all that are left."""
    added = (_added(one) for one in step.added if not has_joined(approval, step, one, org))
    left = [part for part in added if part.key not in step.passed]
    return left + _own_parts(approval, step, org, ahead)


def parts_naming(approval: Instance, step: StepState, person: str, org: Org) -> tuple[str, ...]:
    """The keys of the open parts of which the circuit makes this person an approver."""
    return tuple(
        part.key
        for part in _own_parts(approval, step, org)
        if any(
            one.id == person for one in named_by(part.rule, approval.subject, approval.data, org)
        )
    )


def has_joined(approval: Instance, step: StepState, added: Addition, org: Org) -> bool:
    """Whether an added approver has since become one of the step's own, with one vote for both.

    Not if an administrator has given their added seat to someone else.
    """
    if any(d.administrator and d.part == added_key(added.person) for d in step.delegations):
        return False
    return any(key not in added.beside for key in parts_naming(approval, step, added.person, org))


def signing_limit(
    approval: Instance, step: StepState, people: Iterable[str], org: Org
) -> int | float | None:
    """The highest limit that covers the request, of those of these people who are in its chain."""
    if not (limit := step.rule.until):
        return None
    signers = (one for one in managers_above(approval.subject, org) if one.id in people)
    limits = (covering_limit(one, limit, approval.data) for one in signers)
    return max((one for one in limits if one is not None), default=None)


def can_fill(needs: Iterable[tuple[int, set[str] | frozenset[str]]]) -> bool:
    """Whether each part can have that many of its people, with nobody in two."""
    wanted = list(needs)
    total = sum(count for count, _ in wanted)
    # A part with that many can take whoever the others leave.
    places = [people for count, people in wanted if len(people) < total for _ in range(count)]
    holders: dict[int, str] = {}
    return all(_seat_one_more(place, places, holders) for place in range(len(places)))


def _seat_one_more(
    start: int, places: list[set[str] | frozenset[str]], holders: dict[int, str]
) -> bool:
    """Bipartite matching: look for a free person, through the places that others could move to."""
    place_of = {person: place for place, person in holders.items()}
    wanted_by: dict[str, int] = {}
    reached = [start]
    for place in reached:
        for person in places[place] - wanted_by.keys():
            wanted_by[person] = place
            if person in place_of:
                reached.append(place_of[person])
                continue
            mover: str | None = person
            while mover:
                taken = wanted_by[mover]
                holders[taken], mover = mover, holders.get(taken)
            return True
    return False


def _own_parts(approval: Instance, step: StepState, org: Org, ahead: bool = False) -> list[Part]:
    if step.rule.all_of:
        return _reviews(approval, step, org)
    if step.rule.has_owners:
        return _owners(approval, step, org)
    if MAIN in step.passed:
        return []
    if step.rule.until:
        return _turns(approval, step, step.rule.until, org)[: None if ahead else 1]
    return [Part(MAIN, step.rule)]


def _reviews(approval: Instance, step: StepState, org: Org) -> list[Part]:
    """One that needs all of its people keeps them from the others."""
    parts = [
        Part(review_key(review.name), review, review.name)
        for review in step.rule.reviews
        if review.name not in step.waived and review_key(review.name) not in step.passed
    ]
    reserved: dict[str, Reason] = {}
    for index, part in enumerate(parts):
        if part.rule.quorum == "all":
            parts[index] = replace(part, reserved=reserved)
            named = named_by(part.rule, approval.subject, approval.data, org)
            reserved = reserved | {person.id: _HAS_SEAT for person in named}
    return [one if one.rule.quorum == "all" else replace(one, reserved=reserved) for one in parts]


def _owners(approval: Instance, step: StepState, org: Org) -> list[Part]:
    """Return a part for each distinct person who has yet to approve their lines.

    The lines whose owner cannot decide go together to the fallback, who may be an owner too.
    """
    rule, barred = step.rule, barred_from(approval, step)

    def eligible(approver: Approver) -> tuple[str, ...]:
        named = named_by(approver, approval.subject, approval.data, org)
        return tuple(one.id for one in named if one.active and one.id not in barred)

    granted = {one.part for one in step.delegations if one.administrator}
    by_voter: dict[tuple[str, ...] | str, list[Part]] = {}
    ownerless: list[Part] = []
    for id, place in sorted(read_ids(approval.data, rule.data_field or "").items()):
        if (key := owner_key(id)) not in step.passed:
            part = Part(key, _one_owner(rule, id, place))
            if (owner := eligible(part.rule)) or key in granted or not rule.fallback:
                by_voter.setdefault(owner or key, []).append(part)
            else:
                ownerless.append(part)
    if ownerless and rule.fallback:
        by_voter.setdefault(eligible(rule.fallback), []).extend(ownerless)
    return [replace(one, also=tuple(p.key for p in more)) for one, *more in by_voter.values()]


def _turns(approval: Instance, step: StepState, limit: Limit, org: Org) -> list[Part]:
    """Today's managers who have yet to sign, up to the first whose limit covers the request."""
    barred, turns = barred_from(approval, step), []
    for manager in managers_above(approval.subject, org):
        turn = _turn(manager, step)
        if manager.active and manager.id not in barred and turn.key not in step.passed:
            turns.append(turn)
            if covering_limit(manager, limit, approval.data) is not None:
                return turns
    if turns and _is_whole_fallback(turns[-1].rule.user, approval, step, org):
        turns.pop()  # A person votes once, and theirs must be the last word.
    return [*turns, Part(MAIN, step.rule, limit=limit)]


def _is_whole_fallback(id: str | None, approval: Instance, step: StepState, org: Org) -> bool:
    """Whether this manager heads the org chart, and the step's fallback names nobody else."""
    *_, top = managers_above(approval.subject, org)
    fallback = step.rule.fallback
    named = named_by(fallback, approval.subject, approval.data, org) if fallback else ()
    return top.id == id and [person.id for person in named] == [id]


def _added(addition: Addition) -> Part:
    rule = _one_person(ApproverType.SPECIFIC_USER, addition.person)
    return Part(added_key(addition.person), rule, added_by=addition.by)


def _turn(manager: Person, step: StepState) -> Part:
    rule = _one_person(ApproverType.MANAGER_CHAIN, manager.id, step.rule.fallback)
    return Part(turn_key(manager.id), rule)


def _one_owner(rule: Review, id: str, place: str) -> Review:
    """Return the rule for one of a step's owners, whom the data names at this place."""
    user, department = (place, None) if rule.user_from else (None, place)
    return Review.model_construct(
        name=id,
        approver_type=rule.approver_type,
        user_from=user,
        department_from=department,
        fallback=rule.fallback,
    )


def _one_person(kind: ApproverType, id: str, fallback: Approver | None = None) -> Review:
    return Review.model_construct(name=id, approver_type=kind, user=id, fallback=fallback)
