"""No deploy or edit takes a message round an approval."""

import pytest

from ecluse import ApprovalRequest, Conflict, Drop, PermanentError, Pipeline, Skip, testing
from tests.pipelines.driver import LEASE

LARGE = 900_000


def same(amount):
    return amount


def ask(amount):
    return ApprovalRequest(tenant="acme", data={"amount": amount})


def skip(_amount):
    raise Skip


def begun():
    return Pipeline("orders").stage("read", same)


def guarded():
    return Pipeline("guarded").approval("ok", "buy", ask).stage("pay", same)


def routed(key, *labels):
    routes = {label: guarded() for label in labels}
    return begun().route("size", by=lambda _: key, routes=routes, default=same)


def approvals(**requests):
    pipeline = begun()
    for name, request in requests.items():
        pipeline = pipeline.approval(name, "buy", request)
    return pipeline.stage("pay", same)


def across(rig, old, new):
    """Submit a message that gets the `old` plan, and goes on with the `new` code."""
    worker, handle = rig.worker(old), rig.handle("orders")
    message = handle.submit(LARGE)
    worker.round()
    rig.kill(worker)
    rig.worker(new)
    rig.run(seconds=LEASE + 1)
    return message


@pytest.mark.parametrize(
    ("old", "new", "stage"),
    [
        (routed("big", "big"), routed("huge", "big", "huge"), "size.huge.ok"),
        (approvals(manager=ask), approvals(manager=skip, cfo=ask), "cfo"),
    ],
)
def test_a_message_takes_the_approval_that_new_code_sends_it_to(rig, old, new, stage):
    message = across(rig, old, new)
    assert (message.state().status, message.state().stage) == ("AWAITING_APPROVAL", stage)
    rig.decide(*rig.asked, "APPROVED")
    rig.run()
    assert message.result(0).output == LARGE


@pytest.mark.parametrize(
    ("old", "new"),
    [
        (routed("big", "big"), routed("large", "large")),
        (approvals(manager=ask), approvals(cfo=ask, manager=skip)),
        (approvals(manager=ask, other=skip), approvals(manager=skip, cfo=ask)),
    ],
)
def test_a_message_that_cannot_take_it_fails_until_its_own_code_is_back(rig, old, new):
    message, dlq = across(rig, old, new), rig.handle("orders").dlq
    dlq.replay_all()
    rig.run()
    assert [letter.error_type for letter in dlq.peek()] == ["ApprovalMissing"]
    rig.kill(*rig.workers)
    rig.worker(old)
    dlq.replay_all()
    rig.run()
    assert message.state().status == "AWAITING_APPROVAL"


@pytest.mark.parametrize(
    "new",
    [
        begun().approval("boss", "buy", skip, aliases=["manager"]),
        begun().approval("manager", "buy", skip, enabled=False).approval("boss", "buy", ask),
    ],
)
def test_an_approval_that_was_renamed_or_retired_may_still_skip(rig, new):
    assert across(rig, begun().approval("manager", "buy", skip), new).result(0).output == LARGE


def test_an_old_worker_sends_a_message_by_the_routes_of_its_plan(rig):
    old, _ = rig.worker(routed("très gros", "big")), rig.worker(routed("", "big", "très gros"))
    message = rig.handle("orders").submit(LARGE)
    while old.step():
        pass
    assert message.state().stage == "size.tr%C3%A8s%20gros.ok"


def tiered(manager, **routes):
    pipeline = begun().approval("manager", "buy", manager).delay("rest", 5)
    routes = {"usual": same, **routes}
    return pipeline.route("size", by=lambda _: [*routes][-1], routes=routes).stage("pay", same)


@pytest.mark.parametrize(
    ("manager", "status", "errors"), [(skip, "FAILURE", ["ApprovalMissing"]), (ask, "SUCCESS", [])]
)
def test_older_code_leads_round_a_new_approval_only_what_has_its_own(rig, manager, status, errors):
    new = rig.worker(tiered(manager, large=guarded()))
    message = (handle := rig.handle("orders")).submit(LARGE)
    rig.run()
    for id in list(rig.asked):
        rig.decide(id, "APPROVED")
    rig.run()
    rig.kill(new)
    rig.worker(tiered(ask))
    rig.run(seconds=LEASE + 1)
    assert message.state().status == status
    assert [letter.error_type for letter in handle.dlq.peek()] == errors


def test_tiers_that_one_route_chooses_hold_while_their_limit_moves(rig):
    def tiers(limit):
        routes = {"manager": guarded(), "cfo": guarded()}
        return begun().route("tier", by=lambda n: "cfo" if n >= limit else "manager", routes=routes)

    worker, handle = rig.worker(tiers(LARGE)), rig.handle("orders")
    handle.stop("tier.cfo.ok")
    message = handle.submit(LARGE)
    rig.run()
    rig.kill(worker)
    rig.worker(tiers(LARGE + 1))
    handle.start("tier.cfo.ok")
    rig.run()
    assert (message.state().status, message.state().stage) == ("AWAITING_APPROVAL", "tier.cfo.ok")


def test_a_replay_gets_no_route_that_is_behind_a_new_approval(rig):
    def by(_amount):
        return "USD"

    worker = rig.worker(begun().route("pay", by=by, routes={"EUR": same}))
    handle = rig.handle("orders")
    handle.submit(LARGE)
    rig.run()
    rig.kill(worker)
    checked = begun().approval("ok", "buy", ask)
    rig.worker(checked.route("pay", by=by, routes={"EUR": same, "USD": same}))
    handle.dlq.replay_all()
    rig.run()
    assert [letter.error_type for letter in handle.dlq.peek()] == ["NoRoute"]


def test_what_one_round_approved_cannot_be_edited_in_the_next(rig):
    def act(amount, ctx):
        if amount != 90 or ctx.round > 1:
            raise PermanentError("down")
        return amount

    body = Pipeline("turn").stage("act", act).approval("ok", "buy", ask)
    rig.worker(Pipeline("orders").loop("work", body, until=lambda _: False))
    handle = rig.handle("orders")
    message = handle.submit(1)
    rig.run()
    handle.dlq.replay(message.id, payload=90)
    rig.run()
    rig.decide(*rig.asked, "APPROVED")
    rig.run()
    with pytest.raises(Conflict, match="passed the approval stage"):
        handle.dlq.replay(message.id, payload=LARGE)


def lines(request=ask, **options):
    return begun().map("lines", Pipeline("line").approval("ok", "buy", request), **options)


def test_a_message_takes_the_approval_that_a_new_over_leaves_it_to(rig):
    old = lines(over=lambda amount: [amount], merge=lambda amount, _: amount)
    new = lines(over=lambda _: [], merge=lambda amount, _: amount).approval("cfo", "buy", ask)
    state = across(rig, old.stage("pay", same), new.stage("pay", same)).state()
    assert (state.status, state.stage) == ("AWAITING_APPROVAL", "cfo")


@pytest.mark.parametrize("is_nested", [False, True])
@pytest.mark.parametrize(
    ("answers", "status"),
    [
        (["APPROVED", "REJECTED"], "REJECTED"),
        (["REJECTED", "RETURNED"], "REJECTED"),
        (["REJECTED", "APPROVED"], "SUCCESS"),
    ],
)
def test_no_stage_follows_a_loop_whose_last_round_was_refused(answers, status, is_nested):
    paid, decisions = [], iter(answers)
    turn = Pipeline("turn").approval("ok", "buy", ask, approved=same, otherwise=same)
    haggle = Pipeline("haggle").loop("work", turn, until=lambda _, ctx: ctx.round == 2)
    orders = begun().loop("all", haggle, until=bool) if is_nested else haggle
    name = "all.work.ok" if is_nested else "work.ok"
    orders = orders.stage("pay", lambda amount: paid.append(amount))
    result = testing.run(orders, LARGE, approvals={name: lambda _: next(decisions)})
    assert (result.status, paid) == (status, [LARGE] * (status == "SUCCESS"))


def test_items_that_could_change_do_not_reach_a_new_merge_that_may_ignore_them(rig):
    def ask_unless_disputed(amount):
        if amount == LARGE:
            raise Drop
        return ask(amount)

    old = lines(ask_unless_disputed, over=lambda amount: [90, amount])
    new = lines(ask_unless_disputed, over=lambda amount: [90, amount], merge=lambda all, _: all)
    old, new = old.stage("pay", same), new.stage("pay", same)
    worker, handle = rig.worker(old), rig.handle("orders")
    message = handle.submit(LARGE)
    rig.run()
    rig.kill(worker)
    worker = rig.worker(new)
    rig.decide(*rig.asked, "APPROVED")
    rig.run()
    assert [letter.error_type for letter in handle.dlq.peek()] == ["DataChanged"]
    rig.kill(worker)
    rig.worker(old)
    handle.dlq.replay_all()
    rig.run()
    assert message.result(0).output == [90]


def test_a_message_that_has_yet_to_be_split_follows_the_new_merge(rig):
    old = lines(over=lambda amount: [amount])
    message = across(rig, old, lines(over=lambda amount: [amount], merge=lambda all, _: all))
    rig.decide(*rig.asked, "APPROVED")
    rig.run()
    assert message.result(0).output == LARGE


def test_a_replay_gives_each_item_of_a_set_the_key_that_it_had(rig):
    paid, orders = set(), iter([(0, 8), (8, 0)])  # Equal sets, which list their items differently.

    def pay(account, ctx):
        paid.add((account, ctx.idempotency_key))

    def ship(_):
        raise PermanentError("down")

    held = begun().approval("ok", "buy", ask).stage("reserve", same, undo=lambda _, __: None)
    rig.worker(held.map("pay", pay, over=lambda _: set(next(orders))).stage("ship", ship))
    (handle := rig.handle("orders")).submit(LARGE)
    rig.run()
    rig.decide(*rig.asked, "APPROVED")
    rig.run()
    assert handle.dlq.replay_all() == 1
    rig.run()
    assert sorted(account for account, _ in paid) == [0, 8]


def test_an_until_sees_its_rounds_refusal_under_the_short_name():
    def is_cleared(_amount, ctx):
        return "ok" not in ctx.approvals or ctx.approvals["ok"].status == "APPROVED"

    turn = Pipeline("turn").approval("ok", "buy", ask, approved=same, otherwise=same)
    orders = begun().loop("work", turn, until=is_cleared, max_rounds=2).stage("pay", same)
    result = testing.run(orders, LARGE, approvals={"work.ok": "REJECTED"})
    assert [step.error_type for step in result.failed_steps] == ["TooManyRounds"]


def release(_input, _output):
    pass


def down(_):
    raise PermanentError("down")


def reserved():
    return Pipeline("orders").stage("reserve", same, undo=release)


def asking(pipeline):
    return pipeline.approval("ok", "buy", ask)


def test_a_change_that_the_payment_declined_does_not_hold_a_replay(rig):
    def pay(amount):
        return amount if amount == LARGE else down(amount)

    rig.worker(asking(reserved()).stage("pay", pay).stage("ship", down))
    (handle := rig.handle("orders")).submit(LARGE)
    rig.run()
    rig.change(*rig.asked, 90)
    for stage in ("pay", "ship"):
        rig.decide(*rig.asked, "APPROVED")
        rig.run()
        assert handle.dlq.replay_all(stage=stage) == 1
        rig.run()


@pytest.mark.parametrize("in_a_map", [False, True])
@pytest.mark.parametrize("undo", [None, release])
def test_no_replay_repeats_a_transactional_write_that_stands(rig, in_a_map, undo):
    def write(amount, ctx):
        return amount

    pay = Pipeline("line") if in_a_map else reserved()
    pay = pay.stage("pay", write, transactional=True, undo=undo)
    rig.worker((reserved().map("lines", pay) if in_a_map else pay).stage("ship", down))
    message = (handle := rig.handle("orders")).submit([LARGE])
    rig.run()
    assert handle.dlq.replay_all() == bool(undo)
    if not undo:
        with pytest.raises(Conflict, match="would write it again"):
            handle.dlq.replay(message.id)


@pytest.mark.parametrize("in_a_map", [False, True])
def test_an_undo_that_is_deployed_after_a_payment_gives_it_no_new_key(rig, in_a_map):
    keys = []

    def pay(amount, ctx):
        keys.append(ctx.idempotency_key)
        return amount

    def deploy(*countries, undo=None):
        held = asking(Pipeline("orders")).stage("reserve", same, undo=release)
        paid = held.map("pay", pay, undo=undo) if in_a_map else held.stage("pay", pay, undo=undo)
        routes = dict.fromkeys(countries, same)
        return rig.worker(paid.route("ship", by=lambda _: "US", routes=routes))

    deploy("FR")
    message = (handle := rig.handle("orders")).submit([LARGE])
    rig.run()
    rig.decide(*rig.asked, "APPROVED")
    rig.run()
    for undo in (release, None):
        rig.kill(*rig.workers)
        deploy("FR", "US", undo=undo)
        assert handle.dlq.replay_all() == 1
        rig.run()
        assert len(set(keys)) == 1
    assert message.result(0).output == [LARGE]


def booked(line):
    return line if line > 0 else down(line)


def without_its_credit(rig, pipeline):
    """Have an invoice of 100 approved, and delete the dead letter of its credit line."""
    rig.worker(pipeline)
    message = (handle := rig.handle("orders")).submit([LARGE, 100 - LARGE])
    rig.run()
    rig.decide(*rig.asked, "APPROVED")
    rig.run()
    handle.dlq.delete(handle.dlq.peek().items[0].message_id)
    rig.run()
    handle.dlq.replay_all()
    rig.run()
    return message.result(0)


@pytest.mark.parametrize("merge", [{}, {"merge": lambda _, lines: lines}])
@pytest.mark.parametrize("may_change", [False, True])
def test_no_operator_takes_a_line_out_of_an_approved_whole(rig, merge, may_change):
    paid = []
    orders = asking(begun()).map("lines", booked, **merge, items_may_change=may_change)
    result = without_its_credit(rig, orders.stage("pay", lambda lines: paid.append(sum(lines))))
    assert (result.status, paid) == (
        ("PARTIAL_SUCCESS", [LARGE]) if may_change else ("REJECTED", [])
    )


def test_an_approved_whole_may_end_without_a_line_if_no_work_follows(rig):
    result = without_its_credit(rig, asking(begun()).map("lines", booked))
    assert (result.status, result.output) == ("PARTIAL_SUCCESS", [LARGE])
