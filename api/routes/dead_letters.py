"""The dead letter queue."""

from typing import Annotated, Any

from fastapi import Query
from pydantic import Field

from ecluse.api.auth import Ecluse, IdempotencyKey, Operated, guarded_router
from ecluse.api.routes.bulk import BULK_ROUTE, Actions, BulkOptions, Count, Outcome
from ecluse.auth.keys import Scope
from ecluse.errors import Invalid
from ecluse.pipelines.definition.results import DeadLetter
from ecluse.pipelines.store.operating.dead_letters import Cause, DeadLetterFilter
from ecluse.pipelines.store.reading.views import MessageState
from ecluse.pipelines.store.rows.bulk import Verb
from ecluse.values import Page, Paging, Strict

router = guarded_router(
    Scope.PIPELINES_ADMIN, prefix="/admin/pipelines/v2/{name}/dlq", tags=["dead letters"]
)


class Listing(DeadLetterFilter, Paging): ...


class Selection(DeadLetterFilter, BulkOptions):
    """In the query or the body. A mistyped filter is refused: ignoring it would select all."""


class Purge(Selection):
    all: bool = Field(False, description="Delete every dead letter, if no filter is given.")


class Edit(Strict):
    payload: Any = None


@router.get("")
async def list_dead_letters(
    name: str, client: Ecluse, listing: Annotated[Listing, Query()]
) -> Page[DeadLetter]:
    return await client.pipeline(name).dlq.peek(**dict(listing))


@router.get("/causes")
async def list_causes(name: str, client: Ecluse) -> Page[Cause]:
    return Page(items=await client.pipeline(name).dlq.causes())


@router.get("/{message_id}")
async def read_dead_letter(name: str, message_id: str, client: Ecluse) -> DeadLetter:
    return await client.pipeline(name).dlq.get(message_id)


@router.post("/{message_id}/replay")
async def replay(
    message_id: str, pipeline: Operated, body: Edit | None = None, key: IdempotencyKey = None
) -> MessageState:
    """Resumes at the failed stage with fresh attempts. A `payload` replaces that stage's input."""
    edit = [body.payload] if body and body.model_fields_set else []
    await pipeline.dlq.replay(message_id, *edit, idempotency_key=key)
    return await pipeline.message(message_id).state()


@router.delete("/{message_id}")
async def delete(message_id: str, pipeline: Operated) -> Count:
    await pipeline.dlq.delete(message_id)
    return Count(count=1)


@router.post("/replay-all", **BULK_ROUTE)
async def replay_all(
    actions: Actions, query: Annotated[Selection, Query()], body: Selection | None = None
) -> Outcome:
    return await actions.run(Verb.REPLAY, _merged(query, body))


@router.delete("", **BULK_ROUTE)
async def purge(
    actions: Actions, query: Annotated[Purge, Query()], body: Purge | None = None
) -> Outcome:
    """It takes a filter or `all`, so that no slip deletes every dead letter."""
    given = _merged(query, body)
    is_meant = given.pop("all") or given["dry_run"]
    if not is_meant and all(given[name] is None for name in DeadLetterFilter.model_fields):
        raise Invalid("give a filter, or `all=true` to delete every dead letter", code="no_filter")
    return await actions.run(Verb.DELETE, given)


def _merged(query: Selection, body: Selection | None) -> dict[str, Any]:
    return dict(query) | (body.model_dump(exclude_defaults=True) if body else {})
