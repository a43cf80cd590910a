"""The REST API: its statuses, its scopes, and the walls between tenants."""

import re
from urllib.parse import quote

import pytest

from ecluse.auth.keys import Scope
from tests.approvals.company import hr, manager

REQUEST = {"entity_type": "E", "entity_id": "1", "circuit": "c"}


def bearer(company, *scopes):
    return {"Authorization": f"Bearer {company.site.key(*scopes, tenant=company.tenant)}"}


def test_a_request_goes_from_start_to_approved(company):
    call = company.call
    assert call("PATCH", "/directory/users/ana", json={"manager": "eve"}).json()["name"] == "Ana"
    assert call(
        "PUT", "/circuits/c", json={"entity_type": "E", "steps": [manager(), hr()]}
    ).is_success
    started = call("POST", "/approvals", "ana", json=REQUEST)
    assert (started.status_code, started.json()["status"]) == (201, "PENDING")
    path = f"/approvals/{started.json()['id']}"
    refusals = [
        call("POST", "/approvals", "ana", json=REQUEST),
        call("POST", "/approvals", "hana", json=REQUEST | {"entity_id": "2"}),
        call("POST", f"{path}/steps/1/approve", "bob"),
        call("POST", f"{path}/steps/2/approve", "hana"),
        call("GET", path, "bob"),
    ]
    assert [response.status_code for response in refusals] == [409, 422, 403, 409, 403]
    assert call("POST", f"{path}/steps/1/delegate", "eve", json={"to": "dan"}).is_success
    approval = call("POST", f"{path}/steps/1/approve", "dan", json={"comment": "ok"}).json()
    assert (approval["current_step"], approval["steps"][1]["assignees"]) == (2, ["hana"])
    [item] = call("GET", "/inbox", "hana").json()["items"]
    assert (item["approval_id"], item["step"]) == (approval["id"], 2)
    assert call("POST", f"{path}/steps/2/approve", "hana").json()["approved_by"] == ["dan", "hana"]
    assert len(call("GET", "/approvals?status=APPROVED&entity_id=1", "ana").json()["items"]) == 1


@pytest.mark.parametrize("id", ["fr/é 7", "ana/absence", "a%2Fb"])
def test_an_id_may_hold_a_slash(company, id):
    call, segment = company.call, quote(id, safe="")
    user, department = f"/directory/users/{segment}", f"/directory/departments/{segment}"
    for path in (user, department):
        assert call("PUT", path, json={"name": "N"}).json().get("id") == id
        assert call("GET", path).json()["name"] == "N"
    days = {"from": "2031-01-01", "until": "2031-01-02"}
    assert call("PUT", f"{user}/absence", json=days).is_success
    assert list(company.directory.absences()) == [id]
    assert call("POST", f"{user}/erase").status_code == 204
    assert call("PUT", "/directory/users/ana/typo", json={}).status_code == 404


def test_numbers_keep_every_digit(company):
    when = '[{"field": "n", "op": ">", "value": 0.30000000000000000001}]'
    steps = f'[{{"name": "HR", "approver_type": "HR_MANAGER", "when": {when}}}]'
    circuit = company.call(
        "PUT", "/circuits/c", content=f'{{"entity_type": "E", "steps": {steps}}}'
    )
    assert '"value":0.30000000000000000001' in circuit.text
    body = '{"entity_type":"E","entity_id":"1","circuit":"c","data":{"n":0.30000000000000000002}}'
    huge = body.replace("0.30000000000000000002", "1e999999999999999999999")
    assert "digits" in company.call("POST", "/approvals", "ana", content=huge).json()["detail"]
    id = company.call("POST", "/approvals", "ana", content=body).json()["id"]
    company.until_assigned(id, "hana")
    assert '"n":0.30000000000000000002' in company.call("GET", f"/approvals/{id}", "ana").text


def test_a_persons_key_cannot_administer(company):
    id, headers = company.start(manager()), bearer(company, Scope.APPROVALS)
    absence = {"from": "2031-01-01", "until": "2031-01-05", "stand_in": "eve"}

    def status(method, path, actor="bob", **options):
        return company.call(method, path, actor, headers, **options).status_code

    assert status("PUT", "/directory/users/bob/absence", json=absence) == 200
    assert status("PUT", "/directory/users/dan/absence", json=absence) == 403
    assert status("PUT", "/directory/users/bob", json={"roles": ["WORKFLOW_ADMIN"]}) == 403
    assert status("GET", "/events") == status("GET", "/audit.csv") == 403
    assert status("GET", f"/approvals/{id}", actor=None) == 422
    admin = bearer(company, Scope.APPROVALS_ADMIN)
    assert company.call("GET", f"/approvals/{id}", headers=admin).status_code == 200
    assert company.call("GET", "/global/circuits", headers=admin).status_code == 403


def test_no_route_shows_or_changes_anything_of_another_tenant(company, new_company):
    """Walks the OpenAPI document, so that a new route is covered as soon as it exists."""
    victim, secret = new_company(), "classified"
    victim.directory.load([{"id": f"{secret}-1", "name": secret}], [{"id": f"{secret}-2"}])
    victim.directory.set_absence(
        "dan", from_="2031-01-01", until="2031-01-02", stand_in=f"{secret}-1"
    )
    victim.circuits.publish(f"{secret}-3", {"entity_type": secret, "steps": [hr()]})
    victim.publish(manager(name=secret))
    webhook = victim.webhooks.create(f"http://127.0.0.1:{company.site.http.base_url.port}/{secret}")
    id = victim.submit("1", title=secret, data={"a": secret}, idempotency_key="same")
    victim.until_assigned(id, "bob")

    def victims_state():
        lists = victim.circuits.list(), victim.directory.users(), victim.directory.departments()
        hooks = [hook.id for hook in victim.webhooks.list().items]
        return victim.approvals.get(id), lists, victim.directory.absences(), hooks

    before, headers = victims_state(), bearer(company, Scope.APPROVALS, Scope.APPROVALS_ADMIN)
    values = {"approvals": id, "webhooks": webhook.id, "directory": "dan", "circuits": "c"}
    bodies = [
        {},
        {"to": "eve"},
        {"from": "bob", "to": "eve"},
        {"data": {}},
        {"initiator": "ana"},
        REQUEST,
    ]
    document = company.call("GET", "/openapi.json").json()
    for template, operations in document["paths"].items():
        value = values.get(template.split("/")[1], "x")
        path = re.sub(r"\{\w+\}", value, template.replace("{number}", "1"))
        for method, operation in operations.items():
            for body in bodies if "requestBody" in operation else [None]:
                for actor in ("bob", "root"):
                    repeated = headers | {"Idempotency-Key": "same"}
                    response = company.call(method, path, actor, repeated, json=body)
                    assert response.status_code < 500, (method, path)
                    assert not re.search(f"{secret}|{victim.tenant}", response.text), (method, path)
                    if value in (id, webhook.id) and "{" in template:
                        assert response.status_code in (404, 422), (method, path)
                    else:
                        assert id not in response.text, (method, path)
            if operation.get("security") != []:
                crossing = headers | {"Ecluse-Tenant": victim.tenant}
                assert company.call(method, path, "root", crossing).status_code == 403, (
                    method,
                    path,
                )
    assert victims_state() == before
    victim.webhooks.delete(webhook.id)
