"""What Écluse raises when it refuses something."""

from collections.abc import Iterable, Mapping, Sequence
from difflib import get_close_matches
from typing import Any, TypeVar

from pydantic import BaseModel, ValidationError

M = TypeVar("M", bound=BaseModel)

_FAULTS_SHOWN = 5


class EcluseError(Exception):
    """A refusal with a stable `code`. The `details` become members of the problem document."""

    code = "error"

    def __init__(self, message: str, *, code: str | None = None, **details: Any) -> None:
        # The message may quote text that no encoding can carry.
        super().__init__(message.encode(errors="backslashreplace").decode())
        self.code = code or self.code
        self.details = details


class NotFound(EcluseError):
    code = "not_found"


class Conflict(EcluseError):
    code = "conflict"


class Unauthorized(EcluseError):
    code = "unauthorized"


class Forbidden(EcluseError):
    code = "forbidden"


class Invalid(EcluseError):
    code = "invalid"


class TooLarge(Invalid):
    code = "too_large"


class QueueFull(EcluseError):
    code = "queue_full"


class DecisionPending(EcluseError):
    """The action is stored and will be judged, but no worker has done so yet."""

    code = "decision_pending"


class Unavailable(EcluseError):
    """The database, Temporal or the directory cannot be used now."""

    code = "unavailable"


def checked(model: type[M], data: object, *, at: str = "") -> M:
    """Validate `data`, or raise `Invalid` naming each wrong field, below the path `at`."""
    try:
        return model.model_validate(data)
    except ValidationError as error:
        raise invalid(error.errors(), at=at) from None


def invalid(faults: Sequence[Mapping[str, Any]], *, at: str = "") -> Invalid:
    """Word pydantic's faults. Their inputs are left out, since payloads must not reach logs."""
    errors = [
        {"field": path([at, *fault["loc"]]), "message": fault["msg"].removeprefix("Value error, ")}
        for fault in faults[:_FAULTS_SHOWN]
    ]
    lines = [": ".join(filter(None, error.values())) for error in errors]
    if len(faults) > _FAULTS_SHOWN:
        lines.append(f"and {len(faults) - _FAULTS_SHOWN} more")
    return Invalid("; ".join(lines), errors=errors)


def path(parts: Iterable[object]) -> str:
    """`["items", 0, "price"]` reads `items[0].price`."""
    text = "".join(f"[{p}]" if isinstance(p, int) else f".{p}" for p in parts if p != "")
    return text.removeprefix(".").encode(errors="backslashreplace").decode()


def suggest(word: str, known: Iterable[str]) -> str:
    """The fix for an unknown name: the nearest known one, or else all of them."""
    names = sorted(known)
    if close := get_close_matches(word, names, n=1):
        return f"did you mean {close[0]!r}?"
    return f"the choices are {', '.join(names)}" if names else "there are none"
