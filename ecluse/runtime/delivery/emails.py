"""What an approval's event is worth in e-mail: who hears of it, and in which words."""

import hashlib
import logging
import re
from dataclasses import dataclass
from email.headerregistry import Address
from email.message import EmailMessage
from email.policy import SMTP
from email.utils import format_datetime, unquote

from ecluse.approvals.directory.org import Org, Person
from ecluse.approvals.model.events import Event, EventType
from ecluse.approvals.model.state import StepStatus, WorkflowStatus
from ecluse.approvals.model.views import Approval

log = logging.getLogger("ecluse.worker")

OPENINGS = {
    EventType.ASSIGNED: ("To approve", "This request waits for your decision."),
    EventType.REMINDER: ("Reminder", "This request still waits for your decision."),
    EventType.NOTIFIED: ("For your information", "You have nothing to decide on this request."),
    EventType.CLOSED: ("{Status}", "Your request was {status}."),
}
# Their own lines could pass for ours, and a header holds one.
_ONE_LINE = str.maketrans(dict.fromkeys([*range(32), 0x7F, 0x85, 0x2028, 0x2029], " "))
# The directory takes odder addresses, which would crash the header parser at every try.
_ADDRESS = re.compile(r"[\w.!#$%&'*+/=^`{|}~-]+@[\w-]+(\.[\w-]+)*")


@dataclass(frozen=True, slots=True)
class Letter:
    id: str  # The same at each try, so that a mailbox can drop a repeat.
    to: Person
    subject: str
    text: str

    def as_message(self, event: Event, sender: str, closing: str) -> EmailMessage:
        message = EmailMessage(SMTP.clone(cte_type="7bit"))
        message["From"], message["To"] = _sender(sender), self.to.email
        # The library would decode "=?…?=" in a title, line breaks included.
        message["Subject"] = self.subject.translate(_ONE_LINE).replace("=?", "= ?")
        message["Date"] = format_datetime(event.at)
        message["Message-ID"] = f"<{self.id}@{message['From'].addresses[0].domain}>"
        message["Auto-Submitted"] = "auto-generated"
        message.set_content(f"{self.text}\n\n{closing}\n")
        return message


def _sender(setting: str) -> Address | str:
    """All before the `<` is the name: the header's parser would end it at a comma."""
    name, bracket, address = setting.rpartition("<")
    return Address(unquote(name.strip()), addr_spec=address.rstrip(">")) if bracket else setting


def letters(event: Event, approval: Approval, org: Org) -> list[Letter]:
    title = approval.title or f"{approval.entity_type} {approval.entity_id}"
    status = event.status.lower()
    prefix, opening = (t.format(status=status, Status=status.title()) for t in OPENINGS[event.type])
    facts = {"Request": title, **_facts(event, approval, org)}
    lines = [f"{name}: {value}".translate(_ONE_LINE) for name, value in facts.items() if value]
    text = "\n".join([opening, "", *lines])
    return [
        Letter(_id(event, person), person, f"{prefix}: {title}", text)
        for person in map(org.person, _recipients(event, approval))
        if person and person.active and _is_reachable(person)
    ]


def _is_reachable(person: Person) -> bool:
    if person.email and not _ADDRESS.fullmatch(person.email):
        log.warning("%r gets no e-mail: correct their address in the directory", person.id)
        return False
    return person.email is not None


def _recipients(event: Event, approval: Approval) -> list[str]:
    if event.type is EventType.CLOSED:
        return sorted({approval.initiator, approval.subject})
    if event.type is EventType.REMINDER and approval.current_step != event.step:
        return []
    told: list[str] = []
    if event.type is EventType.ASSIGNED:  # When someone joins a step, the others know already.
        for earlier in approval.history:
            staffs = earlier.type in (EventType.ASSIGNED, EventType.UNASSIGNED)
            if staffs and earlier.step == event.step and earlier.id < event.id:
                told = earlier.assignees
    return sorted(set(event.assignees) - set(told))


def _facts(event: Event, approval: Approval, org: Org) -> dict[str, str | None]:
    def name(id: str | None) -> str | None:
        person = org.person(id) if id else None
        return (person.name if person else None) or id

    step = approval.steps[(event.step or 1) - 1]
    if event.status is WorkflowStatus.APPROVED and event.type is EventType.CLOSED:
        # The last to act may have rejected a step that was then passed over.
        comment = step.comment if step.status is StepStatus.APPROVED else None
        return {"By": ", ".join(filter(None, map(name, event.approved_by))), "Comment": comment}
    if event.type is EventType.CLOSED:
        comment = event.comment or step.comment
        return {"By": name(event.actor), "Comment": comment, "Reason": event.reason}
    due = step.due_at and step.due_at.astimezone(org.calendar.time_zone)
    return {
        "From": name(approval.initiator),
        "Step": step.name,
        "Due": f"{due:%A %d %B %Y, %H:%M %Z}" if due else None,
    }


def _id(event: Event, person: Person) -> str:
    return hashlib.sha256(f"{event.approval_id}/{event.id}/{person.id}".encode()).hexdigest()[:32]
