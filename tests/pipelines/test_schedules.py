"""Schedules tick as cron would, whatever is deployed, and are taken over from Temporal."""

import asyncio
import json
from datetime import UTC, date, datetime, time, timedelta
from itertools import islice, pairwise, takewhile
from unittest.mock import patch
from zoneinfo import ZoneInfo

import pytest
from sqlalchemy import select
from temporalio import client as temporal

from ecluse import Conflict, Invalid, NotFound, Pipeline
from ecluse.pipelines.store.operating.deploying import put_in_force
from ecluse.pipelines.store.rows.tables import messages, temporal_schedules
from ecluse.pipelines.store.submitting import schedules
from ecluse.pipelines.store.submitting import ticks as store_ticks
from tests.pipelines.scheduled import CRONS, ZONES, due, year
from tests.servers import eventually

APPS = "tests.pipelines.scheduled"
NEW_YORK = ZONES["new-york"]
NEXT_YEAR = date.today().year + 1
DAY, HOUR, MINUTE, SECOND = (timedelta(seconds=n) for n in (86_400, 3600, 60, 1))
NOON = datetime(NEXT_YEAR, 1, 1, 12, tzinfo=UTC)

on_sqlite = pytest.mark.parametrize("database", ["sqlite"])


def with_temporal(site, work):
    async def run():
        namespace = site.settings["TEMPORAL_NAMESPACE"]
        return await work(await temporal.Client.connect(site.temporal_address, namespace=namespace))

    return asyncio.run(run())


def days_of(year):
    days = (date(year, 1, 1) + n * DAY for n in range(366))
    return [day for day in days if day.year == year]


def first_moment(day, clock, zone):
    """When the clock on the wall first shows this time, or a later one."""
    wanted = datetime.combine(day, clock)
    moment = wanted.replace(tzinfo=zone).astimezone(UTC) - 2 * HOUR
    while moment.astimezone(zone).replace(tzinfo=None) < wanted:
        moment += 15 * MINUTE
    return moment


def expected_ticks(name, zone):
    days = days_of(NEXT_YEAR)
    if name == "hourly":
        return [first_moment(days[0], time(0), zone) + n * HOUR for n in range(24 * len(days))]
    if name == "either-day":
        return [first_moment(d, time(9), zone) for d in days if d.day == 1 or d.weekday() == 0]
    if name == "sundays":
        return [first_moment(day, time(2, 15), zone) for day in days if day.weekday() == 6]
    return [first_moment(day, time.fromisoformat(name[3:]), zone) for day in days]


class Clock:
    """Deploys code and submits its ticks as a worker does, at times that a test chooses."""

    def __init__(self, site):
        self.site, self.now = site, 0

    def deploy(self, pipeline, at, started=None):
        self.now, self.pipeline = at.timestamp(), pipeline
        self.site.db.write(put_in_force, "worker", (started or at).timestamp(), pipeline)

    def ticks_until(self, at, name="s"):
        """The times of the messages that this adds."""
        self.now, before = at.timestamp(), len(stored_ticks(self.site, name))
        while self.site.db.write(store_ticks.tick, self.pipeline):
            pass
        return stored_ticks(self.site, name)[before:]


@pytest.fixture
def clock(site):
    clock = Clock(site)
    with (
        patch.object(schedules, "epoch", lambda _: clock.now),
        patch.object(store_ticks, "epoch", lambda _: clock.now),
    ):
        yield clock


def stored_ticks(site, name=""):
    query = select(messages.c.dedupe_key).where(messages.c.dedupe_key.is_not(None))
    keys = site.db.read(lambda conn: conn.scalars(query.order_by(messages.c.seq)).all())
    return [datetime.fromisoformat(key[-20:]) for key in keys if key[:-21].endswith(name)]


def every(cron=None, **options):
    pipeline = Pipeline("p", **options).stage("due", due)
    return pipeline.schedule("s", cron=cron) if cron else pipeline


@pytest.mark.parametrize("city", ZONES)
@pytest.mark.parametrize("name", CRONS)
def test_a_whole_year_has_each_tick_once(city, name):
    schedule, zone = year.schedules[f"{city}.{name}"], ZoneInfo(ZONES[city])
    start, end = (datetime(NEXT_YEAR + n, 1, 1, tzinfo=zone) - SECOND for n in (0, 1))
    expected = expected_ticks(name, zone)
    shown = takewhile(lambda tick: tick < end, schedule.ticks(start))
    assert [tick.astimezone(UTC) for tick in shown] == expected
    fired, last = [], start.timestamp()
    while (last := schedule.first_after(last)) < end.timestamp():
        fired.append(datetime.fromtimestamp(last, UTC))
    assert fired == expected


@pytest.mark.parametrize(
    "city, name, month", [("paris", "at-0200", 3), ("new-york", "at-0130", 11)]
)
def test_the_night_of_a_clock_change_gives_one_message(clock, city, name, month):
    ticks = [tick for tick in expected_ticks(name, ZoneInfo(ZONES[city])) if tick.month == month]
    [change] = [n for n, (one, next) in enumerate(pairwise(ticks)) if next - one != DAY]
    clock.deploy(year, start := ticks[change] - HOUR)
    moments = (start + n * 50 * MINUTE for n in range(36))
    fired = [tick for at in moments for tick in clock.ticks_until(at, f"{city}.{name}")]
    assert fired == ticks[change : change + 2]


def test_ticks_wait_thirty_days_for_a_worker(clock):
    clock.deploy(every("@hourly"), NOON)
    assert clock.ticks_until(NOON + 40 * DAY) == [NOON + n * HOUR for n in range(241, 961)]


def test_a_new_timetable_keeps_the_ticks_that_were_due_under_the_old_one(clock):
    clock.deploy(every("@hourly"), NOON)
    clock.deploy(every("*/20 * * * *"), NOON + 150 * MINUTE)
    assert clock.ticks_until(NOON + 150 * MINUTE) == [NOON + HOUR, NOON + 2 * HOUR]
    clock.deploy(every("50 * * * *"), NOON + 155 * MINUTE)
    assert clock.ticks_until(NOON + 3 * HOUR) == [NOON + 170 * MINUTE]


@pytest.mark.parametrize("without", [every(), every("@hourly", enabled=False)])
def test_a_schedule_that_was_taken_out_for_a_while_is_not_made_up(clock, without):
    clock.deploy(every("@hourly"), NOON)
    clock.deploy(without, NOON + MINUTE)
    clock.deploy(every("@hourly"), NOON + 150 * MINUTE)
    assert clock.ticks_until(NOON + 3 * HOUR) == [NOON + 3 * HOUR]


def test_a_paused_schedule_stays_so_through_deploys_and_resumes_from_then(site, clock):
    handle = site.client().pipeline("p")
    clock.deploy(every("@hourly"), NOON)
    handle.pause_schedule("s")
    for code in (every(), every("0 */2 * * *")):
        clock.deploy(code, NOON + MINUTE)
    assert clock.ticks_until(NOON + 5 * HOUR) == []
    assert [(one.paused, one.next_ticks) for one in handle.schedules()] == [(True, [])]
    handle.resume_schedule("s")
    assert clock.ticks_until(NOON + 7 * HOUR) == [NOON + 6 * HOUR]
    with pytest.raises(NotFound, match="no schedule 'nightly'"):
        handle.pause_schedule("nightly")


@on_sqlite
def test_old_code_that_starts_once_costs_a_new_schedule_no_tick(site, database):
    site.worker(f"{APPS}:before")
    before = site.client().pipeline("before")
    eventually(lambda: stored_ticks(site))
    old = site.worker(f"{APPS}:unscheduled", ECLUSE_LEASE_SECONDS="2")
    assert not before.schedules()
    old.kill()
    killed_at = datetime.now(UTC)
    eventually(lambda: stored_ticks(site)[-1] > killed_at + SECOND)
    assert {later - one for one, later in pairwise(stored_ticks(site))} == {SECOND}
    assert [one.name for one in before.schedules()] == ["often"]


@pytest.mark.parametrize(
    "cron, zone, after, ticks",
    [
        ("0 2 * * *", "Europe/Paris", "03-27T12:00Z", ["03-28T03:00+02:00", "03-29T02:00+02:00"]),
        ("30 1 * * *", NEW_YORK, "11-07T04:00Z", ["11-07T01:30-04:00", "11-08T01:30-05:00"]),
        ("30 1 * * *", NEW_YORK, "11-07T06:10Z", ["11-08T01:30-05:00", "11-09T01:30-05:00"]),
        ("0 9 1 * 1", "UTC", "03-30T00:00Z", ["04-01T09:00+00:00", "04-05T09:00+00:00"]),
        ("@every 1h30m", "UTC", "01-01T00:00Z", ["01-01T01:30+00:00", "01-01T03:00+00:00"]),
    ],
)
def test_the_next_ticks(cron, zone, after, ticks):
    schedule = Pipeline("p").schedule("s", cron=cron, time_zone=zone).schedules["s"]
    found = islice(schedule.ticks(datetime.fromisoformat(f"2027-{after}")), 2)
    assert [tick.isoformat(timespec="minutes") for tick in found] == [f"2027-{t}" for t in ticks]


@pytest.mark.parametrize(
    "cron, reason",
    [
        ("0 */5 * * * *", "is not five fields"),
        ("0 0 2 * * ? *", "is not five fields"),
        ("@every 0s", "an interval such as"),
        ("@reboot", "a shorthand such as"),
        ("0 0 30 2 *", "would never tick: bad day-of-month"),
        ("0 0 31 4,6 *", "would never tick: bad day-of-month"),
        ("0 24 * * *", "would never tick: bad hour"),
        ("0 0 L * *", "has an L or a #"),
        ("0 0 * * 1#2", "has an L or a #"),
    ],
)
def test_a_cron_that_is_unclear_or_never_ticks_is_refused(cron, reason):
    with pytest.raises(Invalid, match=f"schedule 's'.cron: .*{reason}"):
        Pipeline("p").schedule("s", cron=cron)


@on_sqlite
def test_commands_show_the_next_ticks_and_pause_them(site, database):
    site.api()
    site.client().pipeline(year).state()
    before, schedule = datetime.now(UTC), year.schedules["paris.at-0200"]
    lines = site.run("pipelines", "show", "year").stdout.splitlines()
    [line] = [line for line in lines if line.startswith("paris.at-0200")]
    assert "0 2 * * *" in line and "Europe/Paris" in line
    assert all(tick.isoformat() in line for tick in islice(schedule.ticks(before), 1, 3))
    for verb, paused in (("pause", ["paris.at-0200"]), ("resume", [])):
        assert site.run("pipelines", f"{verb}-schedule", "year", "paris.at-0200").returncode == 0
        assert [s.name for s in site.client().pipeline("year").schedules() if s.paused] == paused


@on_sqlite
def test_commands_make_backfill_and_remove_a_schedule(site, database):
    http, _ = site.api(), site.client().pipeline(every()).state()
    options = ["--cron", "@daily", "--overlap", "skip", "--payload", '{"sum": 1.10}']
    assert "ticks next at" in site.run("pipelines", "put-schedule", "p", "s", *options).stdout
    made = http.get(path := "/admin/pipelines/v2/p/schedules/s").json()
    assert (made["overlap"], made["payload"], made["in_code"]) == ("skip", {"sum": 1.1}, False)
    span = ["--from", "2020-01-01T00:00Z", "--until", "2020-01-03T00:00Z", "--yes", "--force"]
    assert site.run("pipelines", "backfill", "p", "s", *span).stdout == "Submitted 3 ticks.\n"
    assert site.run("pipelines", "remove-schedule", "p", "s", "--yes").returncode == 0
    assert http.get(path).json()["code"] == "unknown_schedule"


def leave_in_temporal(site, pipeline, name, cron, paused=False):
    """Make a schedule as 0.1.0 did, and list it as the migration does."""
    id, queue = f"schedule/{pipeline}/{name}", f"ecluse/pipeline/{pipeline}"
    schedule = temporal.Schedule(
        temporal.ScheduleActionStartWorkflow("PipelineTick", name, id=id, task_queue=queue),
        temporal.ScheduleSpec(cron_expressions=[cron], time_zone_name="Europe/Paris"),
        temporal.SchedulePolicy(temporal.ScheduleOverlapPolicy.ALLOW_ALL, HOUR),
        temporal.ScheduleState(paused=paused),
    )
    with_temporal(site, lambda client: client.create_schedule(id, schedule))
    row = temporal_schedules.insert().values(pipeline=pipeline, name=name, upgraded_at=0)
    site.db.write(lambda conn: conn.execute(row))


def tick_workflows(site, status):
    async def ids(client):
        query = f"WorkflowType = 'PipelineTick' AND ExecutionStatus = '{status}'"
        return [one.id async for one in client.list_workflows(query)]

    return with_temporal(site, ids)


@on_sqlite
def test_temporal_s_schedules_are_taken_over_with_no_tick_lost_or_doubled(site, database):
    leave_in_temporal(site, "old", "often", "@every 1s")
    leave_in_temporal(site, "old", "dropped", "@every 1s")
    leave_in_temporal(site, "old", "nightly", "0 2 * * *", paused=True)
    eventually(lambda: sum("often" in id for id in tick_workflows(site, "Running")) >= 2)
    site.worker(f"{APPS}:inherited")
    eventually(lambda: not site.db.read(schedules.pipelines_in_temporal))
    assert tick_workflows(site, "Running") == []
    assert "schedule/old" not in site.temporal("schedule", "list")
    finished = [id[-20:] for id in tick_workflows(site, "Completed") if "often" in id]
    ticks = sorted(stored_ticks(site))
    assert {*map(datetime.fromisoformat, finished)} < {*ticks}
    assert {later - one for one, later in pairwise(ticks)} == {SECOND}
    old = site.client().pipeline("old")
    assert {one.name: one.paused for one in old.schedules()} == {"often": False, "nightly": True}


def test_a_renamed_pipeline_is_reported_and_can_be_removed(site):
    site.api()
    worker, before = site.worker(f"{APPS}:before"), site.client().pipeline("before")
    with pytest.raises(Conflict, match="a worker still serves 'before'"):
        before.remove()
    before.stop()
    worker.stop()
    leave_in_temporal(site, "before", "often", "@every 1s")
    before.submit(None)
    with pytest.raises(Conflict, match=r"has [1-9]\d* open messages and 0 dead letters"):
        before.remove()
    # A last tick's message may be open too, and is in no execution until a worker claims it.
    unfinished = select(messages.c.id).where(messages.c.finished_at.is_(None))
    for id in site.db.read(lambda conn: conn.scalars(unfinished).all()):
        before.message(id).cancel()
    eventually(lambda: tick_workflows(site, "Running"))

    check = site.run("pipelines", "check", f"{APPS}:renamed", "--json")
    [stranded] = json.loads(check.stdout)
    assert check.returncode == 1 and "ecluse pipelines remove before" in stranded["reason"]
    assert site.run("pipelines", "remove", "before", "--yes").stdout == "Removed before.\n"
    eventually(lambda: not tick_workflows(site, "Running"))
    eventually(lambda: "before" not in site.temporal("schedule", "list"))
    assert site.run("pipelines", "check", f"{APPS}:renamed").returncode == 0
    with pytest.raises(NotFound):
        before.submit(None)
