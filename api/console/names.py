"""People are shown by name, and picked by name, e-mail or id."""

import re
from contextlib import suppress
from datetime import tzinfo

from ecluse.approvals.directory.org import Person
from ecluse.db.words import words
from ecluse.errors import Invalid, NotFound, Unavailable
from ecluse.language.texts import _
from ecluse.operations.approvals.directory import AsyncTenantDirectory
from ecluse.values import MAX_PAGE, Page

_SUGGESTED = 10


class Names:
    """Looks people up for one page. With no directory, or while it is down, ids stand for names."""

    def __init__(self, directory: AsyncTenantDirectory | None) -> None:
        self._directory = directory
        self._people: dict[str, Person | None] = {}
        self._departments: dict[str, str] = {}
        self._zones: dict[str, tzinfo] = {}

    async def person(self, id: str) -> Person | None:
        """Return whoever has this id, or None if the directory does not say."""
        if id not in self._people:
            self._people[id] = None
            with suppress(NotFound, Invalid, Unavailable):
                self._people[id] = await self._directory.user(id) if self._directory else None
        return self._people[id]

    async def of(self, id: str) -> str:
        """Return a person's name, or else their id."""
        person = await self.person(id)
        return (person and person.name) or id

    async def of_department(self, id: str) -> str:
        """Return a department's name."""
        if id not in self._departments:
            self._departments[id] = id
            with suppress(NotFound, Invalid, Unavailable):
                found = await self._directory.department(id) if self._directory else None
                self._departments[id] = (found and found.name) or id
        return self._departments[id]

    async def zone(self, id: str) -> tzinfo | None:
        """Return the time zone of a person's calendar, if it can be read."""
        if self._directory and id not in self._zones:
            with suppress(NotFound, Unavailable):
                self._zones[id] = (await self._directory.calendar_of(id)).time_zone
        return self._zones.get(id)

    async def as_typed(self, id: str | None) -> str:
        """Return the text of a field in which this person is picked, such as `Ana Silva (ana)`."""
        person = await self.person(id) if id else None
        return _label(person) if person else id or ""

    async def suggestions(self, text: str, leavers: bool) -> list[dict[str, str]]:
        """Return the people to suggest in a field where `text` is typed so far."""
        found = [one for one in await self._search(text, 3 * _SUGGESTED) if one.active or leavers]
        return [{"value": _label(one), "label": one.email or ""} for one in found[:_SUGGESTED]]

    async def pick(self, text: str | None, *, leavers: bool = False) -> str | None:
        """Return the id of the one person whom `text` names in whole words, or raise `Invalid`.

        Those who have left count only if no active person fits, unless `leavers` is set.
        """
        if not (text := (text or "").strip()):
            return None
        # A suggestion ends with an id in brackets, and is never in doubt.
        for opening in re.finditer(r" \(", text[:1000]) if text.endswith(")") else ():
            if person := await self._with_id(text[opening.end() : -1]):
                return person.id
        near = await self._search(text, MAX_PAGE)
        by_id = await self._with_id(text)
        named = [one for one in near if _is_named(one, text) and one != by_id]
        if by_id:
            named = [by_id, *(one for one in named if one.active or leavers)]
        else:
            named = _preferred(named, leavers)
        found = named or _preferred(near.items, leavers)
        choices = ", ".join(map(_label, found[:5]))
        if found[1:] or (near.next and not by_id):
            problem = _("which person is “{text}”? Choose among {names}", text=text, names=choices)
        elif named:
            return named[0].id
        elif found:
            problem = _("nobody is called “{text}”; did you mean {name}?", text=text, name=choices)
        else:
            problem = _("nobody is called “{text}” in the directory", text=text[:100])
        raise Invalid(problem, code="unknown_name")

    async def _with_id(self, id: str) -> Person | None:
        """Unlike `person`, this raises in an outage, which must not pass for a wrong name."""
        with suppress(NotFound, Invalid):
            return await self._directory.user(id) if self._directory else None
        return None

    async def _search(self, text: str, most: int) -> Page[Person]:
        if self._directory and words(text):
            with suppress(Invalid):  # Longer than any name.
                return await self._directory.users(q=text, limit=most)
        return Page(items=[])


def _label(person: Person) -> str:
    return f"{person.name or person.id} ({person.id})"


def _is_named(person: Person, text: str) -> bool:
    is_address = text.casefold() == (person.email or "").casefold()
    return is_address or words(text) <= words(person.name or "")


def _preferred(people: list[Person], leavers: bool) -> list[Person]:
    return [one for one in people if one.active or leavers] or people
