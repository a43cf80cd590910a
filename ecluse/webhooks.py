"""What the webhooks of tenants and of pipelines share: their view, and where they may post."""

import asyncio
import base64
import secrets
import socket
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from datetime import datetime
from ipaddress import IPv4Address, IPv4Network, IPv6Address, IPv6Network, ip_address
from typing import TypeVar
from urllib.parse import urlsplit

from pydantic import BaseModel, ConfigDict, HttpUrl

from ecluse.errors import Invalid, Unavailable
from ecluse.values import Page

Networks = Sequence[IPv4Network | IPv6Network]

# For one tenant, or for one pipeline.
MAX_WEBHOOKS = 20
# As a subscriber, a webhook's name is this prefix and its id.
WEBHOOK = "webhook:"
# IPv4 addresses in disguise, which a gateway would unwrap.
_TUNNELS = [IPv6Network(prefix) for prefix in ("64:ff9b::/96", "2002::/16", "::/96")]


class BaseWebhook(BaseModel):
    """A URL that gets events. `lag` counts those that it has yet to get."""

    model_config = ConfigDict(frozen=True, defer_build=True)

    id: str
    url: str
    created_at: datetime
    lag: int = 0
    oldest_waiting_at: datetime | None = None
    failures: int = 0
    last_error: str | None = None


Listed = TypeVar("Listed", bound=BaseWebhook)


def with_urls_masked(page: Page[Listed]) -> Page[Listed]:
    """Return a page whose URLs show only their servers, since the rest often holds a token."""

    def masked(webhook: Listed) -> Listed:
        url = urlsplit(webhook.url)
        server = url.netloc.rpartition("@")[2]
        return webhook.model_copy(update={"url": f"{url.scheme}://{server}/**********"})

    return Page(items=list(map(masked, page.items)), next=page.next)


def new_secret() -> str:
    """Return a key that signs deliveries, written as Standard Webhooks has it."""
    return f"whsec_{base64.b64encode(secrets.token_bytes(32)).decode()}"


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
