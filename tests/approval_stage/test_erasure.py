"""Erasing a message redacts every approval that it asked for."""

import uuid

import pytest
from sqlalchemy import true

from ecluse.pipelines.store.rows.tables import messages
from tests.approval_stage.app import app
from tests.approval_stage.conftest import APP, Company
from tests.approval_stage.test_routes import next_approval
from tests.pipelines.scanning import places_of
from tests.servers import eventually


def test_an_erasure_reaches_the_approvals_of_every_round(company):
    message = company.submit("rounds", account=(marker := uuid.uuid4().hex))
    company.approve(first := next_approval(company), comment=marker)
    company.approvals.reject(
        second := next_approval(company, first), 1, actor="bob", comment=marker
    )
    next_approval(company, first, second)
    message.erase()
    assert places_of(company.site.db, marker) == set()
    assert [bool(one.redacted_at) for one in company.approvals.list()] == [True] * 3


def test_an_erasure_has_removed_its_approvals_files_when_it_ends(company):
    marker = uuid.uuid4().hex
    quote = company.approvals.upload(marker.encode(), name=f"{marker}.txt", actor="ana")
    message = company.client.pipeline("filed").submit({"tenant": company.tenant, "quote": quote})
    company.approve(first := next_approval(company))
    company.approve(next_approval(company, first))
    assert message.result(30).status == "SUCCESS"
    assert "workflow_files.name" in places_of(company.site.db, marker)
    message.erase()
    assert places_of(company.site.db, marker) == set()


@pytest.mark.parametrize("name", ["plain", "items"])
def test_an_erasure_reaches_the_approvals_of_messages_that_retention_removed(site, name):
    worker, company = site.worker(APP), Company(site, site.client(app))
    handle, asked, sent = company.client.pipeline(name), {}, []
    for who in ("gone", "other"):
        bill = {"tenant": company.tenant, "amount": 900}
        sent.append(handle.submit(bill, metadata={"customer": who, "shop": 1}))
        asked[who] = company.asked(2 if name == "items" else 1)
        for id in asked[who]:
            company.approve(id, comment=f"zq-{who}")
        assert sent[-1].result(30).status == "SUCCESS"
    worker.stop()
    # The first worker removes the messages, and the second their items.
    for is_left in (messages.c.map.is_(None), true()):
        worker, left = (
            site.worker(APP, ECLUSE_RETENTION_DAYS="1e-9"),
            messages.select().where(is_left),
        )
        eventually(lambda left=left: not site.db.read(lambda conn: conn.execute(left).all()))
        worker.stop()

    wanted = {"customer": "gone", "shop": 1}
    assert handle.erase_all(metadata=wanted, status="FAILURE") == 0
    counts = [handle.erase_all(metadata=wanted, dry_run=dry) for dry in (True, False, False)]
    assert counts == [len(asked["gone"])] * 2 + [0]
    assert places_of(site.db, "zq-gone") == set()
    for who, ids in asked.items():
        assert {bool(company.approvals.get(id).redacted_at) for id in ids} == {who == "gone"}
    company.client.erase_tenant(company.tenant)
    assert handle.erase_all(metadata={"shop": 1}, dry_run=True) == 0
