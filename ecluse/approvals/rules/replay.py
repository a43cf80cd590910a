"""Real requests, played again on a circuit that is not yet published.

Both it and the circuit in force are tried on today's directory, so what differs is its doing.
"""

from collections.abc import Iterable
from datetime import datetime

from pydantic import Field

from ecluse.approvals.directory.org import Org
from ecluse.approvals.model.circuits import PublishedCircuit
from ecluse.approvals.model.fields import has_field
from ecluse.approvals.model.reasons import Reason, because, explained, faults_of
from ecluse.approvals.model.state import Instance
from ecluse.approvals.model.views import Explained, View
from ecluse.approvals.rules.preview import Request, check_ids, draft, no_approver, outlooks
from ecluse.errors import Invalid

_PEOPLE_SHOWN = 50


class Refused(Explained):
    """A request that could not start."""

    approval_id: str
    title: str | None


class Rerouted(View):
    """Who would decide a request, in order. Of over 50, only some of those who differ."""

    approval_id: str
    title: str | None
    before: list[str]
    after: list[str]


class Replay(View):
    """`unseen_fields` are hidden or editable, and in none of the requests: perhaps mistyped."""

    replayed: int = 0
    would_be_refused: list[Refused] = Field([])
    would_go_elsewhere: list[Rerouted] = Field([])
    unseen_fields: list[str] = Field([])


def replay(
    new: PublishedCircuit,
    requests: Iterable[tuple[Instance, PublishedCircuit]],
    org: Org,
    now: datetime,
) -> Replay:
    """Return what a new circuit would change for requests, each given with today's circuit."""
    unseen = {(name, True) for step in new.steps for name in step.hide}
    unseen |= {(name, False) for step in new.steps for name in step.editable}
    count, refused, rerouted = 0, [], []
    for request, old in requests:
        count += 1
        unseen = {
            (name, any_case)
            for name, any_case in unseen
            if not has_field(request.data, name, any_case)
        }
        after = _route(new, request, org, now)
        if isinstance(after, Reason):
            refused.append(Refused(approval_id=request.id, title=request.title, **explained(after)))
        elif (before := _route(old, request, org, now)) != after:
            rerouted.append(_rerouted(request, [] if isinstance(before, Reason) else before, after))
    return Replay(
        replayed=count,
        would_be_refused=refused,
        would_go_elsewhere=[one for one in rerouted if {*one.before} != {*one.after}],
        unseen_fields=sorted({name for name, _ in unseen}) if count else [],
    )


def _route(
    circuit: PublishedCircuit, real: Instance, org: Org, now: datetime
) -> list[str] | Reason:
    """Who would decide it, or why it would be refused. Its initiator may have left since."""
    same = ("entity_type", "entity_id", "circuit", "subject")
    sent = real.data_rules.without_computed(real.data)
    request = Request.model_construct(data=sent, **{name: getattr(real, name) for name in same})
    people: list[str] = []
    try:
        approval = draft(real.tenant, circuit, request, real.initiator, org, now)
        check_ids(approval, org)
    except Invalid as error:
        known = error.details.get("reason")
        return (
            Reason(**known)
            if known
            else because("data_refused", problem=str(error), faults=faults_of(error))
        )
    for number, outlook in outlooks(approval, org, now):
        step = approval.steps[number - 1]
        if problem := no_approver(step, outlook):
            return problem
        people += () if step.rule.notify_only else outlook.people
    return list(dict.fromkeys(people))


def _rerouted(request: Instance, before: list[str], after: list[str]) -> Rerouted:
    if max(len(before), len(after)) > _PEOPLE_SHOWN:
        both = set(before) & set(after)
        before, after = (
            [p for p in side if p not in both][:_PEOPLE_SHOWN] for side in (before, after)
        )
    return Rerouted(approval_id=request.id, title=request.title, before=before, after=after)
