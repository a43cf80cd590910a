"""Every tenant's calendars: its own, and the named ones that some of its people work by."""

from collections.abc import Iterable

from sqlalchemy import Connection, select

from ecluse.approvals.directory.calendar import Calendar
from ecluse.approvals.directory.org import Person, check_calendars, unknown_calendar
from ecluse.approvals.model.changes import Author, ChangeType
from ecluse.approvals.store import changes, directory, finding_people
from ecluse.approvals.store.tables import calendars, directories
from ecluse.errors import Conflict, NotFound, TooLarge

MAX_CALENDARS = 100


def default(conn: Connection, tenant: str) -> Calendar:
    """That of whoever has no named one."""
    stored = conn.scalar(select(directories.c.calendar).where(directories.c.tenant_id == tenant))
    return Calendar.model_validate_json(stored) if stored else Calendar()


def set_default(
    conn: Connection, tenant: str, author: Author, new: Calendar, based_on: str | None
) -> None:
    """Replace the tenant's own."""
    directory.touch(conn, tenant)
    directory.check_version(based_on, old := default(conn, tenant), new)
    _record(conn, tenant, author, None, old, new)
    this = directories.c.tenant_id == tenant
    conn.execute(directories.update().where(this).values(calendar=new.model_dump_json()))


def named(conn: Connection, tenant: str) -> dict[str, Calendar]:
    """Return a tenant's named calendars, in the order of their names."""
    query = select(calendars).where(calendars.c.tenant_id == tenant).order_by(calendars.c.name)
    return {row.name: Calendar.model_validate_json(row.calendar) for row in conn.execute(query)}


def get(conn: Connection, tenant: str, name: str) -> Calendar:
    """Raises `NotFound` if there is none of that name."""
    if name not in (known := named(conn, tenant)):
        raise unknown_calendar(NotFound, "", name, known)
    return known[name]


def put(
    conn: Connection, tenant: str, author: Author, name: str, new: Calendar, based_on: str | None
) -> None:
    """Add or replace a named one."""
    directory.touch(conn, tenant)
    known = named(conn, tenant)
    if name not in known and len(known) >= MAX_CALENDARS:
        raise TooLarge(f"a tenant has at most {MAX_CALENDARS} calendars; remove one first")
    directory.check_version(based_on, known.get(name), new)
    _record(conn, tenant, author, name, known.get(name), new)
    conn.execute(calendars.delete().filter_by(tenant_id=tenant, name=name))
    conn.execute(
        calendars.insert().values(tenant_id=tenant, name=name, calendar=new.model_dump_json())
    )


def remove(conn: Connection, tenant: str, author: Author, name: str, based_on: str | None) -> None:
    """Raises `Conflict` while an active person works by it."""
    directory.touch(conn, tenant)
    directory.check_version(based_on, old := get(conn, tenant, name), None)
    _record(conn, tenant, author, name, old, None)
    if users := finding_people.working_by(conn, tenant, name):
        raise Conflict(
            f"{users[0].id} works by the calendar {name!r}; give them another first",
            code="calendar_in_use",
        )
    conn.execute(calendars.delete().filter_by(tenant_id=tenant, name=name))


def check_known(conn: Connection, tenant: str, people: Iterable[Person]) -> None:
    """Raises `Invalid` if one of them works by a calendar that the tenant lacks."""
    if abroad := [one for one in people if one.calendar]:
        check_calendars(abroad, named(conn, tenant))


def _record(
    conn: Connection, tenant: str, author: Author, name: str | None, *sides: Calendar | None
) -> None:
    before, after = (side.model_dump(mode="json") if side else None for side in sides)
    changes.record(conn, tenant, author, ChangeType.CALENDAR, [(name, before, after)])
