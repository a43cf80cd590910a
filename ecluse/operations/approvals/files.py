"""Uploading files for requests, and reading them back."""

import os
from collections.abc import Awaitable, Callable, Iterator
from functools import partial
from pathlib import Path
from typing import BinaryIO

from sqlalchemy import Connection

from ecluse.approvals.model.files import MAX_FILE_BYTES, File, new_file
from ecluse.approvals.model.text import optional_id
from ecluse.approvals.rules.permissions import active_person
from ecluse.approvals.store import files, tenants
from ecluse.errors import Invalid
from ecluse.operations.approvals.tenant import TenantOperations
from ecluse.operations.backend import Backend

Source = bytes | str | os.PathLike[str] | BinaryIO


class Uploading(TenantOperations):
    """The part of a tenant's approvals that takes files."""

    async def upload(
        self, file: Source, *, name: str | None = None, actor: str | None = None
    ) -> File:
        """Store a file, and return the value that attaches it anywhere in a request's `data`.

        `file` is a path, a file opened in binary mode, or bytes with a `name`. Only `actor`
        can attach it; with none, only a machine's request can. If no request or message has it, it
        expires after `ECLUSE_RETENTION_DAYS`.
        Raises `TooLarge` over 16 MiB, and `Invalid` if it is empty.
        """
        backend, lookups, actor = self._backend, self._lookups(), optional_id(actor)
        seconds = backend.settings.retention_days * 86_400

        def describe() -> tuple[File, bytes]:
            own_name, content = _read(file)
            given = own_name if name is None else name
            return new_file(self.tenant, actor, given, content), content

        described, content = await backend.blocking(describe)

        def store(conn: Connection) -> None:
            tenants.check_not_erasing(conn, self.tenant)()
            if actor:
                active_person(actor, lookups.org(conn, self.tenant)[0])
            files.add(conn, self.tenant, actor, described, content, seconds)

        await lookups.run(lambda: backend.write(store))
        return described


def chunk_readers(backend: Backend, file: File) -> Iterator[Callable[[], Awaitable[bytes]]]:
    """Yield what reads each chunk of a file. Between two, no connection is held."""
    for number, _ in enumerate(range(0, file["size"], files.CHUNK_BYTES)):
        yield partial(backend.read, files.read_chunk, file["file_id"], number)


def _read(source: Source) -> tuple[str, bytes]:
    """Return its name and its content, which is read no further than shows that it is too large."""
    if isinstance(source, bytes):
        return "", source
    if isinstance(source, str | os.PathLike):
        with Path(source).open("rb") as opened:
            return _read(opened)
    name, content = getattr(source, "name", ""), bytearray()
    while len(content) <= MAX_FILE_BYTES and (piece := source.read(files.CHUNK_BYTES)):
        if not isinstance(piece, bytes):
            raise Invalid("file: open it for reading bytes, with the mode 'rb'")
        content += piece
    return name if isinstance(name, str) else "", bytes(content)
