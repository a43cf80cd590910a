"""Approvals that 0.1.0 left open follow today's rules of authority."""

from pathlib import Path

import pytest

from ecluse import Forbidden, NotFound
from ecluse.auth import sessions
from tests.servers import eventually
from tests.site import Site
from tests.upgrades.dumps import load

HERE = Path(__file__).parent


@pytest.fixture
def site(database, new_url, temporal_address, tmp_path):
    parts = (HERE / "saved" / "0.1.0", HERE / "authority")
    load(url := new_url(), "".join((part / f"{database}.sql").read_text() for part in parts))
    with Site(url, temporal_address, tmp_path) as site:
        yield site


def test_open_approvals_follow_the_new_rules(site):
    site.worker()
    client = site.client()
    approvals, directory = client.approvals("globex"), client.directory("globex")
    ids = {approval.entity_id: approval.id for approval in approvals.list()}

    # Max's stand-in is the initiator, whose own stand-in used to have the step.
    eventually(lambda: approvals.get(ids["stand-ins"]).stuck)
    with pytest.raises(Forbidden):
        approvals.approve(ids["stand-ins"], 1, actor="ivy")
    assert [absence.stand_in for absence in directory.absences_of("max")] == ["kim"]

    assert approvals.approve(ids["all"], 1, actor="l1").status == "IN_PROGRESS"
    with pytest.raises(NotFound):
        approvals.get(ids["dismissal"], actor="ana")

    # Dan has both from Eve: she had one from Bob, and the other from an administrator.
    assert "approve" in approvals.get(ids["chain"], actor="dan").allowed_actions
    directory.update_user("bob", active=False)
    with pytest.raises(Forbidden):
        approvals.approve(ids["chain"], 1, actor="dan")
    [vote] = approvals.approve(ids["granted"], 1, actor="dan").steps[0].votes
    links = [(mandate.person, mandate.granted_by) for mandate in vote.authority]
    assert links == [("eve", "root"), ("dan", None)]


def test_the_links_of_old_mails_and_their_sessions_end(site):
    assert site.db.read(sessions.find, "link", "mailed") is None
    assert site.db.read(sessions.find, "session", "opened-from-a-mail") is None
    assert site.db.read(sessions.find, "session", "opened-by-the-app").actor == "bob"
