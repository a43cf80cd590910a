import sys
from dataclasses import dataclass, field
from datetime import UTC, datetime
from decimal import Decimal
from typing import Annotated

import pytest
from hypothesis import given
from hypothesis import strategies as st
from pydantic import (
    AfterValidator,
    Base64Bytes,
    BaseModel,
    ConfigDict,
    Field,
    PlainSerializer,
    SecretStr,
    field_validator,
)

from ecluse import Invalid, Pipeline, testing


@dataclass
class Inner:
    blob: bytes


class Everything(BaseModel):
    model_config = ConfigDict(strict=True)

    price: Decimal
    count: int = Field(alias="itemCount")
    inner: Inner
    at: datetime
    text: str = Field(exclude=True)
    secret: SecretStr
    ratio: float


def same(value: Everything) -> Everything:
    return value


@given(
    st.builds(
        Everything,
        price=st.decimals(allow_nan=False, allow_infinity=False),
        itemCount=st.integers(),
        inner=st.builds(Inner),
        at=st.datetimes(datetime(1900, 1, 1), timezones=st.just(UTC)),
        text=st.text(),
        secret=st.builds(SecretStr, st.text()),
        ratio=st.floats(allow_nan=False, allow_infinity=False),
    )
)
def test_a_value_comes_through_json_unchanged(value):
    output = testing.run(Pipeline("p").stage("a", same).stage("b", same), value).output
    assert output == value
    assert str(output.price) == str(value.price)


class Ratio(BaseModel):
    value: float


def nested(depth):
    value = []
    for _ in range(depth):
        value = [value]
    return value


@pytest.mark.parametrize(
    ("value", "words"),
    [
        ({"a": [Ratio(value=float("inf"))]}, "payload.a[0].value: NaN and infinity"),
        (Ratio(value=float("nan")), "payload.value: NaN"),
        ({"a": "\udc80"}, "payload.a: a lone surrogate"),
        ({"a": {1, object()}}, "has no JSON form"),
        ({"a": 10**5000}, "payload.a: an integer of over"),
        (nested(250), "nested over 200"),
        (nested(5000), "nested over 200"),
        ("x" * 2**23, "the limit is 8,388,608"),
    ],
    ids=range(8),
)
def test_what_json_cannot_hold_is_named(value, words):
    with pytest.raises(Invalid) as refusal:
        testing.run(Pipeline("p").stage("a", abs), value)
    assert words in str(refusal.value)


class Cents(BaseModel):
    amount: int

    @field_validator("amount")
    @classmethod
    def _from_euros(cls, euros):
        return 100 * euros


class Masked(BaseModel):
    card: Annotated[str, PlainSerializer(lambda card: "****")]


class Charge(BaseModel):
    amount: int
    currency: Annotated[str, AfterValidator(str.upper)] = "EUR"


class Refund(BaseModel):
    amount: int


class Tagged(Charge):
    tags: set[str]
    blob: Base64Bytes


def returning(annotation, value):
    def handler(_):
        return value

    handler.__annotations__ = {"return": annotation}
    return testing.run(Pipeline("p").stage("a", handler).stage("b", lambda plain: plain), None)


@pytest.mark.parametrize(
    ("annotation", "value", "words"),
    [
        (Cents, Cents(amount=5), "output.amount: would be read back"),
        (list[Masked], [Masked(card="4242")], "output[0].card: would be read back"),
        (Charge | Refund, Refund(amount=3), "a Refund would be read back as a Charge"),
        (dict, {"token": SecretStr("hush")}, "output.token: would be read back"),
    ],
)
def test_an_output_that_json_would_change_fails_at_once(annotation, value, words):
    [step] = returning(annotation, value).failed_steps
    assert (step.attempts, words in step.error) == (1, True)


@dataclass
class Invoice:
    net: int
    total: int = field(init=False)
    number: str = field(init=False)

    def __post_init__(self):
        self.total = self.net * 2


@pytest.mark.parametrize(
    ("changes", "name"), [({"number": "A1"}, "number"), ({"number": None, "total": 5}, "total")]
)
def test_a_changed_field_that_is_not_in_init_is_named_with_its_fix(changes, name):
    vars(invoice := Invoice(1)).update(changes)
    [step] = returning(list[Invoice], [invoice]).failed_steps
    assert f"output[0].{name}: a field(init=False)" in step.error and "remove init=" in step.error


@pytest.mark.parametrize("module", ["typing", "typing_extensions"])
def test_a_typed_dict_works_or_its_fix_is_named(module):
    row = sys.modules[module].TypedDict("Row", {"id": int})
    if module == "typing" and sys.version_info < (3, 12):
        with pytest.raises(Invalid, match=r"use `typing_extensions\.TypedDict`"):
            returning(list[row], [])
    else:
        assert returning(list[row], [{"id": "1"}]).output == [{"id": 1}]


def test_sets_and_fields_that_validation_settles_come_through():
    value = Tagged(amount=1, tags=set("edcba"), blob="dGVzdA==")
    value.currency = "jpy"
    expected = {"amount": 1, "currency": "jpy", "tags": list("abcde"), "blob": "dGVzdA=="}
    assert returning(Tagged, value).output == expected


def test_a_payload_is_stored_as_given_when_its_first_reader_would_change_it():
    def refund(value: Refund) -> int:
        return value.amount

    def charge(value: Charge) -> str:
        return value.currency

    def cents(value: Cents) -> int:
        return value.amount

    both = Pipeline("p").parallel("a", {"refund": refund, "charge": charge})
    assert testing.run(both, {"amount": 5, "currency": "jpy"}).output == {
        "refund": 5,
        "charge": "JPY",
    }
    assert testing.run(Pipeline("p").stage("a", cents), {"amount": 5}).output == 500


def written(value):
    try:
        return testing.run(Pipeline("p").stage("a", lambda same: same), value).output
    except Invalid as error:
        return error.code


@pytest.mark.parametrize("depth", [0, *range(197, 203), 254])
@pytest.mark.parametrize("leaf", [1, None, [], {}, (1, 2), float("nan"), 2**70, {1: 2}], ids=repr)
def test_a_long_value_is_written_or_refused_as_a_short_one_is(leaf, depth):
    for _ in range(depth):
        leaf = [leaf]
    short, long = written([leaf, ""]), written([leaf, "x" * 5000])
    assert long == short or long == [short[0], "x" * 5000]
