"""Changes under a pipeline's lock: they gather in memory, and are written in bulk."""

from collections import Counter
from collections.abc import Iterable
from operator import attrgetter
from typing import Any

from sqlalchemy import Connection, bindparam, select

from ecluse.db.dialect import Among, Epoch
from ecluse.db.hints import hint
from ecluse.db.prepared import Prepared
from ecluse.db.rows import BulkInsert, UseIndexes, in_chunks
from ecluse.pipelines.definition.results import Failure, Step
from ecluse.pipelines.running.message import EMPTY, ENTRY, AttemptStatus, Message, State
from ecluse.pipelines.store import secret_fields, tables, topics
from ecluse.pipelines.store.counters import Counters, Kind, period
from ecluse.pipelines.store.messages import FIELDS, ask_for_contents, load
from ecluse.pipelines.store.named import end_executions
from ecluse.pipelines.store.snapshot import PIPELINE_ROW, THIS, Snapshot
from ecluse.pipelines.store.tables import arrivals, claims, pipelines, queue

# A new lane goes before those that were served within this time.
LANE_MEMORY_SECONDS = 60
# Between the turns that one transaction gives out.
TURN_STEP = 1e-6
_NAMED_IN_HINTS = 50
# As in `Snapshot.in_line`.
_IN_LINE = (State.READY, State.RETRYING)
_IN_LINE_AT_ENTRY = (*_IN_LINE, State.BLOCKED)

_IN_BOTH = ("seq", "pipeline", "ordering_key", "priority", "fairness_key")
_IN_QUEUE = (*_IN_BOTH, *FIELDS[: FIELDS.index("seq")])
_CHANGING = ("status", "execution_id", "approval_id", "revision", "restarted_at", "finished_at")
_IN_MESSAGES = ("seq", "pipeline", "id", "submitted_at", *_CHANGING)
_everything, _changing = attrgetter(*FIELDS), attrgetter(*_CHANGING)
_in_queue, _in_messages = attrgetter(*_IN_QUEUE), attrgetter(*_IN_MESSAGES)

_SET_QUEUE = BulkInsert(queue, _IN_QUEUE, replace=True)
_SET_MESSAGES = BulkInsert(tables.messages, (*_IN_MESSAGES, "closed"), replace=True)
_LEAVE_QUEUE = Prepared(queue.delete().where(Among(queue.c.seq, bindparam("seqs"))))
_SET_VALUES = BulkInsert(tables.values, replace=True)
_ADD_ATTEMPTS = BulkInsert(tables.attempts, skip=True)  # An ack that is sent again adds nothing.
_ADD_TO_LANES = BulkInsert(tables.lanes, add=True, kept=["turn"])
_SET_STAGES = BulkInsert(tables.stages, replace=True)
_SET_CLAIMS = BulkInsert(claims, replace=True)
_DROP_CLAIM = Prepared(claims.delete().where(*(key == bindparam(key.name) for key in claims.c[:3])))
_SET_PIPELINE = Prepared(pipelines.update().where(pipelines.c.name == THIS))


class Transaction(Snapshot):
    """Holds the pipeline's lock, which workers and operators take, and submits do not.

    A message that moves twice is written once. `close` saves all.
    """

    _pipeline = Prepared(PIPELINE_ROW.with_for_update(key_share=True))
    _clock = Prepared(select(Epoch(), UseIndexes()))
    _arrivals = Prepared(
        arrivals.delete().where(arrivals.c.pipeline == THIS).returning(*arrivals.c[1:])
    )

    def __init__(self, conn: Connection, name: str) -> None:
        super().__init__(conn, name)
        self.counters = Counters()
        # This transaction's copies of the messages that it has changed, by `seq`.
        self.edited: dict[int, Message] = {}
        # The next five are what its moves have led to, for `settle` to follow through.
        # Ordering keys whose first message may have become another.
        self.moved_keys = self._arrived_keys
        self.listening: list[Message] = []
        # With their items' payloads, or with None if they are to undo their items.
        self.splitting: list[tuple[Message, list[str] | None]] = []
        # By map, how many more of its items are in the queue.
        self.open_items = Counter[str]()
        self.dead_letters: list[tuple[Message, Failure]] = []
        # Those that `settle` is done with.
        self.to_log: list[tuple[Message, Failure]] = []
        # The ids of the messages that have ended, and the named executions among theirs.
        self.ended: list[str] = []
        self.ending_executions: set[str] = set()
        self._unsaved: dict[int, tuple[Any, ...]] = {}
        self._values: dict[tuple[int, str], str] = {}
        self._attempts: list[tuple[Any, ...]] = []
        self._stored_pipeline = {"running": self.running, "room": self._stored_room}
        self._stored_claims = {claim.columns for claim in self.claims}
        unchanged = self.stages.keys() - ({ENTRY} if self.arrived else set())
        self._stored_stages = {self.stages[name].columns for name in unchanged}
        if self.arrived:
            self.counters["", Kind.SUBMITTED, ""].count += self.arrived

    def load(self, query: Any, **parameters: Any) -> list[Message]:
        """Messages as this transaction has left them, whether or not that is saved yet."""
        found = load(self.conn, self.name, query, **parameters)
        return [self.edited.get(message.seq, message) for message in found]

    def fill(self, messages: Iterable[Message]) -> None:
        """Load the values and the steps of those that lack them."""
        if lacking := [message for message in messages if message.values is None]:
            self.save_contents()
            ask_for_contents(self.conn, lacking)()

    def edit(self, message: Message) -> Message:
        """The copy to change. The original stays as it is, since a transaction can roll back."""
        if (copy := self.edited.get(message.seq)) is None:
            copy = self.edited[message.seq] = Message(*_everything(message))
        if message.seq not in self._unsaved:
            self._unsaved[message.seq] = _changing(copy)
        return copy

    def put(self, message: Message, state: str | None) -> None:
        """Give an edited message another state at its stage. With none, it is in no queue."""
        row, before = self.stages[message.stage], message.state
        if before is not None:
            row.counts[before] -= 1
        if state is not None:
            row.counts[state] += 1
        message.state, message.worker, message.due_at, message.began = state, None, None, False
        if message.priority or message.fairness_key:
            ready = (state == State.READY) - (before == State.READY)
            taking_room = _IN_LINE_AT_ENTRY if row.name == ENTRY else _IN_LINE
            if (waiting := (state in taking_room) - (before in taking_room)) or ready:
                self.count_in_lane(row, (message.priority, message.fairness_key), ready, waiting)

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
        """Add an entry to its history, which has at most one for each version of the message."""
        self._attempts.append(
            (
                message.seq,
                message.version,
                message.stage,
                number,
                status,
                started_at,
                seconds,
                self.now,
                failure and failure.json(),
                message.worker,
                message.worker and message.workflow_id,
                step and step.status,
                step and step.seconds,
            )
        )

    def set_values(self, message: Message, values: dict[str, str]) -> None:
        """Change what an edited message carries."""
        known = message.values
        for name, text in values.items():
            # An equal text may still name secret fields that the stored one did not.
            if known is None or type(text) is not str or known.get(name, EMPTY) != text:
                self._values[message.seq, name] = text
        if known is not None:
            message.values = known | values
        if "payload" in values:
            message.size = len(values["payload"])
        if "received" in values:
            message.size += len(values["received"])

    def save_messages(self) -> None:
        """Write where messages stand, so that the next statement sees it."""
        queued, gone, changed = [], [], []
        for seq, before in self._unsaved.items():
            message = self.edited[seq]
            if closed := message.state is None:
                gone.append(seq)
            else:
                queued.append(_in_queue(message))
                if message.state == State.READY:
                    stage = self.stages[message.stage]
                    stage.ready_from = min(stage.ready_from, seq)
            if closed or _changing(message) != before:
                changed.append((*_in_messages(message), closed))
        self._unsaved.clear()
        _SET_QUEUE.defer(self.conn, queued)
        _SET_MESSAGES.defer(self.conn, changed)
        if gone:
            _LEAVE_QUEUE.defer(self.conn, [{"seqs": gone}])
        first_turn = self.now - LANE_MEMORY_SECONDS
        lanes = [
            (self.name, stage, -priority, key, *change, first_turn + index * TURN_STEP)
            for index, ((stage, priority, key), change) in enumerate(self.lane_changes.items())
            if any(change)
        ]
        self.lane_changes.clear()
        _ADD_TO_LANES.defer(self.conn, lanes)

    def save_contents(self) -> None:
        """The same for their values and their history."""
        _ADD_ATTEMPTS.defer(self.conn, self._attempts)
        secret_fields.learn_from(self.conn, self.name, self._values.values())
        rows = [(*key, text) for key, text in self._values.items()]
        for chunk in in_chunks(rows, map(len, self._values.values())):
            _SET_VALUES.defer(self.conn, chunk)
        self._attempts, self._values = [], {}

    def close(self) -> None:
        """Write all that has changed, and wake those who wait for it."""
        self.save_messages()
        end_executions(self.conn, self.name, self.ending_executions)
        self.save_contents()
        if self.ended:
            self.counters["", Kind.PERIOD, period(self.now)].count += len(self.ended)
        self.counters.add_to_totals(self.conn, self.name)
        self._save_stages()
        named = len(self.ended) <= _NAMED_IN_HINTS
        hint(self.conn, *map(topics.ended, self.ended if named else [self.name]))

    def _save_stages(self) -> None:
        def changed(rows: Iterable[tuple[Any, ...]], stored: set[Any]) -> list[tuple[Any, ...]]:
            return [(self.name, *row) for row in rows if row not in stored]

        stage_rows = (row.columns for row in self.stages.values())
        _SET_STAGES.defer(self.conn, changed(stage_rows, self._stored_stages))
        _SET_CLAIMS.defer(
            self.conn, changed((one.columns for one in self.claims), self._stored_claims)
        )
        dropped = {row[:2] for row in self._stored_claims}
        dropped -= {(claim.stage, claim.worker) for claim in self.claims}
        keys = [{"pipeline": self.name, "stage": s, "worker": w} for s, w in dropped]
        _DROP_CLAIM.defer(self.conn, keys)
        room, before = self.room() if self.definition.enabled else 0, self._stored_pipeline
        if (row := {"running": self.running, "room": room}) != before:
            _SET_PIPELINE.defer(self.conn, [{"this": self.name, **row}])
        had = before["room"] - self.arrived
        if (
            room > had and had < self.definition.first.options.queue_size // 2
        ):  # Some may be waiting.
            hint(self.conn, topics.room(self.name))
