"""What Écluse raises when it refuses something."""

from collections.abc import Iterable, Mapping, Sequence
from difflib import get_close_matches
from typing import Any, TypeVar

from pydantic import BaseModel, ValidationError

M = TypeVar("M", bound=BaseModel)

_FAULTS_SHOWN = 5


class EcluseError(Exception):
    """The base of every refusal. `code` names the cause, and does not change between versions.

    Over HTTP, the `details` become members of the problem document.
    """

    code = "error"

    def __init__(self, message: str, *, code: str | None = None, **details: Any) -> None:
        # The message may quote text that no encoding can carry.
        super().__init__(message.encode(errors="backslashreplace").decode())
        self.code = code or self.code
        self.details = details


class NotFound(EcluseError):
    """What was named does not exist, or is hidden from the caller."""

    code = "not_found"


class Conflict(EcluseError):
    """The present state forbids it, as when a step is closed or a key has other content."""

    code = "conflict"


class Unauthorized(EcluseError):
    """The API key, link or session is missing, unknown or no longer valid."""

    code = "unauthorized"


class Forbidden(EcluseError):
    """This person or key may not do it."""

    code = "forbidden"


class Invalid(EcluseError):
    """An argument or a definition is wrong. The message says which, and why."""

    code = "invalid"


class TooLarge(Invalid):
    """The input is past a limit of size or count."""

    code = "too_large"


class QueueFull(EcluseError):
    """There is no room for more messages or signals now. Try again later."""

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
