"""Drawn flows, under failures, cancels, replays, lost workers and deploys, keep every promise."""

import os
from collections import Counter, defaultdict
from contextlib import suppress
from functools import partial
from itertools import combinations, count
from operator import attrgetter

from hypothesis import HealthCheck, settings
from hypothesis import strategies as st
from hypothesis.stateful import (
    RuleBasedStateMachine,
    initialize,
    invariant,
    precondition,
    rule,
    run_state_machine_as_test,
)
from sqlalchemy import select

from ecluse import Conflict, Invalid, QueueFull, Status, testing
from ecluse.db.schema import metadata
from ecluse.operations.pipelines import bulk, cancelling
from ecluse.pipelines.running.outcomes import THROUGH
from ecluse.pipelines.store.changes import jobs
from ecluse.pipelines.store.changes.snapshot import Snapshot
from ecluse.pipelines.store.flows import carrying_on, maps
from ecluse.pipelines.store.flows.settling import locked
from ecluse.pipelines.store.operating import rerunning
from ecluse.pipelines.store.rows import bulk as bulk_rows
from ecluse.pipelines.store.rows import tables, values
from ecluse.pipelines.store.rows.messages import BY_IDS
from tests.pipelines import drawn
from tests.pipelines.driver import LEASE
from tests.pipelines.scanning import places_of
from tests.pipelines.test_bulk import Died, die

any_of = st.integers(0, 50)


def pick(choices, index):
    return choices[index % len(choices)]


class Flows(RuleBasedStateMachine):
    def __init__(self, rig, monkeypatch):
        super().__init__()
        self.rig, self.monkeypatch, self.numbers = rig, monkeypatch, count()
        # By `who`: the submitted messages, and their ordering keys.
        self.messages, self.keys = {}, {}
        # Those whose end an operator has changed, and those with an undo that was given up.
        self.cancelled, self.altered, self.left_standing = set(), set(), set()
        self.passed, self.sent = set(), Counter()
        # By `who`, the fairness keys. And those that an erasure was begun for.
        self.customers, self.erased = {}, set()
        # The statuses that a worker heard just before it died, and which are told again.
        self.heard_in_vain = Counter()
        # By a message's id, the progress that its state showed last.
        self.shown = {}
        self.world, self.fairness_keys = None, {}
        # By kind of key, whom it was submitted for, in order. By `who`, the deadlines.
        self.rivals, self.deadlines, self.replayed = defaultdict(list), {}, set()

    @initialize(shapes=drawn.shapes, seed=st.integers(0, 1000), is_tight=st.booleans())
    def deploy_first(self, shapes, seed, is_tight):
        """With tight limits, these small flows take slices and share values as large ones do."""
        self.monkeypatch.undo()
        # A cancelled message's pretended approval stays, and its decision then comes too late.
        self.monkeypatch.setattr(cancelling, "store_cancellation", lambda *_: None)
        self.monkeypatch.setattr(bulk, "store_cancellation", lambda *_: None)
        if is_tight:
            self.monkeypatch.setattr(jobs, "MOST_ROWS", 1 + seed % 3)
            self.monkeypatch.setattr(bulk_rows, "SLICE_MESSAGES", 1 + seed % 2)
            self.monkeypatch.setattr(maps, "MAPS_A_ROUND", 1)
            self.monkeypatch.setattr(values, "SHARED_FROM", 3)
        self.rig.workers.clear()
        self.rig.asked.clear()
        self.rig.db.write(_empty)
        self.shapes, self.version = shapes, 0
        self.world = drawn.World(seed, clock=lambda: self.rig.now)
        self.rig.worker(self.world.pipeline(shapes))
        self.handle = self.rig.handle("drawn")
        self.rig.allow_local_webhooks()
        # The rig posts nothing, so the webhook's lag counts all that it would get.
        self.webhooks = [self.handle.webhooks.create("http://127.0.0.1/") for _ in range(seed % 2)]
        self.submit([(key, 0, customer, None) for key in (None, "a") for customer in (None, "x")])

    @rule(
        sent=st.lists(
            st.tuples(
                st.sampled_from([None, "a", "a", "b"]),
                st.sampled_from([0, 0, 1]),
                st.sampled_from([None, "x", "y"]),
                st.sampled_from([None, None, None, 3]),
            ),
            min_size=1,
            max_size=3,
        )
    )
    def submit(self, sent):
        for key, priority, fairness_key, delay in sent:
            who = str(next(self.numbers))
            turn = {"priority": priority, "fairness_key": fairness_key, "delay": delay}
            metadata = {"who": who, "customer": fairness_key and f"customer-{fairness_key}"}
            with suppress(QueueFull):
                self.messages[who] = self.handle.submit(
                    _job(who), ordering_key=key, metadata=metadata, timeout=0, **turn
                )
                self.keys[who], self.customers[who] = key, fairness_key
                self.fairness_keys[who] = fairness_key

    @rule(
        kind=st.sampled_from([None, "debounce_key", "supersede_key", "supersede_key"]),
        key=st.sampled_from([None, None, "a"]),
        delay=st.sampled_from([None, None, 3]),
        deadline=st.sampled_from([None, 1, 5, 15, 40]),
        rounds=st.integers(0, 8),
    )
    def submit_an_event(self, kind, key, delay, deadline, rounds):
        who, rival = str(next(self.numbers)), {kind: "k"} if kind else {}
        options = {"ordering_key": key, "delay": delay, "deadline": deadline, **rival}
        with suppress(QueueFull):
            metadata = {"who": who, "customer": "customer-x"}
            self.messages[who] = self.handle.submit(
                _job(who), metadata=metadata, timeout=0, **options
            )
            self.keys[who], self.customers[who] = key, "x"
            self.rivals[kind].append(who)
            self.deadlines[who] = self.rig.now + (deadline or 10**9)
        self.work(0, rounds, 0)

    @rule(worker=any_of, group=any_of, answered=st.sampled_from([True, True, False]))
    def call_and_ack(self, worker, group, answered):
        pick(self.rig.workers, worker).call(group)
        self.round(pick(self.rig.workers, worker), answered)

    @rule(worker=any_of, rounds=st.integers(1, 12), seconds=st.sampled_from([0, 2]))
    def work(self, worker, rounds, seconds):
        worker = pick(self.rig.workers, worker)
        for _ in range(rounds):
            self.round(worker)
            while worker.call():
                pass
            self.rig.wait(seconds)
            self.keep_leases(but=worker)

    @rule(seconds=st.sampled_from([2, 10, drawn.TIMEOUT + 1]))
    def wait(self, seconds):
        self.rig.wait(seconds)
        self.keep_leases()

    @precondition(lambda self: self.world.waits)
    @rule(which=any_of)
    def signal(self, which):
        self.send(*pick(sorted(self.world.waits), which))

    @precondition(lambda self: self.rig.asked)
    @rule(which=any_of)
    def decide(self, which):
        id, (_, request) = pick(list(self.rig.asked.items()), which)
        self.rig.decide(id, request.title)

    @rule(which=any_of, item=st.none() | any_of)
    def cancel(self, which, item):
        message = self.messages[who := pick(list(self.messages), which)]
        if item is not None and (items := message.children().items):
            self.altered.add(who)
            with suppress(Conflict):
                self.handle.message(pick(items, item).message_id).cancel()
        else:
            with suppress(Conflict):
                message.cancel()
                self.cancelled.add(who)

    @rule(which=any_of)
    def begin_a_cancel_and_die(self, which):
        """The caller is gone after the first transaction, and workers have to do the rest."""

        def begin(tx):
            found = tx.load(BY_IDS, ids=[self.messages[who].id])
            if is_open := found[0].finished_at is None:
                carrying_on.stop_with_items(tx, found, Status.CANCELLED)
            return is_open

        who = pick(list(self.messages), which)
        if self.rig.db.write(locked, "drawn", begin):
            self.cancelled.add(who)

    @rule(by=st.sampled_from(["ordering_key", "fairness_key"]), dies=st.booleans())
    def cancel_all(self, by, dies):
        keys, key = (self.keys, "a") if by == "ordering_key" else (self.fairness_keys, "x")
        meant = {who for who in keys if keys[who] == key and self.is_open(who)}
        self.in_bulk(self.handle.cancel_all, len(meant), dies, **{by: key})
        self.cancelled |= meant

    @rule(customer=st.sampled_from("xy"), dies=st.booleans())
    def erase_all(self, customer, dies):
        theirs = (who for who in self.customers if self.customers[who] == customer)
        meant = {who for who in theirs if not self.messages[who].state().erased_at}
        self.cancelled |= set(filter(self.is_open, meant))
        self.erased |= meant
        self.altered |= meant
        wanted = {"customer": f"customer-{customer}"}
        self.in_bulk(self.handle.erase_all, len(meant), dies, metadata=wanted)

    def is_open(self, who):
        state = self.messages[who].state()
        return state.finished_at is None and state.undoing in (None, "FAILURE")

    def in_bulk(self, action, count, dies=False, **filters):
        """Workers finish an action whose caller has died, or would have to wait."""
        assert action(dry_run=True, **filters) == count
        with suppress(Died, TimeoutError):
            action(timeout=0, progress=die if dies else None, **filters)

    @rule(dies=st.booleans())
    def hear(self, dies):
        before = {id: len(ends) for id, ends in self.world.ends.items()}
        self.rig.hear(self.rig.workers[-1].pipeline, dies=dies)
        for id, ends in self.world.ends.items() if dies else ():
            self.heard_in_vain.update(end.status for end in ends[before.get(id, 0) :])

    @rule()
    def check_progress(self):
        """A state shows a report of the message's own, and never an earlier one than before."""
        states = [message.state() for message in self.messages.values()]
        # Deleting a dead letter removes its items' data.
        whole = [state for state in states if state.children and state.status != "FAILURE"]
        for state in [*states, *(item for parent in whole for item in self.items(parent))]:
            id, reports = state.message_id, self.world.reports[state.message_id]
            if state.progress is not None:
                assert reports.index(state.progress) >= self.shown.get(id, 0)
                self.shown[id] = reports.index(state.progress)
            if state.erased_at:
                assert state.progress is None
            elif state.status == "SUCCESS":
                assert state.progress == (reports[-1] if reports else None)

    def items(self, state):
        return self.handle.message(state.message_id).children().items

    @rule()
    def carry_on(self):
        self.rig.carry_on()
        self.rig.db.write(values.remove_unused, 500, "")

    @rule(which=any_of, remedy=st.sampled_from(["replay", "replay", "delete", "replay_all"]))
    def remedy(self, which, remedy):
        if letters := self.handle.dlq.peek().items:
            letter = pick(letters, which)
            if remedy == "replay_all":
                self.replay_all()
            elif remedy == "replay":
                self.forget_passes([letter])
                self.change_mind([letter])
                self.handle.dlq.replay(letter.message_id)
            else:
                self.delete(letter)

    @rule(worker=any_of, deploys=st.booleans())
    def lose_a_worker(self, worker, deploys):
        self.rig.kill(pick(self.rig.workers, worker))
        self.version += deploys
        self.rig.worker(self.world.pipeline(self.shapes, self.version))

    @precondition(lambda self: len(self.rig.workers) < 2)
    @rule()
    def add_a_worker(self):
        self.rig.worker(self.world.pipeline(self.shapes, self.version))

    @rule(worker=any_of)
    def stop_now_and_start(self, worker):
        self.handle.stop_now()
        self.round(pick(self.rig.workers, worker))
        self.handle.start()

    @rule(
        which=any_of,
        limits=st.fixed_dictionaries(
            {"queue_size": st.sampled_from([None, 1, 3, 100])},
            optional={
                "concurrency": st.sampled_from([None, 1, 5]),
                "concurrency_per_key": st.sampled_from([None, 1, 2]),
                "rate_limit_per_key": st.sampled_from([None, 1000]),
            },
        ),
    )
    def configure(self, which, limits):
        with suppress(Invalid):  # It holds other stages, or has batches.
            self.handle.configure(pick(self.handle.stages(), which).name, **limits)

    @invariant()
    def counts_match_the_queue(self):
        self.rig.db.snapshot(_check_counts)

    @invariant()
    def no_effect_happens_twice(self):
        assert not self.world.faults

    @invariant()
    def each_round_needs_a_signal_of_its_own(self):
        """An item's go by the time of its split, which a clock that stands still cannot tell."""
        for (stage, who), rounds in self.world.heard.items():
            assert "/" in who or len(rounds) <= self.sent[stage, who]

    def teardown(self):
        if self.world:
            self.finish()
            self.check_events()
            self.check_budget()
            self.check_ends()
            self.check_heard()
            self.check_progress()
            self.check_order()
            self.check_reruns()
            self.check_erasures()
            self.no_effect_happens_twice()
            self.each_round_needs_a_signal_of_its_own()
            self.counts_match_the_queue()

    def round(self, worker, answered=True):
        """No acked call is made again, and no limit is passed."""
        before = self.rig.db.read(Snapshot, "drawn")
        # One that has lost its lease still counts the slots that it believes it has, for a round.
        was_reaped = worker.groups and all(claim.worker != worker.id for claim in before.claims)
        response = worker.round(answered=answered)
        for message, outcome in worker.acked:
            assert (message.id, message.stage, message.visit) not in self.passed
            if isinstance(outcome, THROUGH):
                self.passed.add((message.id, message.stage, message.visit))
        worker.acked.clear()
        snapshot = self.rig.db.read(Snapshot, "drawn")
        for stage, grant in zip(worker.stages, response.grants, strict=True):
            options = snapshot.definition.by_name.get(stage.name, stage).options
            # After a limit is lowered, what was claimed before stays, and nothing is added to it.
            slots = _slots(snapshot, stage)
            assert slots <= options.concurrency or slots <= _slots(before, stage) or was_reaped
            assert not grant.slots or (
                grant.slots + _slots(snapshot, stage, but=worker.id) <= options.concurrency
            )
            if options.concurrency_per_key and answered:
                held = Counter(message.fairness_key for message in worker.held(stage))
                for message in (m for binding in grant.bindings for m in binding.messages):
                    assert held[message.fairness_key] <= options.concurrency_per_key

    def keep_leases(self, but=None):
        """A worker calls nothing on a lease that may have run out, so each makes a round."""
        for worker in self.rig.workers:
            if worker is not but:
                self.round(worker)

    def send(self, stage, key):
        data = drawn.signal_data(stage, key)
        self.sent[stage, key] += 1
        self.handle.signal(stage, key, data, idempotency_key=str(next(self.numbers)))

    def delete(self, letter):
        is_undo = letter.stage.endswith(":undo")
        (self.left_standing if is_undo else self.altered).add(letter.metadata["who"])
        self.handle.dlq.delete(letter.message_id)

    def forget_passes(self, letters):
        """A replay after an undo calls its stages again."""
        self.replayed |= {one.metadata["who"] for one in letters if not one.parent_id}
        ids = {letter.message_id for letter in letters if not letter.stage.endswith(":undo")}
        self.passed = {call for call in self.passed if call[0] not in ids}

    def change_mind(self, letters):
        """The replays of these undone messages may choose otherwise."""
        for one in letters:
            if not one.parent_id and one.replay_from != one.stage and self.world.seed % 5 < 3:
                self.world.moods[one.metadata["who"]] += 1
                self.altered.add(one.metadata["who"])

    def replay_all(self):
        for letter in self.handle.dlq.peek(1000).items:
            if letter.error_type == "ReplayDiverged":
                assert self.world.moods[letter.metadata["who"]]
                self.delete(letter)
        self.forget_passes(letters := self.handle.dlq.peek(1000).items)
        self.change_mind(one for one in letters if not self.world.moods[one.metadata["who"]])
        self.handle.dlq.replay_all()

    def finish(self):
        """Every message ends, once the world is mended and the signals come."""
        if self.world.lacks_routes:
            self.lose_a_worker(0, deploys=True)
        for worker in list(self.rig.workers):
            if len(worker.pipeline.stages) < len(self.rig.workers[-1].pipeline.stages):
                self.rig.kill(worker)
        for _ in range(1000):
            self.rig.run(LEASE / 2)
            for stage, key in self.rig.db.read(_waiting):
                self.send(stage.rpartition(".")[2], key)
            was_asked = bool(self.rig.asked)
            while self.rig.asked:
                self.decide(0)
            if was_asked or self.rig.db.read(_is_moving):
                continue
            if not (letters := self.handle.dlq.peek(1000).items):
                assert not self.handle.state().open_messages
                if all(action.finished_at for action in self.handle.bulk_actions()):
                    return
                continue
            undos = [one for one in letters if one.stage.endswith(":undo")]
            if undos and self.world.seed % 2:
                self.delete(undos[0])
            else:
                self.world.mended = True
                self.replay_all()
        raise AssertionError("some messages never ended")

    def check_events(self):
        """Only a key's next message cancels one, and none of its calls comes before that ended."""
        called, states = self.world.called, {w: self.messages[w].state() for w in self.deadlines}
        debounced, superseded = self.rivals["debounce_key"], self.rivals["supersede_key"]
        for who in (*debounced[:-1], *superseded[:-1]):
            if states[who].status == "CANCELLED" and who not in self.cancelled:
                assert who in superseded or who not in called
                self.cancelled.add(who)
        for earlier, later in combinations(superseded, 2):
            if later in called and earlier not in self.replayed:
                assert earlier not in called[called.index(later) :]
        for who in states.keys() - self.replayed:
            if states[who].status in ("SUCCESS", "PARTIAL_SUCCESS", "FILTERED"):
                assert states[who].finished_at.timestamp() <= self.deadlines[who] + 0.01

    def check_budget(self):
        """No period spends too much. A call is timed by the real clock, which is allowed for."""
        for start, _ in self.world.spending:
            end = start + drawn.BUDGET.per - 1
            assert (
                sum(n for at, n in self.world.spending if start <= at < end) <= drawn.BUDGET.amount
            )

    def check_ends(self):
        for who, message in self.messages.items():
            result = message.result(0)
            if who in self.cancelled:
                assert result.status == "CANCELLED"
            elif who not in self.altered:
                rehearsal = self.rehearse(who)
                assert (result.status, result.output) == (rehearsal.status, rehearsal.output)
            if (
                result.status in ("CANCELLED", "FAILURE", "REJECTED")
                and who not in self.left_standing
            ):
                effects = {s for one, s in self.world.effects if one.partition("/")[0] == who}
                assert not {name.partition("@")[0] for name in effects} & self.world.undoable

    def check_heard(self):
        """Every end that was counted is heard, and a message's last end is heard last."""
        self.rig.wait(LEASE + 1)
        self.hear(dies=False)
        assert self.world.ends.keys() == {message.id for message in self.messages.values()}
        for who, message in self.messages.items():
            last, result = self.world.ends[message.id][-1], message.result(0)
            assert last.status == result.status
            assert last.output == result.output or who in self.erased
        heard = Counter(end.status for ends in self.world.ends.values() for end in ends)
        assert heard == (ended := Counter(self.handle.state().ended)) + self.heard_in_vain
        lags = [webhook.lag for webhook in self.handle.webhooks.list()]
        assert lags == [ended.total()] * len(self.webhooks)

    def check_reruns(self):
        """A rerun from any stage ends as its original did, with new keys and its own approvals."""
        starts = self.rig.db.read(rerunning.allowed_starts, "drawn")
        whole = sorted(self.messages.keys() - self.altered - self.cancelled)
        if not (starts and whole):
            return
        who, from_stage = pick(whole, self.world.seed), pick(starts, self.world.seed // 4)
        first, wanted = self.messages[who], {"metadata": {"who": who}, "from_stage": from_stage}
        count = self.handle.rerun_all(dry_run=True, **wanted)
        assert count == 1 or from_stage != starts[0]
        self.world.begin_again()
        self.in_bulk(self.handle.rerun_all, count, **wanted)
        self.finish()
        reruns, original = self.handle.search(rerun_of=first.id).items, first.state()
        assert len(reruns) == count
        for rerun in reruns:
            assert (rerun.status, rerun.output) == (original.status, original.output)
            assert (rerun.approval_id is None) == (original.approval_id is None)
            assert rerun.approval_id is None or rerun.approval_id != original.approval_id

    def check_erasures(self):
        """Only those that were meant are erased, and they leave their metadata in no table."""
        assert {who for who, one in self.messages.items() if one.state().erased_at} == self.erased
        for contents in (self.messages[who].contents() for who in self.erased):
            assert (contents.debounce_key, contents.supersede_key) == (None, None)
        self.handle.erase_all(metadata={"customer": "customer-x"}, timeout=0)
        assert places_of(self.rig.db, "customer-x") == set()

    def rehearse(self, who):
        pipeline = drawn.World(self.world.seed, mended=True).pipeline(self.shapes)
        waits = [stage.name for stage in pipeline.stages if stage.kind == "wait"]
        signals = {name: partial(drawn.signal_data, name.rpartition(".")[2]) for name in waits}
        approvals = {stage.name: attrgetter("title") for stage in pipeline.stages if stage.circuit}
        return testing.run(pipeline, _job(who), signals=signals, approvals=approvals)

    def check_order(self):
        """A key's messages pass each stage in order. A batch is called again from its failure."""
        for calls in self.world.calls.values():
            for key in ("a", "b"):
                ours = [w for w in calls if self.keys.get(w) == key and w not in self.cancelled]
                last_calls = list(dict.fromkeys(reversed(ours)))
                assert last_calls == sorted(last_calls, key=int, reverse=True)


def _slots(snapshot, stage, but=None):
    return sum(claim.slots for claim in snapshot.claims_at(stage.names) if claim.worker != but)


def _job(who):
    return {"who": who, "trail": []}


def _empty(conn):
    for table in metadata.tables.values():
        if table.name.startswith("ecluse_"):
            conn.execute(table.delete())


def _waiting(conn):
    queue = tables.queue.c
    return conn.execute(
        select(queue.stage, queue.signal_key).where(queue.state == "listening")
    ).all()


def _is_moving(conn):
    states = set(conn.scalars(select(tables.queue.c.state)))
    return bool(states - {"dead", "blocked", "joining", "splitting"})


def _check_counts(conn):
    snapshot, queue = Snapshot(conn, "drawn"), conn.execute(select(tables.queue)).all()
    counted = {
        (s.name, state): n for s in snapshot.stages.values() for state, n in s.counts.items()
    }
    assert Counter(counted) == Counter((row.stage, row.state) for row in queue)
    ready = Counter({lane: change[0] for lane, change in snapshot.lane_changes.items()})
    for row in conn.execute(select(tables.lanes)):
        ready[row.stage, -row.rank, row.fairness_key] += row.ready
    in_lanes = [row for row in queue if row.state == "ready" and (row.priority or row.fairness_key)]
    assert ready == Counter((row.stage, row.priority, row.fairness_key) for row in in_lanes)


def test_drawn_flows_keep_every_promise(rig, database, monkeypatch):
    examples = int(os.environ.get("TEST_EXAMPLES", 25 if database == "sqlite" else 3))
    options = settings(
        max_examples=examples,
        stateful_step_count=20,
        suppress_health_check=list(HealthCheck),
    )
    run_state_machine_as_test(partial(Flows, rig, monkeypatch), settings=options)
