"""Claiming a workflow's next stage in the transaction that sends it there, which saves one."""

import asyncio
import os
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

from ecluse.activities.ledger_writer import LedgerWriter
from ecluse.activities.waiting_claims import WaitingClaim
from ecluse.activities.worker_state import WorkerState
from ecluse.errors import Unavailable
from ecluse.pipelines.pipeline import Pipeline
from ecluse.pipelines.route import Route, StageTask
from ecluse.pipelines.store.claims import ClaimRequest, claim_if_free, give_back
from ecluse.pipelines.store.ledger import Plan
from ecluse.pipelines.store.transaction import Transaction

# If its activity has not come by then, it has gone to another worker, or Temporal is down.
_HOLD_SECONDS = 0.25


@dataclass
class HeadStarts:
    """They are taken only where nobody waits, so they overtake nothing."""

    pipeline: Pipeline[Any, Any]
    state: WorkerState
    writer: LedgerWriter

    def __post_init__(self) -> None:
        self._held: dict[tuple[str, StageTask], tuple[WaitingClaim, asyncio.TimerHandle]] = {}

    def request(self, workflow_id: str, task: StageTask) -> ClaimRequest | None:
        """None if this worker's code lacks the stage."""
        stage = self.pipeline.find(task.stage)
        if stage is None or bool(stage.circuit) != task.approval:
            return None
        return ClaimRequest(
            token=os.urandom(8).hex(),
            worker=self.state.id,
            workflow_id=workflow_id,
            pipeline=self.pipeline,
            name=task.stage,
            following=task.following,
            stage=stage,
            lease_seconds=self.state.lease_seconds,
        )

    def take(
        self, tx: Transaction, workflow_id: str, plan: Plan, route: Route | None
    ) -> WaitingClaim | None:
        state, name = self.state, route and route.local and route.stage
        if not name or name in plan.approvals or state.stopping.is_set() or state.solitude.locked():
            return None
        ask = self.request(workflow_id, StageTask(name, plan.after(name), approval=False))
        if ask is None or self.writer.waiting.any_at(ask.stage.name):
            return None
        grant = claim_if_free(tx, ask)
        return WaitingClaim(ask, grant, self.writer.began_at) if grant else None

    def hold(self, taken: WaitingClaim | None) -> None:
        """Once the transaction that took it has committed."""
        if taken:
            ask = taken.ask
            key = (ask.workflow_id, StageTask(ask.name, ask.following, approval=False))
            timer = asyncio.get_running_loop().call_later(_HOLD_SECONDS, self._expire, key)
            self._held[key] = taken, timer

    def collect(self, workflow_id: str, task: StageTask) -> WaitingClaim | None:
        if (held := self._held.pop((workflow_id, task), None)) is None:
            return None
        held[1].cancel()
        return held[0]

    def expire_all(self) -> None:
        for key in list(self._held):
            self._expire(key)

    def _expire(self, key: tuple[str, StageTask]) -> None:
        if taken := self.collect(*key):
            self.state.spawn(self._give_back(taken.ask))

    async def _give_back(self, ask: ClaimRequest) -> None:
        with suppress(Unavailable):  # Its lease will run out.
            await self.writer.write(lambda tx: give_back(tx, ask))
