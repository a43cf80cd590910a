"""From a role or a relation to the people it names."""

from collections.abc import Iterator, Sequence
from decimal import Decimal
from itertools import islice

from ecluse.approvals.directory.org import Org, Person
from ecluse.approvals.model.data import Data, exact, field_or_none, kind_of, read_field
from ecluse.approvals.model.fields import lists_lacking, places
from ecluse.approvals.model.forms import FieldType, fields_by_path
from ecluse.approvals.model.reasons import Reason, because
from ecluse.approvals.model.state import Instance
from ecluse.approvals.model.steps import Approver, ApproverType, Limit, Step
from ecluse.approvals.model.text import checked_id
from ecluse.errors import Fault, Invalid, refusal

MAX_OWNERS = 50


def named_by(approver: Approver, subject: str | None, data: Data, org: Org) -> Sequence[Person]:
    """Everyone whom `approver` names in a request about `subject`, eligible or not."""
    if role := approver.held_role:
        return org.holders(role)
    given = read_id(data, approver.data_field) if approver.data_field else None
    if approver.approver_type is ApproverType.DIRECT_MANAGER:
        level = approver.level or 1
        return list(islice(managers_above(subject, org), level - 1, level))
    if approver.approver_type is ApproverType.DEPARTMENT_HEAD:
        named = head_of(given or _department(subject, org), org)
    else:
        named = given or approver.user
    person = org.person(named) if named else None
    return [person] if person else []


def describe(approver: Approver, subject: str | None, data: Data) -> Reason:
    """Whom `approver` stands for in a request about `subject`."""
    if role := approver.held_role:
        return because("role", role=role)
    if field := approver.department_from:
        return because("head_of", department=read_id(data, field))
    if user := read_id(data, approver.user_from) if approver.user_from else approver.user:
        return because("user", user=user)
    if subject is None:
        return because("no_subject")
    if isinstance(approver, Step) and (limit := approver.until):
        return because(
            "covering_manager", subject=subject, attribute=limit.attribute, field=limit.covers
        )
    if approver.approver_type is ApproverType.DEPARTMENT_HEAD:
        return because("head_of_own", subject=subject)
    level = approver.level or 1
    return because("higher_manager" if level > 1 else "manager", subject=subject, level=level)


def unknown_id(approval: Instance, org: Org) -> Reason | None:
    """The first field of the data that should name a person or a department, and does not."""
    kinds = {
        name: field.type.value
        for name, field in fields_by_path(approval.form or ()).items()
        if field.type in (FieldType.PERSON, FieldType.DEPARTMENT)
    }
    named = list(kinds.items())
    for step in approval.steps:
        for one in step.rule.named_in_data(step.waived) if step.applies else ():
            named.append((one.data_field or "", "person" if one.user_from else "department"))
    for name, kind in dict.fromkeys(named):
        find = org.person if kind == "person" else org.department
        for place in places(approval.data, name):
            id = field_or_none(approval.data, place)
            if id is not None and not find(str(id)):
                return because("unknown_id", field=place, kind=kind)
    return None


def read_ids(data: Data, name: str) -> dict[str, str]:
    """Return the distinct ids that a field holds, each with a place where it does.

    A field with a `*` must hold one at least: a step with no owner would have nobody to decide it.
    """
    found = {read_id(data, place): place for place in reversed(places(data, name))}
    if empty := (next(iter(lists_lacking(data, name)), None) if found else name):
        fault = Fault("no_owners", f"data.{empty} names nobody: give a line", {"field": empty})
        raise refusal(Invalid, fault, "missing_field", field=empty)
    if len(found) > MAX_OWNERS:
        problem = f"data.{name} names over {MAX_OWNERS} owners; split the request"
        fault = Fault("too_many_owners", problem, {"field": name, "le": MAX_OWNERS})
        raise refusal(Invalid, fault, "too_many_owners", field=name)
    return found


def read_id(data: Data, path: str) -> str:
    """Return the id of a person or a department that the data has at this path."""
    value = read_field(data, path)
    if type(value) not in (str, int):
        message = f"data.{path} is {kind_of(value)}, but must be the id of a person or a department"
        raise refusal(
            Invalid,
            Fault("wrong_field_type", message, {"field": path}),
            "wrong_field_type",
            field=path,
        )
    return checked_id(str(value), f"data.{path}")


def read_amount(data: Data, path: str) -> Decimal:
    """The size of the amount that a signing limit must cover: a credit counts as a debit does."""
    value = read_field(data, path)
    if kind_of(value) != "a number":
        message = f"data.{path} is {kind_of(value)}, but a signing limit is compared with a number"
        raise refusal(
            Invalid,
            Fault("number_needed", message, {"field": path}),
            "wrong_field_type",
            field=path,
        )
    return Decimal(exact(value)).copy_abs()


def covering_limit(person: Person | None, limit: Limit, data: Data) -> int | float | None:
    """Return a person's signing limit, if it is a number that covers this request."""
    theirs = person.attributes.get(limit.attribute) if person else None
    if isinstance(theirs, int | float) and exact(theirs) >= read_amount(data, limit.covers):
        return theirs
    return None


def managers_above(subject: str | None, org: Org) -> Iterator[Person]:
    """The nearest first. An org chart that loops has nobody further up."""
    person, seen = org.person(subject) if subject else None, {subject}
    while person and person.manager and person.manager not in seen:
        seen.add(person.manager)
        if person := org.person(person.manager):
            yield person


def _department(subject: str | None, org: Org) -> str | None:
    person = org.person(subject) if subject else None
    return person.department if person else None


def head_of(department_id: str | None, org: Org) -> str | None:
    """Return the id of a department's head, if it exists and has one."""
    department = org.department(department_id) if department_id else None
    return department.head if department else None
