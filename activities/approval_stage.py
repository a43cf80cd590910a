"""The approval stage: opening a message's approval, and moving it on when that closes."""

from dataclasses import dataclass, replace
from functools import partial

from ecluse.activities.approval import worker_lookups
from ecluse.approvals.directory.org import Directory
from ecluse.approvals.model.events import Event, EventType
from ecluse.approvals.model.text import checked_id
from ecluse.approvals.rules.preview import Request
from ecluse.approvals.starting import prepare_start, store_start
from ecluse.approvals.store import circuits
from ecluse.db.database import Database
from ecluse.errors import Unavailable, checked
from ecluse.host import Host
from ecluse.pipelines.attempt import Outcome, Verdict
from ecluse.pipelines.context import ApprovalOutcome, ApprovalRequest
from ecluse.pipelines.store import controls
from ecluse.pipelines.store.claims import ClaimRequest
from ecluse.pipelines.store.message import Row

_OUTAGE_SECONDS = 1


@dataclass
class ApprovalStage:
    db: Database
    host: Host
    directory: Directory | None

    async def prepare(self, ask: ClaimRequest, row: Row, outcome: Outcome) -> Outcome:
        """Turn a request into the function that the ack calls to open its approval."""
        asked: ApprovalRequest = outcome.value
        lookups = worker_lookups(self.directory, self.host)
        try:
            tenant = checked_id(asked.tenant, "tenant")
            request = await self._request(tenant, ask.stage.circuit or "", asked, row)
            initiator = checked_id(asked.initiator, "initiator")
            prepared = await prepare_start(self.db.aread, lookups, tenant, request, initiator)
        except Unavailable:
            return Outcome(Verdict.POSTPONED, _OUTAGE_SECONDS)
        except Exception as error:
            return Outcome(Verdict.FAILED_FOR_GOOD, error=error, seconds=outcome.seconds)
        return replace(outcome, value=partial(store_start, prepared=prepared))

    async def on_event(self, event: Event) -> None:
        if event.type is EventType.CLOSED:
            outcome = ApprovalOutcome(event.approval_id, event.status, tuple(event.approved_by))
            await self.db.awrite(controls.close_approval, outcome)

    async def _request(
        self, tenant: str, circuit: str, asked: ApprovalRequest, row: Row
    ) -> Request:
        published = await self.db.aread(circuits.read, tenant, circuit, None)
        fields = {
            "entity_type": published.entity_type,
            "entity_id": row.id if asked.entity_id is None else asked.entity_id,
            "circuit": circuit,
            "subject": asked.subject,
            "title": asked.title,
            "data": {} if asked.data is None else asked.data,
        }
        return checked(Request, fields, at="ApprovalRequest")
