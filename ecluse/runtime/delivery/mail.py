"""The e-mail subscriber, which `ECLUSE_SMTP_URL` switches on."""

import asyncio
import logging
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import replace
from datetime import timedelta

from pydantic import AnyUrl
from sqlalchemy import Connection

from ecluse.activities.approval import worker_lookups
from ecluse.approvals import reading
from ecluse.approvals.model.events import Event
from ecluse.approvals.store import totals
from ecluse.approvals.store.tenants import Operation
from ecluse.auth import sessions
from ecluse.db.dialect import epoch, moment
from ecluse.db.idempotency import digest, once, recall
from ecluse.operations.sign_in import request_path
from ecluse.runtime.delivery import smtp
from ecluse.runtime.delivery.codes import code_loop
from ecluse.runtime.delivery.emails import OPENINGS, Email, event_emails
from ecluse.runtime.delivery.feeding import subscribe
from ecluse.runtime.services import Engine, Services

log = logging.getLogger("ecluse.worker")

_SUBSCRIBER = "ecluse:email"
# How long a mailbox that is full, or not found just now, is waited for.
_PATIENCE_SECONDS = 15 * 60
# For how long a mail's link can be used to ask for a code.
_LINK_KEPT = timedelta(days=365)


@asynccontextmanager
async def mail(services: Services) -> AsyncIterator[Engine]:
    if (url := services.settings.smtp_url) is None:
        yield Engine()
    else:
        events = await subscribe(services, _SUBSCRIBER, _Mailer(services, url).send)
        yield Engine(loops=[events, code_loop(services, url)])


def _is_worth_waiting(conn: Connection, scope: str, email: Email) -> bool:
    """A mailbox is waited for in vain once a day at most, since later mail waits too."""
    now = epoch(conn)
    given_up = digest([email.to.email, moment(now).date()])
    if recall(conn, scope, given_up, None):
        return False
    since = once(conn, scope, f"deferred/{email.id}", None, lambda: now)
    if now < since + _PATIENCE_SECONDS:
        return True
    once(conn, scope, given_up, None, lambda: True)
    return False


class _Mailer:
    def __init__(self, services: Services, url: AnyUrl) -> None:
        self._services, self._settings, self._url = services, services.settings, url

    async def send(self, event: Event) -> None:
        if event.type not in OPENINGS:
            return
        waiting: Exception | None = None
        for email in await self._emails(event):
            try:
                await self._send_once(event, email)
            except (smtp.Deferred, smtp.Refused) as error:  # The others' mail may still go.
                waiting = error
        if waiting:
            raise waiting

    async def _send_once(self, event: Event, email: Email) -> None:
        """Whichever worker tries the event again spares those whose mail is settled."""
        db, scope = self._services.db, Operation.EMAIL.scope(event.tenant)
        if await db.aread(recall, scope, email.id, None):
            return
        linked = replace(email, text=f"{email.text}\n\n{await self._link(event, email)}")
        dropped = False
        try:
            message = linked.as_message(self._settings.email_from)
            await asyncio.to_thread(smtp.send, self._url, message)
        except (smtp.Deferred, smtp.Undeliverable) as error:
            may_pass = isinstance(error, smtp.Deferred)
            if may_pass and await db.awrite(_is_worth_waiting, scope, email):
                raise
            log.warning("e-mail %s to %r is dropped: %s", email.id, email.to.id, error)
            dropped = True

        def settle(conn: Connection) -> bool:
            if dropped:
                totals.count_dropped_email(conn, event.tenant)
            return True

        await db.awrite(lambda conn: once(conn, scope, email.id, None, lambda: settle(conn)))

    async def _link(self, event: Event, email: Email) -> str:
        """It says where to go and whom the mail was for, and opens nothing."""
        addressee = sessions.Grant(frozenset(), None, event.tenant, email.to.id)
        token = await self._services.db.awrite(sessions.issue, "addressee", addressee, _LINK_KEPT)
        path = request_path(event.approval_id, token)
        return f"Open the request:\n{self._settings.url.rstrip('/')}{path}"

    async def _emails(self, event: Event) -> list[Email]:
        lookups = worker_lookups(self._services.app.directory, self._services.host)

        def write(conn: Connection) -> list[Email]:
            approval = reading.read(conn, None, event.tenant, event.approval_id, None)
            org, _ = lookups.org(conn, event.tenant)
            return event_emails(event, approval, org)

        return await lookups.run(lambda: self._services.db.aread(write))
