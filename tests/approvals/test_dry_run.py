"""What a dry run names before a circuit is published."""

from tests.approvals.company import hr, manager, step, user


def test_a_dry_run_names_each_slip(company):
    company.publish(manager())
    steps = [
        hr(when=[{"field": "Amount", "op": ">", "value": 1}]),
        step("ROLE", role="FINANSE", is_optional=True),
        manager(escalate={"after": "P1D", "to": user("gone")}),
        step("DIRECT_MANAGER", level=5, is_optional=True),
        step("SPECIFIC_USER", user_from="owner"),
    ]
    draft = {"entity_type": "F", "steps": steps}
    found = company.call("PUT", "/circuits/c?dry_run=true", json=draft).json()
    assert [tuple(one.values()) for one in found["fields"]] == [
        ("Amount", "a number", [1]),
        ("owner", "a person's id", [5]),
    ]
    assert [tuple(one.values()) for one in found["names_nobody"]] == [
        (2, "approver_type", "role", "FINANSE"),
        (3, "escalate", "user", "gone"),
        (4, "approver_type", "relation", "DIRECT_MANAGER"),
    ]
    assert (found["entity_type_was"], found["is_new"]) == ("E", False)
    assert company.circuits.dry_run(draft, key="d").is_new
