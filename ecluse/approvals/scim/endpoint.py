"""What SCIM's users and groups have in common: how they are read, patched and saved."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, ClassVar

from scim2_models import (
    Context,
    InvalidSyntaxException,
    InvalidValueException,
    PatchOp,
    PatchOperation,
    Resource,
    UniquenessException,
)
from sqlalchemy import Connection

from ecluse.approvals.directory.org import Person
from ecluse.approvals.model.changes import Author
from ecluse.approvals.rules.permissions import check_own_profile
from ecluse.approvals.scim.filters import comparable, values_of
from ecluse.approvals.store import calendars, directory, provisioned
from ecluse.approvals.store.provisioned import Record
from ecluse.approvals.store.surroundings import Edits, warnings_about_edits
from ecluse.db.dialect import clock
from ecluse.errors import Fault, NotFound, TooLarge, checked

MOST_OPERATIONS = 10_000
# Those that name no member cost far more, since each copies its resource.
MOST_OTHER_OPERATIONS = 100

Operation = PatchOperation[Any]


@dataclass
class Endpoint(ABC):
    """Changes one kind of resource, in a transaction that has taken the tenant's turn.

    It gathers the `warnings` about what its changes to the directory could hold up.
    """

    kind: ClassVar[str]
    model: ClassVar[type[Resource[Any]]]
    unique: ClassVar[str]  # the attribute that no two of them share

    conn: Connection
    tenant: str
    author: Author
    # Whether the caller may make administrators and auditors.
    may_appoint: bool = False
    warnings: list[Fault] = field(default_factory=list)
    # The users whom the change has yet to reach, since one transaction takes only so many.
    unfinished: list[str] = field(default_factory=list)

    @abstractmethod
    def create(self, body: Any) -> Record:
        """Add a resource, from the body of a POST."""

    @abstractmethod
    def replace(self, id: str, body: Any) -> Record:
        """Replace a resource, from the body of a PUT."""

    @abstractmethod
    def patch(self, id: str, body: Any) -> Record:
        """Make all the operations of a PATCH, or none."""

    @abstractmethod
    def delete(self, id: str) -> None:
        """Forget a resource, and take back what it gave."""

    def find(self, id: str) -> Record:
        """Return a resource as it was last sent, or raise `NotFound`."""
        record = provisioned.find(self.conn, self.tenant, id)
        if record is None or record.kind != self.kind:
            raise NotFound(f"no {self.kind.lower()} has the id {id!r:.200}")
        return record

    def _patched(self, old: Record, operations: Sequence[Operation]) -> Any:
        if len(operations) > MOST_OTHER_OPERATIONS:
            raise TooLarge(
                f"a PATCH has at most {MOST_OTHER_OPERATIONS} operations that name no member; "
                "send fewer at a time"
            )
        resource = self.model.model_validate(old.document)
        if operations:
            sent = [one.model_dump(exclude_unset=True) for one in operations]
            message = {"schemas": [PatchOp.__schema__], "Operations": sent}
            patch: Any = PatchOp.__class_getitem__(self.model)
            patch.model_validate(message, scim_ctx=Context.RESOURCE_PATCH_REQUEST).patch(resource)
        return resource

    def _having(self, attribute: str, value: str) -> list[str]:
        return provisioned.having(self.conn, self.tenant, attribute, comparable(attribute, value))

    def _check_unique(self, value: str | None, old: Record | None) -> str:
        """Return the value of the `unique` attribute, unless it is blank or another has it."""
        if not (value and value.strip()):
            raise InvalidValueException(detail=f"{self.unique} cannot be blank")
        if not old or old.document[self.unique] != value:
            for id in self._having(self.unique, value):
                other = provisioned.find(self.conn, self.tenant, id)
                if other and other.kind == self.kind and other != old:
                    raise UniquenessException(
                        detail=f"the {self.kind.lower()} {id!r} has the {self.unique} {value!r}"
                    )
        return value

    def _save(
        self, id: str, old: Record | None, resource: Resource[Any], given: Mapping[str, Any]
    ) -> Record:
        now = clock(self.conn).isoformat()
        meta = {"created": old.document["meta"]["created"] if old else now, "lastModified": now}
        document = resource.model_dump(exclude={"meta", "members"}) | {"id": id, "meta": meta}
        record = Record(id, self.kind, document, dict(given))
        provisioned.save(self.conn, self.tenant, record, list(values_of(document)))
        return record

    def _change_people(self, changes: Sequence[tuple[Person | None, Mapping[str, Any]]]) -> None:
        """Set some fields of each person, or add one, by the rules of any change of a profile."""
        edits: Edits = [
            (old, new)
            for old, fields in changes
            if dict(new := checked(Person, {**dict(old or ()), **fields})) != dict(old or ())
        ]
        if edits:
            for old, new in edits:
                check_own_profile(self.author.actor, old, new)
            calendars.check_known(self.conn, self.tenant, [new for _, new in edits])
            directory.touch(self.conn, self.tenant)
            self.warnings += warnings_about_edits(self.conn, self.tenant, self.author.actor, edits)
            directory.put(self.conn, self.tenant, self.author, edits)


def operations_in(body: Any) -> list[Operation]:
    """Return the operations of a PATCH's body, with their paths yet to be resolved."""
    entries = body.items() if isinstance(body, dict) else ()
    sent = next((value for name, value in entries if name.lower() == "operations"), None)
    if not (sent and isinstance(sent, list)):
        raise InvalidSyntaxException(detail="a PATCH needs a list of one or more Operations")
    if len(sent) > MOST_OPERATIONS:
        raise TooLarge(f"a PATCH has at most {MOST_OPERATIONS:,} operations; send fewer at a time")
    context = Context.RESOURCE_PATCH_REQUEST
    return [PatchOperation.model_validate(one, scim_ctx=context) for one in sent]
