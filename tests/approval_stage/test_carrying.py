"""Changes of a request's data reach the stage's input, by the rules that a worker applies."""

import asyncio
import itertools
import re
from dataclasses import dataclass
from datetime import date, datetime
from decimal import Decimal
from typing import Annotated

import pytest
from pydantic import (
    AfterValidator,
    AliasChoices,
    AliasPath,
    BaseModel,
    Field,
    SecretStr,
    computed_field,
    field_validator,
)

from ecluse import ApprovalRequest, Conflict, Invalid, Pipeline, Skip, testing
from ecluse.approval_stage.carrying import StageCode, carry
from ecluse.pipelines.running.attempt import Attempt
from ecluse.pipelines.running.message import Message
from ecluse.testing import Amend, Edit, Revoke
from tests.servers import ROOT


class Line(BaseModel):
    price: Decimal = Field(gt=0)
    quantity: int = 1


class Order(BaseModel):
    buyer: str = "ana"
    amount: Decimal = Field(gt=0)
    currency: str = "EUR"
    account: str = "FR76"
    due: date = date(2030, 1, 31)
    lines: list[Line] = []

    @field_validator("account")
    @classmethod
    def tidy(cls, account):
        if "?" in account:
            raise ValueError(f"{account} is no account")
        return account.replace(" ", "").upper()


def asking(data, title=None):
    def request(order: Order):
        if order.amount < 10:
            raise Skip
        return ApprovalRequest(
            tenant="acme", initiator=order.buyer, data=data(order), title=title and title(order)
        )

    return request


whole = asking(lambda order: order, lambda order: f"{order.amount} {order.currency}")


def pay(order: Order, ctx) -> Order:
    return order


def paying(request=whole, pay=pay, **options):
    return Pipeline("orders").approval("ok", "buy", request, **options).stage("pay", pay)


def play(pipeline, payload, *acts):
    return testing.run(pipeline, payload, approvals={"ok": [*acts, "APPROVED"]})


def test_a_default_and_a_normalised_field_are_paid_as_they_were_approved():
    changes = {"currency": "USD", "account": "DE89", "amount": Decimal("90.10")}
    result = play(paying(), {"amount": 900, "account": "fr 76"}, Edit(changes))
    assert result.output == Order(**changes)
    assert result.requests["ok"].title == "90.10 USD"
    assert result.context.approvals["ok"].data["account"] == "DE89"


def test_a_default_that_changes_with_time_goes_on_as_it_was_approved():
    class Numbered(BaseModel):
        number: int = Field(default_factory=itertools.count().__next__)

    def request(given: Numbered):
        return ApprovalRequest(tenant="acme", data=given)

    def pay(given: Numbered) -> int:
        return given.number

    result = play(paying(request, pay), {})
    assert result.output == result.context.approvals["ok"].data["number"]


def with_total(order):
    total = sum(line.price * line.quantity for line in order.lines)
    return {"lines": order.lines, "total": total, "above_band": total > 1000}


@pytest.mark.parametrize("change", [{"total": 90}, {"above_band": False}])
def test_a_computed_field_cannot_be_changed(change):
    order = {"amount": 10, "lines": [{"price": 900_000}]}
    with pytest.raises(Invalid, match=f"data.{next(iter(change))} cannot be changed"):
        play(paying(asking(with_total)), order, Edit(change))


def test_computed_fields_follow_the_fields_that_they_come_from():
    lines = [{"price": 900}, {"price": 50, "quantity": 4}]
    order = {"amount": 10, "lines": [{"price": 900}]}
    result = play(paying(asking(with_total)), order, Edit({"lines": lines}))
    data = result.context.approvals["ok"].data
    assert (data["total"], data["above_band"]) == (1100, True)
    assert result.output.lines == [Line(**line) for line in lines]


def test_a_computed_field_may_be_sent_as_it_will_come_out():
    order, change = {"amount": 10, "lines": [{"price": 9}]}, {"lines": [{"price": 5}], "total": 5}
    pipeline = paying(asking(lambda o: with_total(o) | {"lines": [{"price": o.lines[0].price}]}))
    assert play(pipeline, order, Edit(change)).output.lines == [Line(price=5)]


@pytest.mark.parametrize(
    ("change", "words"),
    [
        ({"amount": -5}, "data.amount does not fit: input.amount: Input should be greater than 0"),
        ({"due": "31/02"}, "data.due does not fit"),
        ({"account": "DE?89"}, "input.account: … is no account"),
        ({"account": "de 89"}, "data.account cannot be changed to that"),
        ({"amount": 5}, "data.amount, the pipeline would ask for no approval"),
        ({"buyer": "eve"}, "data.buyer cannot be changed, since the request's initiator"),
        ({"lines": [{"quantity": 2}]}, r"input.lines\[0\].price: Field required"),
        ({"bank.iban": "x"}, "data.bank.iban cannot be added"),
    ],
)
def test_a_change_that_cannot_be_carried_is_refused_by_name(change, words):
    with pytest.raises(Invalid, match=words):
        play(paying(), {"amount": 900}, Edit(change))


def test_a_field_cannot_be_dropped():
    with pytest.raises(Invalid, match=r"data\.currency cannot be removed"):
        play(paying(), {"amount": 900}, Amend(Order(amount=900).model_dump(exclude={"currency"})))


def test_a_new_field_stays_in_the_data_unless_the_input_has_one_of_that_name():
    pipeline = paying(asking(lambda order: {"amount": order.amount}), lambda order: order)
    order = {"amount": "900", "ledger": "6064"}
    result = play(pipeline, order, Edit({"note": "urgent"}), Edit({"amount": 80}))
    assert result.context.approvals["ok"].data == {"amount": 80, "note": "urgent"}
    assert "note" not in result.output
    for taken in ("currency", "ledger"):
        with pytest.raises(Invalid, match=f"data.{taken} cannot be added"):
            play(pipeline, order, Edit({taken: "x"}))


def test_a_list_that_is_shown_in_part_cannot_be_replaced():
    pipeline = paying(asking(lambda o: {"lines": [{"price": line.price} for line in o.lines]}))
    order = {"amount": 10, "lines": [{"price": 5, "quantity": 3}, {"price": 7}]}
    changed = play(pipeline, order, Edit({"lines": [{"price": 6}, {"price": 7}]})).output
    assert changed.lines == [Line(price=6, quantity=3), Line(price=7)]
    with pytest.raises(Invalid, match=r"data\.lines cannot be replaced"):
        play(pipeline, order, Edit({"lines": [{"price": 5}]}))


def test_a_list_of_which_only_some_items_are_shown_cannot_change():
    pipeline = paying(asking(lambda order: {"lines": order.lines[1:], "due": order.due}))
    order = {"amount": 10, "lines": [{"price": 5}, {"price": 7}]}
    assert len(play(pipeline, order, Edit({"due": "2030-02-01"})).output.lines) == 2
    with pytest.raises(Invalid, match=r"data\.lines cannot be replaced"):
        play(pipeline, order, Edit({"lines": []}))


renamed = asking(lambda order: {"sum": order.amount})


async def in_place(order, data):
    order.amount = data["sum"]
    return order


@pytest.mark.parametrize(
    "apply",
    [
        lambda order, data: order.model_copy(update={"amount": data["sum"] + Decimal(0)}),
        lambda order, data: {"amount": data["sum"]},
        in_place,
    ],
)
def test_apply_says_where_a_renamed_field_goes(apply):
    pipeline = paying(renamed, apply=apply)
    assert play(pipeline, {"amount": 900}, Amend({"sum": 90.1})).output.amount == Decimal("90.1")
    with pytest.raises(Invalid, match=r"data\.sum does not fit"):
        play(pipeline, {"amount": 900}, Amend({"sum": -1}))


@pytest.mark.parametrize(
    ("apply", "words"),
    [
        (None, "data.sum cannot be changed to that"),
        (lambda order, data: order, "data.sum cannot be changed to that"),
        (lambda order, data: None, "must return the changed input"),
        (lambda order, data: data["typo"], "data.sum makes the pipeline's code fail with KeyError"),
    ],
)
def test_a_renamed_field_is_refused_unless_apply_carries_it(apply, words):
    with pytest.raises(Invalid, match=words):
        play(paying(renamed, apply=apply), {"amount": 900}, Amend({"sum": 90}))


def test_fields_that_the_request_does_not_know_go_on_with_aliases_and_secrets():
    class Part(BaseModel):
        account_no: str = Field(alias="accountNo")
        token: SecretStr

    def request(part: Part):
        return ApprovalRequest(tenant="acme", data={"account_no": part.account_no})

    payload = {"accountNo": "A", "token": "s3cret", "more": {"kept": [1]}}
    result = play(paying(request, lambda whole: whole), payload, Amend({"account_no": "B"}))
    assert result.output == payload | {"accountNo": "B"}


def test_an_untyped_request_is_checked_by_the_stages_on_either_side():
    @dataclass
    class Days:
        days: int

    def request(given):
        return ApprovalRequest(tenant="acme", data=given)

    def typed(given: Days) -> Days:
        return given

    before = Pipeline("leave").stage("check", typed).approval("ok", "leave", request)
    for pipeline in (before, paying(request, typed)):
        assert play(pipeline, {"days": 3}, Amend({"days": Decimal(15)})).output == Days(15)
        with pytest.raises(Invalid, match=r"data\.days does not fit"):
            play(pipeline, {"days": 3}, Amend({"days": "many"}))


def test_what_the_request_keeps_in_the_state_follows_the_change():
    def request(order: Order, ctx):
        ctx.state["amount"] = int(order.amount)
        return whole(order)

    result = play(paying(request), {"amount": 900}, Edit({"amount": 90}))
    assert result.context.state == {"amount": 90}


class Capped(BaseModel):
    amount: Decimal = Field(alias="Amount")
    count: int = 1

    @field_validator("amount")
    @classmethod
    def cap(cls, amount):
        return min(amount, Decimal(100))

    @computed_field
    def total(self) -> Decimal:
        return self.amount * self.count


@pytest.mark.parametrize(
    ("payload", "acts", "paid"),
    [
        ({"Amount": 90}, [], {"Amount": 90, "count": 1}),
        ({"Amount": 900_000}, [], {"Amount": 100, "count": 1}),
        ({"Amount": 90, "amount": 900_000}, [], {"Amount": 90, "amount": 90, "count": 1}),
        ({"Amount": 90, "total": 900_000}, [], {"Amount": 90, "total": 90, "count": 1}),
        (
            {"Amount": 90, "total": 90},
            [Edit({"count": 2})],
            {"Amount": 90, "total": 180, "count": 2},
        ),
    ],
)
def test_a_stage_with_no_type_gets_the_input_as_it_was_validated(payload, acts, paid):
    def request(given: Capped):
        return ApprovalRequest(tenant="acme", data=given)

    assert play(paying(request, lambda given: given), payload, *acts).output == paid


@pytest.mark.parametrize("alias", ["Amount", AliasPath("Amount"), AliasChoices("Sum", "Amount")])
def test_the_approved_value_goes_on_under_an_alias_of_any_form(alias):
    class Aliased(Capped):
        amount: Decimal = Field(validation_alias=alias)

    def request(given: Aliased):
        return ApprovalRequest(tenant="acme", data=given)

    pipeline = paying(request, lambda given: given)
    assert play(pipeline, {"Amount": 900_000}).output == {"Amount": 100, "count": 1}
    assert play(pipeline, {"Amount": 90}, Edit({"amount": 9})).output == {"Amount": 9, "count": 1}


@pytest.mark.parametrize(("acts", "paid"), [([], 100), ([Edit({"amount": 9})], 9)])
def test_the_approved_value_goes_on_under_a_nested_alias(acts, paid):
    class Nested(Capped):
        amount: Decimal = Field(validation_alias=AliasPath("bill", "sums", -1))

    def request(given: Nested):
        return ApprovalRequest(tenant="acme", data=given)

    payload = {"bill": {"sums": [1, 900_000], "ref": "A"}}
    output = play(paying(request, lambda given: given), payload, *acts).output
    assert output["bill"] == {"sums": [1, paid], "ref": "A"}


def test_a_total_that_the_input_stores_cannot_fall_behind_the_one_that_is_shown():
    pipeline = paying(asking(lambda o: {"lines": o.lines, "amount": with_total(o)["total"]}))
    order, lines = {"amount": 900_000, "lines": [{"price": 900_000}]}, [Line(price=900)]
    with pytest.raises(Invalid, match=r"data\.amount would change too, but not the input's"):
        play(pipeline, order, Edit({"lines": lines}))
    assert play(pipeline, order, Edit({"lines": lines, "amount": 900})).output.amount == 900


def test_lines_that_are_shown_in_part_cannot_change_places():
    def request(run):
        lines = [{"payee": line["payee"], "amount": line["amount"]} for line in run["lines"]]
        return ApprovalRequest(tenant="acme", data={"lines": lines})

    a, b = {"payee": "a", "amount": 1}, {"payee": "b", "amount": 900}
    pipeline = paying(request, lambda run: run["lines"])
    run = {"lines": [a | {"iban": "A"}, b | {"iban": "B"}]}
    with pytest.raises(Invalid, match=r"data\.lines cannot be replaced"):
        play(pipeline, run, Amend({"lines": [b, a]}))
    paid = play(pipeline, run, Amend({"lines": [a, b | {"amount": 90}]})).output
    assert paid[1] == {"payee": "b", "amount": 90, "iban": "B"}


def test_lines_that_a_validator_sorts_keep_the_fields_that_it_does_not_know():
    class Sorted(BaseModel):
        lines: Annotated[list[Line], AfterValidator(lambda all: sorted(all, key=lambda o: o.price))]

    def request(given: Sorted):
        return ApprovalRequest(tenant="acme", data=given)

    lines = [{"price": 9, "iban": "B"}, {"price": 1, "iban": "A"}]
    paid = play(paying(request, lambda given: given["lines"]), {"lines": lines}).output
    assert [(line["price"], line["iban"]) for line in paid] == [(1, "A"), (9, "B")]


def test_a_new_key_of_a_mapping_reaches_the_input():
    class Split(BaseModel):
        shares: dict[str, Decimal]

    def request(split: Split):
        return ApprovalRequest(tenant="acme", data=split)

    def pay(split: Split) -> Split:
        return split

    result = play(
        paying(request, pay), {"shares": {"a": 100}}, Edit({"shares": {"a": 50, "b": 50}})
    )
    assert result.output.shares == {"a": 50, "b": 50}
    with pytest.raises(Invalid, match=r"data\.shares\.b does not fit"):
        play(paying(request, pay), {"shares": {"a": 100}}, Edit({"shares": {"b": "half"}}))


def test_a_field_that_only_a_later_stage_knows_cannot_be_added():
    def request(given):
        return ApprovalRequest(tenant="acme", data=given)

    pipeline = Pipeline("p").approval("ok", "buy", request).delay("cool", 60).stage("pay", pay)
    with pytest.raises(Invalid, match=r"data\.currency cannot be added"):
        play(pipeline, {"amount": 900}, Edit({"currency": "JPY"}))


def test_a_time_may_be_written_in_any_form():
    class Meeting(BaseModel):
        at: datetime

    def request(meeting: Meeting):
        return ApprovalRequest(tenant="acme", data=meeting)

    pipeline, change = paying(request, lambda given: given), Edit({"at": "2030-02-02T10:00+00:00"})
    assert play(pipeline, {"at": "2030-01-01T09:00Z"}, change).output == {
        "at": "2030-02-02T10:00:00Z"
    }


def each(order: Order):
    return [order]


def first(_, orders: list[Order]) -> Order:
    return orders[0]


def size(order: Order):
    return "large" if order.amount > 1000 else "small"


def approved(name="ok"):
    return Pipeline("inner").approval(name, "buy", whole)


def skipping(order: Order):
    raise Skip


@pytest.mark.parametrize(
    ("pipeline", "stage", "earlier"),
    [
        (approved("one").approval("ok", "buy", whole), "ok", "one"),
        (Pipeline("p").approval("one", "buy", skipping).approval("ok", "buy", whole), "ok", "one"),
        (approved("one").map("m", approved(), over=each), "m.ok", "one"),
        (
            Pipeline("p").map("m", approved(), over=each, merge=first).approval("ok", "b", whole),
            "ok",
            "m.ok",
        ),
        (
            Pipeline("p").route("r", by=size, routes={"small": pay}).approval("ok", "buy", whole),
            "ok",
            "r",
        ),
        (
            Pipeline("p").route(
                "r",
                by=size,
                routes={"small": Pipeline("i").stage("a", pay).approval("ok", "b", whole)},
            ),
            "r.small.ok",
            "r",
        ),
    ],
)
def test_data_cannot_change_once_an_earlier_stage_has_chosen_on_it(pipeline, stage, earlier):
    decisions = {one.name: "APPROVED" for one in pipeline.stages if one.circuit}
    assert testing.run(pipeline, {"amount": 100}, approvals=decisions).is_success
    decisions[stage] = [Edit({"amount": 200}), "APPROVED"]
    with pytest.raises(
        Conflict, match=f"data.amount cannot be changed, since the stage {earlier} "
    ):
        testing.run(pipeline, {"amount": 100}, approvals=decisions)


def test_an_approval_that_opens_a_route_takes_a_change_that_stays_on_it():
    pipeline = Pipeline("p").route("r", by=size, routes={"small": approved(), "large": approved()})

    def amended(amount):
        decisions = {"r.small.ok": [Edit({"amount": amount}), "APPROVED"]}
        return testing.run(pipeline, {"amount": 100}, approvals=decisions)

    assert amended(900).output.amount == 900
    with pytest.raises(Conflict, match="since the stage r has acted on it"):
        amended(900_000)


def tiers(*labels):
    def by(order: Order):
        return labels[-1] if order.amount > 1000 and len(labels) > 1 else "usual"

    routes = {label: approved() for label in labels}
    return Pipeline("p").route("r", by=by, routes=routes, default=approved())


@pytest.mark.parametrize(
    ("planned", "deployed"),
    [(["abroad"], ["abroad", "large"]), (["abroad", "large"], ["abroad"])],
    ids=["added", "removed"],
)
def test_a_change_cannot_stay_on_a_route_by_a_deploy_of_other_approvals(planned, deployed):
    async def call(stage, message):
        return Attempt(stage).run([Attempt(stage).call_of(message)])[0]

    message = Message(stage="r.default.ok", values={"payload": '{"amount": 100}'})
    code, plan = StageCode(tiers(*deployed).find, call, None), tiers(*planned).plan
    sent = Order(amount=100).model_dump(mode="json") | {"amount": 900_000}
    with pytest.raises(Conflict, match="since the stage r has acted on it"):
        asyncio.run(carry(code, plan, message, None, sent))


def test_an_item_goes_on_as_it_was_approved():
    pipeline = Pipeline("p").map("m", approved(), over=each, merge=first, items_may_change=True)
    decisions = {"m.ok": lambda request: [Edit({"amount": request.data.amount / 2}), "APPROVED"]}
    assert testing.run(pipeline, {"amount": 100}, approvals=decisions).output.amount == 50


def nothing(order, output):
    pass


@pytest.mark.parametrize(
    ("decision", "steps", "undone"),
    [
        (Revoke(), ["hold", "ok"], ["hold"]),
        (["APPROVED", Revoke(before="m")], ["hold", "ok"], ["hold"]),
        (Revoke(before="m.ship"), ["hold", "ok", "m"], ["m.charge", "hold"]),
        (Revoke(before="close"), ["hold", "ok", "m"], ["m.charge", "hold"]),
    ],
)
def test_a_revocation_undoes_the_message_and_its_items(decision, steps, undone):
    items = Pipeline("i").stage("charge", pay, undo=nothing).stage("ship", pay)
    pipeline = Pipeline("p").stage("hold", pay, undo=nothing).approval("ok", "buy", whole)
    pipeline.map("m", items, over=each, merge=first).stage("close", pay)
    result = testing.run(pipeline, {"amount": 100}, approvals={"ok": decision})
    assert (result.status, [s.name for s in result.steps], result.undone) == (
        "REJECTED",
        steps,
        undone,
    )


@pytest.mark.parametrize(
    ("decision", "words"),
    [
        (Revoke(before="pya"), "did you mean 'pay'"),
        (["APPROVED", Edit({"amount": 20})], "nothing can follow 'APPROVED'"),
    ],
)
def test_a_decision_that_could_not_happen_is_refused(decision, words):
    with pytest.raises(Invalid, match=words):
        testing.run(paying(), {"amount": 100}, approvals={"ok": decision})


def test_apply_is_checked_when_it_is_declared():
    with pytest.raises(
        Invalid, match="the `apply` of stage 'ok': must take the input and the data"
    ):
        paying(apply=lambda order: order)


def test_the_guides_examples_run():
    names = {}
    for code in re.findall(
        r"(?s)```python\n(.*?)```", (ROOT / "docs/approval-stage.md").read_text()
    ):
        exec(code, names)
    decision = {"sign-off": [Amend({"units": 3}), "APPROVED"]}
    result = testing.run(names["orders"], {"buyer": "ana", "price": 90}, approvals=decision)
    assert result.output == 270
