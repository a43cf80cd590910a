"""The dry run of a circuit, with what is stored: the directory, and the version before."""

from sqlalchemy import Connection

from ecluse.approvals.model.circuits import Circuit, PublishedCircuit
from ecluse.approvals.rules.dry_run import DryRun, dry_run
from ecluse.approvals.store import circuits, directory
from ecluse.db.database import Database
from ecluse.errors import NotFound


def rehearse(
    db: Database, tenant: str, draft: Circuit, key: str | None, reader: str | None
) -> DryRun:
    """It blocks, and holds no connection while it computes."""
    found = dry_run(draft, db.read(directory.org_chart, tenant))
    if key is None:
        return found
    current = db.read(_current, tenant, key)
    was = current.entity_type if current and current.entity_type != draft.entity_type else None
    return found.model_copy(update={"is_new": current is None, "entity_type_was": was})


def _current(conn: Connection, tenant: str, key: str) -> PublishedCircuit | None:
    try:
        return circuits.read(conn, tenant, key, None)
    except NotFound:
        return None
