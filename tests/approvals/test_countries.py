"""People's attributes, and the named calendars that they work by."""

from datetime import UTC, datetime
from decimal import Decimal

import pytest

from ecluse import Conflict, Invalid, NotFound, Person
from tests.approvals.company import board, manager, refused

THURSDAY = datetime(2030, 1, 3, 12, tzinfo=UTC)


def test_a_deadline_counts_the_working_days_of_those_who_decide(company):
    directory = company.directory
    directory.put_calendar("gulf", working_days=["SUN", "MON", "TUE", "WED", "THU"])
    company.publish(manager(due_in_working_days=1), board(due_in_working_days=1))

    def days():
        preview = company.circuits.preview("c", initiator="ana", at=THURSDAY)
        return [f"{step.due_at:%a}" for step in preview.steps]

    assert days() == ["Fri", "Fri"]
    directory.update_user("b2", calendar="gulf")
    assert days() == ["Fri", "Sun"]


def test_a_calendar_is_named_rightly_and_kept_while_in_use(company):
    directory, path = company.directory, "/directory/calendars/japan"
    assert company.call("PUT", path, json={"time_zone": "Asia/Tokyo"}).is_success
    with refused(Invalid, "unknown_calendar", "did you mean 'japan'"):
        directory.load([{"id": "bob", "calendar": "japon"}])
    directory.update_user("bob", calendar="japan")
    away = directory.add_absence("bob", from_="2031-01-02", until="2031-01-02")
    assert away.from_ == datetime(2031, 1, 1, 15, tzinfo=UTC)
    with refused(Conflict, "calendar_in_use"):
        directory.remove_calendar("japan")
    directory.update_user("bob", calendar=None)
    assert company.call("DELETE", path).status_code == 204
    with refused(NotFound):
        directory.calendar("japan")
    latest = company.events.changes(newest_first=True, limit=1)[0]
    assert (latest.type, latest.target, latest.after) == ("calendar.changed", "japan", None)


def test_attributes_are_kept_exactly_until_their_person_is_erased(company):
    given = {"limit": Decimal("5000.10"), "grade": "007"}
    company.directory.update_user("bob", attributes=given, language="fr")
    bob = company.call("GET", "/directory/users/bob").json()
    assert (bob["attributes"], bob["language"]) == ({"limit": 5000.1, "grade": "007"}, "fr")
    company.directory.erase_user("bob")
    assert "grade" not in f"{company.directory.user('bob')}{company.events.changes()}"


@pytest.mark.parametrize("value", [True, None, [1], float("nan"), 10**400, Decimal(1) / 3])
def test_an_attribute_is_text_or_a_number_that_loses_nothing(value):
    with pytest.raises(ValueError, match=r"number"):
        Person(id="a", attributes={"limit": value})
