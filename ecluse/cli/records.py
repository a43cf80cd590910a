"""A file's records as messages, with keys that make sending them again harmless."""

import dataclasses
from collections.abc import Iterator
from hashlib import sha256
from pathlib import Path
from typing import Any

from ecluse.approvals.directory.sheets import open_text
from ecluse.cli.csv_file import read_rows
from ecluse.cli.json_file import read_values
from ecluse.cli.remote import encoded
from ecluse.errors import Invalid, suggest

# Whatever its extension, a file that opens an array is not one message unless --format says so.
_FORMATS = {".json": "json", ".jsonl": "json", ".ndjson": "json", ".csv": "csv", ".tsv": "csv"}


@dataclasses.dataclass(frozen=True, slots=True)
class Record:
    line: int
    size: int
    message: dict[str, Any]


@dataclasses.dataclass(frozen=True)
class Records:
    """Can be read several times. `dedupe_by` and `order_by` name fields of a record."""

    path: Path
    format: str | None
    encoding: str
    delimiter: str | None
    decimal: str | None
    label: str
    dedupe_by: str | None
    order_by: str | None
    warnings: set[str] = dataclasses.field(default_factory=set)

    def __iter__(self) -> Iterator[Record]:
        # A record's key covers the records before it and none after, so it outlasts
        # the mending of a later line, while equal records of one file stay distinct.
        so_far = sha256(encoded(self.label))
        for line, payload in self._payloads():
            so_far.update((text := encoded(payload)) + b"\n")
            message = {"payload": payload, "dedupe_key": f"file-{so_far.hexdigest()[:32]}"}
            for option, field in (("dedupe_key", self.dedupe_by), ("ordering_key", self.order_by)):
                if field:
                    message[option] = _key(payload, field, line)
            yield Record(line, len(text), message)

    def _payloads(self) -> Iterator[tuple[int, Any]]:
        if not self.path.is_file():
            raise Invalid(f"{self.path} is read twice, which a pipe cannot be; save it to a file")
        format = self.format or _FORMATS.get(self.path.suffix.lower())
        if format is None:
            raise Invalid(f"{self.path.name}: say --format json, jsonl or csv, or save it as one")
        fix = "save it as UTF-8, or name its encoding, as in --encoding cp1252 or --encoding utf-16"
        with open_text(self.path, self.encoding, fix) as file:
            if format == "csv":
                yield from read_rows(file, self.delimiter, self.decimal, self.warnings)
            else:
                yield from read_values(file, unwrap=format == "json")


def _key(payload: Any, field: str, line: int) -> str:
    fields = payload if isinstance(payload, dict) else {}
    if field not in fields:
        raise Invalid(f"line {line}: no value for {field!r}; {suggest(field, fields)}")
    if type(fields[field]) not in (str, int):
        raise Invalid(f"line {line}: {field!r} must be text or a whole number, to serve as a key")
    return str(fields[field])
