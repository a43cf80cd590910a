"""Publishing circuits, their conditions and deadlines, and seeing ahead what they will do."""

from datetime import datetime
from decimal import Decimal

import pytest

from ecluse import Circuit, Invalid
from ecluse.approvals.directory.calendar import Calendar
from ecluse.errors import checked
from tests.approvals.company import board, hr, manager, refused, statuses, step, user


def over(value, field="order.amount", op=">"):
    return {"field": field, "op": op, "value": value}


@pytest.mark.parametrize(
    ("rule", "cause"),
    [
        (step("ROLE"), "needs a 'role'"),
        (step("SPECIFIC_USER"), "needs either 'user' or 'user_from'"),
        (step("BOSS"), "approver_type"),
        (manager(role="X"), "'role' goes with approver_type ROLE"),
        (manager(is_optinal=True), "did you mean 'is_optional'"),
        (manager(on_rejection="STPO"), "on_rejection"),
        (manager(quorum=2), "is one person"),
        (board(quorum=0), "quorum"),
        (manager(due_in="-PT1H"), "due_in"),
        (manager(due_in="P1D", due_in_working_days=1), "not both"),
        (manager(due_in="P1D", escalate={"after": "P2D", "to": user("x")}), "never happens"),
        (manager(notify_only=True, due_in="P1D"), "waits for nobody"),
        (manager(fallback={"approver_type": "ROLE"}), "fallback: .*needs a 'role'"),
        (manager(when=[over("1000")]), "without quotes"),
        (manager(when=[over(1, op="in")]), "takes a list"),
        (manager(when=[over([1, "2"], op="in")]), "all of a kind"),
        (manager(when={"any": []}), "at least 1"),
    ],
)
def test_a_circuit_that_cannot_work_is_refused_naming_the_step(rule, cause):
    with refused(Invalid, saying=f"step 2 \\('{rule['name']}'\\): .*{cause}"):
        checked(Circuit, {"entity_type": "E", "steps": [hr(), rule]})


def test_conditions_compare_exactly(company):
    either = {"any": [over(["IT", "R&D"], "kind", "in"), over(True, "urgent", "=")]}
    company.publish(manager(when=[over(Decimal("1000.10"))]), hr(when=either))

    def applies(amount, kind="HR", urgent=False):
        data = {"order": {"amount": amount}, "kind": kind, "urgent": urgent}
        return [s.applies for s in company.circuits.preview("c", initiator="ana", data=data).steps]

    assert applies(1000.1) == applies(Decimal("1000.100")) == applies(1000) == [False, False]
    assert applies(Decimal("1000.10000000000000000000000000000001"), "IT") == [True, True]
    assert applies(10**40, urgent=True) == [True, True]


def test_a_step_whose_condition_is_false_is_skipped_with_the_reason(company):
    data = {"order": {"amount": Decimal("0.10"), "rate": 0.1, "big": 10**40}}
    approval = company.approvals.get(company.start(board(when=[over(1000)]), hr(), data=data))
    assert statuses(approval) == ["SKIPPED", "PENDING"]
    assert "order.amount > 1000" in approval.steps[0].reason
    assert repr(approval.data) == repr(data)


@pytest.mark.parametrize("order", [{}, {"amount": "5000"}, {"amount": None}, {"amount": True}, 3])
def test_a_missing_or_mistyped_field_refuses_the_start(company, order):
    company.publish(hr(), board(when={"any": [over(1, "sure", "="), over(1000)]}))
    with refused(Invalid, saying="data.order.amount is"):
        company.submit(data={"sure": 1, "order": order})


def test_approvers_come_from_further_up_or_from_the_data(company):
    company.directory.put_department("4100", head="eve")
    owner = step("SPECIFIC_USER", user_from="project.owner")
    company.publish(manager(level=2), owner, step("DEPARTMENT_HEAD", department_from="centre"))
    data = {"project": {"owner": "dan"}, "centre": 4100}
    steps = company.circuits.preview("c", initiator="ana", data=data).steps
    assert [s.assignees for s in steps] == [["cleo"], ["dan"], ["eve"]]
    with refused(Invalid, "no_approver", "ana is the initiator"):
        company.submit(data=data | {"project": {"owner": "ana"}})
    with refused(Invalid, "missing_field", "data.centre"):
        company.submit(data={"project": {"owner": "dan"}})


@pytest.mark.parametrize(
    ("opens", "days", "due"),
    [
        # A weekend with the change to summer time, and the company's holiday on the Monday.
        ("2030-03-29T15:30+01:00", 1, "2030-04-02T15:30+02:00"),
        ("2030-04-19T09:00+02:00", 1, "2030-04-23T09:00+02:00"),  # Easter Monday
        ("2030-06-15T11:00+02:00", 1, "2030-06-18T00:00+02:00"),  # opens on a Saturday
        ("2030-06-13T22:30Z", 1, "2030-06-17T00:30+02:00"),  # already Friday in Paris
    ],
)
def test_a_deadline_in_working_days_keeps_the_local_time(opens, days, due):
    calendar = Calendar(time_zone="Europe/Paris", country="FR", holidays=["2030-04-01"])
    found = calendar.add_working_days(datetime.fromisoformat(opens), days)
    assert found == datetime.fromisoformat(due)


def test_the_preview_and_the_step_use_the_tenants_calendar(company):
    calendar = company.directory.set_calendar(time_zone="Asia/Dubai", working_days=["SUN"])
    id = company.start(manager(due_in_working_days=2))
    opened = company.approvals.get(id).steps[0]
    assert opened.due_at == calendar.add_working_days(opened.opened_at, 2)
    preview = company.circuits.preview("c", initiator="ana", at=opened.opened_at)
    assert (preview.steps[0].due_at, preview.steps[0].assignees) == (opened.due_at, ["bob"])
    for wrong in (
        {"country": "XX"},
        {"time_zone": "Mars/Olympus"},
        {"time_zone": "\ud800"},
        {"working_days": []},
    ):
        with refused(Invalid, saying=next(iter(wrong))):
            company.directory.set_calendar(**wrong)


def test_a_dry_run_finds_the_gaps_and_publishes_nothing(company):
    company.directory.put_user("fay", manager="dan", department="ops")
    company.directory.put_user("gus", department="ops")
    steps = [manager(is_optional=True), step("DEPARTMENT_HEAD", is_optional=True)]
    circuit = {"entity_type": "E", "steps": steps}
    report = company.call("PUT", "/circuits/new?dry_run=true", json=circuit).json()
    assert report["decided_by_one"] == [{"person": p, "approver": "dan"} for p in ("fay", "gus")]
    assert {"cleo", "dan"} <= set(report["decided_by_none"]) and "ana" not in report[
        "decided_by_none"
    ]
    found = company.circuits.dry_run({"entity_type": "E", "steps": [board(), hr()]}).finds_nobody
    assert [(gap.person, gap.step) for gap in found] == [("hana", 2)]
    assert company.call("GET", "/circuits/new").status_code == 404


def test_a_tenants_own_circuit_hides_the_global_one(company, new_company):
    key, other = company.tenant, new_company()
    shared = {"entity_type": "E", "steps": [hr()]}
    assert company.call("PUT", f"/global/circuits/{key}", json=shared).json()["is_global"]
    company.circuits.publish(key, {"entity_type": "E", "steps": [manager()]})
    previews = [c.circuits.preview(key, initiator="ana") for c in (company, other)]
    assert [preview.steps[0].assignees for preview in previews] == [["bob"], ["hana"]]
    assert [c.is_global for c in company.circuits.list().items if c.key == key] == [False]
    assert other.call("DELETE", f"/circuits/{key}").status_code == 404
    with refused(Invalid, "wrong_entity_type"):
        other.approvals.start("OTHER", "1", circuit=key, initiator="ana")
