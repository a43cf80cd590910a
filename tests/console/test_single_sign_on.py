"""OpenID Connect, against a provider that runs on this machine."""

import re
from contextlib import ExitStack, contextmanager
from dataclasses import replace

import httpx
import pytest

from ecluse import Pipeline, asgi
from ecluse.api.console.provider import GOOGLE_ISSUERS
from ecluse.auth.sessions import sessions
from tests.console.forms import Browser, hidden
from tests.console.hosts import in_fastapi, served
from tests.console.provider import (
    AUTHENTIK,
    CLIENT_ID,
    CLIENT_SECRET,
    ENTRA,
    GOOGLE,
    KEYCLOAK,
    OKTA,
    POST,
    TENANT,
    Make,
    running_provider,
)
from tests.console.scene import Company
from tests.servers import ROOT, free_port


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
def sign_in():
    """Through the provider, which will vouch for these claims."""

    def sign_in(browser, start="/oidc", sub="someone", **claims):
        page = browser.get(start).url
        browser.put(page.join(f"/users/{sub}"), json=claims).raise_for_status()
        return browser.post(page, data={"sub": sub})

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
    company, email, browse, sign_in, caplog, claims, change, words
):
    company.directory.load([change | {"email": email}] if change else [])
    page = sign_in(browser := browse(), **{"email": email, "email_verified": True} | claims)
    assert page.status_code == 403 and words.lower() in page.text.lower()
    assert browser.status("/inbox") == 401 and "single sign-on refused" in caplog.text


@pytest.mark.parametrize("flaw", [{"aud": "other"}, {"iss": "other"}, {"nonce": "old"}, {"exp": 1}])
def test_a_token_that_is_not_for_this_sign_in_is_refused(email, browse, sign_in, caplog, flaw):
    page = sign_in(browser := browse(), email=email, email_verified=True, id_token=flaw)
    assert (page.status_code, browser.status("/inbox")) == (503, 401)
    assert "failed while checking the ID token" in caplog.text


def test_someone_in_two_tenants_chooses(client, company, email, browse, sign_in):
    (other := Company(client)).directory.update_user("dina", email=email)
    claims = {"email": email, "email_verified": True}
    asked = sign_in(browser := browse(), **claims)
    assert f"tenant={company.tenant}" in asked.text and f"tenant={other.tenant}" in asked.text
    sign_in(browser, f"/oidc?tenant={other.tenant}", **claims)
    assert browser.status("/people") == 200


def test_an_answer_works_once_and_in_the_browser_that_asked(issuer, email, browse, caplog):
    marc, other = browse(), browse()
    marc.put(f"{issuer}/users/marc", json={"email": email, "email_verified": True})
    first_tab, second_tab = (marc.get("/oidc").url for _ in "12")
    answer = marc.post(first_tab, data={"sub": "marc"}, follow_redirects=False).headers["location"]
    assert [one.status(answer) for one in (other, marc, marc)] == [403, 200, 403]
    assert "did not let you through" in marc.post(second_tab, data={"action": "deny"}).text
    assert "no cookie of this attempt" in caplog.text
    assert "answered 'access_denied': 'User is not assigned'" in caplog.text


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


on_one_database = pytest.mark.parametrize("database", ["sqlite"], indirect=True)
VERIFIED = {"email_verified": True}


@pytest.fixture
def provider(console, browse, sign_in, email, caplog):
    """Gives a function that signs in with some claims, and gives "in", or else what was logged."""
    with ExitStack() as stack:

        def start(make, **settings):
            issuer = stack.enter_context(running_provider(make))
            base = stack.enter_context(console(ISSUER=issuer, **settings))

            def attempt(**claims):
                caplog.clear()
                sign_in(browser := browse(base), **{"email": email} | claims)
                return "in" if browser.status("/inbox") == 200 else caplog.text

            attempt.issuer = issuer
            return attempt

        yield start


@pytest.mark.parametrize(
    ("name", "make"),
    [("Microsoft Entra ID", ENTRA), ("Google", GOOGLE), ("Okta", OKTA), ("Keycloak", KEYCLOAK)],
)
def test_the_guide_gives_the_issuer_that_each_stand_in_has(name, make):
    guide = (ROOT / "docs/how-to/single-sign-on.md").read_text()
    [path] = re.findall(
        rf"### {name}\s+```sh\nexport ECLUSE_OIDC_ISSUER=https://[^/\s]+(.*)", guide
    )
    assert path.replace("TENANT_ID", TENANT) == make.path


@on_one_database
def test_entra_vouches_for_an_address_with_xms_edov(provider):
    attempt = provider(ENTRA)
    assert [attempt(xms_edov=yes) for yes in (True, "1")] == ["in", "in"]
    assert "xms_edov is False" in attempt(xms_edov=False)
    assert "email_verified is missing and xms_edov is missing" in attempt()
    assert "gave no claim 'email', only ['aud'," in attempt(email=None, oid="marc")


@on_one_database
def test_entra_names_someone_with_no_address_by_oid(provider, company):
    assert provider(ENTRA, CLAIM="oid", TENANT=company.tenant)(email=None, oid="marc") == "in"


@on_one_database
def test_entra_s_issuer_for_every_company_is_refused(console, browse, caplog):
    common = Make("/common/v2.0", metadata={"issuer": "https://login.invalid/{tenantid}/v2.0"})
    with running_provider(common) as issuer, console(ISSUER=issuer) as base:
        assert browse(base).status("/oidc") == 503
    assert "mismatching_issuer" in caplog.text and "{tenantid}" in caplog.text


@on_one_database
def test_google_vouches_only_for_the_addresses_that_it_keeps(provider, company, monkeypatch):
    attempt, workspace = provider(GOOGLE), VERIFIED | {"hd": "acme.example"}
    issuers = (attempt.issuer, *GOOGLE_ISSUERS)
    monkeypatch.setattr("ecluse.api.console.provider.GOOGLE_ISSUERS", issuers)
    assert attempt(**workspace) == attempt(**workspace, iss="accounts.google.com") == "in"
    assert "personal Google account" in attempt(**VERIFIED)
    gmail = company.directory.update_user("marc", email=f"{company.tenant}@gmail.com").email
    assert attempt(**VERIFIED, email=gmail) == "in"


@on_one_database
@pytest.mark.parametrize(
    "make",
    [
        OKTA,
        KEYCLOAK,
        Make(methods=(POST,)),
        Make(endpoints=("/authorization", "/token", "/keys"), in_token=None),
        Make(in_token=("email",), in_user_info=("email_verified",)),
    ],
    ids=["okta", "keycloak", "post-only", "no-user-info", "address-in-token-alone"],
)
def test_a_verified_address_gets_in_and_no_other(provider, make):
    attempt = provider(make)
    assert attempt(**VERIFIED) == "in"
    assert "email_verified is False" in attempt(email_verified=False)
    assert "email_verified is missing" in attempt()


@on_one_database
@pytest.mark.parametrize("make", [AUTHENTIK, replace(ENTRA, in_user_info=())])
def test_a_setting_trusts_a_provider_s_addresses(provider, make):
    assert "ECLUSE_OIDC_TRUST_EMAIL" in provider(make)(email_verified=False)
    attempt = provider(make, TRUST_EMAIL="true")
    assert attempt(email_verified=False) == "in"
    assert "unknown_address" in attempt(email="who@example.com")


@on_one_database
def test_proof_counts_only_for_the_address_that_it_came_with(provider, email):
    attempt = provider(Make())
    assert "email_verified is missing" in attempt(id_token=VERIFIED)
    other = {"email": "other@example.com", **VERIFIED}
    assert "'other@example.com': unknown_address" in attempt(id_token={"email": email}, **other)


@on_one_database
def test_a_wrong_secret_is_named(provider):
    assert (
        "'client_secret_basic': OAuthError: invalid_client" in provider(OKTA, CLIENT_SECRET="x")()
    )


@on_one_database
def test_groups_make_operators_and_viewers(client, company, email, console, browse, sign_in):
    client.pipeline(Pipeline("watched").stage("only", str)).state()
    page, ops = "/pipelines/watched", {"email": "ops@example.com", **VERIFIED}
    with console(OPERATORS="On call, sre", VIEWERS="support", EXTRA_SCOPES="groups") as base:
        assert browse(base).get("/oidc").url.params["scope"] == "openid email profile groups"
        home = sign_in(browser := browse(base), **ops, groups=["support", "On call"])
        assert home.url.path == "/e/console/pipelines" and browser.status("/inbox") == 403
        browser.press(browser.get(page), "Stop").raise_for_status()
        [change] = client.pipeline("watched").changes()
        assert (change.actor, change.api_key) == ("ops@example.com", None)

        token = hidden(browser.get(page))
        sign_in(browser, **ops, groups="support")
        assert "?do=" not in browser.get(page).raise_for_status().text
        assert browser.post(f"{page}?do=start", data=token).status_code == 403
        for claims in ({"groups": ["On", "call"]}, {"groups": {"sre": 1}}, {}):
            assert sign_in(browser, **ops, **claims).status_code == 403
            browser.get(page)  # The first time, it is sent to the provider once more.
            assert browser.status(page) == 401
        assert sign_in(browser, email="ops@example.com", groups=["sre"]).status_code == 403

        sign_in(browser, email=email, **VERIFIED, groups=["sre"])
        assert (browser.status("/inbox"), browser.status(page)) == (200, 200)
        browser.press(browser.get(page), "Sign out")
        assert (browser.status("/inbox"), browser.status(page)) == (401, 401)


def test_an_operators_groups_are_read_again_after_an_hour(site, client, console, browse, sign_in):
    client.pipeline(Pipeline("watched").stage("only", str)).state()
    page, ops = "/pipelines/watched", {"email": "hourly@example.com", **VERIFIED}
    theirs = sessions.update().filter_by(actor=ops["email"])
    an_hour_later = theirs.values(expires_at=sessions.c.expires_at - 3601)
    with console(OPERATORS="sre") as base:
        sign_in(browser := browse(base), **ops, groups=["sre"])
        site.db.write(lambda conn: conn.execute(an_hour_later))
        assert sign_in(browser, page, **ops, groups=["sre"]).url.path == f"/e/console{page}"
        site.db.write(lambda conn: conn.execute(an_hour_later))
        assert sign_in(browser, page, **ops, groups=[]).status_code == 403
        assert browser.status(page) == 401
