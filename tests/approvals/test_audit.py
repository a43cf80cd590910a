"""The trail of changes, and what an auditor can tell from the two trails."""

import pytest
from sqlalchemy import select

from ecluse import DecisionPending
from ecluse.approvals.store import tables
from tests.approvals.company import Company, board, hr, manager


def changes(company, **filters):
    return company.call("GET", "/audit/changes", params=filters).json()["items"]


def test_a_role_that_was_given_used_and_taken_away_is_all_on_record(company):
    id = company.start(board())
    company.call("PATCH", "/directory/users/eve", "root", json={"roles": ["BOARD"]})
    company.approvals.approve(id, 1, actor="eve")
    company.site.python.directory(company.tenant, actor="hana").update_user("eve", roles=[])
    _, given, taken = company.events.changes(target="eve")
    assert (given.actor, given.before, given.after) == ("root", {"roles": []}, {"roles": ["BOARD"]})
    assert (taken.actor, taken.after, taken.api_key) == ("hana", {"roles": []}, None)
    assert given.api_key
    *_, assigned, decision, _ = company.approvals.get(id).history
    assert "eve" in assigned.assignees and decision.authority[0].role == "BOARD"
    assert given.at <= decision.at <= taken.at


def test_every_kind_of_change_is_recorded_once_with_who_made_it(company):
    first = changes(company, limit=1000)[-1]["id"]
    days = {"from": "2090-01-01", "until": "2090-01-02"}
    for method, path, body in [
        ("PUT", "/directory/users/zoe", {}),
        ("PUT", "/directory/users/zoe", {}),
        ("POST", "/directory/import?dry_run=true", {"users": [{"id": "kim"}]}),
        ("POST", "/directory/import", {"users": [{"id": "zoe", "manager": "bob"}, {"id": "dan"}]}),
        ("PUT", "/directory/departments/ops", {"head": "eve"}),
        ("PUT", "/directory/users/bob/absence", days),
        ("DELETE", "/directory/users/bob/absence", None),
        ("PUT", "/directory/calendar", {"country": "FR"}),
        ("PUT", "/circuits/c", {"entity_type": "E", "steps": [hr()]}),
        ("PUT", "/circuits/c", {"entity_type": "E", "steps": [manager()]}),
        ("DELETE", "/circuits/c", None),
    ]:
        company.call(method, path, "root", json=body).raise_for_status()
    trail = changes(company, after=first)
    assert {change["actor"] for change in trail} == {"root"}
    assert [(change["type"], change["target"]) for change in trail] == [
        *[("person.changed", "zoe")] * 2,
        ("department.changed", "ops"),
        *[("absence.changed", "bob")] * 2,
        ("calendar.changed", None),
        *[("circuit.published", "c")] * 2,
        ("circuit.retired", "c"),
    ]
    assert (trail[2]["before"], trail[2]["after"]) == ({"head": "dan"}, {"head": "eve"})
    assert (trail[-2]["before"], trail[-2]["after"]) == ({"version": 1}, {"version": 2})
    assert changes(company, type="circuit.retired") == trail[-1:]
    assert company.events.list().items == []


def test_changes_of_global_circuits_have_their_own_trail(company):
    circuits = company.site.python.global_circuits(actor="platform")
    circuits.publish(company.tenant, {"entity_type": "E", "steps": [hr()]})
    circuits.retire(company.tenant)
    trail = company.call("GET", "/global/changes").json()["items"][-2:]
    assert [(one["type"], one["actor"]) for one in trail] == [
        ("circuit.published", "platform"),
        ("circuit.retired", "platform"),
    ]


def test_entries_are_stored_as_codes_and_values_and_read_as_sentences(company):
    never = [{"field": "n", "op": ">", "value": 1}]
    id = company.start(hr(when=never), manager(), board(), data={"n": 0})
    company.signal(id, "approve", '{"actor": "eve", "step": 2}')
    company.until(id, lambda approval: approval.history[-1].refusal)
    approval = company.approvals.reject(id, 2, actor="bob")
    assert [event.reason for event in approval.history if event.reason] == [
        "its condition is not met: n > 1",
        "eve cannot decide step 2 (Direct_Manager): eve is not an assignee",
        "bob rejected step 2 (Direct_Manager)",
    ]
    assert approval.steps[2].reason == "the approval was rejected first"
    events, steps = tables.events.c, tables.step_instances.c
    query = select(events.details).where(events.approval_id == id)
    query = query.union(select(steps.progress).where(steps.instance_id == id))
    stored = "".join(company.site.db.read(lambda conn: conn.scalars(query).all()))
    assert "cannot_decide" in stored and " " not in stored.replace("n > 1", "")


def test_whoever_can_decide_can_read_before_any_worker_has_run(site, monkeypatch):
    monkeypatch.setattr("ecluse.operations.approvals.deciding.VERDICT_SECONDS", 0)
    company = Company(site, site.client()).hire()
    company.publish(manager(), hr())
    id = company.submit()
    for number, person in enumerate(("bob", "hana"), 1):
        assert "approve" in company.approvals.get(id, actor=person).allowed_actions
        with pytest.raises(DecisionPending):
            company.approvals.approve(id, number, actor=person)
    site.worker()
    approval = company.until_closed(id)
    assert all(step.opened_at <= step.acted_at for step in approval.steps)
    times = [event.at for event in approval.history]
    assert times == sorted(times)
