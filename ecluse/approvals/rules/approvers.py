"""From a role or a relation to the people it names."""

from collections.abc import Sequence

from ecluse.approvals.directory.org import Org, Person
from ecluse.approvals.model.circuits import Approver, ApproverType
from ecluse.approvals.model.data import Data, kind_of, read_field
from ecluse.approvals.model.reasons import Reason, because
from ecluse.approvals.model.state import Instance
from ecluse.approvals.model.text import checked_id
from ecluse.errors import Invalid


def named_by(approver: Approver, subject: str, data: Data, org: Org) -> Sequence[Person]:
    """Everyone whom `approver` names in a request about `subject`, eligible or not."""
    if role := approver.held_role:
        return org.holders(role)
    given = read_id(data, approver.data_field) if approver.data_field else None
    if approver.approver_type is ApproverType.DIRECT_MANAGER:
        named = _manager(subject, approver.level or 1, org)
    elif approver.approver_type is ApproverType.DEPARTMENT_HEAD:
        named = _head(given or _department(subject, org), org)
    else:
        named = given or approver.user
    person = org.person(named) if named else None
    return [person] if person else []


def describe(approver: Approver, subject: str, data: Data) -> Reason:
    """Whom `approver` stands for in a request about `subject`."""
    if role := approver.held_role:
        return because("role", role=role)
    given = read_id(data, approver.data_field) if approver.data_field else None
    if approver.approver_type is ApproverType.DIRECT_MANAGER:
        level = approver.level or 1
        return because("higher_manager" if level > 1 else "manager", subject=subject, level=level)
    if approver.approver_type is ApproverType.SPECIFIC_USER:
        return because("user", user=given or approver.user)
    return (
        because("head_of", department=given) if given else because("head_of_own", subject=subject)
    )


def unknown_id(approval: Instance, org: Org) -> Reason | None:
    """The first field of the data that should name a person or a department, and does not."""
    for step in approval.steps:
        for approver in step.rule.named_in_data if step.applies else ():
            kind, field = "person" if approver.user_from else "department", approver.data_field
            find = org.person if approver.user_from else org.department
            if field and not find(read_id(approval.data, field)):
                return because("unknown_id", field=field, kind=kind)
    return None


def read_id(data: Data, path: str) -> str:
    value = read_field(data, path)
    if type(value) not in (str, int):
        raise Invalid(
            f"data.{path} is {kind_of(value)}, but must be the id of a person or a department",
            code="wrong_field_type",
            field=path,
        )
    return checked_id(str(value), f"data.{path}")


def _manager(subject: str, level: int, org: Org) -> str | None:
    chain = [subject]
    for _ in range(level):
        person = org.person(chain[-1])
        # An org chart that loops has nobody further up.
        if not person or not person.manager or person.manager in chain:
            return None
        chain.append(person.manager)
    return chain[-1]


def _department(subject: str, org: Org) -> str | None:
    person = org.person(subject)
    return person.department if person else None


def _head(department_id: str | None, org: Org) -> str | None:
    department = org.department(department_id) if department_id else None
    return department.head if department else None
