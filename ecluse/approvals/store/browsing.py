"""Look-ups that the console's pages need, and no rule does. They only read."""

import re
import unicodedata
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from sqlalchemy import ColumnElement, Connection, Text, bindparam, exists, func, select

from ecluse.approvals.directory.org import Department, Person
from ecluse.approvals.model.actions import Action
from ecluse.approvals.model.data import write_json
from ecluse.approvals.model.filters import PeopleSearch
from ecluse.approvals.model.steps import OnRejection
from ecluse.approvals.store import directory, instances, participants, tables
from ecluse.approvals.store.directory import Entry
from ecluse.approvals.store.tables import definitions, people
from ecluse.db.dialect import Among, is_sqlite
from ecluse.values import Page

_MOST_ROLES = 1000
_MOST_WORDS, _LONGEST_WORD = 6, 40
_BEFORE_A_WORD = "[ .@_/('\N{RIGHT SINGLE QUOTATION MARK}-]"
_LATIN = [chr(code) for code in range(0x41, 0x180) if chr(code).isalpha()]
_requests, _roles = tables.instances.c, tables.roles.c


@dataclass(frozen=True, slots=True)
class Underway:
    """The actions that await a worker, and what a rejection or a revocation would do now."""

    actions: list[Action]
    on_rejection: OnRejection
    pipeline: str | None  # whose message asked for the approval, and stops if it is revoked
    makes_title: bool  # a pipeline or the circuit does, from the data


def underway(conn: Connection, tenant: str, id: str) -> Underway:
    """Return what is underway on an approval. The caller checks who may read it."""
    stored = instances.load(conn, id, tenant)
    step = stored.approval.open_step
    actions = [action for action in stored.actions if isinstance(action, Action)]
    on_rejection = step.rule.on_rejection if step else OnRejection.STOP
    origin = stored.approval.origin
    makes_title = bool(origin or stored.approval.data_rules.title)
    return Underway(actions, on_rejection, origin.pipeline if origin else None, makes_title)


def waiting_actions(conn: Connection, tenant: str, ids: Sequence[str]) -> list[tuple[str, Action]]:
    """Return the actions on these approvals that await a worker, each after its approval's id."""
    waiting = select(_requests.id).where(_requests.id.in_(ids), _requests.actions.is_not(None))
    return [
        (id, action)
        for id in conn.scalars(waiting).all()
        for action in underway(conn, tenant, id).actions
    ]


def rejected_before(conn: Connection, tenant: str, ids: Sequence[str]) -> Sequence[str]:
    """Return those of these approvals whose entity has had a request rejected, by anyone."""
    other = tables.instances.alias().c
    same = (other.entity_id == _requests.entity_id, other.entity_type + "" == _requests.entity_type)
    # As expressions, the type and the status cannot draw a planner away from the entity's index.
    was_rejected = exists().where(other.tenant_id == tenant, *same, other.status + "" == "REJECTED")
    return conn.scalars(select(_requests.id).where(_requests.id.in_(ids), was_rejected)).all()


def titles_waiting_on(conn: Connection, tenant: str, person: str, reader: str) -> dict[str, str]:
    """Return, by id, the titles of the requests whose open step is this person's."""
    return titles(conn, dict(participants.waiting_on(conn, tenant, person, reader)))


def titles(conn: Connection, ids: Iterable[str]) -> dict[str, str]:
    """Return what each of these requests is called, in the order of their ids."""
    title = func.coalesce(_requests.title, _requests.entity_type + " " + _requests.entity_id)
    query = select(_requests.id, title).where(Among(_requests.id, bindparam("ids")))
    return dict(conn.execute(query.order_by(_requests.id), {"ids": list(ids)}).all())


def retired_circuits(conn: Connection, tenant: str) -> dict[str, int]:
    """The last version of each of the tenant's circuits that has no live one."""
    query = select(*definitions.c["key", "version", "is_active"]).filter_by(tenant_id=tenant)
    last = {row.key: row for row in conn.execute(query.order_by("key", "version"))}
    return {key: row.version for key, row in last.items() if not row.is_active}


def circuit_names(conn: Connection, tenant: str) -> dict[str, str]:
    """Return the name of each circuit that the tenant's requests can have, retired ones included.

    It is that of the version in force, or else of the last one, and the key if that has none.
    """
    columns = definitions.c
    is_theirs = (columns.tenant_id == tenant) | columns.tenant_id.is_(None)
    query = select(columns.key, columns.name).where(is_theirs)
    by_weight = query.order_by("key", "is_active", columns.tenant_id.is_not(None), "version")
    return {key: name or key for key, name in conn.execute(by_weight)}


def roles(conn: Connection, tenant: str) -> list[str]:
    """Return the roles that somebody holds."""
    query = select(_roles.role).where(_roles.tenant_id == tenant).distinct()
    return list(conn.scalars(query.order_by(_roles.role).limit(_MOST_ROLES)))


def people_named(conn: Connection, tenant: str, search: PeopleSearch) -> Page[Person]:
    """Return a page of people, by id, whose name, address or id has a word for each one sought.

    The start of a word is enough, whatever its case and accents.
    """
    query = select(people.c.profile).filter_by(tenant_id=tenant)
    if search.role:
        holders = select(_roles.person).where(
            _roles.tenant_id == tenant, _roles.role == search.role
        )
        query = query.where(people.c.id.in_(holders))
    for word in re.findall(r"[^\W_]+", unicodedata.normalize("NFC", search.q or ""))[:_MOST_WORDS]:
        query = query.where(_has_word(conn, word[:_LONGEST_WORD]))
    query = query.where(people.c.id > (search.after or "")).order_by(people.c.id)
    found = list(map(Person.model_validate_json, conn.scalars(query.limit(search.limit + 1))))
    shown = found[: search.limit]
    return Page(items=shown, next=shown[-1].id if found[search.limit :] else None)


def _has_word(conn: Connection, word: str) -> ColumnElement[bool]:
    """A profile's JSON begins with the name and the address, and the rest is not scanned."""
    pattern = _BEFORE_A_WORD + "".join(map(_any_spelling, word))
    end = (func.instr if is_sqlite(conn) else func.strpos)(people.c.profile, ',"manager":')
    head = func.replace(func.substr(people.c.profile, 1, end), ':"', " ", type_=Text)
    text = head + " " + people.c.id
    return text.bool_op("GLOB")(f"*{pattern}*") if is_sqlite(conn) else text.regexp_match(pattern)


def _any_spelling(letter: str) -> str:
    alike = {one for one in _LATIN if _bare(one) == _bare(letter)}
    return f"[{''.join(sorted({letter, *letter.lower(), *letter.upper(), *alike}))}]"


def _bare(letter: str) -> str:
    return unicodedata.normalize("NFD", letter)[0].lower()


def team(conn: Connection, tenant: str, manager: str) -> list[Person]:
    """Return the active people who report to someone."""
    team = (one for one in _having(conn, tenant, Person, "manager", manager) if one.active)
    return sorted(team, key=lambda one: one.name or one.id)


def headed_by(conn: Connection, tenant: str, head: str) -> list[Department]:
    """Return the departments that someone heads."""
    return _having(conn, tenant, Department, "head", head)


def working_by(conn: Connection, tenant: str, calendar: str) -> list[Person]:
    """Return the active people who work by a named calendar."""
    return [one for one in _having(conn, tenant, Person, "calendar", calendar) if one.active]


def a_holder_of_each_role(conn: Connection, tenant: str) -> list[Person]:
    """Return people who between them hold every role that anyone does."""
    firsts = select(func.min(_roles.person)).where(_roles.tenant_id == tenant).group_by(_roles.role)
    return directory.people_among(conn, tenant, set(conn.scalars(firsts)))


def with_email(conn: Connection, tenant: str | None, email: str) -> list[tuple[str, Person]]:
    """Return the active people who have this address, each with their tenant. None is all."""
    return [(owner, one) for owner, one in directory.with_email(conn, tenant, email) if one.active]


def _having(
    conn: Connection, tenant: str, kind: type[Entry], field: str, value: str
) -> list[Entry]:
    """Return the entries whose field has this value. Only those whose JSON may are parsed."""
    table = people if kind is Person else tables.departments
    mentions = table.c.profile.contains(f'"{field}":{write_json(value)}', autoescape=True)
    profiles = conn.scalars(select(table.c.profile).where(table.c.tenant_id == tenant, mentions))
    return [one for one in map(kind.model_validate_json, profiles) if getattr(one, field) == value]
