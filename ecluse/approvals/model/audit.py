"""The audit trail as CSV."""

import csv
import io
from collections.abc import Iterable

from ecluse.approvals.model.events import Event
from ecluse.approvals.model.state import Mandate

_NAMES = "id,at,type,approval_id,entity_type,entity_id,status,step,actor,on_behalf_of,to,assignees"
COLUMNS = [
    *_NAMES.split(","),
    "comment",
    "reason",
    "reason_code",
    "authority",
    "review",
    "revision",
]
# With the byte order mark, Excel reads the file as UTF-8.
HEADER = "\ufeff" + ",".join(COLUMNS) + "\r\n"


def as_csv(events: Iterable[Event]) -> str:
    text = io.StringIO()
    csv.writer(text).writerows([_cell(getattr(e, name)) for name in COLUMNS] for e in events)
    return text.getvalue()


def _cell(value: object) -> str:
    items = value if isinstance(value, list) else [] if value is None else [value]
    text = "; ".join(_mandate(item) if isinstance(item, Mandate) else str(item) for item in items)
    # A spreadsheet would run these as formulas.
    runs = text.startswith(("\t", "\r", "\n")) or text.lstrip().startswith(("=", "+", "-", "@"))
    return f"'{text}" if runs else text


def _mandate(mandate: Mandate) -> str:
    """Such as `bob (approver ROLE BOARD)`."""
    grounds = (mandate.basis, mandate.approver_type, mandate.role, mandate.granted_by)
    return f"{mandate.person} ({' '.join(filter(None, grounds))})"
