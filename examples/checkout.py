"""An order reserves its goods, is charged, waits for the provider's webhook, and is shipped.

If a later stage fails, the payment is refunded and the goods are released, whatever crashes.
Run it with `ecluse dev examples.checkout:app`. The webhook is one request:

    POST /pipelines/checkout/signals/paid    {"key": "A-1", "data": {"reference": "pay-1"}}
"""

import logging
import uuid
from collections.abc import Iterator
from datetime import timedelta
from decimal import Decimal

from pydantic import BaseModel, Field

from ecluse import App, Client, Context, DeadLetter, PermanentError, Pipeline

# Its lines stand for calls to the warehouse, the payment provider and the team's chat.
log = logging.getLogger(__name__)


class Order(BaseModel):
    id: str
    total: Decimal = Field(gt=0)
    country: str
    address: str


class Payment(BaseModel):
    reference: str


class PaidOrder(Order):
    payment: Payment


class Parcel(BaseModel):
    order: PaidOrder
    carrier: str


def reserve(order: Order) -> Order:
    log.info("reserved the goods of %s", order.id)
    return order


def release(order: Order, _: Order | None) -> None:
    log.info("released the goods of %s", order.id)


def charge(order: Order, ctx: Context) -> Order:
    # Given this key, a provider charges once however often the call is repeated.
    log.info("charged %s for %s as %s", order.total, order.id, ctx.idempotency_key)
    return order


def refund(order: Order, _: Order | None, ctx: Context) -> None:
    # A charge that never answered may have gone through, so it is found by its key.
    log.info("refunded %s for %s as %s", order.total, order.id, ctx.undone_key)


def with_payment(order: Order, payment: Payment) -> PaidOrder:
    return PaidOrder(**dict(order), payment=payment)


def by_post(order: PaidOrder) -> Parcel:
    return Parcel(order=order, carrier="post")


def by_courier(order: PaidOrder) -> Parcel:
    if order.address.startswith("PO Box"):
        raise PermanentError("the courier does not deliver to a PO box")
    return Parcel(order=order, carrier="courier")


def tell_the_team(letter: DeadLetter) -> None:
    log.info("order %s failed at %s: %s", letter.payload["id"], letter.stage, letter.error)


checkout = (
    Pipeline("checkout", description="Paid and shipped, or refunded", on_failure=tell_the_team)
    .stage("reserve", reserve, undo=release)
    .stage("charge", charge, undo=refund)
    .wait("paid", key=lambda order: order.id, timeout=timedelta(hours=6), merge=with_payment)
    .route("ship", by=lambda order: order.country, routes={"FR": by_post}, default=by_courier)
)
app = App(pipelines=[checkout])


def demo(client: Client) -> Iterator[str]:
    """Says what happens, a line at a time."""
    orders = client.pipeline(checkout)
    for country, address in {"FR": "3 quai de Jemmapes, Paris", "US": "PO Box 12, Reno"}.items():
        order = Order(id=uuid.uuid4().hex[:8], total=Decimal(49), country=country, address=address)
        message = orders.submit(order)
        # The provider may call before the order waits: its signal is then kept.
        orders.signal("paid", order.id, Payment(reference=f"pay-{order.id}"))
        if parcel := message.result(60).output:
            yield f"Checkout: an order for {country} was paid, and left by {parcel.carrier}."
        else:
            undos = [call.stage for call in message.state().history if call.stage.endswith(":undo")]
            yield f"Checkout: one for {country} could not ship, so {' and '.join(undos)} ran."
