"""Putting messages together in calls, and finding the bad one when a call of several raises."""

import time
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from itertools import chain

from ecluse.pipelines.definition.options import StageOptions
from ecluse.pipelines.running.message import Message
from ecluse.pipelines.running.outcomes import THROUGH, Failed, Interrupted, Outcome
from ecluse.pipelines.running.reports import SUSPECT, Finished

# When a batch fails, and then this many of its messages fail alone, the fault is in none of them.
_SAMPLES = 8
_NOT_FAILED = (*THROUGH, Interrupted)


@dataclass(eq=False, slots=True)
class Batch:
    """The messages of one call, and the id of their group. Without `batch_size` there is one."""

    group: str
    messages: list[Message]
    # It is part of a larger batch that raised, and is called to find the message to blame.
    searching: bool = False
    # If it is one sample of that batch: the rest of that batch, and how many more samples to try.
    others: tuple[Message, ...] = ()
    samples_left: int = 0

    def given_back(self) -> list[Finished]:
        """Finish its messages without this call. In a search, an earlier call has had them."""
        if self.searching:
            return _discarded([*self.messages, *self.others])
        return [(message, None) for message in self.messages]


def make_batches(group: str, options: StageOptions, messages: list[Message]) -> list[Batch]:
    """Divide messages into calls, in order.

    A suspect has a call of its own, and an ordering key's messages share one.
    """
    if (size := options.batch_size or 1) == 1:
        return [Batch(group, [message]) for message in messages]
    batches = [Batch(group, [message]) for message in messages if message.deaths >= SUSPECT]
    filling: dict[str, Batch] = {}
    for run in _runs([message for message in messages if message.deaths < SUSPECT]):
        key = run[0].fairness_key if options.rate_limit_per_key else ""
        if key not in filling or len(filling[key].messages) + len(run) > size:
            batches.append(Batch(group, []))
            filling[key] = batches[-1]
        filling[key].messages += run
    return batches


def sort_out(batch: Batch, outcomes: list[Outcome]) -> tuple[list[Finished], list[Batch]]:
    """Return the messages whose attempt this call has ended, and the calls to make next.

    If the whole batch raised, the next calls search for the message to blame, and use no attempt.
    """
    group, messages, outcome = batch.group, batch.messages, outcomes[0]
    for one in outcomes if batch.searching else ():
        one.of_search = True
    if len(messages) == 1 and not batch.others:
        return [(messages[0], outcome)], []
    if all(isinstance(one, Interrupted) for one in outcomes):
        return [*zip(messages, outcomes, strict=True), *_discarded(batch.others)], []
    failed = isinstance(outcome, Failed)
    if outcome.of_batch:
        runs = _runs(messages)
        if failed and not batch.searching and len(runs) > 2 * _SAMPLES:
            return _sample(group, runs, _SAMPLES)
        if len(runs) == 1:  # The later half must not overtake, so it goes back to the queue.
            half = len(messages) // 2
            return _discarded(messages[half:]), [Batch(group, messages[:half], searching=True)]
        halves = runs[: len(runs) // 2], runs[len(runs) // 2 :]
        return [], [Batch(group, [*chain(*half)], searching=True) for half in halves]
    over = _in_order(messages, outcomes)
    if not (others := list(batch.others)):
        return over, []
    if not failed:
        return over, [Batch(group, others, searching=True)]
    if batch.samples_left:
        behind, samples = _sample(group, _runs(others), batch.samples_left)
        return over + behind, samples
    return over + _in_order(others, [outcome] * len(others)), []


def _runs(messages: list[Message]) -> list[list[Message]]:
    """Put each ordering key's messages in one list, and every other message in its own."""
    runs = defaultdict[object, list[Message]](list)
    for message in messages:
        runs[message.seq if message.ordering_key is None else message.ordering_key].append(message)
    return list(runs.values())


def _in_order(messages: list[Message], outcomes: list[Outcome]) -> list[Finished]:
    """Pair messages with outcomes, and discard those behind one that must be called again."""
    finished, stopped = list[Finished](), set[str | None]()
    for message, outcome in zip(messages, outcomes, strict=True):
        finished.append(
            (message, outcome.discarded() if message.ordering_key in stopped else outcome)
        )
        # One that was only rolled back with the others is no reason to hide a later one's failure.
        if message.ordering_key is not None and not isinstance(outcome, _NOT_FAILED):
            stopped.add(message.ordering_key)
    return finished


def _sample(
    group: str, runs: list[list[Message]], samples: int
) -> tuple[list[Finished], list[Batch]]:
    """Pick a message to try alone. Samples are spread out, since bad rows often come together."""
    first, *behind = runs.pop((len(runs) - 1) * (samples - 1) // (_SAMPLES - 1))
    return _discarded(behind), [Batch(group, [first], True, tuple(chain(*runs)), samples - 1)]


def _discarded(messages: Iterable[Message]) -> list[Finished]:
    """Finish messages that were in a call of which nothing counts."""
    outcome = Interrupted(began=time.monotonic())
    return [(message, outcome) for message in messages]
