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
from ecluse.pipelines.store import topics
from ecluse.pipelines.store.claims import ClaimRequest, claim_if_free
from ecluse.pipelines.store.ledger import Plan
from ecluse.pipelines.store.transaction import Transaction

# If its activity has not come by then, it has gone to another worker, or Temporal is down.
_HOLD_SECONDS = 0.25

_Key = tuple[str, str]  # A workflow's id and a stage.


@dataclass
class HeadStarts:
    """They are taken only where nobody waits, so they overtake nothing."""

    pipeline: Pipeline[Any, Any]
    state: WorkerState
    writer: LedgerWriter

    def __post_init__(self) -> None:
        self._held: dict[_Key, tuple[WaitingClaim, asyncio.TimerHandle]] = {}
        self._control = self.state.db.hints.subscribe(topics.control(self.pipeline.name))
        self._loop = asyncio.get_running_loop()
        self.writer.on_taken = lambda taken: self._loop.call_soon_threadsafe(self._hold, taken)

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

    def take(self, tx: Transaction, workflow_id: str, plan: Plan, route: Route | None) -> None:
        state, name = self.state, route and route.local and route.stage
        if not name or name in plan.approvals or state.stopping.is_set() or state.solitude.locked():
            return
        ask = self.request(workflow_id, StageTask(name, plan.after(name), approval=False))
        if ask is None or self.writer.waiting.any_at(ask.stage.name):
            return
        if grant := claim_if_free(tx, ask):
            self.writer.taken.append(WaitingClaim(ask, grant, self.writer.began_at))

    def collect(self, ask: ClaimRequest) -> WaitingClaim | None:
        """The head start that makes this request needless, if one is held."""
        if self._control.woken:  # A cancel or a stop may have come since they were granted.
            self._control.block(0)
            self.expire_all()
        return self._pop((ask.workflow_id, ask.name))

    def expire_all(self) -> None:
        for key in list(self._held):
            self._expire(key)

    def _hold(self, taken: WaitingClaim) -> None:
        key = (taken.ask.workflow_id, taken.ask.name)
        self._held[key] = taken, self._loop.call_later(_HOLD_SECONDS, self._expire, key)

    def _pop(self, key: _Key) -> WaitingClaim | None:
        if key not in self._held:
            return None
        taken, timer = self._held.pop(key)
        timer.cancel()
        return taken

    def _expire(self, key: _Key) -> None:
        if taken := self._pop(key):
            self.writer.unwanted.append(taken.ask)
            self.state.spawn(self._give_back())

    async def _give_back(self) -> None:
        with suppress(Unavailable):  # The next transaction will.
            await self.writer.write(lambda _: None)
