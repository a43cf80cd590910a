"""The engines' reasons and refusals, with names, local times and the reader's language."""

import re
from datetime import tzinfo
from typing import Any

from ecluse.api.console.names import Names
from ecluse.approvals.model.reasons import Reason
from ecluse.errors import EcluseError
from ecluse.language import reasons
from ecluse.language.texts import N_, _, placed

# Refusals that have no reason, by their code.
_REFUSALS = {
    "calendar_in_use": N_("someone still works by this calendar; give them another first"),
    "directory_unavailable": N_("your company's directory is not answering"),
    "erased_person": N_("this person was erased, and cannot come back under the same id"),
    "external_directory": N_("people come from your own directory; change them there"),
    "failed_again": N_("this message was replayed and has failed again; read it as it is now"),
    "message_ended": N_("this message has already ended"),
    "missing_field": N_("the data has no field {field}"),
    "too_many_codes": N_("too many codes were asked for within an hour; try again later"),
    "unknown_absence": N_("this absence was already removed"),
    "unknown_approval": N_("there is no such request"),
    "unknown_calendar": N_("there is no such calendar"),
    "unknown_circuit": N_("there is no such circuit, or no such version of it"),
    "unknown_person": N_("there is no such person in the directory"),
    "unknown_pipeline": N_("there is no such pipeline"),
    "unknown_message": N_("there is no such message; it may have ended long ago"),
}
# What a model says of a field, in the words of a form.
_FAULTS = {
    "Field required|.* at least 1 (character|item)|.* valid string": N_("this is needed"),
    r".* at most (?P<most>\d+) characters": N_("write {most} characters at most"),
    ".* valid integer": N_("write a whole number"),
    r".* greater than or equal to (?P<least>\d+)": N_("it must be {least} or more"),
    r".* less than or equal to (?P<most>\d+)$": N_("it must be {most} or less"),
    ".* should match pattern": N_("use only letters, digits, dashes and underscores"),
    ".* valid date": N_("give a date"),
    "is not one e-mail address": N_("write one address, such as ana@example.com"),
    "invalid timezone": N_("choose one from the list, such as Europe/Paris"),
    "no public holidays": N_("write a country's code, such as FR or DE-BY"),
    ".* needs a 'role'": N_("name the role"),
    ".* needs either 'user'": N_("name either the person, or the field that holds them"),
    "'escalate.after' must be shorter": N_("the escalation must come before the deadline"),
    r"a quorum of \d+ needs a role": N_("only a role can give several approvals"),
    "a notify_only step": N_(
        "a step that only informs has no deadline, reminder, escalation or quorum"
    ),
    "nobody decides a notify_only": N_("a step that only informs has no chain, reviews or edits"),
    ".* is editable, so it cannot be hidden": N_("a field cannot be both hidden and editable"),
    "two of its reviews": N_("two of its reviews have the same name, or the same person"),
    ".* compares numbers": N_("only numbers can be larger or smaller"),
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
    "from": N_("From"),
    "until": N_("Until"),
    "time_zone": N_("Time zone"),
    "working_days": N_("Working days"),
    "holidays": N_("Days off"),
    "country": N_("Country"),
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
}


class Wording:
    """For one page."""

    def __init__(self, names: Names, zone: tzinfo) -> None:
        self._names, self._zone = names, zone

    async def why(self, explained: Any) -> str:
        """The reason of a step or an event. Release 0.1.0 stored only English sentences."""
        if not explained.reason_code:
            return explained.reason or ""
        return await self.reason(Reason(explained.reason_code, explained.reason_values))

    async def reason(self, reason: Reason) -> str:
        """As a clause."""
        names = {id: await self._names.of(id) for id in reasons.people_in(reason.values)}
        return reasons.worded(reason, names.__getitem__, self._zone)

    async def refusal(self, error: EcluseError) -> str:
        """Why something was refused."""
        if (reason := error.details.get("reason")) and reason["code"]:
            return await self.reason(Reason(**reason))
        return faults(error) or (
            _(_REFUSALS[error.code], **error.details) if error.code in _REFUSALS else str(error)
        )

    def field(self, name: str) -> str:
        """The label of a person's, an absence's or a calendar's field."""
        return _label(name)


def faults(error: EcluseError) -> str:
    """Each wrong field of a form, by its label. Nothing, if the refusal is of another kind."""
    lines = []
    for fault in error.details.get("errors", ()):
        problem, field = _plain_fault(fault["message"]), re.split(r"[.\[]", fault["field"])[0]
        lines.append(placed(_label(field), problem) if field else problem)
    return "; ".join(dict.fromkeys(lines))


def _label(field: str) -> str:
    return _(_FIELDS[field]) if field in _FIELDS else field


def _plain_fault(message: str) -> str:
    for pattern, plain in _FAULTS.items():
        if found := re.match(pattern, message):
            return _(plain, **found.groupdict())
    return message
