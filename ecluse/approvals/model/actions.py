"""What people ask of an approval."""

from dataclasses import dataclass
from datetime import datetime
from enum import StrEnum
from typing import Annotated

from pydantic import ConfigDict, Field, StrictInt

from ecluse.approvals.model.text import Comment, Id
from ecluse.errors import Invalid, checked
from ecluse.values import Strict, parse_json, storable


class Verb(StrEnum):
    APPROVE = "approve"
    REJECT = "reject"
    DELEGATE = "delegate"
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


@dataclass(frozen=True, slots=True)
class Malformed:
    """A signal that is no action. It only goes to the audit trail."""

    id: str
    at: datetime
    reason: str


@dataclass(frozen=True, slots=True)
class Signal:
    """A Temporal signal as it came, with each argument's text."""

    id: str
    name: str
    arguments: list[str]

    def read(self, at: datetime) -> Action | Malformed:
        try:
            if self.name not in list(Verb):
                raise Invalid(f"the signals are {', '.join(Verb)}")
            given = parse_json(self.arguments[0]) if len(self.arguments) == 1 else None
            if not isinstance(given, dict):
                raise Invalid('send one JSON object, such as {"actor": "bob", "step": 1}')
            return Action(self.id, at, Verb(self.name), **dict(checked(Arguments, given)))
        except Invalid as error:
            reason = f"malformed signal {self.name!r:.50}: {error!s:.500}"
            return Malformed(self.id, at, storable(reason))
