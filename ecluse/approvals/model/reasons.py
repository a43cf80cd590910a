"""Why something happened or was refused: stored as a code and values, and worded when read."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from ecluse.errors import EcluseError

SENTENCES = {
    # Things
    "step": "step {number} ({name})",
    "review": "the review {name}",
    "step_open": "{step} is open",
    "closed": "the approval is {status}",
    # Approvers
    "role": "role {role}",
    "manager": "{subject}'s manager",
    "higher_manager": "{subject}'s manager {level} levels up",
    "head_of": "the head of {department}",
    "head_of_own": "the head of {subject}'s department",
    "user": "user {user}",
    "no_subject": "a manager or a head, in a request that has no subject",
    "covering_manager": "a manager above {subject} whose {attribute} covers data.{field}",
    # What is true of a person
    "is_initiator": "is the initiator of this request",
    "is_subject": "is the subject of this request",
    "has_approved": "already approved {step}",
    "has_approved_through": "already approved {step} through {actor}",
    "has_arranged": "has arranged who decides this request",
    "is_eligible": "is eligible",
    "is_inactive": "is inactive",
    "is_no_assignee": "is not an assignee",
    "is_not_listed": "is not among those whom the circuit lets take it",
    "is_away": "is away, with no stand-in who can take it",
    "hands_back": "is away, and hands it straight back to {holder}",
    "has_seat": "already has a seat in it",
    "stand_in_has_seat": "is away, and whose stand-in {holder} already has a seat in it",
    "is_needed_later": "would leave {step} with too few approvers, as each approves one step",
    "limit_too_low": "has no {attribute} that covers data.{field}",
    "person": "{person} {fact}",
    # Why a step waits, is skipped or ends
    "tried": "{approver} ({people})",
    "tried_nobody": "{approver} (nobody in the directory)",
    "nobody_eligible": "nobody is eligible: {tried}",
    "too_few_eligible": "fewer than {missing} people are eligible: {tried}",
    "only_absent": "it cannot pass while these people are away: {people}",
    "one_vote_each": "it needs {missing} more people, and its seats are held by {people}",
    "fallback": "its fallback applies: {approver}",
    "condition_not_met": "its condition is not met: {conditions}",
    "no_review_applies": "the condition of none of its reviews is met",
    "in_review": "in {review}, {problem}",
    "stands_in": "{holder} stands in for {person}",
    "uses_fallback": "its fallback applies",
    "notes": "{notes}",
    "deadline_passed": "its deadline passed",
    "rejected_by": "rejected by {actor}",
    "closed_first": "the approval was {status} first",
    # Why an approval closes, or changes after that
    "step_rejected": "{actor} rejected {step}",
    "step_timed_out": "{step} timed out",
    "not_in_directory": "{person} is not in the directory",
    "message_cancelled": "its pipeline message was cancelled",
    "message_stopped": "its pipeline message is stopped",
    "message_had_ended": "its pipeline message had already ended",
    "stages_done": "these later stages were already done: {stages}",
    "stages_in_call": "these later stages were in a call, which may still take effect: {stages}",
    "redacted": "its reason was redacted",
    "by_key": "with the API key {key}",
    # Warnings about a circuit
    "lone_fallback": "{step}: its fallback is one person, "
    "who cannot make a quorum of {quorum} alone",
    "passes_unapproved": "this circuit can pass with nobody's approval: each of its steps is "
    "optional, conditional, a notification, or skipped when rejected",
    "too_few_named": "too few eligible people: tried {approvers}",
    # Refusals
    "unknown_person": "the {role} '{person}' is not in the directory",
    "inactive_person": "the {role} '{person}' is inactive in the directory",
    "unknown_id": "data.{field} names a {kind} that is not in the directory; "
    "ids are compared exactly",
    "step_missing": "'step' is missing: give the number of the open step",
    "to_missing": "'to' is missing: name the person who takes the step",
    "from_missing": "{step} has several seats: say with 'from' whose is handed over",
    "step_not_open": "step {number} is not open; {state}",
    "already_decided": "{step} was already decided by {actor}; {state}",
    "already_voted": "{actor} already approved {step}",
    "too_late": "too late: {step} timed out at {due_at}; {state}",
    "approval_closed": "the approval is already {status}",
    "own_request": "{actor} cannot decide their own request; its initiator can cancel it",
    "own_request_moved": "{actor} cannot change who decides their own request",
    "own_seat": "{actor} cannot give themselves a vote; another administrator must do that",
    "named_self": "{actor} cannot name themselves as an approver; ask the requester to amend it",
    "own_profile": "{actor} cannot change their own roles, attributes, manager or department; "
    "another administrator must do that",
    "own_request_redacted": "{actor} had a part in this request, so cannot redact it",
    "cannot_redact": "only an administrator can redact a request",
    "own_request_cancelled": "{actor} is the subject of this request, and cannot cancel it",
    "cannot_decide": "{actor} cannot decide {step}: {actor} {fact}",
    "cannot_take": "{step} cannot go to {to}, who {fact}",
    "cannot_delegate": "only an assignee or an administrator can delegate",
    "delegation_forbidden": "the circuit lets nobody but an administrator hand {step} over",
    "cannot_move_others": "only an administrator can hand over or recall another's steps",
    "cannot_recall": "only whoever delegated it or an administrator can recall {step}",
    "cannot_cancel": "only the initiator or an administrator can cancel",
    "cannot_report": "only an administrator or an auditor can read the report",
    "read_only": "{actor} is an auditor, who reads this and cannot change it; ask an administrator",
    "no_approver": "{step} would have no approver, as {problem}; "
    "correct the directory or give the step a fallback",
    "no_such_review": "{step} has no open review named {name}",
    "not_in_review": "{actor} has no seat in {review}",
    "needed_elsewhere": "{actor} must fill {review}, which has too few people without them",
    "cannot_add": "only an assignee or an administrator can add an approver",
    "too_many_added": "a step takes at most {most} added approvers",
    "cannot_comment": "only the people of a request and administrators can comment on it",
    "comment_missing": "'comment' is missing: say what you ask, answer or withdraw",
    "cannot_amend": "only the initiator can amend a request",
    "actor_missing": "a person made this request: name the person who acts",
    "data_missing": "'data' is missing: send all of the request's data, as it should now be",
    "data_unused": "only an approval or an amendment takes 'data'",
    "data_refused": "{problem}",
    "nothing_changed": "the data is the same as before; send a comment instead",
    "too_many_revisions": "its data has changed too often; cancel the request, and make a new one",
    "not_editable": "data.{field} cannot be changed in {step}",
    "not_amendable": "data.{field} is not among the fields that the circuit lets be amended",
    "no_amendments": "the circuit lets nothing be amended; cancel the request, and make a new one",
    "title_computed": "the title is made from the data, so cannot be changed by itself",
    "data_fixed": "data.{field} cannot be changed, since the stage {stage} has acted on it; "
    "make a new request instead",
    "change_unfit": "the change of data.{field} does not fit: {problem}",
    "change_fails": "the change of data.{field} makes the pipeline's code fail with {error}",
    "change_skips": "with that change of data.{field}, the pipeline would ask for no approval; "
    "make a new request instead",
    "change_moves": "data.{field} cannot be changed, since the request's {what} would change too",
    "field_computed": "data.{field} cannot be changed to that: the pipeline works it out, "
    "or would write it in another way",
    "field_removed": "data.{field} cannot be removed",
    "field_partly_shown": "data.{field} cannot be replaced, as the request shows only part of it",
    "field_taken": "data.{field} cannot be added, since the pipeline's input has such a field",
    "field_left_behind": "data.{field} would change too, but not the input's field of that name",
    "stale_data": "the data has changed, and is now at revision {revision}; "
    "read it, then send that 'revision'",
    "stale_seat": "what {actor} is asked in {step} has changed; read it, then name the 'seat'",
    "fields_hidden": "a receipt or a check of the data is only for those who see all of it",
    "not_participant": "only its participants and administrators can read an approval",
    "cannot_revoke": "only the initiator or an administrator can revoke an approval",
    "not_approved": "only what was approved can be revoked, and this is {status}",
    "already_revoked": "the approval was already revoked",
    "same_person": "{to} already has {step}: name someone else",
    "not_waiting_on": "{step} does not wait on {person}",
    "not_delegated": "{step} has no such delegation to recall",
    "own_stand_in": "{person} cannot be their own stand_in; name someone else, or nobody",
    "absence_overlaps": "{person} is already away for part of that time; remove that absence first",
    "absence_in_the_past": "'until' is in the past; check the dates",
    "stale_entry": "someone else changed this while its page was open; read it, then try again",
    "empty_period": "'until' must come after 'from'",
    "unknown_signal": "malformed signal {signal}: the signals are {signals}",
    "signal_not_object": "malformed signal {signal}: send one JSON object, "
    'such as {{"actor": "bob", "step": 1}}',
    "signal_keys": "malformed signal {signal}: correct {keys}; it takes an actor's id, "
    "and maybe a step's number, a comment, ids as 'to' and 'from', a review, a seat, a revision, "
    "a title and data",
}
# The lists that are not joined by commas.
_JOINTS = {"notes": "; ", "tried": "; ", "conditions": "; ", "approvers": " or "}


@dataclass(frozen=True, slots=True)
class Reason:
    """Why something happened or was refused. `str` words it in English.

    `values` are JSON. One of them may itself be a reason, or a list of reasons.
    Beside a `problem` in English, `faults` has what another language words it from.
    """

    code: str
    values: dict[str, Any]

    def __str__(self) -> str:
        words = {
            name: _word(name, value) for name, value in self.values.items() if name != "faults"
        }
        return SENTENCES[self.code].format_map(words)

    def as_error(
        self, kind: type[EcluseError], code: str | None = None, **details: Any
    ) -> EcluseError:
        """The refusal to raise. Its code is the reason's own, unless a broader one is given."""
        return kind(str(self), code=code or self.code, reason=_plain(self), **details)


def explained(reason: Reason | str | None) -> dict[str, Any]:
    """A view's `reason`, `reason_code` and `reason_values`."""
    if isinstance(reason, Reason):
        return {"reason": str(reason), "reason_code": reason.code, "reason_values": reason.values}
    return {"reason": reason}


def because(code: str, /, **values: Any) -> Reason:
    """A reason, with any that are among its values made plain."""
    return Reason(code, {name: _plain(value) for name, value in values.items()})


def faults_of(error: EcluseError) -> list[dict[str, Any]]:
    """Return the value `faults` of a reason whose `problem` is this error."""
    return [fault.without_input() for fault in error.faults]


def _plain(value: Any) -> Any:
    if isinstance(value, Reason):
        return {"code": value.code, "values": dict(value.values)}
    return [_plain(item) for item in value] if isinstance(value, list | tuple) else value


def _word(name: str, value: Any) -> str:
    if isinstance(value, list):
        return _JOINTS.get(name, ", ").join(_word(name, item) for item in value)
    return str(Reason(**value) if isinstance(value, Mapping) else value)
