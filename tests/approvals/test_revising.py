"""What may be amended, which votes a change voids, and what a decision is bound to."""

import pytest

from ecluse import Conflict, Forbidden, Invalid
from tests.approvals.company import board, chain, hr, manager, play, refused, statuses, step

ORDER = {"account": "A", "code": None, "note": " ", "lines": [{"count": 2}]}
LEGAL, SECURITY = (
    {"name": role.title(), "approver_type": "ROLE", "role": role} for role in ("LEGAL", "SECURITY")
)
REVIEWS = step("ALL_OF", all_of=[LEGAL, SECURITY])


@pytest.mark.parametrize(
    "edit",
    [
        {"amount": 900_000},
        {"amount": 90},
        {"amount": None},
        {"account": "B"},
        {"code": "FR76 3000"},
        {"note": "Seen"},
        {"centre": 0},
        {"lines": []},
        {"lines": [{"count": 1}]},
    ],
)
@pytest.mark.parametrize("keeps", [False, True])
def test_an_edit_asks_the_earlier_steps_again_unless_its_step_keeps_votes(edit, keeps):
    editor = hr(editable=["amount", "centre", *ORDER], edit_keeps_votes=keeps)
    request = play(manager(), editor, amount=100, data=ORDER)
    request.approve("bob")
    edited = request.approve("hana", data=edit)
    if not keeps:
        assert (edited.approved_by, request.assignees) == (["hana"], ["bob"])
        request.approve("bob")
    assert (request.status, request.get().approved_by) == ("APPROVED", ["bob", "hana"])


def test_an_edit_asks_again_a_step_that_was_passed_over():
    late, ignored = manager(is_optional=True, due_in="P1D"), board(on_rejection="SKIP")
    request = play(late, ignored, hr(editable=["amount"]))
    request.advance(days=2)
    request.reject("b1")
    assert statuses(request.approve("hana", data={"amount": 9})) == ["PENDING"] * 2 + ["APPROVED"]


def test_an_edit_voids_the_votes_of_its_own_step_and_gives_them_time():
    request = play(board(quorum=2, editable=["amount"], due_in="P2D"))
    request.approve("b1")
    request.advance(hours=47)
    request.approve("b2", data={"amount": 900_000})
    request.advance(hours=47)
    assert request.assignees == ["b1", "b3"]
    assert request.approve("b1").approved_by == ["b2", "b1"]


def test_an_edit_asks_again_a_review_that_has_passed():
    request = play(REVIEWS | {"editable": ["amount"]})
    request.approve("lea")
    request.approve("sam", data={"amount": 900_000})
    assert request.assignees == ["both", "lea"]
    assert request.approve("lea").status == "APPROVED"


def test_an_edit_up_a_chain_sends_it_back_to_its_first_manager():
    request = play(chain(editable=["amount"]), amount=2000)
    request.approve("bob")
    request.approve("cleo", data={"amount": 9000})
    assert request.assignees == ["bob"]
    request.approve("bob")
    assert request.approve("cleo").status == "APPROVED"


def test_a_limit_covers_the_size_of_a_credit_note():
    request = play(chain(), amount=-50_000)
    assert [request.approve(one).status for one in ("bob", "cleo")] == ["IN_PROGRESS"] * 2
    assert request.approve("dan").status == "APPROVED"
    with refused(Invalid, "no_approver"):
        play(chain(), amount=-50_001)


@pytest.mark.parametrize(
    ("change", "field"),
    [
        ({"above_band": False}, "above_band"),
        ({"extra": None}, "extra"),
        ({"lines": []}, "lines"),
        ({"lines.count": 9}, "lines.count"),
    ],
)
def test_only_the_amendable_fields_are_amended(change, field):
    data = {"amount": 1, "above_band": True, "lines": [{"count": 2}]}
    request = play(manager(), data=data, amendable=["amount", "lines.count"])
    with refused(Forbidden, "not_amendable", f"data.{field} "):
        request.amend("ana", data=data | change)
    with refused(Forbidden, "not_amendable", "data.above_band "):
        request.amend("ana", data={"amount": 1, "lines": data["lines"]})
    amended = request.amend("ana", data=data | {"amount": 2, "lines": [{"count": 3}]})
    assert (amended.revision, amended.amendable) == (2, ["amount", "lines.count"])


def test_with_no_amendable_field_nothing_is_amended(company):
    assert company.publish(manager(), amendable=[]).amendable == []
    id = company.submit(title="A")
    assert "amend" not in company.approvals.get(id, actor="ana").allowed_actions
    with refused(Forbidden, "not_amendable"):
        company.approvals.amend(id, actor="ana", title="B")


def test_a_title_belongs_to_its_revision_and_is_redacted_with_it(company):
    approvals, id = company.approvals, company.start(manager(), hr(), title="three days")
    approvals.approve(id, 1, actor="bob")
    company.call("POST", f"/approvals/{id}/amend", "ana", json={"title": "fifteen days"})
    amended = approvals.get(id, actor="bob")
    [renamed] = (one.title for one in amended.revisions)
    assert (renamed.before, renamed.after) == ("three days", "fifteen days")
    assert (amended.title, amended.revision, amended.approved_by) == ("fifteen days", 2, [])
    assert [approvals.count(q=word).count for word in ("three", "fifteen", "days")] == [0, 1, 1]
    company.signal(id, "amend", '{"actor": "ana", "data": {"days": 9}, "title": "nine days"}')
    company.until(id, lambda approval: approval.title == "nine days")
    approvals.cancel(id, actor="ana")
    assert "days" not in approvals.redact(id).model_dump_json()


@pytest.mark.parametrize("verb", ["approve", "reject"])
def test_a_decision_that_names_no_revision_is_for_the_first(company, verb):
    id = company.start(manager(), data={"amount": 100})
    company.approvals.amend(id, actor="ana", data={"amount": 4900})
    decide = getattr(company.approvals, verb)
    with refused(Conflict, "stale_data"):
        decide(id, 1, actor="bob")
    assert company.call("POST", f"/approvals/{id}/steps/1/{verb}", "bob").status_code == 409
    assert decide(id, 1, actor="bob", revision=2).closed_at


@pytest.mark.parametrize("is_named", [True, False])
@pytest.mark.parametrize(
    ("verb", "more"), [("approve", {}), ("reject", {}), ("delegate", {"to": "dan"})]
)
@pytest.mark.parametrize(
    ("rule", "first", "second"), [(REVIEWS, "lea", "sam"), (chain(), "bob", "cleo")]
)
def test_an_action_meant_for_one_review_or_turn_does_not_reach_the_next(
    rule, first, second, verb, more, is_named
):
    request = play(rule, amount=2000)
    request.delegate(first, to="eve")
    [seen] = request.get("eve").seats
    request.recall(first)
    request.approve(first)
    request.delegate(second, to="eve")
    act = getattr(request, verb)
    with refused(Conflict, "stale_data"):
        act("eve", seat=seen.id if is_named else None, **more)
    [seat] = request.get("eve").seats
    assert (seen.on_behalf_of, seat.on_behalf_of) == (first, second)
    act("eve", seat=seat.id, **more)


def test_someone_in_two_reviews_fills_the_one_whose_seat_they_name():
    request = play(REVIEWS)
    legal, security = request.get("both").seats
    assert (legal.review, security.review) == ("Legal", "Security")
    reviews = request.approve("both", seat=security.id).steps[0].reviews
    assert [review.approved_by for review in reviews] == [[], ["both"]]


def test_the_inbox_names_the_seat_to_send_back(company):
    approvals, id = (
        company.approvals,
        company.start(step("ALL_OF", all_of=[hr(), manager()]), board()),
    )
    [old] = approvals.inbox("hana")
    approvals.delegate(id, 1, actor="hana", to="eve", seat=old.seat)
    approvals.approve(id, 1, actor="eve")
    approvals.delegate(id, 1, actor="root", to="cleo", from_="bob")
    stale = company.call(
        "POST", f"/approvals/{id}/steps/1/approve", "cleo", json={"seat": old.seat}
    )
    assert (old.review, stale.json()["code"]) == ("Hr_Manager", "stale_data")
    for number, person in enumerate(("cleo", "b1"), 1):
        [item] = approvals.inbox(person)
        assert [item.seat] == [seat.id for seat in approvals.get(id, actor=person).seats]
        approvals.approve(id, number, actor=person, seat=item.seat)


OWNER = step("SPECIFIC_USER", user_from="owner")


@pytest.mark.parametrize("later", [OWNER, OWNER | {"is_optional": True}])
@pytest.mark.parametrize("editor", ["bob", "hana"])
def test_an_editor_cannot_name_themselves_for_a_step(later, editor):
    request = play(manager(editable=["owner"]), later, data={"owner": "b1"})
    if editor != "bob":
        request.delegate("bob", to=editor)
    with refused(Forbidden, "self_approval"):
        request.approve(editor, data={"owner": editor})
    assert request.get().data["owner"] == "b1"


def test_an_editor_cannot_name_a_department_that_they_head():
    head = step("DEPARTMENT_HEAD", department_from="centre")
    request = play(manager(editable=["centre"]), head, data={"centre": "lab"})
    request.delegate("bob", to="dan")
    with refused(Forbidden, "self_approval"):
        request.approve("dan", data={"centre": "ops"})


def test_an_editor_does_not_stand_in_for_whom_they_have_named():
    request = play(manager(editable=["owner"]), OWNER, data={"owner": "b1"})
    request.approve("bob", data={"owner": "b2"})
    request.set_absence("b2", actor="b2", until="2999-01-01", stand_in="bob")
    with refused(Forbidden):
        request.approve("bob")
    assert request.approve("b2").status == "APPROVED"
