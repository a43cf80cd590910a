"""A replay makes again the choices that led to an effect which stands, or fails by name."""

import pytest
from sqlalchemy import select

from ecluse import ApprovalRequest, Conflict, Drop, PermanentError, Pipeline, RetryLater, Skip
from ecluse.pipelines.running import choice_record
from ecluse.pipelines.running.batches import Batch, sort_out
from ecluse.pipelines.store.rows import tables
from tests.pipelines import driver

DIVERGED = ["ReplayDiverged"]


class Shop:
    """Its orders are reserved, paid and shipped. Shipping is down until the first replay."""

    def __init__(self, rig):
        self.rig, self.is_replay = rig, False
        # By idempotency key, as a provider keeps them.
        self.paid = {}

    def either(self, first, then):
        """Make a function that answers otherwise in a replay."""
        return lambda _: then if self.is_replay else first

    def pay(self, order, ctx):
        self.paid.setdefault(ctx.idempotency_key, order)
        return order

    def refund(self, _order, _output, ctx):
        del self.paid[ctx.undone_key]

    def ship(self, order):
        if not self.is_replay:
            raise PermanentError("down")
        return order

    def submit(self, pipeline, order=100, **options):
        self.rig.worker(pipeline.stage("ship", self.ship))
        self.handle = self.rig.handle("orders")
        self.message = self.handle.submit(order, **options)
        self.rig.run()
        return self

    def decide(self, *answers):
        for answer in answers:
            self.rig.decide(next(iter(self.rig.asked)), answer)
            self.rig.run()
        return self

    def replay(self, *answers):
        """Replay the order, and return the types of the errors that it then meets."""
        self.is_replay = True
        self.handle.dlq.replay(self.message.id)
        self.rig.run()
        self.decide(*answers)
        return [letter.error_type for letter in self.handle.dlq.peek()]


@pytest.fixture
def shop(rig):
    return Shop(rig)


def same(order):
    return order


def reserved(reserve=same):
    return Pipeline("orders").stage("reserve", reserve, undo=lambda _, __: None)


def ask(amount):
    if amount < 10:
        raise Skip
    return ApprovalRequest(tenant="acme", data={"amount": amount})


def asking(pipeline=None):
    return (pipeline or Pipeline("line")).approval("ok", "buy", ask)


def within(place, inner):
    """Put these stages after a reservation: for an item, for an item's item, or in a loop."""
    if place == "loop":
        return reserved().loop("work", inner, until=lambda _: True)
    if place == "nested":
        inner = Pipeline("group").map("lines", inner, over=lambda order: [order])
    return reserved().map("all", inner, over=lambda order: [order])


PLACES = pytest.mark.parametrize("place", ["map", "nested", "loop"])


def test_a_replay_with_another_reservation_is_charged_once(shop):
    def request(order):
        return ask(order["amount"])

    held = reserved(shop.either({"amount": 100, "hold": 1}, {"amount": 100, "hold": 2}))
    shop.submit(held.approval("ok", "buy", request).stage("pay", shop.pay)).decide("APPROVED")
    assert (shop.replay("APPROVED"), len(shop.paid)) == ([], 1)
    assert shop.message.result(0).output["hold"] == 2


@PLACES
@pytest.mark.parametrize("can_undo", [False, True])
def test_a_replay_takes_another_route_only_if_the_first_was_undone(shop, place, can_undo):
    routes = dict.fromkeys(("card", "wire"), shop.pay)
    undo = shop.refund if can_undo else None
    by = shop.either("card", "wire")
    shop.submit(within(place, Pipeline("line").route("pay", by=by, routes=routes, undo=undo)))
    assert (shop.replay(), len(shop.paid)) == ([] if can_undo else DIVERGED, 1)


def test_a_replay_that_diverged_can_be_replayed_the_first_way(shop):
    ways = iter(["card", "wire", "card"])
    routes = dict.fromkeys(("card", "wire"), shop.pay)
    shop.submit(reserved().route("pay", by=lambda _: next(ways), routes=routes))
    assert shop.replay() == DIVERGED
    assert "'pay' this replay would take another route" in shop.handle.dlq.peek().items[0].error
    assert (shop.replay(), len(shop.paid)) == ([], 1)


@pytest.mark.parametrize(("error", "errors"), [(TimeoutError, DIVERGED), (PermanentError, [])])
def test_a_call_that_failed_holds_its_route_unless_it_was_declined(shop, error, errors):
    def card(_):
        raise error

    routes = {"card": card, "wire": shop.pay}
    by = shop.either("card", "wire")
    shop.submit(reserved().route("pay", by=by, routes=routes, max_attempts=1))
    assert shop.replay() == errors


def test_a_stage_whose_undo_was_deleted_holds_its_route(shop):
    def refund(_, __):
        raise PermanentError("down")

    routes = dict.fromkeys(("card", "wire"), shop.pay)
    shop.submit(reserved().route("pay", by=shop.either("card", "wire"), routes=routes, undo=refund))
    shop.handle.dlq.delete(shop.message.id)
    shop.rig.run()
    assert (shop.replay(), len(shop.paid)) == (DIVERGED, 1)


def test_a_deleted_item_holds_its_route(shop):
    by, routes = shop.either("card", "wire"), dict.fromkeys(("card", "wire"), shop.pay)
    line = Pipeline("line").route("pay", by=by, routes=routes).stage("pack", shop.ship)
    shop.submit(reserved().map("lines", line), [100])
    shop.handle.dlq.delete(shop.handle.dlq.peek().items[0].message_id)
    shop.rig.run()
    assert (shop.replay(), len(shop.paid)) == (DIVERGED, 1)


@pytest.mark.parametrize(("rounds", "errors"), [(1, DIVERGED), (2, []), (3, DIVERGED)])
def test_a_replay_makes_as_many_rounds_as_were_paid(shop, rounds, errors):
    def pay(paid, ctx):
        return shop.pay(paid, ctx) + 1

    last = shop.either(2, rounds)
    shop.submit(reserved().loop("pay", pay, until=lambda paid: paid == last(paid)), 0)
    assert (shop.replay(), len(shop.paid)) == (errors, 2)


def test_a_loop_with_more_choices_than_are_recorded_ends_but_is_not_replayed(shop, monkeypatch):
    monkeypatch.setattr(choice_record, "MOST_CHOICES", 3)
    turn = Pipeline("turn").route("pay", by=shop.either(1, 1), routes={1: shop.pay})
    shop.submit(reserved().loop("work", turn, until=lambda _, ctx: ctx.round == 6))
    assert (shop.handle.dlq.peek().items[0].stage, len(shop.paid)) == ("ship", 6)
    assert (shop.replay(), len(shop.paid)) == (DIVERGED, 6)


@pytest.mark.parametrize(
    ("first", "then", "errors"),
    [
        (["REJECTED", "APPROVED"], ["APPROVED"], DIVERGED),
        (["APPROVED"], ["REJECTED"], DIVERGED),
        (["REJECTED", "APPROVED"], ["REJECTED", "APPROVED"], []),
    ],
)
def test_a_payment_in_a_loop_is_not_approved_in_another_round(shop, first, then, errors):
    def is_approved(_, ctx):
        return ctx.approvals["ok"].status == "APPROVED"

    turn = Pipeline("turn").approval("ok", "buy", ask, approved=shop.pay, otherwise=same)
    shop.submit(reserved().loop("work", turn, until=is_approved)).decide(*first)
    assert (shop.replay(*then), len(shop.paid)) == (errors, 1)


@pytest.mark.parametrize(("first", "then"), [(100, 900), (5, 900), (100, 5)])
@pytest.mark.parametrize("can_undo", [False, True])
def test_a_new_price_is_approved_only_if_the_old_one_was_refunded(shop, first, then, can_undo):
    orders = asking(reserved(shop.either(first, then)))
    shop.submit(orders.stage("pay", shop.pay, undo=shop.refund if can_undo else None))
    errors = shop.decide(*["APPROVED"] * (first > 10)).replay(*["APPROVED"] * (then > 10))
    assert (errors, [*shop.paid.values()]) == (([], [then]) if can_undo else (DIVERGED, [first]))


@PLACES
@pytest.mark.parametrize("is_paid_within", [False, True])
@pytest.mark.parametrize("is_changed_again", [False, True])
def test_a_change_that_was_paid_must_be_made_again(shop, place, is_paid_within, is_changed_again):
    if is_paid_within:
        shop.submit(within(place, asking().stage("pay", shop.pay)))
    else:
        shop.submit(within(place, asking()).stage("pay", shop.pay))
    shop.rig.change(*shop.rig.asked, 90)
    shop.decide("APPROVED").replay()
    if is_changed_again:
        shop.rig.change(*shop.rig.asked, 90)
    errors = [letter.error_type for letter in shop.decide("APPROVED").handle.dlq.peek()]
    assert (errors, len(shop.paid)) == ([] if is_changed_again else DIVERGED, 1)


@pytest.mark.parametrize(("first", "then"), [([20], []), ([], [20]), ([20], [30])])
def test_a_total_that_was_paid_keeps_its_approved_lines(shop, first, then):
    def check(amount):
        if amount in shop.either(first, then)(amount):
            raise Drop
        return amount

    line = asking(Pipeline("line").stage("check", check, undo=lambda _, __: None))
    shop.submit(reserved().map("lines", line).stage("pay", shop.pay), [20, 30])
    shop.decide(*["APPROVED"] * (2 - len(first)))
    assert shop.replay(*["APPROVED"] * (2 - len(then))) == DIVERGED


@pytest.mark.parametrize("can_undo", [False, True])
def test_items_that_were_paid_do_not_swap_their_keys(shop, can_undo):
    over, undo = shop.either(["ana", "bob"], ["bob", "ana"]), shop.refund if can_undo else None
    shop.submit(reserved().map("pay", shop.pay, over=over, undo=undo))
    assert (shop.replay(), sorted(shop.paid.values())) == (
        DIVERGED * (not can_undo),
        ["ana", "bob"],
    )


@pytest.mark.parametrize("changes", ["items", "route"])
def test_a_replay_after_a_deadline_is_held_to_its_items_and_their_routes(shop, changes):
    over = shop.either([1, 2], [2, 1] if changes == "items" else [1, 2])
    line = Pipeline("line").route("pay", by=shop.either(1, 2), routes={1: shop.pay, 2: shop.pay})
    shop.submit(Pipeline("orders").map("lines", line.delay("rest", 99), over=over), deadline=10)
    shop.rig.run(seconds=11)
    assert ({*shop.replay()}, len(shop.paid)) == ({*DIVERGED}, 2)


def test_a_payment_that_may_have_been_made_fixes_the_payload_that_was_approved(shop):
    def pay(_):
        raise TimeoutError

    shop.submit(asking(reserved()).stage("pay", pay, max_attempts=1)).decide("APPROVED")
    assert not shop.handle.dlq.peek().items[0].editable
    with pytest.raises(Conflict, match="may have acted on what was approved at 'ok'"):
        shop.handle.dlq.replay(shop.message.id, 900)


def stop_now(shop, worker):
    worker.call()
    shop.handle.stop_now()
    shop.rig.run()
    shop.handle.start()


def stop_now_and_die(shop, worker):
    shop.handle.stop_now()
    die(shop, worker)
    shop.handle.start()


def die(shop, worker):
    worker.call()
    shop.rig.kill(worker)
    shop.rig.worker(worker.pipeline)


def shut_down(_shop, worker):
    worker.call()
    [group] = worker.groups
    group.leaving = {seq: (m, outcome.discarded()) for seq, (m, outcome) in group.leaving.items()}


def search_its_batch(_shop, worker):
    [group] = worker.groups
    worker.call()
    group.leaving.clear()
    worker.call()
    [(message, outcome)] = group.leaving.values()
    sort_out(Batch("", [message], searching=True), [outcome])


@pytest.mark.parametrize("lose", [stop_now, stop_now_and_die, die, shut_down, search_its_batch])
@pytest.mark.parametrize("is_item", [False, True])
def test_a_payment_whose_outcome_was_lost_holds_what_was_approved(shop, lose, is_item):
    def pay(order, ctx):
        if shop.paid and not shop.is_replay:
            raise PermanentError("our credentials have expired")
        return shop.pay(order, ctx)

    if is_item:  # Only its parent has an undo, and comes to it with another price.
        line = asking(Pipeline("line").stage("price", shop.either(100, 900))).stage("pay", pay)
        shop.submit(within("map", line))
    else:
        shop.submit(asking(reserved(shop.either(100, 900))).stage("pay", pay))
    shop.rig.decide(*shop.rig.asked, "APPROVED")
    shop.rig.workers[0].round()
    lose(shop, shop.rig.workers[0])
    shop.rig.run(seconds=driver.LEASE + 1)
    [letter] = shop.handle.dlq.peek()
    assert (letter.error_type, letter.editable) == ("PermanentError", False)
    if is_item:
        shop.handle.dlq.delete(letter.message_id)
        shop.rig.run()
    assert (shop.replay("APPROVED"), [*shop.paid.values()]) == (DIVERGED, [100])


@pytest.mark.parametrize("place", ["map", "nested"])
@pytest.mark.parametrize(("then", "errors"), [(100, []), (900, DIVERGED)])
def test_a_deleted_item_holds_what_was_approved(shop, place, then, errors):
    line = asking(Pipeline("line").stage("price", shop.either(100, then)))
    shop.submit(within(place, line.stage("pay", shop.pay).stage("pack", shop.ship)))
    shop.decide("APPROVED")
    while (letter := shop.handle.dlq.peek().items[0]).parent_id:
        shop.handle.dlq.delete(letter.message_id)
        shop.rig.run()
    assert (shop.replay("APPROVED"), len(shop.paid)) == (errors, 1)


def test_a_deleted_item_s_digests_go_with_its_parent(shop):
    line = asking().stage("pay", shop.pay).stage("pack", shop.ship)
    shop.submit(within("map", line)).decide("APPROVED")
    for is_kept in (True, False):
        shop.handle.dlq.purge()
        shop.rig.run()
        names = shop.rig.db.read(lambda conn: conn.scalars(select(tables.values.c.name)).all())
        assert names.count("digests") == 2 * is_kept


def routed(shop, place, *undos):
    """Make a pipeline whose item pays by the second route. There is one for each of `undos`."""
    routes = {
        n: Pipeline("way").stage("pay", shop.pay, undo=undo) for n, undo in enumerate(undos, 1)
    }
    return within(place, Pipeline("line").route("via", by=lambda _: 2, routes=routes))


def add_route(shop, place, old_undo, new_undo):
    shop.submit(routed(shop, place, old_undo))
    shop.rig.kill(*shop.rig.workers)
    shop.rig.worker(routed(shop, place, old_undo, new_undo).stage("ship", shop.ship))
    shop.handle.dlq.replay_all()
    shop.rig.run()


@pytest.mark.parametrize("place", ["map", "nested"])
@pytest.mark.parametrize(("old", "new"), [(False, False), (True, False), (True, True)])
def test_an_item_s_new_route_is_refunded_or_keeps_its_key(shop, place, old, new):
    add_route(shop, place, shop.refund if old else None, shop.refund if new else None)
    assert len(shop.paid) == (0 if new else 1)
    assert (shop.replay(), len(shop.paid)) == ([], 1)


@pytest.mark.parametrize("place", ["map", "nested"])
def test_an_item_takes_no_route_that_its_parent_would_not_undo(shop, place):
    add_route(shop, place, None, shop.refund)
    assert ([one.error_type for one in shop.handle.dlq.peek()], shop.paid) == (["NoRoute"], {})


@pytest.mark.parametrize("kind", ["map", "wait"])
def test_a_merge_counts_as_a_stage_with_no_undo(shop, kind):
    def merge(order, _, ctx):
        return shop.pay(order, ctx)

    orders = asking(reserved(shop.either(100, 900)))
    if kind == "map":
        orders.map("pay", same, over=lambda _: [], merge=merge)
    else:
        orders.wait("pay", key=lambda _: "k", merge=merge)
    shop.submit(orders).decide("APPROVED")
    if kind == "wait":
        shop.handle.signal("pay", "k", {})
        shop.rig.run()
    with pytest.raises(Conflict, match="what stage 'pay' did"):
        shop.handle.dlq.replay(shop.message.id, 900)
    assert (shop.replay("APPROVED"), [*shop.paid.values()]) == (DIVERGED, [100])


def raising(*errors):
    """Make a handler that raises these in turn, and the last for ever."""
    left = list(errors)

    def handler(_order):
        raise left.pop(0) if len(left) > 1 else left[0]

    return handler


def needs_text(order: str):
    return order


@pytest.mark.parametrize("other", [raising(Skip()), needs_text], ids=["skips", "cannot read"])
def test_one_branch_does_not_keep_what_another_did_from_being_undone(rig, other):
    shop = Shop(rig)
    branches, undo = {"pay": shop.pay, "other": other}, lambda *_: shop.paid.clear()
    shop.submit(reserved().parallel("all", branches, lambda order, _: order, undo=undo))
    assert (shop.message.state().status, shop.paid) == ("FAILURE", {})


@pytest.mark.parametrize("how", ["beside a branch", "after a postponement"])
def test_a_permanent_error_does_not_speak_for_other_calls(rig, how):
    pipeline = reserved().approval("ok", "buy", ask)
    if how == "beside a branch":
        branches = {"pay": raising(TimeoutError()), "book": raising(PermanentError())}
        shop = Shop(rig).submit(pipeline.parallel("all", branches))
    else:
        shop = Shop(rig).submit(pipeline.stage("pay", raising(RetryLater(1), PermanentError())))
    shop.decide("APPROVED")
    rig.run(seconds=2)
    with pytest.raises(Conflict, match="may have acted"):
        shop.handle.dlq.replay(shop.message.id, 900)
