"""Erasing a person, a request's content, and a whole tenant."""

import json

from sqlalchemy import select

import ecluse.runtime.processes  # noqa: F401  It brings in every table.
from ecluse import App, Conflict, Forbidden, NotFound
from ecluse.approvals.store import deferred_emails, reads, slack_messages, tables, tenants
from ecluse.auth import codes
from ecluse.auth.keys import Scope
from ecluse.db.schema import metadata
from tests.approvals.apps import HrSystem
from tests.approvals.company import hr, manager, refused
from tests.approvals.scim.provider import Provider, group, user
from tests.servers import eventually


def tables_with(site, text):
    def search(conn):
        every = metadata.tables.values()
        return {table.name for table in every if text in str(conn.execute(select(table)).all())}

    return site.db.read(search) - {"ecluse_hints"}


def test_a_leaver_stays_inactive_until_someone_says_otherwise(company):
    company.directory.update_user("bob", active=False)
    assert not company.directory.put_user("bob", name="Bob").active
    assert not company.call("PUT", "/directory/users/bob", json={"name": "B"}).json()["active"]
    assert company.directory.put_user("bob", active=True).active


def test_an_erased_person_stays_erased(company):
    name = f"Zoe {company.tenant}"
    zoe = {"name": name, "email": f"{company.tenant}@example.com", "active": True}
    company.directory.put_user("zoe", **zoe)
    days = {"from_": "2090-01-01", "until": "2090-01-02"}
    company.directory.add_absence("zoe", **days)
    company.directory.erase_user("zoe")
    with refused(Conflict, "erased_person"):
        company.directory.add_absence("zoe", **days)
    assert "2090-01" not in str(company.events.changes(target="zoe"))
    report = company.directory.load([{"id": "zoe", **zoe}, {"id": "kim"}])
    assert (report.users.created, report.users.unchanged) == (1, 1)
    assert "'zoe' was erased" in report.warnings[0]
    for change in (company.directory.put_user, company.directory.update_user):
        for field, value in zoe.items():
            with refused(Conflict, "erased_person"):
                change("zoe", **{field: value})
    assert not company.directory.user("zoe").active
    assert tables_with(company.site, name) == tables_with(company.site, zoe["email"]) == set()
    assert company.events.changes(target="zoe")[-1].after == {"erased": True}


def test_an_apps_own_directory_does_not_bring_an_erased_person_back(company):
    directory = company.site.client(App(directory=HrSystem(company.site.folder))).directory
    directory(company.tenant).erase_user("bob")
    bob = directory(company.tenant).user("bob")
    assert (bob.name, bob.email, bob.active) == (None, None, False)


def test_a_tenant_whose_erasure_has_begun_has_no_session_and_starts_nothing(company):
    company.publish(manager())
    company.site.key(Scope.APPROVALS, tenant=company.tenant)
    company.site.python.sign_in_link(company.tenant, "bob")
    company.site.db.write(tenants.lock_out, company.tenant)
    assert not tables_with(company.site, company.tenant) & {"ecluse_sessions", "ecluse_api_keys"}
    with refused(Conflict, "tenant_erased"):
        company.submit()


def test_redacting_removes_the_content_and_its_digest(company):
    secret = f"secret {company.tenant}"
    id = company.start(manager(), title=secret, data={"note": secret})
    with refused(Conflict, "approval_open"):
        company.approvals.redact(id)
    company.approvals.delegate(id, 1, actor="bob", to="eve", comment=secret)
    company.approvals.approve(id, 1, actor="eve", comment=secret)
    receipt = company.approvals.receipt(id)
    with refused(Forbidden):
        company.approvals.redact(id, actor="ana")
    assert tables_with(company.site, secret)
    answer = company.call("POST", f"/approvals/{id}/redact", "root").json()
    assert (answer["title"], answer["data"], answer["approved_by"]) == (None, {}, ["eve"])
    assert tables_with(company.site, secret) == set()
    assert company.approvals.redact(id).redacted_at
    assert [event.actor for event in company.history(id, "approval.redacted")] == ["root"]
    left = company.approvals.receipt(id)
    assert (left.decisions, left.data_digest) == (receipt.decisions, None)
    assert tables_with(company.site, receipt.data_digest) == set()
    assert not any(company.approvals.verify(id, data) for data in ({"note": secret}, {}))


def test_no_repeat_and_no_refusal_gives_redacted_data_away(company):
    approvals, when = company.approvals, [{"field": "n", "op": ">", "value": 0}]
    id = company.start(manager(when=when), entity_id="7", data={"n": 1}, idempotency_key="k")
    approvals.amend(id, actor="ana", data={"n": 2}, idempotency_key="k")
    company.signal(id, "amend", '{"actor": "ana", "data": {"n": "x"}}')
    assert company.until(id, lambda one: one.history[-1].refusal).history[-1].reason_values
    approvals.cancel(id, actor="ana")
    [refusal] = (event for event in approvals.redact(id).history if event.refusal)
    assert (refusal.reason_values, refusal.refusal.code) == ({}, "wrong_field_type")
    for n in (1, 2):
        with refused(Conflict, "idempotency_key_reused"):
            company.submit("7", data={"n": n}, idempotency_key="k")
        with refused(Conflict, "idempotency_key_reused"):
            approvals.amend(id, actor="ana", data={"n": n}, idempotency_key="k")


def test_erasing_a_tenant_leaves_no_row_and_no_workflow(company, new_company):
    site, other = company.site, new_company()
    theirs = other.approvals.get(other.start(manager()))
    # Were its people deleted first, this one would pass.
    waiting = company.start(manager(is_optional=True), idempotency_key="k")
    file = company.approvals.upload(company.tenant.encode(), name="a.txt", actor="ana")
    closed = company.start(hr(), data={"file": file})
    company.approvals.approve(closed, 1, actor="hana", idempotency_key="k")
    company.directory.add_absence(
        "dan", from_="2090-01-01", until="2090-01-02", idempotency_key="k"
    )
    company.directory.erase_user("eve")
    company.webhooks.create(f"{site.http.base_url}/none", types=["step.reminder"])
    site.python.sign_in_link(company.tenant, "bob")
    site.db.write(codes.ask, company.tenant, "bob", company.tenant)
    bound = {"Authorization": f"Bearer {site.key(Scope.APPROVALS_ADMIN, tenant=company.tenant)}"}
    site.db.write(reads.save, company.tenant, closed, "bob", reads.Bookmark(revision=2))
    asked = slack_messages.SlackMessage(waiting, company.tenant, waiting, "bob", 1, 1, "address")
    site.db.write(slack_messages.save, asked)
    site.db.write(deferred_emails.add, company.tenant, "bob", 1)
    former = tables.former_messages.insert().values((company.tenant, "message", 1))
    site.db.write(lambda conn: conn.execute(former).rowcount)
    company.directory.put_calendar("us")
    with Provider(site, company.tenant) as provider:
        provider.add(group("LEGAL", provider.add(user("zoe"))))
    company.directory.set_preferences("bob", daily_digest=True)
    of_tenants = {
        t.name for t in metadata.tables.values() if {"tenant", "tenant_id"} & {*t.c.keys()}
    }
    assert tables_with(site, company.tenant) >= of_tenants

    path = f"/tenants/{company.tenant}"
    assert site.http.delete(path, headers=bound).status_code == 403
    assert site.http.delete(path).status_code == 204
    assert tables_with(site, company.tenant) | tables_with(site, file["file_id"]) == set()
    assert company.call("GET", "/events", headers=bound).status_code == 401
    with refused(NotFound, "unknown_tenant"):
        site.python.erase_tenant(company.tenant)
    eventually(lambda: not (tables_with(site, waiting) or tables_with(site, closed)))
    described = site.temporal("workflow", "describe", "-w", f"approval/{waiting}", "-o", "json")
    assert json.loads(described)["workflowExecutionInfo"]["status"].endswith("TERMINATED")
    assert other.approvals.get(theirs.id) == theirs
    assert other.approvals.approve(theirs.id, 1, actor="bob").status == "APPROVED"
