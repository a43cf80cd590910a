"""A file's records, each checked against what a pipeline takes."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any, NamedTuple

from ecluse.approvals.model.data import write_json
from ecluse.errors import Invalid, TooLarge
from ecluse.files.columns import Unreadable, columns_of
from ecluse.files.headings import keys_for
from ecluse.files.json_file import read_values
from ecluse.files.ranges import CellRange
from ecluse.files.remarks import Remarks
from ecluse.files.tables import WORKBOOKS, Table, plain, read_tables
from ecluse.files.text import open_text
from ecluse.pipelines.values.codec import MAX_PAYLOAD_BYTES
from ecluse.pipelines.values.input_schema import InputSchema

# Whatever its extension, a file that opens an array is not one message unless --format says so.
_FORMATS = {
    **dict.fromkeys((".json", ".jsonl", ".ndjson"), "json"),
    **dict.fromkeys((".csv", ".tsv"), "csv"),
    **dict.fromkeys(WORKBOOKS, "xlsx"),
}


class Record(NamedTuple):
    """A payload, with its place in the file and its JSON."""

    place: str
    payload: Any
    json: str


@dataclass(frozen=True)
class RecordFile:
    """A file, and the options of `ecluse submit` that say how to read it."""

    path: Path
    format: str | None
    encoding: str
    sheet: str | None
    cell_range: str | None
    delimiter: str | None
    decimal: str | None
    dates: str | None
    columns: Mapping[str, str]
    warnings: list[str] = field(default_factory=list)

    def records(self, schema: InputSchema) -> Iterator[Record]:
        """Yield the records, or raise `Invalid` at one that does not fit. Fills `warnings`."""
        format = self.format or _FORMATS.get(self.path.suffix.lower())
        if format is None:
            fix = "say --format json, jsonl, csv or xlsx, or save it as one"
            raise Invalid(f"{self.path.name}: {fix}")
        if format in ("json", "jsonl"):
            if self.cell_range:
                raise Invalid("--range is for a CSV file or a workbook")
            with open_text(self.path, self.encoding) as file:
                for line, payload in read_values(file, unwrap=format == "json"):
                    yield _checked(f"line {line}", payload, schema)
        elif table := self._table(schema, is_workbook=format == "xlsx"):
            yield from self._rows(table, schema)

    def _table(self, schema: InputSchema, is_workbook: bool) -> Table | None:
        names = [name for one in schema.fields for name in (one.name, *one.aliases)]
        headings = {*map(plain, [*names, *self.columns])} - {""}
        within = CellRange.parse(self.cell_range)
        if self.sheet and within.sheet not in (None, self.sheet):
            raise Invalid("--sheet and --range name different sheets; keep one")
        within = replace(within, sheet=self.sheet or within.sheet)
        tables = read_tables(
            self.path, self.encoding, self.delimiter, headings, is_workbook, within
        )
        likely = [table for table in tables if headings & {*map(plain, table.header)}] or tables
        if len(likely) > 1:
            both = f"sheets {likely[0].sheet!r} and {likely[1].sheet!r} may both hold records"
            raise Invalid(f"{both}; say which with --sheet")
        self.warnings.extend(f"sheet {t.sheet!r} was left out" for t in tables if t not in likely)
        return next(iter(likely), None)

    def _rows(self, table: Table, schema: InputSchema) -> Iterator[Record]:
        keys = keys_for(table, schema.fields, self.columns)
        types = {one.name: one.type for one in schema.fields}
        kinds = [types.get(key, "text") if types else None for key in keys]
        readers = columns_of(table, kinds, self.decimal, self.dates)
        columns = [(n, key, readers[n].read) for n, key in enumerate(keys) if key]
        # An empty cell is left out, so that the field's default applies. These have none.
        nulls = {one.name: None for one in schema.fields if one.required and one.nullable}
        remarks, is_whole = Remarks(table), all(table.header)
        for line, row in table.rows():
            if not (is_whole and len(row) == len(keys)):
                _check_shape(table, line, row)
            payload: dict[str, Any] = nulls.copy()
            for index, key, read in columns:
                try:
                    if row[index]:
                        payload[key] = read(row[index])
                except Unreadable as error:
                    raise Invalid(f"{table.place(line, index)}: {error}") from None
            try:
                record = _checked(table.place(line), payload, schema)
            except Invalid as error:
                raise Invalid(f"{error}{remarks.advice(line, row)}") from None
            yield record
            remarks.check(line, row)
        self.warnings.extend(table.warnings)
        if remarks.doubt:
            self.warnings.append(f"{remarks.doubt}, but was read as a record")


def _check_shape(table: Table, line: int, row: list[str]) -> None:
    header = table.header
    unheaded = (n for n, text in enumerate(row) if text and not (n < len(header) and header[n]))
    if not table.margins.issuperset(unheaded):
        raise Invalid(
            f"{table.place(line)}: a value has no heading on line {table.header_line}; name its "
            "column, quote any value with a separator, or say where the table is with --range"
        )
    if any(header[len(row) :]):
        raise Invalid(
            f"{table.place(line)}: it ends after cell {len(row)} of {len(header)}; "
            "add the others, or remove the row"
        )


def _checked(place: str, payload: Any, schema: InputSchema) -> Record:
    text = write_json(payload)
    try:
        if len(text.encode()) > MAX_PAYLOAD_BYTES:
            raise TooLarge(f"over {MAX_PAYLOAD_BYTES:,} bytes of JSON; pass a reference instead")
        schema.check(text, "")
    except (Invalid, ValueError) as error:
        is_text = isinstance(error, UnicodeError)
        problem = "it holds half a surrogate pair; remove it" if is_text else error
        raise Invalid(f"{place}: {problem}") from None
    return Record(place, payload, text)
