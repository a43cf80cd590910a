"""A form decides only what its page showed, and amends only what its circuit allows."""

from concurrent.futures import ThreadPoolExecutor
from decimal import Decimal

import pytest
from sqlalchemy import text

from ecluse.approvals.directory.org import Person
from ecluse.approvals.model.changes import Author
from ecluse.approvals.store import directory
from examples import purchasing_company
from tests.console.forms import ticks, words
from tests.console.scene import FINANCE, MANAGER, Company
from tests.servers import eventually

STALE = "changed while this page was open"
LEGAL = {"name": "Legal", "approver_type": "ROLE", "role": "LEGAL"}
SECURITY = {"name": "Security", "approver_type": "SPECIFIC_USER", "user": "carl"}
REVIEWS = {"name": "Reviews", "approver_type": "ALL_OF", "all_of": [LEGAL, SECURITY]}


@pytest.fixture
def site(scenes):
    return scenes("postgresql")


def voters(company, id):
    return [vote.actor for step in company.approvals.get(id).steps for vote in step.votes]


@pytest.mark.parametrize("button", ["Approve", "Reject", "Delegate", "Approve those ticked"])
def test_a_page_for_one_review_does_not_act_on_another(company, sign_in, button):
    for lawyer in ("nora", "bea"):
        company.directory.update_user(lawyer, roles=["LEGAL"])
    company.publish(REVIEWS)
    id, nora = company.ask(), sign_in("nora")
    page = nora.get("/inbox" if "ticked" in button else f"/requests/{id}")
    assert "· Legal" in words(page)
    company.approvals.approve(id, 1, actor="bea")
    company.approvals.delegate(id, 1, actor="carl", to="nora")
    before = company.approvals.get(id).steps
    assert STALE in words(nora.press(page, button, ticks(page), to="fiona"))
    assert company.approvals.get(id).steps == before

    page = nora.get(f"/requests/{id}")
    assert "Your decision · Security" in words(page)
    assert "Request approved" in words(nora.press(page, "Approve"))


def test_a_page_for_one_turn_of_a_chain_does_not_approve_the_next(company, sign_in):
    company.directory.update_user("marc", manager="carl", attributes={"limit": 10})
    company.directory.update_user("carl", attributes={"limit": 9000})
    until = {"attribute": "limit", "covers": "amount"}
    company.publish({"name": "Chain", "approver_type": "MANAGER_CHAIN", "until": until})
    id, nora = company.ask(), sign_in("nora")
    company.directory.update_user("nora", attributes={"limit": 9000})
    company.approvals.delegate(id, 1, actor="marc", to="nora")
    page = nora.get(f"/requests/{id}")
    company.approvals.recall(id, 1, actor="marc")
    company.approvals.approve(id, 1, actor="marc")
    company.approvals.delegate(id, 1, actor="carl", to="nora")
    assert STALE in words(nora.press(page, "Approve"))
    assert voters(company, id) == ["marc"]


def test_someone_with_two_seats_chooses_one(company, sign_in):
    company.directory.update_user("fiona", roles=["LEGAL", "FINANCE"])
    company.directory.update_user("nora", roles=["LEGAL", "FINANCE"])
    company.publish(REVIEWS | {"all_of": [LEGAL, FINANCE]})
    id, fiona = company.ask(), sign_in("fiona")
    page = fiona.get(f"/requests/{id}")
    seats = {seat.review: seat.id for seat in company.approvals.get(id, actor="fiona").seats}
    assert all(f'<option value="{seat}"' in page.text for seat in seats.values())
    assert "Fiona Walsh approved “Finance”" in words(
        fiona.press(page, "Approve", seat=seats["Finance"])
    )


def test_by_default_the_console_amends_nothing(company, sign_in):
    company.publish(MANAGER)
    id, paul = company.ask(), sign_in("paul")
    assert "Amend" not in words(paul.get(f"/requests/{id}"))
    assert paul.status(f"/requests/{id}/amend") == 403
    sent = paul.submit(f"/requests/{id}", f"/requests/{id}?verb=amend", **{"data/amount": "1"})
    assert sent.status_code == 403 and company.approvals.get(id).revision == 1


def test_the_amend_form_takes_only_the_amendable_fields(company, sign_in):
    company.publish(MANAGER, amendable=["amount", "delivery.cost", "site", "lines.*.note", "a.b"])
    id, paul = company.ask(data={"amount": 5, "above_band": True, "delivery": {}}), sign_in("paul")
    form = paul.get(f"/requests/{id}/amend")
    assert form.text.count('name="data/') == 3 and "Above band" not in words(form)
    refused = paul.press(form, "Amend", {"data/amount": "7", "data/above_band": "false"})
    assert "Above band cannot be changed here" in words(refused) and 'value="7"' in refused.text
    paul.press(form, "Amend", {"data/amount": "7", "data/delivery.cost": "1 250,50"})
    amended = {"amount": 7, "above_band": True, "delivery": {"cost": Decimal("1250.50")}}
    assert company.approvals.get(id).data == amended
    assert STALE in words(paul.press(form, "Amend", {"data/amount": "8"}))


def test_the_amend_form_offers_the_title_and_approvers_see_its_change(company, sign_in):
    company.publish(MANAGER, amendable=["days"])
    id, paul = company.ask("3 days of leave", {"days": 3}), sign_in("paul")
    form = paul.get(f"/requests/{id}/amend")
    assert 'value="3 days of leave"' in form.text and "will be void" in words(form)
    for title, why in {" ": "the title cannot be blank", "x" * 501: "Title: "}.items():
        refused = paul.press(form, "Amend", {"data/days": "15"}, title=title)
        assert why in words(refused) and 'value="15"' in refused.text and title in refused.text
    paul.press(form, "Amend", {"data/days": "15"}, title="15 days of leave")
    marked = words(sign_in("marc").get(f"/requests/{id}")).partition("History")[0]
    assert "Title 3 days of leave → 15 days of leave Days 3 → 15" in marked


@pytest.mark.parametrize("title", [None, " Leave ", "Leave\nin May"])
def test_an_amendment_keeps_a_title_that_was_not_retyped(company, sign_in, title):
    company.publish(MANAGER, amendable=["days"])
    id, paul = company.ask(title, {"days": 3}), sign_in("paul")
    paul.press(paul.get(f"/requests/{id}/amend"), "Amend", {"data/days": "15"})
    amended = company.approvals.get(id)
    assert (amended.title, amended.data) == (title, {"days": 15})


def test_a_page_that_lacks_a_comment_shows_it_before_it_approves(company, sign_in):
    company.publish(MANAGER)
    id, marc = company.ask(), sign_in("marc")
    page = marc.get(f"/requests/{id}")
    company.approvals.comment(id, actor="paul", comment="Wait, the quote is wrong")
    page = marc.press(page, "Approve", comment="Fine by me")
    assert "someone wrote while this page was open" in words(page) and not voters(company, id)
    assert "the quote is wrong" in words(page).partition("Your decision")[0]
    marc.press(page, "Approve")
    assert company.approvals.get(id).steps[0].comment == "Fine by me"


def test_a_refusal_does_not_call_a_revoked_request_approved(company, sign_in):
    company.publish(MANAGER, amendable=["amount"])
    id, paul, marc = company.ask(), sign_in("paul"), sign_in("marc")
    forms = [
        (marc, marc.get(f"/requests/{id}"), "Reject"),
        (paul, paul.get(f"/requests/{id}"), "Yes, cancel it"),
        (paul, paul.get(f"/requests/{id}/amend"), "Amend"),
    ]
    company.approvals.approve(id, 1, actor="marc")
    company.approvals.revoke(id, actor="paul", comment="A mistake")
    for person, page, button in forms:
        assert "the approval was already revoked" in words(person.press(page, button))


def test_each_ticked_request_that_left_the_inbox_is_accounted_for(company, sign_in):
    company.publish(MANAGER)
    _, handed, cancelled = (company.ask(name) for name in ("Kept", "Handed", "Dropped"))
    inbox = (marc := sign_in("marc")).get("/inbox")
    company.approvals.delegate(handed, 1, actor="marc", to="nora")
    company.approvals.cancel(cancelled, actor="paul")
    outcome = words(marc.press(inbox, "Approve those ticked", ticks(inbox)))
    assert "1 request approved 2 were left" in outcome
    assert "Handed" in outcome and "Dropped" in outcome


def test_the_amend_form_opens_only_for_the_initiator_of_an_open_request(company, sign_in):
    company.publish(MANAGER, amendable=["amount"])
    path, paul = f"/requests/{(id := company.ask())}/amend", sign_in("paul")
    for other in ("marc", "dina", "nora"):
        page = sign_in(other).get(path)
        assert page.status_code == 403 and 'name="data/' not in page.text
    form = paul.get(path)
    company.approvals.approve(id, 1, actor="marc")
    late = paul.press(form, "Amend", {"data/amount": "1"}, comment="A discount")
    assert late.status_code == 409 and "A discount" in words(late)


def test_an_approver_fills_in_an_editable_field_that_the_data_lacks(company, sign_in):
    company.publish(MANAGER | {"editable": ["ledger"]})
    id, marc = company.ask(), sign_in("marc")
    marc.press(marc.get(f"/requests/{id}"), "Approve", {"data/ledger": "0606"})
    assert company.approvals.get(id).data == {"amount": 3400, "ledger": "0606"}


def test_a_page_shows_the_entitys_earlier_requests_to_those_who_may_see_them(company, sign_in):
    company.publish(MANAGER)
    first = company.ask("The first invoice", entity_id="INV-7")
    company.approvals.reject(first, 1, actor="marc")
    company.ask("Another invoice", entity_id="INV-8")
    again = company.ask("The same invoice", entity_id="INV-7")
    assert words(sign_in("marc").get("/inbox")).count("Rejected before") == 1
    company.approvals.delegate(again, 1, actor="marc", to="nora")
    assert "Rejected before" not in words(sign_in("nora").get("/inbox"))
    for reader in ("marc", "dina"):
        page = words(sign_in(reader).get(f"/requests/{again}"))
        assert "Earlier requests for PURCHASE INV-7 PO The first invoice" in page
        assert "Rejected" in page and "Another invoice" not in page
    assert "first invoice" not in words(sign_in("nora").get(f"/requests/{again}"))
    assert "Earlier requests" not in words(sign_in("marc").get(f"/requests/{first}"))


def purchase(client, **options):
    """A message of the purchasing pipeline, and the id of the approval that it waits for."""
    company = Company(client, purchasing_company.TENANT)
    company.publish(MANAGER, **options)
    message = client.pipeline("purchasing").submit({"buyer": "paul", "what": "Van", "amount": 9000})
    id = eventually(lambda: message.state().approval_id)
    eventually(lambda: company.approvals.get(id).history)
    return company, message, id


def test_a_change_that_its_pipeline_refuses_is_worded_and_kept(client, browse):
    company, _, id = purchase(client, amendable=["amount"])
    paul = browse().enter(company.link("paul"))
    paul.headers["Accept-Language"] = "fr"
    form = paul.get(f"/requests/{id}/amend")
    assert 'name="title"' not in form.text
    page = paul.press(form, "Modifier", {"data/amount": "-5"})
    assert "amount : il faut plus de 0" in words(page) and 'value="-5"' in page.text
    assert "Votre dernier envoi a été refusé" in words(paul.get(f"/requests/{id}"))
    assert company.approvals.get(id).revision == 1


def test_a_revocation_says_before_and_after_what_becomes_of_the_message(client, browse):
    company, paid, first = purchase(client)
    company.approvals.approve(first, 1, actor="marc")
    assert paid.result(30).is_success
    (purchasing := client.pipeline("purchasing")).stop("pay")
    _, held, second = purchase(client)
    company.approvals.approve(second, 1, actor="marc")
    paul = browse().enter(company.link("paul"))
    for id, outcome in {
        first: "had already ended; these later stages were already done: pay",
        second: "its pipeline message is stopped",
    }.items():
        page = paul.get(f"/requests/{id}")
        assert "If its work in the pipeline purchasing has not ended, it is stopped" in words(page)
        page = paul.press(page, "Yes, revoke it", comment="Too dear")
        assert outcome in words(page).partition("History")[0]
    purchasing.start("pay")
    assert held.result(30).status == "REJECTED"


def test_a_receipt_shows_a_seat_that_an_administrator_gave(company, sign_in):
    company.publish(MANAGER, FINANCE)
    id, dina = company.ask(), sign_in("dina")
    dina.press(dina.get(f"/requests/{id}"), "Delegate", to="Nora Haddad")
    company.approvals.approve(id, 1, actor="nora")
    company.approvals.approve(id, 2, actor="fiona")
    paul = sign_in("paul")
    receipt = words(paul.get(f"/requests/{id}/receipt"))
    assert receipt.count("Seat given by Dina Cohen") == receipt.count("Seat given") == 1
    company.approvals.redact(id)
    assert "Digest of the data Its data was removed" in words(paul.get(f"/requests/{id}/receipt"))


def test_a_delegate_who_hands_a_step_back_lands_in_their_inbox(company, sign_in):
    company.publish(MANAGER | {"hide": ["amount"]})
    id, nora = company.ask(), sign_in("nora")
    company.approvals.delegate(id, 1, actor="marc", to="nora")
    page = nora.press(nora.get(f"/requests/{id}"), "Delegate", to="Marc Dubois")
    assert page.status_code == 200 and "The step is delegated" in words(page)


def test_a_delegate_who_was_recalled_meanwhile_keeps_their_comment(company, sign_in):
    company.publish(MANAGER | {"hide": ["amount"]})
    id, nora = company.ask(), sign_in("nora")
    company.approvals.delegate(id, 1, actor="marc", to="nora")
    page = nora.get(f"/requests/{id}")
    company.approvals.recall(id, 1, actor="marc")
    late = nora.press(page, "Approve", comment="After much thought")
    assert late.status_code == 403 and "not sent After much thought" in words(late)


def test_a_save_is_refused_if_a_change_just_before_it_gives_it_a_warning(site, company, sign_in):
    page = (dina := sign_in("dina")).get("/person?id=bea")
    is_waited_for = text(
        "SELECT count(*) FROM pg_locks "
        "WHERE NOT granted AND pg_backend_pid() = ANY(pg_blocking_pids(pid))"
    )

    def close_the_circle_first(conn):
        directory.touch(conn, company.tenant)
        carl = directory.find(conn, Person, company.tenant, "carl")
        edit = carl, carl.model_copy(update={"manager": "bea"})
        directory.put(conn, company.tenant, Author(), [edit])
        saving = pool.submit(dina.press, page, "Save", manager="carl")
        eventually(lambda: conn.scalar(is_waited_for))
        return saving

    with ThreadPoolExecutor() as pool:
        refused = site.db.write(close_the_circle_first).result()
    assert refused.status_code == 409 and company.directory.user("bea").manager != "carl"
    assert "would be each other's managers" in words(dina.press(refused, "Save"))
