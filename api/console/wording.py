"""The engines' reasons and refusals, with names, local times and the reader's language."""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime, time, timedelta, tzinfo
from typing import Any

from ecluse.api.console.names import Names
from ecluse.approvals.model.reasons import Reason
from ecluse.errors import EcluseError, Fault, Invalid, path
from ecluse.language import formats, reasons
from ecluse.language.faults import worded
from ecluse.language.texts import N_, _, placed

# Refusals that have no reason, by their code.
_REFUSALS = {
    "already_open": N_("this request was already sent"),
    "already_replaced": N_("this request was already corrected"),
    "calendar_in_use": N_("someone still works by this calendar; give them another first"),
    "directory_unavailable": N_("your company's directory is not answering"),
    "erased_person": N_("this person was erased, and cannot come back under the same id"),
    "external_directory": N_("people come from your own directory; change them there"),
    "failed_again": N_("this message was replayed and has failed again; read it as it is now"),
    "has_batches": N_("this stage takes batches, so it cannot limit calls at once for each key"),
    "holds_stages": N_("this stage holds others, so it can only limit the messages that wait"),
    "idempotency_key_reused": N_("this form was already sent; reload the page, and try again"),
    "input_not_kept": N_("this message has no kept input at that stage"),
    "inputs_not_kept": N_("this pipeline keeps no input to rerun from; it needs keep_inputs"),
    "message_is_dead_letter": N_("this message is a dead letter; replay it"),
    "message_is_item": N_("this message is an item; open its parent"),
    "no_filter": N_("give at least one filter, so that no slip can change every message"),
    "pipeline_disabled": N_("this pipeline is disabled"),
    "rerun_past_approval": N_("a rerun cannot start past an approval; choose an earlier stage"),
    "rerun_past_undo": N_("an earlier stage was undone; rerun from that one"),
    "rerun_within_stage": N_("a rerun cannot start within a map or a loop"),
    "too_many_matches": N_("too many messages match; narrow the filters, as by time"),
    "message_ended": N_("this message has already ended"),
    "replay_writes_again": N_(
        "a replay would repeat a write that was not undone; finish the work by hand, and delete "
        "this dead letter"
    ),
    "payload_acted_on": N_(
        "a stage has acted on this payload, so it cannot be edited; replay it as it is, or submit "
        "a new message"
    ),
    "payload_approved": N_(
        "an approval covers this payload, so it cannot be edited; replay it as it is, or submit "
        "a new message"
    ),
    "payload_undoing": N_(
        "an undo gets what its stage got, so this payload cannot be edited; replay it as it is"
    ),
    "queue_full": N_("too much is waiting already; try again later"),
    "schedule_in_code": N_("this schedule is in the code; change it there, or pause it"),
    "schedule_not_deployed": N_("no worker has brought this schedule yet; start one first"),
    "schedule_too_large": N_("this payload is too large for a schedule; give a reference instead"),
    "too_many_schedules": N_("this pipeline has as many schedules as it can; remove some"),
    "too_many_signals": N_("too many signals are kept already; try again later"),
    "too_many_ticks": N_("that time has too many ticks; make up a part at a time"),
    "too_many_codes": N_("too many codes were asked for within an hour; try again later"),
    "unknown_absence": N_("this absence was already removed"),
    "unknown_approval": N_("there is no such request"),
    "unknown_dead_letter": N_("this is no longer a dead letter; it was replayed or deleted"),
    "unknown_department": N_("there is no such department"),
    "unknown_circuit": N_("there is no such circuit, or no such version of it"),
    "unknown_mask": N_("leave each masked secret where it was shown, or type its value"),
    "unknown_parameter": N_("this address is wrong; follow a link instead"),
    "unknown_person": N_("there is no such person in the directory"),
    "unknown_pipeline": N_("there is no such pipeline"),
    "unknown_schedule": N_("there is no such schedule"),
    "unknown_stage": N_("there is no such stage; a deploy may have removed it"),
    "unknown_message": N_("there is no such message; it may have ended long ago"),
}
_FIELDS = {
    "id": N_("Id"),
    "name": N_("Name"),
    "email": N_("E-mail"),
    "manager": N_("Manager"),
    "department": N_("Department"),
    "head": N_("Head"),
    "roles": N_("Roles"),
    "active": N_("Active"),
    "attributes": N_("Attributes"),
    "language": N_("Language"),
    "calendar": N_("Calendar"),
    "stand_in": N_("Stand-in"),
    "from": N_("First day"),
    "from_": N_("First day"),
    "until": N_("Last day"),
    "time_zone": N_("Time zone"),
    "working_days": N_("Working days"),
    "holidays": N_("Days off"),
    "country": N_("Country"),
    "title": N_("Title"),
    "comment": N_("Comment"),
    "key": N_("Key"),
    "entity_type": N_("Entity type"),
    "version": N_("Version"),
    "steps": N_("Steps"),
    "when": N_("Conditions"),
    "quorum": N_("Approvals needed"),
    "fallback": N_("Fallback"),
    "escalate": N_("Escalation"),
    "all_of": N_("Reviews"),
    "delegate_to": N_("Delegates and stand-ins"),
    "level": N_("Levels up"),
    "field": N_("Field"),
    "value": N_("Value"),
    "role": N_("Role"),
    "user": N_("Person"),
    "user_from": N_("Or the field that names them"),
    "department_from": N_("The field that names it"),
    "until.attribute": N_("Until one's attribute"),
    "until.covers": N_("Covers the field"),
    "escalate.after": N_("Escalate after"),
    "escalate.to": N_("Escalate to"),
    "due_in": N_("Due in"),
    "due_in_working_days": N_("Due in"),
    "remind_every": N_("Remind every"),
    "hide": N_("Hidden fields"),
    "editable": N_("Editable fields"),
    "amendable": N_("Amendable fields"),
    "base": N_("The company's currency"),
    "rates": N_("Exchange rates"),
    "cron": N_("Timetable"),
    "concurrency": N_("Calls at once"),
    "queue_size": N_("Messages that may wait"),
    "rate_limit": N_("Calls a second"),
    "concurrency_per_key": N_("Calls at once for each key"),
    "rate_limit_per_key": N_("Calls a second for each key"),
    "finished": N_("Ended"),
    "stage": N_("Stage"),
    "state": N_("Waiting for"),
    "metadata": N_("Metadata"),
    "fairness_key": N_("Fairness key"),
    "has_fairness_key": N_("Has a fairness key"),
    "priority": N_("Priority"),
    "ordering_key": N_("Ordering key"),
    "debounce_key": N_("Debounce key"),
    "supersede_key": N_("Supersede key"),
    "signal_key": N_("Signal key"),
    "execution_id": N_("Execution"),
    "rerun_of": N_("Rerun of"),
    "error_type": N_("Cause"),
    "submitted_after": N_("Submitted after"),
    "submitted_before": N_("Submitted before"),
    "finished_after": N_("Ended after"),
    "finished_before": N_("Ended before"),
    "slower_than": N_("Slower than, in seconds"),
    "q": N_("Search"),
    "status": N_("Status"),
    "circuit": N_("Circuit"),
    "to": N_("To"),
    "added": N_("Person"),
    "giver": N_("In place of"),
}


class Wording:
    """Words reasons and refusals for one page, with its people's names and its time zone."""

    def __init__(self, names: Names, zone: tzinfo) -> None:
        self._names, self._zone = names, zone

    async def why(self, explained: Any) -> str:
        """The reason of a step or an event. Release 0.1.0 stored only English sentences."""
        if not explained.reason_code:
            return explained.reason or ""
        return await self.reason(Reason(explained.reason_code, explained.reason_values))

    async def reason(self, reason: Reason) -> str:
        """Return a reason as a clause, with names in place of ids."""
        names = {id: await self._names.of(id) for id in reasons.people_in(reason.values)}
        return reasons.worded(reason, names.__getitem__, self._zone)

    async def refusal(self, error: EcluseError) -> str:
        """Return why something was refused, as a clause."""
        if (reason := error.details.get("reason")) and reason["code"]:
            return await self.reason(Reason(**reason))
        if error.code in _REFUSALS:
            return _(_REFUSALS[error.code])
        return faults(error) or str(error)

    async def bound(self, person: str, moment: datetime | str, is_end: bool = False) -> str:
        """An absence's first or last day by its person's calendar, or its time if it has one."""
        moment = datetime.fromisoformat(str(moment))
        local = moment.astimezone(await self._names.zone(person) or self._zone)
        if local.time() != time():
            return formats.moment(moment, self._zone)
        return formats.day(local.date() - timedelta(days=is_end))

    def field(self, name: str) -> str:
        """The label of a person's, an absence's or a calendar's field."""
        return _label(name)


def faults(error: EcluseError) -> str:
    """Return each wrong field of a form by its label, or nothing for another kind of refusal."""
    # A value that fits no type of a union has a fault for each. The last is the one that is typed.
    by_label = {_label_of(fault): worded(fault) for fault in error.faults}
    return _("; ").join(placed(label, text) if label else text for label, text in by_label.items())


@contextmanager
def within(where: str) -> Iterator[None]:
    """Put the name of this part of a form before any refusal of what is read meanwhile."""
    try:
        yield
    except Invalid as error:
        raise Invalid(placed(where, faults(error) or str(error))) from None


def _label_of(fault: Fault) -> str:
    """Return the labels on the way to a field. That of a payload is given by its path."""
    rest, labels = list(fault.loc), list[str]()
    if rest and rest[0] not in _FIELDS:
        return path(rest)
    while rest:
        key = rest.pop(0)
        if rest and f"{key}.{rest[0]}" in _FIELDS:
            key = f"{key}.{rest.pop(0)}"
        if isinstance(key, int):
            labels.append(str(key + 1))
        elif key == "attributes":  # What follows is a name that someone chose.
            return " · ".join([_label(key), *map(str, rest[:1])])
        elif key in _FIELDS:  # Any other names a type of a union.
            labels.append(_label(key))
    return " · ".join(labels)


def _label(field: str) -> str:
    return _(_FIELDS[field]) if field in _FIELDS else field
