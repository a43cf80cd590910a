"""Every vote traces to someone who has the authority now."""

import pytest

from ecluse import Conflict, DecisionPending, Forbidden, Invalid
from tests.approvals.company import Company, board, hr, manager, refused, step, user

HR = {"approver_type": "HR_MANAGER"}


def assignees(approval):
    return approval.steps[approval.current_step - 1].assignees


def authority(event):
    return [(mandate.person, mandate.basis) for mandate in event.authority]


def test_a_chain_of_stand_ins_ends_at_the_initiator(company):
    company.send_away("bob", "ana")
    id = company.start(manager())
    company.send_away("ana", "eve")
    with refused(Forbidden, "not_eligible"):
        company.approvals.approve(id, 1, actor="eve")
    approval = company.approvals.get(company.start(manager()))
    assert (assignees(approval), approval.stuck) == (["bob"], True)


def test_a_voter_who_stands_in_cannot_choose_the_second_voter(company):
    company.send_away("b2", "b1")
    id = company.start(board(quorum=2))
    company.approvals.approve(id, 1, actor="b1")
    company.send_away("b1", "eve")
    with refused(Forbidden, "not_eligible"):
        company.approvals.approve(id, 1, actor="eve")
    assert company.approvals.approve(id, 1, actor="b3").approved_by == ["b1", "b3"]


def test_someone_whose_delegate_has_voted_cannot_vote_again_as_a_stand_in(company):
    id = company.start(board(quorum=2))
    company.approvals.delegate(id, 1, actor="b1", to="eve")
    company.approvals.approve(id, 1, actor="eve")
    company.send_away("b2", "b1")
    with refused(Forbidden, "not_eligible", "already approved step 1 .* through eve"):
        company.approvals.approve(id, 1, actor="b1")


@pytest.mark.parametrize("loss", [{"roles": []}, {"active": False}])
def test_a_delegation_lapses_with_its_owners_authority(company, loss):
    id = company.start(board())
    company.approvals.delegate(id, 1, actor="b1", to="eve")
    company.approvals.delegate(id, 1, actor="eve", to="dan")
    company.directory.update_user("b1", **loss)
    with refused(Forbidden, "not_eligible"):
        company.approvals.approve(id, 1, actor="dan")
    assert company.approvals.reject(id, 1, actor="b2").status == "REJECTED"


def test_a_stand_ins_delegation_lapses_when_the_owner_is_back(company):
    company.send_away("bob", "eve")
    id = company.start(manager())
    company.approvals.delegate(id, 1, actor="eve", to="dan")
    company.directory.clear_absence("bob")
    company.until_assigned(id, "bob")


def test_an_administrators_delegation_stands(company):
    id = company.start(manager())
    company.approvals.delegate(id, 1, actor="root", to="eve")
    company.directory.load([{"id": "bob", "active": False}, {"id": "root", "roles": []}])
    assert company.approvals.approve(id, 1, actor="eve").status == "APPROVED"
    [decision] = company.history(id, "step.approved")
    assert (decision.on_behalf_of, decision.authority[0].granted_by) == ("bob", "root")


@pytest.mark.parametrize("quorum", ["all", 2])
@pytest.mark.parametrize("order", [1, -1])
def test_a_vote_and_a_departure_leave_the_step_waiting_in_either_order(company, quorum, order):
    company.directory.update_user("b3", roles=[])
    id = company.start(board(quorum=quorum, due_in="P1D"))

    def leave():
        company.directory.update_user("b2", active=False)
        company.until(id, lambda approval: approval.stuck)

    for move in [leave, lambda: company.approvals.approve(id, 1, actor="b1")][::order]:
        move()
    approval = company.until_assigned(id)
    assert (approval.status, approval.stuck, approval.steps[0].due_at) == (
        "IN_PROGRESS",
        True,
        None,
    )
    assert company.approvals.reassign("b2", to="dan", actor="root").reassigned == [id]
    assert company.approvals.approve(id, 1, actor="dan").approved_by == ["b1", "dan"]


@pytest.mark.parametrize(
    ("rule", "code"),
    [
        (step("DEPARTMENT_HEAD", department_from="id", fallback=HR), "unknown_department"),
        (step("DEPARTMENT_HEAD", department_from="id", is_optional=True), "unknown_department"),
        (step("SPECIFIC_USER", user_from="id", fallback=HR), "unknown_person"),
        (hr(fallback={"approver_type": "SPECIFIC_USER", "user_from": "id"}), "unknown_person"),
    ],
)
def test_an_unknown_id_in_the_data_refuses_the_start(company, rule, code):
    company.publish(rule, manager())
    with refused(Invalid, code, "data.id names a"):
        company.submit(data={"id": "OPS"})
    assert company.approvals.list().items == []


def test_the_use_of_a_fallback_is_in_the_history(company):
    id = company.start(manager(fallback=HR), initiator="cleo")
    [assigned] = company.history(id, "step.assigned")
    assert (assigned.reason_code, assigned.reason) == (
        "fallback",
        "its fallback applies: role HR_MANAGER",
    )
    company.approvals.approve(id, 1, actor="hana")
    assert authority(company.history(id, "step.approved")[0]) == [("hana", "fallback")]


@pytest.mark.parametrize(
    ("rules", "away", "to", "saying"),
    [
        ([manager()], {"eve": None}, "eve", "is away"),
        ([manager()], {"eve": "ana"}, "eve", "is away"),
        ([manager()], {"eve": "bob"}, "eve", "is away"),
        ([board(quorum=2)], {}, "b2", "already has a seat"),
        ([board(quorum="all")], {"eve": "b2"}, "eve", "b2 already has a seat"),
        ([manager(), hr()], {}, "hana", "would leave step 2"),
        ([manager(), hr(is_optional=True)], {}, "hana", "would leave step 2"),
        ([manager(), hr()], {"eve": "hana"}, "eve", "would leave step 2"),
    ],
)
def test_a_handover_that_would_leave_a_request_stuck_is_refused(company, rules, away, to, saying):
    for person, stand_in in away.items():
        company.send_away(person, stand_in)
    id = company.start(*rules, distinct_approvers=True)
    before = company.approvals.get(id)
    giver = assignees(before)[0]
    for actor in (giver, "root"):
        with refused(Forbidden, "ineligible_delegate", saying):
            company.approvals.delegate(id, 1, actor=actor, to=to, from_=giver)
    assert saying in company.approvals.reassign(giver, to=to, actor="root").refused[id]
    assert company.approvals.get(id) == before


def test_delegate_to_binds_delegates_and_stand_ins_but_no_administrator(company):
    closed = company.start(manager(delegate_to="nobody"))
    listed = company.start(manager(delegate_to={"approver_type": "ROLE", "role": "BOARD"}))
    allowed = company.approvals.get(closed, actor="bob").allowed_actions
    assert allowed == ["approve", "reject", "add_approver", "comment"]
    for id in (closed, listed):
        with refused(Forbidden, "ineligible_delegate"):
            company.approvals.delegate(id, 1, actor="bob", to="eve")
    company.send_away("bob", "b1")
    company.until_assigned(listed, "b1")
    assert assignees(company.until(closed, lambda approval: approval.stuck)) == ["bob"]
    company.directory.update_user("b1", roles=[])
    company.until_assigned(listed, "bob")
    assert assignees(company.approvals.delegate(closed, 1, actor="root", to="eve")) == ["eve"]
    with refused(Invalid, saying="step 1.*delegate_to"):
        company.publish(manager(delegate_to="everyone"))


def test_an_administrator_who_holds_the_seat_is_not_bound_either(company):
    id = company.start({"name": "Root", **user("root"), "delegate_to": "nobody"})
    assert assignees(company.approvals.delegate(id, 1, actor="root", to="eve")) == ["eve"]


def test_reassigning_the_seat_of_a_fallback_does_not_raise_the_quorum(company):
    company.directory.update_user("b3", roles=[])
    company.send_away("b2", None)
    id = company.start(board(quorum="all", fallback=user("cleo")))
    assert company.approvals.reassign("cleo", to="eve", actor="root").reassigned == [id]
    company.approvals.approve(id, 1, actor="b1")
    assert company.approvals.approve(id, 1, actor="eve").status == "APPROVED"


def test_no_change_of_the_directory_overtakes_a_stored_decision(site, monkeypatch):
    monkeypatch.setattr("ecluse.operations.approvals.deciding.VERDICT_SECONDS", 0)
    company, stored = Company(site, site.client()).hire(), []
    company.directory.update_user("b3", roles=[])
    for rule, decide, actor in (
        (hr(is_optional=True), company.approvals.reject, "hana"),
        (manager(), company.approvals.approve, "bob"),
        (board(quorum="all"), company.approvals.approve, "b1"),
    ):
        company.publish(rule)
        stored.append(id := company.submit())
        with pytest.raises(DecisionPending):
            decide(id, 1, actor=actor)
    company.send_away("b1", "eve")
    company.directory.load({"id": id, "active": False} for id in ("hana", "bob", "b2"))
    site.worker()
    judged = [company.until(id, lambda approval: approval.history) for id in stored]
    assert [approval.status for approval in judged] == ["REJECTED", "APPROVED", "IN_PROGRESS"]
    assert [vote.actor for vote in judged[2].steps[0].votes] == ["b1"]


def test_a_delegation_is_recalled_from_whoever_has_it(company):
    id = company.start(board())
    with refused(Conflict, "not_delegated"):
        company.approvals.recall(id, 1, actor="b1")
    company.approvals.delegate(id, 1, actor="b1", to="eve")
    company.approvals.delegate(id, 1, actor="eve", to="dan")
    for person, code in (("b2", "not_eligible"), ("dan", "not_eligible"), ("ana", "self_approval")):
        with refused(Forbidden, code):
            company.approvals.recall(id, 1, actor=person)
    recalled = company.call("POST", f"/approvals/{id}/steps/1/recall", "b1").json()
    assert recalled["steps"][0]["assignees"] == ["b1", "b2", "b3"]
    assert assignees(company.approvals.delegate(id, 1, actor="b1", to="eve")) == ["eve"]
    assert assignees(company.approvals.delegate(id, 1, actor="eve", to="b1")) == ["b1", "b2", "b3"]


def test_only_an_administrator_recalls_an_administrators_delegation(company):
    id = company.start(manager())
    company.approvals.delegate(id, 1, actor="root", to="eve")
    with refused(Forbidden, "not_eligible"):
        company.approvals.recall(id, 1, actor="bob")
    company.signal(id, "recall", '{"actor": "root", "step": 1}')
    company.until_assigned(id, "bob")
    assert [event.actor for event in company.history(id, "step.recalled")] == ["root"]


def test_a_delegation_does_not_undo_an_escalation(company):
    id = company.start(manager(escalate={"after": "PT0.1S", "to": user("cleo")}))
    company.until_assigned(id, "bob", "cleo")
    assert assignees(company.approvals.delegate(id, 1, actor="bob", to="eve")) == ["cleo", "eve"]


def test_a_decision_records_each_link_of_its_authority(company):
    id = company.start(board())
    company.approvals.delegate(id, 1, actor="b1", to="eve")
    company.send_away("eve", "dan")
    approval = company.approvals.approve(id, 1, actor="dan")
    [decision] = company.history(id, "step.approved")
    assert authority(decision) == [("b1", "approver"), ("eve", "delegate"), ("dan", "stand_in")]
    assert list(approval.steps[0].votes[0].authority) == decision.authority
    trail = company.call("GET", "/audit.csv").text
    assert "b1 (approver ROLE BOARD); eve (delegate); dan (stand_in)" in trail
