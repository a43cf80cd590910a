"""Requests that people raise on a circuit's form, and the builder of such forms."""

import re
from decimal import Decimal

import pytest

from ecluse import Circuit
from examples import forms
from tests.console.forms import words
from tests.console.scene import FINANCE, MANAGER
from tests.servers import eventually

NEW = "/new-request?circuit=expenses"
TAXI = {
    "data/reason": "Fair",
    "data/currency": "USD",
    "data/lines.0.what": "Taxi",
    "data/lines.0.centre": "sales",
    "data/lines.0.amount": "100,50",
}
HOTEL = {
    "data/lines.1.what": "Hotel",
    "data/lines.1.centre": "research",
    "data/lines.1.amount": "900",
}
SEND = "Send the request"


@pytest.fixture
def site(scenes):
    return scenes("sqlite")


@pytest.fixture(autouse=True)
def expenses(company):
    company.set_up_forms()


def faults(page):
    """By a field's name, what is shown beside it."""
    return dict(re.findall(r'id="data/([^"]+)/error"[^>]*>([^<]*)', page.text))


def send(browser, company, page, changes=()):
    sent = browser.press(browser.press(page, "Continue", changes), SEND)
    id = sent.url.path.rpartition("/")[2]
    return eventually(lambda: (found := company.approvals.get(id)).history and found)


def raise_two_lines(paul, company):
    return send(paul, company, paul.press(paul.get(NEW), "Add a line", TAXI), HOTEL)


def test_a_requester_sees_the_total_and_who_decides_and_a_double_click_sends_once(company, sign_in):
    paul = sign_in("paul")
    page = paul.press(paul.follow(paul.get("/new-request"), "Expenses"), "Add a line", TAXI)
    summary = paul.press(page, "Continue", HOTEL)
    assert "920.46 EUR 1,000.50 USD × 0.92 = 920.46 EUR" in words(summary)  # noqa: RUF001
    assert "Carl Jensen, Nora Haddad 2 Finance Fiona Walsh" in words(summary)
    assert len(company.approvals.list()) == 0
    assert paul.press(summary, SEND).url == paul.press(summary, SEND).url
    [request] = company.approvals.list()
    assert company.approvals.get(request.id).data["lines"][0]["amount"] == Decimal("100.50")

    nora = sign_in("nora")
    eventually(lambda: company.approvals.inbox("nora"))
    assert "USD" not in words(inbox := nora.get("/inbox"))
    assert "Item Charged to Amount Taxi Sales 100.50" in words(nora.follow(inbox, "Fair"))


def test_what_changed_after_the_summary_is_shown_again_before_it_is_sent(company, sign_in):
    paul = sign_in("paul")
    summary = paul.press(paul.get(NEW), "Continue", TAXI)
    again = paul.press(summary, SEND, {"data/lines.0.centre": "research"})
    assert (again.status_code, "Carl Jensen" in words(again)) == (409, True)
    company.directory.set_rates("EUR", {"USD": 2})
    assert "201.00 EUR" in words(paul.press(again, SEND))
    assert len(company.approvals.list()) == 0


def test_a_form_that_was_sent_and_then_changed_asks_before_it_makes_another(company, sign_in):
    page = (paul := sign_in("paul")).get(NEW)
    send(paul, company, page, TAXI)
    warned = paul.press(paul.press(page, "Continue", TAXI | {"data/reason": "Other"}), SEND)
    assert (warned.status_code, len(company.approvals.list())) == (409, 1)
    assert (paul.press(warned, SEND).status_code, len(company.approvals.list())) == (200, 2)


def test_each_wrong_value_is_shown_beside_its_field_and_all_is_kept(sign_in):
    paul = sign_in("paul")
    page = paul.press(paul.get(NEW), "Add a line", TAXI)
    wrong = {"data/reason": " ", "data/lines.0.amount": "a <b>lot", "data/lines.1.amount": "-1"}
    page = paul.press(page, "Continue", HOTEL | wrong)
    assert page.status_code == 422
    assert faults(page) == {
        "reason": "this is needed.",
        "lines.0.amount": "“a &lt;b&gt;lot” is not a number; write it like 1500 or 1500.50.",
        "lines.1.amount": "it must be 0 or more.",
    }
    right = {"data/reason": "Fair", "data/lines.0.amount": "1", "data/lines.1.amount": "2"}
    for name, text, fault in [
        ("lines.1.centre", "moon", "there is no such department."),
        ("currency", "JPY", "this currency has no exchange rate; ask an administrator."),
    ]:
        assert faults(paul.press(page, "Continue", right | {f"data/{name}": text})) == {name: fault}
    assert "2.76 EUR" in words(paul.press(page, "Continue", right))


def test_removing_a_line_keeps_what_the_others_hold(company, sign_in):
    paul = sign_in("paul")
    page = paul.press(paul.get(NEW), "Add a line", TAXI)
    page = paul.press(page, "Continue", HOTEL, line="remove data/lines.0")
    assert [line["what"] for line in send(paul, company, page).data["lines"]] == ["Hotel"]


def test_a_request_that_nobody_could_decide_cannot_be_sent(company, sign_in):
    nora = sign_in("nora")  # She heads Sales, and has no manager.
    summary = nora.press(nora.get(NEW), "Continue", TAXI)
    assert "cannot be sent" in words(summary) and SEND not in summary.text


@pytest.mark.parametrize(("starters", "allowed"), [(None, []), ({"role": "FINANCE"}, ["fiona"])])
def test_only_its_starters_are_offered_a_form_or_can_send_it(company, sign_in, starters, allowed):
    summary = (paul := sign_in("paul")).press(paul.get(NEW), "Continue", TAXI)
    company.circuits.publish("expenses", forms.EXPENSES | {"started_by": starters})
    assert paul.press(summary, SEND).status_code == 403
    offered = [id for id in ("paul", "fiona") if "Expenses" in sign_in(id).get("/new-request").text]
    assert offered == allowed


def test_a_returned_request_is_mended_from_its_old_values(company, sign_in):
    old = raise_two_lines(paul := sign_in("paul"), company)
    company.approvals.reject(old.id, 1, actor="nora", comment="Too dear")
    form = paul.follow(paul.get(f"/requests/{old.id}"), "Correct it")
    assert "Too dear" in words(form)
    assert sign_in("nora").get(form.url).status_code == 403
    new = send(paul, company, form, {"data/lines.1.amount": "99.5"})
    assert (new.replaces, new.entity_id, new.data["total"]) == (old.id, old.entity_id, 184)
    assert new.data["lines"][0] == old.data["lines"][0]
    assert paul.follow(paul.get(f"/requests/{old.id}"), "corrected request").url.path.endswith(
        new.id
    )


def test_a_request_that_a_pipeline_made_is_not_mended_behind_its_back(company, sign_in):
    form = [{"name": "item", "label": "Item", "type": "text", "required": False}]
    steps = [MANAGER | {"on_rejection": "RETURN_TO_SUBMITTER"}]
    company.publish(*steps, form=form, started_by="anyone")
    message = company.client.pipeline("approved").submit({"tenant": company.tenant})
    id = eventually(lambda: message.state().approval_id)
    request = company.approvals.reject(id, 1, actor="marc", comment="Too dear")
    page = (paul := sign_in("paul")).get(f"/requests/{id}")
    assert "Make it again in your company's application" in words(page)
    assert paul.get(f"/new-request?circuit={request.circuit}&mends={id}").status_code == 403


def test_the_same_form_amends(company, sign_in):
    request = raise_two_lines(paul := sign_in("paul"), company)
    form = paul.press(paul.get(f"/requests/{request.id}/amend"), "Add a line")
    assert 'name="title"' not in form.text
    assert set(faults(paul.press(form, "Amend"))) == {
        f"lines.2.{n}" for n in ("what", "centre", "amount")
    }
    form = paul.get(f"/requests/{request.id}/amend")
    page = paul.press(form, "Amend", {"data/lines.1.centre": "sales"})
    assert "Expenses · 2 · Charged to Research → Sales" in words(page)
    assert company.approvals.get(request.id).steps[0].assignees == ["nora"]
    stale = paul.press(form, "Add a line")
    assert stale.status_code == 409 and '"research" selected' not in stale.text


def test_a_stale_amendment_keeps_what_was_typed_in_the_fields_that_did_not_change(company, sign_in):
    request = raise_two_lines(paul := sign_in("paul"), company)
    page = paul.get(f"/requests/{request.id}/amend")
    page = paul.press(page, "Add a line", line="remove data/lines.0")
    page = paul.press(page, "Add a line", {"data/lines.0.what": "Inn", "data/reason": "Show"})
    taxi, hotel = request.data["lines"]
    lowered = request.data | {"lines": [taxi, hotel | {"amount": 800}]}
    company.approvals.amend(request.id, actor="paul", data=lowered)
    stale = paul.press(page, "Amend", HOTEL | {"data/receipt/file": ("a.pdf", b"a")})
    assert stale.status_code == 409
    assert "Total 828.46 EUR → 1,564.00 EUR" in words(paul.press(stale, "Amend"))
    data = company.approvals.get(request.id).data
    assert (data["reason"], data["receipt"]["name"]) == ("Show", "a.pdf")
    assert [(one["what"], one["amount"]) for one in data["lines"]] == [("Inn", 800), ("Hotel", 900)]


def test_an_approver_is_offered_only_the_editable_fields(company, sign_in):
    request = raise_two_lines(sign_in("paul"), company)
    for owner in ("nora", "carl"):
        company.approvals.approve(request.id, 1, actor=owner)
    page = (fiona := sign_in("fiona")).get(f"/requests/{request.id}")
    assert re.findall(r'name="data/([^"]+)"', page.text) == ["lines.0.amount", "lines.1.amount"]
    assert list(faults(fiona.press(page, "Approve", {"data/lines.1.amount": "-5"}))) == [
        "lines.1.amount"
    ]
    fiona.press(page, "Approve", {"data/lines.1.amount": "799.5", "data/reason": "Mine"})
    for owner in ("nora", "carl"):
        request = company.approvals.approve(request.id, 1, actor=owner, revision=2)
    assert (request.status, request.title) == ("APPROVED", "Fair: 828.00 EUR")


def test_adding_a_line_while_deciding_decides_nothing(company, sign_in):
    company.circuits.publish(
        "expenses", forms.EXPENSES | {"steps": [MANAGER | {"editable": ["lines"]}]}
    )
    request = send(paul := sign_in("paul"), company, paul.get(NEW), TAXI)
    page = (marc := sign_in("marc")).press(marc.get(f"/requests/{request.id}"), "Add a line")
    assert company.approvals.get(request.id).status == "IN_PROGRESS"
    marc.press(page, "Approve", HOTEL)
    assert company.approvals.get(request.id).data["total"] == Decimal("920.46")


def test_a_hidden_field_and_its_sum_are_on_no_page(company, sign_in):
    steps = [MANAGER | {"hide": ["lines.*.amount"], "editable": ["lines.*.what"]}]
    company.circuits.publish("expenses", forms.EXPENSES | {"steps": steps, "title": "{reason}"})
    request = send(paul := sign_in("paul"), company, paul.get(NEW), TAXI)
    marc = sign_in("marc")
    pages = [marc.get("/inbox"), page := marc.get(f"/requests/{request.id}")]
    pages.append(marc.press(page, "Approve", {"data/lines.0.what": "Cab"}))
    assert not [one.url for one in pages if re.search(r"100\.5|92\.46|0\.92", words(one))]
    assert company.approvals.get(request.id).data["lines"][0]["amount"] == Decimal("100.50")


def test_people_and_many_departments_are_picked_by_name(company, sign_in):
    company.directory.load(
        departments=[{"id": f"d{n}", "name": f"Team {n}", "head": "bea"} for n in range(60)]
    )
    form = [{"name": "who", "type": "person"}, {"name": "team", "type": "department"}]
    circuit = {"entity_type": "E", "started_by": "anyone", "form": form, "steps": [FINANCE]}
    company.circuits.publish("expenses", circuit)
    page = (paul := sign_in("paul")).get(NEW)
    assert '<option value="Team 7 (d7)">' in page.text
    request = send(paul, company, page, {"data/who": "bea rossi", "data/team": "team 7"})
    assert request.data == {"who": "bea", "team": "d7"}


@pytest.mark.parametrize(
    "circuit",
    [forms.EXPENSES, forms.TIME_OFF | {"started_by": {"role": "A"}, "amendable": ["kind"]}],
)
def test_the_editor_publishes_a_form_as_it_found_it(company, sign_in, circuit):
    company.circuits.publish("c", circuit)
    dina = sign_in("dina")
    checked = dina.press(dina.get("/circuit-editor?key=c"), "Check")
    assert "Nothing differs" in words(checked)
    dina.press(checked, "Publish")
    published = company.circuits.get("c")
    assert published.version == 2
    assert (
        published.model_dump(include=set(Circuit.model_fields)) == Circuit(**circuit).model_dump()
    )


def test_check_names_the_field_of_a_form_that_cannot_work(sign_in):
    dina = sign_in("dina")
    editor = dina.get("/circuit-editor?key=expenses")
    for change, refusal in [
        ({"form.1.type": "choice"}, "What for: the field reason needs its choices"),
        ({"form.3.fields.3.min": "x"}, "Expenses: Amount: “x” is not a number"),
        ({"form.3.fields.2.type": "text"}, "the field lines.*.centre is not of the type"),
        ({"title": "{motive}"}, "the form has no field motive"),
        ({"computed.1.sum": ""}, "Computed field 1: choose either the numbers to add"),
    ]:
        assert refusal in words(dina.press(editor, "Check", change))
    tried = dina.press(editor, "Check", TAXI | {"initiator": "paul", "form.1.label": "Why"})
    assert "Fair: 92.46 EUR" in words(tried)
    assert "Form · reason What for / Motif · Text → Why / Motif · Text" in words(tried)


def test_an_administrator_sets_the_rates(company, sign_in):
    page = (dina := sign_in("dina")).get("/rates")
    for typed, refusal in [("USD 1\nusd 2", "twice"), ("XYZ 1", "code"), ("USD 0", "more than 0")]:
        assert refusal in words(dina.press(page, "Save", rates=typed))
    dina.press(page, "Save", base="chf", rates="usd 0,85\nKWD = 2.8750")
    rates = company.directory.rates()
    assert (rates.base, rates.rates) == ("CHF", {"USD": Decimal("0.85"), "KWD": Decimal("2.875")})
    assert dina.press(page, "Save", rates="USD 9").status_code == 409
    assert "Exchange rates" in words(dina.get("/changes"))
    assert sign_in("paul").status("/rates") == 403
