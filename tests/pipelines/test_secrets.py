"""Operators never see a secret field, and an edit never loses one."""

from dataclasses import dataclass

import httpx
import pytest
from pydantic import BaseModel, Field, Secret, SecretBytes, SecretStr

from ecluse import App, Invalid, PermanentError, Pipeline
from ecluse.auth.keys import Scope
from ecluse.pipelines.values.codec import codec_for

SECRET, MASK = "hunter2", "**********"


class Login(BaseModel):
    user: str
    password: SecretStr = Field(alias="pw", min_length=5)


class Account(BaseModel):
    ok: bool
    logins: list[Login]
    pin: Secret[int]


def check(account: Account) -> Account:
    if not account.ok:
        raise PermanentError(f"not ok: {account.logins[0].password.get_secret_value()}")
    return account


def check_untyped(job):
    if not job["ok"]:
        raise PermanentError("not ok")
    return job | {"session": SecretStr(SECRET)}


typed = Pipeline("typed").stage("check", check).stage("pass", lambda account: account)
app = App([typed, Pipeline("untyped").stage("check", check_untyped)])
ACCOUNT = {"pin": 4242424, "logins": [{"user": n, "pw": f"{SECRET}-{n}"} for n in "ab"]}


@pytest.fixture(scope="module")
def site(new_site, database):
    """Neither the API nor the client has the pipelines' code."""
    with new_site(database) as site:
        site.worker("tests.pipelines.test_secrets:app")
        site.http, site.python = site.api(), site.client()
        yield site


def shown_to_operators(site, name, id):
    admin, console = f"/admin/pipelines/v2/{name}", f"/console/pipelines/{name}"
    paths = [f"/pipelines/{name}/messages/{id}", f"{admin}/messages?key={id}", f"{admin}/dlq"]
    paths += [f"{admin}/dlq/{id}", f"{console}/dead-letters/{id}", f"{console}/messages/{id}"]
    with httpx.Client(base_url=site.http.base_url, headers=site.http.headers) as http:
        http.post(site.python.operator_link(site.settings["ECLUSE_API_KEY"]).split("/", 3)[3])
        pages = [http.get(path) for path in [*paths, f"{console}/dead-letters"]]
    assert {page.status_code for page in pages} <= {200, 404}
    handle = site.python.pipeline(name)
    in_python = [handle.dlq.peek(), handle.find(id), handle.message(id).state()]
    return "".join(page.text for page in pages) + str(in_python)


@pytest.mark.parametrize("name", ["typed", "untyped"])
def test_no_page_or_route_shows_an_operator_a_secret(site, name):
    handle = site.python.pipeline(name)
    payload = ACCOUNT if name == "typed" else {"token": SecretStr(SECRET)}
    for ok, status in ((False, "FAILURE"), (True, "SUCCESS")):
        message = handle.submit(payload | {"ok": ok}, metadata={"key": SecretStr(SECRET)})
        assert message.result(30).status == status
        shown = shown_to_operators(site, name, message.id)
        assert MASK in shown and SECRET not in shown and "4242424" not in shown
    sender = {"Authorization": f"Bearer {site.key(Scope.SUBMIT)}"}
    assert SECRET in site.http.get(f"/pipelines/{name}/messages/{message.id}", headers=sender).text
    assert MASK not in str(message.state(reveal=True))


def test_an_edit_keeps_each_secret_that_it_leaves_masked(site):
    handle = site.python.pipeline("typed")
    message = handle.submit(ACCOUNT | {"ok": False})
    message.result(30)
    edit = handle.dlq.get(message.id).payload | {"ok": True}
    with pytest.raises(Invalid, match="a mask stands where"):
        handle.dlq.replay(message.id, edit | {"logins": [{"user": MASK, "pw": "typed"}]})
    edit["logins"] = [edit["logins"][1], {"user": "c", "pw": "typed anew"}]
    for _ in range(2):
        site.http.post(
            f"/admin/pipelines/v2/typed/dlq/{message.id}/replay",
            json={"payload": edit},
            headers={"Idempotency-Key": message.id},
        ).raise_for_status()
    output = message.result(30).output
    assert [login["password"] for login in output["logins"]] == [f"{SECRET}-b", "typed anew"]
    assert output["pin"] == 4242424


@dataclass
class Certificate:
    name: str
    key: SecretBytes | None


class Tree(BaseModel):
    label: str
    tokens: dict[str, SecretStr]
    children: "list[Tree]"
    certificate: Certificate


@pytest.mark.parametrize(
    ("annotation", "fields"),
    [
        (Account, {"password", "pw", "pin"}),
        (list[Tree] | None, {"tokens", "key"}),
        (list[SecretStr], {""}),
        (dict[str, SecretStr], {"*"}),
        (dict[str, int], set()),
    ],
)
def test_secret_fields_are_found_at_any_depth_of_a_type(annotation, fields):
    assert codec_for(annotation).secret_fields == fields
