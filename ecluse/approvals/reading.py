"""Reading approvals, as a person may see them. An actor of None is trusted code, and sees all."""

from collections.abc import Container, Mapping
from datetime import datetime

from sqlalchemy import Connection

from ecluse.approvals.directory.org import Org, Person
from ecluse.approvals.model.actions import Arguments, Verb
from ecluse.approvals.model.reasons import Reason, because
from ecluse.approvals.model.views import Approval
from ecluse.approvals.rules import hiding, judging, permissions
from ecluse.approvals.rules.staffing import look_ahead
from ecluse.approvals.store import events, instances, participants
from ecluse.approvals.store.instances import Stored
from ecluse.approvals.store.orgs import Lookups
from ecluse.errors import Forbidden, Invalid


def read(
    conn: Connection,
    lookups: Lookups | None,
    tenant: str,
    id: str,
    actor: str | None,
    guarded: bool = True,
) -> Approval:
    """Return an approval as `actor` sees it.

    With no `lookups`, the directory is down: participants still read, but cannot act.
    """
    asked, history = instances.ask(conn, id, tenant, reader=actor), events.ask_history(conn, id)
    facts = lookups.ask_org(conn, id) if actor and lookups else None
    approval = (stored := asked()).approval
    allowed: list[Verb] = []
    oversees, known = False, facts() if facts else None
    if actor and known:
        org, now = known
        if person := permissions.active_person(actor, org) if guarded else org.person(actor):
            allowed, oversees = _allowed(stored, person, org, now), person.oversees
    if (
        actor
        and guarded
        and not (allowed or oversees or participants.includes(conn, approval, actor))
    ):
        raise because("not_participant").as_error(Forbidden)
    # The history was read later, and may have grown since.
    return hiding.seen_by(actor, approval, history()[: stored.event_count], allowed, known)


def _allowed(stored: Stored, person: Person, org: Org, now: datetime) -> list[Verb]:
    """Judged as an action would be: after all that a worker has yet to apply."""
    approval = stored.approval
    if stored.actions or not approval.has_begun or (approval.next_timer or now) < now:
        approval, _ = judging.advance(approval, stored.actions, org, now)
    return judging.allowed_actions(approval, person, org, now)


def outlook(conn: Connection, lookups: Lookups, tenant: str, id: str) -> dict[int, tuple[str, ...]]:
    """Return, by number, who would decide each of an approval's later steps."""
    approval, (org, now) = instances.load(conn, id, tenant).approval, lookups.org(conn, tenant)
    later = (step for step in approval.steps_ahead if step.applies)
    return {step.number: look_ahead(approval, step, org, now).people for step in later}


def check_handover(conn: Connection, lookups: Lookups, tenant: str, given: Arguments) -> None:
    """Refuse at once a reassignment that every step would refuse."""
    org, _ = lookups.org(conn, tenant)
    actor = permissions.active_person(given.actor, org)
    permissions.check_giver(actor, given.from_)
    permissions.check_not_self(actor, given.to)
    permissions.active_person(given.to, org, "delegate", Invalid)
    # A team's own directory may have forgotten someone who left, while steps still wait on them.
    giver = given.from_ or ""
    if not (org.person(giver) or participants.waiting_on(conn, tenant, giver, given.actor)):
        raise Invalid(f"{given.from_!r} is not in the directory", code="unknown_person")


def verdicts(
    conn: Connection, actions: Mapping[str, str], known: Container[str]
) -> dict[str, Reason | None]:
    """Return, by approval, the verdict on each action that is judged: None, or its refusal."""
    return {
        id: Reason(event.reason_code or "", event.reason_values) if event.refusal else None
        for id, action_id in actions.items()
        if id not in known
        for event in events.ask_history(conn, id)()
        if event.action_id == action_id
    }
