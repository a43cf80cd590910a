"""Steps that need several people, and circuits that need different ones."""

from ecluse import Conflict, Forbidden, Invalid
from tests.approvals.company import board, hr, manager, refused, user


def test_two_of_three(company):
    id = company.start(board(quorum=2))
    assert company.approvals.approve(id, 1, actor="b1").steps[0].assignees == ["b2", "b3"]
    with refused(Conflict, "already_decided"):
        company.approvals.approve(id, 1, actor="b1")
    assert (company.inbox("b1"), company.inbox("b2")) == ([], [id])
    approval = company.approvals.approve(id, 1, actor="b3")
    assert (approval.status, approval.approved_by) == ("APPROVED", ["b1", "b3"])


def test_one_rejection_outweighs_the_votes(company):
    id = company.start(board(quorum="all"))
    company.approvals.approve(id, 1, actor="b1")
    company.approvals.approve(id, 1, actor="b2")
    approval = company.approvals.reject(id, 1, actor="b3")
    assert (approval.status, approval.approved_by) == ("REJECTED", [])


def test_a_delegate_takes_one_seat_and_a_person_has_one_vote(company):
    id = company.start(board(quorum="all"))
    company.approvals.delegate(id, 1, actor="b1", to="eve")
    company.send_away("b3", "eve")
    company.until_assigned(id, "b2", "eve")
    with refused(Invalid, "from_missing"):
        company.approvals.delegate(id, 1, actor="root", to="dan")
    # Eve used one seat, so the other goes back to its owner.
    assert company.approvals.approve(id, 1, actor="eve").steps[0].assignees == ["b2", "b3"]
    with refused(Conflict):
        company.approvals.approve(id, 1, actor="eve")
    with refused(Forbidden):
        company.approvals.approve(id, 1, actor="b1")
    company.approvals.approve(id, 1, actor="b2")
    assert company.approvals.approve(id, 1, actor="b3").approved_by == ["eve", "b2", "b3"]


def test_too_few_people_is_the_same_as_nobody(company):
    company.publish(board(quorum=3))
    with refused(Invalid, "no_approver", "fewer than 3"):
        company.submit(initiator="b1")
    id = company.start(hr(quorum=2, fallback={"approver_type": "ROLE", "role": "BOARD"}))
    # One vote is now missing, which HR could give; but the step stays with the fallback.
    assert company.approvals.approve(id, 1, actor="b1").steps[0].assignees == ["b2", "b3"]


def test_a_departure_never_passes_a_step(company):
    id = company.start(board(quorum="all"))
    company.approvals.approve(id, 1, actor="b1")
    company.approvals.approve(id, 1, actor="b2")
    company.directory.update_user("b3", active=False)
    assert company.until_assigned(id).status == "IN_PROGRESS"
    company.approvals.delegate(id, 1, actor="root", to="dan")
    assert company.approvals.approve(id, 1, actor="dan").status == "APPROVED"


def test_distinct_approvers_bars_every_route_to_a_later_step(company):
    company.directory.update_user("bob", roles=["BOARD"])
    company.send_away("b1", "bob")
    id = company.start(manager(), board(), distinct_approvers=True)
    assert company.approvals.approve(id, 1, actor="bob").steps[1].assignees == ["b1", "b2", "b3"]
    with refused(Forbidden, saying="already approved step 1"):
        company.approvals.approve(id, 2, actor="bob")
    with refused(Forbidden, "ineligible_delegate"):
        company.approvals.delegate(id, 2, actor="b2", to="bob")
    company.publish(manager(), {"name": "Again", **user("bob")}, distinct_approvers=True)
    with refused(Invalid, "no_approver", "step 2"):
        company.submit()


def test_escalation_adds_people_and_reminders_repeat(company):
    escalate = {"after": "PT0.2S", "to": {"approver_type": "DIRECT_MANAGER", "level": 2}}
    id = company.start(manager(escalate=escalate, remind_every="PT1S", due_in="PT1H"))
    company.until(id, lambda a: sum(event.type == "step.reminder" for event in a.history) > 1)
    assert company.history(id, "step.reminder")[-1].assignees == ["bob", "cleo"]
    assert len(company.history(id, "step.escalated")) == 1
    assert company.approvals.approve(id, 1, actor="cleo").status == "APPROVED"
