"""Uploaded files, in chunks, and the requests that hold them. A file that none holds expires."""

from collections.abc import Collection, Sequence
from itertools import accumulate

from sqlalchemy import ColumnElement, Connection, Select, bindparam, case, exists, func, select

from ecluse.approvals.model.files import MAX_FILE_BYTES, File
from ecluse.approvals.store.tables import attachments, file_chunks, files, instances
from ecluse.db.dialect import Among, epoch, upsert
from ecluse.errors import Fault, NotFound, TooLarge, Unavailable, refusal

CHUNK_BYTES = 256 * 2**10
MAX_UNUSED_BYTES = 2**30  # for each person
_REMOVED_AT_ONCE = 200

_f, _a, _c = files.c, attachments.c, file_chunks.c
# A file that is past its time serves until it is removed, since a message may still carry it.
_IS_LIVE = _f.expires_at.is_(None) | (_f.expires_at > 0)
_CHUNK = select(_c.content).where(_c.file_id == bindparam("id"), _c.number == bindparam("nth"))


def add(
    conn: Connection, tenant: str, uploader: str | None, file: File, content: bytes, seconds: float
) -> None:
    """Store a file, which expires after `seconds` unless a request takes it. A repeat renews it."""
    id, expires_at = file["file_id"], epoch(conn) + seconds
    if uploader:
        _check_room(conn, tenant, uploader, file)
    row = {"id": id, "tenant_id": tenant, "uploader": uploader or "", "expires_at": expires_at}
    row |= {"name": file["name"], "size": file["size"], "sha256": file["sha256"]}
    renewed = {"expires_at": case((_f.expires_at.is_not(None), expires_at))}
    conn.execute(
        upsert(conn, files).values(row).on_conflict_do_update(index_elements=["id"], set_=renewed)
    )
    if not conn.scalar(select(exists().where(_c.file_id == id))):
        for number, start in enumerate(range(0, len(content), CHUNK_BYTES)):
            chunk = content[start : start + CHUNK_BYTES]
            conn.execute(file_chunks.insert(), {"file_id": id, "number": number, "content": chunk})


def read_chunk(conn: Connection, id: str, number: int) -> bytes:
    """Return one chunk of a file. Raises `NotFound` if the file has been removed."""
    if (chunk := conn.scalar(_CHUNK, {"id": id, "nth": number})) is None:
        raise unknown(id)
    return bytes(chunk)


def uploaded_by(
    conn: Connection, tenant: str, uploader: str | None, sent: Sequence[File]
) -> list[File]:
    """Return those of these files that a person uploaded. None is a machine."""
    return _as_stored(conn, sent, _f.tenant_id == tenant, _f.uploader == (uploader or ""))


def own(conn: Connection, tenant: str, uploader: str, id: str) -> File:
    """Return a file that this person uploaded, or raise `NotFound`."""
    if not (found := _read(conn, [id], _f.tenant_id == tenant, _f.uploader == uploader)):
        raise unknown(id)
    return found[id]


def held_by(conn: Connection, which: ColumnElement[bool], sent: Sequence[File]) -> list[File]:
    """Return those of these files that a request holds, if it meets the condition `which`."""
    holds = exists().where(_a.file_id == _f.id, _a.instance_id == instances.c.id, which)
    return _as_stored(conn, sent, holds)


def lock(conn: Connection, ids: Collection[str]) -> list[str]:
    """Keep others from attaching or releasing these files, and return those that still exist."""
    query = select(_f.id).where(_f.id.in_(ids), _IS_LIVE).order_by(_f.id)
    return list(conn.scalars(query.with_for_update()))


def attach(conn: Connection, tenant: str, approval_id: str, ids: Collection[str]) -> None:
    """Have a request hold these files, which then no longer expire."""
    if not ids:
        return
    if len(lock(conn, ids)) < len(ids):
        raise Unavailable("a file of this request was removed just now; try again")
    conn.execute(files.update().where(_f.id.in_(ids)).values(expires_at=None))
    rows = [{"instance_id": approval_id, "file_id": id, "tenant_id": tenant} for id in ids]
    conn.execute(upsert(conn, attachments).on_conflict_do_nothing(), rows)


def release(conn: Connection, tenant: str, approval_id: str) -> None:
    """Have a request let go of its files. Those that no other holds expire at once."""
    its = (_a.tenant_id == tenant, _a.instance_id == approval_id)
    if ids := conn.scalars(select(_a.file_id).where(*its)).all():
        lock(conn, ids)
        conn.execute(attachments.delete().where(*its))
        _expire(conn, _f.id.in_(ids), ~exists().where(_a.file_id == _f.id))


def expire_unused(conn: Connection, tenant: str, uploader: str) -> None:
    """Expire at once what a person uploaded, and no request holds."""
    _expire(conn, *_unused(tenant, uploader))


def any_expired(conn: Connection, until: float) -> bool:
    """Say whether `remove_expired` would find a file."""
    return bool(conn.scalar(select(exists().where(_f.expires_at <= until))))


def renew(conn: Connection, ids: Collection[str], until: float) -> None:
    """Keep these files until then at least, unless they were made to expire at once."""
    theirs = Among(_f.id, bindparam("ids")), _f.expires_at > 0, _f.expires_at < until
    conn.execute(files.update().where(*theirs).values(expires_at=until), {"ids": list(ids)})


def remove_expired(conn: Connection, until: float) -> bool:
    """Remove a few of the files that expired by `until`. False if there were none."""
    expired = select(_f.id, _f.size).where(_f.expires_at <= until)
    return _remove(conn, expired.order_by(_f.expires_at).with_for_update(skip_locked=True))


def remove_released(conn: Connection) -> bool:
    """Remove a few of the files that were made to expire at once. False if there were none."""
    return remove_expired(conn, until=0)


def remove_of_tenant(conn: Connection, tenant: str) -> bool:
    """Remove a few of a tenant's files. False if there were none."""
    return _remove(conn, select(_f.id, _f.size).where(_f.tenant_id == tenant).with_for_update())


def unknown(id: str) -> NotFound:
    """Return the refusal for a file that does not exist, or that the reader may not see."""
    return NotFound(f"no file has the id {id!r:.100}", code="unknown_file")


def _as_stored(conn: Connection, sent: Sequence[File], *which: ColumnElement[bool]) -> list[File]:
    """Return those that are stored with just that name, size and digest."""
    stored = _read(conn, {file["file_id"] for file in sent}, *which)
    return [file for file in sent if stored.get(file["file_id"]) == file]


def _read(conn: Connection, ids: Collection[str], *which: ColumnElement[bool]) -> dict[str, File]:
    query = select(_f.id, _f.name, _f.size, _f.sha256).where(_f.id.in_(ids), _IS_LIVE, *which)
    return {
        id: File(file_id=id, name=name, size=size, sha256=sha256)
        for id, name, size, sha256 in conn.execute(query)
    }


def _unused(tenant: str, uploader: str) -> tuple[ColumnElement[bool], ...]:
    return _f.tenant_id == tenant, _f.uploader == uploader, _f.expires_at.is_not(None)


def _check_room(conn: Connection, tenant: str, uploader: str, file: File) -> None:
    others = select(func.sum(_f.size)).where(*_unused(tenant, uploader), _f.id != file["file_id"])
    if (conn.scalar(others) or 0) + file["size"] > MAX_UNUSED_BYTES:
        problem = f"a person can have {MAX_UNUSED_BYTES:,} bytes of files that no request holds"
        raise refusal(TooLarge, Fault("too_many_files", problem), "too_many_files")


def _expire(conn: Connection, *which: ColumnElement[bool]) -> None:
    """Nobody can read or attach them from now on. The first few go in this transaction."""
    if conn.execute(files.update().where(*which).values(expires_at=0)).rowcount:
        remove_released(conn)


def _remove(conn: Connection, candidates: Select[str, int]) -> bool:
    found = conn.execute(candidates.limit(_REMOVED_AT_ONCE)).all()
    totals = accumulate(size for _, size in found)
    ids = [id for (id, _), total in zip(found, totals, strict=True) if total <= MAX_FILE_BYTES]
    if ids:
        conn.execute(file_chunks.delete().where(_c.file_id.in_(ids)))
        conn.execute(files.delete().where(_f.id.in_(ids)))
    return bool(ids)
