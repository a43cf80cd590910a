"""A worker's loop for one pipeline: ack what has finished, claim what can start, tell Temporal."""

import asyncio
import logging
import math
import os
import time
from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any

from ecluse.activities.stages import StageActivities
from ecluse.db.hints import Listener
from ecluse.errors import Unavailable
from ecluse.pipelines.definition.options import MAX_GROUP
from ecluse.pipelines.pipeline import Pipeline
from ecluse.pipelines.running.assignments import Answer, Assignment
from ecluse.pipelines.running.outcomes import NotStarted
from ecluse.pipelines.running.reports import Binding, Handover, Report, Response
from ecluse.pipelines.running.resources import Resources
from ecluse.pipelines.running.slots import PrepareApproval, Slots
from ecluse.pipelines.store import topics
from ecluse.pipelines.store.working.committing import Committer
from ecluse.pipelines.store.working.rounds import LastRound, run_round
from ecluse.runtime.pipelines.groups import Group
from ecluse.runtime.pipelines.handler_connections import HandlerConnections
from ecluse.runtime.pipelines.holdings import Holding, Isolation
from ecluse.runtime.pipelines.presence import Presence
from ecluse.runtime.pipelines.starter import Starter
from ecluse.runtime.services import Services

log = logging.getLogger("ecluse.pipelines")

# How often a dispatcher looks at its slots, while it holds any message.
_TICK_SECONDS = 0.1
# While a part-filled workflow is on its way, new messages gather for the next, this long at most.
# An idle pipeline therefore starts at once, and a busy one fills its workflows.
_GATHER_SECONDS = 0.1
# Under a backlog, hints say little that is new. They are heard no more often than this.
_BACKLOG_SECONDS = 0.02
# A round waits this long at most for the quick groups that the last one claimed. If it left without
# them, each would wait for it and then for one more.
_TOGETHER_SECONDS = 0.008
# At most this many groups may be waiting for their activity. More would only wait in Temporal.
_MOST_UNSTARTED = 20
_RETRY_SECONDS = 0.5


@dataclass
class Process:
    """What the dispatchers of one worker share."""

    services: Services
    id: str
    pools: frozenset[str]
    connections: HandlerConnections
    starter: Starter
    activities: StageActivities
    resources: Resources
    isolation: Isolation
    prepare_approval: PrepareApproval
    presence: Presence


class Dispatcher:
    """Makes one round at a time, so that all that happens meanwhile shares the next commit."""

    def __init__(self, pipeline: Pipeline[Any, Any], process: Process) -> None:
        services = process.services
        self._pipeline, self._process = pipeline, process
        self._db, self._stopping = services.db, services.stopping
        self._lease_seconds = services.settings.lease_seconds
        self._hints = services.db.hints.subscribe(topics.work(pipeline.name))
        self._nudges = Listener()
        self._holdings = {}
        committer = Committer(process.connections.db, pipeline.name, process.id)
        for stage in (one for one in pipeline.stages if one.options.pool in process.pools):
            purpose = f"stage {stage.name!r} of pipeline {pipeline.name!r}"
            hooks = (process.prepare_approval, committer.call, self._may_call, self.nudge)
            slots = Slots(services.host, purpose, stage, services.app.middleware, *hooks)
            self._holdings[stage.name] = Holding(
                stage, slots, process.isolation, 3 * self._lease_seconds
            )
        self._answers: dict[Group, asyncio.Future[Answer]] = {}
        self._unstarted: set[Group] = set()
        # For each stage, the id of its latest part-filled workflow, and when that began.
        self._part_filled: dict[str, tuple[str, float]] = {}
        # The current group of each shared workflow, by the workflow's id.
        self._shared: dict[str, Group] = {}
        # Groups that have ended, whose answers are withheld so that their workflows can be given
        # the next messages that come. Starting a workflow costs more than three quick stages.
        self._standing: dict[str, Group] = {}
        # The groups of the last round that should be over in a moment.
        self._expected: list[Group] = []
        self._last_round = LastRound()
        self._backlog = self._unsure = False
        # These times are by `time.monotonic`.
        self._next_round = 0.0
        self._leased_until = self._disturbed_at = -math.inf

    async def run(self) -> None:
        """Make rounds until the worker stops and its last call is acked."""
        under_way = self._process.services.rounds_under_way
        while await self._await_news():
            under_way[self._pipeline.name] = time.monotonic()
            await self._make_round(self._report())
            del under_way[self._pipeline.name]

    def nudge(self) -> None:
        """Wake the dispatcher to look at its slots. Any thread may call this."""
        self._nudges.wake()
        self._hints.interrupt()

    def interrupt(self) -> None:
        """Give the running calls' messages back, at the end of the grace period."""
        for holding in self._holdings.values():
            holding.slots.abandon_all()
        self.nudge()

    async def _make_round(self, report: Report) -> None:
        try:
            respond = await self._db.awrite(run_round, report, self._last_round)
        except Exception as error:  # The groups keep their outcomes, so no call is repeated.
            trace = not isinstance(error, Unavailable)
            log.warning("pipeline %s will try again: %s", report.pipeline, error, exc_info=trace)
            self._unsure, self._next_round = True, 0
            await asyncio.sleep(_RETRY_SECONDS)
        else:
            self._unsure = False
            self._take_in(report, respond())

    def _may_call(self) -> bool:
        return time.monotonic() < self._leased_until and not self._stopping.is_set()

    async def _await_news(self) -> bool:
        """Wait for a reason to make a round. Returns False once there will be no more."""
        hinted, deaf_until = False, time.monotonic() + _BACKLOG_SECONDS * self._backlog
        while True:
            self._nudges.block(0)
            now = time.monotonic()
            holdings = [h for h in self._holdings.values() if h.groups or h.has_prices]
            stands_until = self._dismiss(math.inf if self._stopping.is_set() else now)
            if self._stopping.is_set():
                if not holdings:
                    return False
                for holding in holdings:
                    holding.slots.limit = 0
            due = [holding.needs_round(now) for holding in holdings]
            next_round = min(self._next_round, deaf_until if hinted else math.inf)
            if any(due) or now >= next_round:
                running = (group.claimed_at for group in self._expected if not group.is_over)
                if (patience := min(running, default=0) + _TOGETHER_SECONDS - now) > 0:
                    await self._nudges.wait(patience)
                    continue
                if hinted or self._hints.woken:
                    self._hints.block(0)
                    self._last_round.forget()  # Somebody has submitted, or changed something.
                return True
            wake_at = min(next_round, stands_until, *(one.progress_due_at for one in holdings))
            timeout = min(wake_at - now, _TICK_SECONDS if holdings else 3600)
            if hinted:
                await self._nudges.wait(timeout)
            else:
                hinted = await self._hints.wait(timeout, unless=lambda: self._nudges.woken)

    def _report(self) -> Report:
        now, name, holdings = time.monotonic(), self._pipeline.name, self._holdings.values()
        reported = [group for holding in holdings for group in holding.report(now)]
        demands, busy, most_workers = [], set(), 1
        for holding in holdings:
            stage = holding.stage
            workers = max(1, self._process.presence.workers[name, stage.name])
            share = 0 if self._stopping.is_set() else math.ceil(stage.options.concurrency / workers)
            share = min(share, self._process.connections.most_slots(name, stage))
            most_workers = max(most_workers, workers)
            workflow_id, since = self._part_filled.get(stage.name, ("", -math.inf))
            behind = self._shared.get(workflow_id) if now - since < _GATHER_SECONDS else None
            demands.append(holding.demand(share, workflow_id if behind else None))
            if behind and len(behind.leaving) < len(behind.messages):
                busy.add(workflow_id)
        free = _MOST_UNSTARTED - len(self._unstarted) if self._process.starter.reachable else 0
        ending = (self._holdings[one.stage.name].groups[one.id] for one in reported if one.awaited)
        return Report(
            pipeline=name,
            worker=self._process.id,
            lease_seconds=self._lease_seconds,
            groups=[*reported, *(one for holding in holdings for one in holding.quiet_reports())],
            reported=reported,
            demands=demands,
            busy_workflows=frozenset(busy),
            handovers=max(0, free),
            unsure=self._unsure,
            has_peers=most_workers > 1 or len(holdings) < len(self._pipeline.stages),
            asked_at=now,
            disturbed_at=max(self._db.last_outage, self._disturbed_at),
            spare_workflows=[
                *reversed(self._standing),
                *(group.workflow_id for group in ending if now < group.stands_until),
            ],
        )

    def _take_in(self, report: Report, response: Response) -> None:
        now = time.monotonic()
        if now - report.asked_at > self._lease_seconds / 2:  # A frozen worker had the lock.
            self._disturbed_at = now
        ended = []
        for reported, acked in response.acked:
            holding = self._holdings[reported.stage.name]
            holding.stored(group := holding.groups[reported.id], acked)
            if not group.messages:
                ended.append((group, reported.awaited))
                self._unstarted.discard(group)
                if self._shared.get(group.workflow_id) is group:
                    del self._shared[group.workflow_id]
        following: dict[str, Group] = {}
        self._expected = []
        for holding, grant in zip(self._holdings.values(), response.grants, strict=True):
            holding.granted(grant)
            for binding in grant.bindings:
                group = self._assign(holding, binding, report.spare_workflows)
                if binding.handover is Handover.ANSWER:
                    following[binding.workflow_id] = group
                    if len(group.messages) * (grant.mean_seconds or 1) < _TOGETHER_SECONDS / 4:
                        self._expected.append(group)
        for workflow_id in following.keys() & self._standing.keys():
            self._answer(self._standing.pop(workflow_id), following.pop(workflow_id))
        for group, is_awaited in ended:
            after = following.pop(group.workflow_id, None) if is_awaited else None
            if is_awaited and not after and now < group.stands_until:
                self._standing[group.workflow_id] = group
            else:
                self._answer(group, after, group.workflow_id in response.executions_ended)
        # Only now, or a slot could call a message that this round has found to be lost.
        self._leased_until = report.asked_at + self._lease_seconds
        renewal = self._lease_seconds / 4 if len(self._answers) > len(self._standing) else math.inf
        pauses = (renewal, response.due_in, *(grant.again_in for grant in response.grants))
        self._next_round, self._backlog = now + min(pauses), response.backlog

    def _assign(self, holding: Holding, binding: Binding, spare: Sequence[str]) -> Group:
        """Make a group of newly claimed messages, and have their workflow ask for it."""
        stage, messages = holding.stage, binding.messages
        group = Group(os.urandom(8).hex(), stage, binding.workflow_id, messages)
        assignment = self._assignment(group)
        holding.add(group)
        self._unstarted.add(group)
        start = partial(self._start, holding, group)
        self._answers[group] = self._process.activities.offer(assignment, start)
        if group.named_execution is None:
            self._shared[group.workflow_id] = group
            is_new = binding.handover is Handover.START or group.workflow_id in spare
            if is_new and len(messages) < MAX_GROUP:
                self._part_filled[stage.name] = (group.workflow_id, group.claimed_at)
        if binding.handover is not Handover.ANSWER:
            give_back = partial(self._give_back, holding, group)
            self._process.starter.hand_over(self._pipeline.name, binding, assignment, give_back)
        return group

    def _assignment(self, group: Group) -> Assignment:
        return Assignment(group.id, group.stage.name, self._process.id, len(group.messages))

    async def _start(self, holding: Holding, group: Group) -> None:
        """Begin a group's calls, now that its activity has come."""
        if holding.stage.owners:  # A disabled stage is initialized only if open work comes to it.
            call = partial(self._process.services.host.call, f"stage {holding.stage.name!r}")
            await self._process.resources.open(holding.stage, call)
        if group.started_at is None and group.messages:
            group.started_at = time.monotonic()
            self._unstarted.discard(group)
            holding.hand_to_slots(group)
            holding.fill()
            if holding.stage.options.rate_limit or group.held_back:
                self.nudge()

    def _give_back(self, holding: Holding, group: Group, refusal: Exception | None) -> None:
        """Let go of a group whose workflow was not told of it. After a `refusal`, it has failed."""
        if group.started_at is None:
            outcome = NotStarted(refusal, began=time.monotonic()) if refusal else None
            holding.give_back(group, list(group.held_back.values()), outcome)
            self.nudge()

    def _dismiss(self, now: float) -> float:
        """Let the workflows end that have stood long enough. Returns when the next will have."""
        for group in [group for group in self._standing.values() if group.stands_until <= now]:
            self._answer(self._standing.pop(group.workflow_id))
        return min((group.stands_until for group in self._standing.values()), default=math.inf)

    def _answer(self, group: Group, following: Group | None = None, ended: bool = False) -> None:
        """End a group's activity. `ended` says that its named execution has no message left."""
        if following:
            following.follow(group)
        assignment = self._assignment(following) if following else None
        answer = Answer(False, assignment, ended, group.dead_letters, group.failure)
        self._answers.pop(group).set_result(answer)
