"""Bulk actions: selecting their messages, beginning one, and carrying it on by a slice."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from datetime import datetime
from typing import Any, Protocol

from sqlalchemy import Connection, Select, func

from ecluse.errors import Conflict, EcluseError, TooLarge
from ecluse.pipelines.definition.results import Status
from ecluse.pipelines.running.dead_letters import replay_refusal
from ecluse.pipelines.running.message import Message
from ecluse.pipelines.running.states import State
from ecluse.pipelines.store.changes.doomed import can_be_stopped, is_stopping
from ecluse.pipelines.store.changes.jobs import CancelSelected, Slice
from ecluse.pipelines.store.changes.snapshot import Snapshot
from ecluse.pipelines.store.changes.transaction import Transaction
from ecluse.pipelines.store.flows import carrying_on, remedies
from ecluse.pipelines.store.flows.cancelling import stop_all, stop_claimed
from ecluse.pipelines.store.operating import erasing, rerunning
from ecluse.pipelines.store.rows import audit, bulk, family, inputs, values
from ecluse.pipelines.store.rows.audit import ChangeType
from ecluse.pipelines.store.rows.bulk import BulkAction, Phase, Verb
from ecluse.pipelines.store.rows.messages import BY_SEQS, read_one
from ecluse.pipelines.store.rows.tables import messages, queue
from ecluse.pipelines.store.searching.conditions import Search
from ecluse.pipelines.store.searching.filters import MessageFilter
from ecluse.pipelines.store.searching.indexes import all_matching

MOST_MESSAGES = 2_000_000
# If whoever carries an action on is silent for this long, a worker takes it up.
LEASE_SECONDS = 5
# Cancelling or redacting an approval costs about as much as changing this many messages.
_ROWS_AN_APPROVAL = 50
# Listing this many items costs about as much as changing one message.
_ITEMS_A_ROW = 20
# What must wait is tried again after a tenth of its action's age, within these bounds.
_SHORTEST_PAUSE, _LONGEST_PAUSE = 0.2, 10

_RECORDED_AS = {
    Verb.CANCEL: ChangeType.MESSAGES_CANCELLED,
    Verb.REPLAY: ChangeType.DEAD_LETTERS_REPLAYED,
    Verb.DELETE: ChangeType.DEAD_LETTERS_DELETED,
    Verb.RERUN: ChangeType.MESSAGES_RERUN,
    Verb.ERASE: ChangeType.MESSAGES_ERASED,
}
# The trail names the other filters, but their values could say who the messages are about.
_RECORDED_FILTERS = {
    *("status", "finished", "stage", "state", "priority", "has_fairness_key", "error_type"),
    *("parent_id", "rerun_of", "slower_than"),
    *(
        f"{end}_{side}"
        for end in ("submitted", "finished", "failed")
        for side in ("after", "before")
    ),
}

_m, _q = messages.c, queue.c


class Approvals(Protocol):
    """Does to messages' approvals what a bulk action needs, which this engine cannot."""

    def cancel(self, tx: Transaction, approval_ids: Sequence[str]) -> None:
        """Have these approvals cancelled."""

    def redact(self, tx: Transaction, message: Message) -> bool:
        """Redact a message's approvals. Returns False if that cannot be finished yet."""


@dataclass
class Selection:
    """Holds the messages that an action is for, as they were at one moment."""

    verb: Verb
    seqs: list[int]
    # Those of them that must be cancelled.
    to_stop: list[int] = field(default_factory=list)
    # A dead letter that has failed again since this time is not the one that was selected.
    at: float = 0
    wanted: MessageFilter | None = None
    from_stage: str | None = None
    # The id of the message, where the action is for one.
    message_id: str | None = None
    # How many more it is for, which retention has removed and whose approvals are redacted already.
    former: int = 0


def matching(
    snapshot: Snapshot,
    verb: Verb,
    wanted: MessageFilter,
    as_of: datetime | None,
    from_stage: str | None = None,
) -> Select[Any]:
    """Select the matches that can be cancelled, rerun or erased. Items go with their parents."""
    search = Search(snapshot, wanted, as_of)
    if verb is Verb.CANCEL:
        is_stoppable = func.coalesce(_q.undoing, Status.FAILURE.value) == Status.FAILURE.value
        return all_matching(search, _m.map.is_(None), _m.finished_at.is_(None), is_stoppable)
    if verb is Verb.RERUN:
        can_be_rerun = rerunning.Start(snapshot, from_stage).conditions()
        return all_matching(search, *can_be_rerun, *search.finished_by_then())
    return all_matching(search, _m.map.is_(None), _m.erased_at.is_(None))


def count(conn: Connection, query: Select[Any]) -> int:
    """Count the messages that a query selects."""
    return int(conn.execute(query.with_only_columns(func.count())).scalar_one())


def select(snapshot: Snapshot, verb: Verb, query: Select[Any]) -> Selection:
    """List the messages that a query selects. Raises `TooLarge` if there are too many."""
    seqs, in_queue = [], []
    for seq, is_closed in snapshot.conn.execute(
        query.add_columns(_m.closed).limit(MOST_MESSAGES + 1)
    ):
        seqs.append(seq)
        if verb in (Verb.CANCEL, Verb.ERASE) and not is_closed:
            in_queue.append(seq)
    if len(seqs) > MOST_MESSAGES:
        raise TooLarge(
            f"over {MOST_MESSAGES:,} messages match; narrow the filters, as by time",
            code="too_many_matches",
        )
    return Selection(verb, seqs, in_queue, snapshot.now)


def begin(tx: Transaction, selection: Selection) -> int:
    """Record an action, and return its id. From now on, nothing that it cancels starts a stage."""
    id = _record(tx, selection, done=selection.former)
    bulk.add_slices(tx.conn, id, Phase.STOP, selection.to_stop)
    if selection.verb is not Verb.CANCEL:
        bulk.add_slices(tx.conn, id, Phase.CHANGE, selection.seqs)
    if selection.to_stop:
        tx.cancels.append(CancelSelected(action=id, author=tx.author))
        stop_claimed(tx)
    return id


def begin_erasing(tx: Transaction, message_id: str) -> int:
    """Record an action that erases one message, and return its id."""
    if (message := read_one(tx.conn, tx.name, message_id)).map:
        raise Conflict(
            f"message {message_id} is an item of {message.parent_id}, which has its data too; "
            "erase that",
            code="message_is_item",
        )
    to_stop = [message.seq] if message.state else []
    return begin(tx, Selection(Verb.ERASE, [message.seq], to_stop, tx.now, message_id=message_id))


def begin_on_items(tx: Transaction, letter: Message) -> int | None:
    """Record an action that removes the data of a deleted dead letter's items, if it has any."""
    if not (items := family.items_of(tx.conn, [letter.seq])):
        return None
    id = _record(tx, Selection(Verb.DELETE, [letter.seq], at=tx.now, message_id=letter.id), done=1)
    bulk.add_slices(tx.conn, id, Phase.ITEMS, items)
    return id


def carry_on(tx: Transaction, id: int, approvals: Approvals) -> tuple[BulkAction, float]:
    """Carry an action on by one slice. Returns it, and in how many seconds it can go on."""
    if (action := bulk.read(tx.conn, tx.name, id)).finished_at:
        return action, 0
    changes: dict[str, Any] = {}
    if is_stopping(tx):  # The items of what it has cancelled come first.
        approvals.cancel(tx, carrying_on.carry_on(tx))
    elif stored := bulk.next_slice(tx.conn, id, tx.now):
        with tx.acting_as(action.author):
            changes = _Step(tx, action, stored, approvals).take()
    due_at = tx.now if is_stopping(tx) else bulk.next_due_at(tx.conn, id)
    if due_at is None:
        changes |= {"finished_at": tx.now, "waiting_for": None}
    else:
        changes["due_at"] = due_at if due_at > tx.now else tx.now + LEASE_SECONDS
    change_id = bulk.update(tx.conn, id, **changes)
    action = bulk.read(tx.conn, tx.name, id)
    if action.finished_at and action.skipped and change_id:
        audit.update_details(tx.conn, change_id, count=action.count)
    return action, max(0, (due_at or 0) - tx.now)


def _record(tx: Transaction, selection: Selection, done: int = 0) -> int:
    total, wanted = len(selection.seqs) + selection.former, selection.wanted
    details: dict[str, Any] = {"count": total}
    if wanted:
        given = wanted.model_dump(exclude_none=True)
        details["filters"] = {k: v if k in _RECORDED_FILTERS else None for k, v in given.items()}
    if selection.from_stage:
        details["from_stage"] = selection.from_stage
    type, target = _RECORDED_AS[selection.verb], selection.message_id
    change_id = tx.record_change(type, target, **details) if total else None
    return bulk.add(
        tx.conn,
        pipeline=tx.name,
        verb=selection.verb.value,
        from_stage=selection.from_stage,
        total=total,
        done=done,
        skipped=0,
        author=tx.author and tx.author.stored,
        change_id=change_id,
        started_at=selection.at,
        due_at=tx.now + LEASE_SECONDS,
    )


@dataclass
class _Step:
    """Does an action to as many messages of one stored slice as a transaction takes."""

    tx: Transaction
    action: BulkAction
    stored: bulk.StoredSlice
    approvals: Approvals

    def __post_init__(self) -> None:
        self._part = Slice()
        # The messages that did not fit, and those that cannot be changed yet.
        self._left: list[int] = []
        self._waiting: list[int] = []
        self._waiting_for: str | None = None
        self._skipped = 0

    def take(self) -> dict[str, Any]:
        """Make the step, and return the action's columns that it changes."""
        tx, action, stored = self.tx, self.action, self.stored
        found = sorted(tx.load(BY_SEQS, seqs=stored.seqs), key=lambda message: message.seq)
        self._skipped = len(stored.seqs) - len(found)  # Retention has removed them.
        self._work(found)
        rest = sorted(self._left + self._waiting)
        bulk.keep(tx.conn, stored, rest, 0 if self._left else self._later)
        if stored.phase is Phase.STOP and not bulk.is_stopping(tx.conn, action.id):
            tx.cancels = [one for one in tx.cancels if one.action != action.id]
        changes: dict[str, Any] = {}
        if self._waiting or stored.has_waited:
            changes["waiting_for"] = self._waiting_for
        if stored.phase is (Phase.STOP if action.verb is Verb.CANCEL else Phase.CHANGE):
            changes["done"] = action.done + len(stored.seqs) - len(rest)
            changes["skipped"] = action.skipped + self._skipped
        return changes

    def _work(self, found: list[Message]) -> None:
        if self.stored.phase is Phase.STOP:
            self._stop(found)
        elif self.action.verb is Verb.ERASE:
            self._erase(found)
        elif self.stored.phase is Phase.ITEMS:
            self._remove_data(self._with_items(found), erasing.delete)
        elif self.action.verb is Verb.RERUN:
            self._rerun(found)
        else:
            self._remedy(found)

    def _stop(self, found: list[Message]) -> None:
        tx, is_erasing = self.tx, self.action.verb is Verb.ERASE
        self._skipped += sum(
            m.finished_at is not None and m.status != Status.CANCELLED for m in found
        )
        found = [m for m in found if can_be_stopped(m) and (is_erasing or m.finished_at is None)]
        now = self._fitting(found, tx.load_size, lambda m: _rows(m.state == State.AWAITING))
        self.approvals.cancel(tx, stop_all(tx, now, Status.CANCELLED))

    def _remedy(self, found: list[Message]) -> None:
        tx, selected_at = self.tx, self.action.started_at.timestamp() + 1e-6
        letters = [
            m for m in found if m.state == State.DEAD and (m.finished_at or 0) <= selected_at
        ]
        self._skipped += len(found) - len(letters)
        is_replay = self.action.verb is Verb.REPLAY
        now = self._fitting(letters, tx.load_size) if is_replay else self._with_items(letters)
        tx.with_values(filter(tx.needs_values, now))
        writing = tx.definition.transactional
        for message in map(tx.latest, now):
            if not is_replay:
                remedies.discard(tx, message)
            elif message.values and replay_refusal(tx.plan(message.plan), message, writing):
                self._skipped += 1
            else:
                remedies.replay(tx, message)
        if not is_replay:  # A failed undo has gone on to the next one instead.
            self._remove_data([m for m in now if not m.undoing], erasing.delete)

    def _rerun(self, found: list[Message]) -> None:
        tx = self.tx
        try:
            start = rerunning.Start(tx, self.action.from_stage)
        except EcluseError:  # A deploy has changed the pipeline, maybe by adding an approval.
            self._skipped += len(found)
            return
        wanted = rerunning.without_rerun(tx, found)
        self._skipped += len(found) - len(wanted)
        if wanted and not start.room:
            self._wait(wanted, "room")
            bulk.put_off(tx.conn, self.action.id, self._later)
            return
        sizes = inputs.sizes(tx.conn, [message.seq for message in wanted], start.names)
        self._part.rows = min(self._part.rows, start.room)
        now = self._fitting(wanted, lambda message: sizes.get(message.seq, 0))
        self._skipped += len(now) - len(rerunning.rerun(tx, now, start))

    def _erase(self, found: list[Message]) -> None:
        self._wait([message for message in found if message.state is not None], "undos")
        now = []
        for message in self._with_items([m for m in found if m.state is None], redacts=True):
            if message.approval_id and not self.approvals.redact(self.tx, message):
                self._wait([message], "approvals")
            else:
                now.append(message)
        self._remove_data(now, erasing.erase)

    def _remove_data(
        self, found: list[Message], remove: Callable[[Transaction, list[Message]], None]
    ) -> None:
        """Remove the data of these messages, and add their items to the action."""
        if found:
            remove(self.tx, found)
            items = family.items_of(self.tx.conn, [message.seq for message in found])
            bulk.add_slices(self.tx.conn, self.action.id, Phase.ITEMS, items)

    def _with_items(self, found: list[Message], *, redacts: bool = False) -> list[Message]:
        """Return those whose data can be removed in this step, and whose items can be listed."""
        seqs = [message.seq for message in found]
        sizes, items = values.sizes(self.tx.conn, seqs), family.count_items(self.tx.conn, seqs)
        return self._fitting(
            found,
            lambda m: sizes.get(m.seq, 0),
            lambda m: _rows(redacts and bool(m.approval_id)) + items[m.seq] // _ITEMS_A_ROW,
        )

    def _fitting(
        self,
        found: list[Message],
        size: Callable[[Message], int],
        rows: Callable[[Message], int] = lambda _: 1,
    ) -> list[Message]:
        """Return the first of these messages that fit, and leave the others for the next step."""
        now = [message for message in found if self._part.take(size(message), rows(message))]
        self._left += [message.seq for message in found[len(now) :]]
        return now

    def _wait(self, found: list[Message], reason: str) -> None:
        if found:
            self._waiting += [message.seq for message in found]
            self._waiting_for = reason

    @property
    def _later(self) -> float:
        age = self.tx.now - self.action.started_at.timestamp()
        return self.tx.now + min(max(age / 10, _SHORTEST_PAUSE), _LONGEST_PAUSE)


def _rows(has_approval: bool) -> int:
    return _ROWS_AN_APPROVAL if has_approval else 1
