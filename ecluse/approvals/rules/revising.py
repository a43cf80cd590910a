"""Changing a request's data. An amendment voids every vote, and by default so does an edit."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from typing import Any

from ecluse.approvals.model import fields
from ecluse.approvals.model.actions import Action
from ecluse.approvals.model.data import Data, digest, dump, exact, field_or_none, within_limit
from ecluse.approvals.model.events import EventType
from ecluse.approvals.model.files import File, file_faults
from ecluse.approvals.model.form_values import invalid_data
from ecluse.approvals.model.origin import AwaitsStage, Restatement, contradicted
from ecluse.approvals.model.reasons import because, faults_of
from ecluse.approvals.model.state import (
    MAIN,
    Instance,
    Revision,
    StepState,
    StepStatus,
    added_key,
    owner_key,
    review_key,
    turn_key,
)
from ecluse.approvals.rules.approvers import read_amount, read_ids
from ecluse.approvals.rules.arranging import note_editor
from ecluse.approvals.rules.filling import Filled, fill_in
from ecluse.approvals.rules.preview import check_ids, judged_step, unstaffed
from ecluse.approvals.rules.transition import Transition
from ecluse.errors import Conflict, Forbidden, Invalid

MAX_REVISIONS = 100
_MAX_REVISIONS_BYTES = 4 * 2**20


def amend(change: Transition, action: Action, step: StepState) -> None:
    """Replace the data, the title or both, and begin again from the first step."""
    if action.data is None and action.title is None:
        raise because("data_missing").as_error(Invalid)
    before, amendable = change.approval.data, change.approval.amendable
    data = before if action.data is None else action.data
    may_differ = [*(amendable or ()), *change.approval.computed]  # `fill_in` judges the computed.
    if (
        amendable is not None
        and (field := fields.changed_outside(before, data, may_differ)) is not None
    ):
        raise because("not_amendable", field=field[:200]).as_error(Forbidden, field=field[:200])
    with _revision(change, action, data, action.title, None) as old:
        approval = change.approval
        already_short = unstaffed(replace(approval, data=old), change.org, action.at)
        approval.steps = [_afresh(approval, one, old) for one in approval.steps]
        _check_people(change, action, set(already_short))
    change.emit(EventType.AMENDED, step, action=action)
    change.open_first()


def edited_data(
    approval: Instance, step: StepState, editable: list[str], given: Data | None
) -> Data | None:
    """The data as an approver of this step would have it, or None if that changes nothing."""
    if given is None:
        return None
    try:
        data = fields.edited(approval.data, given, editable, step.rule.hide)
    except fields.NotEditable as refusal:
        reason = because("not_editable", field=refusal.args[0][:200], step=step.label)
        raise reason.as_error(Forbidden) from None
    return data if any(fields.changes_between(approval.data, data)) else None


@contextmanager
def edit(change: Transition, action: Action, step: StepState, data: Data) -> Iterator[None]:
    """Change the data, let the caller count the editor's vote, and judge every step again."""
    with _revision(change, action, data, None, step.number) as old:
        approval = change.approval
        if any(_names(one, old) != _names(one, approval.data) for one in approval.steps):
            note_editor(approval, old, step, action.actor or "", change.org, action.at)
        keeps_votes = step.rule.edit_keeps_votes
        void = () if keeps_votes else step.votes
        if void:
            step.former, step.votes, step.passed = step.lasting_people, (), ()
            change.start_clocks(step)
        yield
        already_short = unstaffed(replace(approval, data=old), change.org, action.at)
        # Managers sign in turn, so the editor signs again once those below them have.
        restarts = step.rule.until and any(one.part != added_key(one.seat) for one in void)
        approval.steps = [
            _after_edit(approval, one, old, not restarts if one is step else keeps_votes)
            for one in approval.steps
        ]
        _check_people(change, action, set(already_short))
    change.emit(EventType.EDITED, step, at=action.at, actor=action.actor)


@contextmanager
def _revision(
    change: Transition, action: Action, data: Data, title: str | None, step: int | None
) -> Iterator[Data]:
    """Make the next revision, and give the data as it was. A `title` of None keeps the title.

    If anything is refused, nothing has changed.
    """
    approval, old = change.approval, change.approval.data
    _check_files(
        change, data, old, [action.actor], approval.steps[step - 1].rule.hide if step else ()
    )
    new = _restated(change, action, Restatement(data, title or approval.title, approval.links))
    if new.data is not data:  # A pipeline's stage may have brought one in from its input.
        _check_files(change, new.data, [old, data], [action.actor, approval.initiator])
    with _refusing_data():
        before = Filled(old, approval.conversions)
        filled = fill_in(approval.data_rules, new.data, approval.subject, change.org, before)
    computed = {name: filled.data[name] for name in approval.computed}
    if approval.origin and (stale := contradicted(computed, new.data, new.input)):
        raise because("field_left_behind", field=stale).as_error(Invalid)
    new = replace(
        new, data=filled.data, title=filled.title if approval.data_rules.title else new.title
    )
    changes, retitled = list(fields.changes_between(old, new.data)), None
    if new.title != approval.title:
        retitled = fields.FieldChange("title", approval.title, new.title)
    if not (changes or retitled):
        raise because("nothing_changed").as_error(Invalid)
    number = approval.revision + 1
    currencies = {
        name: (one.currency, filled.conversions[name].currency)
        for name, one in approval.conversions.items()
    }
    revision = Revision(
        number, action.at, action.actor, step, changes, digest(old), retitled, currencies
    )
    revisions = (*approval.revisions, revision)
    if len(revisions) > MAX_REVISIONS or len(dump(revisions)) > _MAX_REVISIONS_BYTES:
        raise because("too_many_revisions").as_error(Conflict)
    with change.all_or_nothing(), _refusing_data():
        approval.data, approval.title = within_limit(new.data), new.title
        approval.conversions = filled.conversions
        approval.links, approval.revision, approval.revisions = new.links, number, revisions
        approval.origin = approval.origin and replace(approval.origin, input_revision=number)
        yield old
    change.date_back(action.at)


@contextmanager
def _refusing_data() -> Iterator[None]:
    """Give a reason, which the history can hold, to any refusal of the data that has none."""
    try:
        yield
    except Invalid as error:
        if "reason" in error.details:
            raise
        reason = because("data_refused", problem=str(error), faults=faults_of(error))
        raise reason.as_error(Invalid, error.code, **error.details) from None


def _restated(change: Transition, action: Action, sent: Restatement) -> Restatement:
    """Where a pipeline made the request, its approval stage says what a change comes to."""
    approval, rules = change.approval, change.approval.data_rules
    old, new = rules.without_computed(approval.data), rules.without_computed(sent.data)
    changed = [path for path, _, _ in fields.differences(old, new)]
    if (approval.origin or rules.title) and sent.title != approval.title:
        raise because("title_computed").as_error(Invalid)
    if not (approval.origin and changed):
        return sent
    if approval.fixed_by:
        reason = because("data_fixed", field=fields.listed(changed), stage=approval.fixed_by)
        raise reason.as_error(Conflict)
    answer = change.answers.get(action.id) or AwaitsStage(new)
    if isinstance(answer, Exception):
        raise answer
    return answer


def _check_files(
    change: Transition,
    data: Data,
    old: Any,
    uploaders: list[str | None],
    hidden: Sequence[str] = (),
) -> None:
    """Refuse a file that these people did not upload, unless the request has it already.

    One that is `hidden` from them must not come out into a field that they see.
    """

    def may_attach(sent: Sequence[File]) -> list[File]:
        return [file for person in uploaders for file in change.org.may_attach(person, sent)]

    faults = file_faults(data, old, may_attach)
    if hidden and not faults:
        faults = file_faults(fields.without(data, hidden), fields.without(old, hidden), may_attach)
    if faults:
        with _refusing_data():
            raise invalid_data(faults)


def _check_people(change: Transition, action: Action, already_short: set[int]) -> None:
    """New data is refused as a start would be, but not for a gap that was there before it."""
    check_ids(change.approval, change.org)
    for number, refusal in unstaffed(change.approval, change.org, action.at).items():
        if number not in already_short:
            raise refusal


def _afresh(approval: Instance, step: StepState, old: Data) -> StepState:
    """With no votes. Those whom others brought in stay, so that new data cannot be rid of them."""
    new = judged_step(step.number, step.rule, approval.data)
    new.added, new.former = step.added, step.lasting_people
    new.arrangers = step.arrangers
    new.dismissed = tuple(sorted({*step.dismissed, *step.proxies}))
    if _names(step, old) == _names(step, approval.data):
        # In a chain, an escalation was that of one manager's turn.
        new.delegations, new.escalated = step.delegations, step.escalated and not step.rule.until
        new.proxies, new.dismissed = step.proxies, step.dismissed
        new.votes_needed, new.by_fallback = step.votes_needed, step.by_fallback
        new.parts = {key: replace(part, assignees=()) for key, part in step.parts.items()}
    return new


def _after_edit(approval: Instance, step: StepState, old: Data, keeps_votes: bool) -> StepState:
    """A step that keeps its votes is asked again only for what the new data needs beyond them."""
    new, is_open = _afresh(approval, step, old), step.number == approval.current_step
    if is_open:  # Whoever has been asked has their say, whatever one of the others edits.
        waived = tuple(name for name in step.waived if name in new.waived or new.reason)
        new.applies, new.reason, new.waived = True, None, waived
    if _names(step, old) != _names(step, approval.data) or (new.applies and not step.applies):
        return new
    if not keeps_votes and (step.applies or step.votes):
        return new
    is_waiting = step.status is StepStatus.PENDING and not is_open
    if is_waiting and not step.votes:
        return new
    if not (is_open or is_waiting or (new.applies and step.status is StepStatus.APPROVED)):
        return step
    waived = new.waived if new.applies or new.waived else step.waived
    step = replace(step, waived=tuple(one for one in waived if review_key(one) not in step.passed))
    _reopen_chain_if_outgrown(step, approval.data)
    if is_open:
        return step
    if new.applies and _lacks_votes(step, approval.data):
        return replace(new, votes=step.votes, passed=step.passed)
    if is_waiting and not _lacks_votes(step, approval.data):
        # An earlier edit reopened it, and this undoes that.
        step.status, step.applies, step.reason = StepStatus.APPROVED, True, None
        step.acted_by, step.acted_at = step.votes[-1].actor, step.votes[-1].at
    elif is_waiting:
        step.applies, step.reason = False, new.reason
    return step


def _reopen_chain_if_outgrown(step: StepState, data: Data) -> None:
    """A fallback signs with no limit, and is never outgrown."""
    amount = read_amount(data, step.rule.until.covers) if step.rule.until else None
    if amount is not None and step.signed_up_to is not None and amount > exact(step.signed_up_to):
        step.passed, step.signed_up_to = tuple(key for key in step.passed if key != MAIN), None
        # A vote from past the chain's end becomes one more turn, and leaves that place open.
        step.votes = tuple(replace(v, part=v.part or turn_key(v.actor)) for v in step.votes)


def _lacks_votes(step: StepState, data: Data) -> bool:
    if step.rule.has_owners:
        return not {*map(owner_key, read_ids(data, step.rule.data_field or ""))} <= {*step.passed}
    reviews = (one.name for one in step.rule.all_of or () if one.name not in step.waived)
    return not set(map(review_key, reviews) if step.rule.all_of else [MAIN]) <= set(step.passed)


def _names(step: StepState, data: Data) -> list[Any]:
    """What this data says of who decides the step."""
    names = (one.data_field or "" for one in step.rule.named_in_data())
    return [{dump(field_or_none(data, at)) for at in fields.places(data, name)} for name in names]
