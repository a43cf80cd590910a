"""Schedules that are made at run time, ticks that overlap, and backfills."""

import random
import uuid
from datetime import UTC, datetime, timedelta

import pytest
from pydantic import BaseModel, Field, SecretStr
from sqlalchemy import event, select

from ecluse import Conflict, Invalid, NotFound, Pipeline, TooLarge
from ecluse.pipelines.store.changes import jobs
from ecluse.pipelines.store.flows.settling import locked
from ecluse.pipelines.store.operating import removal, scheduling
from ecluse.pipelines.store.operating.deploy_check import check_deploy
from ecluse.pipelines.store.operating.deploying import put_in_force
from ecluse.pipelines.store.rows.tables import messages, schedules
from ecluse.pipelines.store.submitting import ticks
from ecluse.pipelines.store.working import upkeep
from tests.pipelines.scanning import places_of

HOUR = 3600


class Report(BaseModel):
    customer: str
    token: SecretStr | None = None
    id: uuid.UUID = Field(default_factory=uuid.uuid4)


def report(job: Report, ctx):
    return [job.customer, str(job.id), ctx.metadata["scheduled_at"]]


def reports(**options):
    return Pipeline("p", **options).stage("report", report)


class Hours:
    """Deploys code and lets hours pass, from half past an hour on."""

    def __init__(self, rig):
        rig.wait(HOUR * 1.5 - rig.now % HOUR)
        self.rig, self.start = rig, rig.now - HOUR / 2
        self.deploy(reports())
        self.handle = rig.client.pipeline("p", actor="ana")

    def deploy(self, pipeline):
        for worker in list(self.rig.workers):
            self.rig.kill(worker)
        self.rig.db.write(put_in_force, "new", self.rig.now, pipeline)
        self.pipeline = self.rig.worker(pipeline).pipeline

    def put(self, name="s", cron="@hourly", **options):
        self.handle.put_schedule(name, cron=cron, **{"payload": {"customer": name}} | options)

    def at(self, hour):
        return datetime.fromtimestamp(self.start + hour * HOUR, UTC)

    def pass_(self, hours):
        self.rig.wait(hours * HOUR)
        while self.rig.db.write(ticks.tick, self.pipeline):
            pass

    def ticked(self, name="s"):
        """The hours whose ticks have a message."""
        stored = select(messages.c.dedupe_key).where(messages.c.erased_at.is_(None))
        keys = self.rig.db.read(lambda conn: conn.scalars(stored).all())
        times = (datetime.fromisoformat(key[-20:]) for key in keys if key[11:-21] == name)
        return sorted((time - self.at(0)) / timedelta(hours=1) for time in times)


@pytest.fixture
def hours(rig):
    return Hours(rig)


def test_a_schedule_ticks_through_deploys_and_pauses_until_it_is_removed(rig, hours):
    handle = hours.handle
    for _ in range(2):
        hours.put(time_zone="Europe/Paris")
    hours.pass_(1)
    hours.deploy(reports().schedule("other", cron="@yearly", payload={"customer": "x"}))
    hours.pass_(1)
    rig.run()
    state = handle.schedule("s")
    assert (state.last_tick, state.next_ticks[0]) == (hours.at(2), hours.at(3))
    assert (state.last_status, state.payload) == ("SUCCESS", {"customer": "s"})
    assert handle.message(state.last_message_id).result(0).output[0] == "s"
    handle.pause_schedule("s")
    hours.put(payload={"customer": "new"})
    hours.pass_(2)
    handle.resume_schedule("s")
    hours.pass_(1)
    handle.remove_schedule("s")
    hours.pass_(1)
    assert hours.ticked() == [1, 2, 5]
    acts = [change.type.removeprefix("schedule.") for change in handle.changes() if change.actor]
    assert acts == ["removed", "resumed", "put", "paused", "put"]
    for call in (handle.schedule, handle.pause_schedule, handle.remove_schedule):
        with pytest.raises(NotFound):
            call("s")


def test_each_tick_gets_its_own_defaults_and_a_secret_survives_an_edit(rig, hours):
    handle = rig.handle(hours.pipeline)
    handle.put_schedule("s", cron="@hourly", payload={"customer": "a", "token": "hush"})
    shown = handle.schedule("s").payload
    assert "hush" not in str(shown)
    handle.put_schedule("s", cron="@hourly", payload=shown | {"customer": "b"})
    assert handle.schedule("s", reveal=True).payload == {"customer": "b", "token": "hush"}
    ids = set()
    for _ in range(2):
        hours.pass_(1)
        rig.run()
        ids.add(handle.message(handle.schedule("s").last_message_id).result(0).output[1])
    assert len(ids) == 2


def test_a_secret_of_the_codes_schedule_is_masked_before_its_first_tick(rig):
    untyped = Pipeline("p").stage("call", lambda job: job)
    code = untyped.schedule("s", cron="@weekly", payload={"password": SecretStr("hush")})
    rig.db.write(put_in_force, "new", rig.now, code)
    handle = rig.client.pipeline("p")
    assert "hush" not in str(handle.schedule("s").payload)
    assert handle.schedule("s", reveal=True).payload == {"password": "hush"}


@pytest.mark.parametrize("in_code", [False, True])
def test_skip_leaves_ticks_out_while_the_last_message_is_open(rig, hours, in_code):
    options = {"cron": "@hourly", "overlap": "skip", "payload": {"customer": "s"}}
    hours.deploy(reports().schedule("s", **options)) if in_code else hours.put(**options)
    hours.pass_(2)
    hours.pass_(1)
    assert hours.handle.schedule("s").last_skipped == hours.at(3)
    rig.run()
    hours.pass_(1)
    assert hours.ticked() == [1, 4]


def test_ticks_that_are_owed_keep_the_timetable_that_they_fell_due_under(rig, hours):
    hours.put()
    rig.wait(2 * HOUR)
    hours.put(cron="45 * * * *")
    hours.pass_(1)
    assert hours.ticked() == [1, 2, 2.75]


def test_one_that_is_far_behind_or_unreadable_holds_up_no_other(rig, hours, monkeypatch):
    monkeypatch.setattr(jobs, "MOST_ROWS", 6)
    for name, cron in (("often", "@every 1s"), ("s", "@hourly"), ("lost", "@hourly")):
        hours.put(name, cron)
    elsewhere = schedules.update().where(schedules.c.name == "lost").values(time_zone="New/Zone")
    rig.db.write(lambda conn: conn.execute(elsewhere))
    rig.wait(HOUR)
    rig.db.write(ticks.tick, hours.pipeline)
    assert (hours.ticked(), len(hours.ticked("often"))) == ([1], 2)
    assert hours.handle.changes()[0].target == "lost"


def test_a_disabled_pipelines_ticks_are_not_made_up(hours):
    hours.put()
    hours.deploy(reports(enabled=False))
    hours.pass_(2)
    hours.deploy(reports())
    hours.pass_(1)
    assert hours.ticked() == [3]


def test_code_takes_over_a_schedule_of_its_name_with_no_tick_lost(rig, hours, monkeypatch):
    monkeypatch.setattr(scheduling, "MOST_SCHEDULES", 1)
    hours.put()
    with pytest.raises(TooLarge, match="has 1 schedules"):
        hours.put("second")
    [abandoned] = rig.db.snapshot(check_deploy, {})
    assert "1 schedule made at run time" in abandoned.reason
    rig.wait(HOUR)
    hours.deploy(reports().schedule("s", cron="@hourly", payload={"customer": "code"}))
    hours.pass_(1)
    assert hours.ticked() == [1, 2]
    for change in (hours.put, hours.handle.remove_schedule):
        with pytest.raises(Conflict, match="in the pipeline's code"):
            change("s")
    hours.put("second")


@pytest.mark.parametrize("in_code", [False, True])
def test_a_backfill_submits_each_missing_past_tick_once(rig, hours, monkeypatch, in_code):
    monkeypatch.setattr(jobs, "MOST_ROWS", 2)
    options = {"cron": "@hourly", "payload": {"customer": "s"}}
    hours.deploy(reports().schedule("s", **options)) if in_code else hours.put(**options)
    hours.pass_(1)
    span, handle = (hours.at(-3), hours.at(5)), hours.handle
    counts = [handle.backfill("s", *span, dry_run=dry) for dry in (True, False, False)]
    assert (counts, hours.ticked()) == ([4, 4, 0], [-3, -2, -1, 0, 1])
    change = handle.changes()[0]
    assert (change.type, change.actor, change.details["count"]) == ("schedule.backfilled", "ana", 4)
    rig.run()
    assert handle.stats().total_completed == 5


def test_a_backfill_repeats_no_tick_that_was_erased_or_that_retention_removed(rig, hours):
    hours.put()
    hours.pass_(2)
    handle, span = hours.handle, (hours.at(1), hours.at(2))
    assert handle.erase_all(metadata={"schedule": "s"}) == 2
    assert handle.backfill("s", *span) == 0
    handle.pause_schedule("s")
    hours.pass_(31 * 24)
    rig.db.write(upkeep.remove_finished, 30 * 24 * HOUR, 10)
    with pytest.raises(Conflict, match="may have run already"):
        handle.backfill("s", *span)
    assert hours.ticked() == []
    assert [handle.backfill("s", *span, force=force) for force in (True, False)] == [2, 0]


@pytest.mark.parametrize("seed", range(3))
def test_drawn_acts_leave_exactly_the_ticks_that_are_owed(rig, hours, monkeypatch, seed):
    monkeypatch.setattr(jobs, "MOST_ROWS", 1 + seed)
    draw, handle, now = random.Random(seed), hours.handle, 0
    made, stored, unfinished, erased = {}, set(), set(), set()
    acts = ["put", "wait"] * 4 + ["pause", "resume", "remove", "backfill"]
    for act in draw.choices([*acts, "work", "deploy", "cancel", "erase"], k=50):
        name = draw.choice("ab")
        its = {tick for tick in stored if tick[0] == name}
        before = set(stored)
        match act:
            case "put":
                hours.put(name, overlap=(overlap := draw.choice(["allow", "skip"])))
                made.setdefault(name, {"paused": False, "last": None})["overlap"] = overlap
            case "pause" | "resume" if name in made:
                (handle.pause_schedule if act == "pause" else handle.resume_schedule)(name)
                made[name]["paused"] = act == "pause"
            case "remove" if made.pop(name, None):
                handle.remove_schedule(name)
            case "backfill" if name in made:
                count = handle.backfill(name, hours.at(now - 2), hours.at(now + 2))
                stored |= {(name, hour) for hour in range(now - 2, now + 1)} - erased
                assert count == len(stored - before)
            case "wait":
                hours.pass_(waited := draw.randint(1, 3))
                for name, one in made.items():
                    for hour in range(now + 1, now + waited + 1):
                        is_held = one["overlap"] == "skip" and one["last"] in unfinished
                        if not (one["paused"] or is_held):
                            one["last"] = (name, hour)
                            stored.add(one["last"])
                            unfinished.add(one["last"])
                now += waited
            case "work":
                hours.deploy(reports())  # Its lease has run out while the hours passed.
                rig.run()
                unfinished.clear()
            case "deploy":
                hours.deploy(reports().stage("more", list))
            case "cancel":
                handle.cancel_all(metadata={"schedule": name})
                unfinished -= its
            case "erase":
                handle.erase_all(metadata={"schedule": name})
                stored, unfinished, erased = stored - its, unfinished - its, erased | its
                if name in made:
                    made[name]["last"] = None
        unfinished |= stored - before
        assert [(name, hour) for name in "ab" for hour in hours.ticked(name)] == sorted(stored)
        assert handle.state().open_messages == len(unfinished)


def test_pages_list_the_codes_schedules_and_then_the_others(hours):
    code = reports()
    for name in ("z2", "a1"):
        code.schedule(name, cron="@daily", payload={"customer": "x"})
    hours.deploy(code)
    for name in ("b2", "a2", "b1"):
        hours.put(name)
    names, after = [], None
    while after or not names:
        page = hours.handle.schedules(1, after=after)
        names, after = [*names, *(one.name for one in page)], page.next
    assert names == ["z2", "a1", "a2", "b1", "b2"]
    assert [one.in_code for one in hours.handle.schedules(prefix="a")] == [True, False]


def test_bad_input_is_refused_and_changes_nothing(hours):
    for options, error, words in [
        ({"name": "a/b"}, Invalid, "name"),
        ({"cron": "0 0 30 2 *"}, Invalid, "never tick"),
        ({"time_zone": "Europe"}, Invalid, "time_zone"),
        ({"overlap": "queue"}, Invalid, "overlap"),
        ({"payload": {}}, Invalid, "customer"),
        ({"payload": {"customer": "x" * 2**16}}, TooLarge, "over 65,536 bytes"),
    ]:
        with pytest.raises(error, match=words):
            hours.put(**options)
    handle = hours.handle
    assert not handle.schedules()
    for call in (handle.schedule, handle.pause_schedule, handle.remove_schedule):
        with pytest.raises(Invalid, match=r"name: .*NUL"):
            call("a\0")
    hours.put(cron="@every 1s")
    for span, error, words in [
        ((hours.at(0), hours.at(-1)), Invalid, "until is before from"),
        ((datetime(2020, 1, 1), hours.at(0)), Invalid, "timezone"),
        ((hours.at(-3), hours.at(0)), TooLarge, "over 10,000 ticks"),
    ]:
        with pytest.raises(error, match=words):
            hours.handle.backfill("s", *span)
    assert hours.ticked() == []


def test_a_pipelines_schedules_and_signals_are_removed_a_slice_at_a_time(rig, monkeypatch):
    monkeypatch.setattr(jobs, "MOST_ROWS", 3)
    handle = rig.handle(Pipeline("p").wait("paid", key=str))
    for n in range(7):
        handle.put_schedule(f"s{n}", cron="@hourly", payload="zq-marker")
        handle.signal("paid", n, "zq-marker")
    for _ in range(3):
        assert rig.db.write(locked, "p", removal.remove_slice)
    late = handle.submit("late")
    with pytest.raises(Conflict, match="1 open messages"):
        rig.db.write(locked, "p", removal.remove_slice)
    assert len(handle.schedules().items) == rig.db.read(scheduling.count, "p") == 4
    late.cancel()
    deleted = []

    @event.listens_for(rig.db.engine, "after_cursor_execute")
    def count_rows(conn, cursor, statement, *_):
        deleted.append(cursor.rowcount if "DELETE FROM ecluse_schedules" in statement else 0)

    rig.client.pipeline("p").remove()
    assert 0 < max(deleted) <= 3
    assert places_of(rig.db, "zq-marker") == set()
