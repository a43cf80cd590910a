"""Where an approval stands: the value that the rules take and return."""

from dataclasses import dataclass, replace
from datetime import datetime, timedelta
from enum import StrEnum

from ecluse.approvals.model.circuits import ApproverType, Step
from ecluse.approvals.model.data import Data
from ecluse.approvals.model.reasons import Reason


class WorkflowStatus(StrEnum):
    PENDING = "PENDING"
    IN_PROGRESS = "IN_PROGRESS"
    APPROVED = "APPROVED"
    REJECTED = "REJECTED"
    CANCELLED = "CANCELLED"
    RETURNED = "RETURNED"


OPEN_STATUSES = (WorkflowStatus.PENDING, WorkflowStatus.IN_PROGRESS)


class StepStatus(StrEnum):
    PENDING = "PENDING"
    APPROVED = "APPROVED"
    REJECTED = "REJECTED"
    SKIPPED = "SKIPPED"
    TIMED_OUT = "TIMED_OUT"
    NOTIFIED = "NOTIFIED"


class Basis(StrEnum):
    """How a person came by a seat."""

    APPROVER = "approver"
    FALLBACK = "fallback"
    ESCALATION = "escalation"
    ADMINISTRATOR = "administrator"
    DELEGATE = "delegate"
    STAND_IN = "stand_in"


@dataclass(frozen=True, slots=True)
class Mandate:
    """One link of a vote's authority. A delegate or a stand-in acts for the link before."""

    person: str
    basis: Basis
    approver_type: ApproverType | None = None  # what named them, if the circuit did
    role: str | None = None
    granted_by: str | None = None  # the administrator


@dataclass(frozen=True, slots=True)
class Vote:
    """One person's approval of a step."""

    actor: str
    seat: str
    at: datetime
    on_behalf_of: str | None = None
    escalated: bool = False
    authority: tuple[Mandate, ...] = ()


@dataclass(frozen=True, slots=True)
class Delegation:
    """`giver` passes on what they hold. Or an `administrator` grants the seat that `giver` owns."""

    giver: str
    to: str
    administrator: str | None = None
    whole: bool = False  # the step's other approvers no longer decide it
    in_panel: bool = True  # false for a seat that only fills a gap, or that an escalation added


@dataclass(slots=True)
class StepState:
    """The rules replace these values and never change one in place, so a copy can be shallow."""

    number: int
    rule: Step
    applies: bool = True
    status: StepStatus = StepStatus.PENDING
    reason: Reason | str | None = None  # schema 0001 stored sentences
    opened_at: datetime | None = None
    acted_by: str | None = None
    acted_at: datetime | None = None
    comment: str | None = None

    assignees: tuple[str, ...] = ()
    awaited: tuple[str, ...] = ()  # whose step it is, though they cannot decide it now
    votes: tuple[Vote, ...] = ()
    votes_needed: int = 0  # 0 until it has once had enough people
    delegations: tuple[Delegation, ...] = ()
    escalated: bool = False
    by_fallback: bool = False
    uses_fallback: bool = False

    due_at: datetime | None = None
    time_left: timedelta | None = None  # while the deadline is suspended
    remind_at: datetime | None = None
    escalate_at: datetime | None = None
    review_at: datetime | None = None  # when an absence next begins or ends

    @property
    def label(self) -> Reason:
        return self.rule.label(self.number)


@dataclass(slots=True)
class Instance:
    id: str
    tenant: str
    entity_type: str
    entity_id: str
    circuit: str
    circuit_version: int
    distinct_approvers: bool
    subject_can_read: bool
    initiator: str
    subject: str
    title: str | None
    data: Data
    created_at: datetime
    steps: list[StepState]
    status: WorkflowStatus = WorkflowStatus.PENDING
    current_step: int | None = 1
    stuck: bool = False
    closed_at: datetime | None = None
    redacted_at: datetime | None = None
    redacted_digest: str | None = None  # of the data that was removed

    def copy(self) -> "Instance":
        return replace(self, steps=[replace(step) for step in self.steps])

    @property
    def open_step(self) -> StepState | None:
        return self.steps[self.current_step - 1] if self.current_step else None

    @property
    def has_begun(self) -> bool:
        return self.steps[0].opened_at is not None or self.closed_at is not None

    @property
    def requesters(self) -> set[str]:
        return {self.initiator, self.subject}

    @property
    def hidden_from(self) -> str | None:
        """The subject, if they must not even learn that it exists, whatever their roles."""
        return None if self.subject_can_read or self.subject == self.initiator else self.subject

    @property
    def approved_by(self) -> list[str]:
        """Who approved the steps that passed, in order."""
        passed = (step for step in self.steps if step.status is StepStatus.APPROVED)
        return list(dict.fromkeys(vote.actor for step in passed for vote in step.votes))

    @property
    def next_timer(self) -> datetime | None:
        if not (step := self.open_step):
            return None
        timers = (step.due_at, step.remind_at, step.escalate_at, step.review_at)
        return min(filter(None, timers), default=None)
