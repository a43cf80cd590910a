"""People are shown by name, and picked by name, e-mail or id."""

import re
from contextlib import suppress
from datetime import tzinfo

from ecluse.approvals.directory.org import Person
from ecluse.db.words import words
from ecluse.errors import Invalid, NotFound, Unavailable
from ecluse.language.texts import _
from ecluse.operations.approvals.directory import AsyncDirectory
from ecluse.values import MAX_PAGE, Page

_SUGGESTED = 10


class Names:
    """One page's look-ups. Without a directory, or while it is down, ids stand for names."""

    def __init__(self, directory: AsyncDirectory | None) -> None:
        self._directory = directory
        self._people: dict[str, Person | None] = {}
        self._zones: dict[str, tzinfo] = {}

    async def person(self, id: str) -> Person | None:
        """Whoever has this id."""
        if id not in self._people:
            self._people[id] = None
            with suppress(NotFound, Invalid, Unavailable):
                self._people[id] = await self._directory.user(id) if self._directory else None
        return self._people[id]

    async def of(self, id: str) -> str:
        """Their name."""
        person = await self.person(id)
        return (person and person.name) or id

    async def zone(self, id: str) -> tzinfo | None:
        """That of their calendar."""
        if self._directory and id not in self._zones:
            with suppress(NotFound, Unavailable):
                self._zones[id] = (await self._directory.calendar_of(id)).time_zone
        return self._zones.get(id)

    async def as_typed(self, id: str | None) -> str:
        """What a field holds once they are picked."""
        person = await self.person(id) if id else None
        return _label(person) if person else id or ""

    async def suggestions(self, text: str, leavers: bool) -> list[dict[str, str]]:
        """For a field in which `text` is typed so far."""
        found = [one for one in await self._search(text, 3 * _SUGGESTED) if one.active or leavers]
        return [{"value": _label(one), "label": one.email or ""} for one in found[:_SUGGESTED]]

    async def pick(self, text: str | None) -> str | None:
        """The id of the one person whom `text` names in whole words. Else raises `Invalid`."""
        if not (text := (text or "").strip()):
            return None
        ids = [text, *(text[opening.end() : -1] for opening in re.finditer(r" \(", text[:1000]))]
        for id in ids if text.endswith(")") else [text]:
            if self._directory and await self._exists(self._directory, id):
                return id
        near = await self._search(text, MAX_PAGE)
        named = [one for one in near if _is_named(one, text)]
        named = [one for one in named if one.active] or named
        found = named or [one for one in near if one.active] or near.items
        choices = ", ".join(map(_label, found[:5]))
        if found[1:] or near.next:
            problem = _("which person is “{text}”? Choose among {names}", text=text, names=choices)
        elif named or (found and words(text) <= words(found[0].name or "")):
            return found[0].id
        elif found:
            problem = _("nobody is called “{text}”; did you mean {name}?", text=text, name=choices)
        else:
            problem = _("nobody is called “{text}” in the directory", text=text[:100])
        raise Invalid(problem, code="unknown_name")

    async def _exists(self, directory: AsyncDirectory, id: str) -> bool:
        """An outage must not pass for a wrong name."""
        try:
            self._people[id] = await directory.user(id)
        except (NotFound, Invalid):
            return False
        return True

    async def _search(self, text: str, most: int) -> Page[Person]:
        if self._directory and words(text):
            with suppress(Invalid):  # Longer than any name.
                return await self._directory.users(q=text, limit=most)
        return Page(items=[])


def _label(person: Person) -> str:
    return f"{person.name} ({person.id})" if person.name else person.id


def _is_named(person: Person, text: str) -> bool:
    is_address = text.casefold() == (person.email or "").casefold()
    return is_address or sorted(words(person.name or "")) == sorted(words(text))
