"""Drives real rounds by hand, with no Temporal, no threads, and a clock that only the test moves.

    with Rig(url) as rig:
        handle, worker = rig.handle(pipeline), rig.worker(pipeline)
        message = handle.submit(1)
        rig.run()             # Until nothing more can happen at this time.
        rig.run(seconds=60)   # The same, after a minute.

`worker.round()` and `worker.call()` take single steps. A worker calls only `def` handlers, and
only pretends to open approvals: `rig.decide` ends them.
"""

import asyncio
import json
import math
import time
from contextlib import ExitStack
from dataclasses import dataclass, field, replace
from functools import partial
from ipaddress import ip_network
from itertools import count

from sqlalchemy import event

from ecluse import ApprovalOutcome, Client
from ecluse.db.migrate import migrate
from ecluse.inline import run_inline
from ecluse.operations.pipelines.cancelling import carry_on
from ecluse.pipelines.running import choices
from ecluse.pipelines.running.attempt import Attempt
from ecluse.pipelines.running.metering import Meter
from ecluse.pipelines.running.outcomes import THROUGH, Decided, NeedsApproval
from ecluse.pipelines.running.reports import Demand, GroupReport, Report
from ecluse.pipelines.store.flows.carrying_on import pipelines_with_jobs
from ecluse.pipelines.store.flows.settling import locked
from ecluse.pipelines.store.operating import approvals, controls
from ecluse.pipelines.store.rows import bulk, notices, workers
from ecluse.pipelines.store.working.rounds import run_round
from ecluse.runtime.delivery.endings import call_function
from ecluse.runtime.pipelines.jobs import take_up_bulk_actions

LEASE = 30
_JULIAN_EPOCH = 2440587.5
_POSTGRESQL_CLOCK = (
    "CREATE TABLE clock AS SELECT 0.0::float AS now",
    """CREATE FUNCTION public.clock_timestamp() RETURNS timestamptz
        AS 'SELECT to_timestamp(now) FROM public.clock' LANGUAGE sql""",
    """DO 'BEGIN EXECUTE ''ALTER DATABASE '' || quote_ident(current_database())
        || '' SET search_path = public, pg_catalog''; END'""",
)


class Rig(ExitStack):
    """A migrated database whose clock stands still, a client, and the workers that are alive."""

    def __init__(self, url):
        super().__init__()
        self.client = self.enter_context(Client(database_url=url))
        self.db, self.now, self.workers = (
            self.client._client.backend.db,
            float(int(time.time())),
            [],
        )
        self._ids = count()
        # By a pretended approval's id: its pipeline and its request.
        self.asked = {}
        if self.db.engine.dialect.name == "sqlite":
            event.listen(self.db.engine, "connect", self._prepare_sqlite)
        else:
            self._execute(*_POSTGRESQL_CLOCK)
            self.db.engine.dispose()
        self.wait(0)
        migrate(self.db)

    def handle(self, pipeline):
        return self.client.pipeline(pipeline)

    def worker(self, pipeline, pools=("default",)):
        """Deploy this code, and start a worker that has it."""
        self.workers.append(worker := Worker(self, f"worker-{next(self._ids)}", pipeline, pools))
        self.db.write(workers.announce, worker.id, [pipeline], pools, 10**9, self.now)
        self.db.write(controls.deploy, pipeline)
        return worker

    def kill(self, worker):
        """It keeps its claims until its lease runs out."""
        self.workers.remove(worker)
        self.db.write(workers.withdraw, worker.id)

    def ask(self, pipeline, request, _conn):
        self.asked[id := f"approval-{next(self._ids)}"] = pipeline, request
        return id

    def decide(self, id, status):
        pipeline, request = self.asked.pop(id)
        decided = Decided(ApprovalOutcome(id, status, (), request.data or {}))
        self.db.write(locked, pipeline, approvals.decide, decided)

    def change(self, id, payload):
        """Give the message of a pretended approval another `amount`, as an accepted edit does."""
        request = replace(self.asked[id][1], data={"amount": payload})
        values = {"payload": json.dumps(payload)} | choices.asking(request)
        self.db.write(locked, self.asked[id][0], approvals.revise, id, values)

    def wait(self, seconds):
        self.now += seconds
        if self.db.engine.dialect.name != "sqlite":
            self._execute(f"UPDATE clock SET now = {self.now!r}")

    def carry_on(self):
        """Carry out a slice of each large job, and the due bulk actions. Says if there was any."""
        for name in (names := self.db.read(pipelines_with_jobs)):
            self.db.write(locked, name, carry_on)
        due = self.db.read(bulk.due)
        run_inline(take_up_bulk_actions(self.client._client.backend))
        return bool(names or due)

    def hear(self, pipeline, *, dies=False):
        """Give `on_end` all that is due. A worker that `dies` never stores that it was heard."""
        while taken := self.db.write(notices.take, pipeline.name, notices.ON_END, 100, LEASE):
            for notice in taken:
                call_function(pipeline, notice, ())
            if not dies:
                self.db.write(notices.remove, taken)

    def allow_local_webhooks(self):
        backend, networks = self.client._client.backend, [ip_network("127.0.0.1/32")]
        backend.settings = backend.settings.model_copy(update={"webhook_networks": networks})

    def run(self, seconds=0):
        """Let time pass, and then work until nothing is left to do."""
        self.wait(seconds)
        for _ in range(10_000):
            is_busy = self.carry_on() + sum(worker.step() for worker in self.workers)
            if not (is_busy or self.db.read(pipelines_with_jobs)):
                return
        raise AssertionError("the workers never came to rest")

    def _prepare_sqlite(self, connection, _):
        connection.execute("PRAGMA synchronous = OFF")
        connection.create_function("julianday", 1, lambda _: self.now / 86400 + _JULIAN_EPOCH)

    def _execute(self, *statements):
        with self.db.engine.connect() as conn:
            for statement in statements:
                conn.exec_driver_sql(statement)


@dataclass
class _Group:
    stage: object
    workflow_id: str
    messages: dict
    leaving: dict = field(default_factory=dict)
    lost: set = field(default_factory=set)
    progress: dict = field(default_factory=dict)

    def next_batch(self):
        """A message is called only once the earlier ones of its ordering key are acked."""
        size, batch, busy_keys = self.stage.options.batch_size or 1, [], set()
        for seq, message in self.messages.items():
            is_noted = message.began or not message.deaths
            if seq in self.leaving or not is_noted or message.ordering_key in busy_keys:
                busy_keys |= {message.ordering_key} - {None}
            elif len(batch) < size:
                batch.append(message)
        return batch

    def finish(self, batch, outcomes):
        """Those behind a message that must be called again go back to the queue."""
        stopped = set()
        for message, outcome in zip(batch, outcomes, strict=True):
            overtakes = message.ordering_key in stopped
            self.leaving[message.seq] = (message, outcome.discarded() if overtakes else outcome)
            if message.ordering_key and not isinstance(outcome, THROUGH):
                stopped.add(message.ordering_key)
        self.give_back(m for m in self.messages.values() if m.ordering_key in stopped)

    def give_back(self, messages):
        for message in messages:
            self.leaving.setdefault(message.seq, (message, None))

    def report(self):
        staying = [m for seq, m in self.messages.items() if seq not in self.leaving]
        first = next(iter(self.messages.values()))
        return GroupReport(
            str(id(self)),
            self.stage,
            self.workflow_id,
            dict(self.messages),
            first.execution_id if first.named else None,
            frozenset(self.lost),
            dict(self.leaving),
            beginning=[m for m in staying if m.deaths and not m.began],
            progress=dict(self.progress),
            call_seconds=[0.1 for _, outcome in self.leaving.values() if outcome],
            holds_back=any(m.ordering_key for m in staying),
            awaited=not staying,
        )


class Worker:
    """Holds groups as a dispatcher does. `acked` lists the messages and outcomes that counted."""

    def __init__(self, rig, id, pipeline, pools):
        self.rig, self.id, self.pipeline = rig, id, pipeline
        self.stages = [stage for stage in pipeline.stages if stage.options.pool in pools]
        self.groups, self.slots, self.acked = [], {}, []
        self._is_unsure = False
        self._meters = {
            stage.name: Meter(stage, wake=lambda: None, start=lambda work: work())
            for stage in self.stages
            if stage.options.budget
        }

    def held(self, stage):
        """The messages that it will still hold at a stage after its next round."""
        groups = (group for group in self.groups if group.stage.name == stage.name)
        return [m for g in groups for seq, m in g.messages.items() if seq not in g.leaving]

    def call(self, index=0):
        """Make the next call of one of its groups. Says whether there was any to make."""
        if not (ready := [group for group in self.groups if group.next_batch()]):
            return False
        group = ready[index % len(ready)]
        attempt, batch = Attempt(group.stage), group.next_batch()
        calls = [attempt.call_of(message) for message in batch]
        if meter := self._meters.get(group.stage.name):
            meter.note(calls)
        outcomes = asyncio.run(attempt.arun(calls)) if group.stage.branches else attempt.run(calls)
        for call in calls:
            if text := call.context and call.context.notes.progress:
                group.progress[call.message.seq] = text
        for outcome in (one for one in outcomes if isinstance(one, NeedsApproval)):
            outcome.open = partial(self.rig.ask, self.pipeline.name, outcome.request)
        group.finish(batch, outcomes)
        return True

    def round(self, *, answered=True, last=None):
        """Make a round. One that is not `answered` commits, but the worker does not hear so."""
        reports, now = [group.report() for group in self.groups], time.monotonic()
        report = Report(
            pipeline=self.pipeline.name,
            worker=self.id,
            lease_seconds=LEASE,
            groups=reports,
            reported=[one for one in reports if one.leaving or one.beginning or one.progress],
            demands=[self._demand(stage) for stage in self.stages],
            busy_workflows=frozenset(),
            handovers=20,
            unsure=self._is_unsure,
            has_peers=len(self.rig.workers) > 1,
            asked_at=now,
            disturbed_at=-math.inf,
        )
        response = self.rig.db.write(run_round, report, last)()
        self._is_unsure = not answered
        if answered:
            self._take_in(response)
        return response

    def step(self):
        """Make every call that it can, and a round. Says whether anything happened or is due."""
        while self.call():
            pass
        had_groups, response = bool(self.groups), self.round()
        has_prices = any(meter.has_news for meter in self._meters.values())
        return had_groups or bool(self.groups) or has_prices or response.due_in <= 0

    def _demand(self, stage):
        held, meter = self.held(stage), self._meters.get(stage.name)
        groups = [group for group in self.groups if group.stage.name == stage.name]
        leaving = [message for group in groups for message, _ in group.leaving.values()]
        return Demand(
            stage,
            share=stage.options.concurrency,
            slots=self.slots.get(stage.name, 0) if held else 0,
            messages=len(held),
            characters=sum(message.size for message in held),
            reading=meter and meter.read([*held, *leaving], leaving),
        )

    def _take_in(self, response):
        by_id = {str(id(group)): group for group in self.groups}
        for report, acked in response.acked:
            group = by_id[report.id]
            group.lost |= acked.lost
            group.progress.clear()
            for message in report.beginning:
                message.began = True
            for seq, (message, outcome) in report.leaving.items():
                del group.messages[seq], group.leaving[seq]
                if outcome and seq not in group.lost:
                    self.acked.append((message, outcome))
            group.give_back(m for m in group.messages.values() if m.seq in group.lost)
        self.groups = [group for group in self.groups if group.messages]
        pairs = zip(self.stages, response.grants, strict=True)
        self.stages = [grant.stage or stage for stage, grant in pairs]
        for stage, grant in zip(self.stages, response.grants, strict=True):
            self.slots[stage.name] = grant.slots
            if grant.next_in_line is not None:
                self._meters[stage.name].prepare(grant.next_in_line)
            for binding in grant.bindings:
                messages = {message.seq: message for message in binding.messages}
                self.groups.append(_Group(stage, binding.workflow_id, messages))
            for group in self.groups if grant.halted else ():
                group.give_back(group.messages.values() if group.stage.name == stage.name else ())
