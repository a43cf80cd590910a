"""The rules of a plain circuit, through the Python client."""

from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta

import pytest

from ecluse import Conflict, EcluseError, Forbidden, Invalid, NotFound
from tests.approvals.company import board, hr, manager, refused, statuses, step, user


def together(count, act):
    """What each of several simultaneous calls returned or raised."""

    def outcome(number):
        try:
            return act(number)
        except EcluseError as error:
            return error

    with ThreadPoolExecutor(count) as pool:
        return list(pool.map(outcome, range(count)))


def test_each_approver_type_decides_in_strict_order(company):
    cleo = {"name": "Cleo", **user("cleo")}
    id = company.start(manager(), step("DEPARTMENT_HEAD"), hr(), board(), cleo)
    with refused(Conflict, "step_not_open"):
        company.approvals.approve(id, 2, actor="dan")
    deciders = ["bob", "dan", "hana", "b2", "cleo"]
    for number, person in enumerate(deciders, 1):
        assert company.inbox(person) == [id]
        approval = company.approvals.approve(id, number, actor=person, comment=f"fine {number}")
        assert company.inbox(person) == []
    assert (approval.status, approval.approved_by) == ("APPROVED", deciders)
    assert [(s.acted_by, s.comment) for s in approval.steps[:2]] == [
        ("bob", "fine 1"),
        ("dan", "fine 2"),
    ]
    assert approval.steps[3].assignees == ["b1", "b2", "b3"]
    types = [event.type for event in approval.history]
    assert types == ["approval.started", *["step.assigned", "step.approved"] * 5, "approval.closed"]


@pytest.mark.parametrize(
    ("on_rejection", "status", "steps"),
    [
        ("STOP", "REJECTED", ["REJECTED", "SKIPPED"]),
        ("RETURN_TO_SUBMITTER", "RETURNED", ["REJECTED", "SKIPPED"]),
        ("SKIP", "IN_PROGRESS", ["SKIPPED", "PENDING"]),
    ],
)
def test_a_rejection_has_the_outcome_of_its_step(company, on_rejection, status, steps):
    id = company.start(manager(on_rejection=on_rejection), hr())
    approval = company.approvals.reject(id, 1, actor="bob", comment="too long")
    assert (approval.status, statuses(approval), approval.approved_by) == (status, steps, [])
    assert (approval.steps[0].acted_by, approval.steps[0].comment) == ("bob", "too long")


def test_a_returned_request_starts_again_and_keeps_its_history(company):
    first = company.start(manager(), hr(on_rejection="RETURN_TO_SUBMITTER"), entity_id="7")
    company.approvals.approve(first, 1, actor="bob")
    returned = company.approvals.reject(first, 2, actor="hana")
    second = company.until_assigned(company.submit("7"), "bob")
    assert second.current_step == 1
    assert company.approvals.get(first).history == returned.history
    assert [a.id for a in company.approvals.list(entity_id="7").items] == [second.id, first]


def test_of_twenty_decisions_at_once_exactly_one_counts(company):
    id = company.start(board(), hr())
    outcomes = together(20, lambda n: company.approvals.approve(id, 1, actor=f"b{n % 3 + 1}"))
    [winner] = [outcome for outcome in outcomes if not isinstance(outcome, Conflict)]
    [decision] = company.history(id, "step.approved")
    assert winner.current_step == 2
    assert all(f"decided by {decision.actor}" in str(o) for o in outcomes if o is not winner)
    assert len(company.history(id, "step.assigned")) == 2


def test_racing_starts_give_one_approval(company, new_company):
    company.publish(manager())
    outcomes = together(8, lambda _: company.submit("same"))
    [id] = [outcome for outcome in outcomes if isinstance(outcome, str)]
    assert [o.details["approval_id"] for o in outcomes if isinstance(o, Conflict)] == [id] * 7
    assert new_company().start(manager(), entity_id="same") != id


@pytest.mark.parametrize(
    ("initiator", "rule", "cause"),
    [
        ("dan", step("DEPARTMENT_HEAD"), "dan is the initiator"),
        ("hana", hr(), "hana is the initiator"),
        ("eve", manager(), "eve's manager"),
    ],
)
def test_nobody_approves_their_own_request(company, initiator, rule, cause):
    company.directory.load([{"id": "dan", "department": "ops"}, {"id": "eve", "manager": "eve"}])
    company.publish(board(), rule)
    with refused(Invalid, "no_approver", f"step 2 .*{cause}"):
        company.submit(initiator=initiator)
    assert company.approvals.list().items == []
    id = company.start(rule | {"fallback": user("cleo")}, initiator=initiator)
    assert company.approvals.get(id).steps[0].assignees == ["cleo"]


def test_neither_initiator_nor_subject_decides_or_delegates(company):
    company.directory.update_user("b1", roles=["BOARD", "WORKFLOW_ADMIN"])
    id = company.start(board(), initiator="b1", subject="b2", subject_can_read=True)
    assert company.approvals.get(id).steps[0].assignees == ["b3"]
    for person in ("b1", "b2"):
        with refused(Forbidden, "self_approval"):
            company.approvals.approve(id, 1, actor=person)
        with refused(Forbidden, "self_approval"):
            company.approvals.delegate(id, 1, actor=person, to="eve")
        with refused(Forbidden, "ineligible_delegate"):
            company.approvals.delegate(id, 1, actor="b3", to=person)


def test_the_manager_is_the_subjects(company):
    id = company.start(manager(), initiator="hana", subject="bob")
    assert company.inbox("cleo") == [id]
    about = {who: company.approvals.list(subject=who).items for who in ("bob", "hana")}
    assert (about["bob"][0].id, about["hana"]) == (id, [])


def test_a_delegated_step_is_the_delegates_alone_with_the_same_deadline(company, new_company):
    new_company().directory.put_user("stranger")
    company.directory.update_user("dan", active=False)
    id = company.start(board(due_in="P1D"))
    before = company.approvals.get(id).steps[0]
    assert before.due_at == before.opened_at + timedelta(days=1)
    for to, code in (
        ("dan", "inactive_person"),
        ("stranger", "unknown_person"),
        ("b1", "same_person"),
    ):
        with refused(Invalid, code):
            company.approvals.delegate(id, 1, actor="b1", to=to)
    with refused(Forbidden, "not_eligible"):
        company.approvals.delegate(id, 1, actor="cleo", to="eve")
    after = company.approvals.delegate(id, 1, actor="b1", to="eve").steps[0]
    assert (after.assignees, after.due_at, company.inbox("b2")) == (["eve"], before.due_at, [])
    with refused(Forbidden, "not_eligible"):
        company.approvals.approve(id, 1, actor="b2")
    assert company.approvals.approve(id, 1, actor="eve").approved_by == ["eve"]


def test_the_initiator_or_an_administrator_cancels(company):
    id, other = company.start(manager(), hr()), company.submit()
    with refused(Forbidden):
        company.approvals.cancel(id, actor="bob")
    cancelled = company.approvals.cancel(id, actor="ana", comment="no need")
    assert (cancelled.status, statuses(cancelled)) == ("CANCELLED", ["SKIPPED", "SKIPPED"])
    assert (cancelled.history[-1].actor, cancelled.history[-1].comment) == ("ana", "no need")
    assert company.approvals.cancel(other, actor="root").status == "CANCELLED"
    with refused(Conflict):
        company.approvals.approve(id, 1, actor="bob")
    assert company.inbox("bob") == []


def test_a_late_optional_step_is_passed_over_and_a_late_required_one_rejects(company):
    id = company.start(manager(due_in="PT0.1S", is_optional=True), hr(due_in="PT0.1S"), board())
    approval = company.until_closed(id)
    assert approval.status == "REJECTED"
    assert statuses(approval) == ["TIMED_OUT", "TIMED_OUT", "SKIPPED"]
    with refused(Conflict, "too_late"):
        company.approvals.approve(id, 2, actor="hana")


def test_a_circuit_that_asks_nobody_says_so(company):
    steps = hr(notify_only=True), step("ROLE", role="NOBODY", is_optional=True)
    assert "nobody's approval" in company.publish(*steps).warnings[0]
    approval = company.until_closed(company.submit())
    assert (approval.status, approval.approved_by) == ("APPROVED", [])
    assert statuses(approval) == ["NOTIFIED", "SKIPPED"]
    assert company.history(approval.id, "step.notified")[0].assignees == ["hana"]
    assert company.publish(hr()).warnings == []


def test_an_approval_finishes_on_the_version_it_started_with(company):
    id = company.start(manager(), hr())
    assert company.publish(board()).version == 2
    company.circuits.retire("c")
    with refused(NotFound, "unknown_circuit"):
        company.submit()
    company.approvals.approve(id, 1, actor="bob")
    approval = company.approvals.approve(id, 2, actor="hana")
    assert (approval.status, approval.circuit_version) == ("APPROVED", 1)
    assert company.circuits.get("c", version=2).retired_at


def test_participants_and_administrators_read_and_see_what_they_can_do(company):
    id = company.start(manager(), hr())
    allowed = {
        p: company.approvals.get(id, actor=p).allowed_actions for p in ("ana", "bob", "root")
    }
    assert allowed == {
        "ana": ["cancel", "comment", "amend"],
        "bob": ["approve", "reject", "delegate", "add_approver", "comment"],
        "root": ["delegate", "cancel", "add_approver", "comment"],
    }
    with refused(Forbidden, "not_participant"):
        company.approvals.get(id, actor="eve")
    company.approvals.delegate(id, 1, actor="bob", to="cleo")
    assert company.approvals.get(id, actor="bob").allowed_actions == ["recall", "comment"]
    listed = {p: len(company.approvals.list(actor=p).items) for p in ("ana", "bob", "root", "eve")}
    assert listed == {"ana": 1, "bob": 1, "root": 1, "eve": 0}


def test_the_inbox_and_lists_come_in_pages(company):
    ids = [company.start(manager(due_in=due)) for due in (None, "P2D", "P1D")]
    first = company.approvals.inbox("bob", limit=2)
    rest = company.approvals.inbox("bob", limit=2, after=first.next)
    assert [item.approval_id for item in first.items + rest.items] == ids[::-1]
    assert rest.next is None
    company.approvals.approve(ids[1], 1, actor="bob")
    first = company.approvals.list(status="IN_PROGRESS", initiator="ana", limit=1)
    rest = company.approvals.list(status="IN_PROGRESS", after=first.next)
    assert [approval.id for approval in first.items + rest.items] == [ids[2], ids[0]]
    with refused(Invalid, saying="cursor"):
        company.approvals.inbox("bob", after="nonsense")


def test_a_repeated_request_gets_the_first_answer(company):
    company.publish(manager(), hr())
    id = company.submit("1", idempotency_key="k")
    assert company.submit("1", idempotency_key="k") == id
    with refused(Conflict, "idempotency_key_reused"):
        company.submit("2", idempotency_key="k")
    for _ in range(2):
        assert company.approvals.approve(id, 1, actor="bob", idempotency_key="k").current_step == 2
    assert len(company.history(id, "step.approved")) == 1


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"initiator": "anna"}, "initiator 'anna' is not in the directory"),
        ({"subject": "anna"}, "subject 'anna' is not in the directory"),
        ({"title": "a\0b"}, "title"),
        ({"data": {"a": [{"b": "\ud800"}]}}, r"a\[0\].b holds"),
        ({"data": {"a": float("nan")}}, "a is not a finite number"),
        ({"data": {"a": object()}}, "a is a object"),
        ({"data": {"a": "x" * 300_000}}, "data is over"),
    ],
)
def test_a_bad_start_names_its_cause(company, options, cause):
    company.publish(manager())
    with refused(Invalid, saying=cause):
        company.submit(**options)
