"""A circuit as the text of the editor's fields, and back."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from itertools import count, takewhile
from typing import Any, Self

from ecluse.approvals.model.circuits import ApproverType, PublishedCircuit, Step
from ecluse.approvals.model.data import write_json
from ecluse.errors import Invalid
from ecluse.values import parse_json

Fields = dict[str, str]

_TEXTS = ("name", "approver_type", "on_rejection", "due_in", "remind_every")
_NUMBERS = ("quorum", "due_in_working_days")
_FLAGS = ("is_optional", "notify_only")
# The editor hides the field that does not go with the chosen type.
_NAMED_BY = {"role": ApproverType.ROLE, "user": ApproverType.SPECIFIC_USER}
_BLANK = dict.fromkeys((*_TEXTS, *_NUMBERS, *_FLAGS, *_NAMED_BY, "more"), "")


@dataclass
class CircuitForm:
    """A step's options that have no field of their own are in its `more`, as JSON."""

    key: str = ""
    name: str = ""
    entity_type: str = ""
    distinct_approvers: bool = False
    subject_can_read: bool = False
    steps: list[Fields] = field(default_factory=lambda: [dict(_BLANK)])

    @classmethod
    def of(cls, circuit: PublishedCircuit) -> Self:
        steps = [_fields(step) for step in circuit.steps]
        distinct, can_read = circuit.distinct_approvers, circuit.subject_can_read
        return cls(circuit.key, circuit.name or "", circuit.entity_type, distinct, can_read, steps)

    @classmethod
    def typed(cls, form: Mapping[str, str]) -> Self:
        numbers = takewhile(lambda number: f"{number}.name" in form, count(1))
        steps = [{name: form.get(f"{n}.{name}", "").strip() for name in _BLANK} for n in numbers]
        key, name, entity_type = (form.get(n, "").strip() for n in ("key", "name", "entity_type"))
        distinct, can_read = "distinct_approvers" in form, "subject_can_read" in form
        return cls(key, name, entity_type, distinct, can_read, steps)

    def rearrange(self, command: str) -> None:
        """`add`, `remove 2` or `raise 2`."""
        steps = self.steps
        if command == "add":
            steps.append(dict(_BLANK))
        for index in range(len(steps)):
            if command == f"remove {index + 1}":
                del steps[index]
            elif command == f"raise {index + 1}" and index:
                steps[index - 1], steps[index] = steps[index], steps[index - 1]

    def definition(self) -> dict[str, Any]:
        return {
            "name": self.name or None,
            "entity_type": self.entity_type,
            "distinct_approvers": self.distinct_approvers,
            "subject_can_read": self.subject_can_read,
            "steps": [_step(number, fields) for number, fields in enumerate(self.steps, 1)],
        }


def json_object(text: str, what: str) -> dict[str, Any]:
    try:
        value = parse_json(text.strip() or "{}")
    except Invalid as error:
        raise Invalid(f"{what}: {error}") from None
    if not isinstance(value, dict):
        raise Invalid(f"{what}: write a JSON object, between braces")
    return value


def _fields(step: Step) -> Fields:
    options = step.model_dump(exclude_defaults=True)
    own = step.model_dump(mode="json", exclude_defaults=True, include=set(_BLANK))
    more = {name: value for name, value in options.items() if name not in own}
    texts = {name: str(value) for name, value in own.items()}
    return _BLANK | texts | {"more": write_json(more) if more else ""}


def _step(number: int, fields: Fields) -> dict[str, Any]:
    named = [name for name, kind in _NAMED_BY.items() if fields["approver_type"] == kind]
    step: dict[str, Any] = {name: fields[name] for name in (*_TEXTS, *named) if fields[name]}
    step |= {name: _number(fields[name]) for name in _NUMBERS if fields[name]}
    step |= {name: True for name in _FLAGS if fields[name]}
    return json_object(fields["more"], f"step {number}, more options") | step


def _number(text: str) -> int | str:
    """Other text goes on as it is, for the circuit's own check to judge."""
    return int(text) if text.isdecimal() and len(text) < 10 else text
