"""Pipelines with one to three approval stages, whose other stages note what they rely on."""

from decimal import Decimal

from pydantic import BaseModel, Field, field_validator

from ecluse import App, ApprovalRequest, PermanentError, Pipeline, Skip
from tests.pipelines.probe import is_open, note

STYLES = ("plain", "computed", "renamed")


class Order(BaseModel):
    tenant: str
    style: str
    amount: Decimal = Field(gt=0)
    currency: str = "EUR"
    account: str
    # The stage that fails until it is mended.
    broken: str | None = None
    # The approvals of its items: those for this very order, and those of its other items.
    approved_as: list[str] = []
    approved_beside: list[str] = []

    @field_validator("account")
    @classmethod
    def tidy(cls, account):
        return account.replace(" ", "").upper()


def size(order: Order):
    return "large" if order.amount > 1000 else "small"


def data_of(order):
    data = {"currency": order.currency, "account": order.account}
    data["sum" if order.style == "renamed" else "amount"] = order.amount
    return data | (
        {"total": 2 * order.amount, "size": size(order)} if order.style == "computed" else {}
    )


def request(order: Order):
    if order.amount < 10:
        raise Skip
    title = f"{order.amount:f}"
    return ApprovalRequest(tenant=order.tenant, initiator="ana", title=title, data=data_of(order))


def apply(order: Order, data):
    amount = data["sum" if order.style == "renamed" else "amount"]
    return order.model_copy(
        update={"amount": amount, "currency": data["currency"], "account": data["account"]}
    )


def work(name, approvals, route):
    def call(order: Order, ctx) -> Order:
        own = [one.approval_id for one in ctx.approvals.values()]
        facts = {"own": own, "needs": approvals, "route": route, "round": ctx.round}
        fails = order.broken == name and not is_open(order.tenant)
        facts |= {"key": ctx.idempotency_key, "lasts": name != "hold" and not fails}
        note(order.tenant, stage=name, order=order.model_dump(mode="json"), **facts)
        if fails:
            raise PermanentError(name)
        return order

    return call


def hear(order: Order, ctx) -> Order:
    said = ctx.approvals["ask"]
    facts = {"refused": said.approval_id, "status": said.status}
    note(order.tenant, stage="hear", order=order.model_dump(mode="json"), **facts)
    return order


def stamp(order: Order, ctx) -> Order:
    ids = [one.approval_id for one in ctx.approvals.values()]
    return order.model_copy(update={"approved_as": ids})


def first_item(_, items: list[Order]) -> Order:
    return items[0].model_copy(update={"approved_beside": items[1].approved_as})


def build(name, shape, options, approvals=0, route=None):
    """In a `shape`, a list is a map of two items, and a dictionary is a route by size.

    A tuple is a loop of two rounds, or after "if", an approval that guards the rest of it.
    """
    pipeline = Pipeline(name)
    for index, part in enumerate(shape):
        if isinstance(part, list):
            items = build("items", part, options, approvals, route).stage("stamp", stamp)
            pipeline.map(
                f"m{index}",
                items,
                over=lambda order: [order] * 2,
                merge=first_item,
                items_may_change=True,
            )
        elif isinstance(part, dict):
            routes = {key: build(key, one, options, approvals, key) for key, one in part.items()}
            pipeline.route(f"r{index}", by=size, routes=routes)
        elif isinstance(part, tuple) and part[0] == "if":
            routes = {"approved": build("if", part[1:], options, approvals + 1), "otherwise": hear}
            pipeline.approval("ask", "buy", request, **routes, **options)
        elif isinstance(part, tuple):
            body = build("body", part, options, approvals, route)
            pipeline.loop(f"l{index}", body, until=lambda _, ctx: ctx.round == 2)
        elif part == "ask":
            pipeline.approval(f"ask{index}", "buy", request, **options)
            approvals += 1
        elif part == "gate":
            pipeline.wait("gate", key=lambda order: order.tenant)
        else:
            undo = {"undo": lambda order, output: None} if part == "hold" else {}
            pipeline.stage(part, work(part, approvals, route), **undo)
    return pipeline


SHAPES = {
    "one": ["ask", "gate", "pay"],
    "replayed": ["hold", "ask", "pay", "gate", "ship"],
    "three": ["ask", "pay", "ask", "gate", "ask", "ship"],
    "parent-first": ["ask", ["hold", "ask", "gate", "pay"], "ship"],
    "items-alone": ["hold", ["ask", "pay"], "gate", "ship"],
    "items-first": [["ask"], "ask", "gate", "pay"],
    "routed": [{"small": ["ask", "gate", "pay"], "large": ["ask", "ask", "pay"]}, "ship"],
    "guarded": ["hold", ("if", "gate", "pay")],
    "looped": [("hold", "ask", "pay", "gate"), "ship"],
    "agent": [("hold", ("if", "pay", "gate"))],
    "agent-asked-first": ["ask", (("if", "pay"),)],
    "spared": [{"small": ["pay"], "large": ["hold", "ask", "pay"]}, "gate", "ship"],
}
pipelines = [
    build(f"{name}{suffix}", shape, options)
    for name, shape in SHAPES.items()
    for suffix, options in (("", {}), ("-applied", {"apply": apply}))
]
app = App(pipelines)
