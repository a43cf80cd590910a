"""Look-ups that the console's pages need, and no rule does. They only read."""

from sqlalchemy import ColumnElement, Connection, select

from ecluse.approvals.directory.org import Person
from ecluse.approvals.model.data import write_json
from ecluse.approvals.store.tables import people


def with_email(conn: Connection, tenant: str | None, email: str) -> list[tuple[str, Person]]:
    """The active people who have this address, in any case, with their tenants. None is all."""
    query = select(*people.c["tenant_id", "profile"]).where(_holds("email", email))
    rows = conn.execute(query.where(people.c.tenant_id == tenant) if tenant else query)
    found = [(owner, Person.model_validate_json(profile)) for owner, profile in rows]
    return [(owner, one) for owner, one in found if one.active and _same(one.email or "", email)]


def _holds(field: str, value: str) -> ColumnElement[bool]:
    """Narrows a scan of the profiles' JSON. What it lets through is still to be compared."""
    return people.c.profile.icontains(f'"{field}":{write_json(value)}', autoescape=True)


def _same(address: str, other: str) -> bool:
    # Only ASCII's case is ignored: a Kelvin sign must not pass for a K.
    return address.encode().lower() == other.encode().lower()
