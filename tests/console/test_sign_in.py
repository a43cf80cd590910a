"""No mail signs anyone in. Its reader goes to the host application, or is mailed a code."""

import re
from urllib.parse import parse_qsl, urlsplit

import pytest

from ecluse.auth.codes import CODES_AN_HOUR, LIFETIME_SECONDS, TRIES, codes
from tests.servers import eventually


@pytest.fixture(scope="module")
def site(mailing_site, database):
    with mailing_site(database) as site:
        yield site


@pytest.fixture
def mailed(company, mailbox):
    """A request's id, and the link of the mail that tells Marc of it."""
    company.directory.update_user("marc", email=f"marc.{company.tenant}@example.com")
    id = company.ask("Two laptops")
    return id, re.search(r"http\S+", mailbox.about(id, 1)[0].get_content())[0]


def press(browser, page, action, **fields):
    return browser.post(
        page.url.join(re.search(f'action="([^"]*{action}[^"]*)"', page.text)[1]), data=fields
    )


@pytest.fixture
def ask_code(company, mailbox, mailed):
    """Gives the page on which the code is typed, and the code that Marc gets."""

    def ask(browser):
        before = len(mailbox.codes(company.tenant))
        page = press(browser, browser.get(mailed[1]), "sign-in-code")
        return page, eventually(lambda: mailbox.codes(company.tenant)[before:])[0]

    return ask


def age(site, company, seconds):
    theirs = codes.update().where(codes.c.tenant == company.tenant)
    site.db.write(lambda conn: conn.execute(theirs.values(asked_at=codes.c.asked_at - seconds)))


def test_a_forwarded_mail_opens_nothing(company, mailed, browse, ask_code):
    id, link = mailed
    reader = browse()
    for page in (reader.get(link), reader.post(link + "&verb=approve&step=1")):
        assert page.status_code in (401, 422) and "laptops" not in page.text
    page, _ = ask_code(reader)
    assert press(reader, page, "with-code", code="00000000").status_code == 403
    assert reader.status("/inbox") == 401
    paul = browse().enter(company.link("paul"))
    assert "Your decision" not in paul.get(link).text
    assert paul.submit(link, f"/requests/{id}?verb=approve&step=1").status_code == 403


def test_a_code_signs_its_addressee_in_once_and_in_the_browser_that_asked(mailed, browse, ask_code):
    marc, other = browse(), browse()
    page, code = ask_code(marc)
    assert press(other, page, "with-code", code=code).status_code == 403
    ask_code(other)
    assert press(other, page, "with-code", code=code).status_code == 403
    opened = press(marc, page, "with-code", code=f" {code[:4]} {code[4:]}")
    assert opened.url.path.endswith(mailed[0]) and "Your decision" in opened.text
    assert press(marc, page, "with-code", code=code).status_code == 403


@pytest.mark.parametrize("spoil", ["tries", "time", "address", "departure"])
def test_a_code_stops_working(site, company, browse, ask_code, spoil):
    page, code = ask_code(marc := browse())
    if spoil == "tries":
        for _ in range(TRIES):
            press(marc, page, "with-code", code="wrong")
    elif spoil == "time":
        age(site, company, LIFETIME_SECONDS)
    else:
        change = {"email": "new@example.com"} if spoil == "address" else {"active": False}
        company.directory.update_user("marc", **change)
    assert press(marc, page, "with-code", code=code).status_code == 403


def test_asking_for_codes_is_limited(site, company, mailed, browse, ask_code):
    for _ in range(CODES_AN_HOUR):
        ask_code(browse())
    refusal = press(late := browse(), late.get(mailed[1]), "sign-in-code")
    assert refusal.status_code == 429 and "try again later" in refusal.text
    age(site, company, 3600)
    page, code = ask_code(late)
    assert press(late, page, "with-code", code=code).status_code == 200


def test_only_a_mails_own_link_can_ask_for_a_code(mailed, browse):
    guessed, reader = f"/console/requests/{mailed[0]}?to=marc", browse()
    assert "Send me a code" not in reader.get(guessed.removeprefix("/console")).text
    assert reader.post("/sign-in-code", params={"next": guessed}).status_code == 403
    token = mailed[1].partition("?to=")[2]
    assert reader.post(f"/sign-in/{token}").status_code == 410
    assert reader.get("/inbox", headers={"Cookie": f"ecluse_person={token}"}).status_code == 401


def test_with_a_host_application_the_reader_is_sent_there_and_gets_no_code(site, company, mailed):
    id, settings = mailed[0], dict(site.settings)
    link = mailed[1].removeprefix(settings["ECLUSE_URL"])
    http = site.api(ECLUSE_SIGN_IN_URL="https://hr.example/approvals?app=1")
    site.settings = settings
    for path in (
        link,
        f"/console/sign-in/old?next=/console/requests/{id}",
    ):
        onward = urlsplit(http.get(path).headers["location"])
        assert onward[:3] == ("https", "hr.example", "/approvals")
        assert dict(parse_qsl(onward.query)) == {
            "app": "1",
            "tenant": company.tenant,
            "approval_id": id,
        }
    asked = http.post("/console/sign-in-code", params={"next": link})
    assert asked.status_code == 403
    http.process.kill()
