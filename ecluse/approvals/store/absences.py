"""Every tenant's absences, whichever directory has its people."""

from collections.abc import Callable
from datetime import timedelta

from sqlalchemy import Connection, insert, select

from ecluse.approvals.directory.absences import Absence, check_no_overlap, left_by_withdrawal
from ecluse.approvals.model.changes import Author, ChangeType, Fields
from ecluse.approvals.store import changes, directory
from ecluse.approvals.store.tables import absences
from ecluse.db.dialect import clock
from ecluse.errors import Conflict, Fault, NotFound, TooLarge, refusal

MAX_ABSENCES = 100
# Long enough to judge a decision that waited out an outage.
_KEPT = timedelta(days=30)
_SAME_NAMES = ("id", "stand_in", "booked_by", "withdrawn_by")


def by_person(
    conn: Connection, tenant: str, person: str | None = None, *, with_withdrawn: bool = False
) -> dict[str, list[Absence]]:
    """Everyone's, or one person's, each in order of time."""
    query = select(absences).where(absences.c.tenant_id == tenant).order_by(absences.c.starts_at)
    query = query if with_withdrawn else query.where(absences.c.withdrawn_by.is_(None))
    found: dict[str, list[Absence]] = {}
    for row in conn.execute(query.where(absences.c.person == person) if person else query):
        fields = {name: getattr(row, name) for name in _SAME_NAMES}
        absence = Absence(from_=row.starts_at, until=row.ends_at, **fields)
        found.setdefault(row.person, []).append(absence)
    return found


def of_person(conn: Connection, tenant: str, person: str) -> list[Absence]:
    """Return a person's absences, in order of time."""
    return by_person(conn, tenant, person).get(person, [])


def add(conn: Connection, tenant: str, author: Author, person: str, new: Absence) -> None:
    """Raises `Conflict` if it overlaps another of theirs."""
    directory.touch(conn, tenant)
    if directory.erased(conn, tenant, person):
        raise Conflict(f"{person!r} was erased, so nothing is kept of them", code="erased_person")
    old = absences.c.ends_at < clock(conn) - _KEPT
    conn.execute(absences.delete().where(absences.c.tenant_id == tenant, old))
    theirs = of_person(conn, tenant, person)
    check_no_overlap(person, new, theirs)
    if len(theirs) >= MAX_ABSENCES:
        message = f"a person has at most {MAX_ABSENCES} absences; remove one first"
        raise refusal(TooLarge, Fault("too_many_absences", message, {"most": MAX_ABSENCES}))
    _insert(conn, tenant, person, [new])
    edit = (person, None, _fields(new))
    changes.record(conn, tenant, author, ChangeType.ABSENCE, [edit])


def change(
    conn: Connection,
    tenant: str,
    author: Author,
    person: str,
    id: str,
    changed: Callable[[Absence], Absence],
) -> Absence:
    """Move the end of an absence. Raises `Conflict` if it then overlaps another of theirs."""
    directory.touch(conn, tenant)
    others = {one.id: one for one in of_person(conn, tenant, person)}
    if not (old := others.pop(id, None)):
        raise NotFound(f"{person} has no absence {id!r}", code="unknown_absence")
    check_no_overlap(person, new := changed(old), list(others.values()))
    this = absences.update().filter_by(tenant_id=tenant, person=person, id=id)
    conn.execute(this.values(ends_at=new.until, booked_by=new.booked_by))
    if new.until < old.until:
        _insert(conn, tenant, person, left_by_withdrawal(person, [old], author.actor))
    changes.record(conn, tenant, author, ChangeType.ABSENCE, [(person, _fields(old), _fields(new))])
    return new


def remove(
    conn: Connection, tenant: str, author: Author, person: str, which: Callable[[Absence], bool]
) -> int:
    """Remove some of a person's absences, and say how many."""
    directory.touch(conn, tenant)
    gone = list(filter(which, of_person(conn, tenant, person)))
    theirs = absences.delete().where(absences.c.tenant_id == tenant, absences.c.person == person)
    conn.execute(theirs.where(absences.c.id.in_(absence.id for absence in gone)))
    _insert(conn, tenant, person, left_by_withdrawal(person, gone, author.actor))
    edits = [(person, _fields(absence), None) for absence in gone]
    changes.record(conn, tenant, author, ChangeType.ABSENCE, edits)
    return len(gone)


def erase(conn: Connection, tenant: str, author: Author, person: str) -> None:
    """Remove all of a person's absences, withdrawn ones included."""
    remove(conn, tenant, author, person, lambda _: True)
    conn.execute(absences.delete().filter_by(tenant_id=tenant, person=person))


def _insert(conn: Connection, tenant: str, person: str, new: list[Absence]) -> None:
    for one in new:
        row = {name: getattr(one, name) for name in _SAME_NAMES}
        row |= {"starts_at": one.from_, "ends_at": one.until}
        conn.execute(insert(absences).values(tenant_id=tenant, person=person, **row))


def _fields(absence: Absence) -> Fields:
    """As the trail of changes holds it, which names who booked it already."""
    return absence.model_dump(mode="json", exclude={"booked_by"})
