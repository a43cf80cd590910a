"""One tenant's people, departments, absences and calendar."""

from collections.abc import Iterable, Mapping
from datetime import date, datetime
from typing import Any

from sqlalchemy import Connection

from ecluse.approvals.directory.calendar import Calendar
from ecluse.approvals.directory.org import Absence, AbsenceRequest, Department, Person
from ecluse.approvals.model.text import checked_id
from ecluse.approvals.rules.permissions import active_person
from ecluse.approvals.store import directory, maintaining
from ecluse.approvals.store.directory import Entry
from ecluse.approvals.store.maintaining import Import, ImportReport
from ecluse.db.idempotency import once
from ecluse.errors import Conflict, Invalid, NotFound, checked
from ecluse.operations.approvals.tenant import TenantOperations
from ecluse.operations.blocking import Blocking, blocking
from ecluse.values import Page, Paging


class AsyncDirectory(TenantOperations):
    """Open steps follow every change within moments."""

    async def put_user(self, /, id: str, **profile: Any) -> Person:
        """Add or replace: `name`, `email`, `manager`, `department`, `roles`, `active`."""
        return await self._put(checked(Person, {**profile, "id": id}), keep_rest=False)

    async def update_user(self, /, id: str, **changes: Any) -> Person:
        """Change the given fields alone."""
        return await self._put(checked(Person, {**changes, "id": id}), keep_rest=True)

    async def put_department(
        self, id: str, *, head: str | None, name: str | None = None
    ) -> Department:
        department = checked(Department, {"id": id, "head": head, "name": name})
        return await self._put(department, keep_rest=False)

    async def load(
        self,
        users: Iterable[Person | Mapping[str, Any]] = (),
        departments: Iterable[Department | Mapping[str, Any]] = (),
        *,
        dry_run: bool = False,
        idempotency_key: str | None = None,
    ) -> ImportReport:
        """Add or update many, all or none. A field that an entry leaves out keeps its value."""
        given = checked(Import, {"users": list(users), "departments": list(departments)})
        self._require_built_in()
        if dry_run:
            return await self._backend.read(maintaining.import_entries, self.tenant, given, True)

        def work(conn: Connection) -> dict[str, Any]:
            def load() -> dict[str, Any]:
                return maintaining.import_entries(conn, self.tenant, given, False).model_dump()

            return once(conn, self._scope("import"), idempotency_key, given, load)

        return ImportReport.model_validate(await self._backend.write(work))

    async def user(self, id: str) -> Person:
        """From the app's own directory, if it has one."""
        id, lookups = checked_id(id, "id"), self._lookups()
        person = await lookups.run(
            lambda: self._backend.read(lambda conn: lookups.org(conn, self.tenant)[0].person(id))
        )
        return _found(person, "person", id)

    async def department(self, id: str) -> Department:
        found = await self._backend.read(
            directory.find, Department, self.tenant, checked_id(id, "id")
        )
        return _found(found, "department", id)

    async def users(self, *, limit: int = 100, after: str | None = None) -> Page[Person]:
        paging = checked(Paging, {"limit": limit, "after": after})
        return await self._backend.read(directory.page, Person, self.tenant, paging)

    async def departments(self, *, limit: int = 100, after: str | None = None) -> Page[Department]:
        paging = checked(Paging, {"limit": limit, "after": after})
        return await self._backend.read(directory.page, Department, self.tenant, paging)

    async def erase_user(self, id: str) -> None:
        """Remove their name, e-mail and comments, and make them inactive. Decisions stay."""
        if self._directory is None:  # A team's own directory may have forgotten them already.
            await self.user(id)
        await self._backend.write(maintaining.erase, self.tenant, checked_id(id, "id"))

    async def set_absence(
        self,
        id: str,
        *,
        from_: datetime | date,
        until: datetime | date,
        stand_in: str | None = None,
    ) -> Absence:
        """Replaces their last one. Dates are whole days of the calendar, `until` included."""
        request = checked(AbsenceRequest, {"from": from_, "until": until, "stand_in": stand_in})
        if stand_in == (await self.user(id)).id:
            raise Invalid(f"{id} cannot be their own stand_in; name someone else, or nobody")
        lookups = self._lookups()

        def work(conn: Connection) -> Absence:
            org, _ = lookups.org(conn, self.tenant)
            if stand_in:
                active_person(stand_in, org, "stand_in", Invalid)
            absence = request.within(org.calendar)
            directory.set_absence(conn, self.tenant, id, absence)
            return absence

        return await lookups.run(lambda: self._backend.write(work))

    async def clear_absence(self, id: str) -> None:
        await self._backend.write(directory.set_absence, self.tenant, checked_id(id, "id"), None)

    async def absences(self) -> dict[str, Absence]:
        """By person. Those that ended stay for 30 days."""
        return await self._backend.read(directory.all_absences, self.tenant)

    async def set_calendar(self, /, **fields: Any) -> Calendar:
        """`time_zone`, `working_days`, `holidays`, `country`. Deadlines already set stay."""
        calendar = checked(Calendar, fields)
        await self._backend.write(directory.set_calendar, self.tenant, calendar)
        return calendar

    async def calendar(self) -> Calendar:
        return await self._backend.read(directory.calendar, self.tenant)

    async def refresh(self) -> None:
        """Say that the app's own directory has changed, so that open steps follow at once."""
        await self._backend.write(directory.touch, self.tenant)

    async def _put(self, entry: Entry, keep_rest: bool) -> Entry:
        self._require_built_in()

        def work(conn: Connection) -> Entry:
            directory.touch(conn, self.tenant)
            new = entry
            if keep_rest:
                old = directory.find(conn, type(entry), self.tenant, entry.id)
                new = maintaining.merge(_found(old, "person", entry.id), entry)
            directory.put(conn, self.tenant, [new])
            return new

        return await self._backend.write(work)

    def _require_built_in(self) -> None:
        if self._directory is not None:
            raise Conflict(
                "people come from the app's own directory; change them there",
                code="external_directory",
            )


def _found(entry: Entry | None, kind: str, id: str) -> Entry:
    if entry is None:
        raise NotFound(f"no {kind} has the id {id!r}", code=f"unknown_{kind}")
    return entry


class Directory(Blocking[AsyncDirectory]):
    put_user = blocking(AsyncDirectory.put_user)
    update_user = blocking(AsyncDirectory.update_user)
    put_department = blocking(AsyncDirectory.put_department)
    load = blocking(AsyncDirectory.load)
    user = blocking(AsyncDirectory.user)
    department = blocking(AsyncDirectory.department)
    users = blocking(AsyncDirectory.users)
    departments = blocking(AsyncDirectory.departments)
    erase_user = blocking(AsyncDirectory.erase_user)
    set_absence = blocking(AsyncDirectory.set_absence)
    clear_absence = blocking(AsyncDirectory.clear_absence)
    absences = blocking(AsyncDirectory.absences)
    set_calendar = blocking(AsyncDirectory.set_calendar)
    calendar = blocking(AsyncDirectory.calendar)
    refresh = blocking(AsyncDirectory.refresh)
