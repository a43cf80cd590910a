"""An auditor reads what an administrator does, and changes nothing.

Routes and forms are found in the application itself, so a new one is tried too. It must refuse an
auditor, unless it is listed here as open to every employee.
"""

import re
from datetime import date

import pytest
from fastapi.routing import iter_route_contexts
from sqlalchemy import select

from ecluse import Forbidden
from ecluse.api.console.app import APPROVAL_ROUTERS
from ecluse.approvals.model.actions import Verb
from ecluse.approvals.model.webhooks import Endpoint
from ecluse.approvals.store import tables, webhooks
from tests.approvals.company import hr, manager, refused
from tests.console.forms import Browser, words

FOR_EVERYONE = re.compile(
    r"/(approvals|files|sign-in-links|approvals/\{id\}/verify|circuits/\{key\}/preview"
    r"|away|preferences|inbox|new-request|requests/\{id\}/lines)"
)
# These pages show nothing but a way to change something.
ONLY_A_FORM = ("/circuit-editor", "/import", "/reassign")
# Their keys act for nobody.
NOT_FOR_PEOPLE = re.compile(r"/(admin/)?pipelines.*|/metrics")
# How long a step has waited, which grows between two readings.
AGE = re.compile(r'(?<="mean_seconds_waiting":)[\d.]+')
DAYS = {"from": "2099-01-05", "until": "2099-01-06"}
# One of these suits each route that checks its body before its actor.
BODIES = [
    *({}, {"comment": "?"}, {"to": "eve"}, {"from": "bob", "to": "eve"}, {"data": {"n": 2}}),
    *(DAYS, {"until": "2099-01-07"}, {"daily_digest": True}),
]


@pytest.fixture
def company(company):
    company.directory.put_user("iris", roles=["WORKFLOW_AUDITOR"])
    return company


def browser_of(company, person):
    base = company.site.settings["ECLUSE_URL"] + "/console"
    browser = company.site.enter_context(Browser(base_url=base, follow_redirects=True, timeout=60))
    return browser.enter(company.site.python.sign_in_link(company.tenant, person))


def pages(method):
    routes = iter_route_contexts([one for router in APPROVAL_ROUTERS for one in router.routes])
    return [route for route in routes if method in route.methods]


def filled(template, company, id, file_id="1"):
    names = {"id": id, "key": "c", "tenant": company.tenant, "file_id": file_id}
    path = template.replace("users/{id}", "users/bob").replace("ments/{id}", "ments/ops")
    return re.sub(r"\{(\w+)\}", lambda found: names.get(found[1], "1"), path)


def records_in(page):
    """What a page shows in its tables' cells, its lists of facts and the values of its fields."""
    text = page.text.partition("<main")[2]
    values = re.findall(r'<input (?![^>]*"(?:hidden|date)")[^>]*value="([^"]+)"', text)
    return {*re.findall(r"<(?:td|dd)[^>]*>(.*?)</(?:td|dd)>", text, re.S), *values}


def stored(company, id):
    """The tenant's set-up, and a request without the refusals that its history keeps."""

    def rows(conn):
        kept = (tables.changes, tables.webhooks, tables.digests, tables.absences, tables.people)
        return [conn.execute(select(t).filter_by(tenant_id=company.tenant)).all() for t in kept]

    return company.site.db.read(rows), company.approvals.get(id).model_dump(exclude={"history"})


def test_every_route_and_form_that_changes_something_refuses_an_auditor(company):
    id, iris = company.start(manager(), data={"n": 1}), browser_of(company, "iris")
    company.approvals.delegate(id, 1, actor="bob", to="dan")
    before, tried = stored(company, id), set()
    for template, methods in company.call("GET", "/openapi.json").json()["paths"].items():
        if FOR_EVERYONE.fullmatch(template) or NOT_FOR_PEOPLE.fullmatch(template):
            continue
        path = filled(template, company, id)
        for method in methods.keys() - {"get"}:
            answers = (company.call(method, path, "iris", json=body) for body in BODIES)
            judged = next(one for one in answers if one.status_code != 422)
            assert judged.status_code == 403, (method, template, judged.text)
            tried.add(f"{method} {template}")
    form = {"to": "eve", "added": "eve", "comment": "?", "data/n": "2"}
    for route in pages("POST"):
        if not FOR_EVERYONE.fullmatch(route.path):
            path = filled(route.path, company, id)
            for query in [f"?step=1&verb={verb}" for verb in Verb] if id in path else [""]:
                answer = iris.submit("/away", path + query, **form)
                assert answer.status_code == 403, (route.path, query, words(answer))
            tried.add(f"form {route.path}")
    assert {"put /directory/users/{id}", "post /webhooks", "form /circuit-editor"} <= tried
    assert stored(company, id) == before


def test_python_refuses_each_change_that_names_an_auditor(company):
    client, days = company.site.python, {"from_": date(2099, 1, 5), "until": date(2099, 1, 6)}
    directory = client.directory(company.tenant, actor="iris")
    circuits = client.circuits(company.tenant, actor="iris")
    company.publish(manager())
    absence = company.directory.add_absence("bob", **days).id
    before = company.events.changes().items
    for change in (
        lambda: directory.put_user("zoe"),
        lambda: directory.update_user("iris", name="Iris"),
        lambda: directory.put_department("ops", head="iris"),
        lambda: directory.load([{"id": "zoe"}]),
        lambda: directory.erase_user("bob"),
        lambda: directory.add_absence("eve", **days),
        lambda: directory.set_absence("bob", **days),
        lambda: directory.change_absence("bob", absence, until=date(2099, 1, 7)),
        lambda: directory.remove_absence("bob", absence),
        lambda: directory.clear_absence("bob"),
        lambda: directory.set_preferences("bob", daily_digest=True),
        lambda: directory.set_calendar(country="FR"),
        lambda: directory.put_calendar("paris"),
        lambda: directory.remove_calendar("paris"),
        lambda: directory.set_rates("EUR"),
        lambda: circuits.publish("c", {"entity_type": "E", "steps": [hr()]}),
        lambda: circuits.retire("c"),
    ):
        with refused(Forbidden, "read_only"):
            change()
    assert company.events.changes().items == before


def test_an_auditor_sees_only_the_server_of_a_webhooks_url(company):
    url = "http://user:hush@127.0.0.1:9/hush?token=hush"
    endpoint = Endpoint(url=url, types=["approval.revoked"])
    company.site.db.write(webhooks.add, company.tenant, endpoint)
    seen = [company.call("GET", "/webhooks", actor).json()["items"] for actor in ("iris", None)]
    assert [one["url"] for [one] in seen] == ["http://127.0.0.1:9/**********", url]


def test_every_route_and_page_shows_an_auditor_what_it_does_an_administrator(company):
    file = company.approvals.upload(b"Signed", name="offer.txt", actor="ana")
    data = {"pay": 61_234, "job": "Engineer", "offer": file}
    id = company.start(manager(hide=["pay"]), hr(), data=data)
    company.directory.add_absence("bob", from_=date(2099, 1, 5), until=date(2099, 1, 6))
    assert company.approvals.get(id, actor="iris").data == {"job": "Engineer", "offer": file}
    read = set()
    for template, methods in company.call("GET", "/openapi.json").json()["paths"].items():
        if "get" in methods and not NOT_FOR_PEOPLE.fullmatch(template):
            path = filled(template, company, id, file["file_id"])
            hers, his, later = (company.call("GET", path, who) for who in ("iris", "root", "iris"))
            assert hers.status_code == his.status_code, path
            if his.is_success:
                without_actions = re.sub(r'(?<="allowed_actions":\[)[^]]*', "", his.text)
                assert AGE.sub("", hers.text) == AGE.sub("", without_actions), path
                ages = (map(float, AGE.findall(one.text)) for one in (hers, his, later))
                assert all(a <= b <= c for a, b, c in zip(*ages, strict=True)), path
                read.add(template)

    iris, root = browser_of(company, "iris"), browser_of(company, "root")
    queries = {"/person": "?id=bob", "/departments": "?id=ops", "/reassign": "?person=bob"}
    for route in pages("GET"):
        path = filled(route.path, company, id, file["file_id"]) + queries.get(route.path, "")
        hers, his = iris.get(path), root.get(path)
        if route.path in ONLY_A_FORM:
            assert (hers.status_code, his.status_code) == (403, 200), path
        elif his.is_success and not FOR_EVERYONE.fullmatch(route.path):
            page = hers.raise_for_status().text.partition("<main")[2]
            assert records_in(his) <= records_in(hers), path
            assert 'method="post"' not in page, path
            assert not [form for form in ONLY_A_FORM if re.search(f'{form}[?"]', page)], path
            read.add(f"page {route.path}")
    assert {"/approvals/{id}/files/{file_id}", "/reports/approvals", "page /changes"} <= read


def test_an_auditor_remains_an_employee(company):
    company.directory.update_user("ana", manager="iris")
    id = company.start(manager())
    assert company.approvals.approve(id, 1, actor="iris").status == "APPROVED"
    assert company.call("POST", "/directory/users/iris/absences", "iris", json=DAYS).is_success


def test_an_administrator_who_is_also_an_auditor_still_administers(company):
    company.directory.update_user("root", roles=["WORKFLOW_ADMIN", "WORKFLOW_AUDITOR"])
    assert company.call("PUT", "/directory/users/zoe", "root", json={}).is_success


def test_an_auditor_who_has_left_reads_nothing(company):
    id = company.start(manager())
    company.directory.update_user("iris", active=False)
    with refused(Forbidden, "inactive_person"):
        company.approvals.get(id, actor="iris")
