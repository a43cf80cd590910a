"""Finds people in the directory by their name, address, manager, calendar or role."""

import re
import unicodedata

from sqlalchemy import ColumnElement, Connection, Text, func, select

from ecluse.approvals.directory.org import Department, Person
from ecluse.approvals.model.data import write_json
from ecluse.approvals.model.filters import PeopleSearch
from ecluse.approvals.store import directory, tables
from ecluse.approvals.store.directory import Entry
from ecluse.approvals.store.tables import people
from ecluse.db.dialect import is_sqlite
from ecluse.values import Page

_MOST_ROLES = 1000
_MOST_WORDS, _LONGEST_WORD = 6, 40
_BEFORE_A_WORD = "[ .@_/('\N{RIGHT SINGLE QUOTATION MARK}-]"
_LATIN = [chr(code) for code in range(0x41, 0x180) if chr(code).isalpha()]
_roles = tables.roles.c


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
