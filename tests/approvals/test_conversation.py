"""Questions, amendments, edits, links, replacements and revocations."""

from concurrent.futures import ThreadPoolExecutor
from decimal import Decimal

import pytest

from ecluse import Conflict, Forbidden, Invalid
from ecluse.approvals.model.data import digest
from tests.approvals.company import board, chain, hr, manager, play, refused, statuses, step

LARGE = [{"field": "amount", "op": ">", "value": 100}]
CORRECTOR = hr(editable=["amount"], edit_keeps_votes=True)


def test_a_comment_decides_nothing_and_is_for_those_concerned():
    request = play(manager(), hr(), initiator="eve", subject="ana")
    before = request.get().steps
    for actor in ("bob", "eve", "root"):
        assert request.comment(actor, comment="Why?").steps == before
    for actor in ("hana", "ana"):
        with refused(Forbidden):
            request.comment(actor, comment="Why?")
    with refused(Invalid, "comment_missing"):
        request.comment("bob", comment=" ")
    request.cancel("eve")
    with refused(Conflict):
        request.comment("bob", comment="Why?")


def test_an_amendment_voids_the_votes_and_judges_the_conditions_again():
    request = play(manager(), board(when=LARGE), hr())
    request.approve("bob")
    request.add_approver("hana", to="eve")
    amended = request.amend("ana", data={"amount": 500, "why": "more"})
    assert (amended.approved_by, request.assignees, amended.revision) == ([], ["bob"], 2)
    changes = [(c.field, c.before, c.after) for c in request.get("bob").revisions[0].changes]
    assert changes == [("amount", 1, 500), ("why", None, "more")]
    assert "comment" in request.get("hana").allowed_actions
    with refused(Conflict, "stale_data"):
        request.approve("bob", revision=1)
    request.approve("bob", revision=2)
    request.approve("b1")
    assert request.assignees == ["eve", "hana"]


@pytest.mark.parametrize(
    ("actor", "data", "error", "code"),
    [
        ("root", {"amount": 2}, Forbidden, "not_eligible"),
        ("ana", {"amount": 1.0}, Invalid, "nothing_changed"),
        ("ana", {}, Invalid, "missing_field"),
        ("ana", {"amount": 10**6}, Invalid, "no_approver"),
    ],
)
def test_a_refused_amendment_changes_nothing(actor, data, error, code):
    request = play(chain(), hr())
    before = request.approve("bob")
    with refused(error, code):
        request.amend(actor, data=data)
    assert request.get("bob") == before


def test_an_edit_that_keeps_the_votes_brings_back_a_step_that_was_skipped():
    request = play(manager(), board(when=LARGE), CORRECTOR, data={"what": "desk"})
    request.approve("bob")
    with refused(Forbidden, "not_editable", "data.what"):
        request.approve("hana", data={"amount": 500, "what": "yacht"})
    edited = request.approve("hana", data={"amount": 500, "what": "desk"})
    assert (statuses(edited), edited.current_step) == (["APPROVED", "PENDING", "APPROVED"], 2)
    assert request.approve("b2").data == {"amount": 500, "what": "desk"}
    assert request.status == "APPROVED"


def test_an_edit_past_the_limit_that_signed_sends_the_chain_further_up():
    request = play(chain(), CORRECTOR)
    request.approve("bob")
    with refused(Invalid, "no_approver"):
        request.approve("hana", data={"amount": 10**6})
    request.approve("hana", data={"amount": 2000})
    assert request.assignees == ["cleo"]
    assert request.approve("cleo").status == "APPROVED"
    raised = play(chain(editable=["amount"]))
    assert raised.approve("bob", data={"amount": 2000}).status == "IN_PROGRESS"


def test_a_second_edit_can_undo_what_the_first_reopened():
    reviews = step("ALL_OF", all_of=[manager(), hr(when=LARGE)])
    request = play(reviews, board(quorum=2, editable=["amount"], edit_keeps_votes=True))
    request.approve("bob")
    assert statuses(request.approve("b1", data={"amount": 500})) == ["PENDING", "PENDING"]
    assert request.approve("b2", data={"amount": 50}).approved_by == ["bob", "b1", "b2"]
    assert request.status == "APPROVED"


def test_an_edit_does_not_let_one_voter_out_of_a_quorum():
    request = play(board(quorum=2, when=LARGE, editable=["amount"]), amount=500)
    assert request.approve("b1", data={"amount": 5}).status == "IN_PROGRESS"


@pytest.mark.parametrize("edit", [{"amount": 5}, {"amount": 5, "unit": "lab"}])
@pytest.mark.parametrize("when", [None, LARGE])
def test_an_edit_waives_no_review_that_has_been_asked(edit, when):
    head = step("DEPARTMENT_HEAD", department_from="unit")
    reviews = step("ALL_OF", all_of=[manager(), head, hr(when=LARGE)], when=when)
    request = play(reviews | {"editable": list(edit)}, amount=500, data={"unit": "ops"})
    request.approve("bob", data=edit)
    for person in sorted({*request.assignees} - {"hana"}):
        request.approve(person)
    assert request.assignees == ["hana"]
    assert request.reject("hana").status == "REJECTED"


def test_a_review_that_has_passed_still_applies_after_a_later_edit():
    reviews = step("ALL_OF", all_of=[hr(when=LARGE), board()])
    request = play(reviews, manager(editable=["amount"], edit_keeps_votes=True), amount=500)
    request.approve("hana")
    request.approve("b1")
    assert request.approve("bob", data={"amount": 5}).steps[0].reviews[0].applies


def test_a_dotted_key_does_not_pass_for_the_nested_field():
    with refused(Forbidden, "not_editable"):
        play(hr(editable=["a.b"]), data={"a": {"b": 1}}).approve("hana", data={"a.b": 2})


def test_an_edit_that_names_another_approver_is_theirs_to_decide():
    head = step("DEPARTMENT_HEAD", department_from="unit", editable=["unit"])
    request = play(head, data={"unit": "ops"})
    request.approve("dan", data={"unit": "lab"})
    assert request.assignees == ["eve"]
    assert request.approve("eve").approved_by == ["eve"]


def test_the_receipt_binds_each_vote_to_its_data(company):
    first, second, third = ({"amount": Decimal(text)} for text in ("1.10", "2.20", "3.30"))
    approvals, id = company.approvals, company.start(manager(), CORRECTOR, data=first)
    approvals.approve(id, 1, actor="bob")
    unchanged = approvals.receipt(id).model_dump()  # Its digest must be what 0.1.0 gave.
    assert unchanged["decisions"][0].keys() == {"step", "decision", "actor", "on_behalf_of", "at"}
    assert (unchanged.pop("digest"), "revoked_at" in unchanged) == (digest(unchanged), False)
    approvals.amend(id, actor="ana", data=second)
    stale = company.call("POST", f"/approvals/{id}/steps/1/approve", "bob", json={"revision": 1})
    assert (stale.status_code, stale.json()["code"]) == (409, "stale_data")
    approvals.approve(id, 1, actor="bob", revision=2)
    assert approvals.approve(id, 2, actor="hana", data=third, revision=2).data == third
    receipt = approvals.receipt(id)
    assert [(one.data_digest, one.void) for one in receipt.decisions] == [
        (digest(first), True),
        (digest(second), False),
        (digest(third), False),
    ]
    assert [approvals.verify(id, data) for data in (second, third)] == [False, True]
    assert "2.2" not in str(approvals.redact(id).revisions[0].changes)
    assert approvals.receipt(id).model_dump_json().count("sha256") == 1


def test_the_receipt_voids_the_vote_of_an_editor_who_is_asked_again(company):
    company.directory.put_department("lab", head="dan")
    head = step("DEPARTMENT_HEAD", department_from="unit", editable=["unit"])
    id = company.start(head, data={"unit": "ops"})
    company.approvals.approve(id, 1, actor="dan", data={"unit": "lab"})
    company.approvals.approve(id, 1, actor="dan", revision=2)
    assert [one.void for one in company.approvals.receipt(id).decisions] == [True, False]


def test_a_revoked_approval_stays_approved_and_verifies_no_more(company):
    approvals, id = company.approvals, company.start(manager())
    with refused(Conflict, "not_approved"):
        approvals.revoke(id, actor="ana", comment="No")
    approvals.approve(id, 1, actor="bob")
    with refused(Forbidden):
        approvals.revoke(id, actor="bob", comment="No")
    revoked = company.call("POST", f"/approvals/{id}/revoke", "root", json={"comment": "No"}).json()
    assert (revoked["status"], revoked["history"][-1]["type"]) == ("APPROVED", "approval.revoked")
    assert approvals.receipt(id).revoked_at
    assert not approvals.verify(id, {})
    assert approvals.report().circuits[0].revoked == 1
    with refused(Conflict, "already_revoked"):
        approvals.revoke(id, actor="ana", comment="No")


def test_only_ones_own_returned_request_is_replaced(company):
    link = {"title": "Quote", "url": "https://example.com/q?a=1"}
    id = company.start(hr(on_rejection="RETURN_TO_SUBMITTER"))
    with refused(Invalid, "cannot_replace"):
        company.submit(replaces=id)
    company.approvals.reject(id, 1, actor="hana")
    with refused(Invalid, "cannot_replace"):
        company.submit(replaces=id, initiator="bob")
    again = company.approvals.get(company.submit(replaces=id, links=[link]))
    assert (again.replaces, [dict(one) for one in again.links]) == (id, [link])
    for url in ("javascript:alert(1)", "//example.com", " https://a.b", "https://", "ftp://a.b"):
        with refused(Invalid, saying=r"links\[0\].url"):
            company.submit(links=[link | {"url": url}])


def test_a_returned_request_is_replaced_once_unless_that_is_cancelled(company):
    id = company.start(hr(on_rejection="RETURN_TO_SUBMITTER"))
    company.approvals.reject(id, 1, actor="hana")
    with ThreadPoolExecutor(4) as threads:
        starts = [threads.submit(company.submit, replaces=id) for _ in range(4)]
    [first] = (start.result() for start in starts if not start.exception())
    refusals = [error for start in starts if (error := start.exception())]
    assert {(e.code, e.details["approval_id"]) for e in refusals} == {("already_replaced", first)}
    company.approvals.cancel(first, actor="ana")
    company.approvals.approve(company.submit(replaces=id), 1, actor="hana")
    with refused(Conflict, "already_replaced"):
        company.submit(replaces=id)


def test_signals_carry_the_conversation(company):
    id = company.start(manager(editable=["n"]), data={"n": 1})
    company.signal(id, "comment", '{"actor": "bob", "comment": "Why?", "to": "dan"}')
    company.signal(id, "amend", '{"actor": "ana", "data": {"n": 0.30000000000000000001}}')
    company.signal(id, "add_approver", '{"actor": "bob", "step": 1, "to": "eve"}')
    assert company.until_assigned(id, "bob", "eve").data == {"n": Decimal("0.30000000000000000001")}
    company.signal(id, "approve", '{"actor": "eve", "step": 1}')
    company.signal(id, "approve", '{"actor": "bob", "step": 1, "revision": 2, "data": {"n": 3}}')
    approval = company.until_assigned(id, "eve")
    assert [event.refusal.code for event in approval.history if event.refusal] == ["stale_data"]
    assert (approval.data, company.approvals.count(participant="dan").count) == ({"n": 3}, 0)


def test_a_signal_with_start_revokes_what_has_closed(company):
    id = company.start(manager())
    company.approvals.approve(id, 1, actor="bob")
    workflow = ["-w", f"approval/{id}", "--type", "approval", "--task-queue", "ecluse-approvals"]
    signal = ["--signal-name", "revoke", "--signal-input", '{"actor": "ana", "comment": "No"}']
    company.site.temporal("workflow", "signal-with-start", *workflow, "-i", f'"{id}"', *signal)
    assert company.until(id, lambda approval: approval.revoked_at).status == "APPROVED"
