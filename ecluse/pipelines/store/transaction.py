"""Changing a pipeline's messages. Every move is made here, and so is counted and recorded."""

from collections.abc import Callable, Iterable
from operator import attrgetter
from typing import Any, Concatenate, ParamSpec, TypeVar

from pydantic_core import to_json
from sqlalchemy import Connection, bindparam, func, select

from ecluse.db.dialect import Among, Epoch
from ecluse.db.hints import hint
from ecluse.db.prepared import Prepared
from ecluse.db.rows import BulkInsert, Given, InSubquery, UseIndexes, in_chunks
from ecluse.pipelines.definition.results import Failure, Status, Step
from ecluse.pipelines.running.message import ENTRY, Message, State
from ecluse.pipelines.running.moves import AttemptStatus, Move
from ecluse.pipelines.store import secret_fields, tables, topics
from ecluse.pipelines.store.counters import Counters, Kind, period
from ecluse.pipelines.store.messages import FIELDS, QUEUED, load
from ecluse.pipelines.store.named import end_executions
from ecluse.pipelines.store.snapshot import PIPELINE_ROW, THIS, Snapshot
from ecluse.pipelines.store.tables import arrivals, claims, pipelines, queue

P = ParamSpec("P")
T = TypeVar("T")

_NAMED_IN_HINTS = 50

_IN_QUEUE = ("seq", "pipeline", "ordering_key", *FIELDS[: FIELDS.index("seq")])
_CHANGING = ("status", "execution_id", "approval_id", "revision", "finished_at")
_IN_MESSAGES = ("seq", "pipeline", "id", "submitted_at", *_CHANGING)
_everything, _changing = attrgetter(*FIELDS), attrgetter(*_CHANGING)
_in_queue, _in_messages = attrgetter(*_IN_QUEUE), attrgetter(*_IN_MESSAGES)

_SET_QUEUE = BulkInsert(queue, _IN_QUEUE, replace=True)
_SET_MESSAGES = BulkInsert(tables.messages, (*_IN_MESSAGES, "closed"), replace=True)
_LEAVE_QUEUE = Prepared(queue.delete().where(Among(queue.c.seq, bindparam("seqs"))))
_SET_VALUES = BulkInsert(tables.values, replace=True)
_ADD_ATTEMPTS = BulkInsert(tables.attempts, skip=True)  # An ack that is sent again adds nothing.
_SET_STAGES = BulkInsert(tables.stages, replace=True)
_SET_CLAIMS = BulkInsert(claims, replace=True)
_DROP_CLAIM = Prepared(claims.delete().where(*(key == bindparam(key.name) for key in claims.c[:3])))
_SET_PIPELINE = Prepared(pipelines.update().where(pipelines.c.name == THIS))

_KEYS = Given(queue.c.ordering_key)
_earlier = queue.alias("earlier")
_FIRST_OF_KEY = select(func.min(_earlier.c.seq)).where(
    _earlier.c.pipeline == THIS, _earlier.c.ordering_key == _KEYS.c.ordering_key
)
_FIRSTS = select(_FIRST_OF_KEY.scalar_subquery()).select_from(_KEYS.c.ordering_key.table)
_FIRST_OF_KEYS = Prepared(QUEUED.where(InSubquery(queue.c.seq, _FIRSTS.scalar_subquery())))


class Transaction(Snapshot):
    """Holds the pipeline's lock, which workers and operators take, and submits do not.

    Changes gather in memory, so a message that moves twice is written once. `close` saves them.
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
        # Named executions of which a message has ended.
        self.ending_executions: set[str] = set()
        self._unsaved: dict[int, tuple[Any, ...]] = {}
        self._values: dict[tuple[int, str], str] = {}
        self._attempts: list[tuple[Any, ...]] = []
        self._ended: list[str] = []
        # Ordering keys whose first message may have become another.
        self._keys = self._arrived_keys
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

    def edit(self, message: Message) -> Message:
        """The copy to change. The original stays as it is, since a transaction can roll back."""
        if (copy := self.edited.get(message.seq)) is None:
            copy = self.edited[message.seq] = Message(*_everything(message))
        if message.seq not in self._unsaved:
            self._unsaved[message.seq] = _changing(copy)
        return copy

    def put(self, message: Message, state: str | None, stage: str | None = None) -> None:
        """Give an edited message another state and maybe stage. With none, it leaves the queue."""
        assert message.state is not None
        self.stages[message.stage].counts[message.state] -= 1
        message.state, message.stage = state, stage or message.stage
        message.worker, message.due_at, message.began = None, None, False
        if state is not None:
            self.stages[message.stage].counts[state] += 1
        if message.ordering_key is not None and state not in (State.READY, State.CLAIMED):
            self._keys.add(message.ordering_key)

    def enqueue(self, message: Message, stage: str | None = None) -> None:
        """Let it wait for a slot, or until `unblock` finds it to be the first of its key."""
        self.put(message, State.READY if message.ordering_key is None else State.BLOCKED, stage)

    def keep_blocked(self, keys: Iterable[str | None]) -> None:
        """Leave these ordering keys as they are, since another move of theirs is sure to come."""
        if self._keys:
            self._keys.difference_update(keys)

    def unblock(self) -> None:
        """Of each ordering key that has changed, make the oldest message ready."""
        if self._keys:
            keys, self._keys = [(key,) for key in self._keys], set()
            self._save_messages()
            for first in self.load(_FIRST_OF_KEYS, **_KEYS.bind(self.conn, keys)):
                if first.state == State.BLOCKED:
                    self.put(self.edit(first), State.READY)

    def follow(self, message: Message, move: Move, started_at: float, seconds: float) -> None:
        """Make a move, and add it to the message's history."""
        number = move.attempts + (move.status is AttemptStatus.POSTPONED)
        self.record(message, move.status, number, started_at, seconds, move.failure, move.step)
        message.deaths, stage = 0, message.stage
        if step := move.step:
            step.ended_at = self.now
            message.steps += (step,)
            self.counters[stage, Kind.STEPS, step.status].add(step.seconds)
        if move.following:
            self.enqueue(message, move.following.name)
            message.status, message.at_approval = Status.PENDING, move.following.approval
        elif move.ending:
            self.end(message, move.ending, move.failure)
        elif move.delay is not None:
            self.put(message, State.RETRYING if move.failure else State.DELAYED)
            message.due_at = self.now + move.delay
            self.counters[stage, Kind.RETRIES, ""].count += bool(move.failure)
        else:
            self.put(message, State.AWAITING)
            message.status = Status.AWAITING_APPROVAL
        message.follow(move)

    def end(self, message: Message, status: Status, cause: Failure | None = None) -> None:
        """Give it a final status. A failure stays in the queue, as a dead letter."""
        message.status, message.finished_at = status, self.now
        self.counters["", Kind.ENDED, status].add(max(0, self.now - message.submitted_at))
        self._ended.append(message.id)
        if message.position is not None and message.execution_id:
            self.ending_executions.add(message.execution_id)
        if status is not Status.FAILURE:
            self.put(message, None)
            return
        assert cause
        self.put(message, State.DEAD)
        message.error_type = cause.type
        self.counters[message.stage, Kind.DEAD_LETTERS, ""].count += 1
        self.counters[message.stage, Kind.CAUSES, cause.type].count += 1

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
                failure and to_json(failure).decode(),
                message.worker,
                message.worker and message.workflow_id,
                step and step.status,
                step and step.seconds,
            )
        )

    def record_action(self, message: Message, status: AttemptStatus) -> None:
        """Add what an operator did. From now on, an ack of the edited message is refused."""
        self.take_from_worker(message)
        message.worker = None
        self.record(message, status, 0, self.now)

    def take_from_worker(self, message: Message) -> None:
        """Refuse any ack of an edited message, and have its worker find that out."""
        message.version += 1
        for claim in self.claims:
            claim.stale |= claim.worker == message.worker

    def set_value(self, message: Message, name: str, text: str) -> None:
        """Change what an edited message carries."""
        if message.values is not None:
            # An equal text may still name secret fields that the stored one did not.
            if type(text) is str and message.values.get(name, "{}") == text:
                return
            message.values = {**message.values, name: text}
        self._values[message.seq, name] = text
        if name == "payload":
            message.size = len(text)

    def save(self) -> None:
        """Write the messages' changes, so that the next statement sees them."""
        self.unblock()
        self._save_messages()

    def close(self) -> None:
        """Write all that has changed, and wake those who wait for it."""
        self.save()
        end_executions(self.conn, self.name, self.ending_executions)
        _ADD_ATTEMPTS.defer(self.conn, self._attempts)
        secret_fields.learn_from(self.conn, self.name, self._values.values())
        rows = [(*key, text) for key, text in self._values.items()]
        for chunk in in_chunks(rows, map(len, self._values.values())):
            _SET_VALUES.defer(self.conn, chunk)
        if self._ended:
            self.counters["", Kind.PERIOD, period(self.now)].count += len(self._ended)
        self.counters.add_to_totals(self.conn, self.name)
        self._save_stages()
        named = len(self._ended) <= _NAMED_IN_HINTS
        hint(self.conn, *map(topics.ended, self._ended if named else [self.name]))

    def _save_messages(self) -> None:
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
        if room > before["room"] - self.arrived < self.definition.first.options.queue_size // 2:
            hint(self.conn, topics.room(self.name))


def locked(
    conn: Connection,
    name: str,
    work: Callable[Concatenate[Transaction, P], T],
    /,
    *args: P.args,
    **kwargs: P.kwargs,
) -> T:
    """Make an operator's change under the pipeline's lock, and tell the workers."""
    tx = Transaction(conn, name)
    result = work(tx, *args, **kwargs)
    tx.close()
    hint(conn, topics.work(name))
    return result
