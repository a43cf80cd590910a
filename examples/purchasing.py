"""Purchases: small ones flow straight through, and large ones wait for people.

Run it with `ecluse dev examples.purchasing:app`. `purchasing_company.py` has the circuit.
`purchasing_contract.py` adds signing limits, parallel reviews, an amendment and a hidden field.
"""

from decimal import Decimal

from pydantic import BaseModel, Field

from ecluse import App, ApprovalRequest, Context, Pipeline, Skip

from .purchasing_company import TENANT

NEEDS_APPROVAL = 1000


class Purchase(BaseModel):
    buyer: str
    what: str
    amount: Decimal = Field(gt=0)


class Payment(BaseModel):
    amount: Decimal
    approved_by: list[str]


def check(purchase: Purchase) -> Purchase:
    return purchase.model_copy(update={"what": purchase.what.strip()})


def to_request(purchase: Purchase) -> ApprovalRequest:
    if purchase.amount <= NEEDS_APPROVAL:
        raise Skip("a small purchase")
    return ApprovalRequest(
        tenant=TENANT, initiator=purchase.buyer, title=purchase.what, data=purchase
    )


def pay(purchase: Purchase, ctx: Context) -> Payment:
    approval = ctx.approvals.get("sign-off")
    return Payment(
        amount=purchase.amount, approved_by=list(approval.approved_by if approval else ())
    )


purchases = (
    Pipeline("purchasing", description="Purchases, approved by people when they are large")
    .stage("check", check)
    .approval("sign-off", circuit="purchase", request=to_request)
    .stage("pay", pay, concurrency=4)
)
app = App(pipelines=[purchases])
