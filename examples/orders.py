"""Orders from a shop: typed stages, a parallel quote, retries and an optional notification.

Run it with `ecluse dev examples.orders:app`, or in process with `python -m examples.orders`.
"""

import asyncio
from decimal import Decimal
from typing import Any

from pydantic import BaseModel, Field

from ecluse import App, Backoff, Context, PermanentError, Pipeline

PRICES = {"kettle": Decimal("39.90"), "teapot": Decimal("24.50"), "cup": Decimal("6.10")}


class Order(BaseModel):
    id: str
    item: str
    quantity: int = Field(gt=0)


class Quote(BaseModel):
    order: Order
    total: Decimal
    in_stock: bool


def validate(order: Order) -> Order:
    if order.item not in PRICES:
        raise PermanentError(f"we do not sell {order.item!r}")
    return order


async def stock(order: Order) -> bool:
    await asyncio.sleep(0.02)  # Stands for a call to the warehouse.
    return order.quantity <= 100


def price(order: Order) -> Decimal:
    return PRICES[order.item] * order.quantity


def to_quote(order: Order, found: dict[str, Any]) -> Quote:
    return Quote(order=order, total=found["price"], in_stock=found["stock"])


def publish(quote: Quote, ctx: Context) -> Quote:
    # A real broker or payment API would take this key, and so ignore a repeated call.
    ctx.state["published_as"] = ctx.idempotency_key
    return quote


def notify(quote: Quote, ctx: Context) -> Quote:
    if ctx.metadata.get("email") == "":
        raise PermanentError("the customer has no e-mail address")
    return quote


orders = (
    Pipeline("order-processing", description="Orders from the shop")
    .stage("validate", validate, concurrency=2, timeout=30, retryable=False)
    .parallel("quote", {"stock": stock, "price": price}, merge=to_quote, concurrency=4)
    .stage("publish", publish, max_attempts=5, backoff=Backoff(initial=0.2, multiplier=2))
    .stage("notify", notify, optional=True)
)
app = App(pipelines=[orders])

if __name__ == "__main__":
    result = orders.run(Order(id="A-1", item="cup", quantity=6))
    print(result.status, result.output)
