"""The checker passes an honest run, and fails when any guarantee is broken on purpose."""

import sys
from copy import deepcopy
from dataclasses import replace

import pytest

from tests.chaos.app import CONCURRENCY
from tests.chaos.approval_checks import approved_by_the_rules, decisions_counted, events_in_order
from tests.chaos.checker import CHECKS, breaches, stayed_up
from tests.chaos.message_checks import (
    acked_once,
    ended_once,
    keys_in_order,
    repeated_for_cause,
    within_limits,
)
from tests.chaos.run import Run, waits_for_nothing
from tests.chaos.scenarios import Scenario

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="the chaos run needs Linux")

SMALL = Scenario("sqlite", messages=800, approvals=13, workers=1, lease=10, round_seconds=0.5)

FORGERIES = {}


def breaks(check):
    return lambda forge: FORGERIES.setdefault(forge, check)


def plain_order(evidence):
    return next(n for n, message in evidence.accepted.items() if waits_for_nothing(message))


def add_call(evidence, like, shift):
    call = replace(like, id=f"0.{len(evidence.calls)}")
    call.began, call.ended = like.began + shift, like.ended + shift
    evidence.calls[call.id] = call


def actions(evidence, **wanted):
    for request in evidence.requests:
        for action in request.actions:
            if all(getattr(action, name) == value for name, value in wanted.items()):
                yield evidence.approvals[request.id], action


@breaks(ended_once)
def lose_a_message(evidence):
    del evidence.endings[plain_order(evidence)]


@breaks(ended_once)
def skip_a_stage(evidence):
    n = plain_order(evidence)
    evidence.endings[n].output["work"] = f"{n} parse store"


@breaks(ended_once)
def end_a_message_twice(evidence):
    evidence.totals["orders"]["ended"]["SUCCESS"] += 1


@breaks(ended_once)
def charge_an_attempt(evidence):
    evidence.endings[plain_order(evidence)].attempts[0] += 1


@breaks(acked_once)
def run_an_acked_stage_again(evidence):
    add_call(evidence, evidence.acked(plain_order(evidence), "enrich"), +60)


@breaks(acked_once)
def accept_a_second_ack(evidence):
    add_call(evidence, evidence.acked(n := plain_order(evidence), "enrich"), 0)
    evidence.endings[n].output["stamps"]["enrich"] = list(evidence.calls)[-1]


@breaks(repeated_for_cause)
def discard_a_healthy_workers_output(evidence):
    add_call(evidence, evidence.acked(plain_order(evidence), "enrich"), -60)


@breaks(keys_in_order)
def overtake_within_a_key(evidence):
    keyed = [m for _, m in sorted(evidence.accepted.items()) if m.key and m.fate == "plain"]
    second = next(m for i, m in enumerate(keyed) if any(k.key == m.key for k in keyed[:i]))
    evidence.acked(second.n, "store").began -= 60


@breaks(within_limits)
def pass_a_concurrency(evidence):
    for _ in range(CONCURRENCY["parse"]):
        add_call(evidence, evidence.acked(plain_order(evidence), "parse"), 0)


@breaks(within_limits)
def pass_a_rate_limit(evidence):
    call = next(call for call in evidence.calls.values() if call.stage == "pay")
    for number in range(20):
        add_call(evidence, replace(call, ended=call.began + 0.01), 60 + number / 20)


@breaks(within_limits)
def overfill_a_queue(evidence):
    for call in evidence.calls.values():
        if call.stage == "store":
            call.began, call.ended = call.began + 60, call.ended + 60


@breaks(decisions_counted)
def forget_a_decision(evidence):
    approval, action = next(actions(evidence, acknowledged=True))
    approval["history"] = [e for e in approval["history"] if e["comment"] != action.mark]


@breaks(decisions_counted)
def count_a_refused_decision(evidence):
    next(actions(evidence, acknowledged=True))[1].status = 409


@breaks(approved_by_the_rules)
def approve_ones_own_request(evidence):
    next(actions(evidence, actor="ana", verb="approve"))[1].status = 200


@breaks(approved_by_the_rules)
def approve_without_a_quorum(evidence):
    next(actions(evidence, actor="b3", verb="reject", acknowledged=True))[0]["status"] = "APPROVED"


@breaks(approved_by_the_rules)
def pass_a_review_with_an_edit_that_it_does_not_allow(evidence):
    next(actions(evidence, actor="b1", verb="edit"))[1].status = 200


@breaks(decisions_counted)
def lose_a_revocation(evidence):
    next(actions(evidence, verb="revoke", acknowledged=True))[0]["revoked_at"] = None


@breaks(approved_by_the_rules)
def approve_after_the_deadline(evidence):
    next(actions(evidence, acknowledged=True))[0]["steps"][0]["due_at"] = "2000-01-01T00:00:00Z"


@breaks(events_in_order)
def deliver_an_event_early(evidence):
    evidence.deliveries[:2] = 2, 1


@breaks(events_in_order)
def leave_an_event_out_of_the_feed(evidence):
    evidence.feed.pop()


@breaks(stayed_up)
def answer_500(evidence):
    evidence.complaints.append("POST /approvals answered 500")


@pytest.fixture(scope="module")
def honest(tmp_path_factory):
    return Run(SMALL, 1, tmp_path_factory.mktemp("honest")).perform()


def test_an_honest_run_passes(honest):
    assert breaches(replace(honest)) == {}
    assert set(FORGERIES.values()) == set(CHECKS)


@pytest.mark.parametrize("forge", FORGERIES)
def test_each_breach_is_found(honest, forge):
    forge(evidence := deepcopy(replace(honest)))
    assert FORGERIES[forge] in breaches(replace(evidence))  # `replace` drops what is cached.


def test_a_sabotaged_engine_is_caught(tmp_path):
    evidence = Run(replace(SMALL, app="tests.chaos.sabotaged:app"), 1, tmp_path).perform()
    assert breaches(evidence).keys() >= {keys_in_order, approved_by_the_rules, events_in_order}
