"""The reader's language, and texts in it. The source is English; `fr.po` holds the French."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import cache
from gettext import GNUTranslations, NullTranslations
from importlib.resources import files
from io import BytesIO

LANGUAGES = {"en": "English", "fr": "Français"}

language = ContextVar("language", default="en")


@contextmanager
def speaking(code: str | None) -> Iterator[None]:
    """Word everything in this language meanwhile. None is English."""
    token = language.set(code or "en")
    try:
        yield
    finally:
        language.reset(token)


def translations() -> NullTranslations:
    """Return the catalog of the current language."""
    return _load(language.get())


def _(text: str, /, **values: object) -> str:
    """`text` in the current language, with `values` in its braces."""
    return translations().gettext(text).format(**values)


def N_(text: str) -> str:
    """Mark a text for the catalog, where `_` is only given it later."""
    return text


def placed(label: str, text: str) -> str:
    """A text after its label. French puts a space before the colon."""
    return _("{label}: {text}", label=label, text=text)


def either(choices: Iterable[str]) -> str:
    """Write a choice, such as Ana or Bob."""
    return f" {_('or')} ".join(choices)


@cache
def _load(code: str) -> NullTranslations:
    """Compile a language's catalog, so that there is no binary file to forget to build."""
    if code == "en":
        return NullTranslations()
    from babel.messages import mofile, pofile  # Slow to import.

    with files(__package__).joinpath(f"{code}.po").open("rb") as source:
        mofile.write_mo(compiled := BytesIO(), pofile.read_po(source))
    return GNUTranslations(BytesIO(compiled.getvalue()))
