"""An approval outlives any one run of its workflow."""

import asyncio
import json
import uuid

from temporalio.client import Client, WorkflowExecutionStatus

from ecluse.approvals.store import wakeups
from ecluse.approvals.store.tables import instances
from tests.approvals.company import Company, hr, manager, statuses
from tests.servers import eventually


def test_a_long_history_continues_as_new_and_loses_no_signal(company):
    id, site = company.start(manager(), hr()), company.site

    async def fill_history():
        """Temporal suggests a new run at 4 MB. Gives how many audited signals it took."""
        namespace = site.settings["TEMPORAL_NAMESPACE"]
        temporal = await Client.connect(site.temporal_address, namespace=namespace)
        latest = temporal.get_workflow_handle(f"approval/{id}")
        first = temporal.get_workflow_handle(latest.id, run_id=(await latest.describe()).run_id)
        for sent in range(1, 100):
            await latest.signal("wake", "x" * 400_000)
            await latest.signal("approve", {"actor": "nobody", "step": 1})
            await latest.query("state")
            if (await first.describe()).status == WorkflowExecutionStatus.CONTINUED_AS_NEW:
                return sent
        raise AssertionError("the workflow never continued as new")

    sent = asyncio.run(fill_history())
    eventually(lambda: len(company.history(id, "action.refused")) == sent)
    company.signal(id, "approve", json.dumps({"actor": "bob", "step": 1}))
    company.until_assigned(id, "hana")
    assert company.approvals.approve(id, 2, actor="hana").approved_by == ["bob", "hana"]


def test_every_approval_gets_a_workflow_after_temporal_s_store_is_lost(site):
    worker, company = site.worker(), Company(site, site.client()).hire()
    company.publish(manager())
    ids = [company.submit() for _ in range(50)]
    eventually(lambda: len(company.inbox("bob")) == len(ids))
    worker.kill()
    site.settings["TEMPORAL_NAMESPACE"] = uuid.uuid4().hex
    site.create_namespace()
    site.worker()
    approvals = site.client().approvals(company.tenant)
    for id in ids:
        eventually(lambda id=id: approvals.state(id).live)


def test_an_approval_that_missed_its_deadline_is_looked_for_first(site):
    worker, company = site.worker(), Company(site, site.client()).hire()
    earlier = [company.start(manager()) for _ in range(3)]
    late = company.start(manager(due_in="PT1S"))
    worker.kill()

    def take_one(conn):
        conn.execute(instances.update().values(checked_at=0))
        conn.execute(instances.update().where(instances.c.id == late).values(checked_at=1))
        return wakeups.take_unchecked(conn, 1)

    first, second = eventually(lambda: len(taken := site.db.write(take_one)) == 2 and taken)
    assert (first, second in earlier) == (late, True)
    site.temporal("workflow", "terminate", "-w", f"approval/{late}")
    site.worker()
    assert statuses(company.until_closed(late)) == ["TIMED_OUT"]
