"""The e-mails that Écluse writes: who gets each, and in which words."""

import hashlib
import re
from contextlib import suppress
from dataclasses import dataclass
from datetime import UTC, datetime
from email.headerregistry import Address
from email.message import EmailMessage
from email.policy import SMTP
from email.utils import format_datetime, unquote
from uuid import uuid4

import idna

from ecluse.approvals.directory.org import ADMIN_ROLE, Org, Person
from ecluse.approvals.model.events import Event, EventType
from ecluse.approvals.model.state import StepStatus, WorkflowStatus
from ecluse.approvals.model.views import Approval
from ecluse.auth.codes import LIFETIME_SECONDS
from ecluse.runtime.delivery.smtp import Undeliverable

_STUCK = (EventType.UNASSIGNED, EventType.STUCK)
OPENINGS = {
    EventType.ASSIGNED: ("To approve", "This request waits for your decision."),
    EventType.REMINDER: ("Reminder", "This request still waits for your decision."),
    EventType.NOTIFIED: ("For your information", "You have nothing to decide on this request."),
    EventType.CLOSED: ("{Status}", "Your request was {status}."),
    **dict.fromkeys(_STUCK, ("Stuck", "This request cannot go on without an administrator.")),
}
# Their own lines could pass for ours, and a header holds one.
_ONE_LINE = str.maketrans(dict.fromkeys([*range(32), 0x7F, 0x85, 0x2028, 0x2029], " "))
# The directory takes odder addresses, which would crash the header parser at every try.
_ADDRESS = re.compile(r"[\w.!#$%&'*+/=^`{|}~-]+@[\w-]+(\.[\w-]+)*")


@dataclass(frozen=True, slots=True)
class Email:
    """One person's mail."""

    id: str  # The same at each try, so that a mailbox can drop a repeat.
    to: Person
    subject: str
    text: str
    at: datetime

    def as_message(self, sender: str) -> EmailMessage:
        """Raises `Undeliverable` if the address cannot be written to."""
        message = EmailMessage(SMTP.clone(cte_type="7bit"))
        message["From"], message["To"] = _sender(sender), _recipient(self.to.email or "")
        # The library would decode "=?…?=" in a title, line breaks included.
        message["Subject"] = self.subject.translate(_ONE_LINE).replace("=?", "= ?")
        message["Date"] = format_datetime(self.at)
        message["Message-ID"] = f"<{self.id}@{message['From'].addresses[0].domain}>"
        message["Auto-Submitted"] = "auto-generated"
        message.set_content(f"{self.text}\n")
        return message


def _sender(setting: str) -> Address | str:
    """All before the `<` is the name: the header's parser would end it at a comma."""
    name, bracket, address = setting.rpartition("<")
    address = _with_ascii_domain(address.rstrip(">"))
    return Address(unquote(name.strip()), addr_spec=address) if bracket else address


def _recipient(address: str) -> str:
    with suppress(idna.IDNAError):
        if _ADDRESS.fullmatch(address := _with_ascii_domain(address)):
            return address
    raise Undeliverable("the address is malformed; correct it in the directory")


def _with_ascii_domain(address: str) -> str:
    """`bücher.example` is `xn--bcher-kva.example`, which every server takes."""
    mailbox, _, domain = address.rpartition("@")
    return address if domain.isascii() else f"{mailbox}@{idna.encode(domain, uts46=True).decode()}"


def event_emails(event: Event, approval: Approval, org: Org) -> list[Email]:
    """One for each person who should hear of it."""
    title = approval.title or f"{approval.entity_type} {approval.entity_id}"
    status = event.status.lower()
    prefix, opening = (t.format(status=status, Status=status.title()) for t in OPENINGS[event.type])
    facts = {"Request": title, **_facts(event, approval, org)}
    lines = [f"{name}: {value}".translate(_ONE_LINE) for name, value in facts.items() if value]
    text = "\n".join([opening, "", *lines])
    return [
        Email(_id(event, person), person, f"{prefix}: {title}", text, event.at)
        for person in map(org.person, _recipients(event, approval, org))
        if person and is_reachable(person) and person.id != approval.hidden_from
    ]


def code_email(person: Person, code: str) -> Email:
    """It says nothing of any request."""
    text = (
        f"Your sign-in code is {code}\n\n"
        f"It works for {LIFETIME_SECONDS // 60} minutes, in the browser where you asked for it.\n"
        "Give it to nobody: whoever has it can approve in your name. If you did not ask for it, "
        "someone else has opened a link that was mailed to you, and cannot go on without it."
    )
    return Email(uuid4().hex, person, "Your sign-in code", text, datetime.now(UTC))


def is_reachable(person: Person) -> bool:
    """Whether they are active, and have an address."""
    return person.active and bool(person.email)


def _recipients(event: Event, approval: Approval, org: Org) -> list[str]:
    if event.type is EventType.CLOSED:
        return sorted(filter(None, {approval.initiator, approval.subject}))
    is_open = approval.current_step == event.step
    if event.type in _STUCK:
        # An optional step's deadline runs on, and will free it.
        is_stuck = is_open and approval.stuck and not approval.steps[(event.step or 1) - 1].due_at
        return [person.id for person in org.holders(ADMIN_ROLE)] if is_stuck else []
    if event.type is EventType.REMINDER and not is_open:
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
        "Reason": event.reason,
    }


def _id(event: Event, person: Person) -> str:
    return hashlib.sha256(f"{event.approval_id}/{event.id}/{person.id}".encode()).hexdigest()[:32]
