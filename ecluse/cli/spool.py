"""A file's checked records, kept on disk until they are sent, so that memory stays flat."""

import re
import sqlite3
from collections.abc import Iterable, Iterator, Mapping
from decimal import Decimal
from hashlib import sha256
from typing import Any, NamedTuple

from ecluse.approvals.model.data import write_json
from ecluse.approvals.model.text import checked_id
from ecluse.errors import Invalid, suggest
from ecluse.files.cells import Number
from ecluse.files.records import Record
from ecluse.files.tables import plain

_PADDING = re.compile(r"(?:(\.\d*[1-9])|\.)0*$")
_TABLE = """
CREATE TABLE records (
    place, payload, ordering_key, fairness_key, debounce_key, supersede_key, dedupe_key,
    content, message_id
)
"""
# Equal records of one file stay distinct: the second has the first one's key, and "-2".
_NUMBER_EQUAL_RECORDS = """
UPDATE records SET dedupe_key = dedupe_key || '-' || nth
FROM (
    SELECT rowid AS id, row_number() OVER (PARTITION BY dedupe_key ORDER BY rowid) AS nth
    FROM records
) WHERE id = records.rowid AND nth > 1
"""
_CLASH = """
SELECT one.place, other.place, one.dedupe_key FROM records one JOIN records other
ON other.dedupe_key = one.dedupe_key
AND other.content != one.content AND other.rowid > one.rowid
WHERE one.dedupe_key IN (
    SELECT dedupe_key FROM records GROUP BY dedupe_key HAVING min(content) != max(content)
) LIMIT 1
"""


class Spooled(NamedTuple):
    """A record that is ready to send."""

    place: str
    payload: str
    ordering_key: str | None
    fairness_key: str | None
    debounce_key: str | None
    supersede_key: str | None
    dedupe_key: str


class Spool:
    """Holds a file's records until they are sent.

    Unless a field gives them, dedupe keys are made of the label and each record's content.
    """

    def __init__(self, label: str) -> None:
        self.prefix = f"file-{_digest(label)[:16]}-"
        self.total = 0
        self._db = sqlite3.connect("")  # A temporary file, which goes when it is closed.
        self._db.execute(_TABLE)

    def fill(self, records: Iterable[Record], dedupe_by: str | None, *key_by: str | None) -> None:
        """Store records. The other arguments name their fields that give the keys of `Spooled`."""

        def row(record: Record) -> tuple[str | None, ...]:
            content = _digest(write_json(_unpadded(record.payload), sort_keys=True))[:32]
            own, *keys = (_key(record, field) for field in (dedupe_by, *key_by))
            return record.place, record.json, *keys, own or self.prefix + content, content

        insert = "INSERT INTO records VALUES (?, ?, ?, ?, ?, ?, ?, ?, NULL)"
        self.total = self._db.executemany(insert, map(row, records)).rowcount
        if not dedupe_by:
            self._db.execute(_NUMBER_EQUAL_RECORDS)
        self._db.execute("CREATE INDEX by_key ON records (dedupe_key)")
        for first, second, key in self._db.execute(_CLASH) if dedupe_by else ():
            raise Invalid(f"{second}: {key!r} is also the key of {first}, which differs; keep one")

    def keys(self, size: int) -> Iterator[list[str]]:
        """The dedupe keys, `size` at a time."""
        query = "SELECT dedupe_key FROM records WHERE rowid > ? LIMIT ?"
        for start in range(0, self.total, size):
            yield [key for (key,) in self._db.execute(query, (start, size))]

    def mark_stored(self, message_ids: Mapping[str, str]) -> None:
        """Note the records that the pipeline already has, by dedupe key."""
        update = "UPDATE records SET message_id = ? WHERE dedupe_key = ?"
        self._db.executemany(update, ((id, key) for key, id in message_ids.items()))

    def stored(self) -> tuple[int, bool]:
        """How many records were marked as stored, and whether they are the first ones."""
        query = "SELECT count(*), max(rowid) FROM records WHERE message_id IS NOT NULL"
        count, last = self._db.execute(query).fetchone()
        return count, count == last

    def last_message_id(self) -> str | None:
        """Return the message id of the file's last record, if it was marked as stored."""
        query = "SELECT message_id FROM records WHERE rowid = ?"
        found: str | None = self._db.execute(query, (self.total,)).fetchone()[0]
        return found

    def has(self, key: str | None) -> bool:
        """Whether a record has this dedupe key."""
        return any(self._db.execute("SELECT 1 FROM records WHERE dedupe_key = ?", (key,)))

    def unsent(self) -> Iterator[Spooled]:
        """The records that were not marked as stored, in the file's order."""
        columns = ", ".join(Spooled._fields)
        query = f"SELECT {columns} FROM records WHERE message_id IS NULL ORDER BY rowid"
        return map(Spooled._make, self._db.execute(query))

    def close(self) -> None:
        """Delete the spool."""
        self._db.close()


def _digest(text: str) -> str:
    return sha256(text.encode(errors="backslashreplace")).hexdigest()


def _unpadded(payload: Any) -> Any:
    """A spreadsheet saves 12.50 again as 12.5, which must not make it another record."""
    if not isinstance(payload, dict):
        return payload
    numbers = {key: str(v) for key, v in payload.items() if type(v) in (Number, Decimal)}
    return payload | {key: _PADDING.sub(r"\1", text) for key, text in numbers.items()}


def _key(record: Record, field: str | None) -> str | None:
    if not field:
        return None
    fields = record.payload if isinstance(record.payload, dict) else {}
    alike = (name for name in fields if plain(name) == plain(field))
    if (name := field if field in fields else next(alike, None)) is None:
        raise Invalid(f"{record.place}: no value for {field!r}; {suggest(field, fields)}")
    if not isinstance(fields[name], str) and type(fields[name]) is not int:
        raise Invalid(f"{record.place}: {field!r} must be text or a whole number, to be a key")
    return checked_id(str(fields[name]), f"{record.place}: {field}")
