"""One transaction under a pipeline's lock: the only way in which a stored message changes.

Its methods may be called in any order, with any copy of a message. Each changes the transaction's
own copy, and each read first writes what has changed. `transitions.py` has the named moves.
"""

from collections import deque
from collections.abc import Collection, Iterable, Iterator, Mapping
from contextlib import contextmanager
from typing import Any

from sqlalchemy import BigInteger, Connection, bindparam, case, exists, select

from ecluse.db.dialect import Epoch
from ecluse.db.hints import hint
from ecluse.db.planner import Statistics, UseIndexes
from ecluse.db.prepared import Prepared, buffer_of, send_ahead
from ecluse.pipelines.definition.plan import PlannedStage
from ecluse.pipelines.definition.results import Failure, Step
from ecluse.pipelines.running.message import ENTRY, PLAIN, AttemptStatus, Message
from ecluse.pipelines.running.states import State
from ecluse.pipelines.running.visits import rounds_of
from ecluse.pipelines.store import topics
from ecluse.pipelines.store.changes.counts import Counts
from ecluse.pipelines.store.changes.edits import Edits
from ecluse.pipelines.store.changes.follow_ups import DeadLettered, FollowUps, KeyMoved
from ecluse.pipelines.store.changes.jobs import dump_cancels, dump_jobs, parse_cancels, parse_jobs
from ecluse.pipelines.store.changes.snapshot import (
    ARRIVAL,
    PIPELINE_COLUMNS,
    PipelineRows,
    Snapshot,
)
from ecluse.pipelines.store.rows import tables
from ecluse.pipelines.store.rows.audit import Author, ChangeType, record_change
from ecluse.pipelines.store.rows.budgets import Tab
from ecluse.pipelines.store.rows.counters import Kind, period
from ecluse.pipelines.store.rows.history import Entry
from ecluse.pipelines.store.rows.inputs import Input
from ecluse.pipelines.store.rows.messages import StageLane, ask_for_contents, load, read_oldest
from ecluse.pipelines.store.rows.named import end_executions
from ecluse.pipelines.store.rows.tables import THIS, arrivals, pipelines

_NAMED_IN_HINTS = 50
_WORTH_PLANNING_FOR = 100

_STATISTICS = Statistics(tables.queue, tables.messages)
_THIS_ROW, _REVISION = pipelines.update().where(pipelines.c.name == THIS), pipelines.c.revision
_SET_PIPELINE = Prepared(_THIS_ROW)
# A new message with a debounce or supersede key must cancel its rivals before they go on.
_HAS_CONTENDER = exists().where(arrivals.c.pipeline == THIS, arrivals.c.contending > 0)
_IS_AS_KNOWN = (bindparam("known", type_=BigInteger) == _REVISION) & ~_HAS_CONTENDER
_LOCK_IF_UNCHANGED = Prepared(
    _THIS_ROW.values(revision=case((_IS_AS_KNOWN, _REVISION + 1), else_=-1)).returning(UseIndexes())
)


class Transaction(Snapshot):
    """Locks the pipeline, and adds new submissions to its counts. Submits do not take that lock.

    Only `settling.locked` and a round make one, and they settle and close it.

    Given the `rows_left` by the one before, it reads nothing, and leaves submissions to the next.
    If another came between them, it fails at its first round trip, and `Database` runs it again.
    """

    # These replace the plain reads of `Snapshot`.
    _pipeline = Prepared(_THIS_ROW.values(revision=_REVISION + 1).returning(*PIPELINE_COLUMNS))
    _clock = Prepared(select(Epoch(), _STATISTICS.stale, UseIndexes()))
    _arrivals = Prepared(
        arrivals.delete().where(arrivals.c.pipeline == THIS).returning(*arrivals.c[ARRIVAL])
    )

    def __init__(self, conn: Connection, name: str, rows: PipelineRows | None = None) -> None:
        if rows:
            _LOCK_IF_UNCHANGED.defer(conn, [{"this": name, "known": rows.row["revision"]}])
            rows.row["revision"] += 1
        super().__init__(conn, name, rows)
        self._edits = Edits(self)
        self.counts = Counts(self)
        self.follow_ups = FollowUps()
        # Whom the history and the audit trail name for what is done now. See `acting_as`.
        self.author: Author | None = None
        # What earlier transactions left to do, and what this one leaves, oldest first.
        self.jobs = parse_jobs(self._stored["jobs"])
        self.cancels = parse_cancels(self._stored["cancels"])
        # The ids of the messages that have ended, and the named executions that they are of.
        self.ended: list[str] = []
        self.ending_executions: set[str] = set()
        # In a round, the worker's charges at each stage that has a budget.
        self.tabs: dict[str, Tab] = {}
        # Dead letters that are yet to be logged.
        self.to_log: list[DeadLettered] = []
        for key in self._arrived_keys:
            self.follow_ups.add(KeyMoved(key))
        if self._stale_tables and self.count(self.stages, *State) >= _WORTH_PLANNING_FOR:
            _STATISTICS.refresh(conn, self._stale_tables)

    def saved(self) -> Connection:
        """Write the changes so far, and return the connection for a query that must see them."""
        self._edits.save()
        self.counts.save_lanes()
        return self.conn

    def load(self, query: Any, **parameters: Any) -> list[Message]:
        """Run a query of messages. For one that this transaction has changed, return its copy."""
        found = load(self.saved(), self.name, query, **parameters)
        for index, stored in enumerate(found):
            if copy := self._edits.messages.get(stored.seq):
                found[index] = copy
                if copy.values is None:
                    copy.values, copy.steps = stored.values, stored.steps
        return found

    def oldest_ready(self, wanted: Mapping[StageLane, int]) -> dict[StageLane, deque[Message]]:
        """Return up to `wanted[lane]` of the oldest ready messages of each lane.

        Unlike `load`, this saves nothing first, and so it misses those that only `changed` has as
        ready. A message that a round acks and claims again is therefore written once.
        """
        since = {lane: self.stages[lane[0]].ready_from for lane in wanted if lane[1:] == PLAIN}
        found = read_oldest(self.conn, self.name, wanted, since)
        for lane in since:
            self.stages[lane[0]].ready_from = found[lane][0].seq if found[lane] else 0
        latest = {lane: map(self.latest, found[lane]) for lane in wanted}
        return {lane: deque(m for m in latest[lane] if m.state == State.READY) for lane in wanted}

    @property
    def changed(self) -> Collection[Message]:
        """This transaction's copies of the messages that it has changed."""
        return self._edits.messages.values()

    def latest(self, message: Message) -> Message:
        """Return a message as it is now, to read."""
        return self._edits.messages.get(message.seq, message)

    def edit(self, message: Message) -> Message:
        """Return the copy of a message on which to set fields now. Do not keep it across a read.

        `set_state` sets its stage and state, and `set_values` what it carries.
        """
        return self._edits.edit(message)

    def with_values(self, messages: Iterable[Message]) -> list[Message]:
        """Return these messages as they are now, with their values and steps.

        One query reads all that lack them, so call it before a loop in which each will need them.
        """
        found = list(map(self.latest, messages))
        if any(message.values is None for message in found):
            ask_for_contents(self.saved(), found)()
        return found

    def needs_values(self, message: Message) -> bool:
        """Say whether moving this message without a call takes its values."""
        if message.kind == "approval" or message.expired_in_map or self.definition.keep_inputs:
            return True
        return bool(message.plan and self.plan(message.plan).undoable)

    def load_size(self, message: Message) -> int:
        """Return how many bytes such a move may load, which is what it takes of a `Slice`."""
        is_copied = self.definition.has_on_failure or self.tells_ends
        return message.size if is_copied or self.needs_values(message) else 0

    def set_state(
        self, message: Message, state: str | None, at: PlannedStage | None = None
    ) -> Message:
        """Give a message another state, maybe `at` another stage. With None it leaves the queue.

        It has no worker and no `due_at` afterwards. Returns the copy, as `edit` does.
        """
        message = self._edits.edit(message)
        self.counts.move(message, at.name if at else message.stage, state)
        if at:
            message.go_to(at)
        message.state, message.worker, message.due_at, message.began = state, None, None, False
        return message

    def set_values(self, message: Message, values: Mapping[str, str]) -> None:
        """Change what a message carries. Values of other names stay as they are."""
        self._edits.values.set(self._edits.edit(message), values)

    def set_aside(self, message: Message, round: str, text: str) -> None:
        """Keep what is needed to undo a round of a message's loop, which it then need not carry."""
        self._edits.values.set_aside(message, round, text)

    def recall(self, message: Message, round: str) -> str:
        """Remove and return what was set aside for a round."""
        return self._edits.values.recall(message, round)

    def keep_input(self, message: Message) -> None:
        """Keep what a message has brought to its stage, for a rerun. Its values must be loaded."""
        is_later_round = max(rounds_of(message.visit), default=1) > 1
        if message.map or message.undoing or is_later_round or message.kind in ("merge", "join"):
            return  # No rerun starts from these.
        is_first = not message.plan or message.stage == self.plan(message.plan).stages[0].name
        place, value = (message.seq, ENTRY if is_first else message.stage), message.value
        kept = Input(*place, value("payload"), value("state"), message.failed_steps)
        self._edits.inputs[place] = kept

    def record(
        self,
        message: Message,
        status: AttemptStatus,
        number: int,
        started_at: float,
        seconds: float = 0,
        failure: Failure | None = None,
        step: Step | None = None,
    ) -> None:
        """Add an entry to a message's history, unless it has one for this copy's `version`."""
        entry = (
            message.seq,
            message.version,
            message.stage,
            number,
            status,
            started_at,
            seconds,
            self.now,
            failure.json() if failure else None,
            message.worker,
            message.worker and message.workflow_id,
            step.status if step else None,
            step.seconds if step else None,
            0,
            self.author and self.author.stored,
            message.visit,
        )
        self._edits.history.append(Entry._make(entry))

    @contextmanager
    def acting_as(self, author: Author | None) -> Iterator[None]:
        """Record what is done within this block as done by `author`."""
        before, self.author = self.author, author
        try:
            yield
        finally:
            self.author = before

    def record_change(
        self, type: ChangeType, target: str | None = None, /, **details: object
    ) -> int:
        """Add what its author does to the pipeline's audit trail, and return the entry's id."""
        return record_change(self.conn, self.name, self.author, type, target, **details)

    def save_ahead(self) -> None:
        """Have PostgreSQL write what will not change again, while the round goes on."""
        if buffer_of(self.conn):
            self._edits.save(but=(State.READY, State.BLOCKED))
            send_ahead(self.conn)

    def close(self, announced: Collection[str] | None = None) -> None:
        """Write all that has changed, and wake those who wait for it.

        The ends that are `announced` are by default those of this transaction.
        """
        assert not self.follow_ups, "a transaction is settled before it is closed"
        self.saved()
        if self.ending_executions:
            end_executions(self.conn, self.name, self.ending_executions)
        if self.ended:
            self.counts.tally("", Kind.PERIOD, period(self.now), len(self.ended))
        self.counts.save(self.claims)
        self._save_pipeline()
        ids = self.ended if announced is None else announced
        hint(self.conn, *map(topics.ended, ids if len(ids) <= _NAMED_IN_HINTS else [self.name]))

    def rows_left(self) -> PipelineRows:
        """Return the pipeline's rows as this transaction has stored them, once it has committed."""
        return PipelineRows(self._stored, self.stages, self.claims, self.now)

    def _save_pipeline(self) -> None:
        first, before = self.definition.first, self._stored
        room = self.room(first) if self.definition.enabled else 0
        row = {"running": self.running, "room": room, "jobs": dump_jobs(self.jobs)}
        row["cancels"] = dump_cancels(self.cancels)
        self._stored = before | row
        if self._stored != before:
            _SET_PIPELINE.defer(self.conn, [{"this": self.name, **row}])
        if self.jobs and row["jobs"] != before["jobs"]:
            hint(self.conn, topics.JOBS)
        had = before["room"] - self.arrived
        if room > had and had < first.options.queue_size // 2:  # Submits may be waiting.
            hint(self.conn, topics.room(self.name))
