"""A map's `merge` may pass on its own input, which has the items as they were split."""

import pytest

from ecluse import Conflict, Drop, Pipeline, testing
from ecluse.testing import Edit
from tests.approval_stage.test_carrying import approved, each, first, pay
from tests.servers import eventually


def unchanged(order, _):
    return order


@pytest.mark.parametrize(
    ("pipeline", "stage", "map"),
    [
        (lambda p: p.map("m", approved(), over=each, merge=unchanged), "m.ok", "m"),
        (
            lambda p: p.map(
                "m", Pipeline("i").map("n", approved(), over=each), over=each, merge=unchanged
            ),
            "m.n.ok",
            "m",
        ),
        (
            lambda p: p.map(
                "m", Pipeline("i").map("n", approved(), over=each, merge=unchanged), over=each
            ).stage("first", lambda orders: orders[0]),
            "m.n.ok",
            "m.n",
        ),
    ],
)
def test_an_item_cannot_change_while_a_merge_may_pass_on_the_old_one(pipeline, stage, map):
    decisions = {stage: [Edit({"amount": 90}), "APPROVED"]}
    with pytest.raises(Conflict, match=f"since the stage {map} has acted"):
        testing.run(pipeline(Pipeline("p")).stage("pay", pay), {"amount": 900}, approvals=decisions)


def test_an_item_changes_where_only_the_outputs_go_on():
    decisions = {"m.ok": [Edit({"amount": 90}), "APPROVED"]}
    listed = Pipeline("p").map("m", approved(), over=each).stage("first", lambda all: all[0])
    merged = Pipeline("p").map("m", approved(), over=each, merge=first, items_may_change=True)
    for pipeline in (listed.stage("pay", pay), merged.stage("pay", pay)):
        assert testing.run(pipeline, {"amount": 900}, approvals=decisions).output.amount == 90


@pytest.mark.parametrize(("may_change", "status"), [(False, "REJECTED"), (True, "SUCCESS")])
def test_an_item_that_is_dropped_is_not_paid_with_its_parent(may_change, status):
    def repeated(order):
        raise Drop

    items = Pipeline("i").stage("check", repeated).map("n", approved(), over=each)
    options = {"merge": lambda _, outputs: outputs, "items_may_change": may_change}
    pipeline = Pipeline("p").map("m", items, over=each, **options)
    assert testing.run(pipeline, {"amount": 900}).status == status


def failed_items(company, pipeline):
    message = company.submit(pipeline, broken={"check": company.tenant})
    dlq = company.client.pipeline(pipeline).dlq
    eventually(lambda: len(dlq.peek(parent_id=message.id)) == 2)
    company.probe.open(company.tenant)
    return message, dlq, *dlq.peek(parent_id=message.id)


@pytest.mark.parametrize(
    ("pipeline", "status", "payments"),
    [("checked", "REJECTED", []), ("summed", "PARTIAL_SUCCESS", [("450", "FR76")])],
)
def test_an_item_that_is_deleted_before_its_approval_is_not_paid(
    company, pipeline, status, payments
):
    message, dlq, deleted, other = failed_items(company, pipeline)
    dlq.delete(deleted.message_id)
    dlq.replay(other.message_id)
    company.approve(*company.asked())
    if message.result(30).status == "FAILURE":
        dlq.replay(message.id)
    assert (message.result(30).status, company.payments) == (status, payments)


def test_an_item_cannot_be_edited_while_a_merge_may_pass_on_the_old_one(company):
    message, dlq, letter, _ = failed_items(company, "checked")
    with pytest.raises(Conflict, match="the merge of 'parts'"):
        dlq.replay(letter.message_id, letter.payload | {"amount": 1})
    message.cancel()


def test_an_item_cannot_change_on_a_replay_once_its_parents_merge_has_acted(company):
    message = company.submit("items", broken={"pay": company.tenant})
    for id in company.asked(2):
        company.approve(id)
    assert message.result(30).status == "FAILURE"
    company.client.pipeline("items").dlq.replay(message.id)
    with pytest.raises(Conflict, match="since the stage parts has acted on it"):
        company.amend(company.asked(2)[0], amount=1)
    message.cancel()
