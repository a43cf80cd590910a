"""The app that the commands are tried on, and a later version of it."""

from decimal import Decimal

from pydantic import BaseModel

from ecluse import App, PermanentError, Pipeline


class Order(BaseModel):
    id: str
    amount: Decimal
    note: str | None = None


def accept(order: Order) -> Order:
    if order.note and order.note.startswith("refuse"):
        raise PermanentError(order.note)
    return order


def pipeline(name, stage="accept", **options):
    return Pipeline(name).stage(stage, accept, **options)


_NAMES = ["orders", "mended", "steered", "failing", "purged", "stranded"]
app = App([*map(pipeline, _NAMES), pipeline("narrow", queue_size=10)])
renamed = App(
    [*(p for p in app.pipelines.values() if p.name != "stranded"), pipeline("stranded", "take")]
)
