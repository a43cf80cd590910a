"""What happens to an approval by itself: steps open, follow the directory and run out of time."""

from collections.abc import Iterable
from datetime import datetime

from ecluse.approvals.directory.org import Org
from ecluse.approvals.model.actions import Action, Malformed
from ecluse.approvals.model.circuits import Step
from ecluse.approvals.model.events import Event, EventType, Refusal
from ecluse.approvals.model.state import Instance, StepState, StepStatus, WorkflowStatus
from ecluse.approvals.rules.staffing import Staffing, staff


def deadline(rule: Step, org: Org, opened_at: datetime) -> datetime | None:
    if rule.due_in_working_days:
        return org.calendar.add_working_days(opened_at, rule.due_in_working_days)
    return opened_at + rule.due_in if rule.due_in else None


class Transition:
    """A copy of an approval on its way to the next state, with the events so far."""

    def __init__(self, approval: Instance, org: Org, now: datetime) -> None:
        self.approval, self.org, self.now = approval.copy(), org, now
        self.events: list[Event] = []

    def begin(self) -> None:
        approval = self.approval
        if approval.has_begun:
            return
        self.emit(EventType.STARTED, at=approval.created_at, actor=approval.initiator)
        # A start that came while the directory was down was stored without this check.
        if unknown := sorted(id for id in approval.requesters if not self.org.person(id)):
            reason = f"{unknown[0]} is not in the directory"
            self.close(WorkflowStatus.CANCELLED, approval.steps[0], reason=reason)
        else:
            self._open(1)

    def catch_up(self, moment: datetime) -> None:
        """Apply the deadline or the escalation that fell due by `moment`."""
        if not (step := self.approval.open_step):
            return
        if step.due_at and step.due_at <= moment:
            self._time_out(step)
        elif step.escalate_at and step.escalate_at <= moment:
            step.escalate_at, step.escalated = None, True
            assignees = staff(self.approval, step, self.org, self.now).assignees
            self.emit(EventType.ESCALATED, step, assignees=assignees)

    def restaff(self) -> None:
        """Give the open step to whoever is eligible now."""
        if step := self.approval.open_step:
            self._staff(step)

    def remind(self) -> None:
        step = self.approval.open_step
        if step and step.remind_at and step.rule.remind_every and step.remind_at <= self.now:
            # Reminders missed during an outage become one.
            missed = (self.now - step.remind_at) // step.rule.remind_every
            step.remind_at += (missed + 1) * step.rule.remind_every
            self.emit(EventType.REMINDER, step, assignees=step.assignees)

    def move_on(self, step: StepState, status: StepStatus, reason: str | None = None) -> None:
        """End a step, and open the next."""
        self.end(step, status, reason)
        if step.number < len(self.approval.steps):
            self._open(step.number + 1)
        else:
            self.close(WorkflowStatus.APPROVED, step, actor=step.acted_by)

    def end(self, step: StepState, status: StepStatus, reason: str | None = None) -> None:
        step.status, step.reason, step.awaited = status, reason, ()
        step.remind_at = step.escalate_at = step.review_at = step.time_left = None
        self.approval.stuck = False

    def close(
        self,
        status: WorkflowStatus,
        last: StepState,
        *,
        actor: str | None = None,
        action: Action | None = None,
        reason: str | None = None,
    ) -> None:
        approval = self.approval
        for step in approval.steps:
            if step.status is StepStatus.PENDING:
                self.end(step, StepStatus.SKIPPED, f"the approval was {status.lower()} first")
        approval.status, approval.current_step, approval.closed_at = status, None, self.now
        self.emit(EventType.CLOSED, last, actor=actor, action=action, reason=reason)

    def emit(
        self,
        type: EventType,
        step: StepState | None = None,
        *,
        action: Action | Malformed | None = None,
        at: datetime | None = None,
        actor: str | None = None,
        on_behalf_of: str | None = None,
        assignees: Iterable[str] = (),
        reason: str | None = None,
        refusal: Refusal | None = None,
    ) -> None:
        """Record an event. The one that carries `action` is that action's verdict."""
        approval, asked = self.approval, action if isinstance(action, Action) else None
        self.events.append(
            Event(
                id=0,  # numbered when it is stored
                type=type,
                at=action.at if action else at or self.now,
                tenant=approval.tenant,
                approval_id=approval.id,
                entity_type=approval.entity_type,
                entity_id=approval.entity_id,
                status=approval.status,
                step=step.number if step else asked.step if asked else None,
                actor=asked.actor if asked else actor,
                on_behalf_of=on_behalf_of,
                to=asked.to if asked else None,
                assignees=list(assignees),
                approved_by=approval.approved_by,
                comment=asked.comment if asked else None,
                reason=reason,
                refusal=refusal,
                action_id=action.id if action else None,
            )
        )

    def _open(self, number: int) -> None:
        step = self.approval.steps[number - 1]
        self.approval.current_step, step.opened_at = number, self.now
        if not step.applies:
            self._skip(step, step.reason)
            return
        if step.rule.escalate:
            step.escalate_at = self.now + step.rule.escalate.after
        self._staff(step)

    def _staff(self, step: StepState) -> None:
        staffing = staff(self.approval, step, self.org, self.now)
        step.review_at, step.awaited = staffing.review_at, staffing.awaited
        if staffing.seats and step.rule.notify_only:
            step.assignees = staffing.assignees
            self.emit(EventType.NOTIFIED, step, assignees=step.assignees)
            self.move_on(step, StepStatus.NOTIFIED)
        elif staffing.seats:
            self._assign(step, staffing)
        elif step.rule.is_required:
            self._suspend(step, staffing)
        else:
            step.assignees = ()
            self._skip(step, staffing.shortage)

    def _assign(self, step: StepState, staffing: Staffing) -> None:
        self.approval.status = WorkflowStatus.IN_PROGRESS
        self.approval.stuck = all(self._is_away(person) for person in staffing.assignees)
        if not step.assignees:
            rule, time_left = step.rule, step.time_left
            step.due_at = self.now + time_left if time_left else deadline(rule, self.org, self.now)
            step.remind_at = self.now + rule.remind_every if rule.remind_every else None
            step.time_left = step.reason = None
        # Whoever has voted is no longer an assignee, and that is no news to the others.
        before = set(step.assignees) - {vote.actor for vote in step.votes}
        step.assignees = staffing.assignees
        if set(step.assignees) != before:
            self.emit(EventType.ASSIGNED, step, assignees=step.assignees)

    def _suspend(self, step: StepState, staffing: Staffing) -> None:
        if step.due_at:
            step.time_left = step.due_at - self.now if step.due_at > self.now else None
        if step.reason is None:
            self.emit(EventType.UNASSIGNED, step, reason=staffing.shortage)
        step.assignees, step.due_at, step.remind_at = (), None, None
        step.reason, self.approval.stuck = staffing.shortage, True

    def _skip(self, step: StepState, reason: str | None) -> None:
        self.emit(EventType.SKIPPED, step, reason=reason)
        self.move_on(step, StepStatus.SKIPPED, reason)

    def _time_out(self, step: StepState) -> None:
        reason = "its deadline passed"
        self.emit(EventType.TIMED_OUT, step, assignees=step.assignees, reason=reason)
        if step.rule.is_optional:
            self.move_on(step, StepStatus.TIMED_OUT, reason)
        else:
            self.end(step, StepStatus.TIMED_OUT, reason)
            self.close(WorkflowStatus.REJECTED, step, reason=f"{step.label} timed out")

    def _is_away(self, person: str) -> bool:
        absence = self.org.absences.get(person)
        return absence is not None and absence.covers(self.now)
