"""What people ask of an approval."""

from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime
from enum import StrEnum
from typing import Annotated

from pydantic import ConfigDict, Field, StrictInt, ValidationError

from ecluse.approvals.directory.facts import Facts
from ecluse.approvals.model.reasons import Reason, because
from ecluse.approvals.model.text import Comment, Id
from ecluse.errors import Invalid
from ecluse.values import Strict, parse_json, storable


class Verb(StrEnum):
    APPROVE = "approve"
    REJECT = "reject"
    DELEGATE = "delegate"
    RECALL = "recall"
    CANCEL = "cancel"


class Arguments(Strict):
    """The same whether they come by Python, REST or a Temporal signal."""

    model_config = ConfigDict(validate_by_name=True)

    actor: Id
    step: Annotated[StrictInt, Field(ge=0, le=1_000_000)] | None = None
    comment: Comment | None = None
    to: Id | None = None
    from_: Annotated[Id | None, Field(alias="from")] = None


@dataclass(frozen=True, slots=True)
class Action:
    """An action counts from `at`, when it was received, however late it is judged."""

    id: str
    at: datetime
    verb: Verb
    actor: str | None = None  # None is the system, which can only cancel
    step: int | None = None
    comment: str | None = None
    to: str | None = None
    from_: str | None = None
    facts: Facts | None = None  # unless the directory was down, or it came as a signal


@dataclass(frozen=True, slots=True)
class Malformed:
    """A signal that is no action. It only goes to the audit trail."""

    id: str
    at: datetime
    reason: Reason | str  # schema 0001 stored sentences


@dataclass(frozen=True, slots=True)
class Signal:
    """A Temporal signal as it came, with each argument's text."""

    id: str
    name: str
    arguments: list[str]

    def read(self, at: datetime) -> Action | Malformed:
        """The action that it asks for, or why it is none."""
        name, given = storable(self.name[:50]), None
        if self.name not in list(Verb):
            signals = [verb.value for verb in Verb]
            return Malformed(self.id, at, because("unknown_signal", signal=name, signals=signals))
        with suppress(Invalid):
            given = parse_json(self.arguments[0]) if len(self.arguments) == 1 else None
        if not isinstance(given, dict):
            return Malformed(self.id, at, because("signal_not_object", signal=name))
        try:
            return Action(self.id, at, Verb(name), **dict(Arguments.model_validate(given)))
        except ValidationError as error:
            wrong = {str(fault["loc"][0]) for fault in error.errors() if fault["loc"]}
            wrong = wrong or given.keys() - {"from", *Arguments.model_fields}
            keys = [storable(key[:50]) for key in sorted(wrong)[:5]]
            return Malformed(self.id, at, because("signal_keys", signal=name, keys=keys))
