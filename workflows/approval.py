"""One approval: wait for a signal or the next timer, have the rules applied, and wait again.

It knows only the approval's id, so it can be started afresh at any time.
"""

from collections.abc import Sequence
from contextlib import suppress
from datetime import timedelta

from temporalio import workflow
from temporalio.common import RawValue, RetryPolicy

from ecluse.activities.approval import ApprovalActivities, ApprovalState
from ecluse.approvals.model.actions import Signal

TASK_QUEUE = "ecluse-approvals"
# A signal that only says "look at the database". So does any whose first key is STORED.
WAKE = "wake"
STORED = "_stored_as"

_UNTIL_IT_WORKS = RetryPolicy(
    initial_interval=timedelta(seconds=0.5), maximum_interval=timedelta(seconds=15)
)


@workflow.defn(name="approval")
class ApprovalWorkflow:
    def __init__(self) -> None:
        self._signals: list[Signal] = []
        self._woken = False
        self._state: ApprovalState | None = None

    @workflow.run
    async def run(self, approval_id: str) -> ApprovalState:
        while True:
            self._woken = False
            state = await self._record(approval_id) or await self._resolve(approval_id)
            self._state = state
            if self._signals:
                continue
            if workflow.info().is_continue_as_new_suggested():
                workflow.continue_as_new(approval_id)
            if self._woken:
                continue
            if state.current_step is None:
                return state
            timer = state.seconds_to_next_timer
            with suppress(TimeoutError):
                await workflow.wait_condition(
                    lambda: self._woken, timeout=None if timer is None else max(timer, 0.01)
                )

    @workflow.signal(dynamic=True)
    def receive(self, name: str, arguments: Sequence[RawValue]) -> None:
        """Takes anything: a signal that does not fit a typed handler is lost or wedges the run."""
        texts = [argument.payload.data.decode(errors="replace") for argument in arguments]
        if name != WAKE and not (texts and texts[0].startswith(f'{{"{STORED}"')):
            self._signals.append(Signal(str(workflow.uuid4()), name, texts))
        self._woken = True

    @workflow.query
    def state(self) -> ApprovalState | None:
        return self._state

    async def _record(self, approval_id: str) -> ApprovalState | None:
        signals, self._signals = self._signals, []
        return await workflow.execute_local_activity_method(
            ApprovalActivities.record,
            args=[approval_id, signals],
            start_to_close_timeout=timedelta(seconds=60),
            retry_policy=_UNTIL_IT_WORKS,
            local_retry_threshold=timedelta(seconds=1),
        )

    async def _resolve(self, approval_id: str) -> ApprovalState:
        resolving = workflow.start_activity_method(
            ApprovalActivities.resolve_approvers,
            approval_id,
            start_to_close_timeout=timedelta(seconds=30),
            retry_policy=_UNTIL_IT_WORKS,
        )
        while not resolving.done():
            await workflow.wait_condition(lambda: resolving.done() or bool(self._signals))
            if self._signals:  # Stored now, so that they count from now however long this takes.
                await self._record(approval_id)
        return await resolving
