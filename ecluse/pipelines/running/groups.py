"""A group: messages that one worker has claimed at one stage, for one activity of one workflow."""

import time
from collections import Counter, deque
from collections.abc import Iterator
from dataclasses import dataclass, field

from ecluse.pipelines.definition.stage import Stage
from ecluse.pipelines.running.assignments import Assignment
from ecluse.pipelines.running.message import Message
from ecluse.pipelines.running.outcomes import THROUGH, Outcome

# After this many deaths of its worker, a message runs with no other suspect in its process.
SUSPECT = 2
# A group's calls wait while this much of their output is not stored.
_UNACKED_CHARACTERS = 8 * 2**20

# A message that was never called has no outcome.
Finished = tuple[Message, Outcome | None]


@dataclass(eq=False)
class Group:
    """A message is `unreleased`, then with the slots, then `finished`, and then `leaving`.

    Slots run on other threads, and change only `finished` and the three fields after it.
    """

    assignment: Assignment
    stage: Stage
    workflow_id: str
    # By `seq`, in the order of their turns: all that the database still counts as this group's.
    messages: dict[int, Message]
    # Both by `time.monotonic`. It starts when its activity comes.
    claimed_at: float = field(default_factory=time.monotonic)
    started_at: float | None = None
    finished: deque[Finished] = field(default_factory=deque)
    call_seconds: deque[float] = field(default_factory=deque)
    characters: int = 0
    # Other workers must hear of one of its outcomes at once.
    is_urgent: bool = False
    # Cancelled, or taken by a stop or another worker. Their outcomes are refused.
    lost: set[int] = field(default_factory=set)
    dead_letters: int = 0
    failure: str = ""

    # What the next round is to store. It stays here until one has committed.
    leaving: dict[int, Finished] = field(default_factory=dict)
    beginning: list[Message] = field(default_factory=list)
    branches: dict[int, str] = field(default_factory=dict)
    measured: list[float] = field(default_factory=list)
    abandoned: int = 0
    # That round ends the group, and its activity waits for the answer.
    awaited: bool = False

    def __post_init__(self) -> None:
        first = next(iter(self.messages.values()))
        self.named_execution = first.execution_id if first.named else None
        self.unreleased = dict(self.messages)

    @property
    def is_over(self) -> bool:
        """Whether none of its messages is left to call."""
        return len(self.finished) + len(self.leaving) >= len(self.messages)

    @property
    def is_full(self) -> bool:
        """Whether its outputs must be stored before it makes more."""
        return self.characters > _UNACKED_CHARACTERS and bool(self.finished or self.leaving)

    def next_in_line(self) -> Iterator[Message]:
        """The unreleased messages that follow no other of their ordering key, but in one batch."""
        size, ahead = self.stage.options.batch_size or 1, Counter[str | None]()
        for seq, message in self.messages.items() if self.unreleased else ():
            most = 1 if message.deaths >= SUSPECT else size  # A suspect has a call of its own.
            is_free = seq in self.unreleased and ahead[message.ordering_key] < most
            if is_free:
                yield message
            if message.ordering_key is not None:
                ahead[message.ordering_key] += 1 if is_free and most == size else size

    def release(self) -> list[Message]:
        """Those that may be called now. After a death, a call must be noted before it begins."""
        free, unnoted = list[Message](), set[str | None]()
        for message in self.next_in_line():
            if message.deaths and not message.began:
                unnoted.add(message.ordering_key)
            elif message.ordering_key is None or message.ordering_key not in unnoted:
                free.append(message)
        return [self.unreleased.pop(message.seq) for message in free]

    def give_back(self, messages: list[Message]) -> None:
        """Return messages to the queue, uncalled."""
        for message in messages:
            self.unreleased.pop(message.seq, None)
            self.finished.append((message, None))

    def gather(self) -> list[Finished]:
        """Put what has finished before the next round, and give what is new there."""
        new, stopped, self.is_urgent = [], set(), False
        while self.finished:
            message, outcome = finished = self.finished.popleft()
            if message.seq in self.messages and message.seq not in self.leaving:
                self.leaving[message.seq] = finished
                new.append(finished)
                if message.ordering_key and not (outcome and outcome.verdict in THROUGH):
                    stopped.add(message.ordering_key)
        for message in list(self.unreleased.values()) if stopped else ():
            if message.ordering_key in stopped:  # It must not overtake the one that stays behind.
                self.leaving[message.seq] = (self.unreleased.pop(message.seq), None)
        while self.call_seconds:
            self.measured.append(self.call_seconds.popleft())
        self.awaited = self.started_at is not None and len(self.leaving) == len(self.messages)
        return new

    def stored(self, lost: set[int]) -> None:
        """A round has committed, and found these to be `lost`."""
        for message in self.beginning:
            message.began = True
        for seq, text in self.branches.items():
            self.messages[seq].values = {**(self.messages[seq].values or {}), "branches": text}
        for seq in self.leaving:
            del self.messages[seq]
        self.leaving, self.beginning, self.branches, self.measured = {}, [], {}, []
        self.characters = self.abandoned = 0
        self.lost |= lost
        self.give_back([self.unreleased[seq] for seq in self.lost & self.unreleased.keys()])
