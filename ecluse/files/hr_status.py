"""Whether an export says that someone is still there."""

import re
from datetime import date

from ecluse.files.columns import BOOLEANS, Notation, Unreadable
from ecluse.files.tables import plain
from ecluse.language.texts import _

_LEFT = re.compile(
    r"(in)?(voluntar(il)?y)?terminated.*|inacti(ve|f)|suspend(ed|ue?)|disabled|deactivated|"
    r"desactivee?|archived|deleted|deprovisioned|resigned|retired|deceased|dismissed|separated|"
    r"left|leaver|former(employee)?|sortie?|partie?"
)
_STAYS = re.compile(r"acti(ve|f)|enabled|employed|current|enposte|present|(on)?leave(ofabsence)?")
# Some systems keep the kind of contract under Employment Status, until the person leaves.
_CONTRACT = re.compile(r"(full|part)time|permanent|temporary|contractor|intern|cd[id]")
_STATUS_HEADING = re.compile(r"statu[st]|acti[vf]|abled|suspen|termin|leaver|left|locked|sorti")
_OTHER_STATUS = re.compile(r"marital|matrimoni|famil|tax|flsa|visa|citizen|veteran|activit")
MOST_CODES = 20


def is_active(text: str, is_negated: bool) -> bool | None:
    """Return whether a status means that someone is active, or None if it does not say.

    A column such as Suspended `is_negated`: a yes there means that they are not.
    """
    word = plain(text)
    if word in BOOLEANS and word == text.casefold():
        return BOOLEANS[word] != is_negated
    if _LEFT.fullmatch(word):
        return False
    if _STAYS.fullmatch(word):
        return True
    if _CONTRACT.fullmatch(word):
        return None
    raise Unreadable(_("{text!r} is unclear; write active or inactive, yes or no", text=text))


def has_left(text: str, dates: Notation) -> bool:
    """Whether a last day of work is past."""
    today = date.today().isoformat()
    verdicts = {day[:10] < today for day in dates.read(text).values()}
    if len(verdicts) == 1:  # Mostly it does not matter which number is the month.
        return verdicts.pop()
    if (day := dates.value(text)) is None:
        raise Unreadable(_("{text!r} is not a date; write it as 2030-01-31", text=text))
    return day[:10] < today


def is_status(heading: str) -> bool:
    """Whether a heading that was not recognised reads like a status."""
    return bool(_STATUS_HEADING.search(name := plain(heading)) and not _OTHER_STATUS.search(name))


def names_leavers(heading: str, values: set[str]) -> bool:
    """Whether a column that was not recognised holds a few codes, such as Terminated."""
    is_coded = len(values) <= MOST_CODES and not _OTHER_STATUS.search(plain(heading))
    return is_coded and any(_LEFT.fullmatch(plain(value)) for value in values)
