"""The subscribers that every worker serves: the app's own, and tenants' webhooks."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from functools import partial
from http.cookiejar import CookieJar, DefaultCookiePolicy

import httpx

from ecluse.approvals.model.events import Event
from ecluse.approvals.model.webhooks import SEND_SECONDS, send
from ecluse.approvals.store import webhooks
from ecluse.approvals.store.subscriptions import WEBHOOK
from ecluse.errors import checked
from ecluse.runtime.delivery.feeding import Handler, delivery_loop, subscribe
from ecluse.runtime.services import Engine, Services
from ecluse.values import Name, Strict


class _Subscribers(Strict):
    # A `Name` has no colon, which keeps these apart from built-in subscribers and webhooks.
    on_event: list[Name]


@asynccontextmanager
async def subscribers(services: Services) -> AsyncIterator[Engine]:
    checked(_Subscribers, {"on_event": list(services.app.on_event)})
    loops = [
        await subscribe(services, name, partial(services.host.call, f"subscriber {name}", function))
        for name, function in services.app.on_event.items()
    ]
    tls = httpx.create_ssl_context(trust_env=False)
    tls.load_default_certs()  # Adds the system's authorities, or those in `SSL_CERT_FILE`.
    # No proxy, which would look the name up again. No kept connection, as they go by address
    # and another host's certificate was checked on them. No cookie, as tenants share this client.
    http = httpx.AsyncClient(
        verify=tls,
        trust_env=False,
        cookies=CookieJar(DefaultCookiePolicy(allowed_domains=[])),
        timeout=httpx.Timeout(SEND_SECONDS, connect=5),
        limits=httpx.Limits(max_connections=None, max_keepalive_connections=0),
    )

    async def sender(name: str, tenant: str) -> Handler:
        webhook = await services.db.aread(webhooks.get, tenant, name.removeprefix(WEBHOOK))

        async def handle(event: Event) -> None:
            if not webhook.types or event.type in webhook.types:
                await send(http, webhook, event, services.settings.webhook_networks)

        return handle

    async with http:
        yield Engine(loops=[*loops, delivery_loop(services, WEBHOOK, sender)])
