"""Starting, signalling and ending an approval's workflow."""

from contextlib import suppress
from typing import Any

from temporalio.client import Client as Temporal
from temporalio.common import WorkflowIDReusePolicy
from temporalio.exceptions import WorkflowAlreadyStartedError

from ecluse.approvals.model.actions import Arguments, Verb
from ecluse.approvals.recording import topic
from ecluse.temporal import RPC_TIMEOUT, TASK_TIMEOUT, if_found
from ecluse.workflows.approval import STORED, TASK_QUEUE, WAKE, ApprovalWorkflow


async def wake(temporal: Temporal, approval_id: str, *, is_new: bool = False) -> None:
    """Have the workflow look at the database, starting it if need be."""
    if not is_new:
        await _start(temporal, approval_id, start_signal=WAKE)
        return
    with suppress(WorkflowAlreadyStartedError):  # An action did it, and it has yet to look.
        await _start(temporal, approval_id, request_eager_start=True)


async def announce(
    temporal: Temporal, approval_id: str, action_id: str, verb: Verb, given: Arguments
) -> None:
    """Signal a stored action. Its comment stays out of Temporal."""
    summary = {STORED: action_id, "actor": given.actor, "step": given.step}
    with suppress(WorkflowAlreadyStartedError):  # It saw the action first, and has ended.
        await _start(
            temporal,
            approval_id,
            start_signal=verb.value,
            start_signal_args=[summary],
            id_reuse_policy=WorkflowIDReusePolicy.ALLOW_DUPLICATE_FAILED_ONLY,
        )


async def end(temporal: Temporal, approval_id: str) -> None:
    """Terminate the workflow of an approval that was deleted, if it still runs."""
    handle = temporal.get_workflow_handle(topic(approval_id))
    await if_found(handle.terminate(reason="its tenant was erased", rpc_timeout=RPC_TIMEOUT))


async def _start(temporal: Temporal, approval_id: str, **options: Any) -> None:
    await temporal.start_workflow(
        ApprovalWorkflow.run,
        approval_id,
        id=topic(approval_id),
        task_queue=TASK_QUEUE,
        task_timeout=TASK_TIMEOUT,
        rpc_timeout=RPC_TIMEOUT,
        **options,
    )
