"""Opening a file of text."""

import codecs
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TextIO

from ecluse.errors import Invalid
from ecluse.language.texts import N_, _

OTHER_ENCODING = N_("save it as UTF-8, or say --encoding cp1252 or --encoding utf-16")


@contextmanager
def open_text(path: Path, encoding: str, fix: str = OTHER_ENCODING) -> Iterator[TextIO]:
    """Open a file, keeping its line ends. `fix` is what to do if it has another encoding."""
    try:
        is_utf8 = codecs.lookup(encoding).name == "utf-8"
        with path.open(encoding="utf-8-sig" if is_utf8 else encoding, newline="") as file:
            yield file
    except (UnicodeError, LookupError) as error:
        problem = _("the file cannot be read as {encoding}", encoding=encoding)
        raise Invalid(f"{problem}; {_(fix)}") from error
