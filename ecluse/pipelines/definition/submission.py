"""What a caller submits, checked and ready to store."""

from collections.abc import Mapping
from dataclasses import KW_ONLY, dataclass
from datetime import datetime, timedelta
from typing import Annotated, Any, Generic, TypeVar

from pydantic import AfterValidator, BeforeValidator, Field
from pydantic_core import from_json

from ecluse.db.idempotency import digest
from ecluse.errors import Invalid, TooLarge, checked
from ecluse.pipelines.definition.waits import seconds_until
from ecluse.pipelines.values.codec import ANY
from ecluse.values import Key, Strict

In = TypeVar("In")

MAX_METADATA_BYTES = 64 * 2**10
# For submits that are all or none.
MAX_BATCH = 10_000
_MAX_EXECUTION_ID = 150


def _fits_workflow_id(text: str) -> str:
    if len(text) > _MAX_EXECUTION_ID or not text.isprintable():
        raise ValueError(f"use at most {_MAX_EXECUTION_ID} printable characters")
    return text


ExecutionId = Annotated[Key, AfterValidator(_fits_workflow_id)]
Priority = Annotated[int, Field(ge=-100, le=100, strict=True)]
Delay = Annotated[float, BeforeValidator(seconds_until)]


@dataclass(frozen=True, slots=True)
class Submission(Generic[In]):
    """An item of `submit_many` that has options of its own. They are those of `submit`."""

    payload: In
    _: KW_ONLY
    dedupe_key: str | None = None
    metadata: Mapping[str, Any] | None = None
    ordering_key: str | None = None
    priority: int | None = None
    fairness_key: str | None = None
    delay: float | timedelta | datetime | None = None


class _Options(Strict):
    execution_id: ExecutionId | None = None
    dedupe_key: Key | None = None
    ordering_key: Key | None = None
    metadata: dict[str, Any] | None = None
    priority: Priority = 0
    fairness_key: Key | None = None
    delay: Delay = 0


OF_ITEM = [name for name in _Options.model_fields if name != "execution_id"]


@dataclass(slots=True)
class Draft:
    """A message before it is stored. Its values are JSON."""

    payload: str
    dedupe_key: str | None = None
    ordering_key: str | None = None
    metadata: str | None = None
    priority: int = 0
    fairness_key: str = ""
    delay: float | None = None
    trace: str | None = None
    # Of the content as given and as validated. A repeat matches on either, so it may
    # spell out a default, and a default may be random.
    digests: tuple[str, ...] = ()


def check_batch_size(count: int) -> None:
    """Refuse too many messages for one transaction."""
    if count > MAX_BATCH:
        raise TooLarge(f"messages: over {MAX_BATCH:,} at once; send several batches")


def check_execution_id(execution_id: str) -> None:
    """Refuse an id that no workflow can have."""
    checked(_Options, {"execution_id": execution_id})


def add_options(result: Draft, item: Submission[Any], at: str) -> None:
    """Check an item's options, and give them to its draft."""
    given = {name: value for name in OF_ITEM if (value := getattr(item, name)) is not None}
    options = checked(_Options, given, at=at)
    result.priority, result.fairness_key = options.priority, options.fairness_key or ""
    result.delay = options.delay or None
    result.dedupe_key, result.ordering_key = options.dedupe_key, options.ordering_key
    if options.metadata:
        result.metadata = ANY.dump(options.metadata, field := f"{at}.metadata".lstrip("."))
        if len(result.metadata.encode()) > MAX_METADATA_BYTES:
            raise TooLarge(f"{field}: over {MAX_METADATA_BYTES:,} bytes; move it to the payload")


def add_digests(result: Draft, given: Any, at: str) -> None:
    """Let a draft be compared with its repeats. `given` is its payload as the caller gave it."""
    try:
        forms = {result.payload, ANY.dump(given, at)}
    except Invalid:
        forms = {result.payload}  # Only its type knows how to write it.
    rest = [from_json(result.metadata or "{}"), result.ordering_key]
    ordered = sorted(forms, key=lambda form: form == result.payload)
    result.digests = tuple(digest([ANY.load(form, at), *rest]) for form in ordered)
