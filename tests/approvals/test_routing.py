"""Parallel reviews, chains of signing limits, added approvers and machines' requests."""

from decimal import Decimal

import pytest

from ecluse import Circuit, Conflict, Forbidden, Invalid
from ecluse.errors import checked
from tests.approvals.company import board, chain, hr, manager, play, refused, step, user

LEGAL = {"name": "Legal", "approver_type": "ROLE", "role": "LEGAL"}
SECURITY = {"name": "Security", "approver_type": "ROLE", "role": "SECURITY"}
LARGE = [{"field": "amount", "op": ">", "value": 100}]


def reviews(*all_of, **options):
    return step("ALL_OF", all_of=list(all_of or (LEGAL, SECURITY)), **options)


@pytest.mark.parametrize(
    ("amount", "signers"),
    [(1000, ["bob"]), (Decimal("1000.01"), ["bob", "cleo"]), (50_000, ["bob", "cleo", "dan"])],
)
def test_a_chain_goes_up_to_the_first_limit_that_covers(amount, signers):
    request = play(chain(), amount=amount)
    for signer in signers:
        assert request.assignees == [signer]
        request.approve(signer)
    assert (request.status, request.get().approved_by) == ("APPROVED", signers)


def test_an_amount_that_no_limit_covers_never_passes():
    with refused(Invalid, "no_approver", "whose limit covers data.amount"):
        play(chain(), amount=50_001)
    with refused(Invalid, "wrong_field_type"):
        play(chain(), amount="5")
    request = play(chain(), amount=50_000)
    request.update_user("dan", attributes={"limit": "50000"})
    for signer in ("bob", "cleo", "dan"):
        request.approve(signer)
    assert request.get().stuck
    with refused(Forbidden, saying="has no limit that covers"):
        request.delegate("root", to="eve")
    request.update_user("eve", attributes={"limit": 60_000})
    request.delegate("root", to="eve")
    assert request.approve("eve").status == "APPROVED"


@pytest.mark.parametrize("signers", [("bob", "cleo", "dan", "hana"), ("bob", "cleo", "dan")])
def test_a_fallback_signs_above_every_limit_even_if_it_is_the_top_manager(signers):
    request = play(chain(fallback=user(signers[-1])), amount=10**6)
    with refused(Forbidden, "ineligible_delegate"):
        request.add_approver("bob", to=signers[-1])
    for signer in signers:
        request.approve(signer)
    assert request.status == "APPROVED"


def test_a_chain_follows_a_reorganisation_and_only_a_vote_ends_it():
    request = play(chain(), amount=5000)
    request.approve("bob")
    request.update_user("bob", attributes={"limit": 10**6})
    assert request.assignees == ["cleo"]
    request.update_user("eve", manager="dan")
    request.update_user("ana", manager="eve")
    request.approve("eve")
    assert request.assignees == ["dan"]


def test_a_chain_passes_over_those_who_cannot_sign():
    assert play(chain(), amount=5, initiator="bob", subject="ana").assignees == ["cleo"]
    request = play(chain(), amount=5)
    request.update_user("bob", active=False)
    assert request.assignees == ["cleo"]


def test_each_manager_of_a_chain_has_the_whole_time():
    request = play(chain(due_in="P3D"), amount=5000)
    request.advance(days=2)
    request.approve("bob")
    assert request.advance(days=2).status == "IN_PROGRESS"
    assert request.advance(days=1).status == "REJECTED"


def test_a_manager_whom_a_reorganisation_brings_in_has_a_turn_of_their_own():
    request = play(chain(due_in="P3D", escalate={"after": "P2D", "to": user("eve")}), amount=5000)
    request.advance(days=2, hours=23)
    assert request.assignees == ["bob", "eve"]
    request.update_user("ana", manager="cleo")
    request.advance(days=1)
    assert request.assignees == ["cleo"]  # Eve would have signed with Cleo's limit.
    assert request.advance(days=2).status == "REJECTED"


def test_a_manager_who_stands_in_below_signs_with_their_own_limit():
    request = play(chain(), amount=5000)
    request.set_absence("bob", until="2030-02-01", stand_in="cleo")
    assert request.approve("cleo").status == "APPROVED"


def test_reviews_run_side_by_side_and_each_must_pass():
    request = play(reviews(LEGAL, SECURITY, board(quorum=2, when=LARGE)), hr())
    assert request.assignees == ["both", "lea", "sam"]
    [legal, security, skipped] = request.approve("sam").steps[0].reviews
    assert (legal.passed, security.approved_by, skipped.applies) == (False, ["sam"], False)
    assert request.assignees == ["both", "lea"]
    assert request.approve("both").current_step == 2
    assert play(reviews()).reject("lea").status == "REJECTED"


def test_one_person_fills_one_review_and_the_one_that_needs_them():
    request = play(reviews())
    request.update_user("sam", active=False)
    with refused(Conflict, "needed_elsewhere"):
        request.approve("both", review="Legal")
    request.approve("both")
    with refused(Conflict, "already_decided"):
        request.approve("both")
    assert [event.review for event in request.history if event.review] == ["Security"]
    assert request.approve("lea").status == "APPROVED"


def test_reviews_that_count_on_one_person_need_a_fallback():
    twice = manager(name="Line"), {**user("bob"), "name": "Budget"}
    with refused(Invalid, "no_approver"):
        play(reviews(*twice))
    request = play(reviews(*twice, fallback=user("eve")))
    request.approve("eve")
    assert request.approve("bob").status == "APPROVED"


def test_unanimous_reviews_share_out_a_common_member():
    request = play(reviews(LEGAL | {"quorum": "all"}, SECURITY | {"quorum": "all"}))
    for voter in ("lea", "sam", "both"):
        assert request.status == "IN_PROGRESS"
        request.approve(voter)
    assert request.status == "APPROVED"


def test_an_administrator_mends_the_review_that_has_nobody():
    request = play(reviews(LEGAL, hr()))
    request.update_user("hana", active=False)
    assert (request.get().stuck, request.assignees) == (True, ["both", "lea"])
    request.delegate("root", to="eve")
    request.delegate("lea", to="dan")
    assert request.assignees == ["dan", "eve"]
    request.approve("eve")
    assert request.approve("dan").status == "APPROVED"


@pytest.mark.parametrize("order", [("bob", "eve"), ("eve", "bob")])
def test_an_added_approver_is_one_more_vote(order):
    request = play(manager())
    request.add_approver("bob", to="eve")
    assert request.approve(order[0]).status == "IN_PROGRESS"
    votes = {vote.actor: vote.authority[0] for vote in request.approve(order[1]).steps[0].votes}
    assert (request.status, votes["eve"].basis, votes["eve"].granted_by) == (
        "APPROVED",
        "added",
        "bob",
    )


def test_an_added_approver_cannot_edit_what_the_real_one_approved():
    request = play(manager(editable=["iban"]), data={"iban": "FR76"})
    request.add_approver("bob", to="eve")
    assert [request.get(one).editable for one in ("bob", "eve")] == [["iban"], []]
    request.approve("bob")
    with refused(Forbidden, "not_editable"):
        request.approve("eve", data={"iban": "KY12"})
    assert request.approve("eve", data={"iban": "FR76"}).status == "APPROVED"


@pytest.mark.parametrize(
    ("actor", "to", "code"),
    [
        ("ana", "eve", "self_approval"),
        ("hana", "eve", "not_eligible"),
        ("bob", "ana", "ineligible_delegate"),
        ("bob", "bob", "ineligible_delegate"),
        ("root", "cleo", "ineligible_delegate"),
    ],
)
def test_who_may_add_whom(actor, to, code):
    with refused(Forbidden, code):
        play(chain(), amount=5000).add_approver(actor, to=to)


def test_a_machine_asks_for_someone_or_for_nobody(company):
    company.publish(hr())
    body = {"entity_type": "E", "entity_id": "1", "circuit": "c"}
    started = company.call("POST", "/approvals", json=body).json()
    assert (started["initiator"], started["subject"]) == (None, None)
    company.until_assigned(started["id"], "hana")
    assert company.approvals.inbox("hana")[0].initiator is None
    assert company.approvals.amend(started["id"], data={"a": 1}).revision == 2
    closed = company.call("POST", f"/approvals/{started['id']}/cancel").json()
    assert (closed["status"], closed["history"][-1]["reason"]) == ("CANCELLED", None)

    company.publish(manager())
    with refused(Invalid, "no_approver", "has no subject"):
        company.submit(initiator=None)
    company.until_assigned(company.submit(initiator=None, subject="ana"), "bob")
    with refused(Invalid, "actor_missing"):
        company.approvals.cancel(company.submit())


@pytest.mark.parametrize(
    ("faulty", "saying"),
    [
        (step("ALL_OF"), "needs 'all_of'"),
        (step("MANAGER_CHAIN"), "needs 'until'"),
        (hr(all_of=[LEGAL]), "goes with approver_type ALL_OF"),
        (reviews(LEGAL, LEGAL), "have the name 'Legal'"),
        (reviews(*({**user("x"), "name": name} for name in "ab")), "have the user 'x'"),
        (reviews(step("MANAGER_CHAIN")), "only a step can be"),
        (hr(fallback={"approver_type": "ALL_OF"}), "only a step can be"),
        (reviews(quorum="all"), "remove the quorum"),
        (chain(is_optional=True), "nobody signed for"),
        (chain(on_rejection="SKIP"), "nobody signed for"),
        (chain(notify_only=True), "nobody decides"),
        (hr(hide=["pay.base"], editable=["pay"]), "cannot be hidden"),
        (step("SPECIFIC_USER", user_from="a.b", hide=["a"]), "depends on 'a.b', which step"),
    ],
)
def test_a_step_that_cannot_work_is_named(faulty, saying):
    with refused(Invalid, saying=f"step 2 .*{saying}"):
        checked(Circuit, {"entity_type": "E", "steps": [hr(), faulty]})


@pytest.mark.parametrize("has_voted", [False, True])
@pytest.mark.parametrize(
    "rule", [manager(), chain(), step("ALL_OF", all_of=[manager(), hr()])], ids=lambda r: r["name"]
)
def test_an_added_approver_who_becomes_the_manager_passes_the_step(rule, has_voted):
    request = play(rule)
    request.add_approver("bob", to="dan")
    if rule.get("all_of"):
        request.approve("hana")
    if has_voted:
        request.approve("dan")
    request.update_user("ana", manager="dan")
    assert (request.get().stuck, request.assignees) == (False, ["dan"])
    assert request.approve("dan").status == "APPROVED"


def test_an_added_approver_who_joins_a_quorum_votes_once_and_is_still_needed():
    everyone, anyone = play(board(quorum="all")), play(board())
    for request in (everyone, anyone):
        request.add_approver("b1", to="dan")
        request.update_user("dan", roles=["BOARD"])
        assert request.approve("b1").status == "IN_PROGRESS"
    assert anyone.approve("dan").status == "APPROVED"
    assert [everyone.approve(one).status for one in ("dan", "b2", "b3")][1:] == [
        "IN_PROGRESS",
        "APPROVED",
    ]


def test_an_amendment_may_name_the_approver_who_was_added():
    request = play(step("SPECIFIC_USER", user_from="owner"), data={"owner": "bob"})
    request.add_approver("bob", to="dan")
    request.amend("ana", data={"owner": "dan"})
    assert request.approve("dan").status == "APPROVED"


def test_an_approver_who_is_added_to_their_own_step_does_not_pass_it_alone():
    request = play(board())
    request.add_approver("b1", to="b2")
    assert request.approve("b2").status == "IN_PROGRESS"
