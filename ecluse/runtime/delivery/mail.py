"""The e-mail subscriber, which `ECLUSE_SMTP_URL` switches on."""

import asyncio
import logging
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from datetime import timedelta
from typing import TypeVar

from pydantic import AnyUrl
from sqlalchemy import Connection

from ecluse.activities.approval import worker_lookups
from ecluse.approvals.directory.calendar import Calendar
from ecluse.approvals.directory.org import Org, calendar_of
from ecluse.approvals.model.events import Event
from ecluse.approvals.rules import hiding
from ecluse.approvals.store import deferred_emails, digests, events, instances, participants, totals
from ecluse.approvals.store.tenants import Operation
from ecluse.auth import sessions
from ecluse.db.dialect import clock
from ecluse.db.idempotency import once, recall
from ecluse.operations.sign_in import request_path
from ecluse.runtime.delivery import smtp
from ecluse.runtime.delivery.codes import code_loop
from ecluse.runtime.delivery.emails import (
    Email,
    digest_email,
    event_emails,
    is_mailed,
    is_reachable,
)
from ecluse.runtime.delivery.feeding import subscribe
from ecluse.runtime.delivery.recipients import recipients, waits_for_digest
from ecluse.runtime.services import Engine, Services
from ecluse.values import Paging

log = logging.getLogger("ecluse.worker")

T = TypeVar("T")

_SUBSCRIBER = "ecluse:email"
# How long a mail that fails by its own fault, as to a full mailbox, is waited for.
_PATIENCE_SECONDS = 5 * 86_400
# While a mail waits, each try looks so many events ahead. It spares a server that refuses all.
_AHEAD = 1000
_MORE_REFUSALS = 10
# For how long a mail's link can be used to ask for a code.
_LINK_KEPT = timedelta(days=365)


@asynccontextmanager
async def mail(services: Services) -> AsyncIterator[Engine]:
    if (url := services.settings.smtp_url) is None:
        yield Engine()
    else:
        mailer = _Mailer(services, url)
        feed = await subscribe(services, _SUBSCRIBER, mailer.send)
        others = map(services.repeat, (mailer.send_deferred, mailer.send_digest))
        yield Engine(loops=[feed, *others, code_loop(services, url)])


class MailWaits(Exception):
    """The server has not taken some people's mail, which will be tried again."""


# By person, a mail that was refused and those behind it: the id of each, and that of its event.
Waiting = dict[str, list[tuple[str, int]]]


def _settle(conn: Connection, tenant: str, email_id: str) -> bool:
    """Note that a mail is sent, dropped or deferred, so that no worker takes it up anew.

    Returns False if that was noted already.
    """
    scope = Operation.EMAIL.scope(tenant)
    return not recall(conn, scope, email_id, None) and once(
        conn, scope, email_id, None, lambda: True
    )


def _defer(conn: Connection, tenant: str, person: str, email_id: str, event_id: int) -> None:
    if _settle(conn, tenant, email_id):
        deferred_emails.add(conn, tenant, person, event_id)


class _Mailer:
    def __init__(self, services: Services, url: AnyUrl) -> None:
        self._services, self._settings, self._url = services, services.settings, url

    async def send(self, event: Event) -> None:
        """Send an event's mail. If the server refuses some, send later events' too.

        Its answer often hides whose fault it is. If other mail goes just afterwards, the refused
        mail is deferred. If none does, this raises `MailWaits`.
        """
        waiting: Waiting = {}
        await self._send_around(event, waiting)
        if not waiting:
            return
        most = len(waiting) + _MORE_REFUSALS
        for later in await self._services.db.aread(events.feed, event.tenant, event.id, _AHEAD):
            if 0 < len(waiting) < most:
                await self._send_around(later, waiting)
        if waiting:
            raise MailWaits(f"the mail server has refused e-mail about event {event.id}")

    async def _send_around(self, event: Event, waiting: Waiting) -> None:
        """Send the event's mail to those who are not `waiting`, and keep `waiting` up to date."""
        db, tenant, scope = self._services.db, event.tenant, Operation.EMAIL.scope(event.tenant)
        for email in await self._emails(event) if is_mailed(event) else ():
            person, ids = email.to.id, (email.id, event.id)
            if await db.aread(recall, scope, email.id, None):
                continue
            if person in waiting:
                waiting[person].append(ids)
                continue
            if await db.aread(deferred_emails.any_for, tenant, person):
                await db.awrite(_defer, tenant, person, *ids)
                continue
            try:
                was_taken = await self._hand_over(tenant, email)
            except smtp.Deferred:
                await db.awrite(_defer, tenant, person, *ids)
            except smtp.Refused:
                waiting[person] = [ids]
            else:
                await db.awrite(_settle, tenant, email.id)
                if was_taken:
                    await self._defer_all(tenant, waiting)

    async def _defer_all(self, tenant: str, waiting: Waiting) -> None:
        while waiting:
            person, emails = waiting.popitem()
            for ids in emails:
                await self._services.db.awrite(_defer, tenant, person, *ids)

    async def send_deferred(self) -> bool:
        """Try a deferred mail again, if one is due. It goes to its person's present address."""
        db = self._services.db
        is_any_due = await db.aread(deferred_emails.any_due)
        if not (is_any_due and (due := await db.awrite(deferred_emails.claim))):
            return False
        found = await db.aread(events.feed, due.tenant, due.event_id - 1, 1)
        emails = await self._emails(found[0]) if found else []
        if email := next((one for one in emails if one.to.id == due.person), None):
            try:
                await self._hand_over(due.tenant, email)
            except (smtp.Deferred, smtp.Refused) as why:
                if due.waited < _PATIENCE_SECONDS:
                    await db.awrite(deferred_emails.put_off, due)
                    return True
                await self._drop(due.tenant, email, why)
        await db.awrite(deferred_emails.remove, due)
        return True

    async def send_digest(self) -> bool:
        """Send one that is due, if any is. Someone with nothing to decide gets none."""
        db = self._services.db
        if not (await db.aread(digests.any_due) and (due := await db.awrite(digests.claim))):
            return False

        def write(conn: Connection, org: Org) -> tuple[Email | None, Calendar]:
            person, calendar = org.person(due.person), calendar_of(due.person, org)
            inbox = participants.inbox(conn, due.tenant, due.person, Paging())
            if not (person and is_reachable(person) and inbox):
                return None, calendar
            return digest_email(due.tenant, person, inbox, org, due.due_at), calendar

        email, calendar = await self._with_org(due.tenant, write)
        now = await db.aread(clock)
        next_at = calendar.next_morning(now)
        if email and not await db.aread(recall, Operation.EMAIL.scope(due.tenant), email.id, None):
            try:
                await self._hand_over(due.tenant, email)
            except (smtp.Deferred, smtp.Refused) as why:
                if (next_at := calendar.next_morning(due.due_at)) > now:
                    return True  # It is tried again when its claim is over.
                await self._drop(due.tenant, email, why)  # The next, now due, says the same.
            await db.awrite(_settle, due.tenant, email.id)
        await db.awrite(digests.postpone, due, next_at)
        return True

    async def _hand_over(self, tenant: str, email: Email) -> bool:
        """Return whether the server took a mail, which is dropped if it never will.

        Raises `smtp.Deferred` or `smtp.Refused` if it may yet.
        """
        linked = await self._linked(tenant, email)
        try:
            message = linked.as_message(self._settings.email_from)
            await asyncio.to_thread(smtp.send, self._url, message)
        except smtp.Undeliverable as why:
            await self._drop(tenant, email, why)
            return False
        except (smtp.Deferred, smtp.Refused) as why:
            log.warning("the e-mail to %r waits: %s", email.to.id, why)
            raise
        return True

    async def _drop(self, tenant: str, email: Email, why: Exception) -> None:
        log.warning("e-mail %s to %r of %r is dropped: %s", email.id, email.to.id, tenant, why)
        await self._services.db.awrite(totals.count_dropped_email, tenant)

    async def _linked(self, tenant: str, email: Email) -> Email:
        """A link says where to go and whom the mail was for, and opens nothing."""
        addressee = sessions.Grant(frozenset(), None, tenant, email.to.id)
        token = await self._services.db.awrite(sessions.issue, "addressee", addressee, _LINK_KEPT)
        return email.with_links(lambda id: self._settings.url.rstrip("/") + request_path(id, token))

    async def _emails(self, event: Event) -> list[Email]:
        def write(conn: Connection, org: Org) -> list[Email]:
            history = events.ask_history(
                conn, event.approval_id
            )()  # First, so that it is not ahead.
            whole = instances.load(conn, event.approval_id).approval
            approval, dismissed = hiding.seen_by_all(whole, history), whole.dismissed
            people = [one for one in recipients(event, approval, org) if one not in dismissed]
            chosen = digests.next_of(conn, event.tenant, people)
            now = (one for one in people if not waits_for_digest(event, approval, one, chosen))
            return event_emails(event, approval, org, now)

        return await self._with_org(event.tenant, write)

    async def _with_org(self, tenant: str, read: Callable[[Connection, Org], T]) -> T:
        db, lookups = (
            self._services.db,
            worker_lookups(self._services.app.directory, self._services.host),
        )
        return await lookups.run(
            lambda: db.aread(lambda conn: read(conn, lookups.org(conn, tenant)[0]))
        )
