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
# Outlasts greylisting.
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
        deferred, scope = None, Operation.EMAIL.scope(event.tenant)
        for email in await self._emails(event):
            try:
                await self._send_once(event, scope, email)
            except smtp.Deferred as error:
                if await self._services.db.awrite(_is_worth_waiting, scope, email):
                    deferred = error
                else:
                    log.warning("e-mail %s to %r is given up: %s", email.id, email.to.id, error)
        if deferred:
            raise deferred

    async def _send_once(self, event: Event, scope: str, email: Email) -> None:
        """Whichever worker tries the event again spares those who have its mail."""
        db = self._services.db
        if not await db.aread(recall, scope, email.id, None):
            linked = replace(email, text=f"{email.text}\n\n{await self._link(event, email)}")
            message = linked.as_message(self._settings.email_from)
            await asyncio.to_thread(smtp.send, self._url, message)
            await db.awrite(lambda conn: once(conn, scope, email.id, None, lambda: True))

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
