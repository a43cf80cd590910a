"""The e-mail subscriber, which `ECLUSE_SMTP_URL` switches on."""

import asyncio
import logging
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from datetime import timedelta

from pydantic import AnyUrl
from sqlalchemy import Connection

from ecluse.activities.approval import worker_lookups
from ecluse.approvals import reading
from ecluse.approvals.model.events import Event
from ecluse.auth import sessions
from ecluse.auth.keys import Scope
from ecluse.db.dialect import epoch, moment
from ecluse.db.idempotency import digest, once, recall
from ecluse.operations.sign_in import link_url, request_path
from ecluse.runtime.delivery import smtp
from ecluse.runtime.delivery.emails import OPENINGS, Letter, letters
from ecluse.runtime.delivery.feeding import subscribe
from ecluse.runtime.services import Engine, Services

log = logging.getLogger("ecluse.worker")

_SUBSCRIBER = "ecluse:email"
# Outlasts greylisting.
_PATIENCE_SECONDS = 15 * 60


@asynccontextmanager
async def mail(services: Services) -> AsyncIterator[Engine]:
    if (url := services.settings.smtp_url) is None:
        yield Engine()
    else:
        yield Engine(loops=[await subscribe(services, _SUBSCRIBER, _Mailer(services, url).send)])


def _is_worth_waiting(conn: Connection, letter: Letter) -> bool:
    """A mailbox is waited for in vain once a day at most, since later mail waits too."""
    now = epoch(conn)
    given_up = digest([letter.to.email, moment(now).date()])
    if recall(conn, _SUBSCRIBER, given_up, None):
        return False
    since = once(conn, _SUBSCRIBER, f"deferred/{letter.id}", None, lambda: now)
    if now < since + _PATIENCE_SECONDS:
        return True
    once(conn, _SUBSCRIBER, given_up, None, lambda: True)
    return False


class _Mailer:
    def __init__(self, services: Services, url: AnyUrl) -> None:
        self._services, self._settings, self._url = services, services.settings, url

    async def send(self, event: Event) -> None:
        if event.type not in OPENINGS:
            return
        deferred = None
        for letter in await self._letters(event):
            try:
                await self._send_once(event, letter)
            except smtp.Deferred as error:
                if await self._services.db.awrite(_is_worth_waiting, letter):
                    deferred = error
                else:
                    log.warning("e-mail %s to %r is given up: %s", letter.id, letter.to.id, error)
        if deferred:
            raise deferred

    async def _send_once(self, event: Event, letter: Letter) -> None:
        """Whichever worker tries the event again spares those who have its letter."""
        db = self._services.db
        if not await db.aread(recall, _SUBSCRIBER, letter.id, None):
            closing = await self._closing(event, letter)
            message = letter.as_message(event, self._settings.email_from, closing)
            await asyncio.to_thread(smtp.send, self._url, message)
            await db.awrite(lambda conn: once(conn, _SUBSCRIBER, letter.id, None, lambda: True))

    async def _letters(self, event: Event) -> list[Letter]:
        lookups = worker_lookups(self._services.app.directory, self._services.host)

        def write(conn: Connection) -> list[Letter]:
            approval = reading.read(conn, None, event.tenant, event.approval_id, None)
            return letters(event, approval, lookups.org(conn, event.tenant)[0])

        return await lookups.run(lambda: self._services.db.aread(write))

    async def _closing(self, event: Event, letter: Letter) -> str:
        base, hours = self._settings.url.rstrip("/"), self._settings.email_link_hours
        if not hours:
            return f"Open the request:\n{base}{request_path(event.approval_id)}"
        grant = sessions.Grant(frozenset({Scope.APPROVALS}), None, event.tenant, letter.to.id)
        secret = await self._services.db.awrite(
            sessions.issue, "link", grant, timedelta(hours=hours)
        )
        return (
            f"Open the request:\n{link_url(base, secret, event.approval_id)}\n\n"
            f"This link signs you in, once, within {hours:g} hours. Do not forward it."
        )
