"""A group in a worker, from the round that claims its messages to the one that acks the last."""

import math
import time
from collections import Counter
from collections.abc import Iterable, Iterator

from ecluse.pipelines.definition.stage import Stage
from ecluse.pipelines.running.assignments import LOCAL_SECONDS
from ecluse.pipelines.running.message import Message
from ecluse.pipelines.running.outcomes import THROUGH, NotStarted
from ecluse.pipelines.running.reports import SUSPECT, Acked, Finished, GroupReport

_STANDING_SECONDS = 0.8 * LOCAL_SECONDS
# A workflow that has run this many groups takes no new messages, which bounds its history.
_MOST_GROUPS = 200


class Group:
    """The messages that a worker claimed together at one stage. Only its dispatcher uses it.

    Each message is first `held_back`, then with the slots, then `finished`, and `leaving` from the
    report that names it until a round has stored that report.
    """

    def __init__(self, id: str, stage: Stage, workflow_id: str, messages: list[Message]) -> None:
        self.id, self.stage, self.workflow_id = id, stage, workflow_id
        self.named_execution = messages[0].execution_id if messages[0].named else None
        # By `seq`, in the order of their turns. Reports share it, so it is replaced, never changed.
        self.messages = {message.seq: message for message in messages}
        self.held_back = dict(self.messages)
        self.finished: list[Finished] = []
        # Whether any of them has outlived a worker.
        self.has_survivors = any(message.deaths for message in messages)
        self._ordering_keys = {message.ordering_key for message in messages}
        # By `time.monotonic`: when it was claimed, and when its activity came.
        self.claimed_at = time.monotonic()
        self.started_at: float | None = None
        # For how many seconds it waits for that activity.
        self.patience = math.inf
        # One of its handlers has paused the stage, which other workers must hear at once.
        self.is_urgent = False
        # What its activity will tell the workflow, as in `Acked`.
        self.dead_letters, self.failure = 0, ""
        # How many groups its workflow has run before it, and whether any left a dead letter.
        self.place, self.follows_failure = 0, False
        # `GroupReport` describes the rest.
        self.lost = frozenset[int]()
        self._clear_news()

    @property
    def is_over(self) -> bool:
        """Whether none of its messages is left to call."""
        return len(self.finished) + len(self.leaving) >= len(self.messages)

    @property
    def stands_until(self) -> float:
        """Until when its workflow may wait for other messages, once this group has ended.

        It waits in this group's activity, while that is still a local one. A workflow with a dead
        letter ends at once, so that Temporal shows it as failed.
        """
        has_failure = self.follows_failure or self.dead_letters
        if self.named_execution or has_failure or self.place >= _MOST_GROUPS:
            return -math.inf
        return (self.started_at or -math.inf) + _STANDING_SECONDS

    def follow(self, before: "Group") -> None:
        """Note that this group is the next of another's workflow."""
        self.place = before.place + 1
        self.follows_failure = before.follows_failure or bool(before.dead_letters)

    def next_in_line(self) -> Iterator[Message]:
        """Yield the held-back messages whose turn has come within their ordering key.

        At a batch stage, those right behind a key's first may share its call.
        """
        size, ahead = self.stage.options.batch_size or 1, Counter[str | None]()
        open_keys = set(self._ordering_keys)
        for seq, message in self.messages.items() if self.held_back else ():
            most = 1 if message.deaths >= SUSPECT else size  # A suspect has a call of its own.
            is_free = seq in self.held_back and ahead[message.ordering_key] < most
            if is_free:
                yield message
            if (key := message.ordering_key) is not None:
                ahead[key] += 1 if is_free and most == size else size
                if ahead[key] >= size:
                    open_keys.discard(key)
                if not open_keys:
                    return

    def take_callable(self) -> list[Message]:
        """Take the held-back messages that may be called now.

        One that has outlived a worker stays until a round has recorded that its call begins.
        """
        free, unnoted = list[Message](), set[str | None]()
        for message in self.next_in_line():
            if message.deaths and not message.began:
                unnoted.add(message.ordering_key)
            elif message.ordering_key is None or message.ordering_key not in unnoted:
                free.append(message)
        return [self.held_back.pop(message.seq) for message in free]

    def give_back(self, messages: Iterable[Message], outcome: NotStarted | None = None) -> None:
        """Finish these held-back messages uncalled. With no `outcome`, they return to the queue."""
        self.finished += [(self.held_back.pop(message.seq), outcome) for message in messages]

    def report(self) -> GroupReport:
        """Report all that has finished, and again whatever no round has stored yet."""
        stopped = set()
        for message, outcome in self.finished:
            self.leaving[message.seq] = (message, outcome)
            if message.ordering_key and not isinstance(outcome, THROUGH):
                stopped.add(message.ordering_key)
        for message in list(self.held_back.values()) if stopped else ():
            if message.ordering_key in stopped:  # It must not overtake the one that stays behind.
                self.leaving[message.seq] = (self.held_back.pop(message.seq), None)
        self.finished, self.is_urgent = [], False
        return GroupReport(
            id=self.id,
            stage=self.stage,
            workflow_id=self.workflow_id,
            messages=self.messages,
            named_execution=self.named_execution,
            lost=self.lost,
            leaving=dict(self.leaving),
            beginning=tuple(self.beginning),
            branches=dict(self.branches),
            progress=dict(self.progress),
            call_seconds=tuple(self.call_seconds),
            abandoned=self.abandoned,
            holds_back=bool(self.held_back),
            awaited=self.started_at is not None and len(self.leaving) == len(self.messages),
        )

    def stored(self, acked: Acked) -> None:
        """Drop what a round has now stored, and take in what that round found."""
        for message in self.beginning:
            message.began = True
        for seq, text in self.branches.items():
            self.messages[seq].values = {**(self.messages[seq].values or {}), "branches": text}
        self.messages = dict(self.messages)
        for seq in self.leaving:
            del self.messages[seq]
        self.dead_letters += acked.dead_letters
        self.failure = self.failure or acked.failure
        self.lost |= acked.lost
        self.give_back([self.held_back[seq] for seq in self.lost if seq in self.held_back])
        self._clear_news()

    def _clear_news(self) -> None:
        self.leaving: dict[int, Finished] = {}
        self.beginning: list[Message] = []
        self.branches: dict[int, str] = {}
        self.progress: dict[int, str] = {}
        self.call_seconds: list[float] = []
        self.abandoned = 0
        # Its report for the rounds in which it has nothing to store.
        self.quiet_report = GroupReport(
            self.id, self.stage, self.workflow_id, self.messages, self.named_execution, self.lost
        )
