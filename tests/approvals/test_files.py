"""Files: who may attach one, who may download it, and when it goes."""

import asyncio
import hashlib
import io
import json
import random
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

import pytest
from sqlalchemy import func, select

from ecluse import Forbidden, Invalid, NotFound, TooLarge
from ecluse.approvals.store import files, tables
from ecluse.runtime.retention import remove_unused_files
from tests.approvals.company import hr, manager, refused

PNG = b"\x89PNG\r\n\x1a\n" + bytes(100)


def upload(company, actor="ana", content=b"a receipt", name="taxi.pdf"):
    return company.approvals.upload(content, name=name, actor=actor)


def is_stored(company, file):
    chunks = select(func.count()).where(tables.file_chunks.c.file_id == file["file_id"])
    return bool(company.site.db.read(lambda conn: conn.scalar(chunks)))


def readers(company, id, file, people=("ana", "bob", "hana", "root", "eve")):
    found = []
    for person in people:
        with suppress(Forbidden, NotFound):
            content = company.approvals.download(id, file["file_id"], actor=person)
            assert hashlib.sha256(content).hexdigest() == file["sha256"]
            found.append(person)
    return found


def grow_old(company):
    """Bring the end of the tenant's unused files forward, and have retention run."""
    rows = tables.files.c
    unused = tables.files.update().where(rows.tenant_id == company.tenant, rows.expires_at > 0)
    company.site.db.write(lambda conn: conn.execute(unused.values(expires_at=1)))
    asyncio.run(remove_unused_files(company.site.db))


def test_a_file_of_several_chunks_comes_back_whole(company):
    content = random.Random(1).randbytes(2 * files.CHUNK_BYTES + 1)
    query = {"name": 'C:\\scans\\reçu "1"\r\n\u202efdp.html'}
    sent = company.call("POST", "/files", "ana", params=query, content=content)
    file = sent.json()
    assert (sent.status_code, file["name"]) == (201, 'reçu "1"   fdp.html')
    assert (file["size"], file["sha256"]) == (len(content), hashlib.sha256(content).hexdigest())
    assert company.call("POST", "/files", "ana", params=query, content=content).json() == file
    id = company.start(manager(), data={"lines": [{"receipt": file}]})
    answer = company.call("GET", f"/approvals/{id}/files/{file['file_id']}", "bob")
    assert answer.content == content == company.approvals.download(id, file["file_id"])
    disposition = "attachment; filename*=UTF-8''re%C3%A7u%20%221%22%20%20%20fdp.html"
    assert answer.headers["content-disposition"] == disposition


def test_only_an_images_first_bytes_give_it_a_type_and_nothing_can_run(company):
    page, drawing = b"<html><script>alert(1)</script>", b"<svg onload='alert(1)'/>"
    given = {"a.png": page, "a.html": page, "a.svg": drawing, "image.html": PNG}
    sent = [upload(company, content=content, name=name) for name, content in given.items()]
    id = company.start(manager(), data={"files": sent})
    for file in sent:
        headers = company.call("GET", f"/approvals/{id}/files/{file['file_id']}").headers
        expected = "image/png" if file["name"] == "image.html" else "application/octet-stream"
        assert (headers["content-type"], headers["x-content-type-options"]) == (expected, "nosniff")
        assert "sandbox" in headers["content-security-policy"]


def test_it_takes_a_path_an_open_file_or_bytes_and_refuses_the_rest(company, tmp_path):
    (path := tmp_path / "taxi.pdf").write_bytes(b"a receipt")
    with path.open("rb") as opened:
        for source in (path, str(path), opened):
            assert company.approvals.upload(source, actor="ana") == upload(company)
    for source, name, code in [
        (b"", "a", "empty_file"),
        (b"a", None, "file_name"),
        (b"a", "a" * 256, "file_name"),
        (io.StringIO("a"), "a", "invalid"),
    ]:
        with refused(Invalid, code):
            company.approvals.upload(source, name=name)
    with refused(TooLarge):
        company.approvals.upload(io.BytesIO(bytes(16 * 2**20 + 1)), name="a")
    with refused(Forbidden, saying="not in the directory"):
        upload(company, "nobody")


def test_a_person_cannot_fill_the_database_with_unused_files(company, monkeypatch):
    monkeypatch.setattr(files, "MAX_UNUSED_BYTES", 10)
    first = upload(company)
    assert upload(company) == first
    with refused(TooLarge, "too_many_files"):
        upload(company, name="second")
    company.start(manager(), data={"file": first})
    upload(company, name="second")


def test_only_its_uploader_starts_a_request_with_it_and_only_as_it_is(company, new_company):
    file = upload(company)
    company.publish(hr())
    others = [upload(company, "bob"), upload(company, None), upload(new_company())]
    altered = [file | {"name": "other.pdf"}, file | {"size": 1}, file | {"url": "x"}]
    for wrong in (*others, *altered, {"file_id": file["file_id"]}):
        with refused(Invalid, "invalid_data", r"data\.lines.1.\.file is not a file as its sender"):
            company.submit(data={"lines": [{"file": file}, {"file": wrong}]})
    with refused(Invalid, "invalid_data"):
        company.submit(initiator=None, data={"file": file})
    assert len(company.approvals.list()) == 0
    company.submit(initiator=None, data={"file": others[1]})
    company.submit(data={"an application's own": file | {"file_id": "F-1"}})


def test_only_its_uploader_adds_it_by_an_amendment_an_edit_or_a_signal(company):
    first, second, bobs = upload(company), upload(company, name="b"), upload(company, "bob")
    id = company.start(manager(editable=["file"]), hr(), data={"file": first})
    with refused(Invalid, "invalid_data"):
        company.approvals.amend(id, actor="ana", data={"file": bobs})
    with refused(Invalid, "invalid_data"):
        company.approvals.approve(id, 1, actor="bob", data={"file": second})
    company.signal(id, "amend", json.dumps({"actor": "ana", "data": {"file": bobs}}))
    assert company.until(id, lambda one: one.history[-1].refusal).data == {"file": first}
    assert readers(company, id, bobs) == []

    company.signal(id, "amend", json.dumps({"actor": "ana", "data": {"file": second}}))
    [change] = company.until(id, lambda one: one.revision == 2).revisions[0].changes
    assert (change.field, change.before, change.after) == ("file", first, second)
    company.approvals.approve(id, 1, actor="bob", revision=2, data={"file": bobs})
    grow_old(company)
    for file in (first, second, bobs):
        assert readers(company, id, file) == ["ana", "bob", "hana", "root"]


@pytest.mark.parametrize("hidden", ["note", "note.name"])
def test_a_hidden_file_is_not_served_and_cannot_be_moved_into_view(company, hidden):
    old, new = upload(company), upload(company, name="new")
    id = company.start(manager(hide=[hidden], editable=["copy"]), hr(), data={"note": old})
    company.approvals.amend(id, actor="ana", data={"note": new})
    with refused(Invalid, "invalid_data"):
        company.approvals.approve(id, 1, actor="bob", revision=2, data={"copy": new})
    company.approvals.approve(id, 1, actor="bob", revision=2)
    assert readers(company, id, old) == readers(company, id, new) == ["ana", "hana"]
    assert readers(company, company.start(manager()), new) == []


def test_unused_files_expire_and_go_with_an_erased_person(company):
    used, unused, dans = upload(company), upload(company, name="b"), upload(company, "dan")
    id = company.start(manager(), data={"file": used})
    assert upload(company) == used
    company.directory.erase_user("dan")
    assert (is_stored(company, dans), is_stored(company, unused)) == (False, True)
    grow_old(company)
    assert (is_stored(company, unused), readers(company, id, used, ["bob"])) == (False, ["bob"])
    with refused(Invalid, saying="has expired"):
        company.submit(data={"file": unused})


def test_a_mended_request_keeps_its_files_until_both_are_redacted(company, monkeypatch):
    monkeypatch.setattr(files, "_REMOVED_AT_ONCE", 1)
    dropped = [upload(company, name=name) for name in "abc"]
    kept, bobs = upload(company), upload(company, "bob")
    steps = manager(editable=["quote"]), hr(on_rejection="RETURN_TO_SUBMITTER")
    old = company.start(*steps, data={"file": kept, "others": dropped})
    company.approvals.approve(old, 1, actor="bob", data={"quote": bobs})
    company.approvals.reject(old, 2, actor="hana", revision=2)
    with refused(Invalid, "invalid_data"):
        company.submit(data={"quote": bobs})
    new = company.submit(data={"file": kept, "quote": bobs}, replaces=old)

    company.approvals.redact(old)
    assert not any(is_stored(company, file) for file in dropped)
    assert (readers(company, old, kept), readers(company, new, bobs, ["ana"])) == ([], ["ana"])
    company.approvals.cancel(new, actor="ana")
    company.approvals.redact(new)
    assert not (is_stored(company, kept) or is_stored(company, bobs))


def test_a_start_that_meets_a_redaction_has_its_file_or_is_refused(company):
    for number in range(4):
        file = upload(company, name=str(number))
        company.approvals.cancel(old := company.start(manager(), data={"file": file}), actor="ana")
        with ThreadPoolExecutor() as threads, suppress(Invalid):
            redacted = threads.submit(company.approvals.redact, old)
            new = company.submit(data={"file": file})
            redacted.result()
            assert readers(company, new, file, ["ana"]) == ["ana"]
        assert redacted.result().data == {}
