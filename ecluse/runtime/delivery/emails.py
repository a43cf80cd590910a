"""The e-mails that Écluse writes."""

import hashlib
import re
from collections.abc import Callable, Iterable, Mapping
from contextlib import suppress
from dataclasses import dataclass, replace
from datetime import UTC, datetime
from email.headerregistry import Address
from email.message import EmailMessage
from email.policy import SMTP
from email.utils import format_datetime, unquote
from uuid import uuid4

import idna

from ecluse.approvals.directory.org import Org, Person, calendar_of
from ecluse.approvals.model.events import Event, EventType
from ecluse.approvals.model.reasons import Reason
from ecluse.approvals.model.state import StepStatus, WorkflowStatus
from ecluse.approvals.model.views import Approval, InboxItem, title_of
from ecluse.auth.codes import LIFETIME_SECONDS
from ecluse.language import formats, reasons
from ecluse.language.texts import N_, _, placed, speaking
from ecluse.runtime.delivery.facts import name_of, what_is_asked
from ecluse.runtime.delivery.recipients import STUCK
from ecluse.runtime.delivery.smtp import Undeliverable
from ecluse.values import Page

# A subject's first words, and the first line. That of a closing goes by its status.
_OPENINGS: dict[str, tuple[str, str]] = {
    EventType.ASSIGNED: (N_("To approve"), N_("This request waits for your decision.")),
    EventType.REMINDER: (N_("Reminder"), N_("This request still waits for your decision.")),
    EventType.NOTIFIED: (
        N_("For your information"),
        N_("You have nothing to decide on this request."),
    ),
    EventType.COMMENTED: (N_("Comment"), N_("Someone has commented on this request.")),
    EventType.AMENDED: (
        N_("Changed"),
        N_("This request has changed, so the votes so far are void."),
    ),
    EventType.EDITED: (N_("Changed"), N_("An approver has changed your request.")),
    EventType.DELEGATED: (
        N_("Handed over"),
        N_("An administrator has given your step of this request to someone else."),
    ),
    EventType.REVOKED: (N_("Revoked"), N_("This request was approved, and that is now withdrawn.")),
    **dict.fromkeys(
        STUCK, (N_("Stuck"), N_("This request cannot go on without an administrator."))
    ),
    WorkflowStatus.APPROVED: (N_("Approved"), N_("Your request was approved.")),
    WorkflowStatus.REJECTED: (N_("Rejected"), N_("Your request was rejected.")),
    WorkflowStatus.RETURNED: (N_("Returned"), N_("Your request was returned.")),
    WorkflowStatus.CANCELLED: (N_("Cancelled"), N_("Your request was cancelled.")),
}
_FIELDS_NAMED = 10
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
    requests: tuple[tuple[str, str], ...] = ()  # after the text: what leads to each, and its id

    def with_links(self, url_of: Callable[[str], str]) -> "Email":
        """With its requests written into the text."""
        parts = (f"{words}\n{url_of(id)}" for words, id in self.requests)
        return replace(self, text="\n\n".join([self.text, *parts]), requests=())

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


def is_mailed(event: Event) -> bool:
    """Whether anyone may be written to about this event."""
    if event.type is EventType.DELEGATED:
        return bool(event.taken_from)
    return event.type in _OPENINGS or event.type is EventType.CLOSED


def event_emails(event: Event, approval: Approval, org: Org, people: Iterable[str]) -> list[Email]:
    """Return an event's mail for each of these people who can be reached, in their language."""
    readers = (person for person in map(org.person, people) if person and is_reachable(person))
    return [_event_email(event, approval, org, person) for person in readers]


def _event_email(event: Event, approval: Approval, org: Org, person: Person) -> Email:
    prefix, opening = _OPENINGS[event.status if event.type is EventType.CLOSED else event.type]
    with speaking(person.language):
        facts = {_("Request"): title_of(approval), **_facts(event, approval, org, person)}
        return Email(
            id=_id(event.approval_id, event.id, person.id),
            to=person,
            subject=placed(_(prefix), title_of(approval)),
            text=f"{_(opening)}\n\n{_lines(facts)}",
            at=event.at,
            requests=((_("Open the request:"), approval.id),),
        )


def digest_email(
    tenant: str, person: Person, inbox: Page[InboxItem], org: Org, at: datetime
) -> Email:
    """Return the mail that lists what awaits a person's decision, the most urgent first."""

    def about(item: InboxItem) -> tuple[str, str]:
        asked = what_is_asked(item, item.step_name, item.due_at, org, person)
        return _lines({_("Request"): title_of(item), **asked}), item.approval_id

    with speaking(person.language):
        count = formats.ngettext("{count} request", "{count} requests", len(inbox))
        count = _("Over {count} requests", count=len(inbox)) if inbox.next else count
        subject = placed(_("To approve"), count)
        text = _("This is your daily digest of what waits for your decision.")
        return Email(
            _id(tenant, at, person.id), person, subject, text, at, tuple(map(about, inbox))
        )


def code_email(person: Person, code: str) -> Email:
    """Return the mail with a sign-in code, which says nothing of any request."""
    with speaking(person.language):
        lines = [
            _("Your sign-in code is {code}", code=code),
            "",
            _(
                "It works for {minutes} minutes, in the browser where you asked for it.",
                minutes=LIFETIME_SECONDS // 60,
            ),
            _(
                "Give it to nobody: whoever has it can approve in your name. If you did not ask "
                "for it, someone else has opened a link that was mailed to you, and cannot go on "
                "without it."
            ),
        ]
        subject = _("Your sign-in code")
    return Email(uuid4().hex, person, subject, "\n".join(lines), datetime.now(UTC))


def is_reachable(person: Person) -> bool:
    """Whether they are active, and have an address."""
    return person.active and bool(person.email)


def _facts(event: Event, approval: Approval, org: Org, reader: Person) -> dict[str, str | None]:
    step, by = approval.steps[(event.step or 1) - 1], name_of(event.actor, org)
    if event.status is WorkflowStatus.APPROVED and event.type is EventType.CLOSED:
        # The last to act may have rejected a step that was then passed over.
        comment = step.comment if step.status is StepStatus.APPROVED else None
        names = (name_of(id, org) for id in event.approved_by)
        return {_("By"): ", ".join(filter(None, names)), _("Comment"): comment}
    if event.type is EventType.CLOSED:
        return {
            _("By"): by,
            _("Comment"): event.comment or step.comment,
            _("Reason"): _reason(event, org, reader),
        }
    if event.type is EventType.DELEGATED:
        to = name_of(event.to, org)
        return {_("Step"): step.name, _("By"): by, _("To"): to, _("Comment"): event.comment}
    if event.type in (EventType.COMMENTED, EventType.REVOKED):
        return {_("By"): by, _("Comment"): event.comment}
    if event.type in (EventType.AMENDED, EventType.EDITED):
        return {
            _("By"): by,
            _("Changed fields"): _changed(event, approval),
            _("Comment"): event.comment,
        }
    asked = what_is_asked(approval, step.name, step.due_at, org, reader)
    return {
        **asked,
        _("Changed fields"): _changed(event, approval),
        _("Reason"): _reason(event, org, reader),
    }


def _reason(event: Event, org: Org, reader: Person) -> str | None:
    if not event.reason_code:  # Release 0.1.0 stored only English sentences.
        return event.reason
    reason, zone = (
        Reason(event.reason_code, event.reason_values),
        calendar_of(reader.id, org).time_zone,
    )
    return reasons.worded(reason, lambda id: name_of(id, org) or id, zone)


def _changed(event: Event, approval: Approval) -> str:
    """The fields that the event's revision changed. A mail can be forwarded, so has no values."""
    revisions = (one for one in approval.revisions if one.number == event.revision)
    names = [change.field for one in revisions for change in one.changes]
    return ", ".join(names[:_FIELDS_NAMED] + ["…"] * (len(names) > _FIELDS_NAMED))


def _lines(facts: Mapping[str, str | None]) -> str:
    return "\n".join(
        placed(name, value).translate(_ONE_LINE) for name, value in facts.items() if value
    )


def _id(*parts: object) -> str:
    return hashlib.sha256("/".join(map(str, parts)).encode()).hexdigest()[:32]
