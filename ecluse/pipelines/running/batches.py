"""One call's messages, and finding the bad one when a call of several raises."""

from collections import defaultdict
from dataclasses import dataclass
from itertools import chain

from ecluse.pipelines.running.groups import SUSPECT, Finished, Group
from ecluse.pipelines.running.message import Message
from ecluse.pipelines.running.outcomes import THROUGH, Outcome, Verdict

# When a batch fails, and then this many of its messages fail alone, the fault is in none of them.
_SAMPLES = 8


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


def make_batches(group: Group, messages: list[Message]) -> list[Batch]:
    """In order. A suspect has a call of its own, and an ordering key's messages share one."""
    options = group.stage.options
    if (size := options.batch_size or 1) == 1:
        return [Batch(group, [message]) for message in messages]
    batches = [Batch(group, [message]) for message in messages if message.deaths >= SUSPECT]
    filling: dict[str, Batch] = {}
    for line in _lines([message for message in messages if message.deaths < SUSPECT]):
        key = line[0].fairness_key if options.rate_limit_per_key else ""
        if key not in filling or len(filling[key].messages) + len(line) > size:
            batches.append(Batch(group, []))
            filling[key] = batches[-1]
        filling[key].messages += line
    return batches


def sort_out(batch: Batch, outcomes: list[Outcome]) -> tuple[list[Finished], list[Batch]]:
    """The messages whose attempt is over, and the calls to make next. Searching uses no attempt."""
    group, messages, outcome = batch.group, batch.messages, outcomes[0]
    failed = outcome.verdict is Verdict.FAILED
    if outcome.of_batch:
        lines = _lines(messages)
        if failed and not batch.searching and len(lines) > 2 * _SAMPLES:
            return _sample(group, lines, _SAMPLES)
        if len(lines) == 1:  # The later half must not overtake, so it goes back to the queue.
            half = len(messages) // 2
            return _uncalled(messages[half:]), [Batch(group, messages[:half], searching=True)]
        halves = lines[: len(lines) // 2], lines[len(lines) // 2 :]
        return [], [Batch(group, [*chain(*half)], searching=True) for half in halves]
    over = _in_order(messages, outcomes)
    if not (others := list(batch.others)):
        return over, []
    if not failed:
        return over, [Batch(group, others, searching=True)]
    if batch.samples_left:
        uncalled, samples = _sample(group, _lines(others), batch.samples_left)
        return over + uncalled, samples
    return over + _in_order(others, [outcome] * len(others)), []


def _lines(messages: list[Message]) -> list[list[Message]]:
    """Those of each ordering key together, and the others each alone."""
    lines = defaultdict[object, list[Message]](list)
    for message in messages:
        lines[message.seq if message.ordering_key is None else message.ordering_key].append(message)
    return list(lines.values())


def _in_order(messages: list[Message], outcomes: list[Outcome]) -> list[Finished]:
    """Those behind one that must be called again are called again after it."""
    finished, stopped = list[Finished](), set[str | None]()
    for message, outcome in zip(messages, outcomes, strict=True):
        finished.append(
            (message, outcome.discarded() if message.ordering_key in stopped else outcome)
        )
        if message.ordering_key is not None and outcome.verdict not in THROUGH:
            stopped.add(message.ordering_key)
    return finished


def _sample(
    group: Group, lines: list[list[Message]], samples: int
) -> tuple[list[Finished], list[Batch]]:
    """Samples are spread over the batch, since bad rows often come together."""
    first, *behind = lines.pop((len(lines) - 1) * (samples - 1) // (_SAMPLES - 1))
    return _uncalled(behind), [Batch(group, [first], True, tuple(chain(*lines)), samples - 1)]


def _uncalled(messages: list[Message]) -> list[Finished]:
    return [(message, None) for message in messages]
