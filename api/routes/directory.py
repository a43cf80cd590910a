"""A tenant's people, departments, absences and calendar."""

from typing import Annotated, Any
from urllib.parse import quote, unquote

from fastapi import APIRouter, Depends, Query, Response
from starlette.routing import Match

from ecluse.api.auth import (
    Author,
    Caller,
    Ecluse,
    IdempotencyKey,
    OptionalActor,
    Tenant,
    guarded_router,
    require,
)
from ecluse.api.exact import exact
from ecluse.api.routes.circuits import WriteQuery
from ecluse.approvals.directory.absences import Absence, AbsenceEnd, AbsenceRequest
from ecluse.approvals.directory.calendar import Calendar
from ecluse.approvals.directory.org import (
    Department,
    DepartmentProfile,
    Person,
    Preferences,
    Profile,
)
from ecluse.approvals.model.filters import PeopleSearch
from ecluse.approvals.model.money import Rates
from ecluse.approvals.store.importing import Import, ImportReport
from ecluse.auth.keys import Scope
from ecluse.errors import Invalid, NotFound
from ecluse.operations.approvals.directory import AsyncTenantDirectory
from ecluse.values import Page, Paging


async def _directory(client: Ecluse, tenant: Tenant, author: Author) -> AsyncTenantDirectory:
    return client.directory(tenant, **author)


async def _own_or_admin(key: Caller, actor: OptionalActor, id: str) -> None:
    if actor != id:
        require(key, [Scope.APPROVALS_ADMIN])


def _router(*scopes: Scope, **options: Any) -> APIRouter:
    """Routes by the path as it was sent: once decoded, an id's `%2F` would end the id."""
    router = guarded_router(*scopes, **options)

    class Route(router.route_class):  # type: ignore[name-defined,misc]
        def matches(self, scope: Any) -> tuple[Match, Any]:
            segments = scope["raw_path"].decode("latin-1").split("/")
            path = "/".join(quote(unquote(segment), safe="") for segment in segments)
            match, found = super().matches({**scope, "path": path})
            if "id" in (params := found.get("path_params", {})):
                params["id"] = unquote(params["id"])
            return match, found

    router.route_class = Route
    return router


Directory = Annotated[AsyncTenantDirectory, Depends(_directory)]

router = _router(Scope.APPROVALS_ADMIN, prefix="/directory", tags=["directory"])
absences = _router(
    Scope.APPROVALS,
    Scope.APPROVALS_ADMIN,
    prefix="/directory/users/{id}",
    tags=["directory"],
    dependencies=[Depends(_own_or_admin)],
)


class ReadProfile(Profile):
    """What was read may be written back."""

    id: str | None = None


@router.put("/users/{id}")
async def put_user(directory: Directory, id: str, profile: ReadProfile) -> Person:
    if profile.id not in (None, id):
        raise Invalid(f"id: the path says {id!r}; leave it out of the body")
    return await directory.put_user(id, **profile.model_dump(exclude={"id"}, exclude_unset=True))


@router.patch("/users/{id}")
async def update_user(directory: Directory, id: str, changes: Profile) -> Person:
    return await directory.update_user(id, **changes.model_dump(exclude_unset=True))


@router.get("/users")
async def list_users(
    directory: Directory, search: Annotated[PeopleSearch, Query()]
) -> Page[Person]:
    return await directory.users(**dict(search))


@router.get("/users/{id}")
async def get_user(directory: Directory, id: str) -> Person:
    return await directory.user(id)


@router.post("/users/{id}/erase", status_code=204)
async def erase_user(directory: Directory, id: str, _: IdempotencyKey = None) -> None:
    """Remove their name, e-mail and comments, and deactivate them for good. Decisions stay."""
    await directory.erase_user(id)


@absences.post("/absences", status_code=201)
async def add_absence(
    directory: Directory, id: str, absence: AbsenceRequest, key: IdempotencyKey = None
) -> Absence:
    """People may manage their own absences."""
    return await directory.add_absence(id, **dict(absence), idempotency_key=key)


@absences.get("/absences")
async def list_absences(directory: Directory, id: str) -> Page[Absence]:
    """In order of time."""
    return Page(items=await directory.absences_of(id))


@absences.patch("/absences/{absence}")
async def change_absence(directory: Directory, id: str, absence: str, end: AbsenceEnd) -> Absence:
    """Shorten or lengthen an absence."""
    return await directory.change_absence(id, absence, until=end.until)


@absences.delete("/absences/{absence}", status_code=204)
async def remove_absence(directory: Directory, id: str, absence: str) -> None:
    await directory.remove_absence(id, absence)


@absences.put("/absence")
async def set_absence(directory: Directory, id: str, absence: AbsenceRequest) -> Absence:
    """Add an absence, in place of those that it overlaps."""
    return await directory.set_absence(id, **dict(absence))


@absences.get("/absence")
async def get_absence(directory: Directory, id: str) -> Absence | None:
    """The current absence, or else the next, or else the last."""
    return (await directory.absences()).get(id)


@absences.delete("/absence", status_code=204)
async def clear_absence(directory: Directory, id: str) -> None:
    """Remove the one that GET gives."""
    await directory.clear_absence(id)


@absences.put("/preferences")
async def set_preferences(directory: Directory, id: str, preferences: Preferences) -> Preferences:
    """People may set their own."""
    return await directory.set_preferences(id, **dict(preferences))


@absences.get("/preferences")
async def get_preferences(directory: Directory, id: str) -> Preferences:
    return await directory.preferences(id)


@router.put("/departments/{id}")
async def put_department(directory: Directory, id: str, profile: DepartmentProfile) -> Department:
    return await directory.put_department(id, **dict(profile))


@router.get("/departments")
async def list_departments(
    directory: Directory, paging: Annotated[Paging, Query()]
) -> Page[Department]:
    return await directory.departments(**dict(paging))


@router.get("/departments/{id}")
async def get_department(directory: Directory, id: str) -> Department:
    return await directory.department(id)


@router.put("/calendar")
async def set_calendar(directory: Directory, calendar: Calendar) -> Calendar:
    return await directory.set_calendar(**dict(calendar))


@router.get("/calendar")
async def get_calendar(directory: Directory) -> Calendar:
    return await directory.calendar()


@router.get("/calendars")
async def list_calendars(directory: Directory) -> dict[str, Calendar]:
    """The named calendars, by name."""
    return await directory.calendars()


@router.put("/calendars/{name}")
async def put_calendar(directory: Directory, name: str, calendar: Calendar) -> Calendar:
    """Add or replace a calendar that a person's `calendar` can name."""
    return await directory.put_calendar(name, **dict(calendar))


@router.get("/calendars/{name}")
async def get_named_calendar(directory: Directory, name: str) -> Calendar:
    return await directory.calendar(name)


@router.delete("/calendars/{name}", status_code=204)
async def remove_calendar(directory: Directory, name: str) -> None:
    """It is refused while an active person works by it."""
    await directory.remove_calendar(name)


@router.put("/rates", response_model=Rates)
async def set_rates(directory: Directory, rates: Rates) -> Response:
    """Replace the tenant's currency, and what one unit of each other is worth in it."""
    return exact(await directory.set_rates(rates.base, rates.rates))


@router.get("/rates", response_model=Rates)
async def get_rates(directory: Directory) -> Response:
    if (rates := await directory.rates()) is None:
        raise NotFound("this tenant has set no exchange rates", code="no_rates")
    return exact(rates)


@router.post("/import")
async def import_entries(
    directory: Directory, entries: Import, query: WriteQuery, key: IdempotencyKey = None
) -> ImportReport:
    """Add or update many people and departments, all or none."""
    return await directory.load(**dict(entries), dry_run=query.dry_run, idempotency_key=key)


@router.post("/refresh", status_code=204)
async def refresh(directory: Directory, _: IdempotencyKey = None) -> None:
    """Say that the app's own directory has changed, so that open steps follow at once."""
    await directory.refresh()
