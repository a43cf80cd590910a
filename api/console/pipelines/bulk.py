"""Bulk actions: the page that counts and asks, and the list that shows their progress."""

from datetime import UTC, datetime
from typing import Annotated

from fastapi import APIRouter, Response
from starlette.background import BackgroundTask

from ecluse.api.console.access import Operator
from ecluse.api.console.pipelines import filters
from ecluse.api.console.visit import PAGE_SIZE, Visit
from ecluse.errors import Invalid
from ecluse.language.formats import ngettext
from ecluse.language.texts import _
from ecluse.operations.pipelines.bulk import BulkRequest
from ecluse.pipelines.store.operating.dead_letters import DeadLetterFilter, kinds
from ecluse.pipelines.store.operating.rerunning import allowed_starts
from ecluse.pipelines.store.rows.bulk import SLICE_MESSAGES, Verb

router = APIRouter(prefix="/pipelines/{name}")


@router.get("/bulk-actions")
async def list_actions(visit: Operator, name: str, after: str = "") -> Response:
    page = await visit.pipeline(name).bulk_actions(PAGE_SIZE, after=after or None)
    return await visit.render("pipelines/bulk_actions.html", name=name, page=page)


@router.get("/bulk/{verb}")
async def ask(
    visit: Operator,
    name: str,
    verb: Verb,
    given: Annotated[dict[str, str], filters.taking_filters("from_stage")],
) -> Response:
    """Count the matches and ask. The answer does not cover what comes while the page is open."""
    pipeline, snapshot = visit.pipeline(name), visit.client.backend.snapshot
    request = _request(verb, given)
    # This time is read first, so no more messages are changed than are counted.
    as_of = datetime.fromtimestamp(((await pipeline.state()).timestamp + 1) / 1000, UTC)
    wanted = request.wanted
    return await visit.render(
        "pipelines/bulk.html",
        name=name,
        verb=verb,
        given=given,
        wanted=wanted,
        as_of=as_of,
        count=await pipeline.bulk.count(request),
        kinds=await snapshot(kinds, name, wanted) if isinstance(wanted, DeadLetterFilter) else None,
        starts=await snapshot(allowed_starts, name),
    )


@router.post("/bulk/{verb}")
async def act(
    visit: Operator,
    name: str,
    verb: Verb,
    given: Annotated[dict[str, str], filters.taking_filters("from_stage")],
) -> Response:
    if not (as_of := visit.typed("as_of")):
        raise Invalid(_("this address is wrong; follow a link instead"))
    id = await visit.pipeline(name).bulk.begin(_request(verb, given, as_of), visit.typed("once"))
    is_of_dlq = verb in (Verb.REPLAY, Verb.DELETE)
    then = f"/pipelines/{name}/{'dead-letters' if is_of_dlq else 'bulk-actions'}"
    return await see_through(visit, name, id, then)


async def see_through(visit: Visit, name: str, id: int, then: str) -> Response:
    """Finish a short action and go to the page `then`, or else show the action's progress."""
    bulk = visit.pipeline(name).bulk
    if (action := await bulk.read(id)).total <= SLICE_MESSAGES:
        action = await bulk.carry_on(id)
    if action.finished_at:
        return visit.redirect(then, outcome(action.verb, action.count))
    response = visit.redirect(
        f"/pipelines/{name}/bulk-actions", _("It has begun, and goes on if you leave this page.")
    )
    response.background = BackgroundTask(bulk.carry_on, id)
    return response


def outcome(verb: Verb, count: int) -> str:
    """Say what an action has done."""
    if not count:
        return _("Nothing was changed: those messages had changed meanwhile.")
    return {
        Verb.CANCEL: ngettext("{count} message cancelled.", "{count} messages cancelled.", count),
        Verb.RERUN: ngettext("{count} message rerun.", "{count} messages rerun.", count),
        Verb.ERASE: ngettext("{count} message erased.", "{count} messages erased.", count),
        Verb.REPLAY: ngettext(
            "{count} dead letter replayed.", "{count} dead letters replayed.", count
        ),
        Verb.DELETE: ngettext(
            "{count} dead letter deleted.", "{count} dead letters deleted.", count
        ),
    }[verb]


def _request(verb: Verb, given: dict[str, str], as_of: str | None = None) -> BulkRequest:
    wanted = dict(filters.parse(given))
    return BulkRequest.of(verb, wanted, as_of=as_of, from_stage=given.get("from_stage"))
