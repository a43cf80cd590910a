"""What a change of the directory is said to do, before it is made and after."""

import random

import pytest

from ecluse import Person, TooLarge
from ecluse.approvals.model.changes import Author
from ecluse.approvals.store.importing import Import
from ecluse.approvals.store.surroundings import warnings_about_import
from tests.approvals.company import chain, hr, manager, refused, step, user


@pytest.mark.parametrize(
    ("users", "departments", "expected"),
    [
        ([{"id": "root", "roles": []}], [], ["no_administrator"]),
        ([{"id": "hana", "active": False}], [], ["role_unheld"]),
        ([{"id": "hana", "roles": []}, {"id": "b1", "roles": ["HR_MANAGER"]}], [], []),
        ([{"id": "eve", "active": False}], [], ["named_leaver"]),
        ([{"id": "bob", "active": False}], [], ["requests_waiting", "team_unmanaged"]),
        ([{"id": "cleo", "active": False}, {"id": "bob", "manager": "b1"}], [], []),
        ([{"id": "dan", "active": False}], [], ["no_head"]),
        ([], [{"id": "ops", "head": None}], ["no_head"]),
        ([], [{"id": "lab"}], []),
        ([{"id": "bob", "manager": "ana"}], [], ["manager_cycle"]),
        (
            [{"id": "cleo", "manager": "dan"}, {"id": "dan", "manager": "ana"}],
            [],
            ["manager_cycle"],
        ),
        ([{"id": "ana", "manager": None}], [], ["no_manager"]),
        (
            [{"id": "cleo", "attributes": {"limit": "5000 €", "site": "A"}}],
            [],
            ["unreadable_limit"],
        ),
        (
            [{"id": "new", "name": "ANA", "email": "Bob@example.com"}],
            [],
            ["same_email", "same_name"],
        ),
        ([{"id": "b1", "roles": ["BORD", "CHESS"]}], [], ["mistyped_role", "new_role"]),
    ],
)
def test_a_dry_run_warns_of_what_would_hold_requests_up(company, users, departments, expected):
    company.start(manager(), hr(), step(**user("eve")))
    company.publish(chain(), hr(), step(**user("eve")))
    report = company.directory.load(users, departments, dry_run=True)
    assert [fault.type for fault in report.faults] == expected
    assert company.directory.load(users, departments).warnings == report.warnings


def test_one_entry_gets_the_same_warnings_from_its_neighbours_as_from_everyone(company):
    draw, ids, seen = random.Random(0), ["eve", "root", "hana", *"abcde"], set()
    choices = {
        "name": [None, "Ève Li", "li eve", "Eve Lin", "Jo"],
        "email": [None, "a@example.com", "A@example.com", "b@example.com"],
        "manager": [None, *ids],
        "department": [None, "ops", "lab", "gone"],
        "roles": [[], [], ["HR_MANAGER"], ["WORKFLOW_ADMIN", "CHESS"], ["BOARD"], ["HR_MANAGR"]],
        "active": [True, True, False],
    }

    def profile(id, fields):
        return {"id": id, **{name: draw.choice(choices[name]) for name in fields}}

    def department():
        return {"id": draw.choice(["ops", "lab"]), "head": draw.choice([None, *ids])}

    company.publish(hr(), step(**user("eve")))
    for _ in range(12):
        company.directory.load([profile(id, choices) for id in ids], [department()])
        for id in (*ids, "new", None):
            fields = draw.sample([*choices], 3)
            given = {"users": [profile(id, fields)]} if id else {"departments": [department()]}
            near = company.site.db.read(
                warnings_about_import, company.tenant, Author(), Import(**given)
            )
            assert near == company.directory.load(**given, dry_run=True).faults, given
            seen |= {fault.type for fault in near}
    assert seen >= {"role_unheld", "team_unmanaged", "no_head", "manager_cycle", "same_name"}


def test_a_dry_run_lists_each_change_of_authority_with_departures_first(company):
    users = [
        {"id": "ana", "name": "Anna", "manager": "dan"},
        {"id": "eve", "name": "Eve"},
        {"id": "kim", "manager": "bob"},
        {"id": "zoe", "roles": ["BOARD"]},
        {"id": "bob", "active": False},
    ]
    changes = company.directory.load(users, [{"id": "ops", "head": "eve"}], dry_run=True).changes
    assert [(one.id, one.before, one.after) for one in changes] == [
        ("bob", {"active": True}, {"active": False}),
        ("zoe", {"roles": []}, {"roles": ["BOARD"]}),
        ("ops", {"head": "dan"}, {"head": "eve"}),
        ("ana", {"manager": "bob"}, {"manager": "dan"}),
    ]


def test_an_import_keeps_the_attributes_that_it_leaves_out(company):
    directory = company.directory
    directory.update_user("bob", attributes={"limit": 5000, "grade": "A", "site": "X"})
    directory.load([Person(id="bob", attributes={"grade": "B"})])
    entries = [{"id": id, "attributes": {"site": None}} for id in ("bob", "new")]
    company.call("POST", "/directory/import", json={"users": entries})
    assert directory.user("bob").attributes == {"limit": 5000, "grade": "B"}
    assert directory.user("new") == Person(id="new")
    with refused(TooLarge):
        directory.load([{"id": "bob", "attributes": {f"a{n}": n for n in range(99)}}])


def test_the_holders_of_a_role_are_listed(company):
    assert [one.id for one in company.directory.users(role="BOARD")] == ["b1", "b2", "b3"]
    found = company.call("GET", "/directory/users", params={"role": "BOARD", "q": "b2"}).json()
    assert [one["id"] for one in found["items"]] == ["b2"]
