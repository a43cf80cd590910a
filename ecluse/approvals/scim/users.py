"""SCIM's users, each of whom is a person of the directory."""

import re
from collections.abc import Sequence
from typing import Any

from scim2_models import Context, InvalidValueException, UniquenessException

from ecluse.approvals.directory.org import Department, Person
from ecluse.approvals.model.text import checked_id, is_address
from ecluse.approvals.scim.endpoint import Endpoint, Operation, operations_in
from ecluse.approvals.scim.filters import checked_text
from ecluse.approvals.scim.groups import Groups
from ecluse.approvals.scim.resources import Employee, EnterpriseUser, Manager, Name, as_manager
from ecluse.approvals.store import directory, finding_people, provisioned
from ecluse.approvals.store.provisioned import Record
from ecluse.errors import checked

TEAM_AT_ONCE = 100
# What a manager may be named by, besides their id.
_ALIASES = ("employeeNumber", "userName", "externalId")
_WITHOUT_URN = re.compile(r"(?i)manager(\.value)?|department|employeeNumber")


class Users(Endpoint):
    """Keeps people as their provider has them. A field changes only when the provider's does."""

    kind, model, unique = "User", Employee, "userName"

    def create(self, body: Any) -> Record:
        user = Employee.model_validate(body, scim_ctx=Context.RESOURCE_CREATION_REQUEST)
        user_name = self._check_unique(user.user_name, None)
        number = (_job(user).employee_number or "").strip()
        id = checked_id(number or user_name, "employeeNumber" if number else "userName")
        person = self._match(user, id)
        return self._put_with_team(person.id if person else id, None, user)

    def replace(self, id: str, body: Any) -> Record:
        user = Employee.model_validate(body, scim_ctx=Context.RESOURCE_REPLACEMENT_REQUEST)
        return self._put_with_team(id, self.find(id), user)

    def patch(self, id: str, body: Any) -> Record:
        old = self.find(id)
        user = self._patched(old, _standard(operations_in(body), old))
        return self._put_with_team(id, old, user)

    def delete(self, id: str) -> None:
        self.find(id)
        groups = Groups(self.conn, self.tenant, self.author, warnings=self.warnings)
        for group in provisioned.groups_of(self.conn, self.tenant, id):
            groups.remove_member(group, id)
        self._change_people([(self._person(id), {"active": False})])
        provisioned.forget(self.conn, self.tenant, id)

    def find_managers(self, ids: Sequence[str]) -> None:
        """Look up again the managers of the first few of these users. The rest are `unfinished`."""
        for id in ids[:TEAM_AT_ONCE]:
            if old := provisioned.find(self.conn, self.tenant, id):
                self._put(id, old, Employee.model_validate(old.document))
        self.unfinished = list(ids[TEAM_AT_ONCE:])

    def _match(self, user: Employee, id: str) -> Person | None:
        """Return whom a new user is in the directory, or None if they are to be added as `id`."""
        address = checked_text("emails", _address(user) or user.user_name)
        owners = [one for _, one in directory.with_email(self.conn, self.tenant, address)]
        free = [one for one in owners if not provisioned.find(self.conn, self.tenant, one.id)]
        # A leaver's address may have gone to a newcomer, who must not get their requests.
        likely = (
            [one for one in free if one.id == id]
            or [one for one in free if one.active]
            or [one for one in free if user.active is False]
        )
        if len(likely) > 1:
            raise UniquenessException(
                detail=f"{likely[0].id!r} and {likely[1].id!r} both have the address {address!r} "
                "in the directory; leave it to one of them"
            )
        if likely:
            return likely[0]
        holder = self._person(id)
        if directory.erased(self.conn, self.tenant, id):
            problem = "was erased; give someone who comes back a new employeeNumber"
        elif provisioned.find(self.conn, self.tenant, id):
            problem = "is another user's id; give this one their own employeeNumber"
        elif holder and holder.email:
            problem = (
                "is the id of someone with another e-mail address; if they are this user, "
                "correct their address in the directory"
            )
        else:
            return holder
        raise UniquenessException(detail=f"{id!r} {problem}")

    def _put(self, id: str, old: Record | None, user: Employee) -> Record:
        self._check_unique(user.user_name, old)
        person, before = self._person(id), old.given if old else {}
        if (job := _job(user)).manager:
            job.manager.value = self._manager_id(job)
        given = self._profile(user, old)
        fields = {
            name: value
            for name, value in given.items()
            # A field that is cleared there is cleared here only if it is still the provider's.
            if value != before.get(name)
            and (value is not None or getattr(person, name, None) == before[name])
        }
        if user.active is False or (user.active and not before.get("active")):
            fields["active"] = user.active
        record = self._save(id, old, user, given | {"active": user.active})
        self._change_people([(person, {"id": id, **fields})])
        return record

    def _profile(self, user: Employee, old: Record | None) -> dict[str, Any]:
        """Return a user's fields in the directory's terms. Only what has changed is looked up."""
        job, name, address = _job(user), user.name or Name(), _address(user)
        was = _job(Employee.model_validate(old.document)) if old else None
        before = old.given if old else {}
        if address and address != before.get("email") and not is_address(address):
            if user.active is not False:  # A slip must not keep a leaver in.
                raise InvalidValueException(detail=f"emails: {address!r:.320} is not an address")
            address = before.get("email")
        whole_name = " ".join(filter(None, (name.given_name, name.family_name)))
        language = re.split("[-_,;]", (user.preferred_language or user.locale or "").lower())[0]
        is_moved = not was or was.department != job.department
        return {
            "name": user.display_name or name.formatted or whole_name or None,
            "email": address,
            "language": language if language in ("en", "fr") else None,
            "department": self._department_id(job) if is_moved else before["department"],
            "manager": _manager(job),
        }

    def _department_id(self, job: EnterpriseUser) -> str | None:
        """Return the department that has this id or name. One that is new is added."""
        if not (named := (job.department or "").strip()):
            return None
        if directory.find(self.conn, Department, self.tenant, checked_id(named, "department")):
            return named
        alike = [
            one.id
            for one in directory.everyone(self.conn, Department, self.tenant).values()
            if named.casefold() in (one.id.casefold(), (one.name or "").casefold())
        ]
        if len(alike) == 1:
            return alike[0]
        directory.touch(self.conn, self.tenant)
        new = checked(Department, {"id": named, "name": named})
        directory.put(self.conn, self.tenant, self.author, [(None, new)])
        return named

    def _manager_id(self, job: EnterpriseUser) -> str | None:
        """Return the one person who is known by what was sent, or else that, as an id to come."""
        if not (named := _manager(job)) or self._person(checked_id(named, "manager")):
            return named
        found = {id for alias in _ALIASES for id in self._having(alias, named)}
        found = provisioned.users_among(self.conn, self.tenant, found) if found else found
        found |= {one.id for _, one in finding_people.with_email(self.conn, self.tenant, named)}
        return found.pop() if len(found) == 1 else named

    def _put_with_team(self, id: str, old: Record | None, user: Employee) -> Record:
        """Save a user, and give them as manager to those who named them by an alias.

        An update does so too, and thus completes a request that was cut short.
        """
        record = self._put(id, old, user)
        aliases = {_job(user).employee_number, user.user_name, user.external_id, _address(user)}
        team = {
            member
            for alias in filter(None, aliases - {id})
            for member in self._having("manager.value", alias)
        }
        # Only the actor's own change can be refused, and that must come before anything is stored.
        self.find_managers(sorted(team, key=lambda member: member != self.author.actor))
        return record

    def _person(self, id: str) -> Person | None:
        return directory.find(self.conn, Person, self.tenant, id)


def _job(user: Employee) -> EnterpriseUser:
    return user[EnterpriseUser] or EnterpriseUser()


def _manager(job: EnterpriseUser) -> str | None:
    return (job.manager or Manager()).value or None


def _address(user: Employee) -> str | None:
    """Return the primary address, or else the one for work, or else the first."""
    emails = [one for one in user.emails or () if one.value]
    emails.sort(key=lambda one: (not one.primary, (one.type or "").lower() != "work"))
    return emails[0].value if emails else None


def _standard(operations: list[Operation], old: Record) -> list[Operation]:
    """Rewrite what Entra ID sends: an extension's path with no URN, a manager removed by value."""
    kept, manager = [], old.document.get(EnterpriseUser.__schema__, {}).get("manager")
    for one in operations:
        sent = one.model_dump(exclude_unset=True)
        if _WITHOUT_URN.fullmatch(sent.get("path", "")):
            sent["path"] = f"{EnterpriseUser.__schema__}:{one.path}"
        if sent.get("path", "").lower().endswith(":manager"):
            named = EnterpriseUser(manager=as_manager(one.value)).model_dump().get("manager")
            if one.op is not one.Op.remove:
                manager = named
            elif named not in (None, manager):
                continue
            else:
                sent.pop("value", None)
        kept.append(Operation.model_validate(sent))
    return kept
