"""The messages that one transaction has changed, and the rows that it has yet to write for them."""

from collections.abc import Collection
from itertools import chain
from typing import Any

from ecluse.pipelines.running.message import Message
from ecluse.pipelines.running.states import State
from ecluse.pipelines.store.changes.snapshot import Snapshot
from ecluse.pipelines.store.rows import inputs
from ecluse.pipelines.store.rows.history import Entry, add_entries
from ecluse.pipelines.store.rows.messages import copy_of, summary, write_queue, write_summaries
from ecluse.pipelines.store.rows.values import UnsavedValues


class Edits:
    """Holds a copy of each changed message. One that moves twice between saves is written once."""

    def __init__(self, snapshot: Snapshot) -> None:
        self.messages: dict[int, Message] = {}
        self.values = UnsavedValues(snapshot.conn, snapshot.name, snapshot.now)
        self.history: list[Entry] = []
        self.inputs: dict[tuple[int, str], inputs.Input] = {}
        self._conn, self._stages = snapshot.conn, snapshot.stages
        self._unsaved: dict[int, Message] = {}
        # What is stored of each copy: whether the queue has a row for it, and its `summary`.
        self._stored: dict[int, tuple[bool, tuple[Any, ...]]] = {}

    def edit(self, message: Message) -> Message:
        """Return the copy to change. The original stays as it is, since a commit can fail."""
        if (copy := self.messages.get(seq := message.seq)) is None:
            copy = self.messages[seq] = copy_of(message)
            self._stored[seq] = (copy.state is not None, summary(copy))
        self._unsaved[seq] = copy
        return copy

    def save(self, but: Collection[str] = ()) -> None:
        """Write all changes, but leave the queue's rows of messages in these states for later."""
        if self.history:
            entries, self.history = self.history, []
            add_entries(self._conn, entries)
        if self.inputs:
            inputs.save(self._conn, self.inputs.values())
            self.inputs = {}
        self.values.save()
        entering, moving, leaving, changed = list[Message](), list[Message](), [], []
        for message in [one for one in self._unsaved.values() if one.state not in but]:
            seq = message.seq
            del self._unsaved[seq]
            was_queued, before = self._stored[seq]
            self._stored[seq] = (message.state is not None, after := summary(message))
            if message.state is None:
                leaving.append(seq)
            else:
                (moving if was_queued else entering).append(message)
            if message.state is None or after != before:
                changed.append(message)
        for message in chain(entering, moving):
            stage = self._stages[message.stage]
            if message.seq < stage.ready_from and message.state == State.READY:
                stage.ready_from = message.seq
        if entering or moving or leaving:
            write_queue(self._conn, entering, moving, leaving)
            write_summaries(self._conn, changed)
