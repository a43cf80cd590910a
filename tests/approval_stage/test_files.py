"""Files in the input of a pipeline that asks for approval."""

import asyncio

import pytest

from ecluse import Invalid, NotFound
from ecluse.approvals.store import tables
from ecluse.runtime.retention import remove_unused_files


def upload(company, actor, name="quote.pdf"):
    return company.approvals.upload(name.encode(), name=name, actor=actor)


def submit(company, file):
    return company.client.pipeline("filed").submit({"tenant": company.tenant, "quote": file})


def test_a_message_cannot_bring_another_persons_file(company):
    message = submit(company, upload(company, "bob"))
    assert message.result(30).status == "FAILURE"
    assert "data.quote is not a file as its sender uploaded it" in message.state().model_dump_json()
    assert len(company.approvals.list()) == 0


def test_a_file_that_an_approver_puts_in_goes_on_to_the_next_approval(company):
    step = {"name": "Manager", "approver_type": "DIRECT_MANAGER", "editable": ["quote"]}
    company.client.circuits(company.tenant).publish("buy", {"entity_type": "B", "steps": [step]})
    anas, bobs = upload(company, "ana"), upload(company, "bob", "better.pdf")
    message = submit(company, anas)
    [first] = company.asked()
    with pytest.raises(Invalid, match="as its sender uploaded it"):
        company.amend(first, quote=bobs)
    company.approve(first, data={"quote": bobs})
    [second] = company.asked()
    assert company.approvals.download(second, bobs["file_id"], actor="ana") == b"better.pdf"
    with pytest.raises(NotFound):
        company.approvals.download(second, anas["file_id"])
    company.approve(second)
    assert message.result(30).output.quote == bobs


def test_a_file_outlasts_its_time_while_a_message_carries_it(company):
    carried, unused = upload(company, "ana"), upload(company, "ana", "unused.pdf")
    pipeline, db = company.client.pipeline("filed"), company.site.db
    pipeline.stop()
    try:
        submit(company, carried)
        theirs = tables.files.update().filter_by(tenant_id=company.tenant)
        db.write(lambda conn: conn.execute(theirs.values(expires_at=1)))
        asyncio.run(remove_unused_files(db))
    finally:
        pipeline.start()
    [id] = company.asked()
    assert company.approvals.download(id, carried["file_id"]) == b"quote.pdf"
    with pytest.raises(Invalid, match="has expired"):
        company.approvals.start("BILL", "1", circuit="buy", initiator="ana", data={"a": unused})
