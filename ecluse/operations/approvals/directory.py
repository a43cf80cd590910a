"""One tenant's people, departments, absences and calendar."""

from collections.abc import Iterable, Mapping
from functools import partial
from typing import Any

from sqlalchemy import Connection

from ecluse.approvals import erasing
from ecluse.approvals.directory.org import Department, Person, Preferences, calendar_of
from ecluse.approvals.model.filters import PeopleSearch
from ecluse.approvals.model.text import NewAddress, checked_id
from ecluse.approvals.rules.permissions import check_own_profile
from ecluse.approvals.store import (
    calendars,
    digests,
    directory,
    finding_people,
    importing,
)
from ecluse.approvals.store.directory import Entry
from ecluse.approvals.store.importing import Import, ImportReport
from ecluse.approvals.store.tenants import Operation
from ecluse.db.idempotency import once
from ecluse.errors import Conflict, NotFound, checked
from ecluse.operations.approvals.absences import Absences
from ecluse.operations.approvals.calendars import Calendars
from ecluse.operations.approvals.rates import ExchangeRates
from ecluse.operations.blocking import Blocking, blocking
from ecluse.values import Page, Paging


class AsyncTenantDirectory(Absences, Calendars, ExchangeRates):
    """A tenant's people, departments, absences and calendars. Open steps follow each change.

    If the app has its own directory, changing people or departments here raises `Conflict`.
    """

    async def put_user(self, /, id: str, **profile: Any) -> Person:
        """Add or replace a person, and return them.

        It takes `name`, `email`, `manager`, `department`, `roles`, `active`, `attributes`,
        `language` and `calendar`. Someone who has left stays inactive, unless `active=True`. Raises
        `Invalid` for a wrong field, `Conflict` if they were erased, and `Forbidden` if the actor
        would change their own roles, attributes, manager or department.
        """
        return await self._put_person(checked(Person, {**profile, "id": id}), keep_rest=False)

    async def update_user(self, /, id: str, **changes: Any) -> Person:
        """Change only the given fields of a person, and return them.

        The fields and errors are those of `put_user`, and `NotFound` for an unknown person.
        """
        return await self._put_person(checked(Person, {**changes, "id": id}), keep_rest=True)

    async def put_department(
        self, id: str, *, head: str | None, name: str | None = None
    ) -> Department:
        """Add or replace a department, and return it. `head` is a person's id."""
        department = checked(Department, {"id": id, "head": head, "name": name})
        self._require_built_in()

        def work(conn: Connection) -> None:
            self._begin(conn)
            old = directory.find(conn, Department, self.tenant, department.id)
            directory.check_version(self._based_on, old, department)
            directory.put(conn, self.tenant, self._author, [(old, department)])

        await self._change(work)
        return department

    async def load(
        self,
        users: Iterable[Person | Mapping[str, Any]] = (),
        departments: Iterable[Department | Mapping[str, Any]] = (),
        *,
        deactivate_missing: bool = False,
        dry_run: bool = False,
        idempotency_key: str | None = None,
    ) -> ImportReport:
        """Add or update many people and departments, all or none, and report what changed.

        A field or an attribute that an entry leaves out keeps its value, and None removes it. The
        report warns of what could hold requests up, and names the active people who are not listed,
        whom `deactivate_missing` makes inactive. A `dry_run` only reports, with the `changes` of
        authority. Raises `Invalid`, naming the wrong entry.
        """
        entries = {"users": list(users), "departments": list(departments)}
        given = checked(Import, {**entries, "deactivate_missing": deactivate_missing})
        self._require_built_in()
        apply = partial(
            importing.import_entries, tenant=self.tenant, author=self._author, given=given
        )
        if dry_run:
            return await self._backend.read(apply, dry_run=True)

        def work(conn: Connection) -> dict[str, Any]:
            def load() -> dict[str, Any]:
                return apply(conn, dry_run=False, based_on=self._based_on).model_dump()

            return once(conn, Operation.IMPORT.scope(self.tenant), idempotency_key, given, load)

        return ImportReport.model_validate(await self._change(work))

    async def user(self, id: str) -> Person:
        """Return a person, from the app's own directory if it has one, or raise `NotFound`."""
        return await self._person(id)

    async def department(self, id: str) -> Department:
        """Return a department of the built-in directory, or raise `NotFound`."""
        found = await self._backend.read(
            directory.find, Department, self.tenant, checked_id(id, "id")
        )
        return _found(found, "department", id)

    async def users(
        self,
        *,
        q: str | None = None,
        role: str | None = None,
        limit: int = 100,
        after: str | None = None,
    ) -> Page[Person]:
        """A page of the built-in directory's people, in the order of their ids.

        Each word of `q` must begin a word of their name, e-mail or id. With `role`, they hold it.
        """
        search = checked(PeopleSearch, {"q": q, "role": role, "limit": limit, "after": after})
        return await self._backend.read(finding_people.people_named, self.tenant, search)

    async def departments(self, *, limit: int = 100, after: str | None = None) -> Page[Department]:
        """A page of the built-in directory's departments, in the order of their ids."""
        paging = checked(Paging, {"limit": limit, "after": after})
        return await self._backend.read(directory.page, Department, self.tenant, paging)

    async def erase_user(self, id: str) -> None:
        """Remove a person's name, e-mail, attributes, absences and comments for good.

        They stay inactive, and their decisions are kept. Raises `NotFound` if the built-in
        directory is in use and lacks them.
        """
        if self._directory is None:  # A team's own directory may have forgotten them already.
            await self.user(id)
        id = checked_id(id, "id")
        await self._change(erasing.erase_person, self.tenant, self._author, id)

    async def preferences(self, id: str) -> Preferences:
        """What a person has chosen for themselves. Raises `NotFound` for an unknown person."""
        id = (await self._person(id)).id
        return Preferences(
            daily_digest=id in await self._backend.read(digests.next_of, self.tenant, [id])
        )

    async def set_preferences(self, id: str, *, daily_digest: bool) -> Preferences:
        """Choose between a mail for each request to decide, and one each working morning.

        Returns the person's preferences. Raises `NotFound` for an unknown person.
        """
        chosen = checked(Preferences, {"daily_digest": daily_digest})
        id = (await self._person(id)).id
        morning = await self._with_org(lambda _, org, now: calendar_of(id, org).next_morning(now))
        first_at = morning if chosen.daily_digest else None
        await self.check_may_change(id)
        await self._backend.write(digests.choose, self.tenant, id, first_at)
        return chosen

    async def refresh(self) -> None:
        """Say that the app's own directory has changed, so that open steps follow at once."""
        await self._change(directory.touch, self.tenant)

    def _begin(self, conn: Connection) -> None:
        """Take the tenant's turn to change its directory, and then make a form's own check."""
        directory.touch(conn, self.tenant)
        if self._check:
            self._check(conn)

    async def _put_person(self, given: Person, keep_rest: bool) -> Person:
        self._require_built_in()

        def work(conn: Connection) -> Person:
            self._begin(conn)
            old, new = directory.find(conn, Person, self.tenant, given.id), given
            if keep_rest:
                new = importing.merge(_found(old, "person", given.id), given)
            elif old and "active" not in given.model_fields_set:
                new = given.model_copy(update={"active": old.active})
            if directory.erased(conn, self.tenant, new.id) and dict(new) != dict(new.as_erased()):
                raise Conflict(
                    f"{new.id!r} was erased, so stays inactive with no name or e-mail; "
                    "give someone who comes back a new id",
                    code="erased_person",
                )
            directory.check_version(self._based_on, old, new)
            check_own_profile(self._author.actor, old, new)
            if new.email not in (None, old and old.email):
                checked(NewAddress, {"email": new.email})
            calendars.check_known(conn, self.tenant, [new])
            directory.put(conn, self.tenant, self._author, [(old, new)])
            return new

        return await self._change(work)


def _found(entry: Entry | None, kind: str, id: str) -> Entry:
    if entry is None:
        raise NotFound(f"no {kind} has the id {id!r}", code=f"unknown_{kind}")
    return entry


class TenantDirectory(Blocking[AsyncTenantDirectory]):
    """A tenant's directory, for blocking code: see `AsyncTenantDirectory`."""

    put_user = blocking(AsyncTenantDirectory.put_user)
    update_user = blocking(AsyncTenantDirectory.update_user)
    put_department = blocking(AsyncTenantDirectory.put_department)
    load = blocking(AsyncTenantDirectory.load)
    user = blocking(AsyncTenantDirectory.user)
    department = blocking(AsyncTenantDirectory.department)
    users = blocking(AsyncTenantDirectory.users)
    departments = blocking(AsyncTenantDirectory.departments)
    erase_user = blocking(AsyncTenantDirectory.erase_user)
    add_absence = blocking(AsyncTenantDirectory.add_absence)
    absences_of = blocking(AsyncTenantDirectory.absences_of)
    change_absence = blocking(AsyncTenantDirectory.change_absence)
    remove_absence = blocking(AsyncTenantDirectory.remove_absence)
    set_absence = blocking(AsyncTenantDirectory.set_absence)
    clear_absence = blocking(AsyncTenantDirectory.clear_absence)
    absences = blocking(AsyncTenantDirectory.absences)
    set_calendar = blocking(AsyncTenantDirectory.set_calendar)
    calendar = blocking(AsyncTenantDirectory.calendar)
    put_calendar = blocking(AsyncTenantDirectory.put_calendar)
    calendars = blocking(AsyncTenantDirectory.calendars)
    calendar_of = blocking(AsyncTenantDirectory.calendar_of)
    remove_calendar = blocking(AsyncTenantDirectory.remove_calendar)
    set_rates = blocking(AsyncTenantDirectory.set_rates)
    rates = blocking(AsyncTenantDirectory.rates)
    preferences = blocking(AsyncTenantDirectory.preferences)
    set_preferences = blocking(AsyncTenantDirectory.set_preferences)
    refresh = blocking(AsyncTenantDirectory.refresh)
