"""A value arrives as it was or is refused by name: in `run`, in a rehearsal and on a worker."""

import asyncio
import json
import pickle
import threading
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from datetime import date, timedelta
from decimal import Decimal
from functools import partial, wraps
from typing import TYPE_CHECKING, Annotated, Any

import numpy
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from pydantic import AfterValidator, BaseModel, PlainSerializer, PlainValidator

from ecluse import App, Backoff, Invalid, Pipeline, RetryLater, Skip, testing
from ecluse.values import parse_json
from tests.pipelines.shapes import (
    Box,
    CardPayment,
    Cell,
    Colour,
    NamedPoint,
    Order,
    Pair,
    Payment,
    Point,
    Size,
    Transfer,
    shapes,
)

if TYPE_CHECKING:
    from sqlite3 import Connection

NOW = Backoff(initial=0)
LONG = "12345678901234567.89"
CARD = CardPayment(amount=1, card="4242")


def mostly(usual, rare):
    return st.integers(0, 9).flatmap(lambda n: usual if n else rare)


amounts = st.decimals(allow_nan=False, allow_infinity=False)
payments = mostly(st.builds(Payment, amount=amounts), st.just(CARD))
sizes, tuples = st.sampled_from(Size), st.lists(st.integers(), max_size=2).map(tuple)
orders = st.recursive(
    st.just(Order()),
    lambda parts: st.builds(
        Order,
        payment=st.none() | payments,
        either=payments | st.builds(Transfer),
        points=st.lists(mostly(st.builds(Point), st.builds(NamedPoint)), max_size=2),
        when=mostly(st.text(), st.dates()),
        colour=mostly(st.just("red"), st.just(Colour.RED)),
        counts=st.dictionaries(sizes, st.integers()),
        box=st.builds(Cell, content=st.integers() | tuples),
        pair=st.builds(Pair, sizes, sizes),
        parts=st.lists(parts, max_size=2),
        notes=st.integers() | st.dictionaries(st.text(), st.text(), max_size=2),
    ),
    max_leaves=3,
)


@pytest.fixture(scope="module")
def site(new_site):
    with new_site("sqlite") as site:
        site.worker("tests.pipelines.shapes:app")
        site.http, site.python = site.api(), site.client()
        yield site


def ending(result):
    return result.status, result.output, [step.error for step in result.steps]


def test_run_a_rehearsal_and_a_worker_give_the_value_as_it_was_or_the_same_refusal(site):
    tried = []

    @settings(max_examples=150)
    @given(orders)
    def in_process(order):
        result = shapes.run(pickled := pickle.dumps(order))
        assert result.output == repr(order) or "would be read back" in result.steps[0].error
        assert ending(testing.run(shapes, pickled)) == ending(result)
        tried.append((pickled, ending(result)))

    in_process()
    messages = site.python.pipeline(shapes).submit_many(pickled for pickled, _ in tried)
    assert [ending(message.result(60)) for message in messages] == [end for _, end in tried]
    statuses = [status for _, (status, *_) in tried]
    assert min(statuses.count("SUCCESS"), statuses.count("FAILURE")) > 20


@dataclass(frozen=True)
class Tag:
    name: str


class Ticket(BaseModel):
    tags: frozenset[Tag] = frozenset()
    total: Decimal = 0
    reference: int | str = 0
    price: Decimal | float = 0
    lines: list[str] | str = ()
    day: str | date = ""
    more: Any = None


DAY = date(2030, 1, 1)


def returning(annotation, make):
    def handler(_):
        return make()

    handler.__annotations__ = {"return": annotation}
    return Pipeline("p").stage("a", handler, backoff=NOW).run(None)


@pytest.mark.parametrize(
    ("annotation", "value", "words"),
    [
        (Payment, CARD, "output: a CardPayment would be read back as a Payment, without card"),
        (Order, Order(payment=CARD), "output.payment: a CardPayment"),
        (Any, Order(payment=CARD), "output.payment: a CardPayment"),
        (dict[str, Point], {"p": NamedPoint(1, "a")}, "output.p: a NamedPoint"),
        (list[int], [numpy.int64(1234567890123456789)], "output[0]: this int64 would be rounded"),
        (float, 2**53 + 1, "output: this int would be rounded"),
        (Order, Order(when=date(2030, 1, 1)), "output.when: a date would be read back as a str"),
        (Order, Order(colour=Colour.RED), "output.colour: a Colour"),
        (list[int] | tuple[int, ...], (1,), "output: a tuple would be read back as a list"),
        (list[str] | list[date], [date(2030, 1, 1)], "output[0]: a date"),
        (Ticket, Ticket(day=DAY, more=DAY), "output.day: a date would be read back as a str"),
        (Any, {"a": {1: "x", "1": "y"}}, "output.a: would lose items"),
        (dict[str | int, int], {1: 1}, "output: an int would be read back as a str"),
        (dict[str, list[int]], {"a": iter(["x"])}, "output.a[0]: Input should be a valid integer"),
    ],
)
def test_what_would_change_is_refused_by_name(annotation, value, words):
    [step] = returning(annotation, lambda: value).failed_steps
    assert step.attempts == 1 and words in step.error


@pytest.mark.parametrize(
    ("annotation", "value", "output"),
    [
        (dict[Size, int], {Size.LARGE: 1}, {Size.LARGE: 1}),
        (Iterable[int], iter([1, 2]), [1, 2]),
        (dict[str, Iterable[int]], {"a": range(2)}, {"a": [0, 1]}),
        (Iterator[int], iter([1, 2]), [1, 2]),
        (int, numpy.int64(7), 7),
        (Pair[float | int], Pair(numpy.float64(1.5), 1), Pair(1.5, 1)),
        (Ticket, Ticket(tags={Tag("a")}), Ticket(tags={Tag("a")}, lines=[])),
        (Ticket, Ticket(more=DAY), Ticket(more="2030-01-01", lines=[])),
        (CardPayment | Payment, CARD, CARD),
        (Box[int], Box(content=1), Box[int](content=1)),
        (dict[str, Any] | int, {"on": date(2030, 1, 1)}, {"on": "2030-01-01"}),
        (Any, [Box[Payment](content=CARD)], [{"content": {"amount": "1", "card": "4242"}}]),
    ],
)
def test_what_json_can_carry_arrives(annotation, value, output):
    assert returning(annotation, lambda: value).output == output


def test_an_array_passes_where_its_type_says_how():
    array = Annotated[Any, PlainValidator(numpy.asarray), PlainSerializer(numpy.ndarray.tolist)]
    assert returning(array, lambda: numpy.array([1, 2])).output.tolist() == [1, 2]


@pytest.mark.parametrize(("given", "output"), [("12.50", "Decimal"), ("twelve", "str")])
def test_a_payload_of_plain_json_is_read_as_json(given, output):
    def whole(price: Decimal | str):
        return type(price).__name__

    def within(prices: list[Decimal | str]):
        return whole(*prices)

    assert Pipeline("p").stage("a", whole).run(given).output == output
    assert Pipeline("p").stage("a", within).run([given]).output == output


def test_validators_and_serializers_get_no_context():
    contexts = []

    def note(value, info):
        contexts.append(info.context)
        return value

    code = Annotated[str, AfterValidator(note), PlainSerializer(note)]
    assert returning(code, lambda: "DE-1").output == "DE-1"
    assert set(contexts) == {None}


def test_a_skip_that_cannot_say_why_still_skips():
    class Mute(Skip):
        def __str__(self):
            raise RuntimeError

    def skip(_):
        raise Mute

    assert Pipeline("p").stage("a", skip).run(1).steps[0].status == "SKIPPED"


def test_what_a_generator_raises_is_retried():
    errors = [ConnectionError()]

    def rows():
        yield 1
        if errors:
            raise errors.pop()

    result = returning(Iterable[int], rows)
    assert (result.output, result.steps[0].attempts) == ([1], 2)


def test_a_number_that_no_float_holds_keeps_its_digits(site):
    body = f'{{"payload": {{"n": {LONG}, "m": 0.10000000000000001, "text": "1E+5"}}}}'
    id = site.http.post("/pipelines/numbers/messages", content=body).json()["message_id"]
    output = site.python.pipeline("numbers").message(id).result(30).output
    assert output == {"n": Decimal(LONG), "m": 0.1, "text": "1E+5", "type": "LongNumber"}
    assert LONG in site.http.get(f"/pipelines/numbers/messages/{id}").text


def test_such_a_number_reaches_a_typed_stage_through_an_untyped_one():
    class Line(BaseModel):
        price: Decimal
        rough: float
        more: dict

    def typed(line: Line) -> list:
        return [line.price == line.more["n"] == Decimal(LONG), line.rough]

    payload = parse_json(f'{{"price": {LONG}, "rough": {LONG}, "more": {{"n": {LONG}}}}}')
    pipeline = Pipeline("p").stage("a", lambda line: line).stage("b", typed)
    assert pipeline.run(payload).output == [True, json.loads(LONG)]


def test_a_retry_gets_the_original_input_and_metadata():
    def spoil(order: Order, ctx) -> list:
        seen = [len(order.points), len(ctx.metadata["tags"])]
        order.points.clear()
        ctx.metadata["tags"].clear()
        if ctx.attempt == 1:
            raise ConnectionError
        return seen

    order, pipeline = Order(points=[Point(1)]), Pipeline("p").stage("a", spoil, backoff=NOW)
    assert (pipeline.run(order, metadata={"tags": [1]}).output, order.points) == (
        [1, 1],
        [Point(1)],
    )


class Invoice(BaseModel):
    customer: "Customer"


def customer_of(invoice: Invoice, db: "Connection | None" = None) -> str:
    return invoice.customer.name


DEFINED_EARLY = Pipeline("p").stage("a", partial(customer_of, db=None))


class Customer(BaseModel):
    name: str


def test_a_type_may_name_a_later_class_and_a_bound_parameter_one_that_is_not_imported():
    assert DEFINED_EARLY.run({"customer": {"name": "Ana"}}).output == "Ana"


def test_a_class_that_is_never_defined_is_named():
    class Broken(BaseModel):
        part: "Nowhere"  # noqa: F821

    def takes(value: Broken): ...
    def quoted(value: "Connection"): ...

    with pytest.raises(Invalid, match="names 'Nowhere'"):
        App([Pipeline("p").stage("a", takes)])
    with pytest.raises(Invalid, match="'Connection' is not defined"):
        Pipeline("p").stage("a", quoted)


def test_a_decorator_that_blocks_on_an_async_function_runs_in_a_thread():
    async def fetch(value):
        return threading.current_thread().name

    @wraps(fetch)
    def blocking(value):
        return asyncio.run(fetch(value))

    pipeline = Pipeline("p").stage("a", blocking)
    assert pipeline.run(1).output == asyncio.run(pipeline.arun(1)).output == "ecluse-handler"


def test_time_passes_in_a_rehearsal():
    def wait_for_the_deadline(value, ctx):
        if ctx.elapsed < timedelta(hours=3):
            raise RetryLater(3600)

    assert testing.run(Pipeline("p").stage("a", wait_for_the_deadline), 1).waits == [3600] * 3
