"""A timetable in Temporal's terms: calendars in UTC, which list its ticks for some years.

Temporal's own reading of cron wants both day fields to match. Given a time zone, it skips, repeats
and invents ticks on the days when the clocks change.
"""

from collections import defaultdict
from collections.abc import Hashable, Iterable, Iterator
from datetime import UTC, datetime, timedelta
from itertools import groupby, takewhile
from typing import Any

from cronsim import CronSim
from temporalio.client import (
    ScheduleCalendarSpec,
    ScheduleIntervalSpec,
    ScheduleRange,
    ScheduleSpec,
)

from ecluse.pipelines.definition.schedule import Timetable

_YEARS_AHEAD = 5
_DAY, _SECOND = timedelta(days=1), timedelta(seconds=1)
# No clock changes by more than this.
_LONGEST_CHANGE = timedelta(hours=3)

# Every combination of its parts' values, such as some hours with some minutes.
Product = tuple[frozenset[int], ...]


def schedule_spec(timetable: Timetable, year: int) -> ScheduleSpec:
    """What makes Temporal fire at each tick, from the year before `year`."""
    if every := timetable.interval:
        return ScheduleSpec(intervals=[ScheduleIntervalSpec(every)])
    start, end = (datetime(y, 1, 1, tzinfo=UTC) for y in (year - 1, year + _YEARS_AHEAD + 1))
    dates = defaultdict[Product, list[tuple[int, ...]]](list)
    for day, times in _times_by_day(timetable, start, end):
        for time in times:
            dates[time].append((day.year, day.month, day.day))
    return ScheduleSpec(
        calendars=[
            _calendar(year=years, month=months, day_of_month=days, hour=hours, minute=minutes)
            for (hours, minutes), found in dates.items()
            for years, months, days in _products(found)
        ]
    )


def runs_out(spec: ScheduleSpec, year: int) -> bool:
    """Whether it lists no tick past the next year."""
    years = (span.end for calendar in spec.calendars for span in calendar.year)
    return not spec.intervals and max(years, default=0) <= year + 1


def _times_by_day(
    timetable: Timetable, start: datetime, end: datetime
) -> Iterator[tuple[datetime, list[Product]]]:
    """Each day in UTC, with the hours and minutes of its ticks. Days alike are worked out once."""
    at_midnight = " ".join(["0", "0", *timetable.fields.split()[2:]])
    midnights = takewhile((end + 2 * _DAY).__gt__, CronSim(at_midnight, start - 2 * _DAY))
    ticking_dates = {midnight.date() for midnight in midnights}
    known: dict[Hashable, list[Product]] = {}
    for day in (start + n * _DAY for n in range((end - start).days)):
        before, first, last = (
            moment.astimezone(timetable.time_zone)
            for moment in (day - _LONGEST_CHANGE, day, day + _DAY - _SECOND)
        )
        kind: Hashable = day
        if before.utcoffset() == last.utcoffset():
            kind = (last.utcoffset(), first.date() in ticking_dates, last.date() in ticking_dates)
        if kind not in known:
            ticks = (tick.astimezone(UTC) for tick in timetable.ticks(day - _SECOND))
            known[kind] = _products(
                (t.hour, t.minute) for t in takewhile((day + _DAY).__gt__, ticks)
            )
        yield day, known[kind]


def _products(rows: Iterable[tuple[int, ...]]) -> list[Product]:
    """The same rows in few products: `(1, 5), (1, 6), (2, 5), (2, 6)` is `({1, 2}, {5, 6})`."""
    firsts = defaultdict[Product, set[int]](set)
    for first, group in groupby(sorted(rows), lambda row: row[0]):
        rests = [row[1:] for row in group]
        for rest in _products(rests) if rests[0] else [()]:
            firsts[rest].add(first)
    return [(frozenset(values), *rest) for rest, values in firsts.items()]


def _calendar(**fields: frozenset[int]) -> ScheduleCalendarSpec:
    ranges: dict[str, Any] = {name: _ranges(values) for name, values in fields.items()}
    return ScheduleCalendarSpec(**ranges)


def _ranges(values: frozenset[int]) -> tuple[ScheduleRange, ...]:
    starts = sorted(value for value in values if value - 1 not in values)
    ends = sorted(value for value in values if value + 1 not in values)
    return tuple(map(ScheduleRange, starts, ends))
