"""The audit trail as CSV."""

import csv
import io
from collections.abc import Iterable

from ecluse.approvals.model.events import Event

_NAMES = "id,at,type,approval_id,entity_type,entity_id,status,step,actor,on_behalf_of,to,assignees"
COLUMNS = [*_NAMES.split(","), "comment", "reason"]
# With the byte order mark, Excel reads the file as UTF-8.
HEADER = "\ufeff" + ",".join(COLUMNS) + "\r\n"


def as_csv(events: Iterable[Event]) -> str:
    text = io.StringIO()
    csv.writer(text).writerows([_cell(getattr(e, name)) for name in COLUMNS] for e in events)
    return text.getvalue()


def _cell(value: object) -> str:
    text = "; ".join(value) if isinstance(value, list) else "" if value is None else str(value)
    # A spreadsheet would run these as formulas.
    runs = text.startswith(("\t", "\r", "\n")) or text.lstrip().startswith(("=", "+", "-", "@"))
    return f"'{text}" if runs else text
