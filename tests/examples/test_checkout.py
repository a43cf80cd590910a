"""examples/checkout.py does what it says."""

import re
from datetime import timedelta

import pytest

from ecluse import testing
from examples.checkout import Order, checkout
from tests.servers import eventually


def calls(site, order):
    """Those to the warehouse and the provider, each with its idempotency key if it has one."""
    return re.findall(
        rf"(\w+) (?:the goods of|49 for) {order.id}(?: as (\S+))?", site.main_worker.log
    )


@pytest.mark.parametrize(("country", "carrier"), [("FR", "post"), ("JP", "courier")])
def test_an_order_waits_for_the_webhook_and_goes_by_its_country(shared, client, country, carrier):
    orders, order = (
        client.pipeline(checkout),
        Order(id=country, total=49, country=country, address=""),
    )
    message = orders.submit(order)
    eventually(lambda: message.state().signal_key == order.id)
    orders.signal("paid", order.id, {"reference": "pay-1"})
    parcel = message.result(30).output
    assert (parcel.carrier, parcel.order.payment.reference) == (carrier, "pay-1")
    assert [verb for verb, _ in calls(shared, order)] == ["reserved", "charged"]


def test_an_order_that_cannot_ship_is_refunded_and_the_team_is_told(shared, client):
    orders, order = (
        client.pipeline(checkout),
        Order(id="B", total=49, country="US", address="PO Box 1"),
    )
    orders.signal("paid", order.id, {"reference": "pay-2"})
    assert orders.submit(order).result(30).status == "FAILURE"
    verbs, keys = zip(*calls(shared, order), strict=True)
    assert verbs == ("reserved", "charged", "refunded", "released")
    assert keys[1] == keys[2] != ""
    shared.main_worker.wait_for("order B failed at ship.default: the courier does not deliver")


def test_an_order_that_is_never_paid_is_undone_after_six_hours():
    result = testing.run(checkout, Order(id="C", total=49, country="FR", address=""))
    assert (result.status, result.undone) == ("FAILURE", ["charge", "reserve"])
    assert result.waits == [timedelta(hours=6).total_seconds()]
