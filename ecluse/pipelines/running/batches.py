"""One call's messages, and finding the bad one when a call of several raises."""

import time
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from itertools import chain

from ecluse.pipelines.running.groups import SUSPECT, Finished, Group
from ecluse.pipelines.running.message import Message
from ecluse.pipelines.running.outcomes import THROUGH, Outcome, Verdict

# When a batch fails, and then this many of its messages fail alone, the fault is in none of them.
_SAMPLES = 8
_NOT_FAILED = (*THROUGH, Verdict.INTERRUPTED)


@dataclass(slots=True)
class Batch:
    """The messages of one call. Without `batch_size` there is one."""

    group: Group
    messages: list[Message]
    # It comes of a larger batch that failed.
    searching: bool = False
    # If it is a sample of that batch: the others, and how many more of them to try alone.
    others: tuple[Message, ...] = ()
    samples_left: int = 0

    def given_back(self, messages: Iterable[Message]) -> list[Finished]:
        """For those of its messages that will not be called. The larger batch's call had them."""
        return _discarded(messages) if self.searching else [(m, None) for m in messages]


def make_batches(group: Group, messages: list[Message]) -> list[Batch]:
    """In order. A suspect has a call of its own, and an ordering key's messages share one."""
    options = group.stage.options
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
    """The messages whose attempt is over, and the calls to make next. Searching uses no attempt."""
    group, messages, outcome = batch.group, batch.messages, outcomes[0]
    failed = outcome.verdict is Verdict.FAILED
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
    """Those of each ordering key together, and the others each alone."""
    runs = defaultdict[object, list[Message]](list)
    for message in messages:
        runs[message.seq if message.ordering_key is None else message.ordering_key].append(message)
    return list(runs.values())


def _in_order(messages: list[Message], outcomes: list[Outcome]) -> list[Finished]:
    """Those behind one that must be called again are called again after it."""
    finished, stopped = list[Finished](), set[str | None]()
    for message, outcome in zip(messages, outcomes, strict=True):
        finished.append(
            (message, outcome.discarded() if message.ordering_key in stopped else outcome)
        )
        # One that was only rolled back with the others is no reason to hide a later one's failure.
        if message.ordering_key is not None and outcome.verdict not in _NOT_FAILED:
            stopped.add(message.ordering_key)
    return finished


def _sample(
    group: Group, runs: list[list[Message]], samples: int
) -> tuple[list[Finished], list[Batch]]:
    """Samples are spread over the batch, since bad rows often come together."""
    first, *behind = runs.pop((len(runs) - 1) * (samples - 1) // (_SAMPLES - 1))
    return _discarded(behind), [Batch(group, [first], True, tuple(chain(*runs)), samples - 1)]


def _discarded(messages: Iterable[Message]) -> list[Finished]:
    outcome = Outcome(Verdict.INTERRUPTED, began=time.monotonic())
    return [(message, outcome) for message in messages]
