"""Circuits: the ordered steps of an approval, and who decides each."""

from datetime import datetime, timedelta
from enum import StrEnum
from typing import Annotated, Any, Literal, Self

from pydantic import (
    BeforeValidator,
    Discriminator,
    Field,
    StrictInt,
    Tag,
    field_validator,
    model_validator,
)

from ecluse.approvals.model.conditions import When
from ecluse.approvals.model.data import FieldPath
from ecluse.approvals.model.reasons import Reason, because
from ecluse.approvals.model.text import Id, Label
from ecluse.errors import Invalid, checked
from ecluse.values import Name, Strict

MAX_STEPS = 50


def _has_a_unit(given: object) -> object:
    if isinstance(given, int | float):
        raise ValueError(
            "a bare number has no unit; write an ISO 8601 duration, such as P3D or PT4H"
        )
    return given


Delay = Annotated[
    timedelta, Field(gt=timedelta(0), le=timedelta(days=3650)), BeforeValidator(_has_a_unit)
]


class ApproverType(StrEnum):
    DIRECT_MANAGER = "DIRECT_MANAGER"
    DEPARTMENT_HEAD = "DEPARTMENT_HEAD"
    HR_MANAGER = "HR_MANAGER"
    ROLE = "ROLE"
    SPECIFIC_USER = "SPECIFIC_USER"


class OnRejection(StrEnum):
    STOP = "STOP"
    RETURN_TO_SUBMITTER = "RETURN_TO_SUBMITTER"
    SKIP = "SKIP"


_OPTION_OWNERS = {
    "role": ApproverType.ROLE,
    "user": ApproverType.SPECIFIC_USER,
    "user_from": ApproverType.SPECIFIC_USER,
    "level": ApproverType.DIRECT_MANAGER,
    "department_from": ApproverType.DEPARTMENT_HEAD,
}


class Approver(Strict):
    """A role or a relation, which the directory turns into people."""

    approver_type: ApproverType
    role: Id | None = None
    user: Id | None = None
    level: Annotated[StrictInt, Field(ge=1, le=20)] | None = Field(
        None, description="1, the default, is the manager; 2 is the manager's manager."
    )
    user_from: FieldPath | None = Field(None, description="The field of `data` with the person.")
    department_from: FieldPath | None = Field(
        None, description="The field of `data` with the department."
    )

    @model_validator(mode="after")
    def _names_someone(self) -> Self:
        for option, owner in _OPTION_OWNERS.items():
            if getattr(self, option) is not None and self.approver_type is not owner:
                raise ValueError(f"'{option}' goes with approver_type {owner}: remove one of them")
        if self.approver_type is ApproverType.ROLE and not self.role:
            raise ValueError("approver_type ROLE needs a 'role'")
        if self.approver_type is ApproverType.SPECIFIC_USER and (
            bool(self.user) == bool(self.user_from)
        ):
            raise ValueError("approver_type SPECIFIC_USER needs either 'user' or 'user_from'")
        return self

    @property
    def held_role(self) -> str | None:
        """The role whose holders are meant, or None if one person is."""
        return "HR_MANAGER" if self.approver_type is ApproverType.HR_MANAGER else self.role

    @property
    def data_field(self) -> str | None:
        return self.user_from or self.department_from


class Escalation(Strict):
    after: Delay
    to: Approver


Delegates = Annotated[
    Annotated[Literal["anyone", "nobody"], Tag("word")] | Annotated[Approver, Tag("approver")],
    Discriminator(lambda given: "word" if isinstance(given, str) else "approver"),
]


class Step(Approver):
    name: Annotated[Label, Field(min_length=1)]
    is_optional: bool = False
    notify_only: bool = False
    on_rejection: OnRejection = OnRejection.STOP
    fallback: Approver | None = None
    quorum: Literal["any", "all"] | Annotated[StrictInt, Field(ge=1, le=1000)] = "any"
    when: When | None = None
    due_in: Delay | None = None
    due_in_working_days: Annotated[StrictInt, Field(ge=1, le=1000)] | None = None
    remind_every: Annotated[Delay, Field(ge=timedelta(seconds=1))] | None = None
    escalate: Escalation | None = None
    delegate_to: Delegates = Field("anyone", description="Who may be a delegate or a stand-in.")

    @model_validator(mode="after")
    def _can_work(self) -> Self:
        if self.due_in and self.due_in_working_days:
            raise ValueError("give 'due_in' or 'due_in_working_days', not both")
        if self.escalate and self.due_in and self.escalate.after >= self.due_in:
            raise ValueError("'escalate.after' must be shorter than 'due_in', or it never happens")
        if self.fewest_votes > 1 and not self.held_role:
            raise ValueError(
                f"a quorum of {self.quorum} needs a role: {self.approver_type} is one person"
            )
        waits = self.due_in or self.due_in_working_days or self.remind_every or self.escalate
        if self.notify_only and (waits or not self.takes_one_vote):
            raise ValueError(
                "a notify_only step waits for nobody: "
                "remove its deadline, reminder, escalation and quorum"
            )
        return self

    def label(self, number: int) -> Reason:
        """How a sentence names it."""
        return because("step", number=number, name=self.name)

    @property
    def takes_one_vote(self) -> bool:
        return self.quorum in ("any", 1)

    @property
    def fewest_votes(self) -> int:
        return self.quorum if isinstance(self.quorum, int) else 1

    @property
    def is_required(self) -> bool:
        return not (self.is_optional or self.notify_only)

    @property
    def choices(self) -> list[Approver]:
        """Who is tried, in order."""
        return [self, self.fallback] if self.fallback else [self]

    @property
    def approvers(self) -> list[tuple[str, Approver]]:
        """Every approver that it mentions, each with the key that does."""
        found = [
            ("approver_type", self),
            ("fallback", self.fallback),
            ("escalate", self.escalate and self.escalate.to),
            ("delegate_to", self.delegate_to),
        ]
        return [(option, one) for option, one in found if isinstance(one, Approver)]

    @property
    def named_in_data(self) -> list[Approver]:
        """Those of this step's approvers that a field of the request's data names."""
        return [one for _, one in self.approvers if one.data_field]


class Circuit(Strict):
    entity_type: Id
    name: Label | None = None
    steps: Annotated[list[Step], Field(min_length=1, max_length=MAX_STEPS)]
    distinct_approvers: bool = Field(
        False, description="Whoever approved a step is not eligible for a later one."
    )
    subject_can_read: bool = Field(
        False, description="A subject who is not the initiator sees the request, and hears its end."
    )

    @field_validator("steps", mode="before")
    @classmethod
    def _name_the_faulty_step(cls, steps: Any) -> Any:
        if not isinstance(steps, list) or len(steps) > MAX_STEPS:
            return steps
        return [_checked_step(number, step) for number, step in enumerate(steps, 1)]

    def cautions(self) -> list[Reason]:
        """What is allowed, but may not be what the author meant."""
        found = [
            because("lone_fallback", step=step.label(number), quorum=step.quorum)
            for number, step in enumerate(self.steps, 1)
            if step.fewest_votes > 1 and step.fallback and not step.fallback.held_role
        ]
        if not any(
            step.is_required and not step.when and step.on_rejection is not OnRejection.SKIP
            for step in self.steps
        ):
            found.append(because("passes_unapproved"))
        return found

    def find_warnings(self) -> list[str]:
        """The `cautions`, in English."""
        return list(map(str, self.cautions()))

    def as_version(
        self, key: str, version: int, is_global: bool, at: datetime
    ) -> "PublishedCircuit":
        return PublishedCircuit(
            **{name: getattr(self, name) for name in Circuit.model_fields},
            key=key,
            version=version,
            is_global=is_global,
            published_at=at,
            warnings=self.find_warnings(),
        )


def _checked_step(number: int, step: Any) -> Step:
    try:
        return checked(Step, step)
    except Invalid as error:
        name = step.get("name") if isinstance(step, dict) else None
        label = f" ({name!r:.80})" if name else ""
        raise ValueError(f"step {number}{label}: {error}") from None


class PublishedCircuit(Circuit):
    """One version of a circuit. It never changes, apart from being retired."""

    key: str
    version: int
    is_global: bool
    published_at: datetime
    retired_at: datetime | None = None
    warnings: list[str]


class CircuitRef(Strict):
    key: Name
    version: Annotated[int, Field(ge=1, lt=2**31)] | None = None
