"""A tenant's webhooks, and the sending of one event to one of them."""

import asyncio
import socket
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from datetime import UTC, datetime
from ipaddress import IPv4Address, IPv4Network, IPv6Address, IPv6Network, ip_address
from typing import TYPE_CHECKING, Annotated

from pydantic import Field, HttpUrl
from pydantic_core import to_json

from ecluse.approvals.model.events import Event, EventType
from ecluse.approvals.model.views import View
from ecluse.errors import Invalid, Unavailable
from ecluse.values import Strict

if TYPE_CHECKING:
    import httpx

Networks = Sequence[IPv4Network | IPv6Network]

SEND_SECONDS = 15
# IPv4 addresses in disguise, which a gateway would unwrap.
_TUNNELS = [IPv6Network(prefix) for prefix in ("64:ff9b::/96", "2002::/16", "::/96")]


class Endpoint(Strict):
    url: HttpUrl
    types: Annotated[list[EventType], Field(max_length=50)] = Field(
        [], description="The events to send. All of them, if it is empty."
    )


class Webhook(View):
    """A URL that gets a tenant's events. `lag` counts those that it has yet to get."""

    id: str
    url: str
    types: list[EventType]
    created_at: datetime
    lag: int = 0
    oldest_waiting_at: datetime | None = None
    failures: int = 0
    last_error: str | None = None


class SecretWebhook(Webhook):
    """A webhook with the `secret` that signs what is posted to it."""

    secret: str


async def allowed_addresses(url: str, allowed: Networks) -> list[str]:
    """Where the URL's host is, provided that each address is public or the operator allows it."""
    host = (HttpUrl(url).host or "").strip("[]")
    # In the loop's few threads, names that never resolve would hold up everyone else's.
    thread = ThreadPoolExecutor(1)
    look_up = thread.submit(socket.getaddrinfo, host, None, type=socket.SOCK_STREAM)
    thread.shutdown(wait=False)
    try:
        found = await asyncio.wrap_future(look_up)
    except (OSError, UnicodeError):
        raise Unavailable(f"the name {host} does not resolve") from None
    addresses = list(dict.fromkeys(str(entry[4][0]) for entry in found))
    if not all(_may_reach(ip_address(address), allowed) for address in addresses):
        raise Invalid(
            f"{host} is a private address; use a public one, or have the operator "
            "add its network to ECLUSE_WEBHOOK_NETWORKS",
            code="private_address",
        )
    return addresses


def _may_reach(address: IPv4Address | IPv6Address, allowed: Networks) -> bool:
    if isinstance(address, IPv6Address) and address.ipv4_mapped:
        address = address.ipv4_mapped
    public = address.is_global and not address.is_multicast
    return any(address in network for network in allowed) or (
        public and not any(address in tunnel for tunnel in _TUNNELS)
    )


async def send(
    http: "httpx.AsyncClient", webhook: SecretWebhook, event: Event, allowed: Networks
) -> None:
    """Raises unless the receiver answers 2xx. Redirects are not followed."""
    import httpx  # Only workers send, and both are slow to import.
    import standardwebhooks

    url, id, now = httpx.URL(webhook.url), f"{webhook.id}_{event.id}", datetime.now(UTC)
    body = to_json(event).decode()
    headers = {
        "host": url.netloc.decode(),
        "content-type": "application/json",
        "webhook-id": id,
        "webhook-timestamp": str(int(now.timestamp())),
        "webhook-signature": standardwebhooks.Webhook(webhook.secret).sign(id, now, body),
    }
    async with asyncio.timeout(SEND_SECONDS):
        addresses = await allowed_addresses(webhook.url, allowed)
        for address in addresses:
            try:
                # To the address that was checked: a second look-up could give another.
                async with http.stream(
                    "POST",
                    url.copy_with(host=address),
                    content=body,
                    headers=headers,
                    extensions={"sni_hostname": url.raw_host.decode()},
                ) as response:
                    if not response.is_success:
                        raise Unavailable(f"the receiver answered {response.status_code}")
                    return
            except (httpx.ConnectError, httpx.ConnectTimeout):
                if address == addresses[-1]:
                    raise
