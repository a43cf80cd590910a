"""What a client can do with one pipeline, besides submitting to it."""

from collections.abc import Sequence
from datetime import datetime
from functools import partial
from typing import Any, TypeVar, Unpack

from ecluse.errors import Invalid, checked
from ecluse.operations.blocking import blocking
from ecluse.operations.pipelines.cancelling import cancel_execution
from ecluse.operations.pipelines.dead_letters import AsyncDeadLetters, DeadLetters
from ecluse.operations.pipelines.executions import add_live_state
from ecluse.operations.pipelines.link import Link
from ecluse.operations.pipelines.messages import AsyncMessage, Message, Messages, Receipts
from ecluse.operations.pipelines.removing import remove_pipeline
from ecluse.operations.pipelines.scheduling import backfill, checked_name, pause, put_schedule
from ecluse.operations.pipelines.searching import AsyncSearcher, Searcher
from ecluse.operations.pipelines.signalling import send_signal
from ecluse.operations.pipelines.submitting import AsyncSubmitter, Submitter
from ecluse.operations.pipelines.webhooks import AsyncPipelineWebhooks, PipelineWebhooks
from ecluse.pipelines.definition.schedule import Overlap, Schedule
from ecluse.pipelines.store import topics
from ecluse.pipelines.store.flows.signals import SignalReceipt
from ecluse.pipelines.store.operating import controls, scheduling
from ecluse.pipelines.store.operating.configuring import configure
from ecluse.pipelines.store.reading import overview, views
from ecluse.pipelines.store.reading.flow import Flow, flow
from ecluse.pipelines.store.reading.schedules import (
    ScheduleDetails,
    ScheduleListing,
    ScheduleState,
    schedule_details,
    schedule_states,
)
from ecluse.pipelines.store.rows.audit import PipelineChange, page_of_changes
from ecluse.pipelines.store.rows.definition import read_definition
from ecluse.pipelines.store.rows.overrides import GivenLimits, Limits
from ecluse.pipelines.store.submitting.submit import Receipt
from ecluse.pipelines.values.input_schema import InputSchema
from ecluse.values import Page, Paging

In = TypeVar("In")
Out = TypeVar("Out")


class AsyncPipelineHandle(AsyncSubmitter[In, Out], AsyncSearcher):
    """One pipeline, to submit to, watch and control. `dlq` is its dead letter queue.

    `webhooks` are the URLs that hear of its messages' ends.
    Its calls raise `NotFound` if it was named without its code, and the database does not know it.
    """

    def __init__(self, link: Link) -> None:
        super().__init__(link)
        self.name = link.name
        self.dlq = AsyncDeadLetters(link)
        self.webhooks = AsyncPipelineWebhooks(link)

    async def signal(
        self, stage: str, key: object, data: Any = None, *, idempotency_key: str | None = None
    ) -> SignalReceipt:
        """Wake the messages that wait for `key` at a wait stage, or keep `data` for one that will.

        A repeat has no effect: it has the same stage, key and data, or else `idempotency_key`.
        Raises `NotFound` for an unknown stage, and `QueueFull` when too many signals are kept.
        """
        return await send_signal(self._link, stage, key, data, idempotency_key)

    def message(self, message_id: str) -> AsyncMessage[Out]:
        """Return a handle on a message, by its id. An unknown id raises `NotFound` when used."""
        return AsyncMessage(self._link, message_id)

    def messages(self, ids: Sequence[str]) -> Messages[AsyncMessage[Out]]:
        """Return handles on several messages, whose results are then read many at a time."""
        known = {index: Receipt(one, None) for index, one in enumerate(ids)}
        return Messages(self._link, Receipts(0, None, len(ids), known))

    async def input_schema(self) -> InputSchema:
        """The schema of what the first stage takes, as stored for callers without the code."""
        return (await self._link.read(read_definition)).input

    async def find(self, key: str, *, reveal: bool = False) -> list[views.MessageState]:
        """Find up to 100 messages by their id, their execution's, or a key of any kind.

        Returns their states, with secret fields masked unless `reveal` is true.
        """
        return await self._link.masked(await self._link.read(views.find_messages, key), reveal)

    async def start(self, stage: str | None = None, *, idempotency_key: str | None = None) -> None:
        """Undo a stop of the pipeline, or of one stage. Raises `NotFound` for an unknown stage."""
        await self._switch(stage, True, idempotency_key)

    async def stop(
        self, stage: str | None = None, *, wait: float = 10, idempotency_key: str | None = None
    ) -> None:
        """Stop the pipeline, or one stage, on every worker until `start`. Submits still queue.

        It waits up to `wait` seconds for running calls to end, then returns either way. Raises
        `NotFound` for an unknown stage.
        """
        await self._switch(stage, False, idempotency_key)

        async def drained() -> bool | None:
            return await self._link.read(controls.is_drained, stage) or None

        if wait:
            await self._link.backend.until(drained, [topics.drained(self.name)], wait)

    async def stop_now(self, *, idempotency_key: str | None = None) -> None:
        """Stop, and discard what running calls return. They run again after `start`."""
        work = partial(controls.set_running, running=False, revoke=True)
        await self._link.change(work, "stop_now", idempotency_key)

    async def configure(self, stage: str, **limits: Unpack[GivenLimits]) -> None:
        """Override a stage's limits on every worker, and through deploys. None restores the code's.

        They are `concurrency`, `queue_size`, `rate_limit`, `concurrency_per_key` and
        `rate_limit_per_key`. Raises `NotFound` for an unknown stage.
        """
        if not (given := checked(Limits, limits)).model_fields_set:
            raise Invalid(f"give a limit to change: {', '.join(Limits.model_fields)}")
        await self._link.change(partial(configure, name=stage, limits=given))

    async def is_running(self) -> bool:
        """Whether the pipeline is not stopped. It may still have no worker, or a stopped stage."""
        return (await self.state()).running

    async def state(self) -> overview.PipelineState:
        """Whether it is running, its totals, its open messages and dead letters, and its plan."""
        return await self._link.read(overview.pipeline_state)

    async def stats(self) -> overview.Stats:
        """How many messages were submitted, completed and failed, and its active executions."""
        return (await self.state()).stats

    async def stages(self) -> list[overview.StageState]:
        """Each stage's counts of messages, and whether it is running and has a worker."""
        return await self._link.read(overview.stage_states)

    async def busiest_keys(self, limit: int = 20) -> list[overview.KeyBacklog]:
        """The fairness keys and priorities that take most room in its queues."""
        return await self._link.read(overview.busiest_keys, checked(Paging, {"limit": limit}).limit)

    async def schedules(
        self, limit: int = 100, *, after: str | None = None, prefix: str | None = None
    ) -> Page[ScheduleState]:
        """Return a page of its schedules, with their last and next ticks.

        The code's come first, and then the others by name. `prefix` is what the names begin with.
        """
        asked = {"limit": limit, "after": after, "prefix": prefix}
        return await self._link.read(schedule_states, checked(ScheduleListing, asked))

    async def schedule(self, name: str, *, reveal: bool = False) -> ScheduleDetails:
        """Return one schedule with its payload, whose secret fields are masked unless `reveal`."""
        found = await self._link.read(schedule_details, checked_name(name))
        return (await self._link.masked([found], reveal))[0]

    async def put_schedule(
        self,
        name: str,
        *,
        cron: str,
        time_zone: str = "UTC",
        payload: Any = None,
        overlap: Overlap = "allow",
    ) -> None:
        """Make a schedule as `Pipeline.schedule` does, or replace one that was made so.

        Raises `Invalid` for a wrong `cron`, time zone or payload, and `Conflict` if the code has a
        schedule of that name.
        """
        timetable = {"cron": cron, "time_zone": time_zone, "overlap": overlap}
        schedule = checked(Schedule, {"name": name, "payload": payload, **timetable})
        await put_schedule(self._link, schedule)

    async def remove_schedule(self, name: str) -> None:
        """Delete a schedule. Raises `NotFound` if there is none, or `Conflict` if it is in code."""
        await self._link.change(partial(scheduling.remove, name=checked_name(name)))

    async def backfill(
        self,
        name: str,
        from_: datetime,
        until: datetime,
        *,
        dry_run: bool = False,
        force: bool = False,
    ) -> int:
        """Submit a schedule's past ticks that have no message, and return how many.

        Both ends are included. A `dry_run` only counts them. Ticks that are older than retention
        may have run already, and raise `Conflict` unless you `force` them.
        """
        given = {"from": from_, "until": until, "dry_run": dry_run, "force": force}
        asked = checked(scheduling.Backfill, given)
        return await backfill(self._link, checked_name(name), asked)

    async def pause_schedule(self, name: str) -> None:
        """Stop a schedule's ticks until it is resumed. Raises `NotFound` for an unknown name."""
        await pause(self._link, name, is_paused=True)

    async def resume_schedule(self, name: str) -> None:
        """Have a paused schedule tick again, from now on. Raises `NotFound` for an unknown name."""
        await pause(self._link, name, is_paused=False)

    async def remove(self) -> None:
        """Forget a pipeline that is gone from the code, and delete its schedules.

        Raises `Conflict` while it has a worker, an open message or a dead letter.
        """
        await remove_pipeline(self._link.backend, self.name, self._link.author)

    async def changes(self, limit: int = 100, *, after: str | None = None) -> Page[PipelineChange]:
        """Return a page of who stopped, configured, scheduled or acted in bulk, newest first."""
        paging = checked(Paging, {"limit": limit, "after": after})
        return await self._link.read(page_of_changes, paging)

    async def flow(self) -> Flow:
        """Its recent throughput, and its bottleneck."""
        return await self._link.read(flow)

    async def execution(self, execution_id: str) -> views.ExecutionState:
        """The status and the messages of an execution. Raises `NotFound` for an unknown id."""
        found = await self._link.read(views.execution_state, execution_id)
        await add_live_state(self._link.backend, [found])
        return found

    async def executions(
        self, limit: int = 100, *, after: str | None = None
    ) -> Page[views.ExecutionState]:
        """A page of the open executions, the oldest first."""
        paging = checked(Paging, {"limit": limit, "after": after})
        page = await self._link.read(views.open_executions, paging)
        await add_live_state(self._link.backend, page.items)
        return page

    async def cancel_execution(
        self, execution_id: str, *, idempotency_key: str | None = None
    ) -> int:
        """Cancel an execution's open messages, and return how many there were.

        Raises `NotFound` for an unknown id.
        """
        await self._link.read(views.execution_state, execution_id)
        return await cancel_execution(self._link, execution_id, idempotency_key)

    async def _switch(self, stage: str | None, running: bool, idempotency_key: str | None) -> None:
        work = partial(controls.set_running, running=running)
        if stage is not None:
            work = partial(controls.set_stage_running, name=stage, running=running)
        await self._link.change(work, ["switch", stage, running], idempotency_key)


class PipelineHandle(Submitter[In, Out], Searcher[AsyncPipelineHandle[In, Out]]):
    """One pipeline, for blocking code: see `AsyncPipelineHandle`."""

    _operations: AsyncPipelineHandle[In, Out]

    @property
    def name(self) -> str:
        """The pipeline's name."""
        return self._operations.name

    @property
    def dlq(self) -> DeadLetters:
        """Its dead letter queue."""
        return DeadLetters(self._operations.dlq)

    @property
    def webhooks(self) -> PipelineWebhooks:
        """The URLs that hear of its messages' ends."""
        return PipelineWebhooks(self._operations.webhooks)

    def message(self, message_id: str) -> Message[Out]:
        """Return a handle on a message, by its id. An unknown id raises `NotFound` when used."""
        return Message(self._operations.message(message_id))

    def messages(self, ids: Sequence[str]) -> Messages[Message[Out]]:
        """Return handles on several messages, whose results are then read many at a time."""
        return self._operations.messages(ids).seen_as(Message)

    signal = blocking(AsyncPipelineHandle.signal)
    busiest_keys = blocking(AsyncPipelineHandle.busiest_keys)
    input_schema = blocking(AsyncPipelineHandle.input_schema)
    find = blocking(AsyncPipelineHandle.find)
    start = blocking(AsyncPipelineHandle.start)
    stop = blocking(AsyncPipelineHandle.stop)
    stop_now = blocking(AsyncPipelineHandle.stop_now)
    configure = blocking(AsyncPipelineHandle.configure)
    is_running = blocking(AsyncPipelineHandle.is_running)
    state = blocking(AsyncPipelineHandle.state)
    stats = blocking(AsyncPipelineHandle.stats)
    stages = blocking(AsyncPipelineHandle.stages)
    schedules = blocking(AsyncPipelineHandle.schedules)
    schedule = blocking(AsyncPipelineHandle.schedule)
    put_schedule = blocking(AsyncPipelineHandle.put_schedule)
    remove_schedule = blocking(AsyncPipelineHandle.remove_schedule)
    backfill = blocking(AsyncPipelineHandle.backfill)
    pause_schedule = blocking(AsyncPipelineHandle.pause_schedule)
    resume_schedule = blocking(AsyncPipelineHandle.resume_schedule)
    remove = blocking(AsyncPipelineHandle.remove)
    changes = blocking(AsyncPipelineHandle.changes)
    flow = blocking(AsyncPipelineHandle.flow)
    execution = blocking(AsyncPipelineHandle.execution)
    executions = blocking(AsyncPipelineHandle.executions)
    cancel_execution = blocking(AsyncPipelineHandle.cancel_execution)
