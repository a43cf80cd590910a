"""No transaction grows with the work. Here the limits are small, and `make bench` has real ones."""

import gc
import weakref
from typing import NamedTuple

import pytest
from sqlalchemy import func, select

from ecluse import Backoff, Conflict, PermanentError, Pipeline, Status
from ecluse.pipelines.running import moves
from ecluse.pipelines.store.changes import jobs
from ecluse.pipelines.store.changes.transaction import Transaction
from ecluse.pipelines.store.flows import carrying_on, joins, maps
from ecluse.pipelines.store.flows.settling import locked
from ecluse.pipelines.store.operating import dead_letters
from ecluse.pipelines.store.rows import tables, values
from ecluse.pipelines.store.rows.messages import BY_IDS
from ecluse.pipelines.store.working import upkeep

ROWS, BYTES = 10, 30_000
LARGE = "x" * 10_000


class Size(NamedTuple):
    rows: int
    bytes: int


@pytest.fixture
def sizes(monkeypatch):
    """For each transaction, how many messages it changed and how much of their values it held."""
    found, close = [], Transaction.close

    def measured(tx, *announced):
        texts = {id(text): len(text) for m in tx.changed for text in (m.values or {}).values()}
        found.append(Size(len(tx.changed), sum(texts.values())))
        close(tx, *announced)

    monkeypatch.setattr(Transaction, "close", measured)
    monkeypatch.setattr(jobs, "MOST_ROWS", ROWS)
    monkeypatch.setattr(jobs, "MOST_BYTES", BYTES)
    return found


def most(sizes):
    return Size(*map(max, zip(*sizes, strict=True)))


def same(value):
    return value


def fail(_):
    raise PermanentError


def statuses(messages):
    return {message.result(0).status for message in messages}


def copies_of(rig, text):
    def count(conn, table):
        return conn.scalar(select(func.count()).where(table.c.json.contains(text)))

    return sum(rig.db.read(count, table) for table in (tables.values, tables.shared_values))


def begin_cancel(tx, message):
    """Do only what a caller's first transaction does."""
    carrying_on.stop_with_items(tx, tx.load(BY_IDS, ids=[message.id]), Status.CANCELLED)


@pytest.mark.parametrize("action", ["wake", "cancel", "replay"])
def test_large_messages_with_an_undo_are_taken_a_few_at_a_time(rig, sizes, action):
    pipeline = Pipeline("p").stage("a", same, undo=lambda given, output: None)
    pipeline = pipeline.stage("b", fail) if action == "replay" else pipeline.delay("b", 60)
    worker, handle = rig.worker(pipeline), rig.handle(pipeline)
    sent = handle.submit_many([f"{n}{LARGE}" for n in range(12)], execution_id="all")
    rig.run()
    sizes.clear()
    if action == "wake":
        rig.run(61)
        assert statuses(sent) == {"SUCCESS"}
    elif action == "cancel":
        assert handle.cancel_execution("all") == 12
        assert {message.state().undoing for message in sent} == {"CANCELLED"}
    else:
        assert handle.dlq.replay_all() == handle.state().open_messages == 12
    assert not worker.groups
    assert 0 < most(sizes).bytes < 2 * BYTES


def test_a_round_frees_what_it_loaded_without_the_garbage_collector(rig, monkeypatch):
    closed, close = [], Transaction.close
    monkeypatch.setattr(
        Transaction, "close", lambda tx, *ids: closed.append(weakref.ref(tx)) or close(tx, *ids)
    )
    rig.worker(pipeline := Pipeline("p").map("m", same))
    rig.handle(pipeline).submit([LARGE], fairness_key="key")
    gc.disable()
    try:
        rig.run()
        assert {reference() for reference in closed} == {None}
    finally:
        gc.enable()


def test_a_signal_for_many_is_stored_once_and_wakes_them_in_slices(rig, sizes):
    pipeline = Pipeline("p").wait("w", key=str, timeout=60, merge=lambda _, data: data[0])
    rig.worker(pipeline)
    sent = (handle := rig.handle(pipeline)).submit_many(["key"] * 45)
    rig.run()
    sizes.clear()
    assert handle.signal("w", "key", ["first", LARGE]).woken == 45
    assert handle.signal("w", "key", ["second"]).woken == 0
    rig.carry_on()
    assert (most(sizes).rows, copies_of(rig, LARGE)) == (jobs.Slice.of_job().rows, 1)
    rig.run(61)  # Those that it had yet to reach do not time out.
    assert {message.result(0).output for message in sent} == {"first"}
    rig.db.write(values.remove_unused, 500, "")
    assert copies_of(rig, LARGE) == 0


def test_large_signals_that_came_first_are_read_a_few_at_a_time(rig, sizes):
    pipeline = Pipeline("p").wait("w", key=str, merge=lambda _, data: data[0], concurrency=20)
    worker, handle = rig.worker(pipeline), rig.handle(pipeline)
    for n in range(20):
        handle.signal("w", n, [n, LARGE])
    sent = handle.submit_many(range(20))
    worker.step(), worker.step()
    assert most(sizes).bytes < 2 * BYTES
    rig.run()
    assert [message.result(0).output for message in sent] == list(range(20))


def test_items_share_their_parents_state_through_undos_and_replays(rig, sizes):
    seen = []

    def remember(count, ctx):
        ctx.state["large"] = LARGE
        return list(range(count))

    def read(n, ctx):
        seen.append(ctx.state == {"large": LARGE})
        if n == 0 and len(seen) == 1:
            raise PermanentError

    each = Pipeline("each").stage("read", read, undo=lambda n, _: None)
    pipeline = Pipeline("p").stage("a", remember).map("m", each)
    rig.worker(pipeline)
    message = (handle := rig.handle(pipeline)).submit(25)
    rig.run()
    assert handle.dlq.replay_all() == 1
    assert copies_of(rig, LARGE) == 3  # The parent's own, that of its undo, and the items'.
    rig.run()
    assert (message.result(0).status, seen) == ("SUCCESS", [True] * 26)
    assert len(message.children().items) == 25
    rig.wait(1)
    while rig.db.write(upkeep.remove_finished, 0, 500) or rig.db.write(upkeep.remove_items, 0, 500):
        pass
    rig.db.write(values.remove_unused, 500, "")
    assert copies_of(rig, LARGE) == 0


def test_a_maps_large_items_are_released_and_joined_a_few_at_a_time(rig, sizes):
    pipeline = Pipeline("p").map("m", same, over=lambda n: [f"{k}{LARGE}" for k in range(n)])
    rig.worker(pipeline)
    sent = rig.handle(pipeline).submit_many([12, 12])
    rig.run()
    assert [len(message.result(0).output) for message in sent] == [12, 12]
    assert most(sizes).bytes < 5 * 12 * len(LARGE) / 2


def test_a_cancel_of_many_items_holds_at_once_and_is_carried_out_in_slices(rig, sizes):
    calls = []
    inner = Pipeline("inner").map("n", calls.append, over=range, concurrency=4)
    pipeline = Pipeline("p").map("m", inner, over=lambda n: [20] * n)
    worker, handle = rig.worker(pipeline), rig.handle(pipeline)
    message = handle.submit(4)
    for step in [worker.step] * 3 + [worker.round] * 8:  # All split, and no item is called.
        step()
    assert (handle.state().open_messages, bool(worker.groups)) == (85, True)
    sizes.clear()
    held = sum(len(group.messages) for group in worker.groups)
    rig.db.write(locked, "p", begin_cancel, message)
    assert handle.state().open_messages > 20
    worker.round()
    for _ in range(3):
        worker.step()
    assert not calls
    rig.run()
    assert (calls, handle.state().open_messages) == ([], 0)
    assert most(sizes).rows <= ROWS + held + 1


def test_a_round_looks_at_a_few_of_the_open_maps_and_all_get_their_turn(rig, monkeypatch):
    monkeypatch.setattr(maps, "MAPS_A_ROUND", 2)
    each = Pipeline("each").stage("call", same, queue_size=4, pool="other")
    pipeline = Pipeline("p").map("m", each, over=range, concurrency=40)
    worker, handle = rig.worker(pipeline), rig.handle(pipeline)
    sent = handle.submit_many([8] * 30)
    rig.run()
    small = handle.submit(1, fairness_key="small")
    rig.run()
    assert small.children().items
    loaded, load = [], Transaction.load
    with monkeypatch.context() as patch:
        patch.setattr(
            Transaction, "load", lambda *a, **k: loaded.append(found := load(*a, **k)) or found
        )
        worker.round()
    assert 0 < sum(map(len, loaded)) <= 4
    rig.worker(pipeline, pools=["other"])
    rig.run()
    assert statuses([*sent, small]) == {"SUCCESS"}


def test_a_map_fails_once_its_outputs_pass_the_limit_and_a_replay_calls_no_item(rig, monkeypatch):
    for module in (joins, moves):
        monkeypatch.setattr(module, "MAX_ITEM_BYTES", 3 * len(LARGE))
    calls = []
    pipeline = Pipeline("p").map("m", lambda n: calls.append(n) or LARGE, over=range, queue_size=8)
    rig.worker(pipeline)
    message = (handle := rig.handle(pipeline)).submit(100)
    rig.run()
    letter, called = handle.dlq.get(message.id), list(calls)
    assert (letter.error_type, letter.editable) == ("OutputsTooLarge", False)
    assert len(called) < 12
    with pytest.raises(Conflict):
        handle.dlq.replay(message.id, 2)
    handle.dlq.replay(message.id)
    rig.run()
    assert (calls, message.result(0).status) == (called, "FAILURE")


def test_a_dead_letter_too_large_for_a_page_is_listed_without_its_payload(rig, monkeypatch):
    monkeypatch.setattr(dead_letters, "PAGE_BYTES", len(LARGE))
    rig.worker(pipeline := Pipeline("p").stage("a", fail))
    sent = (handle := rig.handle(pipeline)).submit_many([LARGE, LARGE[:6000], LARGE[:6000]])
    rig.run()
    page = handle.dlq.peek()
    listed = [(one.payload, one.payload_omitted) for one in page.items]
    assert listed == [(None, True), (LARGE[:6000], False)]
    assert [one.message_id for one in handle.dlq.peek(after=page.next).items] == [sent[2].id]
    assert handle.dlq.get(sent[0].id).payload == LARGE


def test_messages_that_fail_together_are_retried_apart_and_never_early(rig):
    def flaky(n):
        raise ConnectionError

    rig.worker(pipeline := Pipeline("p").stage("a", flaky, backoff=Backoff(40), concurrency=20))
    sent = rig.handle(pipeline).submit_many(range(20))
    rig.run()
    waits = [message.state().due_at.timestamp() - rig.now for message in sent]
    assert 39.99 < min(waits) < max(waits) - 2 < 48.01
