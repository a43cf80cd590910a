"""What a dry run names before a circuit is published."""

from tests.approvals.company import hr, manager, step, user

LARGE = [{"field": "amount", "op": ">", "value": 100}]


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


def test_real_requests_are_replayed_on_the_draft(company):
    company.publish(manager())
    amounts = [{"amount": 5}, {"amount": 500}, {}]
    _, large, blank = (company.submit(data=data) for data in amounts)
    company.submit(data={"amount": 900}, initiator="bob")
    for leaver in ("ana", "cleo"):
        company.directory.update_user(leaver, active=False)
    draft = {"entity_type": "E", "steps": [manager(hide=["amont"]), hr(when=LARGE)]}
    found = company.circuits.dry_run(draft, key="c")
    assert (found.replayed, found.unseen_fields) == (4, ["amont"])
    refusals = {one.approval_id: one.reason for one in found.would_be_refused}
    assert (len(refusals), "data.amount is missing" in refusals[blank]) == (2, True)
    [moved] = found.would_go_elsewhere
    assert (moved.approval_id, moved.before, moved.after) == (large, ["bob"], ["bob", "hana"])


def test_a_replay_leaves_out_what_its_reader_may_not_see(company):
    company.start(hr(), subject="root", data={"amount": 1})
    company.start({"name": "IT", **user("root"), "hide": ["amount"]}, data={"amount": 1})
    draft = {"entity_type": "E", "steps": [hr(when=LARGE)]}
    answers = [
        company.call("PUT", "/circuits/c?dry_run=true", one, json=draft) for one in (None, "root")
    ]
    assert [answer.json()["replayed"] for answer in answers] == [2, 0]
