"""Approvals lose nothing while workers, workflows or a team's directory are away."""

from contextlib import closing
from datetime import UTC, datetime

import pytest
from sqlalchemy import create_engine

from ecluse import App, Conflict, DecisionPending
from ecluse.approvals.recording import store_cancellation
from ecluse.approvals.store.metrics import approval_metrics
from tests.approvals.apps import HrSystem
from tests.approvals.company import Company, hr, manager, refused, statuses, step
from tests.servers import eventually


@pytest.fixture
def impatient(monkeypatch):
    monkeypatch.setattr("ecluse.operations.approvals.deciding.VERDICT_SECONDS", 0.05)


def test_decisions_and_deadlines_outlive_workers_and_workflows(site, impatient):
    worker, company = site.worker(), Company(site, site.client()).hire()
    timely, late = company.start(manager(due_in="PT3S"), hr()), company.submit()
    lost = company.until_assigned(company.submit(), "bob")
    due_at = max(lost.steps[0].due_at, company.until_assigned(late, "bob").steps[0].due_at)
    worker.kill()
    with refused(DecisionPending):
        company.approvals.approve(timely, 1, actor="bob")
    unstarted = company.submit()
    site.temporal("workflow", "terminate", "-w", f"approval/{lost.id}")
    assert not company.approvals.state(late).live
    eventually(lambda: datetime.now(UTC) > due_at)
    with refused(Conflict, "too_late"):
        company.approvals.approve(late, 1, actor="bob")
    metrics = site.db.read(lambda conn: {m.name: m.samples for m in approval_metrics(conn)})
    assert metrics["ecluse_approvals_overdue"][0].value == 3
    site.worker()
    assert company.until_assigned(timely, "hana").approved_by == ["bob"]
    for id in (late, lost.id):
        assert statuses(company.until_closed(id)) == ["TIMED_OUT", "SKIPPED"]
    company.until(unstarted, lambda approval: approval.history)


def test_approvals_wait_while_a_teams_directory_is_down(site, impatient):
    site.worker("tests.approvals.apps:own_directory", ECLUSE_DIRECTORY_POLL_SECONDS="0.3")
    company = Company(site, site.client(App(directory=HrSystem(site.folder))))
    id = company.start(
        manager(), step("DEPARTMENT_HEAD", department_from="unit"), hr(), data={"unit": "u"}
    )
    (site.folder / "hr-down").touch()
    with refused(DecisionPending):
        company.approvals.approve(id, 1, actor="bob")
    company.signal(id, "approve", '{"actor": "dan", "step": 2}')
    waiting, mistyped = (
        company.submit(initiator=who, data={"unit": "u"}) for who in ("ana", "Ana")
    )
    assert (company.approvals.get(id, actor="bob").current_step, company.inbox("bob")) == (1, [id])
    (site.folder / "hr-down").unlink()
    assert company.until_assigned(id, "hana").approved_by == ["bob", "dan"]
    company.until_assigned(waiting, "bob")
    assert "Ana is not in the directory" in company.until_closed(mistyped).history[-1].reason
    (site.folder / "left-hana").touch()
    assert company.until_assigned(id).stuck


def test_a_start_is_part_of_the_callers_transaction(company):
    company.publish(manager())
    engine = create_engine(company.site.database_url.replace("postgresql:", "postgresql+psycopg:"))
    with closing(engine.connect()) as conn:
        company.submit("rolled back", connection=conn)
        conn.rollback()
        id = company.submit("kept", connection=conn)
        with refused(Conflict, "already_open"):
            company.submit("kept", connection=conn)
        assert company.approvals.list().items == []
        conn.commit()
    engine.dispose()
    company.until_assigned(id, "bob")
    assert [approval.entity_id for approval in company.approvals.list().items] == ["kept"]


def test_the_system_can_cancel_and_doing_so_twice_is_harmless(company):
    id = company.start(manager())
    company.site.db.write(store_cancellation, id)
    cancelled = company.until_closed(id)
    assert (cancelled.status, cancelled.history[-1].actor) == ("CANCELLED", None)
    company.site.db.write(store_cancellation, id)
    assert company.approvals.get(id) == cancelled
