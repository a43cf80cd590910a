"""SCIM's groups. Each gives its members the role that has its name."""

from dataclasses import dataclass, field
from typing import Any

from scim2_models import Context, InvalidPathException, InvalidValueException
from scim2_models.path import (
    CompareOperator,
    Comparison,
    FilterNode,
    LogicalExpr,
    LogicalOperator,
)

from ecluse.approvals.directory.org import ADMIN_ROLE, AUDITOR_ROLE
from ecluse.approvals.model.ids import new_id
from ecluse.approvals.model.text import checked_id
from ecluse.approvals.scim.endpoint import Endpoint, Operation, operations_in
from ecluse.approvals.scim.resources import Group
from ecluse.approvals.store import directory, provisioned
from ecluse.approvals.store.provisioned import Record
from ecluse.errors import Forbidden, TooLarge

MOST_MEMBERS = 50_000


@dataclass
class _Moves:
    """Who joins and who leaves a group. So that adding one member reads no other."""

    joining: set[str] = field(default_factory=set)
    leaving: set[str] = field(default_factory=set)
    others_leave: bool = False

    def take(self, op: str, ids: set[str] | None) -> None:
        """Follow one operation on the members. None stands for all of them."""
        if op == "replace" or ids is None:
            self.joining, self.others_leave = set(), True
        if op == "remove":
            self.joining -= ids or set()
            self.leaving |= ids or set()
        else:
            self.joining |= ids or set()


class Groups(Endpoint):
    """Gives and takes roles. A member who had the role before they joined keeps it for good."""

    kind, model, unique = "Group", Group, "displayName"

    def create(self, body: Any) -> Record:
        group = Group.model_validate(body, scim_ctx=Context.RESOURCE_CREATION_REQUEST)
        return self._put(new_id(), None, group, _Moves(_ids(group)))

    def replace(self, id: str, body: Any) -> Record:
        group = Group.model_validate(body, scim_ctx=Context.RESOURCE_REPLACEMENT_REQUEST)
        return self._put(id, self.find(id), group, _Moves(_ids(group), others_leave=True))

    def patch(self, id: str, body: Any) -> Record:
        old, moves = self.find(id), _Moves()
        others = [one for one in operations_in(body) if _take_members(one, moves)]
        return self._put(id, old, self._patched(old, others), moves)

    def delete(self, id: str) -> None:
        role = self.find(id).document[self.unique]
        self._move(id, role, role, _Moves(others_leave=True))
        provisioned.forget(self.conn, self.tenant, id)

    def remove_member(self, id: str, person: str) -> None:
        """Take a user out of a group, and so take back its role."""
        role = self.find(id).document[self.unique]
        self._move(id, role, role, _Moves(leaving={person}))

    def _put(self, id: str, old: Record | None, group: Group, moves: _Moves) -> Record:
        role = checked_id(self._check_unique(group.display_name, old), self.unique)
        self._move(id, old.document[self.unique] if old else role, role, moves)
        return self._save(id, old, group, {})

    def _move(self, id: str, old_role: str, role: str, moves: _Moves) -> None:
        conn, tenant, is_renamed = self.conn, self.tenant, old_role != role
        named = None if moves.others_leave or is_renamed else moves.joining | moves.leaving
        members = provisioned.members(conn, tenant, id, named)
        leaving = members.keys() & (members if moves.others_leave else moves.leaving)
        leaving -= moves.joining
        joining = moves.joining - members.keys()
        size = len(joining) - len(leaving)
        if size > 0 and size + provisioned.count_members(conn, tenant, id) > MOST_MEMBERS:
            raise TooLarge(f"a group has at most {MOST_MEMBERS:,} members")
        holding = self._users(joining) | (members.keys() - leaving if is_renamed else set())
        if holding and role in (ADMIN_ROLE, AUDITOR_ROLE) and not self.may_appoint:
            raise Forbidden(
                f"a group gives the role {role} only through a key that also has the scope "
                "approvals:admin; give the role in the directory instead",
                code="missing_scope",
            )
        changes, gave_role = [], {}
        for person in directory.people_among(conn, tenant, holding | leaving):
            taken_back = old_role if members.get(person.id) else None
            roles = [one for one in person.roles if one != taken_back]
            if person.id in holding:
                gave_role[person.id] = role not in roles
                roles += [role] if gave_role[person.id] else []
            changes.append((person, {"roles": roles}))
        provisioned.change_members(conn, tenant, id, gave_role, leaving)
        self._change_people(changes)

    def _users(self, ids: set[str]) -> set[str]:
        """Return those of these ids that are users'. Only a leaver's may be another.

        A provider goes on listing someone who was erased here, which must not block their groups.
        """
        users = provisioned.users_among(self.conn, self.tenant, ids)
        others = directory.people_among(self.conn, self.tenant, ids - users)
        if unknown := ids - users - {one.id for one in others if not one.active}:
            raise InvalidValueException(
                detail=f"members: no user has the id {min(unknown)!r}; create the user first"
            )
        return users


def _take_members(operation: Operation, moves: _Moves) -> bool:
    """Move what an operation does to members into `moves`. Say whether it does anything else."""
    path, value = operation.path, operation.value
    if not path:
        if isinstance(value, dict):
            for name in [one for one in value if one.lower().rpartition(":")[2] == "members"]:
                moves.take(operation.op, _listed(value.pop(name)))
        return value != {}
    if not path.parts or path.parts[0].lower() != "members":
        return True
    if path.value_filter and operation.op == "remove":
        moves.take(operation.op, _selected(path.value_filter))
    elif path.value_filter or path.parts[1:]:
        raise InvalidPathException(detail="a member can only be added to `members`, or removed")
    else:
        moves.take(operation.op, None if value is None else _listed(value))
    return False


def _listed(value: Any) -> set[str]:
    return _ids(Group.model_validate({"members": [value] if isinstance(value, dict) else value}))


def _ids(group: Group) -> set[str]:
    return {checked_id(one.value, "members.value") for one in group.members or ()}


def _selected(node: FilterNode) -> set[str]:
    match node:
        case LogicalExpr(op=LogicalOperator.or_):
            return {id for term in node.terms for id in _selected(term)}
        case Comparison(op=CompareOperator.eq) if node.attr_path.attr.lower() == "value":
            return {checked_id(node.value, "members.value")}
    raise InvalidPathException(detail='select members by their ids, as in members[value eq "ana"]')
