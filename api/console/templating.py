"""The templates, and how they word values."""

from datetime import UTC, datetime, timedelta
from importlib.metadata import version
from typing import Any

from jinja2 import Environment, PackageLoader, StrictUndefined

from ecluse.approvals.model.circuits import Approver, ApproverType
from ecluse.approvals.model.data import write_json
from ecluse.wording import counted

_UNITS = (("day", 86_400), ("hour", 3600), ("minute", 60), ("second", 1))


def indented(value: Any) -> str:
    return write_json(value, indent=2)


def _span(delay: timedelta) -> str:
    """Exact, in the largest unit that divides it."""
    seconds = delay.total_seconds()
    whole = (counted(int(seconds // size), unit) for unit, size in _UNITS if seconds % size == 0)
    return next(whole, f"{seconds:g} seconds")


def _relative(moment: datetime) -> str:
    seconds = (moment - datetime.now(UTC)).total_seconds()
    for unit, size in _UNITS[:-1]:
        if abs(seconds) >= size:
            span = counted(round(abs(seconds) / size), unit)
            return f"in {span}" if seconds > 0 else f"{span} ago"
    return "within a minute" if seconds > 1 else "just now"


def _elapsed(seconds: float) -> str:
    if seconds < 0.001:
        return "< 1 ms"
    return f"{seconds * 1000:.0f} ms" if seconds < 1 else f"{seconds:,.1f} s"


def _sentence(text: object) -> str:
    """A refusal may begin with an id or a field's name, whose case matters: leave it."""
    words = str(text)
    return words if words.endswith((".", "?")) else f"{words}."


def _approver(who: Approver) -> str:
    if who.held_role:
        return f"Role {who.held_role}"
    if who.approver_type is ApproverType.DIRECT_MANAGER:
        return f"The manager, {who.level} levels up" if (who.level or 1) > 1 else "The manager"
    if who.approver_type is ApproverType.DEPARTMENT_HEAD:
        return (
            f"The head of the department in {who.data_field}"
            if who.data_field
            else "The head of department"
        )
    return f"The person in {who.data_field}" if who.data_field else f"Person {who.user}"


def _is_table(value: Any) -> bool:
    """Whether it is a list of objects with the same keys."""
    if not (isinstance(value, list) and value and isinstance(value[0], dict) and value[0]):
        return False
    return all(isinstance(row, dict) and row.keys() == value[0].keys() for row in value)


templates = Environment(
    loader=PackageLoader(__package__),
    autoescape=True,
    enable_async=True,
    undefined=StrictUndefined,
    auto_reload=False,
    trim_blocks=True,
    lstrip_blocks=True,
)
templates.globals.update(
    version=version("ecluse"), now=lambda: datetime.now(UTC), timedelta=timedelta
)
templates.tests["table"] = _is_table
templates.filters.update(
    approver=_approver,
    counted=counted,
    elapsed=_elapsed,
    exact=write_json,
    indented=indented,
    number="{:,}".format,
    relative=_relative,
    sentence=_sentence,
    span=_span,
)
