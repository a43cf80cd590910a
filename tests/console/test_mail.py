"""The e-mail subscriber, against a real SMTP server."""

import re
from datetime import UTC, date, datetime, time, timedelta

import pytest
from sqlalchemy import case

from ecluse.approvals.model.changes import Author
from ecluse.approvals.store import directory
from ecluse.approvals.store.tables import deferred_emails, digests, events
from tests.servers import eventually

LONG_AGO = datetime(2000, 1, 1, tzinfo=UTC)
DROPPED = "ecluse_emails_dropped_total"


@pytest.fixture(scope="module")
def site(mailing_site):
    with mailing_site("sqlite") as site:
        yield site


def metric(site, series):
    return float(re.search(rf"^{re.escape(series)} (.*)", site.http.get("/metrics").text, re.M)[1])


def store_unchecked(site, company, id, email):
    """As an earlier version could, or as an app's own directory may answer."""
    old = company.directory.user(id)
    edit = old, old.model_copy(update={"email": email})
    site.db.write(directory.put, company.tenant, Author(), [edit])


def publish(company, **step):
    steps = [{"name": "Board", "approver_type": "ROLE", "role": "BOARD", **step}]
    company.circuits.publish("purchase", {"entity_type": "PURCHASE", "steps": steps})


def test_assignments_and_the_outcome_are_sent_with_a_link(company, mailbox):
    id = company.ask("Café tables")
    company.approvals.approve(id, 1, actor="marc")
    company.approvals.reject(id, 2, actor="fiona", comment="Trop cher, désolée")
    assert mailbox.headlines(id, 3) == [
        "marc, To approve: Café tables",
        "fiona, To approve: Café tables",
        "paul, Rejected: Café tables",
    ]
    outcome = mailbox.about(id, 3)[2].get_content()
    assert "Comment: Trop cher, désolée" in outcome
    assert f"/console/requests/{id}?to=" in outcome


@pytest.mark.parametrize("why", ["away", "gone"])
def test_administrators_hear_of_what_is_stuck(company, mailbox, why):
    mailbox.about(id := company.ask("Van"), 1)
    if why == "away":
        company.directory.add_absence("marc", from_=date(2020, 1, 1), until=date(2090, 1, 1))
    else:
        company.directory.update_user("marc", active=False)
    assert mailbox.headlines(id, 2) == ["marc, To approve: Van", "dina, Stuck: Van"]
    assert re.search("Reason: .*Marc Dubois", mailbox.about(id, 2)[1].get_content())


def test_a_rejection_that_is_passed_over_is_not_told_as_the_approval(company, mailbox):
    steps = [
        {"name": "Manager", "approver_type": "DIRECT_MANAGER"},
        {"name": "Advice", "approver_type": "ROLE", "role": "FINANCE", "on_rejection": "SKIP"},
    ]
    company.circuits.publish("purchase", {"entity_type": "PURCHASE", "steps": steps})
    id = company.ask()
    company.approvals.approve(id, 1, actor="marc")
    company.approvals.reject(id, 2, actor="fiona", comment="Too dear")
    outcome = mailbox.about(id, 3)[2].get_content()
    assert "was approved" in outcome and "By: Marc" in outcome
    assert "Fiona" not in outcome and "Too dear" not in outcome


def test_an_added_approver_who_is_asked_again_hears_of_it(company, mailbox):
    id = company.ask("Van")
    company.approvals.add_approver(id, 1, actor="marc", to="nora")
    company.approvals.approve(id, 1, actor="nora")
    company.directory.update_user("paul", manager="nora")
    assert mailbox.headlines(id, 3)[1:] == ["nora, To approve: Van"] * 2


def test_the_senders_name_may_hold_a_comma(company, mailbox):
    [message] = mailbox.about(company.ask(), 1)
    [sender] = message["From"].addresses
    assert (sender.display_name, sender.addr_spec) == ("Écluse, Achats", "buy@example.com")
    assert message["Return-Path"] == "buy@example.com"


def test_reminders_follow(company, mailbox):
    publish(company, role="FINANCE", remind_every="PT1S")
    id = company.ask("Desk")
    assert mailbox.headlines(id, 2)[:2] == ["fiona, To approve: Desk", "fiona, Reminder: Desk"]
    company.approvals.cancel(id, actor="paul")


def test_a_busy_server_is_tried_again_and_a_bad_address_holds_nobody_up(company, mailbox):
    publish(company)
    mailbox.refusals = {
        "carl@example.com": ["550 No such user"] * 2,
        "dina@example.com": ["451 Busy"],
    }
    id = company.ask("Van")
    assert mailbox.headlines(id, 2) == ["bea, To approve: Van", "dina, To approve: Van"]


def test_a_full_mailbox_gets_its_mail_days_later_and_holds_nobody_up(site, company, mailbox):
    publish(company)
    company.directory.update_user("bea", email="full@example.com")
    mailbox.refusals = {"full@example.com": (refusals := ["450 Mailbox full"] * 1000)}
    first, second = company.ask("Van"), company.ask("Rug")
    assert mailbox.headlines(second, 2) == ["carl, To approve: Rug", "dina, To approve: Rug"]
    site.processes[-1].stop()
    assert age_refusals(site, days=4) == 2
    # The worker may have been stopped in the middle of a try, with the mail claimed.
    site.db.write(lambda conn: conn.execute(deferred_emails.update().values(try_at=0)))
    left = len(refusals)
    site.worker()
    eventually(lambda: len(refusals) < left)
    mailbox.refusals = {}
    eventually(lambda: not age_refusals(site, days=0))
    theirs = [one["Subject"] for one in mailbox.messages if one["To"] == "full@example.com"]
    assert theirs == ["To approve: Van", "To approve: Rug"]
    assert len(mailbox.about(first, 3)) == 3


def age_refusals(site, days=6):
    """Make each deferred mail so much older, and due if it is between tries. Gives their number."""
    rows, now = deferred_emails.c, datetime.now(UTC).timestamp()
    is_claimed = rows.try_at.between(now + 200, now + 301)
    aged = deferred_emails.update().values(
        deferred_at=rows.deferred_at - days * 86_400,
        try_at=case((is_claimed, rows.try_at), else_=0),
    )
    return site.db.write(lambda conn: conn.execute(aged).rowcount)


@pytest.mark.parametrize(
    ("after_data", "answer"),
    [(True, "554 Transaction failed"), (False, "504 5.5.2 Need fully-qualified address")],
)
def test_a_mail_that_fails_while_others_go_holds_none_up_and_is_dropped(
    site, company, mailbox, after_data, answer
):
    address = company.directory.update_user("marc", email=f"m@{company.tenant}.example").email
    mailbox.refusals = {("DATA", address) if after_data else address: [answer] * 1000}
    before, worker = metric(site, DROPPED), site.processes[-1]
    company.ask("Van")
    company.ask("Rug")
    worker.wait_for(f"the e-mail to 'marc' waits: the mail server answered {answer}")
    publish(company, role="FINANCE")
    assert mailbox.headlines(company.ask("Desk"), 1) == ["fiona, To approve: Desk"]
    assert metric(site, DROPPED) == before
    eventually(lambda: age_refusals(site) >= 0 and metric(site, DROPPED) == before + 2)
    assert f"to 'marc' of {company.tenant!r} is dropped: the mail server answered" in worker.log


def test_no_mail_is_dropped_while_none_can_go(site, company, mailbox):
    publish(company)
    before, refusals = metric(site, DROPPED), ["554 Transaction failed"] * 6
    mailbox.refusals = {"DATA": refusals}
    id = company.ask("Van")
    eventually(lambda: age_refusals(site) >= 0 and not refusals)
    assert len(mailbox.about(id, 3)) == 3 and metric(site, DROPPED) == before


def test_old_mail_outlasts_a_deferral(site, company, mailbox):
    publish(company, role="FINANCE")
    mailbox.refusals = {"fiona@example.com": ["421 Closing"] * 1000}
    id = company.ask("Van")
    aged = events.update().where(events.c.approval_id == id)
    aged = aged.values(at=datetime.now(UTC) - timedelta(hours=1))
    eventually(lambda: site.db.write(lambda conn: conn.execute(aged).rowcount))
    mailbox.refusals = {"fiona@example.com": ["450 Greylisted"] * 2}
    assert mailbox.headlines(id, 1) == ["fiona, To approve: Van"]


def test_only_a_newcomer_to_a_step_hears_of_it(company, mailbox):
    publish(company, role="FINANCE")
    id = company.ask("Van")
    company.directory.update_user("nora", roles=["FINANCE"])
    assert mailbox.headlines(id, 2) == ["fiona, To approve: Van", "nora, To approve: Van"]


@pytest.mark.parametrize("title", ["<b>A</b>\r\nBcc: x@example.com", "=?utf-8?q?A=0ABcc:_x@a.b?="])
def test_a_title_stays_text(company, mailbox, title):
    [message] = mailbox.about(company.ask(title), 1)
    assert (message["Bcc"], message.get_content_type()) == (None, "text/plain")
    assert "Bcc:" in message["Subject"] and "\nBcc" not in message.get_content()


@pytest.mark.parametrize("address", ["unknown@example.com", "a@[b", "a@-é-.example"])
def test_undeliverable_mail_is_counted_and_holds_nobody_up(site, company, mailbox, address):
    publish(company)
    mailbox.refusals = {"unknown@example.com": ["550 5.1.1 User unknown"]}
    before = metric(site, DROPPED)
    store_unchecked(site, company, "bea", address)
    assert company.directory.update_user("bea", name="Bea", email=address).email == address
    id = company.ask("Van")
    assert mailbox.headlines(id, 2) == ["carl, To approve: Van", "dina, To approve: Van"]
    assert metric(site, DROPPED) == before + 1


def test_mail_that_the_server_is_at_fault_for_waits_and_shows_as_lag(site, company, mailbox):
    publish(company)
    before, lag = metric(site, DROPPED), 'ecluse_subscriber_lag_seconds{subscriber="ecluse:email"}'
    mailbox.refusals = {"DATA": ["554 5.7.1 Relay access denied"] * 1000}
    id = company.ask("Van")
    site.processes[-1].wait_for("554 5.7.1 Relay access denied")
    assert metric(site, lag) > 0
    mailbox.refusals = {}
    eventually(lambda: metric(site, lag) == 0)
    assert len(mailbox.about(id, 3)) == 3
    assert metric(site, DROPPED) == before


@pytest.mark.parametrize(
    "domain, encoded", [("bücher", "xn--bcher-kva"), ("Straße", "xn--strae-oqa")]
)
def test_a_domain_with_an_accent_needs_no_smtputf8(company, mailbox, domain, encoded):
    company.directory.update_user("marc", email=f"lena@{domain}.example")
    [message] = mailbox.about(company.ask(), 1)
    assert message["To"] == f"lena@{encoded}.example"


def test_a_conversation_is_mailed_to_those_concerned_with_no_hidden_field(company, mailbox):
    publish(company, role="FINANCE", hide=["margin"])
    request = {"circuit": "purchase", "initiator": "paul", "title": "Van"}
    approvals = company.approvals
    id = approvals.start("PURCHASE", "1", **request, data={"seats": 2, "margin": 1}).id
    approvals.comment(id, actor="fiona", comment="How many seats?")
    approvals.comment(id, actor="paul", comment="Three")
    approvals.amend(id, actor="paul", data={"seats": 3, "margin": 2})
    approvals.approve(id, 1, actor="fiona", revision=2)
    approvals.revoke(id, actor="paul", comment="Not needed")
    assert mailbox.headlines(id, 6) == [
        "fiona, To approve: Van",
        "paul, Comment: Van",
        "fiona, Comment: Van",
        "fiona, To approve: Van",
        "paul, Approved: Van",
        "fiona, Revoked: Van",
    ]
    texts = [message.get_content() for message in mailbox.about(id, 6)]
    assert "Comment: How many seats?" in texts[1]
    assert "Changed fields: seats" in texts[3]
    assert "margin" not in "".join(texts)


def test_whoever_loses_a_step_to_an_administrator_is_told(company, mailbox):
    company.directory.update_user("marc", roles=["WORKFLOW_ADMIN"])
    publish(company, role="FINANCE")
    id = company.ask("Van")
    company.approvals.delegate(id, 1, actor="marc", to="nora")
    assert mailbox.headlines(id, 3)[1:] == ["fiona, Handed over: Van", "nora, To approve: Van"]


def test_a_digest_takes_the_place_of_each_mail_that_can_wait(site, company, mailbox):
    company.directory.set_preferences("fiona", daily_digest=True)
    publish(company, role="FINANCE")
    calm = company.ask("Chairs")
    publish(company, role="FINANCE", due_in="PT1H")
    assert mailbox.headlines(company.ask("Roof"), 1) == ["fiona, To approve: Roof"]
    theirs = digests.c.tenant_id == company.approvals.get(calm).tenant
    site.db.write(lambda conn: conn.execute(digests.update().where(theirs), {"try_at": LONG_AGO}))
    assert mailbox.headlines(calm, 1) == ["fiona, To approve: 2 requests"]
    assert re.findall(r"Request: (\w+)", mailbox.about(calm, 1)[0].get_content()) == [
        "Roof",
        "Chairs",
    ]

    def next_try(conn):
        return conn.execute(digests.select().where(theirs)).one().try_at

    zone = company.directory.calendar().time_zone
    eventually(lambda: site.db.read(next_try).astimezone(zone).time() == time(8))


def test_a_refused_digest_is_dropped_once_the_next_is_due(site, company, mailbox):
    address = company.directory.update_user("fiona", email=f"f@{company.tenant}.example").email
    company.directory.set_preferences("fiona", daily_digest=True)
    publish(company, role="FINANCE")
    id, before = company.ask("Chairs"), metric(site, DROPPED)
    eventually(lambda: company.approvals.inbox("fiona").items)
    mailbox.refusals = {("DATA", address): ["554 Transaction failed"]}
    overdue = digests.update().where(digests.c.tenant_id == company.tenant)
    site.db.write(lambda conn: conn.execute(overdue, {"try_at": LONG_AGO, "due_at": LONG_AGO}))
    assert mailbox.headlines(id, 1) == ["f, To approve: 1 request"]
    assert metric(site, DROPPED) == before + 1


def test_each_person_is_written_to_in_their_own_language(company, mailbox):
    company.directory.update_user("paul", language="fr")
    company.approvals.reject(id := company.ask("Un chariot"), 1, actor="marc")
    assert mailbox.headlines(id, 2) == [
        "marc, To approve: Un chariot",
        "paul, Rejetée\xa0: Un chariot",
    ]
    text = mailbox.about(id, 2)[1].get_content()
    assert "Motif\xa0: Marc Dubois a rejeté l\u2019étape 1 (Manager)" in text
