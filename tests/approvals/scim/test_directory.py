"""What a provider's changes do to the directory, and what they leave alone."""

import random

import pytest

from ecluse import Forbidden
from ecluse.approvals.directory.consequences import by_seriousness, consequences
from ecluse.approvals.scim.users import TEAM_AT_ONCE
from ecluse.approvals.store import circuits, directory
from ecluse.approvals.store.surroundings import warnings_about_edits
from ecluse.auth.keys import Scope
from tests.approvals.company import board, manager, refused
from tests.approvals.company import user as named
from tests.approvals.scim.provider import ENTERPRISE, Provider, group, listed, op, user
from tests.approvals.test_erasure import tables_with


def test_someone_who_is_there_is_matched_by_email_and_keeps_the_rest(company, provider):
    before = company.directory.update_user("ana", roles=["BOARD"], attributes={"limit": 500})
    sent = user("a.n", "ANA@example.com", {"employeeNumber": "7"}, displayName="Ana N")
    assert provider.add(sent) == "ana"
    provider.answer("PUT", "/Users/ana", sent)
    changed = {"name": "Ana N", "email": "ANA@example.com"}
    assert company.directory.user("ana") == before.model_copy(update=changed)
    assert provider.add(user("bob@example.com")) == "bob"
    assert provider.add(user("cleo", "cleo@example.com")) == "cleo"  # She had no address.
    change = company.events.changes(target="ana")[-1]
    assert (change.after, change.actor, bool(change.api_key)) == (changed, None, True)


def test_a_newcomer_never_takes_the_place_of_someone_else(company, provider):
    company.directory.update_user("ana", active=False)
    assert provider.add(user("ana2", "ana@example.com", active=True)) == "ana2"
    assert not company.directory.user("ana").active
    company.directory.load([{"id": id, "email": "shared@example.com"} for id in ("dan", "eve")])
    for sent, cause in [
        (user("bob", "robert@example.com"), "another e-mail address"),
        (user("x", "shared@example.com"), "both have the address"),
        (user("y", job={"employeeNumber": "ana2"}), "another user's id"),
        (user("ANA2"), "has the userName"),
    ]:
        assert cause in provider.answer("POST", "/Users", sent, 409)["detail"]


def test_an_edit_by_hand_stays_until_the_provider_changes_that_field(company, provider):
    sent = user("zoe", job={"manager": "bob", "department": "ops"}, displayName="Zoe", active=True)
    provider.add(sent)
    company.directory.update_user("zoe", manager="dan", name="Zoé", active=False)
    provider.answer("PUT", "/Users/zoe", sent | {"displayName": "Zoe R"})
    provider.change("/Users/zoe", op("remove", ENTERPRISE), op("remove", "active"))
    zoe = company.directory.user("zoe")
    assert (zoe.name, zoe.manager, zoe.department, zoe.active) == ("Zoe R", "dan", None, False)


def test_departments_go_by_id_or_name_and_a_manager_may_come_later(company, provider):
    company.directory.put_department("ops", head="dan", name="Operations")
    provider.add(user("zoe", job={"department": "operations", "manager": "Max@example.com"}))
    provider.add(user("kim", job={"department": "R&D / Lyon", "manager": "9"}))
    provider.add(user("max", "max@example.com", {"employeeNumber": "9"}))
    placed = [(one.department, one.manager) for one in map(company.directory.user, ("zoe", "kim"))]
    assert placed == [("ops", "9"), ("R&D / Lyon", "9")]
    heads = {one.id: one.head for one in company.directory.departments()}
    assert heads == {"ops": "dan", "R&D / Lyon": None}


def test_open_steps_follow_and_the_log_warns(company, provider):
    provider.add(user("bob@example.com"))
    id = company.start(manager(fallback=named("eve")), board())
    provider.change("/Users/bob", op("replace", "active", False))
    with refused(Forbidden, "inactive_person"):
        company.approvals.approve(id, 1, actor="bob")
    company.until_assigned(id, "eve")
    warned = f"{company.tenant!r}: people who report to 'bob' would have no active manager: 1"
    company.site.http.process.wait_for(warned)


def test_a_group_does_not_let_someone_approve_their_own_request(company, provider):
    provider.add(user("ana@example.com"))
    id = company.start(board())
    provider.add(group("BOARD", "ana"))
    with refused(Forbidden, "self_approval"):
        company.approvals.approve(id, 1, actor="ana")


def test_the_rules_bind_whoever_is_named_as_the_actor(company, provider):
    company.directory.put_user("iris", roles=["WORKFLOW_AUDITOR"])
    provider.add(user("root"))
    provider.headers["Ecluse-Actor"] = "root"
    assert "their own" in provider.answer("POST", "/Groups", group("BOARD", "root"), 403)["detail"]
    provider.change("/Users/root", op("add", "manager", "eve"), status=403)
    provider.headers["Ecluse-Actor"] = "iris"
    assert "auditor" in provider.answer("POST", "/Users", user("zoe"), 403)["detail"]
    assert provider.answer("GET", "/Groups")["totalResults"] == 0


def test_erasure_reaches_what_the_provider_sent_and_blocks_no_group(company, provider):
    name = f"zoe-{company.tenant}"
    sent = user(name, f"{name}@example.com", {"employeeNumber": "1"}, name={"givenName": name})
    provider.add(sent)
    provider.add(user("kim", job={"manager": f"{name}@example.com"}))
    id = provider.add(group("LEGAL", "1"))
    company.directory.erase_user("1")
    provider.change("/Users/1", op("replace", "active", True), status=404)
    assert "was erased" in provider.answer("POST", "/Users", sent, 409)["detail"]
    whole = provider.answer("PUT", f"/Groups/{id}", group("LEGAL", "1", "kim"))
    assert [one["value"] for one in whole["members"]] == ["kim"]
    assert tables_with(company.site, name) == set()


def test_a_key_reaches_its_own_tenant_alone(new_company, company, provider):
    provider.add(user("zoe"))
    id = provider.add(group("LEGAL", "zoe"))
    with Provider(company.site, new_company().tenant) as other:
        assert (
            other.answer("POST", "/.search", {"filter": 'not (userName eq "x")'})["Resources"] == []
        )
        other.answer("DELETE", f"/Groups/{id}", status=404)
        other.answer("POST", "/Groups", group("LEGAL", "zoe"), 400)
        other.headers["Ecluse-Tenant"] = company.tenant
        other.answer("GET", "/Users/zoe", status=403)


def test_roles_are_those_given_by_hand_and_those_of_groups_whatever_happens(company, provider):
    draw, names, people = random.Random(1), ["A", "B", "C", "D"], ["p1", "p2", "p3"]
    by_hand = {id: set(draw.sample(names, 1)) for id in people}
    company.directory.load({"id": id, "roles": list(roles)} for id, roles in by_hand.items())
    users, groups = {provider.add(user(id)) for id in people}, {}
    for _ in range(50):
        free = sorted(set(names) - {name for name, _ in groups.values()})
        some = set(draw.sample(sorted(users), draw.randint(0, len(users))))
        id = draw.choice(list(groups) or [None])
        name, members = groups.get(id, (None, None))
        path, other_name = f"/Groups/{id}", draw.choice(free or [name])
        match draw.choice(["new", "put", "patch", "patch", "delete", "person"]) if id else "new":
            case "new" if free:
                groups[provider.add(group(other_name, *some))] = other_name, some
            case "put":
                provider.answer("PUT", path, group(other_name, *some))
                groups[id] = other_name, some
            case "patch":
                operations = [op("replace", "displayName", name := draw.choice([name, other_name]))]
                for kind in draw.choices(["add", "remove", "replace"], k=3):
                    some = set(draw.sample(sorted(users), draw.randint(0, len(users))))
                    operations.append(op(kind, "members", listed(*some)))
                    members = {"add": members | some, "remove": members - some}.get(kind, some)
                provider.change(path, *operations)
                groups[id] = name, members
            case "delete":
                provider.answer("DELETE", path, status=204)
                del groups[id]
            case "person" if (one := draw.choice(people)) in users:
                provider.answer("DELETE", f"/Users/{one}", status=204)
                users.remove(one)
                groups = {id: (name, members - {one}) for id, (name, members) in groups.items()}
            case "person":
                users.add(provider.add(user(one, active=True)))
        for person in company.directory.users(q="p"):
            given = {name for name, members in groups.values() if person.id in members}
            assert sorted(person.roles) == sorted(by_hand[person.id] | given)
            assert person.active == (person.id in users)


def test_a_changes_surroundings_give_the_warnings_of_the_whole_chart(company):
    company.publish(board(), {"name": "Named", **named("eve")})
    draw, tenant, seen = random.Random(1), company.tenant, set()

    def compare(conn):
        before = directory.org_chart(conn, tenant)
        ids = sorted(before.people)
        for _ in range(120):
            fields = draw.choice(
                [
                    {"active": False},
                    {"roles": draw.sample(["BOARD", "HR_MANAGER", "AUDIT"], draw.randint(0, 1))},
                    {"manager": draw.choice([None, *ids])},
                    {"email": "BOB@example.com"},
                ]
            )
            olds = map(before.person, draw.sample(ids, draw.choice([1, 2, 8])))
            edits = [(old, old.model_copy(update=fields)) for old in olds]
            after = type(before)(before.people | {n.id: n for _, n in edits}, before.departments)
            whole = consequences(before, after, circuits.in_force(conn, tenant), lambda ids: {})
            found = warnings_about_edits(conn, tenant, None, edits)
            assert [one.type for one in found] == [one.type for one in by_seriousness(whole)]
            seen.update(one.type for one in found)

    company.site.db.read(compare)
    assert {"no_administrator", "role_unheld", "no_head", "manager_cycle", "same_email"} <= seen


@pytest.mark.parametrize("role", ["WORKFLOW_ADMIN", "WORKFLOW_AUDITOR"])
def test_naming_a_group_makes_no_overseer_unless_the_key_administers(company, provider, role):
    zoe, kim = provider.add(user("zoe")), provider.add(user("kim"))
    assert "approvals:admin" in provider.answer("POST", "/Groups", group(role, zoe), 403)["detail"]
    path = f"/Groups/{provider.add(group('Chess', zoe))}"
    provider.change(path, op("replace", "displayName", role), status=403)
    assert company.directory.user(zoe).roles == ["Chess"]

    with Provider(company.site, company.tenant, Scope.APPROVALS_ADMIN) as trusted:
        trusted.change(path, op("replace", "displayName", role))
    assert company.directory.user(zoe).oversees
    provider.change(path, op("add", "members", listed(kim)), status=403)
    provider.change(path, op("remove", "members", listed(zoe)))
    assert not company.directory.users(role=role, q="zoe").items


def test_a_late_manager_gets_a_team_too_large_for_one_transaction(company, provider):
    job = {"manager": "max@example.com"}
    team = [provider.add(user(f"hand{n}", job=job)) for n in range(TEAM_AT_ONCE + 1)]
    provider.add(user("max", "max@example.com"))
    found = company.directory.users(q="hand", limit=1000)
    assert {one.id: one.manager for one in found} == dict.fromkeys(team, "max")
