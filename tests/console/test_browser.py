"""The console in Chromium."""

import re
from datetime import date, timedelta
from decimal import Decimal

import pytest
from playwright.sync_api import expect

from examples import purchasing_company
from tests.console.conftest import PHONE
from tests.console.scene import FORKLIFT, Company, fail
from tests.servers import eventually

APP = "tests.console.scene:app"
HUGE = 2**70 + 1
MARKUP = "<img src=x onerror=alert(1)> & <b>bold</b>"


@pytest.fixture(scope="module")
def site(mailing_site):
    with mailing_site("sqlite", APP) as site:
        yield site


def enter(page, link):
    page.goto(link)
    page.get_by_role("button", name="Continue").dblclick()
    expect(page.get_by_role("button", name="Sign out")).to_be_visible()


def press(within, name):
    within.get_by_role("button", name=name, exact=True).click()


def follow(page, name):
    page.get_by_role("link", name=name).first.click()


def test_a_request_goes_from_inbox_to_approved(page, company):
    id = company.ask(MARKUP, {"amount": Decimal("3400.10"), "serial": HUGE, "note": MARKUP})
    enter(page, company.link("marc"))
    follow(page, MARKUP)
    expect(page.get_by_role("definition")).to_have_text(["3400.10", str(HUGE), MARKUP])
    expect(page.get_by_text("Then Fiona Walsh")).to_be_visible()
    page.get_by_label("Comment").fill(MARKUP)
    press(page, "Approve")
    expect(page.get_by_role("blockquote")).to_have_text(MARKUP)

    enter(page, company.link("fiona", approval_id=id))
    page.get_by_label("Comment").focus()
    page.keyboard.press("Tab")
    page.keyboard.press("Enter")
    expect(page.get_by_text("Request approved")).to_be_visible()
    assert company.approvals.get(id).approved_by == ["marc", "fiona"]


def test_enter_delegates_and_a_refusal_keeps_the_note(page, company):
    id = company.ask()
    enter(page, company.link("marc", approval_id=id))
    page.get_by_text("Delegate this step").click()
    page.get_by_label("Note").fill("Over to you")
    page.locator("[name=to]").fill("nobody")
    page.keyboard.press("Enter")
    expect(page.get_by_role("alert")).to_contain_text("'nobody' is not in the directory")
    page.locator("[name=to]").fill("nora")
    page.keyboard.press("Enter")
    expect(page.get_by_role("blockquote")).to_have_text("Over to you")
    step = company.approvals.get(id).steps[0]
    assert (step.status, step.assignees) == ("PENDING", ["nora"])


def test_a_mail_leads_through_a_code_to_a_delegation_that_is_recalled(
    page, company, mailbox, examine
):
    id = company.ask()
    company.approvals.delegate(id, 1, actor="marc", to="nora")
    page.goto(re.search(r"http\S+", mailbox.about(id, 1)[0].get_content())[0])
    examine("offer-code")
    press(page, "Send me a code")
    page.get_by_label("Code").fill(eventually(lambda: mailbox.codes("marc@"))[0])
    examine("code")
    press(page, "Sign in")
    page.get_by_text("Recall the delegation").click()
    examine("recall")
    press(page, "Recall")
    expect(page.get_by_text("Waiting for Marc")).to_be_visible()


def test_a_stale_page_does_not_decide_the_next_step(page, company):
    id = company.ask()
    company.directory.update_user("marc", roles=["FINANCE"])
    enter(page, company.link("marc", approval_id=id))
    page.get_by_label("Comment").fill("Fine by me")
    company.approvals.delegate(id, 1, actor="marc", to="nora")
    company.approvals.approve(id, 1, actor="nora")
    press(page, "Approve")
    expect(page.get_by_role("alert")).to_contain_text("already decided by nora")
    expect(page.get_by_label("Comment")).to_have_value("Fine by me")
    assert company.approvals.get(id).steps[1].status == "PENDING"


def test_a_circuit_is_checked_before_it_is_published(page, company):
    circuit, bea = purchasing_company.CIRCUIT, {"approver_type": "SPECIFIC_USER", "user": "bea"}
    intricate = {
        "name": "Director",
        "approver_type": "DIRECT_MANAGER",
        "level": 2,
        "is_optional": True,
        "due_in": "PT36H",
        "fallback": bea,
        "escalate": {"after": "PT4H", "to": bea},
        "when": [{"any": [{"field": "amount", "op": ">", "value": Decimal(HUGE) / 100}]}],
    }
    steps = [*circuit["steps"][:2], intricate]
    before = company.circuits.publish("purchase", circuit | {"steps": steps})
    enter(page, company.link("dina"))
    for name in ("Circuits", "Purchase", "Edit"):
        follow(page, name)
    press(page, "Add a step")
    new = page.get_by_role("group", name="Step 4")
    new.get_by_label("Step name").fill("Legal")
    new.get_by_label("Decided by").select_option("ROLE")
    press(page, "Check")
    expect(page.get_by_role("alert")).to_contain_text("step 4 ('Legal')")
    page.locator("[name='4.role']").fill("LEGAL")
    page.get_by_label("Preview a request from").fill("paul")
    page.get_by_label("With this data").fill('{"amount": 2000}')
    press(page, "Check")
    expect(page.get_by_text("7 requests would find no approver")).to_be_visible()
    expect(page.locator(".path")).to_contain_text("Fiona Walsh")

    page.locator("[name='4.role']").fill("FINANCE")
    press(page, "Publish")
    expect(page.get_by_role("alert")).to_contain_text("changed after its check")
    press(page, "Publish")
    expect(page.get_by_role("status")).to_have_text("Version 3 is published.")
    *kept, added = company.circuits.get("purchase").steps
    assert (kept, added.role) == (before.steps, "FINANCE")


def test_a_dead_letter_goes_from_edit_to_success(page, site, client):
    message = fail(client.pipeline("orders"), serial=HUGE)
    page.goto(site.settings["ECLUSE_URL"])
    page.get_by_label("API key").fill(site.settings["ECLUSE_API_KEY"])
    press(page, "Sign in")
    for name in ("orders", "PermanentError", "we do not sell 'ketle'"):
        follow(page, name)
    expect(page.get_by_role("group", name="Traceback")).to_contain_text("in validate")
    payload = page.get_by_label("Payload")
    mended = payload.input_value().replace("ketle", "kettle")
    payload.fill(mended[:-1])
    press(page, "Replay")
    expect(page.get_by_role("alert")).to_contain_text("not valid JSON")
    expect(payload).to_have_value(mended[:-1])
    payload.fill(mended)
    press(page, "Replay")
    expect(page.get_by_role("heading", level=1)).to_have_text("Message Success")
    assert message.result(0).output == {
        "item": "kettle",
        "quantity": 1,
        "serial": HUGE,
        "total": 40,
    }


def test_counts_are_live_and_a_paused_stage_is_the_bottleneck(page, client):
    enter(page, client.operator_link())
    follow(page, "returns")
    press(page, "Pause enrich")
    expect(page.get_by_role("status")).to_contain_text("Stage enrich")
    returns = client.pipeline("returns")
    messages = returns.submit_many([{"item": "cup", "quantity": 1}] * 3)
    stage = page.locator(".bottleneck")
    expect(stage.get_by_role("heading")).to_have_text("enrich")
    expect(stage.get_by_role("definition").first).to_have_text("3")
    press(page, "Resume enrich")
    assert all(message.result(30).is_success for message in messages)
    expect(page.get_by_role("img", name="3 messages ended")).to_be_visible()
    page.context.set_offline(True)
    expect(page.get_by_role("alert")).to_contain_text("stopped updating")


def test_approvers_pages_pass_axe_and_fit_a_phone(page, company, examine):
    forklift = company.ask("A forklift for the new warehouse", FORKLIFT)
    company.approvals.approve(forklift, 1, actor="marc", comment="We need it before March.")
    page.goto(company.link("fiona"))
    examine("link")
    enter(page, page.url)
    for path in ("sign-in", "inbox", "my-requests", "away"):
        examine(path, path)
    examine("spent-link", "sign-in/spent", status=410)
    examine("error", "requests/none", status=404)
    examine("request", f"requests/{forklift}")
    page.set_viewport_size(PHONE)
    press(page, "Menu")
    examine("menu")


def test_administrators_pages_pass_axe_and_fit_a_phone(page, company, examine):
    company.ask("Trade fair stand in Lyon")
    today = date.today()
    company.directory.set_absence("marc", from_=today - timedelta(1), until=today + timedelta(7))
    eventually(lambda: company.approvals.list(stuck=True))
    enter(page, company.link("dina"))
    examine("person", "person?id=marc")
    examine("circuit", "circuits/purchase")
    follow(page, "Edit")
    page.get_by_label("Preview a request from").fill("paul")
    page.get_by_label("With this data").fill('{"amount": 2000}')
    press(page, "Check")
    page.get_by_text("Deadline, quorum").nth(1).click()
    examine("editor")
    for path in ("all-requests", "circuits", "people", "stuck"):
        examine(path, path)
    page.locator("[name=from]").fill("marc")
    page.locator("[name=to]").fill("paul")
    press(page, "Reassign")
    expect(page.get_by_text("Refused")).to_be_visible()
    examine("reassigned")


def test_operators_pages_pass_axe_and_fit_a_phone(page, client, examine):
    Company(client, purchasing_company.TENANT)
    dead = fail(client.pipeline("orders"), item="tea pot")
    held = client.pipeline("purchasing").submit({"buyer": "paul", "what": "Van", "amount": 9000})
    eventually(lambda: held.state().approval_id)
    enter(page, client.operator_link())
    examine("pipelines")
    examine("find", "find")
    examine("pipeline", "pipelines/orders")
    examine("stop-now", "pipelines/orders/stop-now")
    examine("dead-letters", "pipelines/orders/dead-letters")
    examine("dead-letter", f"pipelines/orders/dead-letters/{dead.id}")
    examine("delete", "pipelines/orders/dead-letter-group/delete")
    examine("message", f"pipelines/purchasing/messages/{held.id}")
