"""Driving an approval from the Temporal CLI."""

import json

from tests.approvals.company import hr, manager
from tests.servers import eventually


def test_signals_alone_carry_an_approval_to_its_end(company):
    id = company.start(manager(), hr())
    company.signal(id, "delegate", '{"actor": "bob", "step": 1, "to": "eve"}')
    company.signal(id, "approve", '{"actor": "eve", "step": 1, "comment": "for Bob"}')
    company.until_assigned(id, "hana")
    query = "workflow", "query", "-w", f"approval/{id}", "--name", "state", "-o", "json"
    [state] = json.loads(company.site.temporal(*query))["queryResult"]
    assert (state["status"], state["current_step"], state["assignees"]) == (
        "IN_PROGRESS",
        2,
        ["hana"],
    )
    assert company.approvals.state(id).live
    company.signal(id, "approve", '{"actor": "hana", "step": 2}')
    approval = company.until_closed(id)
    assert (approval.approved_by, approval.steps[0].comment) == (["eve", "hana"], "for Bob")


def test_a_broken_signal_is_audited_and_changes_nothing_else(company):
    id = company.start(manager())
    before = company.approvals.get(id).steps
    broken = [
        ("malformed_signal", "approve"),
        ("malformed_signal", "approve", '"bob"'),
        ("malformed_signal", "approve", '{"actor": "bob", "step": 1}', "2"),
        ("malformed_signal", "aprove", '{"actor": "bob", "step": 1}'),
        ("malformed_signal", "cancel", '{"comment": "\\u0000 \\ud800"}'),
        ("step_missing", "approve", '{"actor": "bob"}'),
        ("unknown_person", "approve", '{"actor": "nobody", "step": 1}'),
        ("self_approval", "reject", '{"actor": "ana", "step": 1}'),
    ]
    for _, *signal in broken:
        company.signal(id, *signal)
    eventually(lambda: len(company.history(id, "action.refused")) == len(broken))
    codes = [event.refusal.code for event in company.history(id, "action.refused")]
    assert codes == [code for code, *_ in broken]
    assert company.approvals.get(id).steps == before
    company.signal(id, "cancel", '{"actor": "ana"}')
    assert company.until_closed(id).status == "CANCELLED"
