"""Open steps follow the directory: roles, teams, departures and absences."""

from datetime import UTC, date, datetime, timedelta

from ecluse import Forbidden, Invalid
from tests.approvals.company import board, hr, manager, refused, statuses, user


def stuck(company):
    return [approval.id for approval in company.approvals.list(stuck=True).items]


def test_a_step_moves_to_whoever_is_eligible_now(company):
    id = company.start(manager(), board())
    company.directory.update_user("ana", manager="eve")
    with refused(Forbidden, "not_eligible"):
        company.approvals.approve(id, 1, actor="bob")
    company.until_assigned(id, "eve")
    company.approvals.approve(id, 1, actor="eve")
    company.directory.load(
        [
            {"id": "b1", "roles": []},
            {"id": "b2", "active": False},
            {"id": "dan", "roles": ["BOARD"]},
        ]
    )
    company.until_assigned(id, "b3", "dan")
    assert [company.inbox(person) for person in ("bob", "b1", "b2", "dan")] == [[], [], [], [id]]
    assert [event.assignees for event in company.history(id, "step.assigned")] == [
        ["bob"],
        ["eve"],
        ["b1", "b2", "b3"],
        ["b3", "dan"],
    ]


def test_a_step_whose_people_left_falls_back_or_is_skipped_if_optional(company):
    falls_back = company.start(manager(fallback=user("cleo")))
    optional = company.start(manager(is_optional=True), hr())
    company.directory.update_user("bob", active=False)
    company.until_assigned(falls_back, "cleo")
    assert statuses(company.until_assigned(optional, "hana")) == ["SKIPPED", "PENDING"]


def test_an_unassigned_step_waits_with_its_deadline_suspended(company):
    id = company.start(manager(due_in="PT1H"))
    first_deadline = company.approvals.get(id).steps[0].due_at
    company.directory.update_user("bob", active=False)
    assert company.until_assigned(id).steps[0].due_at is None
    [unassigned] = company.history(id, "step.unassigned")
    assert "bob is inactive" in unassigned.reason
    assert stuck(company) == [id]
    resumed = company.approvals.delegate(id, 1, actor="root", to="eve")
    assert resumed.steps[0].due_at == first_deadline + (resumed.history[-1].at - unassigned.at)
    assert (stuck(company), company.inbox("eve")) == ([], [id])


def test_one_call_hands_over_all_of_a_persons_steps(company):
    company.directory.update_user("bob", roles=["BOARD"])
    company.directory.update_user("eve", manager="bob")
    shared = company.start(board())
    own, eves = company.start(manager()), company.start(manager(), initiator="eve")
    with refused(Forbidden):
        company.approvals.reassign("bob", to="eve", actor="dan")
    outcome = company.approvals.reassign("bob", to="eve", actor="root")
    assert (sorted(outcome.reassigned), list(outcome.refused)) == ([shared, own], [eves])
    assert company.approvals.get(shared).steps[0].assignees == ["b1", "b2", "b3", "eve"]
    company.directory.update_user("bob", active=False)
    company.until_assigned(eves)
    assert company.approvals.reassign("bob", to="dan", actor="root").reassigned == [eves]
    assert company.approvals.approve(eves, 1, actor="dan").status == "APPROVED"


def test_a_stand_in_covers_a_waiting_step_and_the_history_says_for_whom(company):
    id = company.start(manager())
    company.send_away("bob", "eve")
    company.until_assigned(id, "eve")
    company.approvals.approve(id, 1, actor="eve")
    [decision] = company.history(id, "step.approved")
    assert (decision.actor, decision.on_behalf_of) == ("eve", "bob")


def test_an_absence_begins_and_ends_by_itself(company):
    id = company.start(manager())
    company.send_away("bob", "eve", start=0.5)
    company.until_assigned(id, "eve")
    company.send_away("bob", "eve", end=0.5)
    ended = company.until_assigned(id, "bob").history[-1].at
    assert ended >= company.directory.absences()["bob"].until


def test_stand_ins_who_name_each_other_leave_the_step_visible(company):
    company.send_away("bob", "eve")
    company.send_away("eve", "bob")
    id = company.start(manager())
    assert (company.inbox("bob"), stuck(company)) == ([id], [id])
    company.send_away("eve", "dan")
    company.until_assigned(id, "dan")
    assert stuck(company) == []


def test_the_initiator_never_stands_in(company):
    company.send_away("bob", "ana")
    id = company.start(manager())
    assert (company.inbox("ana"), company.inbox("bob")) == ([], [id])
    with refused(Forbidden, "self_approval"):
        company.approvals.approve(id, 1, actor="ana")


def test_an_absence_in_dates_is_whole_local_days(company):
    company.directory.set_calendar(time_zone="Asia/Tokyo")
    day = date(2031, 5, 10)
    absence = company.directory.set_absence("bob", from_=day, until=day, stand_in="eve")
    assert absence.from_ == datetime(2031, 5, 9, 15, tzinfo=UTC)
    assert absence.until - absence.from_ == timedelta(days=1)
    for options, cause in (
        ({"until": day - timedelta(days=1)}, "must come after"),
        ({"until": datetime(2031, 6, 1)}, "timezone"),
        ({"stand_in": "nobody"}, "not in the directory"),
        ({"stand_in": "bob"}, "their own stand_in"),
    ):
        with refused(Invalid, saying=cause):
            company.directory.set_absence("bob", **{"from_": day, "until": day, **options})
