"""An approval's reasons as people read them: with names, local times and their own language."""

import re
from collections.abc import Callable, Iterator, Mapping
from datetime import datetime, tzinfo
from typing import Any

from ecluse.approvals.model.reasons import SENTENCES, Reason
from ecluse.language import faults, formats
from ecluse.language.texts import N_, _
from ecluse.values import parse_json

# In place of the sentences that name the API's keys.
PLAINER = {
    "absence_in_the_past": N_("that absence is already over; check the dates"),
    "closed_first": N_("the request was {status} first"),
    "comment_missing": N_("write a comment"),
    "condition_not_met": N_("it applies only if {conditions}"),
    "empty_period": N_("the last day cannot come before the first"),
    "from_missing": N_("{step} has several seats: say in whose place it is handed over"),
    "inactive_person": N_("{person} is inactive in the directory"),
    "own_stand_in": N_("{person} cannot stand in for themselves"),
    "stale_data": N_("the request changed while this page was open; read it again"),
    "stale_seat": N_("what you are asked changed while this page was open; read it again"),
    "to_missing": N_("name the person who takes the step"),
    "unknown_person": N_("{person} is not in the directory"),
    "user": "{user}",
}
# The values that are people's ids, and those that are words.
_PEOPLE = {"person", "actor", "to", "holder", "subject", "user", "people"}
_WORDS = {
    ("status", "approved"): N_("approved"),
    ("status", "rejected"): N_("rejected"),
    ("status", "returned"): N_("returned"),
    ("status", "cancelled"): N_("cancelled"),
    ("status", "pending"): N_("starting"),
    ("status", "in_progress"): N_("in progress"),
    ("kind", "person"): N_("person"),
    ("kind", "department"): N_("department"),
}
# A condition is stored as `FIELD OP JSON or FIELD OP JSON`.
_SINGLE = r'"(?:[^"\\]|\\.)*"|true|false|-?\d[\d.eE+-]*'
_LIST = f"(?:{_SINGLE})(?:, ?(?:{_SINGLE}))*"
_COMPARISON = re.compile(rf"(?s)(.+?) ([!<>]?=|[<>]|in) ({_SINGLE}|\[{_LIST}\])(?: or |$)")


def sentences() -> dict[str, str]:
    """Return the English sentence of each reason, by its code."""
    return SENTENCES | PLAINER


def people_in(values: Any, name: str = "") -> Iterator[str]:
    """The ids that wording a reason with these values will ask the names of."""
    if isinstance(values, Mapping):
        for key, value in values.items():
            yield from people_in(value, key)
    elif isinstance(values, list):
        for value in values:
            yield from people_in(value, name)
    elif isinstance(values, str) and name in _PEOPLE:
        yield values


def worded(reason: Reason, name_of: Callable[[str], str], zone: tzinfo) -> str:
    """Return a reason as a clause, in the current language."""

    def word(name: str, value: Any) -> str:
        if isinstance(value, Mapping):
            return worded(Reason(**value), name_of, zone)
        if isinstance(value, list):
            if name == "conditions":
                return formats.condition([*map(_comparisons, value)])
            joints = {"people": ", ", "stages": ", ", "approvers": f" {_('or')} "}
            return joints.get(name, "; ").join(word(name, item) for item in value)
        if name.endswith("_at"):
            return formats.moment(datetime.fromisoformat(value), zone)
        if known := _WORDS.get((name, str(value).lower())):
            return _(known)
        return name_of(value) if value and name in _PEOPLE else str(value)

    values = {name: word(name, value) for name, value in reason.values.items() if name != "faults"}
    if problem := faults.recorded(reason.values.get("faults", ())):
        values["problem"] = problem
    return _(sentences()[reason.code], **values)


def _comparisons(condition: str) -> list[formats.Comparison]:
    return [(field, op, parse_json(value)) for field, op, value in _COMPARISON.findall(condition)]
