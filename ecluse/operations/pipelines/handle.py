"""What a client can do with one pipeline."""

from collections.abc import AsyncIterable, Iterable, Mapping, Sequence
from datetime import datetime, timedelta
from functools import partial
from typing import Any, Generic, TypedDict, TypeVar, Unpack

from ecluse.errors import checked
from ecluse.inline import run_inline
from ecluse.operations.blocking import Blocking, blocking
from ecluse.operations.pipelines.cancelling import cancel_messages
from ecluse.operations.pipelines.dead_letters import AsyncDeadLetters, DeadLetters
from ecluse.operations.pipelines.executions import add_live_state
from ecluse.operations.pipelines.link import Link
from ecluse.operations.pipelines.messages import AsyncMessage, Message, Messages
from ecluse.operations.pipelines.removing import remove_pipeline
from ecluse.operations.pipelines.signalling import send_signal
from ecluse.operations.pipelines.submitting import Intake, Receipts
from ecluse.pipelines.definition.submission import Submission, check_execution_id
from ecluse.pipelines.running.tracing import submit_span
from ecluse.pipelines.store import controls, overview, topics, views
from ecluse.pipelines.store.definition import read_definition
from ecluse.pipelines.store.flow import Flow, flow
from ecluse.pipelines.store.schedules import ScheduleState, schedule_states
from ecluse.pipelines.store.signals import SignalReceipt
from ecluse.pipelines.store.submit import Receipt
from ecluse.pipelines.store.tables import messages
from ecluse.pipelines.values.input_schema import InputSchema
from ecluse.values import Page, Paging

In = TypeVar("In")
Out = TypeVar("Out")


class TurnOptions(TypedDict, total=False):
    """When a message is to have its turn."""

    priority: int | None
    fairness_key: str | None
    delay: float | timedelta | datetime | None


class SubmitOptions(TurnOptions, total=False):
    """The keyword arguments of `submit`."""

    dedupe_key: str | None
    metadata: Mapping[str, Any] | None
    ordering_key: str | None
    connection: Any
    idempotency_key: str | None
    timeout: float | None


class SubmitManyOptions(TurnOptions, total=False):
    """The keyword arguments of `submit_many`."""

    execution_id: str | None
    all_or_none: bool
    connection: Any
    idempotency_key: str | None
    timeout: float | None


class AsyncPipelineHandle(Generic[In, Out]):
    def __init__(self, link: Link) -> None:
        self.name = link.name
        self.dlq = AsyncDeadLetters(link)
        self._link = link

    async def submit(
        self,
        payload: In,
        execution_id: str | None = None,
        *,
        dedupe_key: str | None = None,
        metadata: Mapping[str, Any] | None = None,
        ordering_key: str | None = None,
        priority: int | None = None,
        fairness_key: str | None = None,
        delay: float | timedelta | datetime | None = None,
        connection: Any = None,
        idempotency_key: str | None = None,
        timeout: float | None = 5,
    ) -> AsyncMessage[Out]:
        """Store one message. A full queue is waited on for `timeout` seconds, then `QueueFull`."""
        check_execution_id(execution_id)
        item = Submission(
            payload,
            dedupe_key=dedupe_key,
            metadata=metadata,
            ordering_key=ordering_key,
            priority=priority,
            fairness_key=fairness_key,
            delay=delay,
        )
        with submit_span(self.name):
            intake = Intake(self._link, execution_id, connection, idempotency_key, timeout)
            return AsyncMessage(self._link, *await intake.one(item))

    async def submit_many(
        self,
        items: Iterable[In | Submission[In]] | AsyncIterable[In | Submission[In]],
        *,
        execution_id: str | None = None,
        all_or_none: bool = False,
        priority: int | None = None,
        fairness_key: str | None = None,
        delay: float | timedelta | datetime | None = None,
        connection: Any = None,
        idempotency_key: str | None = None,
        timeout: float | None = None,
    ) -> Messages[AsyncMessage[Out]]:
        """Stream messages in, waiting for room. An execution id or a key makes it all or none."""
        check_execution_id(execution_id)
        with submit_span(self.name):
            intake = Intake(self._link, execution_id, connection, idempotency_key, timeout)
            intake.share(priority=priority, fairness_key=fairness_key, delay=delay)
            await intake.many(items, all_or_none)
        return Messages(self._link, intake.receipts)

    async def signal(
        self, stage: str, key: object, data: Any = None, *, idempotency_key: str | None = None
    ) -> SignalReceipt:
        """Wake the messages that wait for `key` at a wait stage, or keep `data` for one that will.

        A repeat has no effect: it has the same stage, key and data, or else `idempotency_key`.
        Raises `NotFound` for an unknown stage, and `QueueFull` when too many signals are kept.
        """
        return await send_signal(self._link, stage, key, data, idempotency_key)

    def message(self, message_id: str) -> AsyncMessage[Out]:
        return AsyncMessage(self._link, message_id)

    def messages(self, ids: Sequence[str]) -> Messages[AsyncMessage[Out]]:
        """Such as those of a REST batch. Their results are read many at a time."""
        known = {index: Receipt(one, None) for index, one in enumerate(ids)}
        return Messages(self._link, Receipts(0, None, len(ids), known))

    async def input_schema(self) -> InputSchema:
        """What the first stage takes, as it is stored for callers without the code."""
        return (await self._link.read(read_definition)).input

    async def find(self, key: str, *, reveal: bool = False) -> list[views.MessageState]:
        """Messages by id, dedupe key or execution id, or unfinished ones by ordering key."""
        return await self._link.masked(await self._link.read(views.find_messages, key), reveal)

    async def start(self, stage: str | None = None, *, idempotency_key: str | None = None) -> None:
        """Undo a stop of the pipeline, or of one stage."""
        await self._switch(stage, True, idempotency_key)

    async def stop(
        self, stage: str | None = None, *, wait: float = 10, idempotency_key: str | None = None
    ) -> None:
        """No new call starts, on any worker. Waits up to `wait` seconds for running ones to end."""
        await self._switch(stage, False, idempotency_key)

        async def drained() -> bool | None:
            return await self._link.read(controls.is_drained, stage) or None

        if wait:
            await self._link.backend.until(drained, [topics.drained(self.name)], wait)

    async def stop_now(self, *, idempotency_key: str | None = None) -> None:
        """Stop, and discard what running calls return. They run again after `start`."""
        work = partial(controls.set_running, running=False, revoke=True)
        await self._link.change(work, "stop_now", idempotency_key)

    async def is_running(self) -> bool:
        return (await self.state()).running

    async def state(self) -> overview.PipelineState:
        return await self._link.read(overview.pipeline_state)

    async def stats(self) -> overview.Stats:
        return (await self.state()).stats

    async def stages(self) -> list[overview.StageState]:
        return await self._link.read(overview.stage_states)

    async def busiest_keys(self, limit: int = 20) -> list[overview.KeyBacklog]:
        """The fairness keys and priorities that take most room in its queues."""
        return await self._link.read(overview.busiest_keys, checked(Paging, {"limit": limit}).limit)

    async def schedules(self) -> list[ScheduleState]:
        """Its schedules, each with its next ticks."""
        return await self._link.read(schedule_states)

    async def remove(self) -> None:
        """Forget a pipeline that is gone from the code, and delete its schedules.

        Raises `Conflict` while it has a worker, an open message or a dead letter.
        """
        await remove_pipeline(self._link.backend, self.name)

    async def flow(self) -> Flow:
        """Its recent throughput, and its bottleneck."""
        return await self._link.read(flow)

    async def execution(self, execution_id: str) -> views.ExecutionState:
        found = await self._link.read(views.execution_state, execution_id)
        await add_live_state(self._link.backend, [found])
        return found

    async def executions(
        self, limit: int = 100, *, after: str | None = None
    ) -> Page[views.ExecutionState]:
        """The open ones, oldest first."""
        paging = checked(Paging, {"limit": limit, "after": after})
        page = await self._link.read(views.open_executions, paging)
        await add_live_state(self._link.backend, page.items)
        return page

    async def cancel_execution(
        self, execution_id: str, *, idempotency_key: str | None = None
    ) -> int:
        """Cancel its open messages, and say how many there were."""
        await self._link.read(views.execution_state, execution_id)
        work = partial(cancel_messages, which=messages.c.execution_id == execution_id)
        return await self._link.change(work, ["cancel_execution", execution_id], idempotency_key)

    async def _switch(self, stage: str | None, running: bool, idempotency_key: str | None) -> None:
        work = partial(controls.set_running, running=running)
        if stage is not None:
            work = partial(controls.set_stage_running, name=stage, running=running)
        await self._link.change(work, ["switch", stage, running], idempotency_key)


class PipelineHandle(Blocking[AsyncPipelineHandle[In, Out]]):
    @property
    def name(self) -> str:
        return self._operations.name

    @property
    def dlq(self) -> DeadLetters:
        return DeadLetters(self._operations.dlq)

    def submit(
        self, payload: In, execution_id: str | None = None, **options: Unpack[SubmitOptions]
    ) -> Message[Out]:
        """Store one message. A full queue is waited on for `timeout` seconds, then `QueueFull`."""
        return Message(run_inline(self._operations.submit(payload, execution_id, **options)))

    def submit_many(
        self, items: Iterable[In | Submission[In]], **options: Unpack[SubmitManyOptions]
    ) -> Messages[Message[Out]]:
        """Stream messages in, waiting for room. An execution id or a key makes it all or none."""
        return run_inline(self._operations.submit_many(items, **options)).seen_as(Message)

    def message(self, message_id: str) -> Message[Out]:
        return Message(self._operations.message(message_id))

    def messages(self, ids: Sequence[str]) -> Messages[Message[Out]]:
        return self._operations.messages(ids).seen_as(Message)

    signal = blocking(AsyncPipelineHandle.signal)
    busiest_keys = blocking(AsyncPipelineHandle.busiest_keys)
    input_schema = blocking(AsyncPipelineHandle.input_schema)
    find = blocking(AsyncPipelineHandle.find)
    start = blocking(AsyncPipelineHandle.start)
    stop = blocking(AsyncPipelineHandle.stop)
    stop_now = blocking(AsyncPipelineHandle.stop_now)
    is_running = blocking(AsyncPipelineHandle.is_running)
    state = blocking(AsyncPipelineHandle.state)
    stats = blocking(AsyncPipelineHandle.stats)
    stages = blocking(AsyncPipelineHandle.stages)
    schedules = blocking(AsyncPipelineHandle.schedules)
    remove = blocking(AsyncPipelineHandle.remove)
    flow = blocking(AsyncPipelineHandle.flow)
    execution = blocking(AsyncPipelineHandle.execution)
    executions = blocking(AsyncPipelineHandle.executions)
    cancel_execution = blocking(AsyncPipelineHandle.cancel_execution)
