"""A field with `*` needs one vote from each distinct owner."""

import pytest

from ecluse import Forbidden, Invalid, testing
from tests.approvals.company import board, manager, play, refused, step, user
from tests.approvals.expenses import claim, expense, owners, raised


def test_each_distinct_head_votes_once():
    request = raised(expense(), claim("ops", "lab", "shop", "ops"))
    assert request.assignees == ["dan", "eve"]
    request.approve("eve")
    assert (request.status, request.assignees) == ("IN_PROGRESS", ["dan"])
    assert request.approve("dan").approved_by == ["eve", "dan"]


def test_one_owner_rejects_for_all():
    request = raised(expense(), claim("ops", "lab"))
    request.approve("dan")
    assert request.reject("eve").status == "REJECTED"


def test_people_can_be_owners_with_no_form():
    each = step("SPECIFIC_USER", user_from="sponsors.*")
    request = play(each, data={"sponsors": ["dan", "eve", "dan"]})
    assert request.assignees == ["dan", "eve"]


@pytest.mark.parametrize("data", [{"sponsors": []}, {}, {"sponsors": "dan"}])
def test_a_step_with_no_owner_is_refused_and_never_passes(data):
    with refused(Invalid, "missing_field", "names nobody"):
        play(step("SPECIFIC_USER", user_from="sponsors.*"), data=data)


@pytest.mark.parametrize("group", [{}, {"lines": {"amount": 900, "owner": "eve"}}, None])
def test_a_mistyped_inner_list_loses_no_owner_and_no_amount(group):
    data = {"groups": [{"lines": [{"amount": 1, "owner": "dan"}]}, group]}
    with refused(Invalid, "missing_field", "groups.1.lines names nobody"):
        play(step("SPECIFIC_USER", user_from="groups.*.lines.*.owner"), data=data)
    with refused(Invalid, "invalid_data", "lines must be a list"):
        play(manager(), data=data, computed={"total": {"sum": "groups.*.lines.*.amount"}})


@pytest.mark.parametrize("centre", ["own", "none"])
def test_an_owner_who_cannot_decide_refuses_the_start(centre):
    with refused(Invalid, "no_approver", f"the head of {centre}"):
        raised(expense(), claim("ops", centre))


def test_the_fallback_votes_once_for_all_who_cannot():
    request = raised(expense(owners(fallback=user("cleo"))), claim("ops", "own", "none"))
    assert request.assignees == ["cleo", "dan"]
    request.approve("dan")
    assert request.approve("cleo").status == "APPROVED"


def test_a_fallback_who_is_an_owner_too_votes_once_for_both():
    request = raised(expense(owners(fallback=user("dan"))), claim("own", "ops"))
    assert request.approve("dan").status == "APPROVED"


def test_an_owner_who_approved_an_earlier_step_is_replaced():
    steps = [{"name": "First", **user("dan")}, owners(fallback=user("cleo"))]
    request = raised(expense(*steps, distinct_approvers=True), claim("ops", "lab"))
    request.approve("dan")
    assert request.assignees == ["cleo", "eve"]


def test_an_owner_who_leaves_holds_the_step_until_their_seat_is_given():
    request = raised(expense(), claim("ops", "lab"))
    request.update_user("eve", active=False)
    assert request.approve("dan").stuck
    request.delegate("root", to="cleo")
    assert request.approve("cleo").status == "APPROVED"


def test_an_owner_cannot_hand_their_lines_to_another_owner():
    request = raised(expense(), claim("ops", "lab"))
    with refused(Forbidden, "ineligible_delegate"):
        request.delegate("dan", to="eve")
    request.delegate("dan", to="cleo")
    assert request.assignees == ["cleo", "eve"]


def test_a_line_that_an_approver_moves_asks_its_new_owner():
    later = manager(editable=["lines.*.centre"], edit_keeps_votes=True)
    request = raised(expense(owners(), later), claim("ops", "ops"))
    request.approve("dan")
    request.approve("bob", data=claim("ops", "lab"))
    assert (request.status, request.assignees) == ("IN_PROGRESS", ["dan", "eve"])


def test_an_edit_that_keeps_votes_keeps_the_owners():
    coder = manager(editable=["code"], edit_keeps_votes=True)
    request = raised(expense(owners(), coder), claim("ops", "lab"))
    request.approve("dan")
    request.approve("eve")
    assert request.approve("bob", data={"code": "travel"}).status == "APPROVED"


def test_a_lower_id_of_a_payee_is_approved_again():
    payees = {"name": "lines", "type": "list", "fields": [{"name": "payee", "type": "person"}]}
    steps = [{"name": "First", **user("dan")}, manager(editable=["lines"])]
    people = {"ana": {"manager": "bob"}, "bob": {}, "dan": {}, "12": {}, "5": {}}
    circuit = {"entity_type": "BILL", "form": [payees], "steps": steps}
    data = {"lines": [{"payee": 12}]}
    request = testing.approval(circuit, people=people, initiator="ana", data=data)
    request.approve("dan")
    request.approve("bob", data={"lines": [{"payee": 5}]})
    assert (request.status, request.assignees) == ("IN_PROGRESS", ["dan"])


def test_only_a_steps_own_approver_has_owners():
    fallback = {"approver_type": "DEPARTMENT_HEAD", "department_from": "lines.*.centre"}
    with refused(Invalid, saying="'lines.*.centre' names several people"):
        raised(expense(board(fallback=fallback)), claim())


def test_a_request_has_at_most_fifty_owners():
    ids = [f"p{n}" for n in range(51)]
    with refused(Invalid, "too_many_owners"):
        play(step("SPECIFIC_USER", user_from="sponsors.*"), data={"sponsors": ids})
