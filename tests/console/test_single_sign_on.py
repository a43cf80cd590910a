"""OpenID Connect, against a provider that runs on this machine."""

from contextlib import ExitStack, contextmanager

import httpx
import pytest

from ecluse import asgi
from tests.console.forms import Browser
from tests.console.hosts import in_fastapi, served
from tests.console.provider import CLIENT_ID, CLIENT_SECRET, running_provider
from tests.console.scene import Company
from tests.servers import free_port


@pytest.fixture(scope="module")
def issuer():
    with running_provider() as issuer:
        yield issuer


@pytest.fixture(scope="module")
def site(new_site, database):
    with new_site(database) as site:
        yield site


@pytest.fixture(scope="module")
def console(site, issuer):
    """`with console(**settings) as base`: one under a prefix, whose people use the provider."""

    @contextmanager
    def start(**more):
        oidc = {"ISSUER": issuer, "CLIENT_ID": CLIENT_ID, "CLIENT_SECRET": CLIENT_SECRET} | more
        settings = site.settings | {f"ECLUSE_OIDC_{name}": value for name, value in oidc.items()}
        with served(in_fastapi("/e", asgi()), port := free_port()):
            with pytest.MonkeyPatch.context() as patch:
                for name, value in settings.items():
                    patch.setenv(name, value)
                start.first_answer = httpx.get(f"http://127.0.0.1:{port}/e/readyz")
            yield f"http://127.0.0.1:{port}/e/console"

    return start


@pytest.fixture(scope="module")
def base(console):
    with console() as base:
        yield base


@pytest.fixture
def browse(base):
    with ExitStack() as stack:
        yield lambda at=base: stack.enter_context(Browser(base_url=at, follow_redirects=True))


@pytest.fixture
def email(company):
    return company.directory.update_user("marc", email=f"Marc@{company.tenant}.example").email


@pytest.fixture
def sign_in(issuer):
    """Through the provider, which will vouch for these claims."""

    def sign_in(browser, start="/oidc", sub="someone", **claims):
        browser.put(f"{issuer}/users/{sub}", json=claims).raise_for_status()
        return browser.post(browser.get(start).url, data={"sub": sub})

    return sign_in


def test_a_requests_link_leads_through_the_provider_and_back(company, email, browse, sign_in):
    id = company.approvals.start(
        "PURCHASE", "1", circuit="purchase", initiator="paul", data={"amount": 1}
    ).id
    asked = (marc := browse()).get(f"/requests/{id}").url.params
    assert (asked["response_type"], asked["code_challenge_method"]) == ("code", "S256")
    page = sign_in(marc, f"/requests/{id}", email=email.lower(), email_verified=True)
    assert page.url.path == f"/e/console/requests/{id}" and "Your decision" in page.text


@pytest.mark.parametrize(
    ("claims", "change", "words"),
    [
        ({"email_verified": False}, {}, "has not verified"),
        ({"email": "who@example.com"}, {}, "No active person has the address who@example.com"),
        ({"email": None}, {}, "did not say who you are"),
        ({}, {"id": "marc", "active": False}, "No active person"),
        ({}, {"id": "twin"}, "Several people have the address"),
    ],
)
def test_anyone_else_is_told_why_and_gets_no_session(
    company, email, browse, sign_in, claims, change, words
):
    company.directory.load([change | {"email": email}] if change else [])
    page = sign_in(browser := browse(), **{"email": email, "email_verified": True} | claims)
    assert page.status_code == 403 and words.lower() in page.text.lower()
    assert browser.status("/inbox") == 401


@pytest.mark.parametrize("flaw", [{"aud": "other"}, {"iss": "other"}, {"nonce": "old"}, {"exp": 1}])
def test_a_token_that_is_not_for_this_sign_in_is_refused(email, browse, sign_in, flaw):
    page = sign_in(browser := browse(), email=email, email_verified=True, id_token=flaw)
    assert (page.status_code, browser.status("/inbox")) == (503, 401)


def test_someone_in_two_tenants_chooses(client, company, email, browse, sign_in):
    (other := Company(client)).directory.update_user("dina", email=email)
    claims = {"email": email, "email_verified": True}
    asked = sign_in(browser := browse(), **claims)
    assert f"tenant={company.tenant}" in asked.text and f"tenant={other.tenant}" in asked.text
    sign_in(browser, f"/oidc?tenant={other.tenant}", **claims)
    assert browser.status("/people") == 200


def test_an_answer_works_once_and_in_the_browser_that_asked(issuer, email, browse):
    marc, other = browse(), browse()
    marc.put(f"{issuer}/users/marc", json={"email": email, "email_verified": True})
    first_tab, second_tab = (marc.get("/oidc").url for _ in "12")
    answer = marc.post(first_tab, data={"sub": "marc"}, follow_redirects=False).headers["location"]
    assert [one.status(answer) for one in (other, marc, marc)] == [403, 200, 403]
    assert "did not let you through" in marc.post(second_tab, data={"action": "deny"}).text


def test_a_chosen_claim_names_a_person_of_one_tenant(client, company, console, browse, sign_in):
    (other := Company(client)).directory.put_user("olga")
    with console(CLAIM="sub", TENANT=company.tenant) as base:
        assert sign_in(browse(base), f"/oidc?tenant={other.tenant}", "olga").status_code == 403
        assert "Nora" in sign_in(browse(base), sub="nora").text


def test_a_provider_that_is_down_is_named(console, browse, caplog):
    with console(ISSUER=f"http://127.0.0.1:{free_port()}") as base:
        page = browse(base).get("/oidc")
    assert page.status_code == 503 and "sign-on failed" in page.text
    assert "ConnectError" in caplog.text


@pytest.mark.parametrize(
    ("settings", "words"),
    [
        ({"CLIENT_ID": ""}, "needs ECLUSE_OIDC_CLIENT_ID"),
        ({"CLAIM": "sub"}, "needs ECLUSE_OIDC_TENANT"),
        ({"ISSUER": "http://login.invalid"}, "ECLUSE_OIDC_ISSUER: give an https:// address"),
    ],
)
def test_settings_that_cannot_work_are_refused(console, settings, words):
    with console(**settings):
        assert words in console.first_answer.text
