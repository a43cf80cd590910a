"""What each filter means, as a condition on a message's rows in `messages` and in `queue`."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import datetime
from functools import cached_property
from typing import Any

from sqlalchemy import ColumnElement, case, exists, func, select

from ecluse.errors import NotFound, suggest
from ecluse.pipelines.definition.layout import MAX_NESTING
from ecluse.pipelines.definition.plan import whole_name
from ecluse.pipelines.definition.results import Status
from ecluse.pipelines.running.states import State
from ecluse.pipelines.store.changes.snapshot import Snapshot
from ecluse.pipelines.store.rows.tables import LISTED_KEYS, maps, messages, queue, terms
from ecluse.pipelines.store.rows.terms import term
from ecluse.pipelines.store.searching.filters import MessageFilter

Condition = ColumnElement[bool]

# An instant that was shown to a caller has been rounded to a microsecond.
_ROUNDING = 6e-7

_m, _q = messages.c, queue.c
DURATION = _m.finished_at - _m.submitted_at


@dataclass
class Search:
    """Applies a filter to one pipeline. With `as_of`, what came or ended later does not match."""

    snapshot: Snapshot
    wanted: MessageFilter
    as_of: datetime | None = None

    @cached_property
    def stage_names(self) -> tuple[str, ...]:
        """The names under which messages are stored at the wanted stage, or else at any."""
        snapshot, stage = self.snapshot, self.wanted.stage
        stages, definition = names_by_stage(snapshot), snapshot.definition
        if stage is None:
            return tuple(name for names in stages.values() for name in names)
        if known := definition.by_name.get(stage):  # A former name, or an undo.
            return stages.get(known.name, known.names)
        if stage not in stages:
            raise NotFound(
                f"pipeline {snapshot.name!r} has no stage {stage!r}; {suggest(stage, stages)}",
                code="unknown_stage",
            )
        return stages[stage]

    @cached_property
    def terms(self) -> list[int]:
        """The terms that a message must have in the index of metadata."""
        fields = self.wanted.metadata or {}
        return [term(self.snapshot.name, name, value) for name, value in fields.items()]

    @property
    def slow_since(self) -> float:
        """An open message is slow if it was submitted before this time."""
        return min(self.snapshot.now, self._until) - (self.wanted.slower_than or 0)

    def submitted_in_time(self, submitted_at: ColumnElement[Any]) -> Iterator[Condition]:
        """Yield the bounds of the time of submission, for this column of an index."""
        wanted = self.wanted
        if wanted.submitted_after:
            yield submitted_at > wanted.submitted_after.timestamp()
        ends = [end.timestamp() for end in (wanted.submitted_before, wanted.finished_before) if end]
        if (end := min([self._until, *ends])) < math.inf:
            yield submitted_at < end

    def finished_in_time(self) -> Iterator[Condition]:
        """Yield the bounds of the time at which a message finished."""
        if self.wanted.finished_after:
            yield _m.finished_at > self.wanted.finished_after.timestamp()
        if self.wanted.finished_before:
            yield _m.finished_at < self.wanted.finished_before.timestamp()
        if self.wanted.wants_finished:
            yield from self.finished_by_then()

    def finished_by_then(self) -> Iterator[Condition]:
        """Yield the condition that a message had finished at `as_of`, if that is given."""
        if self.as_of:
            yield _m.finished_at < self._until

    def conditions(self) -> Iterator[Condition]:
        """Yield all that a message must meet. None leads a planner to an index of its own."""
        wanted = self.wanted
        yield _m.pipeline.concat("") == self.snapshot.name
        if not wanted.looks_in_queue:
            yield _m.map.is_(None)
        if wanted.status:
            yield from self._has_status(wanted.status)
        if wanted.stage:
            yield _q.stage.in_(self.stage_names)
        for column in (*_q["state", "signal_key", "error_type"], _m.priority):
            if (value := getattr(wanted, column.name)) is not None:
                yield column == value
        for column in _m[(*LISTED_KEYS, "fairness_key", "execution_id", "rerun_of")]:
            if value := getattr(wanted, column.name):
                yield column == value
        if wanted.has_fairness_key is not None:
            yield _m.fairness_key != "" if wanted.has_fairness_key else _m.fairness_key == ""
        if wanted.finished is not None:
            yield _m.finished_at.is_not(None) if wanted.finished else _m.finished_at.is_(None)
        owner = _outermost(messages, MAX_NESTING) if wanted.looks_in_queue else _m.seq
        for one in self.terms:  # Adding 0 makes it a look-up for each message.
            yield exists().where(terms.c.seq == owner, terms.c.term + 0 == one)
        yield from self.submitted_in_time(_m.submitted_at)
        yield from self.finished_in_time()
        if wanted.slower_than is not None:
            so_far = min(self.snapshot.now, self._until) - _m.submitted_at
            yield func.coalesce(DURATION, so_far) > wanted.slower_than

    @property
    def _until(self) -> float:
        return self.as_of.timestamp() + _ROUNDING if self.as_of else math.inf

    def _has_status(self, status: Status) -> Iterator[Condition]:
        """RUNNING is not stored: it is PENDING, while a live worker has the message."""
        if status not in (Status.PENDING, Status.RUNNING):
            yield _m.status == status.value
            return
        live = {claim.worker for claim in self.snapshot.live_claims}
        is_running = func.coalesce(_q.worker, "").in_(live) & (_q.state == State.CLAIMED.value)
        yield _m.status == Status.PENDING.value
        yield is_running if status is Status.RUNNING else ~is_running


def names_by_stage(snapshot: Snapshot) -> dict[str, tuple[str, ...]]:
    """Return, for each stage as people know it, the names under which its messages are stored."""
    definition = snapshot.definition
    stages = {
        shown: tuple(
            name for part in definition.parts[shown] for name in definition.queue_names[part.name]
        )
        for shown in (whole_name(stage.name) for stage in definition.stages)
    }
    known = {name for names in stages.values() for name in names}
    return stages | {name: (name,) for name in snapshot.stages.keys() - known}


def _outermost(message: Any, depth: int) -> ColumnElement[int]:
    """Select the `seq` of a message, or if it is an item, of the one that was submitted."""
    if not depth:
        return message.c.seq  # type: ignore[no-any-return]
    its_map, parent = maps.alias(), messages.alias()
    above = select(_outermost(parent, depth - 1)).correlate(message)
    above = above.where(its_map.c.id == message.c.map, parent.c.seq == its_map.c.parent)
    return case((message.c.map.is_(None), message.c.seq), else_=above.scalar_subquery())
