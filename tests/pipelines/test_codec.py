from dataclasses import dataclass
from datetime import UTC, datetime
from decimal import Decimal

import pytest
from hypothesis import given
from hypothesis import strategies as st
from pydantic import BaseModel, ConfigDict, Field, SecretStr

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
